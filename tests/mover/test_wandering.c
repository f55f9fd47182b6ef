#include "wander.h"

TEST(random_walks_in_caves_never_leave_stick_or_jitter) { assert_wanders_soundly(wander_in_cave); }

#if DIM == 3
/// A place in a cave, and a push that could rock a mover there between two positions.
typedef struct {
    carom_shape_kind kind;
    int seed;
    bool limit_slope;
    float up, step_in_radii;
    vec start, move;
} nook;

static void assert_comes_to_rest(nook n)
{
    wanderer w = {.def = NAME(mover_def_default)()};
    NAME(level) *cave = enter_cave(&w, n.kind, n.seed);
    w.mover.position = n.start;
    w.def.limit_slope = n.limit_slope;
    w.def.up.y = n.up;
    w.def.step_height = w.def.snap_distance = w.radius * n.step_in_radii;
    assert_null(hold_course(&w, n.move, 20));
    assert_true(w.blocked > 0);
    NAME(level_destroy)(cave);
}

TEST(a_stride_that_slides_up_a_slope_is_no_stair)
{
    vec start = {8.47959805f, 2.27656651f, 2.42014456f};
    vec move = {0.443388343f, -0.322954655f, -0.0189587045f};
    assert_comes_to_rest((nook){CAROM_SHAPE_CAPSULE, 23, false, 1, 1.2f, start, move});
}

TEST(the_crease_of_a_wall_and_a_steep_slope_is_not_climbed)
{
    vec start = {6.48506641f, 9.86787033f, 10.6819143f};
    vec move = {0.805003226f, 0.318585575f, -3.088377f};
    assert_comes_to_rest((nook){CAROM_SHAPE_CAPSULE, 67, true, -1, 0.6f, start, move});
}

TEST(a_box_that_rattles_between_two_edges_stays_where_it_is)
{
    vec start = {3.39900541f, 5.31081867f, 7.29080343f};
    vec move = {-0.189231232f, 0.188531518f, -0.375745565f};
    assert_comes_to_rest((nook){CAROM_SHAPE_BOX, 71, false, -1, 0.6f, start, move});
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_in_caves_never_leave_stick_or_jitter),
#if DIM == 3
        cmocka_unit_test(a_stride_that_slides_up_a_slope_is_no_stair),
        cmocka_unit_test(the_crease_of_a_wall_and_a_steep_slope_is_not_climbed),
        cmocka_unit_test(a_box_that_rattles_between_two_edges_stays_where_it_is),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
