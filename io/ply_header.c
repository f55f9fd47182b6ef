#include "ply_header.h"

static const struct {
    const char *name, *alias;
    ply_type type;
} types[] = {
    {"char", "int8", {1, true, false}},    {"uchar", "uint8", {1, false, false}},
    {"short", "int16", {2, true, false}},  {"ushort", "uint16", {2, false, false}},
    {"int", "int32", {4, true, false}},    {"uint", "uint32", {4, false, false}},
    {"float", "float32", {4, true, true}}, {"double", "float64", {8, true, true}},
};

static bool read_type(span word, ply_type *type)
{
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (is_word(word, types[i].name) || is_word(word, types[i].alias)) {
            *type = types[i].type;
            return true;
        }
    }
    return false;
}

static ply_role role_of(span element, span property, bool is_list)
{
    static const char *const axes[] = {"x", "y", "z"};
    for (ply_role axis = PLY_X; axis <= PLY_Z; axis++)
        if (is_word(element, "vertex") && !is_list && is_word(property, axes[axis]))
            return axis;
    bool is_corners = is_word(property, "vertex_indices") || is_word(property, "vertex_index");
    return is_word(element, "face") && is_list && is_corners ? PLY_CORNERS : PLY_UNUSED;
}

static carom_status read_property(const level_draft *level, span line, ply_header *header)
{
    if (header->elements.count == 0)
        return malformed(level->input, level->line, "a property comes before any element");
    ply_element *element = (ply_element *)header->elements.items + header->elements.count - 1;
    ply_property property = {0};
    span word = take_word(&line);
    bool is_list = is_word(word, "list");
    if (is_list && read_type(word = take_word(&line), &property.count_type))
        word = take_word(&line);
    if (!read_type(word, &property.type))
        return malformed(level->input, level->line, "\"%.*s\" is not a type of PLY", QUOTED(word));
    property.role = role_of(element->name, take_word(&line), is_list);
    element->property_count++;
    return check_memory(level, append_item(&header->properties, &property, sizeof property));
}

static carom_status read_element(const level_draft *level, span line, ply_header *header)
{
    ply_element element = {take_word(&line), 0, header->properties.count, 0};
    if (is_word(element.name, "tristrips"))
        return malformed(level->input, level->line, "tristrips are not supported: export faces");
    span word = take_word(&line);
    double count = 0;
    if (!read_decimal(word, &count) || !is_count(count))
        return malformed(level->input, level->line, "\"%.*s\" is not a count", QUOTED(word));
    element.count = (uint32_t)count;
    return check_memory(level, append_item(&header->elements, &element, sizeof element));
}

static carom_status read_declaration(const level_draft *level, span line, ply_header *header)
{
    span keyword = take_word(&line);
    if (is_word(keyword, "element"))
        return read_element(level, line, header);
    if (is_word(keyword, "property"))
        return read_property(level, line, header);
    if (is_word(keyword, "format")) {
        span word = take_word(&line);
        header->encoding = is_word(word, "ascii")                  ? PLY_TEXT
                           : is_word(word, "binary_little_endian") ? PLY_LITTLE_ENDIAN
                           : is_word(word, "binary_big_endian")    ? PLY_BIG_ENDIAN
                                                                   : PLY_UNKNOWN;
    }
    return CAROM_OK;
}

static carom_status check_elements(const source *input, const ply_header *header)
{
    const ply_element *elements = header->elements.items;
    const ply_property *properties = header->properties.items;
    for (size_t i = 0; i < header->elements.count; i++) {
        size_t uses[PLY_UNUSED + 1] = {0};
        for (size_t k = 0; k < elements[i].property_count; k++)
            uses[properties[elements[i].first_property + k].role]++;
        if (is_word(elements[i].name, "vertex") && !(uses[PLY_X] && uses[PLY_Y] && uses[PLY_Z]))
            return malformed(input, 0, "a vertex needs the properties x, y and z");
        if (is_word(elements[i].name, "face") && elements[i].count > 0 && uses[PLY_CORNERS] != 1)
            return malformed(input, 0, "a face needs one list named vertex_indices");
    }
    if (header->encoding == PLY_UNKNOWN)
        return malformed(input, 0,
                         "the format must be ascii, binary_little_endian or binary_big_endian");
    return CAROM_OK;
}

carom_status read_ply_header(level_draft *level, ply_header *header)
{
    const source *input = level->input;
    line_reader lines = {without_order_mark(all_of(input)), {"", 0}, &level->line};
    span rest = lines.text;
    if (!is_word(take_word(&rest), "ply"))
        return malformed(input, 0, "not a PLY file in UTF-8: it does not begin with \"ply\"");
    // Where lines end in CR alone, an LF after the last is the first byte of the data.
    bool ends_in_cr = starts_with(rest, "\r") && !starts_with(rest, "\r\n");
    while (next_line(&lines)) {
        if (is_word(without_blanks(lines.line), "end_header")) {
            size_t spare = ends_in_cr && lines.text.start[-1] == '\n';
            header->body = (span){lines.text.start - spare, lines.text.length + spare};
            return check_elements(input, header);
        }
        carom_status status = read_declaration(level, lines.line, header);
        if (status != CAROM_OK)
            return status;
    }
    return malformed(input, 0, "the file is cut off: it has no end_header");
}
