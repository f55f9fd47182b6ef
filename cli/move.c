// carom move: a table of shapes and moves in, where each one slides to out.
#include "move.h"

#include "failure.h"
#include "subcommands.h"
#include "tables.h"

#include <stdlib.h>

static const char about[] =
    "Moves each ball, capsule or box, sliding along what is in its way.\n" LEVEL_HELP
    ". Only a mesh has the z columns.\n"
    "In:  x,y,z,dx,dy,dz, and perhaps half_x,half_y,half_z and a radius that rounds that box,\n"
    "     from a file or - for standard input.\n"
    "Out: x,y,z,on_floor,on_wall,on_ceiling,stepped,recovered,crushed, a row for each move.";

int command_move(int argc, char **argv)
{
    level_settings level = {0};
    move_settings settings = {.slope_limit = -1};
    const option_spec options[] = {
        {"up", "X,Y[,Z]", "which way is up (+y; -y in a Tiled map)", .vector = &settings.up,
         .low = 2, .high = 3},
        {"slope-limit", "DEGREES", "stand on slopes up to this, and climb none steeper (none)",
         .number = &settings.slope_limit, .high = 89},
        {"step-height", "H", "step from a floor onto anything this high (0)",
         .number = &settings.step_height, .high = CAROM_MAX_MAGNITUDE},
        {"snap", "D", "follow the ground down by up to this far (0)",
         .number = &settings.snap_distance, .high = CAROM_MAX_MAGNITUDE},
        {"drop", NULL, "fall through one-way floors", .flag = &settings.drops},
        LEVEL_OPTIONS(level)};
    command_spec command = {"move", "LEVEL MOVES.csv", about, 2, 2, options, COUNT_OF(options)};
    const char *paths[2] = {NULL, NULL};
    parse_arguments(&command, argc, argv, paths);
    require_one_pipe("move", paths[0], paths[1]);

    level.path = paths[0];
    level_source source = load_level("move", &level);
    if (settings.up.count != 0 && settings.up.count != source.file->dimensions)
        fail_usage("move", "--up takes %s numbers for this level",
                   source.file->dimensions == 2 ? "two" : "three");
    FOR_LEVEL(source, answer_moves)(&source, &settings, paths[1]);
    destroy_level(&source);
    return EXIT_SUCCESS;
}
