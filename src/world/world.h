// A world's memory, in three parts: its state, what its last step reported, and its workspace.
#pragma once

#include "world/body_set.h"
#include "world/contacts.h"
#include "world/crew.h"
#include "world/detail.h"
#include "world/event_queue.h"
#include "world/heaps.h"
#include "world/obstacles.h"
#include "world/plan.h"
#include "world/sift.h"
#include "world/sleep.h"
#include "world/tiling.h"
#include "world/watch.h"

/// What an id's lower half names. Its upper half is a serial number, which is never 0.
typedef struct {
    uint32_t serial; ///< 0 while the slot is free.
    uint32_t number; ///< In the body's set; or, while the slot is free, the next free slot.
    body_role role;
    float mass;
    uint64_t user_data;
} slot;

/// Where a body has been told to go in the next step.
typedef struct {
    carom_body id;
    vec target;
} errand;

typedef ARRAY(carom_pair) pair_list;

/// What every phase of the substep under way needs to know.
typedef struct {
    float duration;
    float elapsed;    ///< In the step's earlier substeps.
    float deadline;   ///< When it ends, since the start of the step.
    float now;        ///< Every event before this has been resolved.
    float fall_speed; ///< What gravity adds to a speed in the substep.
    bool has_fallen;  ///< It has been added.
} substep_clock;

struct NAME(world) {
    heap heap;
    carom_world_def def;
    const level *level;

    // State: all that decides the future. Within the sets, that is each body's `body`, position and
    // velocity. Their order, their tracks and their indexes are caches.
    vec gravity;
    bounds bounds;
    ARRAY(slot) slots;
    uint32_t free_slot;
    uint32_t last_serial;
    body_set moving, driven, fixed, ghosts; ///< One for each `body_role`.
    detail_pool details;
    dvec level_origin; ///< Of the world's own level.
    ARRAY(errand) errands;
    warm_start_array warm_starts;
    touch_array touches;
    float pace; ///< The length of recent substeps. It rises at once, and falls slowly.
    dormitory sleep;

    // Reports.
    ARRAY(NAME(impact)) impacts;
    ARRAY(NAME(event)) events;
    ARRAY(NAME(departure)) departures;
    carom_world_stats stats;

    // Caches and workspace. Any of it may be thrown away between steps.
    bool clearances_stale; ///< Something static and solid has been added or moved.
    bool scenery_changed;  ///< Anything static has, since the last look for touches.
    const plan_kernels *planner;
    const relax_kernels *relaxer;
    const sift_kernels *sift;
    NAME(broad) * broad;
    substep_clock clock;
    carom_status failure; ///< Why the step under way must end early.
    ARRAY(bounds) boxes;  ///< Round each moving body's first piece, as the broad phase saw it.
    ARRAY(bounds) driven_boxes; ///< Round each kinematic solid's path through the substep.
    index_array crushed;
    const carom_pair *candidates;
    size_t candidate_count;
    pair_list near_pairs, threats;
    pair_list close_pairs; ///< Those of the near pairs that are within reach as the substep begins.
    ARRAY(carom_pair) mixed_pairs; ///< The candidates, while any body is dormant.
    heap_workspace heaps;
    flock_workspace flocks;
    index_array neighbours;
    event_queue queue;
    event last_dropped; ///< An impact can be found from both of its bodies, and must count once.
    crew crew;
    tiling tiling;
    obstacle_workspace nearby;
    contact_workspace contacts;
    watch_workspace watch;
    index_array order;
    byte_array spare;
    word_array words, spare_words; ///< For sorting.
};

typedef NAME(world) world;

static inline uint32_t slot_of(carom_body id) { return (uint32_t)id; }

static inline uint32_t serial_of(carom_body id) { return (uint32_t)(id >> 32); }

static inline uint64_t touch_key(const touch *t)
{
    return (uint64_t)serial_of(t->a) << 32 | serial_of(t->b);
}

static inline carom_body id_in_slot(const world *w, uint32_t place)
{
    return (carom_body)w->slots.items[place].serial << 32 | place;
}

/// Null for a stale id.
static inline const slot *find_slot(const world *w, carom_body id)
{
    bool is_live = serial_of(id) != 0 && slot_of(id) < w->slots.count &&
                   w->slots.items[slot_of(id)].serial == serial_of(id);
    return is_live ? &w->slots.items[slot_of(id)] : NULL;
}

static inline carom_status check_id(const world *w, carom_body id, const void *other_argument)
{
    if (w == NULL || other_argument == NULL)
        return CAROM_ERROR_NULL;
    return find_slot(w, id) == NULL ? CAROM_ERROR_STALE_ID : CAROM_OK;
}

/// The body has been calm at some time.
static inline repose *repose_of(const world *w, carom_body id)
{
    return &w->sleep.reposes.items[slot_of(id)];
}

static inline wakefulness wakefulness_of(const world *w, carom_body id)
{
    return slot_of(id) < w->sleep.reposes.count ? repose_of(w, id)->state : AWAKE;
}

/// 0 for the world's own level.
static inline uint64_t user_data_of(const world *w, carom_body id)
{
    return id != CAROM_NO_BODY ? w->slots.items[slot_of(id)].user_data : 0;
}

/// The id is live.
static inline body_ref ref_of(const world *w, carom_body id)
{
    const slot *s = &w->slots.items[slot_of(id)];
    return (body_ref){s->role, s->number};
}

ALWAYS_INLINE const body_set *set_of(const world *w, body_role role)
{
    const body_set *sets[] = {&w->moving, &w->driven, &w->fixed, &w->ghosts};
    return sets[role]; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn): never the ground.
}

static inline body_set *writable_set(world *w, body_role role)
{
    return (body_set *)set_of(w, role);
}

ALWAYS_INLINE leg *leg_at(const world *w, body_ref ref)
{
    return &set_of(w, ref.role)->legs.items[ref.number];
}

ALWAYS_INLINE body *body_at(const world *w, body_ref ref)
{
    return &set_of(w, ref.role)->bodies.items[ref.number];
}

ALWAYS_INLINE detail *detail_of(const world *w, const body *b)
{
    return &w->details.list.items[b->detail];
}

static inline bool is_static(const world *w, body_ref ref)
{
    if (ref.role != ROLE_GHOST)
        return ref.role == ROLE_FIXED || ref.role == ROLE_GROUND;
    return detail_of(w, body_at(w, ref))->def.kind == CAROM_BODY_STATIC;
}

/// By which a body's core is rounded.
ALWAYS_INLINE float radius_of(const world *w, const body *b)
{
    return UNLIKELY(b->is_shaped) ? detail_of(w, b)->radius : b->extent;
}

/// The length by which a body's overlaps and speeds are judged. It is a ball's radius.
ALWAYS_INLINE float girth_of(const world *w, const body *b)
{
    return UNLIKELY(b->is_shaped) ? detail_of(w, b)->girth : b->extent;
}

/// The strength of gravity on a dynamic body.
ALWAYS_INLINE double pull_on(const world *w, const body *b)
{
    return dvec_length(widen(w->gravity)) * fabsf(detail_of(w, b)->def.gravity_scale);
}

ALWAYS_INLINE bool responds_by(const world *w, const body *b, carom_response response)
{
    return UNLIKELY(b->detail != 0) && detail_of(w, b)->response == response;
}

ALWAYS_INLINE bool either_is_spent_by_impact(const world *w, const body *a, const body *b)
{
    return responds_by(w, a, CAROM_RESPONSE_REMOVE) || responds_by(w, b, CAROM_RESPONSE_REMOVE);
}

ALWAYS_INLINE float friction_between(const world *w, const body *a, const body *b)
{
    return max_float(detail_of(w, a)->friction, detail_of(w, b)->friction);
}

ALWAYS_INLINE bool share_group(const world *w, const body *a, const body *b)
{
    return UNLIKELY(a->detail != 0 && b->detail != 0) && detail_of(w, a)->group != 0 &&
           detail_of(w, a)->group == detail_of(w, b)->group;
}

/// Whether two bodies block each other.
ALWAYS_INLINE bool bodies_can_meet(const world *w, const body *a, const body *b)
{
    return filters_meet(a->filter, b->filter) && !share_group(w, a, b);
}

ALWAYS_INLINE bool either_is_crowded(const world *w, uint32_t one, uint32_t other)
{
    return UNLIKELY(w->moving.tracks.items[one].crowded | w->moving.tracks.items[other].crowded);
}

/// Passes on whether an allocation succeeded, and ends the step if it did not.
ALWAYS_INLINE bool allocated(world *w, bool succeeded)
{
    if (UNLIKELY(!succeeded))
        w->failure = CAROM_ERROR_OUT_OF_MEMORY;
    return succeeded;
}

#define check_world_def NAME(check_world_def)
carom_status check_world_def(const carom_world_def *def);

#define count_holdings NAME(count_holdings)
/// Brings the statistics' `bytes` up to date.
void count_holdings(world *w);

#define broad_def_for NAME(broad_def_for)
/// The world's own settings, for the default method.
carom_broad_def broad_def_for(const world *w);

#define reserve_words NAME(reserve_words)
/// Makes room to sort `count` words.
bool reserve_words(world *w, size_t count);

#define sort_by_id NAME(sort_by_id)
/// Sorts numbers of dynamic bodies.
bool sort_by_id(world *w, index_array *numbers);

#define describe_body NAME(describe_body)
/// The def that would make a live body as it is now.
body_def describe_body(const world *w, carom_body id);

#define rider_arm NAME(rider_arm)
/// From a rider's parent to the rider.
dvec rider_arm(const world *w, carom_body rider);

#define carry_riders NAME(carry_riders)
/// Brings a body's riders to where it is, with its rotation and velocity.
void carry_riders(world *w, body_ref parent);

#define note_change NAME(note_change)
/// Marks the caches that depend on where a body is, and wakes what does.
void note_change(world *w, body_ref ref);
