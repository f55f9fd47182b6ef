// A random walk through a closed level, with every move checked by the level's own queries.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "dim.h"
#include "support/test.h"

typedef struct {
    const NAME(level) * level;
    NAME(mover) mover;
    NAME(mover_def) def;
    float radius; ///< Half of the mover's width.
    rng random;
    long moves, blocked, steps;
    double distance; ///< In radii.
} wanderer;

static inline vec random_heading(rng *r, double length)
{
    dvec v;
    FOR_EACH_AXIS (k)
        DAXES(v)[k] = random_between(r, -1, 1);
    if (random_below(r, 4) == 0) // Square to an axis, as a keyboard gives.
        DAXES(v)[random_below(r, DIM)] = 0;
    return narrow(dvec_scale(v, length / dvec_length(v)));
}

static inline NAME(shape) wanderer_shape(carom_shape_kind kind, float radius)
{
    vec half = vec_splat(kind == CAROM_SHAPE_BOX ? radius : 0);
    half.y += kind == CAROM_SHAPE_BALL ? 0 : radius / 2;
    return (NAME(shape)){kind, kind == CAROM_SHAPE_BOX ? 0 : radius, half, NULL};
}

// One-way surfaces are of another category, since they may be crossed.
static const carom_filter solid_surfaces = {1, 1};

static inline double distance_between(vec a, vec b) { return dvec_length(dvec_between(a, b)); }

/// A few times the mover's skin.
static inline double wander_tolerance(const wanderer *w)
{
    return w->radius / 1024 + 32 * FLT_EPSILON * vec_magnitude(w->mover.position);
}

/// A path that bends may pass round a corner, but it crosses a closed level's surfaces in pairs.
static inline bool seems_to_have_crossed(const wanderer *w, vec from)
{
    vec way = vec_subtract(w->mover.position, from);
    size_t crossed = 0;
    return NAME(level_cast_ray_all)(w->level, from, way, &solid_surfaces, NULL, 0, &crossed) !=
               CAROM_OK ||
           crossed % 2 == 1 || (crossed > 0 && vec_length(way) < 2 * w->radius);
}

/// A ray through a corner counts both of its surfaces, so a second one starts a little aside.
static inline const char *check_side(wanderer *w, vec from)
{
    return seems_to_have_crossed(w, from) &&
                   seems_to_have_crossed(w,
                                         vec_add(from, random_heading(&w->random, w->radius / 8)))
               ? "crossed a wall"
               : NULL;
}

static inline const char *check_depth(const wanderer *w)
{
    NAME(shape) inner = w->mover.shape;
    float skin = (float)wander_tolerance(w);
    if (inner.kind == CAROM_SHAPE_BOX)
        inner.half = vec_subtract(inner.half, vec_splat(skin));
    else
        inner.radius -= skin;
    bool overlaps = true;
    NAME(level_overlaps_shape)
    (w->level, &inner, (NAME(pose)){.position = w->mover.position}, &solid_surfaces, &overlaps);
    return overlaps                                 ? "ended in a wall"
           : w->mover.crushed || w->mover.recovered ? "was crushed, or had to recover"
                                                    : NULL;
}

/// A mover that is held must still go wherever a cast is free to, and have some way to go.
static inline const char *check_freedom(wanderer *w)
{
    NAME(mover_def) sliding = NAME(mover_def_default)();
    sliding.limit_slope = false;
    sliding.filter = solid_surfaces;
    for (int attempt = 0; attempt < 64; attempt++) {
        vec start = w->mover.position, way = random_heading(&w->random, w->radius / 2);
        NAME(mover) copy = w->mover;
        NAME(hit) hit;
        if (NAME(mover_move_in_level)(&copy, &sliding, w->level, way, NULL) != CAROM_OK ||
            NAME(level_cast_shape)(w->level, &copy.shape, (NAME(pose)){.position = start}, way,
                                   &solid_surfaces, &hit) != CAROM_OK)
            return "a probe was refused";
        if (!hit.found &&
            distance_between(copy.position, vec_add(start, way)) > 4 * wander_tolerance(w))
            return "caught on nothing";
        if (distance_between(copy.position, start) > w->radius / 16)
            return NULL;
    }
    return "stuck";
}

/// Makes one move again and again, as a player who holds a key does.
static inline const char *hold_course(wanderer *w, vec move, long times)
{
    vec before_last = vec_splat(INFINITY);
    for (; times > 0; times--, w->moves++) {
        vec last = w->mover.position;
        if (NAME(mover_move_in_level)(&w->mover, &w->def, w->level, move, NULL) != CAROM_OK)
            return "a move was refused";
        double gone = distance_between(last, w->mover.position);
        w->distance += gone / w->radius;
        w->steps += w->mover.stepped;
        const char *fault = check_side(w, last);
        fault = fault ? fault : check_depth(w);
        if (!fault && gone > 0 && distance_between(before_last, w->mover.position) == 0)
            fault = "jittered";
        if (!fault && gone < vec_length(move) / 100) {
            w->blocked++;
            fault = check_freedom(w);
            times = times > 4 ? 4 : times;
        }
        if (fault) {
            dvec at = widen(last), by = widen(move);
            FOR_EACH_AXIS (k)
                fprintf(stderr, "axis %d: from %.9g by %.9g to %.9g\n", k, DAXES(at)[k],
                        DAXES(by)[k], AXES(w->mover.position)[k]);
            fprintf(stderr, "with limit_slope %d, step_height %g and up %g\n", w->def.limit_slope,
                    w->def.step_height, w->def.up.y);
            return fault;
        }
        before_last = last;
    }
    return NULL;
}

/// Goes on from the wanderer's position, by turns sliding, walking and climbing, at speeds from a
/// fiftieth of its radius to fifty radii. Returns what went wrong, or null.
static inline const char *wander(wanderer *w, long moves)
{
    rng *r = &w->random;
    w->def = NAME(mover_def_default)();
    if (NAME(mover_move_in_level)(&w->mover, &w->def, w->level, vec_splat(0), NULL) != CAROM_OK)
        return "the start was refused";
    const char *fault = NULL;
    for (long end = w->moves + moves; w->moves < end && fault == NULL;) {
        w->def.limit_slope = random_below(r, 2);
        w->def.up.y = (float)random_below(r, 3) - 1;
        w->def.step_height = w->def.snap_distance = w->radius * 0.6f * (float)random_below(r, 3);
        double speed = pow(50, random_between(r, -1, random_below(r, 4) ? 0.2 : 1));
        long times = 1 + (long)random_below(r, 30);
        fault = hold_course(w, random_heading(r, speed * w->radius),
                            times < end - w->moves ? times : end - w->moves);
    }
    return fault;
}

enum { CAVE_CELLS = DIM == 2 ? 40 : 12, CAVE_SIDE = CAVE_CELLS + 1 };
enum { CAVE_CORNERS = CAVE_SIDE * CAVE_SIDE * (DIM == 2 ? 1 : CAVE_SIDE) };

static inline uint32_t cave_stride(int axis)
{
    return axis == 0 ? 1 : axis == 1 ? CAVE_SIDE : CAVE_SIDE * CAVE_SIDE;
}

/// Cells of side 1, of which a quarter are solid, and all round the edge. The middle one is open.
/// `roughness` moves each corner, which makes slopes and folds.
static inline NAME(level) * make_cave(rng *r, double roughness, vec *middle)
{
    static vec corners[CAVE_CORNERS];
    static bool open[CAVE_CORNERS];
    static uint32_t indices[6 * DIM * CAVE_CORNERS];
    for (uint32_t n = 0; n < CAVE_CORNERS; n++) {
        bool is_inside = true, is_central = true;
        FOR_EACH_AXIS (k) {
            int at = (int)(n / cave_stride(k) % CAVE_SIDE);
            AXES(corners[n])[k] = (float)at + random_between(r, -roughness, roughness);
            is_inside &= at > 0 && at < CAVE_CELLS;
            is_central &= abs(at - CAVE_CELLS / 2) <= 1;
        }
        open[n] = is_inside && (is_central || random_below(r, 4) > 0);
    }
    uint32_t count = 0;
    for (uint32_t n = cave_stride(DIM - 1); n < CAVE_CORNERS; n++)
        for (int k = 0; k < DIM; k++) {
            if (open[n] == open[n - cave_stride(k)])
                continue;
            uint32_t u = cave_stride((k + 1) % DIM), v = cave_stride((k + 2) % DIM);
            const uint32_t face[] = {n, n + u, n + u + v, n, n + u + v, n + v};
            memcpy(&indices[count], face, DIM * (DIM - 1) * sizeof *face);
            count += DIM * (DIM - 1);
        }
    *middle = vec_splat(CAVE_CELLS / 2.0f + 0.5f);
    NAME(level) *level = NULL;
    NAME(level_create)(NULL, corners, CAVE_CORNERS, indices, count / DIM, &level);
    return level;
}

/// Some movers are just as wide as the passages. The caller destroys the cave.
static inline NAME(level) * enter_cave(wanderer *w, carom_shape_kind kind, int seed)
{
    w->random = (rng){(uint64_t)seed};
    w->radius = seed % 4 == 0 ? 0.5f : random_between(&w->random, 0.1, 0.45);
    w->mover = NAME(mover_make)(wanderer_shape(kind, w->radius), vec_splat(0));
    NAME(level) *cave = make_cave(&w->random, seed % 2 ? 0.3 : 0, &w->mover.position);
    w->level = cave;
    return cave;
}

static inline const char *wander_in_cave(wanderer *w, carom_shape_kind kind, int seed, long moves)
{
    NAME(level) *cave = enter_cave(w, kind, seed);
    const char *fault = wander(w, moves);
    NAME(level_destroy)(cave);
    return fault;
}

typedef const char *wandering(wanderer *w, carom_shape_kind kind, int seed, long moves);

/// The short form of scripts/soak-mover.
static inline void assert_wanders_soundly(wandering *wander_in_place)
{
    for (carom_shape_kind kind = CAROM_SHAPE_BALL; kind <= CAROM_SHAPE_BOX; kind++) {
        wanderer w = {0};
        for (int seed = 0; seed < 4; seed++) {
            const char *fault = wander_in_place(&w, kind, seed, 1000);
            if (fault != NULL)
                fail_msg("shape %d in place %d %s", kind, seed, fault);
        }
        assert_true(w.blocked > 50 && w.distance > 500);
    }
}
