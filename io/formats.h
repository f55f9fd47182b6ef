// The readers of level formats. To add a format, write its reader and give it a row in the table
// in level_file.c.
#pragma once

#include "level_draft.h"

/// Runs in the "C" locale. After a failure, whatever `level` holds is released for the reader.
typedef carom_status level_reader(const source *input, const carom_load_def *def,
                                  level_draft *level);

#define read_csv_walls NAME(read_csv_walls)
level_reader read_csv_walls;

#define read_wad NAME(read_wad)
level_reader read_wad;

#define read_tiled NAME(read_tiled)
level_reader read_tiled;

#define read_obj NAME(read_obj)
level_reader read_obj;

#define read_stl NAME(read_stl)
level_reader read_stl;

#define read_ply NAME(read_ply)
level_reader read_ply;

#define read_gltf NAME(read_gltf)
level_reader read_gltf;

#define read_fbx NAME(read_fbx)
level_reader read_fbx;
