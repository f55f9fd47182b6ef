// The crowd limit.
#include "shapes.h"

static const float tick = 1.0f / 64;

static const carom_world_stats *stats_of(const crowd *c) { return NAME(world_get_stats)(c->world); }

static crowd *heap_of(size_t count, uint32_t limit, const test_level *l, body_def def)
{
    carom_world_def settings = carom_world_def_default();
    settings.crowd_limit = limit;
    crowd *c = crowd_create(&settings, l);
    while (c->count < count)
        crowd_add(c, def);
    return c;
}

TEST(a_heap_costs_in_proportion_to_its_size_and_parts_with_no_speed)
{
    enum { COUNT = 1000 };
    crowd *c = heap_of(COUNT, 8, NULL, ball(xy(3, 4), xy(0, 0), 0.5f));
    crowd_step(c, 1, tick);
    assert_int_equal(stats_of(c)->crowded_bodies, COUNT - 8);
    assert_int_equal(stats_of(c)->contacts, 8 * 7 / 2);
    assert_in_range(stats_of(c)->candidates, 0, COUNT);
    for (int k = 0; k < 10; k++) {
        crowd_step(c, 1, tick);
        assert_in_range(stats_of(c)->candidates, 0, 4 * COUNT);
    }
    crowd_step(c, 100, tick);
    assert_true(crowd_deepest_overlap(c) < 0.02 && stats_of(c)->crowded_bodies == 0);
    assert_near(crowd_top_speed(c), 0, 0);
    crowd_destroy(c);
}

TEST(the_limit_is_the_callers)
{
    for (uint32_t limit = 1; limit < 40; limit += 6) {
        crowd *c = heap_of(31, limit, NULL, block(0, 0, 1, 2, 1, CAROM_BODY_DYNAMIC));
        crowd_step(c, 1, tick);
        uint32_t kept = limit < 31 ? limit : 31;
        assert_int_equal(stats_of(c)->crowded_bodies, 31 - kept);
        assert_int_equal(stats_of(c)->contacts, kept * (kept - 1) / 2);
        crowd_destroy(c);
    }
    carom_world_def def = carom_world_def_default();
    def.crowd_limit = 0;
    test_world *w;
    assert_int_equal(NAME(world_create)(&def, NULL, &w), CAROM_ERROR_BAD_DEF);
}

TEST(bodies_that_cannot_meet_are_not_crowded)
{
    body_def pellet = ball(xy(0, 0), xy(64, 0), 0.5f);
    pellet.group = 1;
    crowd *c = heap_of(100, 2, NULL, pellet);
    crowd_step(c, 1, tick);
    assert_int_equal(stats_of(c)->crowded_bodies, 0);
    for (size_t i = 0; i < c->count; i++)
        assert_vec_near(c->defs[i].position, xy(1, 0), 0);
    crowd_destroy(c);
}

/// Two bursts of pellets, of which one shares a group and the other masks itself out, and a target
/// for each.
static crowd *bursts(const carom_world_def *def, size_t pellets)
{
    crowd *c = crowd_create(def, NULL);
    for (size_t k = 0; k < pellets; k++) {
        body_def pellet = ball(xy(0, k % 2 ? 0 : 8), xy(16 + (double)k / 128, 0), 0.5f);
        if (k % 2)
            pellet.group = 1;
        else
            pellet.filter = (carom_filter){2, 1};
        crowd_add(c, pellet);
    }
    for (int k = 0; k < 2; k++) {
        body_def target = ball(xy(1.125, 8 * k), xy(0, 0), 0.5f);
        target.mass = 1e12f;
        crowd_add(c, target);
    }
    return c;
}

TEST(a_heap_that_cannot_meet_itself_is_paired_only_with_other_bodies)
{
    enum { PELLETS = 701 };
    carom_world_def def = carom_world_def_default();
    def.impact_budget = PELLETS;
    def.max_pairs = 2 * PELLETS;
    crowd *c = bursts(&def, PELLETS);
    crowd_step(c, 1, tick);
    assert_int_equal(stats_of(c)->candidates, PELLETS);
    impacts_of(c, PELLETS);
    for (size_t k = 0; k < PELLETS; k++)
        assert_vec_near(c->defs[k].velocity, xy(-16 - (double)k / 128, 0), 1e-4);
    crowd_destroy(c);

    def.max_pairs = PELLETS - 1;
    c = bursts(&def, PELLETS);
    assert_int_equal(NAME(world_step)(c->world, tick), CAROM_ERROR_TOO_MANY_PAIRS);
    crowd_destroy(c);
}

TEST(a_heap_with_no_room_stays_bounded_and_inside)
{
    enum { COUNT = 1500, LIMIT = 2 };
    room r = box_room(-1, -1, 1, 1, 0.7f);
    crowd *c = heap_of(COUNT, LIMIT, r.level, ball(xy(0, 0), xy(90, 30), 0.5f));
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    const uint64_t most_kept =
        LIMIT * (DIM == 2 ? 16 : 32); // For the cells that a centre can reach.
    for (int k = 0; k < 6; k++) {
        crowd_step(c, 1, tick);
        assert_in_range(stats_of(c)->crowded_bodies, COUNT - most_kept, COUNT);
        assert_in_range(stats_of(c)->contacts, 0, most_kept * most_kept);
        assert_in_range(stats_of(c)->candidates, 0, most_kept * COUNT);
        assert_true(crowd_wall_gap(c, &r) > -1e-5);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

/// Small heaps are noticed among the contacts, but a copy looks for them before the broad phase.
static uint64_t spawn_heaps(bool copies, uint64_t *crowded)
{
    room r = slanted_room(1, 0, CAROM_SIMD_AUTO);
    crowd *c = heap_of(0, 3, r.level, ball(xy(0, 0), xy(0, 0), 1));
    rng random = {3};
    for (int step = 0; step < 90; step++) {
        vec place = xy(random_between(&random, -8, 4), random_between(&random, -6, 6));
        for (int k = 0; k < 9 && step % 3 == 0; k++) {
            body_def def = ball(vec_add_scaled(place, random_direction(&random), 0.1f), xy(0, 0),
                                random_between(&random, 0.4f, 0.7f));
            def.restitution = 0.5f;
            def.group = (uint32_t)random_below(&random, 3);
            if (k % 4 == 0)
                def.shape = NAME(capsule)(xy(0.3, 0.1), def.shape.radius);
            crowd_add(c, def);
        }
        test_world *original = c->world;
        if (copies) {
            assert_ok(NAME(world_copy)(original, &c->world));
            NAME(world_destroy)(original);
        }
        assert_ok(NAME(world_step)(c->world, tick));
        *crowded += stats_of(c)->crowded_bodies;
    }
    uint64_t hash = NAME(world_hash)(c->world);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
    return hash;
}

TEST(when_a_heap_is_noticed_changes_no_bit)
{
    uint64_t late = 0, early = 0;
    assert_true(spawn_heaps(false, &late) == spawn_heaps(true, &early));
    assert_true(late == early && late > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_costs_in_proportion_to_its_size_and_parts_with_no_speed),
        cmocka_unit_test(the_limit_is_the_callers),
        cmocka_unit_test(bodies_that_cannot_meet_are_not_crowded),
        cmocka_unit_test(a_heap_that_cannot_meet_itself_is_paired_only_with_other_bodies),
        cmocka_unit_test(a_heap_with_no_room_stays_bounded_and_inside),
        cmocka_unit_test(when_a_heap_is_noticed_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
