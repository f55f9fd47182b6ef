// The shapes and levels of the tour. The file that includes this defines DIM and NAME.
#pragma once

#include "tour.h"

typedef NAME(vec) vec;
typedef NAME(pose) pose;
typedef NAME(shape) shape;
typedef NAME(bounds) bounds;

enum { ROOM = 8, SHARDS = 60 };

static vec vec_of(const float axes[3])
{
    vec v;
    memcpy(&v, axes, sizeof v);
    return v;
}

static vec splat(float x) { return vec_of((float[]){x, x, x}); }

static vec upwards(float y) { return vec_of((float[]){0, y, 0}); }

static vec draw_near(tour *t, vec centre, float reach)
{
    float axes[3] = {0};
    memcpy(axes, &centre, sizeof centre);
    for (int k = 0; k < DIM; k++)
        axes[k] += draw(t, reach);
    return vec_of(axes);
}

static vec draw_vec(tour *t, float reach) { return draw_near(t, splat(0), reach); }

static bounds draw_box(tour *t, float reach, float side)
{
    float low[3] = {0}, high[3] = {0};
    for (int k = 0; k < DIM; k++) {
        low[k] = draw(t, reach);
        high[k] = low[k] + side + draw(t, side);
    }
    return (bounds){vec_of(low), vec_of(high)};
}

static pose draw_pose(tour *t, float reach)
{
    pose drawn = {.position = draw_vec(t, reach)};
    float parts[4];
    for (int k = 0; k < 4; k++)
        parts[k] = draw(t, 1);
    memcpy(&drawn.rotation, parts, sizeof drawn.rotation);
    return drawn;
}

static NAME(hull) * make_hull(tour *t)
{
    vec cloud[14];
    for (int k = 0; k < 14; k++)
        cloud[k] = draw_vec(t, 0.5f);
    NAME(hull) * hull;
    CHECK(NAME(hull_create)(NULL, cloud, 14, &hull));
    return hull;
}

/// Of any kind, and rounded or not.
static shape draw_shape(tour *t, const NAME(hull) * hull)
{
    shape drawn = {.kind = (carom_shape_kind)draw_below(t, 4), .radius = 0.375f};
    if (drawn.kind == CAROM_SHAPE_BALL)
        return drawn;
    drawn.radius = draw_below(t, 2) || drawn.kind == CAROM_SHAPE_CAPSULE ? 0.125f : 0;
    if (drawn.kind == CAROM_SHAPE_HULL)
        drawn.hull = hull;
    else
        drawn.half = draw_near(t, splat(0.375f), 0.125f);
    return drawn;
}

/// Writes the corners of a cube's surfaces, and gives their count.
static uint32_t add_cube(vec *corners, float half)
{
    uint32_t count = 0;
    for (int axis = 0; axis < DIM; axis++)
        for (int side = -1; side <= 1; side += 2)
            for (int part = 0; part < DIM - 1; part++)
                for (int k = 0; k < DIM; k++) {
                    float axes[3] = {0};
                    axes[(axis + 2) % DIM] = k + part > 1 ? half : -half;
                    axes[(axis + 1) % DIM] = (k + part) % 2 ? half : -half;
                    axes[axis] = (float)side * half;
                    corners[count++] = vec_of(axes);
                }
    return count;
}

/// A cube about the origin, with up to SHARDS loose surfaces in it, some of them one-way.
static NAME(level) * make_level(tour *t, float half, uint32_t shards)
{
    enum { MOST = 12 + SHARDS };
    vec corners[DIM * MOST];
    uint32_t indices[DIM * MOST], flags[MOST] = {0}, tags[MOST];
    uint32_t count = add_cube(corners, half);
    for (uint32_t shard = 0; shard < shards; shard++) {
        flags[count / DIM] = shard % 5 == 0 ? CAROM_SURFACE_ONE_WAY : 0;
        vec centre = draw_vec(t, half);
        for (int k = 0; k < DIM; k++)
            corners[count++] = draw_near(t, centre, DIM - 1.25f);
    }
    for (uint32_t k = 0; k < count; k++)
        tags[k / DIM] = indices[k] = k;

    carom_level_def def = carom_level_def_default();
    def.simd = t->means.simd;
    def.flags = flags;
    def.tags = tags;
    NAME(level) * level;
    CHECK(NAME(level_create)(&def, corners, count, indices, count / DIM, &level));
    return level;
}

static carom_region_def region_def(const tour *t)
{
    carom_region_def def = carom_region_def_default();
    def.simd = t->means.simd;
    return def;
}

static NAME(region) * make_region(tour *t)
{
    const carom_region_def def = region_def(t);
    NAME(region) * region;
    CHECK(NAME(region_create_turned_box)(&def, splat(4), draw_pose(t, 2), &region));
    return region;
}
