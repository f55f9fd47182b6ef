// The walls of a Doom or Hexen map. A WAD is a header, then named lumps, and a directory of them.
// A map is an empty marker lump that names it, followed by the lumps that hold it.
#include "formats.h"

#include <string.h>

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16, NAME_BYTES = 8, VERTEX_BYTES = 4 };
enum { FLAGS_AT = 4, IMPASSABLE = 0x0001, NO_SIDE = 0xFFFF };

// A linedef begins with its two vertices and its flags, and ends with its back side.
enum { DOOM_LINE_BYTES = 14, HEXEN_LINE_BYTES = 16 };

/// Where the fields of a thing are. Only Hexen has several entrances to a map.
typedef struct {
    size_t bytes, position_at, type_at, entrance_at;
} thing_layout;

static const thing_layout doom_thing = {10, 0, 6, 0}, hexen_thing = {20, 2, 10, 15};

typedef struct {
    const source *input;
    const char *directory;
    uint32_t lump_count;
} wad_file;

typedef struct {
    char name[NAME_BYTES + 1];
    uint32_t offset, size;
} wad_lump;

/// Past the end of the directory, a lump has no name.
static wad_lump lump_at(const wad_file *wad, uint32_t index)
{
    wad_lump lump = {{0}, 0, 0};
    if (index < wad->lump_count) {
        const char *entry = wad->directory + (size_t)index * ENTRY_BYTES;
        lump.offset = read_u32(entry);
        lump.size = read_u32(entry + 4);
        memcpy(lump.name, entry + 8, NAME_BYTES);
    }
    return lump;
}

static bool is_named(const wad_file *wad, uint32_t index, const char *name)
{
    wad_lump lump = lump_at(wad, index);
    return equal_in_any_case(lump.name, name);
}

static bool is_map(const wad_file *wad, uint32_t index)
{
    return is_named(wad, index + 1, "THINGS") || is_named(wad, index + 1, "TEXTMAP");
}

static bool is_part_of_map(const wad_file *wad, uint32_t index)
{
    static const char *const parts[] = {"THINGS",   "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS",
                                        "SSECTORS", "NODES",    "SECTORS",  "REJECT",   "BLOCKMAP",
                                        "BEHAVIOR", "SCRIPTS",  "LEAFS"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (is_named(wad, index, parts[i]))
            return !is_map(wad, index);
    return false;
}

static carom_status open_wad(const source *input, wad_file *wad)
{
    if (input->size < 4 ||
        (memcmp(input->bytes, "IWAD", 4) != 0 && memcmp(input->bytes, "PWAD", 4) != 0))
        return malformed(input, 0, "not a Doom WAD: it does not begin with IWAD or PWAD");
    if (input->size < HEADER_BYTES)
        return malformed(input, 0, "the WAD is cut off within its header");
    uint32_t count = read_u32(input->bytes + 4), offset = read_u32(input->bytes + 8);
    unsigned long long end = offset + (unsigned long long)count * ENTRY_BYTES;
    if (end > input->size)
        return malformed(input, 0,
                         "the WAD is cut off or damaged: it has %zu bytes, but its directory ends "
                         "at byte %llu",
                         input->size, end);
    *wad = (wad_file){input, input->bytes + offset, count};
    return CAROM_OK;
}

static carom_status refuse_unknown_map(const wad_file *wad, const char *wanted)
{
    name_listing maps = {0};
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        wad_lump marker = lump_at(wad, i);
        if (is_map(wad, i))
            list_name(&maps, marker.name);
    }
    if (maps.length == 0)
        return malformed(wad->input, 0, "the WAD has no maps");
    return malformed(wad->input, 0, "no map is named \"%.40s\"; the maps are %s", wanted,
                     maps.text);
}

/// Of maps with the same name, the last one counts, as it does in the game.
static carom_status find_map(const wad_file *wad, const char *wanted, uint32_t *marker)
{
    wad_lump first;
    *marker = CAROM_NO_INDEX;
    for (uint32_t i = 0; i < wad->lump_count; i++) {
        if (!is_map(wad, i))
            continue;
        if (!wanted) {
            first = lump_at(wad, i);
            wanted = first.name;
        }
        if (is_named(wad, i, wanted))
            *marker = i;
    }
    return *marker == CAROM_NO_INDEX ? refuse_unknown_map(wad, wanted ? wanted : "") : CAROM_OK;
}

static uint32_t find_part(const wad_file *wad, uint32_t marker, const char *name)
{
    for (uint32_t i = marker + 1; is_part_of_map(wad, i); i++)
        if (is_named(wad, i, name))
            return i;
    return CAROM_NO_INDEX;
}

typedef struct {
    const char *bytes;
    size_t count, stride;
} record_list;

static carom_status find_records(const wad_file *wad, uint32_t marker, const char *name,
                                 size_t stride, record_list *records)
{
    const source *input = wad->input;
    uint32_t index = find_part(wad, marker, name);
    wad_lump map = lump_at(wad, marker), lump = lump_at(wad, index);
    if (index == CAROM_NO_INDEX)
        return malformed(input, 0, "map %s is damaged: it has no %s", map.name, name);
    if ((uint64_t)lump.offset + lump.size > input->size)
        return malformed(input, 0, "map %s is cut off or damaged: its %s runs past the file's end",
                         map.name, name);
    if (lump.size % stride != 0)
        return malformed(input, 0, "map %s is damaged: its %s is not made of %zu-byte records",
                         map.name, name, stride);
    *records = (record_list){input->bytes + lump.offset, lump.size / stride, stride};
    return CAROM_OK;
}

static carom_status add_vertices(level_draft *level, record_list vertices)
{
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < vertices.count && status == CAROM_OK; i++) {
        const char *vertex = vertices.bytes + i * vertices.stride;
        float coordinates[2] = {(int16_t)read_u16(vertex), (int16_t)read_u16(vertex + 2)};
        status = add_vertex(level, coordinates);
    }
    return status;
}

static carom_status add_lines(const source *input, level_draft *level, record_list lines,
                              bool blocking)
{
    size_t vertex_count = level->file.vertex_count;
    carom_status status = CAROM_OK;
    for (uint32_t i = 0; i < lines.count && status == CAROM_OK; i++) {
        const char *line = lines.bytes + i * lines.stride;
        uint32_t ends[2] = {read_u16(line), read_u16(line + 2)};
        if (ends[0] >= vertex_count || ends[1] >= vertex_count)
            return malformed(input, 0, "map %s is damaged: linedef %u uses vertex %u of only %zu",
                             level->map, i, ends[ends[1] > ends[0]], vertex_count);
        // The sides decide what is one-sided: the flag that says so is often wrong.
        if (read_u16(line + lines.stride - 2) == NO_SIDE)
            status = add_surface(level, ends, (surface_traits){0, CAROM_CATEGORY_WALL, i});
        else if (blocking && (read_u16(line + FLAGS_AT) & IMPASSABLE))
            status = add_surface(level, ends, (surface_traits){0, CAROM_CATEGORY_BARRIER, i});
    }
    return status;
}

/// Things of types 1 to 4 are the players' starts. The last of a type counts: any earlier ones make
/// dummies that maps use for their machinery.
static carom_status add_starts(level_draft *level, record_list things, thing_layout layout)
{
    static const char *const names[] = {"player1", "player2", "player3", "player4"};
    carom_status status = CAROM_OK;
    for (uint32_t player = 0; player < sizeof names / sizeof *names && status == CAROM_OK;
         player++) {
        const char *start = NULL;
        uint8_t first_entrance = UINT8_MAX;
        for (size_t i = 0; i < things.count; i++) {
            const char *thing = things.bytes + i * things.stride;
            uint8_t entrance = layout.entrance_at ? (uint8_t)thing[layout.entrance_at] : 0;
            if (read_u16(thing + layout.type_at) == player + 1 && entrance <= first_entrance) {
                start = thing + layout.position_at;
                first_entrance = entrance;
            }
        }
        if (start)
            status = add_spawn(level, names[player],
                               (float[]){(int16_t)read_u16(start), (int16_t)read_u16(start + 2)});
    }
    return status;
}

static carom_status read_map(const wad_file *wad, uint32_t marker, bool blocking,
                             level_draft *level)
{
    wad_lump map = lump_at(wad, marker);
    for (size_t i = 0; map.name[i]; i++)
        level->map[i] = (char)((uint8_t)map.name[i] < 0x80 ? map.name[i] : '?');
    level->file.map = level->map;
    level->file.open_on_right = true;
    bool is_udmf = is_named(wad, marker + 1, "TEXTMAP");
    if (is_udmf || find_part(wad, marker, "LEAFS") != CAROM_NO_INDEX)
        return malformed(wad->input, 0,
                         "map %s is in %s; only the Doom and Hexen map formats are read", map.name,
                         is_udmf ? "UDMF" : "the format of Doom 64 or PlayStation Doom");

    bool hexen = find_part(wad, marker, "BEHAVIOR") != CAROM_NO_INDEX;
    thing_layout layout = hexen ? hexen_thing : doom_thing;
    record_list vertices, lines, things;
    carom_status status = find_records(wad, marker, "VERTEXES", VERTEX_BYTES, &vertices);
    if (status == CAROM_OK)
        status = find_records(wad, marker, "LINEDEFS", hexen ? HEXEN_LINE_BYTES : DOOM_LINE_BYTES,
                              &lines);
    if (status == CAROM_OK)
        status = find_records(wad, marker, "THINGS", layout.bytes, &things);
    if (status == CAROM_OK)
        status = add_starts(level, things, layout);
    if (status == CAROM_OK)
        status = add_vertices(level, vertices);
    return status == CAROM_OK ? add_lines(wad->input, level, lines, blocking) : status;
}

carom_status read_wad(const source *input, const carom_load_def *def, level_draft *level)
{
    wad_file wad;
    uint32_t marker = 0;
    carom_status status = open_wad(input, &wad);
    if (status == CAROM_OK)
        status = find_map(&wad, def->map, &marker);
    return status == CAROM_OK ? read_map(&wad, marker, def->blocking, level) : status;
}
