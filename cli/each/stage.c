#include "stage.h"

#include "failure.h"
#include "output.h"

stage build_stage(const level_source *source)
{
    const carom_level_file *file = source->file;
    stage place = {.source = source, .file = file};
    const vec *vertices = file->vertex_count > 0 ? (const vec *)vertex_at(file, 0) : NULL;
    require(NAME(level_create)(&source->def, vertices, file->vertex_count, file->indices,
                               file->surface_count, &place.level),
            "build the level");
    place.bounds = bounds_of_level(place.level);
    return place;
}

extent bounds_of_level(const NAME(level) * level)
{
    NAME(bounds) bounds;
    require(NAME(level_get_bounds)(level, &bounds), "measure the level");
    return (extent){widen(bounds.min), widen(bounds.max)};
}

void write_cells(FILE *table, vec v)
{
    FOR_EACH_AXIS (k)
        fprintf(table, "," EXACT, widen(v).at[k]);
}
