// Ids, reading and writing, bounds, and bad input.
#include "scene.h"

#define assert_refused(w, call, cause)                                                             \
    do {                                                                                           \
        uint64_t before = NAME(world_hash)(w);                                                     \
        assert_int_equal((call), (cause));                                                         \
        assert_true(NAME(world_hash)(w) == before);                                                \
    } while (0)

TEST(ids_keep_their_bodies_through_removals_and_steps)
{
    crowd *c = crowd_create(NULL, NULL);
    rng random = {1};
    bool removed[MAX_CROWD] = {false};
    size_t alive = 0;
    for (int round = 0; round < 1500; round++) {
        body_def def = ball(xy(3.0 * round, 0), xy(0, 0), random_between(&random, 0, 1));
        def.user_data = (uint64_t)round << 40;
        def.kind = round % 7 ? CAROM_BODY_DYNAMIC : CAROM_BODY_STATIC;
        size_t added = crowd_add(c, def), victim = random_below(&random, c->count);
        assert_true(added == 0 || c->ids[added] > c->ids[added - 1]);
        assert_int_equal(NAME(world_remove_body)(c->world, c->ids[victim]),
                         removed[victim] ? CAROM_ERROR_STALE_ID : CAROM_OK);
        alive += removed[victim];
        removed[victim] = true;
        if (round % 100 == 0)
            assert_ok(NAME(world_step)(c->world, 1));
    }
    carom_body listed[MAX_CROWD];
    size_t count;
    assert_ok(NAME(world_list_bodies)(c->world, listed, MAX_CROWD, &count));
    assert_int_equal(count, alive);
    for (size_t k = 0; k < count; k++)
        assert_true(NAME(world_has_body)(c->world, listed[k]));
    for (size_t i = 0; i < c->count; i++) {
        body_def def = NAME(body_def_default)();
        assert_int_equal(NAME(world_get_body)(c->world, c->ids[i], &def),
                         removed[i] ? CAROM_ERROR_STALE_ID : CAROM_OK);
        assert_true(removed[i] ||
                    (def.user_data == c->defs[i].user_data && def.kind == c->defs[i].kind &&
                     def.shape.radius == c->defs[i].shape.radius &&
                     def.position.x == c->defs[i].position.x));
    }
    crowd_destroy(c);
}

TEST(bulk_writes_are_whole_or_nothing)
{
    crowd *c = crowd_create(NULL, NULL);
    for (int i = 0; i < 3; i++)
        crowd_add(c, ball(xy(5 * i, 0), xy(0, 0), 1));
    vec values[] = {xy(1, 10), xy(2, 20), xy(3, NAN)}, read[3];
    assert_refused(c->world, NAME(world_set_positions)(c->world, c->ids, 3, values),
                   CAROM_ERROR_NOT_FINITE);
    values[2].y = 1e20f;
    assert_refused(c->world, NAME(world_set_velocities)(c->world, c->ids, 3, values),
                   CAROM_ERROR_TOO_LARGE);
    values[2].y = 30;
    const carom_body stale[] = {c->ids[0], c->ids[1], c->ids[2] + 1};
    assert_refused(c->world, NAME(world_set_positions)(c->world, stale, 3, values),
                   CAROM_ERROR_STALE_ID);

    assert_ok(NAME(world_set_positions)(c->world, c->ids, 3, values));
    assert_ok(NAME(world_set_velocities)(c->world, c->ids, 3, values));
    assert_ok(NAME(world_step)(c->world, 1));
    assert_ok(NAME(world_get_velocities)(c->world, c->ids, 3, read));
    assert_memory_equal(read, values, sizeof read);
    assert_ok(NAME(world_get_positions)(c->world, c->ids, 3, read));
    for (int i = 0; i < 3; i++)
        assert_vec_near(read[i], vec_scale(values[i], 2), 0);
    crowd_destroy(c);
}

TEST(a_bad_body_is_refused_by_name_and_adds_none_of_its_batch)
{
    enum { CASES = 10 };
    body_def bad[CASES];
    for (int k = 0; k < CASES; k++)
        bad[k] = NAME(body_def_default)();
    const carom_status causes[CASES] = {CAROM_ERROR_NOT_FINITE,      CAROM_ERROR_NOT_FINITE,
                                        CAROM_ERROR_TOO_LARGE,       CAROM_ERROR_BAD_RADIUS,
                                        CAROM_ERROR_BAD_MASS,        CAROM_ERROR_BAD_MASS,
                                        CAROM_ERROR_BAD_RESTITUTION, CAROM_ERROR_BAD_DEF,
                                        CAROM_ERROR_BAD_DEF,         CAROM_ERROR_STATIC_BODY};
    bad[0].position.x = NAN;
    bad[1].velocity.y = INFINITY;
    bad[2].position.y = -2e15f;
    bad[3].shape.radius = -1;
    bad[4].mass = 0;
    bad[5].mass = NAN;
    bad[6].restitution = 1.5f;
    bad[7].kind = (carom_body_kind)99;
    bad[8].size = 0;
    bad[9].kind = CAROM_BODY_STATIC;
    bad[9].velocity.x = 1;
    crowd *c = crowd_create(NULL, NULL);
    for (int k = 0; k < CASES; k++) {
        const body_def batch[] = {NAME(body_def_default)(), bad[k]};
        assert_refused(c->world, NAME(world_add_bodies)(c->world, batch, 2, NULL), causes[k]);
    }
    assert_refused(c->world, NAME(world_add_bodies)(c->world, bad, CAROM_MAX_BODIES + 1, NULL),
                   CAROM_ERROR_TOO_MANY);
    crowd_destroy(c);
}

TEST(bad_settings_are_refused_by_name)
{
    test_world *w = NULL;
    carom_world_def def = carom_world_def_default();
    def.substeps = 0;
    assert_int_equal(NAME(world_create)(&def, NULL, &w), CAROM_ERROR_BAD_DEF);
    def = carom_world_def_default();
    def.broad = (carom_broad_method)99;
    assert_int_equal(NAME(world_create)(&def, NULL, &w), CAROM_ERROR_BAD_DEF);
    def.broad = CAROM_BROAD_SECTORS;
    assert_int_equal(NAME(world_create)(&def, NULL, &w), CAROM_ERROR_NEEDS_LEVEL);
    assert_null(w);
    assert_int_equal(NAME(world_step)(NULL, 1), CAROM_ERROR_NULL);

    assert_ok(NAME(world_create)(NULL, NULL, &w));
    assert_ok(NAME(world_step)(w, 1));
    assert_ok(NAME(world_add_body)(w, NULL, NULL));
    const bounds inverted = {xy(1, 0), xy(0, 1)};
    assert_refused(w, NAME(world_set_bounds)(w, &inverted), CAROM_ERROR_BAD_BOUNDS);
    assert_refused(w, NAME(world_set_gravity)(w, xy(NAN, 0)), CAROM_ERROR_NOT_FINITE);
    assert_refused(w, NAME(world_remove_body)(w, CAROM_NO_BODY), CAROM_ERROR_STALE_ID);
    assert_ok(NAME(world_set_gravity)(w, xy(0, 1e12)));
    assert_refused(w, NAME(world_step)(w, -1), CAROM_ERROR_BAD_DURATION);
    assert_refused(w, NAME(world_step)(w, NAN), CAROM_ERROR_NOT_FINITE);
    assert_refused(w, NAME(world_step)(w, 1e5f), CAROM_ERROR_TOO_LARGE);
    assert_refused(w, NAME(world_step)(w, 0), CAROM_OK);
    NAME(world_destroy)(w);
}

TEST(a_def_from_an_older_header_keeps_the_newer_defaults)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def def = ball(xy(1, 2), xy(3, 4), 5);
    def.size = offsetof(body_def, mass);
    def.mass = -1;
    crowd_add(c, def);
    body_def read = NAME(body_def_default)();
    assert_ok(NAME(world_get_body)(c->world, c->ids[0], &read));
    assert_true(read.shape.radius == 5 && read.mass == 1);
    crowd_destroy(c);
}

TEST(bodies_past_the_bounds_are_removed_and_reported_in_order)
{
    crowd *c = crowd_create(NULL, NULL);
    const bounds limits = {vec_splat(-INFINITY), vec_splat(1000)};
    assert_ok(NAME(world_set_bounds)(c->world, &limits));
    for (int i = 0; i < 100; i++) {
        body_def def = ball(xy(990, -3.0 * i), xy(i % 2 ? 11 : 10, 0), 1);
        def.user_data = (uint64_t)i;
        crowd_add(c, def);
    }
    crowd_add(c, ball(xy(-9e14, 0), xy(-9e14, 0), 1));
    assert_ok(NAME(world_step)(c->world, 1));
    const NAME(departure) * gone;
    size_t count;
    assert_ok(NAME(world_get_departures)(c->world, &gone, &count));
    assert_int_equal(count, 51);
    for (size_t k = 0; k < 50; k++) {
        assert_true(gone[k].body == c->ids[2 * k + 1] && gone[k].user_data == 2 * k + 1);
        assert_true(gone[k].position.x == 1001 && gone[k].velocity.x == 11);
        assert_false(NAME(world_has_body)(c->world, gone[k].body));
    }
    assert_true(gone[50].body == c->ids[100]);
    assert_int_equal(NAME(world_get_stats)(c->world)->bodies, 50);
    crowd_destroy(c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_keep_their_bodies_through_removals_and_steps),
        cmocka_unit_test(bulk_writes_are_whole_or_nothing),
        cmocka_unit_test(a_bad_body_is_refused_by_name_and_adds_none_of_its_batch),
        cmocka_unit_test(bad_settings_are_refused_by_name),
        cmocka_unit_test(a_def_from_an_older_header_keeps_the_newer_defaults),
        cmocka_unit_test(bodies_past_the_bounds_are_removed_and_reported_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
