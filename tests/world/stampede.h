// A crowd of mixed shapes, sizes and masses that is driven about a level, with every body's every
// step checked for a leak. Lengths are in units of the placing's scale, and a radius is half of
// one.
#pragma once

#include <stdio.h>

#include "world/routes.h"
#include "world/shapes.h"

/// As it is, a thousand times smaller and larger, and 100,000 radii from the origin.
static const placing far_placings[] = {{0, 1}, {0, 1e-3f}, {0, 1e3f}, {5e4f, 1}};

typedef struct {
    placing at;
    soup soup;
    level *level;
    bounds box;
    surface_grid grid;
} arena;

/// A hollow copy of a level, with each length multiplied by `scale` and then placed.
static inline arena *arena_create(const level *model, float scale, placing at)
{
    arena *a = calloc(1, sizeof *a);
    uint32_t count = (uint32_t)NAME(level_get_stats)(model)->surfaces;
    a->at = at;
    a->soup = (soup){calloc(count, sizeof(surface)), count, CAROM_LEVEL_HOLLOW};
    for (uint32_t k = 0; k < count; k++) {
        surface *f = &a->soup.surfaces[k];
        assert_ok(NAME(level_get_surface)(model, k, f));
        FOR_EACH_AXIS (corner)
            f->corners[corner] = place_at(at, vec_scale(f->corners[corner], scale));
    }
    a->level = build_soup(&a->soup, CAROM_SIMD_AUTO);
    assert_ok(NAME(level_get_bounds)(a->level, &a->box));
    a->grid = grid_surfaces(&a->soup, a->box, at.scale);
    return a;
}

static inline void arena_destroy(arena *a)
{
    free_surface_grid(&a->grid);
    NAME(level_destroy)(a->level);
    free(a->soup.surfaces);
    free(a);
}

typedef enum {
    STAMPEDE_ELASTIC, ///< With no gravity.
    STAMPEDE_THROWN,  ///< Every restitution, some friction, and gravity that swings about.
    STAMPEDE_PILED,   ///< Dull and rough, and pressed into corners by gravity.
    STAMPEDE_KINDS
} stampede_kind;

typedef struct {
    const arena *arena;
    stampede_kind kind;
    float radii_per_step;
    uint64_t seed;
    size_t most_bodies;
    uint64_t most_body_steps;
    int most_steps;
} stampede;

typedef struct {
    uint64_t body_steps; ///< Of bodies that were awake, and within the level's bounds.
    uint64_t impacts, leaks;
    double radii; ///< The sum of those steps' straight lengths.
} tally;

static inline vec stampede_velocity(const stampede *s, rng *r)
{
    float speed = s->radii_per_step / 2 * s->arena->at.scale * random_between(r, 0.5, 1.5);
    return vec_scale(random_direction(r), speed);
}

static inline NAME(hull) * scaled_hull(rng *r, float scale)
{
    vec points[10];
    for (size_t k = 0; k < COUNT_OF(points); k++)
        points[k] = vec_scale(vec_add(vec_scale(random_direction(r), 0.4f), xy(0.1, 0)), scale);
    NAME(hull) * hull;
    assert_ok(NAME(hull_create)(NULL, points, COUNT_OF(points), &hull));
    return hull;
}

/// Tries one place for each ten units of the level's box, and takes those that are free.
static inline void gather_stampede(const stampede *s, crowd *c, rng *r, const NAME(hull) * hull)
{
    const arena *a = s->arena;
    float scale = a->at.scale;
    int tries = a->grid.sides[0] * a->grid.sides[1] * a->grid.sides[2] / 10;
    for (; tries > 0 && c->count < s->most_bodies; tries--) {
        body_def def = ball(xy(0, 0), stampede_velocity(s, r), 0.65f * scale);
        FOR_EACH_AXIS (k)
            AXES(def.position)[k] = random_between(r, AXES(a->box.min)[k], AXES(a->box.max)[k]);
        bool open;
        size_t overlaps = 1;
        assert_ok(NAME(level_is_open)(a->level, def.position, &open));
        if (open)
            assert_ok(NAME(world_query_shape)(c->world, &def.shape, pose_of(&def), NULL, NULL, 0,
                                              &overlaps));
        if (overlaps > 0)
            continue;
        def.shape = random_shape(r, hull);
        def.shape.half = vec_scale(def.shape.half, scale);
        def.shape.radius *= scale;
        def.rotation = random_rotation(r);
        def.mass = powf(100, random_between(r, 0, 1));
        if (s->kind != STAMPEDE_ELASTIC) {
            def.restitution = random_between(r, 0, s->kind == STAMPEDE_PILED ? 0.2 : 1);
            def.friction = random_below(r, 2) ? random_between(r, 0, 1) : 0;
        }
        crowd_add(c, def);
    }
}

/// Gravity alone would give a body its speed in 20 steps, or 5 radii a step if that is less. Under
/// more, contacts would bend paths by whole radii, with no impact to show the check where.
static inline void drive_stampede(const stampede *s, crowd *c, rng *r, int step)
{
    float pull = 0.05f * min_float(5 / s->radii_per_step, 1);
    if (s->kind != STAMPEDE_ELASTIC && step % (s->kind == STAMPEDE_PILED ? 100 : 10) == 0)
        assert_ok(NAME(world_set_gravity)(c->world, vec_scale(stampede_velocity(s, r), pull)));
    for (size_t k = (size_t)step % 10; k < c->count && s->kind == STAMPEDE_THROWN; k += 10)
        assert_ok(NAME(world_set_velocity)(c->world, c->ids[k], stampede_velocity(s, r)));
}

static inline void check_stampede(const stampede *s, crowd *c, const dvec *inner_points, int step,
                                  tally *sum)
{
    static vec positions[MAX_CROWD];
    const arena *a = s->arena;
    assert_ok(NAME(world_get_positions)(c->world, c->ids, c->count, positions));
    size_t within = 0, asleep = NAME(world_get_stats)(c->world)->sleeping_bodies;
    for (size_t k = 0; k < c->count; k++) {
        dvec from = dvec_add(widen(c->defs[k].position), inner_points[k]);
        dvec to = dvec_add(widen(positions[k]), inner_points[k]);
        if (!has_clear_route(&a->grid, c->world, c->ids[k], from, to, a->at.scale / 8)) {
            printf("LEAK    body %zu in step %d of seed %llu, at %g radii a step\n", k, step,
                   (unsigned long long)s->seed, s->radii_per_step);
            sum->leaks++;
        }
        c->defs[k].position = positions[k];
        if (bounds_contain(a->box, (bounds){positions[k], positions[k]})) {
            within++;
            sum->radii += 2 * dvec_length(dvec_subtract(to, from)) / a->at.scale;
        }
    }
    sum->body_steps += within - min_size(asleep, within);
    sum->impacts += NAME(world_get_stats)(c->world)->impacts;
}

/// Adds to `sum`, and stops early once that has the most body-steps. Returns the share of its
/// energy that the crowd has kept.
static inline double run_stampede(const stampede *s, tally *sum)
{
    static dvec inner_points[MAX_CROWD];
    rng r = {s->seed};
    NAME(hull) *hull = scaled_hull(&r, s->arena->at.scale);
    crowd *c = crowd_create(NULL, s->arena->level);
    gather_stampede(s, c, &r, hull);
    assert_true(c->count > 0);
    for (size_t k = 0; k < c->count; k++) {
        core own = core_of_shape(&c->defs[k].shape, c->defs[k].rotation);
        inner_points[k] = core_inner_point(&own);
    }
    double energy = crowd_energy(c);
    for (int step = 0; step < s->most_steps && sum->body_steps < s->most_body_steps; step++) {
        drive_stampede(s, c, &r, step);
        assert_ok(NAME(world_step)(c->world, 1));
        check_stampede(s, c, inner_points, step, sum);
    }
    crowd_step(c, 0, 0);
    double kept = crowd_energy(c) / energy;
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    return kept;
}
