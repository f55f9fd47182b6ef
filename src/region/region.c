// Making a region of planes, and reading it back.
#include "region/planes.h"

static vec round_normal(dvec normal, double length)
{
    return narrow(dvec_scale(normal, 1 / length));
}

carom_status add_plane(plane_list *list, dvec normal, double offset)
{
    // A normal that is already a rounded unit is kept, so that a region's planes make it again.
    double length = dvec_length(normal);
    if (fabs(length - 1) <= 0x1p-24)
        length = 1;
    double reach = DIM * (double)CAROM_MAX_MAGNITUDE * length;
    if (offset < -reach)
        return CAROM_ERROR_EMPTY_REGION;
    if (offset < reach)
        list->planes[list->count++] =
            (plane){round_normal(normal, length), to_float(offset / length)};
    return CAROM_OK;
}

void add_plane_through(plane_list *list, dvec normal, dvec point)
{
    // Rounding outwards keeps a box of no thickness from turning inside out.
    vec rounded = round_normal(normal, dvec_length(normal));
    list->planes[list->count++] = (plane){rounded, float_at_least(dvec_dot(widen(rounded), point))};
}

carom_status region_from_planes(const carom_region_def *given, const plane_list *list, region **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    carom_region_def def = carom_region_def_default();
    TRY(read_def(&def, sizeof def, given));
    if (carom_simd_name(def.simd) == NULL)
        return CAROM_ERROR_BAD_DEF;

    region made = {.kernels = pick_cull_kernels(def.simd), .plane_count = list->count};
    memcpy(made.planes, list->planes, list->count * sizeof(plane));
    if (region_is_empty(&made))
        return CAROM_ERROR_EMPTY_REGION;
    made.bounds = region_find_bounds(&made);

    heap h;
    TRY(heap_init(&h, def.allocator));
    region *r = region_clone(&h, &made);
    if (r == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    r->heap = h;
    *out = r;
    return CAROM_OK;
}

region *region_clone(heap *h, const region *r)
{
    region *copy = heap_allocate(h, 1, sizeof *copy);
    if (copy != NULL)
        *copy = *r;
    return copy;
}

carom_status NAME(region_create)(const carom_region_def *def, const plane *planes, size_t count,
                                 region **out)
{
    if (count > CAROM_MAX_REGION_PLANES)
        return CAROM_ERROR_TOO_MANY;
    if (planes == NULL && count > 0)
        return CAROM_ERROR_NULL;
    plane_list list = {0};
    for (size_t k = 0; k < count; k++) {
        TRY(check_vec(planes[k].normal));
        if (!isfinite(planes[k].offset))
            return CAROM_ERROR_NOT_FINITE;
        if (vec_magnitude(planes[k].normal) == 0)
            return CAROM_ERROR_DEGENERATE;
        TRY(add_plane(&list, widen(planes[k].normal), planes[k].offset));
    }
    return region_from_planes(def, &list, out);
}

void NAME(region_destroy)(region *r)
{
    if (r != NULL)
        heap_release(&r->heap, r);
}

carom_status NAME(region_get_planes)(const region *r, plane *planes, size_t capacity, size_t *count)
{
    if (r == NULL || count == NULL || (planes == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < min_size(capacity, r->plane_count); k++)
        planes[k] = r->planes[k];
    *count = r->plane_count;
    return CAROM_OK;
}

carom_status NAME(region_get_bounds)(const region *r, bounds *box)
{
    if (r == NULL || box == NULL)
        return CAROM_ERROR_NULL;
    *box = r->bounds;
    return CAROM_OK;
}
