// What is refused, by which name, and that the world is then as it was.
#include "base/bytes.h"
#include "base/hash.h"
#include "saga.h"
#include "support/failing_allocator.h"

static props stock;
static snapshot good;
static test_world *host; ///< In another state than `good`.
static snapshot before;

static int set_up(void **state)
{
    (void)state;
    stock = props_create();
    test_world *w = saga_ripen(&stock, 12);
    good = save(w);
    NAME(world_destroy)(w);
    host = saga_begin(&stock, 4);
    observed_step(host);
    before = save(host);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    NAME(world_destroy)(host);
    free(good.bytes);
    free(before.bytes);
    props_destroy(&stock);
    return 0;
}

static void assert_refused(snapshot s, carom_status cause)
{
    assert_int_equal(restore(host, s, &stock), cause);
    assert_saves_as(host, before);
}

/// In a block of just that size, so that the sanitizers notice a read past it.
static snapshot resized(snapshot s, size_t size)
{
    snapshot copy = {calloc(max_size(size, 1), 1), size};
    memcpy(copy.bytes, s.bytes, min_size(size, s.size));
    return copy;
}

static snapshot resealed(snapshot s)
{
    store_u64(s.bytes + 16, s.size);
    store_u64(s.bytes + s.size - 8, checksum(s.bytes, s.size - 8));
    return s;
}

static void assert_word_refused(size_t at, uint32_t word, carom_status cause)
{
    snapshot s = resized(good, good.size);
    store_u32(s.bytes + at, word);
    assert_refused(resealed(s), cause);
    free(s.bytes);
}

TEST(the_checksum_is_xxh64)
{
    // From the reference implementation, for the bytes 0, 1, 2 and so on.
    const struct {
        size_t size;
        uint64_t hash;
    } known[] = {{0, 0xEF46DB3751D8E999u},
                 {31, 0xC346D2B59B4D8EE1u},
                 {32, 0xCBF59C5116FF32B4u},
                 {255, 0x0F7D97507CAAD693u}};
    uint8_t bytes[256];
    for (size_t k = 0; k < sizeof bytes; k++)
        bytes[k] = (uint8_t)k;
    for (size_t k = 0; k < COUNT_OF(known); k++)
        assert_true(checksum(bytes, known[k].size) == known[k].hash);
}

TEST(a_snapshot_that_is_cut_off_anywhere_says_so)
{
    assert_refused((snapshot){NULL, 0}, CAROM_ERROR_NOT_SNAPSHOT);
    for (size_t size = 1; size < good.size; size += size < 64 ? 1 : 7) {
        snapshot s = resized(good, size);
        assert_refused(s, CAROM_ERROR_SNAPSHOT_CUT_OFF);
        if (size >= 32)
            assert_refused(resealed(s), CAROM_ERROR_SNAPSHOT_INVALID);
        free(s.bytes);
    }
}

TEST(a_flipped_bit_in_any_byte_is_noticed)
{
    snapshot s = resized(good, good.size);
    for (size_t at = 0; at < s.size; at++) {
        s.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_refused(s, at < 8                            ? CAROM_ERROR_NOT_SNAPSHOT
                          : load_u64(s.bytes + 16) > s.size ? CAROM_ERROR_SNAPSHOT_CUT_OFF
                                                            : CAROM_ERROR_SNAPSHOT_DAMAGED);
        s.bytes[at] = good.bytes[at];
    }
    free(s.bytes);
}

TEST(nothing_may_follow_a_snapshot)
{
    snapshot s = resized(good, good.size + 4);
    assert_refused(s, CAROM_ERROR_SNAPSHOT_DAMAGED);
    assert_refused(resealed(s), CAROM_ERROR_SNAPSHOT_INVALID);
    free(s.bytes);
}

TEST(another_version_or_dimension_is_named)
{
    assert_word_refused(8, 2, CAROM_ERROR_SNAPSHOT_NEWER);
    assert_word_refused(8, 0, CAROM_ERROR_SNAPSHOT_INVALID);
    assert_word_refused(12, 5 - DIM, CAROM_ERROR_WRONG_DIMENSIONS);
    assert_word_refused(12, 4, CAROM_ERROR_SNAPSHOT_INVALID);
}

/// Where the parts of `good` begin. It follows docs/snapshots.md, and not the library's reader.
typedef struct {
    size_t assets, first_body, second_body, rider_parent, free_slots, errands, touches, rests;
    size_t sleeper, stored_force, forces;
} layout;

enum { VEC = 4 * DIM, SETTINGS = 24, PACE = SETTINGS + 24 + 5 * VEC, SLOTS = PACE + 20 };

static uint32_t word_at(size_t at) { return load_u32(good.bytes + at); }

static size_t map_bodies(layout *l, size_t at)
{
    enum { PARENT_BIT = 14 };
    uint32_t count = word_at(at);
    l->first_body = at += 4;
    for (uint32_t k = 0; k < count; k++) {
        l->second_body = k == 1 ? at : l->second_body;
        uint32_t changes = word_at(at + 8 + 2 * VEC);
        at += 12 + 2 * VEC;
        if (l->rider_parent == 0 && changes >> PARENT_BIT & 1)
            l->rider_parent = at + 4 * count_bits(changes % (1 << PARENT_BIT));
        at += 4 * count_bits(changes);
    }
    l->free_slots = at;
    return at + 4 * (word_at(SLOTS) - count);
}

static layout map_good(void)
{
    layout l = {.assets = SLOTS + 4};
    l.errands = map_bodies(&l, l.assets + 4 + 20 * word_at(l.assets));
    l.touches = l.errands + 4 + (8 + VEC) * word_at(l.errands);
    l.rests = l.touches + 4 + 36 * word_at(l.touches);
    size_t at = l.rests + 4;
    for (uint32_t k = 0; k < word_at(l.rests); k++) {
        uint32_t forces = word_at(at + 28 + VEC);
        if (word_at(at + 4) == 1 && forces > 0 && word_at(at + 24 + VEC) != word_at(at))
            l.sleeper = at, l.stored_force = at + 32 + VEC;
        at += 32 + VEC + forces * (24 + VEC);
    }
    l.forces = at;
    assert_int_equal(at + 4 + (24 + VEC) * word_at(at) + 8, good.size);
    assert_true(l.rider_parent && l.sleeper && l.errands > l.free_slots);
    assert_true(word_at(l.errands) > 0 && word_at(l.touches) > 1 && word_at(l.forces) > 1);
    return l;
}

TEST(senseless_contents_are_refused_despite_a_good_checksum)
{
    const layout l = map_good();
    const uint32_t nan = float_bits(NAN), huge = float_bits(1e30f), minus = float_bits(-1);
    const size_t changes = l.first_body + 8 + 2 * VEC;
    const struct {
        size_t at;
        uint32_t word;
    } faults[] = {
        {SETTINGS + 8, 0},                  // No substeps.
        {SETTINGS + 20, 0},                 // Sleepers, where sleep is forbidden.
        {SETTINGS + 24, nan},               // Gravity.
        {SETTINGS + 24 + VEC, nan},         // Bounds.
        {SETTINGS + 24 + 3 * VEC + 4, nan}, // The level's place.
        {PACE, minus},
        {SLOTS, 1 << 26}, // More slots than bytes.
        {SLOTS, 1},       // Fewer than bodies.
        {l.assets, UINT32_MAX},
        {l.assets + 4, 3}, // An unknown kind of asset.
        {l.first_body - 4, UINT32_MAX},
        {l.first_body + 4, 0}, // An id with no serial.
        {l.first_body + 8, huge},
        {l.first_body + 8 + VEC, float_bits(1)},       // A static body that moves.
        {changes, word_at(changes) | 1u << 31},        // An unknown trait.
        {changes + 4, 3},                              // An unknown kind of body.
        {changes + 4, word_at(changes + 4) | 1 << 27}, // An unknown flag.
        {changes + 4, CAROM_SHAPE_HULL << 16},         // A hull shape with no hull.
        {changes + 8, minus},                          // A radius.
        {l.second_body, 0},                            // Two bodies in one slot.
        {l.rider_parent, word_at(SLOTS) + 1},
        {l.rider_parent, word_at(l.free_slots) + 1}, // A parent that is gone.
        {l.free_slots, 0},                           // A free slot that has a body.
        {l.errands + 12, nan},
        {l.touches + 4, CAROM_EVENT_CONTACT_END},
        {l.touches + 12, UINT32_MAX},               // Touches out of order.
        {l.rests + 4, 0},                           // A static body that rests.
        {l.sleeper + 4, 3},                         // Neither asleep nor awake.
        {l.sleeper + 24 + VEC, word_at(l.sleeper)}, // An island that is no ring.
        {l.sleeper + 24 + VEC, 0},                  // One that leads out of itself.
        {l.sleeper + 28 + VEC, UINT32_MAX},
        {l.stored_force, 0},        // Another body's force.
        {l.forces + 8, UINT32_MAX}, // Forces out of order.
        {l.forces + 24, minus},     // One that pulls.
    };
    for (size_t k = 0; k < COUNT_OF(faults); k++)
        assert_word_refused(faults[k].at, faults[k].word, CAROM_ERROR_SNAPSHOT_INVALID);
}

TEST(whatever_is_accepted_can_be_stepped)
{
    rng random = {4};
    test_world *w = empty_world(NULL, stock.room.level);
    size_t accepted = 0, words = (good.size - 8) / 4;
    for (size_t at = SETTINGS + 12; at < 4 * words; at += 4) {
        const uint32_t old = word_at(at), other = word_at(4 * random_below(&random, words));
        const uint32_t choices[] = {0, old + 1, old - 1, old ^ 1u << 31, UINT32_MAX, other};
        snapshot s = resized(good, good.size);
        store_u32(s.bytes + at, choices[random_below(&random, COUNT_OF(choices))]);
        if (restore(w, resealed(s), &stock) == CAROM_OK && accepted++ % 4 == 0) {
            NAME(world_step)(w, 1.0f / 32);
            free(s.bytes);
            s = save(w);
            assert_ok(restore(w, s, &stock));
        }
        free(s.bytes);
    }
    assert_true(accepted > words / 4 && accepted < words);
    NAME(world_destroy)(w);
}

TEST(a_short_buffer_is_refused_and_not_overrun)
{
    snapshot s = resized(before, before.size);
    for (size_t capacity = 0; capacity < before.size; capacity += 13) {
        memset(s.bytes, 0xAA, before.size);
        s.size = 0;
        assert_int_equal(NAME(world_save)(host, s.bytes, capacity, &s.size), CAROM_ERROR_NO_ROOM);
        assert_int_equal(s.size, before.size);
        for (size_t at = capacity; at < s.size; at++)
            assert_int_equal(s.bytes[at], 0xAA);
    }
    free(s.bytes);
}

TEST(bad_arguments_are_refused)
{
    size_t size;
    assert_int_equal(NAME(world_save)(NULL, NULL, 0, &size), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_save)(host, NULL, 1, &size), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_save)(host, NULL, 0, NULL), CAROM_ERROR_NULL);
    assert_int_equal(restore(NULL, good, &stock), CAROM_ERROR_NULL);
    assert_refused((snapshot){NULL, 1}, CAROM_ERROR_NULL);
    NAME(assets) assets = NAME(assets_default)();
    assets.hull_count = 1;
    assert_int_equal(NAME(world_restore)(host, good.bytes, good.size, &assets), CAROM_ERROR_NULL);
    assets.size = 0;
    assert_int_equal(NAME(world_restore)(host, good.bytes, good.size, &assets),
                     CAROM_ERROR_BAD_DEF);
}

TEST(each_allocation_may_fail_and_the_world_goes_on_as_before)
{
    test_world *unbothered = empty_world(NULL, stock.room.level);
    assert_ok(restore(unbothered, before, &stock));
    const uint64_t next = observed_step(unbothered), after_next = observed_step(unbothered);
    NAME(world_destroy)(unbothered);
    test_world *large = saga_ripen(&stock, 100);
    snapshot wanted = save(large);
    NAME(world_destroy)(large);

    size_t failures = 0;
    for (bool failed = true; failed; failures += failed) {
        allocation_log log = {0};
        carom_world_def def = carom_world_def_default();
        def.allocator = logged_allocator(&log);
        test_world *w = empty_world(&def, stock.room.level);
        assert_ok(restore(w, before, &stock));
        assert_true(observed_step(w) == next);
        log.fail_at = log.calls + failures + 1;
        size_t size;
        carom_status status = restore(w, wanted, &stock);
        bool is_restored = status == CAROM_OK;
        if (is_restored)
            status = NAME(world_save)(w, NULL, 0, &size);
        failed = allocation_failed(&log);
        log.fail_at = 0;
        assert_int_equal(status, failed ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
        assert_int_equal(NAME(world_get_stats)(w)->bytes, log.live_bytes);
        if (is_restored)
            assert_saves_as(w, wanted);
        else
            assert_true(observed_step(w) == after_next);
        NAME(world_destroy)(w);
        assert_int_equal(log.live_bytes, 0);
    }
    assert_true(failures > 15);
    free(wanted.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_xxh64),
        cmocka_unit_test(a_snapshot_that_is_cut_off_anywhere_says_so),
        cmocka_unit_test(a_flipped_bit_in_any_byte_is_noticed),
        cmocka_unit_test(nothing_may_follow_a_snapshot),
        cmocka_unit_test(another_version_or_dimension_is_named),
        cmocka_unit_test(senseless_contents_are_refused_despite_a_good_checksum),
        cmocka_unit_test(whatever_is_accepted_can_be_stepped),
        cmocka_unit_test(a_short_buffer_is_refused_and_not_overrun),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_allocation_may_fail_and_the_world_goes_on_as_before),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
