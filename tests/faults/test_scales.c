// The same cave a thousand times smaller and larger, and 100,000 radii from the origin.
#include "mover/wander.h"
#include "world/stampede.h"

static const float cave_scale = 3;

static arena *arenas[COUNT_OF(far_placings)];
static vec middle;

static int make_arenas(void **state __attribute__((unused)))
{
    rng random = {1};
    level *cave = make_cave(&random, 0.3, &middle);
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        arenas[k] = arena_create(cave, cave_scale, far_placings[k]);
    NAME(level_destroy)(cave);
    return 0;
}

static int destroy_arenas(void **state __attribute__((unused)))
{
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        arena_destroy(arenas[k]);
    return 0;
}

TEST(the_check_for_leaks_sees_a_body_that_tunnels)
{
    NAME(world) * empty;
    assert_ok(NAME(world_create)(NULL, NULL, &empty));
    rng random = {2};
    for (size_t k = 0; k < 200; k++) {
        const arena *a = arenas[k % COUNT_OF(arenas)];
        vec from = place_at(a->at, vec_scale(middle, cave_scale));
        vec move = random_heading(&random, a->at.scale * random_between(&random, 1, 20));
        dvec to = dvec_add(widen(from), widen(move));
        bool blocked;
        assert_ok(NAME(level_cast_ray_any)(a->level, from, move, NULL, &blocked));
        assert_true(has_clear_route(&a->grid, empty, 1, widen(from), to, 0) == !blocked);
    }
    NAME(world_destroy)(empty);
}

TEST(a_mixed_crowd_never_leaks_and_keeps_its_energy_at_any_scale_or_place)
{
    const float speeds[STAMPEDE_KINDS] = {20, 5, 2};
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        for (stampede_kind kind = 0; kind < STAMPEDE_KINDS; kind++) {
            stampede s = {arenas[k], kind, speeds[kind], 3, 12, UINT64_MAX, kind == 0 ? 10 : 40};
            tally sum = {0};
            double kept = run_stampede(&s, &sum);
            assert_int_equal(sum.leaks, 0);
            assert_true(sum.impacts > 20 && sum.radii > 100);
            if (kind == STAMPEDE_ELASTIC)
                assert_near(kept, 1, 1e-3);
        }
}

TEST(a_mover_never_leaves_sticks_or_jitters_at_any_scale_or_place)
{
    for (size_t k = 0; k < COUNT_OF(arenas); k++)
        for (carom_shape_kind kind = CAROM_SHAPE_BALL; kind <= CAROM_SHAPE_BOX; kind++) {
            placing at = arenas[k]->at;
            wanderer w = {.level = arenas[k]->level, .radius = at.scale / 2, .random = {kind}};
            w.mover = NAME(mover_make)(wanderer_shape(kind, w.radius),
                                       place_at(at, vec_scale(middle, cave_scale)));
            const char *fault = wander(&w, 300);
            if (fault != NULL)
                fail_msg("shape %d in placing %zu %s", kind, k, fault);
            assert_true(w.distance > 30);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_for_leaks_sees_a_body_that_tunnels),
        cmocka_unit_test(a_mixed_crowd_never_leaks_and_keeps_its_energy_at_any_scale_or_place),
        cmocka_unit_test(a_mover_never_leaves_sticks_or_jitters_at_any_scale_or_place),
    };
    return cmocka_run_group_tests(tests, make_arenas, destroy_arenas);
}
