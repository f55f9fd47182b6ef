// The version 1 files in tests/snapshots, which every later Carom must read. Beside each is a
// record, in JSON so that the bindings can read it too, of its assets and of where it runs on to.
#pragma once

#include <inttypes.h>
#include <stdio.h>

#include "saga.h"

#define KEPT_PATH(extension) KEPT_FOLDER "/version1_" KEPT_DIMENSIONS extension
#if DIM == 2
#define KEPT_DIMENSIONS "2d"
#else
#define KEPT_DIMENSIONS "3d"
#endif

enum { KEPT_STEPS = 32 };

/// Gives null bytes if there is no such file. They end with a 0, past their size.
static inline snapshot read_kept(const char *path)
{
    enum { LIMIT = 1 << 16 };
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return (snapshot){NULL, 0};
    snapshot s = {calloc(LIMIT + 1, 1), 0};
    s.size = fread(s.bytes, 1, LIMIT, file);
    fclose(file);
    return s;
}

static inline void print_floats(FILE *out, const char *name, const void *floats, size_t size)
{
    fprintf(out, "  \"%s\": [", name);
    for (size_t k = 0; k < size / sizeof(float); k++)
        fprintf(out, "%s%.9g", k > 0 ? ", " : "", ((const float *)floats)[k]);
    fputs("],\n", out);
}

static inline void print_level(FILE *out, const char *name, const test_level *l)
{
    vec corners[MAX_SIDES][DIM];
    size_t count = NAME(level_get_stats)(l)->surfaces;
    for (uint32_t k = 0; k < count; k++) {
        NAME(surface) s;
        assert_ok(NAME(level_get_surface)(l, k, &s));
        memcpy(corners[k], s.corners, sizeof s.corners);
    }
    print_floats(out, name, corners, count * sizeof *corners);
}

static inline void print_hull(FILE *out, const char *name, const NAME(hull) * hull)
{
    vec points[CAROM_MAX_HULL_VERTICES];
    size_t count;
    assert_ok(NAME(hull_get_vertices)(hull, points, COUNT_OF(points), &count));
    print_floats(out, name, points, count * sizeof *points);
}

static inline void print_record(FILE *out, snapshot kept, const props *p)
{
    fputs("{\n", out);
    print_level(out, "room", p->room.level);
    print_level(out, "shelf", p->shelf);
    print_hull(out, "first_hull", p->hulls[0]);
    print_hull(out, "second_hull", p->hulls[1]);
    NAME(plane) planes[CAROM_MAX_REGION_PLANES];
    size_t count;
    assert_ok(NAME(region_get_planes)(p->region, planes, COUNT_OF(planes), &count));
    print_floats(out, "planes", planes, count * sizeof *planes);

    test_world *w = empty_world(NULL, p->room.level);
    assert_ok(restore(w, kept, p));
    size_t events = 0;
    for (int step = 0; step < KEPT_STEPS; step++, events += count) {
        const event_report *list;
        assert_ok(NAME(world_step)(w, 1.0f / 32));
        assert_ok(NAME(world_get_events)(w, &list, &count));
    }
    fprintf(out,
            "  \"steps\": %d,\n  \"duration\": %g,\n  \"events\": %zu,\n"
            "  \"hash\": \"%016" PRIx64 "\"\n}\n",
            KEPT_STEPS, 1.0 / 32, events, NAME(world_hash)(w));
    NAME(world_destroy)(w);
}
