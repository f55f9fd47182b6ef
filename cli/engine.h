// The choices that change how fast a result comes, and never the result.
#pragma once

#include "carom/broad_def.h"
#include "options.h"

typedef struct {
    int broad; // A `carom_broad_method`.
    uint64_t threads;
} engine_settings;

extern const option_choice broad_methods[];

// clang-format off
#define ENGINE_DEFAULTS {CAROM_BROAD_SWEEP, 1}

#define ENGINE_OPTIONS(engine) \
    {"broad", "METHOD", "the broad phase (sweep)", .choice = &(engine).broad, \
     .choices = broad_methods}, \
    {"threads", "T", "how many threads to use (1)", .count = &(engine).threads, .low = 1, \
     .high = 256}
// clang-format on

/// The widest instruction set that the CAROM_SIMD variable allows.
carom_simd simd_cap(void);
