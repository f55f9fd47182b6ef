// Crowds that are large enough to be shared among threads, and a way to share out small ones.
#pragma once

// The library's own header comes first, since the tests' names would shadow some of its.
#include "world/world.h"

#include "story.h"

/// Makes the next step treat `share` bodies as worth a task, and try tiles however they last paid.
static inline void share_finely(test_world *w, uint32_t share)
{
    w->moving.index.is_in_order &= w->crew.share == share; // Tidying lays out the tiles.
    w->crew.share = share;
    w->tiling.rest = 0;
}

/// In the last substep, without those that were rewound.
static inline size_t events_resolved_in_tiles(const test_world *w)
{
    return w->tiling.kept_records;
}

typedef enum {
    THRONG_GAS,
    THRONG_LATTICE, ///< Its impacts tie in time, and run through touching bodies in an instant.
    THRONG_MOTLEY,  ///< Shapes, kinematics, sensors, bullets and bricks that break.
    THRONG_FALLING, ///< Dense and inelastic, with friction.
    THRONG_KINDS,
} throng_kind;

typedef struct {
    room room;
    test_world *world;
    carom_body *ids;
    size_t count;
} throng;

static inline void make_motley(body_def *def, rng *random)
{
    uint32_t draw = (uint32_t)random_below(random, 100);
    if (draw < 40) {
        story_quirk(def, random);
    } else if (draw < 46) {
        def->kind = CAROM_BODY_STATIC;
        def->velocity = vec_splat(0);
        def->response = draw % 2 ? CAROM_RESPONSE_REMOVE : CAROM_RESPONSE_BOUNCE;
    } else if (draw < 47) {
        def->velocity = vec_scale(def->velocity, 40);
        def->mass = 1e-3f;
        def->response = random_below(random, 2) ? CAROM_RESPONSE_REMOVE : CAROM_RESPONSE_BOUNCE;
    } else if (draw < 48) {
        def->shape.radius = 2;
    } else if (draw < 60) {
        def->restitution = 0.5f;
    }
}

static inline body_def throng_body(throng_kind kind, vec place, rng *random)
{
    body_def def =
        ball(place, vec_scale(random_direction(random), kind == THRONG_GAS ? 16 : 24), 0.5f);
    if (kind == THRONG_LATTICE) {
        def.shape.radius = random_below(random, 3) ? 0.75f : 0.5f;
        def.velocity = vec_splat(0);
        if (random_below(random, 6) == 0)
            AXES(def.velocity)[random_below(random, DIM)] = random_below(random, 2) ? 16 : -16;
        return def;
    }
    def.position = vec_add_scaled(place, random_direction(random), 0.24f);
    if (kind == THRONG_MOTLEY)
        make_motley(&def, random);
    if (kind == THRONG_FALLING) {
        def.shape.radius = 0.72f;
        def.restitution = 0.3f;
        def.friction = random_below(random, 2) ? 0.4f : 0;
        def.velocity = vec_scale(def.velocity, 0.1f);
    }
    return def;
}

/// The bodies stand on a lattice in a box, and their ids owe nothing to their places.
static inline throng throng_create(throng_kind kind, size_t count, carom_threads threads,
                                   carom_allocator allocator)
{
    const size_t across = (size_t)ceil(pow((double)count, 1.0 / DIM)), prime = 7919;
    const float pitch = 1.5f, half = (float)across * pitch / 2;
    throng t = {box_room(-half, -half, half, half, half), NULL, calloc(count, sizeof *t.ids),
                count};
    carom_world_def def = carom_world_def_default();
    def.threads = threads;
    def.allocator = allocator;
    def.impact_budget = kind == THRONG_MOTLEY ? 40 : 400;
    assert_ok(NAME(world_create)(&def, t.room.level, &t.world));
    assert_ok(NAME(world_set_gravity)(t.world, xy(0, kind == THRONG_FALLING ? -60 : 0)));
    rng random = {kind + 1};
    for (size_t i = 0; i < count; i++) {
        vec place;
        for (size_t k = 0, rest = i * prime % count; k < DIM; k++, rest /= across)
            AXES(place)[k] = ((float)(rest % across) + 0.5f) * pitch - half;
        body_def added = throng_body(kind, place, &random);
        assert_ok(NAME(world_add_body)(t.world, &added, &t.ids[i]));
    }
    return t;
}

/// Each dynamic body must lie within the home that the index has for it.
static inline void assert_every_body_is_found(const throng *t)
{
    const body_set *set = &t->world->moving;
    for (uint32_t number = 0; number < set_count(set); number++) {
        vec place = set->legs.items[number].origin;
        bounds box = bounds_grow((bounds){place, place}, set->bodies.items[number].extent);
        assert_true(bounds_contain(index_range_of(&set->index, number), box));
    }
}

static inline void throng_destroy(throng *t)
{
    NAME(world_destroy)(t->world);
    NAME(level_destroy)(t->room.level);
    free(t->ids);
}
