// carom convert: writes a level as CSV walls, an OBJ mesh or a C header.
#include "c_header.h"
#include "failure.h"
#include "output.h"
#include "subcommands.h"
#include "text.h"

#include <stdlib.h>

/// What a level may have besides its surfaces' corners.
enum { ONE_WAY = 1, CATEGORIES = 2, NAMES = 4, SPAWNS = 8, FILL = 16, OPEN_SIDE = 32, UP = 64 };

static const char *const trait_names[] = {
    "one-way flags",       "categories",         "names",          "spawn points",
    "which side is solid", "which side is open", "which way is up"};

static unsigned find_traits(const carom_level_file *file)
{
    unsigned traits = (file->spawn_count ? SPAWNS : 0) | (file->up.y != 1 ? UP : 0) |
                      (file->def.fill != CAROM_LEVEL_OPEN ? FILL : 0) |
                      (file->open_on_right ? OPEN_SIDE : 0);
    for (size_t surface = 0; surface < file->surface_count; surface++)
        traits |= (is_one_way(file, surface) ? ONE_WAY : 0) |
                  (file->def.categories[surface] != CAROM_CATEGORY_WALL ? CATEGORIES : 0) |
                  (surface_name(file, surface) ? NAMES : 0);
    return traits;
}

static void report_losses(const char *path, unsigned lost)
{
    if (lost == 0)
        return;
    fprintf(stderr, "%s: left out, since only a C header can hold it all", path);
    const char *joint = ": ";
    for (size_t i = 0; i < COUNT_OF(trait_names); i++) {
        if (lost >> i & 1) {
            fprintf(stderr, "%s%s", joint, trait_names[i]);
            joint = ", ";
        }
    }
    fputc('\n', stderr);
}

/// Returns the traits that it kept, as `write_obj` does.
static unsigned write_csv(FILE *out, const carom_level_file *file)
{
    unsigned traits = find_traits(file);
    fprintf(out, "x0,y0,x1,y1%s%s\n", traits & ONE_WAY ? ",one_way" : "",
            traits & CATEGORIES ? ",category_bits" : "");
    for (size_t wall = 0; wall < file->surface_count; wall++) {
        for (size_t i = 0; i < 4; i++)
            fprintf(out, "%s%s", i ? "," : "",
                    readable_float(corner_at(file, wall, i / 2)[i % 2]).text);
        if (traits & ONE_WAY)
            fprintf(out, ",%d", is_one_way(file, wall));
        if (traits & CATEGORIES)
            fprintf(out, ",%u", file->def.categories[wall]);
        fputc('\n', out);
    }
    return ONE_WAY | CATEGORIES;
}

/// Walls become lines, at z = 0.
static unsigned write_obj(FILE *out, const carom_level_file *file)
{
    for (size_t vertex = 0; vertex < file->vertex_count; vertex++) {
        fputc('v', out);
        for (size_t k = 0; k < 3; k++)
            fprintf(out, " %s",
                    readable_float(k < file->dimensions ? vertex_at(file, vertex)[k] : 0).text);
        fputc('\n', out);
    }
    const char *current = NULL;
    for (size_t surface = 0; surface < file->surface_count; surface++) {
        const char *name = surface_name(file, surface);
        if (name != current) {
            fputs(name ? "o " : "o", out);
            write_plain_text(out, name ? name : "", "#\\"); // A comment, and a line that goes on.
            fputc('\n', out);
        }
        current = name;
        fputc(file->dimensions == 2 ? 'l' : 'f', out);
        for (size_t k = 0; k < file->dimensions; k++)
            fprintf(out, " %zu", (size_t)file->indices[surface * file->dimensions + k] + 1);
        fputc('\n', out);
    }
    return NAMES;
}

static void write_level(FILE *out, const char *path, const level_source *source, const char *name)
{
    const carom_level_file *file = source->file;
    if (has_extension(path, ".h")) {
        write_c_header(out, source, name ? name : path);
        return;
    }
    bool as_csv = has_extension(path, ".csv");
    if (as_csv && file->dimensions == 3)
        fail(source->name, 0, "CSV holds only 2D walls; write a mesh as .obj or .h");
    if (!as_csv && file->dimensions == 2)
        fprintf(stderr, "%s: the walls are lines, which a modeller reads and carom does not\n",
                path);
    report_losses(path, find_traits(file) & ~(as_csv ? write_csv : write_obj)(out, file));
}

static const char about[] =
    "Writes a level in the format that OUT's name ends in: .csv (walls), .obj, or .h, a C header\n"
    "of arrays that needs only the core library. It says what a format cannot hold.\n" LEVEL_HELP
    ".";

int command_convert(int argc, char **argv)
{
    level_settings settings = {0};
    const char *name = NULL, *paths[2] = {NULL, NULL};
    const option_spec options[] = {
        FILE_OPTIONS(settings),
        {"name", "NAME", "how the names in a C header start (as OUT's does)", .text = &name},
    };
    command_spec command = {"convert", "LEVEL OUT", about, 2, 2, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, paths);
    const char *path = paths[1];
    if (!has_extension(path, ".h") && !has_extension(path, ".csv") && !has_extension(path, ".obj"))
        fail_usage("convert", "OUT must end in .csv, .obj or .h, which \"%s\" does not", path);
    if (name && !has_extension(path, ".h"))
        fail_usage("convert", "--name is for a C header");
    FILE *out = open_output(path);

    settings.path = paths[0];
    level_source source = load_level("convert", &settings);
    write_level(out, path, &source, name);
    destroy_level(&source);
    return EXIT_SUCCESS;
}
