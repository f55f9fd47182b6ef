#include "canvas.h"

#include "failure.h"
#include "output.h"

#include <cairo-svg.h>
#include <math.h>

static const uint32_t slow_to_fast[] = {0x3D6BF2, 0x2FB4F0, 0x5FE8CF, 0xFFE066, 0xFF9447, 0xFF4D6D};

// More shades are smoother, and make a larger file.
enum { SPEED_SHADES = 16 };

void open_picture(const char *subcommand, picture_file *picture)
{
    const float *view = picture->view.at;
    if (picture->view.count && view[0] == 0 && view[1] == 0 && view[2] == 0)
        fail_usage(subcommand, "--view takes a direction, which 0,0,0 is not");
    if (!picture->path)
        return;
    if (!has_extension(picture->path, ".png") && !has_extension(picture->path, ".svg"))
        fail_usage(subcommand, "--picture takes a name that ends in .png or .svg, not \"%s\"",
                   picture->path);
    picture->stream = open_output(picture->path);
}

/// A failure to write stays with the stream, and is reported with its cause later.
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned length)
{
    fwrite(bytes, 1, length, stream);
    return CAIRO_STATUS_SUCCESS;
}

cairo_t *start_page(const picture_file *picture, int width, int height)
{
    cairo_surface_t *surface =
        has_extension(picture->path, ".svg")
            ? cairo_svg_surface_create_for_stream(write_bytes, picture->stream, width, height)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *page = cairo_create(surface);
    cairo_surface_destroy(surface);
    set_colour(page, BACKDROP, 1);
    cairo_paint(page);
    return page;
}

void finish_page(const picture_file *picture, cairo_t *page)
{
    cairo_status_t status = cairo_status(page);
    if (status == CAIRO_STATUS_SUCCESS && has_extension(picture->path, ".png"))
        status =
            cairo_surface_write_to_png_stream(cairo_get_target(page), write_bytes, picture->stream);
    cairo_destroy(page);
    if (status != CAIRO_STATUS_SUCCESS)
        fail(picture->path, 0, "cannot draw: %s", cairo_status_to_string(status));
    check_outputs();
}

void set_colour(cairo_t *page, uint32_t colour, double alpha)
{
    cairo_set_source_rgba(page, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                          (colour & 0xFF) / 255.0, alpha);
}

uint32_t speed_colour(double speed, double mean_speed)
{
    double share = mean_speed > 0 ? fmin(speed / mean_speed / 2.25, 1) : 0;
    size_t last = COUNT_OF(slow_to_fast) - 1;
    double along = round(share * (SPEED_SHADES - 1)) / (SPEED_SHADES - 1) * (double)last;
    size_t stop = along < (double)last ? (size_t)along : last - 1;
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = slow_to_fast[stop] >> shift & 0xFF,
               to = slow_to_fast[stop + 1] >> shift & 0xFF;
        colour |= (uint32_t)lround(from + (to - from) * (along - (double)stop)) << shift;
    }
    return colour;
}
