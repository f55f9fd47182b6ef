// The work of `carom cast`, in each dimension.
#pragma once

#include "level_source.h"

/// Each prints a row for each query in the table at `path`.
void answer_casts_2d(const level_source *source, const char *path);
void answer_casts_3d(const level_source *source, const char *path);
