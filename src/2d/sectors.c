// The public queries about sectors.
#include "grid_sectors.h"
#include "level/level.h"
#include "polygon.h"
#include "walk.h"

/// The side of a node on which a sector under it lies.
static int side_of_sector(const tree *t, uint32_t link, uint32_t index)
{
    return index >= t->first_in_front.items[link] ? FRONT : BACK;
}

carom_status carom2_level_find_sector(const level *l, vec point, uint32_t *index)
{
    size_t count;
    return carom2_level_find_sectors_on_ray(l, point, (vec){0, 0}, index, 1, &count);
}

carom_status carom2_level_get_sector_polygon(const level *l, uint32_t index, vec *corners,
                                             size_t capacity, size_t *count)
{
    TRY(check_list(l, corners, capacity, count));
    const tree *t = &l->tree;
    if (index >= l->stats.leaves)
        return CAROM_ERROR_BAD_INDEX;
    polygon outline, part;
    polygon_from_box(&outline, t->grid != NULL ? grid_sector_box(t, index) : t->frame);
    for (uint32_t link = t->root; t->grid == NULL && !(link & sector_bit);) {
        int side = side_of_sector(t, link, index);
        polygon_cut(&outline, t->nodes.items[link].line, side, &part);
        outline = part;
        link = t->nodes.items[link].children[side];
    }
    *count = (size_t)outline.count;
    for (size_t k = 0; k < min_size(*count, capacity); k++)
        corners[k] = narrow(outline.corners[k]);
    return CAROM_OK;
}

carom_status carom2_level_get_sector_walls(const level *l, uint32_t index, uint32_t *walls,
                                           size_t capacity, size_t *count)
{
    TRY(check_list(l, walls, capacity, count));
    if (index >= l->stats.leaves)
        return CAROM_ERROR_BAD_INDEX;
    if (l->tree.grid != NULL) {
        *count = grid_list_sector_walls(l->tree.grid, index, walls, capacity);
        return CAROM_OK;
    }
    sector s = l->tree.sectors.items[index];
    *count = s.count;
    for (size_t k = 0; k < min_size(*count, capacity); k++)
        walls[k] = l->tree.walls.items[s.first + k];
    return CAROM_OK;
}

/// Takes the one branch of a ray's walk that leads to a sector.
static bool ray_reaches(const tree *t, vec start, vec move, uint32_t index)
{
    walk w;
    walk_begin(&w, t, widen(start), widen(move), 0, 1);
    stretch near = w.pending[0], far;
    while (!(near.link & sector_bit)) {
        uint32_t wanted = t->nodes.items[near.link].children[side_of_sector(t, near.link, index)];
        if (walk_divide(&w, &near, &far) && far.link == wanted)
            near = far;
        if (near.link != wanted)
            return false;
    }
    return true;
}

static carom_status list_sectors(const level *l, const vec *starts, const vec *moves,
                                 size_t ray_count, double reach, uint32_t *sectors, size_t capacity,
                                 size_t *count)
{
    for (size_t ray = 0; ray < ray_count; ray++) {
        TRY(check_vec(starts[ray]));
        TRY(check_vec(moves[ray]));
    }
    if (l->tree.grid != NULL) {
        *count =
            grid_list_sectors(l->tree.grid, starts, moves, ray_count, reach, sectors, capacity);
        return CAROM_OK;
    }
    *count = 0;
    for (size_t ray = 0; ray < ray_count; ray++) {
        walk w;
        walk_begin(&w, &l->tree, widen(starts[ray]), widen(moves[ray]), reach, 1);
        for (stretch next; walk_next(&w, 1, &next);) {
            // The list may be full, so earlier rays are asked again: the latest, and likeliest,
            // first.
            size_t earlier = ray;
            while (earlier > 0 &&
                   !ray_reaches(&l->tree, starts[earlier - 1], moves[earlier - 1], next.link))
                earlier--;
            if (earlier == 0 && (*count)++ < capacity)
                sectors[*count - 1] = next.link;
        }
    }
    return CAROM_OK;
}

carom_status carom2_level_find_sectors_on_rays(const level *l, const vec *starts, const vec *moves,
                                               size_t ray_count, uint32_t *sectors, size_t capacity,
                                               size_t *count)
{
    TRY(check_list(l, sectors, capacity, count));
    if (ray_count > 0 && (starts == NULL || moves == NULL))
        return CAROM_ERROR_NULL;
    return list_sectors(l, starts, moves, ray_count, 0, sectors, capacity, count);
}

carom_status carom2_level_find_sectors_on_ray(const level *l, vec start, vec move,
                                              uint32_t *sectors, size_t capacity, size_t *count)
{
    return carom2_level_find_sectors_on_rays(l, &start, &move, 1, sectors, capacity, count);
}

carom_status carom2_level_find_sectors_on_sweep(const level *l, vec start, vec move, float radius,
                                                uint32_t *sectors, size_t capacity, size_t *count)
{
    TRY(check_list(l, sectors, capacity, count));
    TRY(check_radius(radius));
    double rounding =
        l->tree.tolerance + 0x1p-42 * (vec_magnitude(start) + vec_magnitude(move) + radius);
    return list_sectors(l, &start, &move, 1, radius + rounding, sectors, capacity, count);
}
