/// What shapes and hulls share between 2D and 3D.
#ifndef CAROM_SHAPE_DEF_H
#define CAROM_SHAPE_DEF_H

#include "base.h"

/// The most corners that a hull may have. Points inside it, or on its faces, do not count.
#define CAROM_MAX_HULL_VERTICES 128

/// The most points that a hull may be built from.
#define CAROM_MAX_HULL_POINTS ((size_t)1 << 20)

/// The most contacts that a shape can have with a level at once.
#define CAROM_MAX_CONTACTS 32

typedef enum {
    CAROM_SHAPE_BALL = 0, ///< A circle in 2D.
    CAROM_SHAPE_CAPSULE,
    CAROM_SHAPE_BOX,
    CAROM_SHAPE_HULL, ///< A convex polygon in 2D.
} carom_shape_kind;

typedef struct {
    uint32_t size; ///< Set by `carom_hull_def_default`.
    carom_allocator allocator;
} carom_hull_def;

static inline carom_hull_def carom_hull_def_default(void)
{
    carom_hull_def def = {sizeof def, {NULL, NULL, NULL}};
    return def;
}

typedef struct {
    size_t dimensions; ///< 0 for a point, 1 for a segment, 2 for a polygon, 3 for a polyhedron.
    size_t vertices, edges;
    /// In 2D, a polygon's sides. In 3D a flat polygon has two, back to back. Else there are none.
    size_t faces;
    size_t bytes;
} carom_hull_stats;

#endif
