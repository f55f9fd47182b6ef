// What the readers of meshes share: faces of any shape, and the objects that they belong to.
#pragma once

#include "level_draft.h"

typedef struct {
    level_draft *level;
    const carom_load_def *def;
    struct json_t *known_names; // Kept only if the def chooses objects.
    growing_list corners;       // Of the face being read.

    // The object being read.
    span name;
    size_t name_line;
    uint32_t tag; // `CAROM_NO_INDEX` until it has a face.
    bool is_chosen;
} mesh_draft;

static inline mesh_draft begin_mesh(level_draft *level, const carom_load_def *def)
{
    return (mesh_draft){.level = level,
                        .def = def,
                        .name = {"", 0},
                        .tag = CAROM_NO_INDEX,
                        .is_chosen = def->object_count == 0};
}

/// Releases the draft. If the reader's `status` is good, refuses a choice of an object that the
/// file lacks, or a mesh with no triangles.
#define finish_mesh NAME(finish_mesh)
carom_status finish_mesh(mesh_draft *mesh, carom_status status);

/// Notes that the file has this name, and sets `*is_chosen` if the def chooses it, or everything.
/// Never clears it, so that what contains an object can choose it too.
#define offer_name NAME(offer_name)
carom_status offer_name(mesh_draft *mesh, span name, bool *is_chosen);

/// The faces that follow lead back to `name`, which must last until they are added.
static inline void begin_object(mesh_draft *mesh, span name, bool is_chosen)
{
    mesh->name = name;
    mesh->name_line = mesh->level->line;
    mesh->is_chosen = is_chosen;
    mesh->tag = CAROM_NO_INDEX;
}

/// Adds a vertex that the level already has to the face being read.
#define add_corner NAME(add_corner)
carom_status add_corner(mesh_draft *mesh, uint32_t vertex);

/// Adds the face as triangles that keep its winding, if its object is chosen. A point or a line
/// adds nothing.
#define end_face NAME(end_face)
carom_status end_face(mesh_draft *mesh);
