// The tiles, grids and cells that are refused.
#include "grids.h"
#include "level/level.h"

static void assert_refused(const carom2_grid_def *def, carom2_tile tile, size_t columns,
                           size_t rows, carom_status cause)
{
    level *l = NULL;
    carom2_tile palette[] = {carom2_tile_empty(), tile};
    assert_int_equal(carom2_level_create_grid(def, palette, 2, NULL, columns, rows, &l), cause);
    assert_null(l);
}

#define assert_polygon_refused(cause, ...)                                                         \
    assert_refused(NULL, polygon_tile((vec[]){__VA_ARGS__}, COUNT_OF(((vec[]){__VA_ARGS__}))), 1,  \
                   1, cause)

TEST(bad_tiles_are_refused_by_their_cause)
{
    assert_polygon_refused(CAROM_ERROR_BAD_TILE, {0, 0}, {1.01f, 0}, {0, 1});
    assert_polygon_refused(CAROM_ERROR_NOT_FINITE, {0, 0}, {NAN, 0}, {0, 1});
    assert_polygon_refused(CAROM_ERROR_DEGENERATE, {0, 0}, {1, 1});
    assert_polygon_refused(CAROM_ERROR_DEGENERATE, {0, 0}, {0.5f, 0.5f}, {1, 1});
    assert_polygon_refused(CAROM_ERROR_NOT_CONVEX, {0, 0}, {1, 0}, {0.4f, 0.4f}, {0, 1});
    assert_polygon_refused(CAROM_ERROR_NOT_CONVEX, {0, 0}, {1, 1}, {1, 0}, {0, 1});
    assert_polygon_refused(CAROM_ERROR_NOT_CONVEX, {0.5f, 0}, {1, 0.5f}, {0, 1}, {0.5f, 0},
                           {1, 0.5f}, {0, 1});
    carom2_tile tile = carom2_tile_solid();
    tile.one_way.x = INFINITY;
    assert_refused(NULL, tile, 1, 1, CAROM_ERROR_NOT_FINITE);
    tile.corner_count = CAROM_MAX_TILE_CORNERS + 1;
    assert_refused(NULL, tile, 1, 1, CAROM_ERROR_TOO_MANY);
    assert_refused(NULL, (carom2_tile){0}, 1, 1, CAROM_ERROR_BAD_DEF);
    assert_refused(NULL, carom2_tile_one_way((carom_side)4), 1, 1, CAROM_ERROR_BAD_DEF);
}

static void assert_layout_refused(layout at, carom_status cause)
{
    carom2_grid_def def = {.size = sizeof def, .origin = at.origin, .cell_size = at.cell_size};
    assert_refused(&def, carom2_tile_solid(), 4, 4, cause);
}

TEST(bad_grids_are_refused_by_their_cause)
{
    carom2_tile solid = carom2_tile_solid();
    assert_refused(NULL, solid, 0, 3, CAROM_ERROR_DEGENERATE);
    assert_refused(NULL, solid, CAROM_MAX_GRID_SIDE + 1, 1, CAROM_ERROR_TOO_MANY);
    assert_refused(NULL, solid, 8193, 8192, CAROM_ERROR_TOO_MANY);
    assert_refused(&(carom2_grid_def){0}, solid, 1, 1, CAROM_ERROR_BAD_DEF);
    assert_layout_refused((layout){{0, 0}, {0, 1}}, CAROM_ERROR_DEGENERATE);
    assert_layout_refused((layout){{0, 0}, {1, -1}}, CAROM_ERROR_DEGENERATE);
    assert_layout_refused((layout){{1e6f, 0}, {1, 1}}, CAROM_ERROR_DEGENERATE);
    assert_layout_refused((layout){{0, NAN}, {1, 1}}, CAROM_ERROR_NOT_FINITE);
    assert_layout_refused((layout){{0, 0}, {9e14f, 1}}, CAROM_ERROR_TOO_LARGE);
    level *l;
    assert_int_equal(carom2_level_create_grid(NULL, NULL, 1, NULL, 1, 1, &l), CAROM_ERROR_NULL);
    assert_int_equal(carom2_level_create_grid(NULL, &solid, 1, NULL, 1, 1, NULL), CAROM_ERROR_NULL);
    assert_int_equal(carom2_level_create_grid(NULL, &solid, 1, (uint16_t[]){0, 1}, 2, 1, &l),
                     CAROM_ERROR_BAD_INDEX);
    assert_int_equal(carom2_level_create_grid(NULL, &solid, CAROM_MAX_TILES + 1, NULL, 1, 1, &l),
                     CAROM_ERROR_TOO_MANY);
}

TEST(cells_that_do_not_exist_are_refused)
{
    level *l = make_grid(layouts[0], NULL, COLUMNS, ROWS), *ordinary = twin_of(l);
    carom2_cell c = {0, 0}, outside[] = {{-1, 0}, {0, -1}, {COLUMNS, 0}, {0, ROWS}};
    uint32_t tile;
    bounds box;
    for (size_t k = 0; k < COUNT_OF(outside); k++) {
        assert_int_equal(carom2_level_set_cell(l, outside[k], SOLID), CAROM_ERROR_BAD_INDEX);
        assert_int_equal(carom2_level_get_cell(l, outside[k], &tile), CAROM_ERROR_BAD_INDEX);
        assert_int_equal(carom2_level_get_cell_bounds(l, outside[k], &box), CAROM_ERROR_BAD_INDEX);
        vec point = place_in(layouts[0], outside[k].x + 0.5, outside[k].y + 0.5);
        assert_int_equal(carom2_level_find_cell(l, point, &c), CAROM_ERROR_BAD_INDEX);
    }
    assert_int_equal(carom2_level_set_cell(l, c, TILES), CAROM_ERROR_BAD_INDEX);
    assert_int_equal(carom2_level_get_surface_cell(l, SLOTS, &c), CAROM_ERROR_BAD_INDEX);
    assert_int_equal(carom2_level_get_cell(l, c, NULL), CAROM_ERROR_NULL);
    assert_int_equal(carom2_level_set_cell(NULL, c, 0), CAROM_ERROR_NULL);
    assert_int_equal(carom2_level_set_cell(ordinary, c, 0), CAROM_ERROR_NOT_GRID);
    assert_int_equal(carom2_level_get_surface_cell(ordinary, 0, &c), CAROM_ERROR_NOT_GRID);
    carom2_level_destroy(l);
    carom2_level_destroy(ordinary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_tiles_are_refused_by_their_cause),
        cmocka_unit_test(bad_grids_are_refused_by_their_cause),
        cmocka_unit_test(cells_that_do_not_exist_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
