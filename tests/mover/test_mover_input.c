// What a mover refuses, and movers from a shorter header.
#include "yard.h"

TEST(a_shorter_mover_is_not_written_past_its_end_and_an_unmade_one_is_refused)
{
    yard *y = plain_yard();
    add_wall(y, xy(-9, 0), xy(9, 0));
    mover m = standing(y, BOX, xy(0, 1));
    m.size = offsetof(mover, crusher);
    m.crusher.tag = 7;
    go(y, &m, xy(0, -2));
    assert_true(m.floor.found && m.crusher.tag == 7 && m.size == offsetof(mover, crusher));

    NAME(mover_log) log = {0};
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, y->level, vec_splat(0), &log),
                     CAROM_ERROR_BAD_DEF);
    m.size = 0;
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, y->level, vec_splat(0), NULL),
                     CAROM_ERROR_BAD_DEF);
    yard_free(y);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    yard *y = plain_yard();
    const NAME(level) *l = level_of(y);
    const NAME(world) *w = world_of(y);
    mover m = standing(y, BOX, xy(0, 0)), bad = m;
    vec move = vec_splat(1);
    assert_int_equal(NAME(mover_move_in_level)(NULL, NULL, l, move, NULL), CAROM_ERROR_NULL);
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, NULL, move, NULL), CAROM_ERROR_NULL);
    assert_int_equal(NAME(mover_move_in_world)(&m, NULL, NULL, move, 1, NULL), CAROM_ERROR_NULL);
    assert_int_equal(NAME(mover_move_in_world)(&m, NULL, w, move, -1, NULL),
                     CAROM_ERROR_BAD_DURATION);
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, l, vec_splat(NAN), NULL),
                     CAROM_ERROR_NOT_FINITE);
    NAME(mover_log) log = {.size = sizeof log, .touch_capacity = 1};
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, l, move, &log), CAROM_ERROR_NULL);
    assert_int_equal(NAME(mover_reshape_in_level)(&m, NULL, l, &m.shape, NULL), CAROM_ERROR_NULL);

    mover_def defs[] = {y->def, y->def, y->def, y->def};
    defs[0].floor_cosine = 0;
    defs[1].floor_cosine = 45;
    defs[2].step_height = -1;
    defs[3].size += 8;
    for (size_t k = 0; k < COUNT_OF(defs); k++)
        assert_int_equal(NAME(mover_move_in_level)(&m, &defs[k], l, move, NULL),
                         k < 3 ? CAROM_ERROR_BAD_SETTING : CAROM_ERROR_BAD_DEF);
    assert_feet(y, &m, BOX, 0, 0);

    bad.shape.kind = CAROM_SHAPE_HULL;
    assert_int_equal(NAME(mover_move_in_level)(&bad, NULL, l, move, NULL), CAROM_ERROR_BAD_SETTING);
    m.position.x = move.x = CAROM_MAX_MAGNITUDE;
    assert_int_equal(NAME(mover_move_in_level)(&m, NULL, l, move, NULL), CAROM_ERROR_TOO_LARGE);
    assert_true(m.position.x == CAROM_MAX_MAGNITUDE && m.position.y == 0.9f);
    yard_free(y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_shorter_mover_is_not_written_past_its_end_and_an_unmade_one_is_refused),
        YARD_TEST(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
