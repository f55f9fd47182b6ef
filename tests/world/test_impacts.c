// Single impacts whose answers come from arithmetic.
#include "scene.h"

static const impact *impacts_of(const crowd *c, size_t expected_count)
{
    const impact *impacts;
    size_t count;
    assert_ok(NAME(world_get_impacts)(c->world, &impacts, &count));
    assert_int_equal(count, expected_count);
    return impacts;
}

TEST(twenty_bounces_in_one_step_lose_no_time)
{
    room r = box_room(0, -5, 1, 5, 5);
    crowd *c = crowd_create(NULL, r.level);
    crowd_add(c, ball(xy(0.5, 0), xy(10, 0), 0.25f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].position, xy(0.5, 0), 1e-3);
    assert_vec_near(c->defs[0].velocity, xy(10, 0), 1e-5);
    const impact *impacts = impacts_of(c, 20);
    for (int k = 0; k < 20; k++) {
        assert_near(impacts[k].time, 0.025 + 0.05 * k, 1e-4);
        assert_vec_near(impacts[k].point, xy(k % 2 ? 0 : 1, 0), 1e-5);
        assert_vec_near(impacts[k].normal, xy(k % 2 ? 1 : -1, 0), 1e-6);
        assert_near(impacts[k].impulse, 20, 1e-4);
        assert_true(impacts[k].a == c->ids[0] && impacts[k].b == CAROM_NO_BODY);
        NAME(surface) wall;
        assert_ok(NAME(level_get_surface)(r.level, impacts[k].surface, &wall));
        assert_true(wall.corners[0].x == (k % 2 ? 0 : 1) && wall.corners[1].x == wall.corners[0].x);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(unequal_masses_meet_in_mid_step_with_no_level)
{
    for (uint32_t substeps = 1; substeps <= 7; substeps += 3) {
        carom_world_def def = carom_world_def_default();
        def.substeps = substeps;
        crowd *c = crowd_create(&def, NULL);
        body_def heavy = ball(xy(-10, 0), xy(20, 0), 1.5f),
                 light = ball(xy(8, 0), xy(-20, 0), 0.5f);
        heavy.mass = 3;
        light.restitution = 0.5f;
        crowd_add(c, heavy);
        crowd_add(c, light);
        crowd_step(c, 1, 1);
        // They meet at 0.4 with an impulse of 1.5 * 40 / (1/3 + 1) = 45.
        assert_vec_near(c->defs[0].velocity, xy(5, 0), 1e-5);
        assert_vec_near(c->defs[1].velocity, xy(25, 0), 1e-5);
        assert_vec_near(c->defs[0].position, xy(1, 0), 1e-4);
        assert_vec_near(c->defs[1].position, xy(15, 0), 1e-4);
        impact i = *impacts_of(c, 1);
        assert_true(i.a == c->ids[0] && i.b == c->ids[1] && i.surface == CAROM_NO_INDEX);
        assert_near(i.time, 0.4, 1e-6);
        assert_near(i.impulse, 45, 1e-4);
        assert_vec_near(i.point, xy(-0.5, 0), 1e-4);
        assert_vec_near(i.normal, xy(-1, 0), 1e-6);
        crowd_destroy(c);
    }
}

TEST(a_blow_passes_down_a_row_of_touching_balls)
{
    crowd *c = crowd_create(NULL, NULL);
    for (int k = 0; k < 10; k++)
        crowd_add(c, ball(xy(k, 0), xy(0, 0), 0.5f));
    size_t striker = crowd_add(c, ball(xy(-3, 0), xy(4, 0), 0.5f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[striker].position, xy(-1, 0), 1e-5);
    for (int k = 0; k < 9; k++)
        assert_vec_near(c->defs[k].position, xy(k, 0), 1e-5);
    assert_vec_near(c->defs[9].position, xy(11, 0), 1e-4);
    assert_vec_near(c->defs[9].velocity, xy(4, 0), 1e-5);
    crowd_destroy(c);
}

TEST(a_very_slow_impact_keeps_its_restitution)
{
    room r = box_room(-5, -5, 5, 5, 5);
    crowd *c = crowd_create(NULL, r.level);
    body_def defs[] = {ball(xy(0, 0), xy(0.001, 0), 0.5f), ball(xy(1.0505, 0), xy(0, 0), 0.5f),
                       ball(xy(0, 4.4495), xy(0, 0.001), 0.5f)};
    for (size_t k = 0; k < COUNT_OF(defs); k++) {
        defs[k].restitution = 0.9f;
        crowd_add(c, defs[k]);
    }
    crowd_step(c, 100, 1);
    assert_vec_near(c->defs[0].velocity, xy(0.00005, 0), 1e-8);
    assert_vec_near(c->defs[1].velocity, xy(0.00095, 0), 1e-8);
    assert_vec_near(c->defs[2].velocity, xy(0, -0.0009), 1e-8);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_static_body_returns_a_bullet_from_far_away)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def post = ball(xy(1000, 0), xy(0, 0), 0.75f);
    post.kind = CAROM_BODY_STATIC;
    post.restitution = 0.5f;
    crowd_add(c, ball(xy(199, 0), xy(2000, 0), 0.25f));
    crowd_step(c, 1, 0x1p-20f); // Gives it a clearance, which the post must then undo.
    assert_ok(NAME(world_set_position)(c->world, c->ids[0], xy(199, 0)));
    crowd_add(c, post);
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].position, xy(399, 0), 0.01);
    assert_vec_near(c->defs[1].position, xy(1000, 0), 0);
    impact i = *impacts_of(c, 1);
    assert_true(i.a == c->ids[0] && i.b == c->ids[1] && i.surface == CAROM_NO_INDEX);
    assert_vec_near(i.point, xy(999.25, 0), 1e-3);
    crowd_destroy(c);
}

TEST(bodies_meet_only_if_each_mask_has_the_other_category)
{
    const struct {
        carom_filter mover, target;
        bool meets_target, meets_walls;
    } cases[] = {{{2, 5}, {4, 2}, true, true},
                 {{2, 1}, {4, 2}, false, true},
                 {{2, 5}, {4, 1}, false, true},
                 {{2, 8}, {4, 2}, false, false}};
    room r = box_room(-20, -5, 5, 5, 5);
    for (size_t k = 0; k < 2 * COUNT_OF(cases); k++) {
        crowd *c = crowd_create(NULL, r.level);
        body_def mover = ball(xy(0, 0), xy(6, 0), 0.5f), target = ball(xy(3, 0), xy(0, 0), 0.5f);
        mover.filter = cases[k / 2].mover;
        target.filter = cases[k / 2].target;
        target.mass = 1e9f;
        target.kind = k % 2 ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC;
        crowd_add(c, mover);
        crowd_add(c, target);
        crowd_step(c, 1, 1);
        double x = cases[k / 2].meets_target ? -2 : cases[k / 2].meets_walls ? 3 : 6;
        assert_vec_near(c->defs[0].position, xy(x, 0), 1e-4);
        crowd_destroy(c);
    }
    NAME(level_destroy)(r.level);
}

TEST(a_one_way_floor_lets_a_ball_up_and_not_down)
{
    const vec corners[] = {with_depth(xy(-9, 0), -9), with_depth(xy(9, 0), 30),
                           with_depth(xy(9, 0), -9)};
    const uint32_t indices[] = {0, 1, 2}, flags = CAROM_SURFACE_ONE_WAY;
    carom_level_def def = carom_level_def_default();
    def.flags = &flags;
    test_level *l;
    assert_ok(NAME(level_create)(&def, corners, DIM, indices, 1, &l));
    crowd *c = crowd_create(NULL, l);
    crowd_add(c, ball(xy(-2, -3), xy(0, 8), 0.5f));
    crowd_add(c, ball(xy(2, 3), xy(0, -8), 0.5f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].position, xy(-2, 5), 1e-4);
    assert_vec_near(c->defs[1].position, xy(2, 6), 1e-4);
    crowd_destroy(c);
    NAME(level_destroy)(l);
}

TEST(gravity_acts_before_each_substep_moves)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = 4;
    crowd *c = crowd_create(&def, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -16)));
    crowd_add(c, ball(xy(0, 0), xy(1, 0), 0.5f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].velocity, xy(1, -16), 0);
    assert_vec_near(c->defs[0].position, xy(1, -(4 + 8 + 12 + 16) / 4.0), 1e-5);
    crowd_destroy(c);
}

TEST(past_its_budget_a_body_drops_impacts_with_bodies_but_never_with_walls)
{
    room r = box_room(0, -1, 10, 1, 1);
    carom_world_def def = carom_world_def_default();
    def.impact_budget = 5;
    crowd *c = crowd_create(&def, r.level);
    crowd_add(c, ball(xy(2, 0), xy(1000, 0), 0.5f));
    crowd_add(c, ball(xy(7, 0), xy(-1000, 0), 0.5f));
    crowd_step(c, 1, 1);
    const carom_world_stats *stats = NAME(world_get_stats)(c->world);
    // Each has 3 impacts with the other and 2 with walls, then 16 more with walls, and the two
    // pass through each other between those.
    assert_int_equal(stats->impacts, 3 + 2 * 18);
    assert_in_range(stats->dropped_impacts, 15, 16);
    assert_int_equal(stats->stopped_bodies, 2);
    assert_true(crowd_wall_gap(c, &r) >= 0);
    assert_near(crowd_top_speed(c), 0, 0);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_ball_that_exactly_fits_a_channel_slides_along_it)
{
    room r = box_room(-50, 0, 50, 1, 5);
    crowd *c = crowd_create(NULL, r.level);
    crowd_add(c, ball(xy(0, 0.5), xy(2, 1), 0.5f));
    crowd_step(c, 5, 1);
    assert_vec_near(c->defs[0].position, xy(10, 0.5), 1e-3);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_bouncy_ball_keeps_going_along_a_corridor_that_it_all_but_fills)
{
    const double widths[] = {1, 1.00001, 1.001};
    for (size_t k = 0; k < COUNT_OF(widths); k++) {
        room r = box_room(0, 0, 1000, widths[k], 5);
        crowd *c = crowd_create(NULL, r.level);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        crowd_add(c, ball(xy(1, widths[k] / 2), xy(10, 0.1), 0.5f));
        crowd_step(c, 60, 1.0f / 60);
        assert_vec_near(c->defs[0].position, xy(11, 0.5), 2e-3);
        crowd_destroy(c);
        NAME(level_destroy)(r.level);
    }
}

TEST(a_giant_turns_back_more_small_bodies_than_its_own_budget)
{
    carom_world_def def = carom_world_def_default();
    def.impact_budget = 100;
    crowd *c = crowd_create(&def, NULL);
    body_def giant = ball(xy(0, 0), xy(0, 0), 100);
    giant.mass = 1e9f;
    crowd_add(c, giant);
    for (int k = 0; k < 1000; k++) {
        vec way = xy(cos(k * 0.00628), sin(k * 0.00628));
        crowd_add(c, ball(vec_scale(way, 101), vec_scale(way, -2), 0.1f));
    }
    crowd_step(c, 1, 1);
    impacts_of(c, 1000);
    assert_near(crowd_deepest_overlap(c), 0, 0);
    crowd_destroy(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_bounces_in_one_step_lose_no_time),
        cmocka_unit_test(unequal_masses_meet_in_mid_step_with_no_level),
        cmocka_unit_test(a_blow_passes_down_a_row_of_touching_balls),
        cmocka_unit_test(a_very_slow_impact_keeps_its_restitution),
        cmocka_unit_test(a_static_body_returns_a_bullet_from_far_away),
        cmocka_unit_test(bodies_meet_only_if_each_mask_has_the_other_category),
        cmocka_unit_test(a_one_way_floor_lets_a_ball_up_and_not_down),
        cmocka_unit_test(gravity_acts_before_each_substep_moves),
        cmocka_unit_test(past_its_budget_a_body_drops_impacts_with_bodies_but_never_with_walls),
        cmocka_unit_test(a_ball_that_exactly_fits_a_channel_slides_along_it),
        cmocka_unit_test(a_bouncy_ball_keeps_going_along_a_corridor_that_it_all_but_fills),
        cmocka_unit_test(a_giant_turns_back_more_small_bodies_than_its_own_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
