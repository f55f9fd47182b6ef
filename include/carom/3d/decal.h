/// Decals: a rectangle laid on a 3D level as a sticker would be, as triangles that are ready to
/// draw. It keeps its size over any fold, and is eased without cracks over a curved surface.
#ifndef CAROM3_DECAL_H
#define CAROM3_DECAL_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_DECAL_TRIANGLES ((uint32_t)1 << 22)

/// Never changes, and does not need its level once it is made.
typedef struct carom3_decal carom3_decal;

typedef struct {
    uint32_t size; ///< Set by `carom3_decal_def_default`.
    /// The decal stops at an edge where the normal turns by an angle with a lower cosine than this:
    /// 1 keeps it flat, 0 lets it round right angles, and -1 round any.
    float min_fold_cosine;
    float offset;        ///< How far to lift it off the surface; not negative.
    carom_filter filter; ///< Triangles that it does not meet neither take the decal nor stop it.
    /// The most of the level's triangles that it may touch or lie next to, up to
    /// `CAROM_MAX_DECAL_TRIANGLES`. More are `CAROM_ERROR_TOO_MANY`.
    uint32_t max_triangles;
    bool indexed; ///< Whether triangles share their equal vertices.
    carom_allocator allocator;
} carom3_decal_def;

static inline carom3_decal_def carom3_decal_def_default(void)
{
    carom3_decal_def def = {sizeof def, -1, 0, {1, UINT32_MAX}, 65536, true, {NULL, NULL, NULL}};
    return def;
}

typedef struct {
    carom3_vec position;
    carom3_vec normal; ///< Of the triangle beneath, on the decal's side.
    float u, v;        ///< From 0 to 1. Seen from that side, `u` runs to the right and `v` up.
} carom3_decal_vertex;

/// Seen from the decal's side, each triangle's corners run anticlockwise.
typedef struct {
    const carom3_decal_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices;  ///< Three for each triangle. They count from 0 if it is not indexed.
    const uint32_t *surfaces; ///< For each triangle, the level's that it lies on.
    size_t triangle_count;
} carom3_decal_mesh;

/// Centres a decal on the level's nearest point to `point`, on the side where `point` is, or on the
/// front if it is on the surface. The height runs along `up`, as nearly as the surface allows; if
/// `up` is square to it, along the axis that lies flattest. The decal is empty if the level has no
/// triangle to take it.
CAROM_API carom_status carom3_decal_create(const carom3_decal_def *def, const carom3_level *level,
                                           carom3_vec point, carom3_vec up, float width,
                                           float height, carom3_decal **out);

/// The same, centred where a cast hit this level, on the caster's side. It is empty after a miss,
/// or if the filter does not meet what was hit.
CAROM_API carom_status carom3_decal_create_at_hit(const carom3_decal_def *def,
                                                  const carom3_level *level, const carom3_hit *hit,
                                                  carom3_vec up, float width, float height,
                                                  carom3_decal **out);

/// Does nothing with null.
CAROM_API void carom3_decal_destroy(carom3_decal *decal);

/// The mesh belongs to `decal`. Null for a null `decal`.
CAROM_API const carom3_decal_mesh *carom3_decal_get_mesh(const carom3_decal *decal);

#ifdef __cplusplus
}
#endif
#endif
