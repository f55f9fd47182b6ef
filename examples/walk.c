// A capsule walks through a 3D level: up stairs, over a terrace, down a ramp and along a wall into
// a corner. It prints what it meets, and draws its path in walk.png.
#include "canvas.h"

#include <carom/carom3.h>
#include <stdio.h>

/// A box whose top may slope: it is `max.y` high at its least z, and `far_top` at its greatest.
typedef struct {
    const char *name;
    carom3_vec min, max;
    float far_top;
} block;

// From back to front, which is the order to draw them in.
static const block blocks[] = {
    {"floor", {0, -0.3f, 0}, {13, 0, 9}, 0},
    {"back wall", {0, 0, -0.3f}, {13, 3, 0}, 3},
    {"side wall", {-0.3f, 0, -0.3f}, {0, 3, 9}, 3},
    {"terrace", {3, 0, 0}, {7, 1.2f, 3}, 1.2f},
    {"third stair", {7, 0, 0}, {7.7f, 0.9f, 3}, 0.9f},
    {"second stair", {7.7f, 0, 0}, {8.4f, 0.6f, 3}, 0.6f},
    {"first stair", {8.4f, 0, 0}, {9.1f, 0.3f, 3}, 0.3f},
    {"ramp", {3, 0, 3}, {5.5f, 1.2f, 6}, 0},
    {"parapet", {0, 0, 8.7f}, {5, 0.5f, 9}, 0.5f},
};

enum { BLOCKS = sizeof blocks / sizeof *blocks, FRAMES = 330 };

// The three that can be seen come first. Bits 0, 1 and 2 of a corner's number pick x, y and z.
static const uint32_t faces[6][4] = {{2, 6, 7, 3}, {1, 3, 7, 5}, {4, 5, 7, 6},
                                     {0, 1, 5, 4}, {0, 4, 6, 2}, {0, 2, 3, 1}};

static carom3_vec corner_of(const block *b, uint32_t k)
{
    float top = k & 4 ? b->far_top : b->max.y;
    return (carom3_vec){k & 1 ? b->max.x : b->min.x, k & 2 ? top : b->min.y,
                        k & 4 ? b->max.z : b->min.z};
}

/// Each triangle is tagged with its block.
static carom3_level *build_level(void)
{
    carom3_vec corners[8 * BLOCKS];
    uint32_t indices[36 * BLOCKS], tags[12 * BLOCKS];
    for (uint32_t k = 0; k < 8 * BLOCKS; k++)
        corners[k] = corner_of(&blocks[k / 8], k % 8);
    for (uint32_t k = 0; k < 12 * BLOCKS; k++) {
        tags[k] = k / 12;
        for (uint32_t n = 0; n < 3; n++)
            indices[3 * k + n] = 8 * tags[k] + faces[k % 12 / 2][n == 0 ? 0 : n + k % 2];
    }
    carom_level_def def = carom_level_def_default();
    def.tags = tags;
    carom3_level *level;
    must(carom3_level_create(&def, corners, 8 * BLOCKS, indices, 12 * BLOCKS, &level));
    return level;
}

/// Where the player points the stick, in units a second.
static carom3_vec stick_at(int frame)
{
    return frame < 150   ? (carom3_vec){-3.1f, 0, 0}
           : frame < 240 ? (carom3_vec){0, 0, 3.1f}
                         : (carom3_vec){-3, 0, 3};
}

static void walk(const carom3_level *level, carom3_vec *path)
{
    const float frame_time = 1.0f / 60, gravity = 20;
    carom3_mover_def def = carom3_mover_def_default();
    def.step_height = def.snap_distance = 0.35f;
    carom3_mover mover = carom3_mover_make(carom3_capsule((carom3_vec){0, 0.5f, 0}, 0.4f),
                                           (carom3_vec){12, 0.9f, 1.5f});
    uint32_t ground = CAROM_NO_INDEX;
    float fall_speed = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        fall_speed = (mover.floor.found ? 0 : fall_speed) + gravity * frame_time;
        carom3_vec stick = stick_at(frame);
        carom3_vec move = {stick.x * frame_time, -fall_speed * frame_time, stick.z * frame_time};
        must(carom3_mover_move_in_level(&mover, &def, level, move, NULL));
        path[frame] = mover.position;
        if (!mover.floor.found)
            puts("in the air");
        else if (mover.floor.tag != ground)
            printf("on the %s\n", blocks[ground = mover.floor.tag].name);
    }
    printf("ends at %.2f, %.2f, %.2f\n", mover.position.x, mover.position.y, mover.position.z);
}

static carom2_vec project(carom3_vec p, float lift)
{
    return (carom2_vec){0.87f * p.x - 0.5f * p.z, 0.85f * (p.y + lift) - 0.26f * p.x - 0.46f * p.z};
}

static void draw_block(canvas *c, const block *b)
{
    const colour shades[] = {paper, 0xB6C1D0FF, 0xD9E0EAFF};
    for (int face = 0; face < 3; face++) {
        carom2_vec corners[4];
        for (int k = 0; k < 4; k++)
            corners[k] = project(corner_of(b, faces[face][k]), 0);
        draw_polygon(c, corners, 4, shades[face], grey);
    }
}

static void draw_walk(const carom3_vec *path)
{
    canvas c = canvas_open(1, (carom2_bounds){{-5.5f, -8.2f}, {12, 3.2f}});
    canvas_begin_panel(&c, "A capsule walking",
                       "Up stairs, down a ramp and along a parapet into a corner, and never off "
                       "the ground");
    for (int k = 0; k < BLOCKS - 1; k++)
        draw_block(&c, &blocks[k]);
    for (int frame = 1; frame < FRAMES; frame++)
        draw_line(&c, project(path[frame - 1], -0.9f), project(path[frame], -0.9f), 2, amber);
    for (int frame = 4; frame < FRAMES; frame += 36)
        draw_line(&c, project(path[frame], -0.5f), project(path[frame], 0.5f), 0.8 * c.scale,
                  faded(blue, 0.25 + 0.5 * frame / FRAMES));
    draw_block(&c, &blocks[BLOCKS - 1]);
    canvas_save(&c, "walk.png");
}

int main(void)
{
    carom3_level *level = build_level();
    carom3_vec path[FRAMES];
    walk(level, path);
    draw_walk(path);
    carom3_level_destroy(level);
    return 0;
}
