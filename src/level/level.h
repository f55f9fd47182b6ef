// A level, in either dimension. The dimension's folder gives tree.h, the index behind it, and
// surface.h, the geometry of a single surface.
#pragma once

#include "tree.h"

struct NAME(level) {
    heap heap;
    bounds bounds;
    float magnitude; ///< Of its greatest coordinate.
    tree tree;
    carom_level_stats stats;
    /// A sum with a term for each surface or cell, so that an edit changes only its own. Snapshots
    /// hold it, so the terms may never change.
    uint64_t hash;
    uint64_t revision;   ///< Rises with every edit, so that worlds know when to renew their caches.
    uint32_t categories; ///< Every bit that any surface has.
};

typedef NAME(level) level;

#define level_allocate NAME(level_allocate)
/// Makes a level that has only its heap, and can be destroyed.
carom_status level_allocate(carom_allocator allocator, level **out);

static inline void level_set_bounds(level *l, bounds box)
{
    l->bounds = box;
    l->magnitude = max_float(vec_magnitude(box.min), vec_magnitude(box.max));
}

static inline uint32_t mask_of(const carom_filter *filter)
{
    return filter != NULL ? filter->mask : UINT32_MAX;
}

static inline carom_status check_list(const level *l, const void *list, size_t capacity,
                                      const size_t *count)
{
    return l == NULL || count == NULL || (list == NULL && capacity > 0) ? CAROM_ERROR_NULL
                                                                        : CAROM_OK;
}

/// A bound on how far rounding can move a point of this magnitude: to float, and in double before.
static inline double grain_for(const level *l, vec start, double magnitude)
{
    return FLT_EPSILON * magnitude + 0x1p-44 * ((double)l->magnitude + vec_magnitude(start)) +
           FLT_MIN;
}

/// The public cast of a ball or a ray, once its arguments are checked.
static inline void level_cast(const level *l, vec start, vec move, float radius, uint32_t mask,
                              NAME(hit) * hit)
{
    cast_kernel *cast = radius > 0 ? l->tree.kernels->cast_ball : l->tree.kernels->cast_ray;
    cast(l, start, move, radius, mask, hit);
}

#define level_describe_ray NAME(level_describe_ray)
/// The hit of a ray on a surface that it is known to touch, as if there were no other.
void level_describe_ray(const level *l, exact_ray ray, uint32_t index, NAME(hit) * hit);

#define level_sweep_ball NAME(level_sweep_ball)
/// Of the surfaces that `surface_blocks`, finds the one to which `surface_sweep_ball` gives the
/// least time below `*time`, and lowers `*time` to that. Ties go to the lower index. Returns
/// CAROM_NO_INDEX if there is none. The radius is above 0.
uint32_t level_sweep_ball(const level *l, vec start, vec velocity, double radius, uint32_t mask,
                          double *time);

static inline surface level_surface(const level *l, uint32_t index)
{
    return tree_surface(&l->tree, index);
}

/// As `tree_survey`.
static inline survey level_survey(const level *l, vec centre, float reach, float far,
                                  uint32_t *found, size_t capacity)
{
    return tree_survey(&l->tree, centre, reach, far, found, capacity);
}

#define level_visit_with NAME(level_visit_with)
/// `level_visit`, for a caster that may be known to be a capsule.
void level_visit_with(const level *l, vec start, vec move, double radius, const visitation *v);

/// Offers every enabled surface, whatever its category, that a box of these `half` extents, rounded
/// by `radius`, may touch while it moves from `start` by up to `limit` times `move`. Conservative
/// by many roundings; roughly nearest first; may offer one twice. The visitor may lower `*limit`;
/// surfaces met exactly at the limit are still offered, and a negative one ends the visit. The
/// surface lasts only for the call.
static inline void level_visit(const level *l, vec start, vec move, vec half, double radius,
                               double limit, surface_visitor *visit, void *context)
{
    visitation v = {.half = half, .call = visit, .context = context, .limit = limit};
    level_visit_with(l, start, move, radius, &v);
}
