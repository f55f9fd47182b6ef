#include "region/regions.h"

/// The camera stands at (1, 2, 3) and looks along +x, with +z up. It sees from 1 to `end`.
static void check_sight(region *g, float end)
{
    rng r = {1};
    for (int k = 0; k < 3000; k++) {
        vec v = random_vec(&r, 9);
        bool seen = fabsf(v.y) < v.x && fabsf(v.z) < 0.5f * v.x && v.x > 1 && v.x < end;
        assert_int_equal(place_point(g, vec_add(v, (vec){1, 2, 3})),
                         seen ? CAROM_INSIDE : CAROM_OUTSIDE);
    }
    bounds box = region_bounds(g);
    assert_near(box.min.x, 2, 1e-5);
    if (isfinite(end))
        assert_near(box.max.z, 3 + end / 2, 1e-5);
    else
        assert_true(box.max.z == INFINITY);
    carom3_region_destroy(g);
}

/// The depth at a distance d is `a + b / d`.
static region *frustum(float a, float b, carom_depth_range depths)
{
    float matrix[] = {0, 0, a, 1, -1, 0, 0, 0, 0, 2, 0, 0, 2, -6, b - a, -1};
    region *g;
    assert_ok(carom3_region_create_frustum(NULL, matrix, depths, &g));
    return g;
}

TEST(a_matrix_gives_its_frustum_under_any_depth_convention)
{
    check_sight(frustum(1.25f, -1.25f, CAROM_DEPTH_ZERO_TO_ONE), 5);
    check_sight(frustum(1.5f, -2.5f, CAROM_DEPTH_MINUS_ONE_TO_ONE), 5);
    check_sight(frustum(-0.25f, 1.25f, CAROM_DEPTH_ZERO_TO_ONE), 5);
    check_sight(frustum(0, 1, CAROM_DEPTH_ZERO_TO_ONE), INFINITY);
    check_sight(frustum(1, -2, CAROM_DEPTH_MINUS_ONE_TO_ONE), INFINITY);
}

TEST(a_view_gives_the_same_frustum)
{
    carom3_view view = {{1, 2, 3}, {7, 0, 0}, {1, 0, 2}, 1, 0.5f, 1, 5};
    region *g;
    assert_ok(carom3_region_create_view(NULL, &view, &g));
    check_sight(g, 5);
    view.far_distance = INFINITY;
    assert_ok(carom3_region_create_view(NULL, &view, &g));
    check_sight(g, INFINITY);
}

TEST(a_bad_camera_is_refused_by_name)
{
    region *g;
    carom3_view view = {{0, 0, 0}, {1, 2, 3}, {2, 4, 6}, 1, 1, 2, 1};
    assert_int_equal(carom3_region_create_view(NULL, &view, &g), CAROM_ERROR_DEGENERATE);
    view.up.x = 0;
    assert_int_equal(carom3_region_create_view(NULL, &view, &g), CAROM_ERROR_BAD_BOUNDS);
    view.tangent_up = NAN;
    assert_int_equal(carom3_region_create_view(NULL, &view, &g), CAROM_ERROR_NOT_FINITE);
    assert_int_equal(carom3_region_create_frustum(NULL, (float[16]){0}, 0, &g),
                     CAROM_ERROR_DEGENERATE);
}

TEST(a_polygon_sweeps_a_slanted_prism)
{
    vec corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 0, 4}, {1, 0, 1}}, slant = {2, -2, 0};
    region *g;
    assert_ok(carom3_region_create_polygon(NULL, corners, 3, slant, &g));
    rng r = {2};
    for (int k = 0; k < 3000; k++) {
        vec v = random_vec(&r, 4);
        bool held = v.y < 0 && v.y > -2 && v.x + v.y > 0 && v.z > 0 && v.x + v.y + v.z < 4;
        assert_int_equal(place_point(g, v), held ? CAROM_INSIDE : CAROM_OUTSIDE);
    }
    carom3_region_destroy(g);
    assert_int_equal(carom3_region_create_polygon(NULL, corners, 4, slant, &g),
                     CAROM_ERROR_NOT_CONVEX);
    assert_int_equal(carom3_region_create_polygon(NULL, corners, 3, (vec){1, 0, 2}, &g),
                     CAROM_ERROR_DEGENERATE);
}

TEST(a_box_turns_about_its_centre)
{
    // A third of a turn about the diagonal takes x to y, y to z and z to x.
    region *g;
    carom3_pose pose = {{10, 20, 30}, {1, 1, 1, 1}};
    assert_ok(carom3_region_create_turned_box(NULL, (vec){1, 2, 3}, pose, &g));
    bounds box = region_bounds(g);
    assert_near(vec_length(vec_subtract(box.min, (vec){7, 19, 28})), 0, 1e-5);
    assert_near(vec_length(vec_subtract(box.max, (vec){13, 21, 32})), 0, 1e-5);
    carom3_region_destroy(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_gives_its_frustum_under_any_depth_convention),
        cmocka_unit_test(a_view_gives_the_same_frustum),
        cmocka_unit_test(a_bad_camera_is_refused_by_name),
        cmocka_unit_test(a_polygon_sweeps_a_slanted_prism),
        cmocka_unit_test(a_box_turns_about_its_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
