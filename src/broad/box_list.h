// Some of an array's boxes.
#pragma once

#include "dim.h"

typedef struct {
    const bounds *boxes;
    const uint32_t *ids; ///< Indices into `boxes`; or null for those that count up from `first`.
    uint32_t first, count;
} box_list;

ALWAYS_INLINE uint32_t list_id(box_list list, uint32_t place)
{
    return list.ids != NULL ? list.ids[list.first + place] : list.first + place;
}

ALWAYS_INLINE box_list list_part(box_list list, uint32_t first, uint32_t count)
{
    return (box_list){list.boxes, list.ids, list.first + first, count};
}

/// One of `shares` nearly equal parts.
ALWAYS_INLINE box_list list_share(box_list list, uint32_t share, uint32_t shares)
{
    uint32_t first = (uint32_t)((uint64_t)list.count * share / shares);
    return list_part(list, first, (uint32_t)((uint64_t)list.count * (share + 1) / shares) - first);
}

/// A box at infinity has no length, and an endless one has the greatest.
ALWAYS_INLINE float edge_of(const bounds *box, int axis)
{
    return min_float(max_float(AXES(box->max)[axis] - AXES(box->min)[axis], 0), FLT_MAX);
}
