#include "info.h"
#include "picture.h"

tree_facts OWN(inspect_level)(const level_source *source, const picture_file *picture)
{
    stage place = build_stage(source);
    tree_facts facts = {.stats = *NAME(level_get_stats)(place.level)};
    FOR_EACH_AXIS (k) {
        facts.min[k] = (float)place.bounds.min.at[k];
        facts.max[k] = (float)place.bounds.max.at[k];
    }
    for (uint32_t leaf = 0; leaf < facts.stats.leaves; leaf++) {
        size_t count = count_sector_walls(place.level, leaf);
        facts.sector_walls += count;
        facts.most_sector_walls = count > facts.most_sector_walls ? count : facts.most_sector_walls;
    }
    if (picture->stream) {
        open_space *space = survey_open_space(&place);
        draw_picture(picture, space, NULL, 0);
        destroy_open_space(space);
    }
    destroy_stage(&place);
    return facts;
}
