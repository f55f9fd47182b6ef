#include "picture.h"

#include "failure.h"
#include "output.h"

#include <cairo-svg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Colours are 0xRRGGBB.
enum { BACKDROP = 0x0B0F1A, SECTOR_EDGE = 0x9FB4E0, WALL = 0xE9EFFB, BARRIER = 0xF2A65A };
static const uint32_t sector_tints[] = {0x1C2A4A, 0x173546, 0x2A2650, 0x1A3A3E,
                                        0x342546, 0x20335A, 0x232B3E};
static const uint32_t slow_to_fast[] = {0x3D6BF2, 0x2FB4F0, 0x5FE8CF, 0xFFE066, 0xFF9447, 0xFF4D6D};

// More shades are smoother, and make a larger file.
enum { SPEED_SHADES = 16 };

static const double margin_share = 0.025;

/// Cairo's paths are in fixed point, so points are brought to pixels before it sees them.
typedef struct {
    cairo_t *cairo;
    carom2_bounds view;
    double scale, margin;
    double pen; // The width of an ordinary line.
    int width, height;
} canvas;

void open_picture(const char *subcommand, picture_file *picture)
{
    if (!picture->path)
        return;
    const char *extension = strrchr(picture->path, '.');
    picture->is_svg = extension && strcasecmp(extension, ".svg") == 0;
    if (!picture->is_svg && !(extension && strcasecmp(extension, ".png") == 0))
        fail_usage(subcommand, "--picture takes a name that ends in .png or .svg, not \"%s\"",
                   picture->path);
    picture->stream = open_output(picture->path);
}

/// Shows the level, and as far as its own size again the bodies that have left it.
static canvas frame(carom2_bounds level, const carom2_body_def *bodies, size_t count, double size)
{
    canvas page = {.view = level, .margin = size * margin_share, .pen = size / 1600};
    float reach = fmaxf(level.max.x - level.min.x, level.max.y - level.min.y);
    for (size_t i = 0; i < count; i++) {
        carom2_vec at = bodies[i].position;
        if (at.x > level.min.x - reach && at.x < level.max.x + reach &&
            at.y > level.min.y - reach && at.y < level.max.y + reach)
            include_circle(&page.view, at, 0);
    }
    double width = (double)page.view.max.x - page.view.min.x;
    double height = (double)page.view.max.y - page.view.min.y;
    page.scale = width + height > 0 ? (size - 2 * page.margin) / fmax(width, height) : 1;
    page.width = (int)lround(width * page.scale + 2 * page.margin);
    page.height = (int)lround(height * page.scale + 2 * page.margin);
    return page;
}

static double pixel_x(const canvas *page, carom2_vec point)
{
    return page->margin + ((double)point.x - page->view.min.x) * page->scale;
}

static double pixel_y(const canvas *page, carom2_vec point)
{
    return page->margin + ((double)page->view.max.y - point.y) * page->scale;
}

static void add_corner(const canvas *page, carom2_vec point, bool starts_path)
{
    (starts_path ? cairo_move_to : cairo_line_to)(page->cairo, pixel_x(page, point),
                                                  pixel_y(page, point));
}

static void set_blend(const canvas *page, uint32_t from, uint32_t to, double share, double alpha)
{
    double channels[3];
    for (int i = 0, shift = 16; i < 3; i++, shift -= 8)
        channels[i] = ((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) / 255;
    cairo_set_source_rgba(page->cairo, channels[0], channels[1], channels[2], alpha);
}

static void set_colour(const canvas *page, uint32_t colour, double alpha)
{
    set_blend(page, colour, colour, 0, alpha);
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
    set_colour(page, sector_tints[sector % COUNT_OF(sector_tints)], 1);
    cairo_fill_preserve(page->cairo);
    set_colour(page, SECTOR_EDGE, 0.25);
    cairo_set_line_width(page->cairo, page->pen);
    cairo_stroke(page->cairo);
}

/// Paints the backdrop over whatever is not open space.
static void cover_solid(const canvas *page, const open_space *space)
{
    if (space->rule == OPEN_AMONG_WALLS)
        return;
    if (space->rule != OPEN_OUTSIDE_LOOPS)
        cairo_rectangle(page->cairo, 0, 0, page->width, page->height);
    for (size_t i = 0; i < space->shape.corner_count; i++)
        add_corner(page, space->shape.corners[i].point, space->shape.corners[i].starts_chain);
    cairo_set_fill_rule(page->cairo, CAIRO_FILL_RULE_EVEN_ODD);
    set_colour(page, BACKDROP, 1);
    cairo_fill(page->cairo);
    cairo_set_fill_rule(page->cairo, CAIRO_FILL_RULE_WINDING);
}

static void draw_walls(const canvas *page, const carom_level_file *file, uint32_t category,
                       uint32_t colour)
{
    for (size_t wall = 0; wall < file->surface_count; wall++) {
        if (file->def.categories[wall] == category) {
            add_corner(page, wall_end(file, wall, 0), true);
            add_corner(page, wall_end(file, wall, 1), false);
        }
    }
    // A level with many walls has fine detail, which a bold line would hide.
    double boldness = fmin(3, fmax(1, 50 / sqrt((double)file->surface_count + 1)));
    cairo_set_line_width(page->cairo, boldness * page->pen);
    cairo_set_line_cap(page->cairo, CAIRO_LINE_CAP_ROUND);
    set_colour(page, colour, 1);
    cairo_stroke(page->cairo);
}

static double speed_of(const carom2_body_def *body)
{
    return hypot((double)body->velocity.x, (double)body->velocity.y);
}

static void draw_body(const canvas *page, const carom2_body_def *body)
{
    double x = pixel_x(page, body->position), y = pixel_y(page, body->position);
    double radius = fmax(body->radius * page->scale, 0.6); // Any smaller would not be seen.
    if (x + radius < 0 || x - radius > page->width || y + radius < 0 || y - radius > page->height)
        return;
    cairo_arc(page->cairo, x, y, fmin(radius, 1e6), 0, 2 * M_PI);
    cairo_fill(page->cairo);
}

/// The colours run from rest to a little over twice the mean speed, which few bodies pass.
static void draw_bodies(const canvas *page, const carom2_body_def *bodies, size_t count)
{
    double top_speed = 0;
    for (size_t i = 0; i < count; i++)
        top_speed += 2.25 * speed_of(&bodies[i]) / (double)count;
    for (size_t i = 0; i < count; i++) {
        double share = top_speed > 0 ? fmin(speed_of(&bodies[i]) / top_speed, 1) : 0;
        size_t last = COUNT_OF(slow_to_fast) - 1;
        double along = round(share * (SPEED_SHADES - 1)) / (SPEED_SHADES - 1) * (double)last;
        size_t stop = along < (double)last ? (size_t)along : last - 1;
        set_blend(page, slow_to_fast[stop], slow_to_fast[stop + 1], along - (double)stop, 1);
        draw_body(page, &bodies[i]);
    }
}

/// A failure to write stays with the stream, and is reported with its cause later.
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned length)
{
    fwrite(bytes, 1, length, stream);
    return CAIRO_STATUS_SUCCESS;
}

void draw_picture(const picture_file *picture, const open_space *space,
                  const carom2_body_def *bodies, size_t body_count)
{
    if (!picture->stream)
        return;
    const stage *place = space->place;
    canvas page = frame(space->bounds, bodies, body_count, (double)picture->size);
    cairo_surface_t *surface =
        picture->is_svg ? cairo_svg_surface_create_for_stream(write_bytes, picture->stream,
                                                              page.width, page.height)
                        : cairo_image_surface_create(CAIRO_FORMAT_RGB24, page.width, page.height);
    page.cairo = cairo_create(surface);

    set_colour(&page, BACKDROP, 1);
    cairo_paint(page.cairo);
    for (uint32_t sector = 0; sector < carom2_level_get_stats(place->level)->leaves; sector++)
        draw_sector(&page, place->level, sector);
    cover_solid(&page, space);
    draw_bodies(&page, bodies, body_count);
    draw_walls(&page, place->file, CAROM_CATEGORY_BARRIER, BARRIER);
    draw_walls(&page, place->file, CAROM_CATEGORY_WALL, WALL);

    cairo_status_t status = cairo_status(page.cairo);
    if (status == CAIRO_STATUS_SUCCESS && !picture->is_svg)
        status = cairo_surface_write_to_png_stream(surface, write_bytes, picture->stream);
    cairo_destroy(page.cairo);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        fail(picture->path, 0, "cannot draw: %s", cairo_status_to_string(status));
    check_outputs();
}
