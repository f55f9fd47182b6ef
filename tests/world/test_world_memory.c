// A world when memory or the pair limit runs out.
#include "throng.h"

#include "story.h"
#include "support/failing_allocator.h"

enum { STEPS = 4 };

/// Repeats a call that may fail once for want of memory, which must then have changed nothing.
#define assert_ok_or_harmless(w, log, call)                                                        \
    do {                                                                                           \
        uint64_t before = NAME(world_hash)(w);                                                     \
        carom_status status = (call);                                                              \
        if (status != CAROM_OK) {                                                                  \
            assert_int_equal(status, CAROM_ERROR_OUT_OF_MEMORY);                                   \
            assert_true(allocation_failed(log) && NAME(world_hash)(w) == before);                  \
            assert_ok(call);                                                                       \
        }                                                                                          \
    } while (0)

static void assert_inside(const test_world *w, const room *r, const carom_body *ids)
{
    for (size_t i = 0; i < STORY_BODIES; i++) {
        body_def def = NAME(body_def_default)();
        if (NAME(world_get_body)(w, ids[i], &def) == CAROM_OK && (def.filter.mask & 1) &&
            def.kind == CAROM_BODY_DYNAMIC && !def.is_sensor && def.response != CAROM_RESPONSE_PASS)
            assert_true(room_clearance(r, def.position) > 0);
    }
}

static void play(const room *r, carom_broad_method method, allocation_log *log)
{
    carom_world_def def = carom_world_def_default();
    def.allocator = logged_allocator(log);
    def.impact_budget = 100;
    def.broad = method;
    test_world *w = NULL, *copy = NULL;
    assert_ok_or_harmless(NULL, log, NAME(world_create)(&def, r->level, &w));
    story_settings(w);
    rng random = {11};
    body_def defs[STORY_BODIES];
    carom_body ids[STORY_BODIES];
    story_cast(defs, &random);
    defs[30] = ball(xy(29, 29), xy(500, 0), 1);
    defs[30].filter.mask = 0;
    assert_ok_or_harmless(w, log, NAME(world_add_bodies)(w, defs, 40, ids));
    for (size_t i = 40; i < STORY_BODIES; i++)
        assert_ok_or_harmless(w, log, NAME(world_add_body)(w, &defs[i], &ids[i]));

    int failures = 0;
    for (int step = 0; step < STEPS; step++) {
        carom_status status = NAME(world_step)(w, 1.0f / 64);
        failures += status != CAROM_OK;
        assert_true(status == CAROM_OK ||
                    (status == CAROM_ERROR_OUT_OF_MEMORY && allocation_failed(log)));
        assert_inside(w, r, ids);
    }
    assert_in_range(failures, 0, 1);
    assert_false(NAME(world_has_body)(w, ids[30]));
    assert_int_equal(NAME(world_get_stats)(w)->bytes, log->live_bytes);
    assert_ok_or_harmless(w, log, NAME(world_copy)(w, &copy));
    NAME(world_destroy)(copy);
    NAME(world_destroy)(w);
    assert_int_equal(log->live_bytes, 0);
}

static void fail_each_allocation(carom_broad_method method)
{
    room r = slanted_room(1, 0, CAROM_SIMD_AUTO);
    allocation_log log = {0};
    do {
        log = (allocation_log){.fail_at = log.fail_at + 1};
        play(&r, method, &log);
    } while (allocation_failed(&log));
    assert_true(log.calls > 50);
    NAME(level_destroy)(r.level);
}

TEST(every_allocation_may_fail)
{
    fail_each_allocation(CAROM_BROAD_SWEEP);
    if (DIM == 2)
        fail_each_allocation(CAROM_BROAD_SECTORS);
}

TEST(every_allocation_of_a_step_on_threads_may_fail)
{
    allocation_log log = {0};
    throng t =
        throng_create(THRONG_MOTLEY, 100, (carom_threads){.count = 2}, logged_allocator(&log));
    test_world *original = t.world;
    size_t nth = 0, tiled = 0;
    for (bool ran_out = true; ran_out; NAME(world_destroy)(t.world)) {
        assert_ok(NAME(world_copy)(original, &t.world));
        share_finely(t.world, 12);
        log.fail_at = log.calls + ++nth;
        carom_status status = NAME(world_step)(t.world, 1.0f / 64);
        ran_out = allocation_failed(&log);
        log.fail_at = 0;
        assert_true(status == CAROM_OK || (status == CAROM_ERROR_OUT_OF_MEMORY && ran_out));
        tiled += events_resolved_in_tiles(t.world);
        assert_every_body_is_found(&t);
        assert_ok(NAME(world_step)(t.world, 1.0f / 1024));
    }
    t.world = original;
    throng_destroy(&t);
    assert_true(nth > 30 && tiled > 0 && log.live_bytes == 0);
}

TEST(a_steady_crowd_steps_without_allocating)
{
    room r = DIM == 2 ? box_room(0, 0, 80, 80, 0) : box_room(0, 0, 20, 20, 10);
    allocation_log log = {0};
    carom_world_def def = carom_world_def_default();
    def.allocator = logged_allocator(&log);
    crowd *c = crowd_create(&def, r.level);
    rng random = {2};
    for (int i = 0; i < 1600; i++)
        crowd_scatter(c, &r, &random,
                      ball(xy(0, 0), vec_scale(random_direction(&random), 0.25f), 0.5f));
    crowd_step(c, 300, 1);
    size_t calls = log.calls;
    crowd_step(c, 100, 1);
    assert_int_equal(log.calls, calls);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(too_many_pairs_end_the_step_with_the_bodies_where_they_were)
{
    carom_world_def def = carom_world_def_default();
    def.max_pairs = 10;
    crowd *c = crowd_create(&def, NULL);
    for (int i = 0; i < 6; i++)
        crowd_add(c, ball(xy(1, 1), xy(i, 0), 1));
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -8)));
    assert_int_equal(NAME(world_step)(c->world, 1), CAROM_ERROR_TOO_MANY_PAIRS);
    assert_near(NAME(world_get_stats)(c->world)->duration, 0, 0);
    crowd_step(c, 0, 0);
    for (int i = 0; i < 6; i++) {
        assert_vec_near(c->defs[i].position, xy(1, 1), 0);
        assert_vec_near(c->defs[i].velocity, xy(i, 0), 0);
    }
    assert_ok(NAME(world_remove_body)(c->world, c->ids[--c->count]));
    crowd_step(c, 1, 1);
    assert_true(c->defs[4].position.x > 4);
    crowd_destroy(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(every_allocation_of_a_step_on_threads_may_fail),
        cmocka_unit_test(a_steady_crowd_steps_without_allocating),
        cmocka_unit_test(too_many_pairs_end_the_step_with_the_bodies_where_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
