// The stop of the tour for regions.
#pragma once

#include "props.h"

static void cull(tour *t, const NAME(region) * region)
{
    enum { ITEMS = 200 };
    bounds boxes[ITEMS];
    vec centres[ITEMS];
    float radii[ITEMS];
    for (int k = 0; k < ITEMS; k++) {
        boxes[k] = draw_box(t, ROOM, 1);
        centres[k] = draw_vec(t, ROOM);
        radii[k] = 1 + draw(t, 1);
        carom_placement placements[3];
        CHECK(NAME(region_classify_point)(region, centres[k], &placements[0]));
        CHECK(NAME(region_classify_ball)(region, centres[k], radii[k], &placements[1]));
        CHECK(NAME(region_classify_box)(region, boxes[k], &placements[2]));
        NOTE(t, placements);
    }
    uint32_t kept[ITEMS];
    size_t count;
    CHECK(NAME(region_cull_points)(region, centres, ITEMS, kept, ITEMS, &count));
    NOTE_LIST(t, kept, count);
    CHECK(NAME(region_cull_balls)(region, centres, radii, ITEMS, kept, ITEMS, &count));
    NOTE_LIST(t, kept, count);
    CHECK(NAME(region_cull_boxes)(region, boxes, ITEMS, kept, ITEMS, &count));
    EXPECT(count > 0 && count < ITEMS);
    NOTE_LIST(t, kept, count);
}

static void clip(tour *t, const NAME(region) * region)
{
    for (int round = 0; round < 100; round++) {
        vec triangle[3], clipped[16];
        for (int k = 0; k < 3; k++)
            triangle[k] = draw_vec(t, ROOM);
        NAME(clipped_segment) part;
        CHECK(NAME(region_clip_segment)(region, triangle[0], triangle[1], &part));
        NOTE_FIELDS(t, part, enter, to);
        size_t count;
        CHECK(NAME(region_clip_polygon)(region, triangle, 3, clipped, 16, &count));
        NOTE_LIST(t, clipped, count);
    }
}

/// Asks every kind of question of a region, and destroys it.
static void use_region(tour *t, NAME(region) * region)
{
    NAME(plane) planes[8];
    size_t count;
    CHECK(NAME(region_get_planes)(region, planes, 8, &count));
    NOTE_LIST(t, planes, count);
    bounds box;
    CHECK(NAME(region_get_bounds)(region, &box));
    NOTE(t, box);
    cull(t, region);
    clip(t, region);
    NAME(region_destroy)(region);
}

static void visit_regions(tour *t)
{
    use_region(t, make_region(t));
    const carom_region_def def = region_def(t);
    NAME(region) * region;
    CHECK(NAME(region_create_box)(&def, draw_box(t, 1, 4), &region));
    use_region(t, region);

    NAME(plane) planes[5];
    for (int k = 0; k < 5; k++)
        planes[k] = (NAME(plane)){draw_vec(t, 1), k < 4 ? 3.0f : 2.0f};
    CHECK(NAME(region_create)(&def, planes, 5, &region));
    use_region(t, region);
}
