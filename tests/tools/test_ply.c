#include "meshes.h"

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define FACES "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
#define HEADER "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ FACES
#define VERTICES "0 0 0\n0.5 0 0\n0 4 0\n"

TEST(every_way_of_saving_text_reads_like_the_clean_file)
{
    static const char *const texts[] = {
        HEADER VERTICES "3 0 1 2\n",
        "\xEF\xBB\xBF" HEADER "\n 0 0 0\r\n\r\n\r\n.5\t0 0\n0 4 0 \n3 0 1 2",
        "PLY\nFORMAT ASCII 1.0\ncomment element \xA9\nelement vertex 3\nproperty uchar red\n"
        "property double Z\nproperty int16 y\nproperty float32 x\nelement other 1\n"
        "property list int float uv\n" FACES "9 0 0 0\n9 0 0 0.5\n9 0 4 0\n2 nan 7\n3 0 1 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        expect_the_triangle(parse_text("a.ply", texts[i], NULL));
}

TEST(a_concave_face_keeps_its_notch)
{
    const char *text = "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ FACES
                       "0 0 0\n2 1 0\n4 0 0\n2 4 0\n4 0 1 2 3\n";
    expect_area(parse_text("a.ply", text, NULL), 6);
}

TEST(a_fault_in_text_is_named_with_its_line)
{
    static const text_fault faults[] = {
        {"solid", 0, "not a PLY"},
        {"ply\nformat ascii 1.0\nelement vertex 3\nprop", 0, "no end_header"},
        {"ply\nformat ascii 1.0\nelement vertex -3\n", 3, "not a count"},
        {"ply\nformat ascii 1.0\nelement vertex 3\nproperty half x\n", 4, "\"half\" is not a type"},
        {"ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n" FACES, 0, "x, y and z"},
        {"ply\nformat ascii 1.0\nelement tristrips 1\n", 3, "tristrips"},
        {"ply\nelement vertex 3\n" XYZ FACES, 0, "format must be"},
        {HEADER VERTICES, 0, "cut off"},
        {HEADER VERTICES "3 0 1", 13, "fewer values"},
        {HEADER VERTICES "3 0 1 2 0\n", 13, "more values"},
        {HEADER VERTICES "3 0 1 3\n", 13, "uses vertex 3"},
        {HEADER VERTICES "3 0 1 2\n3 0 1 2\n", 0, "more than its header counts"},
        {HEADER VERTICES "2 0 1\n", 0, "no triangles"},
    };
    expect_faults("a.ply", faults, COUNT_OF(faults));
}

/// The data begins with a line feed: a colour of 10.
static size_t write_binary(char *bytes, size_t capacity, bool is_big_endian)
{
    static const struct {
        size_t width;
        uint64_t bits;
    } values[] = {
        {1, 10}, {8, 0},      {4, 0},  {2, 0xFFFF}, {1, 10},         {8, 0x3FE0000000000000},
        {4, 0},  {2, 0xFFFF}, {1, 10}, {8, 0},      {4, 0x40800000}, {2, 0xFFFF},
        {1, 3},  {4, 0},      {4, 1},  {4, 2}};
    size_t size = (size_t)snprintf(bytes, capacity,
                                   "ply\nformat binary_%s_endian 1.0\nelement vertex 3\n"
                                   "property uchar red\nproperty double x\nproperty float y\n"
                                   "property short z\n" FACES,
                                   is_big_endian ? "big" : "little");
    for (size_t i = 0; i < COUNT_OF(values); i++)
        for (size_t k = 0, width = values[i].width; k < width; k++)
            bytes[size++] = (char)(values[i].bits >> 8 * (is_big_endian ? width - 1 - k : k));
    return size;
}

TEST(binary_is_read_in_either_byte_order_and_refused_if_cut_off)
{
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        char bytes[512];
        size_t size = write_binary(bytes, sizeof bytes, is_big_endian);
        carom_level_file *file = parse_mesh("a.ply", bytes, size, NULL);
        assert_true(corner_of(file, 0, 2).z == -1);
        expect_area(file, 1);
        while (size-- > 3) {
            carom_io_error error = refusal_of("a.ply", bytes, size, NULL);
            assert_true(error.line > 0 || strstr(error.cause, "cut off"));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_text_reads_like_the_clean_file),
        cmocka_unit_test(a_concave_face_keeps_its_notch),
        cmocka_unit_test(a_fault_in_text_is_named_with_its_line),
        cmocka_unit_test(binary_is_read_in_either_byte_order_and_refused_if_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
