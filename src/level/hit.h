// The directions that an answer reports.
#pragma once

#include "surface.h"

static inline dvec unit_or(dvec v, dvec fallback)
{
    double length = dvec_length(v);
    return length > 0 ? dvec_scale(v, 1 / length) : fallback;
}

static inline vec without_negative_zeros(dvec v) { return vec_add(narrow(v), vec_splat(0)); }

/// A front's normal, turned to the side that has this sign. No side counts as the front.
ALWAYS_INLINE dvec face_towards(dvec front, double side)
{
    return dvec_scale(front, copysign(1, side + 0.0)); // Adding 0 turns -0 into 0.
}
