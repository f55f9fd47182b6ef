// The subcommand move.
#include "command.h"

#define HEADER "x,y,on_floor,on_wall,on_ceiling,stepped,recovered,crushed\n"

/// Expects one row: a place to within 0.01, and then these flags.
static void expect_end(const char *line, double x, double y, const char *flags)
{
    expect_exit(0, line);
    assert_contains(output, HEADER);
    char *rest = output + strlen(HEADER);
    assert_near(strtod(rest, &rest), x, 0.01);
    assert_near(strtod(rest + 1, &rest), y, 0.01);
    assert_string_equal(rest + 1, flags);
}

TEST(up_decides_only_the_flags)
{
    write_text("room.csv", SQUARE_ROOM);
    write_text("m.csv", "x,y,dx,dy,half_x,half_y\n50,50,100,-100,2,3\n");
    expect_end("carom move room.csv m.csv", 98, 3, "1,1,0,0,0,0\n");
    expect_end("carom move room.csv - --up 0,-1 <m.csv", 98, 3, "0,1,1,0,0,0\n");
}

TEST(options_ask_for_a_slope_limit_stairs_and_snapping)
{
    write_text("hill.csv", WALLS "-9,0,0,0\n0,0,0,1\n0,1,4,1\n4,1,8,5\n");
    write_text("m.csv", "x,y,dx,dy,half_x,half_y\n-2,1,4,0,1,1\n");
    expect_end("carom move hill.csv m.csv", -1, 1, "1,1,0,0,0,0\n");
    expect_end("carom move hill.csv m.csv --step-height 1", 2, 2, "1,0,0,1,0,0\n");

    write_text("m.csv", "x,y,dx,dy,half_x,half_y\n3,2,2,0,1,1\n");
    expect_end("carom move hill.csv m.csv", 4, 3, "1,0,0,0,0,0\n");
    expect_end("carom move hill.csv m.csv --slope-limit 45", 5, 4, "1,0,0,0,0,0\n");
    expect_end("carom move hill.csv m.csv --slope-limit 44", 3, 2, "1,1,0,0,0,0\n");

    write_text("m.csv", "x,y,dx,dy,half_x,half_y\n2,2,-5,0,1,1\n");
    expect_end("carom move hill.csv m.csv", -3, 2, "0,0,0,0,0,0\n");
    expect_end("carom move hill.csv m.csv --snap 1", -3, 1, "1,0,0,0,0,0\n");
}

TEST(a_tiled_map_has_y_down_and_a_ledge_to_drop_from)
{
    write_text("map.tmx", PLATFORM_MAP);
    write_text("m.csv", "x,y,dx,dy,half_x,half_y\n50,30,0,90,2,2\n");
    expect_end("carom move map.tmx m.csv", 50, 48, "1,0,0,0,0,0\n");
    expect_end("carom move map.tmx m.csv --drop", 50, 78, "1,0,0,0,0,0\n");
}

TEST(a_mesh_has_a_third_column)
{
    write_text("floor.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 0\nf 1 2 3\n");
    write_text("m.csv", "x,y,z,dx,dy,dz,radius\n0,0.5,0,1,-1,2,0.5\n");
    expect_output("carom move floor.obj m.csv",
                  "x,y,z,on_floor,on_wall,on_ceiling,stepped,recovered,crushed\n"
                  "1,0.5,2,1,0,0,0,0,0\n");
    expect_failure(2, "carom move floor.obj m.csv --up 0,1", "--up takes three numbers");
}

TEST(a_bad_row_or_option_is_named_before_any_answer)
{
    write_text("room.csv", SQUARE_ROOM);
    write_text("m.csv", "x,y,dx,dy,radius\n9,9,1,1,1\n9,9,1,1,-1\n");
    expect_failure(1, "carom move room.csv m.csv", "m.csv:3: a radius is negative");
    expect_failure(2, "carom move room.csv m.csv --slope-limit 90", "--slope-limit takes");
    expect_failure(2, "carom move room.csv m.csv --snap -1", "--snap takes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(up_decides_only_the_flags),
        cmocka_unit_test(options_ask_for_a_slope_limit_stairs_and_snapping),
        cmocka_unit_test(a_tiled_map_has_y_down_and_a_ledge_to_drop_from),
        cmocka_unit_test(a_mesh_has_a_third_column),
        cmocka_unit_test(a_bad_row_or_option_is_named_before_any_answer),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
