// Lays a layer's tiles in a mosaic.
#pragma once

#include "drawing.h"
#include "mosaic.h"

/// Areas too large for the mosaic go to `loose`, which also says what is wanted; lines go to
/// `lines`.
#define lay_tiles NAME(lay_tiles)
void lay_tiles(const tiled_map *map, const layer *l, mosaic *m, drawing *loose, outline *lines);
