// Balls classified against a view cone, and a segment and a polygon clipped to it.
#include "canvas.h"

typedef carom2_vec vec;

enum { MOST_CORNERS = 16 };

static void draw_clipped(canvas *c, const carom2_region *region, const vec *corners, size_t count,
                         colour fill, colour edge)
{
    vec part[MOST_CORNERS];
    must(carom2_region_clip_polygon(region, corners, count, part, MOST_CORNERS, &count));
    draw_polygon(c, part, count, fill, edge);
}

static void draw_region(canvas *c, const carom2_region *region)
{
    const vec page[] = {{0, 0}, {16, 0}, {16, 10}, {0, 10}};
    draw_clipped(c, region, page, 4, faded(blue, 0.08), blue);
}

static void draw_ball(canvas *c, const carom2_region *region, vec centre, float radius)
{
    const colour colours[] = {
        [CAROM_OUTSIDE] = grey, [CAROM_CROSSING] = amber, [CAROM_INSIDE] = green};
    carom_placement placement;
    must(carom2_region_classify_ball(region, centre, radius, &placement));
    draw_circle(c, centre, radius, faded(colours[placement], 0.3), colours[placement]);
}

static void draw_clipping(canvas *c, const carom2_region *region)
{
    const vec polygon[] = {{8, 0.7f}, {12, 1}, {15, 4}, {10.5f, 5.5f}, {7, 3.5f}};
    draw_polygon(c, polygon, 5, faded(grey, 0.1), grey);
    draw_clipped(c, region, polygon, 5, faded(green, 0.3), green);
    vec from = {2, 1.5f}, to = {9, 9.3f};
    carom2_clipped_segment part;
    must(carom2_region_clip_segment(region, from, to, &part));
    draw_line(c, from, to, 1, grey);
    draw_line(c, part.from, part.to, 3, green);
}

int main(void)
{
    carom2_region *region;
    must(carom2_region_create_view(NULL, &(carom2_view){{0.5f, 5}, {1, 0}, 0.27f, 2, 12}, &region));
    canvas c = canvas_open(2, (carom2_bounds){{0, 0}, {16, 10}});
    canvas_begin_panel(&c, "Classifying", "Green is inside, amber crossing and grey outside.");
    draw_region(&c, region);
    const vec centres[] = {{2, 8},    {4, 5}, {5, 2},     {6, 6.7f},     {7.5f, 4.6f},
                           {9, 2.3f}, {9, 9}, {10.5f, 6}, {12.9f, 4.4f}, {14.8f, 2}};
    for (size_t k = 0; k < sizeof centres / sizeof *centres; k++)
        draw_ball(&c, region, centres[k], 0.7f);
    draw_ball(&c, region, (vec){13.4f, 8.9f}, 1);
    canvas_begin_panel(&c, "Clipping", "The parts of a segment and a polygon that are inside.");
    draw_region(&c, region);
    draw_clipping(&c, region);
    canvas_save(&c, "regions.png");
    carom2_region_destroy(region);
    return 0;
}
