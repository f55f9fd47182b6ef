// The tree's two hot queries. Each culls a sector's walls several at a time, in float, with slack
// that covers the rounding.
#include "simd/lanes.h"
#include "walk.h"

// A bound, with room to spare, on the rounding of a few float operations, relative to their inputs.
static const float slack = 0x1p-20f;

// This many walls are culled before any is looked at closely, as one word of bits.
enum { BATCH = 32 };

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

/// Whether the range between `a` and `b` overlaps that from `low` to `high`.
ALWAYS_INLINE lane_mask overlaps(lanes a, lanes b, float low, float high)
{
    return mask_and(lanes_less_equal(lanes_min(a, b), lanes_splat(high)),
                    lanes_less_equal(lanes_splat(low), lanes_max(a, b)));
}

/// Separating axes, for a path from the origin along `heading`: across it, along it, and across
/// each wall.
ALWAYS_INLINE uint32_t near_path(wall_lanes w, vec heading, float length, float margin)
{
    lanes hx = lanes_splat(heading.x), hy = lanes_splat(heading.y);
    lanes x0 = dot(hx, hy, w.x[0], w.y[0]), y0 = cross(hx, hy, w.x[0], w.y[0]);
    lanes x1 = dot(hx, hy, w.x[1], w.y[1]), y1 = cross(hx, hy, w.x[1], w.y[1]);
    lane_mask near =
        mask_and(overlaps(y0, y1, -margin, margin), overlaps(x0, x1, -margin, length + margin));

    lanes run = lanes_subtract(x1, x0), rise = lanes_subtract(y1, y0);
    lanes apart = cross(lanes_subtract(x0, lanes_splat(length / 2)), y0, run, rise);
    lanes width =
        dot(lanes_abs(rise), lanes_abs(run), lanes_splat(length / 2 + margin), lanes_splat(margin));
    width = lanes_add(width, lanes_splat(FLT_MIN));
    return mask_bits(mask_and(near, lanes_less_equal(lanes_abs(apart), width)));
}

/// Which child of a node holds a point at this height, and which does not. A mispredicted branch
/// would cost as much as a level of the tree, so this takes none.
ALWAYS_INLINE uint32_t pick_child(const node *n, double height, uint32_t *other)
{
    uint32_t both = n->children[BACK] ^ n->children[FRONT];
    uint32_t child = n->children[FRONT] ^ (both & (0u - (height < 0)));
    *other = child ^ both;
    return child;
}

/// Like `walk_next` from a stretch already in hand, but faster for keeping no strict order: it
/// heads for the sector where the stretch begins, which it can do before it knows what to leave
/// pending.
ALWAYS_INLINE uint32_t descend(walk *w, stretch s)
{
    dvec entry = dvec_add_scaled(w->start, w->move, s.from);
    double left = s.to - s.from;
    while (!(s.link & sector_bit)) {
        const node *n = &w->nodes[s.link];
        double height = height_above(n->line, entry), gap = fabs(height) - w->reach;
        double closing = -dvec_dot(n->line.normal, w->move) * copysign(1, height);
        double rate = 1 / (positive_part(closing) + DBL_MIN), wait = positive_part(gap) * rate;
        stretch *other = &w->pending[w->pending_count];
        s.link = pick_child(n, height, &other->link);
        other->from = s.from + wait;
        other->to = s.from + left;
        w->pending_count += gap <= left * positive_part(closing);
        left = min_double((fabs(height) + w->reach) * rate, left);
    }
    return s.link & ~sector_bit;
}

static void search_walls(const tree *t, search *s)
{
    dvec move = dvec_add(widen(s->path.move), widen(s->path.extra));
    double speed = dvec_length(move);
    vec heading = speed > 0 ? narrow(dvec_scale(move, 1 / speed)) : (vec){1, 0};
    vec start = s->path.start;
    float reach = (float)s->reach;
    walk w;
    walk_begin(&w, t, widen(start), move, s->reach + 2 * t->tolerance, search_limit(s));
    while (w.pending_count > 0) {
        stretch next = w.pending[--w.pending_count];
        double limit = search_limit(s);
        if (next.from > limit)
            continue;
        next.to = min_double(next.to, limit);
        sector here = t->sectors.items[descend(&w, next)];
        float length = (float)(speed * limit);
        float margin = reach + 2 * slack * (length + reach + here.longest);
        for (uint32_t k = 0; k < here.count;) {
            uint32_t first = k, last = (uint32_t)min_size(here.count, k + BATCH);
            uint64_t bits = 0;
            for (; k < last; k += LANES)
                bits |= (uint64_t)near_path(load_walls(t, here, k, start), heading, length, margin)
                        << (k - first);
            for (uint32_t near = (uint32_t)(bits & ((1ull << (last - first)) - 1)); near != 0;
                 near &= near - 1)
                search_offer(s, t->walls.items[here.first + first + lowest_bit(near)]);
        }
    }
}

ALWAYS_INLINE lanes squared_distances(wall_lanes w)
{
    lanes ex = lanes_subtract(w.x[0], w.x[1]), ey = lanes_subtract(w.y[0], w.y[1]);
    lanes share = lanes_divide(dot(w.x[0], w.y[0], ex, ey), dot(ex, ey, ex, ey));
    share = lanes_min(lanes_max(share, lanes_splat(0)), lanes_splat(1));
    lanes x = lanes_subtract(w.x[0], lanes_multiply(ex, share));
    lanes y = lanes_subtract(w.y[0], lanes_multiply(ey, share));
    return dot(x, y, x, y);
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
            d.link = pick_child(n, height, &pending[pending_count].link);
            pending[pending_count].distance = distance;
            pending_count += distance <= range;
        }
        sector here = t->sectors.items[d.link & ~sector_bit];
        // Squares of lengths under 1e-18 underflow.
        float error = max_float(2 * slack * here.longest, 1e-18f);
        float wanted = (reach + error) * (1 + slack);
        lanes nearest = lanes_splat(INFINITY);
        for (uint32_t k = 0; k < here.count; k += LANES) {
            lane_mask real = ints_less(ints_counting_from(k), ints_splat(here.count));
            lanes away = lanes_select(real, squared_distances(load_walls(t, here, k, centre)),
                                      lanes_splat(INFINITY));
            nearest = lanes_min(away, nearest);
            uint32_t bits =
                mask_bits(mask_and(real, lanes_less_equal(away, lanes_splat(wanted * wanted))));
            if (seen.count + LANES <= capacity) {
                ints_compress(found + seen.count, bits, ints_load(t->walls.items + here.first + k));
                seen.count += lanes_counted(bits);
                continue;
            }
            for (; bits != 0; bits &= bits - 1, seen.count++)
                if (seen.count < capacity)
                    found[seen.count] = t->walls.items[here.first + k + lowest_bit(bits)];
        }
        seen.clearance =
            min_float(sqrtf(lanes_least(nearest)) * (1 - slack) - error, seen.clearance);
    }
    return seen;
}

const tree_kernels KERNELS(tree_kernels) = {search_walls, survey_walls};
