// Finds the external tilesets and templates, and reads each once.
#include "parts.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

// A map, a template, its tileset and a template in that make four.
enum { MAX_CHAIN = 16 };

void release_library(library *lib)
{
    json_decref(lib->known);
    free(lib->contents.items);
}

/// Where the content that `key` leads to is kept, or null. The content is null while it is read.
static const void **find_known(const library *lib, const char *key)
{
    const json_t *index = json_object_get(lib->known, key);
    return index ? (const void **)lib->contents.items + json_integer_value(index) : NULL;
}

static size_t remember(library *lib, const char *key, const void *content)
{
    size_t index = lib->contents.count;
    if (!lib->known)
        lib->known = json_object();
    if (push(lib->job, &lib->contents, content))
        had_memory(lib->job, json_object_set_new_nocheck(lib->known, key,
                                                         json_integer((json_int_t)index)) == 0);
    return index;
}

/// The caller frees the key.
static char *make_key(job *j, const char *kind, const char *holder, const char *path)
{
    size_t size = strlen(kind) + strlen(holder) + strlen(path) + 3;
    char *key = borrow(j, size, 1);
    if (key)
        snprintf(key, size, "%s\1%s\1%s", kind, holder, path);
    return key;
}

static const void *read_new_part(library *lib, const char *key, const source *file,
                                 const char *kind, part_reader *read)
{
    size_t index = remember(lib, key, NULL);
    const node *root = parse_document(lib->job, file, kind);
    if (!root)
        return NULL;
    lib->depth++;
    const void *content = read(lib, root);
    lib->depth--;
    return ((const void **)lib->contents.items)[index] = content;
}

static const void *read_part(library *lib, place from, const source *file, const char *kind,
                             part_reader *read)
{
    job *j = lib->job;
    char *true_path = realpath(file->name, NULL);
    char *key = make_key(j, kind, "", true_path ? true_path : file->name);
    const void **known = key ? find_known(lib, key) : NULL, *content = known ? *known : NULL;
    if (known && !content)
        fault(j, from, "the %s \"%.400s\" includes itself", kind, file->name);
    else if (lib->depth == MAX_CHAIN)
        too_much(j, from, "files include each other deeper than the limit of %d", MAX_CHAIN);
    else if (key && !known)
        content = read_new_part(lib, key, file, kind, read);
    free(key);
    free(true_path);
    return content;
}

static bool open_part(job *j, place from, const char *path, source *file)
{
    char *portable = borrow(j, strlen(path), 1);
    if (!portable)
        return false;
    for (size_t i = 0; path[i]; i++)
        portable[i] = (char)(path[i] == '\\' ? '/' : path[i]);
    source holder = {.name = from.file, .error = j->level->input->error};
    j->status = read_companion(&holder, j->def, portable, file);
    free(portable);
    if (!going(j) && holder.error && same(holder.error->file, from.file))
        holder.error->line = from.line;
    return going(j);
}

const void *fetch_part(library *lib, const node *from, const char *path, const char *kind,
                       part_reader *read)
{
    job *j = lib->job;
    char *key = going(j) ? make_key(j, kind, from->where.file, path) : NULL;
    const void **known = key ? find_known(lib, key) : NULL, *content = known ? *known : NULL;
    source file;
    if (key && !known && open_part(j, from->where, path, &file)) {
        content = read_part(lib, from->where, &file, kind, read);
        release_companion(&file);
        remember(lib, key, content);
    }
    free(key);
    return going(j) ? content : NULL;
}
