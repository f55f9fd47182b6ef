// The cost of a split follows MacDonald and Booth's surface area heuristic: a random line that
// crosses a convex region crosses a convex part of it in proportion to their perimeters.
#include "splitters.h"

// Lines are tried through this many walls, and judged on at most this many. More of either builds
// more slowly, for a slightly better tree.
enum { TRIED_WALLS = 9, JUDGED_WALLS = 96 };

static splitter axis_line(int axis, double at) { return (splitter){{axis == 0, axis == 1}, at}; }

splitter halving_splitter(const polygon *outline)
{
    dvec low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int k = 0; k < outline->count; k++) {
        dvec corner = outline->corners[k];
        low = (dvec){min_double(low.x, corner.x), min_double(low.y, corner.y)};
        high = (dvec){max_double(high.x, corner.x), max_double(high.y, corner.y)};
    }
    int axis = high.y - low.y > high.x - low.x;
    return axis_line(axis, (DAXES(low)[axis] + DAXES(high)[axis]) / 2);
}

/// The kth of `wanted` fragments, spread through the list but out of step with any pattern in it.
static const fragment *sample(const node_contents *c, size_t k, size_t wanted)
{
    if (wanted >= c->count)
        return &c->fragments[k];
    return &c->fragments[(k * c->count + scramble(k + c->count) % c->count) / wanted];
}

/// The number of walls that a line through the node can expect to test, times the node's perimeter.
static double cost_of(const node_contents *c, const fragment *judged, size_t count, splitter line)
{
    size_t touching[2] = {0};
    for (const fragment *f = judged; f < judged + count; f++) {
        double a = height_above(line, f->ends[0]), b = height_above(line, f->ends[1]);
        touching[BACK] += min_double(a, b) <= c->tolerance;
        touching[FRONT] += max_double(a, b) >= -c->tolerance;
    }
    double cost = 0;
    for (int side = BACK; side <= FRONT; side++) {
        polygon part;
        polygon_cut(c->outline, line, side, &part);
        cost += polygon_perimeter(&part) * (double)touching[side];
    }
    return cost;
}

bool cheapest_splitter(const node_contents *c, splitter *best)
{
    fragment judged[JUDGED_WALLS];
    size_t judged_count = min_size(c->count, JUDGED_WALLS), tried = min_size(c->count, TRIED_WALLS);
    for (size_t k = 0; k < judged_count; k++)
        judged[k] = *sample(c, k, judged_count);

    splitter lines[1 + 3 * TRIED_WALLS] = {halving_splitter(c->outline)};
    size_t line_count = 1;
    for (size_t k = 0; k < tried; k++) {
        const fragment *f = sample(c, k, tried);
        const surface *wall = &c->surfaces[f->wall];
        dvec front = surface_front(wall);
        lines[line_count++] = axis_line(0, f->ends[0].x);
        lines[line_count++] = axis_line(1, f->ends[0].y);
        if (front.x != 0 && front.y != 0)
            lines[line_count++] = (splitter){front, dvec_dot(front, widen(wall->corners[0]))};
    }

    // A split must save something, or slivers would be shaved off without end.
    double whole = 0.97 * polygon_perimeter(c->outline) * (double)judged_count, least = whole;
    for (size_t k = 0; k < line_count; k++) {
        double cost = cost_of(c, judged, judged_count, lines[k]);
        if (cost < least) {
            least = cost;
            *best = lines[k];
        }
    }
    return least < whole;
}
