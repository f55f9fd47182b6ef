#include "broad/ring_builder.h"

#include "base/clock.h"

// Waking a thread costs about as much as sweeping a few thousand boxes.
enum { BOXES_PER_THREAD = 16384 };

void builder_release(ring_builder *b)
{
    for (size_t k = 0; k < b->workers.count; k++) {
        array_release(b->heap, &b->workers.items[k].misfits);
        array_release(b->heap, &b->workers.items[k].order);
        array_release(b->heap, &b->workers.items[k].run);
    }
    array_release(b->heap, &b->pieces);
    array_release(b->heap, &b->copies);
    array_release(b->heap, &b->earlier_page);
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
    atomic_uint next_chunk;
} ring_job;

static void bin_share(void *context, uint32_t index)
{
    const ring_job *job = context;
    ring_builder *b = job->builder;
    box_list share = list_share(job->list, index, (uint32_t)b->binners.count);
    binner own = b->binners.items[index]; // A copy, so that threads write to no common cache line.
    b->binning->bin(job->plan, share, share.first - job->list.first, &own);
    b->binners.items[index] = own;
}

static bool prepare_binners(ring_builder *b, const ring_plan *plan, const bounds *boxes,
                            uint32_t count, size_t pages_each)
{
    size_t pages = pages_each * count, bins_each = chunk_count(plan) + HEAP_ALIGNMENT / sizeof(bin);
    b->binners.count = 0;
    if (pages > UINT32_MAX / PAGE_PIECES ||
        !array_reserve(b->heap, &b->pieces, (pages + 1) * PAGE_PIECES) ||
        !array_reserve(b->heap, &b->copies, plan->copies_boxes ? (pages + 1) * PAGE_PIECES : 0) ||
        !array_reserve(b->heap, &b->earlier_page, pages) ||
        !array_reserve(b->heap, &b->bins, bins_each * count) ||
        !array_reserve(b->heap, &b->binners, count) || !array_reserve(b->heap, &b->workers, count))
        return false;
    while (b->workers.count < count)
        b->workers.items[b->workers.count++] = (ring_worker){.sweep_seconds = 0};
    memset(b->bins.items, 0, bins_each * count * sizeof(bin));

    // All the room that there is gets shared out, so that a scene which overflowed once will not
    // again.
    size_t room =
        min_size(b->pieces.capacity, plan->copies_boxes ? b->copies.capacity : UINT32_MAX);
    pages = min_size(min_size(room, UINT32_MAX) / PAGE_PIECES - 1, b->earlier_page.capacity);
    uint32_t share = (uint32_t)(pages / count);
    for (uint32_t k = 0; k < count; k++)
        b->binners.items[b->binners.count++] =
            (binner){.boxes = boxes,
                     .pieces = b->pieces.items,
                     .copies = plan->copies_boxes ? b->copies.items : NULL,
                     .earlier_page = b->earlier_page.items,
                     .bins = b->bins.items + k * bins_each,
                     .first_page = k * share,
                     .next_page = k * share,
                     .end_page = (k + 1) * share,
                     .misfits = &b->workers.items[k].misfits};
    return true;
}

bool bin_boxes(ring_builder *b, const ring_plan *plan, box_list list)
{
    uint32_t count = threads_for(b->runner, list.count), chunks = chunk_count(plan);
    size_t pages_each =
        (size_t)(plan->pieces_per_box * (float)list.count) / count / PAGE_PIECES + chunks + 1;
    for (bool again = true; again;) {
        if (!prepare_binners(b, plan, list.boxes, count, pages_each))
            return false;
        run_tasks(b->runner, bin_share, &(ring_job){.builder = b, .plan = plan, .list = list},
                  count);
        again = false;
        for (binner *done = b->binners.items; done < b->binners.items + count; done++) {
            again |= done->overflowed || done->misfit_count > done->misfits->capacity;
            if (done->overflowed)
                pages_each = (size_t)(done->end_page - done->first_page) * 3 / 2 + 1;
            if (!array_reserve(b->heap, done->misfits, done->misfit_count))
                return false;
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

static void work_through_chunks(void *context, uint32_t index)
{
    ring_job *job = context;
    const ring_builder *b = job->builder;
    ring_worker *worker = &b->workers.items[index];
    pair_batch batch;
    batch_begin(&batch, job->sink);
    double sweeping = 0;
    for (uint32_t chunk;
         (chunk = atomic_fetch_add(&job->next_chunk, 1)) < chunk_count(job->plan);) {
        uint32_t start = b->chunk_starts.items[chunk],
                 room = b->chunk_starts.items[chunk + 1] - start;
        sorted_pieces out =
            job->kept ? pieces_from(job->kept->pieces, start) : lay_out(worker->run.items, room);
        b->sorting->sort(job->plan, b->binners.items, (uint32_t)b->binners.count, chunk,
                         worker->order.items, out);
        if (job->kept != NULL)
            index_chunk(job->kept, chunk, start, room - RUN_PADDING);
        if (job->sink != NULL) {
            double mark = clock_seconds();
            b->sweeping->sweep(job->plan, out, room - RUN_PADDING, &batch);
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

bool sort_and_sweep(ring_builder *b, const ring_plan *plan, pair_sink *sink, ring *kept)
{
    uint32_t chunks = chunk_count(plan), count = (uint32_t)b->binners.count;
    size_t largest = measure_chunks(b, chunks);
    if (largest == 0 ||
        (kept != NULL && !make_room_to_keep(b->heap, kept, plan, b->chunk_starts.items[chunks])))
        return false;
    // Chunks waver in size, and the spare half keeps that from allocating in a steady scene.
    for (ring_worker *w = b->workers.items; w < b->workers.items + count; w++)
        if (w->order.capacity < largest || w->run.capacity < words_for(largest))
            if (!array_reserve(b->heap, &w->order, largest * 3 / 2) ||
                !array_reserve(b->heap, &w->run, words_for(largest * 3 / 2)))
                return false;

    run_tasks(b->runner, work_through_chunks,
              &(ring_job){.builder = b, .plan = plan, .sink = sink, .kept = kept}, count);
    for (uint32_t k = 0; k < count; k++)
        b->sweep_seconds += b->workers.items[k].sweep_seconds / count;
    return true;
}
