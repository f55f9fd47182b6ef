// What falls asleep, and what must not.
#include "sleepers.h"

TEST(a_stack_sleeps_where_it_stands_and_costs_no_contacts)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    vec top = c->defs[TOP].position;
    assert_near(top.y, 2.5, 0.02);
    crowd_step(c, 50, tick);
    assert_vec_near(c->defs[TOP].position, top, 0);
    assert_near(crowd_top_speed(c), 0, 0);
    const carom_world_stats *stats = NAME(world_get_stats)(c->world);
    assert_true(stats->contacts == 0 && stats->candidates == 0 && stats->sleeping_bodies == 4);
    assert_true(sleeps(c, TOP) && !sleeps(c, SHELF));
    crowd_destroy(c);
}

static int steps_to_sleep(double scale)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, scale);
    int steps = 0;
    for (; steps < 500 && sleepers(c) < 4; steps++)
        crowd_step(c, 1, tick);
    crowd_destroy(c);
    return steps;
}

TEST(sleep_comes_at_the_same_time_at_any_scale)
{
    int steps = steps_to_sleep(1);
    assert_in_range(steps, 43, 100); // No sooner than 3 sqrt(girth / gravity).
    assert_int_equal(steps_to_sleep(0x1p-14), steps);
    assert_int_equal(steps_to_sleep(0x1p14), steps);
}

static double farthest_stray(crowd *c, int steps)
{
    vec starts[MAX_CROWD] = {0};
    for (size_t i = 0; i < c->count; i++)
        starts[i] = c->defs[i].position;
    double farthest = 0;
    while (steps-- > 0) {
        crowd_step(c, 1, tick);
        for (size_t i = 0; i < c->count; i++)
            farthest = fmax(farthest, vec_length(vec_subtract(c->defs[i].position, starts[i])));
    }
    return farthest;
}

/// In a shaft this narrow the solver leaves some balls with a speed that takes them nowhere.
TEST(wedged_bodies_that_tremble_fall_asleep)
{
    room r = box_room(0, 0, 1.7, 20, 0.51f);
    int trembling = 0;
    for (uint64_t seed = 1; seed < 40; seed++) {
        crowd *c = crowd_create(NULL, r.level);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -200)));
        rng random = {seed};
        while (c->count < 8) {
            vec place = xy(random_between(&random, 0.5, 1.2), (double)c->count + 0.5);
            body_def def = ball(place, xy(0, 0), random_between(&random, 0.3, 0.5));
            def.restitution = 0;
            crowd_add(c, def);
        }
        assert_ok(NAME(world_allow_sleep)(c->world, false));
        crowd_step(c, 200, tick);
        if (farthest_stray(c, 20) < 1e-3 && crowd_top_speed(c) > 0.3) {
            trembling++;
            assert_ok(NAME(world_allow_sleep)(c->world, true));
            crowd_step(c, 100, tick);
            assert_int_equal(sleepers(c), 8);
        }
        crowd_destroy(c);
    }
    assert_true(trembling > 0);
    NAME(level_destroy)(r.level);
}

/// Whether a plank falls asleep under some stacks of four crates, and some crates that slide on it.
static bool laden_plank_sleeps(int stacks, int sliders, double speed)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    crowd_add(c, block(-9, -2, 1.1 * stacks, -1, 1, CAROM_BODY_STATIC));
    body_def plank = block(-9, -1, 1.1 * stacks, 0, 1, CAROM_BODY_DYNAMIC);
    plank.restitution = 0;
    plank.mass = 4 * (float)stacks;
    crowd_add(c, plank);
    for (int k = 0; k < sliders; k++) {
        body_def slider = crate(-2 - 2 * k, 0, 1);
        slider.friction = 0;
        slider.velocity = xy(-speed, 0);
        crowd_add(c, slider);
    }
    for (int stack = 0; stack < stacks; stack++)
        for (int height = 0; height < 4; height++) {
            body_def def = crate(1.1 * stack, height, 1);
            assert_ok(NAME(world_add_body)(c->world, &def, NULL));
        }
    crowd_step(c, 200, tick);
    bool is_asleep = sleeps(c, 1);
    crowd_destroy(c);
    return is_asleep;
}

TEST(a_large_island_does_not_wait_for_a_rare_body_that_creeps)
{
    assert_true(laden_plank_sleeps(256, 1, 0.04));
    assert_false(laden_plank_sleeps(256, 2, 0.04));
    assert_false(laden_plank_sleeps(256, 1, 0.1));
    assert_false(laden_plank_sleeps(5, 1, 0.04));
}

TEST(a_gentle_nudge_is_not_stopped_whenever_it_comes)
{
    for (int delay = 0; delay < 8; delay++) {
        crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
        c->defs[FAR].friction = 0;
        assert_ok(NAME(world_set_body)(c->world, c->ids[FAR], &c->defs[FAR]));
        body_def cue = ball(xy(8.99, 0.75), xy(0.25, 0), 0.5f);
        cue.gravity_scale = 0;
        cue.response = CAROM_RESPONSE_REMOVE;
        crowd_step(c, 200 + delay, tick);
        crowd_add(c, cue);
        crowd_step(c, 40, tick);
        assert_near(c->defs[FAR].velocity.x, 0.125, 1e-3);
        crowd_destroy(c);
    }
}

TEST(a_crate_falls_whenever_a_trapdoor_slides_from_under_it)
{
    for (int delay = 0; delay < 8; delay++) {
        crowd *c = shelves(NULL, CAROM_BODY_KINEMATIC, 1);
        c->defs[FAR].friction = 0;
        assert_ok(NAME(world_set_body)(c->world, c->ids[FAR], &c->defs[FAR]));
        crowd_step(c, 100 + delay, tick);
        assert_ok(NAME(world_set_velocity)(c->world, c->ids[FAR_SHELF], xy(3, 0)));
        crowd_step(c, 128, tick);
        assert_true(c->defs[FAR].position.y < -1);
        crowd_destroy(c);
    }
}

TEST(a_crate_falls_whenever_the_brick_under_it_is_shot)
{
    for (int delay = 1; delay < 72; delay++) {
        crowd *c = crowd_create(NULL, NULL);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        crowd_add(c, crate(0, 0, 1));
        body_def brick = block(-2, -1, 2, 0, 2, CAROM_BODY_STATIC);
        body_def bullet = ball(xy(0, -3), xy(0, 3 / tick), 0.1f);
        brick.response = bullet.response = CAROM_RESPONSE_REMOVE;
        assert_ok(NAME(world_add_body)(c->world, &brick, NULL));
        crowd_step(c, delay, tick);
        assert_ok(NAME(world_add_body)(c->world, &bullet, NULL));
        crowd_step(c, 64, tick);
        assert_true(c->defs[0].position.y < -1);
        crowd_destroy(c);
    }
}

TEST(sleep_can_be_forbidden_to_a_world_or_a_body)
{
    carom_world_def def = carom_world_def_default();
    def.allow_sleep = false;
    crowd *c = shelves(&def, CAROM_BODY_STATIC, 1);
    crowd_step(c, 150, tick);
    assert_int_equal(sleepers(c), 0);
    assert_ok(NAME(world_allow_sleep)(c->world, true));
    step_until_asleep(c, 4);
    c->defs[TOP].never_sleeps = true;
    assert_ok(NAME(world_set_body)(c->world, c->ids[TOP], &c->defs[TOP]));
    crowd_step(c, 150, tick);
    assert_true(c->defs[TOP].never_sleeps && !sleeps(c, BOTTOM) && sleepers(c) == 1);
    assert_ok(NAME(world_allow_sleep)(c->world, false));
    assert_int_equal(sleepers(c), 0);

    bool asleep;
    assert_int_equal(NAME(world_allow_sleep)(NULL, true), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_is_asleep)(c->world, c->ids[0], NULL), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_is_asleep)(c->world, 0, &asleep), CAROM_ERROR_STALE_ID);
    assert_int_equal(NAME(world_wake_body)(c->world, 0), CAROM_ERROR_STALE_ID);
    crowd_destroy(c);
}

TEST(slow_free_flight_is_not_stopped)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -1e-6)));
    body_def drifter = ball(xy(0, 0), xy(1e-7, 0), 1), sinker = ball(xy(5, 0), xy(0, 0), 1);
    drifter.gravity_scale = 0;
    sinker.damping = 1;
    crowd_add(c, drifter);
    crowd_add(c, sinker);
    crowd_step(c, 1000, 10);
    assert_int_equal(sleepers(c), 0);
    assert_near(c->defs[0].position.x, 1e-3, 1e-7);
    assert_near(c->defs[1].position.y, -1e-2 * 11, 1e-2);
    crowd_destroy(c);
}

TEST(a_gentle_slide_is_not_stopped_however_short_the_steps)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    c->defs[FAR].friction = 0;
    assert_ok(NAME(world_set_body)(c->world, c->ids[FAR], &c->defs[FAR]));
    assert_ok(NAME(world_set_gravity)(c->world, xy(0.1, -10)));
    crowd_step(c, 2000, 1e-3f);
    assert_near(c->defs[FAR].velocity.x, 0.2, 1e-3);
    assert_true(sleeps(c, TOP));
    crowd_destroy(c);
}

TEST(damping_brings_sleep_near_where_it_would_bring_rest)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def def = ball(xy(0, 0), xy(8, 0), 0.5f);
    def.damping = 2;
    crowd_add(c, def);
    step_until_asleep(c, 1);
    assert_near(c->defs[0].position.x, 4, 0.01);
    crowd_destroy(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_sleeps_where_it_stands_and_costs_no_contacts),
        cmocka_unit_test(sleep_comes_at_the_same_time_at_any_scale),
        cmocka_unit_test(wedged_bodies_that_tremble_fall_asleep),
        cmocka_unit_test(a_large_island_does_not_wait_for_a_rare_body_that_creeps),
        cmocka_unit_test(a_gentle_nudge_is_not_stopped_whenever_it_comes),
        cmocka_unit_test(a_crate_falls_whenever_a_trapdoor_slides_from_under_it),
        cmocka_unit_test(a_crate_falls_whenever_the_brick_under_it_is_shot),
        cmocka_unit_test(sleep_can_be_forbidden_to_a_world_or_a_body),
        cmocka_unit_test(slow_free_flight_is_not_stopped),
        cmocka_unit_test(a_gentle_slide_is_not_stopped_however_short_the_steps),
        cmocka_unit_test(damping_brings_sleep_near_where_it_would_bring_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
