// What is nearest to a point, and the contacts of a shape.
#include "level/hit.h"
#include "shape/seams.h"
#include "world/scan.h"

typedef NAME(world_contact) world_contact;

static bool faces(const world_part *part, dvec inner_point)
{
    return part->surface == NULL ||
           surface_faces(part->surface, UINT32_MAX,
                         narrow(dvec_subtract(inner_point, part->owner.origin)));
}

static void name_part(const world *w, const world_part *part, world_contact *found)
{
    found->body = part->owner.body->id;
    found->user_data = user_data_of(w, found->body);
    found->surface = part->index;
    found->tag = part->surface != NULL ? part->surface->tag : 0;
}

typedef struct {
    const world *world;
    carom_filter filter;
    dvec point;
    world_part level; ///< Whose surfaces are being measured.
    double distance;  ///< Of the nearest so far, and at first the range.
    bool found;
    uint64_t key;
    world_contact nearest;
} nearest_part;

static void measure_part(nearest_part *s, const world_part *part)
{
    core dot = core_of_point((dvec){0}), other = core_of_world_part(part);
    separation apart = core_separation(&dot, &other, dvec_subtract(s->point, part->owner.origin));
    double radius = radius_of(s->world, part->owner.body), distance = apart.distance - radius;
    if (distance > s->distance ||
        (distance == s->distance && s->found && part_key(part) > s->key) || !faces(part, s->point))
        return;
    s->found = true;
    s->distance = distance;
    s->key = part_key(part);
    s->nearest.distance = (float)distance;
    s->nearest.point =
        narrow(dvec_add(part->owner.origin, dvec_add_scaled(apart.on_b, apart.normal, radius)));
    s->nearest.normal = without_negative_zeros(apart.normal);
    name_part(s->world, part, &s->nearest);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void measure_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)limit;
    nearest_part *s = context;
    s->level.index = index;
    s->level.surface = f;
    if ((f->category & s->filter.mask) != 0)
        measure_part(s, &s->level);
}

/// The level's own search says about how near it is. The surfaces there are then measured as they
/// lie in the world.
static void measure_level(nearest_part *s, const world_part *part)
{
    const detail *d = part->owner.detail;
    dvec offset = dvec_subtract(s->point, part->owner.origin);
    level_point local = to_level(d, offset);
    float range = (float)max_double(s->distance, 0) * (1 + 0x1p-20f) + local.slack;
    NAME(nearest) rough = {.found = false};
    NAME(level_find_nearest)
    (d->level, local.point, range > CAROM_MAX_MAGNITUDE ? INFINITY : range, &s->filter, &rough);
    s->level = *part;
    if (rough.found)
        visit_surfaces(d, offset, (dvec){0}, rough.distance * (1 + 0x1p-20) + local.slack, 1,
                       measure_surface, s);
}

static void measure_body(void *context, const world_part *part, double *range)
{
    nearest_part *s = context;
    double distance = dvec_length(dvec_subtract(s->point, part->owner.origin));
    if (part->ref.role != ROLE_GROUND &&
        distance * (1 - 0x1p-40) - part->owner.body->extent > s->distance)
        return;
    if (part->owner.detail->level != NULL)
        measure_level(s, part);
    else
        measure_part(s, part);
    *range = min_double(*range, max_double(s->distance, 0));
}

carom_status NAME(world_find_nearest)(const world *w, vec point, float range,
                                      const carom_query_def *given, world_contact *nearest,
                                      bool *found)
{
    carom_query_def query;
    TRY(read_query(w, given, &query));
    if (nearest == NULL || found == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(point));
    TRY(range == INFINITY ? CAROM_OK : check_radius(range));
    nearest_part s = {.world = w, .filter = query.filter, .point = widen(point), .distance = range};
    scan_nearest(w, &query, point, &(double){range}, measure_body, &s);
    *found = s.found;
    if (s.found)
        *nearest = s.nearest;
    return CAROM_OK;
}

typedef struct {
    const world *world;
    const carom_query_def *query;
    contact_list list;
    world_contact *contacts;
    size_t capacity;
} collision;

static void scan_around(collision *c, part_visitor *visit)
{
    scan_world(c->world, c->query, c->list.position, (dvec){0},
               core_reach(c->list.core) + c->list.radius, 1, visit, c);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void offer_part(void *context, const world_part *part, double *limit)
{
    (void)limit;
    collision *c = context;
    core other = core_of_world_part(part);
    if (faces(part, dvec_add(c->list.position, core_inner_point(c->list.core))))
        offer_obstacle(&c->list, part_key(part), &other, part->owner.origin,
                       radius_of(c->world, part->owner.body));
}

static void offer_parts(void *context, contact_list *list)
{
    (void)list;
    scan_around(context, offer_part);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void publish_part(void *context, const world_part *part, double *limit)
{
    (void)limit;
    collision *c = context;
    for (size_t k = 0; k < min_size(c->list.count, c->capacity); k++) {
        const manifold *m = &c->list.contacts[k].manifold;
        if (c->list.contacts[k].rank.key != part_key(part))
            continue;
        dvec sum = {0};
        for (size_t i = 0; i < m->count; i++)
            sum = dvec_add(sum, m->points[i].on_b);
        c->contacts[k] = (world_contact){.distance = (float)min_double(m->distance, 0),
                                         .point = narrow(dvec_scale(sum, 1.0 / (double)m->count)),
                                         .normal = without_negative_zeros(m->normal)};
        name_part(c->world, part, &c->contacts[k]);
    }
}

carom_status NAME(world_collide_shape)(const world *w, const NAME(shape) * shape, NAME(pose) pose,
                                       const carom_query_def *given, world_contact *contacts,
                                       size_t capacity, size_t *count)
{
    carom_query_def query;
    TRY(read_query(w, given, &query));
    if (count == NULL || (contacts == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    TRY(check_posed(shape, pose));
    core own = core_of_shape(shape, pose.rotation);
    collision c = {.world = w, .query = &query, .capacity = capacity};
    c.contacts = contacts;
    list_contacts(&c.list, &own, widen(pose.position), shape->radius, offer_parts, &c);
    if (c.list.count > 0)
        scan_around(&c, publish_part);
    *count = c.list.count;
    return CAROM_OK;
}
