# libcarom_io: one file for each format.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(io_packages REQUIRED assimp geos>=3.11 jansson>=2.14 libxml-2.0 libzstd zlib)
# Plain paths, so that a user of the installed package need not find each dependency again.
set(dependencies ${LIBCSV_LIBRARY} ${Iconv_LIBRARIES} ${io_packages_LINK_LIBRARIES})
list(TRANSFORM io_packages_LIBRARIES PREPEND -l OUTPUT_VARIABLE links)
list(JOIN links " " links)
set(CAROM_IO_LINKS "-lcsv ${links}" PARENT_SCOPE)

file(GLOB sources CONFIGURE_DEPENDS *.c tiled/*.c)
add_library(carom_io ${sources})
add_library(carom::io ALIAS carom_io)
carom_apply_settings(carom_io)
set_target_properties(carom_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(carom_io PRIVATE CAROM_BUILDING GEOS_USE_ONLY_R_API)
target_include_directories(carom_io SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR} ${io_packages_INCLUDE_DIRS})
target_link_libraries(carom_io PUBLIC carom::carom PRIVATE ${dependencies})
