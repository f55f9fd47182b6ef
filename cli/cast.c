// carom cast: a table of rays and shapes in, their first hits out.
#include "cast.h"

#include "failure.h"
#include "subcommands.h"
#include "tables.h"

#include <stdlib.h>

static const char about[] =
    "Finds where each ray, ball, capsule or box first touches the level.\n" LEVEL_HELP
    ". Only a mesh has the z columns.\n"
    "In:  x,y,z,dx,dy,dz, and perhaps half_x,half_y,half_z and a radius that rounds that box,\n"
    "     from a file or - for standard input.\n"
    "Out: hit,t,x,y,z,nx,ny,nz,surface,started_inside, a row for each query.";

int command_cast(int argc, char **argv)
{
    level_settings settings = {0};
    const option_spec options[] = {LEVEL_OPTIONS(settings)};
    command_spec command = {"cast", "LEVEL QUERIES.csv", about, 2, 2, options, COUNT_OF(options)};
    const char *paths[2] = {NULL, NULL};
    parse_arguments(&command, argc, argv, paths);
    require_one_pipe("cast", paths[0], paths[1]);

    settings.path = paths[0];
    level_source source = load_level("cast", &settings);
    FOR_LEVEL(source, answer_casts)(&source, paths[1]);
    destroy_level(&source);
    return EXIT_SUCCESS;
}
