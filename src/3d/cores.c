// Rotations, segments, triangles and facets in 3D.
#include "directions.h"

static double length_squared_of(NAME(rotation) r)
{
    return (double)r.x * r.x + (double)r.y * r.y + (double)r.z * r.z + (double)r.w * r.w;
}

turn turn_of(NAME(rotation) r)
{
    if (r.x == 0 && r.y == 0 && r.z == 0)
        return (turn){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double x = r.x, y = r.y, z = r.z, w = r.w, n = length_squared_of(r), half = n / 2;
    return (turn){{
        {((w * w + x * x) - (y * y + z * z)) / n, (x * y + w * z) / half, (x * z - w * y) / half},
        {(x * y - w * z) / half, ((w * w + y * y) - (x * x + z * z)) / n, (y * z + w * x) / half},
        {(x * z + w * y) / half, (y * z - w * x) / half, ((w * w + z * z) - (x * x + y * y)) / n},
    }};
}

NAME(rotation) rotation_compose(NAME(rotation) outer, NAME(rotation) inner)
{
    double length = sqrt(length_squared_of(outer) * length_squared_of(inner));
    if (length == 0)
        return length_squared_of(outer) == 0 ? inner : outer;
    dvec u = {outer.x, outer.y, outer.z}, v = {inner.x, inner.y, inner.z};
    dvec sum = dvec_add_scaled(dvec_add_scaled(dvec_cross(u, v), v, outer.w), u, inner.w);
    vec axis = narrow(dvec_scale(sum, 1 / length));
    double w = ((double)outer.w * inner.w - dvec_dot(u, v)) / length;
    return (NAME(rotation)){axis.x, axis.y, axis.z, to_float(w)};
}

core core_of_segment(dvec centre, dvec half)
{
    double length = dvec_length(half);
    if (length == 0)
        return core_of_point(centre);
    return (core){.kind = CORE_SEGMENT,
                  .magnitude = dvec_taxicab(centre) + length,
                  .centre = centre,
                  .turn = {{dvec_unit(half)}},
                  .half = {length, 0, 0}};
}

static core core_of_longest_edge(const dvec corners[3])
{
    dvec start = corners[0], longest = {0};
    for (int k = 0; k < 3; k++) {
        dvec edge = dvec_subtract(corners[(k + 1) % 3], corners[k]);
        if (dvec_dot(edge, edge) > dvec_dot(longest, longest)) {
            start = corners[k];
            longest = edge;
        }
    }
    return core_of_segment(dvec_add_scaled(start, longest, 0.5), dvec_scale(longest, 0.5));
}

core core_of_surface(const surface *f)
{
    dvec a = widen(f->corners[0]), b = widen(f->corners[1]), c = widen(f->corners[2]);
    dvec first = dvec_subtract(b, a);
    core t = {.kind = CORE_TRIANGLE, .corners = {a, b, c}};
    if (dvec_taxicab(first) > 0)
        t.front = steady_cross(first, dvec_subtract(c, a));
    if (UNLIKELY(dvec_dot(t.front, t.front) == 0))
        return core_of_longest_edge(t.corners);
    t.magnitude = max_double(max_double(dvec_taxicab(a), dvec_taxicab(b)), dvec_taxicab(c));
    t.centre = dvec_scale(dvec_add(dvec_add(a, b), c), 1.0 / 3);
    return t;
}

static void find_box_facet(const core *c, dvec local, facet *f)
{
    // A flat box's thin sides are its edges, which its broad ones have too.
    int axis = greatest_axis(local);
    FOR_EACH_AXIS (k)
        axis = DAXES(c->half)[k] == 0 ? k : axis;
    double sign = copysign(1, DAXES(local)[axis]);
    projection view = {(axis + 1) % 3, (axis + 2) % 3};
    f->count = 4;
    f->normal = dvec_scale(c->turn.axes[axis], sign);
    for (int k = 0; k < 4; k++) {
        dvec corner = c->half;
        DAXES(corner)[axis] *= sign;
        DAXES(corner)[view.right] *= k == 1 || k == 2 ? sign : -sign;
        DAXES(corner)[view.up] *= k < 2 ? -1 : 1;
        f->points[k] = dvec_add(c->centre, turn_apply(&c->turn, corner));
    }
}

/// Rounding the points of a flat face to floats folds it, so its pieces are put together again.
static void find_hull_facet(const core *c, dvec local, double slack, facet *f)
{
    const convex_hull *h = c->hull;
    const hull_face *face = hull_face_towards(h, local);
    vec in_plane[CAROM_MAX_HULL_VERTICES], ring[CAROM_MAX_HULL_VERTICES];
    size_t count = 0;
    for (size_t k = 0; k < h->stats.vertices; k++) {
        dvec way = dvec_subtract(hull_corner(h, face, 0), h->vertices[k]);
        if (c->scale * dvec_dot(way, face->normal) <= slack)
            in_plane[count++] = narrow(h->vertices[k]);
    }
    bool folded = count > face->count;
    f->count =
        folded ? wrap_polygon(view_against(face->normal), in_plane, count, ring) : face->count;
    f->normal = turn_apply(&c->turn, face->normal);
    for (size_t k = 0; k < f->count; k++)
        f->points[k] = place_hull_point(c, folded ? widen(ring[k]) : hull_corner(h, face, k));
}

void core_facet(const core *c, dvec direction, double slack, facet *f)
{
    if (c->kind == CORE_TRIANGLE) {
        bool behind = dvec_dot(c->front, direction) < 0;
        f->count = 3;
        f->normal = dvec_scale(dvec_unit(c->front), behind ? -1 : 1);
        for (int k = 0; k < 3; k++)
            f->points[k] = c->corners[behind ? 2 - k : k];
    } else if (c->kind == CORE_HULL) {
        find_hull_facet(c, turn_undo(&c->turn, direction), slack, f);
    } else if (c->kind == CORE_BOX) {
        find_box_facet(c, turn_undo(&c->turn, direction), f);
    } else {
        f->count = 2;
        f->points[0] = dvec_add_scaled(c->centre, c->turn.axes[0], -c->half.x);
        f->points[1] = dvec_add_scaled(c->centre, c->turn.axes[0], c->half.x);
    }
}

/// Which way a corner points if it is under about 15 degrees, as an edge's end is; or else zero.
static dvec way_of_tip(const facet *f, dvec up, size_t k)
{
    dvec way = dvec_subtract(f->points[k], f->points[k + 1 < f->count ? k + 1 : 0]);
    dvec other = dvec_subtract(f->points[k], f->points[(k > 0 ? k : f->count) - 1]);
    double along = dvec_dot(way, other);
    bool sharp = along * fabs(along) > 0.93 * dvec_dot(way, way) * dvec_dot(other, other);
    return sharp ? dvec_reject(way, up) : (dvec){0};
}

bool facet_side(const facet *f, dvec up, size_t k, dvec *side)
{
    if (k >= 2 * f->count)
        return false;
    // With any slack, a sliver's long sides meet far beyond its tip, so that is a side too.
    dvec outward = k < f->count
                       ? dvec_cross(dvec_subtract(f->points[(k + 1) % f->count], f->points[k]), up)
                       : way_of_tip(f, up, k - f->count);
    *side = dvec_dot(outward, outward) > 0 ? dvec_unit(outward) : outward;
    return true;
}
