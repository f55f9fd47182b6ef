#include "meshes.h"

// One L-shaped face of area 3, used twice: by "floor", and by "copy", its mirrored child, which
// turns about a pivot. The texture's file does not exist, and its name is not UTF-8.
static const char scene[] =
    "\xEF\xBB\xBF; FBX 7.4.0 project file {\n"
    "FBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n"
    "  Vertices: *18 {\n   a: 2,0,0, 2,1,0, 1,1,0, 1,2,0, 0,2,0, 0,0,0\n  }\n"
    "  PolygonVertexIndex: *6 {\n   a: 0,1,2,3,4,-6\n  }\n }\n"
    " Model: 2, \"Model::floor\", \"Mesh\" {\n  Properties70: {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,0,5\n  }\n }\n"
    " Model: 3, \"Model::copy\", \"Mesh\" {\n  Properties70: {\n"
    "   P: \"ScalingPivot\", \"Vector3D\", \"Vector\", \"\",1,0,0\n"
    "   P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",-2,1,1\n  }\n }\n"
    " Texture: 4, \"Texture::\", \"\" {\n  FileName: \"gon\xE9.png\"\n }\n"
    "}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",3,2\n C: \"OO\",1,2\n C: \"OO\",1,3\n}\n";

TEST(instances_are_placed_and_keep_their_notches_and_their_fronts)
{
    carom_level_file *file = parse_text("a.fbx", scene, NULL);
    assert_string_equal(name_of(file, 0), "floor");
    assert_string_equal(name_of(file, 7), "copy");
    expect_area(file, 3 + 6);

    file = parse_text("a.fbx", scene, "copy");
    carom3_vec first = file->vertices3[0];
    assert_true(first.x == -1 && first.y == 0 && first.z == 5);
    expect_area(file, 6);
}

TEST(only_the_artists_names_are_offered)
{
    carom_io_error error = refusal_of("a.fbx", scene, strlen(scene), "wall");
    assert_string_equal(error.cause,
                        "no object is named \"wall\"; the objects are \"floor\", \"copy\"");
}

TEST(a_file_that_is_cut_off_or_too_deep_is_refused)
{
    carom_io_error error = refusal_of("a.fbx", scene, strlen(scene) - 2, NULL);
    assert_contains(error.cause, "cut off");
    static const char binary[] = "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0\xFF\xFF";
    error = refusal_of("a.fbx", binary, sizeof binary, NULL);
    assert_contains(error.cause, "cut off");
    char deep[CAROM_MAX_NESTING + 1];
    memset(deep, '{', sizeof deep);
    error = refusal_of("a.fbx", deep, sizeof deep, NULL);
    assert_contains(error.cause, "limit of 256");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_are_placed_and_keep_their_notches_and_their_fronts),
        cmocka_unit_test(only_the_artists_names_are_offered),
        cmocka_unit_test(a_file_that_is_cut_off_or_too_deep_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
