// A closed mesh with many sharp folds.
#pragma once

#include "level/soup.h"

static inline void add_triangle(soup *s, vec a, vec b, vec c)
{
    s->surfaces[s->count++] = (surface){{a, b, c}, 0, 1, 0};
}

static inline void add_quad(soup *s, const vec corners[4], bool other_diagonal)
{
    int k = other_diagonal;
    add_triangle(s, corners[k], corners[k + 1], corners[k + 2]);
    add_triangle(s, corners[k], corners[k + 2], corners[(k + 3) % 4]);
}

/// The squares of a cube from `-half` to `half`, whose corners are pushed out by up to `spikes`
/// times their distance from the middle. The triangles face inwards.
static inline soup spiked_room(int half, float spikes, placing at)
{
    soup s = {calloc(48 * (size_t)(half * half), sizeof(surface)), 0, CAROM_LEVEL_HOLLOW};
    for (int face = 0; face < 6; face++)
        for (int cell = 0; cell < 4 * half * half; cell++) {
            vec corners[4];
            for (int k = 0; k < 4; k++) {
                int place = face < 3 ? k : 3 - k, p[3];
                p[face % 3] = face < 3 ? -half : half;
                p[(face + 1) % 3] = cell % (2 * half) - half + (place == 1 || place == 2);
                p[(face + 2) % 3] = cell / (2 * half) - half + (place >= 2);
                rng r = {(uint64_t)(p[0] + 1000 * p[1] + 1000000 * p[2])};
                vec corner = {(float)p[0], (float)p[1], (float)p[2]};
                corners[k] = place_at(at, vec_scale(corner, 1 + spikes * random_between(&r, 0, 1)));
            }
            add_quad(&s, corners, cell % 3 == 0);
        }
    return s;
}
