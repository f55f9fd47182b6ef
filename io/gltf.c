// A glTF document as a whole: its container, its version and its extensions.
#include "gltf.h"
#include "formats.h"
#include "scene.h"

#include <math.h>
#include <stdlib.h>

enum { HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

carom_status unpack_item(const gltf_copy *copy, const char *array, json_int_t index,
                         const char *format, ...)
{
    json_t *items = json_object_get(copy->original, array);
    if (index < 0 || index >= (json_int_t)json_array_size(items))
        return malformed_item(copy, array, index, "%s", "is used, but does not exist");
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    int result =
        json_vunpack_ex(json_array_get(items, (size_t)index), &error, 0, format, arguments);
    va_end(arguments);
    if (result == 0)
        return CAROM_OK;
    return malformed_item(copy, array, index, "is not valid glTF: %s", error.text);
}

carom_status append_copy(const gltf_copy *copy, json_t *array, json_t *item, json_int_t *index)
{
    *index = (json_int_t)json_array_size(array);
    return json_array_append_new(array, item) == 0 ? CAROM_OK
                                                   : refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
}

json_int_t recall(const gltf_copy *copy, char kind, json_int_t index)
{
    json_int_t key[2] = {kind, index};
    json_t *value = json_object_getn(copy->copied, (char *)key, sizeof key);
    return value ? json_integer_value(value) : GLTF_ABSENT;
}

carom_status remember(gltf_copy *copy, char kind, json_int_t index, json_int_t value)
{
    json_int_t key[2] = {kind, index};
    if (json_object_setn_new_nocheck(copy->copied, (char *)key, sizeof key, json_integer(value)))
        return refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
    return CAROM_OK;
}

static bool take_chunk(span *rest, const char type[4], span *chunk)
{
    if (rest->length < CHUNK_HEADER_BYTES || memcmp(rest->start + 4, type, 4) != 0 ||
        read_u32(rest->start) > rest->length - CHUNK_HEADER_BYTES)
        return false;
    *chunk = (span){rest->start + CHUNK_HEADER_BYTES, read_u32(rest->start)};
    *rest = after(*rest, CHUNK_HEADER_BYTES + chunk->length);
    return true;
}

/// Some exporters pad the JSON with zeros, or outside its stated length, or not at all.
static carom_status split_glb(gltf_copy *copy, span *json)
{
    span rest = all_of(copy->input);
    if (rest.length < HEADER_BYTES || read_u32(rest.start + 8) > rest.length)
        return malformed(copy->input, 0, "the GLB is cut off: it is shorter than its header says");
    if (read_u32(rest.start + 4) != 2)
        return malformed(copy->input, 0, "GLB version %u is not supported: export glTF 2",
                         read_u32(rest.start + 4));
    rest = after(rest, HEADER_BYTES);
    if (!take_chunk(&rest, "JSON", json))
        return malformed(copy->input, 0,
                         "the GLB is damaged: its JSON chunk is missing or cut off");
    size_t padding = -json->length % 4;
    if (!take_chunk(&rest, "BIN", &copy->chunk) && padding <= rest.length) {
        rest = after(rest, padding);
        take_chunk(&rest, "BIN", &copy->chunk);
    }
    json->length = strnlen(json->start, json->length);
    return CAROM_OK;
}

/// Gives a new integer for a real that is whole, or else null. Queues an array or an object.
static json_t *visit_value(json_t *value, growing_list *pending, bool *has_memory)
{
    if (json_is_array(value) || json_is_object(value))
        *has_memory = *has_memory && append_item(pending, &value, sizeof(json_t *));
    double real = json_real_value(value);
    bool is_whole = json_is_real(value) && fabs(real) < 0x1p53 && real == floor(real);
    return is_whole ? json_integer((json_int_t)real) : NULL;
}

/// glTF lets an integer be written as "1.0". Returns false if memory runs out.
static bool restore_integers(json_t *document)
{
    growing_list pending = {0};
    bool has_memory = true;
    visit_value(document, &pending, &has_memory);
    while (pending.count > 0 && has_memory) {
        json_t *parent = ((json_t **)pending.items)[--pending.count], *whole;
        for (size_t i = 0; i < json_array_size(parent); i++)
            if ((whole = visit_value(json_array_get(parent, i), &pending, &has_memory)))
                json_array_set_new(parent, i, whole);
        for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at))
            if ((whole = visit_value(json_object_iter_value(at), &pending, &has_memory)))
                json_object_iter_set_new(parent, at, whole);
    }
    free(pending.items);
    return has_memory;
}

static carom_status parse_document(gltf_copy *copy)
{
    const source *input = copy->input;
    span json = all_of(input);
    bool is_glb = starts_with(json, "glTF");
    carom_status status = is_glb ? split_glb(copy, &json) : CAROM_OK;
    if (status == CAROM_OK)
        status = open_text(&(source){input->name, json.start, json.length, input->error}, &json);
    if (status != CAROM_OK)
        return status;
    json_error_t error;
    copy->original = json_loadb(json.start, json.length, JSON_DECODE_INT_AS_REAL, &error);
    if (copy->original)
        return restore_integers(copy->original) ? CAROM_OK
                                                : refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
    return malformed(input, is_glb || error.line < 0 ? 0 : (size_t)error.line, "not valid JSON: %s",
                     error.text);
}

/// Whether an extension changes only how a scene looks, or is judged where it is used.
static bool is_harmless(span extension)
{
    static const char *const prefixes[] = {"KHR_materials_", "KHR_texture_",         "EXT_texture_",
                                           "MSFT_texture_",  "KHR_lights_",          "EXT_lights_",
                                           "KHR_technique",  "KHR_mesh_quantization"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (starts_with(extension, prefixes[i]))
            return true;
    return false;
}

static carom_status check_features(const gltf_copy *copy)
{
    const char *version = NULL;
    if (json_unpack(copy->original, "{s:{s:s}}", "asset", "version", &version) != 0)
        return malformed(copy->input, 0, "not glTF: it has no asset.version");
    if (!starts_with(span_of(version), "2."))
        return malformed(copy->input, 0, "glTF %.20s is not supported: export glTF 2", version);
    json_t *required = json_object_get(copy->original, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_harmless(span_of(name)))
            return malformed(copy->input, 0,
                             "the required extension %.100s is not supported: export without it",
                             name);
    }
    return CAROM_OK;
}

static bool append_u32(growing_list *bytes, size_t value)
{
    uint8_t word[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                      (uint8_t)(value >> 24)};
    return append_items(bytes, word, sizeof word, 1);
}

static bool append_chunk(growing_list *glb, const char type[4], span chunk)
{
    size_t padding = -chunk.length % 4;
    return append_u32(glb, chunk.length + padding) && append_items(glb, type, 4, 1) &&
           append_items(glb, chunk.start, chunk.length, 1) && append_items(glb, "   ", padding, 1);
}

static carom_status write_glb(gltf_copy *copy, growing_list *glb)
{
    static const char padding[GLTF_MAX_STRIDE];
    bool is_padded = append_items(&copy->data, padding, sizeof padding, 1);
    json_t *document =
        json_pack("{s:{s:s}, s:i, s:[{s:[i]}], s:O, s:O, s:O, s:O, s:[{s:I}]}", "asset", "version",
                  "2.0", "scene", 0, "scenes", "nodes", 0, "nodes", copy->nodes, "meshes",
                  copy->meshes, "accessors", copy->accessors, "bufferViews", copy->views, "buffers",
                  "byteLength", (json_int_t)copy->data.count);
    char *text = json_dumps(document, JSON_COMPACT);
    json_decref(document);
    span json = span_of(text ? text : ""), data = {copy->data.items, copy->data.count};
    size_t size = HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + (json.length + 3) / 4 * 4 + data.length;
    bool is_written = is_padded && text && append_items(glb, "glTF", 4, 1) && append_u32(glb, 2) &&
                      append_u32(glb, size) && append_chunk(glb, "JSON", json) &&
                      append_chunk(glb, "BIN", data);
    free(text);
    return is_written ? CAROM_OK : refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
}

carom_status reduce_gltf(const source *input, const carom_load_def *def, growing_list *glb)
{
    gltf_copy copy = {.input = input,
                      .def = def,
                      .nodes = json_array(),
                      .meshes = json_array(),
                      .accessors = json_array(),
                      .views = json_array(),
                      .copied = json_object()};
    carom_status status = parse_document(&copy);
    if (status == CAROM_OK)
        status = check_features(&copy);
    if (status == CAROM_OK)
        status = copy_scene(&copy);
    if (status == CAROM_OK)
        status = write_glb(&copy, glb);
    json_t *owned[] = {copy.original,  copy.nodes, copy.meshes,
                       copy.accessors, copy.views, copy.copied};
    for (size_t i = 0; i < sizeof owned / sizeof(json_t *); i++)
        json_decref(owned[i]);
    free(copy.data.items);
    return status;
}

carom_status read_gltf(const source *input, const carom_load_def *def, level_draft *level)
{
    growing_list glb = {0};
    carom_status status = reduce_gltf(input, def, &glb);
    if (status == CAROM_OK)
        status = read_scene((span){glb.items, glb.count}, "glb", def, level);
    free(glb.items);
    return status;
}
