// Dynamic bodies against what they cannot push: levels, and static and kinematic bodies.
//
// Nothing tunnels because a body's position changes in only two ways. It follows a straight path
// that was swept against every obstacle with a radius of at least one grain, more than rounding the
// end of that path can undo; or it is nudged, and crosses nothing. A kinematic obstacle is swept in
// its own frame, and is given up if there is no room between it and another.
#pragma once

#include "world/detail.h"

typedef struct {
    body_ref owner;
    uint32_t surface; ///< CAROM_NO_INDEX unless the owner is a level.
} obstacle;

/// What is swept and measured for a body: its core, which is a point for a ball.
typedef struct {
    const body *body;
    const detail *detail;
    float inset;  ///< A core that overlaps something is shrunk by this much, until it is free.
    float radius; ///< By which a sweep rounds it.
} probe;

/// An obstacle as a body sees it from one place.
typedef struct {
    obstacle obstacle;
    float restitution;
    dvec normal;     ///< Of unit length, from its nearest point towards the body.
    double distance; ///< From the probe's core; negative inside a body.
    double gap;      ///< From the whole body, along the normal.
    uint64_t key;    ///< Of its owner's id and its surface: a name that lasts, and breaks ties.
} support;

static inline bool support_is_nearer(const support *a, const support *b)
{
    return a->distance < b->distance || (a->distance == b->distance && a->key < b->key);
}

typedef struct {
    obstacle obstacle;
    bool found;
    double delay; ///< From the start of the leg.
} obstacle_hit;

typedef struct {
    index_array found;
    ARRAY(obstacle) obstacles; ///< Near the body in hand, and able to meet it.
    ARRAY(support) supports;
    index_array leaning;          ///< Bodies that start the substep in contact with an obstacle.
    ARRAY(obstacle_hit) foreseen; ///< What the substep's events refer to.
    bool has_breakable;           ///< Something that an impact would remove has been gathered.
} obstacle_workspace;

/// Whether a body's cached clearance shows that nothing static is within `reach` of `point`.
ALWAYS_INLINE bool is_clear(const track *t, vec point, float reach)
{
    vec strayed = vec_subtract(point, t->anchor);
    float room = t->clearance - reach;
    return (room > 0) & (vec_dot(strayed, strayed) < room * room);
}

// A body stands this many grains off an obstacle. It is nudged back there from under `least`, and
// a leg hits only if it comes nearer still, so rolling along a floor trips on no seam or rounding.
static const float gap_in_grains = 3.5f, least_gap_in_grains = 2.5f, swept_gap_in_grains = 1.5f;

// obstacle_search.c

#define gather_static NAME(gather_static)
/// Adds to `obstacles` the static ones within `reach` of a body's origin, and perhaps others.
/// Renews its clearance, looking as far as `far`.
void gather_static(NAME(world) * w, uint32_t number, float reach, float far);

#define gather_kinematic NAME(gather_kinematic)
/// The same for kinematic ones, where they are at the start of the body's leg. A crushed body has
/// none.
void gather_kinematic(NAME(world) * w, uint32_t number, float reach);

#define first_gathered_hit NAME(first_gathered_hit)
/// The first of the gathered obstacles that a leg hits after less than `limit`, if they stand
/// still.
obstacle_hit first_gathered_hit(const NAME(world) * w, const probe *p, const leg *l, double limit);

#define first_hit NAME(first_hit)
/// The same among all static obstacles, for ROLE_FIXED, or all kinematic ones as they move.
obstacle_hit first_hit(NAME(world) * w, body_role role, const probe *p, const leg *l, double limit);

#define blocks_inner_point NAME(blocks_inner_point)
/// Whether something static is in the way of a body's inner point, if that alone makes `move`.
bool blocks_inner_point(NAME(world) * w, uint32_t number, vec move);

// supports.c

#define obstacle_key NAME(obstacle_key)
uint64_t obstacle_key(const NAME(world) * w, obstacle o);

#define obstacle_support NAME(obstacle_support)
support obstacle_support(const NAME(world) * w, const probe *p, obstacle o, dvec place,
                         double time);

#define obstacle_touch_point NAME(obstacle_touch_point)
/// On the obstacle that `obstacle_support` measured; the middle of a flat contact.
vec obstacle_touch_point(const NAME(world) * w, const probe *p, const support *s, dvec place,
                         double time);

#define measure_gathered NAME(measure_gathered)
/// Puts every gathered obstacle in `supports`. Returns the inset that frees the body's core from
/// what is static, and from up to `give` of what is kinematic. More of that would let a kinematic
/// body press it into a wall.
float measure_gathered(NAME(world) * w, uint32_t number, float grain, float give);

#define find_supports NAME(find_supports)
/// Lists in `supports`, nearest first, what is within `margin` of a body. Where obstacles join in a
/// plane or an outer corner only the nearest counts, so that the seam is not felt.
void find_supports(NAME(world) * w, uint32_t number, float margin);

// guard.c

#define watch_for_obstacles NAME(watch_for_obstacles)
/// For a new leg near obstacles: restores the body's gap and schedules its first hits on them.
void watch_for_obstacles(NAME(world) * w, uint32_t number, leg_span span);

#define seek_obstacles NAME(seek_obstacles)
/// Schedules a leg's first hit on an obstacle of this role, however far off.
void seek_obstacles(NAME(world) * w, uint32_t number, body_role role);

#define schedule_hit NAME(schedule_hit)
void schedule_hit(NAME(world) * w, uint32_t number, obstacle_hit hit);

#define widen_gap NAME(widen_gap)
/// Between steps, nudges a body until it has the gap that a coarser `grain` calls for.
void widen_gap(NAME(world) * w, uint32_t number, float grain);

#define shift_body NAME(shift_body)
/// Moves a body's origin by `move`, sliding along any obstacle in the way.
void shift_body(NAME(world) * w, uint32_t number, vec move);

#define slide_out_of_wedge NAME(slide_out_of_wedge)
/// Gives a body the nearest velocity that presses on nothing that it touches, or crushes it.
void slide_out_of_wedge(NAME(world) * w, uint32_t number);
