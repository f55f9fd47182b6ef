// A ring's first pass: cuts boxes into pieces, several at a time, and bins them by chunk.
#include "broad/ring_lanes.h"

// Longer blocks leave fewer vectors part empty, and take more of the cache.
enum { BLOCK = 512, BLOCK_ROOM = BLOCK + LANES };

// A key's lowest flag is for x, and the rest follow by axis.
ALWAYS_INLINE uint32_t not_first_flag(int axis) { return 1u << axis; }

/// What is left of some boxes, each from one of its strips on.
typedef struct {
    uint32_t turn[BLOCK_ROOM]; ///< How far round the ring it starts, of 2^32.
    uint32_t tail[BLOCK_ROOM]; ///< A key, but in place of the bucket, the strips left on each axis.
    uint32_t id[BLOCK_ROOM];
    size_t count;
} remnants;

/// Fills the last vector with remnants that reach no further.
ALWAYS_INLINE void close_remnants(remnants *r, size_t count)
{
    ints_store(r->turn + count, ints_splat(0));
    ints_store(r->tail + count, ints_splat(0));
    r->count = count;
}

ALWAYS_INLINE uint32_t strips_left_shift(int axis)
{
    return KEY_BUCKET_SHIFT + 4 * (uint32_t)(axis - 1);
}

static bool open_page(binner *b, bin *full, bool copied)
{
    if (b->next_page == b->end_page) {
        uint32_t first = b->overflowed ? b->store.page_count
                                       : atomic_fetch_add(b->pages_claimed, PAGES_PER_CLAIM);
        if (first + PAGES_PER_CLAIM > b->store.page_count)
            return !(b->overflowed = true);
        b->next_page = first;
        b->end_page = first + PAGES_PER_CLAIM;
    }
    b->store.earlier_page[b->next_page] = (full->next_piece - 1) / PAGE_PIECES;
    full->next_piece = b->next_page++ * PAGE_PIECES;
    full->pages++;
    prefetch_page(&b->store, (size_t)b->next_page * PAGE_PIECES, copied);
    return true;
}

ALWAYS_INLINE bool bin_group(binner *b, bin *bins, piece_store store, const uint32_t *chunks,
                             const piece *pieces, size_t count, bool copied)
{
    size_t places[GROUP];
    UNROLL
    for (size_t k = 0; k < count; k++)
        places[k] = chunks[k];
    UNROLL
    for (size_t k = 0; k < count; k++) {
        bin *target = &bins[places[k]];
        if (UNLIKELY(target->next_piece % PAGE_PIECES == 0) && !open_page(b, target, copied))
            return false;
        places[k] = target->next_piece++;
    }
    UNROLL
    for (size_t k = 0; k < count; k++) {
        char *to = stored_at(&store, places[k], copied);
        if (copied) {
            memcpy(to, &store.boxes[pieces[k].id], sizeof(bounds));
            memcpy(to + offsetof(copied_piece, piece), &pieces[k], sizeof(piece));
            prefetch(to + sizeof(copied_piece) + HEAP_ALIGNMENT - 1);
        } else {
            memcpy(to, &pieces[k], sizeof(piece));
        }
    }
    return true;
}

ALWAYS_INLINE void scatter(binner *b, const uint32_t *chunks, const piece *pieces, size_t count,
                           bool copied)
{
    const piece_store store = b->store;
    bin *bins = b->bins;
    size_t k = 0;
    while (k + GROUP <= count && bin_group(b, bins, store, chunks + k, pieces + k, GROUP, copied))
        k += GROUP;
    while (k < count && bin_group(b, bins, store, chunks + k, pieces + k, 1, copied))
        k++;
}

/// With a single chunk there is nothing to scatter.
static void bin_in_order(binner *b, const piece *pieces, size_t count)
{
    bin *only = b->bins;
    for (size_t first = 0, run; first < count; first += run) {
        if (only->next_piece % PAGE_PIECES == 0 && !open_page(b, only, false))
            return;
        run = min_size(count - first, PAGE_PIECES - only->next_piece % PAGE_PIECES);
        memcpy(stored_at(&b->store, only->next_piece, false), pieces + first, run * sizeof *pieces);
        only->next_piece += (uint32_t)run;
    }
}

static NEVER_INLINE void bin_pieces(const ring_plan *plan, binner *b, const uint32_t *chunks,
                                    const piece *pieces, size_t count)
{
    if (plan->copies_boxes)
        scatter(b, chunks, pieces, count, true);
    else if (chunk_count(plan) > 1)
        scatter(b, chunks, pieces, count, false);
    else
        bin_in_order(b, pieces, count);
}

/// Ends a piece with its chunk, and bins the rest of it at the start of the next.
static void cut_at_chunk_end(const ring_plan *plan, binner *b, uint32_t chunk, piece *whole)
{
    uint32_t beyond = last_bucket(whole->key) - (1u << plan->chunk_bits);
    uint32_t kept = whole->key & (KEY_STRIP | KEY_FLAGS);
    piece rest = {beyond << KEY_SPAN_SHIFT | kept | not_first_flag(0), whole->id};
    uint32_t next = (chunk + 1) % chunk_count(plan);
    whole->key -= (beyond + 1) << KEY_SPAN_SHIFT;
    bin_pieces(plan, b, &next, &rest, 1);
}

/// Bins each remnant's piece in the strip that it starts in.
static void bin_first_strips(const ring_plan *plan, const remnants *r, binner *b)
{
    uint32_t chunks[BLOCK_ROOM], overrunning[BLOCK_ROOM];
    piece pieces[BLOCK_ROOM];
    uint32_t turn_shift = 32 - plan->ring_bits, chunk_bits = plan->chunk_bits;
    int_lanes last = ints_splat((1u << chunk_bits) - 1);
    size_t count = r->count, overruns = 0;
    for (size_t k = 0; k < count; k += LANES) {
        int_lanes place = ints_shift_right(ints_load(r->turn + k), turn_shift);
        int_lanes bucket = ints_and(place, last);
        int_lanes tail = ints_and(ints_load(r->tail + k), ints_splat((1u << KEY_BUCKET_SHIFT) - 1));
        int_lanes keys = ints_or(ints_shift_left(bucket, KEY_BUCKET_SHIFT), tail);
        ints_store(chunks + k, ints_shift_right(place, chunk_bits));
        ints_store_pairs(&pieces[k].key, keys, ints_load(r->id + k));
        int_lanes end = ints_add(bucket, ints_shift_right(tail, KEY_SPAN_SHIFT));
        uint32_t bits = mask_bits(ints_less(last, end));
        for (; UNLIKELY(bits != 0); bits &= bits - 1)
            overrunning[overruns++] = (uint32_t)k + lowest_bit(bits);
    }
    for (size_t k = 0; k < overruns; k++)
        cut_at_chunk_end(plan, b, chunks[overrunning[k]], &pieces[overrunning[k]]);
    bin_pieces(plan, b, chunks, pieces, count);
}

ALWAYS_INLINE int_lanes tail_in_next_strip(int_lanes tail, int axis)
{
    int_lanes tag =
        ints_and(ints_add(tail, ints_splat(strip_tag_steps[axis])), ints_splat(KEY_STRIP));
    int_lanes rest = ints_subtract(ints_and(tail, ints_splat(~(uint32_t)KEY_STRIP)),
                                   ints_splat(1u << strips_left_shift(axis)));
    return ints_or(ints_or(rest, tag), ints_splat(not_first_flag(axis)));
}

/// Gives `to` what is left of `from` after one strip on an axis. They may be the same.
ALWAYS_INLINE void pass_strip(const remnants *from, int axis, remnants *to)
{
    int_lanes strips_left = ints_splat((MAX_STRIPS - 1u) << strips_left_shift(axis));
    size_t count = from->count, kept = 0;
    for (size_t k = 0; k < count; k += LANES) {
        int_lanes tail = ints_load(from->tail + k);
        uint32_t bits = mask_bits(ints_less(ints_splat(0), ints_and(tail, strips_left)));
        ints_compress(to->turn + kept, bits, ints_load(from->turn + k));
        ints_compress(to->id + kept, bits, ints_load(from->id + k));
        ints_compress(to->tail + kept, bits, tail);
        kept += lanes_counted(bits);
    }
    for (size_t k = 0; k < kept; k += LANES) {
        ints_store(to->turn + k, ints_add(ints_load(to->turn + k), ints_splat(strip_turns[axis])));
        ints_store(to->tail + k, tail_in_next_strip(ints_load(to->tail + k), axis));
    }
    close_remnants(to, kept);
}

ALWAYS_INLINE int_lanes cells_on_axis(const ring_plan *plan, int axis, lanes x)
{
    x = lanes_max(lanes_multiply(x, lanes_splat(plan->scale[axis])),
                  lanes_splat(-plan->limit[axis]));
    return ints_truncate(lanes_min(x, lanes_splat(plan->limit[axis])));
}

/// Works out where whole boxes start and how far they reach. Returns the bits of those that fit.
ALWAYS_INLINE uint32_t place_boxes(const ring_plan *plan, const box_lanes *boxes, int_lanes *turn,
                                   int_lanes *tail)
{
    int_lanes low[DIM], extra[DIM], zero = ints_splat(0), far = zero, tag = zero;
    lane_mask valid = lanes_less_equal(boxes->side[0], boxes->side[DIM]);
    FOR_EACH_AXIS (k) {
        low[k] = cells_on_axis(plan, k, boxes->side[k]);
        extra[k] = ints_subtract(cells_on_axis(plan, k, boxes->side[DIM + k]), low[k]);
        far = ints_or(far, ints_add(low[k], ints_splat(FARTHEST_CELL / 2)));
    }
    // The limits are powers of two, so whatever is past one has a bit set above it.
    int_lanes excess =
        ints_or(ints_shift_right(far, CELL_BITS), ints_shift_right(extra[0], SPAN_BITS));
    *turn = ints_shift_left(low[0], 32 - plan->ring_bits);
    *tail = ints_shift_left(extra[0], KEY_SPAN_SHIFT);
    UNROLL
    for (int k = 1; k < DIM; k++) {
        valid = mask_and(valid, lanes_less_equal(boxes->side[k], boxes->side[DIM + k]));
        excess = ints_or(excess, ints_shift_right(extra[k], STRIPS_BITS));
        tag = ints_add(tag, ints_shift_left(low[k], lowest_bit(strip_tag_steps[k])));
        *turn = ints_add(*turn, ints_multiply(low[k], ints_splat(strip_turns[k])));
        *tail = ints_or(*tail, ints_shift_left(extra[k], strips_left_shift(k)));
    }
    *tail = ints_or(*tail, ints_and(tag, ints_splat(KEY_STRIP)));
    return mask_bits(mask_and(valid, ints_equal(excess, zero)));
}

/// Appends the boxes of a list of at most LANES at `count`, and returns the new count. Those that
/// do not fit are noted instead, by their places from `base` on.
ALWAYS_INLINE size_t take_vector(const ring_plan *plan, box_list few, uint32_t base, remnants *r,
                                 size_t count, binner *b)
{
    int_lanes ids, turn, tail;
    box_lanes boxes = load_boxes(few, 0, &ids);
    uint32_t real = lanes_first(few.count), fits = real & place_boxes(plan, &boxes, &turn, &tail);
    if (UNLIKELY(fits != lanes_first(LANES))) {
        b->store.misfits[base / 32] |= (real & ~fits) << base % 32;
        b->misfit_count += lanes_counted(real & ~fits);
        ints_compress(r->turn + count, fits, turn);
        ints_compress(r->tail + count, fits, tail);
        ints_compress(r->id + count, fits, ids);
        return count + lanes_counted(fits);
    }
    ints_store(r->turn + count, turn);
    ints_store(r->tail + count, tail);
    ints_store(r->id + count, ids);
    return count + LANES;
}

/// Makes remnants of a block's whole boxes. It is followed by at least `ahead` more.
static NEVER_INLINE void take_block(const ring_plan *given, box_list block, size_t ahead,
                                    uint32_t base, remnants *r, binner *b)
{
    const ring_plan plan = *given;
    size_t count = 0;
    uint32_t place = 0;
    for (; block.ids == NULL && place + LANES <= block.count; place += LANES) {
        box_list few = {block.boxes, NULL, block.first + place, LANES};
        // The processor's own prefetcher starts again at every page.
        prefetch_bytes(&block.boxes[few.first + ahead], LANES * sizeof(bounds));
        count = take_vector(&plan, few, base + place, r, count, b);
    }
    for (; place < block.count; place += LANES) {
        box_list few = list_part(block, place, (uint32_t)min_size(LANES, block.count - place));
        count = take_vector(&plan, few, base + place, r, count, b);
    }
    close_remnants(r, count);
}

static void bin_along_y(const ring_plan *plan, const remnants *whole, binner *b)
{
    remnants rest;
    for (const remnants *r = whole; r->count > 0; r = &rest) {
        bin_first_strips(plan, r, b);
        pass_strip(r, 1, &rest);
    }
}

// Few boxes cross into a second strip. Gathering those after each strip keeps the lanes full.
static void cut_and_bin(const ring_plan *plan, box_list list, uint32_t base, binner *b)
{
    for (uint32_t first = 0; first < list.count && !b->overflowed; first += BLOCK) {
        remnants r;
        box_list block = list_part(list, first, (uint32_t)min_size(BLOCK, list.count - first));
        take_block(plan, block, min_size(BLOCK, list.count - first - block.count), base + first, &r,
                   b);
        bin_along_y(plan, &r, b);
        while (DIM > 2 && r.count > 0) {
            pass_strip(&r, 2, &r);
            bin_along_y(plan, &r, b);
        }
    }
}

const bin_kernels KERNELS(bin_kernels) = {cut_and_bin};
