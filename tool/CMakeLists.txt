add_executable(clrlayout)
clrlayout_configure(clrlayout)
clrlayout_precompile(clrlayout)
clrlayout_add_folder(clrlayout .)
clrlayout_add_folder(clrlayout options)
# CLI11 is slow to compile, and its one user seldom changes.
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Nothing links the Clang part, but `crosscheck` needs it.
if(TARGET clrlayout_clang)
  add_dependencies(clrlayout clrlayout_clang)
endif()
target_compile_definitions(clrlayout PRIVATE CLRLAYOUT_VERSION="${PROJECT_VERSION}")
target_link_libraries(clrlayout PRIVATE clrlayout_library CLI11::CLI11)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_BUILD_TYPE STREQUAL "Quick")
  # Loading the shared C++ library would take longer than laying out a small file.
  target_link_options(clrlayout PRIVATE -static-libstdc++ -static-libgcc)
endif()

if(WIN32)
  clrlayout_add_folder(clrlayout windows)
  # The nesting limits assume the 8 MiB stack of Linux and macOS.
  if(MINGW)
    target_link_options(clrlayout PRIVATE -municode -static "LINKER:--stack,8388608")
  else()
    target_link_options(clrlayout PRIVATE /STACK:8388608)
  endif()
endif()
