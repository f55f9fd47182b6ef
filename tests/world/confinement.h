// A crowd of every shape in a closed level, judged by counting crossings against every surface.
#pragma once

#include "level/slabs.h"
#include "world/shapes.h"

/// Whether a surface crosses the line from `point` towards greater x.
static inline bool is_ahead(const surface *f, vec point)
{
    point3 to[3];
    for (int k = 0; k < 3; k++)
        to[k] = step3(corner3(f, k), lift(widen(point)), -1);
    if (DIM == 2)
        return (to[0].y > 0) != (to[1].y > 0) && (cross3(to[0], to[1]).z > 0) == (to[1].y > 0);
    double u = cross3(to[1], to[2]).x, v = cross3(to[2], to[0]).x, w = cross3(to[0], to[1]).x;
    return (u > 0) == (v > 0) && (v > 0) == (w > 0) &&
           (u * to[0].x + v * to[1].x + w * to[2].x) * (u + v + w) > 0;
}

static inline bool is_enclosed(const soup *s, vec point)
{
    bool inside = false;
    for (uint32_t k = 0; k < s->count; k++)
        inside ^= is_ahead(&s->surfaces[k], point);
    return inside;
}

static inline vec inner_point_of(const body_def *def)
{
    core own = core_of_shape(&def->shape, def->rotation);
    return narrow(dvec_add(widen(def->position), core_inner_point(&own)));
}

static inline void fill_level(crowd *c, const test_level *l, rng *random, const NAME(hull) * hull,
                              size_t count, float speed)
{
    bounds box;
    assert_ok(NAME(level_get_bounds)(l, &box));
    while (c->count < count) {
        body_def def = ball(xy(0, 0), vec_scale(random_direction(random), speed), 0.6f);
        for (int k = 0; k < DIM; k++)
            AXES(def.position)[k] = random_between(random, AXES(box.min)[k], AXES(box.max)[k]);
        bool open;
        size_t overlaps;
        assert_ok(NAME(level_is_open)(l, def.position, &open));
        assert_ok(
            NAME(world_query_shape)(c->world, &def.shape, pose_of(&def), NULL, NULL, 0, &overlaps));
        def.shape = random_shape(random, hull);
        def.rotation = random_rotation(random);
        def.mass = random_between(random, 1, 10);
        if (open && overlaps == 0)
            crowd_add(c, def);
    }
}

/// The bodies' radii are about 0.5. Some runs are elastic; the rest are pressed into the corners by
/// gravity, and turn.
static inline void assert_crowd_is_confined(const soup *s, size_t count, int steps, uint64_t seed)
{
    test_level *l = build_soup(s, CAROM_SIMD_AUTO);
    const float radii_per_step[] = {0.5f, 5, 50, 5};
    for (size_t run = 0; run < COUNT_OF(radii_per_step); run++) {
        rng random = {seed + run};
        NAME(hull) *hull = random_hull(&random);
        crowd *c = crowd_create(NULL, l);
        fill_level(c, l, &random, hull, count, 0.5f * radii_per_step[run]);
        bool is_elastic = run < 3;
        double energy = crowd_energy(c);
        for (int step = 0; step < steps; step++) {
            if (!is_elastic && step % 20 == 0)
                assert_ok(
                    NAME(world_set_gravity)(c->world, vec_scale(random_direction(&random), 0.5f)));
            for (size_t k = 0; k < count && !is_elastic; k += 1 + random_below(&random, 4)) {
                c->defs[k].rotation = random_rotation(&random);
                c->defs[k].restitution = 0.2f;
                assert_ok(NAME(world_set_body)(c->world, c->ids[k], &c->defs[k]));
            }
            crowd_step(c, 1, 1);
            assert_true(!is_elastic || NAME(world_get_stats)(c->world)->stopped_bodies == 0);
        }
        for (size_t k = 0; k < count; k++) {
            const body_def *def = &c->defs[k];
            bool touches;
            assert_ok(NAME(level_overlaps_shape)(l, &def->shape, pose_of(def), NULL, &touches));
            assert_true(is_enclosed(s, inner_point_of(def)));
            assert_false(is_elastic && touches);
        }
        if (is_elastic)
            assert_near(crowd_energy(c) / energy, 1, 1e-3);
        crowd_destroy(c);
        NAME(hull_destroy)(hull);
    }
    NAME(level_destroy)(l);
}
