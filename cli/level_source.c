#include "level_source.h"

#include "arena.h"
#include "engine.h"
#include "failure.h"
#include "text.h"

#include <math.h>

const option_choice split_methods[] = {
    {"cost", CAROM_SPLIT_BY_COST},
    {"half", CAROM_SPLIT_IN_HALF},
    {NULL, 0},
};

static carom_level_file *load_file(const level_settings *settings)
{
    carom_load_def def = carom_load_def_default();
    def.map = settings->map;
    def.blocking = settings->blocking;
    def.layers = settings->layers.items;
    def.layer_count = settings->layers.count;
    def.objects = settings->objects.items;
    def.object_count = settings->objects.count;
    carom_level_file *file = NULL;
    carom_io_error error;
    if (carom_level_file_load(&def, settings->path, &file, &error) != CAROM_OK)
        fail_to_load(&error);
    return file;
}

level_source load_level(const char *subcommand, const level_settings *settings)
{
    if (!settings->path &&
        (settings->map || settings->blocking || settings->layers.count || settings->objects.count))
        fail_usage(subcommand, "--map, --blocking, --layer and --object need a level's file");
    carom_simd simd = simd_cap();
    level_source source = {.name = settings->path ? settings->path : "the built-in arena",
                           .file = settings->path ? load_file(settings) : load_arena()};
    if (source.file->dimensions == 3 && (settings->split || settings->leaf_size))
        fail_usage(subcommand, "--split and --leaf-size shape sectors, which a 3D level lacks");
    source.def = source.file->def;
    source.def.split = (carom_level_split)settings->split;
    source.def.sector_walls = (uint32_t)settings->leaf_size;
    source.def.simd = simd;
    return source;
}

void destroy_level(level_source *source) { carom_level_file_destroy(source->file); }

void print_level_name(const level_source *source)
{
    write_plain_text(stdout, source->name, "");
    if (source->file->map) {
        fputs(", map ", stdout);
        write_plain_text(stdout, source->file->map, "");
    }
}

const char *surface_noun(const carom_level_file *file)
{
    return file->dimensions == 2 ? "wall" : "triangle";
}

const char *surface_name(const carom_level_file *file, size_t surface)
{
    uint32_t tag = file->def.tags[surface];
    return tag < file->name_count && *file->names[tag] ? file->names[tag] : NULL;
}

double surface_size(const carom_level_file *file, size_t surface)
{
    double u[3] = {0, 0, 0}, v[3] = {0, 0, 2}; // A wall is measured as a triangle of height 2.
    for (size_t k = 0; k < file->dimensions; k++) {
        double origin = corner_at(file, surface, 0)[k];
        u[k] = corner_at(file, surface, 1)[k] - origin;
        if (file->dimensions == 3)
            v[k] = corner_at(file, surface, 2)[k] - origin;
    }
    double x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2];
    double z = u[0] * v[1] - u[1] * v[0];
    return sqrt(x * x + y * y + z * z) / 2;
}

double total_surface_size(const carom_level_file *file)
{
    double total = 0;
    for (size_t surface = 0; surface < file->surface_count; surface++)
        total += surface_size(file, surface);
    return total;
}
