// Points and moving balls against one triangle: its face within its boundaries, else its edges.
#include "surface.h"

// A bound on the rounding of a triple product, relative to its factors.
static const double triple_doubt = 0x1p-49;

/// No more than the dot product of `inward` and `way`, whatever the rounding of either.
ALWAYS_INLINE double surely_along(dvec inward, dvec way)
{
    return dvec_dot(inward, way) - triple_doubt * dvec_taxicab(inward) * dvec_taxicab(way);
}

ALWAYS_INLINE dvec edge_offset(const surface *s, int edge, dvec point)
{
    dvec along = surface_edge(s, edge);
    dvec from_first = from_corner(s, edge, point);
    dvec from_second = from_corner(s, next_corner(edge), point);
    if (dvec_dot(from_first, along) <= 0)
        return from_first;
    if (dvec_dot(from_second, along) >= 0)
        return from_second;
    // Unlike taking away the part along the edge, this leaves no trace of that part.
    return dvec_scale(dvec_cross(dvec_cross(along, from_first), along), 1 / dvec_dot(along, along));
}

ALWAYS_INLINE dvec offset_given_normal(const surface *s, dvec normal, dvec point)
{
    uint32_t outside = 0;
    FOR_EACH_CORNER (k) {
        dvec inward = dvec_cross(normal, surface_edge(s, k));
        outside |= (uint32_t)(surely_along(inward, from_corner(s, k, point)) <= 0) << k;
    }
    if (outside == 0)
        return dvec_scale(normal,
                          dvec_dot(normal, from_corner(s, 0, point)) / dvec_dot(normal, normal));
    dvec nearest = edge_offset(s, (int)lowest_bit(outside), point);
    while ((outside &= outside - 1) != 0) {
        dvec offset = edge_offset(s, (int)lowest_bit(outside), point);
        nearest = dvec_dot(offset, offset) < dvec_dot(nearest, nearest) ? offset : nearest;
    }
    return nearest;
}

dvec surface_offset(const surface *s, dvec point)
{
    return offset_given_normal(s, surface_normal(s), point);
}

// The place along a sliver's longest edge is sure and the place across it is not, so the second
// is made to fit the first.
vec surface_sliver_weights(const surface *s, dvec point)
{
    dvec lengths;
    FOR_EACH_CORNER (k)
        DAXES(lengths)[k] = dvec_dot(surface_edge(s, k), surface_edge(s, k));
    int first = longest_axis(lengths), second = next_corner(first), apex = next_corner(second);
    dvec base = surface_edge(s, first), way = from_corner(s, first, point);
    dvec normal = surface_normal(s);
    double along = share_of(dvec_dot(way, base), DAXES(lengths)[first]);
    double peak = share_of(-dvec_dot(surface_edge(s, apex), base), DAXES(lengths)[first]);
    double room = along < peak ? along / peak : peak < 1 ? (1 - along) / (1 - peak) : 1;
    double up = share_of(dvec_dot(dvec_cross(normal, base), way), dvec_dot(normal, normal));
    dvec weights;
    DAXES(weights)[apex] = up = min_double(up, room);
    DAXES(weights)[second] = positive_part(along - up * peak);
    DAXES(weights)[first] = positive_part(1 - up - DAXES(weights)[second]);
    return narrow(weights);
}

/// For a ball that starts clear of the edge.
ALWAYS_INLINE double sweep_edge(const surface *s, int edge, dvec start, dvec velocity,
                                double radius)
{
    // Seen down the edge, and scaled by its length, the edge is a point.
    dvec along = surface_edge(s, edge), from_first = from_corner(s, edge, start);
    dvec apart = dvec_cross(along, from_first), drift = dvec_cross(along, velocity);
    double length_squared = dvec_dot(along, along), girth = radius * sqrt(length_squared);
    double foot = dvec_dot(from_first, along), advance = dvec_dot(velocity, along);
    double time = time_to_enter_ball(apart, drift, girth), last_foot = foot;
    bool closing = time < INFINITY;

    // The ball meets the edge's line first. If that is past an end, only that end is left to hit.
    if (closing) {
        last_foot += time * advance;
        if (last_foot >= 0 && last_foot <= length_squared)
            return time;
    } else if (dvec_dot(apart, apart) > girth * girth) {
        return INFINITY;
    }
    int end = 2 * last_foot > length_squared;
    time =
        time_to_enter_ball(from_corner(s, end ? next_corner(edge) : edge, start), velocity, radius);
    if (time < INFINITY || !closing || (end ? advance >= 0 : advance <= 0))
        return time;

    // A ball that only grazes the end may still come over it onto the edge, and then sink in.
    time = (end * length_squared - foot) / advance;
    return dvec_dot(dvec_add_scaled(apart, drift, time), drift) < 0 ? time : INFINITY;
}

/// How far a moving point is surely within each boundary, and how fast that grows.
typedef struct {
    double depths[3], rates[3];
} passage;

ALWAYS_INLINE passage passage_of(const surface *s, dvec normal, dvec start, dvec velocity)
{
    passage through;
    FOR_EACH_CORNER (k) {
        dvec inward = dvec_cross(normal, surface_edge(s, k));
        through.depths[k] = surely_along(inward, from_corner(s, k, start));
        through.rates[k] = surely_along(inward, velocity);
    }
    return through;
}

ALWAYS_INLINE bool is_within_at(const passage *through, double time)
{
    double least = INFINITY;
    FOR_EACH_CORNER (k)
        least = min_double(through->depths[k] + time * through->rates[k], least);
    return least > 0;
}

/// The first time from `from` to `to` at which the point is within the boundaries, or infinity.
ALWAYS_INLINE double first_time_within(const passage *through, double from, double to)
{
    FOR_EACH_CORNER (k) {
        double rate = through->rates[k], crossing = -through->depths[k] / rate;
        from = max_double(rate >= 0 ? crossing : 0, from);
        to = min_double(rate < 0 ? crossing : INFINITY, to);
    }
    return from < to ? from : INFINITY;
}

/// The edges that a ball may meet from the time `from` on: its path passes near their lines, and is
/// not surely within their boundaries all that while.
ALWAYS_INLINE uint32_t edges_in_the_way(const surface *s, const passage *through, dvec start,
                                        dvec velocity, double radius, double from)
{
    uint32_t edges = 0;
    FOR_EACH_CORNER (k) {
        dvec along = surface_edge(s, k), way = from_corner(s, k, start);
        dvec drift = dvec_cross(along, velocity);
        double doubt =
            triple_doubt * dvec_taxicab(along) * dvec_taxicab(velocity) * dvec_taxicab(way);
        double apart = positive_part(fabs(dvec_dot(drift, way)) - doubt);
        bool passes = apart * apart > radius * radius * dvec_dot(drift, drift);
        bool stays_within =
            min_double(through->depths[k] + from * through->rates[k], through->rates[k]) > 0;
        edges |= (uint32_t) !(passes | stays_within) << k;
    }
    return edges;
}

double surface_sweep_ball(const surface *s, dvec start, dvec velocity, double radius)
{
    dvec normal = surface_normal(s);
    double height = dvec_dot(normal, from_corner(s, 0, start));
    double climb = climb_along(normal, velocity);
    double thickness = radius * dvec_length(normal), gap = fabs(height) - thickness;
    bool closing = copysign(1, height) * climb < 0;

    // This is why a ball that rolls on a floor meets none of the edges in it.
    if (!closing && gap > -touching_tolerance * thickness)
        return INFINITY;
    passage through = passage_of(s, normal, start, velocity);
    double landing = gap > 0 ? gap / fabs(climb) : 0;
    if (is_within_at(&through, landing))
        return closing ? landing : INFINITY;
    if (gap <= 0) {
        dvec offset = offset_given_normal(s, normal, start);
        if (dvec_dot(offset, offset) <= radius * radius)
            return climb_along(offset, velocity) < 0 ? 0 : INFINITY;
    }

    double time = INFINITY;
    uint32_t edges = edges_in_the_way(s, &through, start, velocity, radius, landing);
    for (; edges != 0; edges &= edges - 1)
        time = min_double(sweep_edge(s, (int)lowest_bit(edges), start, velocity, radius), time);

    // A ball that only grazes an edge may still come over it onto the face, and then sink in.
    return closing ? min_double(first_time_within(&through, landing, -height / climb), time) : time;
}
