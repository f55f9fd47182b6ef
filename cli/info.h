// What `carom info` learns by building a level's tree.
#pragma once

#include "canvas.h"
#include "level_source.h"

typedef struct {
    carom_level_stats stats;
    float min[3], max[3];
    size_t sector_walls, most_sector_walls; // In 2D: summed over the sectors, and in the fullest.
} tree_facts;

/// These also draw the picture, if one is wanted.
tree_facts inspect_level_2d(const level_source *source, const picture_file *picture);
tree_facts inspect_level_3d(const level_source *source, const picture_file *picture);
