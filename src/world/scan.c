#include "world/scan.h"

carom_status read_query(const world *w, const carom_query_def *given, carom_query_def *query)
{
    *query = carom_query_def_default();
    return w == NULL ? CAROM_ERROR_NULL : read_def(query, sizeof *query, given);
}

typedef struct {
    const world *world;
    const carom_query_def *query;
    body_role role;
    bounds box;
    dvec move;
    part_visitor *visit;
    void *context;
} body_scan;

static bool query_meets(const carom_query_def *query, const placed *p)
{
    return query_admits(query, p) && (body_is_solid(p) || query->sensors) &&
           p->detail->def.region == NULL;
}

static void offer_member(void *context, uint32_t number, double *limit)
{
    const body_scan *s = context;
    body_ref ref = {s->role, number};
    world_part part = {ref, place_body(s->world, ref, 0), CAROM_NO_INDEX, NULL};
    if (s->role == ROLE_GROUND || query_meets(s->query, &part.owner))
        s->visit(s->context, &part, limit);
}

static void offer_ground(body_scan s, double *limit)
{
    s.role = ROLE_GROUND;
    if (s.world->level != NULL)
        offer_member(&s, 0, limit);
}

static body_role end_of_roles(const carom_query_def *query)
{
    return query->sensors ? ROLE_GROUND : ROLE_GHOST;
}

static void scan_member(void *context, uint32_t number, double *limit)
{
    const body_scan *s = context;
    body_ref ref = {s->role, number};
    const leg *l = leg_at(s->world, ref);

    // The box touches the body if its lowest corner is within this.
    bounds own = box_of(s->world, body_at(s->world, ref));
    vec span = vec_subtract(s->box.max, s->box.min);
    own.min = vec_subtract(own.min, span);
    if (may_cross_box(own, dvec_between(l->origin, s->box.min), s->move, 0, *limit))
        offer_member(context, number, limit);
}

void scan_bodies(const world *w, const carom_query_def *query, bounds box, dvec move, double *limit,
                 part_visitor *visit, void *context)
{
    vec farthest = vec_splat(16 * CAROM_MAX_MAGNITUDE);
    box = (bounds){vec_max(box.min, vec_scale(farthest, -1)), vec_min(box.max, farthest)};
    body_scan s = {w, query, ROLE_MOVING, box, move, visit, context};
    offer_ground(s, limit);
    for (; s.role < end_of_roles(query); s.role++)
        index_visit(&set_of(w, s.role)->index, box, move, limit, scan_member, &s);
}

void scan_nearest(const world *w, const carom_query_def *query, vec point, double *range,
                  part_visitor *visit, void *context)
{
    body_scan s = {.world = w, .query = query, .visit = visit, .context = context};
    offer_ground(s, range);
    for (s.role = ROLE_MOVING; s.role < end_of_roles(query); s.role++)
        index_visit_nearest(&set_of(w, s.role)->index, point, range, offer_member, &s);
}

typedef struct {
    const carom_query_def *query;
    dvec start, move;
    double reach;
    part_visitor *visit;
    void *context;
    world_part part;
    double *limit;
} part_scan;

static void scan_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    part_scan *s = context;
    if ((f->category & s->query->filter.mask) == 0)
        return;
    s->part.index = index;
    s->part.surface = f;
    s->visit(s->context, &s->part, s->limit);
    *limit = *s->limit;
}

static void take_apart(void *context, const world_part *part, double *limit)
{
    part_scan *s = context;
    if (part->owner.detail->level == NULL) {
        s->visit(s->context, part, limit);
        return;
    }
    s->part = *part;
    s->limit = limit;
    visit_surfaces(part->owner.detail, dvec_subtract(s->start, part->owner.origin), s->move,
                   s->reach, *limit, scan_surface, s);
}

void scan_world(const world *w, const carom_query_def *query, dvec start, dvec move, double reach,
                double limit, part_visitor *visit, void *context)
{
    vec centre = narrow(start);
    bounds box =
        bounds_grow((bounds){centre, centre}, (float)reach + 4 * grain_at(centre, (float)reach));
    part_scan s = {.query = query,
                   .start = start,
                   .move = move,
                   .reach = reach,
                   .visit = visit,
                   .context = context};
    scan_bodies(w, query, box, move, &limit, take_apart, &s);
}
