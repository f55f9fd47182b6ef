// Pairs of cores in 3D that have a closed form, and the slabs that are worth trying first.
#include "directions.h"
#include "shape/passage.h"

/// Either may be a point. False if they touch, or are so near that rounding spoils the normal.
static bool separate_segments(const core *a, const core *b, dvec offset, separation *s)
{
    dvec u = a->turn.axes[0], v = b->turn.axes[0], across = steady_cross(u, v);
    dvec between = dvec_subtract(dvec_add(offset, a->centre), b->centre);
    double sine_squared = dvec_dot(across, across), along_a = 0;
    if (sine_squared > 0)
        along_a = clamp_within(dvec_dot(dvec_cross(v, between), across) / sine_squared, a->half.x);
    double along_b = clamp_within(dvec_dot(dvec_add_scaled(between, u, along_a), v), b->half.x);
    dvec way = dvec_add_scaled(between, v, -along_b);
    along_a = clamp_within(-dvec_dot(way, u), a->half.x);
    way = dvec_add_scaled(way, u, along_a);

    // What rounding left along a segment would tilt the normal of a small gap.
    bool within_a = fabs(along_a) < a->half.x, within_b = fabs(along_b) < b->half.x;
    if (within_a && within_b && sine_squared > 0x1p-40)
        way = dvec_scale(across, dvec_dot(way, across) / sine_squared);
    else if (within_a || within_b)
        way = dvec_reject(way, within_b ? v : u);
    double distance = dvec_length(way), tolerance = core_tolerance(a, b, offset, 0);
    if (distance <= tolerance)
        return false;
    dvec normal = dvec_unit(way);
    *s = (separation){distance, normal, dvec_add_scaled(b->centre, v, along_b)};
    double gap = dvec_dot(between, normal) - a->half.x * fabs(dvec_dot(u, normal)) -
                 b->half.x * fabs(dvec_dot(v, normal));
    return gap >= distance - tolerance / 4;
}

bool separate_directly(const core *a, const core *b, dvec offset, separation *s)
{
    return a->kind <= CORE_SEGMENT && b->kind <= CORE_SEGMENT && separate_segments(a, b, offset, s);
}

static bool pass_faces(passage *p, const core *c)
{
    if (c->kind == CORE_TRIANGLE)
        return pass_axis(p, dvec_unit(c->front));
    return c->kind != CORE_BOX || (pass_axis(p, c->turn.axes[0]) && pass_axis(p, c->turn.axes[1]) &&
                                   pass_axis(p, c->turn.axes[2]));
}

/// Whether the path comes near the ball that holds the difference.
static bool passes_near(const passage *p)
{
    double reach = 1.0625 * (p->a->magnitude + p->b->magnitude + p->radius);
    return dvec_area_squared(p->offset, p->velocity) <=
           (reach * reach + p->tolerance * p->tolerance) * dvec_dot(p->velocity, p->velocity);
}

bool pass_quickly(passage *p)
{
    return pass_faces(p, p->b) && pass_faces(p, p->a) && passes_near(p);
}
