// The bodies of a run, numbered from 0 in the order in which they were given.
#pragma once

#include "dim.h"

typedef struct {
    body_def *bodies; // As they were when last read.
    carom_body *ids;  // Rising.
    size_t count;
} crowd;

#define make_ball OWN(make_ball)
body_def make_ball(vec position, vec velocity, float radius);

static inline float radius_of(const body_def *body) { return body->shape.radius; }

/// Gives the bodies in a table, and sets `*count`.
#define load_bodies OWN(load_bodies)
body_def *load_bodies(const char *path, size_t *count);

/// Adds the bodies to the world, and takes the array over.
#define enter_crowd OWN(enter_crowd)
crowd enter_crowd(NAME(world) * world, body_def *bodies, size_t count);

/// The bodies that a world has already, oldest first.
#define gather_crowd OWN(gather_crowd)
crowd gather_crowd(const NAME(world) * world);

#define destroy_crowd OWN(destroy_crowd)
void destroy_crowd(crowd *all);

/// Brings the bodies up to date.
#define read_crowd OWN(read_crowd)
void read_crowd(crowd *all, const NAME(world) * world);

/// A body that went past the largest coordinate is let go by the world, and read as infinitely far.
static inline bool has_departed(const crowd *all, size_t body)
{
    return isinf(all->bodies[body].position.x);
}

#define body_number OWN(body_number)
size_t body_number(const crowd *all, carom_body id);

#define kinetic_energy OWN(kinetic_energy)
double kinetic_energy(const crowd *all);
