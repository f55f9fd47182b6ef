// The bodies of a run, numbered from 0 in the order in which they were given.
#pragma once

#include "carom/carom2.h"

#include <math.h>

typedef struct {
    carom2_body_def *bodies; // As they were when last read.
    carom_body *ids;         // Rising.
    size_t count;
} crowd;

/// Gives the bodies in a table, and sets `*count`.
carom2_body_def *load_bodies(const char *path, size_t *count);

/// Adds the bodies to the world, and takes the array over.
crowd enter_crowd(carom2_world *world, carom2_body_def *bodies, size_t count);
void destroy_crowd(crowd *all);

/// Brings the bodies up to date.
void read_crowd(crowd *all, const carom2_world *world);

/// A body that went past the largest coordinate is let go by the world, and read as infinitely far.
static inline bool has_departed(const crowd *all, size_t body)
{
    return isinf(all->bodies[body].position.x);
}

size_t body_number(const crowd *all, carom_body id);

double kinetic_energy(const crowd *all);
