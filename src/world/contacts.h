// Bodies that rest on each other or overlap. contacts.c finds and orders them; solver.c solves.
#pragma once

#include "base/array.h"
#include "world/body.h"
#include "world/relax.h"

/// The force that a contact bore in the last substep, which the solver starts from. These are kept
/// in order of `a`, and for each `a` its static contacts come first, then the rest by `other`.
typedef struct {
    carom_body a;
    uint64_t other; ///< A body's id, or an obstacle's key.
    float force;
    vec drag; ///< Of friction.
    bool is_static;
} warm_start;

typedef ARRAY(warm_start) warm_start_array;

/// A body as the solver sees it. Member 0 stands for everything static, and those after the
/// dynamic bodies for kinematic ones.
typedef struct {
    vec velocity;
    vec shift; ///< From where it began the substep.
    float inverse_mass;
    float gravity_scale;
    float gravity_share;   ///< Below 1 if its mass has been padded, so that it weighs the same.
    float push_limit;      ///< The farthest that it may be shifted.
    float load;            ///< The sum of the forces on it in the last substep.
    float heaviest_burden; ///< The greatest mass among the bodies that exerted them.
    uint32_t colours;      ///< Those of its contacts, as bits.
    uint32_t degree;       ///< How many contacts it has.
    bool loaded;           ///< Some contact has pushed on its velocity.
} member;

typedef struct {
    uint32_t a, b; ///< Numbers of moving bodies while contacts are found, and then members.
    vec normal;    ///< Towards `a`.
    float gap;
    float mass;       ///< That a push along the normal meets.
    float impulse;    ///< In one of the solver's mini-steps.
    float push_speed; ///< The most that an overlap may add to the speed of parting.
    float slack;      ///< An overlap up to this is not pushed out by moving the bodies.
    bool holds;       ///< It acts on velocities. Otherwise it only pushes an overlap apart.
    uint8_t colour;
    uint32_t carrier; ///< Stands in for a `b` of 0 that moves: a kinematic body, then its member.
    float friction;
    vec drag;       ///< Friction's impulse, in one mini-step.
    uint64_t other; ///< As in `warm_start`.
} contact;

typedef struct {
    ARRAY(contact) found, list;
    ARRAY(float) columns; ///< These three hold the solver's `constraint_table`.
    index_array ends;
    ARRAY(member_motion) motions;
    ARRAY(carom_pair) fatal; ///< Pairs that overlap, of which one is removed by any impact.
    ARRAY(member) members;
    index_array numbers;    ///< Of the members after 0, which are in order of id.
    index_array ranks;      ///< For each moving body, its member; 0 for none.
    index_array run_starts; ///< Of each member's contacts in `list`.
} contact_workspace;

enum { MINI_STEPS = 8 };

// An overlap deeper than this part of the girth is pushed out by moving the bodies, at no more
// than that in a substep. A shallower one that bears a load is the soft solver's.
static const float gentle_push = 0.25f;

#define settle_contacts NAME(settle_contacts)
/// Gives bodies in contact the origins and velocities with which they rest or part gently.
void settle_contacts(NAME(world) * w);

#define gather_contacts NAME(gather_contacts)
/// Fills `list`, `members` and `fatal`. Returns whether there is anything to solve.
bool gather_contacts(NAME(world) * w);

#define weigh_contacts NAME(weigh_contacts)
/// Sets each member's inertia, and from that each contact's mass.
void weigh_contacts(contact_workspace *c, vec gravity);

#define push_overlaps_apart NAME(push_overlaps_apart)
/// Sets each member's `shift` to a move that lessens its overlaps. Returns whether any is needed.
bool push_overlaps_apart(contact_workspace *c);

#define solve_velocities NAME(solve_velocities)
/// Runs the members through a substep under gravity and the contacts that hold, giving each its
/// final velocity and `shift`, and each contact its impulse. `spring` scales how hard overlaps
/// push.
bool solve_velocities(NAME(world) * w, float spring);
