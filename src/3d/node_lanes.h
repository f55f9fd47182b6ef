// Culls the children of a node by their slabs, where it has them.
#pragma once

#include "level/course.h"
#include "tree_lanes.h"

ALWAYS_INLINE void prefetch_node(const tree *t, uint32_t link)
{
    prefetch_lines(&t->boxes.nodes[link_index(link)], sizeof(box_node));
    if (link & slab_bit)
        prefetch_lines(&t->slabs[link_index(link)], sizeof(slab_node));
}

ALWAYS_INLINE void prefetch_child(const tree *t, uint32_t link)
{
    if (link & leaf_bit)
        prefetch_lines(leaf_at(t, link), sizeof(tree_leaf));
    else
        prefetch_node(t, link);
}

ALWAYS_INLINE vec_lanes slab_normals(const slab_node *n, uint32_t first)
{
    return minus(unpack(ints_load(n->normals + first)), spread(vec_splat(SLAB_STEPS)));
}

/// No more than a point's distance from what is in each slab.
ALWAYS_INLINE lanes height_off_slabs(const slab_node *n, uint32_t first, vec point)
{
    lanes height =
        lanes_subtract(lanes_load(n->middles + first), dot(slab_normals(n, first), spread(point)));
    height = lanes_subtract(lanes_abs(height), lanes_load(n->widths + first));
    return lanes_multiply(lanes_max(height, lanes_splat(0)), lanes_splat((1 - slack) / SLAB_STEPS));
}

/// Narrows the spans of a node's children, from slot `first` on.
ALWAYS_INLINE void keep_near_children(span *s, const tree *t, uint32_t link, uint32_t first,
                                      const course *c, caster kind)
{
    if (!(link & slab_bit))
        return;
    const slab_node *n = &t->slabs[link_index(link)];
    vec_lanes normal = slab_normals(n, first);
    lanes width = lanes_add(lanes_load(n->widths + first), lanes_splat(SLAB_STEPS * c->reach));
    if (kind == CASTER_CAPSULE)
        width = lanes_add(width, lanes_abs(dot(normal, spread(c->axis))));
    if (kind == CASTER_BOX)
        width = lanes_add(width, dot(magnitudes(normal), spread(c->half)));
    keep_in_slab(s, lanes_subtract(lanes_load(n->middles + first), dot(normal, spread(c->start))),
                 width, dot(normal, spread(c->heading)));
}
