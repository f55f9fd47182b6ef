// A level's walls, joined end to end into chains. Only boundaries take part.
#pragma once

#include "carom/io.h"

typedef struct {
    carom2_vec point;
    bool starts_chain;
} outline_corner;

typedef struct {
    outline_corner *corners;
    size_t corner_count;
    bool closed; // Whether every chain ends where it starts.
} outline;

/// With `trim_spurs`, leaves out the walls that lead only to a dead end.
outline trace_outline(const carom_level_file *file, bool trim_spurs);
