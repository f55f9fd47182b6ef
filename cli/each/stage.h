// A level as the subcommands use it: the file, and the tree that was built from it.
#pragma once

#include "dim.h"
#include "level_source.h"

#include <stdio.h>

typedef struct {
    const level_source *source;
    const carom_level_file *file;
    NAME(level) * level;
    extent bounds;
} stage;

#define build_stage OWN(build_stage)
stage build_stage(const level_source *source);

static inline void destroy_stage(stage *place) { NAME(level_destroy)(place->level); }

#define bounds_of_level OWN(bounds_of_level)
extent bounds_of_level(const NAME(level) * level);

/// Writes each coordinate after a comma.
#define write_cells OWN(write_cells)
void write_cells(FILE *table, vec v);

static inline void get_corners(const carom_level_file *file, size_t surface, dvec corners[DIM])
{
    for (size_t corner = 0; corner < DIM; corner++)
        corners[corner] = widen(vec_from(corner_at(file, surface, corner)));
}
