#include "region/regions.h"
#include "support/failing_allocator.h"

TEST(a_region_includes_its_boundary)
{
    region *g = box_region(vec_splat(0), vec_splat(4));
    assert_int_equal(place_point(g, vec_splat(4)), CAROM_INSIDE);
    assert_int_equal(place_point(g, at(next_float(4), 1, 1)), CAROM_OUTSIDE);
    assert_int_equal(place_ball(g, vec_splat(2), 2), CAROM_INSIDE);
    assert_int_equal(place_ball(g, vec_splat(2), next_float(2)), CAROM_CROSSING);
    assert_int_equal(place_ball(g, at(5, 2, 2), 1), CAROM_CROSSING);
    assert_int_equal(place_ball(g, at(7, 8, 2), 5), CAROM_CROSSING);
    assert_int_equal(place_ball(g, at(7, 8, 2), 4.99999f), CAROM_OUTSIDE);
    assert_int_equal(place_box(g, (bounds){vec_splat(0), vec_splat(4)}), CAROM_INSIDE);
    assert_int_equal(place_box(g, (bounds){vec_splat(4), vec_splat(5)}), CAROM_CROSSING);
    assert_int_equal(place_box(g, (bounds){vec_splat(-9), vec_splat(9)}), CAROM_CROSSING);
    NAME(region_destroy)(g);
}

TEST(a_point_is_placed_exactly_where_double_would_round)
{
    region *g;
    assert_ok(NAME(region_create)(NULL, &(plane){at(1, 0x1p-40f, 0), 1}, 1, &g));
    assert_int_equal(place_point(g, at(1, 0x1p-40f, 0)), CAROM_OUTSIDE);
    assert_int_equal(place_point(g, at(1, 0, 0)), CAROM_INSIDE);
    NAME(region_destroy)(g);
}

TEST(balls_match_brute_force_even_past_edges_and_corners)
{
    rng r = {1};
    int past_an_edge = 0;
    for (int trial = 0; trial < 300; trial++) {
        region *g = random_region(&r, CAROM_SIMD_AUTO, random_vec(&r, 10), 1);
        for (int k = 0; k < 20; k++) {
            vec centre = random_vec(&r, 12);
            double excess = excess_of(g->planes, g->plane_count, widen(centre));
            double distance = distance_by_brute_force(g->planes, g->plane_count, centre);
            double edge = excess > 0 ? distance : -excess;
            assert_int_equal(place_ball(g, centre, (float)(edge * 1.000001)), CAROM_CROSSING);
            assert_int_equal(place_ball(g, centre, (float)(edge * 0.999999)),
                             excess > 0 ? CAROM_OUTSIDE : CAROM_INSIDE);
            past_an_edge += excess > 0 && distance > excess * 1.01;
        }
        NAME(region_destroy)(g);
    }
    assert_true(past_an_edge > 1000);
}

static carom_placement box_by_brute_force(const region *g, bounds box, bool *past_an_edge)
{
    uint32_t any_in_front = 0, all_in_front = UINT32_MAX;
    for (int corner = 0; corner < 1 << DIM; corner++) {
        dvec point;
        FOR_EACH_AXIS (k)
            DAXES(point)[k] = corner >> k & 1 ? AXES(box.max)[k] : AXES(box.min)[k];
        uint32_t in_front = 0;
        for (size_t k = 0; k < g->plane_count; k++)
            in_front |= (uint32_t)(height_of(g->planes[k], point) > 0) << k;
        any_in_front |= in_front;
        all_in_front &= in_front;
    }
    region *both = box_region(box.min, box.max);
    memcpy(both->planes + 2 * DIM, g->planes, g->plane_count * sizeof(plane));
    bool meets = isfinite(distance_by_brute_force(both->planes, 2 * DIM + g->plane_count, box.min));
    NAME(region_destroy)(both);
    *past_an_edge = !meets && all_in_front == 0;
    return any_in_front == 0 ? CAROM_INSIDE : meets ? CAROM_CROSSING : CAROM_OUTSIDE;
}

TEST(boxes_match_brute_force_even_past_edges_and_corners)
{
    rng r = {2};
    int seen[3] = {0}, past_edges = 0;
    for (int trial = 0; trial < 2500; trial++) {
        region *g = random_region(&r, CAROM_SIMD_AUTO, vec_splat(0), 1);
        vec a = random_vec(&r, 5), b = vec_add(a, random_vec(&r, 8));
        bounds box = {vec_min(a, b), vec_max(a, b)};
        bool past_an_edge;
        carom_placement expected = box_by_brute_force(g, box, &past_an_edge);
        assert_int_equal(place_box(g, box), expected);
        seen[expected]++;
        past_edges += past_an_edge;
        NAME(region_destroy)(g);
    }
    assert_true(seen[0] > 50 && seen[1] > 50 && seen[2] > 50 && past_edges > 10);
}

TEST(bounds_are_tight_or_infinite)
{
    rng r = {3};
    int finite = 0, infinite = 0;
    for (int trial = 0; trial < 300; trial++) {
        region *g = random_region(&r, CAROM_SIMD_AUTO, random_vec(&r, 10), 1);
        bounds box;
        assert_ok(NAME(region_get_bounds)(g, &box));
        for (int side = 0; side < 2 * DIM; side++) {
            float sign = side < DIM ? -1 : 1, reach = sign * ((float *)&box)[side];
            plane planes[16] = {0};
            memcpy(planes + 1, g->planes, g->plane_count * sizeof(plane));
            AXES(planes[0].normal)[side % DIM] = -sign;
            float step = 1e-5f * (1 + fabsf(reach));
            planes[0].offset = isfinite(reach) ? step - reach : -1000;
            assert_true(isfinite(distance_by_brute_force(planes, g->plane_count + 1, at(0, 0, 0))));
            planes[0].offset = -step / 50 - reach;
            if (isfinite(reach))
                assert_true(
                    isinf(distance_by_brute_force(planes, g->plane_count + 1, at(0, 0, 0))));
            *(isfinite(reach) ? &finite : &infinite) += 1;
        }
        NAME(region_destroy)(g);
    }
    assert_true(finite > 100 && infinite > 100);
}

TEST(a_box_reads_back_as_given_even_with_open_sides)
{
    bounds box = {at(-INFINITY, 0.1f, -3), at(INFINITY, 0.7f, INFINITY)}, found;
    region *g = box_region(box.min, box.max);
    assert_ok(NAME(region_get_bounds)(g, &found));
    assert_memory_equal(&found, &box, sizeof box);
    plane planes[2] = {0};
    size_t count;
    assert_ok(NAME(region_get_planes)(g, planes, 1, &count));
    assert_int_equal(count, DIM);
    assert_true(planes[0].normal.y == -1 && planes[0].offset == -0.1f && planes[1].offset == 0);
    NAME(region_destroy)(g);
}

TEST(a_region_made_of_the_planes_of_another_is_the_same_to_the_bit)
{
    rng r = {7};
    for (int trial = 0; trial < 1000; trial++) {
        region *first = random_region(&r, CAROM_SIMD_AUTO, random_vec(&r, 10), 1), *second;
        assert_ok(NAME(region_create)(NULL, first->planes, first->plane_count, &second));
        assert_int_equal(second->plane_count, first->plane_count);
        assert_memory_equal(second->planes, first->planes, first->plane_count * sizeof(plane));
        NAME(region_destroy)(second);
        NAME(region_destroy)(first);
    }
}

enum { ITEMS = 203 };

typedef struct {
    vec centres[ITEMS];
    float radii[ITEMS];
    bounds boxes[ITEMS];
} items;

/// Half of them lie within a few roundings of a plane, or of touching one.
static void scatter(rng *r, const region *g, vec centre, float size, items *all)
{
    for (size_t k = 0; k < ITEMS; k++) {
        vec point = vec_add(centre, random_vec(r, 3 * size)), half = random_vec(r, size);
        half = vec_max(half, vec_scale(half, -1));
        all->radii[k] = random_between(r, 0, size);
        plane p = g->planes[random_below(r, g->plane_count)];
        float box_reach = vec_dot(half, vec_max(p.normal, vec_scale(p.normal, -1)));
        float heights[] = {0, all->radii[k], box_reach};
        if (k % 6 < 3)
            point =
                vec_add_scaled(point, p.normal, heights[k % 6] - (float)height_of(p, widen(point)));
        all->centres[k] = point;
        all->boxes[k] = (bounds){vec_subtract(point, half), vec_add(point, half)};
    }
}

static carom_status cull(const region *g, cull_kind kind, const items *all, size_t count,
                         uint32_t *kept, size_t capacity, size_t *kept_count)
{
    if (kind == CULL_POINTS)
        return NAME(region_cull_points)(g, all->centres, count, kept, capacity, kept_count);
    if (kind == CULL_BALLS)
        return NAME(region_cull_balls)(g, all->centres, all->radii, count, kept, capacity,
                                       kept_count);
    return NAME(region_cull_boxes)(g, all->boxes, count, kept, capacity, kept_count);
}

static void check_cull(const region *g, cull_kind kind, const items *all, size_t count,
                       size_t capacity)
{
    uint32_t kept[ITEMS + 1];
    kept[capacity] = 12345;
    size_t kept_count, expected = 0;
    assert_ok(cull(g, kind, all, count, kept, capacity, &kept_count));
    assert_int_equal(kept[capacity], 12345);
    for (size_t k = 0; k < count; k++) {
        carom_placement placement = kind == CULL_POINTS ? place_point(g, all->centres[k])
                                    : kind == CULL_BOXES
                                        ? place_box(g, all->boxes[k])
                                        : place_ball(g, all->centres[k], all->radii[k]);
        if (placement != CAROM_OUTSIDE && expected++ < capacity)
            assert_int_equal(kept[expected - 1], k);
    }
    assert_int_equal(kept_count, expected);
}

TEST(culling_keeps_what_classifying_would_at_any_scale)
{
    FOR_EACH_SIMD (simd) {
        rng r = {4};
        for (int trial = 0; trial < 150; trial++) {
            float size = ldexpf(1, (int)random_below(&r, 60) - 30);
            vec centre = random_vec(&r, trial % 2 ? size : 1000 * size);
            region *g = random_region(&r, simd, centre, size);
            items all;
            scatter(&r, g, centre, size, &all);
            for (cull_kind kind = CULL_POINTS; kind <= CULL_BOXES; kind++) {
                check_cull(g, kind, &all, ITEMS, ITEMS);
                check_cull(g, kind, &all, random_below(&r, ITEMS), random_below(&r, 40));
            }
            NAME(region_destroy)(g);
        }
    }
}

TEST(culling_names_what_is_wrong_with_an_item)
{
    FOR_EACH_SIMD (simd) {
        rng r = {5};
        region *g = random_region(&r, simd, vec_splat(0), 1);
        for (size_t k = 0; k < ITEMS; k += 2) {
            items all;
            size_t count = 7;
            scatter(&r, g, vec_splat(0), 1, &all);
            all.radii[k] = -1e-9f;
            assert_int_equal(cull(g, CULL_BALLS, &all, ITEMS, NULL, 0, &count),
                             CAROM_ERROR_BAD_RADIUS);
            all.centres[k].y = k % 4 ? NAN : 2e15f;
            assert_int_equal(cull(g, CULL_POINTS, &all, ITEMS, NULL, 0, &count),
                             k % 4 ? CAROM_ERROR_NOT_FINITE : CAROM_ERROR_TOO_LARGE);
            all.boxes[k].min.x = k % 4 ? 99 : -INFINITY;
            assert_int_equal(cull(g, CULL_BOXES, &all, ITEMS, NULL, 0, &count),
                             k % 4 ? CAROM_ERROR_BAD_BOUNDS : CAROM_ERROR_NOT_FINITE);
            assert_int_equal(count, 7);
        }
        NAME(region_destroy)(g);
    }
}

TEST(a_clipped_segment_holds_just_the_points_inside)
{
    rng r = {6};
    for (int trial = 0; trial < 1000; trial++) {
        region *g = random_region(&r, CAROM_SIMD_AUTO, vec_splat(0), 1);
        vec from = random_vec(&r, 4), to = random_vec(&r, 4);
        NAME(clipped_segment) part;
        assert_ok(NAME(region_clip_segment)(g, from, to, &part));
        for (int k = 0; k <= 32; k++) {
            float along = (float)k / 32;
            dvec point = dvec_add_scaled(widen(from), dvec_between(from, to), along);
            assert_int_equal(part.found && part.enter <= along && along <= part.leave,
                             excess_of(g->planes, g->plane_count, point) <= 0);
        }
        if (part.found && part.enter > 0)
            assert_near(excess_of(g->planes, g->plane_count, widen(part.from)), 0, 1e-6);
        if (part.leave == 1)
            assert_memory_equal(&part.to, &to, sizeof to);
        NAME(region_destroy)(g);
    }
}

static double clipped_area(const region *g, const vec *corners, size_t count)
{
    vec part[32];
    assert_ok(NAME(region_clip_polygon)(g, corners, count, part, COUNT_OF(part), &count));
    double area = 0;
    for (size_t k = 0; k < count; k++) {
        assert_true(excess_of(g->planes, g->plane_count, widen(part[k])) < 1e-5);
        dvec a = widen(part[k]), b = widen(part[(k + 1) % count]);
        area += (a.x * b.y - a.y * b.x) / 2;
    }
    return area;
}

TEST(the_clipped_parts_of_a_polygon_add_up_to_it)
{
    rng r = {7};
    // Concave and clockwise, with an area of 12.
    vec corners[] = {at(0, 0, 1), at(0, 4, 1), at(2, 2, 2), at(4, 4, 3), at(4, 0, 3)};
    for (int trial = 0; trial < 200; trial++) {
        plane cuts[] = {{random_vec(&r, 1), 0.5f}, {random_vec(&r, 1), 1}};
        double area = 0;
        for (int quarter = 0; quarter < 4; quarter++) {
            plane *flipped = &cuts[quarter % 2];
            *flipped = (plane){vec_scale(flipped->normal, -1), -flipped->offset};
            region *g;
            assert_ok(NAME(region_create)(NULL, cuts, 2, &g));
            area += clipped_area(g, corners, COUNT_OF(corners));
            NAME(region_destroy)(g);
        }
        assert_near(area, -12, 1e-5);
    }
}

TEST(bad_planes_are_refused_by_name)
{
    region *g = NULL;
    plane planes[CAROM_MAX_REGION_PLANES + 1] = {
        {at(1, 0, 0), 0}, {at(0, 1, 0), 0}, {at(-1, -1, 0), -1}};
    assert_int_equal(NAME(region_create)(NULL, planes, 3, &g), CAROM_ERROR_EMPTY_REGION);
    assert_int_equal(NAME(region_create)(NULL, planes, 4, &g), CAROM_ERROR_DEGENERATE);
    assert_int_equal(NAME(region_create)(NULL, planes, COUNT_OF(planes), &g), CAROM_ERROR_TOO_MANY);
    assert_int_equal(NAME(region_create)(NULL, NULL, 1, &g), CAROM_ERROR_NULL);
    planes[0].offset = NAN;
    assert_int_equal(NAME(region_create)(NULL, planes, 1, &g), CAROM_ERROR_NOT_FINITE);
    assert_null(g);
    assert_ok(NAME(region_create)(NULL, NULL, 0, &g));
    assert_int_equal(place_ball(g, vec_splat(1e15f), 1e15f), CAROM_INSIDE);
    NAME(region_destroy)(g);
}

TEST(a_failed_allocation_leaks_nothing)
{
    allocation_log log = {.fail_at = 1};
    carom_region_def def = carom_region_def_default();
    def.allocator = logged_allocator(&log);
    region *g = NULL;
    assert_int_equal(NAME(region_create)(&def, NULL, 0, &g), CAROM_ERROR_OUT_OF_MEMORY);
    assert_null(g);
    assert_ok(NAME(region_create)(&def, NULL, 0, &g));
    NAME(region_destroy)(g);
    assert_int_equal(log.calls, 2);
    assert_int_equal(log.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_includes_its_boundary),
        cmocka_unit_test(a_point_is_placed_exactly_where_double_would_round),
        cmocka_unit_test(balls_match_brute_force_even_past_edges_and_corners),
        cmocka_unit_test(boxes_match_brute_force_even_past_edges_and_corners),
        cmocka_unit_test(bounds_are_tight_or_infinite),
        cmocka_unit_test(a_box_reads_back_as_given_even_with_open_sides),
        cmocka_unit_test(a_region_made_of_the_planes_of_another_is_the_same_to_the_bit),
        cmocka_unit_test(culling_keeps_what_classifying_would_at_any_scale),
        cmocka_unit_test(culling_names_what_is_wrong_with_an_item),
        cmocka_unit_test(a_clipped_segment_holds_just_the_points_inside),
        cmocka_unit_test(the_clipped_parts_of_a_polygon_add_up_to_it),
        cmocka_unit_test(bad_planes_are_refused_by_name),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
