// Kinematic bodies, and levels that are added, moved and removed.
#include "shapes.h"

static const float frame = 1.0f / 60;

static size_t crushes(const crowd *c, carom_body victim, carom_body pusher)
{
    const event_report *e;
    size_t count, found = 0;
    assert_ok(NAME(world_get_events)(c->world, &e, &count));
    for (size_t k = 0; k < count; k++)
        found += e[k].kind == CAROM_EVENT_CRUSH && e[k].a == victim && e[k].b == pusher;
    assert_int_equal(found, count);
    return found;
}

TEST(a_thin_paddle_strikes_a_ball_at_any_speed_and_is_not_slowed)
{
    for (int power = 0; power < 5; power++) {
        double speed = 4 * pow(10, power);
        crowd *c = crowd_create(NULL, NULL);
        for (int k = 0; k < 40; k++) // Enough that the kernel plans them.
            crowd_add(c, ball(xy(2.5, 2 * k), xy(0, 0), 0.5f));
        body_def paddle = block(0, -1, 0, 100, 1, CAROM_BODY_KINEMATIC);
        crowd_add(c, paddle);
        crowd_step(c, 2, 1);
        assert_ok(NAME(world_set_velocity)(c->world, c->ids[40], xy(speed, 0)));
        crowd_step(c, 1, 1);
        assert_near(impacts_of(c, 40)->time, 2 / speed, 1e-5);
        for (int k = 0; k < 40; k++)
            assert_vec_near(c->defs[k].velocity, xy(2 * speed, 0), 1e-5 * speed);
        assert_vec_near(c->defs[40].position, xy(speed, 49.5), 0);
        crowd_destroy(c);
    }
}

static void close_door_on(body_def victim, double speed)
{
    test_level *wall = flat_level(true, 8, 5, 0);
    crowd *c = crowd_create(NULL, wall);
    crowd_add(c, victim);
    body_def door = block(-13, -5, -3, 5, 5, CAROM_BODY_KINEMATIC);
    door.velocity = xy(speed / frame, 0);
    crowd_add(c, door);
    for (double face = -3; face < -0.3;) {
        crowd_step(c, 1, frame);
        face = c->defs[1].position.x + 5;
        assert_true(c->defs[0].position.x < -0.499);
        assert_true(face > -1.001 || c->defs[0].position.x > face + 0.499);
        if (fabs(face + 1) > 0.001)
            assert_int_equal(crushes(c, c->ids[0], c->ids[1]), face > -1);
    }
    // Once the door has gone, the body is free and calm.
    assert_ok(NAME(world_remove_body)(c->world, c->ids[1]));
    crowd_step(c, 1, frame);
    events_of(c, 0);
    assert_true(vec_length(c->defs[0].velocity) <= 1e-3);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_closing_door_crushes_a_body_but_never_pushes_it_through_the_wall)
{
    const double speeds[] = {0.013, 0.3, 2.5, 9};
    for (size_t k = 0; k < 4 * COUNT_OF(speeds); k++) {
        body_def victim = ball(xy(-2, 0.3), xy(0, 0), 0.5f);
        victim.restitution = (float)(k % 2);
        if (k & 2)
            victim.shape = NAME(box)(vec_splat(0.5f));
        close_door_on(victim, speeds[k / 4]);
    }
}

TEST(a_slanted_plough_pushes_a_ball_along_a_wall_without_crushing_it)
{
    test_level *wall = flat_level(true, 50, 7, 0);
    crowd *c = crowd_create(NULL, wall);
    body_def victim = ball(xy(-0.6, 0), xy(0, 0), 0.5f);
    victim.restitution = 0;
    crowd_add(c, victim);
    body_def plough = block(-3.5, -30, -2.5, 30, 5, CAROM_BODY_KINEMATIC);
    plough.rotation = turned_by(0.5f);
    plough.velocity = xy(6, 0);
    crowd_add(c, plough);
    for (int step = 0; step < 60; step++) {
        crowd_step(c, 1, frame);
        events_of(c, 0);
        assert_true(gap_between_shapes(&c->defs[0], &c->defs[1]) > -1e-4);
    }
    assert_vec_near(c->defs[0].velocity, xy(0, 6 * 0.6 / 0.8), 1e-2);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_door_that_is_turned_sweeps_a_ball_ahead_of_it)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, block(-5, -0.1, 5, 0.1, 2, CAROM_BODY_KINEMATIC));
    crowd_add(c, ball(xy(3, 0.7), xy(0, 0), 0.5f));
    for (int step = 1; step <= 100; step++) {
        assert_ok(NAME(world_set_rotation)(c->world, c->ids[0], turned_by(0.01f * (float)step)));
        crowd_step(c, 1, frame);
        events_of(c, 0);
    }
    assert_near(c->defs[1].position.x, -0.6, 1e-4);
    assert_true(c->defs[1].position.y > 3);
    crowd_destroy(c);
}

TEST(a_lift_carries_a_stack_up_and_along)
{
    test_level *deck = flat_level(false, 3, 9, 0);
    for (int is_level = 0; is_level < 2; is_level++) {
        crowd *c = crowd_create(NULL, NULL);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        body_def lift = block(-3, 0, 3, 0, 3, CAROM_BODY_KINEMATIC);
        lift.level = is_level ? deck : NULL;
        lift.velocity = xy(1, 2);
        lift.friction = 1;
        crowd_add(c, lift);
        for (int k = 0; k < 2; k++) {
            body_def crate = block(-0.5, k, 0.5, k + 1, 0.5f, CAROM_BODY_DYNAMIC);
            crate.restitution = 0;
            crate.friction = 1;
            crate.velocity = xy(0, 2);
            crowd_add(c, crate);
        }
        crowd_step(c, 300, frame);
        impacts_of(c, 0);
        events_of(c, 0);
        for (int k = 1; k <= 2; k++) {
            assert_vec_near(c->defs[k].velocity, lift.velocity, 1e-3);
            assert_near(c->defs[k].position.y - c->defs[0].position.y, k - 0.5, 0.01);
            assert_near(c->defs[k].position.x, 5, 0.2);
        }
        crowd_destroy(c);
    }
    NAME(level_destroy)(deck);
}

TEST(a_level_blocks_where_it_is_posed_for_as_long_as_it_is_there)
{
    test_level *sheet = flat_level(false, 5, 2, 0);
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, ball(xy(0, 1), xy(0, 0), 0.5f));
    crowd_step(c, 1, 1); // It now knows that nothing is near.
    carom_body chunk;
    NAME(pose) upright = {xy(100.5, 0), turned_by(1)};
    assert_ok(NAME(world_add_level)(c->world, sheet, CAROM_BODY_STATIC, upright, &chunk));
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(200, 0)));
    crowd_step(c, 1, 1);
    const impact *hit = impacts_of(c, 1);
    assert_true(hit->b == chunk && hit->surface >= DIM - 1 && hit->surface < 2 * (DIM - 1));
    assert_vec_near(hit->point, xy(100.5, 1), 1e-3);

    assert_ok(NAME(world_set_position)(c->world, chunk, xy(-50.5, 0)));
    crowd_step(c, 1, 1);
    assert_near(impacts_of(c, 1)->time, 0.25, 1e-5);

    const uint32_t all[] = {0, 1, 2, 3};
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(-400, 0)));
    assert_ok(NAME(level_set_enabled)(sheet, all, 2 * (DIM - 1), false));
    crowd_step(c, 1, 1);
    impacts_of(c, 0);
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(400, 0)));
    assert_ok(NAME(level_set_enabled)(sheet, all, 2 * (DIM - 1), true));
    crowd_step(c, 1, 1);
    impacts_of(c, 1);

    assert_ok(NAME(world_remove_body)(c->world, chunk));
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(400, 0)));
    crowd_step(c, 1, 1);
    impacts_of(c, 0);
    crowd_destroy(c);
    NAME(level_destroy)(sheet);
}

TEST(a_crowd_stays_in_a_room_that_is_turned_and_shaken)
{
    room r = box_room(-4, -4, 4, 4, 2);
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    rng random = {8};
    NAME(hull) *hull = random_hull(&random);
    for (int k = 0; k < 25; k++) {
        body_def def = ball(xy(k % 5 - 2, floor(k / 5.0) - 2), xy(0, 0), 0);
        def.shape = random_shape(&random, hull);
        def.restitution = k % 2 ? 0.9f : 0;
        crowd_add(c, def);
    }
    body_def box = block(0, 0, 0, 0, 0, CAROM_BODY_KINEMATIC);
    box.level = r.level;
    box.rotation = turned_by(0.5f);
    size_t shaker = crowd_add(c, box);
    for (int step = 0; step < 60; step++) {
        vec target = vec_scale(random_direction(&random), step % 10 ? 0.2f : 9);
        assert_ok(NAME(world_move_body)(c->world, c->ids[shaker], target));
        crowd_step(c, 1, frame);
        assert_vec_near(c->defs[shaker].position, target, 0);
        for (size_t k = 0; k < shaker; k++) {
            vec way = vec_subtract(c->defs[k].position, target), own = way;
            own.x = 0.6f * way.x + 0.8f * way.y;
            own.y = 0.6f * way.y - 0.8f * way.x;
            assert_true(room_clearance(&r, own) > 0);
        }
    }
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(r.level);
}

TEST(shifting_the_origin_moves_everything_and_changes_nothing_else)
{
    room r = box_room(1e5, 0, 1e5 + 10, 10, 5);
    crowd *c = crowd_create(NULL, r.level);
    assert_ok(NAME(world_set_bounds)(c->world,
                                     &(bounds){with_depth(xy(1e5, 0), -9), vec_splat(INFINITY)}));
    crowd_add(c, ball(xy(1e5 + 5, 5), xy(1000, 0), 0.5f));
    crowd_add(c, block(1e5 + 1, 4, 1e5 + 2, 6, 1, CAROM_BODY_STATIC));
    assert_ok(NAME(world_shift_origin)(c->world, xy(1e5, 0)));
    assert_ok(NAME(world_shift_origin)(c->world, xy(0.3, 5)));
    crowd_step(c, 1, 0.0125f);
    const impact *hits = impacts_of(c, 2);
    assert_vec_near(hits[0].point, xy(9.7, 0), 1e-5);
    assert_vec_near(hits[1].point, xy(1.7, 0), 1e-5);
    departures_of(c, 0);
    assert_int_equal(NAME(world_shift_origin)(c->world, xy(NAN, 0)), CAROM_ERROR_NOT_FINITE);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_move_that_is_too_fast_can_be_taken_back)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, block(-1, -1, 1, 1, 1, CAROM_BODY_KINEMATIC));
    assert_ok(NAME(world_move_body)(c->world, c->ids[0], xy(9e14, 0)));
    assert_int_not_equal(NAME(world_step)(c->world, 0.01f), CAROM_OK);
    assert_int_not_equal(NAME(world_shift_origin)(c->world, xy(-9e14, 0)), CAROM_OK);
    assert_ok(NAME(world_move_body)(c->world, c->ids[0], xy(3, 0)));
    crowd_step(c, 1, 0.01f);
    assert_vec_near(c->defs[0].position, xy(3, 0), 0);
    crowd_destroy(c);
}

TEST(a_wall_that_is_switched_on_blocks_even_as_another_edited_level_is_removed)
{
    test_level *door = flat_level(true, 50, 1, 0), *chunk = flat_level(true, 1, 1, 0);
    const uint32_t surfaces[] = {0, 1};
    assert_ok(NAME(level_set_enabled)(door, surfaces, DIM - 1, false));
    assert_ok(NAME(level_set_enabled)(chunk, surfaces, DIM - 1, false));
    crowd *c = crowd_create(NULL, door);
    carom_body far;
    assert_ok(NAME(world_add_level)(c->world, chunk, CAROM_BODY_STATIC, pose_at(xy(500, 0)), &far));
    crowd_add(c, ball(xy(-1, 9), xy(1, 0), 0.5f));
    body_def feeler = block(-1, -9, 1, -8, 1, CAROM_BODY_STATIC);
    feeler.is_sensor = true;
    crowd_add(c, feeler);
    crowd_step(c, 1, 0.1f);
    assert_ok(NAME(world_remove_body)(c->world, far));
    assert_ok(NAME(level_set_enabled)(door, surfaces, DIM - 1, true));
    crowd_step(c, 1, 0.1f);
    assert_event(events_of(c, 1)[0], CAROM_EVENT_SENSOR_BEGIN, c->ids[1], CAROM_NO_BODY, 0, 0);
    crowd_step(c, 8, 0.1f);
    assert_vec_near(c->defs[0].position, xy(-1, 9), 1e-4);
    crowd_destroy(c);
    NAME(level_destroy)(door);
    NAME(level_destroy)(chunk);
}

TEST(a_point_stays_on_its_floor_when_the_origin_goes_far_away)
{
    test_level *floor = flat_level(false, 4, 5, 0);
    rng random = {7};
    for (int trial = 0; trial < 30; trial++) {
        crowd *c = crowd_create(NULL, floor);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        body_def speck = ball(xy(0.1, 0.1), xy(0, 0), 0);
        speck.restitution = 0;
        crowd_add(c, speck);
        crowd_step(c, 20, 0.02f);
        vec origin = xy(0, random_between(&random, -3000, 3000));
        assert_ok(NAME(world_shift_origin)(c->world, xy(0, 0.123)));
        assert_ok(NAME(world_shift_origin)(c->world, origin));
        crowd_step(c, 20, 0.02f);
        assert_near(c->defs[0].position.y + origin.y, -0.123, 0.01);
        crowd_destroy(c);
    }
    NAME(level_destroy)(floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_paddle_strikes_a_ball_at_any_speed_and_is_not_slowed),
        cmocka_unit_test(a_closing_door_crushes_a_body_but_never_pushes_it_through_the_wall),
        cmocka_unit_test(a_slanted_plough_pushes_a_ball_along_a_wall_without_crushing_it),
        cmocka_unit_test(a_door_that_is_turned_sweeps_a_ball_ahead_of_it),
        cmocka_unit_test(a_lift_carries_a_stack_up_and_along),
        cmocka_unit_test(a_level_blocks_where_it_is_posed_for_as_long_as_it_is_there),
        cmocka_unit_test(a_crowd_stays_in_a_room_that_is_turned_and_shaken),
        cmocka_unit_test(shifting_the_origin_moves_everything_and_changes_nothing_else),
        cmocka_unit_test(a_move_that_is_too_fast_can_be_taken_back),
        cmocka_unit_test(a_wall_that_is_switched_on_blocks_even_as_another_edited_level_is_removed),
        cmocka_unit_test(a_point_stays_on_its_floor_when_the_origin_goes_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
