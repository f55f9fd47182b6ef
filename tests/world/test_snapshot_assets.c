// How a snapshot names levels, hulls and regions, and finds them again.
#include "saga.h"
#include "shape/hull.h"

static carom_body add_level(test_world *w, const test_level *l)
{
    carom_body id;
    assert_ok(NAME(world_add_level)(w, l, CAROM_BODY_STATIC, pose_at(xy(0, 0)), &id));
    return id;
}

static const test_level *level_of(const test_world *w, carom_body id)
{
    body_def def = NAME(body_def_default)();
    assert_ok(NAME(world_get_body)(w, id, &def));
    return def.level;
}

static carom_status restore_with(test_world *w, snapshot s, test_level **levels, size_t count)
{
    NAME(assets) assets = NAME(assets_default)();
    assets.levels = (const test_level *const *)levels;
    assets.level_count = count;
    return NAME(world_restore)(w, s.bytes, s.size, &assets);
}

TEST(what_is_missing_is_named)
{
    props p = props_create();
    test_world *saved = saga_begin(&p, 40), *w = empty_world(NULL, p.room.level);
    snapshot s = save(saved), before = save(w);
    NAME(assets) lacking[] = {assets_of(&p), assets_of(&p), assets_of(&p)};
    lacking[0].level_count--;
    lacking[1].hull_count--;
    lacking[2].region_count--;
    const carom_status causes[] = {CAROM_ERROR_MISSING_LEVEL, CAROM_ERROR_MISSING_HULL,
                                   CAROM_ERROR_MISSING_REGION};
    for (size_t k = 0; k < COUNT_OF(causes); k++) {
        assert_int_equal(NAME(world_restore)(w, s.bytes, s.size, &lacking[k]), causes[k]);
        assert_saves_as(w, before);
    }
    assert_ok(restore(saved, s, NULL)); // It has them all in use.
    free(s.bytes);
    free(before.bytes);
    NAME(world_destroy)(saved);
    NAME(world_destroy)(w);
    props_destroy(&p);
}

TEST(the_worlds_own_level_must_be_the_same)
{
    test_level *levels[] = {NULL, flat_level(false, 2, 2, 0),
                            flat_level(false, next_float(2), 2, 0),
                            flat_level(false, 2, 2, CAROM_SURFACE_ONE_WAY)};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        test_world *saved = empty_world(NULL, levels[i]);
        snapshot s = save(saved);
        for (size_t k = 0; k < COUNT_OF(levels); k++) {
            test_world *w = empty_world(NULL, levels[k]);
            assert_int_equal(restore(w, s, NULL), i == k ? CAROM_OK : CAROM_ERROR_WRONG_LEVEL);
            NAME(world_destroy)(w);
        }
        free(s.bytes);
        NAME(world_destroy)(saved);
    }
    for (size_t k = 0; k < COUNT_OF(levels); k++)
        NAME(level_destroy)(levels[k]);
}

TEST(a_door_must_be_shut_again_to_go_back_to_before_it_opened)
{
    test_level *l = flat_level(false, 2, 1, 0);
    const uint32_t door[] = {0, DIM - 2, 0};
    crowd *c = crowd_create(NULL, l);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    body_def resting = ball(xy(0, 0.5), xy(0, 0), 0.5f);
    resting.restitution = 0;
    crowd_add(c, resting);
    crowd_step(c, 100, 1.0f / 32);
    assert_int_equal(NAME(world_get_stats)(c->world)->sleeping_bodies, 1);
    snapshot shut = save(c->world);
    assert_ok(NAME(level_set_enabled)(l, door, COUNT_OF(door), false));
    snapshot open = save(c->world); // The sleeper has yet to notice.
    uint64_t falling = observed_step(c->world);
    assert_int_equal(NAME(world_get_stats)(c->world)->sleeping_bodies, 0);

    assert_int_equal(restore(c->world, shut, NULL), CAROM_ERROR_WRONG_LEVEL);
    assert_ok(restore(c->world, open, NULL));
    assert_true(observed_step(c->world) == falling);
    assert_ok(NAME(level_set_enabled)(l, door, COUNT_OF(door), true));
    assert_ok(restore(c->world, shut, NULL));
    crowd_step(c, 1, 1.0f / 32);
    assert_int_equal(NAME(world_get_stats)(c->world)->sleeping_bodies, 1);
    free(shut.bytes);
    free(open.bytes);
    crowd_destroy(c);
    NAME(level_destroy)(l);
}

TEST(equal_levels_are_kept_apart_and_shared_ones_stay_shared)
{
    test_level *twins[] = {flat_level(true, 1, 1, 0), flat_level(true, 1, 1, 0)};
    test_world *saved = empty_world(NULL, NULL), *w = empty_world(NULL, NULL);
    carom_body stopgap = add(saved, ball(xy(0, 0), xy(0, 0), 1)),
               first = add_level(saved, twins[0]);
    assert_ok(NAME(world_remove_body)(saved, stopgap)); // So that slots and ids differ in order.
    carom_body second = add_level(saved, twins[1]), third = add_level(saved, twins[0]);
    snapshot s = save(saved);

    assert_ok(restore_with(w, s, twins, 2));
    assert_true(level_of(w, first) == twins[0] && level_of(w, second) == twins[1] &&
                level_of(w, third) == twins[0]);
    assert_saves_as(w, s);

    test_level *reversed[] = {twins[1], twins[0]};
    assert_ok(NAME(world_remove_body)(w, second));
    assert_ok(restore_with(w, s, reversed, 2));
    assert_true(level_of(w, first) == twins[0] && level_of(w, second) == twins[1]);

    assert_ok(NAME(world_remove_body)(w, second));
    assert_ok(restore_with(w, s, NULL, 0));
    assert_true(level_of(w, first) == twins[0] && level_of(w, second) == twins[0]);
    free(s.bytes);
    NAME(world_destroy)(saved);
    NAME(world_destroy)(w);
    NAME(level_destroy)(twins[0]);
    NAME(level_destroy)(twins[1]);
}

TEST(a_hull_made_from_its_corners_has_the_same_hash_and_the_same_bits)
{
    rng random = {2};
    for (int round = 0; round < 100; round++) {
        vec points[20];
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            vec v = random_direction(&random);
            // Half are in one slanted face, where any three could give its normal.
            points[k] = with_depth(v, 2 * v.x + (k % 2 ? 0 : fabsf(v.y) + 0.1f));
        }
        NAME(hull) * first, *second;
        assert_ok(NAME(hull_create)(NULL, points, COUNT_OF(points), &first));
        size_t count;
        assert_ok(NAME(hull_get_vertices)(first, points, COUNT_OF(points), &count));
        assert_ok(NAME(hull_create)(NULL, points, count, &second));
        assert_true(first->hash == second->hash && first->stats.faces == second->stats.faces);
        assert_memory_equal(first->vertices, second->vertices, count * sizeof(dvec));
        for (size_t k = 0; k < first->stats.faces; k++)
            assert_memory_equal(&first->faces[k].normal, &second->faces[k].normal, sizeof(dvec));
        NAME(hull_destroy)(first);
        NAME(hull_destroy)(second);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(the_worlds_own_level_must_be_the_same),
        cmocka_unit_test(a_door_must_be_shut_again_to_go_back_to_before_it_opened),
        cmocka_unit_test(equal_levels_are_kept_apart_and_shared_ones_stay_shared),
        cmocka_unit_test(a_hull_made_from_its_corners_has_the_same_hash_and_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
