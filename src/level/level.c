// Making a level, and reading back what it was made from.
#include "level/level.h"

static carom_status check_level_def(const carom_level_def *def)
{
    bool known = (unsigned)def->fill <= CAROM_LEVEL_SOLID &&
                 (unsigned)def->split <= CAROM_SPLIT_IN_HALF && carom_simd_name(def->simd) != NULL;
    return known ? CAROM_OK : CAROM_ERROR_BAD_DEF;
}

static carom_status check_surfaces(const vec *vertices, size_t vertex_count,
                                   const uint32_t *indices, size_t count)
{
    if (count > CAROM_MAX_SURFACES)
        return CAROM_ERROR_TOO_MANY;
    if (count > 0 && (vertices == NULL || indices == NULL))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < DIM * count; k++) {
        if (indices[k] >= vertex_count)
            return CAROM_ERROR_BAD_INDEX;
        TRY(check_vec(vertices[indices[k]]));
    }
    return CAROM_OK;
}

static carom_status check_flags(const uint32_t *flags, size_t count)
{
    for (size_t k = 0; flags != NULL && k < count; k++)
        if (flags[k] & ~(CAROM_SURFACE_ONE_WAY | CAROM_SURFACE_DISABLED))
            return CAROM_ERROR_BAD_DEF;
    return CAROM_OK;
}

static void copy_surfaces(level *l, surface *surfaces, const carom_level_def *def,
                          const vec *vertices, const uint32_t *indices)
{
    bounds box = bounds_empty();
    for (size_t i = 0; i < l->stats.surfaces; i++) {
        surface *s = &surfaces[i];
        s->flags = def->flags != NULL ? def->flags[i] : 0;
        s->category = def->categories != NULL ? def->categories[i] : 1;
        l->categories |= s->category;
        s->tag = def->tags != NULL ? def->tags[i] : 0;
        for (size_t k = 0; k < DIM; k++) {
            s->corners[k] = vertices[indices[DIM * i + k]];
            box = bounds_union(box, (bounds){s->corners[k], s->corners[k]});
        }
        l->hash += surface_term(i, s);
    }
    if (l->stats.surfaces > 0)
        level_set_bounds(l, box);
}

carom_status level_allocate(carom_allocator allocator, level **out)
{
    heap h;
    TRY(heap_init(&h, allocator));
    *out = heap_allocate(&h, 1, sizeof **out);
    if (*out == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    **out = (level){.heap = h};
    return CAROM_OK;
}

carom_status NAME(level_create)(const carom_level_def *given, const vec *vertices,
                                size_t vertex_count, const uint32_t *indices, size_t surface_count,
                                level **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    carom_level_def def = carom_level_def_default();
    TRY(read_def(&def, sizeof def, given));
    TRY(check_level_def(&def));
    TRY(check_surfaces(vertices, vertex_count, indices, surface_count));
    TRY(check_flags(def.flags, surface_count));
    level *l;
    TRY(level_allocate(def.allocator, &l));
    l->stats = (carom_level_stats){.surfaces = surface_count, .fill = def.fill};
    l->hash = hash_word(DIM, def.fill);

    surface *surfaces = heap_allocate(&l->heap, surface_count, sizeof(surface));
    if (surfaces != NULL)
        copy_surfaces(l, surfaces, &def, vertices, indices);
    if (surfaces == NULL || !tree_build(&l->heap, &l->tree, &def, surfaces, l->bounds, &l->stats)) {
        NAME(level_destroy)(l);
        return CAROM_ERROR_OUT_OF_MEMORY;
    }
    l->stats.bytes = l->heap.bytes;
    *out = l;
    return CAROM_OK;
}

void NAME(level_destroy)(level *l)
{
    if (l == NULL)
        return;
    tree_release(&l->heap, &l->tree);
    heap_release(&l->heap, l);
}

const carom_level_stats *NAME(level_get_stats)(const level *l) { return l ? &l->stats : NULL; }

uint64_t NAME(level_hash)(const level *l) { return l ? l->hash : 0; }

carom_status NAME(level_get_bounds)(const level *l, bounds *box)
{
    if (l == NULL || box == NULL)
        return CAROM_ERROR_NULL;
    *box = l->bounds;
    return CAROM_OK;
}

carom_status NAME(level_get_surface)(const level *l, uint32_t index, surface *out)
{
    if (l == NULL || out == NULL)
        return CAROM_ERROR_NULL;
    if (index >= l->stats.surfaces)
        return CAROM_ERROR_BAD_INDEX;
    *out = level_surface(l, index);
    return CAROM_OK;
}

static void enable_surface(level *l, uint32_t index, bool enabled)
{
    l->hash -= tree_term(&l->tree, index);
    tree_enable(&l->tree, index, enabled);
    l->hash += tree_term(&l->tree, index);
}

carom_status NAME(level_set_enabled)(level *l, const uint32_t *surfaces, size_t count, bool enabled)
{
    if (l == NULL || (surfaces == NULL && count > 0))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++)
        if (surfaces[k] >= l->stats.surfaces)
            return CAROM_ERROR_BAD_INDEX;
    for (size_t k = 0; k < count; k++)
        enable_surface(l, surfaces[k], enabled);
    l->revision++;
    return CAROM_OK;
}

carom_status NAME(level_is_open)(const level *l, vec point, bool *open)
{
    if (l == NULL || open == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(point));
    if (l->stats.fill == CAROM_LEVEL_OPEN)
        return CAROM_ERROR_NOT_CLOSED;
    *open = tree_locate(&l->tree, point) ==
            (l->stats.fill == CAROM_LEVEL_HOLLOW ? PLACE_ENCLOSED : PLACE_OUTSIDE);
    return CAROM_OK;
}
