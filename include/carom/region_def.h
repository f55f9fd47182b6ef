/// Settings of a region, and its answers, the same in 2D and 3D.
#ifndef CAROM_REGION_DEF_H
#define CAROM_REGION_DEF_H

#include "base.h"

#define CAROM_MAX_REGION_PLANES 64

/// Where something lies. A region includes its boundary, so what only touches it is not outside.
typedef enum {
    CAROM_OUTSIDE = 0, ///< None of it is in the region.
    CAROM_CROSSING,    ///< Some of it is, and some is not.
    CAROM_INSIDE,      ///< All of it is.
} carom_placement;

/// The depths that a projection keeps. Which end is the near one does not matter.
typedef enum {
    CAROM_DEPTH_ZERO_TO_ONE = 0,  ///< As in Direct3D, Metal, Vulkan and WebGPU.
    CAROM_DEPTH_MINUS_ONE_TO_ONE, ///< As in OpenGL.
} carom_depth_range;

typedef struct {
    uint32_t size; ///< Set by `carom_region_def_default`.
    carom_simd simd;
    carom_allocator allocator;
} carom_region_def;

static inline carom_region_def carom_region_def_default(void)
{
    carom_region_def def = {sizeof def, CAROM_SIMD_AUTO, {NULL, NULL, NULL}};
    return def;
}

#endif
