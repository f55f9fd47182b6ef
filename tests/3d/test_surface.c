// One triangle against rays, points and balls, and the public triangle with its boundaries.
#include "level/slabs.h"

static surface triangle_of(vec a, vec b, vec c) { return (surface){{a, b, c}, 0, 1, 0}; }

static surface reordered(const surface *f, int order)
{
    int first = order % 3, step = 1 + order / 3;
    return triangle_of(f->corners[first], f->corners[(first + step) % 3],
                       f->corners[(first + 2 * step) % 3]);
}

static void assert_ray(const surface *f, vec start, vec move, double expected)
{
    for (int order = 0; order < 6; order++) {
        surface turned = reordered(f, order);
        double time = surface_cast_ray(&turned, &(exact_ray){.start = start, .move = move});
        assert_int_equal(time <= 1, expected <= 1);
        assert_near(fmin(time, 2), fmin(expected, 2), 1e-6 * fmin(expected, 2));
    }
}

TEST(rays_that_graze_or_lie_in_the_plane_hit_in_any_order_of_corners)
{
    rng r = {1};
    int hits = 0;
    for (int k = 0; k < 30000; k++) {
        surface f = random_surface(&r, random_point(&r, 1, true), true);
        vec start = random_point(&r, 2, true), move = random_point(&r, 3, true);
        if (k % 2) { // In the triangle's plane.
            vec a = narrow(surface_edge(&f, 0)), b = narrow(surface_edge(&f, 2));
            start = vec_add_scaled(vec_add_scaled(f.corners[0], a, start.x / 2), b, start.y / 2);
            move = vec_add_scaled(vec_scale(a, move.x / 2), b, move.y / 4);
        }
        double expected = reference_ray(&f, start, move);
        hits += expected <= 1;
        assert_ray(&f, start, move, expected);
    }
    assert_in_range(hits, 3000, 25000);
}

__extension__ typedef __int128 wide;

static wide whole_volume(dvec a, dvec b, dvec c)
{
    dvec area = dvec_cross(a, b); // Exact, for whole numbers under 2^26.
    return (wide)area.x * (wide)c.x + (wide)area.y * (wide)c.y + (wide)area.z * (wide)c.z;
}

// The lattice is so flat that a ray misses an edge by 1e-14 of its length, or less.
TEST(rays_within_a_rounding_of_an_edge_match_whole_number_arithmetic)
{
    rng r = {2};
    int hits = 0;
    for (int k = 0; k < 20000; k++) {
        vec far = random_point(&r, 1 << 19, true), points[5];
        for (int i = 0; i < 5; i++)
            points[i] =
                vec_add_scaled(random_point(&r, 2, true), far, (float)random_below(&r, 9) - 4);
        surface f = triangle_of(points[0], points[1], points[2]);
        vec start = points[3], move = vec_subtract(points[4], start);
        dvec a = surface_edge(&f, 0), b = dvec_between(points[0], points[2]), m = widen(move);
        dvec way = dvec_between(points[0], start);
        wide whole = whole_volume(a, b, m), sign = whole < 0 ? -1 : 1;
        wide u = sign * whole_volume(way, b, m), v = sign * whole_volume(a, way, m);
        wide time = -sign * whole_volume(a, b, way);
        if ((whole *= sign) == 0)
            continue;
        bool hit = u >= 0 && v >= 0 && u + v <= whole && time > 0 && time <= whole;
        hits += hit;
        assert_ray(&f, start, move, hit ? (double)time / (double)whole : INFINITY);
    }
    assert_true(hits > 300);
}

TEST(offsets_and_weights_give_the_nearest_point)
{
    rng r = {3};
    for (int k = 0; k < 40000; k++) {
        surface f = random_surface(&r, random_point(&r, 2, k % 2), k % 2);
        dvec point = widen(random_point(&r, 4, k % 2));
        if (k % 3 == 0) // Beyond the tip of a needle.
            point = dvec_add_scaled(widen(f.corners[0]), surface_edge(&f, 0), point.x);
        dvec offset = surface_offset(&f, point), nearest = dvec_subtract(point, offset);
        assert_near(dvec_length(offset), reference_distance(&f, point), 1e-9);
        assert_near(reference_distance(&f, nearest), 0, 1e-9);
        assert_same_place(weighted_point(&f, surface_weights(&f, point)), nearest, 1e-5);
        assert_true(surface_may_be_within(&f, point, dvec_length(offset) + 1e-9));
    }
}

/// The distance is convex in time, so thirds can be thrown away.
static double least_distance(const surface *f, dvec start, dvec move, double end)
{
    double from = 0, to = end, least = reference_distance(f, dvec_add_scaled(start, move, end));
    for (int k = 0; k < 45; k++) {
        double early = from + (to - from) * 0.45, late = from + (to - from) * 0.55;
        double a = reference_distance(f, dvec_add_scaled(start, move, early));
        double b = reference_distance(f, dvec_add_scaled(start, move, late));
        *(a < b ? &to : &from) = a < b ? late : early;
        least = fmin(fmin(a, b), least);
    }
    return least;
}

/// It must never be late, and when it answers the ball must be there and go on into the triangle.
static bool check_sweep(const surface *f, dvec start, dvec move, double radius)
{
    double time = surface_sweep_ball(f, start, move, radius);
    double floor = fmin(radius, reference_distance(f, start));
    assert_true(time >= 0 && least_distance(f, start, move, fmin(time, 1)) > floor - 1e-10);
    if (time > 1)
        return false;
    dvec stop = dvec_add_scaled(start, move, time);
    assert_near(reference_distance(f, stop), floor, 1e-10);
    assert_true(reference_distance(f, dvec_add_scaled(stop, move, 1e-6)) < floor + 1e-9 ||
                floor < 1e-4);
    return true;
}

TEST(swept_balls_stop_on_first_pressing)
{
    rng r = {4};
    int hits = 0;
    for (int k = 0; k < 12000; k++) {
        bool whole = k % 2;
        surface f = random_surface(&r, random_point(&r, 1, whole), whole);
        dvec start = widen(random_point(&r, 4, whole)), move = widen(random_point(&r, 2, whole));
        move = dvec_add_scaled(move, dvec_subtract(widen(f.corners[k % 3]), start), k % 5);
        double radius = whole ? 1 + k % 3 : pow(10, random_between(&r, -3, 0.5));
        hits += check_sweep(&f, start, move, radius);
    }
    assert_in_range(hits, 2000, 10000);
}

TEST(ball_that_grazes_an_edge_or_corner_and_then_sinks_is_stopped)
{
    const surface floor = triangle_of((vec){0, 0, 0}, (vec){1e5f, 0, 0}, (vec){0, 1e5f, 0});
    const surface rail = triangle_of((vec){0, 0, 0}, (vec){1e5f, 0, 0}, (vec){5e4f, 0, 0});
    for (int k = 0; k < 20; k++) {
        double radius = 1e-3, slope = 1e-7 / (1 << k);
        dvec start = {-1, 0, radius + slope * (1 - 1e-9)}, move = {9e4, 0, -9e4 * slope};
        assert_true(check_sweep(&rail, start, move, radius));
        assert_true(check_sweep(&floor, start, move, radius));
        start.y = 3;
        assert_true(check_sweep(&floor, start, move, radius));
    }
}

TEST(triangle_has_its_centre_and_four_normals)
{
    carom3_triangle t;
    assert_ok(carom3_triangle_make((vec){0, 0, 2}, (vec){4, 0, 2}, (vec){0, 3, 2}, &t));
    assert_same_place(widen(t.centre), (dvec){4.0 / 3, 1, 2}, 1e-6);
    assert_same_place(widen(t.normal), (dvec){0, 0, 1}, 0);
    const dvec outwards[] = {{0, -1, 0}, {0.6, 0.8, 0}, {-1, 0, 0}};
    for (int k = 0; k < 3; k++)
        assert_same_place(widen(t.boundary_normals[k]), outwards[k], 1e-7);

    carom3_crossing c;
    assert_ok(carom3_triangle_cross(&t, (vec){0, 1, 3}, (vec){4, 0, -4}, &c));
    assert_true(c.crosses_plane && c.hits && c.beyond == 0 && c.fraction == 0.25f);
    assert_same_place(widen(c.point), (dvec){1, 1, 2}, 0);
    assert_same_place(widen(c.bounced), (dvec){3, 0, 3}, 0);
    assert_same_place(widen(c.slid), (dvec){3, 0, 0}, 0);
    assert_ok(carom3_triangle_cross(&t, (vec){9, -1, 0}, (vec){0, 0, 2}, &c));
    assert_true(c.crosses_plane && !c.hits && c.beyond == 3 && c.fraction == 1 && c.normal.z == -1);
    assert_ok(carom3_triangle_cross(&t, (vec){1, 1, 2}, (vec){0, 0, 2}, &c));
    assert_true(!c.crosses_plane && !c.hits && c.fraction == 1 && c.safe_position.z == 4);

    assert_int_equal(carom3_triangle_cross(&t, vec_splat(NAN), t.centre, &c),
                     CAROM_ERROR_NOT_FINITE);
    assert_int_equal(carom3_triangle_cross(NULL, t.centre, t.centre, &c), CAROM_ERROR_NULL);
    assert_int_equal(carom3_triangle_make(t.centre, t.centre, vec_splat(1e16f), &t),
                     CAROM_ERROR_TOO_LARGE);
    assert_ok(carom3_triangle_make(vec_splat(1), vec_splat(2), vec_splat(5), &t));
    assert_true(vec_magnitude(t.normal) == 0 && vec_magnitude(t.boundary_normals[1]) == 0);
}

TEST(crossings_agree_with_rays_and_their_remainders_stay_on_the_starting_side)
{
    rng r = {5};
    int hits = 0;
    for (int k = 0; k < 20000; k++) {
        bool whole = k % 5 == 4;
        placing at = placings[k % 5 % 4];
        surface f = random_surface(&r, random_point(&r, 1, whole), whole);
        FOR_EACH_CORNER (i)
            f.corners[i] = place_at(at, f.corners[i]);
        vec start = place_at(at, random_point(&r, 2, whole));
        vec move = vec_scale(random_point(&r, 6, whole), at.scale);
        carom3_triangle t;
        carom3_crossing c, next;
        assert_ok(carom3_triangle_make(f.corners[0], f.corners[1], f.corners[2], &t));
        assert_ok(carom3_triangle_cross(&t, start, move, &c));
        double side = surface_side(&f, start);
        double time = surface_cast_ray(&f, &(exact_ray){.start = start, .move = move});
        assert_int_equal(c.hits, side != 0 && time <= 1);
        if (!c.crosses_plane)
            continue;
        hits += c.hits;
        assert_true(surface_side(&f, c.safe_position) * side > 0);
        assert_same_place(widen(c.safe_position), widen(c.point),
                          1e-5 * (fabsf(at.offset) + 9 * at.scale));
        assert_ok(carom3_triangle_cross(&t, c.safe_position, k % 2 ? c.slid : c.bounced, &next));
        assert_false(next.crosses_plane);
    }
    assert_true(hits > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_that_graze_or_lie_in_the_plane_hit_in_any_order_of_corners),
        cmocka_unit_test(rays_within_a_rounding_of_an_edge_match_whole_number_arithmetic),
        cmocka_unit_test(offsets_and_weights_give_the_nearest_point),
        cmocka_unit_test(swept_balls_stop_on_first_pressing),
        cmocka_unit_test(ball_that_grazes_an_edge_or_corner_and_then_sinks_is_stopped),
        cmocka_unit_test(triangle_has_its_centre_and_four_normals),
        cmocka_unit_test(crossings_agree_with_rays_and_their_remainders_stay_on_the_starting_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
