#include "carom/carom2.h"
#include "carom/io.h"
#include "files.h"
#include "wad_writer.h"

static carom_level_file *parse_wad(const wad_writer *wad, const char *map, bool blocking)
{
    carom_load_def def = carom_load_def_default();
    def.map = map;
    def.blocking = blocking;
    carom_level_file *file = NULL;
    assert_ok(carom_level_file_parse(&def, "a.WAD", wad->bytes, wad->size, &file, NULL));
    return file;
}

static void expect_refusal(const wad_writer *wad, const char *map, const char *cause)
{
    carom_load_def def = carom_load_def_default();
    def.map = map;
    carom_level_file *file = NULL;
    carom_io_error error;
    assert_int_equal(carom_level_file_parse(&def, "a.wad", wad->bytes, wad->size, &file, &error),
                     CAROM_ERROR_FORMAT);
    assert_contains(error.cause, cause);
    assert_null(file);
}

TEST(csv_walls_go_straight_into_a_level)
{
    write_text("Walls.CSV", "x0,y0,x1,y1\n9,-1,9,1\n\n4,-1,4,1\n");
    carom_level_file *file = NULL;
    assert_ok(carom_level_file_load(NULL, "Walls.CSV", &file, NULL));
    carom2_level *level = NULL;
    assert_ok(carom2_level_create(&file->def, file->vertices2, file->vertex_count, file->indices,
                                  file->surface_count, &level));
    carom_level_file_destroy(file);
    carom2_hit hit;
    assert_ok(carom2_level_cast_ray(level, (carom2_vec){0, 0}, (carom2_vec){16, 0}, NULL, &hit));
    assert_true(hit.fraction == 0.25f);
    assert_int_equal(hit.surface, 1);
    assert_int_equal(hit.tag, 4);
    carom2_level_destroy(level);
}

TEST(csv_walls_may_be_one_way_and_have_categories)
{
    write_text("a.csv", "x0,y0,x1,y1,One Way,category_bits,category\n0,0,1,1,1,6,a\n0,0,1,1,,,b\n");
    carom_level_file *file = NULL;
    assert_ok(carom_level_file_load(NULL, "a.csv", &file, NULL));
    const uint32_t flags[] = {CAROM_SURFACE_ONE_WAY, 0}, categories[] = {6, CAROM_CATEGORY_WALL};
    assert_memory_equal(file->def.flags, flags, sizeof flags);
    assert_memory_equal(file->def.categories, categories, sizeof categories);
    carom_level_file_destroy(file);

    carom_io_error error;
    write_text("a.csv", "x0,y0,x1,y1,category_bits\n0,0,1,1,16777217\n");
    assert_int_equal(carom_level_file_load(NULL, "a.csv", &file, &error), CAROM_ERROR_FORMAT);
    assert_contains(error.cause, "whole number below");
}

TEST(the_last_start_of_a_player_at_the_first_entrance_is_its_spawn)
{
    for (int hexen = 0; hexen < 2; hexen++) {
        wad_writer wad = one_room(hexen);
        carom_level_file *file = parse_wad(&wad, NULL, false);
        assert_int_equal(file->spawn_count, 2);
        assert_string_equal(file->spawns[0].name, "player1");
        assert_true(file->spawns[0].position.x == -50 && file->spawns[0].position.y == 25);
        assert_string_equal(file->spawns[1].name, "player2");
        assert_true(file->spawns[1].position.x == (hexen ? 30 : 40));
        carom_level_file_destroy(file);
    }
}

TEST(doom_and_hexen_walls_are_the_lines_with_no_back_side)
{
    for (int hexen = 0; hexen < 2; hexen++) {
        wad_writer wad = one_room(hexen);
        wad.bytes[0] = hexen ? 'I' : 'P';
        carom_level_file *file = parse_wad(&wad, NULL, false);
        const uint32_t indices[] = {0, 1, 1, 2, 2, 3, 3, 0}, tags[] = {0, 1, 3, 4};
        assert_int_equal(file->surface_count, 4);
        assert_memory_equal(file->indices, indices, sizeof indices);
        assert_memory_equal(file->def.tags, tags, sizeof tags);
        assert_true(file->vertices2[1].x == -100 && file->vertices2[1].y == 100);
        carom_level_file_destroy(file);
    }
}

TEST(blocking_adds_impassable_lines_as_barriers_in_the_files_order)
{
    wad_writer wad = one_room(false);
    carom_level_file *file = parse_wad(&wad, NULL, true);
    assert_int_equal(file->surface_count, 5);
    for (size_t i = 0; i < 5; i++)
        assert_int_equal(file->def.categories[i],
                         i == 2 ? CAROM_CATEGORY_BARRIER : CAROM_CATEGORY_WALL);
    carom_level_file_destroy(file);
}

TEST(maps_are_found_by_name_and_the_last_of_a_name_counts)
{
    wad_writer wad = start_wad();
    add_room(&wad, "E1M1", 10, false);
    add_room(&wad, "LONGNAME", 20, true);
    add_room(&wad, "E1M1", 30, false);
    finish_wad(&wad);
    carom_level_file *first = parse_wad(&wad, NULL, false);
    carom_level_file *named = parse_wad(&wad, "longname", false);
    assert_true(first->vertices2[2].x == 30 && named->vertices2[2].x == 20);
    assert_string_equal(named->map, "LONGNAME");
    carom_level_file_destroy(first);
    carom_level_file_destroy(named);
    expect_refusal(&wad, "MAP99", "no map is named \"MAP99\"; the maps are \"E1M1\", \"LONGNAME\"");
}

TEST(a_wad_cut_off_anywhere_is_named_as_such)
{
    for (wad_writer wad = one_room(false); wad.size-- > 0;)
        expect_refusal(&wad, NULL, wad.size < 4 ? "not a Doom WAD" : "cut off");
}

TEST(damage_is_named)
{
    wad_writer wad = one_room(false);
    size_t linedefs = wad.size - 32;
    wad.bytes[12 + COUNT_OF(things) * 10 + 2] = 7;
    expect_refusal(&wad, NULL, "linedef 0 uses vertex 7 of only 7");
    wad.bytes[linedefs + 4]--;
    expect_refusal(&wad, NULL, "LINEDEFS is not made of 14-byte records");
    put_number(wad.bytes + linedefs, 4, 0xFFFFFFF0);
    expect_refusal(&wad, NULL, "LINEDEFS runs past");
    wad.bytes[wad.size - 1] = 'Z';
    expect_refusal(&wad, NULL, "has no VERTEXES");
}

TEST(no_damaged_byte_leads_out_of_range)
{
    const wad_writer whole = one_room(true);
    for (size_t at = 0; at < whole.size * 8; at++) {
        unsigned char *bytes = test_malloc(whole.size);
        memcpy(bytes, whole.bytes, whole.size);
        bytes[at / 8] ^= (unsigned char)(1 << at % 8);
        carom_level_file *file = NULL;
        carom_status status = carom_level_file_parse(NULL, "a.wad", bytes, whole.size, &file, NULL);
        assert_true(status == CAROM_OK || status == CAROM_ERROR_FORMAT);
        for (size_t i = 0; file && i < 2 * file->surface_count; i++)
            assert_true(file->indices[i] < file->vertex_count);
        carom_level_file_destroy(file);
        test_free(bytes);
    }
}

TEST(other_map_formats_and_a_wad_with_no_maps_are_refused_by_name)
{
    wad_writer wad = start_wad(), empty = start_wad();
    add_lump(&wad, "MAP01", 0);
    add_lump(&wad, "TEXTMAP", 4);
    add_lump(&wad, "BEHAVIOR", 4);
    finish_wad(&wad);
    expect_refusal(&wad, NULL, "MAP01 is in UDMF");
    wad = start_wad();
    add_room(&wad, "MAP01", 10, false);
    add_lump(&wad, "LEAFS", 0);
    finish_wad(&wad);
    expect_refusal(&wad, NULL, "Doom 64");
    finish_wad(&empty);
    expect_refusal(&empty, NULL, "no maps");
}

TEST(bad_requests_are_refused)
{
    carom_level_file *file = NULL;
    carom_io_error error;
    assert_int_equal(carom_level_file_load(NULL, "gone.wad", &file, &error), CAROM_ERROR_FILE);
    assert_contains(error.cause, "No such file");
    assert_int_equal(carom_level_file_load(NULL, "a.png", &file, &error), CAROM_ERROR_FORMAT);
    assert_contains(error.cause, "\".csv\", \".tsv\"");
    assert_int_equal(carom_level_file_load(NULL, NULL, &file, &error), CAROM_ERROR_NULL);
    carom_load_def def = {0};
    assert_int_equal(carom_level_file_load(&def, "a.csv", &file, &error), CAROM_ERROR_BAD_DEF);

    write_text("huge.csv", "");
    assert_int_equal(truncate("huge.csv", CAROM_MAX_FILE_BYTES + 1), 0);
    assert_int_equal(carom_level_file_load(NULL, "huge.csv", &file, &error), CAROM_ERROR_TOO_MANY);
    assert_contains(error.cause, "limit of 1024 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_walls_go_straight_into_a_level),
        cmocka_unit_test(csv_walls_may_be_one_way_and_have_categories),
        cmocka_unit_test(the_last_start_of_a_player_at_the_first_entrance_is_its_spawn),
        cmocka_unit_test(doom_and_hexen_walls_are_the_lines_with_no_back_side),
        cmocka_unit_test(blocking_adds_impassable_lines_as_barriers_in_the_files_order),
        cmocka_unit_test(maps_are_found_by_name_and_the_last_of_a_name_counts),
        cmocka_unit_test(a_wad_cut_off_anywhere_is_named_as_such),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(no_damaged_byte_leads_out_of_range),
        cmocka_unit_test(other_map_formats_and_a_wad_with_no_maps_are_refused_by_name),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
