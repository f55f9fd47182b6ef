# The carom command: one file for each subcommand, and what they share. The folder `each` is
# compiled once for each dimension, along with that dimension's own folder.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo fontconfig)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

function(carom_compile_as_command target)
    carom_apply_settings(${target})
    target_include_directories(${target} PRIVATE . ${ARGN})
    target_link_libraries(${target} PRIVATE
        carom::io PkgConfig::cairo PkgConfig::jansson Threads::Threads)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(carom_command ${sources})
carom_compile_as_command(carom_command)
set_target_properties(carom_command PROPERTIES
    OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(dimension 2d 3d)
    file(GLOB sources CONFIGURE_DEPENDS each/*.c ${dimension}/*.c)
    add_library(carom_command_${dimension} OBJECT ${sources})
    carom_compile_as_command(carom_command_${dimension} ${dimension})
    target_link_libraries(carom_command PRIVATE carom_command_${dimension})
endforeach()
