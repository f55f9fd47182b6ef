#include "c_header.h"

#include "failure.h"
#include "output.h"
#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NUMBERS_IN_A_LINE = 12 };

typedef struct {
    FILE *out;
    const carom_level_file *file;
    const char *name;
} header;

/// Keeps clear of the names that are reserved, and of the library's. The caller frees it.
static char *make_identifier(const char *path)
{
    const char *stem = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    size_t length = strlen(stem) - (has_extension(stem, ".h") ? 2 : 0), end = 0;
    char *name = allocate(length + sizeof "level_", 1);
    if (!isalpha((unsigned char)*stem) || strncasecmp(stem, "carom", 5) == 0)
        end = (size_t)snprintf(name, sizeof "level_", "level_");
    for (size_t i = 0; i < length; i++) {
        if (isalnum((unsigned char)stem[i]))
            name[end++] = stem[i];
        else if (name[end - 1] != '_')
            name[end++] = '_';
    }
    name[end - (name[end - 1] == '_')] = '\0';
    return name;
}

static void write_point(const header *h, const float *point)
{
    for (size_t k = 0; k < (h->file->dimensions == 2 ? 2 : 3); k++) {
        readable number = readable_float(point[k]);
        fprintf(h->out, "%s%s%sf", k ? ", " : "{", number.text,
                strpbrk(number.text, ".e") ? "" : ".0");
    }
    fputc('}', h->out);
}

static void write_vector(const header *h, carom3_vec v)
{
    write_point(h, (const float[]){v.x, v.y, v.z});
}

/// C has no empty arrays, so those get one unused element.
static void write_vertices(const header *h)
{
    fprintf(h->out, "\nstatic const carom%u_vec %s_vertices[] = {", h->file->dimensions, h->name);
    for (size_t i = 0; i == 0 || i < h->file->vertex_count; i++) {
        fputs("\n    ", h->out);
        write_point(h, h->file->vertex_count ? vertex_at(h->file, i) : (const float[3]){0});
        fputc(',', h->out);
    }
    fputs("\n};\n", h->out);
}

static void write_numbers(const header *h, const char *title, const uint32_t *numbers, size_t count)
{
    fprintf(h->out, "\nstatic const uint32_t %s_%s[] = {", h->name, title);
    for (size_t i = 0; i == 0 || i < count; i++)
        fprintf(h->out, "%s%u,", i % NUMBERS_IN_A_LINE ? " " : "\n    ",
                count && numbers ? numbers[i] : 0);
    fputs("\n};\n", h->out);
}

static void write_names(const header *h)
{
    fprintf(h->out,
            "\n/// A surface's tag is its place in this list.\n"
            "static const char *const %s_names[] = {",
            h->name);
    for (size_t i = 0; i < h->file->name_count; i++) {
        fputs("\n    ", h->out);
        write_c_string(h->out, h->file->names[i]);
        fputc(',', h->out);
    }
    fputs("\n};\n", h->out);
}

static void write_spawns(const header *h)
{
    fprintf(h->out,
            "\nstatic const struct {\n    const char *name;\n    carom%u_vec position;\n"
            "} %s_spawns[] = {",
            h->file->dimensions, h->name);
    for (size_t i = 0; i < h->file->spawn_count; i++) {
        fputs("\n    {", h->out);
        write_c_string(h->out, h->file->spawns[i].name);
        fputs(", ", h->out);
        write_vector(h, h->file->spawns[i].position);
        fputs("},", h->out);
    }
    fputs("\n};\n", h->out);
}

/// Writes `text` with the header's name for each @, and its dimensions for each $.
static void write_template(const header *h, const char *text)
{
    for (; *text; text++) {
        if (*text == '@')
            fputs(h->name, h->out);
        else
            fputc(*text == '$' ? '0' + (int)h->file->dimensions : *text, h->out);
    }
}

static void write_opening(const header *h, const char *origin)
{
    const carom_level_file *file = h->file;
    fputs("// Written by carom convert from ", h->out);
    write_c_string(h->out, strrchr(origin, '/') ? strrchr(origin, '/') + 1 : origin);
    write_template(
        h, ".\n#ifndef @_INCLUDED\n#define @_INCLUDED\n\n#include <carom/carom$.h>\n\nenum {\n");
    const char *titles[] = {"vertex", "surface", "name", "spawn"};
    size_t counts[] = {file->vertex_count, file->surface_count, file->name_count,
                       file->spawn_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        fprintf(h->out, "    %s_%s_count = %zu,\n", h->name, titles[i], counts[i]);
    fputs("};\n\n", h->out);
    if (file->open_on_right)
        fputs("// Each wall of category 1 has open space on its right, with y up.\n", h->out);
    write_template(h, "static const carom$_vec @_up = ");
    write_vector(h, file->up);
    fputs(";\n", h->out);
}

static void write_functions(const header *h)
{
    static const char *const fills[] = {[CAROM_LEVEL_OPEN] = "OPEN",
                                        [CAROM_LEVEL_HOLLOW] = "HOLLOW",
                                        [CAROM_LEVEL_SOLID] = "SOLID"};
    write_template(h, "\nstatic inline carom_level_def @_def(void)\n"
                      "{\n"
                      "    carom_level_def def = carom_level_def_default();\n"
                      "    def.flags = @_flags;\n"
                      "    def.categories = @_categories;\n"
                      "    def.tags = @_tags;\n");
    fprintf(h->out, "    def.fill = CAROM_LEVEL_%s;\n", fills[h->file->def.fill]);
    write_template(h, "    return def;\n"
                      "}\n\n"
                      "static inline carom_status @_create(carom$_level **out)\n"
                      "{\n"
                      "    carom_level_def def = @_def();\n"
                      "    return carom$_level_create(&def, @_vertices, @_vertex_count,\n"
                      "                               @_indices, @_surface_count, out);\n"
                      "}\n\n"
                      "#endif\n");
}

void write_c_header(FILE *out, const level_source *source, const char *path)
{
    const carom_level_file *file = source->file;
    char *name = make_identifier(path);
    header h = {out, file, name};
    write_opening(&h, source->name);
    write_vertices(&h);
    write_numbers(&h, "indices", file->indices, file->surface_count * file->dimensions);
    write_numbers(&h, "flags", file->def.flags, file->surface_count);
    write_numbers(&h, "categories", file->def.categories, file->surface_count);
    write_numbers(&h, "tags", file->def.tags, file->surface_count);
    if (file->name_count > 0)
        write_names(&h);
    if (file->spawn_count > 0)
        write_spawns(&h);
    write_functions(&h);
    free(name);
}
