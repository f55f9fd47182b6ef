// Copies a glTF accessor, having checked that all its values lie in their buffer, and that any
// indices among them are in range: assimp drops a triangle with a bad index, and says nothing.
#include "gltf.h"

enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

/// Where some of an accessor's values are.
typedef struct {
    json_int_t view, offset, count, component;
    json_int_t index_limit; // `GLTF_ABSENT` for positions.
} value_run;

/// 0 for a type that cannot hold these values.
static json_int_t width_of(value_run run)
{
    if (run.index_limit == GLTF_ABSENT)
        return run.component == FLOAT ? sizeof(float[3]) : 0;
    return run.component == UNSIGNED_BYTE    ? 1
           : run.component == UNSIGNED_SHORT ? 2
           : run.component == UNSIGNED_INT   ? 4
                                             : 0;
}

static bool fits(json_int_t offset, json_int_t length, json_int_t room)
{
    return offset >= 0 && length >= 0 && offset <= room && length <= room - offset;
}

static carom_status check_indices(const gltf_copy *copy, json_int_t accessor, value_run run,
                                  json_int_t start)
{
    json_int_t width = width_of(run);
    const char *at = (char *)copy->data.items + start;
    for (json_int_t i = 0; i < run.count; i++, at += width) {
        uint32_t index = width == 1 ? (uint8_t)*at : width == 2 ? read_u16(at) : read_u32(at);
        if (index >= run.index_limit)
            return malformed_item(copy, "accessors", accessor, "has the index %u, of only %lld",
                                  index, (long long)run.index_limit);
    }
    return CAROM_OK;
}

/// Gives the run a view of its own, which begins at its first value.
static carom_status copy_run(gltf_copy *copy, json_int_t accessor, value_run run, bool may_stride,
                             json_int_t *new_view)
{
    json_int_t buffer = 0, offset = 0, length = 0, stride = 0, start = 0, buffer_length = 0;
    carom_status status =
        unpack_item(copy, "bufferViews", run.view, "{s:I, s?I, s:I, s?I}", "buffer", &buffer,
                    "byteOffset", &offset, "byteLength", &length, "byteStride", &stride);
    if (status == CAROM_OK)
        status = copy_buffer(copy, buffer, &start, &buffer_length);
    if (status != CAROM_OK)
        return status;
    json_int_t width = width_of(run);
    stride = stride == 0 ? width : stride;
    if (width == 0 || stride < width || stride > (may_stride ? GLTF_MAX_STRIDE : width))
        return malformed_item(copy, "accessors", accessor, "%s", "has a wrong type or stride");
    if (!fits(offset, length, buffer_length) ||
        !fits(run.offset, (run.count - 1) * stride + width, length))
        return malformed_item(copy, "accessors", accessor, "%s", "runs past the end of its data");

    start += offset + run.offset;
    if (run.index_limit != GLTF_ABSENT)
        status = check_indices(copy, accessor, run, start);
    if (status != CAROM_OK)
        return status;
    // assimp wants a whole stride for the last value too. The buffer's end is padded for that.
    return append_copy(copy, copy->views,
                       json_pack("{s:i, s:I, s:I, s:I}", "buffer", 0, "byteOffset", start,
                                 "byteLength", run.count * stride, "byteStride", stride),
                       new_view);
}

/// The values that replace some of an accessor's.
static carom_status copy_sparse(gltf_copy *copy, json_int_t accessor, value_run whole,
                                json_t **sparse)
{
    value_run places = {.index_limit = whole.count}, values = whole;
    values.offset = 0;
    carom_status status =
        unpack_item(copy, "accessors", accessor, "{s:{s:I, s:{s:I, s?I, s:I}, s:{s:I, s?I}}}",
                    "sparse", "count", &places.count, "indices", "bufferView", &places.view,
                    "byteOffset", &places.offset, "componentType", &places.component, "values",
                    "bufferView", &values.view, "byteOffset", &values.offset);
    values.count = places.count;
    if (status == CAROM_OK && (places.count < 1 || places.count > whole.count))
        return malformed_item(copy, "accessors", accessor, "%s", "has a wrong sparse count");
    if (status == CAROM_OK)
        status = copy_run(copy, accessor, places, false, &places.view);
    if (status == CAROM_OK)
        status = copy_run(copy, accessor, values, false, &values.view);
    if (status != CAROM_OK)
        return status;
    *sparse = json_pack("{s:I, s:{s:I, s:I}, s:{s:I}}", "count", places.count, "indices",
                        "bufferView", places.view, "componentType", places.component, "values",
                        "bufferView", values.view);
    return *sparse ? CAROM_OK : refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
}

/// Such an accessor is all zeros, but for its sparse values.
static carom_status copy_zeros(gltf_copy *copy, json_int_t accessor, value_run run, bool is_sparse,
                               json_int_t *new_view)
{
    json_int_t start = (json_int_t)copy->data.count, length = run.count * width_of(run);
    if (!is_sparse || length == 0 || length > (json_int_t)CAROM_MAX_FILE_BYTES - start ||
        run.count > (json_int_t)copy->input->size)
        return malformed_item(copy, "accessors", accessor, "%s", "has no data");
    while ((json_int_t)copy->data.count < start + length)
        if (!append_items(&copy->data, "\0\0\0", 4, 1))
            return refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
    return append_copy(
        copy, copy->views,
        json_pack("{s:i, s:I, s:I}", "buffer", 0, "byteOffset", start, "byteLength", length),
        new_view);
}

static carom_status check_kind(const gltf_copy *copy, json_int_t accessor, value_run run,
                               const char *type)
{
    bool is_position = run.index_limit == GLTF_ABSENT;
    if (is_position && run.component != FLOAT)
        return malformed_item(copy, "accessors", accessor, "%s",
                              "has quantised positions (KHR_mesh_quantization), which are not "
                              "supported: export them as floats");
    if (strcmp(type, is_position ? "VEC3" : "SCALAR") != 0)
        return malformed_item(copy, "accessors", accessor, "may not be of type %.20s", type);
    if (run.count < 0)
        return malformed_item(copy, "accessors", accessor, "%s", "has a negative count");
    return check_counts(copy->input, 0, (uint64_t)run.count, 0);
}

static carom_status copy_accessor(gltf_copy *copy, json_int_t accessor, json_int_t index_limit,
                                  copied_accessor *copied)
{
    value_run run = {.view = GLTF_ABSENT, .index_limit = index_limit};
    const char *type = "";
    json_t *is_sparse = NULL, *sparse = NULL;
    carom_status status =
        unpack_item(copy, "accessors", accessor, "{s?I, s?I, s:I, s:I, s:s, s?o}", "bufferView",
                    &run.view, "byteOffset", &run.offset, "count", &run.count, "componentType",
                    &run.component, "type", &type, "sparse", &is_sparse);
    if (status == CAROM_OK)
        status = check_kind(copy, accessor, run, type);
    *copied = (copied_accessor){GLTF_ABSENT, run.count};
    if (status != CAROM_OK || run.count == 0)
        return status;

    json_int_t view = 0;
    status = run.view == GLTF_ABSENT
                 ? copy_zeros(copy, accessor, run, is_sparse, &view)
                 : copy_run(copy, accessor, run, index_limit == GLTF_ABSENT, &view);
    if (status == CAROM_OK && is_sparse)
        status = copy_sparse(copy, accessor, run, &sparse);
    if (status != CAROM_OK)
        return status;
    return append_copy(copy, copy->accessors,
                       json_pack("{s:I, s:I, s:I, s:s, s:o*}", "bufferView", view, "count",
                                 run.count, "componentType", run.component, "type", type, "sparse",
                                 sparse),
                       &copied->index);
}

carom_status copy_positions(gltf_copy *copy, json_int_t accessor, copied_accessor *copied)
{
    return copy_accessor(copy, accessor, GLTF_ABSENT, copied);
}

carom_status copy_indices(gltf_copy *copy, json_int_t accessor, json_int_t vertex_count,
                          copied_accessor *copied)
{
    return copy_accessor(copy, accessor, vertex_count, copied);
}
