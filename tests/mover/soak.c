// Long random walks, for scripts/soak-mover. The moves are for each shape, shared among the places.
//
//     soak_mover_2d MOVES caves|grids
//     soak_mover_2d MOVES WAD MAP [WAD MAP]...
#include "wander.h"
#if DIM == 2
#include "wander_grid.h"
#endif

#include "carom/io.h"

enum { MADE_PLACES = 100, PLAYER_RADIUS = 16 };

static const char *wander_in_map(wanderer *w, carom_shape_kind kind, char **names, long moves)
{
    static carom_io_error error;
    carom_load_def def = carom_load_def_default();
    def.map = names[1];
    carom_level_file *file;
    if (carom_level_file_load(&def, names[0], &file, &error) != CAROM_OK)
        return error.cause;
    NAME(level) *level = NULL;
    const char *fault = "has no player's start in this dimension";
    if (file->dimensions == DIM && file->spawn_count > 0 &&
        NAME(level_create)(NULL, (const void *)file->vertices2, file->vertex_count, file->indices,
                           file->surface_count, &level) == CAROM_OK) {
        w->level = level;
        w->radius = PLAYER_RADIUS;
        w->mover = NAME(mover_make)(wanderer_shape(kind, PLAYER_RADIUS), vec_splat(0));
        memcpy(&w->mover.position, &file->spawns[0].position, sizeof(vec));
        fault = wander(w, moves);
    }
    NAME(level_destroy)(level);
    carom_level_file_destroy(file);
    return fault;
}

/// The walk through places that are made from seeds, or null.
static wandering *find_wandering(const char *name)
{
#if DIM == 2
    if (strcmp(name, "grids") == 0)
        return wander_in_grid;
#endif
    return strcmp(name, "caves") == 0 ? wander_in_cave : NULL;
}

int main(int argc, char **argv)
{
    wandering *in_made_place = argc == 3 ? find_wandering(argv[2]) : NULL;
    if (!in_made_place && (argc < 4 || argc % 2 != 0)) {
        fputs("Usage: soak_mover MOVES caves | grids | WAD MAP [WAD MAP]...\n", stderr);
        return 2;
    }
    int places = in_made_place ? MADE_PLACES : argc / 2 - 1, faults = 0;
    long moves = (strtol(argv[1], NULL, 10) + places - 1) / places;
    const char *const shapes[] = {"ball", "capsule", "box"};
    for (carom_shape_kind kind = CAROM_SHAPE_BALL; kind <= CAROM_SHAPE_BOX; kind++) {
        wanderer w = {0};
        for (int k = 0; k < places; k++) {
            const char *fault = in_made_place ? in_made_place(&w, kind, k, moves)
                                              : wander_in_map(&w, kind, &argv[2 + 2 * k], moves);
            if (fault != NULL)
                printf("FAILED  %s in %s %d: %s\n", shapes[kind],
                       in_made_place ? argv[2] : argv[3 + 2 * k], k, fault);
            faults += fault != NULL;
        }
        printf("%dD %-7s in %d %s: %ld moves, %.0f radii, %ld blocked, %ld stairs\n", DIM,
               shapes[kind], places, in_made_place ? argv[2] : "maps", w.moves, w.distance,
               w.blocked, w.steps);
    }
    return faults > 0;
}
