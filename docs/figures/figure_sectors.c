// The worked example of grouping bodies by sector. It also prints the example's table.
#include <math.h>
#include <stdio.h>

#include "canvas.h"

enum { BODIES = 6, MOST = 16 };

static const float radius = 0.75f;
static const carom2_vec corners[] = {{0, 0}, {16, 0}, {16, 10}, {9, 10}, {9, 5}, {0, 5}};
static const carom2_vec centres[BODIES] = {{2, 1.4f},    {4.2f, 3.7f},  {7.7f, 1.2f},
                                           {8.3f, 3.3f}, {13.5f, 1.9f}, {12.5f, 7.8f}};

/// Each body's sectors, as bits.
static void group_bodies(const carom2_level *level, uint32_t groups[BODIES])
{
    for (int id = 0; id < BODIES; id++) {
        uint32_t sectors[MOST];
        size_t count;
        must(carom2_level_find_sectors_on_sweep(level, centres[id], (carom2_vec){0, 0}, radius,
                                                sectors, MOST, &count));
        groups[id] = 0;
        printf("body %d:", id);
        for (size_t k = 0; k < count; k++) {
            groups[id] |= 1u << sectors[k];
            printf(" %c", 'A' + sectors[k]);
        }
        printf("\n");
    }
}

static void draw_level(canvas *c, const carom2_level *level, bool lettered)
{
    const colour tints[] = {blue, green, amber, red, grey};
    for (uint32_t sector = 0; sector < carom2_level_get_stats(level)->leaves; sector++) {
        carom2_vec outline[MOST], label = {-INFINITY, -INFINITY};
        size_t count;
        must(carom2_level_get_sector_polygon(level, sector, outline, MOST, &count));
        draw_polygon(c, outline, count, faded(tints[sector % 5], 0.13), faded(grey, 0.5));
        for (size_t k = 0; k < count; k++)
            label = (carom2_vec){fmaxf(label.x, outline[k].x - 1.2f),
                                 fmaxf(label.y, outline[k].y - 1.2f)};
        if (lettered)
            draw_text(c, label, tints[sector % 5], (char[]){(char)('A' + sector), '\0'});
    }
    for (int k = 0; k < 6; k++)
        draw_line(c, corners[k], corners[(k + 1) % 6], 2.5, ink);
}

static void draw_bodies(canvas *c)
{
    for (size_t id = 0; id < BODIES; id++) {
        draw_circle(c, centres[id], radius, faded(paper, 0.8), ink);
        draw_badge(c, centres[id], id, ink);
    }
}

int main(void)
{
    const uint32_t walls[] = {0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0};
    carom_level_def def = carom_level_def_default();
    def.sector_walls = 3;
    def.split = CAROM_SPLIT_IN_HALF;
    carom2_level *level;
    must(carom2_level_create(&def, corners, 6, walls, 6, &level));
    uint32_t groups[BODIES];
    group_bodies(level, groups);
    int tested = 0;
    for (int a = 0; a < BODIES; a++)
        for (int b = a + 1; b < BODIES; b++)
            tested += (groups[a] & groups[b]) != 0;

    canvas c = canvas_open(2, (carom2_bounds){{-0.5f, -0.5f}, {16.5f, 10.5f}});
    canvas_begin_panel(&c, "Bodies by sector",
                       "A body is filed under each sector that it touches.");
    draw_level(&c, level, true);
    draw_bodies(&c);
    canvas_begin_panel(&c, "Pairs tested", "%d of the %d pairs share a sector.", tested,
                       BODIES * (BODIES - 1) / 2);
    draw_level(&c, level, false);
    for (int a = 0; a < BODIES; a++)
        for (int b = a + 1; b < BODIES; b++)
            if (groups[a] & groups[b])
                draw_line(&c, centres[a], centres[b], 2, blue);
    draw_bodies(&c);
    canvas_save(&c, "broad-sectors.png");
    carom2_level_destroy(level);
    return 0;
}
