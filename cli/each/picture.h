// Draws a level and its bodies: in 2D as a plan with its sectors, and in 3D as a shaded view.
#pragma once

#include "canvas.h"
#include "crowd.h"
#include "open_space.h"

#define draw_picture OWN(draw_picture)
void draw_picture(const picture_file *picture, const open_space *space, const body_def *bodies,
                  size_t body_count);

static inline double speed_of(const body_def *body) { return length_of(widen(body->velocity)); }

static inline double mean_speed_of(const body_def *bodies, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += speed_of(&bodies[i]) / (double)count;
    return mean;
}
