#include "move.h"

#include "failure.h"
#include "output.h"
#include "queries.h"
#include "stage.h"

#include <stdlib.h>

static NAME(mover_def) def_for(const carom_level_file *file, const move_settings *settings)
{
    NAME(mover_def) def = NAME(mover_def_default)();
    const float file_up[] = {file->up.x, file->up.y, file->up.z};
    def.up = vec_from(settings->up.count > 0 ? settings->up.at : file_up);
    def.limit_slope = settings->slope_limit >= 0;
    if (def.limit_slope)
        def.floor_cosine = (float)cos(settings->slope_limit * M_PI / 180);
    def.step_height = settings->step_height;
    def.snap_distance = settings->snap_distance;
    return def;
}

static void print_mover(const NAME(mover) * m)
{
    dvec end = widen(m->position);
    FOR_EACH_AXIS (k)
        printf(EXACT ",", end.at[k]);
    printf("%d,%d,%d,%d,%d,%d\n", m->floor.found, m->wall.found, m->ceiling.found, m->stepped,
           m->recovered, m->crushed);
}

void OWN(answer_moves)(const level_source *source, const move_settings *settings, const char *path)
{
    size_t count = 0;
    query *queries = load_queries(path, &count);
    stage place = build_stage(source);
    NAME(mover_def) def = def_for(source->file, settings);
    NAME(mover) *movers = allocate(count, sizeof *movers);
    for (size_t i = 0; i < count; i++) {
        const query *asked = &queries[i];
        movers[i] = NAME(mover_make)(asked->shape, asked->start);
        movers[i].drops = settings->drops;
        carom_status status =
            NAME(mover_move_in_level)(&movers[i], &def, place.level, asked->move, NULL);
        if (status != CAROM_OK)
            fail(path, asked->line, "%s", carom_status_message(status));
    }
    puts(COLUMNS("") ",on_floor,on_wall,on_ceiling,stepped,recovered,crushed");
    for (size_t i = 0; i < count; i++)
        print_mover(&movers[i]);
    free(movers);
    free(queries);
    destroy_stage(&place);
}
