#include "command.h"
#include "obj_writer.h"
#include "wad_writer.h"

#include "carom/io.h"

#define ODD_NAME "a \"b\" */ ?\?/ caf\xC3\xA9"

static carom_level_file *load(const char *path)
{
    carom_level_file *file = NULL;
    assert_ok(carom_level_file_load(NULL, path, &file, NULL));
    return file;
}

static void expect_same_level(const char *first, const char *second)
{
    carom_level_file *a = load(first), *b = load(second);
    assert_int_equal(a->surface_count, b->surface_count);
    for (size_t i = 0; i < a->surface_count * a->dimensions; i++) {
        size_t surface = i / a->dimensions;
        if (a->dimensions == 2) {
            assert_memory_equal(&a->vertices2[a->indices[i]], &b->vertices2[b->indices[i]], 8);
        } else {
            assert_memory_equal(&a->vertices3[a->indices[i]], &b->vertices3[b->indices[i]], 12);
            assert_string_equal(a->names[a->def.tags[surface]], b->names[b->def.tags[surface]]);
        }
        assert_int_equal(a->def.flags[surface], b->def.flags[surface]);
        assert_int_equal(a->def.categories[surface], b->def.categories[surface]);
    }
    carom_level_file_destroy(a);
    carom_level_file_destroy(b);
}

/// Of every size that a level may have, down to those that are not normal.
static float awkward_float(rng *random)
{
    return ldexpf(random_between(random, -1, 1), (int)random_below(random, 190) - 145);
}

static void write_awkward_walls(const char *path)
{
    rng random = {1};
    FILE *file = fopen(path, "w");
    fputs("x0,y0,x1,y1,one_way,category_bits\n-0,1e10,16777216,1e-45,0,1\n", file);
    for (int i = 0; i < 4 * 200; i++) {
        fprintf(file, "%.9g,", awkward_float(&random));
        if (i % 4 == 3)
            fprintf(file, "%d,%d\n", i % 3 == 0, i);
    }
    fclose(file);
}

/// Compiles `body` as a program that includes the header twice, and runs it.
static void expect_program(const char *header, const char *body, const char *expected)
{
    char text[2048];
    snprintf(text, sizeof text,
             "#include \"%s\"\n#include \"%s\"\n#include <stdio.h>\nint main(void) { %s }\n",
             header, header, body);
    write_text("user.c", text);
    expect_output(COMPILER " -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror user.c " CORE
                           " -o user && ./user",
                  expected);
}

TEST(walls_come_back_from_csv_with_the_same_bits_flags_and_categories)
{
    write_awkward_walls("a.csv");
    expect_output("carom convert a.csv b.CSV", "");
    expect_same_level("a.csv", "b.CSV");
    expect_output("printf 'x0,y0,x1,y1\\n0.1,2,3,4' | carom convert - b.csv && cat b.csv",
                  WALLS "0.1,2,3,4\n");
}

TEST(a_mesh_comes_back_from_obj_with_the_same_bits_and_names)
{
    rng random = {2};
    FILE *file = fopen("a.obj", "w");
    for (int i = 1; i <= 9 * 60; i++) {
        fprintf(file, "%s %.9g%s", i % 3 == 1 ? "v" : "", awkward_float(&random),
                i % 3 ? "" : "\n");
        if (i % 9 == 0)
            fprintf(file, "f -3 -1 -2\n%s",
                    i % 27 == 0 ? "o " ODD_NAME "\n"
                    : i % 45    ? ""
                                : "o b\n");
    }
    fclose(file);
    expect_output("carom convert a.obj b.obj", "");
    expect_same_level("a.obj", "b.obj");
}

TEST(a_header_of_walls_holds_the_same_bits_flags_categories_and_tags)
{
    write_awkward_walls("a.csv");
    expect_output("carom convert a.csv b.h --name=carom2_level", "");
    expect_program("b.h",
                   "FILE *out = fopen(\"b.bin\", \"wb\");"
                   "carom_level_def def = level_carom2_level_def();"
                   "fwrite(level_carom2_level_vertices, 8, level_carom2_level_vertex_count, out);"
                   "fwrite(def.flags, 4, 201, out); fwrite(def.categories, 4, 201, out);"
                   "fwrite(def.tags, 4, 201, out); return fclose(out);",
                   "");
    carom_level_file *file = load("a.csv");
    read_text("b.bin", output, sizeof output);
    assert_memory_equal(output, file->vertices2, 201 * 16);
    assert_memory_equal(output + 201 * 16, file->def.flags, 201 * 4);
    assert_memory_equal(output + 201 * 20, file->def.categories, 201 * 4);
    assert_memory_equal(output + 201 * 24, file->def.tags, 201 * 4);
    carom_level_file_destroy(file);
}

TEST(a_header_of_a_mesh_goes_straight_into_a_level_whatever_its_names)
{
    write_text("a*\n\\.obj",
               "v 0 0 4\nv 8 0 4\nv 0 8 4\nv 8 8 4\no x\nf 1 2 3\no " ODD_NAME "\nf 2 4 3\n");
    expect_output("carom convert a??\\\\.obj '2nd floor (new).h'", "");
    expect_program(
        "2nd floor (new).h",
        "carom3_level *level; carom3_hit hit; carom3_vec from = {7, 7, 0}, by = {0, 0, 8};"
        "if (level_2nd_floor_new_create(&level) ||"
        "    carom3_level_cast_ray(level, from, by, NULL, &hit)) return 1;"
        "printf(\"%g %s\", hit.fraction, level_2nd_floor_new_names[hit.tag]);"
        "carom3_level_destroy(level);",
        "0.5 " ODD_NAME);
}

TEST(a_header_of_a_tiled_map_is_solid_and_has_its_spawn_points)
{
    write_text("a.tmx", PLATFORM_MAP);
    expect_output("carom convert a.tmx map.h", "");
    expect_program(
        "map.h",
        "carom2_level *level; bool sky, ground; carom2_hit down, up;"
        "carom2_vec below = {50, 60}, above = {50, 40}, fall = {0, 20}, jump = {0, -20};"
        "if (map_create(&level) || carom2_level_is_open(level, map_spawns[0].position, &sky) ||"
        "    carom2_level_is_open(level, (carom2_vec){50, 90}, &ground) ||"
        "    carom2_level_cast_ray(level, above, fall, NULL, &down) ||"
        "    carom2_level_cast_ray(level, below, jump, NULL, &up)) return 1;"
        "printf(\"%d %d %g %d %g %s\", sky, ground, down.fraction, up.found, map_up.y, "
        "map_spawns[0].name);"
        "carom2_level_destroy(level);",
        "1 0 0.5 0 -1 <hero> \"1\"");
    expect_exit(0, "carom convert a.tmx b.csv");
    assert_contains(messages, "names, spawn points, which side is solid");
}

TEST(a_header_of_no_walls_compiles)
{
    write_text("a.csv", WALLS);
    expect_output("carom convert a.csv none.h", "");
    expect_program("none.h",
                   "carom2_level *level; if (none_create(&level)) return 1;"
                   "printf(\"%zu\", carom2_level_get_stats(level)->surfaces);"
                   "carom2_level_destroy(level);",
                   "0");
}

TEST(what_a_format_cannot_hold_is_said)
{
    write_text("a.csv", "x0,y0,x1,y1,one_way\n0,0,1,2,1\n");
    expect_exit(0, "carom convert a.csv b.obj && cat b.obj");
    assert_string_equal(output, "v 0 0 0\nv 1 2 0\nl 1 2\n");
    assert_contains(messages, "b.obj: the walls are lines");
    assert_contains(messages, ": one-way flags\n");
    wad_writer wad = one_room(false);
    write_bytes("a.wad", wad.bytes, wad.size);
    expect_exit(0, "carom convert a.wad b.csv --blocking && cut -d, -f5 b.csv | sort");
    assert_string_equal(output, "1\n1\n1\n1\n2\ncategory_bits\n");
    assert_contains(messages, "which side is open");
}

TEST(a_failed_conversion_leaves_the_old_file_and_no_other)
{
    write_cube("a.obj", ALL_FACES);
    write_awkward_walls("a.csv");
    write_text("kept.csv", "old");
    expect_failure(1, "carom convert a.obj kept.csv", "a.obj: CSV holds only 2D walls");
    expect_failure(1, "carom convert missing.csv kept.csv", "missing.csv");
    expect_failure(1, "trap '' XFSZ; ulimit -f 4; carom convert a.csv kept.csv", "cannot write");
    expect_failure(2, "carom convert a.obj kept.fbx", "OUT must end in .csv, .obj or .h");
    expect_failure(2, "carom convert a.obj kept.obj --name a", "--name is for a C header");
    expect_output("echo kept*; cat kept.csv", "kept.csv\nold");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_come_back_from_csv_with_the_same_bits_flags_and_categories),
        cmocka_unit_test(a_mesh_comes_back_from_obj_with_the_same_bits_and_names),
        cmocka_unit_test(a_header_of_walls_holds_the_same_bits_flags_categories_and_tags),
        cmocka_unit_test(a_header_of_a_mesh_goes_straight_into_a_level_whatever_its_names),
        cmocka_unit_test(a_header_of_a_tiled_map_is_solid_and_has_its_spawn_points),
        cmocka_unit_test(a_header_of_no_walls_compiles),
        cmocka_unit_test(what_a_format_cannot_hold_is_said),
        cmocka_unit_test(a_failed_conversion_leaves_the_old_file_and_no_other),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
