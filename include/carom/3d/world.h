// Written by scripts/mirror-headers from 2d/world.h.
/// A world: balls (circles in 2D) that move, meet each other and a level, and never tunnel.
#ifndef CAROM3_WORLD_H
#define CAROM3_WORLD_H

#include "../world_def.h"
#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct carom3_world carom3_world;

typedef struct {
    uint32_t size; ///< Set by `carom3_body_def_default`.
    carom_body_kind kind;
    carom3_vec position;
    carom3_vec velocity; ///< Zero for a static body.
    float radius;        ///< 0 or more.
    float mass;          ///< Piles rest at ratios of up to 1:100.
    float restitution;   ///< From 0 (no bounce) to 1. Of two bodies, the lower counts.
    carom_filter filter;
    uint64_t user_data;
} carom3_body_def;

/// A dynamic body at rest at the origin, with radius 0.5, mass 1 and restitution 1.
static inline carom3_body_def carom3_body_def_default(void)
{
    carom3_body_def def = {sizeof def, CAROM_BODY_DYNAMIC, {0, 0, 0}, {0, 0, 0}, 0.5f, 1,
                           1,          {1, ~0u},           0};
    return def;
}

/// A bounce. Bodies that rest or press on each other are in contact, and have no impacts.
typedef struct {
    carom_body a;      ///< A dynamic body; of two, the one with the lower id.
    carom_body b;      ///< The other body, or `CAROM_NO_BODY` for a surface.
    uint32_t surface;  ///< Of the level, or `CAROM_NO_INDEX` for a body.
    float time;        ///< Since the start of the step.
    carom3_vec point;  ///< Of contact.
    carom3_vec normal; ///< Of unit length, towards `a`.
    float impulse;     ///< Given to `a`, along the normal.
} carom3_impact;

/// A body that left the world's bounds, and its last state. Its id is stale.
typedef struct {
    carom_body body;
    uint64_t user_data;
    carom3_vec position, velocity;
} carom3_departure;

/// Makes an empty world, with no gravity and no bounds. `level` may be null; otherwise it must
/// outlive the world. Many worlds may share one level.
CAROM_API carom_status carom3_world_create(const carom_world_def *def, const carom3_level *level,
                                           carom3_world **out);

/// Makes a world with the same settings, level, bodies and ids, which steps to the same bits.
CAROM_API carom_status carom3_world_copy(const carom3_world *world, carom3_world **out);

/// Does nothing with null.
CAROM_API void carom3_world_destroy(carom3_world *world);

/// Sets the acceleration of every dynamic body.
CAROM_API carom_status carom3_world_set_gravity(carom3_world *world, carom3_vec gravity);

/// After each step, dynamic bodies whose centres are outside `bounds` are removed and listed as
/// departures. Sides may be infinite, and null means no bounds. A body that ends a step with its
/// position or velocity past `CAROM_MAX_MAGNITUDE` always departs; one that reaches four times that
/// speed within a step is stopped.
CAROM_API carom_status carom3_world_set_bounds(carom3_world *world, const carom3_bounds *bounds);

/// Adds a body. If it overlaps others or the level, the next steps push it gently clear.
/// `id` may be null.
CAROM_API carom_status carom3_world_add_body(carom3_world *world, const carom3_body_def *def,
                                             carom_body *id);

/// Adds all of the bodies, in order, or none. `ids` may be null.
CAROM_API carom_status carom3_world_add_bodies(carom3_world *world, const carom3_body_def *defs,
                                               size_t count, carom_body *ids);

CAROM_API carom_status carom3_world_remove_body(carom3_world *world, carom_body id);

CAROM_API bool carom3_world_has_body(const carom3_world *world, carom_body id);

/// Lists the bodies, in an order that depends only on the additions and removals made.
CAROM_API carom_status carom3_world_list_bodies(const carom3_world *world, carom_body *ids,
                                                size_t capacity, size_t *count);

/// Describes a body as it is now, in a def that came from `carom3_body_def_default`.
CAROM_API carom_status carom3_world_get_body(const carom3_world *world, carom_body id,
                                             carom3_body_def *def);

CAROM_API carom_status carom3_world_get_position(const carom3_world *world, carom_body id,
                                                 carom3_vec *position);
CAROM_API carom_status carom3_world_get_velocity(const carom3_world *world, carom_body id,
                                                 carom3_vec *velocity);

/// Teleports a body: it meets nothing on the way.
CAROM_API carom_status carom3_world_set_position(carom3_world *world, carom_body id,
                                                 carom3_vec position);

/// A static body takes only zero.
CAROM_API carom_status carom3_world_set_velocity(carom3_world *world, carom_body id,
                                                 carom3_vec velocity);

/// These do the same for `count` bodies at once. If one id or value is bad, nothing is written.
CAROM_API carom_status carom3_world_get_positions(const carom3_world *world, const carom_body *ids,
                                                  size_t count, carom3_vec *positions);
CAROM_API carom_status carom3_world_get_velocities(const carom3_world *world, const carom_body *ids,
                                                   size_t count, carom3_vec *velocities);
CAROM_API carom_status carom3_world_set_positions(carom3_world *world, const carom_body *ids,
                                                  size_t count, const carom3_vec *positions);
CAROM_API carom_status carom3_world_set_velocities(carom3_world *world, const carom_body *ids,
                                                   size_t count, const carom3_vec *velocities);

/// Moves the world on by `duration`, resolving impacts in the order in which they happen.
/// If memory or the pair limit runs out midway, the step ends early and returns the cause: every
/// body is left where it was at that moment, which the statistics give, and the world can be
/// stepped again.
CAROM_API carom_status carom3_world_step(carom3_world *world, float duration);

/// The last step's impacts, in time order. They belong to the world until its next step.
CAROM_API carom_status carom3_world_get_impacts(const carom3_world *world,
                                                const carom3_impact **impacts, size_t *count);

/// The bodies that the last step removed, by rising id. They belong to the world until its next
/// step.
CAROM_API carom_status carom3_world_get_departures(const carom3_world *world,
                                                   const carom3_departure **departures,
                                                   size_t *count);

/// The statistics belong to `world`. Null for a null `world`.
CAROM_API const carom_world_stats *carom3_world_get_stats(const carom3_world *world);

/// A hash of the world's state, without its level or any user data. It is the same on every
/// platform, instruction set and broad phase. 0 for a null `world`.
CAROM_API uint64_t carom3_world_hash(const carom3_world *world);

#ifdef __cplusplus
}
#endif
#endif
