// A ring's second pass: a counting sort of one chunk, which also turns it into an array per field.
#include "broad/ring_lanes.h"

// Boxes are prefetched from rings this large on. Smaller ones find them in the cache anyway.
enum { PREFETCH_RING_BITS = 15 };

typedef enum { COUNT, COUNT_AND_PREFETCH, PLACE, PLACE_WITH_SOURCES } tally_pass;

typedef struct {
    uint32_t *next; ///< By bucket: how many pieces it has, and then where its next one goes.
    uint32_t *keys, *ids;
    uint32_t *sources; ///< Where each sorted piece was binned, and so where its box was copied.
} tally;

ALWAYS_INLINE void tally_group(const binner *b, uint32_t first, uint32_t count, tally t,
                               tally_pass pass)
{
    const piece *pieces = b->pieces + first;
    uint32_t numbers[GROUP];
    UNROLL
    for (uint32_t k = 0; k < count; k++)
        numbers[k] = pieces[k].key >> KEY_BUCKET_SHIFT;
    UNROLL
    for (uint32_t k = 0; k < count; k++)
        numbers[k] = t.next[numbers[k]]++;
    UNROLL
    for (uint32_t k = 0; k < count; k++) {
        if (pass == COUNT_AND_PREFETCH)
            prefetch(b->copies != NULL ? &b->copies[first + k] : &b->boxes[pieces[k].id]);
        if (pass >= PLACE) {
            t.keys[numbers[k]] = pieces[k].key;
            t.ids[numbers[k]] = pieces[k].id;
        }
        if (pass == PLACE_WITH_SOURCES)
            t.sources[numbers[k]] = first + k;
    }
}

ALWAYS_INLINE void tally_chunk(const binner *binners, uint32_t binner_count, uint32_t chunk,
                               tally t, tally_pass pass)
{
    for (uint32_t number = 0; number < binner_count; number++) {
        const binner b = binners[number];
        bin chain = b.bins[chunk];
        for (uint32_t end = chain.next_piece; chain.pages-- > 0;) {
            uint32_t page = (end - 1) / PAGE_PIECES, k = page * PAGE_PIECES;
            uint32_t coming = (chain.pages > 0 ? b.earlier_page[page] : page) * PAGE_PIECES;
            for (; k + GROUP <= end; k += GROUP) {
                if (pass == COUNT_AND_PREFETCH)
                    prefetch(&b.pieces[coming + k % PAGE_PIECES]);
                tally_group(&b, k, GROUP, t, pass);
            }
            for (; k < end; k++)
                tally_group(&b, k, 1, t, pass);
            end = coming + PAGE_PIECES;
        }
    }
}

/// Turns counts into starts, and returns their sum.
static uint32_t add_up(uint32_t *next, uint32_t buckets)
{
    uint32_t sum = 0;
    for (uint32_t *group = next; group < next + buckets; group += 16) {
        UNROLL
        for (int k = 0; k < 16; k++) {
            uint32_t here = group[k];
            group[k] = sum;
            sum += here;
        }
    }
    return sum;
}

static void spread_boxes(const bounds *boxes, uint32_t *numbers, uint32_t count, sorted_pieces out)
{
    ints_store(numbers + count, ints_splat(count > 0 ? numbers[0] : 0));
    for (size_t place = 0; place < count; place += LANES) {
        const float *from[LANES];
        UNROLL
        for (size_t k = 0; k < LANES; k++)
            from[k] = (const float *)&boxes[numbers[place + k]];
        box_lanes b = gather_boxes(from);
        UNROLL
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, b.side[k]);
    }
    for (size_t place = count; place < count + RUN_PADDING; place += LANES) {
        for (int k = 0; k < 2 * DIM; k++)
            lanes_store(out.side[k] + place, lanes_splat(NAN));
        ints_store(out.key + place, ints_splat(KEY_END));
    }
}

static void sort_chunk(const ring_plan *plan, const binner *binners, uint32_t binner_count,
                       uint32_t chunk, uint32_t *order, sorted_pieces out)
{
    uint32_t next[1 << MAX_CHUNK_BITS], buckets = 1u << plan->chunk_bits;
    memset(next, 0, buckets * sizeof *next);
    tally t = {next, out.key, out.id, order};
    if (plan->ring_bits < PREFETCH_RING_BITS)
        tally_chunk(binners, binner_count, chunk, t, COUNT);
    else
        tally_chunk(binners, binner_count, chunk, t, COUNT_AND_PREFETCH);
    uint32_t count = add_up(next, buckets);
    if (plan->copies_boxes) {
        tally_chunk(binners, binner_count, chunk, t, PLACE_WITH_SOURCES);
        spread_boxes(binners->copies, order, count, out);
    } else {
        tally_chunk(binners, binner_count, chunk, t, PLACE);
        spread_boxes(binners->boxes, out.id, count, out);
    }
}

const sort_kernels KERNELS(sort_kernels) = {sort_chunk};
