// A grid's outline against its tiles, and through edits.
#include "grids.h"
#include "level/level.h"
#include "support/failing_allocator.h"

static bool tile_covers_point(const carom2_tile *tile, dvec point)
{
    int left = 0, right = 0;
    for (uint32_t k = 0; k < tile->corner_count; k++) {
        vec a = tile->corners[k], b = tile->corners[(k + 1) % tile->corner_count];
        double side = dvec_cross(dvec_between(a, b), dvec_subtract(point, widen(a)));
        left += side > 0;
        right += side < 0;
    }
    return (left > 0) != (right > 0);
}

/// Whether a point of a grid of unit cells is in solid matter that has all of these category bits.
static bool is_covered(const level *l, dvec point, uint32_t category)
{
    dvec corner = {floor(point.x), floor(point.y)};
    uint32_t index;
    if (carom2_level_get_cell(l, (carom2_cell){(int)corner.x, (int)corner.y}, &index) != CAROM_OK)
        return false;
    carom2_tile tile = tile_of(index);
    return vec_magnitude(tile.one_way) == 0 && (tile.category & category) == category &&
           tile_covers_point(&tile, dvec_subtract(point, corner));
}

static double length_of(const vec ends[2]) { return dvec_length(dvec_between(ends[0], ends[1])); }

/// Checks twelve stretches of an edge, and returns the length of those that should have a wall.
static double check_edge(const level *l, uint32_t number, const carom2_tile *tile,
                         const vec ends[2])
{
    dvec along = dvec_between(ends[0], ends[1]), out = {along.y * 1e-4, -along.x * 1e-4};
    dvec corner = {number % COLUMNS, floor((double)number / COLUMNS)};
    if (tile_covers_point(tile, dvec_add(dvec_add_scaled(widen(ends[0]), along, 0.5), out)))
        out = dvec_scale(out, -1);
    bool one_way = vec_magnitude(tile->one_way) > 0;
    double bare = 0;
    for (int step = 0; step < 12 && length_of(ends) > 0; step++) {
        dvec point = dvec_add_scaled(dvec_add(corner, widen(ends[0])), along, (step + 0.5) / 12);
        bool wanted = !is_covered(l, dvec_add(point, out), tile->category) &&
                      (!one_way || dvec_dot(out, widen(tile->one_way)) > 0);
        int found = 0;
        for (uint32_t slot = 0; slot < CAROM_CELL_SURFACES; slot++) {
            surface f = surface_at(l, number * CAROM_CELL_SURFACES + slot);
            found += f.flags == (one_way ? CAROM_SURFACE_ONE_WAY : 0) && f.tag == tile->tag &&
                     f.category == tile->category && dvec_dot(surface_front(&f), out) > 0 &&
                     dvec_length(surface_offset(&f, point)) < 1e-5;
        }
        assert_int_equal(found, wanted);
        bare += wanted * length_of(ends) / 12;
    }
    return bare;
}

TEST(walls_are_the_edges_that_no_neighbour_covers)
{
    rng r = {1};
    level *l = random_grid(&r, layouts[0], TILES);
    for (int round = 0; round < 12; round++, edit_at_random(&r, l, TILES, 60))
        for (uint32_t number = 0; number < COLUMNS * ROWS; number++) {
            carom2_cell c;
            uint32_t index, first = number * CAROM_CELL_SURFACES;
            assert_ok(carom2_level_get_surface_cell(l, first + number % CAROM_CELL_SURFACES, &c));
            assert_int_equal(c.y * COLUMNS + c.x, number);
            assert_ok(carom2_level_get_cell(l, c, &index));
            carom2_tile tile = tile_of(index);
            double bare = 0, walled = 0;
            for (uint32_t k = 0; k < tile.corner_count; k++)
                bare +=
                    check_edge(l, number, &tile,
                               (vec[]){tile.corners[k], tile.corners[(k + 1) % tile.corner_count]});
            for (uint32_t slot = 0; slot < CAROM_CELL_SURFACES; slot++)
                walled += length_of(surface_at(l, first + slot).corners);
            assert_near(walled, bare, 1e-4);
        }
    carom2_level_destroy(l);
}

TEST(as_many_walls_end_at_each_corner_as_begin_there_to_the_bit)
{
    rng r = {2};
    for (size_t k = 0; k < 10 * COUNT_OF(layouts); k++) {
        level *l = random_grid(&r, layouts[k % COUNT_OF(layouts)], PLAIN_TILES);
        edit_at_random(&r, l, PLAIN_TILES, 40);
        uint64_t sums[2] = {0, 0};
        for (uint32_t index = 0; index < SLOTS; index++)
            for (int end = 0; end < 2; end++) {
                vec corner = surface_at(l, index).corners[end];
                sums[end] += scramble((uint64_t)float_bits(corner.x) << 32 | float_bits(corner.y));
            }
        assert_int_equal(sums[0], sums[1]);
        carom2_level_destroy(l);
    }
}

TEST(setting_a_cell_enables_its_surfaces_and_an_unused_one_stays_off)
{
    level *l = make_grid(layouts[0], (uint16_t[]){SOLID, EMPTY}, 2, 1);
    uint32_t walls[4], unused = CAROM_CELL_SURFACES;
    bounds everywhere = {{-9, -9}, {9, 9}};
    size_t count;
    assert_ok(carom2_level_query_box(l, everywhere, NULL, walls, 4, &count));
    assert_ok(carom2_level_set_enabled(l, walls, 3, false));
    assert_ok(carom2_level_set_enabled(l, &unused, 1, true));
    assert_int_equal(surface_at(l, unused).flags, CAROM_SURFACE_DISABLED);
    assert_ok(carom2_level_query_box(l, everywhere, NULL, NULL, 0, &count));
    assert_int_equal(count, 1);
    put(l, 0, 0, SOLID);
    assert_ok(carom2_level_query_box(l, everywhere, NULL, NULL, 0, &count));
    assert_int_equal(count, 4);
    carom2_level_destroy(l);
}

TEST(a_failed_allocation_leaks_nothing_and_an_edit_makes_none)
{
    carom2_tile palette[] = {carom2_tile_empty(), carom2_tile_solid()};
    carom2_grid_def def = carom2_grid_def_default();
    level *l = NULL;
    for (size_t fail_at = 1; l == NULL; fail_at++) {
        allocation_log log = {.fail_at = fail_at};
        def.allocator = logged_allocator(&log);
        carom_status status = carom2_level_create_grid(&def, palette, 2, NULL, 40, 40, &l);
        assert_int_equal(status, allocation_failed(&log) ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
        if (status == CAROM_OK)
            put(l, 39, 39, SOLID);
        assert_int_equal(log.calls, fail_at - (status == CAROM_OK));
        carom2_level_destroy(l);
        assert_int_equal(log.live_bytes, 0);
    }
}

TEST(the_hash_follows_edits_and_comes_back_when_they_are_undone)
{
    const carom2_tile palette[] = {carom2_tile_empty(), carom2_tile_solid()};
    uint16_t cells[36] = {1, 0};
    carom2_level *dug, *built;
    assert_ok(carom2_level_create_grid(NULL, palette, 2, cells, 2, 1, &dug));
    assert_true(carom2_level_hash(dug) ==
                0xF8AA917A31E95D9Au); // By the formula in docs/snapshots.md.
    carom2_level_destroy(dug);

    assert_ok(carom2_level_create_grid(NULL, palette, 2, cells, 6, 6, &dug));
    rng random = {6};
    for (int edit = 0; edit < 300; edit++) {
        uint64_t before = carom2_level_hash(dug);
        uint32_t number = random_below(&random, 36);
        cells[number] ^= 1;
        carom2_cell place = {(int32_t)number % 6, (int32_t)number / 6};
        assert_ok(carom2_level_set_cell(dug, place, cells[number]));
        assert_true(carom2_level_hash(dug) != before);
        uint32_t wall = random_below(&random, 36) * CAROM_CELL_SURFACES + random_below(&random, 4);
        assert_ok(carom2_level_set_enabled(dug, &wall, 1, edit % 3 == 0));

        assert_ok(carom2_level_create_grid(NULL, palette, 2, cells, 6, 6, &built));
        for (uint32_t k = 0; k < 36 * CAROM_CELL_SURFACES; k++) {
            carom2_surface s, fresh;
            assert_ok(carom2_level_get_surface(dug, k, &s));
            assert_ok(carom2_level_get_surface(built, k, &fresh));
            before = carom2_level_hash(built);
            assert_ok(carom2_level_set_enabled(built, &k, 1, !(s.flags & CAROM_SURFACE_DISABLED)));
            assert_true((carom2_level_hash(built) == before) == (s.flags == fresh.flags));
        }
        assert_true(carom2_level_hash(dug) == carom2_level_hash(built));
        carom2_level_destroy(built);
    }
    carom2_level_destroy(dug);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_are_the_edges_that_no_neighbour_covers),
        cmocka_unit_test(as_many_walls_end_at_each_corner_as_begin_there_to_the_bit),
        cmocka_unit_test(setting_a_cell_enables_its_surfaces_and_an_unused_one_stays_off),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_an_edit_makes_none),
        cmocka_unit_test(the_hash_follows_edits_and_comes_back_when_they_are_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
