# libcarom_io: one file for each format.
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(carom_io ${sources})
add_library(carom::io ALIAS carom_io)
carom_apply_settings(carom_io)
set_target_properties(carom_io PROPERTIES EXPORT_NAME io POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(carom_io PRIVATE CAROM_BUILDING)
target_include_directories(carom_io PRIVATE ${LIBCSV_INCLUDE_DIR})
target_link_libraries(carom_io PUBLIC carom::carom PRIVATE ${LIBCSV_LIBRARY})
