// A mover's shape, as a hard body inside a thin skin.
//
// Only the hard body is swept, and the skin is kept a few grains clear of what it touches. So a
// seam, or a lip that rounding has left, is never in the way: it passes through the skin.
#pragma once

#include "shape/convex.h"

// The gap that a mover aims to keep. It leaves alone any gap from none to three times this, which
// holds the rounding of its position, so that a mover at rest keeps its bits.
static const double gap_in_grains = 2;

typedef struct {
    NAME(shape) shape;
    NAME(rotation) rotation;
    core whole;
    dvec arms[DIM];         ///< The whole core reaches each of these either way from its centre.
    vec half;               ///< Of a box that holds the whole core.
    double least_magnitude; ///< Of the coordinates whose rounding matters.

    // These depend on how far the mover is from the origin.
    double grain;  ///< One step of a float, at its greatest coordinate.
    double skin;   ///< How thick that is.
    double radius; ///< The shape's own, or more if it is too thin to have a skin.
    double girth;  ///< The radius of the greatest ball within it.

    double inset; ///< Of the hard body: the skin, or more while the mover is inside something.
    core hard;
    double hard_radius;
    bool is_point; ///< The hard body can shrink no further.
} figure;

#define figure_init NAME(figure_init)
/// `surroundings` is the magnitude of the other numbers in the move.
void figure_init(figure *f, const NAME(shape) * shape, NAME(rotation) rotation,
                 double surroundings);

#define figure_fit NAME(figure_fit)
/// Gives the figure the skin that suits this position, and no further inset.
void figure_fit(figure *f, dvec position);

#define figure_shrink NAME(figure_shrink)
/// Sets the inset, which is no less than the skin.
void figure_shrink(figure *f, double inset);

/// How far a core reaches from its origin in a direction of unit length.
static inline double extent_along(const core *c, dvec direction)
{
    return dvec_dot(core_support(c, direction), direction);
}

/// How far the whole core reaches. It is the same in the opposite direction.
ALWAYS_INLINE double whole_core_extent(const figure *f, dvec direction)
{
    double extent = 0;
    FOR_EACH_AXIS (k)
        extent += fabs(dvec_dot(f->arms[k], direction));
    return extent;
}

static inline double figure_extent(const figure *f, dvec direction)
{
    return whole_core_extent(f, direction) + f->radius;
}
