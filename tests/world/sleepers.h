// Crates on shelves, for the tests of sleeping and waking.
#pragma once

#include "shapes.h"

static const float tick = 1.0f / 64;

static inline bool sleeps(const crowd *c, size_t i)
{
    bool asleep;
    assert_ok(NAME(world_is_asleep)(c->world, c->ids[i], &asleep));
    return asleep;
}

static inline size_t sleepers(const crowd *c)
{
    return NAME(world_get_stats)(c->world)->sleeping_bodies;
}

static inline void step_until_asleep(crowd *c, size_t count)
{
    for (int k = 0; k < 2000 && sleepers(c) < count; k++)
        crowd_step(c, 1, tick);
    assert_int_equal(sleepers(c), count);
}

static inline body_def crate(double x, double y, double scale)
{
    body_def def = block((x - 0.5) * scale, y * scale, (x + 0.5) * scale, (y + 1) * scale,
                         (float)(0.5 * scale), CAROM_BODY_DYNAMIC);
    def.restitution = 0;
    def.friction = 0.5f;
    return def;
}

enum { BOTTOM, MIDDLE, TOP, SHELF, FAR, FAR_SHELF };

/// A stack of three on one shelf, and a lone crate on another.
static inline crowd *shelves(const carom_world_def *def, carom_body_kind kind, double scale)
{
    crowd *c = crowd_create(def, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10 * scale)));
    for (int k = 0; k < 3; k++)
        crowd_add(c, crate(0, 1.01 * k + 0.01, scale));
    crowd_add(c, block(-2 * scale, -scale, 2 * scale, 0, (float)(2 * scale), kind));
    crowd_add(c, crate(10, 0.01, scale));
    crowd_add(c, block(8 * scale, -scale, 12 * scale, 0, (float)(2 * scale), kind));
    return c;
}

static inline crowd *sleeping_shelves(carom_body_kind kind)
{
    crowd *c = shelves(NULL, kind, 1);
    step_until_asleep(c, 4);
    return c;
}
