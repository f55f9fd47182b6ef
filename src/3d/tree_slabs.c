// Fits a slab to the triangles under each child of a node. A patch of sloping ground fills little
// of its box, and most casts that meet the box miss the slab.
#include "tree_slabs.h"

// A longer run is seldom flat, and would take another pass over all the triangles.
enum { LONGEST_RUN = 512 };

// A node's slabs are used if they leave less than this part of its boxes. A lower one saves tests.
static const double most_kept = 0.7;

/// The facets under one child.
typedef struct {
    const facet *facets[LONGEST_RUN];
    uint32_t count;
} patch;

/// False if they are too many.
static bool gather(patch *p, const tree *t, const leaf_plan *plan, uint32_t link)
{
    if (link & leaf_bit) {
        const tree_leaf *l = leaf_at(t, link);
        for (p->count = 0; p->count < l->count; p->count++)
            p->facets[p->count] = &l->facets[p->count];
        return true;
    }
    leaf_run run = plan->nodes.items[link_index(link)];
    if (run.count > LONGEST_RUN)
        return false;
    for (p->count = 0; p->count < run.count; p->count++)
        p->facets[p->count] = &t->facets[t->places[plan->order[run.first + p->count]]];
    return true;
}

/// The mean of the normals, whichever way they face, in whole steps; or zero.
static dvec facing_of(const patch *p)
{
    vec total = vec_splat(0);
    for (uint32_t k = 0; k < p->count; k++)
        total = vec_add_scaled(total, p->facets[k]->normal,
                               copysignf(1, vec_dot(total, p->facets[k]->normal)));
    dvec normal = dvec_scale(widen(total), (SLAB_STEPS - 1) / (vec_length(total) + 0x1p-20));
    FOR_EACH_AXIS (k)
        DAXES(normal)[k] = rint(DAXES(normal)[k]);
    return normal;
}

/// Gives roughly the part of the child's box that is within the slab.
static double fit_slab(slab_node *s, int slot, const patch *p, bounds box)
{
    dvec normal = facing_of(p);
    double low = INFINITY, high = -INFINITY, depth = 0;
    for (uint32_t k = 0; k < p->count; k++)
        FOR_EACH_CORNER (corner) {
            double height = dvec_dot(normal, widen(p->facets[k]->surface.corners[corner]));
            low = min_double(height, low);
            high = max_double(height, high);
        }
    FOR_EACH_AXIS (k) {
        s->normals[slot] |= (uint32_t)(DAXES(normal)[k] + SLAB_STEPS) << LATTICE_BITS * k;
        depth += fabs(DAXES(normal)[k]) * (AXES(box.max)[k] - AXES(box.min)[k]);
    }
    // A kernel's rounding of the start's height is in proportion to where the box is.
    double magnitude = max_float(vec_magnitude(box.min), vec_magnitude(box.max));
    s->middles[slot] = (float)((low + high) / 2);
    s->widths[slot] =
        float_at_least((high - low) / 2 + 8 * FLT_EPSILON * dvec_taxicab(normal) * magnitude);
    double outside = depth > 0 ? 1 - (high - low) / depth : 0;
    return 1 - outside * outside;
}

static bounds child_box(const box_node *n, int slot)
{
    bounds box;
    FOR_EACH_AXIS (k) {
        AXES(box.min)[k] = n->sides[k][0][slot];
        AXES(box.max)[k] = n->sides[k][1][slot];
    }
    return box;
}

/// False if the slabs are not worth testing.
static bool fit_node(tree *t, const leaf_plan *plan, uint32_t index)
{
    const box_node *n = &t->boxes.nodes[index];
    t->slabs[index] = (slab_node){.normals = {0}};
    double kept = 0;
    int slot = 0;
    for (; slot < TREE_WIDTH && n->links[slot] != 0; slot++) {
        patch p;
        if (!gather(&p, t, plan, n->links[slot]))
            return false;
        kept += fit_slab(&t->slabs[index], slot, &p, child_box(n, slot));
    }
    return kept < most_kept * slot;
}

bool fit_slabs(heap *h, tree *t, const leaf_plan *plan)
{
    t->slabs = heap_allocate(h, plan->nodes.count, sizeof(slab_node));
    if (t->slabs == NULL)
        return false;
    for (box_node *n = t->boxes.nodes; n < t->boxes.nodes + plan->nodes.count; n++)
        for (uint32_t *link = n->links; link < n->links + TREE_WIDTH && *link != 0; link++)
            if (!(*link & leaf_bit) && fit_node(t, plan, *link))
                *link |= slab_bit;
    return true;
}
