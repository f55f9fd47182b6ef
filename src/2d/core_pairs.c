// Pairs of cores in 2D. Points, segments and boxes are all boxes, and two boxes have a closed form.
#include "shape/hull.h"
#include "shape/passage.h"
#include "shape/simplex.h"

static bool visit_faces(const core *c, axis_visitor *visit, void *context)
{
    if (core_is_box(c))
        return visit(context, c->turn.axes[1]) && visit(context, c->turn.axes[0]);
    for (size_t k = 0; k < c->hull->stats.faces; k++)
        if (!visit(context, turn_apply(&c->turn, c->hull->faces[k].normal)))
            return false;
    return true;
}

bool visit_axes(const core *a, const core *b, axis_visitor *visit, void *context)
{
    return visit_faces(b, visit, context) && visit_faces(a, visit, context);
}

bool simplex_add(simplex *s, simplex_corner added)
{
    if (s->count == 1) {
        *s = simplex_of_edge(s->corners[0], added);
        return true;
    }
    simplex nearest = {.distance_squared = INFINITY};
    for (int k = 0; k < 2; k++) {
        dvec from = s->corners[k].point, base = dvec_subtract(s->corners[1 - k].point, from);
        double outside = dvec_cross(dvec_subtract(added.point, from), from);
        if (outside * dvec_cross(base, s->normal) < 0)
            keep_nearer(&nearest, simplex_of_edge(s->corners[k], added));
    }
    if (nearest.count > 0)
        *s = nearest;
    return nearest.count > 0;
}

/// The difference of two boxes is an octagon: the sum of four segments, two from each box. Each
/// axis is the direction of one segment, and the normal of the other from the same box.
typedef struct {
    dvec axes[4];     ///< First b's, with the normal of a segment before its direction; then a's.
    double halves[4]; ///< Of the segments.
    double widths[4]; ///< Half of the octagon's, along each axis.
    dvec point;       ///< The centre of a, from that of b.
} octagon;

ALWAYS_INLINE octagon octagon_of(const core *a, const core *b, dvec offset)
{
    const dvec *u = b->turn.axes, *v = a->turn.axes;
    double along = fabs(dvec_dot(u[0], v[0])), across = fabs(dvec_dot(u[1], v[0]));
    dvec g = b->half, h = a->half;
    return (octagon){{u[1], u[0], v[1], v[0]},
                     {g.y, g.x, h.y, h.x},
                     {g.y + h.x * across + h.y * along, g.x + h.x * along + h.y * across,
                      h.y + g.x * across + g.y * along, h.x + g.x * along + g.y * across},
                     dvec_subtract(dvec_add(offset, a->centre), b->centre)};
}

/// Whether the way from a corner is a true normal there. A short one may be mostly rounding.
ALWAYS_INLINE bool leads_from_corner(const core *a, const core *b, dvec offset, dvec way)
{
    double length = dvec_length(way), tolerance = core_tolerance(a, b, offset, 0);
    return length > tolerance &&
           -pair_shadow(a, b, offset, way).high >= length * (length - tolerance / 2);
}

bool separate_directly(const core *a, const core *b, dvec offset, separation *s)
{
    if (!core_is_box(a) || !core_is_box(b))
        return false;
    // The nearest point of a polygon is on the side whose line is farthest behind.
    octagon o = octagon_of(a, b, offset);
    int face = 0;
    double gap = -INFINITY;
    UNROLL for (int k = 0; k < 4; k++)
    {
        double beyond = fabs(dvec_dot(o.point, o.axes[k])) - o.widths[k];
        face = beyond > gap ? k : face;
        gap = max_double(beyond, gap);
    }
    dvec normal = dvec_scale(o.axes[face], copysign(1, dvec_dot(o.point, o.axes[face])));

    // Rounding cannot tell that side from a neighbour that is all but parallel, so both are tried.
    int side = face ^ 1, twin = face ^ 2;
    twin ^= fabs(dvec_dot(o.axes[twin], normal)) > fabs(dvec_dot(o.axes[twin ^ 1], normal));
    double shares[4];
    dvec rest = dvec_add_scaled(o.point, normal, -min_double(gap, 0));
    const int fixed[] = {face, twin ^ 1};
    UNROLL for (int k = 0; k < 2; k++)
    {
        shares[fixed[k]] = copysign(o.halves[fixed[k]], dvec_dot(normal, o.axes[fixed[k]]));
        rest = dvec_add_scaled(rest, o.axes[fixed[k]], -shares[fixed[k]]);
    }
    shares[twin] = copysign(o.halves[twin], dvec_dot(normal, o.axes[twin]));
    double foot = dvec_dot(dvec_add_scaled(rest, o.axes[twin], -shares[twin]), o.axes[side]);
    shares[side] = clamp_within(foot, o.halves[side]);
    if (shares[side] != foot) {
        rest = dvec_add_scaled(rest, o.axes[side], -shares[side]);
        foot = dvec_dot(rest, o.axes[twin]);
        shares[twin] = clamp_within(foot, o.halves[twin]);
        rest = dvec_add_scaled(rest, o.axes[twin], -shares[twin]);
        if (gap >= 0 && shares[twin] != foot && leads_from_corner(a, b, offset, rest)) {
            gap = dvec_length(rest);
            normal = dvec_unit(rest);
        }
    }
    *s = (separation){gap, normal, b->centre};
    s->on_b = dvec_add(s->on_b, turn_apply(&b->turn, (dvec){shares[1], shares[0]}));
    return true;
}

/// Whether the path's line meets the difference.
static bool passes_near(const passage *p)
{
    dvec across = {-p->velocity.y, p->velocity.x};
    interval shadow = pair_shadow(p->a, p->b, p->offset, across);
    return max_double(shadow.low, -shadow.high) <=
           (p->radius + p->tolerance) * dvec_taxicab(across);
}

bool pass_quickly(passage *p)
{
    // A wall's own slab lets a polygon slide over seams, whatever rounding does to other normals.
    if (!core_is_box(p->a) || !core_is_box(p->b))
        return (!core_is_box(p->b) || pass_axis(p, p->b->turn.axes[1])) && passes_near(p);
    octagon o = octagon_of(p->a, p->b, p->offset);
    double heights[4], reach = p->radius + 2 * p->tolerance;
    bool stays_clear = false;
    UNROLL for (int k = 0; k < 4; k++)
    {
        heights[k] = dvec_dot(o.point, o.axes[k]);
        double climb = copysign(1, heights[k]) * dvec_dot(p->velocity, o.axes[k]);
        double clearance = fabs(heights[k]) - o.widths[k] - reach;
        stays_clear |= clearance + min_double(climb * p->limit, 0) > 0;
    }
    if (stays_clear)
        return false;
    bool open = true;
    UNROLL for (int k = 0; k < 4; k++) open &=
        pass_through(p, o.axes[k], (interval){-o.widths[k] - heights[k], o.widths[k] - heights[k]});
    return open;
}
