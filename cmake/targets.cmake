# What all of the project's targets have in common.

function(clrlayout_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE
    "$<BUILD_INTERFACE:${CLRLAYOUT_FMT}>" "$<BUILD_INTERFACE:${CLRLAYOUT_UTFCPP}>"
    "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj)
  else()
    # Designated initializers leave members out on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CLRLAYOUT_STRICT})
  if(NOT CLRLAYOUT_QUICK)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  endif()
endfunction()

# Adds the .cpp files of a folder. They compile as one unit, which parses the library headers once.
function(clrlayout_add_folder target folder)
  get_filename_component(path "${folder}" ABSOLUTE)
  get_filename_component(unit "${path}" NAME)
  file(GLOB sources CONFIGURE_DEPENDS "${path}/*.cpp")
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP "${unit}")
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
