// Levels and crowds for the world's tests, in either dimension. A room is a convex polygon in x and
// y; in 3D it is extruded along z. Being convex, it has a plain test for being inside.
#pragma once

#include <stdlib.h>

#include "dim.h"
#include "support/test.h"

typedef NAME(world) test_world;
typedef NAME(level) test_level;
typedef NAME(body_def) body_def;
typedef NAME(impact) impact;

enum { MAX_SIDES = 64, MAX_CROWD = 2048 };

typedef struct {
    vec corners[MAX_SIDES]; ///< Anticlockwise, with z = 0.
    uint32_t sides;
    float half_depth;
    test_level *level;
} room;

typedef struct {
    test_world *world;
    carom_body ids[MAX_CROWD];
    body_def defs[MAX_CROWD];
    size_t count;
} crowd;

static inline vec xy(double x, double y) { return (vec){.x = (float)x, .y = (float)y}; }

static inline vec with_depth(vec v, float z)
{
    for (int k = 2; k < DIM; k++)
        AXES(v)[k] = z;
    return v;
}

/// Vertex 2k is corner k at the back, and 2k + 1 the same at the front. Fronts face in.
static inline uint32_t room_surfaces(uint32_t sides, uint32_t *indices)
{
    uint32_t count = 0;
    for (uint32_t k = 0; k < sides; k++) {
        uint32_t a = 2 * k, b = 2 * ((k + 1) % sides);
        const uint32_t faces[4][3] = {
            {a + 1, b, a}, {a + 1, b + 1, b}, {0, a, b}, {1, b + 1, a + 1}};
        uint32_t face_count = DIM == 2 ? 1 : k > 0 && k + 1 < sides ? 4 : 2;
        for (uint32_t f = 0; f < face_count; f++)
            memcpy(indices + DIM * count++, faces[f], DIM * sizeof *indices);
    }
    return count;
}

static inline room room_from(const vec *corners, uint32_t sides, float half_depth, carom_simd simd)
{
    room r = {.sides = sides, .half_depth = half_depth};
    vec vertices[2 * MAX_SIDES];
    uint32_t indices[4 * DIM * MAX_SIDES];
    for (uint32_t k = 0; k < sides; k++) {
        r.corners[k] = corners[k];
        vertices[2 * k] = with_depth(corners[k], -half_depth);
        vertices[2 * k + 1] = with_depth(corners[k], half_depth);
    }
    carom_level_def def = carom_level_def_default();
    def.simd = simd;
    def.sector_walls = 2; // So that even a room has several sectors.
    assert_ok(NAME(level_create)(&def, vertices, 2 * sides, indices, room_surfaces(sides, indices),
                                 &r.level));
    return r;
}

static inline room box_room(double x0, double y0, double x1, double y1, float half_depth)
{
    const vec corners[] = {xy(x0, y0), xy(x1, y0), xy(x1, y1), xy(x0, y1)};
    return room_from(corners, 4, half_depth, CAROM_SIMD_AUTO);
}

/// No wall is along an axis, and one corner is sharp. It is about 40 by 25 by 6, times `scale`.
static inline room slanted_room(double scale, double shift, carom_simd simd)
{
    const double outline[][2] = {{-17, -9}, {-4, -13}, {23, 1}, {-3, 12}, {-15, 8}};
    vec corners[COUNT_OF(outline)];
    for (size_t k = 0; k < COUNT_OF(outline); k++)
        corners[k] = xy((outline[k][0] + shift) * scale, (outline[k][1] - shift) * scale);
    return room_from(corners, COUNT_OF(outline), (float)(3 * scale), simd);
}

/// The inward normal of a side, or of the back (`sides`) or front (`sides + 1`), and its offset.
static inline double room_plane(const room *r, uint32_t side, dvec *normal)
{
    if (side >= r->sides) {
        *normal = widen(with_depth(xy(0, 0), side == r->sides ? 1 : -1));
        return -r->half_depth;
    }
    dvec along = dvec_between(r->corners[side], r->corners[(side + 1) % r->sides]);
    *normal = dvec_scale((dvec){.x = -along.y, .y = along.x}, 1 / dvec_length(along));
    return dvec_dot(*normal, widen(r->corners[side]));
}

static inline uint32_t room_plane_count(const room *r) { return r->sides + 2 * (DIM - 2); }

/// The distance to the nearest wall; negative outside.
static inline double room_clearance(const room *r, vec point)
{
    double least = INFINITY;
    for (uint32_t side = 0; side < room_plane_count(r); side++) {
        dvec normal;
        double offset = room_plane(r, side, &normal);
        least = fmin(least, dvec_dot(normal, widen(point)) - offset);
    }
    return least;
}

static inline vec random_direction(rng *r)
{
    for (;;) {
        vec v;
        for (int k = 0; k < DIM; k++)
            AXES(v)[k] = random_between(r, -1, 1);
        float length = vec_length(v);
        if (length > 0.1f && length <= 1)
            return vec_scale(v, 1 / length);
    }
}

static inline body_def ball(vec position, vec velocity, float radius)
{
    body_def def = NAME(body_def_default)();
    def.position = position;
    def.velocity = velocity;
    def.shape.radius = radius;
    return def;
}

static inline crowd *crowd_create(const carom_world_def *def, const test_level *l)
{
    crowd *c = calloc(1, sizeof *c);
    assert_non_null(c);
    assert_ok(NAME(world_create)(def, l, &c->world));
    return c;
}

static inline void crowd_destroy(crowd *c)
{
    NAME(world_destroy)(c->world);
    free(c);
}

static inline size_t crowd_add(crowd *c, body_def def)
{
    assert_true(c->count < MAX_CROWD);
    c->defs[c->count] = def;
    assert_ok(NAME(world_add_body)(c->world, &def, &c->ids[c->count]));
    return c->count++;
}

/// Steps, then reads every body that is left back into `defs`.
static inline void crowd_step(crowd *c, int steps, float duration)
{
    for (int k = 0; k < steps; k++)
        assert_ok(NAME(world_step)(c->world, duration));
    for (size_t i = 0; i < c->count; i++)
        if (NAME(world_has_body)(c->world, c->ids[i]))
            assert_ok(NAME(world_get_body)(c->world, c->ids[i], &c->defs[i]));
}

static inline double gap_between(const body_def *a, const body_def *b)
{
    return dvec_length(dvec_between(a->position, b->position)) - a->shape.radius - b->shape.radius;
}

/// Adds `def` at a random place in the room where it touches nothing.
static inline void crowd_scatter(crowd *c, const room *r, rng *random, body_def def)
{
    bounds box;
    assert_ok(NAME(level_get_bounds)(r->level, &box));
    for (int attempt = 0; attempt < 100000; attempt++) {
        for (int k = 0; k < DIM; k++)
            AXES(def.position)[k] = random_between(random, AXES(box.min)[k], AXES(box.max)[k]);
        bool clear = room_clearance(r, def.position) > 1.2 * def.shape.radius;
        for (size_t i = 0; i < c->count && clear; i++)
            clear = gap_between(&def, &c->defs[i]) > 0.05 * def.shape.radius;
        if (clear) {
            crowd_add(c, def);
            return;
        }
    }
    fail_msg("no room for body %zu", c->count);
}

static inline double crowd_energy(const crowd *c)
{
    double energy = 0;
    for (size_t i = 0; i < c->count; i++)
        energy +=
            c->defs[i].mass * dvec_dot(widen(c->defs[i].velocity), widen(c->defs[i].velocity));
    return energy / 2;
}

static inline double crowd_deepest_overlap(const crowd *c)
{
    double deepest = 0;
    for (size_t i = 0; i < c->count; i++)
        for (size_t j = 0; j < i; j++)
            if (c->defs[i].kind == CAROM_BODY_DYNAMIC || c->defs[j].kind == CAROM_BODY_DYNAMIC)
                deepest = fmax(deepest, -gap_between(&c->defs[i], &c->defs[j]));
    return deepest;
}

/// The least gap between a dynamic body and the room's walls.
static inline double crowd_wall_gap(const crowd *c, const room *r)
{
    double least = INFINITY;
    for (size_t i = 0; i < c->count; i++)
        if (c->defs[i].kind == CAROM_BODY_DYNAMIC)
            least = fmin(least, room_clearance(r, c->defs[i].position) - c->defs[i].shape.radius);
    return least;
}

static inline double crowd_top_speed(const crowd *c)
{
    double top = 0;
    for (size_t i = 0; i < c->count; i++)
        top = fmax(top, dvec_length(widen(c->defs[i].velocity)));
    return top;
}

#define assert_vec_near(actual, expected, tolerance)                                               \
    assert_near(dvec_length(dvec_between((actual), (expected))), 0, (tolerance))
