// A region's planes, and the tests of one thing against them.
#pragma once

#include "base/heap.h"
#include "dim.h"
#include "simd/dispatch.h"

typedef NAME(region) region;
typedef NAME(plane) plane;

typedef enum { CULL_POINTS, CULL_BALLS, CULL_BOXES } cull_kind;

/// An array to cull, and the list of what is kept so far.
typedef struct {
    cull_kind kind;
    const vec *centres;
    const float *radii;
    const bounds *boxes;
    size_t count;
    uint32_t *kept;
    size_t capacity, kept_count;
} cull_job;

typedef struct {
    carom_status (*cull)(const region *r, cull_job *job);
} cull_kernels;

DECLARE_KERNELS(cull_kernels)

struct NAME(region) {
    heap heap;
    const cull_kernels *kernels;
    bounds bounds;
    size_t plane_count;
    plane planes[CAROM_MAX_REGION_PLANES];
};

/// Its sides may be infinite.
static inline bounds region_bounds(const region *r) { return r->bounds; }

static inline size_t region_plane_count(const region *r) { return r->plane_count; }

/// The normal is of unit length and points outwards.
static inline plane region_plane(const region *r, size_t k) { return r->planes[k]; }

#define region_clone NAME(region_clone)
/// A copy in one block of `h`, which `heap_release` frees; null on failure.
region *region_clone(heap *h, const region *r);

#define plane_height NAME(plane_height)
/// How far in front of the plane the point lies. The sign is exact.
double plane_height(plane p, vec point);

// These three take arguments that have been checked.
#define region_holds_point NAME(region_holds_point)
bool region_holds_point(const region *r, vec point);

#define region_place_ball NAME(region_place_ball)
carom_placement region_place_ball(const region *r, vec centre, float radius);

#define region_place_box NAME(region_place_box)
carom_placement region_place_box(const region *r, bounds box);

#define region_is_empty NAME(region_is_empty)
bool region_is_empty(const region *r);

#define region_find_bounds NAME(region_find_bounds)
bounds region_find_bounds(const region *r);

#define cull_one NAME(cull_one)
/// Checks one item of the job, and keeps it unless it is outside.
carom_status cull_one(const region *r, cull_job *job, size_t index);

static inline void keep_index(cull_job *job, size_t index)
{
    if (job->kept_count < job->capacity)
        job->kept[job->kept_count] = (uint32_t)index;
    job->kept_count++;
}
