// From a body's def to the records that a step reads.
#include "world/detail.h"

#include "region/region.h"

// A body thinner than this part of its extent is judged as if it were that thick, so that a flat
// one still has a margin to rest in and a pace at which to leave an overlap.
static const float least_girth = 1.0f / 32;

// What stops at an impact grips with this friction, which holds it on a slope of 88 degrees.
// More makes it so hard to push that what is caught between it and a kinematic body shoots out.
static const float grip = 32;

static detail blank_detail(void)
{
    body_def def = NAME(body_def_default)();
    return (detail){.core = core_of_shape(&def.shape, def.rotation),
                    .turn = turn_of(def.rotation),
                    .def = def,
                    .gone_at = INFINITY};
}

bool details_init(heap *h, detail_pool *pool, const level *ground)
{
    if (!array_reserve(h, &pool->list, FIRST_OWN_DETAIL))
        return false;
    detail *list = pool->list.items;
    list[PLAIN_DETAIL] = list[GROUND_DETAIL] = blank_detail();
    list[GROUND_DETAIL].previous_lively = list[GROUND_DETAIL].next_lively = GROUND_DETAIL;
    pool->list.count = FIRST_OWN_DETAIL;
    body_def def = list[GROUND_DETAIL].def;
    def.kind = CAROM_BODY_STATIC;
    def.level = ground;
    make_body(pool, GROUND_DETAIL, CAROM_NO_BODY, &def);
    return true;
}

bool details_reserve(heap *h, detail_pool *pool, size_t count)
{
    return array_reserve(h, &pool->list,
                         pool->list.count + count - min_size(count, pool->free_count));
}

uint32_t details_take(detail_pool *pool)
{
    uint32_t index = pool->first_free;
    if (index != 0) {
        pool->first_free = (uint32_t)pool->list.items[index].next;
        pool->free_count--;
    } else {
        index = (uint32_t)pool->list.count++;
    }
    pool->list.items[index] = pool->list.items[PLAIN_DETAIL];
    return index;
}

void details_mark_lively(detail_pool *pool, uint32_t index)
{
    detail *list = pool->list.items, *d = &list[index];
    if (d->next_lively != 0)
        return;
    d->previous_lively = list[GROUND_DETAIL].previous_lively;
    d->next_lively = GROUND_DETAIL;
    list[d->previous_lively].next_lively = list[GROUND_DETAIL].previous_lively = index;
}

static void count_in(detail_pool *pool, const detail *d)
{
    pool->drifters += d->drifts;
    pool->watching_scenery[role_for(&d->def)] += d->watches && d->is_scenery;
}

static void count_out(detail_pool *pool, const detail *d)
{
    pool->drifters -= d->drifts;
    pool->watching_scenery[role_for(&d->def)] -= d->watches && d->is_scenery;
}

void details_give_back(detail_pool *pool, uint32_t index)
{
    detail *list = pool->list.items, *d = &list[index];
    count_out(pool, d);
    if (d->next_lively != 0) {
        list[d->previous_lively].next_lively = d->next_lively;
        list[d->next_lively].previous_lively = d->previous_lively;
    }
    *d = (detail){.next = pool->first_free};
    pool->first_free = index;
    pool->free_count++;
}

carom_status check_material(const body_def *def)
{
    if (!(def->mass >= CAROM_MIN_MASS && def->mass <= CAROM_MAX_MAGNITUDE))
        return CAROM_ERROR_BAD_MASS;
    if (!(def->restitution >= 0 && def->restitution <= 1))
        return CAROM_ERROR_BAD_RESTITUTION;
    TRY(check_magnitude(def->friction));
    TRY(check_magnitude(def->damping));
    TRY(check_magnitude(def->gravity_scale));
    return def->friction < 0 || def->damping < 0 ? CAROM_ERROR_BAD_FRICTION : CAROM_OK;
}

carom_status check_body_def(body_def *def)
{
    if (def->parent != CAROM_NO_BODY) {
        TRY(check_vec(def->offset.position));
        TRY(check_rotation(def->offset.rotation));
        def->kind = CAROM_BODY_KINEMATIC;
        def->position = def->velocity = vec_splat(0);
        def->rotation = def->offset.rotation;
    } else {
        def->offset = (NAME(pose)){0};
    }
    def->is_sensor |= def->parent != CAROM_NO_BODY || def->region != NULL;
    if ((unsigned)def->kind > CAROM_BODY_KINEMATIC || (unsigned)def->response > CAROM_RESPONSE_PASS)
        return CAROM_ERROR_BAD_DEF;
    if ((def->level != NULL && def->is_sensor) ||
        ((def->level != NULL || def->region != NULL) && def->kind == CAROM_BODY_DYNAMIC))
        return CAROM_ERROR_BAD_KIND;
    TRY(check_shape(&def->shape));
    TRY(check_vec(def->position));
    TRY(check_rotation(def->rotation));
    TRY(check_vec(def->velocity));
    if (def->kind == CAROM_BODY_STATIC && vec_magnitude(def->velocity) > 0)
        return CAROM_ERROR_STATIC_BODY;
    return check_material(def);
}

static bool is_ball(const body_def *def)
{
    return def->shape.kind == CAROM_SHAPE_BALL && def->level == NULL && def->region == NULL;
}

static bool drifts(const body_def *def) { return def->damping != 0 || def->gravity_scale != 1; }

static bool has_rotation(const body_def *def)
{
    float parts[sizeof def->rotation / sizeof(float)];
    memcpy(parts, &def->rotation, sizeof parts);
    bool any = false;
    for (size_t k = 0; k < sizeof parts / sizeof *parts; k++)
        any |= parts[k] != 0;
    return any;
}

bool needs_detail(const body_def *def)
{
    return !is_ball(def) || has_rotation(def) || def->friction != 0 || drifts(def) ||
           def->response != CAROM_RESPONSE_BOUNCE || def->group != 0 || def->is_sensor ||
           def->reports_contacts || def->never_sleeps;
}

body_role role_for(const body_def *def)
{
    if (def->kind == CAROM_BODY_DYNAMIC)
        return ROLE_MOVING;
    if (!is_solid(def))
        return ROLE_GHOST;
    return def->kind == CAROM_BODY_STATIC ? ROLE_FIXED : ROLE_DRIVEN;
}

/// Boxes a level or a region that has these bounds before it is turned. Returns its extent.
static double box_turned(detail *d, bounds own)
{
    vec limit = vec_splat(4 * CAROM_MAX_MAGNITUDE);
    own = (bounds){vec_max(own.min, vec_scale(limit, -1)), vec_min(own.max, limit)};
    double extent = 0;
    d->box = bounds_empty();
    for (int corner = 0; corner < 1 << DIM; corner++) {
        dvec place;
        FOR_EACH_AXIS (k)
            DAXES(place)[k] = corner >> k & 1 ? AXES(own.max)[k] : AXES(own.min)[k];
        vec turned = narrow(turn_apply(&d->turn, place));
        d->box = bounds_union(d->box, (bounds){turned, turned});
        extent = max_double(extent, dvec_length(place));
    }
    d->box = bounds_grow(d->box, d->is_turned ? 4 * FLT_EPSILON * (float)extent : 0);
    return extent;
}

static bool turns_anything(const turn *t)
{
    bool any = false;
    FOR_EACH_AXIS (k) {
        dvec axis = {0};
        DAXES(axis)[k] = 1;
        any |= dvec_length(dvec_subtract(turn_apply(t, axis), axis)) > 0;
    }
    return any;
}

/// Returns the body's extent.
static float measure_form(detail *d, const body_def *def)
{
    bool is_convex = def->level == NULL && def->region == NULL;
    NAME(shape) shape = is_convex ? def->shape : NAME(ball)(0);
    d->turn = turn_of(def->rotation);
    d->is_turned = turns_anything(&d->turn);
    d->core = core_of_shape(&shape, def->rotation);
    d->inner = core_inner_point(&d->core);
    d->radius = shape.radius;
    d->box = bounds_grow(core_bounds(&d->core), d->radius);
    double extent =
        is_convex ? core_reach(&d->core) + d->radius
                  : box_turned(d, def->level ? def->level->bounds : region_bounds(def->region));
    d->girth = (float)max_double(core_thickness(&d->core) + d->radius, least_girth * extent);
    return is_ball(def) ? d->radius : (float)(extent * (1 + 4 * FLT_EPSILON));
}

body make_body(detail_pool *pool, uint32_t index, carom_body id, const body_def *def)
{
    bool is_dead = def->response == CAROM_RESPONSE_SLIDE || def->response == CAROM_RESPONSE_STOP;
    body b = {.id = id,
              .extent = def->shape.radius,
              .inverse_mass = def->kind == CAROM_BODY_DYNAMIC ? 1 / def->mass : 0,
              .restitution = is_dead ? 0 : def->restitution,
              .detail = index & 0x7FFFFFFF,
              .is_shaped = !is_ball(def),
              .filter = is_solid(def) ? filter_for(def) : (carom_filter){0, 0}};
    if (index == PLAIN_DETAIL)
        return b;
    detail *d = &pool->list.items[index];
    count_out(pool, d);
    d->def = *def;
    d->id = id;
    d->level = def->level;
    d->watches = !is_solid(def) || def->reports_contacts;
    d->drifts = drifts(def);
    d->is_scenery = def->kind == CAROM_BODY_STATIC && def->region == NULL;
    d->response = def->response;
    d->group = def->group;
    d->friction = def->response == CAROM_RESPONSE_STOP ? grip : def->friction;
    b.extent = measure_form(d, def);
    count_in(pool, d);
    if (d->level != NULL || (d->watches && !d->is_scenery))
        details_mark_lively(pool, index);
    return b;
}
