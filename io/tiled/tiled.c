// Reads a Tiled map: parses it, chooses its layers, merges their shapes, and makes walls of them.
#include "../formats.h"
#include "tile_layer.h"

#include <stdlib.h>

/// The shapes of the chosen layers, merged.
typedef struct {
    outline areas, lines;
    unsigned met; // The kinds of shape that the layers have, wanted or not.
} merged_shapes;

/// The lattice follows the first layer of tiles, so that those need no cutting to fit it.
static point lattice_origin(const tiled_map *map)
{
    for (const layer *l = map->layers; l; l = l->next)
        if (l->use != TAKE_NOTHING && l->kind == LAYER_TILES)
            return plus(map->layout.origin, l->offset);
    return map->layout.origin;
}

static merged_shapes merge_shapes(job *j, const tiled_map *map, unsigned wanted)
{
    merged_shapes merged = {.areas = {.job = j}, .lines = {.job = j}};
    mosaic tiles = {.job = j, .origin = lattice_origin(map), .step = map->layout.step};
    drawing loose = {.job = j, .layout = &map->layout, .wanted = wanted};
    for (const layer *l = map->layers; l && going(j); l = l->next)
        if (l->use != TAKE_NOTHING) {
            lay_tiles(map, l, &tiles, &loose, &merged.lines);
            draw_objects(&loose, l);
        }
    trace_mosaic(&tiles, &loose.areas, &merged.areas);
    add_segments(&merged.lines, loose.lines.items, loose.lines.count, (point){0, 0});
    merged.met = loose.met;
    release_mosaic(&tiles);
    release_drawing(&loose);

    finish_welding(&merged.areas);
    finish_welding(&merged.lines);
    remove_seams(&merged.areas);
    join_straight_runs(&merged.areas);
    return merged;
}

static void release_shapes(merged_shapes *merged)
{
    release_outline(&merged->areas);
    release_outline(&merged->lines);
}

/// Gives the level's number for a vertex. `numbers` holds one more than that, or 0 if it has none.
static uint32_t place_vertex(const outline *o, uint32_t *numbers, uint32_t vertex)
{
    job *j = o->job;
    if (numbers[vertex] == 0 && going(j)) {
        point p = vertex_at(o, vertex);
        // Adding 0 turns -0 into 0.
        j->status = add_vertex(j->level, (const float[]){(float)p.x + 0.0f, (float)p.y + 0.0f});
        numbers[vertex] = (uint32_t)j->level->file.vertex_count;
    }
    return numbers[vertex] - 1;
}

static void add_walls(const outline *o, uint32_t flags, uint32_t category, int copies)
{
    job *j = o->job;
    uint32_t *numbers = borrow(j, o->vertices.count, sizeof *numbers);
    for (size_t i = 0; numbers && i < o->edges.count && going(j); i++) {
        edge e = ((const edge *)o->edges.items)[i];
        uint32_t ends[2] = {place_vertex(o, numbers, e.from)};
        ends[1] = place_vertex(o, numbers, e.to);
        surface_traits traits = {flags, category, e.tag & ~CURVED};
        for (int copy = 0; copy < copies && going(j); copy++)
            j->status = add_surface(j->level, ends, traits);
    }
    free(numbers);
}

static void tidy_lines(outline *lines)
{
    remove_repeats(lines);
    join_straight_runs(lines);
}

static void add_two_sided_walls(merged_shapes *merged)
{
    bool is_solid = merged->areas.edges.count > 0;
    merged->areas.job->level->file.def.fill = is_solid ? CAROM_LEVEL_SOLID : CAROM_LEVEL_OPEN;
    add_walls(&merged->areas, 0, CAROM_CATEGORY_WALL, 1);
    tidy_lines(&merged->lines);
    // A solid level counts the walls that a path crosses, so a line must count as both its sides.
    add_walls(&merged->lines, 0, CAROM_CATEGORY_BARRIER, is_solid ? 2 : 1);
}

/// Keeps the edges that run towards -x, since the front of such a wall faces -y, which is up.
static void keep_tops(outline *o)
{
    edge *edges = o->edges.items;
    size_t count = 0;
    for (size_t i = 0; i < o->edges.count; i++)
        if (way_of(o, edges[i]).x < -tolerance_at(vertex_at(o, edges[i].from)))
            edges[count++] = edges[i];
    o->edges.count = count;
}

static void add_one_way_walls(merged_shapes *merged)
{
    edge *edges = merged->areas.edges.items;
    for (size_t i = 0; i < merged->areas.edges.count; i++) // To have their fronts outside.
        edges[i] = (edge){edges[i].to, edges[i].from, edges[i].tag};
    tidy_lines(&merged->lines);
    keep_tops(&merged->areas);
    keep_tops(&merged->lines);
    add_walls(&merged->areas, CAROM_SURFACE_ONE_WAY, CAROM_CATEGORY_BARRIER, 1);
    add_walls(&merged->lines, CAROM_SURFACE_ONE_WAY, CAROM_CATEGORY_BARRIER, 1);
}

static void add_geometry(job *j, const tiled_map *map)
{
    merged_shapes merged = merge_shapes(j, map, TWO_SIDED);
    double solid_area = enclosed_area(&merged.areas), one_way_area = 0;
    add_two_sided_walls(&merged);
    release_shapes(&merged);
    if (merged.met & ONE_WAY) {
        merged = merge_shapes(j, map, ONE_WAY);
        one_way_area = enclosed_area(&merged.areas);
        add_one_way_walls(&merged);
        release_shapes(&merged);
    }
    j->level->file.solid_area = solid_area + one_way_area;
    if (solid_area > 0 && one_way_area > 0) { // They may overlap.
        merged = merge_shapes(j, map, TWO_SIDED | ONE_WAY);
        j->level->file.solid_area = enclosed_area(&merged.areas);
        release_shapes(&merged);
    }
}

/// Before Tiled had points, a rectangle with no size served as one.
static bool is_spawn(const object *o)
{
    return *o->name && !o->tile &&
           (o->shape == SHAPE_POINT || (o->shape == SHAPE_RECTANGLE && !has_extent(o)));
}

static void add_spawns(job *j, const tiled_map *map)
{
    for (const layer *l = map->layers; l; l = l->next)
        for (size_t i = 0; i < l->objects.count && going(j); i++) {
            const object *o = &l->objects.items[i];
            point p = plus(apply(map->layout.projection, o->position), l->offset);
            if (is_spawn(o))
                j->status = add_spawn(j->level, o->name, (const float[]){(float)p.x, (float)p.y});
        }
}

carom_status read_tiled(const source *input, const carom_load_def *def, level_draft *level)
{
    (void)input; // The level has it too.
    level->file.up = (carom3_vec){0, -1, 0};
    level->file.open_on_right = true;
    job j = {.def = def, .level = level};
    tiled_map map = {0};
    read_map(&j, &map);
    if (going(&j))
        choose_layers(&j, &map);
    if (going(&j))
        open_geos(&j);
    if (going(&j))
        add_geometry(&j, &map);
    add_spawns(&j, &map);
    close_geos(&j);
    release_kept(&j);
    return j.status;
}
