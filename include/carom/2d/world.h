/// A world: bodies that move, meet each other and levels, and never tunnel. `body.h` has the
/// bodies.
#ifndef CAROM2_WORLD_H
#define CAROM2_WORLD_H

#include "../world_def.h"
#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom2_world carom2_world;

/// A blow. Bodies that rest or press on each other are in contact, and have no impacts.
typedef struct {
    carom_body a;      ///< A dynamic body; of two, the one with the lower id.
    carom_body b;      ///< The other body, or `CAROM_NO_BODY` for the world's own level.
    uint32_t surface;  ///< If `b` is a level; otherwise `CAROM_NO_INDEX`.
    float time;        ///< Since the start of the step.
    carom2_vec point;  ///< Of contact; the middle of a flat one.
    carom2_vec normal; ///< Of unit length, towards `a`.
    float impulse;     ///< Given to `a`, along the normal.
} carom2_impact;

/// Something that began, ended or was crushed. Each begin has one end, with the same `a` and `b`,
/// which may be stale by then. A level is one thing, however many of its surfaces are touched.
typedef struct {
    carom_event_kind kind;
    float time;   ///< Since the start of the step.
    carom_body a; ///< Of two alike, the one with the lower id. A level is never `a`.
    carom_body b; ///< `CAROM_NO_BODY` for the world's own level.
    uint64_t a_user_data, b_user_data;
    // An end has `CAROM_NO_INDEX` and zeros for these.
    uint32_t surface;  ///< If `b` is a level; otherwise `CAROM_NO_INDEX`.
    carom2_vec point;  ///< Where they touch.
    carom2_vec normal; ///< Of unit length, towards `a`.
} carom2_event;

/// A body that a step removed, and its last state, before any impact. Its id is stale.
typedef struct {
    carom_body body;
    uint64_t user_data;
    carom2_vec position, velocity;
    carom_departure_cause cause;
    carom_body other; ///< What it hit, as an impact would name it; otherwise `CAROM_NO_BODY`.
    uint64_t other_user_data;
} carom2_departure;

/// Makes an empty world, with no gravity and no bounds. `level` is its own level, for good, or
/// null; more can be added as bodies. It must outlive the world. Many worlds may share one level.
CAROM_API carom_status carom2_world_create(const carom_world_def *def, const carom2_level *level,
                                           carom2_world **out);

/// Makes a world with the same settings, level, bodies and ids, which steps to the same bits.
CAROM_API carom_status carom2_world_copy(const carom2_world *world, carom2_world **out);

/// Does nothing with null.
CAROM_API void carom2_world_destroy(carom2_world *world);

/// Sets the acceleration of dynamic bodies, before each one's own scale.
CAROM_API carom_status carom2_world_set_gravity(carom2_world *world, carom2_vec gravity);

CAROM_API carom_status carom2_world_get_gravity(const carom2_world *world, carom2_vec *gravity);

/// Gives the settings as they are now, in a def that came from `carom_world_def_default`.
CAROM_API carom_status carom2_world_get_def(const carom2_world *world, carom_world_def *def);

/// Changes the def's `allow_sleep`. Forbidding sleep wakes every body.
CAROM_API carom_status carom2_world_allow_sleep(carom2_world *world, bool allowed);

/// After each step, dynamic bodies whose centres are outside `bounds` are removed and listed as
/// departures. Sides may be infinite, and null means no bounds. A body that ends a step with its
/// position or velocity past `CAROM_MAX_MAGNITUDE` always departs; one that reaches four times that
/// speed within a step is stopped.
CAROM_API carom_status carom2_world_set_bounds(carom2_world *world, const carom2_bounds *bounds);

/// Makes `origin` the new zero, by subtracting it from every position, from the bounds and from the
/// place of the world's own level. Precision is best near zero, so a large world keeps it near the
/// player.
CAROM_API carom_status carom2_world_shift_origin(carom2_world *world, carom2_vec origin);

/// Moves the world on by `duration`, resolving impacts in the order in which they happen.
/// A duration of 0 moves nothing, and only reports what has begun or ended touching.
/// If memory or the pair limit runs out midway, the step ends early and returns the cause: every
/// body is left where it was at that moment, which the statistics give, and the world can be
/// stepped again.
CAROM_API carom_status carom2_world_step(carom2_world *world, float duration);

/// The last step's impacts, in time order. They belong to the world until its next step.
CAROM_API carom_status carom2_world_get_impacts(const carom2_world *world,
                                                const carom2_impact **impacts, size_t *count);

/// The last step's events, in time order, and in an order that only the ids decide at any one time.
/// They belong to the world until its next step.
CAROM_API carom_status carom2_world_get_events(const carom2_world *world,
                                               const carom2_event **events, size_t *count);

/// The bodies that the last step removed: at impacts, in time order, and then at the bounds, by
/// rising id. Riders follow their parents. They belong to the world until its next step.
CAROM_API carom_status carom2_world_get_departures(const carom2_world *world,
                                                   const carom2_departure **departures,
                                                   size_t *count);

/// The statistics belong to `world`. Null for a null `world`.
CAROM_API const carom_world_stats *carom2_world_get_stats(const carom2_world *world);

/// A hash of the world's state, without its levels' and regions' geometry or any user data. It is
/// the same on every platform, instruction set and broad phase. 0 for a null `world`.
CAROM_API uint64_t carom2_world_hash(const carom2_world *world);

#ifdef __cplusplus
}
#endif
#endif
