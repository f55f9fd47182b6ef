// Version 1 of the snapshot format, which docs/snapshots.md lays out. Each record is written and
// read here, side by side. Files of this version must be read for good: to hold more, add another.
#pragma once

#include "base/bytes.h"
#include "world/world.h"

enum { SNAPSHOT_VERSION = 1 };

/// Every version begins with these, and ends with a checksum of all before it.
enum { AT_VERSION = 8, AT_DIMENSIONS = 12, AT_LENGTH = 16, HEADER_BYTES = 24, CHECKSUM_BYTES = 8 };

static const uint8_t snapshot_magic[AT_VERSION] = {0x89, 'C', 'A', 'R', 'O', 'M', '\r', '\n'};

/// It counts what does not fit.
typedef struct {
    uint8_t *bytes;
    size_t capacity, size;
} writer;

/// Past the end it gives zeros, and goes on counting.
typedef struct {
    const uint8_t *bytes;
    size_t size, at;
} reader;

ALWAYS_INLINE void put_u32(writer *out, uint32_t value)
{
    out->size += 4;
    if (out->size <= out->capacity)
        store_u32(out->bytes + out->size - 4, value);
}

ALWAYS_INLINE uint32_t take_u32(reader *in)
{
    in->at += 4;
    return in->at <= in->size ? load_u32(in->bytes + in->at - 4) : 0;
}

ALWAYS_INLINE void put_u64(writer *out, uint64_t value)
{
    put_u32(out, (uint32_t)value);
    put_u32(out, (uint32_t)(value >> 32));
}

ALWAYS_INLINE uint64_t take_u64(reader *in)
{
    uint64_t low = take_u32(in);
    return low | (uint64_t)take_u32(in) << 32;
}

ALWAYS_INLINE void put_float(writer *out, float value) { put_u32(out, float_bits(value)); }
ALWAYS_INLINE float take_float(reader *in) { return float_from_bits(take_u32(in)); }

ALWAYS_INLINE void put_vec(writer *out, vec v)
{
    FOR_EACH_AXIS (k)
        put_float(out, AXES(v)[k]);
}

ALWAYS_INLINE vec take_vec(reader *in)
{
    vec v;
    FOR_EACH_AXIS (k)
        AXES(v)[k] = take_float(in);
    return v;
}

/// What a world has one of.
typedef struct {
    uint64_t level_hash; ///< 0 for no level.
    uint32_t substeps, impact_budget, crowd_limit, allow_sleep;
    vec gravity;
    bounds bounds;
    dvec level_origin;
    float pace;
    uint32_t surveys, unsurveyed_steps;
    float unsurveyed_time;
    uint32_t last_serial, slot_count;
} settings;

static inline void put_settings(writer *out, const settings *s)
{
    put_u64(out, s->level_hash);
    put_u32(out, s->substeps);
    put_u32(out, s->impact_budget);
    put_u32(out, s->crowd_limit);
    put_u32(out, s->allow_sleep);
    put_vec(out, s->gravity);
    put_vec(out, s->bounds.min);
    put_vec(out, s->bounds.max);
    FOR_EACH_AXIS (k) {
        uint64_t bits;
        memcpy(&bits, &DAXES(s->level_origin)[k], sizeof bits);
        put_u64(out, bits);
    }
    put_float(out, s->pace);
    put_u32(out, s->surveys);
    put_u32(out, s->unsurveyed_steps);
    put_float(out, s->unsurveyed_time);
    put_u32(out, s->last_serial);
    put_u32(out, s->slot_count);
}

static inline settings take_settings(reader *in)
{
    settings s = {.level_hash = take_u64(in)};
    s.substeps = take_u32(in);
    s.impact_budget = take_u32(in);
    s.crowd_limit = take_u32(in);
    s.allow_sleep = take_u32(in);
    s.gravity = take_vec(in);
    s.bounds.min = take_vec(in);
    s.bounds.max = take_vec(in);
    FOR_EACH_AXIS (k) {
        uint64_t bits = take_u64(in);
        memcpy(&DAXES(s.level_origin)[k], &bits, sizeof bits);
    }
    s.pace = take_float(in);
    s.surveys = take_u32(in);
    s.unsurveyed_steps = take_u32(in);
    s.unsurveyed_time = take_float(in);
    s.last_serial = take_u32(in);
    s.slot_count = take_u32(in);
    return s;
}

enum { ASSET_LEVEL, ASSET_HULL, ASSET_REGION, ASSET_KINDS };

/// One of the caller's objects, however many bodies use it.
typedef struct {
    uint32_t kind;
    uint64_t hash;
    carom_body holder;  ///< The oldest of those bodies.
    const void *object; ///< Not written.
} asset;

enum { ASSET_BYTES = 20 };

static inline void put_asset(writer *out, const asset *a)
{
    put_u32(out, a->kind);
    put_u64(out, a->hash);
    put_u64(out, a->holder);
}

static inline asset take_asset(reader *in)
{
    asset a = {.kind = take_u32(in)};
    a.hash = take_u64(in);
    a.holder = take_u64(in);
    return a;
}

enum { ROTATION_WORDS = sizeof(NAME(rotation)) / sizeof(float) };
enum { COMMON_TRAITS = 8, ALL_TRAITS = 15 + 2 * (DIM + ROTATION_WORDS) };

/// A body's def, less its position and velocity, as a row of words. A record has only those that
/// differ from the body before, so a crowd of like bodies is small and quick to check.
typedef union {
    uint32_t words[ALL_TRAITS];
    struct {
        uint32_t
            nature; ///< A byte each for its kind, its response, its shape's kind and its flags.
        float radius, mass, restitution;
        uint32_t category, mask, user_data_low, user_data_high;

        // A plain ball has the defaults for the rest.
        float friction, damping, gravity_scale;
        uint32_t group;
        uint32_t hull, stand_in; ///< Assets, counted from 1. The second is a level or a region.
        uint32_t parent;         ///< A slot, counted from 1.
        vec half;
        NAME(rotation) rotation;
        NAME(pose) offset;
    };
} traits;

_Static_assert(sizeof(traits) == ALL_TRAITS * sizeof(uint32_t) && ALL_TRAITS <= 32,
               "each trait is one word, and has one bit");

/// The bits of `nature`, and of the traits that are not common.
enum { RARE_CHANGES = 1 | ((1 << ALL_TRAITS) - (1 << COMMON_TRAITS)) };

enum { IS_SENSOR = 1 << 24, REPORTS_CONTACTS = 1 << 25, NEVER_SLEEPS = 1 << 26 };

/// What the first body is compared with.
static const traits first_traits = {.radius = 0.5f,
                                    .mass = 1,
                                    .restitution = 1,
                                    .category = 1,
                                    .mask = UINT32_MAX,
                                    .gravity_scale = 1};

typedef struct {
    carom_body id;
    vec position, velocity;
    uint32_t changes; ///< A bit for each trait that follows.
} body_record;

enum { LEAST_BODY_BYTES = 12 + 8 * DIM };

ALWAYS_INLINE void put_body(writer *out, body_record b, const traits *t)
{
    put_u64(out, b.id);
    put_vec(out, b.position);
    put_vec(out, b.velocity);
    put_u32(out, b.changes);
    for (uint32_t left = b.changes; left != 0; left &= left - 1)
        put_u32(out, t->words[lowest_bit(left)]);
}

/// Turns the traits of the body before into this one's.
ALWAYS_INLINE body_record take_body(reader *in, traits *t)
{
    body_record b = {.id = take_u64(in)};
    b.position = take_vec(in);
    b.velocity = take_vec(in);
    b.changes = take_u32(in);
    for (uint32_t left = b.changes & ((1u << ALL_TRAITS) - 1); left != 0; left &= left - 1)
        t->words[lowest_bit(left)] = take_u32(in);
    return b;
}

enum { ERRAND_BYTES = 8 + 4 * DIM };

static inline void put_errand(writer *out, const errand *e)
{
    put_u64(out, e->id);
    put_vec(out, e->target);
}

static inline errand take_errand(reader *in)
{
    errand e = {.id = take_u64(in)};
    e.target = take_vec(in);
    return e;
}

enum { TOUCH_BYTES = 36 };

static inline void put_touch(writer *out, const touch *t)
{
    put_u32(out, t->kind);
    put_u64(out, t->a);
    put_u64(out, t->b);
    put_u64(out, t->a_user_data);
    put_u64(out, t->b_user_data);
}

static inline touch take_touch(reader *in)
{
    touch t = {.kind = (carom_event_kind)take_u32(in)};
    t.a = take_u64(in);
    t.b = take_u64(in);
    t.a_user_data = take_u64(in);
    t.b_user_data = take_u64(in);
    return t;
}

enum { FORCE_BYTES = 24 + 4 * DIM };

ALWAYS_INLINE void put_force(writer *out, const warm_start *f)
{
    put_u64(out, f->a);
    put_u32(out, f->is_static);
    put_u64(out, f->other);
    put_float(out, f->force);
    put_vec(out, f->drag);
}

/// False if its flag is neither 0 nor 1.
ALWAYS_INLINE bool take_force(reader *in, warm_start *f)
{
    f->a = take_u64(in);
    uint32_t is_static = take_u32(in);
    f->is_static = is_static != 0;
    f->other = take_u64(in);
    f->force = take_float(in);
    f->drag = take_vec(in);
    return is_static <= 1;
}

enum { REST_BYTES = 32 + 4 * DIM };

_Static_assert(AWAKE == 0 && ASLEEP == 1 && STIRRED == 2, "these numbers are written");

enum { DOUBTED_BIT = 1 << 8 };

/// Its forces follow it.
ALWAYS_INLINE void put_rest(writer *out, uint32_t place, const repose *r)
{
    put_u32(out, place);
    put_u32(out, r->state | (r->is_doubted ? DOUBTED_BIT : 0u));
    put_vec(out, r->anchor);
    put_float(out, r->calm_time);
    put_u32(out, r->survey);
    put_u64(out, r->footing);
    put_u32(out, r->next);
    put_u32(out, r->force_count);
}

ALWAYS_INLINE repose take_rest(reader *in, uint32_t *place)
{
    *place = take_u32(in);
    uint32_t state = take_u32(in);
    repose r = {.state = (wakefulness)(state & ~(uint32_t)DOUBTED_BIT),
                .is_doubted = (state & DOUBTED_BIT) != 0};
    r.anchor = take_vec(in);
    r.calm_time = take_float(in);
    r.survey = take_u32(in);
    r.footing = take_u64(in);
    r.next = take_u32(in);
    r.force_count = take_u32(in);
    return r;
}
