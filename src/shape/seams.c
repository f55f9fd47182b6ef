#include "shape/seams.h"

// Normals whose cosine is above this are one plane's, bent by the rounding of its corners.
static const double same_normal = 1 - 0x1p-24;

// Surfaces meant to be flush differ by up to this many float roundings of the shape's coordinates.
static const double flush_in_roundings = 4;

static bool comes_before(contact_rank a, contact_rank b)
{
    return a.gap < b.gap || (a.gap == b.gap && a.key < b.key);
}

void offer_obstacle(contact_list *list, uint64_t key, const core *c, dvec origin, double radius)
{
    dvec offset = dvec_subtract(list->position, origin);
    separation s = core_separation(list->core, c, offset);
    double reach = list->radius + radius, tolerance = core_tolerance(list->core, c, offset, reach);
    contact_rank rank = {key, s.distance < reach - tolerance ? s.distance - reach : 0};
    if (s.distance > reach + tolerance || !comes_before(list->done, rank))
        return;
    size_t last = 0;
    for (size_t k = 0; k < list->waiting; k++) {
        if (list->batch[k].rank.key == key)
            return;
        last = comes_before(list->batch[last].rank, list->batch[k].rank) ? k : last;
    }
    if (list->waiting < CONTACT_BATCH)
        last = list->waiting++;
    else if (comes_before(list->batch[last].rank, rank))
        return;
    s.distance = rank.gap + reach;
    list->batch[last] = (obstacle_contact){rank, *c, origin, radius, s, {.count = 0}};
}

static void find_points(const contact_list *list, obstacle_contact *c)
{
    double reach = list->radius + c->radius;
    dvec offset = dvec_subtract(list->position, c->origin);
    manifold *m = &c->manifold;
    *m = core_manifold(list->core, &c->core, offset, &c->separation, reach);
    m->distance -= reach;
    dvec shift = dvec_add_scaled(c->origin, m->normal, c->radius);
    for (contact_point *p = m->points; p < m->points + m->count; p++)
        *p = (contact_point){dvec_add(p->on_b, shift), p->distance - reach};
}

static bool lies_under(const manifold *m, const manifold *cover, double slack)
{
    for (size_t k = 0; k < m->count; k++)
        if (dvec_dot(dvec_subtract(m->points[k].on_b, cover->points[0].on_b), cover->normal) >
            slack)
            return false;
    return true;
}

/// Whether `cover` accounts for a contact. One that it hides in part, or is flush with, is turned
/// the way in which it would still push once the shape is out of `cover`.
static bool is_covered(const contact_list *list, obstacle_contact *c, const manifold *cover)
{
    if (!lies_under(&c->manifold, cover, list->slack))
        return false;
    dvec offset = dvec_subtract(list->position, c->origin);
    dvec lifted = dvec_add_scaled(offset, cover->normal, -cover->distance);
    separation s = core_separation(list->core, &c->core, lifted);
    bool cleared = s.distance >= list->radius + c->radius - list->slack;
    if (!cleared || dvec_dot(s.normal, cover->normal) > same_normal) {
        s.distance = core_gap_along(list->core, &c->core, offset, s.normal);
        c->separation = s;
        find_points(list, c);
    }
    return cleared;
}

static void judge(contact_list *list, obstacle_contact *c)
{
    find_points(list, c);
    for (size_t k = 0; k < list->count; k++) {
        manifold *cover = &list->contacts[k].manifold;
        if (!is_covered(list, c, cover))
            continue;
        if (list->core->kind != CORE_POINT &&
            dvec_dot(cover->normal, c->manifold.normal) > same_normal)
            manifold_merge(cover, &c->manifold);
        return;
    }
    // A ghost that is as deep as its cover may have come first.
    size_t kept = 0;
    for (size_t k = 0; k < list->count; k++) {
        obstacle_contact earlier = list->contacts[k];
        if (earlier.rank.gap < c->rank.gap - list->slack ||
            !is_covered(list, &earlier, &c->manifold))
            list->contacts[kept++] = list->contacts[k];
    }
    // Turning a contact can deepen it, so its place is not always the last.
    size_t place = kept;
    for (; place > 0 && c->manifold.distance < list->contacts[place - 1].manifold.distance; place--)
        list->contacts[place] = list->contacts[place - 1];
    list->contacts[place] = *c;
    list->count = kept + 1;
}

static void judge_batch(contact_list *list)
{
    while (list->waiting > 0 && list->count < CAROM_MAX_CONTACTS) {
        obstacle_contact *first = list->batch;
        for (size_t k = 1; k < list->waiting; k++)
            first = comes_before(list->batch[k].rank, first->rank) ? &list->batch[k] : first;
        list->done = first->rank;
        judge(list, first);
        *first = list->batch[--list->waiting];
    }
}

void list_contacts(contact_list *list, const core *c, dvec position, double radius,
                   obstacle_source *source, void *context)
{
    list->core = c;
    list->position = position;
    list->radius = radius;
    list->slack = flush_in_roundings * FLT_EPSILON *
                  (vec_magnitude(narrow(position)) + c->magnitude + radius);
    list->count = list->waiting = 0;
    list->done = (contact_rank){0, -INFINITY};
    for (bool more = true; more && list->count < CAROM_MAX_CONTACTS;) {
        source(context, list);
        more = list->waiting == CONTACT_BATCH;
        judge_batch(list);
    }
}
