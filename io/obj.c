// Wavefront OBJ: a statement on each line, of which only vertices, faces and names matter here.
// The vertices are read in a pass of their own, since a face may come before those that it uses.
#include "formats.h"
#include "mesh_draft.h"

typedef struct {
    mesh_draft mesh;
    line_reader lines;
    size_t vertices_passed;
    bool has_object, is_object_chosen;
} obj_reader;

typedef carom_status statement_reader(obj_reader *reader, span keyword);

static bool is_letter(char c) { return ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z'; }

/// Whether the statement goes on past a backslash. It does not if the next line has a keyword, for
/// then the backslash only ended a Windows path.
static bool is_continued(const obj_reader *reader, span word)
{
    span rest = reader->lines.line, text = reader->lines.text;
    if (word.length == 0 || word.start[word.length - 1] != '\\' || take_word(&rest).length > 0)
        return false;
    span next = take_word(&text);
    return next.length > 0 && !is_letter(*next.start);
}

/// The statement's next word, which is empty at its end or at a comment.
static span next_word(obj_reader *reader)
{
    for (;;) {
        span word = take_word(&reader->lines.line);
        const char *comment = memchr(word.start, '#', word.length);
        if (comment) {
            reader->lines.line.length = 0;
            return (span){word.start, (size_t)(comment - word.start)};
        }
        if (!is_continued(reader, word))
            return word;
        next_line(&reader->lines);
        if (--word.length > 0)
            return word;
    }
}

static carom_status read_statements(obj_reader *reader, span text, statement_reader *read)
{
    carom_status status = CAROM_OK;
    reader->lines = (line_reader){text, text, &reader->mesh.level->line};
    reader->mesh.level->line = 0;
    while (status == CAROM_OK && next_line(&reader->lines)) {
        span keyword = next_word(reader);
        if (keyword.length > 0)
            status = read(reader, keyword);
        if (memchr(reader->lines.line.start, '\\', reader->lines.line.length))
            while (next_word(reader).length > 0)
                continue;
    }
    return status;
}

/// The statements, other than "v", that may end in three numbers. The commonest come first.
static bool takes_numbers(span keyword)
{
    static const char *const keywords[] = {"f",      "vt",   "vn",    "vp",   "vc",   "vw",
                                           "l",      "p",    "fo",    "o",    "g",    "usemtl",
                                           "mtllib", "curv", "curv2", "parm", "trim", "hole",
                                           "scrv",   "sp",   "con",   "bmat", "t"};
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (is_word(keyword, keywords[i]))
            return true;
    return false;
}

static bool ends_in_three_numbers(obj_reader *reader)
{
    size_t count = 0;
    for (span word; (word = next_word(reader)).length > 0;)
        count = strchr("+-.0123456789", *word.start) ? count + 1 : 0;
    return count >= 3;
}

/// Other statements are skipped, and so is a title. But a mistyped vertex would shift every later
/// index, and a mistyped face would leave a hole.
static carom_status check_keyword(obj_reader *reader, span keyword)
{
    const level_draft *level = reader->mesh.level;
    if (takes_numbers(keyword))
        return CAROM_OK;
    if (is_word(keyword, "surf") || is_word(keyword, "call"))
        return malformed(level->input, level->line,
                         "\"%.*s\" is not supported: export the model as one file of polygons",
                         QUOTED(keyword));
    int first = ascii_lower(*keyword.start);
    bool is_run_together =
        (first == 'v' || first == 'f') && keyword.length > 1 && !is_letter(keyword.start[1]);
    bool is_stray = !is_letter(*keyword.start) && level->file.vertex_count > 0;
    if (is_run_together || is_stray || ends_in_three_numbers(reader))
        return malformed(level->input, level->line,
                         "\"%.*s\" is not a keyword: a line begins with one, and then a space",
                         QUOTED(keyword));
    return CAROM_OK;
}

/// What follows z is a curve's weight or a colour, and moves nothing.
static carom_status read_vertex(obj_reader *reader, span keyword)
{
    level_draft *level = reader->mesh.level;
    if (!is_word(keyword, "v"))
        return check_keyword(reader, keyword);
    span words[3];
    for (int axis = 0; axis < 3; axis++)
        words[axis] = next_word(reader);
    float point[3];
    carom_status status = read_point(level->input, level->line, words, point);
    for (span extra; status == CAROM_OK && (extra = next_word(reader)).length > 0;)
        if (is_word(extra, "v") || is_word(extra, "f"))
            return malformed(level->input, level->line, "two statements are on one line");
    return status == CAROM_OK ? add_vertex(level, point) : status;
}

/// A corner is "vertex/texture/normal". Vertices count from 1, or back from the latest.
static carom_status read_corner(const obj_reader *reader, span word, uint32_t *vertex)
{
    const level_draft *level = reader->mesh.level;
    bool is_relative = *word.start == '-';
    size_t first = is_relative || *word.start == '+', end = first;
    uint64_t number = 0;
    for (; end < word.length && word.start[end] >= '0' && word.start[end] <= '9'; end++)
        if (number <= UINT32_MAX)
            number = 10 * number + (uint64_t)(word.start[end] - '0');
    if (end == first || (end < word.length && word.start[end] != '/'))
        return malformed(level->input, level->line, "\"%.*s\" is not a vertex's number",
                         QUOTED(word));
    size_t count = is_relative ? reader->vertices_passed : level->file.vertex_count;
    word.length = end;
    if (number == 0 || number > count)
        return malformed(level->input, level->line,
                         "the face uses vertex %.*s, but there are %zu%s, numbered from 1",
                         QUOTED(word), count, is_relative ? " so far" : "");
    *vertex = (uint32_t)(is_relative ? count - number : number - 1);
    return CAROM_OK;
}

static carom_status read_face(obj_reader *reader)
{
    mesh_draft *mesh = &reader->mesh;
    for (span word; (word = next_word(reader)).length > 0;) {
        uint32_t vertex = 0;
        carom_status status = read_corner(reader, word, &vertex);
        if (status == CAROM_OK)
            status = add_corner(mesh, vertex);
        if (status != CAROM_OK)
            return status;
    }
    if (mesh->corners.count < 3)
        return malformed(mesh->level->input, mesh->level->line,
                         "a face needs 3 corners or more, but has %zu", mesh->corners.count);
    return end_face(mesh);
}

/// A name may hold spaces, and a # that is part of a word.
static span read_name(span line)
{
    span rest = line, word = take_word(&rest);
    while (word.length > 0 && !is_word(word, "#"))
        word = take_word(&rest);
    return without_blanks((span){line.start, (size_t)(word.start - line.start)});
}

static carom_status read_object(obj_reader *reader)
{
    span name = read_name(reader->lines.line);
    reader->has_object = name.length > 0;
    reader->is_object_chosen = false;
    carom_status status = offer_name(&reader->mesh, name, &reader->is_object_chosen);
    begin_object(&reader->mesh, name, reader->is_object_chosen);
    return status;
}

/// Many exporters write groups and no objects. The line is one name with spaces, or several names.
static carom_status read_group(obj_reader *reader)
{
    span names = read_name(reader->lines.line);
    mesh_draft *mesh = &reader->mesh;
    if (!reader->has_object)
        begin_object(mesh, names, false);
    mesh->is_chosen = reader->is_object_chosen;
    carom_status status = offer_name(mesh, names, &mesh->is_chosen);
    while (status == CAROM_OK && names.length > 0)
        status = offer_name(mesh, take_word(&names), &mesh->is_chosen);
    return status;
}

static carom_status read_element(obj_reader *reader, span keyword)
{
    if (is_word(keyword, "v"))
        reader->vertices_passed++;
    else if (is_word(keyword, "f") || is_word(keyword, "fo"))
        return read_face(reader);
    else if (is_word(keyword, "o"))
        return read_object(reader);
    else if (is_word(keyword, "g"))
        return read_group(reader);
    return CAROM_OK;
}

carom_status read_obj(const source *input, const carom_load_def *def, level_draft *level)
{
    obj_reader reader = {.mesh = begin_mesh(level, def)};
    span text;
    carom_status status = open_raw_text(input, &text);
    if (status == CAROM_OK)
        status = read_statements(&reader, text, read_vertex);
    if (status == CAROM_OK)
        status = read_statements(&reader, text, read_element);
    return finish_mesh(&reader.mesh, status);
}
