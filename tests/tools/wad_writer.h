// Writes small WADs.
#pragma once

#include "support/test.h"

#include <string.h>

enum { ONE_SIDED = 0xFFFF, IMPASSABLE = 1, TWO_SIDED = 4 };

typedef struct {
    int from, to, flags, back;
} wad_line;

typedef struct {
    unsigned char bytes[4096], directory[1024];
    size_t size, lump_count;
} wad_writer;

static inline void put_number(unsigned char *at, size_t width, size_t value)
{
    for (size_t i = 0; i < width; i++)
        at[i] = (unsigned char)(value >> 8 * i);
}

static inline wad_writer start_wad(void) { return (wad_writer){.bytes = "PWAD", .size = 12}; }

static inline unsigned char *add_lump(wad_writer *wad, const char *name, size_t size)
{
    unsigned char *entry = wad->directory + 16 * wad->lump_count++;
    put_number(entry, 4, wad->size);
    put_number(entry + 4, 4, size);
    for (size_t i = 0; name[i]; i++)
        entry[8 + i] = (unsigned char)name[i];
    wad->size += size;
    return wad->bytes + wad->size - size;
}

static const struct {
    int x, y, type, entrance;
} things[] = {{20, 20, 1, 0}, {-50, 25, 1, 0}, {9, 9, 3001, 0}, {30, 20, 2, 0}, {40, 20, 2, 1}};

static inline void add_things(wad_writer *wad, bool hexen)
{
    size_t stride = hexen ? 20 : 10;
    unsigned char *at = add_lump(wad, "THINGS", COUNT_OF(things) * stride);
    for (size_t i = 0; i < COUNT_OF(things); i++, at += stride) {
        put_number(at + (hexen ? 2 : 0), 2, (uint16_t)things[i].x);
        put_number(at + (hexen ? 4 : 2), 2, (uint16_t)things[i].y);
        put_number(at + (hexen ? 10 : 6), 2, (size_t)things[i].type);
        if (hexen)
            put_number(at + 15, 1, (size_t)things[i].entrance);
    }
}

/// A room from (-size, -size) to (size, size) with a railing across it at x = 0. Vertex 6 is
/// used by no line. There are 8 lines, so that in either format they could pass for the other's.
static inline void add_room(wad_writer *wad, const char *name, int size, bool hexen)
{
    static const int corners[] = {-1, -1, -1, 1, 1, 1, 1, -1, 0, -1, 0, 1, 9, 9};
    static const wad_line lines[] = {{0, 1, IMPASSABLE, ONE_SIDED}, {1, 2, 0, ONE_SIDED},
                                     {4, 5, IMPASSABLE, 1},         {2, 3, TWO_SIDED, ONE_SIDED},
                                     {3, 0, IMPASSABLE, ONE_SIDED}, {0, 2, TWO_SIDED, 1},
                                     {1, 3, TWO_SIDED | 2, 1},      {0, 5, TWO_SIDED, 0x8000}};
    size_t stride = hexen ? 16 : 14;
    add_lump(wad, name, 0);
    add_things(wad, hexen);
    unsigned char *at = add_lump(wad, "LINEDEFS", COUNT_OF(lines) * stride);
    for (size_t i = 0; i < COUNT_OF(lines); i++, at += stride) {
        put_number(at, 2, (size_t)lines[i].from);
        put_number(at + 2, 2, (size_t)lines[i].to);
        put_number(at + 4, 2, (size_t)lines[i].flags);
        put_number(at + stride - 2, 2, (size_t)lines[i].back);
    }
    at = add_lump(wad, "VERTEXES", 2 * COUNT_OF(corners));
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        put_number(at + 2 * i, 2, (uint16_t)(corners[i] * size));
    if (hexen)
        add_lump(wad, "BEHAVIOR", 0);
}

static inline void finish_wad(wad_writer *wad)
{
    put_number(wad->bytes + 4, 4, wad->lump_count);
    put_number(wad->bytes + 8, 4, wad->size);
    memcpy(wad->bytes + wad->size, wad->directory, 16 * wad->lump_count);
    wad->size += 16 * wad->lump_count;
}

static inline wad_writer one_room(bool hexen)
{
    wad_writer wad = start_wad();
    add_room(&wad, "MAP01", 100, hexen);
    finish_wad(&wad);
    return wad;
}
