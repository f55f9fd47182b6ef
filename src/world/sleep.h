// Bodies at rest, which a step leaves alone. islands.c finds them, sleep.c puts them to sleep, and
// wake.c wakes them.
//
// Bodies that bear on each other are an island, and sleep and wake as one, so a sleeper rests only
// on its own island and on obstacles. Sleepers are the last of the moving set and stay in its
// index. Queries find them, and a blow strikes them, like any other body.
#pragma once

#include "world/contacts.h"
#include "world/detail.h"

typedef enum {
    AWAKE,
    ASLEEP,
    STIRRED, ///< Woken, but dormant until its forces are given back to the solver.
} wakefulness;

/// How a dynamic body rests. All zeros is one that has never been calm.
typedef struct {
    uint64_t footing; ///< A hash of the obstacles that it touched as it fell asleep.
    vec anchor;       ///< It has stayed close to here for `calm_time`, as of `survey`.
    float calm_time;
    uint32_t survey; ///< 0 if it must come to rest afresh.
    wakefulness state;
    bool is_doubted; ///< Its calm was begun again, as its island was out of balance.
    uint32_t next;   ///< A slot. Each island is a ring.
    uint32_t first_force, force_count; ///< Its own warm starts, among the stored forces.
} repose;

/// Such a body behaves as one past the end of the list.
static inline bool repose_is_blank(const repose *r) { return r->state == AWAKE && r->survey == 0; }

/// The forces on an island from outside it, summed as vectors and as lengths.
typedef struct {
    dvec net;
    double gross;
} balance;

enum { MAX_DISTURBANCES = 16 };

typedef struct {
    // State.
    ARRAY(repose) reposes;   ///< By slot. Those past the end are all zeros.
    warm_start_array forces; ///< Some belong to no body any longer.
    uint32_t surveys;        ///< How many there have been.
    uint32_t unsurveyed_steps;
    float unsurveyed_time;

    // Caches, which `restore_sleepers` makes from the state.
    size_t owned_forces;
    ARRAY(carom_body) stirred;             ///< Some may be stale. It has room for every sleeper.
    bounds extent;                         ///< Holds every sleeper.
    bounds disturbances[MAX_DISTURBANCES]; ///< Where obstacles may have changed.
    uint32_t disturbance_count;
    ARRAY(balance) balances; ///< A survey's workspace, by the number of each island's root.
} dormitory;

// sleep.c

#define survey_rest NAME(survey_rest)
/// Ends a step of this duration. Every few, it puts the islands that have come to rest to sleep.
void survey_rest(NAME(world) * w, float duration);

typedef struct {
    uint64_t hash;
    bool is_steady; ///< Nothing in it moves or crushes.
} footing;

#define list_touched NAME(list_touched)
/// Lists in `supports` the obstacles that a body touches, and returns its grain.
float list_touched(NAME(world) * w, uint32_t number);

#define gauge_footing NAME(gauge_footing)
/// Sums up the obstacles that a body touches, and how it touches them.
footing gauge_footing(NAME(world) * w, uint32_t number);

// dormancy.c

#define make_dormant NAME(make_dormant)
/// Stops an active body and renumbers it. Its `repose` says that it is not awake.
void make_dormant(NAME(world) * w, uint32_t number);

#define admit_newcomer NAME(admit_newcomer)
/// Makes the body that was just appended to the moving set an active one.
void admit_newcomer(NAME(world) * w);

#define release_leaver NAME(release_leaver)
/// Readies a body that is not asleep for `set_remove`, which may renumber it.
void release_leaver(NAME(world) * w, carom_body id);

#define gather_sleepers NAME(gather_sleepers)
/// Puts the dormant bodies last again, after the moving set has been reordered.
void gather_sleepers(NAME(world) * w);

#define restore_sleepers NAME(restore_sleepers)
/// For a world that has just been given its state, and has no body dormant yet.
bool restore_sleepers(NAME(world) * w);

#define readmit_stirred NAME(readmit_stirred)
/// Makes the stirred bodies the last of the active ones.
void readmit_stirred(NAME(world) * w);

// wake.c

#define disturb NAME(disturb)
/// Wakes a body that the caller changes, or what may rest on it. An obstacle that moves or changes
/// its shape disturbs both before and after.
void disturb(NAME(world) * w, body_ref ref);

#define disturb_within NAME(disturb_within)
/// Has the next substep check the footing of the sleepers in a box.
void disturb_within(NAME(world) * w, bounds box);

#define wake_all NAME(wake_all)
void wake_all(NAME(world) * w);

#define wake_unfooted NAME(wake_unfooted)
/// Wakes the sleepers whose footing has changed, or that a kinematic body is about to hit.
void wake_unfooted(NAME(world) * w);

#define wake_if_touched NAME(wake_if_touched)
/// Stirs a sleeper if a planned body touches it, or is about to lean on it.
void wake_if_touched(NAME(world) * w, uint32_t active, uint32_t sleeper);

#define wake_struck NAME(wake_struck)
/// Stirs the sleepers that the substep's impacts have reached.
void wake_struck(NAME(world) * w);

#define finish_stirred NAME(finish_stirred)
/// As `finish_legs`, for those.
bool finish_stirred(NAME(world) * w, float time);
