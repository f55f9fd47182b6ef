#include "broad/ring_builder.h"

#include "base/clock.h"

// Waking a thread costs about as much as sweeping a few thousand boxes.
enum { BOXES_PER_THREAD = 16384 };

// Threads take this many boxes at a time to bin, so that a slow one does not hold up the rest.
enum { BOXES_PER_SLICE = 8192 };

void builder_release(ring_builder *b)
{
    for (size_t k = 0; k < b->workers.count; k++) {
        array_release(b->heap, &b->workers.items[k].page_ends);
        array_release(b->heap, &b->workers.items[k].spare);
        array_release(b->heap, &b->workers.items[k].run);
    }
    array_release(b->heap, &b->pieces);
    array_release(b->heap, &b->earlier_page);
    array_release(b->heap, &b->misfits);
    array_release(b->heap, &b->bins);
    array_release(b->heap, &b->binners);
    array_release(b->heap, &b->workers);
    array_release(b->heap, &b->chunk_starts);
}

uint32_t threads_for(const task_runner *runner, size_t boxes)
{
    return (uint32_t)max_size(min_size(runner->threads.count, boxes / BOXES_PER_THREAD), 1);
}

typedef struct {
    ring_builder *builder;
    const ring_plan *plan;
    box_list list;
    pair_sink *sink;
    ring *kept;
    rota *rota; ///< Of the list's slices, or of the chunks.
} ring_job;

static void bin_slices(void *context, uint32_t index)
{
    ring_job *job = context;
    ring_builder *b = job->builder;
    binner own = b->binners.items[index]; // A copy, so that threads write to no common cache line.
    for (uint32_t slice; (slice = rota_claim(job->rota, index)) != CAROM_NO_INDEX;) {
        uint32_t first = slice * BOXES_PER_SLICE;
        uint32_t count = (uint32_t)min_size(BOXES_PER_SLICE, job->list.count - first);
        memset(own.store.misfits + first / 32, 0, (count + 31) / 32 * sizeof(uint32_t));
        b->binning->bin(job->plan, list_part(job->list, first, count), first, &own);
    }
    b->binners.items[index] = own;
}

static bool prepare_store(ring_builder *b, const ring_plan *plan, box_list list, size_t pages)
{
    // The extra page is for prefetches to run into.
    size_t page_size = PAGE_PIECES * piece_size(plan->copies_boxes);
    size_t most_pages = min_size(UINT32_MAX / PAGE_PIECES, SIZE_MAX / page_size) - 1;
    if (pages > most_pages || !array_reserve(b->heap, &b->pieces, (pages + 1) * page_size) ||
        !array_reserve(b->heap, &b->earlier_page, pages) ||
        !array_reserve(b->heap, &b->misfits, list.count / 32 + 1))
        return false;

    // All the room that there is gets used, so that a scene which overflowed once will not again.
    pages = min_size(min_size(b->pieces.capacity / page_size - 1, b->earlier_page.capacity),
                     most_pages);
    b->store = (piece_store){.boxes = list.boxes,
                             .pieces = b->pieces.items,
                             .earlier_page = b->earlier_page.items,
                             .misfits = b->misfits.items,
                             .page_count = (uint32_t)pages};
    return true;
}

static bool prepare_binners(ring_builder *b, uint32_t count, uint32_t chunks,
                            atomic_uint *pages_claimed)
{
    size_t bins_each = chunks + HEAP_ALIGNMENT / sizeof(bin);
    b->binners.count = 0;
    if (!array_reserve(b->heap, &b->bins, bins_each * count) ||
        !array_reserve(b->heap, &b->binners, count) || !array_reserve(b->heap, &b->workers, count))
        return false;
    while (b->workers.count < count)
        b->workers.items[b->workers.count++] = (ring_worker){.sweep_seconds = 0};
    memset(b->bins.items, 0, bins_each * count * sizeof(bin));
    for (uint32_t k = 0; k < count; k++)
        b->binners.items[b->binners.count++] = (binner){.store = b->store,
                                                        .bins = b->bins.items + k * bins_each,
                                                        .pages_claimed = pages_claimed};
    return true;
}

bool bin_boxes(ring_builder *b, const ring_plan *plan, box_list list)
{
    uint32_t count = threads_for(b->runner, list.count), chunks = chunk_count(plan);
    size_t pages = (size_t)(plan->pieces_per_box * (float)list.count) / PAGE_PIECES +
                   (size_t)count * (chunks + PAGES_PER_CLAIM);
    for (bool overflowed = true; overflowed; pages = (size_t)b->store.page_count * 3 / 2) {
        atomic_uint pages_claimed = 0;
        if (!prepare_store(b, plan, list, pages) ||
            !prepare_binners(b, count, chunks, &pages_claimed))
            return false;
        rota slices;
        rota_init(&slices, list.count / BOXES_PER_SLICE + (list.count % BOXES_PER_SLICE != 0),
                  count);
        run_tasks(b->runner, bin_slices,
                  &(ring_job){.builder = b, .plan = plan, .list = list, .rota = &slices}, count);
        overflowed = false;
        b->misfit_count = 0;
        for (const binner *done = b->binners.items; done < b->binners.items + count; done++) {
            overflowed |= done->overflowed;
            b->misfit_count += done->misfit_count;
        }
    }
    return true;
}

/// Arrays an odd number of cache lines apart do not compete for the same sets of the cache.
static size_t field_stride(size_t count) { return ((count / 16 + 1) | 1) * 16; }

static sorted_pieces lay_out(uint32_t *memory, size_t count)
{
    size_t stride = field_stride(count);
    sorted_pieces p = {.key = memory, .id = memory + stride};
    for (size_t k = 0; k < 2 * DIM; k++)
        p.side[k] = (float *)(memory + (2 + k) * stride);
    return p;
}

static size_t words_for(size_t count) { return (2 * DIM + 2) * field_stride(count); }

/// A bucket's first piece is the earliest that reaches it, or else the first of a later bucket.
static void index_chunk(const ring *r, uint32_t chunk, uint32_t start, uint32_t count)
{
    uint32_t buckets = 1u << r->plan.chunk_bits, *first = r->first_piece + (size_t)chunk * buckets;
    for (uint32_t bucket = 0; bucket < buckets; bucket++)
        first[bucket] = start + count;
    for (uint32_t place = start + count; place-- > start;)
        first[last_bucket(r->pieces.key[place])] = place;
    for (uint32_t bucket = buckets - 1; bucket-- > 0;)
        first[bucket] = (uint32_t)min_size(first[bucket], first[bucket + 1]);
}

/// Lists the pages of the next chunk that no thread has. When none is left, the list is empty.
static uint32_t claim_chunk(ring_job *job, uint32_t task, binned_chunk *out)
{
    const ring_builder *b = job->builder;
    uint32_t chunk = rota_claim(job->rota, task);
    out->page_count = 0;
    for (size_t k = 0; k < b->binners.count && chunk < chunk_count(job->plan); k++) {
        bin chain = b->binners.items[k].bins[chunk];
        for (uint32_t end = chain.next_piece; chain.pages-- > 0;) {
            out->page_ends[out->page_count++] = end;
            end = (b->store.earlier_page[(end - 1) / PAGE_PIECES] + 1) * PAGE_PIECES;
        }
    }
    return chunk;
}

static void work_through_chunks(void *context, uint32_t index)
{
    ring_job *job = context;
    const ring_builder *b = job->builder;
    ring_worker *worker = &b->workers.items[index];
    pair_batch batch;
    batch_begin(&batch, job->sink);
    double sweeping = 0;
    binned_chunk binned = {.store = &b->store, .page_ends = worker->page_ends.items};
    for (uint32_t chunk = claim_chunk(job, index, &binned); chunk < chunk_count(job->plan);) {
        uint32_t start = b->chunk_starts.items[chunk],
                 room = b->chunk_starts.items[chunk + 1] - start;
        sorted_pieces out =
            job->kept ? pieces_from(job->kept->pieces, start) : lay_out(worker->run.items, room);
        b->sorting->sort(job->plan, binned, worker->spare.items, out);
        if (job->kept != NULL)
            index_chunk(job->kept, chunk, start, room - RUN_PADDING);
        chunk = claim_chunk(job, index, &binned);
        if (job->sink != NULL) {
            double mark = clock_seconds();
            b->sweeping->sweep(job->plan, out, room - RUN_PADDING, binned, &batch);
            clock_lap(&mark, &sweeping);
        }
    }
    if (job->sink != NULL)
        batch_flush(&batch);
    worker->sweep_seconds = sweeping;
}

/// Returns the room that the largest chunk needs, or 0 on failure.
static size_t measure_chunks(ring_builder *b, uint32_t chunks)
{
    if (!array_reserve(b->heap, &b->chunk_starts, (size_t)chunks + 1))
        return 0;
    size_t total = 0, largest = 0;
    for (uint32_t chunk = 0; chunk < chunks; chunk++) {
        size_t room = RUN_PADDING;
        for (size_t k = 0; k < b->binners.count; k++)
            room += pieces_in_bin(b->binners.items[k].bins[chunk]);
        b->chunk_starts.items[chunk] = (uint32_t)total;
        total += room;
        largest = max_size(largest, room);
    }
    b->chunk_starts.items[chunks] = (uint32_t)total;
    return total <= UINT32_MAX ? largest : 0;
}

static bool make_room_to_keep(heap *h, ring *r, const ring_plan *plan, uint32_t piece_count)
{
    size_t words = words_for(piece_count);
    if (!array_reserve(h, &r->memory, words + ((size_t)1 << plan->ring_bits)))
        return false;
    r->plan = *plan;
    r->piece_count = piece_count;
    r->pieces = lay_out(r->memory.items, piece_count);
    r->first_piece = r->memory.items + words;
    return true;
}

static bool equip_worker(ring_builder *b, ring_worker *w, size_t pieces)
{
    size_t part_pages = b->binners.count;
    if (pieces <= w->spare.capacity && words_for(pieces) <= w->run.capacity &&
        pieces / PAGE_PIECES + part_pages <= w->page_ends.capacity)
        return true;
    pieces += pieces / 2; // Chunks waver in size, and this keeps a steady scene from allocating.
    return array_reserve(b->heap, &w->spare, pieces) &&
           array_reserve(b->heap, &w->run, words_for(pieces)) &&
           array_reserve(b->heap, &w->page_ends, pieces / PAGE_PIECES + part_pages);
}

bool sort_and_sweep(ring_builder *b, const ring_plan *plan, pair_sink *sink, ring *kept)
{
    uint32_t chunks = chunk_count(plan), count = (uint32_t)b->binners.count;
    size_t largest = measure_chunks(b, chunks);
    if (largest == 0 ||
        (kept != NULL && !make_room_to_keep(b->heap, kept, plan, b->chunk_starts.items[chunks])))
        return false;
    for (ring_worker *w = b->workers.items; w < b->workers.items + count; w++)
        if (!equip_worker(b, w, largest))
            return false;

    rota order;
    rota_init(&order, chunks, count);
    run_tasks(b->runner, work_through_chunks,
              &(ring_job){.builder = b, .plan = plan, .sink = sink, .kept = kept, .rota = &order},
              count);
    for (uint32_t k = 0; k < count; k++)
        b->sweep_seconds += b->workers.items[k].sweep_seconds / count;
    return true;
}
