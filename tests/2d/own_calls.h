// The public functions that only 2D has, by number.
#pragma once

#include "faults/geometry_calls.h"

enum { OWN_CALLS = 15 };

static inline carom_status make_grid(workshop *w, const arguments *a)
{
    carom2_tile palette[] = {
        carom2_tile_empty(), carom2_tile_solid(),
        carom2_tile_one_way((carom_side)(a->picks[1] % 4)),
        carom2_tile_slope((carom_side)(a->picks[2] % 4), a->shares[0], a->shares[1]),
        carom2_tile_solid()};
    palette[4].corner_count = 3;
    memcpy(palette[4].corners, &a->shares[2], 3 * sizeof(vec));
    if (a->picks[3] % 4 == 0)
        palette[4].one_way = a->moves[0];
    uint16_t cells[COUNT_OF(a->indices)];
    for (size_t k = 0; k < COUNT_OF(cells); k++)
        cells[k] = (uint16_t)(a->indices[k] < 5 ? a->indices[k] : 0);
    carom2_grid_def def = {sizeof def, a->boxes[0].min, a->boxes[0].max, logged_allocator(&w->log)};
    return carom2_level_create_grid(&def, palette, COUNT_OF(palette), cells, a->count % 5,
                                    a->capacity % 7, &w->levels[w->level_count]);
}

static inline carom_status call_own(workshop *w, const arguments *a, uint32_t which, results *out)
{
    carom2_level *l = pick_level(w, a->picks[0]);
    carom2_region **made = &w->regions[w->region_count];
    carom_region_def def = region_def_of(w);
    carom2_view view = {a->points[0], a->moves[0], a->shares[0], a->sizes[0], a->sizes[1]};
    carom2_cell cell = {(int32_t)a->indices[0] / 4, (int32_t)a->indices[1] / 4};
    vec start = a->points[0], move = a->moves[0];
    uint32_t index = a->indices[0], *list = out->indices;
    // clang-format off
    switch (which) {
    case 0: return make_grid(w, a);
    case 1: return carom2_level_set_cell(l, cell, a->indices[2] / 2);
    case 2: return carom2_level_get_cell(l, cell, list);
    case 3: return carom2_level_get_surface_cell(l, index, &cell);
    case 4: return carom2_level_find_cell(l, start, &cell);
    case 5: return carom2_level_get_cell_bounds(l, cell, (bounds *)out->points);
    case 6: return carom2_level_find_sector(l, start, list);
    case 7: return carom2_level_get_sector_polygon(l, index, out->points, a->capacity, &out->count);
    case 8: return carom2_level_get_sector_walls(l, index, list, a->capacity, &out->count);
    case 9: return carom2_level_find_sectors_on_ray(l, start, move, list, a->capacity, &out->count);
    case 10: return carom2_level_find_sectors_on_rays(l, a->points, a->moves, a->count, list,
                                                      a->capacity, &out->count);
    case 11: return carom2_level_find_sectors_on_sweep(l, start, move, a->sizes[0], list,
                                                       a->capacity, &out->count);
    case 12: return carom2_region_create_polygon(&def, a->points, a->count % 5, made);
    case 13: return carom2_region_create_view(&def, &view, made);
    default: return carom2_region_create_frustum(&def, a->shares, made);
    }
    // clang-format on
}
