include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(pugixml)

include("${CMAKE_CURRENT_LIST_DIR}/clrlayout-targets.cmake")
