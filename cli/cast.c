// carom cast: a table of rays and circles in, their first hits out.
#include "failure.h"
#include "output.h"
#include "stage.h"
#include "subcommands.h"
#include "tables.h"

#include <stdlib.h>

enum { X, Y, DX, DY, RADIUS, HALF_X, HALF_Y, Z, DZ, HALF_Z };

static const carom_column columns[] = {
    {"x", 0, 0},
    {"y", 0, 0},
    {"dx", 0, 0},
    {"dy", 0, 0},
    {"radius", CAROM_COLUMN_OPTIONAL, 0},
    {"half_x", CAROM_COLUMN_OPTIONAL, 0},
    {"half_y", CAROM_COLUMN_OPTIONAL, 0},
    {"z", CAROM_COLUMN_OPTIONAL, 0},
    {"dz", CAROM_COLUMN_OPTIONAL, 0},
    {"half_z", CAROM_COLUMN_OPTIONAL, 0},
};

static carom2_hit *cast_all(const carom2_level *level, const char *path, const carom_table *queries)
{
    require_zeros(path, queries, columns, Z, HALF_Z, "the level is 2D");
    require_zeros(path, queries, columns, HALF_X, HALF_Y, "only rays and circles can be cast");
    carom2_hit *hits = allocate(queries->row_count, sizeof *hits);
    for (size_t i = 0; i < queries->row_count; i++) {
        const float *row = table_row(queries, i);
        carom2_vec start = {row[X], row[Y]}, move = {row[DX], row[DY]};
        carom_status status =
            carom2_level_cast_ball(level, start, move, row[RADIUS], NULL, &hits[i]);
        if (status != CAROM_OK)
            fail(path, queries->lines[i], "%s", carom_status_message(status));
    }
    return hits;
}

static void print_hit(const carom2_hit *hit)
{
    if (hit->found)
        printf("1," EXACT "," EXACT "," EXACT "," EXACT "," EXACT ",%u,%d\n", hit->fraction,
               hit->point.x, hit->point.y, hit->normal.x, hit->normal.y, hit->surface,
               hit->started_inside);
    else
        puts("0,1,,,,,,");
}

int command_cast(int argc, char **argv)
{
    stage_settings settings = {0};
    const option_spec options[] = {STAGE_OPTIONS(settings)};
    static const char about[] =
        "Finds where each ray or circle first touches the level, which is a .csv or .wad file.\n"
        "In:  x,y,dx,dy and perhaps radius, from a file or - for standard input.\n"
        "Out: hit,t,x,y,nx,ny,surface,started_inside, a row for each query.";
    command_spec command = {"cast", "LEVEL QUERIES.csv", about, 2, 2, options, COUNT_OF(options)};
    const char *paths[2] = {NULL, NULL};
    parse_arguments(&command, argc, argv, paths);
    require_one_pipe("cast", paths[0], paths[1]);

    settings.path = paths[0];
    stage place = load_stage("cast", &settings);
    carom_table *queries = load_table(paths[1], columns, COUNT_OF(columns));
    carom2_hit *hits = cast_all(place.level, paths[1], queries);
    puts("hit,t,x,y,nx,ny,surface,started_inside");
    for (size_t i = 0; i < queries->row_count; i++)
        print_hit(&hits[i]);

    free(hits);
    carom_table_destroy(queries);
    destroy_stage(&place);
    return EXIT_SUCCESS;
}
