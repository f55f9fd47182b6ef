// A world that is about to be stepped, as a mover's scene.
//
// The world's indexes know where bodies stand, and not where they are going. So a kinematic body
// that moves in the step is found by going through the velocities and the errands.
#include "mover/scene.h"
#include "world/scan.h"

typedef struct body_search body_search;

/// A search among the bodies of one role, or of all solid ones.
struct body_search {
    const scene *scene;
    course course;
    void (*offer)(body_search *hunt, const placed *owner, scene_part part);
    body_role role;
    double limit;
    scene_visitor *visit_part;
    sensor_visitor *visit_sensor;
    void *context;
    scene_part part; ///< The level whose surfaces are being offered.
};

/// The errand that counts for a body in the coming step, or null.
static const errand *errand_of(const scene *s, carom_body id)
{
    const world *w = s->world;
    for (size_t k = w->errands.count; k > 0 && s->duration > 0; k--)
        if (w->errands.items[k - 1].id == id)
            return &w->errands.items[k - 1];
    return NULL;
}

/// A rider goes where its parent does.
static scene_part part_of(const scene *s, const placed *p, body_ref ref)
{
    scene_part part = {.origin = p->origin,
                       .velocity = p->velocity,
                       .radius = radius_of(s->world, p->body),
                       .core = &p->detail->core,
                       .body = p->body->id,
                       .kind = is_static(s->world, ref) ? CAROM_BODY_STATIC : CAROM_BODY_KINEMATIC,
                       .index = CAROM_NO_INDEX};
    if (ref.role == ROLE_MOVING)
        part.kind = CAROM_BODY_DYNAMIC;
    if (part.kind != CAROM_BODY_KINEMATIC)
        return part;
    part.shift = dvec_scale(widen(p->velocity), s->duration);
    const errand *e = errand_of(s, family_of(p));
    if (e != NULL) {
        part.shift = dvec_between(leg_at(s->world, ref_of(s->world, e->id))->origin, e->target);
        part.velocity = narrow(dvec_scale(part.shift, 1.0 / s->duration));
    }
    return part;
}

static bool is_zero(dvec v) { return dvec_dot(v, v) == 0; }

static double reach_of(const course *p) { return p->radius + dvec_length(widen(p->half)); }

static bounds box_at_start(const course *p)
{
    vec centre = narrow(p->start.position);
    bounds box = {vec_subtract(centre, p->half), vec_add(centre, p->half)};
    return bounds_grow(box, (float)p->radius + 4 * grain_at(centre, (float)reach_of(p)));
}

static bool may_meet(const body_search *hunt, body_ref ref, dvec shift)
{
    const world *w = hunt->scene->world;
    const course *p = &hunt->course;
    dvec origin = dvec_add_scaled(widen(leg_at(w, ref)->origin), shift, p->start.time);
    return may_cross_box(box_of(w, body_at(w, ref)), dvec_subtract(p->start.position, origin),
                         dvec_add_scaled(p->move, shift, -p->span), reach_of(p), hunt->limit);
}

typedef enum { BODY_STANDS, BODY_HAS_VELOCITY, BODY_HAS_ERRAND } body_motion;

/// Each body is offered by just one of the three searches: the one for the way that it moves.
static void consider(body_search *hunt, body_ref ref, body_motion motion)
{
    const scene *s = hunt->scene;
    placed owner = place_body(s->world, ref, 0);
    if (ref.role != ROLE_GROUND && !query_admits(&s->query, &owner))
        return;
    scene_part part = part_of(s, &owner, ref);
    body_motion own = is_zero(part.shift)                       ? BODY_STANDS
                      : errand_of(s, family_of(&owner)) != NULL ? BODY_HAS_ERRAND
                                                                : BODY_HAS_VELOCITY;
    if (own == motion)
        hunt->offer(hunt, &owner, part);
}

static void consider_member(void *context, uint32_t number, double *limit)
{
    body_search *hunt = context;
    body_ref ref = {hunt->role, number};
    if (may_meet(hunt, ref, (dvec){0}))
        consider(hunt, ref, BODY_STANDS);
    *limit = hunt->limit;
}

static void search_errand(body_search *hunt, const errand *e)
{
    const world *w = hunt->scene->world;
    if (find_slot(w, e->id) == NULL)
        return;
    body_ref parent = ref_of(w, e->id);
    dvec shift = dvec_between(leg_at(w, parent)->origin, e->target);
    carom_body rider = detail_of(w, body_at(w, parent))->first_rider;
    for (body_ref ref = parent;; rider = detail_of(w, body_at(w, ref))->next) {
        if (ref.role == hunt->role && may_meet(hunt, ref, shift) &&
            errand_of(hunt->scene, e->id) == e)
            consider(hunt, ref, BODY_HAS_ERRAND);
        if (rider == CAROM_NO_BODY)
            return;
        ref = ref_of(w, rider);
    }
}

static void search_role(body_search *hunt, body_role role)
{
    const scene *s = hunt->scene;
    const body_set *set = set_of(s->world, role);
    hunt->role = role;
    double limit = hunt->limit;
    if (limit < 0)
        return;
    index_visit(&set->index, box_at_start(&hunt->course), hunt->course.move, &limit,
                consider_member, hunt);
    if ((role != ROLE_DRIVEN && role != ROLE_GHOST) || s->duration == 0)
        return;
    for (uint32_t number = 0; number < set_count(set); number++) {
        dvec shift = dvec_scale(widen(set->legs.items[number].velocity), s->duration);
        if (!is_zero(shift) && may_meet(hunt, (body_ref){role, number}, shift))
            consider(hunt, (body_ref){role, number}, BODY_HAS_VELOCITY);
    }
    for (size_t k = 0; k < s->world->errands.count; k++)
        search_errand(hunt, &s->world->errands.items[k]);
}

static void offer_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    body_search *hunt = context;
    if ((f->category & hunt->scene->query.filter.mask) == 0)
        return;
    hunt->part.index = index;
    hunt->part.surface = *f;
    hunt->visit_part(hunt->context, &hunt->part, &hunt->limit);
    *limit = hunt->limit;
}

static void offer_solid(body_search *hunt, const placed *owner, scene_part part)
{
    const course *p = &hunt->course;
    if (hunt->limit < 0 || !body_is_solid(owner))
        return;
    if (owner->detail->level == NULL) {
        hunt->visit_part(hunt->context, &part, &hunt->limit);
        return;
    }
    hunt->part = part;
    hunt->part.core = NULL;
    hunt->part.radius = 0;
    visit_surfaces(owner->detail, offset_from(&part, p->start),
                   dvec_add_scaled(p->move, part.shift, -p->span), reach_of(p), hunt->limit,
                   offer_surface, hunt);
}

static void visit_world(const scene *s, const course *p, scene_visitor *visit, void *context)
{
    body_search hunt = {.scene = s,
                        .course = *p,
                        .offer = offer_solid,
                        .limit = 1,
                        .visit_part = visit,
                        .context = context};
    if (s->world->level != NULL)
        consider(&hunt, ground_ref, BODY_STANDS);
    for (body_role role = ROLE_MOVING; role < ROLE_GHOST; role++)
        search_role(&hunt, role);
}

static void offer_sensor(body_search *hunt, const placed *owner, scene_part part)
{
    const detail *d = owner->detail;
    if (d->def.is_sensor)
        hunt->visit_sensor(hunt->context,
                           &(scene_sensor){part,
                                           find_slot(hunt->scene->world, part.body)->user_data,
                                           d->def.region, &d->turn});
}

void visit_sensors(const scene *s, bounds box, sensor_visitor *visit, void *context)
{
    dvec half = dvec_scale(dvec_between(box.min, box.max), 0.5);
    body_search hunt = {.scene = s,
                        .course = {.start.position = dvec_add(widen(box.min), half),
                                   .span = 1,
                                   .half = narrow(half)},
                        .offer = offer_sensor,
                        .limit = 1,
                        .visit_sensor = visit,
                        .context = context};
    search_role(&hunt, ROLE_MOVING);
    search_role(&hunt, ROLE_GHOST);
}

/// Hollow levels that are bodies may be rooms side by side, so only the world's own buries.
static void check_burial(body_search *hunt, const placed *owner, scene_part part)
{
    const level *l = owner->detail->level;
    if (l == NULL || (part.body != CAROM_NO_BODY && l->stats.fill != CAROM_LEVEL_SOLID))
        return;
    vec point = to_level(owner->detail, offset_from(&part, hunt->course.start)).point;
    *(bool *)hunt->context |= level_buries(l, hunt->scene->query.filter.mask, point);
}

static bool buries(const scene *s, dvec point)
{
    bool is_buried = false;
    body_search hunt = {.scene = s,
                        .course.start.position = point,
                        .offer = check_burial,
                        .limit = 1,
                        .context = &is_buried};
    if (s->world->level != NULL)
        consider(&hunt, ground_ref, BODY_STANDS);
    search_role(&hunt, ROLE_FIXED);
    return is_buried;
}

scene scene_of_world(const world *w, const NAME(mover_def) * def, float duration)
{
    double magnitude = vec_magnitude(narrow(w->level_origin));
    return (scene){.visit = visit_world,
                   .buries = buries,
                   .world = w,
                   .query = {.filter = def->filter, .group = def->group, .ignore = def->ignore},
                   .duration = duration,
                   .magnitude = w->level != NULL ? magnitude + w->level->magnitude : 0};
}
