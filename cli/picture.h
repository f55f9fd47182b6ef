// Draws a level, its sectors and its bodies, with y up.
#pragma once

#include "open_space.h"

#include <stdio.h>

typedef struct {
    const char *path; // Null for no picture.
    uint64_t size;    // Of the longer side, in pixels.
    FILE *stream;
    bool is_svg;
} picture_file;

// clang-format off
#define PICTURE_DEFAULTS {.size = 1600}

#define PICTURE_OPTIONS(picture, help) \
    {"picture", "FILE", help, .text = &(picture).path}, \
    {"picture-size", "N", "its longer side, in pixels (1600)", .count = &(picture).size, \
     .low = 64, .high = 16384}
// clang-format on

/// Comes before the work, so that a bad name costs no time.
void open_picture(const char *subcommand, picture_file *picture);

void draw_picture(const picture_file *picture, const open_space *space,
                  const carom2_body_def *bodies, size_t body_count);
