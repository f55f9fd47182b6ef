// The three passes over a ring: bin, sort and sweep.
#include "broad/ring_lanes.h"

enum { STAGE_SIZE = 256, STAGE_ROOM = STAGE_SIZE + 2 * LANES };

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

static void bin_stage(const stage *s, size_t count, const bounds *boxes, binner *b)
{
    piece *pieces = b->pieces;
    bin *bins = b->bins;
    for (size_t k = 0; k < count; k++) {
        bin *target = &bins[s->chunk[k]];
        if (UNLIKELY(target->next_piece % PAGE_PIECES == 0) && !open_page(b, target))
            return;
        piece *p = &pieces[target->next_piece++];
        prefetch(p + 4);
        *p = (piece){boxes[s->id[k]], s->key[k], s->id[k]};
    }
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
                               uint32_t bits, stage *s, size_t count)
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
    count = stage_lanes(s, count, bits, ints_or(key, tail), ints_and(chunk, chunks), c->ids);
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
    c->turn = c->low[2] = c->extra[2] = ints_splat(0);
    lane_mask fits = ints_equal(c->turn, c->turn);
    FOR_EACH_AXIS (k) {
        c->low[k] = cells_on_axis(plan, k, boxes.side[k]);
        c->extra[k] = ints_subtract(cells_on_axis(plan, k, boxes.side[DIM + k]), c->low[k]);
        fits =
            mask_and(fits, ints_less(c->extra[k], ints_splat(k == 0 ? MAX_SPAN + 1 : MAX_STRIPS)));
        fits = mask_and(fits, ints_less(c->low[k], ints_splat(FARTHEST_CELL)));
        fits = mask_and(fits, ints_less(ints_splat((uint32_t)-FARTHEST_CELL), c->low[k]));
        if (k > 0)
            c->turn = ints_add(c->turn, ints_multiply(c->low[k], ints_splat(strip_turns[k])));
    }
    return mask_bits(fits);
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

static void cut_and_bin(const ring_plan *given, box_list list, uint32_t base, binner *b)
{
    // Most vectors have a box in a second strip, so testing for one would only mislead the branch.
    enum { SURE_Y = LANES > 1 ? 2 : 1, SURE_Z = DIM > 2 ? SURE_Y : 1 };
    const ring_plan plan = *given;
    stage s;
    size_t count = 0;
    for (uint32_t place = 0; place < list.count && !b->overflowed; place += LANES) {
        cell_lanes c;
        uint32_t real = lanes_first(list.count - place),
                 bits = find_cells(&plan, list, place, &c) & real;
        if (UNLIKELY(bits != real))
            note_misfits(b, base + place, real & ~bits);
        for (uint32_t z = 0, in_z = bits; (z < SURE_Z) | (in_z != 0); in_z &= reaching(&c, 2, ++z))
            for (uint32_t y = 0, in_y = in_z; (y < SURE_Y) | (in_y != 0);
                 in_y &= reaching(&c, 1, ++y)) {
                count = cut_strip(&plan, &c, y, z, in_y, &s, count);
                if (UNLIKELY(count >= STAGE_SIZE)) {
                    bin_stage(&s, count, list.boxes, b);
                    count = 0;
                }
            }
    }
    bin_stage(&s, count, list.boxes, b);
}

/// Counts a chunk's pieces into `next` by bucket or, given `order`, places them by it.
ALWAYS_INLINE void tally(const binner *b, uint32_t chunk, uint32_t *next, uint32_t *order)
{
    bin chain = b->bins[chunk];
    const piece *pieces = b->pieces;
    for (uint32_t end = chain.next_piece; chain.pages-- > 0;) {
        uint32_t page = (end - 1) / PAGE_PIECES, earlier = b->earlier_page[page];
        const piece *coming = pieces + (size_t)(chain.pages > 0 ? earlier : page) * PAGE_PIECES;
        for (uint32_t k = page * PAGE_PIECES; k < end; k++) {
            uint32_t place = next[pieces[k].key >> KEY_BUCKET_SHIFT]++;
            if (order != NULL)
                order[place] = k;
            else
                prefetch(coming++);
        }
        end = (earlier + 1) * PAGE_PIECES;
    }
}

static void sort_chunk(const ring_plan *plan, const binner *binners, uint32_t binner_count,
                       uint32_t chunk, uint32_t *order, sorted_pieces out)
{
    uint32_t next[1 << MAX_CHUNK_BITS], buckets = 1u << plan->chunk_bits, count = 0;
    memset(next, 0, buckets * sizeof *next);
    for (uint32_t k = 0; k < binner_count; k++)
        tally(&binners[k], chunk, next, NULL);
    UNROLL
    for (uint32_t bucket = 0; bucket < buckets; bucket++) {
        uint32_t here = next[bucket];
        next[bucket] = count;
        count += here;
    }
    for (uint32_t k = 0; k < binner_count; k++)
        tally(&binners[k], chunk, next, order);

    ints_store(order + count, ints_splat(count > 0 ? order[0] : 0));
    for (uint32_t place = 0; place < count; place += LANES) {
        const float *from[LANES];
        UNROLL
        for (uint32_t k = 0; k < LANES; k++)
            from[k] = (const float *)&binners->pieces[order[place + k]];
        lanes fields[2 * DIM + 2];
        lanes_load_quads(from, 2 * DIM - 2, fields + 2 * DIM - 2);
        lanes_load_quads(from, 0, fields);
        UNROLL
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, fields[k]);
        memcpy(out.key + place, &fields[2 * DIM], sizeof(lanes));
        memcpy(out.id + place, &fields[2 * DIM + 1], sizeof(lanes));
    }
    for (uint32_t place = count; place < count + RUN_PADDING; place += LANES) {
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, lanes_splat(NAN));
        ints_store(out.key + place, ints_splat(KEY_END));
        ints_store(out.id + place, ints_splat(0));
    }
}

typedef struct {
    box_lanes boxes;
    int_lanes limits, ids;
    ownership own;
} sweepers;

/// Tests each lane against the piece in the same lane from `place`. Gives the lanes still in range.
ALWAYS_INLINE uint32_t meet(const sweepers *s, const sorted_pieces *p, size_t place,
                            pair_batch *batch, size_t *count)
{
    int_lanes keys = ints_load(p->key + place);
    box_lanes others = load_pieces(p, place);
    lane_mask in_range = ints_less(keys, s->limits);
    lane_mask hit =
        mask_and(mask_and(in_range, owns_pair(s->own, keys)), boxes_overlap(&s->boxes, &others));
    *count = append_pairs(batch, *count, mask_bits(hit), s->ids, ints_load(p->id + place));
    return mask_bits(in_range);
}

ALWAYS_INLINE size_t sweep_alone(const sorted_pieces *p, size_t self, size_t place,
                                 pair_batch *batch, size_t count)
{
    int_lanes keys = ints_splat(p->key[self]);
    sweepers s = {splat_box(piece_box(p, self)), key_limits(keys), ints_splat(p->id[self]),
                  ownership_of(keys)};
    for (bool more = true; more; place += LANES) {
        more = meet(&s, p, place, batch, &count) == lanes_first(LANES);
        count = flush_if_full(batch, count);
    }
    return count;
}

// The sweep is diagonal: lane k tests its piece against the one `step` places on, so every load is
// contiguous and no lane waits on a short run. Once few lanes are still in range, each goes on
// alone.
static void sweep_chunk(sorted_pieces p, uint32_t piece_count, pair_batch *batch)
{
    enum { STEPS_AT_ONCE = LANES > 1 ? 4 : 1, STRAGGLERS = LANES / 4 };
    size_t count = batch->count;
    for (size_t first = 0; first < piece_count && !sink_is_over_limit(batch->sink);
         first += LANES) {
        int_lanes keys = ints_load(p.key + first);
        sweepers s = {load_pieces(&p, first), key_limits(keys), ints_load(p.id + first),
                      ownership_of(keys)};
        size_t step = 1;
        uint32_t in_range;
        do {
            UNROLL
            for (int k = 0; k < STEPS_AT_ONCE; k++)
                meet(&s, &p, first + step++, batch, &count);
            count = flush_if_full(batch, count);
            in_range = mask_bits(ints_less(ints_load(p.key + first + step), s.limits));
        } while (lanes_counted(in_range) > STRAGGLERS);
        for (; in_range != 0; in_range &= in_range - 1) {
            size_t self = first + lowest_bit(in_range);
            count = sweep_alone(&p, self, self + step, batch, count);
        }
    }
    batch->count = count;
}

const ring_kernels KERNELS(ring_kernels) = {cut_and_bin, sort_chunk, sweep_chunk};
