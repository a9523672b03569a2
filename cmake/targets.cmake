# What all of the project's targets have in common.

function(clrlayout_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE
    "$<BUILD_INTERFACE:${CLRLAYOUT_FMT}>" "$<BUILD_INTERFACE:${CLRLAYOUT_UTFCPP}>"
    "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj /we4062)
  else()
    # Designated initializers leave members out on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # A table is a switch over an enum, and one that lacks a row must not compile.
    target_compile_options(${target} PRIVATE -Werror=switch)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CLRLAYOUT_STRICT})
  if(CLRLAYOUT_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# Parses the headers of the standard library and of fmt once for a target, and not once for each file. Further headers
# may follow.
function(clrlayout_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <deque> <functional> <map> <memory> <optional> <set>
    <span> <string> <unordered_map> <unordered_set> <vector> <fmt/format.h> ${ARGN})
endfunction()

# Adds the .cpp files of a folder, without those of its sub-folders. In a unity build, each folder of layout/ or
# tests/unit/ is one unit together with its sub-folders.
function(clrlayout_add_folder target folder)
  get_filename_component(path "${folder}" ABSOLUTE)
  file(RELATIVE_PATH relative "${PROJECT_SOURCE_DIR}" "${path}")
  string(REGEX REPLACE "^((layout|tests/unit)/[^/]+)/.*" "\\1" relative "${relative}")
  string(MAKE_C_IDENTIFIER "${relative}" unit)
  file(GLOB sources CONFIGURE_DEPENDS "${path}/*.cpp")
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP "${unit}")
endfunction()

# Adds a folder and all the folders below it, except those that match the regular expression after EXCEPT.
function(clrlayout_add_tree target root)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" EXCEPT "")
  file(GLOB_RECURSE folders CONFIGURE_DEPENDS "${root}/*.cpp")
  list(TRANSFORM folders REPLACE "/[^/]*$" "")
  list(REMOVE_DUPLICATES folders)
  if(arg_EXCEPT)
    list(FILTER folders EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  foreach(folder IN LISTS folders)
    clrlayout_add_folder(${target} "${folder}")
  endforeach()
endfunction()

# Builds a file into the program, as `std::string_view clrlayout::embedded::FUNCTION()`.
function(clrlayout_embed target function file)
  get_filename_component(input "${file}" ABSOLUTE)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake")
  add_custom_command(OUTPUT "${output}" DEPENDS "${input}" "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DINPUT=${input}" "-DOUTPUT=${output}" -P "${script}")
  target_sources(${target} PRIVATE "${output}")
endfunction()
