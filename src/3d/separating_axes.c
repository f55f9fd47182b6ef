// The faces of a difference of cores are each a face of one, or the sum of an edge from each.
// Between hulls, few pairs of edges make a face: only those whose normal touches both hulls there.
#include "directions.h"

typedef struct {
    axis_visitor *visit;
    void *context;
} receiver;

static bool offer(receiver r, dvec axis)
{
    return dvec_dot(axis, axis) < DBL_MIN || r.visit(r.context, dvec_unit(axis));
}

static bool visit_faces(const core *c, receiver r)
{
    if (c->kind == CORE_TRIANGLE)
        return offer(r, c->front);
    bool more = true;
    for (int k = 0; c->kind == CORE_BOX && more && k < 3; k++)
        more = r.visit(r.context, c->turn.axes[k]);
    for (size_t k = 0; c->kind == CORE_HULL && more && k < c->hull->stats.faces; k++)
        more = r.visit(r.context, turn_apply(&c->turn, c->hull->faces[k].normal));
    return more;
}

/// Parallel edges of a box count once.
static size_t count_edges(const core *c)
{
    if (c->kind == CORE_HULL)
        return c->hull->stats.edges;
    return c->kind == CORE_POINT ? 0 : c->kind == CORE_SEGMENT ? 1 : 3;
}

/// The way from an edge's first end to another vertex, before the hull is turned.
static dvec way_from_edge(const convex_hull *h, size_t edge, uint8_t vertex)
{
    return dvec_subtract(h->vertices[vertex], h->vertices[h->edges[edge].ends[0]]);
}

static dvec edge_of(const core *c, size_t k)
{
    if (c->kind == CORE_HULL)
        return turn_apply(&c->turn, way_from_edge(c->hull, k, c->hull->edges[k].ends[1]));
    return core_is_box(c) ? c->turn.axes[k] : dvec_subtract(c->corners[(k + 1) % 3], c->corners[k]);
}

/// Crosses an edge of `other` with those of a hull, in the hull's own frame.
static bool visit_hull_crossings(const core *c, const core *other, size_t edge, receiver r)
{
    const convex_hull *h = c->hull;
    dvec along = edge_of(other, edge), local = turn_undo(&c->turn, along), wings[2] = {{0}};
    for (int k = 0; other->kind == CORE_HULL && k < 2; k++) {
        dvec wing = way_from_edge(other->hull, edge, other->hull->edges[edge].wings[k]);
        wings[k] = turn_undo(&c->turn, turn_apply(&other->turn, wing));
    }
    for (size_t k = 0; k < h->stats.edges; k++) {
        dvec normal = dvec_cross(local, way_from_edge(h, k, h->edges[k].ends[1]));
        double first = dvec_dot(normal, way_from_edge(h, k, h->edges[k].wings[0]));
        double second = dvec_dot(normal, way_from_edge(h, k, h->edges[k].wings[1]));
        bool between = first * second >= 0 && first * dvec_dot(normal, wings[0]) <= 0 &&
                       first * dvec_dot(normal, wings[1]) <= 0;
        if (between && !offer(r, steady_cross(along, edge_of(c, k))))
            return false;
    }
    return true;
}

static bool visit_crossings(const core *a, const core *b, receiver r)
{
    const core *inner = a->kind == CORE_HULL ? a : b, *outer = inner == a ? b : a;
    bool more = true;
    for (size_t i = 0; more && i < count_edges(outer); i++) {
        if (inner->kind == CORE_HULL)
            more = visit_hull_crossings(inner, outer, i, r);
        for (size_t k = 0; inner->kind != CORE_HULL && more && k < count_edges(inner); k++)
            more = offer(r, steady_cross(edge_of(outer, i), edge_of(inner, k)));
    }
    return more;
}

/// Even a flat box has three axes, which bound any difference that it is part of.
static bool is_bounding(const core *c)
{
    return c->kind == CORE_BOX || (c->kind == CORE_HULL && c->hull->stats.dimensions == 3);
}

/// The normal of the plane that holds the difference of two flat cores, if any does.
static dvec common_normal(const core *a, const core *b)
{
    if (a->kind < b->kind) {
        const core *greater = b;
        b = a;
        a = greater;
    }
    if (a->kind == CORE_HULL)
        return turn_apply(&a->turn, a->hull->faces[0].normal);
    if (a->kind == CORE_TRIANGLE)
        return a->front;
    dvec normal = steady_cross(a->turn.axes[0], b->turn.axes[0]);
    return b->kind == CORE_SEGMENT && dvec_dot(normal, normal) >= DBL_MIN
               ? normal
               : any_square_to(a->turn.axes[0]);
}

/// The axes within that plane: across each edge, and along a segment or a point's first axis.
static bool visit_rim(const core *c, dvec normal, receiver r)
{
    bool more = !core_is_box(c) || offer(r, c->turn.axes[0]);
    for (size_t k = 0; more && k < max_size(count_edges(c), 1); k++)
        more = offer(r, steady_cross(edge_of(c, k), normal));
    return more;
}

bool visit_axes(const core *a, const core *b, axis_visitor *visit, void *context)
{
    receiver r = {visit, context};
    if (!visit_faces(b, r) || !visit_faces(a, r) || !visit_crossings(a, b, r))
        return false;
    if (is_bounding(a) || is_bounding(b))
        return true;
    dvec normal = common_normal(a, b);
    return offer(r, normal) && visit_rim(b, normal, r) && visit_rim(a, normal, r);
}
