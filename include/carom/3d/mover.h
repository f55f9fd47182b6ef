// Written by scripts/mirror-headers from 2d/mover.h.
/// A mover: a character that walks where it is told, as far as a level or a world lets it.
///
/// A mover is a plain struct that the caller keeps, and may copy or store as it likes. No function
/// here takes memory or changes the level or the world, so many movers can move at once.
#ifndef CAROM3_MOVER_H
#define CAROM3_MOVER_H

#include <string.h>

#include "shape.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t size; ///< Set by `carom3_mover_def_default`.
    /// Of any length. With zero there are no floors or ceilings, as in a game seen from above.
    carom3_vec up;
    carom3_rotation rotation; ///< Of the mover's shape.

    /// The cosine of the steepest slope that is a floor, above 0 and at most 1. A ceiling is such a
    /// slope upside down, and all else is a wall.
    float floor_cosine;
    /// Whether to walk: to stand still on any floor, keep the same speed across `up` when climbing
    /// it, and never climb what is steeper. Otherwise the mover slides freely along everything.
    bool limit_slope;
    float step_height; ///< From a floor it steps onto anything this high, unless it jumps.
    /// A mover that starts on a floor and does not rise follows the ground down by up to this.
    float snap_distance;
    float recovery_range; ///< The farthest that it is moved to get out of what it starts in.

    carom_filter filter; ///< It meets the bodies and surfaces that a body with this filter would.
    uint32_t group;      ///< If not 0, bodies of this group are passed over.
    carom_body ignore;   ///< So are this body and its riders: the mover's own. It may be stale.
} carom3_mover_def;

/// Walks with y up on slopes of a little over 45 degrees, and neither steps nor snaps. It recovers
/// from any depth, and has the default filter.
static inline carom3_mover_def carom3_mover_def_default(void)
{
    carom3_mover_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.up.y = 1;
    def.floor_cosine = 0.7f;
    def.limit_slope = true;
    def.recovery_range = CAROM_MAX_MAGNITUDE;
    def.filter = carom_filter_default();
    return def;
}

/// Something that a mover touches. With nothing, `surface` is `CAROM_NO_INDEX` and the rest is 0.
/// Surfaces or bodies that lie in one plane and move alike are one touch, named for the nearest.
typedef struct {
    bool found;
    float fraction; ///< Of the move, when the touch was made or found.
    carom3_vec point;
    carom3_vec normal; ///< Of unit length, towards the mover. On the edge of a stair, the tread's.
    carom3_vec velocity; ///< Of what is touched, for each unit of time.
    carom_body body;     ///< `CAROM_NO_BODY` for a lone level, or a world's own.
    uint32_t surface;    ///< If it is a level; otherwise `CAROM_NO_INDEX`.
    uint32_t tag;        ///< The surface's.
} carom3_mover_touch;

typedef struct {
    uint32_t size;       ///< Set by `carom3_mover_make`.
    carom3_shape shape;  ///< A ball, a capsule or a box. Changing it here does not look for room.
    carom3_vec position; ///< Of the shape's centre. Changing it is a teleport.
    /// Set this to fall through one-way floors. A move clears it once the mover is off them.
    bool drops;

    // What the last move left.
    bool stepped;   ///< It climbed a stair.
    bool recovered; ///< It started well inside something, and was moved out.
    bool crushed;   ///< It has no room: a kinematic body presses it, or it cannot be got out.
    carom3_mover_touch floor, wall, ceiling;
    carom3_mover_touch crusher; ///< What presses it, if it is crushed and touches anything.
} carom3_mover;

/// A mover that has not moved yet, and so touches nothing.
static inline carom3_mover carom3_mover_make(carom3_shape shape, carom3_vec position)
{
    carom3_mover mover;
    memset(&mover, 0, sizeof mover);
    mover.size = sizeof mover;
    mover.shape = shape;
    mover.position = position;
    mover.floor.surface = CAROM_NO_INDEX;
    mover.wall = mover.ceiling = mover.crusher = mover.floor;
    return mover;
}

/// A sensor or a region that a mover touched at any time in a move.
typedef struct {
    carom_body body;
    uint64_t user_data;
    float fraction;  ///< Of the move, when it was first touched.
    bool was_inside; ///< It was touched at the start.
    bool is_inside;  ///< It is touched at the end.
} carom3_mover_crossing;

/// Lists of what a move met on its way, each in time order. The caller gives the arrays and their
/// capacities, and a move sets the counts. A list whose array is null is not looked for.
typedef struct {
    uint32_t size;               ///< Set by `carom3_mover_log_default`.
    carom3_mover_touch *touches; ///< Each thing once. Only the first 32 are counted.
    size_t touch_capacity, touch_count;
    carom3_mover_crossing *crossings;
    size_t crossing_capacity, crossing_count;
} carom3_mover_log;

/// Asks for neither list.
static inline carom3_mover_log carom3_mover_log_default(void)
{
    carom3_mover_log log = {sizeof log, NULL, 0, 0, NULL, 0, 0};
    return log;
}

/// Moves by `move`, sliding along what is in the way. Gravity is the caller's to add. `log` may be
/// null. A hull is refused with `CAROM_ERROR_BAD_SETTING`.
CAROM_API carom_status carom3_mover_move_in_level(carom3_mover *mover, const carom3_mover_def *def,
                                                  const carom3_level *level, carom3_vec move,
                                                  carom3_mover_log *log);

/// The same in a world that is about to be stepped by `duration`. Call it after setting velocities
/// and calling `carom3_world_move_body`, and before the step. Kinematic bodies then carry, push and
/// crush the mover along the paths that they will take. Dynamic bodies block it where they stand.
/// With a duration of 0 nothing else moves.
CAROM_API carom_status carom3_mover_move_in_world(carom3_mover *mover, const carom3_mover_def *def,
                                                  const carom3_world *world, carom3_vec move,
                                                  float duration, carom3_mover_log *log);

/// Gives the mover another shape with its feet at the same height, if there is room, and says
/// whether there was. If not, the mover is unchanged. A shape that grows wider is nudged clear of
/// walls by about that much.
CAROM_API carom_status carom3_mover_reshape_in_level(carom3_mover *mover,
                                                     const carom3_mover_def *def,
                                                     const carom3_level *level,
                                                     const carom3_shape *shape, bool *fits);

/// The same among a world's bodies, where they stand now.
CAROM_API carom_status carom3_mover_reshape_in_world(carom3_mover *mover,
                                                     const carom3_mover_def *def,
                                                     const carom3_world *world,
                                                     const carom3_shape *shape, bool *fits);

#ifdef __cplusplus
}
#endif
#endif
