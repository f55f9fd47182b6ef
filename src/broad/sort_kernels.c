// A ring's second pass: a counting sort of one chunk, which also turns it into an array per field.
#include "broad/ring_lanes.h"

typedef struct {
    uint32_t *next;    ///< By bucket: how many pieces it has, and then where its next one goes.
    piece *sorted;     ///< For bare pieces.
    uint32_t *sources; ///< For copied ones, which are too large to move: where each was binned.
} tally;

typedef enum { COUNT, PLACE } tally_pass;

ALWAYS_INLINE const piece *piece_at(const piece_store *store, size_t place, bool copied)
{
    return copied ? &((const copied_piece *)store->pieces)[place].piece
                  : &((const piece *)store->pieces)[place];
}

ALWAYS_INLINE void tally_group(const piece_store *store, size_t first, size_t count, bool copied,
                               tally t, tally_pass pass)
{
    size_t numbers[GROUP];
    UNROLL
    for (size_t k = 0; k < count; k++)
        numbers[k] = piece_at(store, first + k, copied)->key >> KEY_BUCKET_SHIFT;
    UNROLL
    for (size_t k = 0; k < count; k++)
        numbers[k] = t.next[numbers[k]]++;
    UNROLL
    for (size_t k = 0; k < count; k++) {
        if (pass == PLACE && copied)
            t.sources[numbers[k]] = (uint32_t)(first + k);
        else if (pass == PLACE)
            memcpy(&t.sorted[numbers[k]], piece_at(store, first + k, false), sizeof(piece));
    }
}

ALWAYS_INLINE void tally_chunk(binned_chunk chunk, bool copied, tally t, tally_pass pass)
{
    const piece_store store = *chunk.store;
    for (uint32_t page = 0; page < chunk.page_count; page++) {
        size_t end = chunk.page_ends[page], k = page_start(chunk.page_ends[page]);
        for (; k + GROUP <= end; k += GROUP)
            tally_group(&store, k, GROUP, copied, t, pass);
        for (; k < end; k++)
            tally_group(&store, k, 1, copied, t, pass);
    }
}

/// Turns counts into starts, and returns their sum.
static uint32_t add_up(uint32_t *next, uint32_t buckets)
{
    int_lanes before = ints_splat(0);
    for (uint32_t *group = next; group < next + buckets; group += LANES) {
        int_lanes counts = ints_load(group), sums = ints_running_sums(counts);
        ints_store(group, ints_add(before, ints_subtract(sums, counts)));
        before = ints_add(before, ints_splat_last(sums));
    }
    uint32_t totals[LANES];
    ints_store(totals, before);
    return totals[0];
}

ALWAYS_INLINE uint32_t sort_by_bucket(const ring_plan *plan, binned_chunk chunk, bool copied,
                                      tally t)
{
    uint32_t next[1 << MAX_CHUNK_BITS], buckets = 1u << plan->chunk_bits;
    t.next = memset(next, 0, buckets * sizeof *next);
    tally_chunk(chunk, copied, t, COUNT);
    uint32_t count = add_up(next, buckets);
    tally_chunk(chunk, copied, t, PLACE);
    return count;
}

static void split_pieces(const piece *pieces, size_t count, uint32_t *restrict keys,
                         uint32_t *restrict ids)
{
    for (size_t place = 0; place < count; place++) {
        keys[place] = pieces[place].key;
        ids[place] = pieces[place].id;
    }
}

/// Repeats the first number, so that a last vector which is part empty reads only what is there.
ALWAYS_INLINE void pad_numbers(uint32_t *numbers, size_t count)
{
    ints_store(numbers + count, ints_splat(count > 0 ? numbers[0] : 0));
}

static void spread_boxes(const bounds *boxes, uint32_t count, sorted_pieces out)
{
    pad_numbers(out.id, count);
    for (size_t place = 0; place < count; place += LANES) {
        const float *from[LANES];
        UNROLL
        for (size_t k = 0; k < LANES; k++)
            from[k] = (const float *)&boxes[out.id[place + k]];
        box_lanes b = gather_boxes(from);
        UNROLL
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, b.side[k]);
    }
}

/// `out.id` holds the sources until the ids replace them. Keys and ids travel as floats. They are
/// under 2^30, so none is a NaN that a move might change.
static void spread_copies(const copied_piece *copies, uint32_t count, sorted_pieces out)
{
    enum { FIELDS = 2 * DIM + 2 };
    pad_numbers(out.id, count);
    for (size_t place = 0; place < count; place += LANES) {
        const float *from[LANES];
        UNROLL
        for (size_t k = 0; k < LANES; k++)
            from[k] = (const float *)&copies[out.id[place + k]];
        lanes fields[FIELDS];
        lanes_load_quads(from, FIELDS - 4, fields + FIELDS - 4);
        lanes_load_quads(from, 0, fields);
        UNROLL
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, fields[k]);
        ints_store(out.key + place, lanes_as_bits(fields[2 * DIM]));
        ints_store(out.id + place, lanes_as_bits(fields[2 * DIM + 1]));
    }
}

static void sort_chunk(const ring_plan *plan, binned_chunk chunk, piece *spare, sorted_pieces out)
{
    uint32_t count;
    if (plan->copies_boxes) {
        count = sort_by_bucket(plan, chunk, true, (tally){.sources = out.id});
        spread_copies(chunk.store->pieces, count, out);
    } else {
        count = sort_by_bucket(plan, chunk, false, (tally){.sorted = spare});
        split_pieces(spare, count, out.key, out.id);
        spread_boxes(chunk.store->boxes, count, out);
    }
    for (size_t place = count; place < count + RUN_PADDING; place += LANES) {
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, lanes_splat(NAN));
        ints_store(out.key + place, ints_splat(KEY_END));
    }
}

const sort_kernels KERNELS(sort_kernels) = {sort_chunk};
