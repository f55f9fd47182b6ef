// Bodies that rest, press and start overlapping.
#include "scene.h"

static const float frame = 1.0f / 60;

static body_def dull_ball(vec position, float mass)
{
    body_def def = ball(position, xy(0, 0), 0.5f);
    def.restitution = 0.2f;
    def.mass = mass;
    return def;
}

static void assert_pile_rests(double mass_ratio, double deepest_overlap)
{
    room r = DIM == 2 ? box_room(0, 0, 15, 50, 0) : box_room(0, 0, 5, 40, 2.2f);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    rng random = {3};
    for (int i = 0; i < 200; i++)
        crowd_scatter(c, &r, &random, dull_ball(xy(0, 0), i % 2 ? 1 : (float)mass_ratio));
    for (int second = 0; second < 25; second++) {
        crowd_step(c, 60, frame);
        assert_true(crowd_wall_gap(c, &r) > -1e-4);
    }
    double speed = 0;
    for (size_t i = 0; i < c->count; i++) {
        assert_true(c->defs[i].position.y < 16);
        speed += vec_length(c->defs[i].velocity) / (double)c->count;
    }
    assert_near(speed, 0, 0.01);
    assert_near(crowd_deepest_overlap(c), 0, deepest_overlap);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_pile_comes_to_rest) { assert_pile_rests(1, 0.005); }

TEST(a_pile_with_masses_of_1_to_100_comes_to_rest) { assert_pile_rests(100, 0.05); }

TEST(a_light_ball_bears_one_100_times_heavier)
{
    room r = box_room(-5, 0, 5, 9, 5);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    crowd_add(c, dull_ball(xy(0, 0.5), 1));
    crowd_add(c, dull_ball(xy(0, 3), 100));
    crowd_step(c, 300, frame);
    assert_vec_near(c->defs[0].position, xy(0, 0.5), 1e-3);
    assert_vec_near(c->defs[1].position, xy(0, 1.5), 0.01);
    assert_near(crowd_top_speed(c), 0, 0.01);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_rolling_ball_feels_no_seam_in_a_floor)
{
    vec corners[MAX_SIDES];
    for (int k = 0; k < 40; k++)
        corners[k] = xy(0.7 * k, 0);
    corners[40] = xy(0.7 * 39, 5);
    corners[41] = xy(0, 5);
    room r = room_from(corners, 42, 2, CAROM_SIMD_AUTO);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    body_def def = dull_ball(xy(1, 0.5), 1);
    def.velocity = with_depth(xy(4, 0), 0.2f);
    crowd_add(c, def);
    for (int step = 0; step < 300; step++) {
        crowd_step(c, 1, frame);
        assert_vec_near(c->defs[0].velocity, def.velocity, 1e-3);
        assert_near(c->defs[0].position.y, 0.5, 1e-4);
    }
    assert_near(c->defs[0].position.x, 21, 1e-3);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(bodies_on_one_point_part_gently)
{
    for (int bouncy = 0; bouncy < 2; bouncy++) {
        crowd *c = crowd_create(NULL, NULL);
        for (int i = 0; i < 60; i++)
            crowd_add(c, bouncy ? ball(xy(3, 4), xy(0, 0), 0.5f) : dull_ball(xy(3, 4), 1));
        for (int step = 0; step < 400; step++) {
            vec before = c->defs[0].position;
            crowd_step(c, 1, frame);
            assert_vec_near(c->defs[0].position, before, 0.3);
        }
        assert_near(crowd_deepest_overlap(c), 0, 2e-3);
        assert_near(crowd_top_speed(c), 0, 1e-6);
        crowd_destroy(c);
    }
}

TEST(a_body_inside_something_static_leaves_on_its_own_side)
{
    room r = box_room(0, 0, 20, 20, 5);
    for (int bouncy = 0; bouncy < 2; bouncy++) {
        crowd *c = crowd_create(NULL, r.level);
        body_def rock = ball(xy(10, 10), xy(0, 0), 3);
        rock.kind = CAROM_BODY_STATIC;
        const vec starts[] = {xy(5, 0.001), xy(15, -0.001), xy(0.1, 0.2), xy(10.5, 10)};
        const vec ends[] = {xy(5, 0.5), xy(15, -0.5), xy(0.5, 0.5), xy(13.5, 10)};
        for (size_t k = 0; k < COUNT_OF(starts); k++)
            crowd_add(c, bouncy ? ball(starts[k], xy(0, 0), 0.5f) : dull_ball(starts[k], 1));
        crowd_add(c, rock);
        crowd_step(c, 30, frame);
        for (size_t k = 0; k < COUNT_OF(starts); k++)
            assert_vec_near(c->defs[k].position, ends[k], 1e-3);
        assert_near(crowd_top_speed(c), 0, 1e-3);
        crowd_destroy(c);
    }
    NAME(level_destroy)(r.level);
}

TEST(a_crowd_crushed_into_a_wedge_stays_inside)
{
    const vec corners[] = {xy(0.3, 0.1), xy(9, 40), xy(-5, 40)};
    room r = room_from(corners, 3, 1, CAROM_SIMD_AUTO);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -3000)));
    rng random = {5};
    for (int i = 0; i < 80; i++)
        crowd_scatter(c, &r, &random, dull_ball(xy(0, 0), i % 3 ? 1 : 1e4f));
    for (int step = 0; step < 100; step++) {
        crowd_step(c, 1, frame);
        assert_true(crowd_wall_gap(c, &r) > -0.005);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_fence_of_static_bodies_holds_a_pressing_crowd)
{
    room r = box_room(0, -20, 8, 30, 0.6f);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -1000)));
    for (int k = 0; k <= 8; k++) {
        body_def post = ball(xy(k, 0), xy(0, 0), 0.2f);
        post.kind = CAROM_BODY_STATIC;
        crowd_add(c, post);
    }
    for (int i = 0; i < 100; i++)
        crowd_add(c, dull_ball(xy(1 + 1.3 * (i % 5) + 0.005 * i, 2 + 0.25 * i), i < 50 ? 1 : 1000));
    for (int step = 0; step < 100; step++) {
        crowd_step(c, 1, frame);
        for (size_t i = 9; i < c->count; i++)
            assert_true(c->defs[i].position.y > 0.4f);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_pile_stays_at_rest_whatever_the_lengths_of_the_steps)
{
    room r = box_room(0, 0, 8, 30, 1);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    rng random = {8};
    for (int i = 0; i < 60; i++)
        crowd_scatter(c, &r, &random, dull_ball(xy(0, 0), 1));
    crowd_step(c, 1200, frame);
    for (int step = 0; step < 500; step++) {
        float odd =
            step < 20 ? powf(0.2f, (float)step / 2) * frame : random_between(&random, 2e-4, 0.02);
        crowd_step(c, 1, step >= 300 ? frame / 8 : step % 2 ? odd : frame);
        assert_near(crowd_top_speed(c), 0, 0.1);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_resting_ball_that_is_struck_bounces)
{
    room r = box_room(-5, 0, 5, 9, 5);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -12)));
    crowd_add(c, dull_ball(xy(0, 0.5), 1));
    crowd_step(c, 10, frame);
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(0, -19.8)));
    crowd_step(c, 1, frame);
    assert_vec_near(c->defs[0].velocity, xy(0, 4), 1e-4);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(falling_bodies_meet_and_miss_as_they_would_without_gravity)
{
    for (int head_on = 0; head_on < 2; head_on++) {
        crowd *c = crowd_create(NULL, NULL);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        body_def defs[] = {ball(xy(-0.021, head_on ? 0 : 0.005), xy(0.3, 0), 0.002f),
                           ball(xy(0, 0), xy(0, 0), 0.002f)};
        for (int k = 0; k < 2; k++) {
            defs[k].restitution = 0.9f;
            crowd_add(c, defs[k]);
        }
        crowd_step(c, 10, frame);
        assert_near(c->defs[1].velocity.x, head_on ? 0.285 : 0, head_on ? 1e-5 : 0);
        crowd_destroy(c);
    }
}

TEST(a_bouncy_ball_rests_on_a_dull_static_one)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    body_def rock = dull_ball(xy(0, 0), 1);
    rock.kind = CAROM_BODY_STATIC;
    crowd_add(c, rock);
    crowd_add(c, ball(xy(0, 2), xy(0, 0), 0.5f));
    crowd_step(c, 200, frame);
    assert_vec_near(c->defs[1].position, xy(0, 1), 1e-4);
    assert_int_equal(NAME(world_get_stats)(c->world)->impacts, 0);
    crowd_destroy(c);
}

TEST(a_body_placed_exactly_on_a_corner_gets_clear)
{
    room r = box_room(0, 0, 10, 10, 5);
    for (int corner = 0; corner < 4; corner++) {
        crowd *c = crowd_create(NULL, r.level);
        crowd_add(c, ball(r.corners[corner], xy(0, 0), 0.5f));
        crowd_step(c, 30, frame);
        assert_near(crowd_wall_gap(c, &r), 0, 1e-3);
        crowd_destroy(c);
    }
    NAME(level_destroy)(r.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_comes_to_rest),
        cmocka_unit_test(a_pile_with_masses_of_1_to_100_comes_to_rest),
        cmocka_unit_test(a_light_ball_bears_one_100_times_heavier),
        cmocka_unit_test(a_rolling_ball_feels_no_seam_in_a_floor),
        cmocka_unit_test(bodies_on_one_point_part_gently),
        cmocka_unit_test(a_body_inside_something_static_leaves_on_its_own_side),
        cmocka_unit_test(a_crowd_crushed_into_a_wedge_stays_inside),
        cmocka_unit_test(a_fence_of_static_bodies_holds_a_pressing_crowd),
        cmocka_unit_test(a_pile_stays_at_rest_whatever_the_lengths_of_the_steps),
        cmocka_unit_test(a_resting_ball_that_is_struck_bounces),
        cmocka_unit_test(falling_bodies_meet_and_miss_as_they_would_without_gravity),
        cmocka_unit_test(a_bouncy_ball_rests_on_a_dull_static_one),
        cmocka_unit_test(a_body_placed_exactly_on_a_corner_gets_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
