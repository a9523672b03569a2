cmake_minimum_required(VERSION 3.25)
project(print_sizes CXX)

# Either an installed clrlayout, or a checkout: -DCLRLAYOUT_CHECKOUT=path
if(CLRLAYOUT_CHECKOUT)
  add_subdirectory("${CLRLAYOUT_CHECKOUT}" clrlayout EXCLUDE_FROM_ALL)
else()
  find_package(clrlayout REQUIRED)
endif()

add_executable(print_sizes print_sizes.cpp)
target_link_libraries(print_sizes PRIVATE clrlayout::clrlayout)
