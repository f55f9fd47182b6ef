// What info says of a level, and of its flaws.
#include "command.h"
#include "obj_writer.h"

#include <jansson.h>

static json_t *report;

static void describe(const char *arguments)
{
    char line[256];
    snprintf(line, sizeof line, "carom info %s --json", arguments);
    expect_exit(0, line);
    json_decref(report);
    report = json_load_file("out.txt", 0, NULL);
    assert_non_null(report);
}

static void expect_json(const json_t *value, const char *expected)
{
    char text[512] = "";
    json_dumpb(value, text, sizeof text - 1,
               JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    assert_string_equal(text, expected);
}

static json_t *field(const char *key) { return json_object_get(report, key); }

static json_t *places_of(const char *kind, size_t count)
{
    json_t *flaws = json_object_get(field("flaws"), kind);
    assert_non_null(flaws);
    assert_int_equal(json_integer_value(json_object_get(flaws, "count")), count);
    return json_object_get(flaws, "places");
}

static json_t *of_place(const json_t *places, size_t index, const char *key)
{
    return json_object_get(json_array_get(places, index), key);
}

TEST(a_mesh_has_an_area_and_is_closed_though_its_vertices_repeat)
{
    WRITE_BOXES("a.obj", {{-0.0, 0, 0}, {1, 2, 3}, 21}, {{0, 0, 0}, {1, 2, 3}, 42});
    describe("a.obj");
    expect_json(field("dimensions"), "3");
    expect_json(field("surfaces"), "12");
    expect_json(field("area"), "22.0");
    expect_json(field("max"), "[1.0,2.0,3.0]");
    expect_json(field("closed"), "true");
    assert_null(field("solid_area"));
    places_of("open_edges", 0);
    places_of("non_manifold_edges", 0);
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n");
    expect_failure(1, "carom info a.obj", "no triangles");
}

TEST(open_edges_are_those_round_a_missing_face)
{
    write_cube("a.obj", ALL_FACES - ROOF);
    describe("a.obj");
    expect_json(field("closed"), "false");
    json_t *places = places_of("open_edges", 4);
    for (size_t i = 0; i < 8; i++)
        expect_json(json_array_get(json_array_get(of_place(places, i / 2, "points"), i % 2), 1),
                    "10.0");
    expect_exit(0, "carom info a.obj --places 1");
    assert_contains(output,
                    "Open edges          4\n  triangle 0: (0, 10, 10) (0, 10, 0)\n  and 3 more\n");
}

TEST(fins_slivers_and_repeats_are_found_and_named)
{
    write_text("a.obj",
               "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 -1 0\n"
               "v .1 .2 .3\nv .2 .4 .6\nv .3 .6 .9\nv 0.5 1e-5 0\n"
               "o fin\nf 1 2 3\nf 1 2 4\nf 2 1 5\no odd\nf 3 2 1\nf 6 7 8\nf 4 4 5\nf 1 2 9\n");
    describe("a.obj");
    expect_json(
        places_of("non_manifold_edges", 1),
        "[{\"surface\":0,\"tag\":0,\"name\":\"fin\",\"points\":[[0.0,0.0,0.0],[1.0,0.0,0.0]]}]");
    expect_json(of_place(places_of("duplicates", 1), 0, "surface"), "3");
    expect_json(of_place(places_of("duplicates", 1), 0, "other"), "0");
    expect_json(of_place(places_of("degenerate", 2), 0, "surface"), "4");
    expect_json(of_place(places_of("degenerate", 2), 1, "surface"), "5");
    describe("a.obj --object odd");
    expect_json(field("surfaces"), "4");
    describe("a.obj --object odd --object=fin");
    expect_json(field("surfaces"), "7");
    expect_failure(1, "carom info a.obj --object door", "door");
    expect_failure(2, "carom info --object door", "need a level's file");
}

TEST(a_gap_joins_two_loose_ends_and_a_lone_wall_has_none)
{
    write_text("a.csv", WALLS "0,0,100,0\n100,0,100,100\n100,100,0,100\n0,100,0,0.25\n"
                              "40,40,50,40\n7,7,7,7\n100,100,100,0\n100,0,150,-50\n");
    describe("a.csv");
    expect_json(places_of("gaps", 1),
                "[{\"surface\":0,\"other\":3,\"tag\":2,\"points\":[[0.0,0.0],[0.0,0.25]]}]");
    places_of("loose_ends", 5);
    expect_json(of_place(places_of("branches", 1), 0, "points"), "[[100.0,0.0]]");
    expect_json(of_place(places_of("degenerate", 1), 0, "surface"), "5");
    expect_json(of_place(places_of("duplicates", 1), 0, "other"), "1");
    expect_exit(0, "carom info a.csv");
    assert_contains(output, "wall 0 to wall 3: (0, 0) (0, 0.25)\n");
    assert_contains(output, "wall 6 repeats wall 1");
}

TEST(gaps_among_scattered_walls_agree_with_brute_force)
{
    enum { ENDS = 1200 };
    static double ends[ENDS][2];
    rng random = {5};
    FILE *file = fopen("a.csv", "w");
    fputs(WALLS, file);
    for (size_t i = 0; i < ENDS; i++) {
        for (size_t k = 0; k < 2; k++)
            ends[i][k] = random_between(&random, 0, 60);
        fprintf(file, "%.9g,%.9g%c", ends[i][0], ends[i][1], i % 2 ? '\n' : ',');
    }
    fclose(file);
    size_t nearest[ENDS], expected = 0;
    for (size_t i = 0; i < ENDS; i++) {
        double least = hypot(ends[i][0] - ends[i ^ 1][0], ends[i][1] - ends[i ^ 1][1]) / 2;
        nearest[i] = i;
        for (size_t j = 0; j < ENDS; j++) {
            double distance = hypot(ends[i][0] - ends[j][0], ends[i][1] - ends[j][1]);
            if (j != i && distance < least)
                least = distance, nearest[i] = j;
        }
    }
    describe("a.csv");
    json_t *places = json_object_get(json_object_get(field("flaws"), "gaps"), "places");
    for (size_t i = 0; i < ENDS; i++) {
        if (i < nearest[i] && nearest[nearest[i]] == i) {
            assert_int_equal(json_integer_value(of_place(places, expected, "surface")), i / 2);
            assert_int_equal(json_integer_value(of_place(places, expected++, "other")),
                             nearest[i] / 2);
        }
    }
    assert_true(expected > 100);
    places_of("gaps", expected);
}

TEST(a_tiled_map_has_layers_a_solid_area_and_spawn_points)
{
    write_text("a.tmx", PLATFORM_MAP);
    describe("a.tmx");
    expect_json(field("layers"), "[\"collision\"]");
    expect_json(field("one_way"), "1");
    expect_json(field("up"), "[0.0,-1.0]");
    expect_json(field("spawns"), "[{\"name\":\"<hero> \\\"1\\\"\",\"position\":[40.0,70.0]}]");
    assert_near(json_real_value(field("solid_area")), 3600, 3.1);
    places_of("duplicates", 0);
    places_of("loose_ends", 2);
    expect_json(of_place(places_of("gaps", 1), 0, "points"), "[[70.0,10.0],[70.0,11.0]]");
    describe("a.tmx --layer crates");
    expect_json(field("solid_area"), "100.0");
    expect_exit(0, "carom info a.tmx --layer crates --layer collision");
    assert_contains(output, "\"collision\", \"crates\"\n");
    assert_contains(output, "\"<hero> \"1\"\" at (40, 70)\n");
}

TEST(solids_that_touch_at_a_corner_are_no_branch)
{
    write_text("a.xml", "<map tilewidth='8' tileheight='8'><objectgroup name='solid'>"
                        "<object width='8' height='8'/><object x='8' y='8' width='8' height='8'/>"
                        "</objectgroup></map>");
    describe("a.xml");
    expect_json(field("surfaces"), "8");
    places_of("branches", 0);
}

TEST(walls_are_read_under_the_names_that_spreadsheets_give)
{
    write_text("a.tsv", "x0\ty0\tx1\ty1\n0\t0\t1\t2\n");
    describe("a.tsv");
    expect_json(field("max"), "[1.0,2.0]");
    write_text("a.txt", "x0\ty0\tx1\ty1\tcategory\n0\t0\t1\t2\t4\n");
    expect_failure(1, "carom info a.txt", "\"category\" looks like category_bits");
}

TEST(names_stay_text)
{
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no caf\xC3\xA9 \"%s\" \x1B[2J\nf 1 2 3\n");
    describe("a.obj");
    assert_string_equal(json_string_value(json_array_get(field("names"), 0)),
                        "caf\xC3\xA9 \"%s\" \x1B[2J");
    expect_exit(0, "carom info a.obj");
    assert_contains(output, "\"caf\xC3\xA9 \"%s\" ?[2J\"");
    assert_null(strchr(output, 0x1B));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_has_an_area_and_is_closed_though_its_vertices_repeat),
        cmocka_unit_test(open_edges_are_those_round_a_missing_face),
        cmocka_unit_test(fins_slivers_and_repeats_are_found_and_named),
        cmocka_unit_test(a_gap_joins_two_loose_ends_and_a_lone_wall_has_none),
        cmocka_unit_test(gaps_among_scattered_walls_agree_with_brute_force),
        cmocka_unit_test(a_tiled_map_has_layers_a_solid_area_and_spawn_points),
        cmocka_unit_test(solids_that_touch_at_a_corner_are_no_branch),
        cmocka_unit_test(walls_are_read_under_the_names_that_spreadsheets_give),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
