// Checks of a caller's arguments that every object needs.
#pragma once

#include <math.h>
#include <string.h>

#include "carom/base.h"

/// Returns from the calling function unless `expression` gives CAROM_OK.
#define TRY(expression)                                                                            \
    do {                                                                                           \
        carom_status status_ = (expression);                                                       \
        if (status_ != CAROM_OK)                                                                   \
            return status_;                                                                        \
    } while (0)

static inline carom_status check_magnitude(float x)
{
    if (fabsf(x) <= CAROM_MAX_MAGNITUDE)
        return CAROM_OK;
    return isfinite(x) ? CAROM_ERROR_TOO_LARGE : CAROM_ERROR_NOT_FINITE;
}

static inline carom_status check_radius(float radius)
{
    TRY(check_magnitude(radius));
    return radius < 0 ? CAROM_ERROR_BAD_RADIUS : CAROM_OK;
}

/// Lays the caller's def, if any, over `def`, which holds the defaults. A def from an older header
/// is shorter, so the fields added since keep their defaults.
static inline carom_status read_def(void *def, uint32_t size, const void *given)
{
    if (given == NULL)
        return CAROM_OK;
    uint32_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size || given_size > size)
        return CAROM_ERROR_BAD_DEF;
    memcpy(def, given, given_size);
    memcpy(def, &size, sizeof size);
    return CAROM_OK;
}
