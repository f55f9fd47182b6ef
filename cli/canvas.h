// The file that a picture goes to, and the colours that all pictures share.
#pragma once

#include "options.h"

#include <cairo.h>
#include <stdio.h>

typedef struct {
    const char *path; // Null for no picture.
    uint64_t size;    // Of the longer side, in pixels.
    option_vector view;
    bool whole;
    FILE *stream;
} picture_file;

// clang-format off
#define PICTURE_DEFAULTS {.size = 1600}

#define PICTURE_OPTIONS(picture, help) \
    {"picture", "FILE", help, .text = &(picture).path}, \
    {"picture-size", "N", "its longer side, in pixels (1600)", .count = &(picture).size, \
     .low = 64, .high = 16384}, \
    {"view", "X,Y,Z", "the direction from which to look at a mesh", .vector = &(picture).view, \
     .low = 3, .high = 3}, \
    {"no-cutaway", NULL, "draw the triangles that hide a mesh's rooms", .flag = &(picture).whole}
// clang-format on

/// Comes before the work, so that a bad name costs no time.
void open_picture(const char *subcommand, picture_file *picture);

/// Gives a page painted with the backdrop. Finishing writes and releases it.
cairo_t *start_page(const picture_file *picture, int width, int height);
void finish_page(const picture_file *picture, cairo_t *page);

/// Colours are 0xRRGGBB.
enum { BACKDROP = 0x0B0F1A };

void set_colour(cairo_t *page, uint32_t colour, double alpha);

/// From blue at rest to red at a little over twice the mean speed, which few bodies pass.
uint32_t speed_colour(double speed, double mean_speed);
