// carom info: what a level holds, and the shape of its tree.
#include "failure.h"
#include "output.h"
#include "picture.h"
#include "subcommands.h"

#include <stdlib.h>

typedef struct {
    size_t total, most;
} sector_walls;

static sector_walls count_sector_walls(const carom2_level *level)
{
    sector_walls walls = {0, 0};
    for (uint32_t sector = 0; sector < carom2_level_get_stats(level)->leaves; sector++) {
        size_t count = 0;
        require(carom2_level_get_sector_walls(level, sector, NULL, 0, &count), "read a sector");
        walls.total += count;
        walls.most = count > walls.most ? count : walls.most;
    }
    return walls;
}

static void print_as_json(const stage *place, const open_space *space)
{
    const carom_level_stats *stats = carom2_level_get_stats(place->level);
    sector_walls walls = count_sector_walls(place->level);
    carom2_vec min = place->bounds.min, max = place->bounds.max;
    // clang-format off
    print_json(json_pack("{si so* sI s[ff] s[ff] sI sI sI sf sI sI}",
        "dimensions", 2,
        "map", json_string(place->file->map),
        "surfaces", (json_int_t)stats->surfaces,
        "min", min.x, min.y,
        "max", max.x, max.y,
        "loose_ends", (json_int_t)space->shape.loose_ends,
        "sectors", (json_int_t)stats->leaves,
        "depth", (json_int_t)stats->depth,
        "mean_sector_walls", (double)walls.total / (double)stats->leaves,
        "max_sector_walls", (json_int_t)walls.most,
        "bytes", (json_int_t)stats->bytes));
    // clang-format on
}

static void print_as_text(const stage *place, const open_space *space)
{
    const carom_level_stats *stats = carom2_level_get_stats(place->level);
    sector_walls walls = count_sector_walls(place->level);
    carom2_vec min = place->bounds.min, max = place->bounds.max;
    fputs("Level       ", stdout);
    print_stage_name(place);
    printf("\nWalls       %s, in 2D\n", readable_count(stats->surfaces).text);
    printf("Bounds      (" EXACT ", " EXACT ") to (" EXACT ", " EXACT ")\n", min.x, min.y, max.x,
           max.y);
    printf("Loose ends  %s\n", readable_count(space->shape.loose_ends).text);
    printf("Sectors     %s, with %.1f walls on average and %zu at most\n",
           readable_count(stats->leaves).text, (double)walls.total / (double)stats->leaves,
           walls.most);
    printf("Tree depth  %zu\n", stats->depth);
    printf("Memory      %s\n", readable_bytes(stats->bytes).text);
}

int command_info(int argc, char **argv)
{
    stage_settings settings = {0};
    picture_file picture = PICTURE_DEFAULTS;
    bool json = false;
    const option_spec options[] = {
        STAGE_OPTIONS(settings),
        PICTURE_OPTIONS(picture, "draw the walls and sectors, as .png or .svg"),
        {"json", NULL, "describe them for a program", .flag = &json},
    };
    static const char about[] =
        "Describes a level and its tree. LEVEL is a .csv or .wad file; with "
        "none, the built-in arena.";
    command_spec command = {"info", "[LEVEL]", about, 0, 1, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, &settings.path);
    open_picture("info", &picture);

    stage place = load_stage("info", &settings);
    open_space space = survey_open_space(&place);
    draw_picture(&picture, &space, NULL, 0);
    (json ? print_as_json : print_as_text)(&place, &space);
    destroy_open_space(&space);
    destroy_stage(&place);
    return EXIT_SUCCESS;
}
