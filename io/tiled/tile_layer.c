// Each gid of a layer is drawn and cut up once, into a stamp that its cells repeat.
#include "tile_layer.h"

#include <stdlib.h>

// An area over more squares than this stays whole. More would cut large tiles into many pieces;
// fewer would leave more for GEOS to unite wherever they are used.
static const double max_squares = 100;

#define MAX_LAID_PIECES ((size_t)1 << 29)

typedef struct {
    lattice_point offset;
    uint32_t piece;
} placed_piece;

typedef struct {
    growing_list pieces, large_areas, lines;
    size_t large_corner_count;
} stamp;

typedef struct {
    job *job;
    const tiled_map *map;
    const layer *layer;
    mosaic *mosaic;
    drawing *loose;
    outline *lines;
    growing_list stamps;
    lookup stamp_by_gid;
} tiler;

static void cut_square(tiler *t, area whole, lattice_point square, stamp *s)
{
    point step = t->mosaic->step, least = scaled((point){square.x, square.y}, step);
    growing_list parts = {0};
    cut_area(t->job, whole, (box){least, plus(least, step)}, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        placed_piece placed = {square, add_piece(t->mosaic, ((area *)parts.items)[i])};
        push(t->job, &s->pieces, placed);
    }
    free(parts.items);
}

static void cut_up(tiler *t, area whole, stamp *s)
{
    // What rounding has pushed into the next square is left off.
    const double stray = 1e-3;
    area_measures measures = measure_area(t->job, whole);
    box b = measures.bounds;
    point step = t->mosaic->step;
    point first = {floor((b.min.x + stray) / step.x), floor((b.min.y + stray) / step.y)};
    point end = {ceil((b.max.x - stray) / step.x), ceil((b.max.y - stray) / step.y)};
    if ((end.x - first.x) * (end.y - first.y) > max_squares) {
        add_moved_area(t->job, whole, (point){0, 0}, &s->large_areas);
        s->large_corner_count += measures.corner_count;
        return;
    }
    for (int32_t y = (int32_t)first.y; y < end.y && first.x < end.x; y++)
        for (int32_t x = (int32_t)first.x; x < end.x; x++)
            cut_square(t, whole, (lattice_point){x, y}, s);
}

static void release_stamp(job *j, stamp *s)
{
    free(s->pieces.items);
    release_areas(j, &s->large_areas);
    free(s->lines.items);
}

static uint32_t make_stamp(tiler *t, const tile *shown, uint32_t flips)
{
    drawing d = {.job = t->job, .layout = &t->map->layout, .wanted = t->loose->wanted};
    point position = minus(plus(d.layout->origin, t->layer->offset), t->mosaic->origin);
    if (shown)
        draw_cell(&d, t->layer, shown, flips, position);
    t->loose->met |= d.met;
    count_corners(t->loose, d.corner_count);

    stamp s = {.lines = d.lines};
    d.lines = (growing_list){0};
    for (size_t i = 0; i < d.areas.count && going(t->job); i++)
        cut_up(t, ((area *)d.areas.items)[i], &s);
    release_drawing(&d);
    if (!push(t->job, &t->stamps, s))
        release_stamp(t->job, &s);
    return (uint32_t)t->stamps.count - 1;
}

/// Null for an empty cell, and after a fault.
static const stamp *stamp_for(tiler *t, uint32_t gid, place where)
{
    if (gid == 0)
        return NULL;
    uint32_t index = peek(&t->stamp_by_gid, gid);
    if (index == CAROM_NO_INDEX) {
        // Tiles with no shapes differ only in being one-way, so they share stamps under other keys.
        const tile *shown = find_tile(t->job, &t->map->tilesets, gid, where);
        uint64_t key = shown && shown->shapes.count == 0 ? key_of_pair(1, shown->one_way) : gid;
        uint32_t *shared = look_up(t->job, &t->stamp_by_gid, key);
        if (!shared)
            return NULL;
        if (*shared == CAROM_NO_INDEX)
            *shared = make_stamp(t, shown, gid & FLIP_BITS);
        index = *shared;
        uint32_t *own = look_up(t->job, &t->stamp_by_gid, gid);
        if (own)
            *own = index;
    }
    return going(t->job) ? (const stamp *)t->stamps.items + index : NULL;
}

static void press_stamp(tiler *t, const stamp *s, lattice_point at)
{
    const placed_piece *pieces = s->pieces.items;
    for (size_t i = 0; i < s->pieces.count; i++)
        lay_piece(t->mosaic, (lattice_point){at.x + pieces[i].offset.x, at.y + pieces[i].offset.y},
                  pieces[i].piece);
    const area *large = s->large_areas.items;
    for (size_t i = 0; i < s->large_areas.count; i++)
        add_moved_area(t->job, large[i], position_of(t->mosaic, at), &t->loose->areas);
    if (s->lines.count > 0)
        add_segments(t->lines, s->lines.items, s->lines.count, position_of(t->mosaic, at));
}

/// A few compressed bytes can repeat an intricate tile so often that laying it would take hours.
static void refuse_excess(tiler *t, const chunk *c, const uint32_t *gids)
{
    uint64_t line_count = t->lines->edges.count;
    for (size_t i = 0; i < (size_t)c->width * c->height && going(t->job); i++) {
        const stamp *s = stamp_for(t, gids[i], c->source->where);
        if (s) {
            t->mosaic->laid_count += s->pieces.count;
            line_count += s->lines.count;
            count_corners(t->loose, s->large_corner_count);
        }
    }
    check_edge_count(t->job, line_count);
    if (t->mosaic->laid_count > MAX_LAID_PIECES)
        too_much(t->job, c->source->where, "the cells hold more shapes than the limit of %zu",
                 MAX_LAID_PIECES);
}

static void lay_chunk(tiler *t, const chunk *c)
{
    uint32_t *gids = decode_cells(t->job, t->layer, c), *gid = gids;
    if (!gids)
        return;
    refuse_excess(t, c, gids);
    for (int32_t y = 0; y < (int32_t)c->height && going(t->job); y++)
        for (int32_t x = 0; x < (int32_t)c->width; x++) {
            const stamp *s = stamp_for(t, *gid++, c->source->where);
            if (s)
                press_stamp(t, s, locate_cell(&t->map->layout, c->x + x, c->y + y));
        }
    free(gids);
}

void lay_tiles(const tiled_map *map, const layer *l, mosaic *m, drawing *loose, outline *lines)
{
    tiler t = {.job = m->job, .map = map, .layer = l, .mosaic = m, .loose = loose, .lines = lines};
    for (size_t i = 0; i < l->chunk_count && going(t.job); i++)
        lay_chunk(&t, &l->chunks[i]);
    for (size_t i = 0; i < t.stamps.count; i++)
        release_stamp(t.job, (stamp *)t.stamps.items + i);
    free(t.stamps.items);
    free(t.stamp_by_gid.slots);
}
