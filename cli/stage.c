#include "stage.h"

#include "arena.h"
#include "engine.h"
#include "failure.h"

#include <stdio.h>

const option_choice split_methods[] = {
    {"cost", CAROM_SPLIT_BY_COST},
    {"half", CAROM_SPLIT_IN_HALF},
    {NULL, 0},
};

static carom_level_file *load_file(const stage_settings *settings)
{
    carom_load_def def = carom_load_def_default();
    def.map = settings->map;
    def.blocking = settings->blocking;
    carom_level_file *file = NULL;
    carom_io_error error;
    if (carom_level_file_load(&def, settings->path, &file, &error) != CAROM_OK)
        fail_to_load(&error);
    return file;
}

stage load_stage(const char *subcommand, const stage_settings *settings)
{
    if (!settings->path && (settings->map || settings->blocking))
        fail_usage(subcommand, "--map and --blocking need a WAD");
    carom_simd simd = simd_cap();
    stage place = {.name = settings->path ? settings->path : "the built-in arena",
                   .file = settings->path ? load_file(settings) : load_arena()};
    const carom_level_file *file = place.file;
    carom_level_def def = file->def;
    def.split = (carom_level_split)settings->split;
    def.sector_walls = (uint32_t)settings->leaf_size;
    def.simd = simd;
    require(carom2_level_create(&def, file->vertices2, file->vertex_count, file->indices,
                                file->surface_count, &place.level),
            "build the level");
    require(carom2_level_get_bounds(place.level, &place.bounds), "measure the level");
    return place;
}

void destroy_stage(stage *place)
{
    carom2_level_destroy(place->level);
    carom_level_file_destroy(place->file);
}

void print_stage_name(const stage *place)
{
    fputs(place->name, stdout);
    if (!place->file->map)
        return;
    fputs(", map ", stdout);
    for (const char *c = place->file->map; *c; c++)
        putchar(*c >= ' ' && *c <= '~' ? *c : '?');
}
