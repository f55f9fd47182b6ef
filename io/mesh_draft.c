#include "mesh_draft.h"
#include "polygon.h"

#include <jansson.h>
#include <stdlib.h>

carom_status offer_name(mesh_draft *mesh, span name, bool *is_chosen)
{
    const carom_load_def *def = mesh->def;
    *is_chosen = *is_chosen || def->object_count == 0;
    if (def->object_count == 0 || name.length == 0)
        return CAROM_OK;
    for (size_t i = 0; i < def->object_count; i++)
        if (strlen(def->objects[i]) == name.length && starts_with(name, def->objects[i]))
            *is_chosen = true;
    if (!mesh->known_names)
        mesh->known_names = json_object();
    if (json_object_setn_new_nocheck(mesh->known_names, name.start, name.length, json_null()) != 0)
        return refuse(mesh->level->input, CAROM_ERROR_OUT_OF_MEMORY);
    return CAROM_OK;
}

carom_status add_corner(mesh_draft *mesh, uint32_t vertex)
{
    const level_draft *level = mesh->level;
    if (mesh->corners.count == CAROM_MAX_FACE_CORNERS)
        return past_limit(level->input, level->line, "a face has more corners than the limit of %d",
                          CAROM_MAX_FACE_CORNERS);
    return check_memory(level, append_item(&mesh->corners, &vertex, sizeof vertex));
}

/// Names are the only text of a mesh that is passed on, so only they must be UTF-8.
static carom_status tag_object(mesh_draft *mesh)
{
    span name = mesh->name;
    size_t known_count = mesh->level->names.count;
    carom_status status = add_name(mesh->level, name, &mesh->tag);
    if (status != CAROM_OK || mesh->tag < known_count)
        return status;
    size_t length = measure_text(name.start, name.length);
    if (length < name.length)
        return malformed(mesh->level->input, mesh->name_line,
                         "the name \"%.*s\" is not in UTF-8: rename it, or save the file as UTF-8",
                         QUOTED(name));
    return check_memory(mesh->level, length != SIZE_MAX);
}

carom_status end_face(mesh_draft *mesh)
{
    size_t count = mesh->corners.count;
    mesh->corners.count = 0;
    if (count < 3 || !mesh->is_chosen)
        return CAROM_OK;
    carom_status status = mesh->tag == CAROM_NO_INDEX ? tag_object(mesh) : CAROM_OK;
    surface_traits traits = {0, CAROM_CATEGORY_WALL, mesh->tag};
    return status == CAROM_OK ? add_polygon(mesh->level, mesh->corners.items, count, traits)
                              : status;
}

static carom_status refuse_unknown_object(const mesh_draft *mesh, const char *wanted)
{
    name_listing known = {0};
    for (void *entry = json_object_iter(mesh->known_names); entry;
         entry = json_object_iter_next(mesh->known_names, entry))
        list_name(&known, json_object_iter_key(entry));
    return malformed(mesh->level->input, 0, "no object is named \"%.60s\"; %s%s", wanted,
                     known.length ? "the objects are " : "the file names none", known.text);
}

carom_status finish_mesh(mesh_draft *mesh, carom_status status)
{
    const carom_load_def *def = mesh->def;
    for (size_t i = 0; i < def->object_count && status == CAROM_OK; i++)
        if (!json_object_get(mesh->known_names, def->objects[i]))
            status = refuse_unknown_object(mesh, def->objects[i]);
    if (status == CAROM_OK && mesh->level->file.surface_count == 0)
        status = malformed(mesh->level->input, 0, "%s no triangles",
                           def->object_count ? "the chosen objects have" : "the file has");
    json_decref(mesh->known_names);
    free(mesh->corners.items);
    return status;
}
