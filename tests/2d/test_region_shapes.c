#include "region/regions.h"

static carom_status try_polygon(const vec *corners, size_t count)
{
    region *g = NULL;
    carom_status status = carom2_region_create_polygon(NULL, corners, count, &g);
    carom2_region_destroy(g);
    return status;
}

TEST(a_polygon_may_wind_either_way_and_have_idle_corners)
{
    for (int side = -1; side <= 1; side += 2) {
        float s = (float)side;
        vec corners[] = {{0, 0}, {3 * s, 0}, {2.999f * s, 0.001f}, {0, 3}, {0, 3}, {0, 1}, {0, 0}};
        region *g;
        assert_ok(carom2_region_create_polygon(NULL, corners, COUNT_OF(corners), &g));
        assert_int_equal(region_plane_count(g), 3);
        assert_int_equal(place_point(g, (vec){1.4f * s, 1.5f}), CAROM_INSIDE);
        assert_int_equal(place_point(g, (vec){1.6f * s, 1.5f}), CAROM_OUTSIDE);
        carom2_region_destroy(g);
    }
}

TEST(a_polygon_that_is_not_convex_is_refused_by_name)
{
    vec dart[] = {{0, 0}, {4, 0}, {1.99f, 2}, {0, 4}}, bow[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    vec star[] = {{0, 10}, {6, -8}, {-9, 3}, {9, 3}, {-6, -8}}, line[] = {{0, 0}, {1, 1}, {2, 2}};
    assert_int_equal(try_polygon(dart, 4), CAROM_ERROR_NOT_CONVEX);
    assert_int_equal(try_polygon(bow, 4), CAROM_ERROR_NOT_CONVEX);
    assert_int_equal(try_polygon(star, 5), CAROM_ERROR_NOT_CONVEX);
    assert_int_equal(try_polygon(line, 3), CAROM_ERROR_DEGENERATE);
    assert_int_equal(try_polygon(NULL, 0), CAROM_ERROR_DEGENERATE);
    assert_int_equal(try_polygon(line, 65), CAROM_ERROR_TOO_MANY);
}

TEST(a_view_cone_holds_what_lies_ahead)
{
    rng r = {1};
    region *g;
    assert_ok(carom2_region_create_view(NULL, &(carom2_view){{1, 2}, {3, 4}, 0.5f, 1, 6}, &g));
    for (int k = 0; k < 2000; k++) {
        vec v = random_vec(&r, 7);
        bool seen = fabsf(v.y) < 0.5f * v.x && v.x > 1 && v.x < 6;
        vec point = {1 + 0.6f * v.x - 0.8f * v.y, 2 + 0.8f * v.x + 0.6f * v.y};
        assert_int_equal(place_point(g, point), seen ? CAROM_INSIDE : CAROM_OUTSIDE);
    }
    carom2_region_destroy(g);
}

TEST(a_turned_box_and_a_camera_that_sees_it_agree)
{
    // The box is 4 by 2, lies along (0.6, 0.8) and has its centre at (5, 0).
    float matrix[] = {0.3f, -0.8f, 0, 0.4f, 0.6f, 0, -1.5f, 4, 1};
    region *regions[2];
    assert_ok(carom2_region_create_frustum(NULL, matrix, &regions[0]));
    assert_ok(carom2_region_create_turned_box(NULL, (vec){2, 1}, (carom2_pose){{5, 0}, {3, 4}},
                                              &regions[1]));
    for (int k = 0; k < 2; k++) {
        assert_near(region_bounds(regions[k]).max.x, 7, 1e-5);
        assert_near(region_bounds(regions[k]).min.y, -2.2, 1e-5);
        assert_int_equal(place_point(regions[k], (vec){6.1f, 1.5f}), CAROM_INSIDE);
        assert_int_equal(place_point(regions[k], (vec){6.1f, -1.5f}), CAROM_OUTSIDE);
        carom2_region_destroy(regions[k]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_polygon_may_wind_either_way_and_have_idle_corners),
        cmocka_unit_test(a_polygon_that_is_not_convex_is_refused_by_name),
        cmocka_unit_test(a_view_cone_holds_what_lies_ahead),
        cmocka_unit_test(a_turned_box_and_a_camera_that_sees_it_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
