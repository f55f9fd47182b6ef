// Lays out the triangles, and the leaves that cull them, as the tree of boxes plans.
#include "tree.h"

static bool make_facets(heap *h, tree *t, const surface *surfaces, size_t count,
                        const uint32_t *order)
{
    t->places = heap_allocate(h, count, sizeof *t->places);
    // Kernels read a whole leaf's worth, so a little past the last.
    t->facets = t->places != NULL ? heap_allocate(h, count + TREE_WIDTH, sizeof(facet)) : NULL;
    if (t->facets == NULL)
        return false;
    memset(t->facets + count, 0, TREE_WIDTH * sizeof(facet));
    for (uint32_t k = 0; k < count; k++) {
        const surface *f = &surfaces[order[k]];
        t->facets[k] = (facet){*f, narrow(surface_front(f)), order[k]};
        t->places[order[k]] = k;
    }
    return true;
}

static uint32_t lattice_point(const tree_leaf *l, vec corner)
{
    dvec steps = dvec_scale(dvec_between(l->origin, corner), l->scale);
    uint32_t word = 0;
    FOR_EACH_AXIS (k)
        word |= (uint32_t)(DAXES(steps)[k] + 0.5) << LATTICE_BITS * k;
    return word;
}

static void lay_out_leaf(tree_leaf *l, const facet *all, leaf_run run)
{
    const facet *facets = all + run.first;
    bounds box = bounds_empty();
    for (uint32_t k = 0; k < run.count; k++)
        box = bounds_union(box, surface_bounds(&facets[k].surface));
    float size = max_float(vec_magnitude(vec_subtract(box.max, box.min)), 1e-15f);
    *l = (tree_leaf){.origin = box.min,
                     .scale = LATTICE_STEPS / size,
                     .step = size / LATTICE_STEPS,
                     .first = run.first,
                     .count = run.count};
    for (uint32_t k = 0; k < run.count; k++)
        FOR_EACH_CORNER (corner)
            l->corners[corner][k] = lattice_point(l, facets[k].surface.corners[corner]);
}

static bool make_leaves(heap *h, tree *t, const leaf_plan *plan)
{
    t->leaves = heap_allocate(h, plan->leaves.count, sizeof(tree_leaf));
    if (t->leaves == NULL)
        return false;
    for (size_t k = 0; k < plan->leaves.count; k++)
        lay_out_leaf(&t->leaves[k], t->facets, plan->leaves.items[k]);
    return true;
}

bool tree_build(heap *h, tree *t, const carom_level_def *def, surface *surfaces, bounds box,
                carom_level_stats *stats)
{
    t->frame = box;
    t->kernels = pick_tree_kernels(def->simd);
    t->next_edges = link_edges(h, surfaces, stats->surfaces);
    leaf_plan plan = {0};
    bool built = t->next_edges != NULL &&
                 box_tree_build(h, &t->boxes, surfaces, stats->surfaces, &plan) &&
                 make_facets(h, t, surfaces, stats->surfaces, plan.order);
    heap_release(h, surfaces);
    built = built && make_leaves(h, t, &plan);
    stats->leaves = plan.leaves.count;
    stats->depth = plan.depth;
    leaf_plan_release(h, &plan);
    return built;
}

void tree_release(heap *h, tree *t)
{
    box_tree_release(h, &t->boxes);
    heap_release(h, t->leaves);
    heap_release(h, t->facets);
    heap_release(h, t->places);
    heap_release(h, t->next_edges);
}
