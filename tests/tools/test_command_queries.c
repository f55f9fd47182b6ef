// The command's usage, and cast, pairs and info.
#include "command.h"
#include "wad_writer.h"

TEST(help_and_version_go_to_standard_output)
{
    expect_output("carom --version", "carom " CAROM_VERSION "\n");
    expect_exit(0, "carom --help; for s in run cast pairs info convert; do carom $s --help; done");
    assert_contains(output, "Subcommands:");
    assert_contains(output, "--radii-per-step X");
    assert_contains(output, "Usage: carom cast LEVEL QUERIES.csv");
    assert_contains(output, "Usage: carom pairs BOXES.csv");
    assert_contains(output, "Usage: carom info [LEVEL]");
    assert_contains(output, "Usage: carom convert LEVEL OUT");
}

TEST(bad_usage_exits_with_2_and_names_the_word)
{
    expect_failure(2, "carom", "Usage:");
    expect_failure(2, "carom fly", "\"fly\" is not a subcommand");
    expect_failure(2, "carom run --colour red", "no option --colour");
    expect_failure(2, "carom run --steps", "--steps needs a value");
    expect_failure(2, "carom run --json=yes", "--json takes no value");
    expect_failure(2, "carom run --bodies -1", "--bodies takes a whole number");
    expect_failure(2, "carom run --radius=nan", "--radius takes a number");
    expect_failure(2, "carom run --gravity 0,1,2", "--gravity takes two numbers");
    expect_failure(2, "carom run --broad magic", "--broad takes sweep");
    expect_failure(2, "carom pairs b.csv --broad sectors", "needs a level");
    expect_failure(2, "carom run --speed 1 --radii-per-step 1", "not both");
    expect_failure(2, "carom run --start a.csv --bodies 1", "--start gives the bodies");
    expect_failure(2, "carom info --picture a.gif", ".png or .svg");
    expect_failure(2, "carom cast a.csv", "cast needs LEVEL QUERIES.csv");
    expect_failure(2, "carom pairs a.csv b.csv", "\"b.csv\" is one too many");
    expect_failure(2, "export CAROM_SIMD=mmx; carom info", "CAROM_SIMD");
}

TEST(cast_answers_each_row)
{
    write_text("room.csv", SQUARE_ROOM);
    write_text("q.csv", "x,y,dx,dy,radius\n50,50,100,0,0\n50,50,0,-64,2\n50,50,1,1,1\n");
    expect_exit(0, "carom cast room.csv - <q.csv | sed 's/-0,/0,/g'");
    assert_string_equal(output, "hit,t,x,y,nx,ny,surface,started_inside\n"
                                "1,0.5,100,50,-1,0,1,0\n1,0.75,50,0,0,1,0,0\n0,1,,,,,,\n");
}

TEST(cast_takes_boxes_capsules_and_rounded_boxes)
{
    // Each reaches 2, 3 or 4 ahead of its centre, and meets the wall with a flat side.
    write_text("room.csv", SQUARE_ROOM);
    write_text("q.csv", "x,y,dx,dy,half_x,half_y,radius\n"
                        "92,50,16,0,2,5,0\n92,50,10,0,0,5,3\n92,50,16,0,3,5,1\n");
    expect_output("carom cast room.csv q.csv | " ROUNDED_ROWS,
                  "1 0.375 100 50 -1 0 1 0\n1 0.5 100 50 -1 0 1 0\n1 0.25 100 50 -1 0 1 0\n");
}

TEST(a_bad_query_is_named_before_any_answer_is_printed)
{
    write_text("room.csv", SQUARE_ROOM);
    write_text("q.csv", "x,y,dx,dy,radius\n1,1,1,1,0\n\n1,1,1,1,-1\n");
    expect_failure(1, "carom cast room.csv q.csv", "q.csv:4: a radius is negative");
    write_text("q.csv", "x,y,dx,dy,half_x,half_y\n1,1,1,1,0,0\n1,1,1,1,0,-2\n");
    expect_failure(1, "carom cast room.csv q.csv", "q.csv:3: half_y is negative");
    write_text("q.csv", "x,y,z,dx,dy,dz\n1,1,0,1,1,5\n");
    expect_failure(1, "carom cast room.csv q.csv", "q.csv:2: dz is 5, but the level is 2D");
}

TEST(pairs_are_sorted_and_include_touching_and_endless_boxes)
{
    write_text("b.csv", "min_x,min_y,max_x,max_y\n5,5,6,6\n0,0,1,1\n1,1,2,2\n-inf,2,1e30,5\n");
    expect_output("carom pairs b.csv", "a,b\n0,3\n1,2\n2,3\n");
    expect_output("carom pairs --broad=brute - --threads 2 <b.csv", "a,b\n0,3\n1,2\n2,3\n");
    write_text("b.csv",
               "min_x,min_y,min_z,max_x,max_y,max_z\n0,0,0,1,1,1\n0,0,2,1,1,3\n0,0,3,1,1,4");
    expect_output("carom pairs b.csv", "a,b\n1,2\n");
    expect_output("echo min_x,min_y,max_x,max_y | carom pairs -", "a,b\n");
}

TEST(bad_boxes_are_named)
{
    write_text("b.csv", "min_x,min_y,max_x,max_y\n0,2,1,1\n");
    expect_failure(1, "carom pairs b.csv", "b.csv:2: min_y (2) is above max_y (1)");
    write_text("b.csv", "min_x,min_y,max_x,max_y,min_z\n0,0,1,1,0\n");
    expect_failure(1, "carom pairs b.csv", "b.csv:1: the header lacks the column max_z");
    write_text("b.csv", "min_x,min_y,max_x,max_y,min_z,max_z\n0,0,1,1,0,\n");
    expect_failure(1, "carom pairs b.csv", "b.csv:2: max_z is empty");
}

TEST(info_describes_a_map)
{
    wad_writer wad = one_room(false);
    write_bytes("a.wad", wad.bytes, wad.size);
    expect_exit(0, "carom info --blocking a.wad --map map01 --json");
    assert_true(number_after(output, "\"dimensions\"") == 2);
    assert_true(number_after(output, "\"surfaces\"") == 5);
    assert_true(number_after(output, "\"min\"") == -100 && number_after(output, "\"max\"") == 100);
    assert_true(number_after(output, "\"loose_ends\"") == 0);
    expect_failure(1, "carom info a.wad --map E1M1",
                   "a.wad: no map is named \"E1M1\"; the maps are \"MAP01\"\n");
}

TEST(smaller_leaves_make_more_sectors)
{
    expect_exit(0, "carom info --leaf-size 1000");
    assert_true(number_after(output, "Sectors") == 1);
    expect_exit(0, "carom info --leaf-size 4 --split half");
    assert_true(number_after(output, "Sectors") > 20);
}

TEST(pictures_are_png_or_svg_even_of_an_empty_level)
{
    write_text("none.csv", WALLS);
    expect_exit(0, "carom info none.csv --picture a.PNG --picture-size 100 && "
                   "carom run --bodies 50 --steps 1 --picture a.svg");
    read_text("a.PNG", output, sizeof output);
    assert_memory_equal(output, "\x89PNG", 4);
    assert_memory_equal(output + 16, "\0\0\0\x64\0\0\0\x64", 8);
    expect_output("tail -n 1 a.svg", "</svg>\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(bad_usage_exits_with_2_and_names_the_word),
        cmocka_unit_test(cast_answers_each_row),
        cmocka_unit_test(cast_takes_boxes_capsules_and_rounded_boxes),
        cmocka_unit_test(a_bad_query_is_named_before_any_answer_is_printed),
        cmocka_unit_test(pairs_are_sorted_and_include_touching_and_endless_boxes),
        cmocka_unit_test(bad_boxes_are_named),
        cmocka_unit_test(info_describes_a_map),
        cmocka_unit_test(smaller_leaves_make_more_sectors),
        cmocka_unit_test(pictures_are_png_or_svg_even_of_an_empty_level),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
