/// Settings and statistics of a world, the same in 2D and 3D.
#ifndef CAROM_WORLD_DEF_H
#define CAROM_WORLD_DEF_H

#include "broad_def.h"

#define CAROM_MAX_BODIES ((size_t)1 << 27)
#define CAROM_MAX_SUBSTEPS 4096u
#define CAROM_MAX_IMPACT_BUDGET (1u << 24)

/// A step lasts for no time at all, or for a time within this range.
#define CAROM_MIN_DURATION 1e-9f
#define CAROM_MAX_DURATION 1e6f

/// A mass lies between this and `CAROM_MAX_MAGNITUDE`.
#define CAROM_MIN_MASS 1e-15f

typedef enum {
    CAROM_BODY_DYNAMIC = 0, ///< Moved by its velocity, gravity and impacts.
    CAROM_BODY_STATIC,      ///< Stays where it is put, and blocks as surely as a level does.
    CAROM_BODY_KINEMATIC,   ///< Moved by its velocity alone. It pushes dynamic bodies.
} carom_body_kind;

/// What a body does in an impact. Only a dynamic body's own velocity ever changes.
typedef enum {
    CAROM_RESPONSE_BOUNCE = 0, ///< By its restitution.
    CAROM_RESPONSE_SLIDE,      ///< As if its restitution were 0.
    CAROM_RESPONSE_STOP,       ///< Loses all of its velocity, and does not slip where it rests.
    CAROM_RESPONSE_REMOVE,     ///< Gives its impulse and departs: a bullet, or a brick that breaks.
    CAROM_RESPONSE_PASS,       ///< Has no impacts. It goes through all, and reports its contacts.
} carom_response;

typedef enum {
    CAROM_EVENT_CONTACT_BEGIN = 0, ///< Two bodies, of which one reports its contacts, touch.
    CAROM_EVENT_CONTACT_END,
    CAROM_EVENT_SENSOR_BEGIN, ///< The sensor `a` touches `b`.
    CAROM_EVENT_SENSOR_END,
    CAROM_EVENT_REGION_BEGIN, ///< The region `a` touches `b`.
    CAROM_EVENT_REGION_END,
    /// The kinematic body `b` presses `a`, which has no room to give way. It comes in each substep
    /// for as long as that lasts.
    CAROM_EVENT_CRUSH,
} carom_event_kind;

typedef enum {
    CAROM_DEPARTURE_BOUNDS = 0, ///< It left the world's bounds.
    CAROM_DEPARTURE_IMPACT,     ///< Its response is to be removed.
    CAROM_DEPARTURE_PARENT,     ///< It rode on a body that departed.
} carom_departure_cause;

typedef struct {
    uint32_t size; ///< Set by `carom_world_def_default`.
    /// Each step is cut into this many equal parts. More make piles stiffer and falls smoother;
    /// one is enough to find every impact.
    uint32_t substeps;
    /// How many impacts one body may have in a substep. Those between two moving bodies that are
    /// both past it are dropped. At four times as many, a body that hits something static loses its
    /// velocity and stops where it is. An impact before which neither has really moved counts
    /// as 16.
    uint32_t impact_budget;
    bool record_impacts; ///< Whether to list each step's impacts.
    carom_broad_method broad;
    carom_simd simd;
    carom_threads threads;
    carom_allocator allocator;
    size_t max_pairs; ///< The broad phase's limit, for the candidates of one substep.
    /// Bounds the candidates and contacts of a heap. Space is cut into cells no wider than a body's
    /// girth. A body that shares one with this many older ones that it could meet is crowded: for
    /// that substep it meets no dynamic body, and it is moved out of the heap. 1 or more.
    uint32_t crowd_limit;
    bool allow_sleep; ///< Whether bodies that have come to rest may sleep.
} carom_world_def;

static inline carom_world_def carom_world_def_default(void)
{
    carom_world_def def = {sizeof def,
                           1,
                           4096,
                           true,
                           CAROM_BROAD_SWEEP,
                           CAROM_SIMD_AUTO,
                           {0, NULL, NULL},
                           {NULL, NULL, NULL},
                           CAROM_DEFAULT_MAX_PAIRS,
                           8,
                           true};
    return def;
}

/// What a query of a world looks at. It never looks at a region.
typedef struct {
    uint32_t size;       ///< Set by `carom_query_def_default`.
    carom_filter filter; ///< It meets the bodies and surfaces that a body with this filter would.
    uint32_t group;      ///< If not 0, bodies of this group are passed over.
    carom_body ignore;   ///< So are this body and its riders. It may be stale.
    bool sensors;        ///< Whether to meet sensors, and bodies whose response is to pass.
} carom_query_def;

/// Meets everything solid.
static inline carom_query_def carom_query_def_default(void)
{
    carom_query_def def = {sizeof def, {UINT32_MAX, UINT32_MAX}, 0, CAROM_NO_BODY, false};
    return def;
}

/// Describes the last step; `bodies`, `bytes` and `sleeping_bodies` describe the present.
typedef struct {
    float duration; ///< That passed in the world: less than was asked for only if the step failed.
    double move_seconds;      ///< Planning and finishing each body's path, and removing bodies.
    double sort_seconds;      ///< Ordering boxes for the broad phase, and bodies in memory.
    double sweep_seconds;     ///< Finding candidate pairs.
    double resolve_seconds;   ///< Contacts, times of impact, the impacts themselves and events.
    uint64_t candidates;      ///< Pairs from the broad phase.
    uint64_t impacts;         ///< With bodies and surfaces.
    uint64_t dropped_impacts; ///< Between moving bodies, because both had spent their budgets.
    uint64_t stopped_bodies;  ///< Lost their velocity: out of budget, or with no room to move.
    uint64_t contacts;        ///< Resting or overlapping pairs, summed over the substeps.
    size_t bodies;
    size_t bytes; ///< In use, without the level.
    size_t sleeping_bodies;
    uint64_t crowded_bodies; ///< Past the `crowd_limit`, summed over the substeps.
    /// Reached the `impact_budget`, summed over the substeps. At 0 the budget changed nothing.
    uint64_t exhausted_bodies;
} carom_world_stats;

#endif
