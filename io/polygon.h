// Splitting a face of a mesh into triangles.
#pragma once

#include "level_draft.h"

/// Adds triangles that cover the face with these corners, of which there are at least three. It
/// may be concave, and may touch itself, as it does where a slit leads to a hole.
#define add_polygon NAME(add_polygon)
carom_status add_polygon(level_draft *level, const uint32_t *corners, size_t count,
                         surface_traits traits);
