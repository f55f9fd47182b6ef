#include "meshes.h"

#define CORNERS "vertex 0 0 0\nvertex 0.5 0 0\nvertex 0 4 0\n"
#define FACET "facet normal 0 0 1\nouter loop\n" CORNERS "endloop\nendfacet\n"

enum { ONE_TRIANGLE = 84 + 50 };

typedef struct {
    char bytes[512];
} binary_stl;

static binary_stl one_triangle(void)
{
    static const float corners[] = {0, 0, 0, 0.5f, 0, 0, 0, 4, 0};
    binary_stl stl = {"solid, as many exporters begin"};
    stl.bytes[80] = 1;
    memcpy(stl.bytes + 96, corners, sizeof corners);
    return stl;
}

TEST(every_way_of_saving_text_reads_like_the_clean_file)
{
    static const char *const texts[] = {
        "solid a\n" FACET "endsolid a\n",
        "\xEF\xBB\xBF  solid\r\n" FACET "\r\nendsolid",
        "Pi\xE8\x63\x65\nsolid facet\ncolor 1 0 0\n" FACET
        "endsolid\nsolid empty\nendsolid empty\n",
        "SOLID A\rFACET NORMAL 0 0 1\rOUTER LOOP\rVERTEX 0 0 0\rVERTEX\t.5 0 0\rVERTEX 0 4E0 0\r"
        "ENDLOOP\rENDFACET\rENDSOLID A\r",
        "solid a facet normal -1.#IND nan 0 outer loop vertex 0 0 0 vertex 0.5 0 0 vertex 0 4 0 "
        "endloop endfacet endsolid a",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_the_triangle(parse_text("a.stl", texts[i], NULL));
}

TEST(a_fault_in_text_is_named_with_its_line)
{
    static const text_fault faults[] = {
        {"", 0, "no triangles"},
        {"solid\nendsolid\n", 0, "no triangles"},
        {"\nsolid caf\xE9\n" FACET "endsolid\n", 2, "not in UTF-8"},
        {"solid\n" FACET, 8, "cut off"},
        {"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nendloop\n", 5, "\"vertex\""},
        {"solid\nfacet normal 0 0 1\nouter loop\nvertex 0 nan 0\n", 4, "not a number"},
        {"solid\n" FACET "fact normal\n", 9, "found \"fact\""},
        {"solid\nendsolid\n" FACET, 3, "expected \"solid\""},
    };
    expect_faults("a.stl", faults, COUNT_OF(faults));
}

TEST(solids_are_objects)
{
    const char *text = "solid left door\n" FACET "endsolid\nsolid b\n" FACET FACET "endsolid b\n";
    carom_level_file *file = parse_text("a.stl", text, NULL);
    assert_string_equal(name_of(file, 0), "left door");
    assert_string_equal(name_of(file, 2), "b");
    expect_area(file, 3);
    expect_area(parse_text("a.stl", text, "b"), 2);
}

TEST(binary_may_begin_with_solid_and_end_with_padding)
{
    binary_stl stl = one_triangle();
    expect_the_triangle(parse_mesh("a.stl", stl.bytes, ONE_TRIANGLE, NULL));
    expect_the_triangle(parse_mesh("a.stl", stl.bytes, sizeof stl, NULL));
    memcpy(stl.bytes + ONE_TRIANGLE, "\r\n", 3);
    expect_the_triangle(parse_mesh("a.stl", stl.bytes, ONE_TRIANGLE + 2, NULL));
}

TEST(binary_that_disagrees_with_its_count_is_refused)
{
    binary_stl stl = one_triangle();
    for (size_t size = 1; size < ONE_TRIANGLE; size++)
        refusal_of("a.stl", stl.bytes, size, NULL);
    stl.bytes[80] = 0;
    carom_io_error error = refusal_of("a.stl", stl.bytes, ONE_TRIANGLE, NULL);
    assert_contains(error.cause, "counts 0 triangles");
    error = refusal_of("a.stl", stl.bytes, 84, NULL);
    assert_contains(error.cause, "no triangles");
    memset(stl.bytes + 80, 0xFF, 4);
    error = refusal_of("a.stl", stl.bytes, ONE_TRIANGLE, NULL);
    assert_contains(error.cause, "counts 4294967295 triangles");
}

TEST(a_binary_coordinate_must_be_finite)
{
    binary_stl stl = one_triangle();
    memset(stl.bytes + 100, 0xFF, 4);
    carom_io_error error = refusal_of("a.stl", stl.bytes, ONE_TRIANGLE, NULL);
    assert_contains(error.cause, "must be finite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_text_reads_like_the_clean_file),
        cmocka_unit_test(a_fault_in_text_is_named_with_its_line),
        cmocka_unit_test(solids_are_objects),
        cmocka_unit_test(binary_may_begin_with_solid_and_end_with_padding),
        cmocka_unit_test(binary_that_disagrees_with_its_count_is_refused),
        cmocka_unit_test(a_binary_coordinate_must_be_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
