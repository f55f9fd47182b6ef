// The points over which two cores are in contact.
#pragma once

#include "shape/convex.h"

#define MAX_CONTACT_POINTS (2 * (DIM - 1))

typedef struct {
    dvec on_b;
    double distance; ///< From there to a, along the normal.
} contact_point;

typedef struct {
    dvec normal;
    double distance; ///< The least of all.
    double slack;    ///< Points nearer to each other than this are one.
    size_t count;
    contact_point points[MAX_CONTACT_POINTS];
} manifold;

#define core_manifold NAME(core_manifold)
/// Spans the region where the cores are within `radius` of each other along the normal of their
/// separation. It has at least one point, and the first is the deepest.
manifold core_manifold(const core *a, const core *b, dvec offset, const separation *s,
                       double radius);

#define manifold_merge NAME(manifold_merge)
/// Widens a manifold to span another that has the same normal and origin.
void manifold_merge(manifold *m, const manifold *other);

#define manifold_publish NAME(manifold_publish)
/// For b at `origin` with a radius of its own, and `radius` for the two together.
NAME(manifold) manifold_publish(const manifold *m, dvec origin, double radius_of_b, double radius);
