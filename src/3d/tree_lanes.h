// Triangles and directions, several at a time, for the tree's kernels.
#pragma once

#define AT_MOST_EIGHT_LANES
#include "simd/lanes.h"
#include "tree.h"

// A bound, with room to spare, on the rounding of a few float operations, relative to their inputs.
static const float slack = 0x1p-20f;

// Squares of lengths under this underflow.
static const float least_length = 1e-18f;

/// Covers a node or a leaf, a vector at a time.
#define FOR_EACH_VECTOR(first)                                                                     \
    UNROLL for (uint32_t first = 0; first < WIDTH; first += LANES) /* NOLINT */

typedef struct {
    lanes x, y, z;
} vec_lanes;

ALWAYS_INLINE vec_lanes spread(vec v)
{
    return (vec_lanes){lanes_splat(v.x), lanes_splat(v.y), lanes_splat(v.z)};
}

ALWAYS_INLINE vec_lanes minus(vec_lanes a, vec_lanes b)
{
    return (vec_lanes){lanes_subtract(a.x, b.x), lanes_subtract(a.y, b.y),
                       lanes_subtract(a.z, b.z)};
}

ALWAYS_INLINE vec_lanes scaled(vec_lanes a, lanes s)
{
    return (vec_lanes){lanes_multiply(a.x, s), lanes_multiply(a.y, s), lanes_multiply(a.z, s)};
}

ALWAYS_INLINE vec_lanes magnitudes(vec_lanes a)
{
    return (vec_lanes){lanes_abs(a.x), lanes_abs(a.y), lanes_abs(a.z)};
}

ALWAYS_INLINE lanes sum(lanes a, lanes b, lanes c) { return lanes_add(lanes_add(a, b), c); }
ALWAYS_INLINE lanes least(lanes a, lanes b, lanes c) { return lanes_min(lanes_min(a, b), c); }
ALWAYS_INLINE lanes most(lanes a, lanes b, lanes c) { return lanes_max(lanes_max(a, b), c); }

ALWAYS_INLINE lanes dot(vec_lanes a, vec_lanes b)
{
    return sum(lanes_multiply(a.x, b.x), lanes_multiply(a.y, b.y), lanes_multiply(a.z, b.z));
}

ALWAYS_INLINE lanes area(lanes ax, lanes ay, lanes bx, lanes by)
{
    return lanes_subtract(lanes_multiply(ax, by), lanes_multiply(ay, bx));
}

ALWAYS_INLINE vec_lanes cross(vec_lanes a, vec_lanes b)
{
    return (vec_lanes){area(a.y, a.z, b.y, b.z), area(a.z, a.x, b.z, b.x),
                       area(a.x, a.y, b.x, b.y)};
}

typedef struct {
    const float *words;
    size_t count;
} leaf;

ALWAYS_INLINE leaf leaf_at(const tree *t, uint32_t link)
{
    return (leaf){t->leaves + (size_t)RUNS * ((link ^ leaf_bit) / WIDTH), link % WIDTH + 1};
}

ALWAYS_INLINE uint32_t leaf_bits(leaf l) { return (1u << l.count) - 1; }

ALWAYS_INLINE lanes load_run(leaf l, size_t run, uint32_t first)
{
    return lanes_load(l.words + run * l.count + first);
}

ALWAYS_INLINE vec_lanes load_runs(leaf l, size_t run, uint32_t first)
{
    return (vec_lanes){load_run(l, run, first), load_run(l, run + 1, first),
                       load_run(l, run + 2, first)};
}

ALWAYS_INLINE uint32_t triangle_in(leaf l, uint32_t k)
{
    uint32_t triangle;
    memcpy(&triangle, l.words + INDEX_RUN * l.count + k, sizeof triangle);
    return triangle;
}

/// The corners are relative to some point.
typedef struct {
    vec_lanes corners[3], edges[3], normal;
} triangle_lanes;

ALWAYS_INLINE triangle_lanes load_triangles(leaf l, uint32_t first, vec origin)
{
    triangle_lanes t = {.normal = load_runs(l, NORMAL_RUN, first)};
    FOR_EACH_CORNER (k) {
        vec_lanes corner = load_runs(l, 3 * (size_t)k, first);
        t.corners[k] = minus(corner, spread(origin));
        t.edges[k] = minus(load_runs(l, 3 * (size_t)next_corner(k), first), corner);
    }
    return t;
}

ALWAYS_INLINE uint32_t no_farther_than(const float distances[WIDTH], float range)
{
    uint32_t bits = 0;
    FOR_EACH_VECTOR (k)
        bits |= mask_bits(lanes_less_equal(lanes_load(distances + k), lanes_splat(range))) << k;
    return bits;
}

/// Which of the distances that `bits` names, of which there is at least one, is the least.
ALWAYS_INLINE uint32_t nearest_of(const float distances[WIDTH], uint32_t bits)
{
    uint32_t key = UINT32_MAX;
    for (; bits != 0; bits &= bits - 1) {
        uint32_t k = lowest_bit(bits), other = (float_bits(distances[k]) & ~(WIDTH - 1u)) | k;
        key = other < key ? other : key;
    }
    return key % WIDTH;
}

/// The parts of the tree that a walk has yet to enter, with the nearer of each node's on top.
typedef struct {
    size_t count;
    struct {
        uint32_t link;
        float distance;
    } items[MAX_PENDING];
} detours;

/// Gives the nearest of the children that `bits` names, and leaves the rest for later.
ALWAYS_INLINE uint32_t enter_nearest(detours *d, const node *n, const float distances[WIDTH],
                                     uint32_t bits)
{
    uint32_t nearest = lowest_bit(bits);
    size_t bottom = d->count;
    while ((bits &= bits - 1) != 0) {
        uint32_t other = lowest_bit(bits);
        uint32_t swap = (other ^ nearest) & (0u - (distances[other] < distances[nearest]));
        nearest ^= swap;
        other ^= swap;
        size_t hole = d->count++;
        for (; hole > bottom && d->items[hole - 1].distance < distances[other]; hole--)
            d->items[hole] = d->items[hole - 1];
        d->items[hole].link = n->links[other];
        d->items[hole].distance = distances[other];
    }
    return n->links[nearest];
}

/// Takes up the latest detour that is still within `range`, if there is one.
ALWAYS_INLINE bool take_detour(detours *d, float range, uint32_t *link)
{
    while (d->count > 0)
        if (d->items[--d->count].distance <= range) {
            *link = d->items[d->count].link;
            return true;
        }
    return false;
}
