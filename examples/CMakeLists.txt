add_executable(bounce bounce.c)
carom_apply_settings(bounce)
target_link_libraries(bounce PRIVATE carom::carom)

# The bullet flies 4.5 to the first wall and 9 to the second, at 1,200 a second.
add_test(NAME example_bounce COMMAND bounce)
set_tests_properties(example_bounce PROPERTIES
    PASS_REGULAR_EXPRESSION "^wall 1 after 3\\.75 ms\nwall 3 after 11\\.25 ms\n$")

add_test(NAME readme_shows_the_example
         COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_readme.cmake)

add_executable(shooter shooter.c)
carom_apply_settings(shooter)
target_link_libraries(shooter PRIVATE carom::carom)
# Each of the six enemies takes three bullets, and no bullet misses.
add_test(NAME example_shooter COMMAND shooter)
set_tests_properties(example_shooter PROPERTIES
    PASS_REGULAR_EXPRESSION "^18 shots, 6 kills, [0-9]+ bites; escaped\n$")

# The mark reaches 1 past its centre, which is 0.25 from the wall.
add_executable(decal decal.c)
carom_apply_settings(decal)
target_link_libraries(decal PRIVATE carom::carom)
add_test(NAME example_decal COMMAND decal)
set_tests_properties(example_decal PROPERTIES PASS_REGULAR_EXPRESSION "climbs to 0\\.75\n$")

# Each rolls back once for each turn of the other's stick: every 70 and 50 frames, of 600.
add_executable(rollback rollback.c)
carom_apply_settings(rollback)
target_link_libraries(rollback PRIVATE carom::carom)
add_test(NAME example_rollback COMMAND rollback)
set_tests_properties(example_rollback PROPERTIES PASS_REGULAR_EXPRESSION
    "^player 1: [1-9][0-9]+ touches, 8 rollbacks, the same bits as with no lag
player 2: [1-9][0-9]+ touches, 11 rollbacks, the same bits as with no lag\n$")

# These draw pictures, in the style of the docs.
if(NOT CAROM_BUILD_TOOLS)
    return()
endif()

function(carom_add_drawn_example name expected)
    add_executable(${name} ${name}.c)
    carom_apply_settings(${name})
    target_include_directories(${name} PRIVATE ../docs/figures)
    target_link_libraries(${name} PRIVATE figure_canvas)
    add_test(NAME example_${name} COMMAND ${name})
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${expected}$")
endfunction()

# It ends a radius from the side wall and from the parapet.
carom_add_drawn_example(walk "on the floor
on the first stair
on the second stair
on the third stair
on the terrace
on the ramp
on the floor
ends at 0.40, 0.90, 8.30
")

# It ends on the ground at 7, against the wall at 29.
carom_add_drawn_example(platformer "climbed a stair
climbed a stair
climbed a stair
climbed a stair
landed on the ledge
dropped through it
broke the brick
boarded the lift
rode it to the top
reached the far wall
ends at 28.65, 7.70
")
