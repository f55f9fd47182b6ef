// Written by scripts/mirror-headers from 2d/body.h.
/// The bodies of a world: making, reading, changing and removing them.
///
/// A function that takes a body's id refuses a stale one with `CAROM_ERROR_STALE_ID`.
#ifndef CAROM3_BODY_H
#define CAROM3_BODY_H

#include <string.h>

#include "region.h"
#include "shape.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t size; ///< Set by `carom3_body_def_default`.
    carom_body_kind kind;
    carom3_shape shape; ///< Its hull, if it has one, must outlive the body.
    carom3_vec position;
    carom3_rotation rotation; ///< Only the caller changes it: nothing spins.
    carom3_vec velocity;      ///< Zero for a static body.
    float mass;               ///< Piles rest at ratios of up to 1:100.
    float restitution;        ///< From 0 (no bounce) to 1. Of two bodies, the lower counts.
    float friction;           ///< 0 or more. Of two bodies, the greater counts.
    float damping; ///< 0 or more. A substep divides velocity by 1 + damping × its length.
    float gravity_scale;
    carom_response response;
    carom_filter filter;
    uint32_t group;        ///< Bodies of one group, other than 0, never meet.
    bool is_sensor;        ///< It blocks nothing and nothing blocks it; it reports what it touches.
    bool reports_contacts; ///< Whether to list when it begins and ends touching each other body.
    bool never_sleeps;     ///< It also keeps awake all that it rests on or holds up.

    /// Makes the body a sensor that rides on another, at `offset` in that one's frame, and is
    /// removed with it. Its own kind, position, rotation and velocity are then not read. It ignores
    /// its parent and that one's other riders, and can have no rider itself.
    carom_body parent;
    carom3_pose offset;

    /// A static or kinematic body may have one of these in place of its shape, and it must outlive
    /// the body. A level's surfaces keep their own categories. A region acts as a sensor.
    const carom3_level *level;
    const carom3_region *region;

    uint64_t user_data;
} carom3_body_def;

/// A dynamic ball of radius 0.5 at rest at the origin. Its mass, restitution and gravity scale
/// are 1, its filter is the default, and the rest is 0.
static inline carom3_body_def carom3_body_def_default(void)
{
    carom3_body_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.shape.radius = 0.5f;
    def.mass = def.restitution = def.gravity_scale = 1;
    def.filter = carom_filter_default();
    return def;
}

/// Adds a body. If it overlaps others or a level, the next steps push it gently clear. `id` may be
/// null.
CAROM_API carom_status carom3_world_add_body(carom3_world *world, const carom3_body_def *def,
                                             carom_body *id);

/// Adds all of the bodies, in order, or none. `ids` may be null.
CAROM_API carom_status carom3_world_add_bodies(carom3_world *world, const carom3_body_def *defs,
                                               size_t count, carom_body *ids);

/// Adds a body that is a level and otherwise has the defaults: static for a streamed chunk, or
/// kinematic for a door or a lift. It is moved and removed like any other. `id` may be null.
CAROM_API carom_status carom3_world_add_level(carom3_world *world, const carom3_level *level,
                                              carom_body_kind kind, carom3_pose pose,
                                              carom_body *id);

/// Removes a body and its riders. The next step's events begin with the ends of their contacts.
CAROM_API carom_status carom3_world_remove_body(carom3_world *world, carom_body id);

/// False for a null `world`.
CAROM_API bool carom3_world_has_body(const carom3_world *world, carom_body id);

/// Lists the bodies, in an order that depends only on the additions and removals made.
CAROM_API carom_status carom3_world_list_bodies(const carom3_world *world, carom_body *ids,
                                                size_t capacity, size_t *count);

/// Describes a body as it is now, in a def that came from `carom3_body_def_default`.
CAROM_API carom_status carom3_world_get_body(const carom3_world *world, carom_body id,
                                             carom3_body_def *def);

/// Changes anything about a body but its id. A new position is a teleport. A dynamic body that is
/// turned or grown into something static is pushed back out on the side where it was.
CAROM_API carom_status carom3_world_set_body(carom3_world *world, carom_body id,
                                             const carom3_body_def *def);

/// These change one field, as `carom3_world_set_body` would. A rider refuses a rotation.
CAROM_API carom_status carom3_world_set_shape(carom3_world *world, carom_body id,
                                              const carom3_shape *shape);
CAROM_API carom_status carom3_world_set_rotation(carom3_world *world, carom_body id,
                                                 carom3_rotation rotation);

/// These read one field, as `carom3_world_get_body` would.
CAROM_API carom_status carom3_world_get_user_data(const carom3_world *world, carom_body id,
                                                  uint64_t *user_data);
CAROM_API carom_status carom3_world_get_position(const carom3_world *world, carom_body id,
                                                 carom3_vec *position);
CAROM_API carom_status carom3_world_get_velocity(const carom3_world *world, carom_body id,
                                                 carom3_vec *velocity);

/// Teleports a body: it meets nothing on the way. A rider refuses.
CAROM_API carom_status carom3_world_set_position(carom3_world *world, carom_body id,
                                                 carom3_vec position);

/// A static body takes only zero, and a rider refuses.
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

/// Sweeps a body towards `target` over the next step, meeting what is on the way, and leaves it at
/// rest. A kinematic body arrives exactly. A dynamic one is only given the velocity that would take
/// it there. The last call before a step counts. A static body or a rider refuses. A step
/// refuses while a move would need a speed past `CAROM_MAX_MAGNITUDE`.
CAROM_API carom_status carom3_world_move_body(carom3_world *world, carom_body id,
                                              carom3_vec target);

/// Adds `impulse` over its mass to a dynamic body's velocity. Other kinds do not feel it.
CAROM_API carom_status carom3_world_apply_impulse(carom3_world *world, carom_body id,
                                                  carom3_vec impulse);

/// Only dynamic bodies sleep. A sleeper has no velocity, and wakes when it is touched or changed,
/// or when what it rests on is.
CAROM_API carom_status carom3_world_is_asleep(const carom3_world *world, carom_body id,
                                              bool *asleep);

/// Wakes a body and the pile that it is part of. They must come to rest afresh to sleep again.
CAROM_API carom_status carom3_world_wake_body(carom3_world *world, carom_body id);

#ifdef __cplusplus
}
#endif
#endif
