// Lists of the bodies that a shape or a region overlaps.
#include "region/region.h"
#include "world/scan.h"

/// The lowest ids so far, as a heap with the highest on top.
typedef struct {
    carom_body *ids;
    size_t capacity, count;
} id_list;

static void sink(carom_body *ids, size_t count, carom_body id)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && ids[child + 1] > ids[child];
        if (ids[child] <= id)
            break;
        ids[hole] = ids[child];
        hole = child;
    }
    ids[hole] = id;
}

static void list_id(id_list *list, carom_body id)
{
    size_t hole = list->count++;
    if (hole < list->capacity) {
        for (; hole > 0 && list->ids[(hole - 1) / 2] < id; hole = (hole - 1) / 2)
            list->ids[hole] = list->ids[(hole - 1) / 2];
        list->ids[hole] = id;
    } else if (list->capacity > 0 && id < list->ids[0]) {
        sink(list->ids, list->capacity, id);
    }
}

/// Sorts the list, and returns its whole length.
static size_t close_list(id_list *list)
{
    for (size_t left = min_size(list->count, list->capacity); left-- > 1;) {
        carom_body last = list->ids[left];
        list->ids[left] = list->ids[0];
        sink(list->ids, left, last);
    }
    return list->count;
}

typedef struct {
    const world *world;
    id_list list;
    uint32_t mask;
    core core;
    double radius;
    dvec position;
    dvec offset;  ///< From the body in hand.
    bool touches; ///< That body.
} shape_overlap;

static void touch_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)index;
    shape_overlap *o = context;
    core face = core_of_surface(f);
    if ((f->category & o->mask) != 0 &&
        core_separation(&o->core, &face, o->offset).distance <= o->radius) {
        o->touches = true;
        *limit = -1;
    }
}

static bool is_in_solid_matter(const detail *d, dvec offset)
{
    bool open = true;
    NAME(level_is_open)(d->level, to_level(d, offset).point, &open);
    return !open;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void overlap_body(void *context, const world_part *part, double *limit)
{
    (void)limit;
    shape_overlap *o = context;
    const detail *d = part->owner.detail;
    o->offset = dvec_subtract(o->position, part->owner.origin);
    if (d->level != NULL) {
        o->touches = false;
        visit_surfaces(d, o->offset, (dvec){0}, core_reach(&o->core) + o->radius, 1, touch_surface,
                       o);
        o->touches =
            o->touches || ((o->mask & 1) != 0 &&
                           is_in_solid_matter(d, dvec_add(o->offset, core_inner_point(&o->core))));
    } else {
        o->touches = core_separation(&o->core, &d->core, o->offset).distance <=
                     o->radius + radius_of(o->world, part->owner.body);
    }
    if (o->touches)
        list_id(&o->list, part->owner.body->id);
}

carom_status NAME(world_query_shape)(const world *w, const NAME(shape) * shape, NAME(pose) pose,
                                     const carom_query_def *given, carom_body *ids, size_t capacity,
                                     size_t *count)
{
    carom_query_def query;
    TRY(read_query(w, given, &query));
    if (count == NULL || (ids == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    TRY(check_posed(shape, pose));
    shape_overlap o = {.world = w,
                       .list.capacity = capacity,
                       .mask = query.filter.mask,
                       .core = core_of_shape(shape, pose.rotation),
                       .radius = shape->radius,
                       .position = widen(pose.position)};
    o.list.ids = ids;
    bounds box = box_at(bounds_grow(core_bounds(&o.core), shape->radius), pose.position);
    scan_bodies(w, &query, box, (dvec){0}, &(double){1}, overlap_body, &o);
    *count = close_list(&o.list);
    return CAROM_OK;
}

carom_status NAME(world_query_point)(const world *w, vec point, const carom_query_def *query,
                                     carom_body *ids, size_t capacity, size_t *count)
{
    NAME(shape) dot = NAME(ball)(0);
    return NAME(world_query_shape)(w, &dot, (NAME(pose)){.position = point}, query, ids, capacity,
                                   count);
}

typedef struct {
    const region *region;
    id_list list;
} region_overlap;

static bool is_outside(const region *r, const placed *p)
{
    vec position = narrow(p->origin);
    if (!p->body->is_shaped)
        return region_place_ball(r, position, p->body->extent) == CAROM_OUTSIDE;
    for (size_t k = 0; k < region_plane_count(r); k++) {
        plane side = region_plane(r, k);
        dvec deepest = core_support(&p->detail->core, dvec_scale(widen(side.normal), -1));
        if (plane_height(side, position) + dvec_dot(deepest, widen(side.normal)) >
            p->detail->radius)
            return true;
    }
    return region_place_box(r, box_at(p->detail->box, position)) == CAROM_OUTSIDE;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void place_in_region(void *context, const world_part *part, double *limit)
{
    (void)limit;
    region_overlap *o = context;
    if (part->owner.detail->level == NULL && !is_outside(o->region, &part->owner))
        list_id(&o->list, part->owner.body->id);
}

carom_status NAME(world_query_region)(const world *w, const region *r, const carom_query_def *given,
                                      carom_body *ids, size_t capacity, size_t *count)
{
    carom_query_def query;
    TRY(read_query(w, given, &query));
    if (r == NULL || count == NULL || (ids == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    region_overlap o = {r, {.capacity = capacity}};
    o.list.ids = ids;
    scan_bodies(w, &query, region_bounds(r), (dvec){0}, &(double){1}, place_in_region, &o);
    *count = close_list(&o.list);
    return CAROM_OK;
}
