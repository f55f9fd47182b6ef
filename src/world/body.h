// The records that a world keeps for each body.
#pragma once

#include "base/filter.h"
#include "dim.h"

/// A straight stretch of a body's path. Between steps `origin` is the body's position and `start`
/// is 0. Kernels read a leg as eight floats.
typedef struct {
    _Alignas(32) vec origin;
    vec velocity;
    float start; ///< When the body was at `origin`, counted from the start of the substep.
    float reach; ///< The radius of a ball that holds the body, its contact margin and all rounding.
} leg;

/// The extent of the leg that a body has just started.
typedef struct {
    double speed;
    float end;    ///< The end of the substep, unless rounding calls for a new leg before.
    float travel; ///< Until then.
    float grain;  ///< Anywhere along it.
} leg_span;

/// What a step reads of every body, and does not change.
typedef struct {
    carom_body id;
    float extent;       ///< The radius of a ball about its position that holds it.
    float inverse_mass; ///< 0 for a body that nothing pushes.
    float restitution;
    uint32_t detail : 31;   ///< Its place among the details, or 0 for a plain ball.
    uint32_t is_shaped : 1; ///< It is no ball.
    carom_filter filter;    ///< All zeros for a body that blocks nothing.
} body;

/// A body's progress through one substep, and one cache that outlasts it.
typedef struct {
    vec anchor;
    float clearance;    ///< Nothing static is nearer than this to `anchor`.
    float sweep_radius; ///< What the present leg sweeps against static things.
    float inset;        ///< By which its core is shrunk for that, to be free of what it overlaps.
    float end;          ///< Of the present leg, if it is near anything static; or else 0.
    uint32_t stamp;     ///< Rises with each leg, so that events foreseen for earlier ones go stale.
    uint32_t spent;     ///< Of the impact budget.
    uint32_t memo;      ///< Names the record of its last event in a tile, or is 0.
    uint16_t pieces;    ///< Into which the present leg has been cut so far.
    uint8_t stalls;     ///< Static impacts in a row with no motion between them.
    bool flown;         ///< It has had a whole leg since its last impact.
    bool settled;       ///< The contact solver has moved or loaded it.
    bool watched;       ///< It has had a leg that took no short cut.
    bool crushed;       ///< It has no room, so kinematic bodies pass through it.
    bool crowded;       ///< It is past the crowd limit, and meets no dynamic body.
} track;

/// For the start of a substep.
ALWAYS_INLINE void reset_track(track *t)
{
    t->end = 0;
    t->memo = t->spent = t->stalls = t->flown = t->settled = t->watched = t->crowded = 0;
}

ALWAYS_INLINE dvec leg_position(const leg *l, double time)
{
    return dvec_add_scaled(widen(l->origin), widen(l->velocity), time - l->start);
}

/// A bound on how far rounding to float can move a point that is within `extent` of `centre`.
/// Every gap that the step keeps is a few of these.
ALWAYS_INLINE float grain_at(vec centre, float extent)
{
    return FLT_EPSILON * (vec_magnitude(centre) + extent) + FLT_MIN;
}

/// Narrows a range of multiples of `move` to those that bring `start` within `reach` of a box on
/// every axis, and a rounding more. False if there are none.
static inline bool clip_to_box(bounds box, dvec start, dvec move, double reach, double *from,
                               double *until)
{
    reach += 2 * grain_at(box.min, vec_magnitude(box.max));
    FOR_EACH_AXIS (k) {
        double low = AXES(box.min)[k] - reach - DAXES(start)[k];
        double high = AXES(box.max)[k] + reach - DAXES(start)[k], speed = DAXES(move)[k];
        if (speed == 0 && (low > 0 || high < 0))
            return false;
        if (speed != 0) {
            *from = max_double(*from, (speed > 0 ? low : high) / speed);
            *until = min_double(*until, (speed > 0 ? high : low) / speed);
        }
    }
    return *from <= *until;
}
