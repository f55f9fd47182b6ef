// Draws a decal as a chequerboard on its level, from close by.
#pragma once

#include "canvas.h"
#include "each/stage.h"

typedef struct {
    carom3_vec corners[3];
    carom2_vec texture[3]; // From 0 to 1.
    carom3_vec normal;     // Towards the side that the decal is on.
} textured_triangle;

/// Does nothing if no picture is wanted.
void draw_decal_picture(const picture_file *picture, const stage *place,
                        const textured_triangle *triangles, size_t count);
