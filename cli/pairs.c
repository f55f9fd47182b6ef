// carom pairs: a table of boxes in, the overlapping pairs out.
#include "carom/carom2.h"
#include "carom/carom3.h"
#include "engine.h"
#include "failure.h"
#include "subcommands.h"
#include "tables.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_X, MAX_X, MIN_Y, MAX_Y, MIN_Z, MAX_Z };

// NaN marks an empty cell in a z column, which a 3D table may not have.
static const carom_column columns[] = {
    {"min_x", CAROM_COLUMN_UNBOUNDED, 0},
    {"max_x", CAROM_COLUMN_UNBOUNDED, 0},
    {"min_y", CAROM_COLUMN_UNBOUNDED, 0},
    {"max_y", CAROM_COLUMN_UNBOUNDED, 0},
    {"min_z", CAROM_COLUMN_UNBOUNDED | CAROM_COLUMN_OPTIONAL, NAN},
    {"max_z", CAROM_COLUMN_UNBOUNDED | CAROM_COLUMN_OPTIONAL, NAN},
};

/// The boxes in the layout of `carom2_bounds` or `carom3_bounds`.
static float *gather_boxes(const char *path, const carom_table *table, size_t dimensions)
{
    float *boxes = allocate(table->row_count, 2 * dimensions * sizeof *boxes), *box = boxes;
    for (size_t i = 0; i < table->row_count; i++, box += 2 * dimensions) {
        for (size_t axis = 0; axis < dimensions; axis++) {
            const carom_column *names = &columns[2 * axis];
            float min = table_row(table, i)[2 * axis], max = table_row(table, i)[2 * axis + 1];
            if (isnan(min) || isnan(max))
                fail(path, table->lines[i], "%s is empty", names[!isnan(min)].name);
            if (min > max)
                fail(path, table->lines[i], "%s (%.9g) is above %s (%.9g)", names[0].name, min,
                     names[1].name, max);
            box[axis] = min;
            box[dimensions + axis] = max;
        }
    }
    return boxes;
}

static int compare_pairs(const void *first, const void *second)
{
    const carom_pair *p = first, *q = second;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

static void print_sorted(const carom_pair *pairs, size_t count)
{
    carom_pair *sorted = allocate(count, sizeof *sorted);
    if (count > 0)
        memcpy(sorted, pairs, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_pairs);
    puts("a,b");
    for (size_t i = 0; i < count; i++)
        printf("%u,%u\n", sorted[i].a, sorted[i].b);
    free(sorted);
}

static void print_pairs(const char *path, const carom_broad_def *def, const void *boxes,
                        size_t box_count, size_t dimensions)
{
    carom2_broad *flat = NULL;
    carom3_broad *solid = NULL;
    require(dimensions == 2 ? carom2_broad_create(def, &flat) : carom3_broad_create(def, &solid),
            "make the broad phase");
    const carom_pair *pairs = NULL;
    size_t count = 0;
    carom_status status = flat ? carom2_broad_find_pairs(flat, boxes, box_count, &pairs, &count)
                               : carom3_broad_find_pairs(solid, boxes, box_count, &pairs, &count);
    if (status != CAROM_OK)
        fail(path, 0, "%s", carom_status_message(status));
    print_sorted(pairs, count);
    carom2_broad_destroy(flat);
    carom3_broad_destroy(solid);
}

int command_pairs(int argc, char **argv)
{
    engine_settings engine = ENGINE_DEFAULTS;
    const option_spec options[] = {ENGINE_OPTIONS(engine)};
    static const char about[] = "Lists the boxes that overlap or touch.\n"
                                "In:  min_x,min_y,max_x,max_y, with min_z,max_z in 3D, from a file "
                                "or - for standard input.\n"
                                "Out: a,b: two rows, counted from 0, with a < b, sorted.";
    command_spec command = {"pairs", "BOXES.csv", about, 1, 1, options, COUNT_OF(options)};
    const char *path = NULL;
    parse_arguments(&command, argc, argv, &path);
    if (engine.broad == CAROM_BROAD_SECTORS)
        fail_usage("pairs", "--broad sectors needs a level, so only run offers it");
    carom_broad_def def = carom_broad_def_default();
    def.method = (carom_broad_method)engine.broad;
    def.threads.count = (uint32_t)engine.threads;
    def.simd = simd_cap();

    carom_table *table = load_table(path, columns, COUNT_OF(columns));
    if (table->present[MIN_Z] != table->present[MAX_Z])
        fail(path, table->header_line, "the header lacks the column %s",
             columns[table->present[MIN_Z] ? MAX_Z : MIN_Z].name);
    size_t dimensions = table->present[MIN_Z] ? 3 : 2;
    float *boxes = gather_boxes(path, table, dimensions);
    print_pairs(path, &def, boxes, table->row_count, dimensions);
    free(boxes);
    carom_table_destroy(table);
    return EXIT_SUCCESS;
}
