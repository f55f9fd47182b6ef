// A ring's second pass: a counting sort of one chunk, which also turns it into an array per field.
#include "broad/ring_lanes.h"

ALWAYS_INLINE void tally_group(const piece *pieces, uint32_t first, uint32_t count, uint32_t *next,
                               uint32_t *order)
{
    uint32_t numbers[GROUP];
    UNROLL
    for (uint32_t k = 0; k < count; k++)
        numbers[k] = pieces[(size_t)first + k].key >> KEY_BUCKET_SHIFT;
    UNROLL
    for (uint32_t k = 0; k < count; k++)
        numbers[k] = next[numbers[k]]++;
    UNROLL
    for (uint32_t k = 0; k < count && order != NULL; k++)
        order[numbers[k]] = first + k;
}

/// Counts a chunk's pieces into `next` by bucket or, given `order`, places them by it.
ALWAYS_INLINE void tally(const binner *b, uint32_t chunk, uint32_t *next, uint32_t *order)
{
    bin chain = b->bins[chunk];
    const piece *pieces = b->pieces;
    for (uint32_t end = chain.next_piece; chain.pages-- > 0;) {
        uint32_t page = (end - 1) / PAGE_PIECES, earlier = b->earlier_page[page];
        const piece *coming = pieces + (size_t)(chain.pages > 0 ? earlier : page) * PAGE_PIECES;
        uint32_t k = page * PAGE_PIECES;
        for (; k + GROUP <= end; k += GROUP, coming += GROUP) {
            for (size_t line = 0; line < GROUP * sizeof(piece) && order == NULL;
                 line += HEAP_ALIGNMENT)
                prefetch((const char *)coming + line);
            tally_group(pieces, k, GROUP, next, order);
        }
        for (; k < end; k++)
            tally_group(pieces, k, 1, next, order);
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

const sort_kernels KERNELS(sort_kernels) = {sort_chunk};
