// STL: loose triangles, in binary or as text. Their normals are ignored, as the winding tells.
#include "formats.h"
#include "mesh_draft.h"

enum { COUNT_AT = 80, HEADER_BYTES = 84, NORMAL_BYTES = 12, TRIANGLE_BYTES = 50 };

static carom_status add_new_corner(mesh_draft *mesh, const float point[3])
{
    uint32_t vertex = (uint32_t)mesh->level->file.vertex_count;
    carom_status status = add_vertex(mesh->level, point);
    return status == CAROM_OK ? add_corner(mesh, vertex) : status;
}

/// Many binary files begin with "solid" too. But only they have the high byte of a count.
static bool is_binary(const source *input)
{
    size_t header = input->size < HEADER_BYTES ? input->size : HEADER_BYTES;
    return header > 0 && (memchr(input->bytes, 0, header) ||
                          (header == HEADER_BYTES && input->bytes[header - 1] == 1));
}

/// Padding may follow the triangles, but nothing that could be more of them.
static carom_status check_size(const source *input)
{
    if (input->size < HEADER_BYTES)
        return malformed(input, 0, "the binary STL is cut off within its header");
    uint32_t count = read_u32(input->bytes + COUNT_AT);
    unsigned long long end = HEADER_BYTES + (unsigned long long)count * TRIANGLE_BYTES;
    bool is_padding = end <= input->size;
    if (is_padding && input->size - end >= TRIANGLE_BYTES)
        is_padding = memcmp(input->bytes + end, input->bytes + end + 1, input->size - end - 1) == 0;
    if (is_padding)
        return CAROM_OK;
    return malformed(input, 0,
                     "neither text in UTF-8 nor a whole binary STL: its header counts %u "
                     "triangles, which take %llu bytes, but it has %zu",
                     count, end, input->size);
}

static carom_status read_binary(const source *input, mesh_draft *mesh)
{
    carom_status status = check_size(input);
    size_t count = status == CAROM_OK ? read_u32(input->bytes + COUNT_AT) : 0;
    for (size_t i = 0; i < 3 * count && status == CAROM_OK; i++) {
        const char *at = input->bytes + HEADER_BYTES + i / 3 * TRIANGLE_BYTES + NORMAL_BYTES;
        at += i % 3 * sizeof(float[3]);
        uint32_t bits[3] = {read_u32(at), read_u32(at + 4), read_u32(at + 8)};
        float point[3];
        memcpy(point, bits, sizeof point);
        status = add_new_corner(mesh, point);
        if (status == CAROM_OK && i % 3 == 2)
            status = end_face(mesh);
    }
    return status;
}

/// The next word, on whichever line. It is empty at the end of the file.
static span next_word(line_reader *lines)
{
    span word = take_word(&lines->line);
    while (word.length == 0 && next_line(lines))
        word = take_word(&lines->line);
    return word;
}

static carom_status refuse_word(const level_draft *level, span word, const char *expected)
{
    if (word.length == 0)
        return malformed(level->input, level->line, "the file is cut off: %s must follow",
                         expected);
    return malformed(level->input, level->line, "expected %s, but found \"%.*s\"", expected,
                     QUOTED(word));
}

static carom_status read_vertex(line_reader *lines, mesh_draft *mesh)
{
    span words[3];
    for (int axis = 0; axis < 3; axis++)
        words[axis] = next_word(lines);
    float point[3];
    carom_status status = read_point(mesh->level->input, mesh->level->line, words, point);
    return status == CAROM_OK ? add_new_corner(mesh, point) : status;
}

static carom_status read_facet(line_reader *lines, mesh_draft *mesh)
{
    // Exporters spell a normal that is not a number in many ways, so it is skipped unread.
    span word = next_word(lines);
    for (int i = 0; i < 6 && word.length > 0 && !is_word(word, "vertex"); i++)
        word = next_word(lines);
    for (; is_word(word, "vertex"); word = next_word(lines)) {
        carom_status status = read_vertex(lines, mesh);
        if (status != CAROM_OK)
            return status;
    }
    if (mesh->corners.count < 3)
        return refuse_word(mesh->level, word, "\"vertex\"");
    if (is_word(word, "endloop"))
        word = next_word(lines);
    return is_word(word, "endfacet")
               ? end_face(mesh)
               : refuse_word(mesh->level, word, "\"endloop\" and \"endfacet\"");
}

/// The rest of the line, unless the facets are on it too.
static span take_name(span *line)
{
    span rest = *line, name = {line->start, 0};
    for (span word; (word = take_word(&rest)).length > 0; *line = rest) {
        span ahead = rest;
        if (is_word(word, "facet") && is_word(take_word(&ahead), "normal"))
            break;
        name.length = (size_t)(rest.start - name.start);
    }
    return without_blanks(name);
}

static carom_status read_solid(line_reader *lines, mesh_draft *mesh)
{
    span name = take_name(&lines->line);
    begin_object(mesh, name, false);
    carom_status status = offer_name(mesh, name, &mesh->is_chosen);
    for (span word; status == CAROM_OK && !is_word(word = next_word(lines), "endsolid");) {
        if (is_word(word, "facet"))
            status = read_facet(lines, mesh);
        else if (is_word(word, "color"))
            lines->line.length = 0;
        else
            status = refuse_word(mesh->level, word, "\"facet\" or \"endsolid\"");
    }
    take_name(&lines->line);
    return status;
}

static carom_status read_text(const source *input, mesh_draft *mesh)
{
    line_reader lines = {.line = {"", 0}, .number = &mesh->level->line};
    carom_status status = open_raw_text(input, &lines.text);
    for (span word; status == CAROM_OK && (word = next_word(&lines)).length > 0;) {
        if (is_word(word, "solid"))
            status = read_solid(&lines, mesh);
        else if (is_word(word, "facet") || is_word(word, "vertex"))
            status = refuse_word(mesh->level, word, "\"solid\"");
        else
            lines.line.length = 0; // A title or a remark.
    }
    return status;
}

carom_status read_stl(const source *input, const carom_load_def *def, level_draft *level)
{
    mesh_draft mesh = begin_mesh(level, def);
    return finish_mesh(&mesh,
                       is_binary(input) ? read_binary(input, &mesh) : read_text(input, &mesh));
}
