// Splits the surfaces in two again and again by surface-area cost, over bins of their centres,
// after Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007). Then gathers
// those forks into wide nodes at the least cost, as in Ylitie, Karras and Laine, "Efficient
// Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs" (2017).
#include "level/box_tree.h"

// More bins find slightly better splits, more slowly.
enum { BINS = 16 };

// From this depth on, groups are cut into equal parts, which ends any tree within MAX_BOX_DEPTH.
enum { DEEPEST_BY_COST = MAX_BOX_DEPTH - 7 };

// Forks past this depth are cut in half, so that no input takes quadratic time.
enum { DEEPEST_FORK_BY_COST = 96 };

/// A box in the shape that compilers keep in two vectors. Numbers past DIM mean nothing.
typedef struct {
    float low[4], high[4];
} extent;

typedef struct {
    extent box;
    uint32_t surface;
} item;

/// A run of the builder's items.
typedef struct {
    extent box;
    uint32_t first, count;
} group;

/// A part of the binary tree.
typedef struct {
    group contents;
    uint32_t depth;
    uint32_t branches; ///< The first of two forks in a row, or 0 for a leaf.
    /// The least area of all the nodes that it needs, if it may take up to `k + 1` slots of a node.
    float costs[TREE_WIDTH];
} binary_node;

typedef struct {
    group contents;
    uint32_t fork, node, depth;
} pending;

typedef struct {
    heap *heap;
    leaf_plan *plan;
    item *items;
    ARRAY(binary_node) forks;
    index_array unsplit;
    ARRAY(pending) stack;
    ARRAY(box_node) nodes;
} builder;

static const extent no_extent = {{INFINITY, INFINITY, INFINITY, INFINITY},
                                 {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

ALWAYS_INLINE void extend(extent *restrict box, const extent *restrict other)
{
    for (int k = 0; k < 4; k++) {
        box->low[k] = min_float(box->low[k], other->low[k]);
        box->high[k] = max_float(box->high[k], other->high[k]);
    }
}

/// Half the box's area, or its perimeter in 2D, to which the chance that a ray meets it is
/// proportional.
ALWAYS_INLINE double half_area(const extent *box)
{
    double x = box->high[0] - box->low[0], y = box->high[1] - box->low[1];
    return DIM == 2 ? x + y : x * y + (x + y) * (box->high[2] - box->low[2]);
}

static double volume_of(const extent *box)
{
    double volume = 1;
    FOR_EACH_AXIS (k)
        volume *= box->high[k] - box->low[k];
    return volume;
}

/// A leaf costs the same however full it is.
ALWAYS_INLINE double cost_of(const extent *box, uint32_t count)
{
    uint32_t leaves = (count + TREE_WIDTH - 1) / TREE_WIDTH;
    return half_area(box) * leaves;
}

static group group_of(const item *items, uint32_t first, uint32_t count)
{
    group g = {no_extent, first, count};
    for (uint32_t k = first; k < first + count; k++)
        extend(&g.box, &items[k].box);
    return g;
}

/// Maps the sum of a box's two sides to a bin, on each axis.
typedef struct {
    float origin[4], scale[4];
    int count;
} binning;

static binning plan_bins(const item *items, uint32_t count)
{
    extent sums = no_extent;
    for (uint32_t i = 0; i < count; i++)
        for (int k = 0; k < 4; k++) {
            float sum = items[i].box.low[k] + items[i].box.high[k];
            sums.low[k] = min_float(sums.low[k], sum);
            sums.high[k] = max_float(sums.high[k], sum);
        }
    binning plan = {.count = (int)min_size(BINS, 4 + count / 4)};
    for (int k = 0; k < 4; k++) {
        plan.origin[k] = sums.low[k];
        plan.scale[k] = ((float)plan.count - 0.01f) / (sums.high[k] - sums.low[k] + 1e-36f);
    }
    return plan;
}

ALWAYS_INLINE int bin_of(const binning *plan, const item *it, int axis)
{
    return (int)((it->box.low[axis] + it->box.high[axis] - plan->origin[axis]) * plan->scale[axis]);
}

typedef struct {
    extent boxes[BINS];
    uint32_t counts[BINS];
} bin_row;

static void fill_bins(const binning *plan, const item *items, uint32_t count, bin_row rows[DIM])
{
    FOR_EACH_AXIS (axis)
        for (int bin = 0; bin < plan->count; bin++) {
            rows[axis].boxes[bin] = no_extent;
            rows[axis].counts[bin] = 0;
        }
    for (uint32_t i = 0; i < count; i++) {
        item it = items[i];
        int bins[4];
        for (int k = 0; k < 4; k++)
            bins[k] = bin_of(plan, &it, k);
        FOR_EACH_AXIS (axis) {
            extend(&rows[axis].boxes[bins[axis]], &it.box);
            rows[axis].counts[bins[axis]]++;
        }
    }
}

typedef struct {
    double cost;
    int axis, bin; ///< The bins below this one make the first part.
} split;

static void try_splits(const bin_row *row, int bin_count, int axis, uint32_t total, split *best)
{
    double costs_above[BINS];
    extent box = no_extent;
    uint32_t count = 0;
    for (int bin = bin_count - 1; bin > 0; bin--) {
        extend(&box, &row->boxes[bin]);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `fill_bins` set every bin.
        costs_above[bin] = cost_of(&box, count += row->counts[bin]);
    }
    box = no_extent;
    count = 0;
    for (int bin = 1; bin < bin_count && (count += row->counts[bin - 1]) < total; bin++) {
        extend(&box, &row->boxes[bin - 1]);
        double cost = cost_of(&box, count) + costs_above[bin];
        if (cost < best->cost)
            *best = (split){cost, axis, bin};
    }
}

/// Fails if the centres are all in one place.
static bool split_by_cost(item *all, group whole, group *low, group *high)
{
    item *items = all + whole.first;
    binning plan = plan_bins(items, whole.count);
    bin_row rows[DIM];
    fill_bins(&plan, items, whole.count, rows);
    split best = {.cost = INFINITY};
    for (int axis = 0; axis < DIM; axis++)
        try_splits(&rows[axis], plan.count, axis, whole.count, &best);
    if (best.bin == 0)
        return false;

    // Swapping every item costs less than a branch that cannot be foreseen.
    uint32_t below = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        item it = items[i];
        items[i] = items[below];
        items[below] = it;
        below += bin_of(&plan, &it, best.axis) < best.bin;
    }
    *low = (group){no_extent, whole.first, below};
    *high = (group){no_extent, whole.first + below, whole.count - below};
    for (int bin = 0; bin < plan.count; bin++)
        extend(bin < best.bin ? &low->box : &high->box, &rows[best.axis].boxes[bin]);
    return true;
}

static bool add_fork(builder *b, group contents, uint32_t depth)
{
    return (contents.count <= TREE_WIDTH ||
            array_push(b->heap, &b->unsplit, (uint32_t)b->forks.count)) &&
           array_push(b->heap, &b->forks, (binary_node){.contents = contents, .depth = depth});
}

static bool grow_forks(builder *b, group all)
{
    bool growing = add_fork(b, all, 0);
    while (growing && b->unsplit.count > 0) {
        binary_node *f = &b->forks.items[b->unsplit.items[--b->unsplit.count]];
        group whole = f->contents, low, high;
        uint32_t depth = f->depth + 1, half = whole.count / 2;
        if (depth > DEEPEST_FORK_BY_COST || !split_by_cost(b->items, whole, &low, &high)) {
            low = group_of(b->items, whole.first, half);
            high = group_of(b->items, whole.first + half, whole.count - half);
        }
        f->branches = (uint32_t)b->forks.count;
        growing = add_fork(b, low, depth) && add_fork(b, high, depth);
    }
    return growing;
}

/// The least cost of sharing two or more slots between two branches, and the first one's share.
static float share_slots(const binary_node branches[2], int slots, int *share)
{
    float least = INFINITY;
    *share = 1;
    for (int k = 1; k < slots; k++) {
        float cost = branches[0].costs[k - 1] + branches[1].costs[slots - k - 1];
        *share = cost < least ? k : *share;
        least = min_float(cost, least);
    }
    return least;
}

/// A fork comes before its branches. Leaves cost the same in any tree, and so are left out.
static void price_forks(binary_node *forks, size_t count)
{
    while (count-- > 0) {
        binary_node *f = &forks[count];
        if (f->branches == 0)
            continue;
        int share;
        for (int k = 1; k < TREE_WIDTH; k++)
            f->costs[k] = share_slots(&forks[f->branches], k + 1, &share);
        f->costs[0] = (float)half_area(&f->contents.box) + f->costs[TREE_WIDTH - 1];
        for (int k = 1; k < TREE_WIDTH; k++)
            f->costs[k] = min_float(f->costs[k], f->costs[0]);
    }
}

/// Opens forks for as long as they have slots to share, and gain by it.
static int divide_by_cost(const binary_node *forks, uint32_t top, pending parts[TREE_WIDTH])
{
    uint32_t chosen[TREE_WIDTH] = {top};
    int slots[TREE_WIDTH] = {TREE_WIDTH}, count = 1, share;
    for (int k = 0; k < count;) {
        const binary_node *f = &forks[chosen[k]];
        if (f->branches == 0 || slots[k] == 1 ||
            share_slots(&forks[f->branches], slots[k], &share) > f->costs[0]) {
            parts[k] = (pending){.contents = f->contents, .fork = chosen[k]};
            k++;
            continue;
        }
        chosen[count] = f->branches + 1;
        slots[count++] = slots[k] - share;
        chosen[k] = f->branches;
        slots[k] = share;
    }
    return count;
}

static int divide_evenly(const item *items, group whole, pending parts[TREE_WIDTH])
{
    uint32_t count = (uint32_t)min_size((whole.count + TREE_WIDTH - 1) / TREE_WIDTH, TREE_WIDTH);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t size = whole.count / (count - k);
        parts[k] = (pending){.contents = group_of(items, whole.first, size)};
        whole.first += size;
        whole.count -= size;
    }
    return (int)count;
}

static bool make_leaf(builder *b, group g, uint32_t *link)
{
    *link = leaf_bit | (uint32_t)b->plan->leaves.count;
    b->plan->overlap += volume_of(&g.box);
    return array_push(b->heap, &b->plan->leaves, (leaf_run){g.first, g.count});
}

/// Takes the next node for a group, to be filled in later.
static bool promise_node(builder *b, pending p, uint32_t depth, uint32_t *link)
{
    *link = p.node = (uint32_t)b->nodes.count;
    p.depth = depth;
    return array_push(b->heap, &b->nodes, (box_node){.links = {0}}) &&
           array_push(b->heap, &b->plan->nodes, (leaf_run){p.contents.first, p.contents.count}) &&
           array_push(b->heap, &b->stack, p);
}

static bool make_node(builder *b, const pending *p)
{
    pending parts[TREE_WIDTH];
    int count = p->depth < DEEPEST_BY_COST && p->contents.count > TREE_WIDTH
                    ? divide_by_cost(b->forks.items, p->fork, parts)
                    : divide_evenly(b->items, p->contents, parts);
    box_node made = {.links = {0}};
    for (int k = 0; k < TREE_WIDTH; k++)
        FOR_EACH_AXIS (axis) {
            const extent *box = k < count ? &parts[k].contents.box : &no_extent;
            made.sides[axis][0][k] = box->low[axis];
            made.sides[axis][1][k] = box->high[axis];
        }
    for (int k = 0; k < count; k++)
        if (!(parts[k].contents.count <= TREE_WIDTH
                  ? make_leaf(b, parts[k].contents, &made.links[k])
                  : promise_node(b, parts[k], p->depth + 1, &made.links[k])))
            return false;
    b->nodes.items[p->node] = made;
    b->plan->depth = max_size(b->plan->depth, p->depth + 1);
    return true;
}

static bool grow_tree(builder *b, const surface *surfaces, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        bounds box = surface_bounds(&surfaces[i]);
        b->items[i] = (item){.surface = i};
        memcpy(b->items[i].box.low, &box.min, sizeof box.min);
        memcpy(b->items[i].box.high, &box.max, sizeof box.max);
    }
    group all = group_of(b->items, 0, count);
    if (!grow_forks(b, all))
        return false;
    price_forks(b->forks.items, b->forks.count);
    uint32_t root;
    bool growing = promise_node(b, (pending){.contents = all}, 0, &root);
    while (growing && b->stack.count > 0) {
        pending p = b->stack.items[--b->stack.count];
        growing = make_node(b, &p);
    }
    if (b->plan->overlap > 0)
        b->plan->overlap /= volume_of(&all.box);
    return growing;
}

/// Copies out what lasts, with no room to spare.
static bool keep_tree(builder *b, box_tree *t, size_t count)
{
    t->nodes = heap_allocate(b->heap, b->nodes.count, sizeof(box_node));
    b->plan->order = t->nodes != NULL ? heap_allocate(b->heap, count, sizeof(uint32_t)) : NULL;
    if (b->plan->order == NULL)
        return false;
    memcpy(t->nodes, b->nodes.items, b->nodes.count * sizeof(box_node));
    for (size_t k = 0; k < count; k++)
        b->plan->order[k] = b->items[k].surface;
    return true;
}

bool box_tree_build(heap *h, box_tree *t, const surface *surfaces, size_t count, leaf_plan *plan)
{
    builder b = {.heap = h, .plan = plan, .items = heap_allocate(h, count, sizeof(item))};
    bool built =
        b.items != NULL && grow_tree(&b, surfaces, (uint32_t)count) && keep_tree(&b, t, count);
    heap_release(h, b.items);
    array_release(h, &b.forks);
    array_release(h, &b.unsplit);
    array_release(h, &b.stack);
    array_release(h, &b.nodes);
    return built;
}
