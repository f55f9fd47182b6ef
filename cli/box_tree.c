// Each node halves its boxes along its longest side. Node n has the children 2n and 2n + 1.
#include "box_tree.h"

#include "failure.h"
#include "random.h"

#include <stdlib.h>

// Larger leaves make fewer nodes, and offer more boxes in vain.
enum { LEAF_BOXES = 4, MAX_DEPTH = 64 };

typedef struct {
    tree_box bounds;
    uint32_t first, count; // In `order`.
    uint32_t axis;
    float split;
} tree_node;

struct box_tree {
    tree_node *nodes;
    uint32_t *order;
};

static float middle(const tree_box *box, size_t axis)
{
    return (box->min[axis] + box->max[axis]) / 2;
}

static void measure(tree_node *node, const uint32_t *order, const tree_box *boxes)
{
    tree_box all = boxes[order[0]];
    for (size_t i = 1; i < node->count; i++) {
        const tree_box *box = &boxes[order[i]];
        for (size_t k = 0; k < 3; k++) {
            all.min[k] = box->min[k] < all.min[k] ? box->min[k] : all.min[k];
            all.max[k] = box->max[k] > all.max[k] ? box->max[k] : all.max[k];
        }
    }
    node->bounds = all;
    for (uint32_t k = 1; k < 3; k++)
        if (all.max[k] - all.min[k] > all.max[node->axis] - all.min[node->axis])
            node->axis = k;
}

/// Hoare's selection: afterwards no box in the first half lies beyond one in the second.
static void halve(tree_node *node, uint32_t *order, const tree_box *boxes)
{
    random_stream stream = {node->first};
    ptrdiff_t low = 0, high = (ptrdiff_t)node->count - 1, half = node->count / 2;
    while (low < high) {
        ptrdiff_t pick = low + (ptrdiff_t)(random_fraction(&stream) * (double)(high - low));
        float pivot = middle(&boxes[order[pick]], node->axis);
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (middle(&boxes[order[left]], node->axis) < pivot)
                left++;
            while (middle(&boxes[order[right]], node->axis) > pivot)
                right--;
            if (left <= right) {
                uint32_t swapped = order[left];
                order[left++] = order[right];
                order[right--] = swapped;
            }
        }
        low = right < half ? left : low;
        high = half < left ? right : high;
    }
    node->split = middle(&boxes[order[half]], node->axis);
}

box_tree *build_box_tree(const tree_box *boxes, size_t count)
{
    size_t node_count = 2;
    while (node_count / 2 * LEAF_BOXES < count)
        node_count *= 2;
    box_tree *tree = allocate(1, sizeof *tree);
    tree->nodes = allocate(node_count, sizeof *tree->nodes);
    tree->order = allocate(count, sizeof *tree->order);
    for (uint32_t i = 0; i < count; i++)
        tree->order[i] = i;
    tree->nodes[1].count = (uint32_t)count;
    for (size_t n = 1; n < node_count; n++) {
        tree_node *node = &tree->nodes[n];
        if (node->count > 0)
            measure(node, tree->order + node->first, boxes);
        if (node->count <= LEAF_BOXES)
            continue;
        halve(node, tree->order + node->first, boxes);
        uint32_t half = node->count / 2;
        tree->nodes[2 * n] = (tree_node){.first = node->first, .count = half};
        tree->nodes[2 * n + 1] =
            (tree_node){.first = node->first + half, .count = node->count - half};
    }
    return tree;
}

void destroy_box_tree(box_tree *tree)
{
    free(tree->nodes);
    free(tree->order);
    free(tree);
}

/// A probe that lies in a side's plane gives NaN there, which the comparisons pass over.
static bool touches(const tree_box *box, const tree_probe *probe, const double pace[3])
{
    double enter = 0, leave = probe->limit;
    for (size_t k = 0; k < 3; k++) {
        double low = (box->min[k] - probe->start[k] - probe->margin) * pace[k];
        double high = (box->max[k] - probe->start[k] + probe->margin) * pace[k];
        double first = pace[k] < 0 ? high : low, last = pace[k] < 0 ? low : high;
        enter = first > enter ? first : enter;
        leave = last < leave ? last : leave;
    }
    return enter <= leave * (1 + 0x1p-48);
}

void search_box_tree(const box_tree *tree, tree_probe *probe, box_visitor *visit, void *context)
{
    const double pace[3] = {1 / probe->move[0], 1 / probe->move[1], 1 / probe->move[2]};
    size_t pending[MAX_DEPTH];
    pending[0] = 1;
    for (size_t count = 1; count > 0;) {
        size_t n = pending[--count];
        const tree_node *node = &tree->nodes[n];
        if (!touches(&node->bounds, probe, pace))
            continue;
        if (node->count <= LEAF_BOXES) {
            for (size_t i = 0; i < node->count; i++)
                visit(context, tree->order[node->first + i], probe);
        } else {
            size_t nearer = 2 * n + (probe->start[node->axis] >= node->split);
            pending[count++] = nearer ^ 1;
            pending[count++] = nearer;
        }
    }
}
