# The tour takes none of the project's flags, since a user's program would not. It can also be built
# by itself, on an installed Carom.
if(NOT TARGET carom::carom)
    cmake_minimum_required(VERSION 3.21)
    project(carom_tour LANGUAGES C)
    find_package(carom REQUIRED)
endif()
add_executable(tour main.c tour_2d.c tour_3d.c)
target_link_libraries(tour PRIVATE carom::carom)
target_compile_options(tour PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>) # Its time is spent in the library.
