// Random arguments for any public function: mostly plausible, and now and then as bad as can be.
#pragma once

#include "dim.h"
#include "support/test.h"

enum { MOST_ITEMS = 12, POOL_SIZE = 6, MOST_IDS = 64 };

typedef struct {
    rng random;
    float scale;       ///< Of plausible lengths.
    uint32_t wildness; ///< How many numbers in a thousand are not plausible.
} dice;

/// Objects and bodies are named by number, so that the same arguments serve two sets of them.
typedef struct {
    uint32_t picks[MOST_ITEMS]; ///< For choices.
    uint32_t indices[DIM * MOST_ITEMS];
    size_t count, capacity;
    vec points[MOST_ITEMS], moves[MOST_ITEMS];
    float sizes[MOST_ITEMS], shares[16], duration;
    bounds boxes[MOST_ITEMS];
    NAME(pose) poses[2];
    NAME(shape) shapes[2];
    NAME(body_def) body;
    NAME(mover_def) mover;
} arguments;

static inline bool one_in(dice *d, size_t count) { return random_below(&d->random, count) == 0; }

static inline bool is_wild(dice *d) { return random_below(&d->random, 1000) < d->wildness; }

static inline float wild_number(dice *d)
{
    static const float edges[] = {
        NAN,  INFINITY, FLT_MAX, 1.0000001e15f, 1e15f,   1e15f,  9e14f,        1e9f,
        1e6f, 1e-9f,    1e-15f,  1e-23f,        FLT_MIN, 1e-40f, FLT_TRUE_MIN, 0};
    float number = edges[random_below(&d->random, COUNT_OF(edges))];
    if (one_in(d, 3))
        number = float_from_bits(random_below(&d->random, float_bits(2e15f)));
    return one_in(d, 3) ? -number : number;
}

/// Round numbers make things touch, coincide and line up.
static inline float draw_number(dice *d, double low, double high, float unit)
{
    if (is_wild(d))
        return wild_number(d);
    float plain = random_between(&d->random, low, high);
    return unit * (one_in(d, 2) ? roundf(plain) : plain);
}

static inline vec draw_vec(dice *d, double low, double high, float unit)
{
    vec v;
    for (int k = 0; k < DIM; k++)
        AXES(v)[k] = draw_number(d, low, high, unit);
    return v;
}

static inline uint32_t draw_index(dice *d, size_t count)
{
    static const uint32_t edges[] = {UINT32_MAX, INT32_MAX, 1u << 31, 1000};
    return is_wild(d) ? edges[random_below(&d->random, 4)] : random_below(&d->random, count);
}

static inline NAME(pose) draw_pose(dice *d)
{
    NAME(pose) pose = {.position = draw_vec(d, -4, 4, d->scale)};
    float parts[4];
    for (int k = 0; k < 4; k++)
        parts[k] = draw_number(d, -1, 1, 1);
    if (one_in(d, 2))
        memcpy(&pose.rotation, parts, sizeof pose.rotation);
    return pose;
}

static inline NAME(shape) draw_shape(dice *d)
{
    NAME(shape) shape = {.kind = (carom_shape_kind)draw_index(d, 4)};
    shape.radius = draw_number(d, 0, 1, d->scale);
    shape.half = draw_vec(d, 0, 2, d->scale);
    return shape;
}

static inline NAME(body_def) draw_body(dice *d)
{
    NAME(body_def) def = NAME(body_def_default)();
    def.kind = (carom_body_kind)(one_in(d, 2) ? draw_index(d, 3) : 0);
    def.mass = draw_number(d, 1, 9, 1);
    def.restitution = draw_number(d, 0, 1, 1);
    if (def.kind != CAROM_BODY_STATIC || is_wild(d))
        def.velocity = draw_vec(d, -9, 9, d->scale);
    if (one_in(d, 2))
        return def;
    def.friction = draw_number(d, 0, 1, 1);
    def.damping = draw_number(d, 0, 1, 1);
    def.gravity_scale = draw_number(d, -1, 2, 1);
    def.response = (carom_response)(one_in(d, 2) ? draw_index(d, 5) : 0);
    def.filter.category = 1 + draw_index(d, 3);
    def.group = draw_index(d, 3);
    def.is_sensor = one_in(d, 8);
    def.reports_contacts = one_in(d, 2);
    return def;
}

static inline NAME(mover_def) draw_mover(dice *d)
{
    NAME(mover_def) def = NAME(mover_def_default)();
    if (one_in(d, 2))
        def.up = draw_vec(d, -1, 1, 1);
    def.rotation = draw_pose(d).rotation;
    def.floor_cosine = draw_number(d, 0.5, 1, 1);
    def.limit_slope = one_in(d, 2);
    def.step_height = draw_number(d, 0, 1, d->scale);
    def.snap_distance = draw_number(d, 0, 1, d->scale);
    if (one_in(d, 2))
        def.recovery_range = draw_number(d, 0, 4, d->scale);
    return def;
}

static inline void draw_arguments(dice *d, arguments *a)
{
    a->count = random_below(&d->random, MOST_ITEMS + 1);
    a->capacity = random_below(&d->random, MOST_ITEMS + 1);
    for (size_t k = 0; k < MOST_ITEMS; k++) {
        a->picks[k] = (uint32_t)random_bits(&d->random);
        a->points[k] = draw_vec(d, -4, 4, d->scale);
        a->moves[k] = draw_vec(d, -8, 8, d->scale);
        a->sizes[k] = draw_number(d, 0, 3, d->scale);
        a->boxes[k].min = draw_vec(d, -4, 1, d->scale);
        a->boxes[k].max = draw_vec(d, 1, 4, d->scale);
    }
    for (size_t k = 0; k < COUNT_OF(a->indices); k++)
        a->indices[k] = k < 2 ? draw_index(d, MOST_ITEMS) : random_below(&d->random, MOST_ITEMS);
    for (size_t k = 0; k < COUNT_OF(a->shares); k++)
        a->shares[k] = draw_number(d, 0, 1, 1);
    for (size_t k = 0; k < 2; k++) {
        a->poses[k] = draw_pose(d);
        a->shapes[k] = draw_shape(d);
    }
    a->duration = draw_number(d, 0, 4, 0.25f);
    a->body = draw_body(d);
    a->mover = draw_mover(d);
}
