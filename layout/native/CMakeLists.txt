# The Clang part: a module that only `crosscheck` loads, with the facts about system headers beside it. It is in
# ../lib/clrlayout from the program, in the build tree and when installed. Windows has no build of it.
if(WIN32)
  return()
endif()

set(part_folder lib/clrlayout)
set(part_name clrlayout-clang${CMAKE_SHARED_MODULE_SUFFIX})
set(program_folder "$<IF:$<PLATFORM_ID:Darwin>,@executable_path,$ORIGIN>")
set_source_files_properties(clang/clang_part.cpp TARGET_DIRECTORY clrlayout_library PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS "CLRLAYOUT_CLANG_PART=\"${program_folder}/../${part_folder}/${part_name}\"")
target_link_libraries(clrlayout_library PRIVATE ${CMAKE_DL_LIBS})

# Clang_DIR chooses another version.
set(clang_packages "libclang-19-dev libclang-cpp19-dev llvm-19-dev clang-19")
clrlayout_want(Clang "${clang_packages}" "crosscheck" CONFIG HINTS /usr/lib/llvm-19)
if(NOT Clang_FOUND)
  return()
endif()
if(LLVM_VERSION_MAJOR LESS 19)
  message(WARNING "crosscheck needs Clang 19 or later, not ${LLVM_VERSION}. On Debian: apt-get install ${clang_packages}")
  return()
endif()

add_library(clrlayout_with_clang INTERFACE)
target_include_directories(clrlayout_with_clang SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_definitions(clrlayout_with_clang INTERFACE
  CLRLAYOUT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
# GCC's optimiser warns about null pointers inside Clang's own headers.
target_compile_options(clrlayout_with_clang INTERFACE -fno-rtti -Wno-nonnull)
target_link_libraries(clrlayout_with_clang INTERFACE clang-cpp LLVM)

add_library(clrlayout_clang MODULE)
clrlayout_configure(clrlayout_clang)
clrlayout_add_folder(clrlayout_clang clang/part)
# One unit in every kind of build, since Clang's headers take most of the time.
set_target_properties(clrlayout_clang PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP PREFIX "" OUTPUT_NAME clrlayout-clang
  CXX_VISIBILITY_PRESET hidden INSTALL_RPATH_USE_LINK_PATH ON
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/${part_folder}>")
target_link_libraries(clrlayout_clang PRIVATE clrlayout_with_clang)

# The generator of the facts runs these two. Only `./dev system-facts` builds the first, since it takes long.
add_executable(system_probe EXCLUDE_FROM_ALL)
clrlayout_configure(system_probe)
clrlayout_add_folder(system_probe system/generator/probe)
set_target_properties(system_probe PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE BATCH)
target_link_libraries(system_probe PRIVATE clrlayout_with_clang)

add_executable(system_headers_write system/generator/write_headers.cpp)
if(NOT BUILD_TESTING)
  set_target_properties(system_headers_write PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
clrlayout_configure(system_headers_write)
target_link_libraries(system_headers_write PRIVATE clrlayout_library)

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${part_folder}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/system" "${PROJECT_BINARY_DIR}/${part_folder}/system" SYMBOLIC)
install(TARGETS clrlayout_clang LIBRARY DESTINATION ${part_folder} COMPONENT crosscheck)
install(DIRECTORY system/facts system/include DESTINATION ${part_folder}/system COMPONENT crosscheck)
