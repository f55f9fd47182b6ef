// A Tiled map as its files describe it. All of it lasts as long as the job.
#pragma once

#include "layout.h"

/// The top four bits of a gid. In a hexagonal map, the third turns by 60° and does not swap.
#define MIRROR_X 0x80000000u
#define MIRROR_Y 0x40000000u
#define SWAP_AXES 0x20000000u
#define TURN_120 0x10000000u
#define FLIP_BITS 0xF0000000u

typedef enum {
    SHAPE_RECTANGLE,
    SHAPE_ELLIPSE,
    SHAPE_CAPSULE,
    SHAPE_POLYGON,
    SHAPE_POLYLINE,
    SHAPE_POINT,
    SHAPE_TEXT
} shape_kind;

typedef struct tile tile;

typedef struct {
    place where;
    const char *name;
    shape_kind shape;
    point position, size;
    double rotation;
    const point *points; // Of a polygon or polyline, from `position`.
    size_t point_count;
    const tile *tile; // Of a tile object; otherwise null.
    uint32_t flips;
    answer one_way;
} object;

typedef struct {
    const object *items;
    size_t count;
} object_list;

struct tile {
    const struct tileset *set;
    uint32_t id;
    point size;         // 0 if the file does not give it.
    object_list shapes; // Empty unless one has some extent.
    answer one_way;
};

/// Whether a tile collides in a layer that nobody said was solid.
static inline bool is_marked(const tile *t) { return t->shapes.count > 0 || t->one_way == YES; }

static inline bool is_marked_object(const object *o)
{
    return o->one_way == YES || (o->tile && is_marked(o->tile));
}

typedef struct tileset {
    const char *name;
    const tile *tiles; // Those that it lists, by id.
    size_t tile_count;
    tile plain;        // Stands for each unlisted tile,
    uint32_t id_limit; // whose id must be below this.
    point offset;
    bool has_anchor;
    point anchor; // Of a tile object, as a fraction of its size from the top left.
    bool fits_grid, keeps_aspect;
    point isometric_grid; // That collision shapes are drawn on; 0 if they are not projected.
} tileset;

/// The tilesets that the gids of a map or a template refer to.
typedef struct {
    const struct gid_range *ranges;
    size_t count;
    bool has_marked_tiles;
} gid_table;

/// A rectangle of a tile layer, still encoded.
typedef struct {
    const node *source;
    int32_t x, y;
    uint32_t width, height;
} chunk;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE, LAYER_GROUP } layer_kind;
typedef enum { TAKE_NOTHING, TAKE_MARKED, TAKE_ALL } layer_use;

typedef struct layer {
    const char *name;
    layer_kind kind;
    const struct layer *group;
    struct layer *next; // In the file's order, with a group before what it holds.
    point offset;       // With those of its groups.
    answer one_way, solid;
    layer_use use;
    object_list objects;
    const node *data;
    const chunk *chunks;
    size_t chunk_count;
} layer;

typedef struct {
    layout layout;
    gid_table tilesets;
    layer *layers;
} tiled_map;

#define read_map NAME(read_map)
void read_map(job *j, tiled_map *map);

/// Sets each layer's `use`, and tells the level which are used.
#define choose_layers NAME(choose_layers)
void choose_layers(job *j, tiled_map *map);

/// Gives a chunk's gids, row after row, for the caller to free. Null after a fault.
#define decode_cells NAME(decode_cells)
uint32_t *decode_cells(job *j, const layer *l, const chunk *c);

/// Null for an empty cell, and after a fault.
#define find_tile NAME(find_tile)
const tile *find_tile(job *j, const gid_table *table, uint32_t gid, place where);

/// Whether an object's own shape is more than a point.
#define has_extent NAME(has_extent)
bool has_extent(const object *o);
