// Chooses a level file's reader, and owns the arrays that it fills.
#include "formats.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *extension;
    level_reader *read;
    bool has_maps;
} level_format;

static const level_format formats[] = {
    {".csv", read_csv_walls, false},
    {".wad", read_wad, true},
};

static const level_format *find_format(const char *name)
{
    const char *extension = strcmp(name, "-") == 0 ? ".csv" : strrchr(name, '.');
    for (size_t i = 0; extension && i < sizeof formats / sizeof *formats; i++)
        if (equal_in_any_case(extension, formats[i].extension))
            return &formats[i];
    return NULL;
}

/// Everything that can be refused without the file's content.
static carom_status check_request(const source *input, const carom_load_def *def,
                                  carom_level_file *const *out)
{
    if (!input->name || !out)
        return refuse(input, CAROM_ERROR_NULL);
    if (def && def->size != sizeof *def)
        return refuse(input, CAROM_ERROR_BAD_DEF);
    const level_format *format = find_format(input->name);
    if (!format)
        return malformed(input, 0, "unknown kind of level: the name must end in .csv or .wad");
    if (def && (def->map || def->blocking) && !format->has_maps)
        return malformed(input, 0, "only a WAD has maps and blocking lines to choose");
    return CAROM_OK;
}

carom_status reserve_level(const source *input, level_draft *level, uint32_t dimensions,
                           size_t vertex_count, size_t surface_count)
{
    if (surface_count > CAROM_MAX_SURFACES) {
        describe_fault(input, 0, "%zu surfaces are more than the limit of %zu", surface_count,
                       CAROM_MAX_SURFACES);
        return CAROM_ERROR_TOO_MANY;
    }
    // One spare element, so that null always means failure.
    level->coordinates = calloc(vertex_count + 1, dimensions * sizeof(float));
    level->indices = calloc(surface_count + 1, dimensions * sizeof(uint32_t));
    level->categories = calloc(surface_count + 1, sizeof(uint32_t));
    level->tags = calloc(surface_count + 1, sizeof(uint32_t));
    if (!level->coordinates || !level->indices || !level->categories || !level->tags)
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);

    carom_level_file *file = &level->file;
    file->dimensions = dimensions;
    file->vertices2 = dimensions == 2 ? (const carom2_vec *)level->coordinates : NULL;
    file->vertices3 = dimensions == 3 ? (const carom3_vec *)level->coordinates : NULL;
    file->indices = level->indices;
    file->def = carom_level_def_default();
    file->def.categories = level->categories;
    file->def.tags = level->tags;
    return CAROM_OK;
}

uint32_t add_vertex(level_draft *level, const float *coordinates)
{
    size_t vertex = level->file.vertex_count++, width = level->file.dimensions;
    memcpy(level->coordinates + vertex * width, coordinates, width * sizeof *coordinates);
    return (uint32_t)vertex;
}

void add_surface(level_draft *level, const uint32_t *corners, uint32_t category, uint32_t tag)
{
    size_t surface = level->file.surface_count++, width = level->file.dimensions;
    memcpy(level->indices + surface * width, corners, width * sizeof *corners);
    level->categories[surface] = category;
    level->tags[surface] = tag;
}

static carom_status read_level(const source *input, const carom_load_def *def,
                               carom_level_file **out)
{
    level_draft *level = calloc(1, sizeof *level);
    if (!level)
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
    carom_load_def settings = def ? *def : carom_load_def_default();
    carom_status status = find_format(input->name)->read(input, &settings, level);
    if (status == CAROM_OK)
        *out = &level->file;
    else
        carom_level_file_destroy(&level->file);
    return status;
}

carom_status carom_level_file_parse(const carom_load_def *def, const char *name, const void *bytes,
                                    size_t size, carom_level_file **out, carom_io_error *error)
{
    source input = {name, bytes, size, error};
    carom_status status = check_request(&input, def, out);
    if (status == CAROM_OK)
        status = check_source(&input);
    return status == CAROM_OK ? read_level(&input, def, out) : status;
}

carom_status carom_level_file_load(const carom_load_def *def, const char *path,
                                   carom_level_file **out, carom_io_error *error)
{
    source input = {path, NULL, 0, error};
    carom_status status = check_request(&input, def, out);
    if (status == CAROM_OK)
        status = read_source(&input);
    if (status == CAROM_OK)
        status = read_level(&input, def, out);
    release_source(&input);
    return status;
}

void carom_level_file_destroy(carom_level_file *file)
{
    level_draft *level = (level_draft *)file;
    if (!level)
        return;
    free(level->coordinates);
    free(level->indices);
    free(level->categories);
    free(level->tags);
    free(level);
}
