// Holds an outline's edges, and welds their ends as they come.
#include "outline.h"

#include <stdlib.h>

typedef struct {
    uint32_t earlier_in_bucket;
    /// Of coordinates that should be the same, a whole number is the one that was not rounded.
    bool has_whole_x, has_whole_y;
} weld_site;

bool check_reach(job *j, point p, place where)
{
    bool is_near = fabs(p.x) <= MAX_PIXELS && fabs(p.y) <= MAX_PIXELS;
    if (!is_near)
        fault(j, where, "a shape reaches (%g, %g), past the limit of ±%.0f pixels", p.x, p.y,
              MAX_PIXELS);
    return is_near;
}

void check_edge_count(job *j, uint64_t count)
{
    if (count > CAROM_MAX_SURFACES)
        too_much(j, whole_map(j), "the shapes have more sides than the limit of %zu",
                 CAROM_MAX_SURFACES);
}

/// Buckets are half a pixel wide, and centred so that all within the tolerance of a whole or half
/// pixel is in one. They are counted from far enough out to be positive.
static uint32_t bucket_of(double coordinate)
{
    return (uint32_t)(2 * coordinate + (4 * MAX_PIXELS + 0.5));
}

/// The oldest, so that a point always leads to the same vertex, which is what keeps loops closed.
static uint32_t find_near(const outline *o, point p)
{
    const weld_site *sites = o->sites.items;
    double reach = tolerance_at(p);
    uint32_t oldest = CAROM_NO_INDEX;
    for (uint32_t y = bucket_of(p.y - reach); y <= bucket_of(p.y + reach); y++)
        for (uint32_t x = bucket_of(p.x - reach); x <= bucket_of(p.x + reach); x++) {
            uint32_t vertex = peek(&o->latest_in_bucket, key_of_pair(x, y));
            for (; vertex != CAROM_NO_INDEX; vertex = sites[vertex].earlier_in_bucket) {
                point way = minus(vertex_at(o, vertex), p);
                if (dot(way, way) <= reach * reach && vertex < oldest)
                    oldest = vertex;
            }
        }
    return oldest;
}

/// Gives 0 after a fault.
static uint32_t weld(outline *o, point p)
{
    if (!check_reach(o->job, p, whole_map(o->job)))
        return 0;
    uint32_t vertex = find_near(o, p);
    if (vertex != CAROM_NO_INDEX) {
        weld_site *site = (weld_site *)o->sites.items + vertex;
        site->has_whole_x |= p.x == (double)(int32_t)p.x;
        site->has_whole_y |= p.y == (double)(int32_t)p.y;
        return vertex;
    }
    uint64_t bucket = key_of_pair(bucket_of(p.x), bucket_of(p.y));
    uint32_t *latest = look_up(o->job, &o->latest_in_bucket, bucket);
    weld_site site = {.earlier_in_bucket = latest ? *latest : CAROM_NO_INDEX};
    if (!latest || !push(o->job, &o->sites, site) || !push(o->job, &o->vertices, p))
        return 0;
    return *latest = (uint32_t)o->vertices.count - 1;
}

void add_segments(outline *o, const segment *segments, size_t count, point shift)
{
    check_edge_count(o->job, o->edges.count + count);
    edge e = {0};
    for (const segment *s = segments; count > 0 && going(o->job); s++, count--) {
        bool follows = s > segments && s->from.x == s[-1].to.x && s->from.y == s[-1].to.y;
        e.from = follows ? e.to : weld(o, plus(s->from, shift));
        e.to = weld(o, plus(s->to, shift));
        e.tag = s->tag;
        if (e.from != e.to)
            push(o->job, &o->edges, e);
    }
}

void finish_welding(outline *o)
{
    const weld_site *sites = o->sites.items;
    point *vertices = o->vertices.items;
    for (size_t i = 0; i < o->vertices.count; i++) {
        vertices[i].x = sites[i].has_whole_x ? round(vertices[i].x) : vertices[i].x;
        vertices[i].y = sites[i].has_whole_y ? round(vertices[i].y) : vertices[i].y;
    }
    free(o->latest_in_bucket.slots);
    free(o->sites.items);
}

void release_outline(outline *o)
{
    free(o->vertices.items);
    free(o->edges.items);
}

double enclosed_area(const outline *o)
{
    const edge *edges = o->edges.items;
    double twice = 0;
    for (size_t i = 0; i < o->edges.count; i++) {
        point from = vertex_at(o, edges[i].from), to = vertex_at(o, edges[i].to);
        twice += (from.x - to.x) * (from.y + to.y);
    }
    return larger(twice / 2, 0); // Welding can turn a sliver inside out.
}

static uint32_t sort_key(edge e, edge_order order)
{
    return order == BY_START || (order == BY_LOWER_END) == (e.from < e.to) ? e.from : e.to;
}

uint32_t *sort_edges(outline *o, edge_order order)
{
    size_t count = o->edges.count;
    edge *edges = o->edges.items, *sorted = borrow(o->job, count, sizeof *sorted);
    uint32_t *starts = borrow(o->job, o->vertices.count + 2, sizeof *starts);
    if (!sorted || !starts || !going(o->job)) {
        free(sorted);
        free(starts);
        return NULL;
    }
    for (size_t i = 0; i < count; i++)
        starts[sort_key(edges[i], order) + 2]++;
    for (size_t vertex = 0; vertex < o->vertices.count; vertex++)
        starts[vertex + 2] += starts[vertex + 1];
    for (size_t i = 0; i < count; i++)
        sorted[starts[sort_key(edges[i], order) + 1]++] = edges[i];
    free(edges);
    o->edges = (growing_list){sorted, count, count};
    return starts;
}
