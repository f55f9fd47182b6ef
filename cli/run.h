// What `carom run` was asked to do.
#pragma once

#include "canvas.h"
#include "engine.h"
#include "level_source.h"

#define NOT_GIVEN UINT64_MAX

/// A float that was not given is NaN.
typedef struct {
    level_settings level;
    engine_settings engine;
    picture_file picture;
    uint64_t bodies, seed, steps, substeps;
    float radius, speed, radii_per_step, dt, restitution;
    option_vector gravity;
    const char *start, *resume, *trace, *events, *save;
    FILE *trace_stream, *events_stream, *save_stream;
    bool check, ignore_walls, json;
    double start_time;
} run_settings;

/// These return the exit code.
int run_in_level_2d(const run_settings *s, const level_source *source);
int run_in_level_3d(const run_settings *s, const level_source *source);
