// Bodies of one kind, packed into parallel arrays, with the index that finds them.
// A body's number is its place in the arrays. It changes at any time, and decides no result.
#pragma once

#include "world/body_index.h"

typedef struct {
    ARRAY(leg) legs;
    ARRAY(body) bodies;
    ARRAY(track) tracks;
    body_index index;
    uint32_t dormant; ///< How many of the last are asleep, or were when the substep began.
} body_set;

typedef ARRAY(char) byte_array;

ALWAYS_INLINE uint32_t set_count(const body_set *set) { return (uint32_t)set->legs.count; }

/// How many of the first bodies a substep must plan and move.
ALWAYS_INLINE uint32_t set_active(const body_set *set) { return set_count(set) - set->dormant; }

ALWAYS_INLINE void set_prefetch(const body_set *set, uint32_t number)
{
    prefetch(&set->legs.items[number]);
    prefetch(&set->bodies.items[number]);
    prefetch(&set->tracks.items[number]);
    prefetch((const char *)&set->tracks.items[number + 1] - 1);
}

#define set_reserve NAME(set_reserve)
bool set_reserve(heap *h, body_set *set, size_t count);

#define set_release NAME(set_release)
void set_release(heap *h, body_set *set);

#define set_append NAME(set_append)
/// There must be room. Returns the body's number.
uint32_t set_append(body_set *set, body b, vec position, vec velocity);

#define set_put NAME(set_put)
/// Overwrites a body, or adds one after the last. The index is out of date until `set_refile`.
void set_put(body_set *set, uint32_t number, body b, vec position, vec velocity);

#define set_refile NAME(set_refile)
void set_refile(body_set *set);

#define set_remove NAME(set_remove)
/// Gives `number` to the last body.
void set_remove(body_set *set, uint32_t number);

#define set_swap NAME(set_swap)
/// Exchanges two bodies' numbers.
void set_swap(body_set *set, uint32_t one, uint32_t other);

#define set_teleport NAME(set_teleport)
void set_teleport(body_set *set, uint32_t number, vec position);

#define set_tidy NAME(set_tidy)
/// Tunes the index and stores neighbours together, in zones of about `zone_size`. Without the
/// memory for that, changes nothing.
bool set_tidy(heap *h, body_set *set, size_t zone_size, index_array *order, byte_array *spare);

#define set_search NAME(set_search)
/// As `index_search`, into an array that it grows, leaving MAX_LANES to spare.
bool set_search(heap *h, const body_set *set, bounds box, index_array *found);
