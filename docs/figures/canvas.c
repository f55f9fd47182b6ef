#include "canvas.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const double page_width = 880, margin = 16, heading_height = 58, pixels_per_point = 2;

void give_up(const char *cause)
{
    fprintf(stderr, "cannot draw the figure: %s\n", cause);
    exit(EXIT_FAILURE);
}

void must(carom_status status)
{
    if (status != CAROM_OK)
        give_up(carom_status_message(status));
}

static void use_colour(canvas *c, colour with)
{
    cairo_set_source_rgba(c->cairo, (with >> 24) / 255.0, (with >> 16 & 255) / 255.0,
                          (with >> 8 & 255) / 255.0, (with & 255) / 255.0);
}

static void use_type(canvas *c, double size, cairo_font_weight_t weight, colour with)
{
    cairo_select_font_face(c->cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, weight);
    cairo_set_font_size(c->cairo, size);
    use_colour(c, with);
}

static double page_x(const canvas *c, carom2_vec p)
{
    return c->left + (p.x - c->view.min.x) * c->scale;
}

static double page_y(const canvas *c, carom2_vec p)
{
    return heading_height + (c->view.max.y - p.y) * c->scale;
}

static void paint_path(canvas *c, colour fill, colour edge, double width)
{
    use_colour(c, fill);
    cairo_fill_preserve(c->cairo);
    use_colour(c, edge);
    cairo_set_line_width(c->cairo, width);
    cairo_stroke(c->cairo);
}

canvas canvas_open(int panels, carom2_bounds view)
{
    canvas c = {.view = view, .panel_width = (page_width - margin) / panels - margin};
    c.scale = c.panel_width / (view.max.x - view.min.x);
    c.panel_height = c.scale * (view.max.y - view.min.y);
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(pixels_per_point * page_width),
        (int)(pixels_per_point * (heading_height + c.panel_height + margin)));
    c.cairo = cairo_create(image);
    cairo_surface_destroy(image);
    cairo_scale(c.cairo, pixels_per_point, pixels_per_point);
    cairo_set_line_cap(c.cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(c.cairo, CAIRO_LINE_JOIN_ROUND);
    use_colour(&c, paper);
    cairo_paint(c.cairo);
    return c;
}

void canvas_begin_panel(canvas *c, const char *title, const char *caption, ...)
{
    char text[200];
    va_list values;
    va_start(values, caption);
    vsnprintf(text, sizeof text, caption, values);
    va_end(values);

    c->left = margin + c->panels_begun++ * (c->panel_width + margin);
    cairo_reset_clip(c->cairo);
    use_type(c, 15, CAIRO_FONT_WEIGHT_BOLD, ink);
    cairo_move_to(c->cairo, c->left, 28);
    cairo_show_text(c->cairo, title);
    use_type(c, 12, CAIRO_FONT_WEIGHT_NORMAL, grey);
    cairo_move_to(c->cairo, c->left, 47);
    cairo_show_text(c->cairo, text);
    cairo_rectangle(c->cairo, c->left, heading_height, c->panel_width, c->panel_height);
    cairo_clip(c->cairo);
    use_colour(c, mist);
    cairo_paint(c->cairo);
}

/// They stay cached, in a form that a leak checker takes for lost.
static void release_fonts(void)
{
    cairo_debug_reset_static_data();
    FcFini();
}

void canvas_save(canvas *c, const char *path)
{
    cairo_status_t status = cairo_surface_write_to_png(cairo_get_target(c->cairo), path);
    cairo_destroy(c->cairo);
    atexit(release_fonts);
    if (status != CAIRO_STATUS_SUCCESS)
        give_up(cairo_status_to_string(status));
}

static void trace(canvas *c, const carom2_vec *corners, size_t count)
{
    for (size_t k = 0; k < count; k++)
        cairo_line_to(c->cairo, page_x(c, corners[k]), page_y(c, corners[k]));
}

void draw_polygon(canvas *c, const carom2_vec *corners, size_t count, colour fill, colour edge)
{
    trace(c, corners, count);
    cairo_close_path(c->cairo);
    paint_path(c, fill, edge, 0.7);
}

void draw_line(canvas *c, carom2_vec from, carom2_vec to, double width, colour stroke)
{
    trace(c, (carom2_vec[]){from, to}, 2);
    paint_path(c, 0, stroke, width);
}

void draw_arrow(canvas *c, carom2_vec from, carom2_vec to, double width, colour stroke)
{
    draw_line(c, from, to, width, stroke);
    cairo_save(c->cairo);
    cairo_translate(c->cairo, page_x(c, to), page_y(c, to));
    cairo_rotate(c->cairo, atan2f(from.y - to.y, to.x - from.x));
    cairo_move_to(c->cairo, 0, 0);
    cairo_line_to(c->cairo, -4.5 * width, 1.7 * width);
    cairo_line_to(c->cairo, -4.5 * width, -1.7 * width);
    cairo_close_path(c->cairo);
    paint_path(c, stroke, stroke, width);
    cairo_restore(c->cairo);
}

void draw_circle(canvas *c, carom2_vec centre, double radius, colour fill, colour edge)
{
    cairo_arc(c->cairo, page_x(c, centre), page_y(c, centre), radius * c->scale, 0, 2 * M_PI);
    paint_path(c, fill, edge, 1.4);
}

void draw_text(canvas *c, carom2_vec centre, colour with, const char *text)
{
    use_type(c, 11, CAIRO_FONT_WEIGHT_BOLD, with);
    cairo_text_extents_t size;
    cairo_text_extents(c->cairo, text, &size);
    cairo_move_to(c->cairo, page_x(c, centre) - size.width / 2 - size.x_bearing,
                  page_y(c, centre) + size.height / 2);
    cairo_show_text(c->cairo, text);
    cairo_new_path(c->cairo);
}

void draw_badge(canvas *c, carom2_vec centre, size_t number, colour fill)
{
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    draw_circle(c, centre, 10 / c->scale, fill, paper);
    draw_text(c, centre, paper, text);
}

void draw_image(canvas *c, cairo_surface_t *image)
{
    cairo_save(c->cairo);
    cairo_translate(c->cairo, c->left, heading_height);
    cairo_scale(c->cairo, c->panel_width / cairo_image_surface_get_width(image),
                c->panel_height / cairo_image_surface_get_height(image));
    cairo_set_source_surface(c->cairo, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(c->cairo), CAIRO_EXTEND_PAD);
    cairo_paint(c->cairo);
    cairo_restore(c->cairo);
}
