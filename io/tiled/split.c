// Splits edges at the vertices that touch them, which it finds in a hashed grid. The grid's squares
// are as wide as the mean edge is long, so that all the edges together cross few of them.
#include "outline.h"

#include <stdlib.h>

typedef struct {
    double along;
    uint32_t vertex;
} stop;

typedef struct {
    outline *outline;
    double squares_per_pixel;
    int bucket_bits;
    uint32_t *starts, *vertices; // Bucket after bucket.
    growing_list stops;          // On the edge being split.
} splitter;

static uint32_t square_of(const splitter *s, double coordinate)
{
    return (uint32_t)((coordinate + 2 * MAX_PIXELS) * s->squares_per_pixel);
}

/// Rows are scattered, but the squares of one stay together, as edges that follow each other do.
static size_t bucket_of(const splitter *s, uint32_t x, uint32_t y)
{
    uint64_t row = y * 0x9E3779B97F4A7C15u >> (64 - s->bucket_bits);
    return (size_t)((row + x) & (((uint64_t)1 << s->bucket_bits) - 1));
}

static size_t bucket_of_vertex(const splitter *s, uint32_t vertex)
{
    point p = vertex_at(s->outline, vertex);
    return bucket_of(s, square_of(s, p.x), square_of(s, p.y));
}

static double block_length(point way) { return larger(fabs(way.x), fabs(way.y)); }

static bool build_grid(splitter *s)
{
    const outline *o = s->outline;
    double total = 0;
    for (size_t i = 0; i < o->edges.count; i++)
        total += block_length(way_of(o, ((const edge *)o->edges.items)[i]));
    s->squares_per_pixel = 1 / larger(total / (double)o->edges.count, 1);
    s->bucket_bits = 4;
    while ((size_t)1 << s->bucket_bits < o->vertices.count)
        s->bucket_bits++;

    size_t bucket_count = (size_t)1 << s->bucket_bits;
    s->starts = borrow(o->job, bucket_count + 2, sizeof *s->starts);
    s->vertices = borrow(o->job, o->vertices.count, sizeof *s->vertices);
    if (!s->starts || !s->vertices)
        return false;
    for (uint32_t vertex = 0; vertex < o->vertices.count; vertex++)
        s->starts[bucket_of_vertex(s, vertex) + 2]++;
    for (size_t bucket = 0; bucket < bucket_count; bucket++)
        s->starts[bucket + 2] += s->starts[bucket + 1];
    for (uint32_t vertex = 0; vertex < o->vertices.count; vertex++)
        s->vertices[s->starts[bucket_of_vertex(s, vertex) + 1]++] = vertex;
    return true;
}

static void find_stops_in_bucket(splitter *s, point from, point way, size_t bucket)
{
    double length_squared = dot(way, way);
    for (uint32_t k = s->starts[bucket]; k < s->starts[bucket + 1]; k++) {
        point p = vertex_at(s->outline, s->vertices[k]), offset = minus(p, from);
        stop found = {dot(way, offset), s->vertices[k]};
        double across = cross(way, offset), reach = tolerance_at(p);
        if ((across * across <= reach * reach * length_squared) & (found.along > 0) &
            (found.along < length_squared))
            push(s->outline->job, &s->stops, found);
    }
}

/// Goes along the edge in parts no longer than a square. May find a vertex more than once.
static void find_stops(splitter *s, edge e)
{
    point from = vertex_at(s->outline, e.from), way = way_of(s->outline, e);
    double reach = larger(tolerance_at(from), tolerance_at(plus(from, way)));
    uint32_t parts = (uint32_t)(block_length(way) * s->squares_per_pixel) + 1;
    point stride = times(way, 1.0 / parts);
    s->stops.count = 0;
    for (uint32_t part = 0; part < parts; part++) {
        point a = plus(from, times(stride, part)), b = plus(a, stride);
        uint32_t left = square_of(s, smaller(a.x, b.x) - reach);
        uint32_t right = square_of(s, larger(a.x, b.x) + reach);
        uint32_t bottom = square_of(s, larger(a.y, b.y) + reach);
        for (uint32_t y = square_of(s, smaller(a.y, b.y) - reach); y <= bottom; y++)
            for (uint32_t x = left; x <= right; x++)
                find_stops_in_bucket(s, from, way, bucket_of(s, x, y));
    }
}

static int compare_stops(const void *a, const void *b)
{
    const stop *first = a, *second = b;
    if (first->along != second->along)
        return first->along < second->along ? -1 : 1;
    return (first->vertex > second->vertex) - (first->vertex < second->vertex);
}

/// The edge keeps its last part, and the others are added.
static void split_edge(splitter *s, size_t index)
{
    outline *o = s->outline;
    edge rest = ((edge *)o->edges.items)[index];
    find_stops(s, rest);
    if (s->stops.count == 0)
        return;
    const stop *stops = s->stops.items;
    qsort(s->stops.items, s->stops.count, sizeof *stops, compare_stops);
    for (size_t i = 0; i < s->stops.count; i++) {
        edge part = {rest.from, stops[i].vertex, rest.tag};
        if (part.from != part.to && push(o->job, &o->edges, part))
            rest.from = part.to;
    }
    ((edge *)o->edges.items)[index] = rest;
    check_edge_count(o->job, o->edges.count);
}

bool split_at_vertices(outline *o)
{
    splitter s = {.outline = o};
    size_t count = o->edges.count;
    if (count > 0 && build_grid(&s))
        for (size_t i = 0; i < count && going(o->job); i++)
            split_edge(&s, i);
    free(s.starts);
    free(s.vertices);
    free(s.stops.items);
    return o->edges.count > count;
}
