// Sorted pieces in vector lanes, for the sweep and the probe.
#pragma once

#include "broad/box_lanes.h"
#include "broad/ring.h"

// Where speculative store bypass is off, as on many virtual machines, a load waits for the address
// of every store before it. So scatters work out this many addresses before they store to any.
enum { GROUP = SPILLS_EARLY_LOADS ? 1 : 8 };

ALWAYS_INLINE box_lanes load_pieces(const sorted_pieces *p, size_t place)
{
    box_lanes b;
    UNROLL
    for (int k = 0; k < 2 * DIM; k++)
        b.side[k] = lanes_load(p->side[k] + place);
    return b;
}

ALWAYS_INLINE bounds piece_box(const sorted_pieces *p, size_t place)
{
    bounds box;
    FOR_EACH_AXIS (k) {
        AXES(box.min)[k] = p->side[k][place];
        AXES(box.max)[k] = p->side[DIM + k][place];
    }
    return box;
}

/// The pieces that start no later than these ones' last buckets are those with lower keys than
/// this.
ALWAYS_INLINE int_lanes key_limits(int_lanes keys)
{
    int_lanes spans = ints_and(ints_shift_left(keys, KEY_BUCKET_SHIFT - KEY_SPAN_SHIFT),
                               ints_splat(0xFFu << KEY_BUCKET_SHIFT));
    return ints_or(ints_add(keys, spans), ints_splat((1u << KEY_BUCKET_SHIFT) - 1));
}

/// What `owns_pair` compares other keys with.
typedef struct {
    int_lanes tested, strip;
} ownership;

ALWAYS_INLINE ownership ownership_of(int_lanes keys)
{
    return (ownership){ints_or(ints_and(keys, ints_splat(KEY_FLAGS)), ints_splat(KEY_STRIP)),
                       ints_and(keys, ints_splat(KEY_STRIP))};
}

ALWAYS_INLINE lane_mask owns_pair(ownership own, int_lanes other_keys)
{
    return ints_equal(ints_and(other_keys, own.tested), own.strip);
}
