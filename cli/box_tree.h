// A plain tree of boxes, for the searches that the command makes without the library's help.
// In 2D, every z is 0.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    float min[3], max[3];
} tree_box;

/// A cube of half width `margin` that moves from `start` by `limit` times `move`.
typedef struct {
    double start[3], move[3];
    double margin, limit;
} tree_probe;

/// May lower the probe's margin and limit.
typedef void box_visitor(void *context, uint32_t box, tree_probe *probe);

typedef struct box_tree box_tree;

box_tree *build_box_tree(const tree_box *boxes, size_t count);
void destroy_box_tree(box_tree *tree);

/// Offers every box that the probe touches, and some near them, roughly nearest first.
void search_box_tree(const box_tree *tree, tree_probe *probe, box_visitor *visit, void *context);
