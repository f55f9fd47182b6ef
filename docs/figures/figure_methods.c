// Times each broad phase method on more and more boxes, and charts that on logarithmic axes.
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "canvas.h"
#include "carom/carom3.h"

enum { FRAMES = 7, POINTS = 9, MOST_BOXES = 1000000 };

// A method goes no further once a frame takes this many seconds.
static const double patience = 0.15;

static const struct {
    const char *name;
    carom_broad_method method;
    colour stroke;
} methods[] = {{"brute", CAROM_BROAD_BRUTE, 0x64748BFF},
               {"axes", CAROM_BROAD_AXES, 0xDC2643FF},
               {"quadtree", CAROM_BROAD_QUADTREE, 0xE08A00FF},
               {"sweep", CAROM_BROAD_SWEEP, 0x2563EBFF}};

static double next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (double)(*state >> 11) * 0x1p-53;
}

/// Edges of about 1, spread so that there is about one pair for each box.
static void place_boxes(float *sides, size_t count, size_t dimensions, int frame)
{
    uint64_t state = 1;
    double width = pow((double)(count << (dimensions - 1)), 1 / (double)dimensions);
    for (float *box = sides; box < sides + 2 * dimensions * count; box += 2 * dimensions)
        for (size_t k = 0; k < dimensions; k++) {
            double start = width * next_random(&state), speed = 0.1 * next_random(&state);
            box[k] = (float)(start + frame * speed);
            box[dimensions + k] = box[k] + (float)(0.5 + next_random(&state));
        }
}

static double best_seconds(carom_broad_method method, float *sides, size_t count, size_t dimensions)
{
    carom_broad_def def = carom_broad_def_default();
    def.method = method;
    carom2_broad *flat;
    carom3_broad *solid;
    must(carom2_broad_create(&def, &flat));
    must(carom3_broad_create(&def, &solid));
    double best = INFINITY;
    for (int frame = 0; frame < FRAMES && (frame < 2 || best < patience); frame++) {
        place_boxes(sides, count, dimensions, frame);
        const carom_pair *pairs;
        size_t found;
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        must(dimensions == 2
                 ? carom2_broad_find_pairs(flat, (void *)sides, count, &pairs, &found)
                 : carom3_broad_find_pairs(solid, (void *)sides, count, &pairs, &found));
        clock_gettime(CLOCK_MONOTONIC, &end);
        best = fmin(best, (double)(end.tv_sec - start.tv_sec) +
                              1e-9 * (double)(end.tv_nsec - start.tv_nsec));
    }
    carom2_broad_destroy(flat);
    carom3_broad_destroy(solid);
    return best;
}

/// From the logarithms of a count and of a time in seconds.
static carom2_vec chart(double count, double seconds)
{
    return (carom2_vec){(float)count, (float)(0.5 * seconds)};
}

static void draw_axes(canvas *c)
{
    const char *counts[] = {"100", "1,000", "10,000", "100,000", "1,000,000"};
    const char *times[] = {"1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"};
    for (int k = 0; k < 5; k++) {
        draw_line(c, chart(2 + k, -6), chart(2 + k, 0), 0.7, faded(grey, 0.35));
        draw_text(c, chart(2 + k, -6.4), grey, counts[k]);
    }
    for (int k = 0; k < 7; k++) {
        draw_line(c, chart(2, k - 6), chart(6, k - 6), 0.7, faded(grey, 0.35));
        draw_text(c, chart(1.62, k - 6), grey, times[k]);
    }
}

int main(void)
{
    float *sides = malloc(6 * MOST_BOXES * sizeof *sides);
    if (sides == NULL)
        give_up("out of memory");
    canvas c = canvas_open(2, (carom2_bounds){chart(1.25, -6.8), chart(6.55, 0.5)});
    for (size_t dimensions = 2; dimensions <= 3; dimensions++) {
        canvas_begin_panel(&c, dimensions == 2 ? "2D" : "3D",
                           "Time for a frame, against the number of boxes.");
        draw_axes(&c);
        for (size_t m = 0; m < sizeof methods / sizeof *methods; m++) {
            carom2_vec last = {0, 0};
            double seconds = 0;
            for (int point = 0; point < POINTS && seconds < patience; point++) {
                double power = 2 + 0.5 * point;
                seconds =
                    best_seconds(methods[m].method, sides, (size_t)pow(10, power), dimensions);
                carom2_vec here = chart(power, log10(seconds));
                draw_line(&c, point > 0 ? last : here, here, 2.2, methods[m].stroke);
                last = here;
            }
            double row = -3.8 - 0.55 * (double)m;
            draw_line(&c, chart(5.05, row), chart(5.3, row), 2.2, methods[m].stroke);
            draw_text(&c, chart(5.75, row), methods[m].stroke, methods[m].name);
        }
    }
    canvas_save(&c, "broad-methods.png");
    free(sides);
    return 0;
}
