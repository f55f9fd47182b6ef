/// The sectors of a 2D level: the convex leaves of its tree, which together cover the plane.
/// They are numbered from 0 to below `leaves` in the level's statistics.
#ifndef CAROM2_SECTORS_H
#define CAROM2_SECTORS_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Finds the sector that holds a point. A point on a border belongs to one side.
CAROM_API carom_status carom2_level_find_sector(const carom2_level *level, carom2_vec point,
                                                uint32_t *sector);

/// Lists a sector's corners, anticlockwise with y up. Outer sectors have no end, so they are cut
/// off a little outside the level's bounds.
CAROM_API carom_status carom2_level_get_sector_polygon(const carom2_level *level, uint32_t sector,
                                                       carom2_vec *corners, size_t capacity,
                                                       size_t *count);

/// Lists the walls that touch a sector, in rising order.
CAROM_API carom_status carom2_level_get_sector_walls(const carom2_level *level, uint32_t sector,
                                                     uint32_t *walls, size_t capacity,
                                                     size_t *count);

/// Lists the sectors that a ray crosses, in order from its start. Walls do not stop it.
CAROM_API carom_status carom2_level_find_sectors_on_ray(const carom2_level *level, carom2_vec start,
                                                        carom2_vec move, uint32_t *sectors,
                                                        size_t capacity, size_t *count);

/// Lists, once each, the sectors that any of several rays crosses. A circle's centre and flank
/// rays can miss a sector that the circle touches; the next function cannot.
CAROM_API carom_status carom2_level_find_sectors_on_rays(const carom2_level *level,
                                                         const carom2_vec *starts,
                                                         const carom2_vec *moves, size_t ray_count,
                                                         uint32_t *sectors, size_t capacity,
                                                         size_t *count);

/// Lists, once each, the sectors that a moving circle touches, and perhaps some that it passes
/// near a corner.
CAROM_API carom_status carom2_level_find_sectors_on_sweep(const carom2_level *level,
                                                          carom2_vec start, carom2_vec move,
                                                          float radius, uint32_t *sectors,
                                                          size_t capacity, size_t *count);

#ifdef __cplusplus
}
#endif
#endif
