// What pictures show, judged by their pixels.
#include "command.h"
#include "obj_writer.h"

#include <cairo.h>

typedef struct {
    int red, green, blue;
} colour;

/// Of a.png, at these shares of its width and height.
static colour colour_at(double across, double down)
{
    cairo_surface_t *image = cairo_image_surface_create_from_png("a.png");
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    int x = (int)(across * cairo_image_surface_get_width(image));
    int y = (int)(down * cairo_image_surface_get_height(image));
    int32_t pixel;
    memcpy(&pixel,
           cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image) + 4 * x,
           4);
    cairo_surface_destroy(image);
    return (colour){pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF};
}

static int brightness(colour c) { return c.red + c.green + c.blue; }
static bool is_backdrop(colour c) { return brightness(c) < 70; }
static bool is_resting_body(colour c) { return c.blue > 2 * c.red && c.blue > 100; }

#define SMALL " --picture a.png --picture-size 80"

TEST(a_body_is_seen_in_a_closed_room_however_that_is_wound)
{
    write_text("s.csv", "x,y,z,vx,vy,vz,radius\n5,5,5,0,0,0,2.5\n");
    const unsigned windings[] = {0, INWARDS, CARELESSLY};
    for (size_t i = 0; i < COUNT_OF(windings); i++) {
        write_cube("a.obj", ALL_FACES | windings[i]);
        expect_exit(0, "carom run a.obj --start s.csv --steps 0" SMALL);
        assert_true(is_resting_body(colour_at(0.55, 0.52)));
        assert_true(is_backdrop(colour_at(0, 0)));
    }
    expect_exit(0, "carom run a.obj --start s.csv --steps 0 --no-cutaway" SMALL);
    assert_false(is_resting_body(colour_at(0.55, 0.52)) || is_backdrop(colour_at(0.55, 0.52)));
}

TEST(the_view_has_y_up_and_is_not_mirrored_at_any_scale)
{
    const char *meshes[] = {"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
                            "v 0 0 0\nv 1e-20 0 0\nv 0 1e-20 0\nf 1 3 2\n",
                            "v 9e14 9e14 1e15\nv 1e15 9e14 1e15\nv 9e14 1e15 1e15\nf 1 2 3\n"};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        write_text("a.obj", meshes[i]);
        expect_exit(0, "carom info a.obj --view 0,0,1" SMALL);
        assert_false(is_backdrop(colour_at(0.2, 0.8)));
        assert_true(is_backdrop(colour_at(0.7, 0.4)) && is_backdrop(colour_at(0.6, 0.3)));
    }
    expect_failure(2, "carom info a.obj --view 0,0,0" SMALL, "--view takes a direction");
    expect_failure(2, "carom info a.obj --view 0,1" SMALL, "--view takes X,Y,Z");
}

TEST(a_floor_seen_from_beneath_still_shows_and_a_point_does_no_harm)
{
    write_cube("a.obj", FLOOR | INWARDS);
    expect_exit(0, "carom info a.obj --view 0,-1,0" SMALL);
    assert_false(is_backdrop(colour_at(0.4, 0.5)));
    write_text("a.obj", "v 1 1 1\nf 1 1 1\n");
    expect_exit(0,
                "carom info a.obj --picture a.svg --picture-size 64 >/dev/null; tail -n 1 a.svg");
    assert_string_equal(output, "</svg>\n");
}

TEST(a_tiled_map_is_drawn_with_y_down_and_its_spawn_points)
{
    write_text("a.tmx", PLATFORM_MAP);
    expect_exit(0, "carom info a.tmx --picture a.png --picture-size 800");
    assert_true(brightness(colour_at(0.6, 0.9)) > 250); // The solid floor.
    assert_true(brightness(colour_at(0.6, 0.1)) < 200);
    colour spawn = colour_at(0.025 + 0.95 * 0.4, 0.025 + 0.95 * 0.7);
    assert_true(spawn.red > 200 && spawn.blue < 100);
    expect_output("carom info a.tmx --picture a.svg >/dev/null && ! grep '<hero' a.svg", "");
}

TEST(a_plan_shows_one_way_walls_with_teeth_on_the_side_that_they_block)
{
    write_text("a.csv", "x0,y0,x1,y1,one_way\n0,0,100,0,0\n0,100,100,100,0\n49.7,50,50.3,50,1\n");
    expect_exit(0, "carom info a.csv --picture a.png");
    colour above = colour_at(0.5, 0.4975), below = colour_at(0.5, 0.5035);
    assert_true(above.green > 200 && above.red < 150);
    assert_true(below.green < 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_seen_in_a_closed_room_however_that_is_wound),
        cmocka_unit_test(the_view_has_y_up_and_is_not_mirrored_at_any_scale),
        cmocka_unit_test(a_floor_seen_from_beneath_still_shows_and_a_point_does_no_harm),
        cmocka_unit_test(a_tiled_map_is_drawn_with_y_down_and_its_spawn_points),
        cmocka_unit_test(a_plan_shows_one_way_walls_with_teeth_on_the_side_that_they_block),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
