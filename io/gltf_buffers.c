// A glTF buffer is a GLB's binary chunk, base64 in its URI, or another file. Only those that hold
// triangles are read.
#include "base64.h"
#include "gltf.h"

#include <stdlib.h>

static int hex_digit(char c)
{
    static const char digits[] = "0123456789abcdef";
    const char *digit = c ? strchr(digits, ascii_lower(c)) : NULL;
    return digit ? (int)(digit - digits) : -1;
}

/// Turns "%20" into a space. Null if memory runs out.
static char *path_of(const char *uri)
{
    char *path = calloc(strlen(uri) + 1, 1);
    for (char *out = path; path && *uri; uri++) {
        bool is_escape = *uri == '%' && hex_digit(uri[1]) >= 0 && hex_digit(uri[2]) >= 0;
        *out++ = (char)(is_escape ? 16 * hex_digit(uri[1]) + hex_digit(uri[2]) : *uri);
        uri += is_escape ? 2 : 0;
    }
    return path;
}

static carom_status append_data(gltf_copy *copy, json_int_t buffer, span bytes, json_int_t length)
{
    if ((json_int_t)bytes.length < length)
        return malformed_item(copy, "buffers", buffer, "is cut off: it has %zu bytes of %lld",
                              bytes.length, (long long)length);
    if (copy->data.count + (size_t)length > CAROM_MAX_FILE_BYTES)
        return past_limit(copy->input, 0, "the buffers are larger than the limit of %zu MiB",
                          CAROM_MAX_FILE_BYTES >> 20);
    bool is_copied = append_items(&copy->data, bytes.start, (size_t)length, 1) &&
                     append_items(&copy->data, "\0\0", -(size_t)length % 4, 1);
    return is_copied ? CAROM_OK : refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
}

static carom_status read_embedded(gltf_copy *copy, json_int_t buffer, const char *uri,
                                  json_int_t length)
{
    static const char marker[] = ";base64,";
    const char *text = strstr(uri, marker);
    char *bytes = calloc(strlen(uri), 1);
    if (!bytes)
        return refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
    size_t size = 0;
    bool is_decoded = text && decode_base64(span_of(text + strlen(marker)), bytes, &size);
    carom_status status = is_decoded
                              ? append_data(copy, buffer, (span){bytes, size}, length)
                              : malformed_item(copy, "buffers", buffer, "%s", "is not base64");
    free(bytes);
    return status;
}

static carom_status read_external(gltf_copy *copy, json_int_t buffer, const char *uri,
                                  json_int_t length)
{
    if (strstr(uri, "://"))
        return malformed_item(copy, "buffers", buffer,
                              "is at \"%.200s\", but only paths are followed, never addresses",
                              uri);
    char *path = path_of(uri);
    if (!path)
        return refuse(copy->input, CAROM_ERROR_OUT_OF_MEMORY);
    source file;
    carom_status status = read_companion(copy->input, copy->def, path, &file);
    free(path);
    if (status != CAROM_OK)
        return status;
    status = append_data(copy, buffer, all_of(&file), length);
    release_companion(&file);
    return status;
}

carom_status copy_buffer(gltf_copy *copy, json_int_t buffer, json_int_t *start, json_int_t *length)
{
    json_t *uri_value = NULL;
    carom_status status =
        unpack_item(copy, "buffers", buffer, "{s:I, s?o}", "byteLength", length, "uri", &uri_value);
    *start = recall(copy, 'b', buffer);
    if (status != CAROM_OK || *start != GLTF_ABSENT)
        return status;
    if (*length <= 0)
        return malformed_item(copy, "buffers", buffer, "%s", "is empty");
    *start = (json_int_t)copy->data.count;
    const char *uri = json_string_value(uri_value);
    if (!uri)
        status = append_data(copy, buffer, buffer == 0 ? copy->chunk : span_of(""), *length);
    else if (starts_with(span_of(uri), "data:"))
        status = read_embedded(copy, buffer, uri, *length);
    else
        status = read_external(copy, buffer, uri, *length);
    return status == CAROM_OK ? remember(copy, 'b', buffer, *start) : status;
}
