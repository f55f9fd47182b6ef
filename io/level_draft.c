#include "level_draft.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

bool append_items(growing_list *list, const void *items, size_t count, size_t item_size)
{
    if (count > list->capacity - list->count) {
        size_t capacity = list->capacity + (count > list->capacity ? count : list->capacity) + 16;
        void *moved =
            capacity <= SIZE_MAX / item_size ? realloc(list->items, capacity * item_size) : NULL;
        if (!moved)
            return false;
        *list = (growing_list){moved, list->count, capacity};
    }
    if (count > 0)
        memcpy((char *)list->items + list->count * item_size, items, count * item_size);
    list->count += count;
    return true;
}

carom_status check_counts(const source *input, size_t line, uint64_t vertices, uint64_t surfaces)
{
    if (surfaces > CAROM_MAX_SURFACES)
        return past_limit(input, line, "more surfaces than the limit of %zu", CAROM_MAX_SURFACES);
    if (vertices > 3 * CAROM_MAX_SURFACES)
        return past_limit(input, line, "more vertices than the limit of %zu",
                          3 * CAROM_MAX_SURFACES);
    return CAROM_OK;
}

level_draft *begin_level(const source *input, uint32_t dimensions)
{
    level_draft *level = calloc(1, sizeof *level);
    if (level) {
        level->input = input;
        level->file.dimensions = dimensions;
        level->file.def = carom_level_def_default();
        level->file.up = (carom3_vec){0, 1, 0};
    }
    return level;
}

static carom_status check_point(const level_draft *level, const float *coordinates)
{
    for (uint32_t axis = 0; axis < level->file.dimensions; axis++)
        if (!(fabsf(coordinates[axis]) <= CAROM_MAX_MAGNITUDE))
            return malformed(level->input, level->line,
                             "a point's %c is %g, but must be finite and within ±1e15", "xyz"[axis],
                             coordinates[axis]);
    return CAROM_OK;
}

carom_status add_vertex(level_draft *level, const float *coordinates)
{
    carom_status status = check_point(level, coordinates);
    if (status == CAROM_OK)
        status = check_counts(level->input, level->line, ++level->file.vertex_count, 0);
    if (status != CAROM_OK)
        return status;
    size_t size = level->file.dimensions * sizeof *coordinates;
    return check_memory(level, append_item(&level->coordinates, coordinates, size));
}

carom_status add_surface(level_draft *level, const uint32_t *corners, surface_traits traits)
{
    carom_status status = check_counts(level->input, level->line, 0, ++level->file.surface_count);
    if (status != CAROM_OK)
        return status;
    size_t size = level->file.dimensions * sizeof *corners;
    return check_memory(level,
                        append_item(&level->indices, corners, size) &&
                            append_item(&level->flags, &traits.flags, sizeof(uint32_t)) &&
                            append_item(&level->categories, &traits.category, sizeof(uint32_t)) &&
                            append_item(&level->tags, &traits.tag, sizeof(uint32_t)));
}

static char *copy_text(span text)
{
    char *copy = calloc(text.length + 1, 1);
    return copy ? memcpy(copy, text.start, text.length) : NULL;
}

static bool append_text(growing_list *list, span text)
{
    char *copy = copy_text(text);
    if (copy && append_item(list, &copy, sizeof copy))
        return true;
    free(copy);
    return false;
}

carom_status add_name(level_draft *level, span name, uint32_t *tag)
{
    if (!level->tags_by_name)
        level->tags_by_name = json_object();
    json_t *known = json_object_getn(level->tags_by_name, name.start, name.length);
    *tag = known ? (uint32_t)json_integer_value(known) : (uint32_t)level->names.count;
    if (known)
        return CAROM_OK;
    return check_memory(level,
                        append_text(&level->names, name) &&
                            json_object_setn_new_nocheck(level->tags_by_name, name.start,
                                                         name.length, json_integer(*tag)) == 0);
}

carom_status add_spawn(level_draft *level, const char *name, const float *coordinates)
{
    carom_status status = check_point(level, coordinates);
    if (status != CAROM_OK)
        return status;
    char *copy = copy_text(span_of(name));
    float z = level->file.dimensions == 3 ? coordinates[2] : 0;
    carom_spawn spawn = {copy, {coordinates[0], coordinates[1], z}};
    if (copy && append_item(&level->spawns, &spawn, sizeof spawn))
        return CAROM_OK;
    free(copy);
    return refuse(level->input, CAROM_ERROR_OUT_OF_MEMORY);
}

carom_status add_layer(level_draft *level, const char *name)
{
    return check_memory(level, append_text(&level->layers, span_of(name)));
}

carom_level_file *finish_level(level_draft *level)
{
    json_decref(level->tags_by_name);
    level->tags_by_name = NULL;
    level->input = NULL;

    carom_level_file *file = &level->file;
    file->vertices2 = file->dimensions == 2 ? level->coordinates.items : NULL;
    file->vertices3 = file->dimensions == 3 ? level->coordinates.items : NULL;
    file->indices = level->indices.items;
    file->def.flags = level->flags.items;
    file->def.categories = level->categories.items;
    file->def.tags = level->tags.items;
    file->names = level->names.items;
    file->name_count = level->names.count;
    file->spawns = level->spawns.items;
    file->spawn_count = level->spawns.count;
    file->layers = level->layers.items;
    file->layer_count = level->layers.count;
    return file;
}

static void release_texts(growing_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(((char **)list->items)[i]);
    free(list->items);
}

void carom_level_file_destroy(carom_level_file *file)
{
    level_draft *level = (level_draft *)file;
    if (!level)
        return;
    free(level->coordinates.items);
    free(level->indices.items);
    free(level->flags.items);
    free(level->categories.items);
    free(level->tags.items);
    release_texts(&level->names);
    release_texts(&level->layers);
    for (size_t i = 0; i < level->spawns.count; i++)
        free((void *)((carom_spawn *)level->spawns.items)[i].name);
    free(level->spawns.items);
    json_decref(level->tags_by_name);
    free(level);
}
