// A ring's third pass: the sweep along one sorted chunk.
//
// The sweep is diagonal. Lane k tests its piece against the one `step` places on, so every load is
// contiguous and a short run costs no branch. It only records which tests hit, as bits. Turning
// those into pairs comes afterwards, for many at once.
#include "broad/ring_lanes.h"

// More steps between looks at who is still in range waste more tests, and mislead fewer branches.
enum { STEPS_AT_ONCE = LANES == 1 ? 1 : 6, MOST_STEPS = 31 };

// Once no more lanes than this are in range, each goes on alone against a whole vector.
enum { STRAGGLERS = LANES / 4 };

enum { HITS_AT_ONCE = 512, HIT_ROOM = HITS_AT_ONCE + 2 * LANES };

/// Piece `self` makes a pair with the one at `other` plus the number of each bit that is set.
typedef struct {
    uint32_t self[HIT_ROOM], other[HIT_ROOM], bits[HIT_ROOM];
} hit_list;

/// Takes the lowest bit of each entry as a pair of places, and drops the entries that have no more.
ALWAYS_INLINE size_t take_lowest_hits(hit_list *hits, size_t *count, uint32_t *selves,
                                      uint32_t *others)
{
    int_lanes zero = ints_splat(0);
    size_t taken = 0, kept = 0, all = *count;
    ints_store(hits->bits + all, zero);
    for (size_t k = 0; k < all; k += LANES) {
        int_lanes self = ints_load(hits->self + k), other = ints_load(hits->other + k),
                  bits = ints_load(hits->bits + k);
        int_lanes rest = ints_and(bits, ints_subtract(bits, ints_splat(1)));
        int_lanes exponent = ints_shift_right(ints_as_float_bits(ints_subtract(bits, rest)), 23);
        uint32_t any = mask_bits(ints_less(zero, bits)), more = mask_bits(ints_less(zero, rest));
        ints_compress(selves + taken, any, self);
        ints_compress(others + taken, any,
                      ints_add(other, ints_subtract(exponent, ints_splat(127))));
        ints_compress(hits->self + kept, more, self);
        ints_compress(hits->other + kept, more, other);
        ints_compress(hits->bits + kept, more, rest);
        taken += lanes_counted(any);
        kept += lanes_counted(more);
    }
    *count = kept;
    return taken;
}

static NEVER_INLINE void emit_pairs(const uint32_t *restrict ids, hit_list *hits, size_t count,
                                    pair_batch *batch)
{
    _Static_assert((int)HIT_ROOM <= (int)BATCH_ROOM - (int)BATCH_SIZE,
                   "a round of hits must fit a batch");
    while (count > 0) {
        uint32_t *a = batch->a + batch->count, *b = batch->b + batch->count;
        size_t taken = take_lowest_hits(hits, &count, a, b);
        UNROLL
        for (size_t k = 0; k < taken; k++) {
            a[k] = ids[a[k]];
            b[k] = ids[b[k]];
        }
        batch->count = flush_if_full(batch, batch->count + taken);
    }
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
    if (UNLIKELY(s->hit_count >= HITS_AT_ONCE)) {
        emit_pairs(s->pieces.id, s->hits, s->hit_count, s->batch);
        s->hit_count = 0;
    }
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
        s->hits->self[s->hit_count] = self;
        s->hits->other[s->hit_count] = place;
        s->hits->bits[s->hit_count] = bits;
        count_hits(s, 1);
        place += SPAN;
    } while (s->pieces.key[place] >> KEY_BUCKET_SHIFT <= last && s->pieces.key[place] != KEY_END);
}

/// Sweeps a vector of pieces from `*step` on, for as long as one word holds the hits. Returns the
/// lanes that are still in range.
ALWAYS_INLINE uint32_t sweep_together(chunk_sweep *s, uint32_t first, uint32_t *step)
{
    int_lanes keys = ints_load(s->pieces.key + first);
    sweepers own = {load_pieces(&s->pieces, first), key_limits(keys), ownership_of(keys)};
    int_lanes bits = ints_splat(0), bit = ints_splat(1);
    size_t start = (size_t)first + *step, place = start;
    uint32_t in_range;
    do {
        UNROLL
        for (int k = 0; k < STEPS_AT_ONCE; k++) {
            bits = ints_or(bits,
                           ints_where(makes_pair(&own, &s->pieces, place++, s->whole_ring), bit));
            bit = ints_add(bit, bit);
        }
        in_range = mask_bits(ints_less(ints_load(s->pieces.key + place), own.limits));
    } while (lanes_counted(in_range) > STRAGGLERS && place - start <= MOST_STEPS - STEPS_AT_ONCE);
    ints_store(s->hits->self + s->hit_count, ints_counting_from(first));
    ints_store(s->hits->other + s->hit_count, ints_counting_from((uint32_t)start));
    ints_store(s->hits->bits + s->hit_count, bits);
    count_hits(s, LANES);
    *step = (uint32_t)(place - first);
    return in_range;
}

ALWAYS_INLINE void sweep(sorted_pieces pieces, uint32_t count, bool whole_ring, pair_batch *batch)
{
    enum { BLOCK = 256 };
    hit_list hits;
    chunk_sweep s = {pieces, batch, &hits, 0, whole_ring};
    for (uint32_t first = 0; first < count && !sink_is_over_limit(batch->sink);) {
        uint32_t selves[BLOCK + LANES], places[BLOCK + LANES], stragglers = 0;
        for (uint32_t end = (uint32_t)min_size(first + BLOCK, count); first < end; first += LANES) {
            uint32_t step = 1, in_range;
            do
                in_range = sweep_together(&s, first, &step);
            while (lanes_counted(in_range) > STRAGGLERS && !sink_is_over_limit(batch->sink));
            ints_compress(selves + stragglers, in_range, ints_counting_from(first));
            ints_compress(places + stragglers, in_range, ints_counting_from(first + step));
            stragglers += lanes_counted(in_range);
        }
        for (uint32_t k = 0; k < stragglers && !sink_is_over_limit(batch->sink); k++)
            sweep_alone(&s, selves[k], places[k]);
    }
    emit_pairs(pieces.id, &hits, s.hit_count, batch);
}

static void sweep_chunk(const ring_plan *plan, sorted_pieces pieces, uint32_t count,
                        pair_batch *batch)
{
    if (chunk_count(plan) == 1)
        sweep(pieces, count, true, batch);
    else
        sweep(pieces, count, false, batch);
}

const sweep_kernels KERNELS(sweep_kernels) = {sweep_chunk};
