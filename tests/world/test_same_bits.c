// What must not change one bit of a result.
#include "throng.h"

enum { STEPS = 50 };

typedef enum { KEEP_CACHES, COPY_ONCE, COPY_EVERY_STEP, ADD_BYSTANDERS, SHARE_FINELY } twist;

typedef struct {
    uint64_t state, bodies, impacts, order; ///< Hashes, over all the steps.
    uint64_t impact_count, contact_count, dropped_count, event_count, departure_count,
        stopped_count, exhausted_count;
} outcome;

static void absorb(uint64_t *hash, vec v)
{
    for (int k = 0; k < DIM; k++)
        *hash = scramble(*hash + float_bits(AXES(v)[k]));
}

static void observe(const test_world *w, const carom_body *ids, size_t count, outcome *seen)
{
    seen->state = scramble(seen->state + NAME(world_hash)(w));
    for (size_t i = 0; i < count; i++) {
        body_def def = NAME(body_def_default)();
        if (NAME(world_get_body)(w, ids[i], &def) == CAROM_OK) {
            absorb(&seen->bodies, def.position);
            absorb(&seen->bodies, def.velocity);
        }
    }
    const impact *impacts;
    const NAME(departure) * departures;
    assert_ok(NAME(world_get_impacts)(w, &impacts, &count));
    for (size_t k = 0; k < count; k++) {
        absorb(&seen->impacts, impacts[k].point);
        absorb(&seen->impacts, xy(impacts[k].time, impacts[k].impulse));
        seen->order = scramble(seen->order + impacts[k].a + 3 * impacts[k].b);
    }
    const event_report *events;
    assert_ok(NAME(world_get_events)(w, &events, &count));
    for (size_t k = 0; k < count; k++) {
        absorb(&seen->impacts, events[k].point);
        absorb(&seen->impacts, xy(events[k].time, events[k].kind));
        seen->order = scramble(seen->order + events[k].a + 3 * events[k].b);
    }
    seen->event_count += count;
    assert_ok(NAME(world_get_departures)(w, &departures, &count));
    const carom_world_stats *stats = NAME(world_get_stats)(w);
    seen->departure_count += count;
    seen->impact_count += stats->impacts;
    seen->contact_count += stats->contacts;
    seen->dropped_count += stats->dropped_impacts;
    seen->stopped_count += stats->stopped_bodies;
    seen->exhausted_count += stats->exhausted_bodies;
}

/// They meet nothing, but they take ids and slots, and change how the caches are tuned.
static void add_bystanders(test_world *w, rng *random, int count)
{
    for (int k = 0; k < count; k++) {
        body_def def = story_body(random);
        def.filter = (carom_filter){0, 0};
        def.shape.radius = random_between(random, 0, 5);
        def.velocity = xy(0, 0);
        def.position.y += 20;
        assert_ok(NAME(world_add_body)(w, &def, NULL));
    }
}

static outcome play(carom_world_def def, twist how)
{
    room r = slanted_room(1, 0, def.simd);
    def.impact_budget = 200;
    test_world *w;
    assert_ok(NAME(world_create)(&def, r.level, &w));
    story_settings(w);
    rng random = {11}, other = {12};
    body_def defs[STORY_BODIES];
    carom_body ids[STORY_BODIES + STEPS];
    story_cast(defs, &random);
    add_bystanders(w, &other, how == ADD_BYSTANDERS ? 500 : 0);
    assert_ok(NAME(world_add_bodies)(w, defs, STORY_BODIES, ids));

    outcome seen = {0};
    for (size_t step = 0; step < STEPS; step++) {
        if (how == COPY_EVERY_STEP || (how == COPY_ONCE && step == STEPS / 2)) {
            test_world *copy;
            assert_ok(NAME(world_copy)(w, &copy));
            assert_true(NAME(world_hash)(copy) == NAME(world_hash)(w));
            assert_ok(NAME(world_step)(w, 1)); // The original's future is its own.
            NAME(world_destroy)(w);
            w = copy;
        }
        if (how == SHARE_FINELY)
            share_finely(w, 4);
        assert_ok(NAME(world_step)(w, 1.0f / 64));
        observe(w, ids, STORY_BODIES + step, &seen);
        body_def added = story_turn(w, ids, STORY_BODIES + step, &random);
        add_bystanders(w, &other, how == ADD_BYSTANDERS);
        assert_ok(NAME(world_add_body)(w, &added, &ids[STORY_BODIES + step]));
    }
    NAME(world_destroy)(w);
    NAME(level_destroy)(r.level);
    return seen;
}

static outcome usual;

static int play_the_usual_way(void **state)
{
    (void)state;
    usual = play(carom_world_def_default(), KEEP_CACHES);
    return 0;
}

static void assert_usual(outcome seen) { assert_memory_equal(&seen, &usual, sizeof seen); }

TEST(the_story_uses_every_part_of_the_step)
{
    assert_true(usual.impact_count > 1000 && usual.contact_count > 1000);
    assert_true(usual.dropped_count > 0 && usual.departure_count > 0 && usual.event_count > 100);
}

TEST(every_instruction_set_gives_the_same_bits)
{
    carom_world_def def = carom_world_def_default();
    FOR_EACH_SIMD (simd) {
        def.simd = simd;
        assert_usual(play(def, KEEP_CACHES));
    }
}

TEST(every_broad_phase_gives_the_same_bits)
{
    carom_world_def def = carom_world_def_default();
    for (def.broad = CAROM_BROAD_AXES; def.broad <= CAROM_BROAD_BRUTE; def.broad++)
        if (DIM == 2 || def.broad != CAROM_BROAD_SECTORS)
            assert_usual(play(def, KEEP_CACHES));
}

TEST(threads_give_the_same_bits)
{
    carom_world_def def = carom_world_def_default();
    for (def.threads.count = 2; def.threads.count <= 3; def.threads.count++)
        assert_usual(play(def, SHARE_FINELY));
}

/// A `share` of 0 leaves the world to choose. Adds to `*tiled` the events that tiles resolved.
static outcome play_throng(throng_kind kind, size_t count, carom_threads threads, uint32_t share,
                           size_t *tiled)
{
    throng t = throng_create(kind, count, threads, (carom_allocator){0});
    outcome seen = {0};
    for (int step = 0; step < (share > 0 ? 8 : 4); step++) {
        if (share > 0)
            share_finely(t.world, share);
        assert_ok(NAME(world_step)(t.world, 1.0f / 64));
        observe(t.world, NULL, 0, &seen);
        *tiled += events_resolved_in_tiles(t.world);
    }
    assert_every_body_is_found(&t);
    throng_destroy(&t);
    return seen;
}

static void run_backwards(void *context, carom_task *task, void *task_context, uint32_t count)
{
    (void)context;
    while (count-- > 0)
        task(task_context, count);
}

TEST(threads_and_tiles_give_the_same_bits_in_every_kind_of_crowd)
{
    enum { BODIES = 1200 };
    const struct {
        carom_threads threads;
        uint32_t share;
    } ways[] = {{{.count = 1}, 9},
                {{.count = 2}, 100},
                {{.count = 4}, 24},
                {{.count = 7}, 24},
                {{5, run_backwards, NULL}, 7}};
    for (throng_kind kind = 0; kind < THRONG_KINDS; kind++) {
        size_t tiled = 0;
        outcome serial = play_throng(kind, BODIES, (carom_threads){0}, BODIES, &tiled);
        assert_true(tiled == 0 && serial.impact_count > 100);
        for (size_t k = 0; k < COUNT_OF(ways); k++) {
            outcome seen = play_throng(kind, BODIES, ways[k].threads, ways[k].share, &tiled);
            assert_memory_equal(&seen, &serial, sizeof seen);
        }
        assert_true(tiled > 50);
    }
}

TEST(a_large_world_takes_to_threads_unasked)
{
    size_t alone = 0, shared = 0;
    outcome serial = play_throng(THRONG_GAS, 17000, (carom_threads){0}, 0, &alone);
    outcome seen = play_throng(THRONG_GAS, 17000, (carom_threads){.count = 2}, 0, &shared);
    assert_memory_equal(&seen, &serial, sizeof seen);
    assert_true(alone == 0 && shared > serial.impact_count / 2);
}

TEST(a_copy_goes_on_as_its_original_would)
{
    assert_usual(play(carom_world_def_default(), COPY_ONCE));
}

// A copy is built from the state alone, so this throws every cache away before every step.
TEST(caches_change_no_bit) { assert_usual(play(carom_world_def_default(), COPY_EVERY_STEP)); }

TEST(a_body_that_meets_nothing_changes_no_other)
{
    outcome seen = play(carom_world_def_default(), ADD_BYSTANDERS);
    assert_true(seen.bodies == usual.bodies && seen.impacts == usual.impacts);
    assert_true(seen.state != usual.state);
}

TEST(the_hash_notices_one_bit_of_one_body)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, ball(xy(1, 2), xy(3, 4), 1));
    uint64_t before = NAME(world_hash)(c->world);
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(3, next_float(4))));
    assert_true(NAME(world_hash)(c->world) != before);
    assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(3, 4)));
    assert_true(NAME(world_hash)(c->world) == before);
    crowd_destroy(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_story_uses_every_part_of_the_step),
        cmocka_unit_test(every_instruction_set_gives_the_same_bits),
        cmocka_unit_test(every_broad_phase_gives_the_same_bits),
        cmocka_unit_test(threads_give_the_same_bits),
        cmocka_unit_test(threads_and_tiles_give_the_same_bits_in_every_kind_of_crowd),
        cmocka_unit_test(a_large_world_takes_to_threads_unasked),
        cmocka_unit_test(a_copy_goes_on_as_its_original_would),
        cmocka_unit_test(caches_change_no_bit),
        cmocka_unit_test(a_body_that_meets_nothing_changes_no_other),
        cmocka_unit_test(the_hash_notices_one_bit_of_one_body),
    };
    return cmocka_run_group_tests(tests, play_the_usual_way, NULL);
}
