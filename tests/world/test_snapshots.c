// A restored world goes on as the saved one would have.
#include "saga.h"
#include "support/failing_allocator.h"

enum { STEPS = 64, CROWD = 80 };

static props stock;
static uint64_t story[STEPS];   ///< What each step of an uninterrupted run shows.
static snapshot moments[STEPS]; ///< Just before each.

static int play_uninterrupted(void **state)
{
    (void)state;
    stock = props_create();
    test_world *w = saga_begin(&stock, CROWD);
    for (uint32_t step = 0; step < STEPS; step++) {
        moments[step] = save(w);
        story[step] = observed_step(w);
        saga_turn(w, &stock, step);
    }
    NAME(world_destroy)(w);
    return 0;
}

static int clear_away(void **state)
{
    (void)state;
    for (size_t step = 0; step < STEPS; step++)
        free(moments[step].bytes);
    props_destroy(&stock);
    return 0;
}

static void replay(test_world *w, const props *p, uint32_t from, uint32_t count)
{
    for (uint32_t step = from; step < from + count && step < STEPS; step++) {
        assert_saves_as(w, moments[step]);
        assert_true(observed_step(w) == story[step]);
        saga_turn(w, p, step);
    }
}

TEST(a_new_world_goes_on_from_any_moment)
{
    props other = props_create(); // Equal, at other addresses.
    for (uint32_t step = 0; step < STEPS; step++) {
        test_world *w = empty_world(NULL, other.room.level);
        assert_ok(restore(w, moments[step], &other));
        replay(w, &other, step, 2);
        NAME(world_destroy)(w);
    }
    props_destroy(&other);
}

TEST(one_world_jumps_back_and_forth_in_time)
{
    rng random = {3};
    test_world *w = saga_begin(&stock, 3 * CROWD);
    for (int jump = 0; jump < 40; jump++) {
        uint32_t step = random_below(&random, STEPS);
        assert_ok(restore(w, moments[step], &stock));
        replay(w, &stock, step, random_below(&random, 5));
    }
    NAME(world_destroy)(w);
}

TEST(what_changes_no_result_stays_the_worlds_own)
{
    carom_world_def def = carom_world_def_default(), now = def;
    def.broad = CAROM_BROAD_QUADTREE;
    def.simd = CAROM_SIMD_SCALAR;
    def.threads.count = 2;
    def.allow_sleep = false;
    test_world *w = empty_world(&def, stock.room.level);
    assert_ok(restore(w, moments[40], &stock));
    assert_ok(NAME(world_get_def)(w, &now));
    assert_true(now.broad == def.broad && now.simd == def.simd && now.threads.count == 2);
    assert_true(now.substeps == 2 && now.impact_budget == 100 && now.crowd_limit == 5);
    assert_true(now.allow_sleep);
    vec gravity;
    assert_ok(NAME(world_get_gravity)(w, &gravity));
    assert_vec_near(gravity, xy(0, -40), 0);
    replay(w, &stock, 40, 8);
    NAME(world_destroy)(w);
}

TEST(every_body_reads_back_and_is_found_before_any_step)
{
    test_world *saved = saga_ripen(&stock, CROWD), *w = saga_begin(&stock, CROWD);
    observed_step(w);
    snapshot s = save(saved);
    assert_ok(restore(w, s, &stock));
    carom_body ids[MAX_CROWD], found[2][MAX_CROWD];
    size_t count, counts[2], sleepers = NAME(world_get_stats)(saved)->sleeping_bodies;
    assert_true(sleepers > 0 && NAME(world_get_stats)(w)->sleeping_bodies == sleepers);
    assert_true(NAME(world_hash)(w) == NAME(world_hash)(saved));
    assert_ok(NAME(world_list_bodies)(saved, ids, MAX_CROWD, &count));
    assert_int_equal(NAME(world_get_stats)(w)->bodies, count);
    for (size_t k = 0; k < count; k++) {
        body_def a = NAME(body_def_default)(), b = a;
        assert_ok(NAME(world_get_body)(saved, ids[k], &a));
        assert_ok(NAME(world_get_body)(w, ids[k], &b));
        assert_true(a.user_data == b.user_data && a.shape.hull == b.shape.hull &&
                    a.level == b.level && a.region == b.region && a.parent == b.parent);
        assert_ok(
            NAME(world_query_point)(saved, a.position, NULL, found[0], MAX_CROWD, &counts[0]));
        assert_ok(NAME(world_query_point)(w, a.position, NULL, found[1], MAX_CROWD, &counts[1]));
        assert_int_equal(counts[0], counts[1]);
        assert_memory_equal(found[0], found[1], counts[0] * sizeof *ids);
    }
    crowd *c = &(crowd){.world = w};
    events_of(c, 0);
    impacts_of(c, 0);
    departures_of(c, 0);
    free(s.bytes);
    NAME(world_destroy)(saved);
    NAME(world_destroy)(w);
}

TEST(an_end_that_is_still_to_come_is_reported_and_no_begin_comes_twice)
{
    crowd *c = crowd_create(NULL, NULL), *later = crowd_create(NULL, NULL);
    body_def sensor = ball(xy(0, 0), xy(0, 0), 5), guest = ball(xy(1, 0), xy(0, 0), 0.5f);
    sensor.is_sensor = true;
    guest.user_data = 0xFEDCBA9876543210u;
    crowd_add(c, sensor);
    crowd_add(c, guest);
    crowd_add(c, ball(xy(-1, 0), xy(0, 0), 0.5f));
    crowd_step(c, 1, 1);
    events_of(c, 2);
    assert_ok(NAME(world_remove_body)(c->world, c->ids[1]));
    snapshot s = save(c->world);
    assert_ok(restore(later->world, s, NULL));
    assert_false(NAME(world_has_body)(later->world, c->ids[1]));
    crowd_step(later, 1, 1);
    const event_report *end = events_of(later, 1);
    assert_event(*end, CAROM_EVENT_SENSOR_END, c->ids[0], c->ids[1], 0, 0);
    assert_true(end->b_user_data == guest.user_data);
    assert_true(add(later->world, guest) == add(c->world, guest));
    free(s.bytes);
    crowd_destroy(c);
    crowd_destroy(later);
}

TEST(an_empty_world_empties_another)
{
    test_world *empty = empty_world(NULL, stock.room.level), *w = saga_ripen(&stock, CROWD);
    snapshot s = save(empty);
    assert_ok(restore(w, s, NULL));
    assert_saves_as(w, s);
    assert_true(add(w, ball(xy(0, 0), xy(99, 0), 1)) == add(empty, ball(xy(0, 0), xy(99, 0), 1)));
    for (int step = 0; step < 10; step++)
        assert_true(observed_step(w) == observed_step(empty));
    free(s.bytes);
    NAME(world_destroy)(empty);
    NAME(world_destroy)(w);
}

TEST(bodies_at_the_limits_are_restored)
{
    const float sizes[] = {0, 1e-40f, 1, CAROM_MAX_MAGNITUDE};
    const float masses[] = {CAROM_MIN_MASS, 1, CAROM_MAX_MAGNITUDE};
    const float durations[] = {CAROM_MIN_DURATION, 1, 1e4f};
    rng random = {8};
    for (int round = 0; round < 200; round++) {
        test_world *w = empty_world(NULL, NULL), *other = empty_world(NULL, NULL);
        assert_ok(NAME(world_set_gravity)(w, xy(0, -1e-4f * sizes[random_below(&random, 4)])));
        const bounds nowhere = {vec_splat(INFINITY), vec_splat(INFINITY)};
        assert_ok(NAME(world_set_bounds)(w, round % 20 == 0 ? &nowhere : NULL));
        for (int k = 0; k < 6; k++) {
            vec place = vec_scale(random_direction(&random), sizes[random_below(&random, 4)]);
            vec speed = vec_scale(random_direction(&random), sizes[random_below(&random, 4)]);
            body_def def = ball(place, speed, sizes[random_below(&random, 4)]);
            def.mass = masses[random_below(&random, 3)];
            def.friction = sizes[random_below(&random, 4)];
            def.kind = k == 0 ? CAROM_BODY_KINEMATIC : CAROM_BODY_DYNAMIC;
            add(w, def);
        }
        for (int step = 0; step < 3; step++) {
            snapshot s = save(w);
            assert_ok(restore(other, s, NULL));
            float duration = durations[random_below(&random, 3)];
            assert_int_equal(NAME(world_step)(w, duration), NAME(world_step)(other, duration));
            assert_true(NAME(world_hash)(w) == NAME(world_hash)(other));
            free(s.bytes);
        }
        NAME(world_destroy)(w);
        NAME(world_destroy)(other);
    }
}

TEST(a_world_whose_step_ran_out_of_memory_is_restored)
{
    allocation_log log = {0};
    carom_world_def def = carom_world_def_default();
    def.allocator = logged_allocator(&log);
    test_world *other = empty_world(NULL, stock.room.level);
    carom_status status = CAROM_ERROR_OUT_OF_MEMORY;
    for (size_t failing = 1; status != CAROM_OK; failing++) {
        test_world *w = empty_world(&def, stock.room.level);
        assert_ok(restore(w, moments[41], &stock));
        log.fail_at = log.calls + failing;
        status = NAME(world_step)(w, 1.0f / 32);
        log.fail_at = 0;
        snapshot s = save(w);
        assert_ok(restore(other, s, &stock));
        assert_true(observed_step(w) == observed_step(other));
        free(s.bytes);
        NAME(world_destroy)(w);
    }
    NAME(world_destroy)(other);
}

TEST(like_balls_take_an_id_and_two_vectors_and_roll_back_without_allocating)
{
    allocation_log log = {0};
    carom_world_def def = carom_world_def_default();
    def.allocator = logged_allocator(&log);
    test_world *w = empty_world(&def, NULL);
    snapshot none = save(w);
    for (int k = 0; k < 100; k++)
        add(w, ball(xy(2 * k, 0), xy(0, k), 0.5f));
    snapshot s = save(w);
    assert_int_equal(s.size - none.size, 100 * (8 + 2 * sizeof(vec) + 4));
    assert_ok(restore(w, s, NULL));
    observed_step(w);
    size_t calls = log.calls;
    assert_ok(restore(w, s, NULL));
    assert_saves_as(w, s);
    assert_int_equal(log.calls, calls);
    free(none.bytes);
    free(s.bytes);
    NAME(world_destroy)(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_world_goes_on_from_any_moment),
        cmocka_unit_test(one_world_jumps_back_and_forth_in_time),
        cmocka_unit_test(what_changes_no_result_stays_the_worlds_own),
        cmocka_unit_test(every_body_reads_back_and_is_found_before_any_step),
        cmocka_unit_test(an_end_that_is_still_to_come_is_reported_and_no_begin_comes_twice),
        cmocka_unit_test(an_empty_world_empties_another),
        cmocka_unit_test(bodies_at_the_limits_are_restored),
        cmocka_unit_test(a_world_whose_step_ran_out_of_memory_is_restored),
        cmocka_unit_test(like_balls_take_an_id_and_two_vectors_and_roll_back_without_allocating),
    };
    return cmocka_run_group_tests(tests, play_uninterrupted, clear_away);
}
