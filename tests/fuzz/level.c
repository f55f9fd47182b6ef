// Fuzzes the reader of the level format that EXTENSION names.
#include "fuzz.h"

static void check_level(const carom_level_file *file)
{
    size_t width = file->dimensions;
    const float *coordinates =
        width == 2 ? (const float *)file->vertices2 : (const float *)file->vertices3;
    for (size_t i = 0; i < width * file->vertex_count; i++)
        require(fabsf(coordinates[i]) <= CAROM_MAX_MAGNITUDE);
    for (size_t i = 0; i < width * file->surface_count; i++)
        require(file->indices[i] < file->vertex_count);
    for (size_t i = 0; i < file->surface_count; i++) {
        require(file->def.flags[i] <= CAROM_SURFACE_ONE_WAY);
        require(file->map || file->def.tags[i] < file->name_count);
    }
    require(width == 2 || file->surface_count > 0);
    require(isfinite(file->solid_area) && file->solid_area >= 0);
}

static void load(const carom_load_def *def, const uint8_t *bytes, size_t size)
{
    carom_level_file *file = NULL;
    carom_io_error error = {.line = 0};
    carom_status status = carom_level_file_parse(def, "a" EXTENSION, bytes, size, &file, &error);
    if (status == CAROM_OK)
        check_level(file);
    else
        check_refusal(status, &error, size);
    carom_level_file_destroy(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const choice[] = {"solid"};
    carom_load_def def = carom_load_def_default();
    def.self_contained = true;
    // Half of the inputs also choose from the file.
    if (size % 2 == 1) {
        def.blocking = strcmp(EXTENSION, ".wad") == 0;
        def.layers = def.objects = choice;
        def.layer_count = strncmp(EXTENSION, ".tm", 3) == 0;
        def.object_count = !def.blocking && def.layer_count == 0;
    }
    load(&def, bytes, size);
    return 0;
}
