// The convex outline of a node or sector: the tree's frame, cut by each splitter above it.
#pragma once

#include "tree.h"

enum { MAX_CORNERS = 4 + MAX_DEPTH + 1 };

typedef struct {
    dvec corners[MAX_CORNERS]; ///< Anticlockwise.
    int count;
} polygon;

static inline void polygon_from_box(polygon *p, bounds box)
{
    p->count = 4;
    for (int k = 0; k < 4; k++)
        p->corners[k] =
            (dvec){k == 1 || k == 2 ? box.max.x : box.min.x, k < 2 ? box.min.y : box.max.y};
}

/// Writes the part of `whole` on one side of a line to `part`, which is another polygon.
static inline void polygon_cut(const polygon *whole, splitter line, int side, polygon *part)
{
    double sign = side == FRONT ? 1 : -1;
    part->count = 0;
    for (int k = 0; k < whole->count && part->count < MAX_CORNERS - 1; k++) {
        dvec from = whole->corners[k], to = whole->corners[k + 1 < whole->count ? k + 1 : 0];
        double here = sign * height_above(line, from), there = sign * height_above(line, to);
        if (here >= 0)
            part->corners[part->count++] = from;
        if ((here < 0 && there > 0) || (here > 0 && there < 0))
            part->corners[part->count++] =
                dvec_add_scaled(from, dvec_subtract(to, from), here / (here - there));
    }
}

static inline double polygon_perimeter(const polygon *p)
{
    double length = 0;
    for (int k = 0, last = p->count - 1; k < p->count; last = k++)
        length += dvec_length(dvec_subtract(p->corners[k], p->corners[last]));
    return length;
}
