// Lays out the triangles, and the leaves that cull them, as the tree of boxes plans.
#include "tree_slabs.h"

enum { FACETS_IN_HEADER = sizeof(tree_leaf) / sizeof(facet) };

static uint32_t lattice_point(const tree_leaf *l, vec corner)
{
    dvec steps = dvec_scale(dvec_between(l->origin, corner), l->scale);
    uint32_t word = 0;
    FOR_EACH_AXIS (k)
        word |= (uint32_t)(DAXES(steps)[k] + 0.5) << LATTICE_BITS * k;
    return word;
}

static void lay_out_leaf(tree_leaf *l, const surface *surfaces, const uint32_t *order,
                         uint32_t count)
{
    bounds box = bounds_empty();
    for (uint32_t k = 0; k < count; k++)
        box = bounds_union(box, surface_bounds(&surfaces[order[k]]));
    float size = max_float(vec_magnitude(vec_subtract(box.max, box.min)), 1e-15f);
    *l = (tree_leaf){.origin = box.min,
                     .scale = LATTICE_STEPS / size,
                     .step = size / LATTICE_STEPS,
                     .count = count};
    for (uint32_t k = 0; k < count; k++) {
        const surface *f = &surfaces[order[k]];
        l->facets[k] = (facet){*f, narrow(surface_front(f)), order[k]};
        FOR_EACH_CORNER (corner)
            l->corners[corner][k] = lattice_point(l, f->corners[corner]);
    }
}

/// Turns the links to leaves from their numbers into their places.
static bool make_leaves(heap *h, tree *t, const surface *surfaces, size_t count,
                        const leaf_plan *plan)
{
    // Kernels prefetch a whole leaf's worth, so a little past the last.
    size_t size = count + FACETS_IN_HEADER * plan->leaves.count;
    t->places = heap_allocate(h, count, sizeof *t->places);
    t->facets = t->places != NULL ? heap_allocate(h, size + TREE_WIDTH, sizeof(facet)) : NULL;
    if (t->facets == NULL)
        return false;
    uint32_t place = 0;
    for (box_node *n = t->boxes.nodes; n < t->boxes.nodes + plan->nodes.count; n++)
        for (uint32_t *link = n->links; link < n->links + TREE_WIDTH; link++) {
            if (!(*link & leaf_bit))
                continue;
            leaf_run run = plan->leaves.items[link_index(*link)];
            *link = leaf_bit | place;
            lay_out_leaf(leaf_at(t, *link), surfaces, plan->order + run.first, run.count);
            place += FACETS_IN_HEADER;
            for (uint32_t k = 0; k < run.count; k++)
                t->places[plan->order[run.first + k]] = place++;
        }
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
                 make_leaves(h, t, surfaces, stats->surfaces, &plan);
    heap_release(h, surfaces);
    built = built && fit_slabs(h, t, &plan);
    stats->leaves = plan.leaves.count;
    stats->depth = plan.depth;
    leaf_plan_release(h, &plan);
    return built;
}

void tree_release(heap *h, tree *t)
{
    box_tree_release(h, &t->boxes);
    heap_release(h, t->slabs);
    heap_release(h, t->facets);
    heap_release(h, t->places);
    heap_release(h, t->next_edges);
}
