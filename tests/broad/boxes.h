// Awkward scenes of boxes, and the brute force that their pairs are checked against.
#pragma once

#include <stdlib.h>

#include "dim.h"
#include "support/test.h"

typedef enum {
    UNIFORM,
    TOUCHING,
    POINTS,
    MIXED_SIZES,
    ALONG_X,
    ALONG_Y,
    FAR_AWAY,
    MINIATURES,
    OUTLIERS,
    ENDLESS,
    RODS,
    SPANNING_RODS,
    SPECKS,
    SLABS,
    EVERY_SCALE,
    SCENE_COUNT
} scene;

static const carom_broad_method every_method[] = {CAROM_BROAD_SWEEP, CAROM_BROAD_AXES,
                                                  CAROM_BROAD_QUADTREE, CAROM_BROAD_BRUTE};

/// One side's centre and half length, in a scene that gives `side` units to each axis.
static inline void shape_axis(scene kind, uint32_t variety, int axis, double side, double *centre,
                              double *half)
{
    double scale = 1;
    switch (kind) {
    case TOUCHING:
    case POINTS:
        *centre = round(*centre / (kind == POINTS ? 2 : 1));
        *half = kind == POINTS ? 0 : 0.5;
        break;
    case MIXED_SIZES:
        *centre *= 200;
        *half *= pow(1000, variety / 1000.0);
        break;
    case ALONG_X:
    case ALONG_Y:
        *centre *= axis == (kind == ALONG_Y) ? pow(side, DIM - 1) / 2 : 0;
        break;
    case FAR_AWAY:
        *centre += 1e6;
        break;
    case MINIATURES:
        scale = pow(1e-3, variety % 3);
        break;
    case OUTLIERS:
        *centre = variety < 100 ? round(*centre) * 1e30 : variety < 105 ? -INFINITY : *centre;
        break;
    case ENDLESS:
        *half = variety < 9 && (variety % 3 == (uint32_t)axis || variety == 0) ? INFINITY : *half;
        break;
    case RODS:
        *centre *= 4;
        *half *= variety % DIM == (uint32_t)axis ? 200 : 0.02;
        break;
    case SPANNING_RODS:
        *half *= variety % DIM == (uint32_t)axis ? (variety % 7 ? side : INFINITY) : 1e-3;
        break;
    case SPECKS:
        *half *= variety < 100 ? 3 : 1e-4;
        break;
    case SLABS:
        *half *= variety < 30 && axis != 1 ? side / 2 : 1;
        break;
    case EVERY_SCALE:
        scale = pow(10, variety % 78 - 42.0);
        break;
    default:
        break;
    }
    *centre *= scale;
    *half *= scale;
}

/// A box from a scene of about `count`, each with a few neighbours.
static inline bounds random_box(rng *random, scene kind, size_t count)
{
    double side = pow((double)(count << (DIM - 1)), 1.0 / DIM);
    uint32_t variety = random_below(random, 1000);
    bounds box;
    for (int axis = 0; axis < DIM; axis++) {
        double centre = random_between(random, -side / 2, side / 2),
               half = random_between(random, 0.25, 0.75);
        shape_axis(kind, variety, axis, side, &centre, &half);
        AXES(box.min)[axis] = (float)(centre - half);
        AXES(box.max)[axis] = (float)(centre + half);
    }
    return box;
}

static inline bounds *random_boxes(uint64_t seed, scene kind, size_t count)
{
    rng random = {seed};
    bounds *boxes = malloc((count + (count == 0)) * sizeof *boxes);
    assert_non_null(boxes);
    for (size_t k = 0; k < count; k++)
        boxes[k] = random_box(&random, kind, count);
    return boxes;
}

static inline carom_filter random_filter(rng *random)
{
    return (carom_filter){1u << random_below(random, 3), random_below(random, 8)};
}

static inline bool plainly_overlap(const bounds *a, const bounds *b)
{
    for (int k = 0; k < DIM; k++)
        if (AXES(a->max)[k] < AXES(b->min)[k] || AXES(b->max)[k] < AXES(a->min)[k])
            return false;
    return true;
}

static inline bool plainly_meet(carom_filter a, carom_filter b)
{
    return (a.category & b.mask) && (b.category & a.mask);
}

/// Stands for a list of pairs, whatever their order.
typedef struct {
    uint64_t count, hash;
} digest;

static inline void digest_add(digest *d, size_t a, size_t b)
{
    d->count++;
    d->hash += scramble((uint64_t)a << 32 | (b + 1));
}

static inline digest digest_of(const carom_pair *pairs, size_t count)
{
    digest d = {0};
    for (size_t k = 0; k < count; k++)
        digest_add(&d, pairs[k].a, pairs[k].b);
    return d;
}

static inline digest brute_force(const bounds *boxes, const carom_filter *filters, size_t count)
{
    digest d = {0};
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            if (plainly_overlap(&boxes[a], &boxes[b]) &&
                (!filters || plainly_meet(filters[a], filters[b])))
                digest_add(&d, a, b);
    return d;
}

#define assert_same_pairs(found, expected)                                                         \
    do {                                                                                           \
        digest found_ = (found), expected_ = (expected);                                           \
        assert_int_equal(found_.count, expected_.count);                                           \
        assert_int_equal(found_.hash, expected_.hash);                                             \
    } while (0)

static inline carom_broad_def broad_def(carom_broad_method method, carom_simd simd,
                                        uint32_t threads)
{
    carom_broad_def def = carom_broad_def_default();
    def.method = method;
    def.simd = simd;
    def.threads.count = threads;
    return def;
}
