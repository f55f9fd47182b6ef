// Hashes that are written into snapshots, and so may never change.
#pragma once

#include "base/scalar.h"

#define checksum carom_checksum
/// XXH64, with a seed of 0.
uint64_t checksum(const uint8_t *bytes, size_t size);

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    return scramble(hash + word + 0x9E3779B97F4A7C15u);
}

/// For something that is made of floats and other 32-bit numbers, with no padding.
static inline uint64_t hash_fields(uint64_t hash, const void *fields, size_t size)
{
    for (size_t at = 0; at < size; at += 2 * sizeof(uint32_t)) {
        uint32_t pair[2] = {0};
        memcpy(pair, (const char *)fields + at, min_size(sizeof pair, size - at));
        hash = hash_word(hash, (uint64_t)pair[1] << 32 | pair[0]);
    }
    return hash;
}
