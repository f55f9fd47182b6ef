// carom decal.
#include "carom/io.h"
#include "command.h"

#define ON_THE_FLOOR "carom decal corner.obj --at -0.25,0,0 --up 0,0,1 --size 1,2"

/// A floor that ends at x = 0, and a wall that rises there.
static void write_corner(void)
{
    write_text("corner.obj", "v -4 0 -2\nv -4 0 2\nv 0 0 2\nv 0 0 -2\nv 0 4 2\nv 0 4 -2\n"
                             "f 1 2 3 4\nf 4 3 5 6\n");
}

static double area_of_decal(void)
{
    expect_exit(0, "carom info decal.obj --json");
    return number_after(output, "\"area\"");
}

TEST(a_decal_is_written_as_an_obj_that_reads_back)
{
    write_corner();
    expect_output(ON_THE_FLOOR " --out decal.obj", "");
    assert_near(area_of_decal(), 2, 1e-6);
    expect_exit(0, ON_THE_FLOOR " >piped.obj && cmp piped.obj decal.obj && cat decal.obj");
    assert_contains(output, "v -0.75 0 1\nvt 1 1\nvn 0 1 0\n");
    assert_contains(output, "v 0 0.25 -1\nvt 0 0\nvn -1 0 0\n");
    assert_contains(output, "\nf 1/1/1 2/2/2 3/3/3\n");
}

TEST(options_lift_the_decal_and_stop_it_at_folds)
{
    write_corner();
    expect_output(ON_THE_FLOOR " --max-fold 90 --out decal.obj", "");
    assert_near(area_of_decal(), 2, 1e-6);
    expect_output(ON_THE_FLOOR " --max-fold 89 --offset 0.125 --out decal.obj", "");
    assert_near(area_of_decal(), 1.5, 1e-6);
    expect_exit(0, "cat decal.obj");
    assert_contains(output, "v -0.75 0.125 1\n");
}

TEST(a_decal_can_be_drawn)
{
    write_corner();
    expect_exit(0,
                ON_THE_FLOOR " --out decal.obj --picture d.png --picture-size 64; head -c 4 d.png");
    assert_string_equal(output, "\x89PNG");
}

TEST(what_cannot_take_a_decal_is_named_and_leaves_no_file)
{
    write_corner();
    write_text("room.csv", SQUARE_ROOM);
    expect_failure(2, "carom decal corner.obj --size 1,1", "--at is needed");
    expect_failure(2, "carom decal corner.obj --at 0,0,0", "--size is needed");
    expect_failure(2, "carom decal corner.obj --at 0,0,0 --size 1,0", "above 0");
    expect_failure(2, "carom decal corner.obj --at 0,0,0 --size 1,1 --up 0,0,0", "a direction");
    expect_failure(1, "carom decal room.csv --at 0,0,0 --size 1,1 --out none.obj",
                   "room.csv: a decal needs a mesh");
    expect_failure(1, ON_THE_FLOOR " --max-triangles 1 --out none.obj", "--max-triangles");
    assert_int_not_equal(access("none.obj", F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decal_is_written_as_an_obj_that_reads_back),
        cmocka_unit_test(options_lift_the_decal_and_stop_it_at_folds),
        cmocka_unit_test(a_decal_can_be_drawn),
        cmocka_unit_test(what_cannot_take_a_decal_is_named_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
