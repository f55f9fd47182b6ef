// Building a level from awkward or bad input, open space, and the queries that a world makes.
#include "level/level.h"
#include "reference.h"
#include "support/failing_allocator.h"

static void check_open_space(const plan *p, const builds *all, vec point)
{
    bool expected = is_enclosed(p, point) == (p->fill == CAROM_LEVEL_HOLLOW);
    for (uint32_t k = 0; k < p->count; k++)
        expected &= p->flags[k] || distance_to_wall(wall_of(p, k), widen(point)) > 1e-12;
    for (size_t k = 0; k < all->count; k++) {
        bool open;
        assert_ok(carom2_level_is_open(all->levels[k], point, &open));
        assert_int_equal(open, expected);
    }
}

TEST(open_space_matches_the_parity_of_walls)
{
    rng r = {1};
    for (int fill = CAROM_LEVEL_HOLLOW; fill <= CAROM_LEVEL_SOLID; fill++) {
        plan p = plan_with_room(200);
        p.fill = (carom_level_fill)fill;
        while (p.count < 200) {
            vec a = random_whole_vec(&r, 15), b = vec_add(a, random_whole_vec(&r, 5));
            vec c = vec_add(a, random_whole_vec(&r, 5));
            add_wall(&p, a, b);
            add_wall(&p, b, c);
            add_wall(&p, a, c);
            add_wall(&p, a, random_whole_vec(&r, 15));
            p.flags[p.count - 1] = CAROM_SURFACE_ONE_WAY;
        }
        builds all = build_every_way(&p);
        for (int k = 0; k < 4000; k++)
            check_open_space(&p, &all, k % 2 ? random_vec(&r, 23) : random_whole_vec(&r, 23));
        builds_free(&all);
        plan_free(&p);
    }
}

static void check_survey(const plan *p, const level *l, vec centre, float reach, float far)
{
    uint32_t found[4096];
    bool listed[512] = {false};
    survey seen = tree_survey(&l->tree, centre, reach, far, found, COUNT_OF(found));
    assert_true(seen.count <= COUNT_OF(found));
    assert_int_equal(tree_survey(&l->tree, centre, reach, far, NULL, 0).count, seen.count);
    for (size_t k = 0; k < seen.count; k++)
        listed[found[k]] = true;
    double nearest = far;
    for (uint32_t k = 0; k < p->count; k++) {
        double distance = distance_to_wall(wall_of(p, k), widen(centre));
        assert_true(listed[k] ? distance < reach + 1e-3 : distance > reach);
        nearest = min_double(nearest, distance);
    }
    assert_true(seen.clearance <= nearest && seen.clearance > nearest - 1e-3);
}

TEST(survey_finds_the_near_walls_and_the_clearance)
{
    rng r = {2};
    for (int whole = 0; whole < 2; whole++) {
        plan p = random_tangle(&r, 200, whole);
        builds all = build_every_way(&p);
        for (size_t k = 0; k < 12000; k++) {
            vec centre = whole ? random_whole_vec(&r, 30) : random_vec(&r, 60);
            float reach = (float)random_below(&r, 4), far = reach + (float)random_below(&r, 20);
            check_survey(&p, all.levels[k % all.count], centre, reach, far);
        }
        builds_free(&all);
        plan_free(&p);
    }
}

TEST(sweep_finds_the_first_wall_before_its_limit)
{
    rng r = {3};
    plan p = random_tangle(&r, 200, false);
    builds all = build_every_way(&p);
    for (int k = 0; k < 2000; k++) {
        vec start = random_vec(&r, 50), velocity = random_vec(&r, 8);
        double radius = random_between(&r, 0.01, 2), limit = 4, first_found = 0;
        uint32_t mask = 1 + random_below(&r, 3), first;
        double expected =
            limit * first_time(&p, start, vec_scale(velocity, 4), radius, mask, &first);
        for (size_t i = 0; i < all.count; i++) {
            double time = limit;
            uint32_t wall = level_sweep_ball(all.levels[i], start, velocity, radius, mask, &time);
            assert_int_equal(wall == CAROM_NO_INDEX, expected > limit);
            assert_near(time, fmin(expected, limit), 1e-6);
            assert_true(i == 0 || (wall == first && time == first_found));
            first = wall;
            first_found = time;
        }
    }
    builds_free(&all);
    plan_free(&p);
}

/// Checks that the tree is of modest size, and that it gives what a single sector does.
static void check_awkward_plan(plan *p, size_t least_sectors)
{
    builds all = {{build_with(p, CAROM_SIMD_AUTO, CAROM_SPLIT_BY_COST, UINT32_MAX), build(p),
                   build_with(p, CAROM_SIMD_AUTO, CAROM_SPLIT_IN_HALF, 0)},
                  3};
    for (size_t k = 1; k < all.count; k++) {
        const carom_level_stats *stats = carom2_level_get_stats(all.levels[k]);
        assert_in_range(stats->bytes, 1, 4096 + 500 * p->count);
        assert_in_range(stats->leaves, least_sectors, 1 + p->count);
    }
    rng r = {4};
    for (int k = 0; k < 40; k++) {
        vec start = random_vec(&r, 70), move = k % 4 ? random_vec(&r, 300) : vec_scale(start, -2);
        carom2_hit hit = agreed_hit(&all, start, move, k % 3 ? 0 : 0.5f, 1);
        uint32_t first;
        if (k % 3)
            assert_near(hit.fraction, fmin(first_time(p, start, move, 0, 1, &first), 1), 1e-6);
    }
    builds_free(&all);
    plan_free(p);
}

TEST(empty_level_is_one_sector_that_stops_nothing)
{
    plan p = plan_with_room(0);
    check_awkward_plan(&p, 1);
    level *l;
    assert_ok(carom2_level_create(NULL, NULL, 0, NULL, 0, &l));
    assert_true(tree_survey(&l->tree, (vec){1, 2}, 1, 5, NULL, 0).clearance == 5);
    carom2_level_destroy(l);
}

TEST(convex_outline_of_100000_walls_is_split_finely)
{
    plan p = plan_with_room(100000);
    add_star(&p, (vec){0, 0}, 100, 100, 100000);
    check_awkward_plan(&p, 2000);
}

TEST(walls_that_no_line_separates_make_a_small_tree)
{
    enum { THROUGH_A_POINT, FROM_A_POINT, REPEATED, POINTS, IN_LINE, CROSSING, KINDS };
    rng r = {5};
    for (int kind = 0; kind < KINDS; kind++) {
        plan p = plan_with_room(5000);
        for (int k = 0; k < 5000; k++) {
            vec a = random_vec(&r, 100), b = random_vec(&r, 100);
            const vec ends[KINDS][2] = {
                [THROUGH_A_POINT] = {a, {-a.x, -a.y}}, [FROM_A_POINT] = {a, {0, 0}},
                [REPEATED] = {{-30, 1}, {40, 9}},      [POINTS] = {{0, 0}, {0, 0}},
                [IN_LINE] = {{a.x, a.x}, {b.x, b.x}},  [CROSSING] = {a, b}};
            add_wall(&p, ends[kind][0], ends[kind][1]);
        }
        check_awkward_plan(&p, 1);
    }
}

TEST(level_gives_back_what_it_was_made_from)
{
    rng r = {6};
    plan p = random_tangle(&r, 50, false);
    level *l = build(&p);
    bounds box = bounds_empty(), given;
    for (uint32_t k = 0; k < p.count; k++) {
        surface s;
        assert_ok(carom2_level_get_surface(l, k, &s));
        assert_memory_equal(s.corners, wall_of(&p, k), sizeof s.corners);
        assert_true(s.flags == p.flags[k] && s.category == p.categories[k] && s.tag == p.tags[k]);
        for (int end = 0; end < 2; end++)
            box = bounds_union(box, (bounds){s.corners[end], s.corners[end]});
    }
    assert_ok(carom2_level_get_bounds(l, &given));
    assert_memory_equal(&given, &box, sizeof box);
    carom2_level_destroy(l);
    plan_free(&p);
}

static void assert_refused(carom_level_def def, vec end, uint32_t index, size_t count,
                           carom_status cause)
{
    const vec vertices[] = {{0, 0}, end};
    const uint32_t indices[] = {0, index};
    level *l = NULL;
    assert_int_equal(carom2_level_create(&def, vertices, 2, indices, count, &l), cause);
    assert_null(l);
}

TEST(bad_walls_and_defs_are_refused_by_cause)
{
    const carom_level_def good = carom_level_def_default();
    const vec end = {1, 1};
    assert_refused(good, (vec){NAN, 0}, 1, 1, CAROM_ERROR_NOT_FINITE);
    assert_refused(good, (vec){0, 1e16f}, 1, 1, CAROM_ERROR_TOO_LARGE);
    assert_refused(good, end, 2, 1, CAROM_ERROR_BAD_INDEX);
    assert_refused(good, end, 1, CAROM_MAX_SURFACES + 1, CAROM_ERROR_TOO_MANY);
    carom_level_def bad[] = {good, good, good, good, good, good};
    bad[0].size = 0;
    bad[1].fill = (carom_level_fill)9;
    bad[2].split = (carom_level_split)9;
    bad[3].simd = (carom_simd)99;
    bad[4].flags = &(const uint32_t){4};
    bad[5].allocator.allocate = logged_allocate;
    for (size_t k = 0; k < COUNT_OF(bad); k++)
        assert_refused(bad[k], end, 1, 1, CAROM_ERROR_BAD_DEF);
    level *l;
    assert_int_equal(carom2_level_create(NULL, NULL, 2, NULL, 1, &l), CAROM_ERROR_NULL);
    assert_int_equal(carom2_level_create(NULL, NULL, 0, NULL, 0, NULL), CAROM_ERROR_NULL);
}

TEST(bad_queries_are_refused_by_cause)
{
    level *l;
    assert_ok(carom2_level_create(NULL, NULL, 0, NULL, 0, &l));
    const vec fine = {1, 1}, lost = {0, NAN}, huge = {1e16f, 0};
    carom2_hit hit;
    surface s;
    uint32_t index;
    size_t count;
    bool open;
    const carom_status outcomes[][2] = {
        {carom2_level_cast_ray(NULL, fine, fine, NULL, &hit), CAROM_ERROR_NULL},
        {carom2_level_cast_ray(l, fine, fine, NULL, NULL), CAROM_ERROR_NULL},
        {carom2_level_cast_ray(l, lost, fine, NULL, &hit), CAROM_ERROR_NOT_FINITE},
        {carom2_level_cast_ray(l, fine, huge, NULL, &hit), CAROM_ERROR_TOO_LARGE},
        {carom2_level_cast_ball(l, fine, fine, -1, NULL, &hit), CAROM_ERROR_BAD_RADIUS},
        {carom2_level_cast_ball(l, fine, fine, NAN, NULL, &hit), CAROM_ERROR_NOT_FINITE},
        {carom2_level_is_open(l, fine, &open), CAROM_ERROR_NOT_CLOSED},
        {carom2_level_get_surface(l, 0, &s), CAROM_ERROR_BAD_INDEX},
        {carom2_level_find_sector(l, lost, &index), CAROM_ERROR_NOT_FINITE},
        {carom2_level_find_sector(l, fine, NULL), CAROM_ERROR_NULL},
        {carom2_level_get_sector_walls(l, 1, NULL, 0, &count), CAROM_ERROR_BAD_INDEX},
        {carom2_level_get_sector_polygon(l, 1, NULL, 0, &count), CAROM_ERROR_BAD_INDEX},
        {carom2_level_get_sector_polygon(l, 0, NULL, 4, &count), CAROM_ERROR_NULL},
        {carom2_level_find_sectors_on_rays(l, NULL, NULL, 1, NULL, 0, &count), CAROM_ERROR_NULL},
        {carom2_level_find_sectors_on_sweep(l, fine, fine, -1, NULL, 0, &count),
         CAROM_ERROR_BAD_RADIUS},
    };
    for (size_t k = 0; k < COUNT_OF(outcomes); k++)
        assert_int_equal(outcomes[k][0], outcomes[k][1]);
    carom2_level_destroy(l);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing)
{
    rng r = {7};
    plan p = random_tangle(&r, 400, false);
    allocation_log log = {0};
    do {
        log = (allocation_log){.fail_at = log.fail_at + 1};
        carom_level_def def = carom_level_def_default();
        def.sector_walls = 4;
        def.allocator = logged_allocator(&log);
        level *l = NULL;
        carom_status status = try_to_build(&p, def, &l);
        assert_int_equal(status, allocation_failed(&log) ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
        assert_int_equal(log.live_bytes, l != NULL ? carom2_level_get_stats(l)->bytes : 0);
        carom2_level_destroy(l);
        assert_int_equal(log.live_bytes, 0);
    } while (allocation_failed(&log));
    assert_true(log.calls > 10);
    plan_free(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_space_matches_the_parity_of_walls),
        cmocka_unit_test(survey_finds_the_near_walls_and_the_clearance),
        cmocka_unit_test(sweep_finds_the_first_wall_before_its_limit),
        cmocka_unit_test(empty_level_is_one_sector_that_stops_nothing),
        cmocka_unit_test(convex_outline_of_100000_walls_is_split_finely),
        cmocka_unit_test(walls_that_no_line_separates_make_a_small_tree),
        cmocka_unit_test(level_gives_back_what_it_was_made_from),
        cmocka_unit_test(bad_walls_and_defs_are_refused_by_cause),
        cmocka_unit_test(bad_queries_are_refused_by_cause),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
