#include "arena.h"

#include "failure.h"

#include <stdio.h>
#include <stdlib.h>

// Two bowls, joined by a straight to the south and a narrow passage to the north. The eastern bowl
// runs out into a sharp corner.
static const carom2_vec fence[] = {{0, 260},    {60, 110},   {210, 10},   {560, 10},   {700, 110},
                                   {900, 110},  {1010, 0},   {1380, 0},   {1530, 100}, {1590, 280},
                                   {1550, 450}, {1440, 560}, {1600, 820}, {1290, 690}, {1130, 780},
                                   {1000, 780}, {900, 650},  {700, 650},  {590, 790},  {260, 790},
                                   {80, 690},   {0, 510}};
static const carom2_vec island[] = {{630, 430}, {720, 290}, {880, 290},
                                    {970, 430}, {890, 620}, {710, 620}};
static const carom2_vec chevron[] = {{1130, 230}, {1310, 370}, {1130, 510},
                                     {1110, 480}, {1240, 370}, {1110, 260}};
static const carom2_vec south_ramp[] = {{380, 130}, {540, 220}, {528, 242}, {368, 152}};
static const carom2_vec north_ramp[] = {{368, 648}, {528, 558}, {540, 580}, {380, 670}};

static const struct {
    carom2_vec centre;
    float radius;
} pillars[] = {{{320, 400}, 84},  {{170, 220}, 36},  {{170, 580}, 36},
               {{1400, 190}, 42}, {{1440, 380}, 30}, {{1130, 650}, 36}};

static void write_loop(FILE *table, const carom2_vec *corners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        carom2_vec from = corners[i], to = corners[(i + 1) % count];
        fprintf(table, "%g,%g,%g,%g\n", from.x, from.y, to.x, to.y);
    }
}

static void write_pillar(FILE *table, carom2_vec centre, float radius)
{
    static const carom2_vec octagon[] = {{12, 5},   {5, 12},   {-5, 12}, {-12, 5},
                                         {-12, -5}, {-5, -12}, {5, -12}, {12, -5}};
    carom2_vec corners[COUNT_OF(octagon)];
    for (size_t i = 0; i < COUNT_OF(octagon); i++)
        corners[i] = (carom2_vec){centre.x + octagon[i].x * radius / 12,
                                  centre.y + octagon[i].y * radius / 12};
    write_loop(table, corners, COUNT_OF(corners));
}

carom_level_file *load_arena(void)
{
    char *text = NULL;
    size_t size = 0;
    FILE *table = open_memstream(&text, &size);
    if (!table)
        fail(NULL, 0, "out of memory");
    fputs("x0,y0,x1,y1\n", table);
    write_loop(table, fence, COUNT_OF(fence));
    write_loop(table, island, COUNT_OF(island));
    write_loop(table, chevron, COUNT_OF(chevron));
    write_loop(table, south_ramp, COUNT_OF(south_ramp));
    write_loop(table, north_ramp, COUNT_OF(north_ramp));
    for (size_t i = 0; i < COUNT_OF(pillars); i++)
        write_pillar(table, pillars[i].centre, pillars[i].radius);
    fclose(table);

    carom_level_file *file = NULL;
    require(carom_level_file_parse(NULL, "arena.csv", text, size, &file, NULL), "make the arena");
    free(text);
    return file;
}
