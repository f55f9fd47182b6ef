// What wakes a sleeper, and what must not notice that it sleeps.
#include "sleepers.h"
#include "support/failing_allocator.h"

TEST(a_pile_wakes_with_its_load)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    vec top = c->defs[TOP].position;
    assert_ok(NAME(world_wake_body)(c->world, c->ids[MIDDLE]));
    assert_true(!sleeps(c, BOTTOM) && !sleeps(c, TOP) && sleeps(c, FAR));
    for (int k = 0; k < 40; k++) {
        crowd_step(c, 1, tick);
        assert_int_equal(sleepers(c), 1);
        assert_vec_near(c->defs[TOP].position, top, 1e-5);
    }
    step_until_asleep(c, 4);
    crowd_destroy(c);
}

enum { WAYS_TO_DROP = 7 };

static void take_away(crowd *c, size_t i, int way)
{
    body_def def = c->defs[i];
    switch (way) {
    case 0:
        assert_ok(NAME(world_remove_body)(c->world, c->ids[i]));
        return;
    case 1:
        assert_ok(NAME(world_set_position)(c->world, c->ids[i], xy(-50, 0)));
        return;
    case 2:
        def.shape = NAME(ball)(0.01f);
        break;
    case 3:
        def.filter.mask = 0;
        break;
    case 4:
        def.is_sensor = true;
        break;
    case 5:
        def.kind = CAROM_BODY_KINEMATIC;
        def.velocity = xy(-500, 0);
        break;
    default:
        def.response = CAROM_RESPONSE_PASS;
    }
    assert_ok(NAME(world_set_body)(c->world, c->ids[i], &def));
}

TEST(a_stack_falls_when_its_support_goes_and_no_other_wakes)
{
    for (int way = 0; way < 3 * WAYS_TO_DROP; way++) {
        crowd *c = sleeping_shelves(way % 3 == 0 ? CAROM_BODY_KINEMATIC : CAROM_BODY_STATIC);
        take_away(c, way % 3 == 2 ? BOTTOM : SHELF, way / 3);
        crowd_step(c, 1, tick);
        assert_true(!sleeps(c, TOP) && sleeps(c, FAR));
        crowd_step(c, 20, tick);
        assert_true(c->defs[TOP].position.y < 2.2 && sleeps(c, FAR));
        crowd_destroy(c);
    }
}

/// Two frictionless crates behind a chock. Gravity leans by two degrees, so without it they at
/// first slide more slowly than a body at rest may move.
static crowd *chocked_crates(body_def chock, carom_body *chock_id)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(-0.35, -10)));
    body_def slider = crate(2, 0, 1);
    slider.friction = 0;
    for (; c->count < 2; slider.position.x--)
        crowd_add(c, slider);
    assert_ok(NAME(world_add_body)(c->world, &chock, chock_id));
    crowd_add(c, block(-99, -1, 9, 0, 9, CAROM_BODY_STATIC));
    return c;
}

/// The chock goes at any time around their falling asleep, or never sleeps and so keeps them awake.
TEST(crates_slide_on_when_their_chock_goes_before_they_sleep)
{
    for (int delay = 8; delay < 120; delay++) {
        body_def chock = crate(0, 0, 1);
        chock.never_sleeps = delay % 2 == 0;
        carom_body id;
        crowd *c = chocked_crates(chock, &id);
        crowd_step(c, delay, tick);
        assert_ok(NAME(world_apply_impulse)(c->world, id, xy(-20, 1)));
        crowd_step(c, 64, tick);
        for (size_t k = 0; k < 2; k++)
            assert_near(c->defs[k].velocity.x, -0.35, 0.05);
        crowd_destroy(c);
    }
}

TEST(crates_slide_on_when_their_chock_goes)
{
    for (int way = 0; way < 3; way++) {
        body_def chock = crate(0, 0, 1);
        chock.kind = way == 0 ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC;
        carom_body id;
        crowd *c = chocked_crates(chock, &id);
        step_until_asleep(c, way == 0 ? 2 : 3);
        crowd_step(c, 6, tick);
        assert_ok(way < 2 ? NAME(world_remove_body)(c->world, id)
                          : NAME(world_apply_impulse)(c->world, id, xy(-20, 1)));
        crowd_step(c, 128, tick);
        assert_near(c->defs[0].velocity.x, -0.7, 0.05);
        crowd_destroy(c);
    }
}

TEST(a_body_falls_through_a_disabled_surface)
{
    test_level *floor = flat_level(false, 20, 2, 0);
    crowd *c = crowd_create(NULL, floor);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    crowd_add(c, crate(-10, 0.01, 1));
    crowd_add(c, crate(10, 0.01, 1));
    step_until_asleep(c, 2);
    assert_ok(NAME(level_set_enabled)(floor, (uint32_t[]){0, 1}, DIM - 1, false));
    crowd_step(c, 32, tick);
    assert_near(c->defs[0].velocity.y, -5, 1e-4);
    assert_true(sleeps(c, 1));
    crowd_destroy(c);
    NAME(level_destroy)(floor);
}

/// Forces are not kept from steps that are far shorter than the last long one.
TEST(a_crate_that_is_stacked_just_after_a_long_step_falls_when_its_support_goes)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    size_t upper = crowd_add(c, crate(11.2, 0.01, 1));
    crowd_step(c, 20, tick);
    crowd_step(c, 1, 16 * tick);
    assert_ok(NAME(world_set_position)(c->world, c->ids[upper], xy(10, 1.5)));
    step_until_asleep(c, 5);
    assert_ok(NAME(world_remove_body)(c->world, c->ids[FAR]));
    crowd_step(c, 64, tick);
    assert_near(c->defs[upper].position.y, 0.5, 0.01);
    crowd_destroy(c);
}

TEST(a_lift_carries_a_sleeper_however_slowly_it_starts)
{
    for (int by_errand = 0; by_errand < 2; by_errand++) {
        crowd *c = sleeping_shelves(CAROM_BODY_KINEMATIC);
        for (int k = 1; k <= 200; k++) {
            assert_ok(by_errand
                          ? NAME(world_move_body)(c->world, c->ids[SHELF], xy(0, -0.5 - k * 1e-4))
                          : NAME(world_set_velocity)(c->world, c->ids[SHELF], xy(0, -64e-4)));
            crowd_step(c, 1, tick);
            assert_int_equal(sleepers(c), 1);
        }
        assert_near(c->defs[BOTTOM].position.y, 0.48, 1e-3);
        crowd_destroy(c);
    }
}

TEST(a_kinematic_body_strikes_a_sleeper_at_any_speed)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    body_def ram = block(-101, 2.1, -100, 2.9, 1, CAROM_BODY_KINEMATIC);
    ram.velocity = xy(200 / tick, 0);
    size_t i = crowd_add(c, ram);
    crowd_step(c, 1, tick);
    assert_true(c->defs[TOP].position.x > c->defs[i].position.x && sleeps(c, FAR));
    crowd_destroy(c);
}

TEST(a_body_put_into_a_sleeper_pushes_it_out)
{
    for (carom_body_kind kind = 0; kind <= CAROM_BODY_KINEMATIC; kind++) {
        crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
        crowd_add(c, block(9, 0.01, 9.8, 1, 1, kind));
        crowd_step(c, 10, tick);
        assert_true(c->defs[FAR].position.x > 10.1 && sleeps(c, TOP));
        crowd_destroy(c);
    }
}

TEST(the_callers_changes_wake_a_body)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    assert_int_equal(sleepers(c), 4);
    assert_ok(NAME(world_apply_impulse)(c->world, c->ids[FAR], xy(0, 1)));
    crowd_step(c, 1, tick);
    assert_near(c->defs[FAR].velocity.y, 1 - 10 * tick, 1e-6);
    step_until_asleep(c, 4);
    assert_ok(NAME(world_move_body)(c->world, c->ids[FAR], xy(10, 2)));
    crowd_step(c, 1, tick);
    assert_near(c->defs[FAR].position.y, 2, 0.01);
    step_until_asleep(c, 4);
    assert_ok(NAME(world_set_bounds)(c->world, &(bounds){vec_splat(-5), vec_splat(5)}));
    crowd_step(c, 1, tick);
    assert_true(departures_of(c, 1)->body == c->ids[FAR] && sleepers(c) == 3);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, 8)));
    crowd_step(c, 1, 0.125f);
    assert_near(c->defs[TOP].velocity.y, 1, 0.05); // The springs let go too.
    crowd_destroy(c);
}

/// A row of balls at rest, the first of which is struck once they could be asleep.
static crowd *struck_row(bool allow_sleep, float restitution, double gap, float speed)
{
    carom_world_def def = carom_world_def_default();
    def.allow_sleep = allow_sleep;
    crowd *c = crowd_create(&def, NULL);
    body_def own = ball(xy(0, 0), xy(0, 0), 0.5f);
    own.restitution = restitution;
    for (int k = 0; k < 20; k++) {
        own.position.x = (float)(k * (1 + gap));
        crowd_add(c, own);
    }
    crowd_step(c, 20, tick);
    assert_int_equal(sleepers(c), allow_sleep ? 20 : 0);
    own.position.x = -1.03f;
    own.velocity.x = speed;
    crowd_add(c, own);
    crowd_step(c, 40, tick);
    return c;
}

TEST(momentum_passes_through_sleepers_as_through_others)
{
    const float speeds[] = {0.1f, 5, 5000};
    for (int k = 0; k < 12; k++) {
        float restitution = k % 2 ? 1 : 0.5f, speed = speeds[k / 4];
        crowd *woken = struck_row(true, restitution, k & 2 ? 0.001 : 0, speed);
        crowd *awake = struck_row(false, restitution, k & 2 ? 0.001 : 0, speed);
        double momentum = 0, awake_momentum = 0;
        for (size_t i = 0; i < woken->count; i++) {
            momentum += woken->defs[i].velocity.x;
            awake_momentum += awake->defs[i].velocity.x;
            assert_vec_near(woken->defs[i].velocity, awake->defs[i].velocity, 0.02 * speed);
        }
        assert_near(momentum, speed, fmax(fabs(awake_momentum - speed), 1e-5 * speed) * 1.01);
        crowd_destroy(woken);
        crowd_destroy(awake);
    }
}

TEST(a_near_miss_wakes_nothing)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    body_def passer = ball(xy(-5, c->defs[TOP].position.y + 1.002), xy(5, 0), 0.5f);
    passer.restitution = passer.gravity_scale = 0;
    crowd_add(c, passer);
    passer.position.y = 1;
    passer.filter.mask = 0;
    crowd_add(c, passer);
    for (int k = 0; k < 128; k++) {
        crowd_step(c, 1, tick);
        assert_int_equal(sleepers(c), 4);
    }
    crowd_destroy(c);
}

TEST(touches_last_through_sleep_and_sleepers_are_still_seen)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    c->defs[MIDDLE].reports_contacts = true;
    assert_ok(NAME(world_set_body)(c->world, c->ids[MIDDLE], &c->defs[MIDDLE]));
    body_def sensor = block(9, 0.2, 11, 0.8, 1, CAROM_BODY_STATIC);
    sensor.is_sensor = true;
    size_t zone = crowd_add(c, sensor);
    crowd_step(c, 20, tick);
    for (int k = 0; k < 150; k++) {
        if (k == 120)
            assert_ok(NAME(world_wake_body)(c->world, c->ids[TOP]));
        crowd_step(c, 1, tick);
        events_of(c, 0);
    }
    step_until_asleep(c, 4);

    sensor = ball(xy(-4, 2.5), xy(8 / tick, 0), 0.25f);
    sensor.is_sensor = true;
    size_t dart = crowd_add(c, sensor);
    crowd_step(c, 1, tick);
    const event_report *events = events_of(c, 2);
    assert_event(events[0], CAROM_EVENT_SENSOR_BEGIN, c->ids[dart], c->ids[TOP], tick * 3.25 / 8,
                 1e-5);
    NAME(world_hit) hit;
    assert_ok(NAME(world_cast_ray)(c->world, xy(-4, 1.5), xy(8, 0), NULL, &hit));
    assert_true(hit.body == c->ids[MIDDLE] && sleepers(c) == 4);

    assert_ok(NAME(world_set_position)(c->world, c->ids[zone], xy(50, 50)));
    crowd_step(c, 1, tick);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_END, c->ids[zone], c->ids[FAR], 0, 0);
    crowd_destroy(c);
}

TEST(every_allocation_of_sleeping_and_waking_may_fail)
{
    allocation_log log;
    size_t failing = 0;
    do {
        log = (allocation_log){0};
        carom_world_def def = carom_world_def_default();
        def.allocator = logged_allocator(&log);
        crowd *c = shelves(&def, CAROM_BODY_STATIC, 1);
        crowd_add(c, ball(xy(-9, 30), xy(0, 0), 0.25f));
        bool woke = false;
        log.fail_at = log.calls + ++failing;
        for (int k = 0; k < 100; k++) {
            if (k == 90) {
                assert_int_equal(sleepers(c), 4);
                assert_ok(NAME(world_set_position)(c->world, c->ids[c->count - 1], xy(0, 3.3)));
            }
            assert_true(NAME(world_step)(c->world, tick) == CAROM_OK || allocation_failed(&log));
            woke |= k >= 90 && !sleeps(c, BOTTOM);
        }
        crowd_step(c, 0, 0);
        assert_true(woke && c->defs[BOTTOM].position.y > 0.499);
        crowd_destroy(c);
        assert_int_equal(log.live_bytes, 0);
    } while (allocation_failed(&log));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_wakes_with_its_load),
        cmocka_unit_test(a_stack_falls_when_its_support_goes_and_no_other_wakes),
        cmocka_unit_test(crates_slide_on_when_their_chock_goes),
        cmocka_unit_test(crates_slide_on_when_their_chock_goes_before_they_sleep),
        cmocka_unit_test(a_body_falls_through_a_disabled_surface),
        cmocka_unit_test(
            a_crate_that_is_stacked_just_after_a_long_step_falls_when_its_support_goes),
        cmocka_unit_test(a_lift_carries_a_sleeper_however_slowly_it_starts),
        cmocka_unit_test(a_kinematic_body_strikes_a_sleeper_at_any_speed),
        cmocka_unit_test(a_body_put_into_a_sleeper_pushes_it_out),
        cmocka_unit_test(the_callers_changes_wake_a_body),
        cmocka_unit_test(momentum_passes_through_sleepers_as_through_others),
        cmocka_unit_test(a_near_miss_wakes_nothing),
        cmocka_unit_test(touches_last_through_sleep_and_sleepers_are_still_seen),
        cmocka_unit_test(every_allocation_of_sleeping_and_waking_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
