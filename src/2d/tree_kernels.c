// The tree's hot queries. Each culls a sector's walls several at a time, in float, with slack
// that covers the rounding.
#include "level/follow.h"
#include "walk.h"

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

/// Whether the range between `a` and `b` overlaps that from `low` to `high`.
ALWAYS_INLINE lane_mask overlaps(lanes a, lanes b, float low, float high)
{
    return mask_and(lanes_less_equal(lanes_min(a, b), lanes_splat(high)),
                    lanes_less_equal(lanes_splat(low), lanes_max(a, b)));
}

/// A square of half-side `margin` that goes `length` from `start`, face first.
typedef struct {
    vec start, heading;
    float length, margin;
} corridor;

/// Which walls the square touches, by separating axes: across its path, along it, and across each
/// wall. Writes how far it goes before it does, or infinity.
ALWAYS_INLINE uint32_t cull_walls(wall_lanes w, lane_mask real, corridor c, float *ahead)
{
    lanes hx = lanes_splat(c.heading.x), hy = lanes_splat(c.heading.y);
    lanes x0 = dot(hx, hy, w.x[0], w.y[0]), y0 = cross(hx, hy, w.x[0], w.y[0]);
    lanes x1 = dot(hx, hy, w.x[1], w.y[1]), y1 = cross(hx, hy, w.x[1], w.y[1]);
    lane_mask near = mask_and(overlaps(y0, y1, -c.margin, c.margin),
                              overlaps(x0, x1, -c.margin, c.length + c.margin));

    lanes run = lanes_subtract(x1, x0), rise = lanes_subtract(y1, y0);
    lanes middle = lanes_splat(c.length / 2), margin = lanes_splat(c.margin);
    lanes apart = cross(lanes_subtract(x0, middle), y0, run, rise);
    lanes width = dot(lanes_abs(rise), lanes_abs(run), lanes_add(middle, margin), margin);
    width = lanes_add(width, lanes_splat(FLT_MIN));
    near = mask_and(mask_and(real, near), lanes_less_equal(lanes_abs(apart), width));

    lanes rate = lanes_divide(lanes_splat(1), rise);
    lanes to_line = lanes_add(cross(apart, width, lanes_abs(rate), rate), lanes_splat(c.length));
    lanes to_end = lanes_subtract(lanes_min(x0, x1), margin);
    lanes_store(ahead, lanes_select(near, lanes_max(to_line, to_end), lanes_splat(INFINITY)));
    return mask_bits(near);
}

ALWAYS_INLINE uint32_t reached_within(const float ahead[BATCH], float most)
{
    uint32_t bits = 0;
    UNROLL
    for (uint32_t k = 0; k < BATCH; k += LANES)
        bits |= mask_bits(lanes_less_equal(lanes_load(ahead + k), lanes_splat(most))) << k;
    return bits;
}

ALWAYS_INLINE float least_of(const float ahead[BATCH])
{
    lanes least = lanes_load(ahead);
    UNROLL
    for (uint32_t k = LANES; k < BATCH; k += LANES)
        least = lanes_min(lanes_load(ahead + k), least);
    return lanes_least(least);
}

/// Offers the nearest wall first, since a hit on it usually rules out most of the others.
ALWAYS_INLINE void search_batch(const tree *t, sector here, uint32_t first, corridor c,
                                double speed, search *s)
{
    float ahead[BATCH];
    UNROLL
    for (uint32_t k = 0; k < BATCH; k += LANES)
        lanes_store(ahead + k, lanes_splat(INFINITY));
    uint32_t near = 0, count = (uint32_t)min_size(here.count - first, BATCH);
    for (uint32_t k = 0; k < count; k += LANES)
        near |=
            cull_walls(load_walls(t, here, first + k, c.start), lanes_below(k, count), c, ahead + k)
            << k;

    const uint32_t *walls = t->walls.items + here.first + first;
    if (near & (near - 1)) {
        uint32_t nearest = lowest_bit(reached_within(ahead, least_of(ahead)));
        search_offer(s, walls[nearest], &t->surfaces[walls[nearest]], true);
        near &= reached_within(ahead, (float)(speed * search_limit(s))) & ~(1u << nearest);
    }
    for (; near != 0; near &= near - 1)
        search_offer(s, walls[lowest_bit(near)], &t->surfaces[walls[lowest_bit(near)]], true);
}

/// Which child of a node holds a point at this height, and which does not. A mispredicted branch
/// would cost as much as a level of the tree, so this takes none. Like `copysign`, it counts -0 as
/// behind.
ALWAYS_INLINE uint32_t pick_child(const node *n, double height, uint32_t *other)
{
    uint32_t both = n->children[BACK] ^ n->children[FRONT];
    uint32_t child = n->children[FRONT] ^ (both & (0u - (signbit(height) != 0)));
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
        double closing = positive_part(dvec_dot(n->line.normal, w->move) * copysign(1, -height));
        double rate = 1 / (closing + DBL_MIN), wait = positive_part(gap) * rate;
        stretch *other = &w->pending[w->pending_count];
        s.link = pick_child(n, height, &other->link);
        other->from = s.from + wait;
        other->to = s.from + left;
        w->pending_count += gap <= left * closing;
        left = min_double((fabs(height) + w->reach) * rate, left);
    }
    return s.link & ~sector_bit;
}

static void search_sectors(const tree *t, search *s)
{
    dvec move = whole_move(&s->path);
    double speed = dvec_length(move);
    corridor c = {.start = s->path.start,
                  .heading = speed > 0 ? narrow(dvec_scale(move, 1 / speed)) : (vec){1, 0}};
    double width = s->reach + (s->kind == SEARCH_VISIT ? dvec_length(widen(s->visit.half)) : 0);
    float reach = (float)width;
    walk w;
    walk_begin(&w, t, widen(c.start), move, width + 2 * t->tolerance, search_limit(s));
    while (w.pending_count > 0) {
        stretch next = w.pending[--w.pending_count];
        double limit = search_limit(s);
        if (next.from > limit)
            continue;
        next.to = min_double(next.to, limit);
        sector here = t->sectors.items[descend(&w, next)];
        c.length = (float)(speed * limit);
        c.margin = reach + 2 * slack * (c.length + reach + here.longest);
        for (uint32_t first = 0; first < here.count; first += BATCH)
            search_batch(t, here, first, c, speed, s);
    }
}

static void search_walls(const tree *t, search *s)
{
    (t->boxes.nodes != NULL ? search_boxes : search_sectors)(t, s);
}

static void cast_ray(const level *l, vec start, vec move, float radius, uint32_t mask,
                     NAME(hit) * hit)
{
    (l->tree.boxes.nodes != NULL ? cast_ray_in_boxes : cast_by_search)(l, start, move, radius, mask,
                                                                       hit);
}

static void cast_ball(const level *l, vec start, vec move, float radius, uint32_t mask,
                      NAME(hit) * hit)
{
    (l->tree.boxes.nodes != NULL ? cast_ball_in_boxes : cast_by_search)(l, start, move, radius,
                                                                        mask, hit);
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

ALWAYS_INLINE void note_walls(const uint32_t *walls, uint32_t bits, uint32_t *found,
                              size_t capacity, survey *seen)
{
    if (seen->count + LANES <= capacity) {
        ints_compress(found + seen->count, bits, ints_load(walls));
        seen->count += lanes_counted(bits);
        return;
    }
    for (; bits != 0; bits &= bits - 1, seen->count++)
        if (seen->count < capacity)
            found[seen->count] = walls[lowest_bit(bits)];
}

/// A bound on the error of a distance from a sector's wall. Squares of lengths under 1e-18
/// underflow.
ALWAYS_INLINE float distance_error(sector here) { return 2 * slack * here.longest + 1e-18f; }

ALWAYS_INLINE void survey_sector(const tree *t, sector here, vec centre, float reach,
                                 uint32_t *found, size_t capacity, survey *seen)
{
    float error = distance_error(here);
    float wanted = (reach + error) * (1 + slack);
    lanes nearest = lanes_splat(INFINITY), most = lanes_splat(wanted * wanted);
    for (uint32_t k = 0; k < here.count; k += LANES) {
        lane_mask real = lanes_below(k, here.count);
        lanes away = squared_distances(load_walls(t, here, k, centre));
        nearest = lanes_min(lanes_select(real, away, lanes_splat(INFINITY)), nearest);
        note_walls(t->walls.items + here.first + k,
                   mask_bits(mask_and(real, lanes_less_equal(away, most))), found, capacity, seen);
    }
    seen->clearance = min_float(sqrtf(lanes_least(nearest)) * (1 - slack) - error, seen->clearance);
}

typedef struct {
    uint32_t link;
    float distance; ///< No more than the centre's from it.
} detour;

/// The sectors round a point, from its own outwards.
typedef struct {
    dvec centre;
    double rounding;
    int pending_count;
    detour pending[MAX_DEPTH + 1];
} tour;

ALWAYS_INLINE void tour_begin(tour *r, const tree *t, vec centre)
{
    r->centre = widen(centre);
    r->rounding = 2 * t->tolerance + 0x1p-42 * vec_magnitude(centre);
    r->pending[0] = (detour){t->root, 0};
    r->pending_count = 1;
}

/// Gives the next sector that may be within the range, if there is one.
ALWAYS_INLINE bool tour_next(tour *r, const tree *t, float range, sector *next)
{
    detour d;
    int count = r->pending_count;
    do {
        if (count == 0)
            return false;
        d = r->pending[--count];
    } while (d.distance > range);
    while (!(d.link & sector_bit)) {
        const node *n = &t->nodes.items[d.link];
        double height = height_above(n->line, r->centre);
        float distance = (float)(fabs(height) * (1 - slack) - r->rounding);
        d.link = pick_child(n, height, &r->pending[count].link);
        r->pending[count].distance = distance;
        count += distance <= range;
    }
    r->pending_count = count;
    *next = t->sectors.items[d.link & ~sector_bit];
    return true;
}

static survey survey_walls(const tree *t, vec centre, float reach, float far, uint32_t *found,
                           size_t capacity)
{
    survey seen = {0, far};
    tour r;
    tour_begin(&r, t, centre);
    for (sector here; tour_next(&r, t, max_float(seen.clearance, reach), &here);)
        survey_sector(t, here, centre, reach, found, capacity, &seen);
    return seen;
}

static void find_nearest_wall(const tree *t, nearest_search *s)
{
    tour r;
    tour_begin(&r, t, s->centre);
    for (sector here; tour_next(&r, t, s->range, &here);)
        for (uint32_t k = 0; k < here.count; k += LANES) {
            float wanted = (s->range + distance_error(here)) * (1 + slack);
            lanes away = squared_distances(load_walls(t, here, k, s->centre));
            uint32_t bits = mask_bits(lanes_less_equal(away, lanes_splat(wanted * wanted)));
            for (bits &= lanes_first(here.count - k); bits != 0; bits &= bits - 1) {
                uint32_t wall = t->walls.items[here.first + k + lowest_bit(bits)];
                nearest_offer(s, wall, &t->surfaces[wall]);
            }
        }
}

const tree_kernels KERNELS(tree_kernels) = {search_walls, cast_ray,     cast_ball,
                                            cast_in_turn, survey_walls, find_nearest_wall};
