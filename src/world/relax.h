// The contact solver's inner loops. Each lane gets the bits that the scalar kernel would give it.
#pragma once

#include "dim.h"
#include "simd/dispatch.h"

/// What the mini-steps change of a member.
typedef struct {
    vec velocity, shift;
} member_motion;

/// A constraint is a contact that holds, and has a float in each of these columns. Its impulses are
/// kept over its mass, as changes to the relative velocity, so that floats can hold their squares.
enum {
    COLUMN_NORMAL = 0,
    COLUMN_DRAG = DIM,     ///< Friction's impulse.
    COLUMN_KICK = 2 * DIM, ///< The impulse along the normal.
    COLUMN_HARDEST_KICK,
    COLUMN_GAP,
    COLUMN_PUSH_SPEED,
    COLUMN_FRICTION,
    COLUMN_A_SHARE, ///< Of a change to the relative velocity.
    COLUMN_B_SHARE,
    COLUMNS,
};

typedef struct {
    member_motion *motions;
    uint32_t *a, *b; ///< Members. Member 0 is in every colour, and so is never written.
    float *columns;
    size_t stride; ///< From one column to the next.
    float rate;    ///< Of mini-steps.
    float spring;  ///< Scales how hard overlaps push.
} constraint_table;

typedef enum {
    PASS_REPEAT, ///< Applies the last mini-step's impulses again.
    PASS_SOFT,   ///< Corrects them, and lets overlaps push.
    PASS_RIGID,  ///< Takes out the speed that the overlaps added.
    PASSES,
} pass_kind;

/// Works through a range for as long as it can fill its lanes, and returns where it stopped. Only
/// the scalar kernel may be given constraints that share a member.
typedef size_t relax_pass(const constraint_table *table, size_t first, size_t end);

typedef struct {
    relax_pass *passes[PASSES];
} relax_kernels;

DECLARE_KERNELS(relax_kernels)
