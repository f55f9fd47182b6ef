// Tilesets, and the way from a gid to its tile.
#include "parts.h"

#include <stdlib.h>

typedef struct gid_range {
    uint32_t first_gid;
    size_t order; // In the file. An empty tileset shares its first gid with the next.
    const tileset *set;
} gid_range;

static int compare_tiles(const void *a, const void *b)
{
    uint32_t first = ((const tile *)a)->id, second = ((const tile *)b)->id;
    return (first > second) - (first < second);
}

static int compare_ranges(const void *a, const void *b)
{
    const gid_range *first = a, *second = b;
    if (first->first_gid != second->first_gid)
        return first->first_gid < second->first_gid ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static object_list read_collision_shapes(library *lib, const node *group)
{
    const gid_table none = {0};
    object_list shapes = read_objects(lib, group, &none);
    bool any_extent = false;
    for (size_t i = 0; i < shapes.count; i++) {
        if (shapes.items[i].tile)
            fault(lib->job, shapes.items[i].where,
                  "a tile object among a tile's collision shapes is not supported");
        any_extent |= has_extent(&shapes.items[i]);
    }
    return any_extent ? shapes : (object_list){0};
}

static tile read_tile(library *lib, const node *n, const tileset *set)
{
    job *j = lib->job;
    tile t = set->plain;
    t.id = (uint32_t)integer_of(j, n, "id", 0, ~FLIP_BITS, NEEDED);
    const node *image = child(n, "image"), *group = child(n, "objectgroup");
    if (image) // The tile may be only a part of it.
        t.size = point_of(j, text_of(n, "width", NULL) ? n : image, "width", "height");
    t.shapes = read_collision_shapes(lib, group);
    t.one_way = first_said(one_way_of(j, group), first_said(one_way_of(j, n), t.one_way));
    if (t.shapes.count > 0 && !(t.size.x > 0 && t.size.y > 0))
        fault(j, n->where, "tile %u has collision shapes, but its image has no width and height",
              t.id);
    return t;
}

static void read_tiles(library *lib, const node *n, tileset *set)
{
    job *j = lib->job;
    tile *tiles = keep(j, count_children(n, "tile"), sizeof *tiles);
    if (!tiles)
        return;
    for (const node *t = child(n, "tile"); t && going(j); t = next_alike(t)) {
        tiles[set->tile_count++] = read_tile(lib, t, set);
        if (child(t, "image") && !child(n, "image"))
            set->id_limit = 0; // A collection of images has only the tiles that it lists.
    }
    qsort(tiles, set->tile_count, sizeof *tiles, compare_tiles);
    for (size_t i = 1; i < set->tile_count; i++)
        if (tiles[i].id == tiles[i - 1].id)
            fault(j, n->where, "the tileset lists tile %u twice", tiles[i].id);
    set->tiles = tiles;
}

static void read_placement(job *j, const node *n, tileset *set)
{
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    static const char *const grids[] = {"orthogonal", "isometric", NULL};
    div_t anchor = div(word_of(j, n, "objectalignment", alignments) - 1, 3);
    set->has_anchor = anchor.rem >= 0;
    set->anchor = (point){anchor.rem / 2.0, anchor.quot / 2.0};
    set->fits_grid = word_of(j, n, "tilerendersize", sizes) == 1;
    set->keeps_aspect = word_of(j, n, "fillmode", fills) == 1;
    set->offset = point_of(j, child(n, "tileoffset"), "x", "y");
    if (word_of(j, child(n, "grid"), "orientation", grids) == 1) {
        point grid = point_of(j, child(n, "grid"), "width", "height");
        set->isometric_grid = grid.x >= 1 && grid.y >= 1 ? grid : set->plain.size;
    }
}

static const void *read_tileset(library *lib, const node *n)
{
    job *j = lib->job;
    const char *path = text_of(n, "source", NULL);
    if (path)
        return fetch_part(lib, n, path, "tileset", read_tileset);
    tileset *set = keep(j, 1, sizeof *set);
    if (!set)
        return NULL;
    set->name = text_of(n, "name", "");
    set->plain = (tile){.set = set, .one_way = one_way_of(j, n)};
    set->plain.size.x = (double)integer_of(j, n, "tilewidth", 0, (int64_t)MAX_PIXELS, NEEDED);
    set->plain.size.y = (double)integer_of(j, n, "tileheight", 0, (int64_t)MAX_PIXELS, NEEDED);
    // Old files have no count, and one saved while its image was missing has 0.
    set->id_limit = (uint32_t)integer_of(j, n, "tilecount", 0, UINT32_MAX, 0);
    if (set->id_limit == 0)
        set->id_limit = UINT32_MAX;
    read_placement(j, n, set);
    read_tiles(lib, n, set);
    return set;
}

static bool has_marked_tiles(const tileset *set)
{
    for (size_t i = 0; i < set->tile_count; i++)
        if (is_marked(&set->tiles[i]))
            return true;
    return is_marked(&set->plain);
}

gid_table read_tilesets(library *lib, const node *owner)
{
    job *j = lib->job;
    gid_range *ranges = keep(j, count_children(owner, "tileset"), sizeof *ranges);
    gid_table table = {.ranges = ranges};
    for (const node *n = child(owner, "tileset"); n && ranges; n = next_alike(n)) {
        uint32_t first_gid = (uint32_t)integer_of(j, n, "firstgid", 1, ~FLIP_BITS, NEEDED);
        const tileset *set = read_tileset(lib, n);
        if (!set || !going(j))
            break;
        ranges[table.count] = (gid_range){first_gid, table.count, set};
        table.count++;
        table.has_marked_tiles = table.has_marked_tiles || has_marked_tiles(set);
    }
    if (ranges)
        qsort(ranges, table.count, sizeof *ranges, compare_ranges);
    return table;
}

const tile *find_tile(job *j, const gid_table *table, uint32_t gid, place where)
{
    gid &= ~FLIP_BITS;
    if (gid == 0)
        return NULL;
    size_t low = 0;
    for (size_t high = table->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (table->ranges[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0) {
        fault(j, where, "gid %u belongs to no tileset", gid);
        return NULL;
    }
    const tileset *set = table->ranges[low - 1].set;
    tile wanted = {.id = gid - table->ranges[low - 1].first_gid};
    const tile *listed =
        bsearch(&wanted, set->tiles, set->tile_count, sizeof wanted, compare_tiles);
    if (listed || wanted.id < set->id_limit)
        return listed ? listed : &set->plain;
    fault(j, where, "gid %u is tile %u of the tileset \"%.100s\", which has no such tile", gid,
          wanted.id, set->name);
    return NULL;
}
