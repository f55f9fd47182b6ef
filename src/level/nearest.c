// The point of a level that is nearest to another.
#include "level/hit.h"
#include "level/level.h"

static void describe_nearest(const surface *f, vec point, NAME(nearest) * nearest)
{
    dvec offset = surface_offset(f, widen(point)), contact = dvec_subtract(widen(point), offset);
    dvec face = face_towards(surface_front(f), surface_side(f, point));
    bool has_face = dvec_dot(face, face) > 0;
    dvec normal = unit_or(offset, has_face ? face : (dvec){.x = 1});
    nearest->found = true;
    nearest->distance = (float)dvec_length(offset);
    nearest->point = narrow(contact);
    nearest->normal = without_negative_zeros(normal);
    nearest->face_normal = without_negative_zeros(has_face ? face : normal);
    nearest->weights = surface_weights_at(f, contact);
    nearest->tag = f->tag;
}

carom_status NAME(level_find_nearest)(const level *l, vec point, float range,
                                      const carom_filter *filter, NAME(nearest) * nearest)
{
    if (l == NULL || nearest == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(point));
    if (range != INFINITY)
        TRY(check_radius(range));
    nearest_search s = {.centre = point,
                        .mask = mask_of(filter),
                        .distance_squared = (double)range * range,
                        .range = range,
                        .best = CAROM_NO_INDEX};
    tree_find_nearest(&l->tree, &s);
    *nearest = (NAME(nearest)){.distance = range, .surface = s.best};
    if (s.best != CAROM_NO_INDEX) {
        surface f = level_surface(l, s.best);
        describe_nearest(&f, point, nearest);
    }
    return CAROM_OK;
}
