// Scenes of nodes and meshes, as assimp imports them.
#pragma once

#include "level_draft.h"

/// Adds the chosen objects of a file in memory. `extension` has no dot.
#define read_scene NAME(read_scene)
carom_status read_scene(span file, const char *extension, const carom_load_def *def,
                        level_draft *level);

static inline carom_status refuse_nesting(const source *input)
{
    return past_limit(input, 0, "nodes are nested deeper than the limit of %d", CAROM_MAX_NESTING);
}
