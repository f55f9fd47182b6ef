// What a mover moves through: convex parts, each with its motion, served by a level or by a world.
// Time runs from 0 to 1 over the move.
#pragma once

#include "level/level.h"
#include "shape/convex.h"

/// A convex body, or one surface of a level.
typedef struct {
    dvec origin; ///< At time 0.
    dvec shift;  ///< By time 1.
    vec velocity;
    float radius;
    const core *core; ///< Null for a surface.
    carom_body body;
    carom_body_kind kind;
    uint32_t index;  ///< Of the surface, or CAROM_NO_INDEX.
    surface surface; ///< Relative to the origin.
} scene_part;

typedef struct {
    dvec position;
    double time;
} waypoint;

/// A box of these `half` extents, rounded by `radius`, that moves by `move` in `span` of time.
typedef struct {
    waypoint start;
    dvec move;
    double span;
    vec half;
    double radius;
} course;

/// May lower `*limit`, which is the part of the course that still matters.
typedef void scene_visitor(void *context, const scene_part *part, double *limit);

typedef struct scene scene;

struct scene {
    /// Offers every solid part that a course may touch, in no set order and some perhaps twice.
    void (*visit)(const scene *s, const course *p, scene_visitor *visit, void *context);
    /// Whether a point is in the solid matter of a closed level.
    bool (*buries)(const scene *s, dvec point);

    const level *level;
    const NAME(world) * world;
    carom_query_def query;
    float duration;
    double magnitude; ///< Of the coordinates of the level, or of the world's own.
};

#define scene_of_level NAME(scene_of_level)
scene scene_of_level(const level *l, const NAME(mover_def) * def);

#define scene_of_world NAME(scene_of_world)
scene scene_of_world(const NAME(world) * w, const NAME(mover_def) * def, float duration);

#define level_buries NAME(level_buries)
/// A level's matter counts only for a mask that meets all of its surfaces.
bool level_buries(const level *l, uint32_t mask, vec point);

/// A sensor or a region.
typedef struct {
    scene_part part;
    uint64_t user_data;
    const NAME(region) * region; ///< In place of the part's core; or null.
    const turn *turn;            ///< Of the region.
} scene_sensor;

typedef void sensor_visitor(void *context, const scene_sensor *sensor);

#define visit_sensors NAME(visit_sensors)
/// Offers once each sensor of a world's scene that may touch `box` at any time.
void visit_sensors(const scene *s, bounds box, sensor_visitor *visit, void *context);

/// `spare` is written only for a surface.
static inline const core *part_core(const scene_part *part, core *spare)
{
    if (part->core != NULL)
        return part->core;
    *spare = core_of_surface(&part->surface);
    return spare;
}

/// From a part's origin to a waypoint, at the waypoint's time.
static inline dvec offset_from(const scene_part *part, waypoint at)
{
    return dvec_subtract(at.position, dvec_add_scaled(part->origin, part->shift, at.time));
}

/// Orders parts by their bodies' ids, and then by surface.
static inline bool part_precedes(const scene_part *a, const scene_part *b)
{
    return a->body != b->body ? a->body < b->body : a->index < b->index;
}

static inline bool part_is_one_way(const scene_part *part)
{
    return (part->surface.flags & CAROM_SURFACE_ONE_WAY) != 0;
}
