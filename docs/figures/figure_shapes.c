// The picture in shapes.md. Every answer drawn is the library's own.
#include <math.h>

#include "canvas.h"

enum { OUTLINE_POINTS = 360 };

static carom2_vec step(carom2_vec from, carom2_vec way, float times)
{
    return (carom2_vec){from.x + times * way.x, from.y + times * way.y};
}

/// Traces a shape by its points nearest to a wide ring round it.
static void draw_shape(canvas *c, carom2_shape shape, carom2_pose pose, colour with, double opacity)
{
    carom2_vec outline[OUTLINE_POINTS];
    carom2_shape point = carom2_ball(0);
    for (int k = 0; k < OUTLINE_POINTS; k++) {
        float angle = 6.2831853f * (float)k / OUTLINE_POINTS;
        carom2_pose ring = {.position =
                                step(pose.position, (carom2_vec){cosf(angle), sinf(angle)}, 20)};
        carom2_gap gap;
        must(carom2_shapes_distance(&shape, pose, &point, ring, &gap));
        outline[k] = gap.on_first;
    }
    draw_polygon(c, outline, OUTLINE_POINTS, faded(with, opacity / 4), faded(with, opacity));
}

static void draw_contact(canvas *c, carom2_vec point, carom2_vec normal)
{
    draw_arrow(c, point, step(point, normal, 1.2f), 2, red);
    draw_circle(c, point, 0.1, red, paper);
}

static void draw_distance(canvas *c, carom2_shape polygon)
{
    carom2_shape capsule = carom2_capsule((carom2_vec){0.7f, -1.3f}, 0.8f);
    carom2_pose first = {.position = {2.6f, 2.8f}}, second = {.position = {7.4f, 4.9f}};
    carom2_gap gap;
    must(carom2_shapes_distance(&polygon, first, &capsule, second, &gap));
    canvas_begin_panel(c, "Distance", "The closest points of a rounded hull and a capsule.");
    draw_shape(c, polygon, first, grey, 1);
    draw_shape(c, capsule, second, blue, 1);
    draw_line(c, gap.on_first, gap.on_second, 2, red);
    draw_circle(c, gap.on_first, 0.1, red, paper);
    draw_circle(c, gap.on_second, 0.1, red, paper);
}

static void draw_level_queries(canvas *c)
{
    const carom2_vec corners[] = {{0, 2}, {3, 2}, {6, 2}, {10, 2}, {3, 0}, {6, 0}};
    const uint32_t walls[] = {0, 1, 1, 2, 2, 3, 1, 4, 2, 5};
    carom2_level *level;
    must(carom2_level_create(NULL, corners, 6, walls, 5, &level));
    canvas_begin_panel(c, "Against a level",
                       "No ghost at the seam; a cast meets a flat contact's middle.");
    for (size_t k = 0; k < 10; k += 2)
        draw_line(c, corners[walls[k]], corners[walls[k + 1]], 2, ink);

    carom2_shape box = carom2_box((carom2_vec){1.2f, 0.8f});
    carom2_pose sunk = {.position = {2, 2.4f}}, start = {.position = {5, 6.5f}};
    carom2_level_contact contacts[CAROM_MAX_CONTACTS];
    size_t count;
    must(carom2_level_collide_shape(level, &box, sunk, NULL, contacts, CAROM_MAX_CONTACTS, &count));
    draw_shape(c, box, sunk, green, 1);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < contacts[i].manifold.count; k++)
            draw_contact(c, contacts[i].manifold.points[k], contacts[i].manifold.normal);

    carom2_hit hit;
    must(carom2_level_cast_shape(level, &box, start, (carom2_vec){4, -5}, NULL, &hit));
    draw_shape(c, box, start, blue, 0.4);
    draw_shape(c, box, (carom2_pose){.position = hit.safe_position}, blue, 1);
    draw_arrow(c, start.position, step(hit.safe_position, (carom2_vec){-4, 5}, 0.17f), 1.5, blue);
    draw_contact(c, hit.point, hit.normal);
    carom2_level_destroy(level);
}

int main(void)
{
    const carom2_vec points[] = {
        {-1.7f, -1}, {0.8f, -1.6f}, {1.7f, 0.6f}, {0, 1.7f}, {-1.5f, 0.9f}};
    carom2_hull *hull;
    must(carom2_hull_create(NULL, points, 5, &hull));
    carom2_shape polygon = carom2_hull_shape(hull);
    polygon.radius = 0.4f;
    canvas c = canvas_open(2, (carom2_bounds){{0, 0}, {10, 7.8f}});
    draw_distance(&c, polygon);
    draw_level_queries(&c);
    canvas_save(&c, "shapes.png");
    carom2_hull_destroy(hull);
    return 0;
}
