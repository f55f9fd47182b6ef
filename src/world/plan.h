// A kernel that starts the first legs of a substep, several at a time.
//
// Most legs are short, clear of everything static and inside their body's home. A rough bound on
// the distance flown shows that, and then a leg needs only its reach and its box.
#pragma once

#include "simd/dispatch.h"
#include "world/body_set.h"

// A reach exceeds the body's extent and contact margin by these parts of its distance from the
// origin, and of a whole substep's flight. They cover the gap kept from walls, and float's
// rounding.
static const float reach_in_grains = 32, reach_in_flights = 0x1p-19f;

// Smaller speeds vanish when squared, so this is added to every speed that is worked out in float.
static const float underflowing_speed = 1e-18f;

typedef struct {
    vec fall; ///< What gravity adds to each velocity.
    float duration;
    float margin_per_extent, least_margin; ///< Of a body that has a contact margin.
} plan_terms;

/// Sets of bodies, as bits.
typedef struct {
    uint32_t eventful; ///< They need a closer look.
    uint32_t roaming;  ///< They would not, but that they leave their homes.
} plan_marks;

typedef struct {
    /// Applies gravity to MAX_LANES bodies from `first` on and boxes their legs.
    plan_marks (*plan)(body_set *set, uint32_t first, const plan_terms *terms, bounds *boxes);
} plan_kernels;

DECLARE_KERNELS(plan_kernels)
