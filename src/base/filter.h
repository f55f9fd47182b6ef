// The rule by which filters let two things meet.
#pragma once

#include "base/compiler.h"
#include "carom/base.h"

ALWAYS_INLINE bool filters_meet(carom_filter a, carom_filter b)
{
    return ((a.category & b.mask) != 0) & ((b.category & a.mask) != 0);
}
