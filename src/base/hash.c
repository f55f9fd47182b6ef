// XXH64, from Collet's "xxHash fast digest algorithm". Its four lanes keep up with memory, and
// other languages have it to hand.
#include "base/hash.h"

#include "base/bytes.h"

static const uint64_t prime1 = 0x9E3779B185EBCA87u, prime2 = 0xC2B2AE3D27D4EB4Fu,
                      prime3 = 0x165667B19E3779F9u, prime4 = 0x85EBCA77C2B2AE63u,
                      prime5 = 0x27D4EB2F165667C5u;

enum { STRIPE = 32 };

ALWAYS_INLINE uint64_t rotate(uint64_t x, int bits) { return x << bits | x >> (64 - bits); }

ALWAYS_INLINE uint64_t absorb(uint64_t lane, uint64_t word)
{
    return rotate(lane + word * prime2, 31) * prime1;
}

static uint64_t merge(uint64_t hash, uint64_t lane)
{
    return (hash ^ absorb(0, lane)) * prime1 + prime4;
}

static uint64_t hash_stripes(const uint8_t *bytes, size_t count)
{
    uint64_t a = prime1 + prime2, b = prime2, c = 0, d = 0 - prime1;
    for (; count > 0; count--, bytes += STRIPE) {
        a = absorb(a, load_u64(bytes));
        b = absorb(b, load_u64(bytes + 8));
        c = absorb(c, load_u64(bytes + 16));
        d = absorb(d, load_u64(bytes + 24));
    }
    uint64_t hash = rotate(a, 1) + rotate(b, 7) + rotate(c, 12) + rotate(d, 18);
    return merge(merge(merge(merge(hash, a), b), c), d);
}

uint64_t checksum(const uint8_t *bytes, size_t size)
{
    uint64_t hash = (size >= STRIPE ? hash_stripes(bytes, size / STRIPE) : prime5) + size;
    size_t at = size - size % STRIPE;
    for (; size - at >= 8; at += 8)
        hash = rotate(hash ^ absorb(0, load_u64(bytes + at)), 27) * prime1 + prime4;
    for (; size - at >= 4; at += 4)
        hash = rotate(hash ^ load_u32(bytes + at) * prime1, 23) * prime2 + prime3;
    for (; at < size; at++)
        hash = rotate(hash ^ bytes[at] * prime5, 11) * prime1;
    hash = (hash ^ hash >> 33) * prime2;
    hash = (hash ^ hash >> 29) * prime3;
    return hash ^ hash >> 32;
}
