// The elements of a PLY file. This is not left to assimp 5.2, which makes up the rest of a file
// that is cut off, and shifts binary data that happens to begin with a line feed.
#include "formats.h"
#include "mesh_draft.h"
#include "ply_header.h"

#include <stdlib.h>

typedef struct {
    mesh_draft mesh;
    ply_header header;
    line_reader lines; // In a binary file, `text` is the data that is left.
} ply_reader;

static carom_status refuse_cut_off(const level_draft *level)
{
    return malformed(level->input, 0, "the file is cut off: it holds less than its header counts");
}

static double decode(ply_type type, uint64_t bits)
{
    uint64_t sign = (uint64_t)type.is_signed << (8 * type.width - 1);
    if (!type.is_float)
        return (double)(bits & ~sign) - (double)(bits & sign);
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type.width == sizeof(float) ? single.value : wide.value;
}

static carom_status read_binary_value(ply_reader *reader, ply_type type, double *value)
{
    span *data = &reader->lines.text;
    if (data->length < type.width)
        return refuse_cut_off(reader->mesh.level);
    uint64_t bits = 0;
    for (size_t i = 0; i < type.width; i++) {
        size_t at = reader->header.encoding == PLY_BIG_ENDIAN ? i : type.width - 1 - i;
        bits = bits << 8 | (uint8_t)data->start[at];
    }
    *data = after(*data, type.width);
    *value = decode(type, bits);
    return CAROM_OK;
}

/// With a null `value`, skips it.
static carom_status read_value(ply_reader *reader, ply_type type, double *value)
{
    const level_draft *level = reader->mesh.level;
    double skipped;
    if (reader->header.encoding != PLY_TEXT)
        return read_binary_value(reader, type, value ? value : &skipped);
    span word = take_word(&reader->lines.line);
    if (word.length == 0)
        return malformed(level->input, level->line, "the line has fewer values than it must");
    return !value || read_decimal(word, value) ? CAROM_OK
                                               : refuse_number(level->input, level->line, word);
}

static carom_status read_corner(ply_reader *reader, ply_type type)
{
    const level_draft *level = reader->mesh.level;
    double vertex = 0;
    carom_status status = read_value(reader, type, &vertex);
    if (status != CAROM_OK)
        return status;
    if (!is_count(vertex) || vertex >= (double)level->file.vertex_count)
        return malformed(level->input, level->line,
                         "a face uses vertex %.10g, but %zu come before it, numbered from 0",
                         vertex, level->file.vertex_count);
    return add_corner(&reader->mesh, (uint32_t)vertex);
}

static carom_status read_list(ply_reader *reader, const ply_property *list)
{
    const level_draft *level = reader->mesh.level;
    double count = 0;
    carom_status status = read_value(reader, list->count_type, &count);
    if (status == CAROM_OK && !is_count(count))
        return malformed(level->input, level->line, "%g is not the length of a list", count);
    for (uint32_t i = 0; status == CAROM_OK && i < count; i++)
        status = list->role == PLY_CORNERS ? read_corner(reader, list->type)
                                           : read_value(reader, list->type, NULL);
    return status == CAROM_OK && list->role == PLY_CORNERS ? end_face(&reader->mesh) : status;
}

static bool next_filled_line(line_reader *lines)
{
    while (next_line(lines))
        if (!is_all_blank(lines->line))
            return true;
    return false;
}

static carom_status read_record(ply_reader *reader, const ply_element *element)
{
    level_draft *level = reader->mesh.level;
    if (reader->header.encoding == PLY_TEXT && !next_filled_line(&reader->lines))
        return refuse_cut_off(level);
    const ply_property *property = reader->header.properties.items;
    property += element->first_property;
    double point[3] = {0, 0, 0};
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < element->property_count && status == CAROM_OK; i++, property++)
        status = property->count_type.width > 0
                     ? read_list(reader, property)
                     : read_value(reader, property->type,
                                  property->role <= PLY_Z ? &point[property->role] : NULL);
    if (status != CAROM_OK)
        return status;
    if (!is_all_blank(reader->lines.line))
        return malformed(level->input, level->line, "the line has more values than it may");
    float vertex[3] = {(float)point[0], (float)point[1], (float)point[2]};
    return is_word(element->name, "vertex") ? add_vertex(level, vertex) : CAROM_OK;
}

static carom_status read_body(ply_reader *reader)
{
    level_draft *level = reader->mesh.level;
    reader->lines = (line_reader){reader->header.body, {"", 0}, &level->line};
    span text;
    carom_status status = CAROM_OK;
    if (reader->header.encoding == PLY_TEXT)
        status = open_raw_text(level->input, &text);
    else
        level->line = 0;
    for (size_t i = 0; i < reader->header.elements.count; i++) {
        const ply_element *element = (ply_element *)reader->header.elements.items + i;
        for (size_t k = 0; k < element->count && element->property_count && status == CAROM_OK; k++)
            status = read_record(reader, element);
    }
    if (status == CAROM_OK && !is_all_blank(reader->lines.text))
        return malformed(level->input, 0, "the file holds more than its header counts");
    return status;
}

carom_status read_ply(const source *input, const carom_load_def *def, level_draft *level)
{
    (void)input;
    ply_reader reader = {.mesh = begin_mesh(level, def)};
    carom_status status = read_ply_header(level, &reader.header);
    if (status == CAROM_OK)
        status = read_body(&reader);
    free(reader.header.elements.items);
    free(reader.header.properties.items);
    return finish_mesh(&reader.mesh, status);
}
