// A dynamic body's probe against one obstacle. Balls take closed forms.
#pragma once

#include "world/placed.h"
#include "world/shape_pairs.h"

ALWAYS_INLINE probe probe_of(const world *w, uint32_t number, float inset, float radius)
{
    const body *b = &w->moving.bodies.items[number];
    return (probe){b, detail_of(w, b), inset, radius};
}

/// What the body's present leg is swept with.
ALWAYS_INLINE probe leg_probe(const world *w, uint32_t number)
{
    const track *t = &w->moving.tracks.items[number];
    return probe_of(w, number, t->inset, t->sweep_radius);
}

/// `spare` is written only if the core is shrunk.
ALWAYS_INLINE const core *probe_core(const probe *p, core *spare)
{
    if (p->inset == 0)
        return &p->detail->core;
    *spare = core_inset(&p->detail->core, p->inset);
    return spare;
}

/// The point by which a one-way surface tells which side a body is on.
ALWAYS_INLINE vec probe_heart(const probe *p, dvec offset)
{
    return narrow(p->body->is_shaped ? dvec_add(offset, p->detail->inner) : offset);
}

/// How long until a probe at `offset` from a level's position presses into a surface; or infinity.
ALWAYS_INLINE double sweep_probe_at_surface(const probe *p, const surface *f, dvec offset,
                                            dvec velocity, double limit)
{
    if (!surface_blocks(f, p->body->filter.mask, probe_heart(p, offset), narrow(velocity)))
        return INFINITY;
    if (!p->body->is_shaped)
        return surface_sweep_ball(f, offset, velocity, p->radius);
    core spare, face = core_of_surface(f);
    return core_sweep(probe_core(p, &spare), &face, offset, velocity, p->radius, limit);
}

ALWAYS_INLINE double sweep_probe_at_body(const world *w, const probe *p, const placed *other,
                                         dvec offset, dvec velocity, double limit)
{
    double radius = (double)p->radius + radius_of(w, other->body);
    if (!p->body->is_shaped && !other->body->is_shaped)
        return foresee_balls(offset, velocity, radius).delay;
    core spare;
    return core_sweep(probe_core(p, &spare), &other->detail->core, offset, velocity, radius, limit);
}
