// Debug drawing. It decides no result, so it may use trigonometry.
#include "region/region.h"
#include "world/scan.h"

typedef NAME(draw_def) draw_def;

enum { ROUND_SEGMENTS = 32 };

typedef struct {
    const world *world;
    const draw_def *def;
    placed owner;
} pen;

static vec in_world(const pen *p, dvec own) { return narrow(dvec_add(p->owner.origin, own)); }

static void draw_body_line(const pen *p, dvec from, dvec to)
{
    p->def->body_line(p->def->context, in_world(p, from), in_world(p, to), p->owner.body->id);
}

/// The rim of a rounded shape, as it is seen along the axes other than `i` and `j`.
static void draw_rim(pen *p, int i, int j, double radius)
{
    dvec last = {0};
    for (int k = 0; k <= ROUND_SEGMENTS; k++) {
        double angle = 6.283185307179586 * (k + 0.5) / ROUND_SEGMENTS;
        dvec way = {0};
        DAXES(way)[i] = cos(angle);
        DAXES(way)[j] = sin(angle);
        way = turn_apply(&p->owner.detail->turn, way);
        dvec point = dvec_add_scaled(core_support(&p->owner.detail->core, way), way, radius);
        if (k > 0)
            draw_body_line(p, last, point);
        last = point;
    }
}

static void draw_edge(const pen *p, vec from, vec to)
{
    const turn *t = &p->owner.detail->turn;
    draw_body_line(p, turn_apply(t, widen(from)), turn_apply(t, widen(to)));
}

static void draw_box(const pen *p, vec half)
{
    for (int signs = 0; signs < 1 << DIM; signs++) {
        vec corner = half;
        FOR_EACH_AXIS (k)
            AXES(corner)[k] *= signs >> k & 1 ? 1 : -1;
        for (int k = 0; k < DIM; k++) {
            vec across = corner;
            AXES(across)[k] *= -1;
            if (signs >> k & 1)
                draw_edge(p, corner, across);
        }
    }
}

static void draw_hull(const pen *p, const NAME(hull) * form)
{
    vec vertices[CAROM_MAX_HULL_VERTICES];
    size_t count;
    NAME(hull_get_vertices)(form, vertices, CAROM_MAX_HULL_VERTICES, &count);
    uint32_t ends[2];
    for (uint32_t edge = 0; NAME(hull_get_edge)(form, edge, ends) == CAROM_OK; edge++)
        draw_edge(p, vertices[ends[0]], vertices[ends[1]]);
}

static void draw_shape(pen *p)
{
    double radius = radius_of(p->world, p->owner.body);
    const NAME(shape) *shape = &p->owner.detail->def.shape;
    if (radius == 0 && shape->kind == CAROM_SHAPE_CAPSULE)
        draw_edge(p, vec_scale(shape->half, -1), shape->half);
    else if (radius == 0 && shape->kind == CAROM_SHAPE_BOX)
        draw_box(p, shape->half);
    else if (radius == 0 && shape->kind == CAROM_SHAPE_HULL)
        draw_hull(p, shape->hull);
    for (int i = 0; i < DIM && radius > 0; i++)
        for (int j = i + 1; j < DIM; j++)
            draw_rim(p, i, j, radius);
}

static dvec without(dvec v, dvec unit) { return dvec_add_scaled(v, unit, -dvec_dot(v, unit)); }

/// Draws the line that lies in two of a region's planes, which in 2D are one and the same, as far
/// as it stays within the others and the view.
static void draw_region_edge(pen *p, const region *r, size_t i, size_t j)
{
    plane first = region_plane(r, i), second = region_plane(r, j);
    dvec normal = widen(first.normal),
         across = i == j ? (dvec){0} : without(widen(second.normal), normal);
    dvec point = dvec_scale(normal, first.offset), along = {0};
    if (i != j) {
        double sine = dvec_length(across);
        if (sine < 1e-6)
            return;
        across = dvec_scale(across, 1 / sine);
        point = dvec_add_scaled(point, across,
                                (second.offset - dvec_dot(point, widen(second.normal))) / sine);
    }
    FOR_EACH_AXIS (k) {
        dvec axis = {0};
        DAXES(axis)[k] = 1;
        axis = without(without(axis, normal), across);
        along = dvec_length(axis) > dvec_length(along) ? axis : along;
    }
    double from = -INFINITY, until = INFINITY;
    for (size_t k = 0; k < region_plane_count(r); k++) {
        plane side = region_plane(r, k);
        double room = side.offset - dvec_dot(point, widen(side.normal));
        double rate = dvec_dot(along, widen(side.normal));
        if (k == i || k == j)
            continue;
        if (rate > 0)
            until = min_double(until, room / rate);
        else if (rate < 0 || room < 0)
            from = max_double(from, rate < 0 ? room / rate : INFINITY);
    }
    point = turn_apply(&p->owner.detail->turn, point);
    along = turn_apply(&p->owner.detail->turn, along);
    if (clip_to_box(p->def->view, dvec_add(p->owner.origin, point), along, 0, &from, &until))
        draw_body_line(p, dvec_add_scaled(point, along, from),
                       dvec_add_scaled(point, along, until));
}

static void draw_region(pen *p, const region *r)
{
    size_t count = region_plane_count(r);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + DIM - 2; j < (DIM == 2 ? i + 1 : count); j++)
            draw_region_edge(p, r, i, j);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void draw_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)limit;
    const pen *p = context;
    for (int i = 0; i < DIM; i++)
        for (int j = i + 1; j < DIM; j++)
            p->def->surface_line(p->def->context, in_world(p, widen(f->corners[i])),
                                 in_world(p, widen(f->corners[j])), p->owner.body->id, index);
}

static void draw_body(pen *p, body_ref ref)
{
    p->owner = place_body(p->world, ref, 0);
    const detail *d = p->owner.detail;
    bounds view = p->def->view;
    if (ref.role != ROLE_GROUND &&
        !bounds_overlap(view, box_at(box_of(p->world, p->owner.body), narrow(p->owner.origin))))
        return;
    dvec half = dvec_scale(dvec_between(view.min, view.max), 0.5);
    dvec offset = dvec_subtract(dvec_add(widen(view.min), half), p->owner.origin);
    if (d->level != NULL && p->def->surface_line != NULL)
        visit_surfaces(d, offset, (dvec){0}, dvec_length(half), 1, draw_surface, p);
    else if (d->def.region != NULL && p->def->body_line != NULL)
        draw_region(p, d->def.region);
    else if (d->level == NULL && p->def->body_line != NULL)
        draw_shape(p);
}

static void draw_impacts(const world *w, const draw_def *def)
{
    for (size_t k = 0; k < w->impacts.count; k++) {
        const NAME(impact) *i = &w->impacts.items[k];
        if (!bounds_contain(def->view, (bounds){i->point, i->point}))
            continue;
        bool is_live = find_slot(w, i->a) != NULL;
        float length = is_live ? girth_of(w, body_at(w, ref_of(w, i->a))) : 0;
        def->impact_line(def->context, i->point, vec_add_scaled(i->point, i->normal, length));
    }
}

carom_status NAME(world_draw)(const world *w, const draw_def *given)
{
    draw_def def = NAME(draw_def_default)();
    bounds everywhere = def.view;
    if (w == NULL)
        return CAROM_ERROR_NULL;
    TRY(read_def(&def, sizeof def, given));
    TRY(check_bounds(def.view));
    def.view =
        (bounds){vec_max(def.view.min, everywhere.min), vec_min(def.view.max, everywhere.max)};
    pen p = {.world = w, .def = &def};
    if (w->level != NULL)
        draw_body(&p, ground_ref);
    for (body_role role = 0; role < ROLE_GROUND; role++)
        for (uint32_t number = 0; number < set_count(set_of(w, role)); number++)
            draw_body(&p, (body_ref){role, number});
    if (def.impact_line != NULL)
        draw_impacts(w, &def);
    return CAROM_OK;
}
