cmake_minimum_required(VERSION 3.25)
project(clrlayout VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Tells how the CLR lays out a struct or class, without running .NET")

option(CLRLAYOUT_STRICT "Treat warnings, and missing optional packages, as errors" OFF)
option(CLRLAYOUT_UNITY "Compile each folder as one unit, which is quicker for a build that is made only once" ON)
option(CLRLAYOUT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(BUILD_TESTING "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# -O3 takes much longer to compile these large units.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(layout)
add_subdirectory(tool)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
