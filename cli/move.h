// The work of `carom move`, in each dimension.
#pragma once

#include "level_source.h"

typedef struct {
    option_vector up;
    float slope_limit; // In degrees; negative for none.
    float step_height, snap_distance;
    bool drops;
} move_settings;

/// Each prints a row for each move in the table at `path`.
void answer_moves_2d(const level_source *source, const move_settings *settings, const char *path);
void answer_moves_3d(const level_source *source, const move_settings *settings, const char *path);
