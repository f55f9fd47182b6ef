// The parts near a mover. A move looks at the same few again and again, so they are kept, each with
// a plane that it lies behind. Most looks end at that plane. None of this decides a result.
#pragma once

#include "mover/figure.h"
#include "mover/scene.h"

enum { MAX_NEARBY = 64 };

typedef struct {
    scene_part part;
    dvec normal;   ///< Of the plane; zero until there is one.
    double height; ///< Of the plane over the part's origin, plus the reach of the mover's core.
    bool is_rough; ///< The plane is only a surface's own.
} nearby_part;

typedef struct {
    const scene *scene;
    const figure *figure;
    double slack;       ///< How much more to gather than is asked for.
    dvec centre, range; ///< The box within which the mover's position has all of its parts here.
    double radius;      ///< Of the mover, with its margin, when they were gathered.
    bool is_crowded;    ///< They did not fit.
    int count;
    nearby_part parts[MAX_NEARBY];
} nearby;

typedef void nearby_visitor(void *context, nearby_part *near, double *limit);

#define nearby_init NAME(nearby_init)
/// Gathers for a move that is expected to go from `start` by `move`.
void nearby_init(nearby *n, const scene *s, const figure *f, dvec start, dvec move);

#define nearby_visit NAME(nearby_visit)
/// Offers the parts that the whole figure may come within `margin` of, as it moves by `move` in
/// `span` of time. The margin may be negative.
void nearby_visit(nearby *n, waypoint start, dvec move, double span, double margin,
                  nearby_visitor *visit, void *context);

/// Notes a better plane: one square to the way from the part, which has this core, to the mover.
static inline void nearby_learn(nearby_part *near, const figure *f, const core *other, dvec normal)
{
    near->is_rough = false;
    near->normal = normal;
    near->height = extent_along(other, normal) + near->part.radius + whole_core_extent(f, normal);
}
