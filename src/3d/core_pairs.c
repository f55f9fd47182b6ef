// Pairs of cores in 3D that have a closed form, and the slabs that are worth trying first.
#include "directions.h"
#include "shape/passage.h"

/// All that a core has if it is a segment or a point.
typedef struct {
    dvec centre, axis;
    double half, magnitude;
} rod;

/// Either may be a point. False if they touch, or are so near that rounding spoils the normal.
ALWAYS_INLINE bool separate_segments(const core *a, const rod *b, dvec offset, separation *s)
{
    dvec u = a->turn.axes[0], v = b->axis, across = steady_cross(u, v);
    dvec between = dvec_subtract(dvec_add(offset, a->centre), b->centre);
    double sine_squared = dvec_dot(across, across), along_a = 0;
    if (sine_squared > 0)
        along_a = clamp_within(dvec_dot(dvec_cross(v, between), across) / sine_squared, a->half.x);
    double along_b = clamp_within(dvec_dot(dvec_add_scaled(between, u, along_a), v), b->half);
    dvec way = dvec_add_scaled(between, v, -along_b);
    along_a = clamp_within(-dvec_dot(way, u), a->half.x);
    way = dvec_add_scaled(way, u, along_a);

    // What rounding left along a segment would tilt the normal of a small gap.
    bool within_a = fabs(along_a) < a->half.x, within_b = fabs(along_b) < b->half;
    if (within_a && within_b && sine_squared > 0x1p-40)
        way = dvec_scale(across, dvec_dot(way, across) / sine_squared);
    else if (within_a || within_b)
        way = dvec_reject(way, within_b ? v : u);
    double distance = dvec_length(way),
           tolerance = tolerance_among(a->magnitude + b->magnitude, offset, 0);
    if (distance <= tolerance)
        return false;
    dvec normal = dvec_unit(way);
    *s = (separation){distance, normal, dvec_add_scaled(b->centre, v, along_b)};
    double gap = dvec_dot(between, normal) - a->half.x * fabs(dvec_dot(u, normal)) -
                 b->half * fabs(dvec_dot(v, normal));
    return gap >= distance - tolerance / 4;
}

/// False if the triangle's third corner shows that this edge is not the nearest part of it.
static bool separate_from_edge(const core *a, const core *triangle, int k, dvec offset,
                               separation *s)
{
    dvec from = triangle->corners[k];
    dvec half = dvec_scale(dvec_subtract(triangle->corners[(k + 1) % 3], from), 0.5);
    dvec centre = dvec_add(from, half);
    double length = dvec_length(half);
    rod edge = {centre, dvec_unit(half), length, dvec_taxicab(centre) + length};
    return separate_segments(a, &edge, offset, s) &&
           dvec_dot(dvec_subtract(triangle->corners[(k + 2) % 3], s->on_b), s->normal) <= 0;
}

/// Usually the segment is to one side, with its nearer end over the face. Otherwise an edge that
/// this end lies beyond is the likeliest to be nearest.
static bool separate_from_triangle(const core *a, const core *triangle, dvec offset, separation *s)
{
    dvec normal = dvec_unit(triangle->front), middle = dvec_add(offset, a->centre);
    double side = dvec_dot(dvec_subtract(middle, triangle->corners[0]), normal);
    normal = dvec_scale(normal, copysign(1, side));
    double lean = dvec_dot(a->turn.axes[0], normal), distance = fabs(side) - a->half.x * fabs(lean);
    dvec end = dvec_add_scaled(middle, a->turn.axes[0], -copysign(a->half.x, lean));
    uint32_t beyond = 0;
    FOR_EACH_AXIS (k) {
        dvec from = triangle->corners[k],
             edge = dvec_subtract(triangle->corners[(k + 1) % 3], from);
        double inside = dvec_dot(dvec_cross(edge, dvec_subtract(end, from)), triangle->front);
        beyond |= (uint32_t)(inside <= 0) << k;
    }
    if (beyond == 0 && distance > 0) {
        *s = (separation){distance, normal, dvec_add_scaled(end, normal, -distance)};
        return true;
    }
    for (uint32_t turns = beyond | (7 & ~beyond) << 3; turns != 0; turns &= turns - 1)
        if (separate_from_edge(a, triangle, (int)(lowest_bit(turns) % 3), offset, s))
            return true;
    return false;
}

bool separate_directly(const core *a, const core *b, dvec offset, separation *s)
{
    if (a->kind > CORE_SEGMENT)
        return false;
    if (b->kind == CORE_TRIANGLE)
        return separate_from_triangle(a, b, offset, s);
    return b->kind <= CORE_SEGMENT &&
           separate_segments(a, &(rod){b->centre, b->turn.axes[0], b->half.x, b->magnitude}, offset,
                             s);
}

/// Whether the whole path stays to one side of the difference, along an axis of any length.
ALWAYS_INLINE bool stays_clear(const passage *p, dvec axis)
{
    interval shadow = pair_shadow(p->a, p->b, p->offset, axis);
    double travel = dvec_dot(p->velocity, axis) * p->limit, reach = p->radius + 2 * p->tolerance;
    double gap =
        max_double(shadow.low - max_double(travel, 0), min_double(travel, 0) - shadow.high);
    return gap > 0 && gap * gap > reach * reach * dvec_dot(axis, axis) + DBL_MIN;
}

/// Most paths that come near a triangle's plane pass outside one of its edges.
static bool passes_rim(const passage *p)
{
    const dvec *corners = p->b->corners;
    const dvec ways[] = {p->b->front, p->velocity, p->a->turn.axes[0]};
    for (int way = 0; way < (p->a->kind == CORE_SEGMENT ? 3 : 2); way++) {
        bool clear = false;
        FOR_EACH_AXIS (k)
            clear |= stays_clear(
                p, dvec_cross(dvec_subtract(corners[(k + 1) % 3], corners[k]), ways[way]));
        if (clear)
            return false;
    }
    return true;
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
    return pass_faces(p, p->b) && pass_faces(p, p->a) &&
           (p->is_known_near || (p->b->kind == CORE_TRIANGLE ? passes_rim(p) : passes_near(p)));
}
