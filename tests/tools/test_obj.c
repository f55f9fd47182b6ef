#include "meshes.h"

#define VERTICES "v 0 0 0\nv 0.5 0 0\nv 0 4 0\n"

TEST(every_way_of_saving_reads_like_the_clean_file)
{
    static const char *const texts[] = {
        VERTICES "f 1 2 3\n",
        "\xEF\xBB\xBFv 0 0 0\r\nv 0.5 0 0\r\nv 0 4 0\r\nf 1 2 3",
        "v 0 0 0\rv 0.5 0 0\rv 0 4 0\rf 1 2 3\r",
        "  v\t0  0 0 \n\n\tv .5 0 0\n v +0 4. 0e-01\n  f 1\xC2\xA0\x32 3\n",
        "V 0 0 0\nV 5E-1 0 0\nV 0 4 0\nF 1 2 3\n",
        "=== My level ===\n" VERTICES "f 1 2 3\n",
        "v 0 0 0 # first\nv 0.5 0 0#second\n#v 9 9 9\nv 0 4 0\nf 1 2 3 # 4\n",
        "v 0 0 0 2\nv 0.5 0 0 1 0 0\nv 0 4 0 1 1 1 0.5\nf 1 2 3\n",
        "mtllib gone.mtl\n" VERTICES "vt .5 .5\nvn 0 0 1\nusemtl a\ns off\nf 1/1/1 2//1 3/1\n",
        VERTICES "l 1 2\np 3\nf -3 -2 -1\nv 7 7 7\n",
        "f 1 2 3\nv 0 0 0\nv 0.5 0 0\nv 0 4 0\n",
        "v 0 0 \\\n0\nv 0.5 0 0\nv 0 4 0\nl 1 \\\n 2\nf 1 2\\\r\n 3\n",
        "# From C:\\maps\\\nv 0 0 0\nmtllib C:\\maps\\\nv 0.5 0 0\nv 0 4 0\nf 1 2 3\n",
        "# Cr\xE9\xE9 par\nmtllib b\xE9ton.mtl\no a\n" VERTICES
        "g \xFC\nusemtl \x95\\\nf 1 2 3 # \xFF\n",
        "Saved 2024-05-01 10:20\n" VERTICES "vp 1 2 3\nl 1 2 3\ng 1 2 3\nlod 5\nf 1 2 3\n",
        "v 0 0 0\n\xEF\xBB\xBFv 0.5 0 0\nv 0 4 0\nf 1 2 3\n\x1A",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_the_triangle(parse_text("a.OBJ", texts[i], NULL));
}

TEST(a_fault_is_named_with_its_line)
{
    static const text_fault faults[] = {
        {"", 0, "no triangles"},
        {VERTICES "l 1 2 3\n", 0, "no triangles"},
        {VERTICES "f 1 2 9\n", 4, "vertex 9, but there are 3"},
        {VERTICES "f 0 1 2\n", 4, "numbered from 1"},
        {VERTICES "f -1 -2 -4\nv 1 1 1\n", 4, "3 so far"},
        {VERTICES "f 1 2 18446744073709551619\n", 4, "but there are 3"},
        {VERTICES "f 1 2 3.5\n", 4, "\"3.5\" is not a vertex's number"},
        {VERTICES "\r\nf 1 2\n", 5, "needs 3 corners"},
        {"v 0 0 0\nv nan 0 0\n", 2, "\"nan\" is not a number"},
        {"v 0 1e16 0\n", 1, "y is 1e+16, but must be finite"},
        {"v 0 0 1e99\n", 1, "must be finite"},
        {"v 0 0\n", 1, "has no z"},
        {"v 0,5 0 0\n", 1, "decimal point"},
        {"v 123456789012345678901234567890123456789\xC3\xA9 0 0\n", 1, "789?\" is not"},
        {"v0 0 0\n", 1, "not a keyword"},
        {"v 0 0 0\n1 0 0\n", 2, "not a keyword"},
        {"v 0 0 0 v 1 0 0\n", 1, "two statements"},
        {VERTICES "surf 0 1 0 1 1 2 3\n", 4, "\"surf\" is not supported"},
        {VERTICES "o caf\xE9\nf 1 2 3\n", 4, "\"caf?\" is not in UTF-8"},
        {"\xA0v 9 9 9\n" VERTICES "f 1 2 3\n", 1, "not a keyword"},
        {"\xE3\x80\x80 v 9 9 9\n" VERTICES "f 1 2 3\n", 1, "not a keyword"},
        {"b 9 -9 .9\n" VERTICES "f 1 2 3\n", 1, "\"b\" is not a keyword"},
        {VERTICES "f 1 2 3\nff 3/1 2/1 1/1\n", 5, "\"ff\" is not a keyword"},
    };
    expect_faults("a.obj", faults, COUNT_OF(faults));
    carom_io_error error = refusal_of("a.obj", "\xFF\xFEv\0 \0", 6, NULL);
    assert_contains(error.cause, "save it as UTF-8");
}

static const char objects[] = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 4 0\nv 0 8 0\nv 0 16 0\n"
                              "f 1 2 3\ng solid low\nf 1 2 4\n"
                              "o Big Wall#2 # note\ng solid\nf 1 2 5\no lamp\nf 1 2 6\n"
                              "o Big Wall#2\nf 1 2 3\n";

TEST(a_tag_leads_back_to_the_object_or_else_the_group)
{
    static const char *const names[] = {"", "solid low", "Big Wall#2", "lamp", "Big Wall#2"};
    carom_level_file *file = parse_text("a.obj", objects, NULL);
    assert_int_equal(file->name_count, 4);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(name_of(file, i), names[i]);
    expect_area(file, 16);
}

TEST(objects_and_groups_are_chosen_by_name)
{
    expect_area(parse_text("a.obj", objects, "Big Wall#2"), 4 + 1);
    expect_area(parse_text("a.obj", objects, "solid"), 2 + 4);
    carom_io_error error = refusal_of("a.obj", objects, strlen(objects), "Lamp");
    assert_string_equal(error.cause, "no object is named \"Lamp\"; the objects are \"solid low\", "
                                     "\"solid\", \"low\", \"Big Wall#2\", \"lamp\"");
    error = refusal_of("a.csv", "", 0, "lamp");
    assert_contains(error.cause, "only a mesh file has objects");
}

TEST(a_long_list_of_names_is_cut_short)
{
    char text[4000];
    size_t size = 0;
    for (int i = 0; i < 300; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "o part%d\n", i);
    carom_io_error error = refusal_of("a.obj", text, size, "none");
    assert_string_equal(error.cause + strlen(error.cause) - 6, "\", ...");
}

TEST(a_face_past_the_limit_is_refused)
{
    static char text[2 * CAROM_MAX_FACE_CORNERS + 16] = "v 0 0 0\nf";
    size_t size = strlen(text);
    for (int i = 0; i <= CAROM_MAX_FACE_CORNERS; i++) {
        text[size++] = ' ';
        text[size++] = '1';
    }
    carom_io_error error = refusal_of("a.obj", text, size, NULL);
    assert_contains(error.cause, "limit of 16384");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_reads_like_the_clean_file),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(a_tag_leads_back_to_the_object_or_else_the_group),
        cmocka_unit_test(objects_and_groups_are_chosen_by_name),
        cmocka_unit_test(a_long_list_of_names_is_cut_short),
        cmocka_unit_test(a_face_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
