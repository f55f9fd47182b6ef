// Ray and circle casts, against arithmetic and against brute force.
#include "reference.h"

static carom2_hit cast_at_wall(vec from, vec to, uint32_t flags, vec start, vec move, float radius)
{
    plan p = plan_with_room(1);
    add_wall(&p, from, to);
    p.flags[0] = flags;
    builds all = build_every_way(&p);
    carom2_hit hit = agreed_hit(&all, start, move, radius, 1);
    builds_free(&all);
    plan_free(&p);
    return hit;
}

TEST(single_walls_stop_what_arithmetic_says)
{
    const float miss = -1;
    const struct {
        const char *name;
        vec from, to, start, move;
        float radius, fraction;
        dvec normal;
    } cases[] = {
        {"between centre and flank", {8, 3}, {8, 4}, {0, 0}, {16, 0}, 5, 0.25f, {-0.8, -0.6}},
        {"onto a ledge's end", {-9, 0}, {0, 0}, {4, 7}, {0, -8}, 5, 0.5f, {0.8, 0.6}},
        {"ray, odd upright", {0.7f, -1}, {0.7f, 5}, {0, 0.3f}, {2, 1.3f}, 0, 0.35f, {-1, 0}},
        {"ray that ends on it", {3, -1}, {3, 1}, {0, 0}, {3, 0}, 0, 1, {-1, 0}},
        {"ray that starts on it", {0, -1}, {0, 1}, {0, 0}, {3, 0}, 0, miss, {0, 0}},
        {"ray in line", {6, 0}, {2, 0}, {0, 0}, {8, 0}, 0, 0.25f, {-1, 0}},
        {"ray at a point", {3, 4}, {3, 4}, {0, 0}, {6, 8}, 0, 0.5f, {-0.6, -0.8}},
        {"rolling", {-7, 0}, {7, 0}, {0, 2}, {20, 0}, 2, miss, {0, 0}},
        {"rolling onto it", {-7, 0}, {7, 0}, {-9, 2}, {5, 0}, 2, miss, {0, 0}},
        {"lifting off", {-7, 0}, {7, 0}, {0, 2}, {1, 3}, 2, miss, {0, 0}},
        {"pressing", {-7, 0}, {7, 0}, {0, 2}, {3, -1}, 2, 0, {0, 1}},
        {"sinking from over its end",
         {0, 0},
         {1e5f, 0},
         {0, 1e-3f},
         {9e4f, -9e-3f},
         1e-3f,
         0,
         {0, 1}},
        {"far, and wide", {4e4f, 6}, {4e4f, 20}, {0, 0}, {8e4f, 0}, 5, miss, {0, 0}},
        {"far, and clipping", {4e4f, 3}, {4e4f, 20}, {0, 0}, {8e4f, 0}, 5, 0.49995f, {-0.8, -0.6}},
        {"a speck", {3, -1}, {3, 1}, {0, 0}, {6, 0}, 1e-30f, 0.5f, {-1, 0}},
        {"the greatest move", {3, -1}, {3, 1}, {0, 0}, {1e15f, 0}, 1, 2e-15f, {-1, 0}},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        carom2_hit hit = cast_at_wall(cases[k].from, cases[k].to, 0, cases[k].start, cases[k].move,
                                      cases[k].radius);
        if (hit.found != (cases[k].fraction != miss) || hit.started_inside)
            fail_msg("%s", cases[k].name);
        double fraction = hit.found ? cases[k].fraction : 1;
        assert_near(hit.fraction, fraction, 1e-6 * fraction);
        assert_vec_near(hit.normal, cases[k].normal, 1e-6);
    }
}

TEST(circle_in_a_wall_is_given_the_way_out)
{
    carom2_hit hit = cast_at_wall((vec){-7, 0}, (vec){7, 0}, 0, (vec){1, -1}, (vec){0, -9}, 2);
    assert_true(hit.found && hit.started_inside && hit.fraction == 0);
    assert_vec_near(hit.normal, (dvec){0, -1}, 0);
    assert_vec_near(hit.point, (dvec){1, 0}, 0);
}

TEST(one_way_wall_stops_only_what_comes_from_its_front)
{
    vec from = {-7, 0}, to = {7, 0}, up = {0, 8}, down = {0, -8};
    for (int radius = 0; radius <= 2; radius += 2) {
        uint32_t flags = CAROM_SURFACE_ONE_WAY;
        assert_true(cast_at_wall(from, to, flags, (vec){0, 4}, down, (float)radius).found);
        assert_false(cast_at_wall(from, to, flags, (vec){0, -4}, up, (float)radius).found);
        assert_false(cast_at_wall(from, to, flags, (vec){0, 1}, up, (float)radius).found);
        assert_false(cast_at_wall(from, to, flags, (vec){0, -1}, down, (float)radius).found);
    }
}

static void check_details(const plan *p, const carom2_hit *hit, vec move, dvec stop, float radius)
{
    const vec *wall = wall_of(p, hit->surface);
    dvec contact = nearest_on_segment(widen(wall[0]), widen(wall[1]), stop);
    dvec along = dvec_between(wall[0], wall[1]), away = dvec_subtract(stop, contact);
    assert_int_equal(hit->tag, p->tags[hit->surface]);
    assert_vec_near(hit->point, contact, 1e-4);
    assert_vec_near(vec_add_scaled(vec_scale(wall[0], hit->weights.x), wall[1], hit->weights.y),
                    contact, 1e-4);
    assert_near(hit->weights.x + hit->weights.y, 1, 1e-6);
    assert_near(vec_length(hit->normal), 1, 1e-6);
    assert_near(vec_length(hit->face_normal), 1, 1e-6);
    assert_near(dvec_dot(widen(hit->face_normal), along), 0, 1e-5);
    assert_true(vec_dot(hit->face_normal, hit->normal) > -1e-6);
    assert_true(hit->started_inside || vec_dot(hit->normal, move) < 0);
    if (radius > 0 && dvec_length(away) > 1e-3)
        assert_vec_near(hit->normal, dvec_scale(away, 1 / dvec_length(away)), 1e-4);
    if (radius == 0 && dvec_cross(along, widen(move)) != 0)
        assert_vec_near(hit->normal, widen(hit->face_normal), 0);
}

/// The distance to the nearest wall that blocks from both sides.
static double solid_distance(const plan *p, vec point, uint32_t mask)
{
    double least = INFINITY;
    for (uint32_t k = 0; k < p->count; k++)
        if (!p->flags[k] && (p->categories[k] & mask))
            least = min_double(least, distance_to_wall(wall_of(p, k), widen(point)));
    return least;
}

static bool check_cast(const plan *p, const builds *all, vec start, vec move, float radius,
                       uint32_t mask, bool is_exact)
{
    carom2_hit hit = agreed_hit(all, start, move, radius, mask);
    double room = solid_distance(p, start, mask);
    assert_int_equal(hit.started_inside, room < radius * (1 - 1e-12));
    uint32_t first = CAROM_NO_INDEX;
    double time = hit.started_inside ? 0 : first_time(p, start, move, radius, mask, &first);
    if (radius > 0 && time > 1 && hit.found) // A circle that ends its move just touching.
        time = hit.fraction == 1 ? 1 : time;
    assert_int_equal(hit.found, time <= 1);
    dvec stop = point_at(start, move, fmin(time, 1));
    assert_near(hit.fraction, fmin(time, 1), 1e-5);
    assert_vec_near(hit.safe_position, stop, 0.05);
    if (hit.started_inside)
        assert_near(distance_to_wall(wall_of(p, hit.surface), widen(start)), room, 1e-9);
    else
        assert_true(solid_distance(p, hit.safe_position, mask) >= radius * (1 - 1e-12));
    if (is_exact || !hit.found)
        assert_int_equal(hit.surface, first);
    if (hit.found && !hit.started_inside)
        assert_true(can_stop(p, hit.surface, start, move, mask) &&
                    distance_to_wall(wall_of(p, hit.surface), stop) <= radius + 1e-6);
    if (hit.found)
        check_details(p, &hit, move, stop, radius);
    return hit.found;
}

static void check_tangles(bool whole, bool circles)
{
    rng r = {1 + 2u * whole + circles};
    int hits = 0, casts = 0;
    for (uint32_t walls = 3; walls < 700; walls *= 3) {
        plan p = random_tangle(&r, walls, whole);
        builds all = build_every_way(&p);
        for (int k = 0; k < 1200; k++, casts++) {
            vec start = whole ? random_whole_vec(&r, 24) : random_vec(&r, 50);
            vec move =
                whole ? random_whole_vec(&r, k % 2 ? 4 : 30) : random_vec(&r, k % 2 ? 5 : 90);
            float radius = whole ? 0.5f * (float)(1 + k % 3) : random_between(&r, 0.01, 3);
            hits += check_cast(&p, &all, start, move, circles ? radius : 0, 1 + random_below(&r, 3),
                               whole && !circles);
        }
        builds_free(&all);
        plan_free(&p);
    }
    assert_in_range(hits, casts / 10, casts - casts / 10);
}

TEST(rays_match_brute_force) { check_tangles(false, false); }
TEST(rays_that_graze_and_tie_match_brute_force) { check_tangles(true, false); }
TEST(circles_match_brute_force) { check_tangles(false, true); }
TEST(circles_that_graze_and_touch_match_brute_force) { check_tangles(true, true); }

TEST(safe_position_does_not_depend_on_how_many_walls_were_passed)
{
    plan p = plan_with_room(101);
    for (int k = 0; k < 100; k++) // Each ends a hair from the path, so only some trees offer it.
        add_wall(&p, (vec){(float)k, 1.0002f}, (vec){(float)k + 0.5f, 3});
    add_wall(&p, (vec){110, -9}, (vec){120, 9});
    builds all = build_every_way(&p);
    for (int k = 0; k < 100; k++) {
        carom2_hit hit = agreed_hit(&all, (vec){(float)k, 0}, (vec){200, 0}, 1, 1);
        assert_int_equal(hit.surface, 100);
        assert_true(hit.safe_position.y > 0);
    }
    builds_free(&all);
    plan_free(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_walls_stop_what_arithmetic_says),
        cmocka_unit_test(circle_in_a_wall_is_given_the_way_out),
        cmocka_unit_test(one_way_wall_stops_only_what_comes_from_its_front),
        cmocka_unit_test(rays_match_brute_force),
        cmocka_unit_test(rays_that_graze_and_tie_match_brute_force),
        cmocka_unit_test(circles_match_brute_force),
        cmocka_unit_test(circles_that_graze_and_touch_match_brute_force),
        cmocka_unit_test(safe_position_does_not_depend_on_how_many_walls_were_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
