// Bodies that bear on each other, and whether they are ready to sleep.
#pragma once

#include "world/world.h"

/// A union-find forest over the active bodies.
typedef struct {
    uint32_t *parents; ///< In the world's `order`, which has room for as many again.
    char *traits;      ///< A root's are those of its whole island.
} forest;

static inline uint32_t root_of(const forest *f, uint32_t number)
{
    while (f->parents[number] != number)
        number = f->parents[number] = f->parents[f->parents[number]];
    return number;
}

#define is_drowsy NAME(is_drowsy)
bool is_drowsy(const forest *f, uint32_t number);

#define find_drowsy_islands NAME(find_drowsy_islands)
/// Lists the ids of their bodies in `words`, in order. The forest is of use only if there are any.
forest find_drowsy_islands(world *w);
