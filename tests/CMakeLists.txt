clrlayout_want(GTest "libgtest-dev libgmock-dev" "the unit tests")
clrlayout_want(Python3 "python3 python3-jsonschema" "the command-line tests" 3.11 COMPONENTS Interpreter)

function(clrlayout_configure_test target)
  clrlayout_configure(${target})
  target_compile_definitions(${target} PRIVATE CLRLAYOUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)
    # Tests take far longer to optimise than to run.
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

add_library(test_support STATIC)
clrlayout_configure_test(test_support)
clrlayout_add_folder(test_support support)
target_link_libraries(test_support PUBLIC clrlayout_library)

# Each folder of unit/ tests the library's folder of the same name, and is a program of its own.
if(GTest_FOUND)
  target_link_libraries(test_support PRIVATE GTest::gmock_main)
  clrlayout_precompile(test_support <gmock/gmock.h>)
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*)
  foreach(folder IN LISTS folders)
    add_executable(unit_${folder})
    clrlayout_configure_test(unit_${folder})
    clrlayout_add_tree(unit_${folder} "${CMAKE_CURRENT_SOURCE_DIR}/unit/${folder}")
    target_link_libraries(unit_${folder} PRIVATE test_support GTest::gmock_main)
    target_precompile_headers(unit_${folder} REUSE_FROM test_support)
    add_test(NAME unit/${folder} COMMAND unit_${folder} --gtest_brief=1)
  endforeach()
endif()

if(Python3_FOUND)
  file(GLOB suites CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" cli/test_*.py conformance/test_*.py packages/test_install.py)
  foreach(suite IN LISTS suites)
    string(REGEX REPLACE "test_(.*)\\.py" "\\1" name "${suite}")
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest "tests/${suite}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "CLRLAYOUT=$<TARGET_FILE:clrlayout>")
  endforeach()
  set_tests_properties(packages/install PROPERTIES LABELS release-only)
endif()

add_subdirectory(fuzz)
