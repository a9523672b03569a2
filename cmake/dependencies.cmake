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

# Each shared library costs start-up time and has to be shipped, so a release has none that it can avoid.
if(CLRLAYOUT_QUICK)
  set(CLRLAYOUT_FMT fmt::fmt)
else()
  set(CLRLAYOUT_FMT fmt::fmt-header-only)
endif()
if(TARGET pugixml::static)
  set(CLRLAYOUT_PUGIXML pugixml::static)
else()
  set(CLRLAYOUT_PUGIXML pugixml::pugixml)
endif()
