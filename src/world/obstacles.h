// Moving bodies against what never moves: the level's surfaces and static bodies alike.
//
// Nothing tunnels because a body's position changes in only two ways. It follows a straight path
// that was swept against every obstacle with a radius of at least one grain, more than rounding the
// end of that path can undo; or it is nudged by less than its distance from any surface.
#pragma once

#include "base/array.h"
#include "world/body.h"

typedef struct {
    uint32_t index; ///< A surface's index, or a static body's number.
    bool is_surface;
} obstacle;

/// An obstacle as it is seen from one point.
typedef struct {
    obstacle obstacle;
    dvec normal;     ///< Of unit length, from its nearest point towards the viewer.
    double distance; ///< Negative inside a static body.
    float restitution;
    uint64_t key; ///< A surface's index or a body's id: a name that lasts, and breaks ties.
} support;

static inline bool support_is_nearer(const support *a, const support *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->key < b->key);
}

typedef struct {
    index_array found;
    ARRAY(obstacle) obstacles; ///< Near the body in hand, and able to meet it.
    ARRAY(support) supports;
    index_array leaning; ///< Bodies that start the substep with a static contact.
} obstacle_workspace;

/// Whether a body's cached clearance shows that no obstacle is within `reach` of `point`.
ALWAYS_INLINE bool is_clear(const track *t, vec point, float reach)
{
    vec strayed = vec_subtract(point, t->anchor);
    float room = t->clearance - reach;
    return (room > 0) & (vec_dot(strayed, strayed) < room * room);
}

// obstacles.c

#define gather_obstacles NAME(gather_obstacles)
/// Lists in `obstacles` those within `reach` of a body's origin, and perhaps others. Renews its
/// clearance, looking as far as `far`.
void gather_obstacles(NAME(world) * w, uint32_t number, float reach, float far);

#define obstacle_support NAME(obstacle_support)
support obstacle_support(const NAME(world) * w, obstacle o, dvec point);

#define obstacle_delay NAME(obstacle_delay)
/// How long after its start a leg swept with `radius` presses into an obstacle; or infinity.
double obstacle_delay(const NAME(world) * w, obstacle o, const leg *l, double radius);

typedef struct {
    obstacle obstacle;
    double delay;
    bool found;
} obstacle_hit;

#define first_gathered_hit NAME(first_gathered_hit)
/// The first of the gathered obstacles that a leg hits after less than `limit`.
obstacle_hit first_gathered_hit(const NAME(world) * w, const leg *l, double radius, double limit);

#define first_hit NAME(first_hit)
/// The same among all obstacles, for a body's own leg.
obstacle_hit first_hit(NAME(world) * w, uint32_t number, double radius, double limit);

#define find_supports NAME(find_supports)
/// Lists in `supports`, nearest first, what is within `reach` of a body's origin. Where surfaces
/// join in a plane or an outer corner only the nearest counts, so that the seam is not felt.
void find_supports(NAME(world) * w, uint32_t number, float reach);

// guard.c

#define watch_for_obstacles NAME(watch_for_obstacles)
/// For a new leg near obstacles: restores the body's gap and schedules its first static impact.
void watch_for_obstacles(NAME(world) * w, uint32_t number, leg_span span);

#define seek_obstacles NAME(seek_obstacles)
/// Schedules the first static impact of a leg that has outrun what `watch_for_obstacles` saw.
void seek_obstacles(NAME(world) * w, uint32_t number);

#define shift_body NAME(shift_body)
/// Moves a body's origin by `move`, sliding along any obstacle in the way.
void shift_body(NAME(world) * w, uint32_t number, vec move);

#define slide_out_of_wedge NAME(slide_out_of_wedge)
/// Keeps only the part of a body's velocity that presses on nothing that it touches.
void slide_out_of_wedge(NAME(world) * w, uint32_t number);

// A body stands this many grains off an obstacle. It is nudged back there from under `least`, and
// a leg hits only if it comes nearer still, so rolling along a floor trips on no seam or rounding.
static const float gap_in_grains = 3.5f, least_gap_in_grains = 2.5f, swept_gap_in_grains = 1.5f;
