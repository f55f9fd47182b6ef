// A shape that stands still in a level: whether it touches, and where.
#include "level/shape_probe.h"
#include "shape/seams.h"

typedef struct {
    shape_probe probe;
    bool overlaps;
    contact_list *list;
} standing;

static void note_overlap(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)index;
    standing *s = context;
    const shape_probe *p = &s->probe;
    if (s->overlaps || !surface_faces(f, p->mask, p->centre))
        return;
    core c = core_of_surface(f);
    dvec offset = widen(p->position);
    s->overlaps = core_separation(&p->core, &c, offset).distance <=
                  p->radius + core_tolerance(&p->core, &c, offset, p->radius);
    if (s->overlaps)
        *limit = -1;
}

carom_status NAME(level_overlaps_shape)(const level *l, const NAME(shape) * shape, NAME(pose) pose,
                                        const carom_filter *filter, bool *overlaps)
{
    if (overlaps == NULL)
        return CAROM_ERROR_NULL;
    standing s = {.overlaps = false};
    TRY(probe_init(&s.probe, l, shape, pose, filter));
    probe_visit(&s.probe, vec_splat(0), 0, 0, note_overlap, &s);
    *overlaps = s.overlaps;
    return CAROM_OK;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor's signature.
static void offer_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)limit;
    const standing *s = context;
    if (!surface_faces(f, s->probe.mask, s->probe.centre))
        return;
    core c = core_of_surface(f);
    offer_obstacle(s->list, index, &c, (dvec){0}, 0);
}

static void offer_surfaces(void *context, contact_list *list)
{
    standing *s = context;
    s->list = list;
    probe_visit(&s->probe, vec_splat(0), 0, 0, offer_surface, s);
}

carom_status NAME(level_collide_shape)(const level *l, const NAME(shape) * shape, NAME(pose) pose,
                                       const carom_filter *filter, NAME(level_contact) * contacts,
                                       size_t capacity, size_t *count)
{
    TRY(check_list(l, contacts, capacity, count));
    standing s;
    TRY(probe_init(&s.probe, l, shape, pose, filter));
    contact_list list;
    list_contacts(&list, &s.probe.core, widen(pose.position), shape->radius, offer_surfaces, &s);
    *count = list.count;
    for (size_t k = 0; k < list.count && k < capacity; k++) {
        uint32_t index = (uint32_t)list.contacts[k].rank.key;
        NAME(manifold) m = manifold_publish(&list.contacts[k].manifold, (dvec){0}, 0, 0);
        contacts[k] = (NAME(level_contact)){m, index, level_surface(l, index).tag};
    }
    return CAROM_OK;
}
