// A ring's third pass: the sweep along one sorted chunk.
//
// The sweep is diagonal. Lane k tests its piece against the one `step` places on, so every load is
// contiguous and a short run costs no branch. It only records which tests hit, as bits. Turning
// those into pairs comes afterwards, for many at once.
#include "broad/ring_lanes.h"

// More steps between looks at who is still in range waste more tests, and leave fewer stragglers.
enum { STEPS_AT_ONCE = LANES == 1 ? 1 : 8, MOST_STEPS = 31 };

// Once no more lanes than this are in range, each goes on alone against a whole vector.
enum { STRAGGLERS = LANES / 2 };

// A block is swept while one page of the coming chunk is fetched.
enum { BLOCK = PAGE_PIECES };

// Longer lists of hits are emptied less often, and take more of the cache.
enum { HITS_AT_ONCE = 384, HIT_ROOM = HITS_AT_ONCE + BLOCK + 3 * LANES };

/// The box `id` makes a pair with the piece at `other` plus the number of each bit that is set.
typedef struct {
    uint32_t id[HIT_ROOM], other[HIT_ROOM], bits[HIT_ROOM];
} hit_list;

// So many vectors of hits are loaded before any is stored, for the reason that GROUP gives.
enum { VECTORS_AT_ONCE = 2 };

typedef struct {
    uint32_t *ids, *places;
    size_t taken, kept;
} hit_round;

/// Takes the lowest of the `bits` of the entries from `first`, and keeps those that have more.
ALWAYS_INLINE void take_lowest_hits(hit_list *hits, size_t first, int_lanes bits, hit_round *r)
{
    int_lanes id = ints_load(hits->id + first), other = ints_load(hits->other + first);
    int_lanes zero = ints_splat(0), rest = ints_and(bits, ints_subtract(bits, ints_splat(1)));
    int_lanes exponent = ints_shift_right(ints_as_float_bits(ints_subtract(bits, rest)), 23);
    uint32_t any = mask_bits(ints_less(zero, bits)), more = mask_bits(ints_less(zero, rest));
    ints_compress(r->ids + r->taken, any, id);
    ints_compress(r->places + r->taken, any,
                  ints_add(other, ints_subtract(exponent, ints_splat(127))));
    ints_compress(hits->id + r->kept, more, id);
    ints_compress(hits->other + r->kept, more, other);
    ints_compress(hits->bits + r->kept, more, rest);
    r->taken += lanes_counted(any);
    r->kept += lanes_counted(more);
}

ALWAYS_INLINE void take_round(hit_list *hits, size_t count, hit_round *r)
{
    for (size_t v = 0; v < VECTORS_AT_ONCE; v++)
        ints_store(hits->bits + count + v * LANES, ints_splat(0));
    for (size_t first = 0; first < count; first += (size_t)VECTORS_AT_ONCE * LANES) {
        int_lanes bits[VECTORS_AT_ONCE];
        UNROLL
        for (size_t v = 0; v < VECTORS_AT_ONCE; v++)
            bits[v] = ints_load(hits->bits + first + v * LANES);
        UNROLL
        for (size_t v = 0; v < VECTORS_AT_ONCE; v++)
            take_lowest_hits(hits, first + v * LANES, bits[v], r);
    }
}

/// Turns hits into pairs until no more than `enough` entries are left, and returns how many are.
static NEVER_INLINE size_t emit_pairs(const uint32_t *restrict ids, hit_list *hits, size_t count,
                                      size_t enough, pair_batch *batch)
{
    _Static_assert((int)HIT_ROOM <= (int)BATCH_ROOM - (int)BATCH_SIZE,
                   "a round of hits must fit a batch");
    while (count > enough) {
        hit_round r = {.ids = batch->a + batch->count, .places = batch->b + batch->count};
        take_round(hits, count, &r);
        UNROLL
        for (size_t k = 0; k < r.taken; k++)
            r.places[k] = ids[r.places[k]];
        batch->count = flush_if_full(batch, batch->count + r.taken);
        count = r.kept;
    }
    return count;
}

/// Pieces in lanes, with all that is needed to test them against others.
typedef struct {
    box_lanes boxes;
    int_lanes limits;
    ownership own;
} sweepers;

/// Whether each lane overlaps the piece in that lane from `place`, where it owns the pair.
ALWAYS_INLINE lane_mask makes_pair(const sweepers *s, const sorted_pieces *p, size_t place,
                                   bool whole_ring)
{
    int_lanes keys = ints_load(p->key + place);
    box_lanes others = load_pieces(p, place);
    lane_mask hit = mask_and(owns_pair(s->own, keys), boxes_overlap(&s->boxes, &others));
    // Pieces that overlap are in range of each other, unless one has wound round the ring into the
    // chunk that it left.
    return whole_ring ? mask_and(hit, ints_less(keys, s->limits)) : hit;
}

ALWAYS_INLINE sweepers load_sweepers(const sorted_pieces *p, size_t first)
{
    int_lanes keys = ints_load(p->key + first);
    return (sweepers){load_pieces(p, first), key_limits(keys), ownership_of(keys)};
}

/// Bit k of a lane is set if it makes a pair k steps on from `place`.
ALWAYS_INLINE int_lanes take_steps(const sweepers *s, const sorted_pieces *p, size_t place,
                                   bool whole_ring)
{
    int_lanes bits = ints_splat(0);
    UNROLL_LOADS
    for (size_t step = STEPS_AT_ONCE; step-- > 0;)
        bits = ints_shift_in(bits, makes_pair(s, p, place + step, whole_ring));
    return bits;
}

ALWAYS_INLINE uint32_t lanes_in_range(const sweepers *s, const sorted_pieces *p, size_t place)
{
    return mask_bits(ints_less(ints_load(p->key + place), s->limits));
}

typedef struct {
    sorted_pieces pieces;
    pair_batch *batch;
    hit_list *hits;
    size_t hit_count;
    bool whole_ring;
} chunk_sweep;

ALWAYS_INLINE void count_hits(chunk_sweep *s, size_t added)
{
    s->hit_count += added;
    if (UNLIKELY(s->hit_count >= HITS_AT_ONCE))
        s->hit_count = emit_pairs(s->pieces.id, s->hits, s->hit_count, HITS_AT_ONCE / 2, s->batch);
}

ALWAYS_INLINE void note_hits(hit_list *hits, size_t at, int_lanes ids, int_lanes others,
                             int_lanes bits)
{
    ints_store(hits->id + at, ids);
    ints_store(hits->other + at, others);
    ints_store(hits->bits + at, bits);
}

ALWAYS_INLINE void sweep_alone(chunk_sweep *s, uint32_t self, uint32_t place)
{
    enum { SPAN = LANES == 1 ? 1 : LANES > 8 ? LANES : 8 };
    int_lanes keys = ints_splat(s->pieces.key[self]);
    sweepers own = {splat_box(piece_box(&s->pieces, self)), key_limits(keys), ownership_of(keys)};
    uint32_t last = last_bucket(s->pieces.key[self]);
    do {
        uint32_t bits = 0;
        UNROLL
        for (size_t k = 0; k < SPAN; k += LANES)
            bits |= mask_bits(makes_pair(&own, &s->pieces, place + k, s->whole_ring)) << k;
        s->hits->id[s->hit_count] = s->pieces.id[self];
        s->hits->other[s->hit_count] = place;
        s->hits->bits[s->hit_count] = bits;
        count_hits(s, 1);
        place += SPAN;
    } while (s->pieces.key[place] >> KEY_BUCKET_SHIFT <= last);
}

/// Sweeps a vector of pieces from `*place` on, until only stragglers are in range. Returns those.
ALWAYS_INLINE uint32_t sweep_together(chunk_sweep *s, uint32_t first, uint32_t *place)
{
    sweepers own = load_sweepers(&s->pieces, first);
    uint32_t in_range;
    do {
        int_lanes bits = ints_splat(0);
        uint32_t steps = 0;
        do {
            int_lanes more = take_steps(&own, &s->pieces, *place + steps, s->whole_ring);
            bits = ints_or(bits, ints_shift_left(more, steps));
            steps += STEPS_AT_ONCE;
            in_range = lanes_in_range(&own, &s->pieces, *place + steps);
        } while (lanes_counted(in_range) > STRAGGLERS && steps <= MOST_STEPS - STEPS_AT_ONCE);
        note_hits(s->hits, s->hit_count, ints_load(s->pieces.id + first),
                  ints_counting_from(*place), bits);
        count_hits(s, LANES);
        *place += steps;
    } while (lanes_counted(in_range) > STRAGGLERS && !sink_is_over_limit(s->batch->sink));
    return in_range;
}

/// The first steps of a block's pieces, which are all that most need.
typedef struct {
    uint32_t first, vectors;
    uint32_t in_range[BLOCK / LANES]; ///< By vector, the lanes that need more.
} block;

/// Has no branch to mislead, and so has time to fetch `bytes` of `page` for each piece.
ALWAYS_INLINE void take_first_steps(sorted_pieces p, bool whole_ring, block *b, hit_list *hits,
                                    size_t at, const char *page, size_t bytes)
{
    size_t first = b->first, vectors = b->vectors;
    int_lanes others = ints_counting_from(b->first + 1);
    for (size_t v = 0; v < vectors; v++, first += LANES) {
        prefetch_bytes(page + v * LANES * bytes, LANES * bytes);
        sweepers own = load_sweepers(&p, first);
        b->in_range[v] = lanes_in_range(&own, &p, first + 1 + STEPS_AT_ONCE);
        int_lanes bits = take_steps(&own, &p, first + 1, whole_ring);
        note_hits(hits, at + v * LANES, ints_load(p.id + first), others, bits);
        others = ints_add(others, ints_splat(LANES));
    }
}

// Apart from its caller, so that the loop has all the registers.
static NEVER_INLINE void start_block(const ring_plan *plan, const sorted_pieces *p, block *b,
                                     hit_list *hits, size_t at, const char *page)
{
    if (chunk_count(plan) == 1)
        take_first_steps(*p, true, b, hits, at, page, 0);
    else if (plan->copies_boxes)
        take_first_steps(*p, false, b, hits, at, page, sizeof(copied_piece));
    else
        take_first_steps(*p, false, b, hits, at, page, sizeof(piece));
}

ALWAYS_INLINE void finish_block(chunk_sweep *s, const block *b)
{
    uint32_t selves[BLOCK + LANES], steps[BLOCK + LANES], stragglers = 0;
    for (uint32_t v = 0; v < b->vectors; v++) {
        uint32_t first = b->first + v * LANES, place = first + 1 + STEPS_AT_ONCE,
                 in_range = b->in_range[v];
        if (UNLIKELY(lanes_counted(in_range) > STRAGGLERS))
            in_range = sweep_together(s, first, &place);
        ints_compress(selves + stragglers, in_range, ints_counting_from(first));
        ints_store(steps + stragglers, ints_splat(place - first));
        stragglers += lanes_counted(in_range);
    }
    for (uint32_t k = 0; k < stragglers && !sink_is_over_limit(s->batch->sink); k++)
        sweep_alone(s, selves[k], selves[k] + steps[k]);
}

ALWAYS_INLINE void sweep(const ring_plan *plan, sorted_pieces pieces, uint32_t count,
                         bool whole_ring, binned_chunk coming, pair_batch *batch)
{
    hit_list hits;
    chunk_sweep s = {pieces, batch, &hits, 0, whole_ring};
    uint32_t page = 0;
    for (uint32_t first = 0; first < count && !sink_is_over_limit(batch->sink);
         first += BLOCK, page++) {
        block b;
        b.first = first;
        b.vectors = ((uint32_t)min_size(BLOCK, count - first) + LANES - 1) / LANES;
        size_t fetched = page < coming.page_count ? page_start(coming.page_ends[page]) : 0;
        start_block(plan, &pieces, &b, &hits, s.hit_count,
                    stored_at(coming.store, fetched, plan->copies_boxes));
        count_hits(&s, (size_t)b.vectors * LANES);
        finish_block(&s, &b);
    }
    for (; page < coming.page_count; page++)
        prefetch_page(coming.store, page_start(coming.page_ends[page]), plan->copies_boxes);
    emit_pairs(pieces.id, &hits, s.hit_count, 0, batch);
}

static void sweep_chunk(const ring_plan *plan, sorted_pieces pieces, uint32_t count,
                        binned_chunk coming, pair_batch *batch)
{
    if (chunk_count(plan) == 1)
        sweep(plan, pieces, count, true, coming, batch);
    else
        sweep(plan, pieces, count, false, coming, batch);
}

const sweep_kernels KERNELS(sweep_kernels) = {sweep_chunk};
