// The queries about sectors, against the sectors' own polygons.
#include "reference.h"

enum { MOST = 8192 };

typedef struct {
    vec corners[64];
    size_t count;
} outline;

/// Polygons' corners are rounded to float.
static const double blur = 1e-4;

static outline outline_of(const carom2_level *level, uint32_t sector)
{
    outline o;
    assert_ok(carom2_level_get_sector_polygon(level, sector, o.corners, 64, &o.count));
    assert_true(o.count <= 64);
    return o;
}

static dvec corner(const outline *o, size_t k) { return widen(o->corners[k % o->count]); }

static double distance_to_outline(const outline *o, dvec from, dvec to)
{
    double least = INFINITY;
    bool inside = false;
    for (size_t k = 0; k < o->count; k++) {
        dvec a = corner(o, k), b = corner(o, k + 1);
        least = min_double(least, distance_between_segments(a, b, from, to));
        inside ^= (a.y > from.y) != (b.y > from.y) && (turn(a, b, from) > 0) == (b.y > a.y);
    }
    return inside ? 0 : least;
}

/// How far the path gets into a sector, judged at points along it; negative if it does not.
static double depth_in_outline(const outline *o, dvec from, dvec to, double radius)
{
    if (radius > 0 || o->count < 3)
        return radius - distance_to_outline(o, from, to);
    double deepest = -1;
    for (int step = 0; step <= 32; step++) {
        dvec point = dvec_add_scaled(from, dvec_subtract(to, from), step / 32.0);
        double depth = INFINITY;
        for (size_t k = 0; k < o->count; k++)
            depth = min_double(depth, distance_to_segment(corner(o, k), corner(o, k + 1), point));
        deepest = distance_to_outline(o, point, point) == 0 ? fmax(deepest, depth) : deepest;
    }
    return deepest;
}

static size_t occurrences(const uint32_t *list, size_t count, uint32_t item)
{
    size_t found = 0;
    for (size_t k = 0; k < count; k++)
        found += list[k] == item;
    return found;
}

static uint32_t sector_count(const carom2_level *level)
{
    return (uint32_t)carom2_level_get_stats(level)->leaves;
}

typedef void sector_check(rng *r, const plan *p, const carom2_level *level);

/// Every point within 20 of the origin is inside the levels' bounds.
static void check_each_tree(sector_check *check)
{
    static const uint32_t sizes[] = {2, 7, 0};
    rng r = {1};
    for (int whole = 0; whole < 2; whole++) {
        plan p = random_tangle(&r, 150, whole);
        p.ends[0] = (vec){-25, -25};
        p.ends[2] = (vec){25, 25};
        for (int split = CAROM_SPLIT_BY_COST; split <= CAROM_SPLIT_IN_HALF; split++)
            for (size_t k = 0; k < COUNT_OF(sizes); k++) {
                carom2_level *level =
                    build_with(&p, CAROM_SIMD_AUTO, (carom_level_split)split, sizes[k]);
                assert_in_range(sector_count(level), 4, MOST);
                check(&r, &p, level);
                carom2_level_destroy(level);
            }
        plan_free(&p);
    }
}

static void check_tiling(rng *r, const plan *p, const carom2_level *level)
{
    (void)p;
    bounds frame = bounds_empty();
    double area = 0;
    for (uint32_t sector = 0; sector < sector_count(level); sector++) {
        outline o = outline_of(level, sector);
        for (size_t k = 0; k < o.count; k++) {
            assert_true(turn(corner(&o, k), corner(&o, k + 1), corner(&o, k + 2)) > -10 * blur);
            area += dvec_cross(corner(&o, k), corner(&o, k + 1)) / 2;
            frame = bounds_union(frame, (bounds){o.corners[k], o.corners[k]});
        }
    }
    assert_near(area, (frame.max.x - frame.min.x) * (frame.max.y - frame.min.y), 1e-5 * area);
    for (int k = 0; k < 1000; k++) {
        vec point = k % 2 ? random_vec(r, 20) : random_whole_vec(r, 20);
        uint32_t sector;
        assert_ok(carom2_level_find_sector(level, point, &sector));
        outline o = outline_of(level, sector);
        assert_true(distance_to_outline(&o, widen(point), widen(point)) < blur);
    }
}

static void check_walls(rng *r, const plan *p, const carom2_level *level)
{
    for (int tries = 0; tries < 60; tries++) {
        uint32_t walls[MOST], sector = random_below(r, sector_count(level));
        size_t count;
        assert_ok(carom2_level_get_sector_walls(level, sector, walls, MOST, &count));
        for (size_t k = 1; k < count; k++)
            assert_true(walls[k - 1] < walls[k]);
        outline o = outline_of(level, sector);
        for (uint32_t k = 0; k < p->count && o.count > 0; k++) {
            dvec a = widen(wall_of(p, k)[0]), b = widen(wall_of(p, k)[1]);
            if (occurrences(walls, count, k))
                assert_true(distance_to_outline(&o, a, b) < blur);
            else
                assert_true(distance_to_outline(&o, a, b) > 0 ||
                            depth_in_outline(&o, a, b, 0) < blur);
        }
    }
}

static void check_list(const carom2_level *level, const uint32_t *list, size_t count, vec start,
                       vec move, float radius)
{
    dvec from = widen(start), to = point_at(start, move, 1);
    for (uint32_t sector = 0; sector < sector_count(level); sector++) {
        outline o = outline_of(level, sector);
        size_t times = occurrences(list, count, sector);
        assert_true(times <= 1);
        if (times == 0 && distance_to_outline(&o, from, to) <= radius)
            assert_true(depth_in_outline(&o, from, to, radius) < blur);
        if (times == 1 && radius == 0 && o.count > 0)
            assert_true(distance_to_outline(&o, from, to) < blur);
    }
}

static void check_rays(rng *r, const plan *p, const carom2_level *level)
{
    (void)p;
    for (int tries = 0; tries < 40; tries++) {
        vec start = tries % 2 ? random_vec(r, 20) : random_whole_vec(r, 20);
        vec move = vec_subtract(random_whole_vec(r, 20), start);
        uint32_t list[MOST];
        size_t count, place = 0;
        assert_ok(carom2_level_find_sectors_on_ray(level, start, move, list, MOST, &count));
        check_list(level, list, count, start, move, 0);
        for (int step = 0; step <= 100; step++) {
            dvec point = point_at(start, move, step / 100.0);
            for (;; place++) {
                assert_true(place < count);
                outline o = outline_of(level, list[place]);
                if (distance_to_outline(&o, point, point) < blur)
                    break;
            }
        }
    }
}

static void check_several_rays(rng *r, const plan *p, const carom2_level *level)
{
    (void)p;
    for (size_t ray_count = 0; ray_count <= 20; ray_count++) {
        vec starts[20];
        vec moves[20];
        uint32_t all[MOST], one[MOST], times[MOST] = {0};
        size_t count, expected = 0, counted;
        for (size_t ray = 0; ray < ray_count; ray++) {
            starts[ray] = random_whole_vec(r, 9);
            moves[ray] = random_whole_vec(r, 30);
            assert_ok(carom2_level_find_sectors_on_ray(level, starts[ray], moves[ray], one, MOST,
                                                       &count));
            for (size_t k = 0; k < count; k++)
                expected += times[one[k]]++ == 0;
        }
        assert_ok(
            carom2_level_find_sectors_on_rays(level, starts, moves, ray_count, all, MOST, &count));
        assert_ok(
            carom2_level_find_sectors_on_rays(level, starts, moves, ray_count, NULL, 0, &counted));
        assert_true(count == expected && counted == expected);
        for (size_t k = 0; k < count; k++)
            assert_true(times[all[k]] > 0 && occurrences(all, count, all[k]) == 1);
    }
}

static void check_sweeps(rng *r, const plan *p, const carom2_level *level)
{
    (void)p;
    for (int tries = 0; tries < 40; tries++) {
        vec start = random_vec(r, 20), move = random_vec(r, tries % 4 * 4);
        float radius = random_between(r, 0.1, 4);
        uint32_t list[MOST];
        size_t count;
        assert_ok(
            carom2_level_find_sectors_on_sweep(level, start, move, radius, list, MOST, &count));
        check_list(level, list, count, start, move, radius);
        assert_true(count < sector_count(level));
    }
}

TEST(convex_sectors_tile_the_level_and_hold_their_points) { check_each_tree(check_tiling); }
TEST(sector_lists_the_walls_that_touch_it) { check_each_tree(check_walls); }
TEST(ray_lists_its_sectors_in_order) { check_each_tree(check_rays); }
TEST(several_rays_list_each_sector_once) { check_each_tree(check_several_rays); }
TEST(sweep_lists_every_sector_that_the_circle_touches) { check_each_tree(check_sweeps); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_sectors_tile_the_level_and_hold_their_points),
        cmocka_unit_test(sector_lists_the_walls_that_touch_it),
        cmocka_unit_test(ray_lists_its_sectors_in_order),
        cmocka_unit_test(several_rays_list_each_sector_once),
        cmocka_unit_test(sweep_lists_every_sector_that_the_circle_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
