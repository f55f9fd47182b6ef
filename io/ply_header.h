// The header of a PLY file, which declares the elements that follow it and their properties.
#pragma once

#include "level_draft.h"

typedef struct {
    uint8_t width; // In bytes.
    bool is_signed, is_float;
} ply_type;

typedef enum { PLY_X, PLY_Y, PLY_Z, PLY_CORNERS, PLY_UNUSED } ply_role;

typedef struct {
    ply_type type, count_type; // The latter has no width unless the property is a list.
    ply_role role;
} ply_property;

typedef struct {
    span name;
    uint32_t count;
    size_t first_property, property_count;
} ply_element;

typedef struct {
    enum { PLY_UNKNOWN, PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } encoding;
    growing_list elements, properties;
    span body;
} ply_header;

/// `header` starts as 0, and its lists are the caller's to free. A vertex is sure to have x, y and
/// z, and a face its corners.
#define read_ply_header NAME(read_ply_header)
carom_status read_ply_header(level_draft *level, ply_header *header);
