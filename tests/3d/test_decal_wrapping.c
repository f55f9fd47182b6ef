// What a decal covers, on surfaces of every kind.
#include "decals.h"

TEST(a_decal_wraps_round_inner_and_outer_corners_whatever_their_cuts_and_winding)
{
    rng r = {1};
    for (int trial = 0; trial < 60; trial++) {
        float rise = trial % 2 ? 4 : -4;
        int cuts = 1 + trial / 4;
        begin_with_floor(cuts);
        add_flap(0, rise, trial % 4 < 2 ? cuts : 1 + (int)random_below(&r, 20));
        jumble(&r);
        measures m = stick(NULL, near_the_end, z_axis);
        assert_near(m.area_facing[1], 0.75, 1e-5);
        assert_near(m.area_facing[rise > 0 ? 3 : 0], 0.25, 1e-5);
        assert_near(m.bounds.min.y + m.bounds.max.y, rise / 16, 1e-6);
    }
}

TEST(a_decal_climbs_stairs_of_t_junctions)
{
    scene.count = 0;
    add_stairs(&scene, 16, 0.125f, 3);
    measures m = stick(NULL, (vec){0.1f, 1.001f, -0.9f}, z_axis);
    assert_near(m.area_facing[1], 0.5, 1e-5);
    assert_near(m.area_facing[2], 0.5, 1e-5);
}

TEST(a_decal_that_spills_over_the_side_of_stairs_is_not_stretched)
{
    rng r = {10};
    scene.count = 0;
    add_stairs(&scene, 16, 0.125f, 2);
    for (int k = 0; k < 16; k++)
        add_sheet(&scene, (vec){1, 0, (float)k / -8}, (vec){0, 0, -0.125f},
                  (vec){0, (float)(k + 1) / 8, 0}, 1);
    for (int trial = 0; trial < 30; trial++) {
        vec at = {random_between(&r, 0.6, 0.95), 1.001f, random_between(&r, -0.99, -0.89)};
        measures m = stick(NULL, at, z_axis);
        // The side is a short cut to a little more of the farthest steps.
        assert_true(m.area_facing[1] + m.area_facing[2] > 1.5 - at.x - 1e-5);
        assert_near(m.bounds.min.x, at.x - 0.5, 1e-6);
        assert_true(m.area_facing[0] > 0);
    }
}

TEST(a_decal_winds_round_a_cylinder_and_stops_where_it_meets_itself)
{
    for (int sides = 3; sides < 200; sides += 1 + sides / 2) {
        scene.count = 0;
        add_cylinder(&scene, sides, 0.3, 2);
        assert_near(stick(NULL, (vec){0.2f, 0.1f, 1}, (vec){0.3f, 1, 0}).area, 1, 1e-5);
        scene.count = 0;
        add_cylinder(&scene, sides, 0.1, 2);
        assert_near(stick(NULL, (vec){0.2f, 0.1f, 1}, y_axis).area, sides * 0.2 * sin(M_PI / sides),
                    1e-5);
    }
}

/// A point of a sheet of paper, and where folding has taken it.
typedef struct {
    dvec flat, folded;
} paper_point;

static paper_point between(paper_point a, paper_point b, double t)
{
    return (paper_point){dvec_add_scaled(a.flat, dvec_subtract(b.flat, a.flat), t),
                         dvec_add_scaled(a.folded, dvec_subtract(b.folded, a.folded), t)};
}

/// Splits at random, inside or on an edge, with no thought for the neighbours.
// NOLINTNEXTLINE(misc-no-recursion)
static void add_at_random(rng *r, paper_point a, paper_point b, paper_point c, int depth)
{
    uint32_t way = depth > 0 ? random_below(r, 4) : 0;
    paper_point p = between(a, b, random_between(r, 0.2, 0.8));
    if (way == 0) {
        add_triangle(&scene, narrow(a.folded), narrow(b.folded), narrow(c.folded));
        return;
    }
    if (way == 1) {
        p = between(p, c, random_between(r, 0.2, 0.6));
        add_at_random(r, a, b, p, depth - 1);
    }
    add_at_random(r, b, c, p, depth - 1);
    add_at_random(r, c, a, p, depth - 1);
}

static dvec turn_about(dvec axis, double angle, dvec v)
{
    dvec along = dvec_scale(axis, dvec_dot(axis, v) * (1 - cos(angle)));
    return dvec_add_scaled(dvec_add_scaled(along, v, cos(angle)), dvec_cross(axis, v), sin(angle));
}

/// Folds a sheet from y = -1 to 1 along slanting lines, which makes any developable surface. It
/// never turns far enough to pass through itself. Gives a point just off its middle.
static vec fold_paper(rng *r, double scale)
{
    enum { FOLDS = 16 };
    scene.count = 0;
    dvec x = {scale, 0, 0}, y = {0, 0.6 * scale, 0.8 * scale}, middle = {0};
    paper_point ends[2] = {{{-2, -1, 0}, dvec_scale(y, -1)}, {{-2, 1, 0}, y}};
    double heading = 0;
    for (int k = 1; k <= FOLDS; k++) {
        paper_point next[2];
        for (int i = 0; i < 2; i++) {
            double along = 4.0 * k / FOLDS - 2 + random_between(r, -0.06, 0.06);
            next[i] = (paper_point){{along, ends[i].flat.y, 0},
                                    dvec_add_scaled(ends[i].folded, x, along - ends[i].flat.x)};
        }
        add_at_random(r, ends[0], next[0], next[1], 3);
        add_at_random(r, ends[0], next[1], ends[1], 3);
        if (k == FOLDS / 2)
            middle = dvec_add_scaled(between(ends[0], next[1], 0.5).folded, dvec_cross(x, y),
                                     0.001 / scale);
        dvec crease = dvec_subtract(next[1].folded, next[0].folded);
        double new_heading = random_between(r, -1.1, 1.1);
        crease = dvec_scale(crease, 1 / dvec_length(crease));
        x = turn_about(crease, new_heading - heading, x);
        y = turn_about(crease, new_heading - heading, y);
        heading = new_heading;
        memcpy(ends, next, sizeof ends);
    }
    return narrow(middle);
}

TEST(a_decal_keeps_its_area_on_any_developable_surface)
{
    rng r = {2};
    for (int trial = 0; trial < 200; trial++) {
        float scale = ldexpf(1, (int)random_below(&r, 50) - 25);
        vec at = fold_paper(&r, scale), up = {random_between(&r, -1, 1), 1, 0};
        jumble(&r);
        float width = scale * random_between(&r, 0.1, 1.3);
        float height = scale * random_between(&r, 0.1, 1.3);
        measures m = measure_and_destroy(lay(NULL, at, up, width, height), width, height);
        assert_near(m.area / (width * height), 1, 1e-4);
        assert_near(m.texture_area / (width * height), 1, 1e-4);
        assert_near(m.stretch / scale, 0, 1e-4);
    }
}

static void check_curved(rng *r, int cuts, double roughness, double tolerance)
{
    scene.count = 0;
    add_rock(&scene, cuts, roughness);
    jumble(r);
    carom3_level *level;
    assert_ok(level_of(&scene, NULL, &level));
    for (int trial = 0; trial < 12; trial++) {
        carom3_decal_def def = carom3_decal_def_default();
        def.offset = trial % 2 ? 0.001f : 0;
        vec at = {random_between(r, -1, 1), random_between(r, -1, 1), random_between(r, -1, 1)};
        at = vec_scale(at, 2 / vec_length(at));
        carom3_decal *decal;
        assert_ok(carom3_decal_create(&def, level, at, y_axis, 1, 1, &decal));
        assert_int_equal(count_cracks(carom3_decal_get_mesh(decal)), 0);
        measures m = measure_and_destroy(decal, 1, 1);
        assert_near(m.texture_area, 1, 1e-5);
        assert_near(m.area, 1, tolerance);
        assert_near(m.inverted_area, 0, 1e-3);
    }
    carom3_level_destroy(level);
}

TEST(a_decal_has_no_cracks_on_a_sphere_or_a_rock)
{
    rng r = {3};
    for (int cuts = 2; cuts <= 18; cuts *= 3) {
        check_curved(&r, cuts, 0, 0.08);
        check_curved(&r, cuts, 0.08, 0.25);
    }
}

static vec on_circle(int step, double radius, float y)
{
    double angle = step % 24 * M_PI / 12;
    return (vec){to_float(radius * cos(angle)), y, to_float(radius * sin(angle))};
}

TEST(a_countersunk_hole_does_not_warp_the_picture_on_the_flat_face_round_it)
{
    const struct {
        double radius;
        float y;
    } rings[] = {{3, 0}, {0.2, 0}, {0.1, -0.1f}, {0.1, -1}};
    scene.count = 0;
    for (int k = 0; k < 3 * 24; k++) {
        vec corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] =
                on_circle(k + i % 2, rings[k / 24 + i / 2].radius, rings[k / 24 + i / 2].y);
        for (int i = 0; i < 2; i++)
            memcpy(scene.corners[scene.count++], corners + i, sizeof *scene.corners);
    }
    carom3_decal *decal = lay(NULL, (vec){0.25f, 0.01f, 0}, z_axis, 1, 1);
    const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
    assert_true(measure(mesh, 1, 1).bounds.min.y < -0.05f);
    for (size_t k = 0; k < mesh->vertex_count; k++) {
        carom3_decal_vertex v = mesh->vertices[k];
        if (v.normal.y == 1) {
            assert_near(v.u, 0.75 - v.position.x, 1e-5);
            assert_near(v.v, 0.5 + v.position.z, 1e-5);
        }
    }
    carom3_decal_destroy(decal);
}

TEST(a_decal_stops_at_an_open_edge_and_does_not_bleed_through_a_thin_wall)
{
    for (float gap = 0.01f; gap > 1e-9f; gap /= 10) { // NOLINT(*FloatLoopCounter)
        begin_with_floor(3);
        add_sheet(&scene, (vec){-4, -gap, -2}, (vec){4, 0, 0}, (vec){0, 0, 4}, 4);
        measures m = stick(NULL, near_the_end, z_axis);
        assert_near(m.area, 0.75, 1e-5);
        assert_near(m.area_facing[1], 0.75, 1e-5);
    }
}

TEST(at_a_non_manifold_edge_a_decal_takes_the_first_wall_on_its_own_side)
{
    rng r = {4};
    for (int trial = 0; trial < 40; trial++) {
        begin_with_floor(2);
        add_flap(4, 0, 2);
        add_flap(0, 4, 1 + trial % 3);
        add_flap(3, 3, 2);
        add_flap(-3, -3, 1 + trial % 4);
        jumble(&r);
        assert_near(stick(NULL, near_the_end, z_axis).area_facing[3], 0.25, 1e-5);
        measures below = stick(NULL, (vec){-0.25f, -0.01f, 0}, z_axis);
        assert_near(below.area, 1, 1e-5);
        assert_near(below.bounds.min.y, -0.25 / sqrt(2), 1e-5);
    }
}

TEST(a_decal_climbs_a_wall_that_stands_on_the_floor_or_passes_through_it)
{
    rng r = {5};
    for (int trial = 0; trial < 80; trial++) {
        float foot = trial % 2 ? 0 : random_between(&r, -1, 0);
        scene.count = 0;
        add_sheet(&scene, (vec){-3.1f, 0, -3}, (vec){0, 0, 7}, (vec){7, 0, 0}, 1 + trial % 9);
        add_sheet(&scene, (vec){0, foot, -2}, (vec){0, 0, 4}, (vec){0, 4, 0}, 1 + trial % 7);
        jumble(&r);
        measures m = stick(NULL, near_the_end, z_axis);
        assert_near(m.area_facing[1], 0.75, 1e-5);
        assert_near(m.area_facing[3], 0.25, 1e-5);
        m = stick(NULL, (vec){0.01f, 0.25f, 0}, z_axis);
        assert_near(m.area_facing[0], 0.75, 1e-5);
        assert_near(m.area_facing[1], 0.25, 1e-5);
        assert_near(m.bounds.min.x, 0, 1e-6);
    }
}

TEST(where_three_walls_meet_no_spot_is_covered_twice_and_none_is_stretched)
{
    rng r = {6};
    for (int trial = 0; trial < 60; trial++) {
        float sign = trial % 2 ? 1 : -1;
        float a = random_between(&r, 0.01, 0.45), b = random_between(&r, 0.01, 0.45);
        scene.count = 0;
        add_corner(&scene, 2 * sign, 1 + trial / 4);
        jumble(&r);
        vec at = {sign * a, 0.001f, sign * b};
        assert_near(stick(NULL, at, z_axis).area, 1 - (0.5 - a) * (0.5 - b), 1e-5);

        carom3_decal *decal = lay(NULL, at, (vec){random_between(&r, -1, 1), 0, 1}, 1.6f, 1.6f);
        const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
        for (int k = 0; k < 60; k++) {
            float reach = k < 30 ? 0.08f : 1;
            vec spot = {random_between(&r, 0, reach), random_between(&r, 0, reach),
                        random_between(&r, 0, reach)};
            AXES(spot)[k % 3] = 0;
            assert_in_range(count_layers(mesh, dvec_scale(widen(spot), sign), 1e-9), k < 30, 1);
        }
        assert_near(measure_and_destroy(decal, 1.6f, 1.6f).stretch, 0, 1e-5);
    }
}

TEST(a_decal_on_a_pillar_does_not_show_again_on_the_floor_behind_it)
{
    rng r = {9};
    for (int trial = 0; trial < 40; trial++) {
        scene.count = 0;
        add_sheet(&scene, (vec){-3.1f, 0, -3}, (vec){0, 0, 7}, (vec){7, 0, 0}, 1 + trial);
        add_sheet(&scene, (vec){-2, 0, 0}, (vec){2, 0, 0}, (vec){0, 2, 0}, 1 + trial % 5);
        bool is_thin = trial % 2;
        if (!is_thin)
            add_sheet(&scene, (vec){0, 0, 0}, (vec){0, 0, -2}, (vec){0, 2, 0}, 1 + trial % 7);
        jumble(&r);
        measures m = stick(NULL, (vec){-0.1f, 0.3f, 0.01f}, y_axis);
        // The 0.2 that hangs below the walls lies once in front of each.
        assert_near(m.area_facing[1], is_thin ? 0.2 : 0.2 + 0.2 * 0.4, 1e-3);
        assert_near(m.bounds.min.z, is_thin ? 0 : -0.4, 1e-3);
    }
}

TEST(duplicate_and_flattened_triangles_change_nothing)
{
    rng r = {7};
    for (int trial = 0; trial < 40; trial++) {
        begin_with_floor(1 + trial % 8);
        add_flap(0, trial % 2 ? 4 : -4, 1 + trial % 5);
        for (size_t k = 0, end = scene.count; k < 3 * end; k++) {
            const vec *c = scene.corners[random_below(&r, end)];
            vec middle = vec_scale(vec_add(c[0], c[1]), 0.5f), thirds[] = {c[2], c[1], middle};
            add_triangle(&scene, c[0], c[1], thirds[k % 3]);
        }
        add_triangle(&scene, near_the_end, near_the_end, vec_add(near_the_end, y_axis));
        jumble(&r);
        measures m = stick(NULL, near_the_end, z_axis);
        assert_near(m.area, 1, 1e-5);
        assert_near(m.area_facing[1], 0.75, 1e-5);
    }
}

TEST(a_decal_crosses_t_junctions_that_rounding_has_opened_far_from_the_origin)
{
    rng r = {8};
    for (int trial = 0; trial < 40; trial++) {
        begin_with_floor(1 + trial % 7);
        add_flap(1, trial % 2 ? 4 : -4, 1 + trial % 11);
        dvec axis = {0.48, 0.6, 0.64}, away = {300, -200, 100};
        double angle = random_between(&r, 0, 6);
        for (size_t k = 0; k < 3 * scene.count; k++) {
            vec *corner = &scene.corners[k / 3][k % 3];
            *corner = narrow(dvec_add(away, turn_about(axis, angle, widen(*corner))));
        }
        vec at = narrow(dvec_add(away, turn_about(axis, angle, widen(near_the_end))));
        assert_near(measure_and_destroy(lay(NULL, at, y_axis, 1, 1), 1, 1).area, 1, 1e-3);
    }
}

TEST(on_a_heap_of_crossing_triangles_a_decal_stays_on_them_and_in_one_layer)
{
    rng r = {11};
    for (int trial = 0; trial < 32; trial++) {
        // On a coarse lattice, many of them are in line or share corners.
        float grain = trial % 2 ? 2 : 1024;
        scene.count = 4 + random_below(&r, 30);
        for (size_t k = 0; k < 9 * scene.count; k++)
            AXES(scene.corners[k / 9][k / 3 % 3])
        [k % 3] = roundf(random_between(&r, -grain, grain)) / grain;
        carom3_decal_def def = carom3_decal_def_default();
        def.offset = trial % 4 < 2 ? 0 : 0.001f;
        carom3_decal *decal = lay(&def, (vec){0.1f, 0.2f, 0.3f}, y_axis, 1.5f, 1);
        const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            surface beneath, own = triangle_of(mesh, t);
            memcpy(beneath.corners, scene.corners[mesh->surfaces[t]], sizeof beneath.corners);
            dvec middle = {0};
            FOR_EACH_CORNER (k)
                middle = dvec_add_scaled(middle, widen(own.corners[k]), 1.0 / 3);
            assert_near(dvec_length(surface_offset(&beneath, middle)), 0, 8 * def.offset + 1e-6);
            if (trial % 4 == 0 && dvec_length(surface_normal(&own)) > 1e-5)
                assert_int_equal(count_layers(mesh, middle, 1e-9), 1);
        }
        assert_true(measure_and_destroy(decal, 1.5f, 1).area > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_decal_wraps_round_inner_and_outer_corners_whatever_their_cuts_and_winding),
        cmocka_unit_test(a_decal_climbs_stairs_of_t_junctions),
        cmocka_unit_test(a_decal_that_spills_over_the_side_of_stairs_is_not_stretched),
        cmocka_unit_test(a_decal_winds_round_a_cylinder_and_stops_where_it_meets_itself),
        cmocka_unit_test(a_decal_keeps_its_area_on_any_developable_surface),
        cmocka_unit_test(a_decal_has_no_cracks_on_a_sphere_or_a_rock),
        cmocka_unit_test(a_countersunk_hole_does_not_warp_the_picture_on_the_flat_face_round_it),
        cmocka_unit_test(a_decal_stops_at_an_open_edge_and_does_not_bleed_through_a_thin_wall),
        cmocka_unit_test(at_a_non_manifold_edge_a_decal_takes_the_first_wall_on_its_own_side),
        cmocka_unit_test(a_decal_climbs_a_wall_that_stands_on_the_floor_or_passes_through_it),
        cmocka_unit_test(where_three_walls_meet_no_spot_is_covered_twice_and_none_is_stretched),
        cmocka_unit_test(a_decal_on_a_pillar_does_not_show_again_on_the_floor_behind_it),
        cmocka_unit_test(duplicate_and_flattened_triangles_change_nothing),
        cmocka_unit_test(a_decal_crosses_t_junctions_that_rounding_has_opened_far_from_the_origin),
        cmocka_unit_test(on_a_heap_of_crossing_triangles_a_decal_stays_on_them_and_in_one_layer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
