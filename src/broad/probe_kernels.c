// Looks for one box of any size in a ring that was kept.
#include "broad/ring_lanes.h"

// A run along a strip is cut this short so that it cannot wind round and meet a box at both ends.
enum { LONGEST_RUN = (1 << MIN_RING_BITS) - MAX_SPAN - 1 };

typedef struct {
    const ring *ring;
    bounds box;
    box_lanes lanes;
    int32_t low[3];
    probe_visitor *visit;
    void *context;
} probe;

/// A box is met in every cell that both touch, and counts in the one at their common low corner.
ALWAYS_INLINE void visit_if_owned(const probe *p, size_t place, const int32_t cell[3],
                                  int32_t last_x)
{
    bounds box = piece_box(&p->ring->pieces, place);
    vec corner = vec_max(box.min, p->box.min);
    bool owned = true;
    FOR_EACH_AXIS (k) {
        int32_t own = cell_on_axis(&p->ring->plan, k, AXES(corner)[k]);
        owned &= (own >= cell[k]) & (own <= (k == 0 ? last_x : cell[k]));
    }
    if (owned)
        p->visit(p->context, p->ring->pieces.id[place]);
}

/// Searches from `cell` along its strip, within one chunk. Returns the last x that it covered.
ALWAYS_INLINE int32_t search_run(const probe *p, const int32_t cell[3], int32_t high_x)
{
    const ring *r = p->ring;
    uint32_t y = (uint32_t)cell[1], z = (uint32_t)cell[2], last = (1u << r->plan.chunk_bits) - 1;
    uint32_t bucket = bucket_of(&r->plan, cell);
    uint32_t extra = (uint32_t)min_size(min_size((uint32_t)(high_x - cell[0]), LONGEST_RUN - 1),
                                        last - (bucket & last));
    ownership own = ownership_of(ints_splat(y * strip_tag_steps[1] + z * strip_tag_steps[2]));
    uint32_t start = (bucket & last) << KEY_BUCKET_SHIFT;
    uint32_t limit = (start + (extra << KEY_BUCKET_SHIFT)) | ((1u << KEY_BUCKET_SHIFT) - 1);

    size_t place = r->first_piece[bucket];
    do {
        int_lanes keys = ints_load(r->pieces.key + place);
        box_lanes boxes = load_pieces(&r->pieces, place);
        lane_mask in_range = mask_and(ints_less(keys, ints_splat(limit)),
                                      ints_less(ints_splat(start), key_limits(keys)));
        uint32_t bits = mask_bits(
            mask_and(mask_and(in_range, owns_pair(own, keys)), boxes_overlap(&p->lanes, &boxes)));
        for (; bits != 0; bits &= bits - 1)
            visit_if_owned(p, place + lowest_bit(bits), cell, cell[0] + (int32_t)extra);
        place += LANES;
    } while (r->pieces.key[place] < limit);
    return cell[0] + (int32_t)extra;
}

/// Each box has exactly one piece with no flag set.
static void search_everything(const probe *p)
{
    const sorted_pieces *pieces = &p->ring->pieces;
    for (size_t place = 0; place + LANES <= p->ring->piece_count; place += LANES) {
        box_lanes boxes = load_pieces(pieces, place);
        lane_mask first = ints_equal(
            ints_and(ints_load(pieces->key + place), ints_splat(KEY_FLAGS)), ints_splat(0));
        for (uint32_t bits = mask_bits(mask_and(first, boxes_overlap(&p->lanes, &boxes)));
             bits != 0; bits &= bits - 1)
            p->visit(p->context, pieces->id[place + lowest_bit(bits)]);
    }
}

ALWAYS_INLINE void search_ring(const ring *r, bounds box, probe_visitor *visit, void *context)
{
    if (!bounds_overlap(box, r->extent))
        return;
    probe p = {.ring = r,
               .box = {vec_max(box.min, r->extent.min), vec_min(box.max, r->extent.max)},
               .lanes = splat_box(box),
               .visit = visit,
               .context = context};
    int32_t high[3] = {0};
    float cost = 1;
    FOR_EACH_AXIS (k) {
        p.low[k] = cell_on_axis(&r->plan, k, AXES(p.box.min)[k]);
        high[k] = cell_on_axis(&r->plan, k, AXES(p.box.max)[k]);
        cost *= (float)(high[k] - p.low[k] + (k == 0 ? PROBE_COST : 1));
    }
    if (UNLIKELY(cost > (float)r->piece_count)) {
        search_everything(&p);
        return;
    }
    int32_t cell[3];
    for (cell[2] = p.low[2]; cell[2] <= high[2]; cell[2]++)
        for (cell[1] = p.low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[0] = p.low[0]; cell[0] <= high[0];)
                cell[0] = search_run(&p, cell, high[0]) + 1;
}

typedef struct {
    pair_batch *batch;
    uint32_t id;
} pairing;

static void add_pair(void *context, uint32_t id)
{
    const pairing *p = context;
    batch_add(p->batch, p->id, id);
}

static void probe_pairs(const ring *r, box_list list, pair_batch *batch)
{
    for (uint32_t place = 0; place < list.count && !sink_is_over_limit(batch->sink); place++) {
        prefetch_probes(r, list, place);
        pairing p = {batch, list_id(list, place)};
        search_ring(r, list.boxes[p.id], add_pair, &p);
    }
}

static void probe_visit(const ring *r, bounds box, probe_visitor *visit, void *context)
{
    search_ring(r, box, visit, context);
}

const probe_kernels KERNELS(probe_kernels) = {probe_pairs, probe_visit};
