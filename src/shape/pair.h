// What the tests of two cores share, and what they need from the dimension's folder.
#pragma once

#include "shape/convex.h"

/// `v` is not zero. Dividing keeps a vector along an axis exact.
ALWAYS_INLINE dvec dvec_unit(dvec v)
{
    double length = dvec_length(v);
    FOR_EACH_AXIS (k)
        DAXES(v)[k] /= length;
    return v;
}

/// The part of `v` that is square to a unit `direction`.
ALWAYS_INLINE dvec dvec_reject(dvec v, dvec direction)
{
    return dvec_add_scaled(v, direction, -dvec_dot(v, direction));
}

ALWAYS_INLINE double clamp_within(double x, double half)
{
    return min_double(max_double(x, -half), half);
}

typedef struct {
    double low, high;
} interval;

#define hull_shadow NAME(hull_shadow)
interval hull_shadow(const core *c, dvec direction);

/// The values that the dot product with `direction` takes over the core.
ALWAYS_INLINE interval core_shadow(const core *c, dvec direction)
{
    if (c->kind == CORE_HULL)
        return hull_shadow(c, direction);
    if (c->kind == CORE_TRIANGLE) {
        double x = dvec_dot(c->corners[0], direction), y = dvec_dot(c->corners[1], direction),
               z = dvec_dot(c->corners[2], direction);
        return (interval){min_double(min_double(x, y), z), max_double(max_double(x, y), z)};
    }
    double middle = dvec_dot(c->centre, direction), half = 0;
    FOR_EACH_AXIS (k)
        half += DAXES(c->half)[k] * fabs(dvec_dot(c->turn.axes[k], direction));
    return (interval){middle - half, middle + half};
}

/// The shadow of b less a, measured from `offset`. They overlap along `direction` if it holds 0.
ALWAYS_INLINE interval pair_shadow(const core *a, const core *b, dvec offset, dvec direction)
{
    interval of_a = core_shadow(a, direction), of_b = core_shadow(b, direction);
    double along = dvec_dot(offset, direction);
    return (interval){of_b.low - of_a.high - along, of_b.high - of_a.low - along};
}

/// Takes a unit axis, and says whether it wants more.
typedef bool axis_visitor(void *context, dvec axis);

#define visit_axes NAME(visit_axes)
/// Offers a normal, of either sign, of every face of the cores' difference, and enough others to
/// bound it if it is flat. Those of b's own faces come first. False if the visitor stopped it.
bool visit_axes(const core *a, const core *b, axis_visitor *visit, void *context);

#define separate_directly NAME(separate_directly)
/// `core_separation` in closed form, or false if the pair has none.
bool separate_directly(const core *a, const core *b, dvec offset, separation *s);

/// A face, an edge or a corner of a core. In 3D a face runs anticlockwise about its normal.
typedef struct {
    size_t count;
    dvec normal;
    dvec points[CAROM_MAX_HULL_VERTICES];
} facet;

#define core_facet NAME(core_facet)
/// The face that leans least from `direction` among those at the farthest corner. Hull vertices
/// within `slack` of its plane belong to it. A segment or a point gives itself, with no normal.
void core_facet(const core *c, dvec direction, double slack, facet *f);

#define facet_side NAME(facet_side)
/// The outward unit normal of the plane that stands along `up` on the `k`th side of a facet with
/// two points or more, through the point `k % count`. It is zero for a side that bounds
/// nothing. False if there is no such side.
bool facet_side(const facet *f, dvec up, size_t k, dvec *side);
