// Finds the bodies near a box, in a world with no bounds and bodies of any mix of sizes.
//
// Bodies of about one size share a tier, which is a loose grid hashed into a table of buckets. A
// body's home is its cell grown by the tier's overhang, and the body is refiled only when its box
// leaves that. The index is a cache: how it is tuned changes which extra bodies a search returns,
// and never a result.
#pragma once

#include "base/array.h"
#include "world/body.h"

enum { BUCKET_SIZE = 7, MAX_TIERS = 16 };

/// Only the first bucket of a chain may be partly filled.
typedef struct {
    uint32_t members[BUCKET_SIZE];
    uint32_t count : 3;
    uint32_t next : 29; ///< 0 ends the chain.
} bucket;

/// A tier with an infinite overhang is a plain list.
typedef struct {
    float largest_reach; ///< Of the bodies that belong here.
    float overhang;
    double cell, inverse_cell;
    uint32_t first_bucket, bucket_mask;
    uint32_t population;
    bounds extent; ///< Holds every member's home.
} tier;

typedef struct {
    bounds box;
    uint32_t bucket;
    uint32_t tier : 4;
    uint32_t row : 28; ///< Tells it from the cells of other rows that share its bucket.
} home;

/// Cuts space into blocks of many cells, which are numbered row by row and wound round a few zones.
/// A body is in the block that holds the low corner of its home.
typedef struct {
    vec corner, scale;
    uint32_t strides[DIM];
    uint32_t zone_mask;
} zoning;

typedef struct {
    tier tiers[MAX_TIERS]; ///< By rising size. The last is a list of whatever fits no other.
    uint32_t tier_count;
    float crowd_stride; ///< The longest move that suits the fullest tier.
    ARRAY(home) homes;  ///< One for each body.
    zoning zoning;
    ARRAY(uint16_t) zones; ///< Each body's, if there is more than one.
    ARRAY(bucket) buckets;
    uint32_t free_bucket;
    size_t tuned_for; ///< The number of bodies at the last tuning.
    bool is_in_order; ///< The bodies have been renumbered since then.
    size_t refiled;   ///< Since then.
    float leeway;     ///< `index_search` also finds what is this many overhangs outside its home.
} body_index;

/// A body that has a new home, and is still in the bucket of its old one.
typedef struct {
    uint32_t member, old_bucket, new_bucket;
    uint16_t old_tier, new_tier;
} relocation;

#define index_reserve NAME(index_reserve)
/// Makes room for `count` bodies. No other function here allocates.
bool index_reserve(heap *h, body_index *index, size_t count);

#define index_release NAME(index_release)
void index_release(heap *h, body_index *index);

#define index_tune NAME(index_tune)
/// Fits the tiers to the sizes and spacing of the bodies, and files them all afresh.
void index_tune(body_index *index, const leg *legs, size_t count);

#define index_needs_tuning NAME(index_needs_tuning)
bool index_needs_tuning(const body_index *index);

#define index_append NAME(index_append)
/// Files the last of `count` bodies.
void index_append(body_index *index, const leg *legs, size_t count);

#define index_remove NAME(index_remove)
/// Takes a body out, and gives its number to the last body.
void index_remove(body_index *index, uint32_t member);

#define index_swap NAME(index_swap)
/// Exchanges two bodies' numbers.
void index_swap(body_index *index, uint32_t one, uint32_t other);

#define index_is_thronged NAME(index_is_thronged)
/// Whether a body shares its bucket with many times more than tuning aims for.
bool index_is_thronged(const body_index *index, uint32_t member);

#define index_refile NAME(index_refile)
void index_refile(body_index *index, uint32_t member, bounds box, float reach);

#define index_rehome NAME(index_rehome)
/// The half of refiling that writes only the body's home and the struct itself, so that threads can
/// do it on copies of that.
void index_rehome(body_index *index, uint32_t member, bounds box, float reach, relocation *move);

#define index_relink NAME(index_relink)
/// The other half, for the moves that were made on `copy`.
void index_relink(body_index *index, const body_index *copy, const relocation *moves, size_t count);

#define index_zone_count NAME(index_zone_count)
/// How many zones suit `count` bodies in blocks of about `each`.
uint32_t index_zone_count(size_t count, size_t each);

#define index_zone NAME(index_zone)
/// Lays out blocks that hold about `each` bodies. Tuning goes back to one zone.
void index_zone(body_index *index, size_t each);

#define index_widest_range NAME(index_widest_range)
/// No less than any edge of any body's `index_range_of`.
float index_widest_range(const body_index *index);

#define index_renumber NAME(index_renumber)
/// Numbers the bodies zone by zone, so that neighbours are near each other in memory; `order` gets
/// the old number of each. `starts` is scratch for two more numbers than there are zones. The
/// caller must put `homes` in that order.
void index_renumber(body_index *index, uint32_t *order, uint32_t *starts);

#define index_search NAME(index_search)
/// Lists every body whose box overlaps `box`, among others, and some perhaps twice. Returns the
/// length of the list, which is whole only if BUCKET_SIZE less than `capacity`.
size_t index_search(const body_index *index, bounds box, uint32_t *found, size_t capacity);

/// May lower `*limit`.
typedef void member_visitor(void *context, uint32_t member, double *limit);

#define index_visit NAME(index_visit)
/// Offers every body whose box is touched by `box` as that moves by up to `*limit` times `move`,
/// among others. If it does not move, none comes twice.
void index_visit(const body_index *index, bounds box, dvec move, double *limit,
                 member_visitor *visit, void *context);

#define index_visit_nearest NAME(index_visit_nearest)
/// Offers every body within `*range` of a point, among others and perhaps often. It starts with the
/// near ones, so that a visitor which lowers the range sees few.
void index_visit_nearest(const body_index *index, vec point, double *range, member_visitor *visit,
                         void *context);

/// Steps by irrational parts of the table keep rows of cells apart.
static const uint32_t row_turns[2] = {0x9E3779B9u, 0x6A09E667u};

/// A row of cells is a run of buckets.
ALWAYS_INLINE uint32_t row_start(const tier *t, uint32_t y, uint32_t z)
{
    return (uint32_t)((uint64_t)(y * row_turns[0] + z * row_turns[1]) * (t->bucket_mask + 1) >> 32);
}

/// Prefetches the buckets round a body's own or, given `legs`, some of their members' legs.
ALWAYS_INLINE void index_prefetch_around(const body_index *index, uint32_t member, const leg *legs)
{
    enum { LAYERS = DIM > 2 ? 3 : 1 };
    const home *h = &index->homes.items[member];
    const tier *t = &index->tiers[h->tier];
    UNROLL
    for (uint32_t row = 0; row < 3 * LAYERS; row++) {
        uint32_t middle =
            h->bucket - t->first_bucket + row_start(t, row % 3 - 1, row / 3 - LAYERS / 2);
        UNROLL
        for (uint32_t x = 0; x < 3; x++) {
            const bucket *b =
                &index->buckets.items[t->first_bucket + ((middle + x - 1) & t->bucket_mask)];
            if (legs == NULL)
                prefetch(b);
            else
                prefetch(&legs[b->members[0]]), prefetch(&legs[b->members[2]]);
        }
    }
}

/// Says that a body is now somewhere within `box`.
ALWAYS_INLINE void index_update(body_index *index, uint32_t member, bounds box, float reach)
{
    if (UNLIKELY(!bounds_contain(index->homes.items[member].box, box)))
        index_refile(index, member, box, reach);
}

ALWAYS_INLINE uint32_t block_along(const zoning *z, vec point, int axis)
{
    float along = (AXES(point)[axis] - AXES(z->corner)[axis]) * AXES(z->scale)[axis];
    return (uint32_t)(int32_t)min_float(max_float(along, 0), 0x1p30f);
}

ALWAYS_INLINE uint16_t zone_at(const zoning *z, vec point)
{
    uint32_t block = 0;
    FOR_EACH_AXIS (k)
        block += block_along(z, point, k) * z->strides[k];
    return (uint16_t)(block & z->zone_mask);
}

/// Where a body may be, and still be found by `index_search`.
ALWAYS_INLINE bounds index_range_of(const body_index *index, uint32_t member)
{
    const home *h = &index->homes.items[member];
    const tier *t = &index->tiers[h->tier];
    return t->bucket_mask == 0 ? (bounds){vec_splat(-INFINITY), vec_splat(INFINITY)}
                               : bounds_grow(h->box, index->leeway * t->overhang);
}

/// How far a body can move with a box that fits its tier and is cheap to search for.
ALWAYS_INLINE float index_stride(const body_index *index, uint32_t member, float reach)
{
    float overhang = index->tiers[index->homes.items[member].tier].overhang;
    float room = max_float(1.95f * (overhang - reach), reach / 4);
    return min_float(room, max_float(index->crowd_stride, reach));
}

ALWAYS_INLINE bounds bounds_at_origin(const leg *l)
{
    return bounds_grow((bounds){l->origin, l->origin}, l->reach);
}
