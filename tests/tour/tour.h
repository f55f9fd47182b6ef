// A tour of every feature through the public API, which hashes all that it is told. It needs only
// the C library, so that any build of Carom on any platform can take it.
#pragma once

#include <carom/base.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// What must change no bit.
typedef struct {
    carom_simd simd;
    carom_threads threads;
} tour_means;

enum { SHAPES, CASTS, REGIONS, PAIRS, WORLD, THRONG, ONE_DIMENSION, STOP_COUNT };

void tour_2d(tour_means means, uint64_t hashes[STOP_COUNT]);
void tour_3d(tour_means means, uint64_t hashes[STOP_COUNT]);

#define CHECK(call) EXPECT((call) == CAROM_OK)
#define EXPECT(condition) expect(condition, #condition)

static inline void expect(bool holds, const char *text)
{
    if (holds)
        return;
    fprintf(stderr, "Not so: %s\n", text);
    exit(1);
}

static inline uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15u;
    return (bits ^ bits >> 29) * 0xD1B54A32D192ED03u + 1;
}

typedef struct {
    tour_means means;
    uint64_t random, hash;
} tour;

static inline void note(tour *t, uint64_t value) { t->hash = mix(t->hash ^ value); }

/// For floats and 32-bit integers, with no padding between them.
static inline void note_words(tour *t, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, 4);
        note(t, word);
    }
}

#define NOTE(t, object) note_words(t, &(object), sizeof(object))

/// Notes the length of a list, and as much of it as its array holds.
#define NOTE_LIST(t, array, count)                                                                 \
    (note(t, count), note_words(t, array, at_most((count) * sizeof *(array), sizeof(array))))

static inline size_t at_most(size_t size, size_t limit) { return size < limit ? size : limit; }

/// Notes a struct's fields from `first` to `last`.
#define NOTE_FIELDS(t, object, first, last)                                                        \
    note_words(t, &(object).first,                                                                 \
               (size_t)((const char *)(&(object).last + 1) - (const char *)&(object).first))

/// C leaves the order of arguments open, so no expression draws twice.
static inline uint32_t draw_below(tour *t, uint32_t limit)
{
    return (uint32_t)(mix(++t->random) >> 40) % limit;
}

/// Within `reach` of zero. If that has few digits the product is exact, so the flags that the tour
/// itself is compiled with do not matter.
static inline float draw(tour *t, float reach)
{
    return reach * ((float)draw_below(t, 1 << 16) / (1 << 15) - 1);
}
