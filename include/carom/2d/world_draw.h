/// Debug drawing: a world as lines, for whatever the caller draws lines with.
#ifndef CAROM2_WORLD_DRAW_H
#define CAROM2_WORLD_DRAW_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Any of the callbacks may be null, and none may change the world.
typedef struct {
    uint32_t size; ///< Set by `carom2_draw_def_default`.
    void *context;
    carom2_bounds view; ///< Only what may be within it is drawn. Regions are cut off there.
    /// Part of the outline of a shape or a region.
    void (*body_line)(void *context, carom2_vec from, carom2_vec to, carom_body body);
    /// A wall, or an edge of a triangle. `CAROM_NO_BODY` stands for the world's own level.
    void (*surface_line)(void *context, carom2_vec from, carom2_vec to, carom_body level,
                         uint32_t surface);
    /// The normal of one of the last step's impacts, from its point, as long as `a`'s girth;
    /// or of no length, if `a` is gone.
    void (*impact_line)(void *context, carom2_vec from, carom2_vec to);
} carom2_draw_def;

/// Sees everything, and has no callbacks.
static inline carom2_draw_def carom2_draw_def_default(void)
{
    const float limit = CAROM_MAX_MAGNITUDE;
    carom2_draw_def def = {sizeof def, NULL, {{-limit, -limit}, {limit, limit}}, NULL, NULL, NULL};
    return def;
}

/// The lines come in no set order, and a surface's may come twice.
CAROM_API carom_status carom2_world_draw(const carom2_world *world, const carom2_draw_def *def);

#ifdef __cplusplus
}
#endif
#endif
