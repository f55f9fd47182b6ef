// Chooses a level file's reader, and runs it.
#include "formats.h"

#include <locale.h>

/// What a def can choose from a file.
typedef enum { NO_PARTS, MAPS, LAYERS, OBJECTS } part_kind;

typedef struct {
    const char *extension;
    level_reader *read;
    uint32_t dimensions;
    part_kind parts;
} level_format;

static const level_format formats[] = {
    {".csv", read_csv_walls, 2, NO_PARTS}, {".tsv", read_csv_walls, 2, NO_PARTS},
    {".txt", read_csv_walls, 2, NO_PARTS}, {".wad", read_wad, 2, MAPS},
    {".tmx", read_tiled, 2, LAYERS},       {".xml", read_tiled, 2, LAYERS},
    {".tmj", read_tiled, 2, LAYERS},       {".json", read_tiled, 2, LAYERS},
    {".obj", read_obj, 3, OBJECTS},        {".stl", read_stl, 3, OBJECTS},
    {".ply", read_ply, 3, OBJECTS},        {".gltf", read_gltf, 3, OBJECTS},
    {".glb", read_gltf, 3, OBJECTS},       {".fbx", read_fbx, 3, OBJECTS},
};

enum { FORMAT_COUNT = sizeof formats / sizeof *formats };

static const level_format *find_format(const char *name)
{
    const char *extension = strcmp(name, "-") == 0 ? ".csv" : strrchr(name, '.');
    for (size_t i = 0; extension && i < FORMAT_COUNT; i++)
        if (equal_in_any_case(extension, formats[i].extension))
            return &formats[i];
    return NULL;
}

static carom_status refuse_unknown_format(const source *input)
{
    name_listing known = {0};
    for (size_t i = 0; i < FORMAT_COUNT; i++)
        list_name(&known, formats[i].extension);
    return malformed(input, 0, "unknown kind of level: the name must end in one of %s", known.text);
}

static bool has_null(const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!names || !names[i])
            return true;
    return false;
}

static carom_status check_choices(const source *input, const carom_load_def *def, part_kind parts)
{
    if (has_null(def->layers, def->layer_count) || has_null(def->objects, def->object_count))
        return refuse(input, CAROM_ERROR_NULL);
    if ((def->map || def->blocking) && parts != MAPS)
        return malformed(input, 0, "only a WAD has maps and blocking lines to choose");
    if (def->layer_count > 0 && parts != LAYERS)
        return malformed(input, 0, "only a Tiled map has layers to choose");
    if (def->object_count > 0 && parts != OBJECTS)
        return malformed(input, 0, "only a mesh file has objects to choose");
    return CAROM_OK;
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
        return refuse_unknown_format(input);
    return def ? check_choices(input, def, format->parts) : CAROM_OK;
}

static carom_status read_in_plain_locale(level_reader *read, const carom_load_def *def,
                                         level_draft *level)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return refuse(level->input, CAROM_ERROR_OUT_OF_MEMORY);
    locale_t hosts = uselocale(plain);
    carom_status status = read(level->input, def, level);
    uselocale(hosts);
    freelocale(plain);
    return status;
}

static carom_status read_level(const source *input, const carom_load_def *def,
                               carom_level_file **out)
{
    const level_format *format = find_format(input->name);
    if (input->size == 0 && format->dimensions == 3)
        return malformed(input, 0, "the file is empty, so it has no triangles");
    level_draft *level = begin_level(input, format->dimensions);
    if (!level)
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
    carom_load_def settings = def ? *def : carom_load_def_default();
    carom_status status = read_in_plain_locale(format->read, &settings, level);
    if (status == CAROM_OK)
        *out = finish_level(level);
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
