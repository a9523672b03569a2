add_library(clrlayout_library STATIC)
add_library(clrlayout::clrlayout ALIAS clrlayout_library)
set_target_properties(clrlayout_library PROPERTIES OUTPUT_NAME clrlayout EXPORT_NAME clrlayout POSITION_INDEPENDENT_CODE ON)
clrlayout_configure(clrlayout_library)
target_link_libraries(clrlayout_library PRIVATE ${CLRLAYOUT_PUGIXML} ${CLRLAYOUT_ARCHIVES} Threads::Threads)

clrlayout_precompile(clrlayout_library)
clrlayout_add_tree(clrlayout_library "${CMAKE_CURRENT_SOURCE_DIR}" EXCEPT "/(framework/generator|native/clang/part|native/system/generator.*)$")

add_subdirectory(native)

clrlayout_embed(clrlayout_library frameworkCatalog framework/catalog.txt)
clrlayout_embed(clrlayout_library unityCatalog framework/unity.txt)
clrlayout_embed(clrlayout_library sdkProperties project/msbuild/sdk_properties.txt)
clrlayout_embed(clrlayout_library htmlPage report/html/page.html)
clrlayout_embed(clrlayout_library htmlStyle report/html/style.css)
clrlayout_embed(clrlayout_library htmlData report/html/data.js)
clrlayout_embed(clrlayout_library htmlByteMap report/html/byte_map.js)
clrlayout_embed(clrlayout_library htmlSheet report/html/sheet.js)
clrlayout_embed(clrlayout_library htmlIndex report/html/index.js)
clrlayout_embed(clrlayout_library rulesManual ../docs/rules.md)

# `./dev catalog` runs this, to regenerate the catalog. It is built with the tests, so that it keeps up with the library.
add_executable(catalog_dump)
if(NOT BUILD_TESTING)
  set_target_properties(catalog_dump PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
clrlayout_configure(catalog_dump)
clrlayout_add_folder(catalog_dump framework/generator)
target_link_libraries(catalog_dump PRIVATE clrlayout_library)

# The public interface is this one header.
target_sources(clrlayout_library PUBLIC FILE_SET HEADERS BASE_DIRS api/include FILES api/include/clrlayout/clrlayout.h)
