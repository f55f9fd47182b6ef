// A mover in a tile grid that is dug and filled under it.
#include "mover/wander_grid.h"

TEST(random_walks_in_grids_never_leave_stick_or_jitter) { assert_wanders_soundly(wander_in_grid); }

TEST(a_mover_falls_into_a_dug_cell_and_climbs_out_of_a_filled_one)
{
    carom2_tile palette[] = {carom2_tile_empty(), carom2_tile_solid()};
    const uint16_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0};
    carom2_level *grid;
    assert_ok(carom2_level_create_grid(NULL, palette, 2, cells, 3, 4, &grid));
    const carom2_shape shapes[] = {carom2_ball(0.25f), carom2_box(vec_splat(0.25f)),
                                   carom2_box(vec_splat(0.5f))};
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        float half = shapes[k].radius + shapes[k].half.y;
        carom2_mover m = carom2_mover_make(shapes[k], (carom2_vec){1.5f, 4});
        carom2_cell under;
        assert_ok(carom2_mover_move_in_level(&m, NULL, grid, (vec){0, -9}, NULL));
        assert_ok(carom2_level_get_surface_cell(grid, m.floor.surface, &under));
        assert_int_equal(under.y, 2);

        under.x = 1;
        assert_ok(carom2_level_set_cell(grid, under, 0));
        assert_ok(carom2_mover_move_in_level(&m, NULL, grid, (vec){0, -9}, NULL));
        assert_near(m.position.y, 2 + half, 1e-3);

        assert_ok(carom2_level_set_cell(grid, under, 1));
        assert_ok(carom2_mover_move_in_level(&m, NULL, grid, (vec){0, 0}, NULL));
        assert_true(m.recovered && m.floor.found && !m.crushed);
        assert_near(m.position.y, 3 + half, 1e-3);
    }
    carom2_level_destroy(grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_in_grids_never_leave_stick_or_jitter),
        cmocka_unit_test(a_mover_falls_into_a_dug_cell_and_climbs_out_of_a_filled_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
