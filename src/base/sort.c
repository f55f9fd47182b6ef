#include "base/sort.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 32 / DIGIT_BITS };

// Below this, clearing and summing the tallies costs more than shuffling words into place.
enum { INSERTION_LIMIT = 48 };

static uint32_t digit_of(uint64_t word, int place)
{
    return (uint32_t)(word >> (32 + place * DIGIT_BITS)) % DIGIT_VALUES;
}

static void insertion_sort(uint64_t *words, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t hole = i;
        for (; hole > 0 && words[hole - 1] >> 32 > word >> 32; hole--)
            words[hole] = words[hole - 1];
        words[hole] = word;
    }
}

void sort_by_high_half(uint64_t *words, uint64_t *spare, size_t count)
{
    if (count < INSERTION_LIMIT) {
        insertion_sort(words, count);
        return;
    }
    size_t tallies[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int place = 0; place < DIGITS; place++)
            tallies[place][digit_of(words[i], place)]++;

    uint64_t *from = words, *to = spare;
    for (int place = 0; place < DIGITS; place++) {
        size_t *next = tallies[place];
        if (next[digit_of(from[0], place)] == count)
            continue;
        for (size_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
            size_t tally = next[value];
            next[value] = start;
            start += tally;
        }
        for (size_t i = 0; i < count; i++)
            to[next[digit_of(from[i], place)]++] = from[i];
        uint64_t *emptied = from;
        from = to;
        to = emptied;
    }
    if (from != words)
        memcpy(words, from, count * sizeof *words);
}
