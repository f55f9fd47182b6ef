// Meshes to lay decals on, for the tests and for the pictures in the docs.
#pragma once

#include <math.h>
#include <stdlib.h>

#include "carom/carom3.h"

enum { MAX_SCENERY = 1 << 15 };

/// Triangles that share no vertices.
typedef struct {
    carom3_vec corners[MAX_SCENERY][3];
    size_t count;
} scenery;

static inline void add_triangle(scenery *s, carom3_vec a, carom3_vec b, carom3_vec c)
{
    if (s->count == MAX_SCENERY)
        abort();
    carom3_vec *corners = s->corners[s->count++];
    corners[0] = a, corners[1] = b, corners[2] = c;
}

/// Its front is towards the cross product of the two sides, each of which is cut into equal parts.
static inline void add_sheet(scenery *s, carom3_vec origin, carom3_vec a, carom3_vec b, int cuts)
{
    for (int cell = 0; cell < cuts * cuts; cell++) {
        carom3_vec p[4];
        for (int k = 0; k < 4; k++) {
            int column = cell % cuts + k % 2, row = cell / cuts + k / 2;
            double i = (double)column / cuts, j = (double)row / cuts;
            p[k] = (carom3_vec){(float)(origin.x + a.x * i + b.x * j),
                                (float)(origin.y + a.y * i + b.y * j),
                                (float)(origin.z + a.z * i + b.z * j)};
        }
        add_triangle(s, p[0], p[1], p[3]);
        add_triangle(s, p[0], p[3], p[2]);
    }
}

/// Three square walls that meet at the origin, and face into the corner if `size` is positive.
static inline void add_corner(scenery *s, float size, int cuts)
{
    carom3_vec origin = {0, 0, 0}, x = {size, 0, 0}, y = {0, size, 0}, z = {0, 0, size};
    add_sheet(s, origin, z, x, cuts);
    add_sheet(s, origin, y, z, cuts);
    add_sheet(s, origin, x, y, cuts);
}

/// They rise along y and run back along -z. Neighbours are cut differently, into T-junctions.
static inline void add_stairs(scenery *s, int steps, float step, float width)
{
    for (int k = 0; k < steps; k++) {
        carom3_vec foot = {-width / 2, (float)k * step, (float)-k * step}, across = {width, 0, 0};
        add_sheet(s, foot, across, (carom3_vec){0, step, 0}, 1 + k % 3);
        foot.y = (float)(k + 1) * step;
        add_sheet(s, foot, across, (carom3_vec){0, 0, -step}, 2 + k % 4);
    }
}

/// An upright prism about the y axis, from `-height` to `height`, with T-junctions between its
/// sides.
static inline void add_cylinder(scenery *s, int sides, double radius, float height)
{
    for (int k = 0; k < sides; k++) {
        double a = 2 * M_PI * k / sides, b = 2 * M_PI * ((k + 1) % sides) / sides;
        carom3_vec from = {(float)(radius * sin(a)), -height, (float)(radius * cos(a))};
        carom3_vec way = {(float)(radius * sin(b) - from.x), 0, (float)(radius * cos(b) - from.z)};
        add_sheet(s, from, way, (carom3_vec){0, 2 * height, 0}, 1 + k % 2);
    }
}

/// A blown-up cube about the origin, of radius 1 if `roughness` is 0.
static inline void add_rock(scenery *s, int cuts, double roughness)
{
    size_t first = s->count;
    add_corner(s, -2, cuts);
    for (size_t k = first, end = s->count; k < end; k++) {
        carom3_vec *c = s->corners[k], opposite[3];
        for (int i = 0; i < 3; i++) {
            c[i] =
                (carom3_vec){roundf((c[i].x + 1) * (float)cuts), roundf((c[i].y + 1) * (float)cuts),
                             roundf((c[i].z + 1) * (float)cuts)};
            opposite[i] = (carom3_vec){-c[i].x, -c[i].y, -c[i].z};
        }
        add_triangle(s, opposite[2], opposite[1], opposite[0]);
    }
    for (size_t k = 3 * first; k < 3 * s->count; k++) {
        carom3_vec *c = &s->corners[k / 3][k % 3];
        double length = sqrt((double)(c->x * c->x + c->y * c->y + c->z * c->z));
        double x = c->x / length, y = c->y / length, z = c->z / length;
        double bumps = sin(5 * x + 1) * cos(4 * y) + sin(7 * z + 3 * x) / 2 +
                       sin(17 * y + 11 * z) * cos(19 * x) / 4;
        double radius = 1 + roughness * bumps;
        *c = (carom3_vec){(float)(x * radius), (float)(y * radius), (float)(z * radius)};
    }
}

static inline carom_status level_of(const scenery *s, const carom_level_def *def,
                                    carom3_level **out)
{
    static uint32_t indices[3 * MAX_SCENERY];
    for (uint32_t k = 0; k < 3 * s->count; k++)
        indices[k] = k;
    return carom3_level_create(def, (const carom3_vec *)s->corners, 3 * s->count, indices, s->count,
                               out);
}
