// The bound on a substep's impacts, in crowds that are crushed into a wedge.
#include "shapes.h"

static const float tick = 1.0f / 64;

enum { BALLS = 30, STEPS = 48 };

static const carom_world_stats *stats_of(const crowd *c) { return NAME(world_get_stats)(c->world); }

static room make_wedge(void)
{
    const vec corners[] = {xy(0, -4), xy(16, 0), xy(0, 4)};
    return room_from(corners, 3, 0.61f, CAROM_SIMD_AUTO);
}

/// After STEPS the piston has left less room than the balls need.
static crowd *crushed_crowd(const room *r, uint32_t budget, float restitution)
{
    carom_world_def def = carom_world_def_default();
    def.impact_budget = budget;
    crowd *c = crowd_create(&def, r->level);
    rng random = {1};
    while (c->count < BALLS) {
        body_def own = ball(xy(0, 0), vec_scale(random_direction(&random), 8), 0.45f);
        own.restitution = restitution;
        crowd_scatter(c, r, &random, own);
    }
    body_def piston = block(-2, -4, 0, 4, 1, CAROM_BODY_KINEMATIC);
    piston.velocity = xy(7.5 / (STEPS * tick), 0);
    crowd_add(c, piston);
    return c;
}

TEST(impacts_stay_within_the_bound_and_nothing_leaks)
{
    room r = make_wedge();
    for (uint32_t budget = 1; budget <= 256; budget *= 4) {
        crowd *c = crushed_crowd(&r, budget, 1);
        uint64_t exhausted = 0;
        for (int step = 0; step < STEPS; step++) {
            crowd_step(c, 1, tick);
            assert_in_range(stats_of(c)->impacts, 0, (5 * budget + 2) * BALLS);
            assert_in_range(stats_of(c)->exhausted_bodies, 0, BALLS);
            assert_true(crowd_wall_gap(c, &r) > -1e-3);
            exhausted += stats_of(c)->exhausted_bodies;
        }
        assert_true(exhausted > BALLS);
        crowd_destroy(c);
    }
    NAME(level_destroy)(r.level);
}

TEST(the_budget_changes_nothing_until_the_statistics_say_that_it_was_reached)
{
    room r = make_wedge();
    crowd *limited = crushed_crowd(&r, 64, 1), *unlimited = crushed_crowd(&r, 1 << 20, 1);
    int step = 0;
    for (; step < STEPS && stats_of(limited)->exhausted_bodies == 0; step++) {
        for (size_t i = 0; i < BALLS; i++) {
            assert_vec_near(limited->defs[i].position, unlimited->defs[i].position, 0);
            assert_vec_near(limited->defs[i].velocity, unlimited->defs[i].velocity, 0);
        }
        crowd_step(limited, 1, tick);
        crowd_step(unlimited, 1, tick);
    }
    assert_in_range(step, 5, STEPS - 1);
    crowd_destroy(limited);
    crowd_destroy(unlimited);
    NAME(level_destroy)(r.level);
}

TEST(a_body_that_rattles_into_a_slide_is_counted)
{
    room r = box_room(0, 0, 1000, 1.001, 5);
    crowd *c = crowd_create(NULL, r.level);
    crowd_add(c, ball(xy(1, 0.5005), xy(1, 64), 0.5f));
    crowd_step(c, 1, tick);
    assert_vec_near(c->defs[0].velocity, xy(1, 0), 1e-3);
    assert_int_equal(stats_of(c)->exhausted_bodies, 1);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_jam_of_dull_bodies_is_left_to_the_contact_solver)
{
    room r = make_wedge();
    crowd *c = crushed_crowd(&r, carom_world_def_default().impact_budget, 0.5f);
    for (int step = 0; step < STEPS; step++) {
        crowd_step(c, 1, tick);
        assert_in_range(stats_of(c)->impacts, 0, 25 * BALLS);
        assert_true(crowd_wall_gap(c, &r) > -1e-3);
    }
    assert_true(stats_of(c)->contacts > 2 * BALLS);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(impacts_stay_within_the_bound_and_nothing_leaks),
        cmocka_unit_test(the_budget_changes_nothing_until_the_statistics_say_that_it_was_reached),
        cmocka_unit_test(a_body_that_rattles_into_a_slide_is_counted),
        cmocka_unit_test(a_jam_of_dull_bodies_is_left_to_the_contact_solver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
