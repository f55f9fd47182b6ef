#include "broad/sweep.h"

#include "base/clock.h"

// Up to these sizes, testing every box is quicker than building a ring: for a level's own pairs,
// and for its pairs with all the finer levels.
enum { BRUTE_WITHIN = 96, BRUTE_BETWEEN = 160 };

// A ring of no more boxes than this is not worth planning, and gets one cell.
enum { FLAT_RING = 24 };

void sweeper_init(sweeper *s, heap *h, const task_runner *runner, carom_simd simd)
{
    *s = (sweeper){.builder = {.heap = h,
                               .runner = runner,
                               .binning = pick_bin_kernels(simd),
                               .sorting = pick_sort_kernels(simd),
                               .sweeping = pick_sweep_kernels(simd)},
                   .brute = pick_brute_kernels(simd),
                   .probe = pick_probe_kernels(simd)};
}

void sweeper_release(sweeper *s)
{
    heap *h = s->builder.heap;
    builder_release(&s->builder);
    array_release(h, &s->ids);
    array_release(h, &s->aside);
    array_release(h, &s->coarser.memory);
    array_release(h, &s->crosswise.memory);
}

void ladder_release(heap *h, ladder *l)
{
    for (size_t k = 0; k < l->rings.count; k++)
        array_release(h, &l->rings.items[k].memory);
    array_release(h, &l->rings);
    l->used = 0;
}

/// Moves the list into `ids`, where it can be reordered.
static bool own_list(sweeper *s, box_list *all)
{
    if (all->ids != NULL && all->ids == s->ids.items)
        return true;
    if (!array_reserve(s->builder.heap, &s->ids, all->count) ||
        !array_reserve(s->builder.heap, &s->aside, all->count))
        return false;
    for (uint32_t place = 0; place < all->count; place++)
        s->ids.items[place] = list_id(*all, place);
    *all = (box_list){all->boxes, s->ids.items, 0, all->count};
    return true;
}

/// Brings the small boxes of an owned list to its front, and returns how many there are.
static uint32_t gather_small(sweeper *s, box_list list, int axis, float small_edge)
{
    uint32_t *ids = s->ids.items + list.first, small = 0;
    for (uint32_t place = 0; place < list.count; place++) {
        uint32_t id = ids[small] = s->aside.items[place - small] = ids[place];
        small += AXES(list.boxes[id].max)[axis] - AXES(list.boxes[id].min)[axis] < small_edge;
    }
    memcpy(ids + small, s->aside.items, (list.count - small) * sizeof *ids);
    return small;
}

/// Sends the boxes that the binners refused to the back of an owned list.
static void drop_misfits(sweeper *s, box_list list)
{
    uint32_t *ids = s->ids.items + list.first, dropped = 0, next = 0;
    for (uint32_t first = 0; first < list.count; first += 32) {
        for (uint32_t bits = s->builder.misfits.items[first / 32]; bits != 0; bits &= bits - 1) {
            uint32_t place = first + lowest_bit(bits);
            s->aside.items[dropped] = ids[place];
            memmove(ids + next - dropped, ids + next, (place - next) * sizeof *ids);
            dropped++;
            next = place + 1;
        }
    }
    memmove(ids + next - dropped, ids + next, (list.count - next) * sizeof *ids);
    memcpy(ids + list.count - dropped, s->aside.items, dropped * sizeof *ids);
}

typedef struct {
    uint32_t first, count; ///< In the list.
    ring_plan plan;
} size_level;

/// Bins the finest level of the boxes from `first` on, and brings it to the front of them.
static bool bin_level(sweeper *s, box_list *all, uint32_t first, bool is_last, bool probed,
                      ring_plan *plan, uint32_t *count)
{
    *count = all->count - first;
    *plan = flat_plan();
    for (int splits = 0; !is_last && *count > FLAT_RING; splits++) {
        ring_proposal proposal = propose_ring(list_part(*all, first, *count), probed);
        *plan = proposal.plan;
        if (proposal.small_edge == 0 || splits == MAX_SIZE_LEVELS)
            break;
        if (!own_list(s, all))
            return false;
        uint32_t small =
            gather_small(s, list_part(*all, first, *count), proposal.axis, proposal.small_edge);
        if (small == 0 || small == *count)
            break;
        *count = small;
        *plan = flat_plan();
    }
    if (!bin_boxes(&s->builder, plan, list_part(*all, first, *count)))
        return false;
    uint32_t misfits = s->builder.misfit_count;
    if (misfits == 0)
        return true;
    if (!own_list(s, all))
        return false;
    drop_misfits(s, list_part(*all, first, *count));
    *count -= misfits;
    return true;
}

typedef struct {
    const sweeper *sweeper;
    const ring *ring;
    box_list list;
    pair_sink *sink;
    uint32_t shares;
} probe_job;

static void probe_share(void *context, uint32_t index)
{
    const probe_job *job = context;
    pair_batch batch;
    batch_begin(&batch, job->sink);
    job->sweeper->probe->pairs(job->ring, list_share(job->list, index, job->shares), &batch);
    batch_flush(&batch);
}

static void probe_ring(sweeper *s, const ring *r, box_list list, pair_sink *sink)
{
    double mark = clock_seconds();
    probe_job job = {s, r, list, sink, threads_for(s->builder.runner, list.count)};
    run_tasks(s->builder.runner, probe_share, &job, job.shares);
    clock_lap(&mark, &s->builder.sweep_seconds);
}

static void test_every_box(sweeper *s, box_list many, box_list few, bool among_few, pair_sink *sink)
{
    double mark = clock_seconds();
    pair_batch batch;
    batch_begin(&batch, sink);
    if (among_few)
        s->brute->within(few, &batch);
    s->brute->between(many, few, &batch);
    batch_flush(&batch);
    clock_lap(&mark, &s->builder.sweep_seconds);
}

static bounds extent_of(box_list list)
{
    bounds extent = bounds_empty();
    for (uint32_t place = 0; place < list.count; place++)
        extent = bounds_union(extent, list.boxes[list_id(list, place)]);
    return extent;
}

/// Probes a ring that is built afresh, with cells wide enough for these probes.
static bool probe_crosswise(sweeper *s, box_list sorted, const ring *r, box_list probes,
                            pair_sink *sink)
{
    if (probes.count == 0)
        return true;
    ring_plan plan = r->plan, of_probes = propose_ring(probes, false).plan;
    widen_plan(&plan, &of_probes);
    if (!bin_boxes(&s->builder, &plan, sorted) ||
        !sort_and_sweep(&s->builder, &plan, NULL, &s->crosswise))
        return false;
    s->crosswise.extent = r->extent;
    probe_ring(s, &s->crosswise, probes, sink);
    return true;
}

/// Rods that lie another way than a level's would cross all of its cells. They may lie two ways, so
/// those that are long on one such axis are taken apart from the rest.
static bool probe_by_finer_levels(sweeper *s, box_list all, const size_level *levels,
                                  const size_level *own, const ring *r, pair_sink *sink)
{
    box_list sorted = list_part(all, own->first, own->count);
    for (const size_level *finer = levels; finer < own; finer++) {
        box_list probes = list_part(all, finer->first, finer->count);
        ring_plan plan = r->plan;
        int axis = widen_plan(&plan, &finer->plan);
        if (axis < 0 || probes.count <= BRUTE_BETWEEN) {
            probe_ring(s, r, probes, sink);
            continue;
        }
        uint32_t short_ones =
            gather_small(s, probes, axis, finer->plan.usual_edge[axis] / MAX_STRIPS);
        if (!probe_crosswise(s, sorted, r, list_part(probes, 0, short_ones), sink) ||
            !probe_crosswise(s, sorted, r, list_part(probes, short_ones, probes.count - short_ones),
                             sink))
            return false;
    }
    return true;
}

static ring *next_ring(heap *h, ladder *l)
{
    bool has_ring = l->used < l->rings.count || array_push(h, &l->rings, (ring){.piece_count = 0});
    return has_ring ? &l->rings.items[l->used++] : NULL;
}

bool sweep_boxes(sweeper *s, box_list all, pair_sink *sink, ladder *kept)
{
    size_level levels[MAX_SIZE_LEVELS], *level = levels;
    if (kept != NULL)
        kept->used = 0;
    for (uint32_t first = 0; first < all.count; first += level++->count) {
        uint32_t left = all.count - first;
        bool is_few = kept == NULL && left <= (first == 0 ? BRUTE_WITHIN : BRUTE_BETWEEN);
        // Binning passes over a bad box, so only those that the first level left need checking.
        if ((is_few || level == &levels[1]) &&
            s->brute->first_bad(list_part(all, first, left)) < left) {
            s->met_bad_box = true;
            break;
        }
        if (is_few) {
            test_every_box(s, list_part(all, 0, first), list_part(all, first, left), true, sink);
            break;
        }
        ring *r = first > 0 ? &s->coarser : NULL;
        if (kept != NULL && (r = next_ring(s->builder.heap, kept)) == NULL)
            return false;
        level->first = first;
        bool is_last = level == &levels[MAX_SIZE_LEVELS - 1];
        if (!bin_level(s, &all, first, is_last, r != NULL, &level->plan, &level->count) ||
            !sort_and_sweep(&s->builder, &level->plan, sink, r))
            return false;
        if (r != NULL)
            r->extent = extent_of(list_part(all, first, level->count));
        if (sink != NULL && r != NULL && !probe_by_finer_levels(s, all, levels, level, r, sink))
            return false;
    }
    return true;
}

bool sweep_between(sweeper *s, box_list sorted, box_list probing, ladder *l, pair_sink *sink)
{
    if (probing.count <= BRUTE_BETWEEN) {
        test_every_box(s, sorted, probing, false, sink);
        return true;
    }
    if (!sweep_boxes(s, sorted, NULL, l))
        return false;
    for (uint32_t k = 0; k < l->used; k++)
        probe_ring(s, &l->rings.items[k], probing, sink);
    return true;
}
