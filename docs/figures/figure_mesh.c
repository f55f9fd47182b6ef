// The pictures of docs/meshes.md. Every point that is drawn is one that the library gave.
#include <math.h>

#include "canvas.h"
#include "carom/carom3.h"

typedef carom3_vec vec;

/// Seen from above, from the side of high x and z. y is up.
static carom2_vec seen(vec p)
{
    return (carom2_vec){0.866f * p.x - 0.5f * p.z, 0.8f * p.y - 0.3f * p.x - 0.52f * p.z};
}

static vec moved(vec from, vec way, float share)
{
    return (vec){from.x + share * way.x, from.y + share * way.y, from.z + share * way.z};
}

static void draw_triangle(canvas *c, const vec corners[3], colour fill, colour edge)
{
    const carom2_vec flat[] = {seen(corners[0]), seen(corners[1]), seen(corners[2])};
    draw_polygon(c, flat, 3, fill, edge);
}

static void draw_way(canvas *c, vec from, vec way, float share, colour with, const char *label)
{
    carom2_vec tail = seen(from), tip = seen(moved(from, way, share));
    draw_arrow(c, tail, tip, 1.6, with);
    draw_text(c, (carom2_vec){tip.x, tip.y + (tip.y > tail.y ? 0.4f : -0.4f)}, with, label);
}

static void draw_boundaries(canvas *c, const carom3_triangle *t)
{
    canvas_begin_panel(c, "Four normals", "The face's, and one for the boundary on each edge");
    draw_triangle(c, t->corners, faded(blue, 0.15), ink);
    for (int k = 0; k < 3; k++) {
        vec a = t->corners[k], b = t->corners[(k + 1) % 3];
        const carom2_vec fence[] = {seen(a), seen(b), seen(moved(b, t->normal, 1.2f)),
                                    seen(moved(a, t->normal, 1.2f))};
        draw_polygon(c, fence, 4, faded(amber, 0.13), faded(amber, 0.6));
        vec middle = moved(moved(moved((vec){0}, a, 0.5f), b, 0.5f), t->normal, 0.6f);
        const char *const names[] = {"boundary 0", "boundary 1", "boundary 2"};
        draw_way(c, middle, t->boundary_normals[k], 2, amber, names[k]);
    }
    draw_circle(c, seen(t->centre), 0.09, blue, 0);
    draw_way(c, t->centre, t->normal, 1.1f, blue, "normal");
}

static void draw_crossing(canvas *c, const carom3_triangle *t)
{
    const vec start = {-3.8f, 3.4f, 2.2f}, move = {7.6f, -6.2f, -4.4f};
    carom3_crossing crossing;
    must(carom3_triangle_cross(t, start, move, &crossing));
    if (!crossing.hits)
        give_up("the path misses the triangle");
    canvas_begin_panel(c, "A crossing", "Within all three boundaries, at %.2f of the move",
                       crossing.fraction);
    draw_triangle(c, t->corners, faded(blue, 0.15), ink);
    draw_way(c, start, move, 1, faded(ink, 0.4), "move");
    draw_line(c, seen(start), seen(crossing.point), 1.6, ink);
    draw_way(c, crossing.safe_position, crossing.bounced, 1, red, "bounced");
    draw_way(c, crossing.safe_position, crossing.slid, 1, green, "slid");
    draw_circle(c, seen(crossing.point), 0.11, ink, 0);
}

enum { CELLS = 12, SIDE = CELLS + 1, TRIANGLES = 2 * CELLS * CELLS };

/// The triangles run from the back to the front, which is the order to draw them in.
static carom3_level *build_hills(void)
{
    vec vertices[SIDE * SIDE];
    uint32_t indices[3 * TRIANGLES], *next = indices;
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            float x = (float)column - CELLS / 2.0f, z = (float)row - CELLS / 2.0f;
            uint32_t at = row * SIDE + column;
            vertices[at] = (vec){x, 0.9f * sinf(0.6f * x) * cosf(0.5f * z), z};
            const uint32_t cell[] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
            for (int k = 0; k < 6 && row < CELLS && column < CELLS; k++)
                *next++ = cell[k];
        }
    carom3_level *level;
    must(carom3_level_create(NULL, vertices, (size_t)SIDE * SIDE, indices, TRIANGLES, &level));
    return level;
}

static void draw_surface(canvas *c, const carom3_level *level, uint32_t index, colour fill)
{
    carom3_surface s;
    must(carom3_level_get_surface(level, index, &s));
    draw_triangle(c, s.corners, fill, faded(grey, 0.4));
}

static void draw_hills(canvas *c, const carom3_level *level)
{
    for (uint32_t k = 0; k < TRIANGLES; k++) {
        carom3_surface s;
        carom3_triangle t;
        must(carom3_level_get_surface(level, k, &s));
        must(carom3_triangle_make(s.corners[0], s.corners[1], s.corners[2], &t));
        draw_surface(c, level, k, paper);
        draw_surface(c, level, k, faded(grey, 0.22 + 0.35 * t.normal.x));
    }
}

static void draw_ball_cast(canvas *c, const carom3_level *level)
{
    const vec start = {-5, 5, 2}, move = {10, -5.5f, -2.4f};
    const float radius = 1;
    carom3_hit hit;
    uint32_t neighbours[3];
    must(carom3_level_cast_ball(level, start, move, radius, NULL, &hit));
    must(carom3_level_get_neighbours(level, hit.surface, neighbours));
    canvas_begin_panel(c, "A ball cast", "It meets triangle %u, shown with its neighbours",
                       hit.surface);
    draw_hills(c, level);
    draw_surface(c, level, hit.surface, faded(red, 0.8));
    for (int k = 0; k < 3; k++)
        draw_surface(c, level, neighbours[k], faded(amber, 0.6));
    draw_circle(c, seen(start), radius, faded(paper, 0.6), ink);
    draw_circle(c, seen(hit.safe_position), radius, faded(green, 0.15), green);
    draw_arrow(c, seen(start), seen(hit.safe_position), 1.4, green);
    draw_circle(c, seen(hit.point), 0.1, ink, 0);
}

static vec box_corner(carom3_bounds box, int k)
{
    return (vec){k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y,
                 k & 4 ? box.max.z : box.min.z};
}

static void draw_box_query(canvas *c, const carom3_level *level)
{
    const carom3_bounds box = {{0.3f, 0.35f, -2.7f}, {4.7f, 2.4f, 2.7f}};
    uint32_t found[TRIANGLES];
    size_t count;
    must(carom3_level_query_box(level, box, NULL, found, TRIANGLES, &count));
    canvas_begin_panel(c, "A box", "It touches %zu triangles, on the top of the hill", count);
    draw_hills(c, level);
    for (size_t k = 0; k < count; k++)
        draw_surface(c, level, found[k], faded(blue, 0.4));
    for (int k = 0; k < 8; k++)
        for (int axis = 1; axis < 8; axis *= 2)
            if (!(k & axis))
                draw_line(c, seen(box_corner(box, k)), seen(box_corner(box, k | axis)), 1.2, ink);
}

int main(void)
{
    carom3_triangle triangle;
    must(carom3_triangle_make((vec){-5, 0, 1}, (vec){3.5f, 0, 4}, (vec){2, 0, -4.5f}, &triangle));
    canvas c = canvas_open(2, (carom2_bounds){{-6.5f, -4}, {6.5f, 4.4f}});
    draw_boundaries(&c, &triangle);
    draw_crossing(&c, &triangle);
    canvas_save(&c, "mesh-triangle.png");

    carom3_level *level = build_hills();
    c = canvas_open(2, (carom2_bounds){{-8.6f, -5.5f}, {8.6f, 6}});
    draw_ball_cast(&c, level);
    draw_box_query(&c, level);
    canvas_save(&c, "mesh-queries.png");
    carom3_level_destroy(level);
    return 0;
}
