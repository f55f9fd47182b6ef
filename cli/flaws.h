// What in a level would surprise its maker, and where.
#pragma once

#include "level_source.h"

typedef enum {
    FLAW_GAP,        // In 2D, two loose ends that nearly meet.
    FLAW_OPEN,       // A wall's end or a triangle's edge that joins nothing.
    FLAW_BRANCH,     // One where more than two surfaces meet.
    FLAW_DEGENERATE, // A surface with no length or no area.
    FLAW_DUPLICATE,  // One with the same corners as an earlier one.
    FLAW_KINDS,
} flaw_kind;

typedef struct {
    uint32_t surface;
    uint32_t other; // Across a gap, or the original of a duplicate; else `CAROM_NO_INDEX`.
    uint32_t vertices[3], vertex_count;
} flaw;

typedef struct {
    const carom_level_file *file;
    size_t counts[FLAW_KINDS];
    flaw *places[FLAW_KINDS]; // The first of each kind, up to `place_limit`.
    size_t place_limit;
    bool closed;
} level_flaws;

level_flaws find_flaws(const carom_level_file *file, size_t place_limit);
void destroy_flaws(level_flaws *flaws);

static inline size_t count_places(const level_flaws *flaws, flaw_kind kind)
{
    return flaws->counts[kind] < flaws->place_limit ? flaws->counts[kind] : flaws->place_limit;
}
