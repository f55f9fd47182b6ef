# The carom command: one file for each subcommand, and what they share.
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(carom_command ${sources})
carom_apply_settings(carom_command)
set_target_properties(carom_command PROPERTIES
    OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_command PRIVATE carom::io PkgConfig::cairo PkgConfig::jansson)
