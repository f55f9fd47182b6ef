// Builds the tree depth first, with a stack of pending nodes and a stack of their wall fragments.
#include "splitters.h"

// Kernels test walls many at a time, so large sectors are cheaper than the splits that they save.
enum { DEFAULT_SECTOR_WALLS = 32 };

// Splitting copies the walls that it cuts. A tangle that would be copied more than this many times
// over, on average, stays in one sector instead.
enum { COPIES_ALLOWED = 12 };

// Long slanting walls have boxes that overlap. Past this many deep, sectors are the faster to
// search.
static const double most_overlap = 4;

typedef struct {
    uint32_t parent; ///< CAROM_NO_INDEX for the root.
    int side, depth;
    size_t first;     ///< Its fragments run from here to the top of the stack.
    double allowance; ///< How many fragments its sectors may hold in all.
} pending;

typedef struct {
    heap *heap;
    tree *tree;
    const carom_level_def *def;
    const surface *surfaces;
    ARRAY(fragment) fragments;
    polygon *outlines; ///< Of the node in hand and its ancestors, by depth.
    pending stack[MAX_DEPTH + 1];
    int stack_size;
} builder;

static void link_to_parent(tree *t, const pending *p, uint32_t link)
{
    *(p->parent == CAROM_NO_INDEX ? &t->root : &t->nodes.items[p->parent].children[p->side]) = link;
}

static bool make_sector(builder *b, const pending *p)
{
    tree *t = b->tree;
    size_t first = t->walls.count, count = b->fragments.count - p->first;
    size_t end_count = 4 * (first + count);
    if (!array_reserve(b->heap, &t->walls, first + count + MAX_LANES) ||
        !array_reserve(b->heap, &t->ends, end_count + MAX_LANES) ||
        !array_push(b->heap, &t->sectors, (sector){(uint32_t)first, (uint32_t)count, 0}))
        return false;
    float *longest = &t->sectors.items[t->sectors.count - 1].longest;
    for (size_t k = 0; k < count; k++) {
        uint32_t wall = t->walls.items[t->walls.count++] = b->fragments.items[p->first + k].wall;
        const vec *ends = b->surfaces[wall].corners;
        *longest = max_float(*longest, vec_magnitude(vec_subtract(ends[1], ends[0])));
        for (size_t run = 0; run < 4; run++)
            t->ends.items[4 * first + run * count + k] = AXES(ends[run / 2])[run % 2];
    }
    t->ends.count = end_count;
    // Kernels read whole vectors, so a little past the last wall.
    memset(t->ends.items + end_count, 0, MAX_LANES * sizeof(float));
    memset(t->walls.items + t->walls.count, 0, MAX_LANES * sizeof(uint32_t));
    b->fragments.count = p->first;
    link_to_parent(t, p, sector_bit | (uint32_t)(t->sectors.count - 1));
    return true;
}

/// Appends the parts of `count` fragments that are on one side of a line, or all but on it.
static size_t append_side(builder *b, size_t first, size_t count, splitter line, int side)
{
    double sign = side == FRONT ? 1 : -1;
    size_t before = b->fragments.count;
    for (size_t k = first; k < first + count; k++) {
        fragment f = b->fragments.items[k];
        double heights[2];
        for (int end = 0; end < 2; end++)
            heights[end] = sign * height_above(line, f.ends[end]) + b->tree->tolerance;
        if (heights[0] < 0 && heights[1] < 0)
            continue;
        int out = heights[1] < 0;
        if (heights[out] < 0)
            f.ends[out] = dvec_add_scaled(f.ends[0], dvec_subtract(f.ends[1], f.ends[0]),
                                          heights[0] / (heights[0] - heights[1]));
        b->fragments.items[b->fragments.count++] = f;
    }
    return b->fragments.count - before;
}

static bool choose_splitter(const builder *b, const pending *p, splitter *line)
{
    node_contents contents = {&b->outlines[p->depth], b->fragments.items + p->first,
                              b->fragments.count - p->first, b->surfaces, b->tree->tolerance};
    uint32_t most = b->def->sector_walls != 0 ? b->def->sector_walls : DEFAULT_SECTOR_WALLS;
    if (contents.count <= most || p->depth == MAX_DEPTH || contents.outline->count < 3)
        return false;
    if (b->def->split == CAROM_SPLIT_BY_COST)
        return cheapest_splitter(&contents, line);
    *line = halving_splitter(contents.outline);
    return true;
}

static bool split_or_finish(builder *b, const pending *p)
{
    tree *t = b->tree;
    splitter line;
    if (!choose_splitter(b, p, &line))
        return make_sector(b, p);
    size_t top = b->fragments.count, count = top - p->first;
    if (!array_reserve(b->heap, &b->fragments, top + 2 * count))
        return false;
    size_t in_front = append_side(b, p->first, count, line, FRONT);
    size_t behind = append_side(b, p->first, count, line, BACK);
    double share = p->allowance / (double)(in_front + behind);
    if (share < 1) {
        b->fragments.count = top;
        return make_sector(b, p);
    }
    memmove(b->fragments.items + p->first, b->fragments.items + top,
            (in_front + behind) * sizeof(fragment));
    b->fragments.count -= count;

    uint32_t index = (uint32_t)t->nodes.count;
    if (!array_push(b->heap, &t->nodes, (node){.line = line}) ||
        !array_push(b->heap, &t->first_in_front, 0))
        return false;
    link_to_parent(t, p, index);
    b->stack[b->stack_size++] =
        (pending){index, FRONT, p->depth + 1, p->first, share * (double)in_front};
    b->stack[b->stack_size++] =
        (pending){index, BACK, p->depth + 1, p->first + in_front, share * (double)behind};
    return true;
}

static bool grow_tree(builder *b, carom_level_stats *stats)
{
    tree *t = b->tree;
    b->fragments.items = heap_allocate(b->heap, stats->surfaces, sizeof(fragment));
    if (b->fragments.items == NULL)
        return false;
    b->fragments.capacity = stats->surfaces;
    for (uint32_t wall = 0; wall < stats->surfaces; wall++) {
        const vec *ends = b->surfaces[wall].corners;
        b->fragments.items[b->fragments.count++] =
            (fragment){{widen(ends[0]), widen(ends[1])}, wall};
    }
    polygon_from_box(&b->outlines[0], t->frame);
    b->stack[b->stack_size++] =
        (pending){.parent = CAROM_NO_INDEX, .allowance = COPIES_ALLOWED * (double)stats->surfaces};
    while (b->stack_size > 0) {
        pending p = b->stack[--b->stack_size];
        if (p.parent != CAROM_NO_INDEX) {
            polygon_cut(&b->outlines[p.depth - 1], t->nodes.items[p.parent].line, p.side,
                        &b->outlines[p.depth]);
            // The front child comes second, when all of the back one's sectors have been numbered.
            t->first_in_front.items[p.parent] = (uint32_t)t->sectors.count;
        }
        stats->depth = max_size(stats->depth, (size_t)p.depth);
        if (!split_or_finish(b, &p))
            return false;
    }
    stats->leaves = t->sectors.count;
    return true;
}

static void lay_out_leaf(tree_leaf *l, const surface *surfaces, const uint32_t *walls,
                         uint32_t count)
{
    *l = (tree_leaf){.count = count};
    for (uint32_t k = 0; k < count; k++) {
        const vec *ends = surfaces[l->walls[k] = walls[k]].corners;
        l->longest = max_float(l->longest, vec_magnitude(vec_subtract(ends[1], ends[0])));
        for (int end = 0; end < 2; end++)
            FOR_EACH_AXIS (axis)
                l->ends[end][axis][k] = AXES(ends[end])[axis];
    }
}

static bool make_leaves(heap *h, tree *t, const leaf_plan *plan)
{
    t->leaves = heap_allocate(h, plan->leaves.count, sizeof(tree_leaf));
    if (t->leaves == NULL)
        return false;
    for (size_t k = 0; k < plan->leaves.count; k++) {
        leaf_run run = plan->leaves.items[k];
        lay_out_leaf(&t->leaves[k], t->surfaces, plan->order + run.first, run.count);
    }
    return true;
}

static bool make_boxes(heap *h, tree *t, size_t count)
{
    leaf_plan plan = {0};
    bool built = box_tree_build(h, &t->boxes, t->surfaces, count, &plan);
    if (plan.overlap > most_overlap)
        box_tree_release(h, &t->boxes);
    else
        built = built && make_leaves(h, t, &plan);
    leaf_plan_release(h, &plan);
    return built;
}

bool tree_build(heap *h, tree *t, const carom_level_def *def, surface *surfaces, bounds box,
                carom_level_stats *stats)
{
    t->surfaces = surfaces;
    tree_set_frame(t, box);
    t->kernels = pick_tree_kernels(def->simd);

    builder b = {.heap = h, .tree = t, .def = def, .surfaces = surfaces};
    b.outlines = heap_allocate(h, MAX_DEPTH + 1, sizeof(polygon));
    bool built = b.outlines != NULL && grow_tree(&b, stats);
    heap_release(h, b.outlines);
    array_release(h, &b.fragments);
    return built && make_boxes(h, t, stats->surfaces);
}

void tree_release(heap *h, tree *t)
{
    grid_release(h, t->grid);
    heap_release(h, t->surfaces);
    array_release(h, &t->nodes);
    array_release(h, &t->first_in_front);
    array_release(h, &t->sectors);
    array_release(h, &t->walls);
    array_release(h, &t->ends);
    box_tree_release(h, &t->boxes);
    heap_release(h, t->leaves);
}
