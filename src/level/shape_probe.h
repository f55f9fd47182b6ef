// A shape as it stands in a level, and the surfaces that are there for it.
#pragma once

#include "level/level.h"
#include "shape/convex.h"

typedef struct {
    const level *level;
    core core;
    double radius;
    vec position;
    vec centre; ///< Which side of a one-way surface this is on decides for the whole shape.
    uint32_t mask;
} shape_probe;

static inline vec probe_centre_at(const shape_probe *p, vec position)
{
    return narrow(dvec_add(widen(position), core_inner_point(&p->core)));
}

static inline carom_status probe_init(shape_probe *p, const level *l, const NAME(shape) * shape,
                                      NAME(pose) pose, const carom_filter *filter)
{
    if (l == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_posed(shape, pose));
    p->level = l;
    p->core = core_of_shape(shape, pose.rotation);
    p->radius = shape->radius;
    p->position = pose.position;
    p->centre = probe_centre_at(p, pose.position);
    p->mask = mask_of(filter);
    return CAROM_OK;
}

/// Offers the surfaces that may come within `margin` of the shape while it moves.
static inline void probe_visit(const shape_probe *p, vec move, double limit, double margin,
                               surface_visitor *visit, void *context)
{
    visitation v = {.call = visit, .context = context, .limit = limit};
    if (p->core.kind == CORE_SEGMENT) {
        // The tree's slack covers the rounding of the axis and of the centre.
        v.axis = narrow(dvec_scale(p->core.turn.axes[0], p->core.half.x));
        v.half = vec_max(v.axis, vec_scale(v.axis, -1));
    } else {
        bounds box = core_bounds_at(&p->core, dvec_between(p->centre, p->position), 0);
        v.half = vec_max(box.max, vec_scale(box.min, -1));
    }
    level_visit_with(p->level, p->centre, move, p->radius + margin, &v);
}
