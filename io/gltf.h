// glTF goes through assimp, but never as the file has it: assimp 5.2 misreads some files without a
// word, refuses others over a texture, and opens whatever a file names. So the triangles of the
// default scene are checked and copied into a GLB of their own, and assimp is given that.
#pragma once

#include "level_draft.h"

#include <jansson.h>

typedef struct {
    const source *input;
    const carom_load_def *def;
    json_t *original;
    span chunk; // The binary one of a GLB.

    // The copy: its arrays, and the one buffer that they use.
    json_t *nodes, *meshes, *accessors, *views;
    growing_list data;

    json_t *copied; // By the index of a buffer, where it is in `data`; of a mesh, its new index.
    uint64_t vertex_count, triangle_count;
} gltf_copy;

enum { GLTF_MAX_STRIDE = 252 };

/// Stands for a number that is absent.
#define GLTF_ABSENT ((json_int_t)-1)

/// Makes the GLB for assimp, which the caller frees whatever the status.
#define reduce_gltf NAME(reduce_gltf)
carom_status reduce_gltf(const source *input, const carom_load_def *def, growing_list *glb);

/// Finds an item of one of the original's arrays, and reads it as `json_unpack` does.
#define unpack_item NAME(unpack_item)
carom_status unpack_item(const gltf_copy *copy, const char *array, json_int_t index,
                         const char *format, ...);

#define malformed_item(copy, array, index, format, ...)                                            \
    malformed((copy)->input, 0, "%s[%lld] " format, array, (long long)(index), __VA_ARGS__)

/// Takes over `item`, which is null if memory ran out, and gives its index in `array`.
#define append_copy NAME(append_copy)
carom_status append_copy(const gltf_copy *copy, json_t *array, json_t *item, json_int_t *index);

/// Copies the default scene's nodes under a new root, which is node 0.
#define copy_scene NAME(copy_scene)
carom_status copy_scene(gltf_copy *copy);

typedef struct {
    json_int_t index, count;
} copied_accessor;

#define copy_positions NAME(copy_positions)
carom_status copy_positions(gltf_copy *copy, json_int_t accessor, copied_accessor *copied);

#define copy_indices NAME(copy_indices)
carom_status copy_indices(gltf_copy *copy, json_int_t accessor, json_int_t vertex_count,
                          copied_accessor *copied);

/// Finds where a buffer is in the copy's data, bringing it there the first time.
#define copy_buffer NAME(copy_buffer)
carom_status copy_buffer(gltf_copy *copy, json_int_t buffer, json_int_t *start, json_int_t *length);

/// What `remember` was told of an item, or `GLTF_ABSENT`.
#define recall NAME(recall)
json_int_t recall(const gltf_copy *copy, char kind, json_int_t index);

#define remember NAME(remember)
carom_status remember(gltf_copy *copy, char kind, json_int_t index, json_int_t value);
