// A hull, and the outline from which it is made. The dimension's folder finds the outline.
#pragma once

#include "base/heap.h"
#include "shape/convex.h"

// Euler's formula bounds these.
enum {
    MAX_HULL_EDGES = 3 * CAROM_MAX_HULL_VERTICES,
    MAX_HULL_FACES = 2 * CAROM_MAX_HULL_VERTICES,
};

typedef struct {
    dvec normal;
    uint16_t first, count; ///< In the hull's `corners`.
} hull_face;

typedef struct {
    uint8_t ends[2];
    uint8_t wings[2]; ///< In 3D, a vertex off the edge in each of the two faces that meet there.
} hull_edge;

typedef struct NAME(hull) {
    heap heap;
    carom_hull_stats stats;
    dvec *vertices; ///< Each is a float.
    hull_face *faces;
    hull_edge *edges;
    uint8_t *corners;
    dvec inner_point;
    double thickness, reach;
    uint64_t hash; ///< Snapshots hold it, so it may never change.
} convex_hull;

typedef struct {
    carom_hull_stats counts;
    size_t corner_count;
    vec vertices[CAROM_MAX_HULL_VERTICES];
    hull_face faces[MAX_HULL_FACES];
    hull_edge edges[MAX_HULL_EDGES];
    uint8_t corners[2 * MAX_HULL_EDGES];
} hull_outline;

#define outline_points NAME(outline_points)
/// Fills an outline that starts as all zeros. `spare` has room for `count` points. False if there
/// are too many vertices.
bool outline_points(hull_outline *outline, const vec *points, size_t count, vec *spare);

/// Looks along the other axis, if any, with the first of these to the right and the second up.
typedef struct {
    int right, up;
} projection;

#define projected_area NAME(projected_area)
/// Twice a triangle's area, positive if it runs anticlockwise, and zero only if it truly is.
double projected_area(projection view, vec a, vec b, vec c);

#define wrap_polygon NAME(wrap_polygon)
/// Finds the corners of the points' projection, anticlockwise from the lowest of the leftmost.
/// Returns how many there are, or 0 if more than CAROM_MAX_HULL_VERTICES.
size_t wrap_polygon(projection view, const vec *points, size_t count, vec *corners);

ALWAYS_INLINE bool same_point(vec a, vec b) { return vec_less_equal(a, b) && vec_less_equal(b, a); }

ALWAYS_INLINE dvec hull_corner(const convex_hull *h, const hull_face *face, size_t k)
{
    return h->vertices[h->corners[face->first + k]];
}

/// Where a point of a core's hull is, relative to the core's origin.
ALWAYS_INLINE dvec place_hull_point(const core *c, dvec point)
{
    return dvec_add_scaled(c->centre, turn_apply(&c->turn, point), c->scale);
}

#define hull_face_towards NAME(hull_face_towards)
/// Of the faces at the vertex farthest along `direction`, the one that leans least from it.
const hull_face *hull_face_towards(const convex_hull *h, dvec direction);
