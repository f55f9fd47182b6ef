// How a level's surfaces join up, in either dimension. They join only where corners are equal.
//
// A joint is a wall's end or a triangle's edge. Joint `surface * dimensions + k` starts at corner
// k, so that joints and corners are numbered alike.
#pragma once

#include "level_source.h"

typedef struct {
    uint32_t *corners;   // The first vertex that is at each corner's place.
    uint32_t *originals; // For each surface, the first that has the same corners.
    /// At the first joint of those in one place, how many boundaries meet there or, if none do,
    /// how many barriers; without repeats or collapsed ones. 0 at the other joints.
    uint32_t *valences;
    uint32_t *pieces; // For each of `corners`' vertices, one that stands for all joined to it.
    bool closed;      // Whether an even number of boundaries meet everywhere, with the repeats.
} topology;

/// Takes linear time.
topology find_topology(const carom_level_file *file);
void destroy_topology(topology *joined);
