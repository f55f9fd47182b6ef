# Each figure_*.c draws some of the pictures in docs/images. The `figures` target redraws them all.
find_package(PkgConfig REQUIRED)
pkg_check_modules(drawing REQUIRED IMPORTED_TARGET cairo fontconfig)

add_library(figure_canvas STATIC canvas.c)
carom_apply_settings(figure_canvas)
target_link_libraries(figure_canvas PUBLIC carom::carom PkgConfig::drawing)

add_custom_target(figures)
file(GLOB sources CONFIGURE_DEPENDS figure_*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    carom_apply_settings(${name})
    target_link_libraries(${name} PRIVATE figure_canvas)
    add_custom_command(TARGET figures POST_BUILD COMMAND ${name}
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/docs/images)
    add_dependencies(figures ${name})
endforeach()
