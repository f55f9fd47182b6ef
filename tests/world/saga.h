// A seeded scene with one of everything that a snapshot holds, and the calls that a game makes
// between its steps. The files in tests/snapshots were saved from it, so its assets may not change.
#pragma once

#include "story.h"

typedef struct {
    room room;
    test_level *shelf;
    NAME(hull) * hulls[2];
    NAME(region) * region;
} props;

static inline props props_create(void)
{
    rng random = {5};
    props p = {.room = box_room(-16, -8, 16, 12, 2), .shelf = flat_level(false, 2, 2, 0)};
    p.hulls[0] = random_hull(&random);
    p.hulls[1] = random_hull(&random);
    const NAME(plane) planes[] = {{xy(1, 0), 2}, {xy(-1, 0), 2}, {xy(0, 1), 1}};
    assert_ok(NAME(region_create)(NULL, planes, COUNT_OF(planes), &p.region));
    return p;
}

static inline void props_destroy(props *p)
{
    NAME(level_destroy)(p->room.level);
    NAME(level_destroy)(p->shelf);
    NAME(hull_destroy)(p->hulls[0]);
    NAME(hull_destroy)(p->hulls[1]);
    NAME(region_destroy)(p->region);
}

static inline NAME(assets) assets_of(const props *p)
{
    NAME(assets) assets = NAME(assets_default)();
    assets.levels = (const test_level *const *)&p->shelf;
    assets.hulls = (const NAME(hull) *const *)p->hulls;
    assets.regions = (const NAME(region) *const *)&p->region;
    assets.level_count = assets.region_count = 1;
    assets.hull_count = COUNT_OF(p->hulls);
    return assets;
}

static inline test_world *empty_world(const carom_world_def *def, const test_level *l)
{
    test_world *w;
    assert_ok(NAME(world_create)(def, l, &w));
    return w;
}

static inline carom_body add(test_world *w, body_def def)
{
    carom_body id;
    assert_ok(NAME(world_add_body)(w, &def, &id));
    return id;
}

static inline body_def saga_body(const props *p, rng *random)
{
    body_def def = story_body(random);
    def.position = with_depth(xy(random_between(random, -15, 5), random_between(random, -7, 11)),
                              random_between(random, -1, 1));
    def.velocity = vec_scale(def.velocity, 0.1f);
    def.user_data = random_below(random, 2) ? random_bits(random) : 0;
    def.never_sleeps = random_below(random, 20) == 0;
    if (random_below(random, 6) == 0)
        def.shape = NAME(hull_shape)(p->hulls[random_below(random, 2)]);
    return def;
}

static inline body_def saga_rider(carom_body parent, rng *random)
{
    body_def def = ball(xy(0, 0), xy(0, 0), 0.8f);
    def.parent = parent;
    def.offset = (NAME(pose)){random_direction(random), random_rotation(random)};
    return def;
}

/// The first bodies are a wall, and behind it stacks, of which all but the last fall asleep.
enum { SAGA_STACKS = 4, SAGA_FIXTURES = 1 + 3 * SAGA_STACKS + 2 };

static inline test_world *saga_begin(const props *p, int crowd_size)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = 2;
    def.impact_budget = 100;
    def.crowd_limit = 5;
    test_world *w = empty_world(&def, p->room.level);
    story_settings(w);
    assert_ok(NAME(world_set_gravity)(w, xy(0, -40)));
    add(w, block(6, -9, 7, 13, 3, CAROM_BODY_STATIC));
    for (int stack = 0; stack < SAGA_STACKS; stack++)
        for (int k = 0; k < 3; k++) {
            body_def crate =
                block(8 + 2 * stack, k - 8, 9 + 2 * stack, k - 7, 1, CAROM_BODY_DYNAMIC);
            crate.restitution = 0;
            crate.friction = 0.5f;
            crate.reports_contacts = k == 1;
            crate.never_sleeps = stack == 3;
            add(w, crate);
        }
    assert_ok(NAME(world_add_level)(w, p->shelf, CAROM_BODY_KINEMATIC, pose_at(xy(-8, -4)), NULL));
    body_def pool = block(-1, -7, 1, -5, 1, CAROM_BODY_STATIC);
    pool.region = p->region;
    add(w, pool);
    rng random = {21};
    for (int k = 0; k < crowd_size; k++) {
        carom_body id = add(w, saga_body(p, &random));
        for (int riders = 0; k % 10 == 0 && riders < 2; riders++)
            add(w, saga_rider(id, &random));
    }
    return w;
}

/// What it does follows from the step's number and the world alone, so it can be replayed. Some
/// calls are refused, such as moving a rider.
static inline void saga_turn(test_world *w, const props *p, uint32_t step)
{
    rng random = {scramble(step)};
    carom_body ids[MAX_CROWD];
    size_t count;
    assert_ok(NAME(world_list_bodies)(w, ids, MAX_CROWD, &count));
    const carom_body *others = ids + SAGA_FIXTURES;
    count -= SAGA_FIXTURES;
    assert_ok(NAME(world_move_body)(w, ids[SAGA_FIXTURES - 2], xy(-8, step % 16 / 16.0 - 4)));
    NAME(world_move_body)(w, others[random_below(&random, count)], xy(-5, 5));
    body_def changed = saga_body(p, &random);
    assert_ok(NAME(world_set_body)(w, others[random_below(&random, count)], &changed));
    body_def rider = saga_rider(others[random_below(&random, count)], &random);
    if (step % 4 == 0)
        NAME(world_add_body)(w, &rider, NULL);
    add(w, saga_body(p, &random));
    assert_ok(NAME(world_remove_body)(w, others[random_below(&random, count)]));
    if (step == 2)
        assert_ok(NAME(world_shift_origin)(w, xy(0.1, -0.3)));
    if (step % 20 == 0)
        assert_ok(NAME(world_wake_body)(w, ids[1]));
}

/// Takes a step, and gives a hash of the world and of all that the step reported.
static inline uint64_t observed_step(test_world *w)
{
    assert_ok(NAME(world_step)(w, 1.0f / 32));
    uint64_t hash = NAME(world_hash)(w);
    size_t count;
    const impact *blows;
    assert_ok(NAME(world_get_impacts)(w, &blows, &count));
    for (size_t k = 0; k < count; k++)
        hash = scramble(hash + blows[k].a + 3 * blows[k].b) + float_bits(blows[k].time);
    const event_report *events;
    assert_ok(NAME(world_get_events)(w, &events, &count));
    for (const event_report *e = events; count > 0; e++, count--)
        hash = scramble(hash + e->a + 3 * e->b + 5 * e->a_user_data + 7 * e->b_user_data) +
               float_bits(e->time) + e->kind;
    const departure *gone;
    assert_ok(NAME(world_get_departures)(w, &gone, &count));
    for (size_t k = 0; k < count; k++)
        hash = scramble(hash + gone[k].body) + gone[k].user_data;
    return hash;
}

/// One stack is then asleep and another just woken, and there are errands and lost touches.
enum { SAGA_RIPE_STEP = 41 };

static inline test_world *saga_ripen(const props *p, int crowd_size)
{
    test_world *w = saga_begin(p, crowd_size);
    for (uint32_t step = 0; step < SAGA_RIPE_STEP; step++) {
        observed_step(w);
        saga_turn(w, p, step);
    }
    carom_body ids[SAGA_FIXTURES];
    size_t count;
    assert_ok(NAME(world_list_bodies)(w, ids, SAGA_FIXTURES, &count));
    assert_ok(NAME(world_remove_body)(w, ids[8]));
    return w;
}

typedef struct {
    uint8_t *bytes;
    size_t size;
} snapshot;

/// The caller frees the bytes.
static inline snapshot save(const test_world *w)
{
    snapshot s;
    assert_ok(NAME(world_save)(w, NULL, 0, &s.size));
    s.bytes = malloc(s.size);
    assert_ok(NAME(world_save)(w, s.bytes, s.size, &s.size));
    return s;
}

static inline carom_status restore(test_world *w, snapshot s, const props *p)
{
    NAME(assets) assets = p != NULL ? assets_of(p) : NAME(assets_default)();
    return NAME(world_restore)(w, s.bytes, s.size, &assets);
}

static inline void assert_saves_as(const test_world *w, snapshot expected)
{
    snapshot s = save(w);
    assert_int_equal(s.size, expected.size);
    assert_memory_equal(s.bytes, expected.bytes, s.size);
    free(s.bytes);
}
