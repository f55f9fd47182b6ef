// Copies the nodes of a glTF's default scene, and the triangles of their meshes.
#include "gltf.h"
#include "scene.h"

#include <stdlib.h>

enum { TRIANGLES = 4, TRIANGLE_FAN = 6 }; // The modes below are points and lines.

/// A node that waits to be copied.
typedef struct {
    json_int_t index;
    json_t *siblings; // The new array of children that it joins.
    size_t depth;
} queued_node;

static carom_status copy_primitive(gltf_copy *copy, json_int_t mesh, json_t *primitive,
                                   json_t *primitives)
{
    json_int_t mode = TRIANGLES, positions = GLTF_ABSENT, indices = GLTF_ABSENT, unused;
    if (json_unpack(primitive, "{s:{s?I}, s?I, s?I}", "attributes", "POSITION", &positions,
                    "indices", &indices, "mode", &mode) != 0 ||
        mode < 0 || mode > TRIANGLE_FAN)
        return malformed_item(copy, "meshes", mesh, "%s", "has a primitive that is not valid glTF");
    if (mode < TRIANGLES || positions == GLTF_ABSENT)
        return CAROM_OK;
    copied_accessor vertices;
    carom_status status = copy_positions(copy, positions, &vertices);
    copied_accessor corners = vertices;
    if (status == CAROM_OK && indices != GLTF_ABSENT)
        status = copy_indices(copy, indices, vertices.count, &corners);
    if (status != CAROM_OK)
        return status;

    json_int_t triangles =
        mode == TRIANGLES || corners.count < 3 ? corners.count / 3 : corners.count - 2;
    copy->vertex_count += (uint64_t)vertices.count;
    copy->triangle_count += (uint64_t)triangles;
    status = check_counts(copy->input, 0, copy->vertex_count, copy->triangle_count);
    if (status != CAROM_OK || triangles == 0)
        return status;
    json_t *made =
        indices == GLTF_ABSENT
            ? json_pack("{s:I, s:{s:I}}", "mode", mode, "attributes", "POSITION", vertices.index)
            : json_pack("{s:I, s:{s:I}, s:I}", "mode", mode, "attributes", "POSITION",
                        vertices.index, "indices", corners.index);
    return append_copy(copy, primitives, made, &unused);
}

/// Gives the new index of a mesh, copying it the first time.
static carom_status copy_mesh(gltf_copy *copy, json_int_t mesh, json_t *primitives,
                              json_int_t *index)
{
    *index = recall(copy, 'm', mesh);
    if (*index != GLTF_ABSENT)
        return CAROM_OK;
    json_t *made = json_pack("{s:[]}", "primitives");
    carom_status status = append_copy(copy, copy->meshes, made, index);
    for (size_t i = 0; i < json_array_size(primitives) && status == CAROM_OK; i++)
        status = copy_primitive(copy, mesh, json_array_get(primitives, i),
                                json_object_get(made, "primitives"));
    return status == CAROM_OK ? remember(copy, 'm', mesh, *index) : status;
}

static bool is_morphed(json_t *weights)
{
    for (size_t i = 0; i < json_array_size(weights); i++)
        if (json_number_value(json_array_get(weights, i)) != 0)
            return true;
    return false;
}

static carom_status set_member(const gltf_copy *copy, json_t *made, const char *key, json_t *value)
{
    return json_object_set_new(made, key, value) == 0
               ? CAROM_OK
               : refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
}

/// A node with no name takes its mesh's.
static carom_status attach_mesh(gltf_copy *copy, json_int_t node, json_t *made, const char **name)
{
    json_int_t mesh = GLTF_ABSENT, index;
    json_t *own_weights = NULL, *weights = NULL, *instances = NULL, *primitives = NULL;
    const char *mesh_name = "";
    carom_status status =
        unpack_item(copy, "nodes", node, "{s?I, s?o, s?{s?o}}", "mesh", &mesh, "weights",
                    &own_weights, "extensions", "EXT_mesh_gpu_instancing", &instances);
    if (status != CAROM_OK || mesh == GLTF_ABSENT)
        return status;
    status = unpack_item(copy, "meshes", mesh, "{s:o, s?o, s?s}", "primitives", &primitives,
                         "weights", &weights, "name", &mesh_name);
    if (status != CAROM_OK)
        return status;
    if (instances)
        return malformed_item(copy, "nodes", node, "%s",
                              "uses EXT_mesh_gpu_instancing, which is not supported: export "
                              "without it");
    if (is_morphed(own_weights ? own_weights : weights))
        return malformed_item(copy, "nodes", node, "%s",
                              "has morph weights that are not 0: apply its shape keys");
    *name = **name ? *name : mesh_name;
    status = copy_mesh(copy, mesh, primitives, &index);
    return status == CAROM_OK ? set_member(copy, made, "mesh", json_integer(index)) : status;
}

/// assimp would take a malformed part of a transform for an absent one.
static carom_status copy_transform(gltf_copy *copy, json_int_t node, json_t *made)
{
    static const struct {
        const char *key;
        size_t size;
    } parts[] = {{"matrix", 16}, {"translation", 3}, {"rotation", 4}, {"scale", 3}};
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < sizeof parts / sizeof *parts && status == CAROM_OK; i++) {
        json_t *numbers = NULL;
        status = unpack_item(copy, "nodes", node, "{s?o}", parts[i].key, &numbers);
        if (!numbers)
            continue;
        size_t count = 0;
        while (json_is_number(json_array_get(numbers, count)))
            count++;
        if (count != parts[i].size || count != json_array_size(numbers))
            return malformed_item(copy, "nodes", node, "must have %zu numbers in its %s",
                                  parts[i].size, parts[i].key);
        status = set_member(copy, made, parts[i].key, json_incref(numbers));
    }
    return status;
}

/// Adds a node to the copy, and queues its children.
static carom_status add_node(gltf_copy *copy, json_t *children, size_t depth, growing_list *queue,
                             json_t **made, json_int_t *index)
{
    if (children && !json_is_array(children))
        return malformed(copy->input, 0, "a list of nodes is not an array");
    *made = json_pack("{s:[]}", "children");
    carom_status status = append_copy(copy, copy->nodes, *made, index);
    for (size_t i = 0; i < json_array_size(children) && status == CAROM_OK; i++) {
        json_t *child = json_array_get(children, i);
        if (!json_is_integer(child))
            return malformed(copy->input, 0, "a list of nodes holds what is not an index");
        queued_node next = {json_integer_value(child), json_object_get(*made, "children"),
                            depth + 1};
        if (!append_item(queue, &next, sizeof next))
            return refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
    }
    return status;
}

static carom_status copy_node(gltf_copy *copy, queued_node node, growing_list *queue)
{
    enum { MAX_NAME_BYTES = 1023 }; // All that assimp holds.
    if (node.depth > CAROM_MAX_NESTING)
        return refuse_nesting(copy->input);
    if (recall(copy, 'n', node.index) != GLTF_ABSENT)
        return malformed_item(copy, "nodes", node.index, "%s",
                              "contains itself or has two parents");
    json_t *children = NULL, *made = NULL;
    json_int_t index = 0, unused;
    const char *name = "";
    carom_status status =
        unpack_item(copy, "nodes", node.index, "{s?o, s?s}", "children", &children, "name", &name);
    if (status == CAROM_OK)
        status = add_node(copy, children, node.depth, queue, &made, &index);
    if (status == CAROM_OK)
        status = remember(copy, 'n', node.index, index);
    if (status == CAROM_OK)
        status = append_copy(copy, node.siblings, json_integer(index), &unused);
    if (status == CAROM_OK)
        status = copy_transform(copy, node.index, made);
    if (status == CAROM_OK)
        status = attach_mesh(copy, node.index, made, &name);
    if (status != CAROM_OK)
        return status;
    if (strlen(name) > MAX_NAME_BYTES)
        return past_limit(copy->input, 0, "a name is longer than the limit of %d bytes",
                          MAX_NAME_BYTES);
    return set_member(copy, made, "name",
                      *name ? json_string(name)
                            : json_sprintf("nodes[%lld]", (long long)node.index));
}

carom_status copy_scene(gltf_copy *copy)
{
    json_int_t scene = 0, index;
    if (json_array_size(json_object_get(copy->original, "scenes")) == 0)
        return malformed(copy->input, 0, "the file has no triangles, as it has no scene");
    if (json_unpack(copy->original, "{s?I}", "scene", &scene) != 0)
        return malformed(copy->input, 0, "\"scene\" is not an index");
    json_t *roots = NULL, *root;
    growing_list queue = {0};
    carom_status status = unpack_item(copy, "scenes", scene, "{s?o}", "nodes", &roots);
    if (status == CAROM_OK)
        status = add_node(copy, roots, 0, &queue, &root, &index);
    for (size_t i = 0; i < queue.count && status == CAROM_OK; i++)
        status = copy_node(copy, ((queued_node *)queue.items)[i], &queue);
    free(queue.items);
    return status;
}
