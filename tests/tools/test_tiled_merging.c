// Shapes become outlines with no seams, no gaps and no needless corners.
#include "tiled_maps.h"

#define SLOPE "<object><polygon points='0,10 10,0 10,10'/></object>"

TEST(tiles_slopes_and_objects_merge_across_layers)
{
    expect_outline(MAP(TILES(SHAPED(1, SLOPE)), CELLS(3, 2, "0,2,0,2,1,0"),
                       CELLS(3, 2, "0,0,1,0,1,1"),
                       OBJECTS("<object x='25' width='20' height='20'/>")),
                   0, 20, 20, 0, 45, 0, 45, 20);
    expect_box(MAP(TILES(SHAPED(0, SLOPE)), CELLS(1, 1, "1"), CELLS(1, 1, "3221225473")), 0, 0, 10,
               10);
    expect_box(MAP(TILES(""), CELLS(3, 1, "1,0,1"),
                   OBJECTS("<object x='-500' y='-500' width='1000' height='1000'/>")),
               -500, -500, 500, 500);
}

TEST(cells_that_meet_at_a_corner_leave_no_way_between_them)
{
    load_map(MAP(TILES(""), CELLS(2, 2, "1,0,0,1")));
    assert_true(loaded->surface_count == 8 && loaded->vertex_count == 7);
}

TEST(a_straight_wall_goes_on_past_a_corner_that_touches_it)
{
    load_map(MAP(TILES(SHAPED(1, SLOPE)), CELLS(3, 2, "0,1073741826,0,1,1,1")));
    assert_int_equal(loaded->surface_count, 7);
    assert_true(find_wall(0, 10, 30, 10) != SIZE_MAX);
}

TEST(a_wall_is_named_for_its_object_or_else_its_layer)
{
    load_map(MAP(TILES(""), CELLS(3, 1, "1,1,1"),
                 OBJECTS("<object name='door' x='25' width='15' height='10'/>")));
    assert_string_equal(name_of_wall(40, 0, 40, 10), "door");
    assert_string_equal(name_of_wall(0, 10, 0, 0), "solid");
    load_map(
        MAP(TILES(SHAPED(0, SLOPE)), CELLS(1, 1, "1"), LAYER("walls", 1, 1, "", "3221225473")));
    assert_string_equal(name_of_wall(10, 0, 10, 10), "solid");
    assert_string_equal(name_of_wall(0, 10, 0, 0), "walls");
}

TEST(a_gap_that_was_drawn_stays_open)
{
    load_map(
        MAP(OBJECTS("<object width='10' height='10'/><object x='10.1' width='10' height='10'/>")));
    assert_int_equal(loaded->surface_count, 8);
}

TEST(rounded_shapes_of_tiles_meet_their_neighbours)
{
    expect_box(
        MAP(TILES(SHAPED(0, "<object x='0.002' y='3.33333' width='9.995' height='6.66667'/>"),
                  SHAPED(1, "<object x='-0.004' width='10.004' height='6.6667'/>")),
            CELLS(4, 1, "1073741826,1,2147483649,3221225474")),
        0, 3.3333, 40, 10);
}

/// A wall of bricks in a running bond, turned and saved with the six digits of TMX.
TEST(turned_bricks_that_abut_make_one_rectangle)
{
    rng r = {1};
    for (int round = 0; round < 60; round++) {
        double far = round % 3 == 0 ? 90 : round % 3 == 1 ? 9000 : 60000;
        double x = random_between(&r, -far, far), y = random_between(&r, -far, far);
        double width = random_between(&r, 20, 90), height = random_between(&r, 10, 40);
        double degrees = round % 4 ? random_between(&r, -180, 180) : 0;
        double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
        long_text map = {0};
        append(&map, "<map " GRID "><objectgroup name='solid'>");
        for (int row = 0; row < 3; row++)
            for (int brick = 0, count = 3 + row; brick < count; brick++) {
                double along = 3 * width * brick / count, down = row * height;
                append(&map, "<object x='%g' y='%g' width='%g' height='%g' rotation='%g'/>",
                       x + c * along - s * down, y + s * along + c * down, 3 * width / count,
                       height, degrees);
            }
        append(&map, "</objectgroup></map>");
        assert_ok(try_long_map(&map));
        assert_int_equal(loaded->surface_count, 4);
        assert_near(loaded->solid_area, 9 * width * height, 0.01 * 9 * width * height);
    }
}

TEST(a_gentle_curve_is_not_straightened_past_the_tolerance)
{
    long_text map = {0};
    append(&map, "<map " GRID "><objectgroup name='solid'><object><polygon points='");
    for (int i = 0; i < 4000; i++)
        append(&map, "%.4f,%.4f ", 500 * cos(i * M_PI / 2000), 500 * sin(i * M_PI / 2000));
    append(&map, "'/></object></objectgroup></map>");
    assert_ok(try_long_map(&map));
    for (size_t wall = 0; wall < loaded->surface_count; wall++) {
        carom2_vec a = wall_end(wall, 0), b = wall_end(wall, 1);
        assert_near(hypotf(a.x + b.x, a.y + b.y) / 2, 500, 0.033);
    }
}

typedef struct {
    double x, y;
} corner;

typedef struct {
    corner corners[4];
} quad;

typedef struct {
    quad quads[1000];
    size_t count;
} quad_list;

/// How far inside the convex quads a point is at most; negative outside them all.
static double depth_in(const quad_list *all, double x, double y)
{
    double deepest = -INFINITY;
    for (const quad *q = all->quads; q < all->quads + all->count; q++) {
        double left = INFINITY, right = INFINITY;
        for (int k = 0; k < 4; k++) {
            corner a = q->corners[k], b = q->corners[(k + 1) % 4];
            double dx = b.x - a.x, dy = b.y - a.y, length = sqrt(dx * dx + dy * dy);
            double side = (dx * (y - a.y) - dy * (x - a.x)) / length;
            left = side < left ? side : left;
            right = -side < right ? -side : right;
        }
        deepest = fmax(deepest, fmax(left, right));
    }
    return deepest;
}

// The whole cell, a slope, a half, and one that reaches into its neighbours.
static const quad tile_quads[] = {{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}},
                                  {{{0, 10}, {5, 5}, {10, 0}, {10, 10}}},
                                  {{{0, 5}, {10, 5}, {10, 10}, {0, 10}}},
                                  {{{-3, 2}, {12, -4}, {14, 7}, {4, 9}}}};

static void add_random_cell(rng *r, corner at, long_text *map, quad_list *all)
{
    uint32_t id = random_below(r, 3 * COUNT_OF(tile_quads)), flips = random_below(r, 8);
    append(map, "%u,", id < COUNT_OF(tile_quads) ? (id + 1) | flips << 29 : 0);
    for (int k = 0; k < 4 && id < COUNT_OF(tile_quads); k++) {
        corner c = tile_quads[id].corners[k];
        c = flips & 1 ? (corner){c.y, c.x} : c;
        c = (corner){at.x + (flips & 4 ? 10 - c.x : c.x), at.y + (flips & 2 ? 10 - c.y : c.y)};
        all->quads[all->count].corners[k] = c;
    }
    all->count += id < COUNT_OF(tile_quads);
}

static void add_random_object(rng *r, long_text *map, quad_list *all)
{
    double x = random_below(r, 120), y = random_below(r, 120), degrees = 15 * random_below(r, 24);
    double w = 1 + random_below(r, 50), h = 1 + random_below(r, 30);
    append(map, "<object x='%g' y='%g' width='%g' height='%g' rotation='%g'/>", x, y, w, h,
           degrees);
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    all->quads[all->count++] = (quad){{{x, y},
                                       {x + c * w, y + s * w},
                                       {x + c * w - s * h, y + s * w + c * h},
                                       {x - s * h, y + c * h}}};
}

static void load_random_map(rng *r, quad_list *all)
{
    long_text map = {0};
    append(&map, "<map " GRID "><tileset firstgid='1' tilewidth='10' tileheight='10'>");
    for (int id = 1; id < (int)COUNT_OF(tile_quads); id++) {
        append(&map, "<tile id='%d'><objectgroup><object><polygon points='", id);
        for (int k = 0; k < 4; k++)
            append(&map, "%g,%g ", tile_quads[id].corners[k].x, tile_quads[id].corners[k].y);
        append(&map, "'/></object></objectgroup></tile>");
    }
    append(&map, "</tileset>");
    for (int layer = 0; layer < 2; layer++) {
        corner offset = {2.5 * random_below(r, 3), -2.5 * random_below(r, 3)};
        append(&map,
               "<layer name='solid' offsetx='%g' offsety='%g'><data encoding='csv'>"
               "<chunk x='-2' y='-2' width='12' height='12'>",
               offset.x, offset.y);
        for (int y = -2; y < 10; y++)
            for (int x = -2; x < 10; x++)
                add_random_cell(r, (corner){10 * x + offset.x, 10 * y + offset.y}, &map, all);
        append(&map, "</chunk></data></layer>");
    }
    append(&map, "<objectgroup name='solid'>");
    for (int i = 0; i < 4; i++)
        add_random_object(r, &map, all);
    append(&map, "</objectgroup></map>");
    assert_ok(try_long_map(&map));
}

static void check_wall(const carom2_level *level, const quad_list *all, size_t wall)
{
    carom2_vec a = wall_end(wall, 0), b = wall_end(wall, 1);
    double dx = b.x - a.x, dy = b.y - a.y, length = hypot(dx, dy);
    double x = a.x + 0.43 * dx, y = a.y + 0.43 * dy;
    assert_near(depth_in(all, x, y), 0, 0.07);
    if (length > 1) {
        assert_false(is_open_at(level, x - 1e-3 * dy / length, y + 1e-3 * dx / length));
        assert_true(is_open_at(level, x + 1e-3 * dy / length, y - 1e-3 * dx / length));
    }
    for (size_t next = 0; next < loaded->surface_count; next++)
        if (loaded->indices[2 * next] == loaded->indices[2 * wall + 1]) {
            double onward_x = wall_end(next, 1).x - b.x, onward_y = wall_end(next, 1).y - b.y;
            assert_false(dx * onward_y == dy * onward_x && dx * onward_x + dy * onward_y > 0);
        }
}

TEST(random_maps_enclose_what_their_shapes_cover_with_no_wall_to_spare)
{
    rng r = {2};
    static quad_list all;
    for (int round = 0; round < 6; round++) {
        all.count = 0;
        load_random_map(&r, &all);
        carom2_level *level = build_loaded();
        for (int i = 0; i < 2000; i++) {
            double x = random_between(&r, -30, 140), y = random_between(&r, -30, 140);
            double depth = depth_in(&all, x, y);
            if (fabs(depth) > 0.07)
                assert_int_equal(is_open_at(level, x, y), depth < 0);
        }
        for (size_t wall = 0; wall < loaded->surface_count; wall++)
            check_wall(level, &all, wall);
        carom2_level_destroy(level);
    }
}

static void expect_closed_loops(void)
{
    int *balance = calloc(loaded->vertex_count, sizeof *balance);
    assert_non_null(balance);
    for (size_t i = 0; i < 2 * loaded->surface_count; i++)
        balance[loaded->indices[i]] += i % 2 ? 1 : -1;
    size_t unbalanced = 0;
    for (size_t i = 0; i < loaded->vertex_count; i++)
        unbalanced += balance[i] != 0;
    free(balance);
    assert_int_equal(unbalanced, 0);
}

TEST(outlines_stay_closed_when_many_corners_are_about_a_tolerance_apart)
{
    rng r = {4};
    for (int round = 0; round < 10; round++) {
        long_text map = {0};
        append(&map, "<map " GRID "><tileset firstgid='1' tilewidth='10' tileheight='10'>");
        for (int id = 1; id < 6; id++) {
            append(&map, "<tile id='%d'><objectgroup><object><polygon points='", id);
            for (int k = 0; k < 8; k++) {
                double x = tile_quads[0].corners[k / 2].x + random_between(&r, -0.06, 0.06);
                append(&map, "%g,%g ", x,
                       tile_quads[0].corners[k / 2].y + random_between(&r, -0.06, 0.06));
            }
            append(&map, "'/></object></objectgroup></tile>");
        }
        append(&map, "</tileset><layer name='solid' width='7' height='7' offsetx='%g'><data>",
               0.1 * round);
        for (int i = 0; i < 7 * 7; i++)
            append(&map, "<tile gid='%u'/>", random_below(&r, 7));
        append(&map, "</data></layer></map>");
        assert_ok(try_long_map(&map));
        expect_closed_loops();
    }
}

TEST(a_large_layer_of_noise_has_the_walls_that_counting_gives)
{
    enum { SIDE = 200 };
    static bool solid[SIDE + 2][SIDE + 2];
    rng r = {3};
    long_text map = {0};
    append(&map, "<map " GRID ">" TILES("") "<layer name='solid' width='%d' height='%d'><data>",
           SIDE, SIDE);
    size_t cells = 0, corners = 0;
    for (int y = 1; y <= SIDE; y++)
        for (int x = 1; x <= SIDE; x++) {
            cells += solid[y][x] = random_below(&r, 2);
            append(&map, "<tile gid='%d'/>", solid[y][x]);
        }
    append(&map, "</data></layer></map>");
    assert_ok(try_long_map(&map));
    for (int y = 0; y <= SIDE; y++)
        for (int x = 0; x <= SIDE; x++)
            corners +=
                (size_t)abs(solid[y][x] - solid[y][x + 1] - solid[y + 1][x] + solid[y + 1][x + 1]);
    assert_int_equal(loaded->surface_count, corners);
    assert_true(loaded->solid_area == 100.0 * (double)cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_slopes_and_objects_merge_across_layers),
        cmocka_unit_test(cells_that_meet_at_a_corner_leave_no_way_between_them),
        cmocka_unit_test(a_straight_wall_goes_on_past_a_corner_that_touches_it),
        cmocka_unit_test(a_wall_is_named_for_its_object_or_else_its_layer),
        cmocka_unit_test(a_gap_that_was_drawn_stays_open),
        cmocka_unit_test(rounded_shapes_of_tiles_meet_their_neighbours),
        cmocka_unit_test(turned_bricks_that_abut_make_one_rectangle),
        cmocka_unit_test(a_gentle_curve_is_not_straightened_past_the_tolerance),
        cmocka_unit_test(random_maps_enclose_what_their_shapes_cover_with_no_wall_to_spare),
        cmocka_unit_test(outlines_stay_closed_when_many_corners_are_about_a_tolerance_apart),
        cmocka_unit_test(a_large_layer_of_noise_has_the_walls_that_counting_gives),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, finish_tiled_tests);
}
