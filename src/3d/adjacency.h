// Which triangles share each edge. Corners are welded by position, so indices do not matter.
#pragma once

#include "base/heap.h"
#include "surface.h"

#define link_edges NAME(link_edges)
/// Edge k of triangle t has the number `3 * t + k`. Gives for each the next in the ring of edges
/// with the same two ends, which is itself if it is open; or null if memory runs out. A triangle
/// with two corners in one place joins no ring.
uint32_t *link_edges(heap *h, const surface *surfaces, size_t count);

#define level_neighbour NAME(level_neighbour)
/// The triangle across an edge, enabled or not; CAROM_NO_INDEX if the edge is open. Triangles that
/// share an edge form a ring.
uint32_t level_neighbour(const NAME(level) * l, uint32_t triangle, int edge);
