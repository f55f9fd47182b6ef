/// A level: fixed surfaces, which are walls in 2D and triangles in 3D, and casts against them.
#ifndef CAROM2_LEVEL_H
#define CAROM2_LEVEL_H

#include "../level_def.h"
#include "geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom2_level carom2_level;

/// The answer to a cast. After a miss `fraction` is 1, `safe_position` is where the move ends,
/// `surface` is `CAROM_NO_INDEX`, and the rest is zero.
typedef struct {
    bool found;
    bool started_inside;    ///< The caster began at some depth in the surface; `normal` leads out.
    float fraction;         ///< Of the move, from 0 to 1.
    carom2_vec point;       ///< Of contact, on the surface.
    carom2_vec normal;      ///< Of unit length, from the surface towards the caster.
    carom2_vec face_normal; ///< The surface's own, on the caster's side; `normal` if it has none.
    carom2_vec weights;     ///< Of the surface's corners, in order, that give `point`.
    /// Where the caster can stand, strictly on the side where it started. Cast on from here:
    /// `start + fraction * move` can round across the surface.
    carom2_vec safe_position;
    uint32_t surface; ///< Of surfaces hit at the same fraction, the lowest.
    uint32_t tag;
} carom2_hit;

/// The nearest point of a level. If none is in range, `distance` is the range, `surface` is
/// `CAROM_NO_INDEX`, and the rest is zero.
typedef struct {
    bool found;
    float distance;
    carom2_vec point;
    carom2_vec normal;      ///< Of unit length, from `point` towards the point that was given.
    carom2_vec face_normal; ///< The surface's own, on that side; `normal` if it has none.
    carom2_vec weights;     ///< Of the surface's corners, in order, that give `point`.
    uint32_t surface;
    uint32_t tag;
} carom2_nearest;

typedef struct {
    carom2_vec corners[sizeof(carom2_vec) / sizeof(float)];
    uint32_t flags, category, tag;
} carom2_surface;

/// Builds a level from copies of the arrays. `indices` has two entries for each wall, or three for
/// each triangle. Surfaces may cross, overlap or repeat, and there may be none. A degenerate
/// surface acts as the segment or point that it is.
CAROM_API carom_status carom2_level_create(const carom_level_def *def, const carom2_vec *vertices,
                                           size_t vertex_count, const uint32_t *indices,
                                           size_t surface_count, carom2_level **out);

/// Does nothing with null. Destroy any world that uses the level first.
CAROM_API void carom2_level_destroy(carom2_level *level);

/// The statistics belong to `level`. Null for a null `level`.
CAROM_API const carom_level_stats *carom2_level_get_stats(const carom2_level *level);

/// A hash of the surfaces or cells as they are now, by which a snapshot names the level. Undoing an
/// edit brings it back. It takes constant time, and is the same on every platform and in every
/// version. 0 for a null `level`.
CAROM_API uint64_t carom2_level_hash(const carom2_level *level);

/// The bounds of the surfaces; all zero if there are none.
CAROM_API carom_status carom2_level_get_bounds(const carom2_level *level, carom2_bounds *bounds);

/// Reads a surface, whether or not it is enabled. They are numbered from 0, in the order given.
CAROM_API carom_status carom2_level_get_surface(const carom2_level *level, uint32_t index,
                                                carom2_surface *surface);

/// Switches surfaces off or on, as for a door, at no more cost than a write for each. The tree, the
/// bounds and the indices stay as they are. No world that uses the level may be stepping.
CAROM_API carom_status carom2_level_set_enabled(carom2_level *level, const uint32_t *surfaces,
                                                size_t count, bool enabled);

/// Finds the first surface that a ray touches after leaving its start, grazing or in line too.
/// The decision is exact, so no ray slips between surfaces that meet. A null filter passes all.
CAROM_API carom_status carom2_level_cast_ray(const carom2_level *level, carom2_vec start,
                                             carom2_vec move, const carom_filter *filter,
                                             carom2_hit *hit);

/// Says whether `carom2_level_cast_ray` would hit anything, sooner than it could say what.
CAROM_API carom_status carom2_level_cast_ray_any(const carom2_level *level, carom2_vec start,
                                                 carom2_vec move, const carom_filter *filter,
                                                 bool *found);

/// Lists a hit for every surface that a ray touches, by fraction and then by surface. Each is what
/// `carom2_level_cast_ray` would give if that surface were alone. A long list takes memory from the
/// level's allocator during the call.
CAROM_API carom_status carom2_level_cast_ray_all(const carom2_level *level, carom2_vec start,
                                                 carom2_vec move, const carom_filter *filter,
                                                 carom2_hit *hits, size_t capacity, size_t *count);

/// Finds where a ball (a circle in 2D) first touches the level while moving by `move`. One that
/// already touches a surface is stopped only if it moves into it. One that starts at some depth is
/// `started_inside` the deepest surface, at fraction 0, unless that is one-way. A radius of 0
/// casts a ray.
CAROM_API carom_status carom2_level_cast_ball(const carom2_level *level, carom2_vec start,
                                              carom2_vec move, float radius,
                                              const carom_filter *filter, carom2_hit *hit);

/// Casts `count` rays, and writes the same hits as single casts would. Null `threads` means this
/// thread alone; a built-in pool lasts for the call. If any ray is refused, none is cast.
CAROM_API carom_status carom2_level_cast_rays(const carom2_level *level, const carom2_vec *starts,
                                              const carom2_vec *moves, size_t count,
                                              const carom_filter *filter,
                                              const carom_threads *threads, carom2_hit *hits);

/// The same for balls, each with its own radius. Null `radii` means rays.
CAROM_API carom_status carom2_level_cast_balls(const carom2_level *level, const carom2_vec *starts,
                                               const carom2_vec *moves, const float *radii,
                                               size_t count, const carom_filter *filter,
                                               const carom_threads *threads, carom2_hit *hits);

/// Finds the nearest point of any surface within `range`, which may be infinite. A one-way surface
/// counts only from its front.
CAROM_API carom_status carom2_level_find_nearest(const carom2_level *level, carom2_vec point,
                                                 float range, const carom_filter *filter,
                                                 carom2_nearest *nearest);

/// Lists the surfaces that touch a box, each once and in rising order. The decision is exact, and
/// the box may be flat or infinite. A long list takes memory from the level's allocator during the
/// call.
CAROM_API carom_status carom2_level_query_box(const carom2_level *level, carom2_bounds box,
                                              const carom_filter *filter, uint32_t *surfaces,
                                              size_t capacity, size_t *count);

/// Says whether a point is in open space; one on a surface is not. The level must have been
/// declared solid or hollow.
CAROM_API carom_status carom2_level_is_open(const carom2_level *level, carom2_vec point,
                                            bool *open);

#ifdef __cplusplus
}
#endif
#endif
