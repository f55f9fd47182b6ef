// Any body, or the world's own level, at one moment: what sweeps, touches and queries look at.
//
// A level is taken one surface at a time. A surface's corners are turned and rounded to float,
// which keeps shared corners shared, and stay relative to the level's position.
#pragma once

#include "world/world.h"

typedef struct {
    const body *body;
    const detail *detail;
    dvec origin;
    vec velocity;
} placed;

static const body_ref ground_ref = {ROLE_GROUND, 0};

ALWAYS_INLINE placed place_body(const world *w, body_ref ref, double time)
{
    static const body ground = {.restitution = 1,
                                .detail = GROUND_DETAIL,
                                .is_shaped = true,
                                .filter = {UINT32_MAX, UINT32_MAX}};
    if (ref.role == ROLE_GROUND)
        return (placed){
            .body = &ground, .detail = detail_of(w, &ground), .origin = w->level_origin};
    const body *b = body_at(w, ref);
    const leg *l = leg_at(w, ref);
    return (placed){b, detail_of(w, b), leg_position(l, time), l->velocity};
}

/// A body's filter as it was given, even if it blocks nothing.
static inline carom_filter own_filter(const placed *p)
{
    return p->detail->id != CAROM_NO_BODY ? filter_for(&p->detail->def) : p->body->filter;
}

/// A rider's parent, or else the body itself.
static inline carom_body family_of(const placed *p)
{
    return p->detail->def.parent != CAROM_NO_BODY ? p->detail->def.parent : p->body->id;
}

/// Holds a body that is no ground, about its own position.
ALWAYS_INLINE bounds box_of(const world *w, const body *b)
{
    return b->is_shaped ? detail_of(w, b)->box
                        : (bounds){vec_splat(-b->extent), vec_splat(b->extent)};
}

/// A box about a position, in the world, rounded outwards.
static inline bounds box_at(bounds own, vec position)
{
    float rounding = 2 * grain_at(position, vec_magnitude(own.min) + vec_magnitude(own.max));
    return bounds_grow((bounds){vec_add(own.min, position), vec_add(own.max, position)}, rounding);
}

ALWAYS_INLINE surface turn_surface(const detail *d, surface f)
{
    if (UNLIKELY(d->is_turned))
        FOR_EACH_AXIS (k)
            f.corners[k] = narrow(turn_apply(&d->turn, widen(f.corners[k])));
    return f;
}

ALWAYS_INLINE surface surface_of(const detail *d, uint32_t index)
{
    return turn_surface(d, level_surface(d->level, index));
}

/// A surface of a level; or, for CAROM_NO_INDEX, a convex body's own core.
static inline core core_of_part(const placed *owner, uint32_t index)
{
    if (index == CAROM_NO_INDEX)
        return owner->detail->core;
    surface f = surface_of(owner->detail, index);
    return core_of_surface(&f);
}

/// A point in a level's own frame, and how far rounding may have moved it from the surfaces.
typedef struct {
    vec point;
    float slack;
} level_point;

/// `offset` is from the level's position.
ALWAYS_INLINE level_point to_level(const detail *d, dvec offset)
{
    vec point = narrow(UNLIKELY(d->is_turned) ? turn_undo(&d->turn, offset) : offset);
    return (level_point){point, 2 * grain_at(point, d->is_turned ? d->level->magnitude : 0)};
}

#define visit_surfaces NAME(visit_surfaces)
/// `level_visit` for a ball that starts at `offset` from a level's position. It offers turned
/// surfaces.
void visit_surfaces(const detail *d, dvec offset, dvec move, double radius, double limit,
                    surface_visitor *visit, void *context);

static inline bool may_cross_box(bounds box, dvec start, dvec move, double reach, double limit)
{
    double from = 0;
    return clip_to_box(box, start, move, reach, &from, &limit);
}
