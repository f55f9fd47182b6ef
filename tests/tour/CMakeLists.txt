# The tour takes none of the project's flags, since a user's program would not.
add_executable(tour main.c tour_2d.c tour_3d.c)
target_link_libraries(tour PRIVATE carom::carom)
