// A level being read. Whatever fails here has described its fault, against the limits of a level.
#pragma once

#include "text.h"

/// An array that grows. Starts as 0, and ends with `free(items)`.
typedef struct {
    void *items;
    size_t count, capacity;
} growing_list;

/// Returns false, and leaves the list as it was, if memory runs out.
#define append_items NAME(append_items)
bool append_items(growing_list *list, const void *items, size_t count, size_t item_size);

static inline bool append_item(growing_list *list, const void *item, size_t item_size)
{
    return append_items(list, item, 1, item_size);
}

typedef struct {
    /// First, so that the caller's pointer leads back here. Its vertex and surface counts are kept
    /// current. A reader sets `def.fill`, `open_on_right`, `map`, `solid_area` and `up` itself.
    carom_level_file file;
    const source *input;
    size_t line; // That a fault is blamed on. A reader of lines keeps it current.
    growing_list coordinates, indices, flags, categories, tags, names, spawns, layers;
    struct json_t *tags_by_name;
    char map[9];
} level_draft;

typedef struct {
    uint32_t flags, category, tag;
} surface_traits;

static inline carom_status check_memory(const level_draft *level, bool was_enough)
{
    return was_enough ? CAROM_OK : refuse(level->input, CAROM_ERROR_OUT_OF_MEMORY);
}

/// Refuses more than a level can hold.
#define check_counts NAME(check_counts)
carom_status check_counts(const source *input, size_t line, uint64_t vertices, uint64_t surfaces);

/// Null if memory runs out. `carom_level_file_destroy` releases a draft, finished or not.
#define begin_level NAME(begin_level)
level_draft *begin_level(const source *input, uint32_t dimensions);

#define finish_level NAME(finish_level)
carom_level_file *finish_level(level_draft *level);

/// Its index is the `file.vertex_count` from before the call.
#define add_vertex NAME(add_vertex)
carom_status add_vertex(level_draft *level, const float *coordinates);

#define add_surface NAME(add_surface)
carom_status add_surface(level_draft *level, const uint32_t *corners, surface_traits traits);

/// Gives the tag that leads back to `name`, the same one each time.
#define add_name NAME(add_name)
carom_status add_name(level_draft *level, span name, uint32_t *tag);

#define add_spawn NAME(add_spawn)
carom_status add_spawn(level_draft *level, const char *name, const float *coordinates);

#define add_layer NAME(add_layer)
carom_status add_layer(level_draft *level, const char *name);
