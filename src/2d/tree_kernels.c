// The tree's two hot queries. Each culls a sector's walls several at a time, in float, with slack
// that covers the rounding.
#include "simd/lanes.h"
#include "walk.h"

// A bound, with room to spare, on the rounding of a few float operations, relative to their inputs.
static const float slack = 0x1p-20f;

/// Walls' ends, relative to some point.
typedef struct {
    lanes x[2], y[2];
} wall_lanes;

ALWAYS_INLINE wall_lanes load_walls(const tree *t, sector s, uint32_t k, vec origin)
{
    const float *ends = t->ends.items + 4 * (size_t)s.first + k;
    wall_lanes w;
    UNROLL
    for (size_t end = 0; end < 2; end++) {
        w.x[end] = lanes_subtract(lanes_load(ends + 2 * end * s.count), lanes_splat(origin.x));
        w.y[end] =
            lanes_subtract(lanes_load(ends + (2 * end + 1) * s.count), lanes_splat(origin.y));
    }
    return w;
}

ALWAYS_INLINE lanes dot(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_add(lanes_multiply(ax, bx), lanes_multiply(ay, by));
}

ALWAYS_INLINE lanes cross(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_subtract(lanes_multiply(ax, by), lanes_multiply(ay, bx));
}

ALWAYS_INLINE lanes taxicab(lanes x, lanes y) { return lanes_add(lanes_abs(x), lanes_abs(y)); }

/// Whether the range between `a` and `b` comes within `margin` of zero.
ALWAYS_INLINE lane_mask spans_zero(lanes a, lanes b, lanes margin)
{
    lanes gap = lanes_max(lanes_min(a, b), lanes_subtract(lanes_splat(0), lanes_max(a, b)));
    return lanes_less_equal(gap, margin);
}

/// Separating axes, for a path from the origin along `heading`: across it, along it, and across
/// each wall.
ALWAYS_INLINE uint32_t near_path(wall_lanes w, vec heading, float length, float reach)
{
    lanes hx = lanes_splat(heading.x), hy = lanes_splat(heading.y), end = lanes_splat(length);
    lanes x0 = dot(hx, hy, w.x[0], w.y[0]), y0 = cross(hx, hy, w.x[0], w.y[0]);
    lanes x1 = dot(hx, hy, w.x[1], w.y[1]), y1 = cross(hx, hy, w.x[1], w.y[1]);
    lanes size = lanes_add(taxicab(x0, y0), taxicab(x1, y1));
    lanes error = lanes_multiply(size, lanes_splat(slack)),
          margin = lanes_add(lanes_splat(reach), error);
    lane_mask near = spans_zero(y0, y1, margin);
    near = mask_and(near,
                    spans_zero(lanes_subtract(lanes_min(x0, x1), end), lanes_max(x0, x1), margin));

    lanes rise = lanes_subtract(y1, y0), at_start = cross(x0, y0, x1, y1);
    lanes at_end = lanes_subtract(at_start, lanes_multiply(end, rise));
    lanes width = lanes_multiply(margin, taxicab(lanes_subtract(x1, x0), rise));
    lanes doubt = lanes_multiply(error, lanes_add(lanes_add(size, end), lanes_splat(reach)));
    return mask_bits(
        mask_and(near, spans_zero(at_start, at_end,
                                  lanes_add(width, lanes_max(doubt, lanes_splat(FLT_MIN))))));
}

static void search_walls(const tree *t, search *s)
{
    dvec move = dvec_add(widen(s->path.move), widen(s->path.extra));
    double speed = dvec_length(move);
    vec heading = speed > 0 ? narrow(dvec_scale(move, 1 / speed)) : (vec){1, 0};
    float reach = (float)s->reach * (1 + slack);
    walk w;
    walk_begin(&w, t, widen(s->path.start), move, s->reach + 2 * t->tolerance, search_limit(s));
    for (stretch next; walk_next(&w, search_limit(s), &next);) {
        sector here = t->sectors.items[next.link];
        for (uint32_t k = 0; k < here.count; k += LANES) {
            float length = (float)(speed * search_limit(s));
            uint32_t bits =
                near_path(load_walls(t, here, k, s->path.start), heading, length, reach);
            for (bits &= lanes_first(here.count - k); bits != 0; bits &= bits - 1)
                search_offer(s, t->walls.items[here.first + k + lowest_bit(bits)]);
        }
    }
}

/// A little under each wall's distance from the origin.
ALWAYS_INLINE lanes distances(wall_lanes w)
{
    lanes ex = lanes_subtract(w.x[0], w.x[1]), ey = lanes_subtract(w.y[0], w.y[1]);
    lanes share = lanes_divide(dot(w.x[0], w.y[0], ex, ey), dot(ex, ey, ex, ey));
    share = lanes_min(lanes_max(share, lanes_splat(0)), lanes_splat(1));
    lanes x = lanes_subtract(w.x[0], lanes_multiply(ex, share));
    lanes y = lanes_subtract(w.y[0], lanes_multiply(ey, share));
    lanes size = lanes_add(taxicab(w.x[0], w.y[0]), taxicab(ex, ey));
    // Squares of lengths under 1e-18 underflow.
    lanes error = lanes_max(lanes_multiply(size, lanes_splat(slack)), lanes_splat(1e-18f));
    return lanes_subtract(lanes_sqrt(dot(x, y, x, y)), error);
}

typedef struct {
    uint32_t link;
    float distance; ///< No more than the centre's from it.
} detour;

static survey survey_walls(const tree *t, vec centre, float reach, float far, uint32_t *found,
                           size_t capacity)
{
    double rounding = 2 * t->tolerance + 0x1p-42 * vec_magnitude(centre);
    survey seen = {0, far};
    detour pending[MAX_DEPTH + 1];
    pending[0] = (detour){t->root, 0};
    for (int pending_count = 1; pending_count > 0;) {
        detour d = pending[--pending_count];
        float range = max_float(seen.clearance, reach);
        if (d.distance > range)
            continue;
        while (!(d.link & sector_bit)) {
            const node *n = &t->nodes.items[d.link];
            double height = height_above(n->line, widen(centre));
            float distance = (float)(fabs(height) * (1 - slack) - rounding);
            pending[pending_count] = (detour){n->children[height < 0], distance};
            pending_count += distance <= range;
            d.link = n->children[height >= 0];
        }
        sector here = t->sectors.items[d.link & ~sector_bit];
        lanes nearest = lanes_splat(seen.clearance);
        for (uint32_t k = 0; k < here.count; k += LANES) {
            lane_mask real = ints_less(ints_counting_from(k), ints_splat(here.count));
            lanes away = lanes_select(real, distances(load_walls(t, here, k, centre)),
                                      lanes_splat(INFINITY));
            nearest = lanes_min(away, nearest);
            uint32_t bits = mask_bits(mask_and(real, lanes_less_equal(away, lanes_splat(reach))));
            for (; bits != 0; bits &= bits - 1, seen.count++)
                if (seen.count < capacity)
                    found[seen.count] = t->walls.items[here.first + k + lowest_bit(bits)];
        }
        seen.clearance = lanes_least(nearest);
    }
    return seen;
}

const tree_kernels KERNELS(tree_kernels) = {search_walls, survey_walls};
