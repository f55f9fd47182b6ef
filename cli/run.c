// carom run: its options. The work is in each/simulation.c.
#include "run.h"

#include "carom/world_def.h"
#include "failure.h"
#include "output.h"
#include "progress.h"
#include "subcommands.h"
#include "tables.h"

#include <math.h>

static const char about[] =
    "Simulates circles or spheres in a level, and reports time per phase, impacts, energy and "
    "memory.\n" LEVEL_HELP "; with none, the built-in arena.\nDefaults are in brackets.";

static void parse_settings(run_settings *s, int argc, char **argv)
{
    const float limit = CAROM_MAX_MAGNITUDE;
    const option_spec options[] = {
        {"bodies", "N", "scatter N bodies in open space (10000)", .count = &s->bodies,
         .high = CAROM_MAX_BODIES},
        {"radius", "R", "their radius (one that fits)", .number = &s->radius, .high = limit},
        {"speed", "S", "their speed, per unit of time", .number = &s->speed, .high = limit},
        {"radii-per-step", "X", "their speed, in radii a step (0.5)", .number = &s->radii_per_step,
         .high = limit},
        {"seed", "X", "which scattering to use (0)", .count = &s->seed},
        {"start", "FILE",
         "take the bodies from a table: x,y[,z],vx,vy[,vz],radius and perhaps mass",
         .text = &s->start},
        {"resume", "FILE", "go on from a snapshot that was saved in the same level",
         .text = &s->resume},
        {"steps", "K", "how many steps to take (600)", .count = &s->steps},
        {"dt", "T", "how long a step lasts (1/60)", .number = &s->dt, .low = CAROM_MIN_DURATION,
         .high = CAROM_MAX_DURATION},
        {"substeps", "M", "cut each step into M parts (1)", .count = &s->substeps, .low = 1,
         .high = CAROM_MAX_SUBSTEPS},
        {"restitution", "E", "from 0 for no bounce to 1 (1)", .number = &s->restitution, .high = 1},
        {"gravity", "X,Y[,Z]", "every body's acceleration (none)", .vector = &s->gravity, .low = 2,
         .high = 3},
        LEVEL_OPTIONS(s->level),
        ENGINE_OPTIONS(s->engine),
        {"check", NULL, "exit with 3 if any body crosses a surface", .flag = &s->check},
        {"ignore-walls", NULL, "let bodies pass through the level, to see --check catch them",
         .flag = &s->ignore_walls},
        {"trace", "FILE", "write every body at every step", .text = &s->trace},
        {"events", "FILE", "write every impact", .text = &s->events},
        {"save", "FILE", "write a snapshot of the last frame", .text = &s->save},
        PICTURE_OPTIONS(s->picture, "draw the last frame, as .png or .svg"),
        {"json", NULL, "report for a program", .flag = &s->json},
    };
    command_spec command = {"run", "[LEVEL]", about, 0, 1, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, &s->level.path);
}

static void refuse_conflicts(const run_settings *s)
{
    require_one_pipe("run", s->level.path, s->start ? s->start : s->resume);
    bool scatters = s->bodies != NOT_GIVEN || !isnan(s->radius) || !isnan(s->speed) ||
                    !isnan(s->radii_per_step);
    if (s->resume && (scatters || s->start || s->substeps != NOT_GIVEN || !isnan(s->restitution) ||
                      s->gravity.count > 0))
        fail_usage("run", "--resume gives the bodies, their restitution, gravity and the substeps, "
                          "so options that set those do not go with it");
    if (!isnan(s->speed) && !isnan(s->radii_per_step))
        fail_usage("run", "give --speed or --radii-per-step, not both");
    if (s->start && scatters)
        fail_usage("run", "--start gives the bodies, so --bodies, --radius, --speed and "
                          "--radii-per-step do not go with it");
    if (s->radius == 0 && isnan(s->speed))
        fail_usage("run", "bodies of radius 0 need a --speed");
}

static void refuse_misfits(const run_settings *s, const carom_level_file *file)
{
    if (file->dimensions == 2 && s->gravity.at[2] != 0)
        fail_usage("run", "--gravity takes two numbers, since the level is 2D");
    if (file->dimensions == 3 && s->engine.broad == CAROM_BROAD_SECTORS)
        fail_usage("run", "--broad sectors needs a 2D level, and this one is 3D");
}

int command_run(int argc, char **argv)
{
    run_settings s = {.start_time = now(),
                      .engine = ENGINE_DEFAULTS,
                      .picture = PICTURE_DEFAULTS,
                      .bodies = NOT_GIVEN,
                      .steps = 600,
                      .substeps = NOT_GIVEN,
                      .radius = NAN,
                      .speed = NAN,
                      .radii_per_step = NAN,
                      .dt = 1.0f / 60,
                      .restitution = NAN};
    parse_settings(&s, argc, argv);
    refuse_conflicts(&s);
    s.substeps = s.substeps == NOT_GIVEN ? 1 : s.substeps;
    s.restitution = isnan(s.restitution) ? 1 : s.restitution;
    open_picture("run", &s.picture);
    s.trace_stream = open_output(s.trace);
    s.events_stream = open_output(s.events);
    s.save_stream = open_output(s.save);

    level_source source = load_level("run", &s.level);
    refuse_misfits(&s, source.file);
    int code = FOR_LEVEL(source, run_in_level)(&s, &source);
    destroy_level(&source);
    return code;
}
