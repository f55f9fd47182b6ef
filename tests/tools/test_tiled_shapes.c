// Where each kind of object and tile lands.
#include "tiled_maps.h"

// A corner of the tile at its top left, longer across than down, so that no two flips agree.
#define WEDGE "<object x='0' y='0'><polygon points='0,0 4,0 0,2'/></object>"
#define WEDGES TILES(SHAPED(0, WEDGE))
#define ONE_WAY PROPERTY("one_way", "true")

TEST(a_rectangle_hangs_from_its_top_left_and_turns_clockwise_about_it)
{
    expect_box(MAP(OBJECTS("<object x='5' y='7' width='4' height='2'/>")), 5, 7, 9, 9);
    assert_true(loaded->up.y == -1 && loaded->open_on_right && loaded->solid_area == 8);
    assert_int_equal(loaded->def.fill, CAROM_LEVEL_SOLID);
    expect_box(MAP(OBJECTS("<object x='5' y='7' width='4' height='2' rotation='90'/>")), 3, 7, 5,
               11);
    expect_box(MAP(OBJECTS("<object x='5' y='7' width='4' height='2' rotation='-450'/>")), 5, 3, 7,
               7);
    expect_outline(MAP(OBJECTS("<object width='10' height='2' rotation='30'/>")), 0, 0, 8.66025, 5,
                   7.66025, 6.73205, -1, 1.73205);
}

TEST(polygon_points_are_relative_and_may_run_either_way)
{
    expect_outline(MAP(OBJECTS("<object x='5' y='7'><polygon points='0,0 0,3 4,0'/></object>")), 5,
                   7, 9, 7, 5, 10);
    expect_outline(JSON_MAP("", JSON_OBJECTS("{'x':5,'y':7,'rotation':180,'polygon':[{'x':0,'y':0},"
                                             "{'x':4.5,'y':0},{'x':0,'y':3}]}")),
                   5, 7, 0.5, 7, 5, 4);
}

TEST(a_polygon_that_crosses_itself_is_filled_by_the_even_odd_rule)
{
    load_map(MAP(OBJECTS("<object><polygon points='0,0 10,10 10,0 0,10'/></object>")));
    assert_near(loaded->solid_area, 50, 1e-9);
    // A slit leads to a hole, and is no wall.
    load_map(MAP(OBJECTS("<object><polygon points='0,0 9,0 9,9 0,9 0,0 3,3 3,6 6,6 6,3 3,3'/>"
                         "</object>")));
    assert_near(loaded->solid_area, 72, 1e-9);
    assert_int_equal(loaded->surface_count, 8);
}

TEST(ellipses_and_capsules_follow_their_curves)
{
    load_map(MAP(OBJECTS("<object x='1' y='2' width='8' height='4'><ellipse/></object>")));
    assert_int_equal(loaded->surface_count, 32);
    for (size_t i = 0; i < loaded->vertex_count; i++)
        assert_near(hypotf((loaded->vertices2[i].x - 5) / 4, (loaded->vertices2[i].y - 4) / 2), 1,
                    1e-6);
    load_map(JSON_MAP("", JSON_OBJECTS("{'width':400,'height':400,'ellipse':true}")));
    assert_near(loaded->solid_area, M_PI * 200 * 200, 0.1 * 2 * M_PI * 200);
    load_map(MAP(OBJECTS("<object width='10' height='40'><capsule/></object>")));
    assert_near(loaded->solid_area, 300 + M_PI * 25, 0.6);
    assert_true(find_wall(10, 5, 10, 35) != SIZE_MAX);
    load_map(JSON_MAP("", JSON_OBJECTS("{'width':40,'height':10,'capsule':true,'ellipse':false}")));
    assert_true(find_wall(5, 0, 35, 0) != SIZE_MAX);
}

TEST(small_and_flat_ellipses_keep_their_sides)
{
    load_map(MAP(OBJECTS("<object x='20000' width='4' height='4'><ellipse/></object>")));
    assert_int_equal(loaded->surface_count, 32);
    load_map(MAP(OBJECTS("<object width='30' height='2'><ellipse/></object>")));
    assert_int_equal(loaded->surface_count, 32);
}

TEST(points_and_text_give_no_walls_and_named_points_are_spawns)
{
    load_map(MAP(OBJECTS("<object width='9' height='9'><text>Hi</text></object>"
                         "<object x='1' y='1'><point/></object>"),
                 "<group offsetx='100'><objectgroup "
                 "name='things' offsety='200'>"
                 "<object name='R&amp;D' x='3' "
                 "y='4'><point/></object>"
                 "<object name='old' x='5' "
                 "y='6'/></objectgroup></group>"));
    assert_int_equal(loaded->surface_count, 0);
    assert_int_equal(loaded->spawn_count, 2);
    assert_string_equal(loaded->spawns[0].name, "R&D");
    assert_true(loaded->spawns[0].position.x == 103 && loaded->spawns[0].position.y == 204);
    load_map(JSON_MAP("", JSON_OBJECTS("{'width':9,'height':9,'text':{'text':'Hi'}},"
                                       "{'name':'start','x':3,'y':4,'point':true}")));
    assert_true(loaded->surface_count == 0 && loaded->spawn_count == 1);
}

TEST(lines_alone_are_single_walls_of_an_open_level)
{
    load_map(MAP(OBJECTS("<object><polyline points='0,0 4,0 9,0 9,5'/></object>"
                         "<object y='20' width='30'/><object y='30' width='30' height='0.01'/>")));
    assert_int_equal(loaded->def.fill, CAROM_LEVEL_OPEN);
    assert_int_equal(loaded->surface_count, 4);
    assert_true(find_wall(9, 0, 0, 0) != SIZE_MAX && find_wall(30, 20, 0, 20) != SIZE_MAX);
    assert_int_equal(loaded->def.categories[0], CAROM_CATEGORY_BARRIER);
}

TEST(a_line_blocks_from_both_sides_without_spoiling_a_solid_level)
{
    load_map(MAP(OBJECTS("<object x='20' width='10' height='10'/>"
                         "<object x='15'><polyline points='0,0 1,10'/></object>"
                         "<object x='40'><polyline points='0,0 1,10'/></object>")));
    carom2_level *level = build_loaded();
    for (int x = 2; x < 50; x += 5)
        assert_int_equal(is_open_at(level, x, 5), x < 20 || x > 30);
    for (int way = -1; way < 2; way += 2) {
        carom2_hit hit;
        assert_ok(carom2_level_cast_ray(level, (carom2_vec){40.5f - 2 * (float)way, 5},
                                        (carom2_vec){4 * (float)way, 0}, NULL, &hit));
        assert_near(hit.fraction, 0.5, 1e-6);
    }
    carom2_level_destroy(level);
}

TEST(flips_swap_the_axes_first_and_then_mirror)
{
    expect_outline(MAP(WEDGES, CELLS(1, 1, "1")), 0, 0, 4, 0, 0, 2);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "2147483649")), 6, 0, 10, 0, 10, 2);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "1073741825")), 0, 8, 4, 10, 0, 10);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "536870913")), 0, 0, 2, 0, 0, 4);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "2684354561")), 8, 0, 10, 0, 10, 4);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "1610612737")), 0, 6, 2, 10, 0, 10);
    expect_outline(MAP(WEDGES, CELLS(1, 1, "268435457")), 0, 0, 4, 0, 0, 2); // The hexagonal bit.
}

TEST(a_tile_with_no_shapes_of_any_extent_gives_its_cell)
{
    expect_box(MAP(TILES(SHAPED(0, "<object x='3' y='3'><point/></object><object x='1'/>")),
                   CELLS(2, 1, "0,1")),
               10, 0, 20, 10);
    expect_box(MAP(TILESET("tilewidth='30' tileheight='30'", ""), CELLS(1, 1, "77")), 0, 0, 10, 10);
}

#define BIG(attributes, more)                                                                      \
    TILESET("tilewidth='20' tileheight='40' " attributes, more,                                    \
            SHAPED(0, "<object width='20' height='40'/>"))

TEST(a_large_tile_grows_up_and_right_and_is_then_offset)
{
    expect_box(MAP(BIG("", ""), CELLS(1, 1, "1")), 0, -30, 20, 10);
    expect_box(MAP(BIG("", ""), CELLS(1, 1, "536870913")), 0, -10, 40, 10);
    expect_box(MAP(BIG("", "<tileoffset x='3' y='-4'/>"), CELLS(1, 1, "2147483649")), 3, -34, 23,
               6);
    expect_box(MAP(TILESET("tilewidth='300' tileheight='200'",
                           SHAPED(0, "<object width='300' height='200'/>")),
                   CELLS(3, 1, "0,1,1")),
               10, -190, 320, 10);
}

TEST(a_tileset_may_fit_its_tiles_to_the_grid)
{
    expect_box(MAP(BIG("tilerendersize='grid'", ""), CELLS(1, 1, "1")), 0, 0, 10, 10);
    expect_box(
        MAP(BIG("tilerendersize='grid' fillmode='preserve-aspect-fit'", ""), CELLS(1, 1, "1")), 2.5,
        0, 7.5, 10);
}

#define COLLECTION                                                                                 \
    TILESET("tilewidth='64' tileheight='64' tilecount='2'",                                        \
            "<tile id='9'><image width='6' height='4'/></tile>"                                    \
            "<tile id='5' width='8' height='30'><image width='64' height='64'/>"                   \
            "<objectgroup><object width='2' height='2'/></objectgroup></tile>")

TEST(each_tile_of_a_collection_has_its_own_size_and_any_id)
{
    expect_box(MAP(COLLECTION, CELLS(1, 1, "6")), 0, -20, 2, -18);
    expect_box(MAP(COLLECTION, OBJECTS("<object gid='10' x='1' y='10'/>")), 1, 6, 7, 10);
    expect_box(JSON_MAP("{'firstgid':1,'tilewidth':9,'tileheight':9,'tiles':[{'id':9,'image':'a',"
                        "'imagewidth':6,'imageheight':4}]}",
                        JSON_OBJECTS("{'gid':2147483658,'x':1,'y':10}")),
               1, 6, 7, 10);
    expect_fault(MAP(COLLECTION, CELLS(1, 1, "1")), "tile 0 of the tileset \"set\"");
}

TEST(a_gid_belongs_to_the_last_tileset_that_starts_at_or_below_it)
{
#define TWO_SETS                                                                                   \
    "<tileset firstgid='9' tilewidth='10' tileheight='10'>" SHAPED(0, WEDGE) "</tileset>" TILES("")
    expect_outline(MAP(TWO_SETS, CELLS(1, 1, "9")), 0, 0, 4, 0, 0, 2);
    expect_box(MAP(TWO_SETS, CELLS(1, 1, "8")), 0, 0, 10, 10);
}

TEST(a_tile_object_stands_on_its_bottom_left_unless_its_tileset_aligns_it)
{
    expect_box(MAP(TILES(""), OBJECTS("<object gid='1' x='5' y='50'/>")), 5, 40, 15, 50);
    expect_box(MAP(TILES(""), OBJECTS("<object gid='1' x='5' y='50' rotation='90'/>")), 5, 50, 15,
               60);
    const char *names[] = {"topleft", "top",        "topright", "left",       "center",
                           "right",   "bottomleft", "bottom",   "bottomright"};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            char text[400];
            snprintf(text, sizeof text,
                     MAP(TILESET("tilewidth='10' tileheight='10' objectalignment='%s'", ""),
                         OBJECTS("<object gid='1' width='8' height='6'/>")),
                     names[3 * row + column]);
            expect_box(text, -4 * column, -3 * row, 8 - 4 * column, 6 - 3 * row);
        }
}

TEST(a_resized_tile_object_scales_its_shapes_and_its_offset)
{
    expect_outline(MAP(TILES("<tileoffset x='1' y='2'/>", SHAPED(0, WEDGE)),
                       OBJECTS("<object gid='2147483649' y='30' width='20' height='30'/>")),
                   14, 6, 22, 6, 22, 12);
}

TEST(offsets_add_up_through_hidden_groups)
{
    expect_box(MAP(TILES(""), "<group offsetx='1.5' visible='0'><group offsetx='2' offsety='-3'>"
                              "<layer name='solid' width='1' height='1' offsety='1' visible='0'>"
                              "<data encoding='csv'>1</data></layer></group></group>"),
               3.5, -2, 13.5, 8);
}

#define ISOMETRIC(...)                                                                             \
    MAP_WITH("orientation='isometric' width='3' height='2' tilewidth='40' tileheight='20'",        \
             __VA_ARGS__)

TEST(isometric_cells_and_objects_are_projected_as_tiled_draws_them)
{
    expect_outline(ISOMETRIC(TILES(""), CELLS(3, 2, "0,0,0,0,1,1")), 40, 20, 80, 40, 60, 50, 20,
                   30);
    expect_outline(ISOMETRIC(OBJECTS("<object x='20' y='20' width='40' height='20'/>")), 40, 20, 80,
                   40, 60, 50, 20, 30);
    // It turns after it is projected.
    expect_outline(ISOMETRIC(OBJECTS("<object width='20' height='20' rotation='90'/>")), 40, 0, 30,
                   20, 20, 0, 30, -20);
    expect_box(ISOMETRIC(TILES(""), OBJECTS("<object gid='1' x='20' y='20'/>")), 35, 10, 45, 20);
    load_map(ISOMETRIC(OBJECTS("<object name='start' x='20' y='0'><point/></object>")));
    assert_true(loaded->spawns[0].position.x == 60 && loaded->spawns[0].position.y == 10);
}

TEST(a_tiles_shapes_are_projected_only_if_its_tileset_has_an_isometric_grid)
{
#define TALL(grid)                                                                                 \
    TILESET("tilewidth='40' tileheight='50'", grid, SHAPED(0, "<object width='20' height='20'/>"))
    expect_box(ISOMETRIC(TALL(""), CELLS(1, 1, "1")), 20, -30, 40, -10);
    expect_outline(
        ISOMETRIC(TALL("<grid orientation='isometric' width='40' height='20'/>"), CELLS(1, 1, "1")),
        40, 0, 60, 10, 40, 20, 20, 10);
}

#define STAGGERED(attributes, ...)                                                                 \
    MAP_WITH("width='2' height='2' tilewidth='40' tileheight='20' " attributes, __VA_ARGS__)

TEST(staggered_and_hexagonal_cells_shift_every_other_row_or_column)
{
    expect_outline(STAGGERED("orientation='staggered' staggeraxis='y' staggerindex='odd'",
                             TILES(""), CELLS(1, 2, "1,1")),
                   20, 0, 60, 20, 40, 30, 0, 10);
    expect_outline(STAGGERED("orientation='staggered' staggeraxis='x' staggerindex='even'",
                             TILES(""), CELLS(2, 1, "1,1")),
                   40, 0, 60, 10, 20, 30, 0, 20);
    expect_outline(STAGGERED("orientation='hexagonal' hexsidelength='8' staggeraxis='y'", TILES(""),
                             CELLS(1, 2, "0,1")),
                   40, 14, 60, 20, 60, 28, 40, 34, 20, 28, 20, 20);
    expect_outline(STAGGERED("orientation='hexagonal' hexsidelength='20' staggeraxis='x'",
                             TILES(""), CELLS(2, 1, "0,1")),
                   40, 10, 60, 10, 70, 20, 60, 30, 40, 30, 30, 20);
}

TEST(hexagonal_tiles_turn_by_sixths)
{
#define SPOKE(gid)                                                                                 \
    STAGGERED("orientation='hexagonal' hexsidelength='8'",                                         \
              TILESET("tilewidth='40' tileheight='20'",                                            \
                      SHAPED(0, "<object x='20' y='10' width='10'/>")),                            \
              CELLS(1, 1, gid))
    load_map(SPOKE("536870913"));
    assert_int_equal(find_wall(25, 18.6603, 20, 10), 0);
    load_map(SPOKE("268435457"));
    assert_int_equal(find_wall(20, 10, 15, 18.6603), 0);
}

TEST(a_one_way_platform_blocks_only_what_comes_down_on_its_top)
{
    load_map(MAP(TILES(""), LAYER("ledges", 3, 1, ONE_WAY, "1,1,1")));
    assert_true(loaded->surface_count == 1 && loaded->def.flags[0] == CAROM_SURFACE_ONE_WAY);
    assert_true(loaded->solid_area == 300);
    carom2_level *level = build_loaded();
    carom2_hit falling, rising;
    assert_ok(
        carom2_level_cast_ray(level, (carom2_vec){5, -5}, (carom2_vec){0, 20}, NULL, &falling));
    assert_ok(
        carom2_level_cast_ray(level, (carom2_vec){5, 15}, (carom2_vec){0, -20}, NULL, &rising));
    assert_true(falling.fraction == 0.25f && !rising.found);
    carom2_level_destroy(level);
}

TEST(one_way_may_be_set_on_a_group_an_object_a_tile_or_a_shape)
{
    const char *maps[] = {
        MAP(TILES(""), "<group>", ONE_WAY, CELLS(2, 1, "1,1"), "</group>"),
        MAP(OBJECTS("<object width='20' height='5'>", PROPERTY("One Way", "true"), "</object>")),
        MAP(OBJECTS("<object>", ONE_WAY, "<polyline points='0,0 20,0 20,9'/></object>")),
        MAP(OBJECTS("<object>", ONE_WAY, "<polyline points='20,0 0,0'/></object>")),
        MAP(TILES("<tile id='0'>", ONE_WAY, "</tile>"), CELLS(2, 1, "1,1073741825")),
        MAP(TILES("<tile id='0'>", ONE_WAY, "</tile>"),
            OBJECTS("<object gid='1' y='10' width='20'/>")),
        MAP(TILES(SHAPED(0, "<object width='10'>", ONE_WAY, "</object>")),
            CELLS(2, 1, "1,2147483649")),
        JSON_MAP("", JSON_OBJECTS("{'width':20,'height':5,'properties':[{'name':'oneWay',"
                                  "'type':'bool','value':true}]}")),
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        load_map(maps[i]);
        assert_int_equal(loaded->surface_count, 1);
        assert_int_equal(find_wall(20, 0, 0, 0), 0);
        assert_int_equal(loaded->def.flags[0], CAROM_SURFACE_ONE_WAY);
    }
}

TEST(the_innermost_one_way_counts_and_the_kinds_are_not_merged)
{
    load_map(MAP(OBJECTS(ONE_WAY,
                         "<object x='5' width='25' height='10'/>"
                         "<object width='10' height='10'>",
                         PROPERTY("one_way", "false"), "</object>")));
    assert_int_equal(loaded->surface_count, 5);
    assert_int_equal(find_wall(30, 0, 5, 0), 4);
    assert_true(loaded->solid_area == 300);
    carom2_level *level = build_loaded();
    assert_true(!is_open_at(level, 7, 5) && is_open_at(level, 20, 5));
    carom2_level_destroy(level);
}

TEST(a_one_way_that_cannot_be_followed_is_refused)
{
    expect_fault(MAP(OBJECTS("<object height='9'>", ONE_WAY, "</object>")), "upright");
    expect_fault(MAP(OBJECTS(PROPERTY("one_way", "left"))), "\"left\", but must be true or false");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_hangs_from_its_top_left_and_turns_clockwise_about_it),
        cmocka_unit_test(polygon_points_are_relative_and_may_run_either_way),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_filled_by_the_even_odd_rule),
        cmocka_unit_test(ellipses_and_capsules_follow_their_curves),
        cmocka_unit_test(small_and_flat_ellipses_keep_their_sides),
        cmocka_unit_test(points_and_text_give_no_walls_and_named_points_are_spawns),
        cmocka_unit_test(lines_alone_are_single_walls_of_an_open_level),
        cmocka_unit_test(a_line_blocks_from_both_sides_without_spoiling_a_solid_level),
        cmocka_unit_test(flips_swap_the_axes_first_and_then_mirror),
        cmocka_unit_test(a_tile_with_no_shapes_of_any_extent_gives_its_cell),
        cmocka_unit_test(a_large_tile_grows_up_and_right_and_is_then_offset),
        cmocka_unit_test(a_tileset_may_fit_its_tiles_to_the_grid),
        cmocka_unit_test(each_tile_of_a_collection_has_its_own_size_and_any_id),
        cmocka_unit_test(a_gid_belongs_to_the_last_tileset_that_starts_at_or_below_it),
        cmocka_unit_test(a_tile_object_stands_on_its_bottom_left_unless_its_tileset_aligns_it),
        cmocka_unit_test(a_resized_tile_object_scales_its_shapes_and_its_offset),
        cmocka_unit_test(offsets_add_up_through_hidden_groups),
        cmocka_unit_test(isometric_cells_and_objects_are_projected_as_tiled_draws_them),
        cmocka_unit_test(a_tiles_shapes_are_projected_only_if_its_tileset_has_an_isometric_grid),
        cmocka_unit_test(staggered_and_hexagonal_cells_shift_every_other_row_or_column),
        cmocka_unit_test(hexagonal_tiles_turn_by_sixths),
        cmocka_unit_test(a_one_way_platform_blocks_only_what_comes_down_on_its_top),
        cmocka_unit_test(one_way_may_be_set_on_a_group_an_object_a_tile_or_a_shape),
        cmocka_unit_test(the_innermost_one_way_counts_and_the_kinds_are_not_merged),
        cmocka_unit_test(a_one_way_that_cannot_be_followed_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, finish_tiled_tests);
}
