/// A world's debug drawing as a list, so that no JavaScript runs while the library does.
#pragma once

#include "carom/carom2.h"
#include "carom/carom3.h"

typedef enum {
    CAROM_LINE_BODY = 0, ///< Part of the outline of a shape or a region.
    CAROM_LINE_SURFACE,  ///< A wall, or an edge of a triangle.
    CAROM_LINE_IMPACT,   ///< The normal of one of the last step's impacts, from its point.
} carom_line_kind;

/// A line of a world's drawing.
typedef struct {
    carom_line_kind kind;
    carom2_vec from, to;
    carom_body body;  ///< `CAROM_NO_BODY` for the world's own level, and for an impact.
    uint32_t surface; ///< `CAROM_NO_INDEX` unless it is a surface's.
} carom2_line;

/// A line of a world's drawing.
typedef struct {
    carom_line_kind kind;
    carom3_vec from, to;
    carom_body body;
    uint32_t surface;
} carom3_line;

/// A null `view` sees everything.
CAROM_API carom_status carom2_world_list_lines(const carom2_world *world, const carom2_bounds *view,
                                               carom2_line *lines, size_t capacity, size_t *count);
CAROM_API carom_status carom3_world_list_lines(const carom3_world *world, const carom3_bounds *view,
                                               carom3_line *lines, size_t capacity, size_t *count);
