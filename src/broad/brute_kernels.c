#include "broad/brute.h"

#include "broad/box_lanes.h"

static uint32_t first_bad(box_list list)
{
    for (uint32_t place = 0; place < list.count; place += LANES) {
        int_lanes ids;
        box_lanes b = load_boxes(list, place, &ids);
        uint32_t bad = ~mask_bits(boxes_overlap(&b, &b)) & lanes_first(LANES);
        if (UNLIKELY(bad != 0))
            return place + lowest_bit(bad);
    }
    return list.count;
}

/// In one list, a box meets only the lanes that come after it.
ALWAYS_INLINE void test_all(box_list many, box_list few, bool one_list, pair_batch *batch)
{
    size_t count = batch->count;
    for (uint32_t place = 0; place < many.count && !sink_is_over_limit(batch->sink);
         place += LANES) {
        int_lanes ids;
        box_lanes b = load_boxes(many, place, &ids);
        uint32_t real = lanes_first(many.count - place);
        uint32_t end = one_list ? (uint32_t)min_size(place + LANES, few.count) : few.count;
        for (uint32_t k = 0; k < end; k++) {
            uint32_t id = list_id(few, k);
            box_lanes other = splat_box(few.boxes[id]);
            uint32_t bits = mask_bits(boxes_overlap(&b, &other)) & real;
            if (one_list && k >= place)
                bits &= ~lanes_first(k - place + 1);
            if (bits != 0)
                count = flush_if_full(batch, append_pairs(batch, count, bits, ints_splat(id), ids));
        }
    }
    batch->count = count;
}

static void within(box_list list, pair_batch *batch) { test_all(list, list, true, batch); }

static void between(box_list many, box_list few, pair_batch *batch)
{
    test_all(many, few, false, batch);
}

const brute_kernels KERNELS(brute_kernels) = {first_bad, within, between};
