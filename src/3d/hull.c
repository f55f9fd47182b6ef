// The outline of points in space, by Chand and Kapur's gift wrapping: fold a plane about each edge
// until it meets the cloud, then wrap the points in that plane. Every decision is exact, so faces
// are whole polygons and only true corners become vertices.
#include "shape/hull.h"
#include "directions.h"
#include "surface.h"

typedef struct {
    hull_outline *outline;
    const vec *points;
    size_t count;
    vec *in_plane;
    bool closed[MAX_HULL_EDGES]; ///< Whether an edge has both of its faces.
} wrapping;

static projection view_along(int axis) { return (projection){(axis + 1) % 3, (axis + 2) % 3}; }

static dvec normal_through(vec a, vec b, vec c)
{
    dvec normal = {0};
    FOR_EACH_AXIS (axis)
        DAXES(normal)[axis] = projected_area(view_along(axis), a, b, c);
    return normal;
}

/// Finds the face that has an edge from `a` to `b`. Returns its normal, which is zero if all the
/// points are in line, and puts its points in `in_plane`.
static dvec fold_about(wrapping *w, vec a, vec b, size_t *count)
{
    surface plane = {.corners = {a, b, b}};
    size_t k = 0;
    for (; k < w->count && dvec_taxicab(surface_normal(&plane)) == 0; k++)
        plane.corners[2] = w->points[k];
    for (; k < w->count; k++)
        if (surface_side(&plane, w->points[k]) > 0)
            plane.corners[2] = w->points[k];
    *count = 0;
    for (k = 0; k < w->count; k++)
        if (surface_side(&plane, w->points[k]) == 0)
            w->in_plane[(*count)++] = w->points[k];
    return normal_through(a, b, plane.corners[2]);
}

/// A vertex's number, new if need be, or -1 if there is no room.
static int number_vertex(hull_outline *o, vec point)
{
    for (size_t k = 0; k < o->counts.vertices; k++)
        if (same_point(o->vertices[k], point))
            return (int)k;
    if (o->counts.vertices == CAROM_MAX_HULL_VERTICES)
        return -1;
    o->vertices[o->counts.vertices] = point;
    return (int)o->counts.vertices++;
}

static void add_edge(wrapping *w, uint8_t from, uint8_t to, uint8_t wing)
{
    hull_outline *o = w->outline;
    for (size_t k = 0; k < o->counts.edges; k++) {
        if (o->edges[k].ends[0] == to && o->edges[k].ends[1] == from) {
            o->edges[k].wings[1] = wing;
            w->closed[k] = true;
            return;
        }
    }
    o->edges[o->counts.edges++] = (hull_edge){{from, to}, {wing, wing}};
}

static bool add_face(wrapping *w, dvec normal, size_t count_in_plane)
{
    hull_outline *o = w->outline;
    vec ring[CAROM_MAX_HULL_VERTICES];
    size_t n = wrap_polygon(view_against(normal), w->in_plane, count_in_plane, ring);
    if (n == 0)
        return false;
    // Taken from the corners alone, so that hulls with the same hash have the same bits.
    normal = normal_through(ring[0], ring[1], ring[2]);
    uint8_t *corners = o->corners + o->corner_count;
    for (size_t k = 0; k < n; k++) {
        int vertex = number_vertex(o, ring[k]);
        if (vertex < 0)
            return false;
        corners[k] = (uint8_t)vertex;
    }
    for (size_t k = 0; k < n; k++)
        add_edge(w, corners[k], corners[(k + 1) % n], corners[(k + 2) % n]);
    o->faces[o->counts.faces++] =
        (hull_face){dvec_unit(normal), (uint16_t)o->corner_count, (uint16_t)n};
    o->corner_count += n;
    return true;
}

/// An edge of the cloud's shadow stands for an upright plane that touches the cloud, and an edge of
/// the points in that plane is one of the hull's. Returns the number of their corners.
static size_t find_first_edge(wrapping *w, vec *ring)
{
    size_t n = wrap_polygon(view_along(2), w->points, w->count, ring), count = 0;
    if (n == 0)
        return 0;
    vec a = ring[0], b = ring[n > 1];
    for (size_t k = 0; k < w->count; k++)
        if (projected_area(view_along(2), a, b, w->points[k]) == 0)
            w->in_plane[count++] = w->points[k];
    return wrap_polygon((projection){a.x != b.x ? 0 : 1, 2}, w->in_plane, count, ring);
}

bool outline_points(hull_outline *o, const vec *points, size_t count, vec *spare)
{
    wrapping w = {.outline = o, .points = points, .count = count, .in_plane = spare};
    vec ring[CAROM_MAX_HULL_VERTICES];
    size_t n = find_first_edge(&w, ring), in_plane;
    if (n == 0)
        return false;
    dvec normal = fold_about(&w, ring[0], ring[n > 1], &in_plane);
    if (dvec_taxicab(normal) == 0) {
        o->counts = (carom_hull_stats){.dimensions = n - 1, .vertices = n, .edges = n - 1};
        memcpy(o->vertices, ring, n * sizeof *ring);
        o->edges[0].ends[1] = 1;
        return true;
    }
    bool fits = add_face(&w, normal, in_plane);
    for (size_t k = 0; fits && k < o->counts.edges; k++) {
        if (w.closed[k])
            continue;
        const uint8_t *ends = o->edges[k].ends;
        normal = fold_about(&w, o->vertices[ends[1]], o->vertices[ends[0]], &in_plane);
        fits = add_face(&w, normal, in_plane);
    }
    o->counts.dimensions = o->counts.faces > 2 ? 3 : 2;
    return fits;
}
