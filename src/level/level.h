// What the rest of the library asks of a level, in either dimension. The dimension's folder gives
// the tree behind it, and surface.h: the `surface` type and the geometry of a single one.
#pragma once

#include "dim.h"
#include "surface.h"

typedef NAME(level) level;

#define level_surfaces NAME(level_surfaces)
/// All of the level's surfaces, by index.
const surface *level_surfaces(const level *l);

typedef struct {
    size_t count;    ///< Of surfaces found, which may be more than were written.
    float clearance; ///< No surface is nearer to the centre than this.
} survey;

#define level_survey NAME(level_survey)
/// Lists every surface within `reach` of `centre`, whatever its category, in no set order. Some may
/// come twice, or lie a few roundings farther off. The clearance is a little under the distance to
/// the nearest surface, or under `far` (no less than `reach`) if that is less.
survey level_survey(const level *l, vec centre, float reach, float far, uint32_t *found,
                    size_t capacity);

#define level_sweep_ball NAME(level_sweep_ball)
/// Of the surfaces that `surface_blocks`, finds the one to which `surface_sweep_ball` gives the
/// least time below `*time`, and lowers `*time` to that. Ties go to the lower index. Returns
/// CAROM_NO_INDEX if there is none. The radius is above 0.
uint32_t level_sweep_ball(const level *l, vec start, vec velocity, double radius, uint32_t mask,
                          double *time);
