// The sectors that a box touches, for pairing bodies by sector.
#pragma once

#include "grid.h"

static inline bool find_cells_in_box(heap *h, const grid *g, bounds box, index_array *found)
{
    cell_block block = cells_near(g, box, 0);
    FOR_EACH_CELL (c, block)
        if (!array_push(h, found, cell_number(g, c)))
            return false;
    return true;
}

/// Appends them to `found`, with perhaps a few that the box only passes near a corner of.
static inline bool find_sectors_in_box(heap *h, const tree *t, bounds box, index_array *found)
{
    if (t->grid != NULL)
        return find_cells_in_box(h, t->grid, box, found);
    dvec half = dvec_scale(dvec_between(box.min, box.max), 0.5),
         centre = dvec_add(widen(box.min), half);
    double rounding = t->tolerance + 0x1p-42 * (vec_magnitude(box.min) + vec_magnitude(box.max));
    uint32_t pending[MAX_DEPTH + 1] = {t->root};
    for (int pending_count = 1; pending_count > 0;) {
        uint32_t link = pending[--pending_count];
        if (link & sector_bit) {
            if (!array_push(h, found, link & ~sector_bit))
                return false;
            continue;
        }
        const node *n = &t->nodes.items[link];
        double height = height_above(n->line, centre);
        double reach = fabs(n->line.normal.x) * half.x + fabs(n->line.normal.y) * half.y + rounding;
        if (height >= -reach)
            pending[pending_count++] = n->children[FRONT];
        if (height <= reach)
            pending[pending_count++] = n->children[BACK];
    }
    return true;
}
