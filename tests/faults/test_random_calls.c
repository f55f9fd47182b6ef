// Random sequences of calls, made on two sets of objects. One set gets every call, with each of its
// allocations failed in turn. The other gets only the calls that the first accepted, and uses
// another instruction set and broad phase. They must agree to the bit, so a failure leaves no
// trace.
//
// With the arguments FIRST and COUNT it runs those seeds, and prints each as it starts.
#include <stdio.h>

#include "faults/world_calls.h"
#if DIM == 2
#include "2d/own_calls.h"
#else
#include "3d/own_calls.h"
#endif

enum { CALLS_IN_SEQUENCE = 400, OPENING_CALLS = 12, MOST_IN_GROUP = 20 };

static const struct {
    const char *name;
    caller *call;
    uint32_t count;
} groups[] = {
    // The opening calls make objects, by the first call of each of these.
    {"shape", call_shape, SHAPE_CALLS},
    {"level", call_level, LEVEL_CALLS},
    {"own", call_own, OWN_CALLS},
    {"region", call_region, REGION_CALLS},
    {"broad", call_broad, BROAD_CALLS},
    {"world", call_world, WORLD_CALLS},
    {"add", call_add, ADD_CALLS},
    {"body", call_body, BODY_CALLS},
    {"query", call_query, QUERY_CALLS},
    {"mover", call_mover, MOVER_CALLS},
    {"step", call_step, 1},
};

static uint64_t first_seed = 0, seed_count = 19;
static bool prints_seeds = false;
static char whereabouts[128];
static size_t accepted[COUNT_OF(groups)][MOST_IN_GROUP], refusals, failed_allocations;

static uint64_t hash_workshop(const workshop *w)
{
    uint64_t hash = NAME(world_hash)(w->world);
    for (size_t k = 0; k < w->level_count; k++)
        hash = scramble(hash + NAME(level_hash)(w->levels[k]));
    return hash;
}

/// Memory that a failed call keeps is not asked for again, so the count then starts afresh.
static carom_status call_until_memory_lasts(workshop *w, caller *call, const arguments *a,
                                            uint32_t which, results *out)
{
    uint64_t hash = hash_workshop(w);
    for (size_t nth = 1;; failed_allocations++) {
        size_t bytes = w->log.live_bytes;
        w->log.fail_at = w->log.calls + nth;
        memset(out, 0, sizeof *out);
        carom_status status = call(w, a, which, out);
        bool ran_out = allocation_failed(&w->log);
        w->log.fail_at = 0;
        assert_true(status == CAROM_OK || hash_workshop(w) == hash);
        if (status != CAROM_ERROR_OUT_OF_MEMORY)
            return status;
        assert_true(ran_out);
        nth = w->log.live_bytes > bytes ? 1 : nth + 1;
    }
}

/// A copy has no caches, so its first step takes all the memory that a step can need.
static void fail_each_allocation_of_a_step(workshop *w, float duration)
{
    for (size_t nth = 1, ran_out = true; ran_out; nth++, failed_allocations++) {
        NAME(world) * copy;
        assert_ok(NAME(world_copy)(w->world, &copy));
        w->log.fail_at = w->log.calls + nth;
        carom_status status = NAME(world_step)(copy, duration);
        ran_out = allocation_failed(&w->log);
        w->log.fail_at = 0;
        results out = {0};
        note_world(copy, &out);
        if (status == CAROM_ERROR_OUT_OF_MEMORY)
            assert_true(ran_out && NAME(world_step)(copy, 0) == CAROM_OK);
        NAME(world_destroy)(copy);
    }
}

static void call_both(workshop *tried, workshop *spared, size_t group, uint32_t which,
                      const arguments *a)
{
    static results first, second;
    if (call_until_memory_lasts(tried, groups[group].call, a, which, &first) != CAROM_OK) {
        refusals++;
        return;
    }
    accepted[group][which]++;
    memset(&second, 0, sizeof second);
    assert_ok(groups[group].call(spared, a, which, &second));
    stock_pools(tried);
    stock_pools(spared);
    note_results(&first);
    note_results(&second);
    assert_true(first.digest == second.digest && hash_workshop(tried) == hash_workshop(spared));
}

static void play_sequence(uint64_t seed)
{
    static const float scales[] = {1, 1, 1, 1, 1e-3f, 1e3f, 1e14f, 1e-12f, 1e-22f, 1e-40f};
    static const uint32_t wildness[] = {5, 30, 100, 300};
    static const carom_broad_method methods[] = {CAROM_BROAD_AXES, CAROM_BROAD_QUADTREE,
                                                 CAROM_BROAD_BRUTE};
    dice d = {{scramble(seed)}, scales[seed % COUNT_OF(scales)], 0};
    d.wildness = wildness[random_below(&d.random, COUNT_OF(wildness))];
    workshop *tried = calloc(1, sizeof *tried), *spared = calloc(1, sizeof *spared);
    spared->simd = (carom_simd)(CAROM_SIMD_SCALAR + seed % 3);
    (seed % 7 == 0 ? tried : spared)->method = methods[seed / 3 % COUNT_OF(methods)];
    for (size_t k = 0; k < CALLS_IN_SEQUENCE; k++) {
        size_t group = k < OPENING_CALLS ? k / 2 : random_below(&d.random, COUNT_OF(groups));
        uint32_t which = k < OPENING_CALLS ? 0 : random_below(&d.random, groups[group].count);
        arguments a;
        draw_arguments(&d, &a);
        snprintf(whereabouts, sizeof whereabouts, "seed %llu, call %zu: %s %u",
                 (unsigned long long)seed, k, groups[group].name, which);
        call_both(tried, spared, group, which, &a);
        if (tried->world != NULL && one_in(&d, 2 * CALLS_IN_SEQUENCE))
            fail_each_allocation_of_a_step(tried, a.duration);
    }
    close_workshop(tried);
    close_workshop(spared);
}

TEST(no_sequence_of_calls_or_failed_allocations_does_harm)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        if (prints_seeds)
            fprintf(stderr, "seed %llu\n", (unsigned long long)seed);
        play_sequence(seed);
    }
    whereabouts[0] = '\0';
    for (size_t group = 0; group < COUNT_OF(groups) && !prints_seeds; group++)
        for (uint32_t which = 0; which < groups[group].count; which++)
            if (accepted[group][which] == 0)
                fail_msg("%s %u was never accepted", groups[group].name, which);
    assert_true(prints_seeds || (refusals > 1000 && failed_allocations > 1000));
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
        prints_seeds = true;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_sequence_of_calls_or_failed_allocations_does_harm),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (whereabouts[0] != '\0')
        fprintf(stderr, "It failed at %s\n", whereabouts);
    return failures;
}
