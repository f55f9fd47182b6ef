// Shapes against levels. Most levels here are drawn in the plane, and in 3D drawn out along z.
#include "specimens.h"

typedef NAME(level) level;

typedef struct {
    size_t count; ///< Of corners.
    vec corners[DIM * 400];
    rotation tilt;
    vec shift;
    double scale;
    uint32_t flags;
} drawing;

static vec placed(const drawing *d, double x, double y, double z)
{
    dvec point = dvec_scale(widen(xyz(x, y, z)), d->scale > 0 ? d->scale : 1);
    return narrow(dvec_add(widen(d->shift), turned(d->tilt, point)));
}

/// Its front is on its left. In 3D it is two triangles, from z = -4 to 4.
static void draw_wall(drawing *d, double x0, double y0, double x1, double y1)
{
    vec a = placed(d, x0, y0, 4), b = placed(d, x1, y1, 4), c = placed(d, x1, y1, -4);
    const vec corners[] = {a, b, c, a, c, placed(d, x0, y0, -4)};
    for (int k = 0; k < DIM * (DIM - 1); k++)
        d->corners[d->count++] = corners[k];
}

/// Its sides come before its top, so that they win any tie.
static void draw_tile(drawing *d, double left, double right)
{
    draw_wall(d, left, -1.25, left, 0);
    draw_wall(d, right, 0, right, -1.25);
    draw_wall(d, right, -1.25, left, -1.25);
    draw_wall(d, left, 0, right, 0);
}

static level *build(const drawing *d, carom_simd simd)
{
    uint32_t indices[COUNT_OF(d->corners)], flags[COUNT_OF(d->corners)];
    for (uint32_t k = 0; k < COUNT_OF(indices); k++) {
        indices[k] = k;
        flags[k] = d->flags;
    }
    carom_level_def def = carom_level_def_default();
    def.flags = flags;
    def.tags = indices + 7;
    def.simd = simd;
    level *l;
    assert_ok(NAME(level_create)(&def, d->corners, d->count, indices, d->count / DIM, &l));
    return l;
}

static NAME(hit) cast(const drawing *d, shape s, pose start, vec move)
{
    level *l = build(d, CAROM_SIMD_AUTO);
    NAME(hit) hit;
    assert_ok(NAME(level_cast_shape)(l, &s, start, move, NULL, &hit));
    NAME(level_destroy)(l);
    return hit;
}

static size_t collide(const drawing *d, shape s, pose where, NAME(level_contact) contacts[4])
{
    level *l = build(d, CAROM_SIMD_AUTO);
    size_t count;
    bool overlaps;
    assert_ok(NAME(level_collide_shape)(l, &s, where, NULL, contacts, 4, &count));
    assert_ok(NAME(level_overlaps_shape)(l, &s, where, NULL, &overlaps));
    assert_int_equal(overlaps, count > 0);
    NAME(level_destroy)(l);
    return count;
}

TEST(a_box_lands_on_the_last_sliver_of_a_ledge)
{
    drawing d = {0};
    draw_wall(&d, 0, 0, 2, 0);
    NAME(hit) hit = cast(&d, NAME(box)(vec_splat(0.5f)), at(2.5 - 1.0 / 64, 1.5, 1), xyz(0, -2, 0));
    assert_true(hit.found && !hit.started_inside && hit.surface == 0 && hit.tag == 7);
    assert_near(hit.fraction, 0.5, 0);
    assert_vec_near(hit.normal, xyz(0, 1, 0), 0);
    assert_vec_near(hit.face_normal, xyz(0, 1, 0), 0);
    assert_vec_near(hit.point, xyz(2 - 1.0 / 128, 0, 1), 1e-6);
    assert_true(hit.safe_position.y > 0.5f && hit.safe_position.y < 0.50001f);
    assert_false(cast(&d, NAME(box)(vec_splat(0.5f)), at(2.5, 1.5, 0), xyz(0, -2, 0)).found);
}

TEST(a_tip_that_lands_right_on_a_seam_gets_the_floors_normal)
{
    drawing d = {0};
    draw_wall(&d, -9, 0, 0, 0);
    draw_wall(&d, 0, 0, 9, 0);
    for (int k = 0; k < 7 * 7 * 3; k++) {
        int lean = k / 49 - 1, drift = k / 7 % 7 - 3;
        vec tip = xyz(k % 7 - 3, -1, lean), move = xyz(drift, -3, 0);
        pose start = {.position = vec_scale(vec_add(tip, move), -1)};
        NAME(hit) hit = cast(&d, NAME(capsule)(tip, 0), start, vec_scale(move, 2));
        assert_near(hit.fraction, 0.5, 1e-6);
        assert_vec_near(hit.normal, xyz(0, 1, 0), 1e-6);
    }
}

TEST(a_ray_that_skims_a_floor_is_safe_near_where_it_stops)
{
    drawing d = {.shift = xyz(0, 8, 0)};
    draw_wall(&d, -20, 0, 20, 0);
    draw_wall(&d, 8, -1, 8, 1);
    pose start = {.position = xyz(-8, nextafterf(8, 9), 1)};
    NAME(hit) hit = cast(&d, NAME(ball)(0), start, xyz(17, 8 - start.position.y, 0));
    assert_true(hit.found && hit.safe_position.x < 8 && hit.safe_position.y > 8);
    assert_vec_near(hit.safe_position, xyz(8, 8, 1), 1e-4);
}

TEST(a_capsules_cap_meets_the_end_of_a_wall)
{
    drawing d = {0};
    draw_wall(&d, 0, 2.6, 9, 2.6);
    NAME(hit) hit = cast(&d, NAME(capsule)(xyz(0, 1, 0), 1), at(-5, 1, 0), xyz(10, 0, 0));
    assert_near(hit.fraction, 0.42, 1e-6);
    assert_vec_near(hit.normal, xyz(-0.8, -0.6, 0), 1e-6);
    assert_vec_near(hit.face_normal, xyz(0, -1, 0), 0);
    assert_vec_near(hit.point, xyz(0, 2.6, 0), 1e-6);
}

TEST(boxes_that_share_only_a_corner_pass_each_other)
{
    drawing d = {0};
    draw_tile(&d, 1, 2);
    shape box = NAME(box)(vec_splat(0.5f));
    assert_false(cast(&d, box, at(0.5, 0.5, 0), xyz(-1, -1, 0)).found);
    assert_false(cast(&d, box, at(0.5, 0.5, 0), xyz(1, 0, 0)).found);
    assert_true(cast(&d, box, at(0.5, 0.5, 0), xyz(1, -1, 0)).found);
}

TEST(a_touching_shape_slides_over_seams_on_level_and_sloping_floors)
{
    const vec kite[] = {xyz(0, -1, 0), xyz(1, -1, 1), xyz(1, -1, -1), xyz(-1, 1, 0)};
    NAME(hull) * hull;
    assert_ok(NAME(hull_create)(NULL, kite, 4, &hull));
    const shape shapes[] = {NAME(box)(vec_splat(1)), NAME(capsule)(xyz(0, 0.5, 0), 0.5f),
                            NAME(capsule)(xyz(1, 0, 1), 1), NAME(capsule)(xyz(0, 1, 0), 0),
                            NAME(hull_shape)(hull)};
    for (size_t k = 0; k < 2 * COUNT_OF(shapes); k++) {
        // On a slope of 4 in 3, multiples of 1.25 are still floats.
        drawing d = {.tilt = twice_the_angle_of(2, (float)(k % 2))};
        for (int tile = 0; tile < 6; tile++)
            draw_tile(&d, 1.25 * tile, 1.25 * (tile + 1));
        pose start = {k % 2 ? xyz(-0.5, 1, 0) : xyz(0.5, 1, 0), d.tilt};
        NAME(hit) hit = cast(&d, shapes[k / 2], start, placed(&d, 5, 0, 1));
        assert_false(hit.found);
        assert_vec_near(hit.safe_position, vec_add(start.position, placed(&d, 5, 0, 1)), 0);
        hit = cast(&d, shapes[k / 2], start, placed(&d, 1.25, -5, 0));
        assert_true(hit.found && !hit.started_inside && hit.fraction == 0);
        assert_vec_near(hit.normal, placed(&d, 0, 1, 0), 1e-6);
    }
    NAME(hull_destroy)(hull);
}

TEST(a_box_pressed_down_at_a_seam_feels_the_floor)
{
    drawing d = {0};
    draw_tile(&d, 1, 2);
    draw_tile(&d, 0, 1);
    for (int k = 1; k < 4; k++) {
        NAME(hit) hit = cast(&d, NAME(box)(vec_splat(0.25f)), at(0.75, 0.25, 0), xyz(2, -k, 0));
        assert_true(hit.found && hit.fraction == 0 && hit.surface < DIM - 1);
        assert_vec_near(hit.normal, xyz(0, 1, 0), 0);
    }
}

TEST(a_start_at_some_depth_gives_the_way_out_of_the_deepest_surface)
{
    drawing d = {0};
    draw_wall(&d, -4, 0, 4, 0);
    draw_wall(&d, 1, -4, 1, 4);
    NAME(hit) hit = cast(&d, NAME(box)(vec_splat(0.5f)), at(0.75, 0.375, 0), xyz(-1, 1, 0));
    assert_true(hit.started_inside && hit.fraction == 0 && hit.surface >= DIM - 1);
    assert_vec_near(hit.normal, xyz(-1, 0, 0), 0);
    assert_vec_near(hit.safe_position, xyz(0.75, 0.375, 0), 0);
}

TEST(a_one_way_surface_stops_only_what_comes_against_its_front)
{
    drawing d = {.flags = CAROM_SURFACE_ONE_WAY};
    draw_wall(&d, 0, 0, 2, 0);
    shape box = NAME(box)(vec_splat(0.5f));
    assert_near(cast(&d, box, at(1, 1, 0), xyz(0, -2, 0)).fraction, 0.25, 0);
    assert_false(cast(&d, box, at(1, -1, 0), xyz(0, 2, 0)).found);
    assert_false(cast(&d, box, at(1, 0.25, 0), xyz(0, 2, 0)).found);
    assert_false(cast(&d, box, at(-1, 0.25, 0), xyz(4, 0, 0)).found);
    NAME(level_contact) contacts[4];
    assert_int_equal(collide(&d, box, at(1, -0.25, 0), contacts), 0);
}

TEST(a_needle_cannot_pass_between_two_walls)
{
    drawing d = {0};
    draw_wall(&d, -1, 0, 0, 0);
    draw_wall(&d, 0, 0, 1, 0);
    NAME(hit) hit = cast(&d, NAME(capsule)(xyz(0, 1, 0), 0), at(0, 2, 0), xyz(0, -4, 0));
    assert_near(hit.fraction, 0.25, 1e-7);
    assert_true(hit.surface < DIM - 1 && hit.safe_position.y > 1);
}

TEST(a_ball_over_two_tiles_has_one_contact)
{
    drawing d = {0};
    draw_tile(&d, 0, 1);
    draw_tile(&d, 1, 2);
    NAME(level_contact) contacts[4];
    assert_int_equal(collide(&d, NAME(ball)(0.42f), at(0.91, 0.40, 0), contacts), 1);
    assert_int_equal(contacts[0].manifold.count, 1);
    assert_near(contacts[0].manifold.depth, 0.02, 1e-7);
    assert_vec_near(contacts[0].manifold.normal, xyz(0, 1, 0), 0);
}

TEST(a_sunken_boxs_contact_runs_on_over_a_seam)
{
    drawing d = {0};
    draw_tile(&d, 0, 2);
    draw_tile(&d, 2, 4);
    NAME(level_contact) contacts[4];
    assert_int_equal(collide(&d, NAME(box)(vec_splat(0.5f)), at(1.625, 0.25, 0), contacts), 1);
    float rightmost = 0;
    for (uint32_t k = 0; k < contacts[0].manifold.count; k++)
        rightmost = max_float(rightmost, contacts[0].manifold.points[k].x);
    assert_near(rightmost, 2.125, 1e-6);
}

TEST(a_shape_in_a_tiled_corner_feels_only_the_floor_and_the_wall)
{
    rng r = {3};
    const shape shapes[] = {NAME(box)(vec_splat(0.5f)), NAME(ball)(0.5f),
                            NAME(capsule)(xyz(0.25, 0.25, 0), 0.25f)};
    for (int trial = 0; trial < 300 * EFFORT; trial++) {
        bool exact = trial % 4 == 0, in_corner = random_below(&r, 2);
        drawing d = {.tilt = exact ? (rotation){0} : random_rotation(&r, trial % 2)};
        for (int tile = 0; tile < 24; tile++)
            draw_tile(&d, 0.125 * tile, 0.125 * (tile + 1));
        draw_wall(&d, 3, 0, 3, 0.75);
        draw_wall(&d, 3, 0.75, 3, 3);
        double sunk = exact ? 0 : random_between(&r, 0.001, 0.1);
        double x = in_corner ? 2.5 + sunk / 2 : 1 + random_below(&r, 64) / 64.0;
        NAME(level_contact) contacts[4];
        pose where = {placed(&d, x, 0.5 - sunk, 0), d.tilt};
        assert_int_equal(collide(&d, shapes[trial % 3], where, contacts), 1 + in_corner);
        const NAME(manifold) *floor = &contacts[0].manifold;
        assert_vec_near(floor->normal, placed(&d, 0, 1, 0), 1e-3);
        assert_near(floor->depth, sunk, 1e-4);
        assert_true(!exact || floor->count == (trial % 3 == 0 ? 2 * (DIM - 1) : 1));
        if (in_corner)
            assert_vec_near(contacts[1].manifold.normal, placed(&d, -1, 0, 0), 1e-3);
    }
}

static cloud surface_cloud(const drawing *d, size_t index)
{
    cloud c = {.count = DIM};
    FOR_EACH_AXIS (k)
        c.points[k] = widen(d->corners[DIM * index + (size_t)k]);
    return c;
}

static double distance_to_level(const drawing *d, const cloud *c)
{
    double least = INFINITY;
    for (size_t k = 0; k < d->count / DIM; k++) {
        cloud f = surface_cloud(d, k);
        least = min_double(least, reference_distance(c, &f));
    }
    return least;
}

static void check_hit(const drawing *d, const specimen *s, pose start, vec move, NAME(hit) hit)
{
    double radius = s->shape.radius;
    cloud first = posed(s, start.rotation, widen(start.position));
    double depth = radius - distance_to_level(d, &first);
    assert_true(hit.started_inside ? depth > 0 : depth < 1e-9);
    if (hit.started_inside)
        return;
    dvec way = dvec_scale(widen(move), hit.fraction), stop = dvec_add(widen(start.position), way);
    cloud path = swept(first, way), safe = posed(s, start.rotation, widen(hit.safe_position));
    assert_near(min_double(distance_to_level(d, &path) - radius, 0), 0, 1e-5);
    assert_near(min_double(distance_to_level(d, &safe) - radius, 0), 0, 1e-9);
    assert_vec_near(hit.safe_position, narrow(stop), 1e-3);
    if (!hit.found)
        return;
    cloud last = posed(s, start.rotation, stop), f = surface_cloud(d, hit.surface);
    dvec weighted = {0};
    FOR_EACH_AXIS (k)
        weighted = dvec_add_scaled(weighted, f.points[k], AXES(hit.weights)[k]);
    assert_vec_near(narrow(weighted), hit.point, 1e-5);
    assert_near(distance_from(&last, widen(hit.point)), radius, 1e-5);
    bool is_ray = radius == 0 && core_of_shape(&s->shape, start.rotation).magnitude == 0;
    if (!is_ray) // A ray in line with a surface has the reverse of its move as the normal.
        assert_near(gap_along(&last, &f, widen(hit.normal)), radius, 1e-5);
}

TEST(casts_among_scattered_surfaces_match_the_reference_on_every_instruction_set)
{
    for (uint64_t seed = 0; seed < EFFORT * (DIM == 2 ? 1500 : 400); seed++) {
        rng r = {seed << 20};
        vec (*draw)(rng *, double) = seed % 2 ? lattice_vec : random_vec;
        drawing d = {0};
        while (d.count < 5 * DIM)
            d.corners[d.count++] = draw(&r, 4);
        specimen s = random_specimen(&r, 1, seed % 2);
        pose start = {.position = draw(&r, 4)};
        start.rotation = random_rotation(&r, seed % 2);
        vec move = vec_subtract(draw(&r, 2), start.position);
        NAME(hit) expected = cast(&d, s.shape, start, move), hit;
        check_hit(&d, &s, start, move, expected);
        FOR_EACH_SIMD (simd) {
            level *l = build(&d, simd);
            assert_ok(NAME(level_cast_shape)(l, &s.shape, start, move, NULL, &hit));
            assert_memory_equal(&hit.fraction, &expected.fraction,
                                sizeof hit - offsetof(NAME(hit), fraction));
            assert_ok(
                NAME(level_cast_shape)(l, &s.shape, start, move, &(carom_filter){1, 2}, &hit));
            assert_false(hit.found);
            NAME(level_destroy)(l);
        }
        NAME(hull_destroy)(s.hull);
    }
}

/// A room with a sharp wedge, a spur and a wall in many pieces, closed at both ends in 3D.
static void draw_room(drawing *d)
{
    double x[37] = {12, -4, -4, -2, -4}, y[37] = {-4, 4, 0, -1, -2};
    for (int k = 5; k < 37; k++) {
        x[k] = -4 + (k - 5) / 8.0;
        y[k] = -4;
    }
    for (int k = 0; k < 37; k++) {
        int next = (k + 1) % 37;
        draw_wall(d, x[k], y[k], x[next], y[next]);
        for (int z = -4; DIM == 3 && z <= 4; z += 8) {
            d->corners[d->count++] = placed(d, 0, -1, z);
            d->corners[d->count++] = placed(d, x[k], y[k], z);
            d->corners[d->count++] = placed(d, x[next], y[next], z);
        }
    }
}

/// Whether a ray from `point` crosses an odd number of surfaces.
static bool is_enclosed(const drawing *d, dvec point, dvec direction)
{
    bool odd = false;
    for (const vec *corners = d->corners; corners < d->corners + d->count; corners += DIM) {
        dvec ways[DIM];
        FOR_EACH_AXIS (k)
            ways[k] = dvec_subtract(widen(corners[k]), point);
        bool crosses = true;
        FOR_EACH_AXIS (k) {
            dvec side = normal_to(ways[(k + 1) % DIM], ways[(k + 2) % DIM]);
            crosses &= dvec_dot(side, direction) * dvec_dot(side, ways[k]) > 0;
        }
        odd ^= crosses;
    }
    return odd;
}

static void walk_round(const drawing *d, const shape *s, rng *r)
{
    level *l = build(d, CAROM_SIMD_AUTO);
    pose now = {placed(d, 0.5, -1.25, 0), random_below(r, 2) ? d->tilt : random_rotation(r, false)};
    core c = core_of_shape(s, now.rotation);
    vec move = {0};
    for (int step = 0; step < 60; step++) {
        if (step % 8 == 0)
            move = random_vec(r, d->scale * (1 << random_below(r, 10)));
        else if (step % 8 == 4)
            move = vec_subtract(d->corners[random_below(r, d->count)], now.position);
        NAME(hit) hit;
        assert_ok(NAME(level_cast_shape)(l, s, now, move, NULL, &hit));
        assert_false(hit.started_inside);
        now.position = hit.safe_position;
        move = vec_add_scaled(move, hit.normal, -vec_dot(move, hit.normal));
        dvec centre = dvec_add(widen(now.position), core_inner_point(&c));
        assert_true(is_enclosed(d, centre, widen(random_vec(r, 1))));
    }
    NAME(level_destroy)(l);
}

TEST(chains_of_casts_from_safe_positions_never_leave_a_closed_level)
{
    for (uint64_t seed = 0; seed < EFFORT * (DIM == 2 ? 600 : 200); seed++) {
        rng r = {seed << 20};
        drawing d = {.tilt = random_rotation(&r, seed % 2)};
        d.scale = ldexp(1, (int)random_below(&r, 21) - 10);
        d.shift = lattice_vec(&r, seed % 3 ? 0 : 2048 * d.scale);
        draw_room(&d);
        specimen s = random_specimen(&r, d.scale / (seed % 5 ? 2 : 4096), seed % 2);
        walk_round(&d, &s.shape, &r);
        NAME(hull_destroy)(s.hull);
    }
}

TEST(a_small_box_glides_over_the_seams_of_a_huge_floor)
{
    rng r = {9};
    drawing d = {.scale = 2500};
    draw_tile(&d, -4, 0);
    draw_tile(&d, 0, 4);
    shape cube = NAME(box)(vec_splat(0.5f));
    for (int trial = 0; trial < 500 * EFFORT; trial++) {
        core box = core_of_shape(&cube, random_rotation(&r, trial % 2));
        double gap = 2e-7;
        dvec start = widen(xyz(-2, 0, random_between(&r, -1, 1))), move = widen(xyz(4, 0, 1));
        start.y = gap - core_support(&box, (dvec){.y = -1}).y;
        for (size_t k = 0; k < d.count; k += DIM) {
            surface f = {0};
            memcpy(f.corners, d.corners + k, sizeof f.corners);
            core floor = core_of_surface(&f);
            assert_true(core_sweep(&box, &floor, start, move, 0.98 * gap, 1) == INFINITY);
            separation s = core_separation(&box, &floor, start);
            assert_true(s.distance > 1.001 * gap || s.normal.y > 1 - 1e-12);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_lands_on_the_last_sliver_of_a_ledge),
        cmocka_unit_test(a_tip_that_lands_right_on_a_seam_gets_the_floors_normal),
        cmocka_unit_test(a_ray_that_skims_a_floor_is_safe_near_where_it_stops),
        cmocka_unit_test(a_capsules_cap_meets_the_end_of_a_wall),
        cmocka_unit_test(boxes_that_share_only_a_corner_pass_each_other),
        cmocka_unit_test(a_touching_shape_slides_over_seams_on_level_and_sloping_floors),
        cmocka_unit_test(a_box_pressed_down_at_a_seam_feels_the_floor),
        cmocka_unit_test(a_start_at_some_depth_gives_the_way_out_of_the_deepest_surface),
        cmocka_unit_test(a_one_way_surface_stops_only_what_comes_against_its_front),
        cmocka_unit_test(a_needle_cannot_pass_between_two_walls),
        cmocka_unit_test(a_ball_over_two_tiles_has_one_contact),
        cmocka_unit_test(a_sunken_boxs_contact_runs_on_over_a_seam),
        cmocka_unit_test(a_shape_in_a_tiled_corner_feels_only_the_floor_and_the_wall),
        cmocka_unit_test(
            casts_among_scattered_surfaces_match_the_reference_on_every_instruction_set),
        cmocka_unit_test(chains_of_casts_from_safe_positions_never_leave_a_closed_level),
        cmocka_unit_test(a_small_box_glides_over_the_seams_of_a_huge_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
