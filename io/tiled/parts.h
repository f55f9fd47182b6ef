// Reading the parts of a map that may lie in other files: tilesets, objects and their templates.
#pragma once

#include "map.h"

typedef struct {
    job *job;
    struct json_t *known; // Leads from a file's path, and from each way to it, into `contents`.
    growing_list contents;
    int depth;
} library;

#define release_library NAME(release_library)
void release_library(library *lib);

typedef const void *part_reader(library *lib, const node *root);

/// What `read` makes of the `kind` of file at `path`, which is relative to the file that holds
/// `from`. Each file is read once. Null after a fault.
#define fetch_part NAME(fetch_part)
const void *fetch_part(library *lib, const node *from, const char *path, const char *kind,
                       part_reader *read);

/// Of a map or a template.
#define read_tilesets NAME(read_tilesets)
gid_table read_tilesets(library *lib, const node *owner);

#define read_objects NAME(read_objects)
object_list read_objects(library *lib, const node *group, const gid_table *tilesets);
