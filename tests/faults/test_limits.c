// Each limit in docs/limits.md: what is at it is taken, and what is just past it is refused.
#include "world/shapes.h"

#define assert_refused(call, cause) assert_int_equal((call), CAROM_ERROR_##cause)

static const float most = CAROM_MAX_MAGNITUDE;

/// Gives one number to each call that takes a place, a length or a speed.
static void offer_everywhere(float x, carom_status expected)
{
    room r = box_room(-4, -4, 4, 4, 4);
    crowd *c = crowd_create(NULL, r.level);
    test_world *w = c->world;
    vec v = xy(0, x), zero = xy(0, 0), corners[] = {v, zero, zero};
    carom_body id = c->ids[crowd_add(c, ball(zero, zero, 1))];
    body_def placed = ball(v, zero, 1), fast = ball(zero, v, 1), large = ball(zero, zero, x);
    NAME(shape) small = NAME(ball)(1), tall = NAME(box)(v);
    NAME(mover) near = NAME(mover_make)(small, zero), far = NAME(mover_make)(small, v);
    NAME(hit) hit;
    NAME(world_hit) found;
    test_level *l = NULL;
    NAME(hull) *hull = NULL;
    bool flag;
    const carom_status statuses[] = {
        NAME(level_create)(NULL, corners, 3, (uint32_t[]){0, 1, 2}, 1, &l),
        NAME(hull_create)(NULL, corners, 3, &hull),
        NAME(level_cast_ray)(r.level, v, zero, NULL, &hit),
        NAME(level_cast_ray)(r.level, zero, v, NULL, &hit),
        NAME(level_cast_ball)(r.level, zero, zero, x, NULL, &hit),
        NAME(level_cast_shape)(r.level, &tall, pose_at(zero), zero, NULL, &hit),
        NAME(shapes_overlap)(&small, pose_at(v), &small, pose_at(zero), &flag),
        NAME(mover_move_in_level)(&near, NULL, r.level, v, NULL),
        NAME(mover_move_in_level)(&far, NULL, r.level, zero, NULL),
        NAME(world_add_body)(w, &placed, NULL),
        NAME(world_add_body)(w, &fast, NULL),
        NAME(world_add_body)(w, &large, NULL),
        NAME(world_set_position)(w, id, v),
        NAME(world_set_velocity)(w, id, v),
        NAME(world_move_body)(w, id, v),
        NAME(world_set_gravity)(w, v),
        NAME(world_cast_ray)(w, zero, v, NULL, &found),
    };
    for (size_t k = 0; k < COUNT_OF(statuses); k++)
        if (statuses[k] != expected)
            fail_msg("call %zu with %g: %s", k, x, carom_status_message(statuses[k]));
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(l);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(places_lengths_and_speeds_end_at_the_greatest_magnitude)
{
    offer_everywhere(most, CAROM_OK);
    offer_everywhere(next_float(most), CAROM_ERROR_TOO_LARGE);
    offer_everywhere(INFINITY, CAROM_ERROR_NOT_FINITE);
    offer_everywhere(NAN, CAROM_ERROR_NOT_FINITE);
}

TEST(no_impulse_shift_or_step_takes_a_body_past_the_greatest_magnitude)
{
    crowd *c = crowd_create(NULL, NULL);
    carom_body id = c->ids[crowd_add(c, ball(xy(most, 0), xy(most, 0), 1))];
    assert_refused(NAME(world_apply_impulse)(c->world, id, xy(1e9, 0)), TOO_LARGE);
    assert_refused(NAME(world_shift_origin)(c->world, xy(-1e9, 0)), TOO_LARGE);
    crowd_step(c, 1, 1);
    assert_int_equal(departures_of(c, 1)->cause, CAROM_DEPARTURE_BOUNDS);
    crowd_destroy(c);
}

TEST(masses_and_durations_end_where_stated)
{
    crowd *c = crowd_create(NULL, NULL);
    const float masses[] = {nextafterf(CAROM_MIN_MASS, 0), CAROM_MIN_MASS, most, next_float(most)};
    const float durations[] = {nextafterf(CAROM_MIN_DURATION, 0), CAROM_MIN_DURATION,
                               CAROM_MAX_DURATION, next_float(CAROM_MAX_DURATION)};
    for (int k = 0; k < 4; k++) {
        bool is_within = k == 1 || k == 2;
        body_def def = ball(xy(3 * k, 0), xy(0, 0), 1);
        def.mass = masses[k];
        assert_int_equal(NAME(world_add_body)(c->world, &def, NULL),
                         is_within ? CAROM_OK : CAROM_ERROR_BAD_MASS);
        assert_int_equal(NAME(world_step)(c->world, durations[k]),
                         is_within ? CAROM_OK : CAROM_ERROR_BAD_DURATION);
    }
    crowd_destroy(c);
}

TEST(a_worlds_settings_end_where_stated)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = CAROM_MAX_SUBSTEPS;
    def.impact_budget = CAROM_MAX_IMPACT_BUDGET;
    crowd_destroy(crowd_create(&def, NULL));
    carom_world_def past[] = {def, def, def};
    past[0].substeps++;
    past[1].impact_budget++;
    past[2].threads.count = 257;
    test_world *w;
    for (size_t k = 0; k < COUNT_OF(past); k++)
        assert_refused(NAME(world_create)(&past[k], NULL, &w), BAD_DEF);
}

// The arrays are far shorter than is claimed, so each call must refuse before it reads them.
TEST(a_count_past_its_limit_is_refused_at_once)
{
    room r = box_room(-4, -4, 4, 4, 4);
    crowd *c = crowd_create(NULL, NULL);
    NAME(broad) * broad;
    assert_ok(NAME(broad_create)(NULL, &broad));
    vec point = xy(0, 0);
    bounds box = {point, point};
    body_def def = ball(point, point, 1);
    NAME(plane) plane = {xy(1, 0), 0};
    uint32_t indices[DIM] = {0};
    test_level *l;
    NAME(hull) * hull;
    NAME(region) * region;
    NAME(hit) hit;
    const carom_pair *pairs;
    size_t count;
    assert_refused(NAME(world_add_bodies)(c->world, &def, CAROM_MAX_BODIES + 1, NULL), TOO_MANY);
    assert_refused(NAME(level_create)(NULL, &point, 1, indices, CAROM_MAX_SURFACES + 1, &l),
                   TOO_MANY);
    assert_refused(
        NAME(level_cast_rays)(r.level, &point, &point, CAROM_MAX_BATCH + 1, NULL, NULL, &hit),
        TOO_MANY);
    assert_refused(NAME(hull_create)(NULL, &point, CAROM_MAX_HULL_POINTS + 1, &hull), TOO_MANY);
    assert_refused(NAME(region_create)(NULL, &plane, CAROM_MAX_REGION_PLANES + 1, &region),
                   TOO_MANY);
    assert_refused(NAME(broad_find_pairs)(broad, &box, CAROM_MAX_BOXES + 1, &pairs, &count),
                   TOO_MANY);
    assert_refused(NAME(broad_find_pairs_between)(broad, &box, NULL, 1, &box, NULL, CAROM_MAX_BOXES,
                                                  &pairs, &count),
                   TOO_MANY);
#if DIM == 2
    carom2_tile tile = carom2_tile_solid();
    size_t side = CAROM_MAX_GRID_SIDE, rows = CAROM_MAX_CELLS / side;
    assert_refused(carom2_level_create_grid(NULL, &tile, 1, NULL, side + 1, 1, &l), TOO_MANY);
    assert_refused(carom2_level_create_grid(NULL, &tile, 1, NULL, side, rows + 1, &l), TOO_MANY);
#endif
    NAME(broad_destroy)(broad);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_lengths_and_speeds_end_at_the_greatest_magnitude),
        cmocka_unit_test(no_impulse_shift_or_step_takes_a_body_past_the_greatest_magnitude),
        cmocka_unit_test(masses_and_durations_end_where_stated),
        cmocka_unit_test(a_worlds_settings_end_where_stated),
        cmocka_unit_test(a_count_past_its_limit_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
