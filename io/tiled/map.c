// The map's own file: its layout, and its layers through all their groups.
#include "lookup.h"
#include "parts.h"

#include <stdlib.h>

// These bound what compressed cells can grow to: 256 MiB at a time, and 1 GiB in all.
#define MAX_CHUNK_CELLS ((uint64_t)1 << 26)
#define MAX_MAP_CELLS ((uint64_t)1 << 28)

typedef struct {
    library library;
    tiled_map *map;
    const node *root;
    layer **last;
    uint64_t cell_count;
} map_reader;

/// A count of cells, or a position in cells.
static int32_t cells_of(job *j, const node *n, const char *name, bool is_signed, int64_t fallback)
{
    int64_t most = (int64_t)MAX_PIXELS;
    return (int32_t)integer_of(j, n, name, is_signed ? -most : 0, most, fallback);
}

/// `cells` holds the data and `sized` its size. In old files, the layer itself may be moved.
static chunk read_chunk(map_reader *r, const node *layer_node, const node *cells, const node *sized)
{
    job *j = r->library.job;
    chunk c = {.source = cells};
    c.x = cells_of(j, cells, "x", true, 0);
    c.y = cells_of(j, cells, "y", true, 0);
    c.x += cells_of(j, layer_node, "x", true, 0);
    c.y += cells_of(j, layer_node, "y", true, 0);
    c.width = (uint32_t)cells_of(j, sized, "width", false, NEEDED);
    c.height = (uint32_t)cells_of(j, sized, "height", false, NEEDED);
    uint64_t count = (uint64_t)c.width * c.height;
    r->cell_count += count;
    if (count > MAX_CHUNK_CELLS)
        too_much(j, sized->where, "%u by %u cells are more than a layer's limit of %zu", c.width,
                 c.height, (size_t)MAX_CHUNK_CELLS);
    if (r->cell_count > MAX_MAP_CELLS)
        too_much(j, sized->where, "the layers have more cells than a map's limit of %zu",
                 (size_t)MAX_MAP_CELLS);
    return c;
}

/// Tiled never writes such chunks, and would let the later one erase the earlier.
static void refuse_repeated_chunks(job *j, const layer *l)
{
    lookup seen = {0};
    for (uint32_t i = 0; i < l->chunk_count && going(j); i++) {
        const chunk *c = &l->chunks[i];
        uint32_t *earlier = look_up(j, &seen, key_of_pair((uint32_t)c->x, (uint32_t)c->y));
        if (earlier && *earlier != CAROM_NO_INDEX)
            fault(j, c->source->where, "the layer \"%.100s\" has two chunks at %d, %d", l->name,
                  c->x, c->y);
        else if (earlier)
            *earlier = i;
    }
    free(seen.slots);
}

static void read_chunks(map_reader *r, const node *n, layer *l)
{
    job *j = r->library.job;
    l->data = child(n, "data");
    if (!l->data || next_alike(l->data)) {
        fault(j, n->where, "the layer \"%.100s\" must have its cells in one <data>", l->name);
        return;
    }
    chunk *chunks = keep(j, count_children(l->data, "chunk") + 1, sizeof *chunks);
    if (!chunks)
        return;
    l->chunks = chunks;
    for (const node *c = child(l->data, "chunk"); c && going(j); c = next_alike(c))
        chunks[l->chunk_count++] = read_chunk(r, n, c, c);

    const char *infinite = text_of(r->root, "infinite", "0");
    bool needs_cells = l->chunk_count == 0 && !same(infinite, "1") && !same(infinite, "true");
    if (needs_cells || l->data->text[strspn(l->data->text, " \t\r\n")])
        chunks[l->chunk_count++] =
            read_chunk(r, n, l->data, text_of(n, "width", NULL) ? n : r->root);
    refuse_repeated_chunks(j, l);
}

static answer solid_of(job *j, const node *n)
{
    static const char *const names[] = {"solid", "collides", "collision", "collidable"};
    answer said = UNSAID;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        said = first_said(said, property_of(j, n, names[i], false));
    return said;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than CAROM_MAX_NESTING.
static void read_layers(map_reader *r, const node *parent, const layer *group)
{
    static const char *const kinds[] = {[LAYER_TILES] = "layer",
                                        [LAYER_OBJECTS] = "objectgroup",
                                        [LAYER_IMAGE] = "imagelayer",
                                        [LAYER_GROUP] = "group"};
    job *j = r->library.job;
    for (const node *n = parent->first_child; n && going(j); n = n->next) {
        if (same(n->name, "object"))
            fault(j, n->where, "an object is outside any objectgroup");
        int kind = LAYER_GROUP;
        while (kind >= 0 && !same(n->name, kinds[kind]))
            kind--;
        layer *l = kind >= 0 ? keep(j, 1, sizeof *l) : NULL;
        if (!l)
            continue;
        *l = (layer){.name = text_of(n, "name", ""), .kind = (layer_kind)kind, .group = group};
        l->offset = plus(point_of(j, n, "offsetx", "offsety"), group ? group->offset : l->offset);
        l->one_way = first_said(one_way_of(j, n), group ? group->one_way : UNSAID);
        l->solid = solid_of(j, n);
        *r->last = l;
        r->last = &l->next;
        if (kind == LAYER_TILES)
            read_chunks(r, n, l);
        else if (kind == LAYER_OBJECTS)
            l->objects = read_objects(&r->library, n, &r->map->tilesets);
        else if (kind == LAYER_GROUP)
            read_layers(r, n, l);
    }
}

void read_map(job *j, tiled_map *map)
{
    const node *root = parse_document(j, j->level->input, "map");
    if (!root)
        return;
    map_reader r = {.library = {.job = j}, .map = map, .root = root, .last = &map->layers};
    map->layout = read_layout(j, root);
    map->tilesets = read_tilesets(&r.library, root);
    read_layers(&r, root, NULL);
    release_library(&r.library);
}
