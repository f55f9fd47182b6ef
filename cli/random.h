// Random numbers and hashes that are the same everywhere.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} random_stream;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline double random_fraction(random_stream *stream)
{
    return (double)(mix(stream->state += 0x9E3779B97F4A7C15u) >> 11) * 0x1p-53;
}
