// One of each kind of object for random calls to work on, and a place for whatever they give back.
#pragma once

#include "faults/arguments.h"
#include "support/failing_allocator.h"

typedef struct {
    allocation_log log;
    carom_simd simd;
    carom_broad_method method;
    // The last of each pool is made and destroyed, but never used, so that it can be replaced.
    NAME(level) * levels[POOL_SIZE + 1];
    NAME(hull) * hulls[POOL_SIZE + 1];
    NAME(region) * regions[POOL_SIZE + 1];
    size_t level_count, hull_count, region_count;
    NAME(world) * world;
    carom_body ids[MOST_IDS]; ///< Many are stale, or are another world's.
    size_t id_count;
    NAME(broad) * broad;
    NAME(box_set) * set;
    NAME(mover) mover;
    unsigned char snapshot[1 << 16];
    size_t snapshot_size;
} workshop;

typedef struct {
    size_t count;
    bool flag;
    carom_placement placement;
    uint32_t indices[MOST_ITEMS];
    carom_body ids[MOST_ITEMS];
    vec points[MOST_ITEMS];
    NAME(hit) hits[MOST_ITEMS];
    NAME(nearest) nearest;
    NAME(level_contact) level_contacts[MOST_ITEMS];
    NAME(world_hit) world_hit;
    NAME(world_contact) world_contacts[MOST_ITEMS];
    NAME(mover_touch) touches[MOST_ITEMS];
    NAME(mover_crossing) crossings[MOST_ITEMS];
    NAME(gap) gap;
    NAME(meeting) meeting;
    NAME(clipped_segment) part;
    uint64_t digest; ///< Of the numbers that have been noted.
} results;

typedef carom_status caller(workshop *w, const arguments *a, uint32_t which, results *out);

/// No result may be infinite or NaN.
static inline void note_floats(results *out, const void *first, const void *end)
{
    for (const float *number = first; number != end; number++) {
        if (!isfinite(*number))
            fail_msg("a result is %g", *number);
        out->digest = scramble(out->digest + float_bits(*number));
    }
}

/// Notes the fields of a struct from `first` to `last`, which are all floats.
#define NOTE(out, item, first, last) note_floats(out, &(item).first, &(item).last + 1)

static inline void note_vec(results *out, vec v) { note_floats(out, &v, &v + 1); }

static inline void note_results(results *out)
{
    note_floats(out, out->points, out->points + MOST_ITEMS);
    for (size_t k = 0; k < MOST_ITEMS; k++) {
        NOTE(out, out->hits[k], fraction, safe_position);
        NOTE(out, out->level_contacts[k].manifold, depth, depths);
        NOTE(out, out->world_contacts[k], distance, normal);
        NOTE(out, out->touches[k], fraction, velocity);
        NOTE(out, out->crossings[k], fraction, fraction);
    }
    NOTE(out, out->nearest, point, weights);
    NOTE(out, out->world_hit, fraction, safe_position);
    NOTE(out, out->gap, distance, on_second);
    NOTE(out, out->meeting, fraction, normal);
    NOTE(out, out->part, enter, to);
    out->digest = scramble(out->digest + 8 * out->count + 2 * out->placement + out->flag);
}

static inline NAME(level) * pick_level(const workshop *w, uint32_t pick)
{
    return w->level_count > 0 ? w->levels[pick % w->level_count] : NULL;
}

static inline const NAME(hull) * pick_hull(const workshop *w, uint32_t pick)
{
    return w->hull_count > 0 ? w->hulls[pick % w->hull_count] : NULL;
}

static inline const NAME(region) * pick_region(const workshop *w, uint32_t pick)
{
    return w->region_count > 0 ? w->regions[pick % w->region_count] : NULL;
}

/// Now and then it is no id at all.
static inline carom_body pick_body(const workshop *w, uint32_t pick)
{
    if (pick % 32 == 0 || w->id_count == 0)
        return pick % 64 ? scramble(pick) : CAROM_NO_BODY;
    return w->ids[pick / 32 % min_size(w->id_count, MOST_IDS)];
}

static inline NAME(shape) shape_of(const workshop *w, const arguments *a, int which)
{
    NAME(shape) shape = a->shapes[which];
    if (shape.kind == CAROM_SHAPE_HULL)
        shape.hull = pick_hull(w, a->picks[MOST_ITEMS - 1 - which]);
    return shape;
}

static inline void empty_spare_places(workshop *w)
{
    NAME(level_destroy)(w->levels[POOL_SIZE]);
    NAME(hull_destroy)(w->hulls[POOL_SIZE]);
    NAME(region_destroy)(w->regions[POOL_SIZE]);
    w->levels[POOL_SIZE] = NULL;
    w->hulls[POOL_SIZE] = NULL;
    w->regions[POOL_SIZE] = NULL;
}

/// Takes in whatever a call has made in the next place of a pool.
static inline void stock_pools(workshop *w)
{
    empty_spare_places(w);
    w->level_count += w->levels[w->level_count] != NULL;
    w->hull_count += w->hulls[w->hull_count] != NULL;
    w->region_count += w->regions[w->region_count] != NULL;
}

static inline void close_workshop(workshop *w)
{
    NAME(world_destroy)(w->world);
    NAME(broad_destroy)(w->broad);
    NAME(box_set_destroy)(w->set);
    for (size_t k = 0; k < POOL_SIZE; k++) {
        NAME(level_destroy)(w->levels[k]);
        NAME(hull_destroy)(w->hulls[k]);
        NAME(region_destroy)(w->regions[k]);
    }
    assert_int_equal(w->log.live_bytes, 0);
    free(w);
}
