// Turns scenery into pixels.
#pragma once

#include "scenery.h"

typedef struct {
    dvec eye, forward, right, up; // The last three are of unit length.
    double left, top, pixel;      // The image's corner and its pixels' size, a unit ahead.
    int width, height;
    double near;      // Rays start this far from the eye.
    dvec light;       // The way to it.
    double occlusion; // How far off a surface dims the light of the sky.
} camera;

void render(const picture_file *picture, const scenery *scene, const camera *view);
