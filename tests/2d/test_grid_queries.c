// A grid's queries, against an ordinary level of its outline.
#include "grids.h"
#include "level/level.h"

/// Compares from the first field after the flags, and so leaves out the padding.
#define assert_same_from(a, b, field)                                                              \
    assert_memory_equal(&(a).field, &(b).field, (size_t)((char *)(&(a) + 1) - (char *)&(a).field))

static void assert_same_hit(carom2_hit a, carom2_hit b)
{
    assert_true(a.found == b.found && a.started_inside == b.started_inside);
    assert_same_from(a, b, fraction);
}

typedef struct {
    level *both[2];
    vec start, move;
    float size;
    carom_filter filter;
} trial;

static bool compare_casts(const trial *t)
{
    carom2_hit rays[2], balls[2], all[2][64], batch;
    size_t counts[2];
    bool any;
    for (int k = 0; k < 2; k++) {
        const level *l = t->both[k];
        assert_ok(carom2_level_cast_ray(l, t->start, t->move, &t->filter, &rays[k]));
        assert_ok(carom2_level_cast_ball(l, t->start, t->move, t->size, &t->filter, &balls[k]));
        assert_ok(
            carom2_level_cast_ray_all(l, t->start, t->move, &t->filter, all[k], 64, &counts[k]));
    }
    assert_same_hit(rays[0], rays[1]);
    assert_same_hit(balls[0], balls[1]);
    assert_int_equal(counts[0], counts[1]);
    for (size_t k = 0; k < min_size(counts[0], 64); k++)
        assert_same_hit(all[0][k], all[1][k]);
    assert_ok(carom2_level_cast_ray_any(t->both[0], t->start, t->move, &t->filter, &any));
    assert_int_equal(any, rays[1].found);
    assert_ok(carom2_level_cast_balls(t->both[0], &t->start, &t->move, &t->size, 1, &t->filter,
                                      NULL, &batch));
    assert_same_hit(batch, balls[1]);
    return any;
}

static void compare_surroundings(const trial *t, float range)
{
    static uint32_t listed[2][SLOTS];
    vec end = vec_add(t->start, t->move);
    bounds box = {vec_min(t->start, end), vec_max(t->start, end)};
    carom2_nearest nearest[2];
    size_t counts[2];
    for (int k = 0; k < 2; k++) {
        assert_ok(carom2_level_find_nearest(t->both[k], t->start, range, &t->filter, &nearest[k]));
        assert_ok(
            carom2_level_query_box(t->both[k], box, &t->filter, listed[k], SLOTS, &counts[k]));
    }
    assert_same_from(nearest[0], nearest[1], distance);
    assert_int_equal(counts[0], counts[1]);
    assert_memory_equal(listed[0], listed[1], counts[0] * sizeof(uint32_t));
}

static void compare_shapes(const trial *t, rng *r)
{
    vec half = {t->size, t->size / 2};
    carom2_shape shape = random_below(r, 2) ? carom2_box(half) : carom2_capsule(half, half.y);
    carom2_pose pose = {t->start, {1, (float)random_below(r, 2) / 3}};
    carom2_hit hits[2];
    carom2_level_contact contacts[2][CAROM_MAX_CONTACTS];
    size_t counts[2];
    bool overlaps[2];
    for (int k = 0; k < 2; k++) {
        const level *l = t->both[k];
        assert_ok(carom2_level_cast_shape(l, &shape, pose, t->move, &t->filter, &hits[k]));
        assert_ok(carom2_level_overlaps_shape(l, &shape, pose, &t->filter, &overlaps[k]));
        assert_ok(carom2_level_collide_shape(l, &shape, pose, &t->filter, contacts[k],
                                             CAROM_MAX_CONTACTS, &counts[k]));
    }
    assert_same_hit(hits[0], hits[1]);
    assert_int_equal(overlaps[0], overlaps[1]);
    assert_int_equal(counts[0], counts[1]);
    for (size_t k = 0; k < counts[0]; k++)
        assert_int_equal(contacts[0][k].surface, contacts[1][k].surface);
}

TEST(every_query_agrees_with_an_ordinary_level_through_edits)
{
    rng r = {3};
    int hits = 0, trials = 0;
    for (size_t which = 0; which < COUNT_OF(layouts); which++) {
        layout at = layouts[which];
        trial t = {.both = {random_grid(&r, at, TILES)}};
        for (int round = 0; round < 6; round++) {
            edit_at_random(&r, t.both[0], round % 2 ? TILES : 1, 150);
            t.both[1] = twin_of(t.both[0]);
            for (int k = 0; k < 100; k++, trials++) {
                uint32_t door = random_below(&r, (size_t)COLUMNS * ROWS) * CAROM_CELL_SURFACES;
                for (int side = 0; side < 2; side++)
                    assert_ok(carom2_level_set_enabled(t.both[side], &door, 1, k % 4 != 0));
                t.start = k % 25 ? random_place(&r, at) : place_in(at, -300, 100 - 4 * k);
                t.move = k % 20 ? vec_subtract(random_place(&r, at), t.start) : vec_splat(0);
                t.size = at.cell_size.y * (k % 3 ? random_between(&r, 0.01, 1.2) : 0.5f);
                t.filter.mask = 1 + random_below(&r, 3);
                hits += compare_casts(&t);
                compare_surroundings(&t, k % 2 ? INFINITY : t.size);
                compare_shapes(&t, &r);
            }
            carom2_level_destroy(t.both[1]);
        }
        carom2_level_destroy(t.both[0]);
    }
    assert_in_range(hits, trials / 3, trials - trials / 10);
}

TEST(no_ray_along_a_border_or_through_a_corner_slips_into_matter)
{
    rng r = {4};
    int crossings = 0;
    for (size_t which = 0; which < 2 * COUNT_OF(layouts); which++) {
        layout at = layouts[which / 2];
        level *l = random_grid(&r, at, PLAIN_TILES), *twin = twin_of(l);
        for (int k = 0; k < 1000; k++) {
            vec start = random_place(&r, at), end = random_place(&r, at);
            end = k % 3 == 0 ? (vec){start.x, end.y} : k % 3 == 1 ? (vec){end.x, start.y} : end;
            assert_int_equal(is_open_at(l, start), is_open_at(twin, start));
            if (!is_open_at(l, start))
                continue;
            carom2_hit hit;
            assert_ok(carom2_level_cast_ray(l, start, vec_subtract(end, start), NULL, &hit));
            assert_true(is_open_at(l, hit.safe_position));
            crossings += hit.found;
        }
        carom2_level_destroy(l);
        carom2_level_destroy(twin);
    }
    assert_true(crossings > 2000);
}

static bool is_listed(const uint32_t *list, size_t count, uint32_t item)
{
    while (count > 0 && list[count - 1] != item)
        count--;
    return count > 0;
}

TEST(a_survey_lists_what_is_in_reach_and_knows_the_clearance)
{
    rng r = {5};
    for (size_t k = 0; k < 60 * COUNT_OF(layouts); k++) {
        layout at = layouts[k % COUNT_OF(layouts)];
        level *l = random_grid(&r, at, TILES);
        for (int edit = 0; edit < 300 * (int)(k % 2); edit++)
            put(l, (int)random_below(&r, COLUMNS), (int)random_below(&r, ROWS), EMPTY);
        vec centre = random_place(&r, at);
        float reach = at.cell_size.x * random_between(&r, 0, 1.5), far = 4 * reach;
        uint32_t found[SLOTS];
        survey seen = level_survey(l, centre, reach, far, found, SLOTS);
        double nearest = far;
        size_t near = 0;
        for (uint32_t index = 0; index < SLOTS; index++) {
            surface f = surface_at(l, index);
            double away = f.category ? dvec_length(surface_offset(&f, widen(centre))) : INFINITY;
            assert_true(away > reach || is_listed(found, seen.count, index));
            near += away <= reach * 1.0001;
            nearest = min_double(away, nearest);
        }
        assert_true(seen.count <= near && seen.clearance <= nearest);
        assert_near(seen.clearance, nearest, 1e-5 * at.cell_size.x);
        carom2_level_destroy(l);
    }
}

static uint32_t sector_at(const level *l, vec point)
{
    uint32_t index;
    assert_ok(carom2_level_find_sector(l, point, &index));
    return index;
}

TEST(sectors_are_the_cells)
{
    rng r = {6};
    level *l = random_grid(&r, layouts[1], TILES);
    assert_int_equal(carom2_level_get_stats(l)->leaves, COLUMNS * ROWS);
    for (int number = 0; number < COLUMNS * ROWS; number++) {
        carom2_cell c = {number % COLUMNS, number / COLUMNS}, found;
        vec middle = place_in(layouts[1], c.x + 0.5, c.y + 0.5), corners[4];
        assert_int_equal(sector_at(l, middle), number);
        assert_ok(carom2_level_find_cell(l, middle, &found));
        assert_memory_equal(&found, &c, sizeof c);
        bounds box;
        uint32_t walls[2][200], index = (uint32_t)number;
        size_t counts[2];
        assert_ok(carom2_level_get_cell_bounds(l, c, &box));
        assert_ok(carom2_level_get_sector_polygon(l, index, corners, 4, counts));
        assert_int_equal(counts[0], 4);
        assert_true(c.x == 0 ? corners[0].x < box.min.x : corners[0].x == box.min.x);
        assert_true(c.y == ROWS - 1 ? corners[2].y > box.max.y : corners[2].y == box.max.y);
        assert_ok(carom2_level_get_sector_walls(l, index, walls[0], 200, &counts[0]));
        assert_ok(carom2_level_query_box(l, box, NULL, walls[1], 200, &counts[1]));
        assert_int_equal(counts[0], counts[1]);
        assert_memory_equal(walls[0], walls[1], counts[0] * sizeof(uint32_t));
    }
    carom2_level_destroy(l);
}

TEST(paths_list_the_cells_that_they_cross_in_order_and_once)
{
    rng r = {7};
    level *l = random_grid(&r, layouts[0], TILES);
    for (int k = 0; k < 300; k++) {
        vec starts[2], moves[2];
        uint32_t crossed[2][40], either[80], swept[COLUMNS * ROWS];
        size_t counts[2], either_count, swept_count, shared = 0, reached = 0;
        for (int ray = 0; ray < 2; ray++) {
            starts[ray] = (vec){random_between(&r, -3, 14), random_between(&r, -3, 11)};
            moves[ray] = vec_subtract(random_place(&r, layouts[0]), starts[ray]);
            assert_ok(carom2_level_find_sectors_on_ray(l, starts[ray], moves[ray], crossed[ray], 40,
                                                       &counts[ray]));
        }
        assert_ok(
            carom2_level_find_sectors_on_rays(l, starts, moves, 2, either, 80, &either_count));
        for (size_t n = 0; n < counts[1]; n++)
            shared += is_listed(crossed[0], counts[0], crossed[1][n]);
        assert_int_equal(either_count, counts[0] + counts[1] - shared);
        assert_ok(carom2_level_find_sectors_on_sweep(l, starts[0], moves[0], 0.7f, swept,
                                                     COUNT_OF(swept), &swept_count));
        for (int step = 0; step < 97; step++) {
            vec point = vec_add_scaled(starts[0], moves[0], (float)step / 97);
            while (reached < counts[0] && crossed[0][reached] != sector_at(l, point))
                reached++;
            assert_true(reached < counts[0]);
            vec rim = vec_add_scaled(point, (vec){cosf((float)step), sinf((float)step)}, 0.699f);
            assert_true(is_listed(swept, swept_count, sector_at(l, rim)));
        }
        div_t first = div((int)crossed[0][0], COLUMNS);
        div_t last = div((int)crossed[0][counts[0] - 1], COLUMNS);
        assert_int_equal(counts[0], abs(first.quot - last.quot) + abs(first.rem - last.rem) + 1);
    }
    carom2_level_destroy(l);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor's signature.
static void count_offer(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)index, (void)f, (void)limit;
    ++*(int *)context;
}

TEST(a_large_grid_is_small_and_a_cast_reads_only_its_path)
{
    level *l = make_grid(layouts[0], NULL, 2000, 2000);
    assert_true(carom2_level_get_stats(l)->bytes < (size_t)7 * 2000 * 2000);
    for (int k = 0; k < 1990; k++)
        put(l, k + 3, k, SOLID);
    put(l, 1999, 1999, RISE);
    int offers = 0;
    level_visit(l, (vec){0, 0}, (vec){2000, 2000}, vec_splat(0), 0, 1, count_offer, &offers);
    assert_int_equal(offers, 3);
    carom2_hit hit;
    carom2_cell c;
    assert_ok(carom2_level_cast_ray(l, (vec){-1e6f, 1999.5f}, (vec){2e6f, 0}, NULL, &hit));
    assert_ok(carom2_level_get_surface_cell(l, hit.surface, &c));
    assert_true(c.x == 1999 && c.y == 1999 && hit.tag == 100 + RISE && hit.point.x == 1999.5f);
    carom2_nearest nearest;
    assert_ok(carom2_level_find_nearest(l, (vec){2003, 0}, INFINITY, NULL, &nearest));
    assert_near(nearest.distance, hypot(1000, 999), 1e-3);
    carom2_level_destroy(l);
}

TEST(a_ledge_on_any_side_blocks_only_what_enters_through_it)
{
    static const vec outwards[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (carom_side side = 0; side < 4; side++) {
        carom2_tile ledge = carom2_tile_one_way(side), slab = carom2_tile_slope(side, 0.25f, 0.25f);
        level *l, *thick;
        assert_ok(carom2_level_create_grid(NULL, &ledge, 1, NULL, 1, 1, &l));
        assert_ok(carom2_level_create_grid(NULL, &slab, 1, NULL, 1, 1, &thick));
        for (carom_side from = 0; from < 4; from++) {
            vec start = vec_add(vec_splat(0.5f), outwards[from]);
            carom2_hit hit;
            assert_ok(carom2_level_cast_ray(l, start, vec_scale(outwards[from], -2), NULL, &hit));
            assert_near(hit.fraction, from == side ? 0.25 : 1, 0);
            vec inside = vec_add_scaled(vec_splat(0.5f), outwards[from], 0.4f);
            assert_true(is_open_at(l, inside));
            assert_int_equal(is_open_at(thick, inside), from != side);
        }
        carom2_level_destroy(l);
        carom2_level_destroy(thick);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_agrees_with_an_ordinary_level_through_edits),
        cmocka_unit_test(no_ray_along_a_border_or_through_a_corner_slips_into_matter),
        cmocka_unit_test(a_survey_lists_what_is_in_reach_and_knows_the_clearance),
        cmocka_unit_test(sectors_are_the_cells),
        cmocka_unit_test(paths_list_the_cells_that_they_cross_in_order_and_once),
        cmocka_unit_test(a_large_grid_is_small_and_a_cast_reads_only_its_path),
        cmocka_unit_test(a_ledge_on_any_side_blocks_only_what_enters_through_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
