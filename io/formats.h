// What the reader of a level format provides, and what it builds with. To add a format, write its
// reader and give it a row in the table in level_file.c.
#pragma once

#include "source.h"

/// A level being read. After a failure, whatever it holds is released for the reader.
typedef struct {
    carom_level_file file; // First, so that the caller's pointer leads back here.
    float *coordinates;
    uint32_t *indices, *categories, *tags;
    char map[9];
} level_draft;

/// Makes room for at most this many vertices and surfaces.
#define reserve_level NAME(reserve_level)
carom_status reserve_level(const source *input, level_draft *level, uint32_t dimensions,
                           size_t vertex_count, size_t surface_count);

#define add_vertex NAME(add_vertex)
uint32_t add_vertex(level_draft *level, const float *coordinates);

#define add_surface NAME(add_surface)
void add_surface(level_draft *level, const uint32_t *corners, uint32_t category, uint32_t tag);

typedef carom_status level_reader(const source *input, const carom_load_def *def,
                                  level_draft *level);

#define read_csv_walls NAME(read_csv_walls)
level_reader read_csv_walls;

#define read_wad NAME(read_wad)
level_reader read_wad;
