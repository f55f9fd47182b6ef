// Drawing for the pictures in the docs: a row of captioned panels, in one style.
//
// Places are in the panel's own coordinates, with y up. Widths and type are in points.
#pragma once

#include <cairo.h>

#include "carom/carom2.h"

/// 0xRRGGBBAA.
typedef uint32_t colour;

static const colour ink = 0x1F2A3CFF, paper = 0xFFFFFFFF, mist = 0xF3F5F8FF, grey = 0x64748BFF,
                    blue = 0x2563EBFF, green = 0x0D9468FF, amber = 0xE08A00FF, red = 0xDC2643FF;

static inline colour faded(colour c, double opacity)
{
    return (c & 0xFFFFFF00) | (colour)(255 * opacity);
}

typedef struct {
    cairo_t *cairo;
    carom2_bounds view;
    double scale, panel_width, panel_height;
    double left; ///< Of the panel in hand.
    int panels_begun;
} canvas;

/// Ends the program with a message.
_Noreturn void give_up(const char *cause);

/// Gives up unless `status` is CAROM_OK.
void must(carom_status status);

/// Each panel shows `view`.
canvas canvas_open(int panels, carom2_bounds view);

/// Moves on to the next panel. The caption is formatted as by printf.
void canvas_begin_panel(canvas *c, const char *title, const char *caption, ...)
    __attribute__((format(printf, 3, 4)));

/// Writes a PNG and frees the canvas, or ends the program with a message.
void canvas_save(canvas *c, const char *path);

void draw_polygon(canvas *c, const carom2_vec *corners, size_t count, colour fill, colour edge);
void draw_line(canvas *c, carom2_vec from, carom2_vec to, double width, colour stroke);
void draw_arrow(canvas *c, carom2_vec from, carom2_vec to, double width, colour stroke);
void draw_circle(canvas *c, carom2_vec centre, double radius, colour fill, colour edge);

void draw_text(canvas *c, carom2_vec centre, colour with, const char *text);

/// A number in a disc.
void draw_badge(canvas *c, carom2_vec centre, size_t number, colour fill);

/// Stretches an image over the whole panel.
void draw_image(canvas *c, cairo_surface_t *image);
