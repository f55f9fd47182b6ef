// The outline of points in the plane: one polygon, whose sides are both its edges and its faces.
#include "shape/hull.h"
#include "shape/pair.h"

// NOLINTNEXTLINE(readability-non-const-parameter): 3D writes to `spare`.
bool outline_points(hull_outline *outline, const vec *points, size_t count, vec *spare)
{
    (void)spare;
    size_t n = wrap_polygon((projection){0, 1}, points, count, outline->vertices);
    if (n == 0)
        return false;
    outline->counts = (carom_hull_stats){.dimensions = min_size(n - 1, 2),
                                         .vertices = n,
                                         .edges = n > 2 ? n : n - 1,
                                         .faces = n > 2 ? n : 0};
    outline->corner_count = n + 1; // The first comes again at the end.
    for (size_t k = 0; k < outline->counts.edges; k++) {
        size_t next = (k + 1) % n;
        dvec way = dvec_unit(dvec_between(outline->vertices[k], outline->vertices[next]));
        outline->corners[k] = (uint8_t)k;
        outline->edges[k] = (hull_edge){.ends = {(uint8_t)k, (uint8_t)next}};
        outline->faces[k] = (hull_face){{way.y, -way.x}, (uint16_t)k, 2};
    }
    return true;
}
