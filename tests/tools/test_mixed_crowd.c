// Bodies of every shape in Freedoom's maps. With an argument, runs in all that close up, and that
// many times as long.
#include <stdio.h>

#include "carom/io.h"
#include "world/confinement.h"

static int repeats = 0;

/// Returns whether the map closes up. Its walls are scaled so that a body is as wide as a player.
static bool confine_in_map(const char *map)
{
    const char *folder = getenv("FREEDOOM_DIR");
    char path[1024];
    snprintf(path, sizeof path, "%s/freedoom%d.wad", folder ? folder : "/usr/share/games/doom",
             map[0] == 'E' ? 1 : 2);
    carom_load_def def = carom_load_def_default();
    def.map = map;
    carom_level_file *file;
    assert_ok(carom_level_file_load(&def, path, &file, NULL));

    soup s = {calloc(file->surface_count, sizeof(surface)), (uint32_t)file->surface_count,
              CAROM_LEVEL_HOLLOW};
    uint64_t loose_ends = 0;
    for (size_t k = 0; k < 2 * file->surface_count; k++) {
        vec end = vec_scale(file->vertices2[file->indices[k]], 1.0f / 32);
        s.surfaces[k / 2].corners[k % 2] = end;
        s.surfaces[k / 2].category = 1;
        loose_ends ^= scramble((uint64_t)float_bits(end.x) << 32 | float_bits(end.y));
    }
    if (loose_ends == 0)
        assert_crowd_is_confined(&s, 150, repeats > 0 ? 20 * repeats : 20, 1);
    free(s.surfaces);
    carom_level_file_destroy(file);
    return loose_ends == 0;
}

TEST(a_mixed_crowd_stays_in_real_levels_at_every_speed)
{
    assert_true(confine_in_map("E1M1") && confine_in_map("MAP12"));
    int closed = 0;
    for (int k = 0; k < 68 && repeats > 0; k++) {
        char map[32];
        if (k < 36)
            snprintf(map, sizeof map, "E%dM%d", k / 9 + 1, k % 9 + 1);
        else
            snprintf(map, sizeof map, "MAP%02d", k - 35);
        closed += confine_in_map(map);
    }
    if (repeats > 0)
        printf("Mixed crowds stayed in all %d maps that close up\n", closed);
}

int main(int argc, char **argv)
{
    repeats = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mixed_crowd_stays_in_real_levels_at_every_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
