// Boxes in vector lanes, for kernels.
#pragma once

#include "broad/box_list.h"
#include "broad/pair_sink.h"
#include "simd/lanes.h"

/// The minimum on each axis, then the maximum.
typedef struct {
    lanes side[2 * DIM];
} box_lanes;

/// Reads `2 * DIM` floats from each lane's address. In 3D the two quads overlap.
ALWAYS_INLINE box_lanes gather_boxes(const float *const from[LANES])
{
    box_lanes b;
    lanes_load_quads(from, 2 * DIM - 4, b.side + 2 * DIM - 4);
    lanes_load_quads(from, 0, b.side);
    return b;
}

/// The boxes from `place` on, and their ids. Lanes past the end repeat the last.
ALWAYS_INLINE box_lanes load_boxes(box_list list, uint32_t place, int_lanes *ids)
{
    const float *from[LANES];
    if (list.ids == NULL && list.count - place >= LANES) {
        UNROLL
        for (uint32_t k = 0; k < LANES; k++)
            from[k] = (const float *)(list.boxes + list.first + place + k);
        *ids = ints_counting_from(list.first + place);
        return gather_boxes(from);
    }
    if (list.count - place >= LANES) {
        const uint32_t *listed = list.ids + list.first + place;
        UNROLL
        for (uint32_t k = 0; k < LANES; k++)
            from[k] = (const float *)&list.boxes[listed[k]];
        *ids = ints_load(listed);
        return gather_boxes(from);
    }
    uint32_t numbers[LANES];
    for (uint32_t k = 0; k < LANES; k++) {
        numbers[k] = list_id(list, (uint32_t)min_size(place + k, list.count - 1));
        from[k] = (const float *)&list.boxes[numbers[k]];
    }
    *ids = ints_load(numbers);
    return gather_boxes(from);
}

ALWAYS_INLINE box_lanes splat_box(bounds box)
{
    box_lanes b;
    FOR_EACH_AXIS (k) {
        b.side[k] = lanes_splat(AXES(box.min)[k]);
        b.side[DIM + k] = lanes_splat(AXES(box.max)[k]);
    }
    return b;
}

ALWAYS_INLINE lane_mask boxes_overlap(const box_lanes *a, const box_lanes *b)
{
    lane_mask all = lanes_less_equal(a->side[0], b->side[DIM]);
    FOR_EACH_AXIS (k) {
        all = mask_and(all, lanes_greater_equal(a->side[DIM + k], b->side[k]));
        if (k > 0)
            all = mask_and(all, lanes_less_equal(a->side[k], b->side[DIM + k]));
    }
    return all;
}

/// Appends the lanes in `bits` at `count`, and returns the new count. The caller flushes.
ALWAYS_INLINE size_t append_pairs(pair_batch *batch, size_t count, uint32_t bits, int_lanes a,
                                  int_lanes b)
{
    ints_compress(batch->a + count, bits, a);
    ints_compress(batch->b + count, bits, b);
    return count + lanes_counted(bits);
}

ALWAYS_INLINE size_t flush_if_full(pair_batch *batch, size_t count)
{
    if (!UNLIKELY(count >= BATCH_SIZE))
        return count;
    batch->count = count;
    batch_flush(batch);
    return 0;
}
