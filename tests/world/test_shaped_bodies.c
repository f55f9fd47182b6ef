// Capsules, boxes and hulls as bodies.
#include "shapes.h"

static const float frame = 1.0f / 60;

/// How far a body is from the room's nearest wall; negative if it is into one.
static double shape_clearance(const room *r, const body_def *def)
{
    core own = core_of_shape(&def->shape, def->rotation);
    double least = INFINITY;
    for (uint32_t side = 0; side < room_plane_count(r); side++) {
        dvec normal;
        double offset = room_plane(r, side, &normal);
        dvec nearest = dvec_add(widen(def->position), core_support(&own, dvec_scale(normal, -1)));
        least = fmin(least, dvec_dot(normal, nearest) - offset - def->shape.radius);
    }
    return least;
}

static void scatter_shapes(crowd *c, const room *r, rng *random, const NAME(hull) * hull, int count,
                           float speed, float restitution)
{
    for (int k = 0; k < count; k++)
        crowd_scatter(c, r, random,
                      ball(xy(0, 0), vec_scale(random_direction(random), speed), 0.6f));
    for (size_t k = 0; k < c->count; k++) {
        c->defs[k].shape = random_shape(random, hull);
        c->defs[k].rotation = random_rotation(random);
        c->defs[k].restitution = restitution;
        assert_ok(NAME(world_set_body)(c->world, c->ids[k], &c->defs[k]));
    }
}

static double deepest_overlap_of_shapes(const crowd *c)
{
    double deepest = 0;
    for (size_t i = 0; i < c->count; i++)
        for (size_t j = 0; j < i; j++)
            if (dvec_length(dvec_between(c->defs[i].position, c->defs[j].position)) < 1.2)
                deepest = fmax(deepest, -gap_between_shapes(&c->defs[i], &c->defs[j]));
    return deepest;
}

TEST(a_struck_ball_meets_a_rod_whose_middle_it_is_leaving)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def rod = ball(xy(0, 0), xy(0, 0), 0);
    rod.shape = NAME(capsule)(xy(20, 0), 0.25f);
    crowd_add(c, rod);
    crowd_add(c, ball(xy(10, 2), xy(0, 0), 0.5f));
    crowd_add(c, ball(xy(8.8, 3.6), xy(3, -4), 0.5f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].velocity, xy(0, -4), 1e-4);
    assert_vec_near(c->defs[1].velocity, xy(3, 0), 1e-4);
    crowd_destroy(c);
}

TEST(two_boxes_meet_face_to_face_and_swap_velocities)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def left = block(0, 0, 1, 1, 0.5f, CAROM_BODY_DYNAMIC);
    left.velocity = xy(1000, 0);
    crowd_add(c, left);
    crowd_add(c, block(6, 0.5, 6.01, 3, 0.5f, CAROM_BODY_DYNAMIC));
    crowd_step(c, 1, 0.01f);
    const impact *hit = impacts_of(c, 1);
    assert_near(hit->time, 0.005, 1e-7);
    assert_vec_near(hit->point, xy(6, 0.75), 1e-4);
    assert_vec_near(hit->normal, xy(-1, 0), 1e-7);
    assert_vec_near(c->defs[0].velocity, xy(0, 0), 1e-4);
    assert_vec_near(c->defs[1].velocity, xy(1000, 0), 1e-4);
    crowd_destroy(c);
}

TEST(a_mixed_crowd_stays_inside_and_apart_and_keeps_its_energy)
{
    const float radii_per_step[] = {0.5f, 5, 50};
    for (size_t k = 0; k < COUNT_OF(radii_per_step); k++) {
        room r = slanted_room(DIM == 2 ? 0.6 : 0.4, k == 1 ? 1000 : 0, CAROM_SIMD_AUTO);
        crowd *c = crowd_create(NULL, r.level);
        rng random = {k};
        NAME(hull) *hull = random_hull(&random);
        scatter_shapes(c, &r, &random, hull, 40, radii_per_step[k] * 0.5f / frame, 1);
        double energy = crowd_energy(c);
        uint64_t impacts = 0;
        for (int step = 0; step < 100 / (1 + 4 * (int)k); step++) {
            crowd_step(c, 1, frame);
            for (size_t i = 0; i < c->count; i++)
                assert_true(shape_clearance(&r, &c->defs[i]) > 0);
            assert_near(deepest_overlap_of_shapes(c), 0, 1e-3);
            const carom_world_stats *stats = NAME(world_get_stats)(c->world);
            assert_true(stats->dropped_impacts == 0 && stats->stopped_bodies == 0);
            impacts += stats->impacts;
        }
        assert_true(impacts > 200);
        assert_near(crowd_energy(c) / energy, 1, 1e-4);
        crowd_destroy(c);
        NAME(hull_destroy)(hull);
        NAME(level_destroy)(r.level);
    }
}

TEST(a_mixed_pile_comes_to_rest)
{
    room r = DIM == 2 ? box_room(0, 0, 6, 25, 0) : box_room(0, 0, 3, 30, 1.3f);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    rng random = {4};
    NAME(hull) *hull = random_hull(&random);
    scatter_shapes(c, &r, &random, hull, 30, 0, 0.1f);
    for (size_t k = 0; k < c->count; k++) {
        c->defs[k].friction = 0.4f;
        assert_ok(NAME(world_set_body)(c->world, c->ids[k], &c->defs[k]));
    }
    crowd_step(c, 400, frame);
    for (size_t k = 0; k < c->count; k++)
        assert_true(shape_clearance(&r, &c->defs[k]) > -1e-5 && c->defs[k].position.y < 4);
    assert_near(crowd_top_speed(c), 0, 0.01);
    assert_near(deepest_overlap_of_shapes(c), 0, 0.01);
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(r.level);
}

TEST(every_shape_slides_over_the_seams_between_surfaces_and_between_static_boxes)
{
    test_level *ground = flat_level(false, 20, 60, 0);
    NAME(shape) rounded = NAME(box)(vec_splat(0.25f));
    rounded.radius = 0.25f;
    const NAME(shape) shapes[] = {NAME(box)(vec_splat(0.5f)), NAME(capsule)(xy(1, 0), 0.5f),
                                  rounded, NAME(ball)(0.5f)};
    for (size_t k = 0; k < 2 * COUNT_OF(shapes); k++) {
        crowd *c = crowd_create(NULL, k % 2 ? ground : NULL);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        body_def def = ball(xy(-9, 0.5), with_depth(xy(6, 0), 0.1f), 0);
        def.shape = shapes[k / 2];
        def.restitution = 0;
        crowd_add(c, def);
        for (int tile = -12; tile < 12 && k % 2 == 0; tile++)
            crowd_add(c, block(tile, -1, tile + 1, 0, 2, CAROM_BODY_STATIC));
        for (int step = 0; step < 180; step++) {
            crowd_step(c, 1, frame);
            assert_vec_near(c->defs[0].velocity, def.velocity, 1e-3);
            assert_near(c->defs[0].position.y, 0.5, 1e-4);
        }
        crowd_destroy(c);
    }
    NAME(level_destroy)(ground);
}

TEST(a_box_slides_along_a_slot_of_just_its_own_width)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def def = block(0, 0, 1, 1, 0.5f, CAROM_BODY_DYNAMIC);
    def.velocity = xy(20, 0.5);
    def.response = CAROM_RESPONSE_SLIDE;
    crowd_add(c, def);
    for (int tile = 0; tile < 25; tile++) {
        crowd_add(c, block(tile, -1, tile + 1, 0, 1, CAROM_BODY_STATIC));
        crowd_add(c, block(tile, 1, tile + 1, 2, 1, CAROM_BODY_STATIC));
    }
    crowd_step(c, 60, frame);
    assert_vec_near(c->defs[0].position, xy(20.5, 0.5), 1e-3);
    crowd_destroy(c);
}

TEST(a_body_turned_or_grown_into_a_wall_comes_back_out_on_its_own_side)
{
    test_level *wall = flat_level(true, 3, 60, 0); // Each strip is narrower than the rod.
    rng random = {6};
    vec far_off[1 << DIM];
    for (int corner = 0; corner < 1 << DIM; corner++)
        far_off[corner] =
            with_depth(xy(-1 - (corner & 1), (corner & 2) / 4.0), corner & 4 ? 0.2f : -0.2f);
    NAME(hull) * lopsided;
    assert_ok(NAME(hull_create)(NULL, far_off, COUNT_OF(far_off), &lopsided));
    for (int k = 0; k < 30; k++) {
        crowd *c = crowd_create(NULL, k % 2 ? wall : NULL);
        body_def def = ball(xy(-0.2, random_between(&random, -0.5, 0.5)), xy(0, 0), 0);
        def.shape =
            k % 3 == 2 ? NAME(hull_shape)(lopsided) : NAME(box)(with_depth(xy(0.1, 2), 0.1f));
        crowd_add(c, def);
        for (int tile = -6; tile < 6 && k % 2 == 0; tile++)
            crowd_add(c, block(0, tile / 2.0, 0.01, (tile + 1) / 2.0, 3, CAROM_BODY_STATIC));
        crowd_step(c, 1, frame);
        NAME(shape) grown = NAME(capsule)(xy(1.5, 0.2), 0.3f);
        float turn_by = k % 3 == 2 ? 20 : random_between(&random, 0.2, 1);
        assert_ok(k % 3 == 1 ? NAME(world_set_shape)(c->world, c->ids[0], &grown)
                             : NAME(world_set_rotation)(c->world, c->ids[0], turned_by(turn_by)));
        crowd_step(c, 100, frame);
        core own = core_of_shape(&c->defs[0].shape, c->defs[0].rotation);
        double front = c->defs[0].position.x + core_support(&own, (dvec){.x = 1}).x;
        assert_true(front + c->defs[0].shape.radius < 1e-5);
        assert_true(k % 3 == 2 || front + c->defs[0].shape.radius > -1e-3);
        assert_near(crowd_top_speed(c), 0, 0);
        crowd_destroy(c);
    }
    NAME(hull_destroy)(lopsided);
    NAME(level_destroy)(wall);
}

TEST(nothing_gets_out_of_a_corridor_of_static_boxes_however_the_crowd_presses)
{
    room r = box_room(0, 0, 20, 3, 1);
    crowd *c = crowd_create(NULL, NULL);
    rng random = {9};
    NAME(hull) *hull = random_hull(&random);
    scatter_shapes(c, &r, &random, hull, 16, 300, 0.3f);
    size_t crowded = c->count;
    for (int tile = 0; tile < 20; tile++) {
        crowd_add(c, block(tile, -0.01, tile + 1, 0, 1, CAROM_BODY_STATIC));
        crowd_add(c, block(tile, 3, tile + 1, 3.01, 1, CAROM_BODY_STATIC));
    }
    for (int side = 0; side < 2 * (DIM - 1); side++) {
        body_def lid = side < 2 ? block(20 * side, 0, 20 * side, 3, 1, CAROM_BODY_STATIC)
                                : block(0, 0, 20, 3, 0, CAROM_BODY_STATIC);
        lid.position = with_depth(lid.position, side < 2 ? 0 : (float)(2 * side - 5));
        crowd_add(c, lid);
    }
    for (int step = 0; step < 60; step++) {
        if (step % 15 == 0)
            assert_ok(
                NAME(world_set_gravity)(c->world, vec_scale(random_direction(&random), 3000)));
        crowd_step(c, 1, frame);
        for (size_t k = 0; k < crowded; k++)
            assert_true(shape_clearance(&r, &c->defs[k]) > -1e-4);
    }
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(r.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struck_ball_meets_a_rod_whose_middle_it_is_leaving),
        cmocka_unit_test(two_boxes_meet_face_to_face_and_swap_velocities),
        cmocka_unit_test(a_mixed_crowd_stays_inside_and_apart_and_keeps_its_energy),
        cmocka_unit_test(a_mixed_pile_comes_to_rest),
        cmocka_unit_test(
            every_shape_slides_over_the_seams_between_surfaces_and_between_static_boxes),
        cmocka_unit_test(a_box_slides_along_a_slot_of_just_its_own_width),
        cmocka_unit_test(a_body_turned_or_grown_into_a_wall_comes_back_out_on_its_own_side),
        cmocka_unit_test(nothing_gets_out_of_a_corridor_of_static_boxes_however_the_crowd_presses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
