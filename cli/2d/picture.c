#include "each/picture.h"

#include "failure.h"
#include "flaws.h"
#include "text.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

enum {
    SECTOR_EDGE = 0x9FB4E0,
    SOLID = 0x4A5878,
    WALL = 0xE9EFFB,
    BARRIER = 0xF2A65A,
    ONE_WAY = 0x6FE39A,
    SPAWN = 0xFFD84D,
    GAP = 0xFF4D6D,
};
static const uint32_t sector_tints[] = {0x1C2A4A, 0x173546, 0x2A2650, 0x1A3A3E,
                                        0x342546, 0x20335A, 0x232B3E};

static const double margin_share = 0.025;

// More marks than this would hide the level.
enum { MAX_MARKS = 500 };

/// Cairo's paths are in fixed point, so points are brought to pixels before it sees them.
typedef struct {
    cairo_t *cairo;
    extent view;
    bool y_down;
    double scale, margin;
    double pen; // The width of an ordinary line.
    int width, height;
} canvas;

static vec spawn_position(const carom_level_file *file, size_t spawn)
{
    return (vec){file->spawns[spawn].position.x, file->spawns[spawn].position.y};
}

/// Shows the level, and as far as its own size again the bodies and spawn points outside it.
static canvas frame(const open_space *space, const body_def *bodies, size_t count, double size)
{
    const carom_level_file *file = space->place->file;
    canvas page = {.view = space->bounds,
                   .y_down = file->up.y < 0,
                   .margin = size * margin_share,
                   .pen = size / 1600};
    for (size_t i = 0; i < count + file->spawn_count; i++) {
        dvec at = widen(i < count ? bodies[i].position : spawn_position(file, i - count));
        if (is_near(space->bounds, at))
            include_ball(&page.view, at, 0);
    }
    page.scale =
        longest_side(page.view) > 0 ? (size - 2 * page.margin) / longest_side(page.view) : 1;
    page.width = (int)lround(size_of(page.view).at[0] * page.scale + 2 * page.margin);
    page.height = (int)lround(size_of(page.view).at[1] * page.scale + 2 * page.margin);
    return page;
}

static dvec pixel_of(const canvas *page, vec point)
{
    double down = page->y_down ? point.y - page->view.min.at[1] : page->view.max.at[1] - point.y;
    return (dvec){{page->margin + (point.x - page->view.min.at[0]) * page->scale,
                   page->margin + down * page->scale}};
}

static void add_pixel(const canvas *page, dvec pixel, bool starts_path)
{
    (starts_path ? cairo_move_to : cairo_line_to)(page->cairo, pixel.at[0], pixel.at[1]);
}

static void add_corner(const canvas *page, vec point, bool starts_path)
{
    add_pixel(page, pixel_of(page, point), starts_path);
}

/// Returns false, and adds nothing, if the circle is off the page.
static bool add_circle(const canvas *page, vec centre, double radius)
{
    double x = pixel_of(page, centre).at[0], y = pixel_of(page, centre).at[1];
    if (x + radius < 0 || x - radius > page->width || y + radius < 0 || y - radius > page->height)
        return false;
    cairo_new_sub_path(page->cairo);
    cairo_arc(page->cairo, x, y, fmin(radius, 1e6), 0, 2 * M_PI);
    return true;
}

static void stroke(const canvas *page, uint32_t colour, double boldness)
{
    cairo_set_line_width(page->cairo, boldness * page->pen);
    set_colour(page->cairo, colour, 1);
    cairo_stroke(page->cairo);
}

static void draw_sector(const canvas *page, const carom2_level *level, uint32_t sector)
{
    size_t count = 0;
    require(carom2_level_get_sector_polygon(level, sector, NULL, 0, &count), "draw a sector");
    carom2_vec *corners = allocate(count, sizeof *corners);
    require(carom2_level_get_sector_polygon(level, sector, corners, count, &count),
            "draw a sector");
    for (size_t i = 0; i < count; i++)
        add_corner(page, corners[i], i == 0);
    free(corners);
    cairo_close_path(page->cairo);
    set_colour(page->cairo, sector_tints[sector % COUNT_OF(sector_tints)], 1);
    cairo_fill_preserve(page->cairo);
    set_colour(page->cairo, SECTOR_EDGE, 0.25);
    cairo_set_line_width(page->cairo, page->pen);
    cairo_stroke(page->cairo);
}

/// Paints over whatever is not open space.
static void cover_solid(const canvas *page, const open_space *space)
{
    if (space->rules.kind == OPEN_AMONG_WALLS)
        return;
    const outline *shape = &space->rules.shape;
    if (space->rules.kind != OPEN_OUTSIDE_LOOPS)
        cairo_rectangle(page->cairo, 0, 0, page->width, page->height);
    for (size_t i = 0; i < shape->corner_count; i++)
        add_corner(page, shape->corners[i].point, shape->corners[i].starts_chain);
    cairo_set_fill_rule(page->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    set_colour(page->cairo, space->rules.kind == OPEN_OUTSIDE_LOOPS ? SOLID : BACKDROP, 1);
    cairo_fill(page->cairo);
    cairo_set_fill_rule(page->cairo, CAIRO_FILL_RULE_WINDING);
}

/// Adds a comb of short teeth on the side that a one-way wall blocks.
static void add_teeth(const canvas *page, dvec from, dvec to)
{
    dvec way = between(from, to), left = unit((dvec){{way.at[1], -way.at[0]}});
    int count = 1 + (int)(length_of(way) / (14 * page->pen));
    for (int tooth = 0; tooth < count; tooth++) {
        dvec root = along(from, way, (tooth + 0.5) / count);
        add_pixel(page, root, true);
        add_pixel(page, along(root, left, (page->y_down ? -6 : 6) * page->pen), false);
    }
}

static void draw_walls(const canvas *page, const carom_level_file *file, uint32_t colour)
{
    for (size_t wall = 0; wall < file->surface_count; wall++) {
        if (colour != (is_boundary(file, wall) ? WALL : is_one_way(file, wall) ? ONE_WAY : BARRIER))
            continue;
        dvec from = pixel_of(page, vec_from(corner_at(file, wall, 0)));
        dvec to = pixel_of(page, vec_from(corner_at(file, wall, 1)));
        add_pixel(page, from, true);
        add_pixel(page, to, false);
        if (colour == ONE_WAY)
            add_teeth(page, from, to);
    }
    // A level with many walls has fine detail, which a bold line would hide.
    stroke(page, colour, fmin(3, fmax(1, 50 / sqrt((double)file->surface_count + 1))));
}

static void draw_bodies(const canvas *page, const body_def *bodies, size_t count)
{
    const double least_radius = 0.6; // Any smaller would not be seen.
    double mean_speed = mean_speed_of(bodies, count);
    for (size_t i = 0; i < count; i++) {
        set_colour(page->cairo, speed_colour(speed_of(&bodies[i]), mean_speed), 1);
        add_circle(page, bodies[i].position,
                   fmax(radius_of(&bodies[i]) * page->scale, least_radius));
        cairo_fill(page->cairo);
    }
}

static void ring_gaps(const canvas *page, const carom_level_file *file)
{
    level_flaws flaws = find_flaws(file, MAX_MARKS);
    for (size_t i = 0; i < count_places(&flaws, FLAW_GAP); i++)
        for (size_t end = 0; end < 2; end++)
            add_circle(page, file->vertices2[flaws.places[FLAW_GAP][i].vertices[end]],
                       10 * page->pen);
    stroke(page, GAP, 2.5);
    destroy_flaws(&flaws);
}

/// The label goes on whichever side of the point has more room.
static void draw_label(const canvas *page, dvec pixel, const char *name)
{
    char *label = plain_text(name, "");
    cairo_text_extents_t size;
    cairo_set_font_size(page->cairo, fmax(18 * page->pen, 9));
    cairo_text_extents(page->cairo, label, &size);
    double gap = 11 * page->pen,
           shift = 2 * pixel.at[0] < page->width ? gap : -gap - size.x_advance;
    cairo_move_to(page->cairo, pixel.at[0] + shift, pixel.at[1] + 6 * page->pen);
    cairo_show_text(page->cairo, label);
    cairo_new_path(page->cairo);
    free(label);
}

static void draw_spawns(const canvas *page, const carom_level_file *file)
{
    set_colour(page->cairo, SPAWN, 1);
    for (size_t i = 0; i < file->spawn_count && i < MAX_MARKS; i++) {
        if (add_circle(page, spawn_position(file, i), 6 * page->pen)) {
            cairo_fill(page->cairo);
            draw_label(page, pixel_of(page, spawn_position(file, i)), file->spawns[i].name);
        }
    }
}

void draw_picture(const picture_file *picture, const open_space *space, const body_def *bodies,
                  size_t body_count)
{
    const stage *place = space->place;
    canvas page = frame(space, bodies, body_count, (double)picture->size);
    page.cairo = start_page(picture, page.width, page.height);
    for (uint32_t sector = 0; sector < carom2_level_get_stats(place->level)->leaves; sector++)
        draw_sector(&page, place->level, sector);
    cover_solid(&page, space);
    draw_bodies(&page, bodies, body_count);
    cairo_set_line_cap(page.cairo, CAIRO_LINE_CAP_ROUND);
    draw_walls(&page, place->file, BARRIER);
    draw_walls(&page, place->file, WALL);
    draw_walls(&page, place->file, ONE_WAY);
    if (body_count == 0) {
        ring_gaps(&page, place->file);
        draw_spawns(&page, place->file);
    }
    finish_page(picture, page.cairo);
    // The labels' fonts stay cached, in a form that a leak checker takes for lost.
    cairo_debug_reset_static_data();
    FcFini();
}
