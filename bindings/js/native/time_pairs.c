// Reads frames of COUNT boxes from standard input. For each it prints the milliseconds that finding
// the pairs took, and the digest of them that bench/pairs.js defines.
#include <time.h>

#include "program.h"

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static uint32_t digest(const carom_pair *pairs, size_t count)
{
    uint32_t sum = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t mixed = (pairs[k].a * 0x9E3779B1u ^ pairs[k].b) * 0x85EBCA6Bu;
        sum += mixed ^ mixed >> 15;
    }
    return sum;
}

int main(int argc, char **argv)
{
    size_t count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    NAME(bounds) *boxes = count > 0 ? calloc(count, sizeof *boxes) : NULL;
    if (boxes == NULL) {
        fputs("Usage: time_pairs COUNT < BOXES\n", stderr);
        return 2;
    }
    NAME(broad) * broad;
    check(NAME(broad_create)(NULL, &broad));
    while (fread(boxes, sizeof *boxes, count, stdin) == count) {
        const carom_pair *pairs;
        size_t pair_count;
        double start = milliseconds();
        check(NAME(broad_find_pairs)(broad, boxes, count, &pairs, &pair_count));
        double elapsed = milliseconds() - start;
        printf("%f %u\n", elapsed, digest(pairs, pair_count));
        fflush(stdout);
    }
    NAME(broad_destroy)(broad);
    free(boxes);
    return 0;
}
