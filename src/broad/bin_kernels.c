// A ring's first pass: cuts boxes into pieces, several at a time, and bins them by chunk.
#include "broad/ring_lanes.h"

enum { BLOCK = 512, STAGE_SIZE = 256, STAGE_ROOM = STAGE_SIZE + 2 * LANES };

/// Pieces that have been cut, several at a time, and wait to be binned one by one.
typedef struct {
    uint32_t key[STAGE_ROOM], chunk[STAGE_ROOM], id[STAGE_ROOM];
} stage;

typedef struct {
    int_lanes low[3], extra[3]; ///< The first cell on each axis, and how many more.
    int_lanes turn, ids;
} cell_lanes;

static bool open_page(binner *b, bin *full)
{
    if (b->next_page == b->end_page)
        return !(b->overflowed = true);
    b->earlier_page[b->next_page] = (full->next_piece - 1) / PAGE_PIECES;
    full->next_piece = b->next_page++ * PAGE_PIECES;
    full->pages++;
    return true;
}

/// Bins the `count` staged pieces from `first` on.
ALWAYS_INLINE bool bin_group(const stage *s, size_t first, size_t count, binner *b)
{
    bin *targets[GROUP];
    uint32_t places[GROUP];
    UNROLL
    for (size_t k = 0; k < count; k++)
        targets[k] = &b->bins[s->chunk[first + k]];
    UNROLL
    for (size_t k = 0; k < count; k++) {
        if (UNLIKELY(targets[k]->next_piece % PAGE_PIECES == 0) && !open_page(b, targets[k]))
            return false;
        places[k] = targets[k]->next_piece++;
    }
    piece *pieces = b->pieces;
    bounds *copies = b->copies;
    const bounds *boxes = b->boxes;
    UNROLL
    for (size_t k = 0; k < count; k++)
        pieces[places[k]] = (piece){s->key[first + k], s->id[first + k]};
    UNROLL
    for (size_t k = 0; k < count && copies != NULL; k++) {
        copies[places[k]] = boxes[s->id[first + k]];
        prefetch(&copies[places[k] + 4]);
        prefetch(&pieces[places[k] + 8]);
    }
    return true;
}

/// With a single chunk, pages follow each other and there is nothing to scatter.
static void bin_in_order(const stage *s, size_t count, binner *b)
{
    bin *only = b->bins;
    size_t pages = (pieces_in_bin(*only) + count + PAGE_PIECES - 1) / PAGE_PIECES;
    uint32_t first = b->first_page * PAGE_PIECES + pieces_in_bin(*only);
    for (; only->pages < pages; only->next_piece += PAGE_PIECES)
        if (!open_page(b, only))
            return;
    only->next_piece = first + (uint32_t)count;
    piece *restrict pieces = b->pieces + first;
    for (size_t k = 0; k < count; k++)
        pieces[k] = (piece){s->key[k], s->id[k]};
}

static void bin_stage(const ring_plan *plan, const stage *s, size_t count, binner *b)
{
    if (chunk_count(plan) == 1) {
        bin_in_order(s, count, b);
        return;
    }
    size_t k = 0;
    while (k + GROUP <= count && bin_group(s, k, GROUP, b))
        k += GROUP;
    while (k < count && bin_group(s, k, 1, b))
        k++;
}

ALWAYS_INLINE size_t stage_lanes(stage *s, size_t count, uint32_t bits, int_lanes key,
                                 int_lanes chunk, int_lanes id)
{
    ints_compress(s->key + count, bits, key);
    ints_compress(s->chunk + count, bits, chunk);
    ints_compress(s->id + count, bits, id);
    return count + lanes_counted(bits);
}

/// Stages the piece in each box's strip number (y, z), cut in two where it runs out of its chunk.
ALWAYS_INLINE size_t cut_strip(const ring_plan *plan, const cell_lanes *c, uint32_t y, uint32_t z,
                               uint32_t bits, bool all_lanes, stage *s, size_t count)
{
    int_lanes turn = ints_add(c->turn, ints_splat(y * strip_turns[1] + z * strip_turns[2]));
    int_lanes place = ints_add(c->low[0], ints_shift_right(turn, 32 - plan->ring_bits));
    int_lanes last = ints_splat((1u << plan->chunk_bits) - 1),
              chunks = ints_splat(chunk_count(plan) - 1);
    int_lanes bucket = ints_and(place, last), room = ints_subtract(last, bucket);
    int_lanes chunk = ints_shift_right(place, plan->chunk_bits);

    int_lanes strip =
        ints_and(ints_add(c->low[1], ints_splat(y)), ints_splat((1u << KEY_STRIP_BITS) - 1));
    strip = ints_or(strip, ints_shift_left(ints_add(c->low[2], ints_splat(z)), KEY_STRIP_BITS));
    int_lanes tail = ints_and(ints_shift_left(strip, KEY_STRIP_SHIFT), ints_splat(KEY_STRIP));
    tail = ints_or(tail, ints_splat((y > 0 ? 2u : 0) | (z > 0 ? 4u : 0)));

    int_lanes key = ints_or(ints_shift_left(bucket, KEY_BUCKET_SHIFT),
                            ints_shift_left(ints_min(c->extra[0], room), KEY_SPAN_SHIFT));
    if (all_lanes) {
        ints_store(s->key + count, ints_or(key, tail));
        ints_store(s->chunk + count, ints_and(chunk, chunks));
        ints_store(s->id + count, c->ids);
        count += LANES;
    } else {
        count = stage_lanes(s, count, bits, ints_or(key, tail), ints_and(chunk, chunks), c->ids);
    }
    bits &= mask_bits(ints_less(room, c->extra[0]));
    if (UNLIKELY(bits != 0)) {
        int_lanes one = ints_splat(1), rest = ints_subtract(c->extra[0], ints_add(room, one));
        key = ints_or(ints_shift_left(rest, KEY_SPAN_SHIFT), ints_or(tail, one));
        count = stage_lanes(s, count, bits, key, ints_and(ints_add(chunk, one), chunks), c->ids);
    }
    return count;
}

ALWAYS_INLINE int_lanes cells_on_axis(const ring_plan *plan, int axis, lanes x)
{
    x = lanes_max(lanes_multiply(x, lanes_splat(plan->scale[axis])),
                  lanes_splat(-plan->limit[axis]));
    return ints_truncate(lanes_min(x, lanes_splat(plan->limit[axis])));
}

/// Returns the bits of the boxes that fit the ring.
ALWAYS_INLINE uint32_t find_cells(const ring_plan *plan, box_list list, uint32_t place,
                                  cell_lanes *c)
{
    box_lanes boxes = load_boxes(list, place, &c->ids);
    int_lanes zero = ints_splat(0), excess = c->turn = c->low[2] = c->extra[2] = zero;
    lane_mask valid = boxes_overlap(&boxes, &boxes); // False only for NaN or inverted bounds.
    FOR_EACH_AXIS (k) {
        c->low[k] = cells_on_axis(plan, k, boxes.side[k]);
        c->extra[k] = ints_subtract(cells_on_axis(plan, k, boxes.side[DIM + k]), c->low[k]);

        // The limits are powers of two, so whatever is past one has a bit set above it.
        int_lanes too_wide =
            ints_and(c->extra[k], ints_splat(~(uint32_t)(k == 0 ? MAX_SPAN : MAX_STRIPS - 1)));
        int_lanes too_far = ints_and(ints_add(c->low[k], ints_splat(FARTHEST_CELL / 2)),
                                     ints_splat(~(uint32_t)(FARTHEST_CELL - 1)));
        excess = ints_or(excess, ints_or(too_wide, too_far));
        if (k > 0)
            c->turn = ints_add(c->turn, ints_multiply(c->low[k], ints_splat(strip_turns[k])));
    }
    return mask_bits(mask_and(valid, ints_equal(excess, zero)));
}

static void note_misfits(binner *b, uint32_t first, uint32_t bits)
{
    for (; bits != 0; bits &= bits - 1, b->misfit_count++)
        if (b->misfit_count < b->misfits->capacity)
            b->misfits->items[b->misfit_count] = first + lowest_bit(bits);
}

ALWAYS_INLINE uint32_t reaching(const cell_lanes *c, int axis, uint32_t strip)
{
    return mask_bits(ints_less(ints_splat(strip - 1), c->extra[axis]));
}

ALWAYS_INLINE size_t bin_if_full(const ring_plan *plan, const stage *s, size_t count, binner *b)
{
    if (!UNLIKELY(count >= STAGE_SIZE))
        return count;
    bin_stage(plan, s, count, b);
    return 0;
}

/// Cuts each box's piece in its first strip, and lists in `wide` those that reach further strips.
ALWAYS_INLINE size_t cut_first_strips(const ring_plan *plan, box_list list, bool has_more,
                                      uint32_t base, stage *s, size_t count, box_list *wide,
                                      uint32_t *wide_ids, binner *b)
{
    uint32_t wide_count = 0;
    for (uint32_t place = 0; place < list.count; place += LANES) {
        // The processor's own prefetcher starts again at every page.
        for (size_t k = 0; k < LANES && list.ids == NULL && has_more;
             k += HEAP_ALIGNMENT / sizeof(bounds))
            prefetch(&list.boxes[list.first + BLOCK + place + k]);
        cell_lanes c;
        uint32_t real = lanes_first(list.count - place),
                 bits = find_cells(plan, list, place, &c) & real;
        if (UNLIKELY(bits != lanes_first(LANES))) {
            note_misfits(b, base + place, real & ~bits);
            count = cut_strip(plan, &c, 0, 0, bits, false, s, count);
        } else {
            count = cut_strip(plan, &c, 0, 0, lanes_first(LANES), true, s, count);
        }
        bits &= mask_bits(ints_less(ints_splat(0), ints_or(c.extra[1], c.extra[2])));
        ints_compress(wide_ids + wide_count, bits, c.ids);
        wide_count += lanes_counted(bits);
        count = bin_if_full(plan, s, count, b);
    }
    *wide = (box_list){list.boxes, wide_ids, 0, wide_count};
    return count;
}

ALWAYS_INLINE size_t cut_further_strips(const ring_plan *plan, box_list wide, stage *s,
                                        size_t count, binner *b)
{
    for (uint32_t place = 0; place < wide.count; place += LANES) {
        cell_lanes c;
        find_cells(plan, wide, place, &c);
        for (uint32_t z = 0, in_z = lanes_first(wide.count - place); in_z != 0;
             in_z &= reaching(&c, 2, ++z))
            for (uint32_t y = z == 0, in_y = in_z & reaching(&c, 1, y); in_y != 0;
                 in_y &= reaching(&c, 1, ++y))
                count = bin_if_full(plan, s, cut_strip(plan, &c, y, z, in_y, false, s, count), b);
    }
    return count;
}

// Few boxes cross into a second strip. Gathering those first keeps the lanes full for them too.
static void cut_and_bin(const ring_plan *given, box_list list, uint32_t base, binner *b)
{

    const ring_plan plan = *given;
    stage s;
    size_t count = 0;
    for (uint32_t first = 0; first < list.count && !b->overflowed; first += BLOCK) {
        uint32_t wide_ids[BLOCK + LANES];
        box_list block = list_part(list, first, (uint32_t)min_size(BLOCK, list.count - first)),
                 wide;
        count = cut_first_strips(&plan, block, list.count - first >= 2 * BLOCK, base + first, &s,
                                 count, &wide, wide_ids, b);
        count = cut_further_strips(&plan, wide, &s, count, b);
    }
    bin_stage(&plan, &s, count, b);
}

const bin_kernels KERNELS(bin_kernels) = {cut_and_bin};
