// A quadtree, or in 3D an octree, built afresh and searched in one descent.
//
// A box stays in the first node whose middle it straddles. There it meets that node's other boxes,
// and it then goes on down as a visitor to each child that it reaches.
#include "base/clock.h"
#include "broad/broad.h"

enum { CHILDREN = 1 << DIM, STRADDLES = CHILDREN };

// Leaves are tested with vectors, so they can be large. The depth bounds the recursion.
enum { LEAF_BOXES = 32, DEEPEST = 40 };

typedef struct {
    size_t first;
    uint32_t count;
} span;

typedef struct {
    broad *broad;
    const bounds *boxes;
    index_array *ids; ///< A stack of lists, on which each node puts its children's.
    pair_batch batch;
} descent;

static box_list list_of(const descent *d, span s)
{
    return (box_list){d->boxes, d->ids->items + s.first, 0, s.count};
}

/// The middle of the boxes' low corners, so that a far or endless box costs one level and no more.
static vec middle_of(box_list list)
{
    bounds corners = bounds_empty();
    for (uint32_t k = 0; k < list.count; k++) {
        vec corner =
            vec_max(vec_min(list.boxes[list.ids[k]].min, vec_splat(FLT_MAX)), vec_splat(-FLT_MAX));
        corners = bounds_union(corners, (bounds){corner, corner});
    }
    return vec_add_scaled(vec_scale(corners.min, 0.5f), corners.max, 0.5f);
}

/// For each axis a bit: whether the box has a part at or below the middle, and one above it.
static void find_sides(const bounds *box, vec middle, uint32_t *below, uint32_t *above)
{
    *below = *above = 0;
    FOR_EACH_AXIS (k) {
        *below |= (uint32_t)(AXES(box->min)[k] <= AXES(middle)[k]) << k;
        *above |= (uint32_t)(AXES(box->max)[k] > AXES(middle)[k]) << k;
    }
}

/// Pushes the boxes of `from` that lie wholly in `child` or, for `visitors`, that reach it.
static void push_boxes(descent *d, span from, vec middle, uint32_t child, bool visitors, span *to)
{
    uint32_t *ids = d->ids->items;
    for (size_t k = from.first; k < from.first + from.count; k++) {
        uint32_t below, above;
        find_sides(&d->boxes[ids[k]], middle, &below, &above);
        bool taken = visitors ? ((above & child) | (below & ~child)) == CHILDREN - 1
                              : ((below & above) != 0 ? STRADDLES : above) == child;
        ids[to->first + to->count] = ids[k];
        to->count += taken;
    }
    d->ids->count = to->first + to->count;
}

static void meet(descent *d, span own, span visitors)
{
    d->broad->sweeper.brute->within(list_of(d, own), &d->batch);
    d->broad->sweeper.brute->between(list_of(d, own), list_of(d, visitors), &d->batch);
}

static bool descend(descent *d, span own, span visitors, int depth) // NOLINT(misc-no-recursion)
{
    if (own.count <= LEAF_BOXES || depth == DEEPEST) {
        meet(d, own, visitors);
        return true;
    }
    if (!array_reserve(&d->broad->heap, d->ids,
                       d->ids->count + 2 * (size_t)own.count + visitors.count + 1))
        return false;
    vec middle = middle_of(list_of(d, own));
    span staying = {d->ids->count, 0};
    push_boxes(d, own, middle, STRADDLES, false, &staying);
    meet(d, staying, visitors);
    for (uint32_t child = 0; child < CHILDREN && !sink_is_over_limit(d->batch.sink); child++) {
        span inside = {staying.first + staying.count, 0};
        push_boxes(d, own, middle, child, false, &inside);
        if (inside.count == 0)
            continue;
        span guests = {d->ids->count, 0};
        push_boxes(d, visitors, middle, child, true, &guests);
        push_boxes(d, staying, middle, child, true, &guests);
        if (!descend(d, inside, guests, depth + 1))
            return false;
    }
    return true;
}

static bool find_by_quadtree(broad *b, box_list list, pair_sink *sink)
{
    descent d = {.broad = b, .boxes = list.boxes, .ids = method_memory(b, sizeof(index_array))};
    if (d.ids == NULL || !array_reserve(&b->heap, d.ids, (size_t)list.count + 1))
        return false;
    double mark = clock_seconds();
    for (d.ids->count = 0; d.ids->count < list.count; d.ids->count++)
        d.ids->items[d.ids->count] = list_id(list, (uint32_t)d.ids->count);
    batch_begin(&d.batch, sink);
    bool found = descend(&d, (span){0, list.count}, (span){0, 0}, 0);
    batch_flush(&d.batch);
    clock_lap(&mark, sweep_seconds(b));
    return found;
}

static void release_quadtree(heap *h, void *memory) { array_release(h, (index_array *)memory); }

const broad_method quadtree_method = {find_by_quadtree, release_quadtree};
