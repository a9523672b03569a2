# Finds the libraries, and names the Debian package of any that is missing.

macro(clrlayout_require name debian_package)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "${name} was not found. On Debian: apt-get install ${debian_package}")
  endif()
endmacro()

# For a package without which only `feature` is lost.
macro(clrlayout_want name debian_package feature)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    set(clrlayout_missing "${name} was not found, and is needed for ${feature}. On Debian: apt-get install ${debian_package}")
    if(CLRLAYOUT_STRICT)
      message(FATAL_ERROR "${clrlayout_missing}")
    endif()
    message(WARNING "${clrlayout_missing}")
  endif()
endmacro()

clrlayout_require(Threads libc6-dev)
clrlayout_require(CLI11 libcli11-dev)
clrlayout_require(fmt libfmt-dev)
clrlayout_require(nlohmann_json nlohmann-json3-dev)
clrlayout_require(pugixml libpugixml-dev)
clrlayout_require(utf8cpp libutfcpp-dev)

# For a C library that has no CMake package everywhere. It is linked statically if it can be, and a program that uses
# the installed libclrlayout finds it by name.
function(clrlayout_require_archive target name header debian_package)
  find_path(${target}_INCLUDE "${header}")
  find_library(${target}_LIBRARY NAMES "lib${name}.a" "${name}")
  if(NOT ${target}_INCLUDE OR NOT ${target}_LIBRARY)
    message(FATAL_ERROR "lib${name} was not found. On Debian: apt-get install ${debian_package}")
  endif()
  add_library(${target} UNKNOWN IMPORTED)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${${target}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${target}_INCLUDE}")
  set(CLRLAYOUT_ARCHIVES ${CLRLAYOUT_ARCHIVES} "$<BUILD_INTERFACE:${target}>" "$<INSTALL_INTERFACE:${name}>" PARENT_SCOPE)
endfunction()

# A PDB holds hashes of the source files, and generated text that is deflated.
clrlayout_require_archive(clrlayout_mbedcrypto mbedcrypto mbedtls/md.h libmbedtls-dev)
clrlayout_require_archive(clrlayout_zlib z zlib.h zlib1g-dev)

# Each shared library costs start-up time and has to be shipped, so a release has none that it can avoid.
if(CMAKE_BUILD_TYPE STREQUAL "Quick")
  set(CLRLAYOUT_FMT fmt::fmt)
else()
  set(CLRLAYOUT_FMT fmt::fmt-header-only)
endif()
# utfcpp 4 renamed its target.
if(TARGET utf8cpp::utf8cpp)
  set(CLRLAYOUT_UTFCPP utf8cpp::utf8cpp)
else()
  set(CLRLAYOUT_UTFCPP utf8cpp)
endif()
if(TARGET pugixml::static)
  set(CLRLAYOUT_PUGIXML pugixml::static)
else()
  set(CLRLAYOUT_PUGIXML pugixml::pugixml)
endif()
