// Making cores, and what can be asked of one alone.
#include "shape/hull.h"
#include "shape/pair.h"

carom_status check_shape(const NAME(shape) * s)
{
    if (s == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_radius(s->radius));
    switch (s->kind) {
    case CAROM_SHAPE_BALL:
        return CAROM_OK;
    case CAROM_SHAPE_CAPSULE:
        return check_vec(s->half);
    case CAROM_SHAPE_BOX:
        TRY(check_vec(s->half));
        return vec_less_equal(vec_splat(0), s->half) ? CAROM_OK : CAROM_ERROR_BAD_SHAPE;
    case CAROM_SHAPE_HULL:
        return s->hull != NULL ? CAROM_OK : CAROM_ERROR_NULL;
    }
    return CAROM_ERROR_BAD_SHAPE;
}

carom_status check_rotation(NAME(rotation) r)
{
    float parts[sizeof r / sizeof(float)];
    memcpy(parts, &r, sizeof r);
    for (size_t k = 0; k < sizeof r / sizeof(float); k++)
        TRY(check_magnitude(parts[k]));
    return CAROM_OK;
}

core core_of_point(dvec point)
{
    core c = {.kind = CORE_POINT, .magnitude = dvec_taxicab(point), .centre = point};
    FOR_EACH_AXIS (k)
        DAXES(c.turn.axes[k])[k] = 1;
    return c;
}

static core core_of_hull(const convex_hull *h, const turn *t)
{
    if (h->stats.dimensions < 2) {
        dvec half = dvec_subtract(h->vertices[0], h->inner_point);
        return core_of_segment(turn_apply(t, h->inner_point), turn_apply(t, half));
    }
    return (core){.kind = CORE_HULL, .magnitude = h->reach, .turn = *t, .hull = h, .scale = 1};
}

core core_of_shape(const NAME(shape) * s, NAME(rotation) r)
{
    if (s->kind == CAROM_SHAPE_BALL)
        return core_of_point((dvec){0});
    turn t = turn_of(r);
    if (s->kind == CAROM_SHAPE_HULL)
        return core_of_hull(s->hull, &t);
    dvec half = widen(s->half);
    int extents = 0;
    FOR_EACH_AXIS (k)
        extents += DAXES(half)[k] != 0;
    if (s->kind == CAROM_SHAPE_CAPSULE || extents < 2)
        return core_of_segment((dvec){0}, turn_apply(&t, half));
    return (core){.kind = CORE_BOX, .magnitude = dvec_taxicab(half), .turn = t, .half = half};
}

static size_t farthest_of(const dvec *points, size_t count, dvec direction)
{
    size_t best = 0;
    double most = dvec_dot(points[0], direction);
    for (size_t k = 1; k < count; k++) {
        double along = dvec_dot(points[k], direction);
        best = along > most ? k : best;
        most = max_double(along, most);
    }
    return best;
}

dvec core_support(const core *c, dvec direction)
{
    if (c->kind == CORE_TRIANGLE)
        return c->corners[farthest_of(c->corners, 3, direction)];
    dvec local = turn_undo(&c->turn, direction);
    if (c->kind == CORE_HULL) {
        const dvec *vertices = c->hull->vertices;
        return place_hull_point(c, vertices[farthest_of(vertices, c->hull->stats.vertices, local)]);
    }
    FOR_EACH_AXIS (k)
        DAXES(local)[k] = copysign(DAXES(c->half)[k], DAXES(local)[k]);
    return dvec_add(c->centre, turn_apply(&c->turn, local));
}

const hull_face *hull_face_towards(const convex_hull *h, dvec direction)
{
    int vertex = (int)farthest_of(h->vertices, h->stats.vertices, direction);
    const hull_face *best = h->faces;
    double most = -INFINITY;
    for (const hull_face *face = h->faces; face < h->faces + h->stats.faces; face++) {
        double facing = dvec_dot(face->normal, direction);
        if (facing > most && memchr(h->corners + face->first, vertex, face->count) != NULL) {
            best = face;
            most = facing;
        }
    }
    return best;
}

interval hull_shadow(const core *c, dvec direction)
{
    dvec local = turn_undo(&c->turn, direction);
    double low = INFINITY, high = -INFINITY, origin = dvec_dot(c->centre, direction);
    for (size_t k = 0; k < c->hull->stats.vertices; k++) {
        double along = dvec_dot(c->hull->vertices[k], local);
        low = min_double(low, along);
        high = max_double(high, along);
    }
    return (interval){origin + c->scale * low, origin + c->scale * high};
}

dvec core_inner_point(const core *c)
{
    return c->kind == CORE_HULL ? place_hull_point(c, c->hull->inner_point) : c->centre;
}

bounds core_bounds_at(const core *c, dvec position, double radius)
{
    bounds box = {0};
    FOR_EACH_AXIS (k) {
        dvec axis = {0};
        DAXES(axis)[k] = 1;
        interval shadow = core_shadow(c, axis);
        AXES(box.min)[k] = 0 - float_at_least(radius - shadow.low - DAXES(position)[k]);
        AXES(box.max)[k] = float_at_least(radius + shadow.high + DAXES(position)[k]);
    }
    return box;
}

bounds core_bounds(const core *c) { return core_bounds_at(c, (dvec){0}, 0); }

double core_reach(const core *c)
{
    if (core_is_box(c))
        return dvec_length(core_support(c, c->centre));
    bool is_hull = c->kind == CORE_HULL;
    if (is_hull && c->scale == 1)
        return c->hull->reach;
    double reach = 0;
    for (size_t k = 0; k < (is_hull ? c->hull->stats.vertices : 3); k++) {
        dvec corner = is_hull ? place_hull_point(c, c->hull->vertices[k]) : c->corners[k];
        reach = max_double(reach, dvec_length(corner));
    }
    return reach;
}

double core_thickness(const core *c)
{
    if (c->kind != CORE_BOX)
        return c->kind == CORE_HULL ? c->scale * c->hull->thickness : 0;
    double least = INFINITY;
    FOR_EACH_AXIS (k)
        least = min_double(least, DAXES(c->half)[k]);
    return least;
}

core core_shrunk(const core *c, double kept)
{
    core shrunk = *c;
    if (core_is_box(c)) {
        shrunk.half = dvec_scale(c->half, kept);
    } else {
        shrunk.centre = place_hull_point(c, dvec_scale(c->hull->inner_point, 1 - kept));
        shrunk.scale *= kept;
    }
    return shrunk;
}

core core_inset(const core *c, double depth)
{
    double thickness = core_thickness(c);
    if (depth <= 0)
        return *c;
    return depth < thickness ? core_shrunk(c, 1 - depth / thickness)
                             : core_of_point(core_inner_point(c));
}

double core_gap_along(const core *a, const core *b, dvec offset, dvec direction)
{
    return -pair_shadow(a, b, offset, direction).high;
}
