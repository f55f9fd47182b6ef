// Hulls, bad input, and pairs whose answers follow from arithmetic.
#include "specimens.h"
#include "support/failing_allocator.h"

static NAME(manifold) collide(shape first, pose first_pose, shape second, pose second_pose)
{
    NAME(manifold) m;
    assert_ok(NAME(shapes_collide)(&first, first_pose, &second, second_pose, &m));
    return m;
}

TEST(a_capsule_leans_on_the_corner_of_a_box)
{
    NAME(manifold)
    m = collide(NAME(box)(vec_splat(1)), at(0, 0, 0), NAME(capsule)(xyz(0.375, -0.5, 0), 0.7f),
                at(1.375, 1.5, 0));
    assert_near(m.depth, 0.1, 1e-6);
    assert_vec_near(m.normal, xyz(0.8, 0.6, 0), 1e-6);
    assert_int_equal(m.count, 1);
    assert_vec_near(m.points[0], xyz(1, 1, 0), 1e-6);
}

TEST(a_capsule_right_through_a_box_leaves_by_the_nearer_side)
{
    NAME(manifold)
    m = collide(NAME(box)(vec_splat(1)), at(0, 0, 0), NAME(capsule)(xyz(0, 3, 0), 0.25f),
                at(0.25, 0, 0));
    assert_near(m.depth, 1, 0);
    assert_vec_near(m.normal, xyz(1, 0, 0), 0);
    assert_int_equal(m.count, 2);
    assert_near(m.points[0].y * m.points[1].y, -1, 0);
}

TEST(turned_cubes_touch_face_to_face)
{
    shape cube = NAME(box)(vec_splat(0.5f));
    rotation r = twice_the_angle_of(2, 1);
    NAME(gap) gap;
    assert_ok(NAME(shapes_distance)(&cube, (pose){xyz(0, 0, 0), r}, &cube,
                                    (pose){xyz(0.6, 0.8, 0), r}, &gap));
    assert_near(gap.distance, 0, 1e-7);
    assert_vec_near(gap.normal, xyz(0.6, 0.8, 0), 1e-6);

    cube = NAME(box)(vec_splat(2.5f));
    NAME(manifold) m = collide(cube, (pose){xyz(0, 0, 0), r}, cube, (pose){xyz(3, 4, 0), r});
    assert_near(m.depth, 0, 0);
    assert_int_equal(m.count, 2 * (DIM - 1));
}

TEST(two_moving_boxes_meet_at_the_middle_of_their_shared_face)
{
    shape box = NAME(box)(vec_splat(1));
    NAME(meeting) m;
    assert_ok(NAME(shapes_meet)(&box, at(0, 0, 0), xyz(4, 0, 0), &box, at(6, 1, 0.5),
                                xyz(-12, 0, 0), &m));
    assert_true(m.found && !m.started_inside);
    assert_near(m.fraction, 0.25, 0);
    assert_vec_near(m.normal, xyz(1, 0, 0), 0);
    assert_vec_near(m.point, xyz(2, 0.5, 0.25), 1e-6);
}

TEST(a_face_that_rounding_has_folded_still_gives_a_whole_contact)
{
    rng r = {5};
    for (int trial = 0; trial < 50; trial++) {
        rotation tilt = random_rotation(&r, false);
        vec corners[8];
        for (int k = 0; k < 8; k++)
            corners[k] = narrow(turned(tilt, widen(xyz(k & 1, k >> 1 & 1, k >> 2))));
        NAME(hull) * hull;
        assert_ok(NAME(hull_create)(NULL, corners, 8, &hull));
        pose floor = {narrow(turned(tilt, widen(xyz(0, -2.99, 0)))), tilt};
        shape cube = NAME(hull_shape)(hull), slab = NAME(box)(vec_splat(3));
        assert_int_equal(collide(slab, floor, cube, at(0, 0, 0)).count, 2 * (DIM - 1));
        NAME(hull_destroy)(hull);
    }
}

static void check_faces(const NAME(hull) * hull, const vec *points, size_t count)
{
    vec vertices[CAROM_MAX_HULL_VERTICES], normal;
    uint32_t ring[CAROM_MAX_HULL_VERTICES];
    size_t sides = 0, n;
    assert_ok(NAME(hull_get_vertices)(hull, vertices, COUNT_OF(vertices), &n));
    const carom_hull_stats *stats = NAME(hull_get_stats)(hull);
    for (uint32_t face = 0; face < stats->faces; face++) {
        assert_ok(NAME(hull_get_face)(hull, face, &normal, ring, COUNT_OF(ring), &n));
        sides += n;
        vec first = vertices[ring[0]];
        dvec winding = normal_to(dvec_between(first, vertices[ring[1]]),
                                 dvec_between(first, vertices[ring[n - 1]]));
        assert_true(dvec_dot(winding, widen(normal)) > -1e-15);
        for (size_t k = 0; k < n; k++)
            assert_near(dvec_dot(dvec_between(first, vertices[ring[k]]), widen(normal)), 0, 1e-6);
        for (size_t k = 0; k < count; k++)
            assert_true(dvec_dot(dvec_between(first, points[k]), widen(normal)) < 1e-6);
    }
    if (stats->faces > 0) {
        assert_int_equal(sides, 2 * stats->edges);
        assert_int_equal(stats->vertices + (DIM - 2) * stats->faces, stats->edges + 2 * (DIM - 2));
    }
}

TEST(a_needle_of_a_hull_is_touched_only_along_its_length)
{
    rng r = {5};
    shape slab = NAME(box)(xyz(9, 1, 9));
    for (int k = 0; k < 200; k++) {
        // Rounding takes the points just out of line.
        vec points[5], way = random_vec(&r, 1), middle = random_vec(&r, 1);
        way.y = middle.y = 0;
        for (int i = 0; i < 5; i++)
            points[i] = vec_add(middle, vec_scale(way, 0.3f * (float)(i - 2)));
        NAME(hull) * hull;
        assert_ok(NAME(hull_create)(NULL, points, COUNT_OF(points), &hull));
        shape needle = NAME(hull_shape)(hull);
        NAME(manifold) m;
        NAME(meeting) meeting;
        assert_ok(NAME(shapes_collide)(&needle, at(0, 0, 0), &slab, at(0, -0.9, 0), &m));
        assert_true(m.count >= 2);
        for (uint32_t i = 0; i < m.count; i++)
            assert_vec_near(m.points[i], middle, 0.6 * dvec_length(widen(way)) + 1e-5);
        assert_vec_near(vec_add(m.points[0], m.points[1]), vec_scale(middle, 2), 1e-4);
        assert_ok(NAME(shapes_meet)(&needle, at(0, 0, 0), xyz(0, 0, 0), &slab, at(0, -2, 0),
                                    xyz(0, 2, 0), &meeting));
        assert_vec_near(meeting.point, middle, 0.21 * dvec_length(widen(way)));
        NAME(hull_destroy)(hull);
    }
}

TEST(a_hull_holds_its_cloud_whatever_the_order_and_however_flat)
{
    for (uint64_t seed = 0; seed < 1500 * EFFORT; seed++) {
        rng r = {seed << 20};
        vec points[40], reversed[40], spans[DIM];
        size_t count = 1 + random_below(&r, COUNT_OF(points));
        FOR_EACH_AXIS (k)
            spans[k] = lattice_vec(&r, 1);
        rotation blur = random_rotation(&r, seed % 3 > 0);
        for (size_t i = 0; i < count; i++) {
            vec shares = (seed % 5 ? lattice_vec : random_vec)(&r, 0.5), point = {0};
            FOR_EACH_AXIS (k)
                point = vec_add_scaled(point, spans[k], AXES(shares)[k]);
            points[i] = reversed[count - 1 - i] = narrow(turned(blur, widen(point)));
        }
        NAME(hull) * hull, *twin;
        assert_ok(NAME(hull_create)(NULL, points, count, &hull));
        assert_ok(NAME(hull_create)(NULL, reversed, count, &twin));
        assert_true(hull_hash(hull) == hull_hash(twin));
        check_faces(hull, points, count);
        shape s = NAME(hull_shape)(hull);
        for (size_t k = 0; k < count; k++) {
            bool inside;
            assert_ok(NAME(shape_contains)(&s, at(0, 0, 0), points[k], &inside));
            assert_true(inside);
        }
        NAME(hull_destroy)(hull);
        NAME(hull_destroy)(twin);
    }
}

TEST(a_block_of_points_is_its_corners_in_as_many_dimensions_as_it_has)
{
    uint64_t last_hash = 0;
    for (size_t dimensions = 0; dimensions <= DIM; dimensions++) {
        vec points[64];
        for (int k = 0; k < 64; k++) {
            int u = dimensions > 0 ? k & 3 : 0, v = dimensions > 1 ? k >> 2 & 3 : 0;
            points[k] = xyz(u + v, u - v, u + (dimensions > 2 ? k >> 4 : 0));
        }
        NAME(hull) * hull;
        assert_ok(NAME(hull_create)(NULL, points, 64, &hull));
        const carom_hull_stats *stats = NAME(hull_get_stats)(hull);
        assert_int_equal(stats->dimensions, dimensions);
        assert_int_equal(stats->vertices, 1u << dimensions);
        assert_int_equal(stats->edges, (dimensions << dimensions) / 2);
        uint32_t ends[2];
        for (uint32_t k = 0; k < stats->edges; k++) {
            assert_ok(NAME(hull_get_edge)(hull, k, ends));
            assert_true(ends[0] != ends[1] && max_size(ends[0], ends[1]) < stats->vertices);
        }
        assert_int_equal(NAME(hull_get_edge)(hull, (uint32_t)stats->edges, ends),
                         CAROM_ERROR_BAD_INDEX);
        assert_true(hull_hash(hull) != last_hash);
        last_hash = hull_hash(hull);
        NAME(hull_destroy)(hull);
    }
}

TEST(a_hull_has_room_for_its_stated_vertices_and_no_more)
{
    vec points[CAROM_MAX_HULL_VERTICES + 1];
    for (int k = 0; k <= CAROM_MAX_HULL_VERTICES; k++)
        points[k] = xyz(k, k * k, k * k * k);
    NAME(hull) *hull = NULL;
    assert_int_equal(NAME(hull_create)(NULL, points, COUNT_OF(points), &hull),
                     CAROM_ERROR_TOO_MANY);
    assert_int_equal(NAME(hull_create)(NULL, points, CAROM_MAX_HULL_POINTS + 1, &hull),
                     CAROM_ERROR_TOO_MANY);
    assert_null(hull);
    assert_ok(NAME(hull_create)(NULL, points, CAROM_MAX_HULL_VERTICES, &hull));
    assert_int_equal(NAME(hull_get_stats)(hull)->vertices, CAROM_MAX_HULL_VERTICES);
    shape s = NAME(hull_shape)(hull);
    assert_true(collide(s, at(0, 0, 0), s, at(0, 0, 0)).depth > 0);
    NAME(hull_destroy)(hull);
}

TEST(a_hull_survives_each_failed_allocation)
{
    const vec points[] = {xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)};
    carom_status status = CAROM_ERROR_OUT_OF_MEMORY;
    for (size_t fail_at = 1; status != CAROM_OK; fail_at++) {
        allocation_log log = {.fail_at = fail_at};
        carom_hull_def def = carom_hull_def_default();
        def.allocator = logged_allocator(&log);
        NAME(hull) *hull = NULL;
        status = NAME(hull_create)(&def, points, COUNT_OF(points), &hull);
        assert_int_equal(status, allocation_failed(&log) ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
        NAME(hull_destroy)(hull);
        assert_int_equal(log.live_bytes, 0);
    }
}

TEST(bad_shapes_and_poses_are_refused_by_cause)
{
    const struct {
        shape shape;
        pose pose;
        carom_status status;
    } cases[] = {
        {NAME(ball)(-1), at(0, 0, 0), CAROM_ERROR_BAD_RADIUS},
        {NAME(box)(xyz(1, -1, 1)), at(0, 0, 0), CAROM_ERROR_BAD_SHAPE},
        {NAME(capsule)(xyz(NAN, 0, 0), 1), at(0, 0, 0), CAROM_ERROR_NOT_FINITE},
        {NAME(hull_shape)(NULL), at(0, 0, 0), CAROM_ERROR_NULL},
        {{.kind = (carom_shape_kind)9}, at(0, 0, 0), CAROM_ERROR_BAD_SHAPE},
        {NAME(ball)(1), at(1e20, 0, 0), CAROM_ERROR_TOO_LARGE},
        {NAME(ball)(1), {.rotation = rotation_from(0, INFINITY, 0, 0)}, CAROM_ERROR_NOT_FINITE},
    };
    shape ball = NAME(ball)(1);
    bool overlap;
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        assert_int_equal(
            NAME(shapes_overlap)(&ball, at(0, 0, 0), &cases[k].shape, cases[k].pose, &overlap),
            cases[k].status);
    NAME(hull) * hull;
    vec point = xyz(0, NAN, 0);
    assert_int_equal(NAME(hull_create)(NULL, &point, 0, &hull), CAROM_ERROR_BAD_SHAPE);
    assert_int_equal(NAME(hull_create)(NULL, &point, 1, &hull), CAROM_ERROR_NOT_FINITE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capsule_leans_on_the_corner_of_a_box),
        cmocka_unit_test(a_capsule_right_through_a_box_leaves_by_the_nearer_side),
        cmocka_unit_test(turned_cubes_touch_face_to_face),
        cmocka_unit_test(two_moving_boxes_meet_at_the_middle_of_their_shared_face),
        cmocka_unit_test(a_face_that_rounding_has_folded_still_gives_a_whole_contact),
        cmocka_unit_test(a_needle_of_a_hull_is_touched_only_along_its_length),
        cmocka_unit_test(a_hull_holds_its_cloud_whatever_the_order_and_however_flat),
        cmocka_unit_test(a_block_of_points_is_its_corners_in_as_many_dimensions_as_it_has),
        cmocka_unit_test(a_hull_has_room_for_its_stated_vertices_and_no_more),
        cmocka_unit_test(a_hull_survives_each_failed_allocation),
        cmocka_unit_test(bad_shapes_and_poses_are_refused_by_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
