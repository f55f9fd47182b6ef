#include "meshes.h"

#include <sys/stat.h>

// Four corners of a rectangle of area 2, then the indices 0 to 3.
static const struct {
    float positions[12];
    uint16_t indices[4];
} data = {{0, 0, 0, 0.5f, 0, 0, 0, 4, 0, 0.5f, 4, 0}, {0, 1, 2, 3}};

#define BASE64 "AAAAAAAAAAAAAAAAAAAAPwAAAAAAAAAAAAAAAAAAgEAAAAAAAAAAPwAAgEAAAAAAAAABAAIAAwA="

/// The parts of a document that the tests vary, with ' for ". A null part gives one triangle.
typedef struct {
    const char *top, *nodes, *primitive, *positions, *uri;
} gltf_parts;

static const char *document(gltf_parts parts)
{
    static char text[1 << 18];
    snprintf(text, sizeof text,
             "{%s 'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}, {'nodes': [1]}],\n"
             "'nodes': [%s], 'meshes': [{'name': 'shape', 'primitives': [\n"
             "{'attributes': {'POSITION': 0, 'NORMAL': 99} %s}]}], 'accessors': [\n"
             "{'type': 'VEC3', %s},\n"
             "{'type': 'SCALAR', 'bufferView': 1, 'componentType': 5123, 'count': 3}],\n"
             "'bufferViews': [{'buffer': 0, 'byteLength': 48},\n"
             "{'buffer': 0, 'byteOffset': 48, 'byteLength': 8}],\n"
             "'buffers': [{'byteLength': 56 %s}]}",
             parts.top ? parts.top : "", parts.nodes ? parts.nodes : "{'mesh': 0}",
             parts.primitive ? parts.primitive : ", 'indices': 1",
             parts.positions ? parts.positions
                             : "'bufferView': 0, 'componentType': 5126, 'count': 4",
             parts.uri ? parts.uri : ", 'uri': 'data:application/octet-stream;base64," BASE64 "'");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text;
}

static carom_level_file *load(gltf_parts parts, const char *object)
{
    return parse_text("a.gltf", document(parts), object);
}

static void expect_refusal(gltf_parts parts, const char *cause)
{
    const char *text = document(parts);
    carom_io_error error = refusal_of("a.gltf", text, strlen(text), NULL);
    assert_contains(error.cause, cause);
}

TEST(what_only_changes_the_look_does_not_matter)
{
    expect_the_triangle(load(
        (gltf_parts){.top = "'extensionsRequired': ['KHR_texture_basisu', 'KHR_materials_unlit'],"
                            "'images': [{'uri': 'gone.png'}], 'materials': 7,",
                     .primitive = ", 'indices': 1, 'material': 3, 'targets': [{'POSITION': 0}]"},
        NULL));
}

TEST(an_integer_may_be_written_as_a_real)
{
    gltf_parts parts = {.top = "'scene': 0.0, 'extras': 100000000000000000000,",
                        .nodes = "{'children': [1.0]}, {'mesh': 0e0}"};
    expect_the_triangle(load(parts, NULL));
}

TEST(strips_strides_sparse_values_and_the_default_scene_are_honoured)
{
    expect_area(load((gltf_parts){.primitive = ", 'mode': 5"}, NULL), 2);
    expect_area(load((gltf_parts){.primitive = ", 'mode': 6, 'indices': 1"}, NULL), 1);
    expect_the_triangle(load((gltf_parts){.top = "'scene': 1,", .nodes = "{}, {'mesh': 0}"}, NULL));
    expect_the_triangle(load(
        (gltf_parts){.positions =
                         "'componentType': 5126, 'count': 4, 'sparse': {'count': 2,"
                         "'indices': {'bufferView': 1, 'byteOffset': 2, 'componentType': 5123},"
                         "'values': {'bufferView': 0, 'byteOffset': 12}}"},
        NULL));

    // Every fourth float begins a position, and the last one ends the view short of a stride.
    char text[2000];
    const char *plain = document((gltf_parts){.positions = "'bufferView': 0, 'componentType': 5126,"
                                                           "'count': 3, 'byteOffset': 4"});
    const char *view = strstr(plain, "\"byteLength\": 48");
    snprintf(text, sizeof text, "%.*s\"byteStride\": 16, %s", (int)(view - plain), plain, view);
    carom_level_file *file = parse_text("a.gltf", text, NULL);
    assert_memory_equal(&file->vertices3[2], &data.positions[9], sizeof(carom3_vec));
    carom_level_file_destroy(file);
}

TEST(mirrored_instances_keep_their_fronts_and_small_transforms_count)
{
    gltf_parts parts = {.nodes = "{'children': [1, 2], 'translation': [0.005, 0, 0]},"
                                 "{'mesh': 0, 'scale': [1.005, 1, 1]},"
                                 "{'mesh': 0, 'scale': [-2, 1, 1], 'children': [3]},"
                                 "{'mesh': 0, 'matrix': [1,0,0,0, 0,-1,0,0, 0,0,1,0, 3,0,7,1]}"};
    carom_level_file *file = load(parts, NULL);
    assert_true(corner_of(file, 0, 0).x == 0.005f);
    assert_near(corner_of(file, 2, 0).x, 0.005 - 2 * 3, 1e-6);
    assert_true(corner_of(file, 2, 0).z == 7);
    expect_area(file, 1.005 + 2 + 2);
}

TEST(a_node_is_chosen_by_name_with_all_that_it_contains)
{
    gltf_parts parts = {.nodes = "{'children': [1, 2], 'mesh': 0}, {'name': 'lamp', 'mesh': 0},"
                                 "{'name': 'solid', 'children': [3], 'scale': [3, 1, 1]},"
                                 "{'name': 'caf\\u00e9', 'mesh': 0}"};
    carom_level_file *file = load(parts, NULL);
    assert_string_equal(name_of(file, 0), "shape");
    assert_string_equal(name_of(file, 1), "lamp");
    expect_area(file, 5);
    file = load(parts, "solid");
    assert_string_equal(name_of(file, 0), "caf\xC3\xA9");
    expect_area(file, 3);
}

TEST(what_would_be_misread_is_refused_by_name)
{
    static const struct {
        gltf_parts parts;
        const char *cause;
    } faults[] = {
        {{.positions = "'bufferView': 0, 'componentType': 5122, 'count': 4"}, "quantised"},
        {{.top = "'extensionsRequired': ['EXT_meshopt_compression'],"}, "EXT_meshopt_compression"},
        {{.nodes = "{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {}}}"}, "gpu_instancing"},
        {{.nodes = "{'mesh': 0, 'weights': [0, 0.5]}"}, "morph weights"},
        {{.nodes = "{'mesh': 0, 'scale': [2, 2]}"}, "3 numbers in its scale"},
        {{.nodes = "{'mesh': 0, 'scale': [1e30, 1, 1]}"}, "must be finite"},
        {{.nodes = "{'mesh': 1}"}, "meshes[1] is used, but does not exist"},
        {{.nodes = "{'children': [1]}, {'children': [0]}"}, "nodes[0] contains itself"},
        {{.positions = "'bufferView': 0, 'componentType': 5126, 'count': 2"}, "index 2, of only 2"},
        {{.positions = "'bufferView': 0, 'componentType': 5126, 'count': 5"}, "runs past the end"},
        {{.positions = "'componentType': 5126, 'count': 4"}, "has no data"},
        {{.primitive = ", 'mode': 1"}, "no triangles"},
        {{.uri = ", 'uri': 'data:;base64,AAAA'"}, "cut off: it has 3 bytes of 56"},
        {{.uri = ", 'uri': 'data:;base64,AA*A'"}, "not base64"},
        {{.uri = ", 'uri': 'scheme://a.bin'"}, "only paths are followed"},
        {{.uri = ", 'uri': 'gone.bin'"}, "cannot read \"gone.bin\""},
        {{.uri = ", 'uri': '.'"}, "not a regular file"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        expect_refusal(faults[i].parts, faults[i].cause);
    static const text_fault texts[] = {
        {"{\n\"asset\": {,}}", 2, "not valid JSON"},
        {"{\"asset\": {\"version\": \"1.0\"}}", 0, "glTF 1.0 is not supported"},
        {"{\"asset\": {\"version\": \"2.0\"}}", 0, "no triangles"},
    };
    expect_faults("a.gltf", texts, COUNT_OF(texts));
}

TEST(nodes_may_nest_up_to_the_limit)
{
    static char nodes[32 * CAROM_MAX_NESTING];
    size_t size = 0;
    for (int i = 1; i < CAROM_MAX_NESTING; i++)
        size += (size_t)snprintf(nodes + size, sizeof nodes - size, "{'children': [%d]},", i);
    snprintf(nodes + size, sizeof nodes - size, "{'mesh': 0}");
    expect_the_triangle(load((gltf_parts){.nodes = nodes}, NULL));
    snprintf(nodes + size, sizeof nodes - size, "{'children': [%d]}, {}", CAROM_MAX_NESTING);
    expect_refusal((gltf_parts){.nodes = nodes}, "deeper than the limit");
}

TEST(instances_past_the_limit_are_refused_before_they_are_built)
{
    enum { INSTANCES = 5000 }; // Of 45,000 vertices, which are mostly implied zeros.
    static char nodes[24 * INSTANCES] = "{'children': [1";
    size_t size = strlen(nodes);
    for (int i = 2; i <= INSTANCES; i++)
        size += (size_t)snprintf(nodes + size, sizeof nodes - size, ",%d", i);
    for (int i = 0; i < INSTANCES; i++)
        size += (size_t)snprintf(nodes + size, sizeof nodes - size, "%s,{'mesh':0}", i ? "" : "]}");
    expect_refusal((gltf_parts){.nodes = nodes,
                                .primitive = "",
                                .positions =
                                    "'componentType': 5126, 'count': 45000, 'sparse': {'count': 1,"
                                    "'indices': {'bufferView': 1, 'componentType': 5123}, "
                                    "'values': {'bufferView': 0}}"},
                   "more surfaces than the limit");
}

TEST(a_buffer_is_found_beside_the_file_from_a_path_or_from_memory)
{
    const char *text = document((gltf_parts){.uri = ", 'uri': 'my%20data.bin'"});
    assert_int_equal(mkdir("folder", 0700), 0);
    write_bytes("folder/my data.bin", &data, sizeof data);
    write_text("folder/a.gltf", text);
    carom_level_file *file = NULL;
    assert_ok(carom_level_file_load(NULL, "folder/a.gltf", &file, NULL));
    expect_the_triangle(file);
    expect_the_triangle(parse_text("folder/b.gltf", text, NULL));

    carom_load_def def = carom_load_def_default();
    def.self_contained = true;
    carom_io_error error;
    assert_int_equal(carom_level_file_load(&def, "folder/a.gltf", &file, &error),
                     CAROM_ERROR_FORMAT);
    assert_contains(error.cause, "needs the file \"my data.bin\"");
    assert_int_equal(remove("folder/my data.bin") + remove("folder/a.gltf") + remove("folder"), 0);
}

/// The JSON chunk's length is `spaces` more than the document's, and `gap` zeros follow it.
static size_t write_glb(char *glb, size_t spaces, size_t gap)
{
    const char *json = document((gltf_parts){.uri = ""});
    size_t length = strlen(json) + spaces, size = 28 + length + gap + sizeof data;
    memset(glb, 0, size);
    memcpy(glb, (uint32_t[]){0x46546C67, 2, (uint32_t)size, (uint32_t)length, 0x4E4F534A}, 20);
    snprintf(glb + 20, length + 1, "%-*s", (int)length, json);
    memcpy(glb + 20 + length + gap, (uint32_t[]){sizeof data, 0x004E4942}, 8);
    memcpy(glb + size - sizeof data, &data, sizeof data);
    return size;
}

TEST(a_glb_is_read_however_its_json_is_padded_and_refused_if_cut_off)
{
    char glb[2000];
    size_t length = strlen(document((gltf_parts){.uri = ""})), size = 0;
    for (size_t spaces = 0; spaces < 4; spaces++) {
        expect_the_triangle(parse_mesh("a.glb", glb, write_glb(glb, spaces, 0), NULL));
        size = write_glb(glb, spaces, -(length + spaces) % 4);
        expect_the_triangle(parse_mesh("a.glb", glb, size, NULL));
    }
    while (size-- > 4) {
        carom_io_error error = refusal_of("a.glb", glb, size, NULL);
        assert_contains(error.cause, "cut off");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_only_changes_the_look_does_not_matter),
        cmocka_unit_test(an_integer_may_be_written_as_a_real),
        cmocka_unit_test(strips_strides_sparse_values_and_the_default_scene_are_honoured),
        cmocka_unit_test(mirrored_instances_keep_their_fronts_and_small_transforms_count),
        cmocka_unit_test(a_node_is_chosen_by_name_with_all_that_it_contains),
        cmocka_unit_test(what_would_be_misread_is_refused_by_name),
        cmocka_unit_test(nodes_may_nest_up_to_the_limit),
        cmocka_unit_test(instances_past_the_limit_are_refused_before_they_are_built),
        cmocka_unit_test(a_buffer_is_found_beside_the_file_from_a_path_or_from_memory),
        cmocka_unit_test(a_glb_is_read_however_its_json_is_padded_and_refused_if_cut_off),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
