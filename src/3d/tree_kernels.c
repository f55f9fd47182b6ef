// Takes a ray, or a rounded box, through the tree, nearest boxes first. Distances along the path
// are in units of its heading, whose longest axis is 1.
#include "tree_survey.h"

/// A search's path, in float.
typedef struct {
    vec start, heading, half;
    float reach;
    double pace; ///< The distance for a fraction of 1.
    int longest; ///< Of the heading's axes.

    // For boxes: on each axis, the side that is met first, and for that side and the other the
    // start, moved by the caster's extent, and the distance gone for a unit of that axis.
    size_t first_sides[3];
    vec starts[2], rates[2];
} course;

ALWAYS_INLINE course plot_course(const search *s)
{
    dvec move = whole_move(&s->path);
    course c = {.start = s->path.start, .longest = longest_axis(move), .reach = (float)s->reach};
    c.half = s->kind == SEARCH_VISIT ? s->visit.half : vec_splat(0);
    c.pace = fabs(DAXES(move)[c.longest]);
    c.heading = c.pace > 0 ? narrow(dvec_scale(move, 1 / c.pace)) : (vec){1, 0, 0};
    FOR_EACH_AXIS (k) {
        float start = AXES(c.start)[k], rate = 1 / AXES(c.heading)[k];
        float extent = c.reach + AXES(c.half)[k];
        extent = copysignf(extent + slack / 4 * (fabsf(start) + 2 * extent) + least_length, rate);
        c.first_sides[k] = signbit(rate) ? WIDTH : 0;
        AXES(c.starts[0])[k] = start + extent;
        AXES(c.starts[1])[k] = start - extent;
        AXES(c.rates[0])[k] = rate * (1 - slack);
        AXES(c.rates[1])[k] = rate * (1 + slack);
    }
    return c;
}

ALWAYS_INLINE float length_left(const course *c, const search *s)
{
    return s->time < 0 ? -1 : (float)(c->pace * search_limit(s));
}

/// Which children the caster meets within `length`, by the slab test. Writes how far it goes first.
ALWAYS_INLINE uint32_t cull_boxes(const node *n, const course *c, float length, float ahead[WIDTH])
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k) {
        lanes meets[2][3];
        FOR_EACH_AXIS (axis) {
            UNROLL
            for (size_t far = 0; far < 2; far++) {
                const float *sides = (const float *)&n->sides[axis];
                lanes side = lanes_load(sides + (c->first_sides[axis] ^ far * WIDTH) + k);
                meets[far][axis] =
                    lanes_multiply(lanes_subtract(side, lanes_splat(AXES(c->starts[far])[axis])),
                                   lanes_splat(AXES(c->rates[far])[axis]));
            }
        }
        lanes in = most(meets[0][0], meets[0][1], lanes_max(meets[0][2], lanes_splat(0)));
        lanes out = least(meets[1][0], meets[1][1], lanes_min(meets[1][2], lanes_splat(length)));
        lanes_store(ahead + k, in);
        bits |= mask_bits(lanes_less_equal(in, out)) << k;
    }
    return bits;
}

/// The part of a path that is still in question.
typedef struct {
    lanes from, to;
} stretch;

/// Keeps the part in which `gap` is no more than `rate` times the distance gone.
ALWAYS_INLINE void keep_once_closed(stretch *s, lanes gap, lanes rate)
{
    lanes zero = lanes_splat(0), crossing = lanes_divide(gap, lanes_add(rate, zero)); // No -0.
    lane_mask leaving = lanes_less(rate, zero);
    s->from = lanes_max(lanes_select(leaving, zero, crossing), s->from);
    s->to = lanes_min(lanes_select(leaving, crossing, s->to), s->to);
}

/// The part of the path that is within `width` of a plane at `height` above its start.
ALWAYS_INLINE stretch stretch_near_plane(lanes height, lanes climb, lanes width, float length)
{
    lanes a = lanes_divide(lanes_subtract(height, width), climb);
    lanes b = lanes_divide(lanes_add(height, width), climb);
    return (stretch){lanes_max(lanes_min(a, b), lanes_splat(0)),
                     lanes_min(lanes_max(a, b), lanes_splat(length))};
}

/// Which triangles a rounded box may touch: it must reach the plane while it reaches inside all
/// three boundaries. Writes how far it goes before it does.
ALWAYS_INLINE uint32_t cull_for_sweep(leaf l, uint32_t first, const course *c, float length,
                                      bool has_box, float *ahead)
{
    triangle_lanes t = load_triangles(l, first, c->start);
    vec_lanes heading = spread(c->heading), half = spread(c->half);
    vec_lanes away = magnitudes(t.corners[0]);
    lanes lengths[3];
    FOR_EACH_CORNER (k)
        lengths[k] = lanes_sqrt(lanes_add(dot(t.edges[k], t.edges[k]), lanes_splat(FLT_MIN)));
    lanes size = sum(sum(away.x, away.y, away.z), lengths[0], lengths[2]);
    float reach = c->reach + 4 * slack * (c->reach + vec_magnitude(c->half)) + least_length;
    lanes margin = lanes_add(lanes_multiply(size, lanes_splat(2 * slack)), lanes_splat(reach));

    lanes width = has_box ? lanes_add(margin, dot(magnitudes(t.normal), half)) : margin;
    stretch s =
        stretch_near_plane(dot(t.normal, t.corners[0]), dot(t.normal, heading), width, length);
    FOR_EACH_CORNER (k) {
        vec_lanes inward = cross(t.normal, t.edges[k]);
        width = lanes_multiply(margin, lengths[k]);
        width = has_box ? lanes_add(width, dot(magnitudes(inward), half)) : width;
        keep_once_closed(&s, lanes_subtract(dot(inward, t.corners[k]), width),
                         dot(inward, heading));
    }
    lanes_store(ahead, s.from);
    return mask_bits(lanes_less_equal(s.from, s.to));
}

/// Which triangles a ray may touch. As in Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection" (2013), they are sheared so that the ray is a point, to be tested against edges.
ALWAYS_INLINE uint32_t cull_for_ray(leaf l, uint32_t first, const course *c, float length,
                                    float *ahead)
{
    size_t w = (size_t)c->longest, u = (size_t)next_corner((int)w), v = 3 - u - w;
    const float *start = AXES(c->start), *heading = AXES(c->heading);
    lanes x[3], y[3], z[3];
    FOR_EACH_CORNER (k) {
        size_t run = 3 * (size_t)k;
        z[k] = lanes_multiply(lanes_subtract(load_run(l, run + w, first), lanes_splat(start[w])),
                              lanes_splat(heading[w]));
        x[k] = lanes_subtract(lanes_subtract(load_run(l, run + u, first), lanes_splat(start[u])),
                              lanes_multiply(z[k], lanes_splat(heading[u])));
        y[k] = lanes_subtract(lanes_subtract(load_run(l, run + v, first), lanes_splat(start[v])),
                              lanes_multiply(z[k], lanes_splat(heading[v])));
    }
    lanes areas[3], widths[3];
    FOR_EACH_CORNER (k) {
        lanes run = lanes_subtract(x[next_corner(k)], x[k]);
        lanes rise = lanes_subtract(y[next_corner(k)], y[k]);
        areas[k] = area(x[k], y[k], run, rise);
        widths[k] = lanes_add(lanes_abs(run), lanes_abs(rise));
    }
    lanes nearest = least(z[0], z[1], z[2]), farthest = most(z[0], z[1], z[2]);
    lanes widest = lanes_add(most(widths[0], widths[1], widths[2]), lanes_splat(least_length));
    lanes size = lanes_add(lanes_max(lanes_abs(nearest), farthest), widest);
    lanes margin = lanes_add(lanes_multiply(size, lanes_splat(slack)),
                             lanes_splat(1.5f * c->reach + least_length));

    // The ray is outside by the lesser of these, whichever way round the corners run.
    lanes outside = lanes_min(most(areas[0], areas[1], areas[2]),
                              lanes_subtract(lanes_splat(0), least(areas[0], areas[1], areas[2])));
    lanes from = lanes_max(lanes_subtract(nearest, margin), lanes_splat(0));
    lanes to = lanes_min(lanes_add(farthest, margin), lanes_splat(length));
    lanes_store(ahead, from);
    return mask_bits(mask_and(lanes_less_equal(outside, lanes_multiply(margin, widest)),
                              lanes_less_equal(from, to)));
}

typedef enum { CASTER_RAY, CASTER_BALL, CASTER_BOX } caster;

/// Offers the nearest triangle first, since a hit on it usually rules out the others. Gives the
/// length that is left to search.
ALWAYS_INLINE float search_leaf(leaf l, const course *c, caster kind, float length, search *s)
{
    float ahead[WIDTH] = {0};
    uint32_t bits = 0;
    for (uint32_t k = 0; k < WIDTH && k < l.count; k += LANES)
        bits |=
            (kind == CASTER_RAY ? cull_for_ray(l, k, c, length, ahead + k)
                                : cull_for_sweep(l, k, c, length, kind == CASTER_BOX, ahead + k))
            << k;
    for (bits &= leaf_bits(l); bits != 0; bits &= no_farther_than(ahead, length)) {
        uint32_t k = nearest_of(ahead, bits);
        search_offer(s, triangle_in(l, k));
        length = length_left(c, s);
        if ((bits ^= 1u << k) == 0)
            break;
    }
    return length;
}

ALWAYS_INLINE void follow_course(const tree *t, caster kind, search *s)
{
    course c = plot_course(s);
    float length = length_left(&c, s);
    detours d;
    d.count = 0;
    for (uint32_t link = 0;;) {
        if (link & leaf_bit) {
            length = search_leaf(leaf_at(t, link), &c, kind, length, s);
        } else {
            const node *n = &t->nodes.items[link];
            float ahead[WIDTH];
            uint32_t bits = cull_boxes(n, &c, length, ahead);
            if (bits != 0) {
                link = enter_nearest(&d, n, ahead, bits);
                continue;
            }
        }
        if (!take_detour(&d, length, &link))
            return;
    }
}

static void search_triangles(const tree *t, search *s)
{
    if (s->kind == SEARCH_VISIT && vec_magnitude(s->visit.half) > 0)
        follow_course(t, CASTER_BOX, s);
    else if (s->radius > 0)
        follow_course(t, CASTER_BALL, s);
    else
        follow_course(t, CASTER_RAY, s);
}

const tree_kernels KERNELS(tree_kernels) = {search_triangles, survey_triangles,
                                            find_nearest_triangle};
