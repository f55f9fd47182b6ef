// Culls LANES items at once. A lane decides only where its roundings cannot matter, so the list is
// the same as the exact tests would give.
#include "region/region.h"

#include "simd/lanes.h"

// Of an item's coordinates: more than the roundings of its height above a plane can add up to.
static const float doubt = 0x1p-20f;

typedef struct {
    lanes centre[4]; ///< Has room for a whole quad.
    lanes half[DIM], radius;
    lanes size;       ///< At least the magnitude of any of its numbers.
    lane_mask proper; ///< No extent is negative.
} item_lanes;

ALWAYS_INLINE void load_quads(const void *first, size_t stride, size_t offset, lanes out[4])
{
    const float *from[LANES];
    UNROLL
    for (size_t k = 0; k < LANES; k++)
        from[k] = (const float *)first + k * stride;
    lanes_load_quads(from, offset, out);
}

/// Reads into the item after the last lane's.
ALWAYS_INLINE item_lanes load_items(const cull_job *job, cull_kind kind, size_t first)
{
    lanes zero = lanes_splat(0), one_half = lanes_splat(0.5f);
    item_lanes items = {.radius = kind == CULL_BALLS ? lanes_load(job->radii + first) : zero};
    items.size = items.radius;
    items.proper = lanes_less_equal(zero, items.radius);
    if (kind == CULL_BOXES) {
        lanes sides[2 * DIM];
        load_quads(job->boxes + first, 2 * DIM, 2 * DIM - 4, sides + 2 * DIM - 4);
        load_quads(job->boxes + first, 2 * DIM, 0, sides);
        FOR_EACH_AXIS (k) {
            items.centre[k] = lanes_multiply(lanes_add(sides[DIM + k], sides[k]), one_half);
            items.half[k] = lanes_multiply(lanes_subtract(sides[DIM + k], sides[k]), one_half);
            items.size = lanes_add(items.size, items.half[k]);
            items.proper = mask_and(items.proper, lanes_less_equal(sides[k], sides[DIM + k]));
        }
    } else {
        load_quads(job->centres + first, DIM, 0, items.centre);
    }
    FOR_EACH_AXIS (k)
        items.size = lanes_add(items.size, lanes_abs(items.centre[k]));
    return items;
}

/// A bit for each lane. One that has neither is left to the exact test.
typedef struct {
    uint32_t kept, dropped;
} verdicts;

/// An item is dropped if it lies wholly in front of a plane. Otherwise it could miss the region
/// only by slipping past an edge, which it cannot if its centre is inside or it crosses just one
/// plane.
ALWAYS_INLINE verdicts judge(const region *r, cull_kind kind, const item_lanes *items)
{
    lanes lowest = lanes_splat(-INFINITY);
    lanes bottom = lowest, centre = lowest, top = lowest, second_top = lowest;
    for (size_t i = 0; i < r->plane_count; i++) {
        const plane *p = &r->planes[i];
        lanes along = lanes_splat(0), reach = items->radius;
        FOR_EACH_AXIS (k) {
            lanes normal = lanes_splat(((const float *)&p->normal)[k]);
            lanes term = lanes_multiply(normal, items->centre[k]);
            along = k == 0 ? term : lanes_add(along, term);
            if (kind == CULL_BOXES)
                reach = lanes_add(reach, lanes_multiply(lanes_abs(normal), items->half[k]));
        }
        lanes height = lanes_subtract(along, lanes_splat(p->offset));
        centre = lanes_max(height, centre);
        if (kind != CULL_POINTS) {
            bottom = lanes_max(lanes_subtract(height, reach), bottom);
            second_top = lanes_max(lanes_min(lanes_add(height, reach), top), second_top);
            top = lanes_max(lanes_add(height, reach), top);
        }
    }
    if (kind == CULL_POINTS)
        bottom = centre;

    lanes margin = lanes_add(lanes_multiply(items->size, lanes_splat(doubt)), lanes_splat(FLT_MIN));
    lanes worst = lanes_max(bottom, lanes_min(centre, second_top));
    lane_mask modest = lanes_less(items->size, lanes_splat(CAROM_MAX_MAGNITUDE / 2));
    uint32_t valid = mask_bits(mask_and(items->proper, modest));
    return (verdicts){valid & mask_bits(lanes_less(lanes_add(worst, margin), lanes_splat(0))),
                      valid & mask_bits(lanes_less(margin, bottom))};
}

static NEVER_INLINE carom_status keep_one_by_one(const region *r, cull_job *job, size_t first,
                                                 verdicts v)
{
    for (uint32_t left = ~v.dropped & lanes_first(LANES); left != 0; left &= left - 1) {
        uint32_t lane = lowest_bit(left);
        if (v.kept >> lane & 1)
            keep_index(job, first + lane);
        else
            TRY(cull_one(r, job, first + lane));
    }
    return CAROM_OK;
}

ALWAYS_INLINE carom_status cull_kind_of(const region *r, cull_job *job, cull_kind kind)
{
    size_t first = 0;
    for (; job->count - first > LANES; first += LANES) {
        item_lanes items = load_items(job, kind, first);
        verdicts v = judge(r, kind, &items);
        if ((v.kept | v.dropped) == lanes_first(LANES) &&
            job->kept_count + LANES <= job->capacity) {
            ints_compress(job->kept + job->kept_count, v.kept, ints_counting_from((uint32_t)first));
            job->kept_count += lanes_counted(v.kept);
        } else {
            TRY(keep_one_by_one(r, job, first, v));
        }
    }
    for (; first < job->count; first++)
        TRY(cull_one(r, job, first));
    return CAROM_OK;
}

static carom_status cull(const region *r, cull_job *job)
{
    if (job->kind == CULL_POINTS)
        return cull_kind_of(r, job, CULL_POINTS);
    if (job->kind == CULL_BALLS)
        return cull_kind_of(r, job, CULL_BALLS);
    return cull_kind_of(r, job, CULL_BOXES);
}

const cull_kernels KERNELS(cull_kernels) = {cull};
