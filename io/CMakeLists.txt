# libcarom_io: one file for each format.
# The command needs it, but the Python package does without if a library is missing.
set(required "")
if(CAROM_BUILD_TOOLS)
    set(required REQUIRED)
endif()
find_path(LIBCSV_INCLUDE_DIR csv.h ${required})
find_library(LIBCSV_LIBRARY csv ${required})
find_package(Iconv ${required})
find_package(PkgConfig ${required})
if(PKG_CONFIG_FOUND)
    pkg_check_modules(io_packages ${required}
        assimp geos>=3.11 jansson>=2.14 libxml-2.0 libzstd zlib)
endif()
if(NOT (LIBCSV_INCLUDE_DIR AND LIBCSV_LIBRARY AND Iconv_FOUND AND io_packages_FOUND))
    message(STATUS "Building without the loaders, whose libraries are not all here")
    return()
endif()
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
