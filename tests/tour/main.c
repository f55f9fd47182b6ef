// Takes the tour with each instruction set, and with 2 and 7 threads. Fails if they differ, and
// otherwise prints the hashes, which every other build must print too.
#include "tour.h"

typedef uint64_t tour_hashes[2][STOP_COUNT];

static const char *const stop_names[STOP_COUNT] = {"shapes", "casts",  "regions",      "pairs",
                                                   "world",  "throng", "one dimension"};

static void take_tour(tour_means means, tour_hashes hashes)
{
    tour_2d(means, hashes[0]);
    tour_3d(means, hashes[1]);
}

static bool agrees(tour_means means, tour_hashes expected)
{
    tour_hashes seen;
    take_tour(means, seen);
    for (int d = 0; d < 2; d++)
        for (int stop = 0; stop < STOP_COUNT; stop++)
            if (seen[d][stop] != expected[d][stop])
                fprintf(stderr, "%dD %s differs with %s on %u threads\n", d + 2, stop_names[stop],
                        carom_simd_name(means.simd), means.threads.count);
    return memcmp(seen, expected, sizeof seen) == 0;
}

/// With any argument, it takes the tour only once.
int main(int argument_count, char **arguments)
{
    (void)arguments;
    const carom_simd widest = carom_simd_resolve(CAROM_SIMD_AUTO);
    tour_hashes hashes;
    take_tour((tour_means){widest, {.count = 2}}, hashes);

    bool same = true;
    if (argument_count == 1) {
        same = agrees((tour_means){widest, {.count = 7}}, hashes);
        for (carom_simd simd = CAROM_SIMD_SCALAR; carom_simd_name(simd) != NULL; simd++)
            if (carom_simd_resolve(simd) == simd)
                same &= agrees((tour_means){simd, {.count = 1}}, hashes);
    }
    for (int stop = 0; stop < STOP_COUNT; stop++)
        printf("%016llx %016llx %s\n", (unsigned long long)hashes[0][stop],
               (unsigned long long)hashes[1][stop], stop_names[stop]);
    return !same;
}
