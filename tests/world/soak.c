// Long stampedes in one place, for scripts/soak. Prints a line for each kind and speed, with the
// counts of body-steps, impacts, radii travelled, leaks and seconds.
//
//     soak_world_2d BODY_STEPS SEED WAD MAP
//     soak_world_3d BODY_STEPS SEED
#include <time.h>

#include "carom/io.h"
#include "mover/wander.h"
#include "stampede.h"
#if DIM == 3
#include "3d/spiked_room.h"
#endif

typedef struct {
    stampede_kind kind;
    float radii_per_step;
    double share;
} recipe;

// A fast or a piled body costs as much as 30 to 3,000 slow ones, so the slow get most of the steps.
static const recipe recipes[] = {
    {STAMPEDE_ELASTIC, 0.1f, 0.4}, {STAMPEDE_ELASTIC, 0.5f, 0.4}, {STAMPEDE_ELASTIC, 5, 0.02},
    {STAMPEDE_ELASTIC, 50, 0.001}, {STAMPEDE_ELASTIC, 500, 5e-5}, {STAMPEDE_THROWN, 0.1f, 0.1},
    {STAMPEDE_THROWN, 0.5f, 0.06}, {STAMPEDE_THROWN, 5, 0.01},    {STAMPEDE_THROWN, 50, 0.001},
    {STAMPEDE_THROWN, 500, 5e-5},  {STAMPEDE_PILED, 0.5f, 0.006}, {STAMPEDE_PILED, 5, 0.0019},
};

#if DIM == 2
/// A body is about as wide as a player.
static level *make_model(char **names, rng *r, float *scale)
{
    (void)r;
    carom_load_def def = carom_load_def_default();
    def.map = names[1];
    carom_level_file *file;
    carom_io_error error;
    level *model = NULL;
    if (carom_level_file_load(&def, names[0], &file, &error) != CAROM_OK) {
        fprintf(stderr, "%s: %s\n", error.file, error.cause);
        return NULL;
    }
    assert_ok(NAME(level_create)(NULL, file->vertices2, file->vertex_count, file->indices,
                                 file->surface_count, &model));
    carom_level_file_destroy(file);
    *scale = 1.0f / 32;
    return model;
}
#else
/// A cave or a room of spikes, smooth or rough.
static level *make_model(char **names, rng *r, float *scale)
{
    (void)names;
    *scale = random_between(r, 2, 4);
    float roughness = 0.15f * (float)random_below(r, 3);
    vec middle;
    if (random_below(r, 2))
        return make_cave(r, roughness, &middle);
    soup spiked = spiked_room(3 + (int)random_below(r, 3), 0.1f + 2 * roughness, far_placings[0]);
    level *model = build_soup(&spiked, CAROM_SIMD_AUTO);
    free(spiked.surfaces);
    return model;
}
#endif

/// Takes turns through the placings.
static tally follow_recipe(const recipe *mix, arena *const *arenas, double body_steps, rng *r)
{
    tally sum = {0};
    stampede s = {.kind = mix->kind,
                  .radii_per_step = mix->radii_per_step,
                  .most_bodies = mix->radii_per_step > 5 ? 20 : 200,
                  .most_body_steps = (uint64_t)ceil(body_steps * mix->share),
                  .most_steps = mix->radii_per_step > 5   ? 20
                                : mix->radii_per_step > 1 ? 100
                                                          : 400};
    for (uint32_t run = random_below(r, 4); sum.body_steps < s.most_body_steps; run++) {
        s.arena = arenas[run % COUNT_OF(far_placings)];
        s.seed = random_bits(r);
        run_stampede(&s, &sum);
    }
    return sum;
}

int main(int argc, char **argv)
{
    if (argc != (DIM == 2 ? 5 : 3)) {
        fprintf(stderr, "Usage: %s BODY_STEPS SEED%s\n", argv[0], DIM == 2 ? " WAD MAP" : "");
        return 2;
    }
    rng r = {strtoull(argv[2], NULL, 10)};
    float scale;
    level *model = make_model(&argv[3], &r, &scale);
    if (model == NULL)
        return 2;
    arena *arenas[COUNT_OF(far_placings)];
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        arenas[k] = arena_create(model, scale, far_placings[k]);

    uint64_t leaks = 0;
    const char *const kinds[] = {"elastic", "thrown", "piled"};
    for (const recipe *mix = recipes; mix < recipes + COUNT_OF(recipes); mix++) {
        clock_t start = clock();
        tally sum = follow_recipe(mix, arenas, strtod(argv[1], NULL), &r);
        printf("%dD %s %g %.0f %.0f %.0f %.0f %.3f\n", DIM, kinds[mix->kind], mix->radii_per_step,
               (double)sum.body_steps, (double)sum.impacts, sum.radii, (double)sum.leaks,
               (double)(clock() - start) / CLOCKS_PER_SEC);
        leaks += sum.leaks;
    }
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        arena_destroy(arenas[k]);
    NAME(level_destroy)(model);
    return leaks > 0;
}
