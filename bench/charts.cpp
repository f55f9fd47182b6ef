#include "charts.h"

#include "harness.h"

#include <cairo.h>
#include <cmath>
#include <fnmatch.h>
#include <map>
#include <memory>
#include <stdexcept>

namespace
{

struct Colour {
    double red, green, blue;
};

const Colour ink = {0.13, 0.15, 0.18}, faint = {0.86, 0.87, 0.89}, blue = {0.1, 0.42, 0.75},
             orange = {0.88, 0.5, 0.1}, grey = {0.5, 0.52, 0.56};
const double width = 840, to_left = 0, centred = 0.5, to_right = 1;

class Canvas
{
  public:
    explicit Canvas(double height)
        : image(cairo_image_surface_create(CAIRO_FORMAT_RGB24, int(density * width),
                                           int(density * height)),
                cairo_surface_destroy),
          pen(cairo_create(image.get()), cairo_destroy)
    {
        cairo_scale(pen.get(), density, density);
        cairo_set_font_size(pen.get(), 12);
        use({1, 1, 1});
        cairo_paint(pen.get());
    }

    void line(double x0, double y0, double x1, double y1, Colour colour, double thickness = 1)
    {
        use(colour);
        cairo_set_line_width(pen.get(), thickness);
        cairo_move_to(pen.get(), x0, y0);
        cairo_line_to(pen.get(), x1, y1);
        cairo_stroke(pen.get());
    }

    void text(double x, double y, const std::string &words, double alignment, Colour colour = ink)
    {
        cairo_text_extents_t extents;
        cairo_text_extents(pen.get(), words.c_str(), &extents);
        use(colour);
        cairo_move_to(pen.get(), x - alignment * extents.x_advance, y + 4);
        cairo_show_text(pen.get(), words.c_str());
    }

    void save(const std::string &path) const
    {
        if (cairo_surface_write_to_png(image.get(), path.c_str()) != CAIRO_STATUS_SUCCESS)
            throw std::runtime_error(path + " cannot be written");
    }

  private:
    void use(Colour c) { cairo_set_source_rgb(pen.get(), c.red, c.green, c.blue); }

    static constexpr double density = 1.5;
    std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t *)> image;
    std::unique_ptr<cairo_t, void (*)(cairo_t *)> pen;
};

// Lays the values from `low` to `high` between two places on the canvas.
struct LogScale {
    double low, high, start, end;

    double operator()(double value) const
    {
        double part = std::log(std::clamp(value, low, high) / low) / std::log(high / low);
        return start + (end - start) * part;
    }
};

std::vector<const Row *> rows_against_peers(const Report &report, const std::string &pattern)
{
    std::vector<const Row *> found;
    for (const Table &table : report.tables)
        for (const Row &row : table.rows)
            if (fastest_peer(row.entries) && fnmatch(pattern.c_str(), row.name.c_str(), 0) == 0)
                found.push_back(&row);
    return found;
}

void draw_speed_ups(const std::string &path, const Report &report)
{
    std::vector<const Row *> rows;
    for (const char *pattern : {"step*", "cast*", "walk*", "pairs*/100k"})
        for (const Row *row : rows_against_peers(report, pattern))
            if (row->target && !row->target->is_ceiling)
                rows.push_back(row);

    const double top = 52, pitch = 17, bottom = top + pitch * double(rows.size());
    const LogScale x = {0.25, 128, 245, width - 60};
    Canvas canvas(bottom + 10);
    canvas.text(width / 2, 14,
                "Times as fast as the fastest peer. The tick is the target, and orange misses it.",
                centred);
    for (double mark : {0.25, 0.5, 1., 2., 4., 8., 16., 32., 64., 128.}) {
        canvas.line(x(mark), top - 4, x(mark), bottom, mark == 1 ? grey : faint);
        canvas.text(x(mark), top - 14, figure(mark), centred, grey);
    }
    double y = top + pitch / 2;
    for (const Row *row : rows) {
        const Target &target = row->target.value();
        double score = speedup(row->entries).value(), tick = x(target.bound);
        canvas.text(x.start - 10, y, row->name, to_right);
        canvas.line(x(1), y, x(score), y, target.is_met_by(score) ? blue : orange, 11);
        canvas.line(tick, y - 7, tick, y + 7, ink, 2);
        canvas.text(width - 10, y, figure(score), to_right);
        y += pitch;
    }
    canvas.save(path);
}

using Series = std::map<size_t, double>; // Milliseconds, by the number of things.

void draw_series(Canvas &canvas, const LogScale &x, const LogScale &y, const Series &series,
                 Colour colour)
{
    for (auto to = series.begin(), from = to; to != series.end(); from = to++)
        canvas.line(x(double(from->first)), y(from->second), x(double(to->first)), y(to->second),
                    colour, 2.5);
}

void draw_growth_panel(Canvas &canvas, double left, const Report &report, const std::string &scene)
{
    const LogScale x = {1e3, 1e6, left + 55, left + width / 3 - 20}, y = {1e-2, 1e4, 290, 60};
    canvas.text((x.start + x.end) / 2, y.end - 16, scene, centred);
    for (int power = -2; power <= 4; power++) {
        double time = std::pow(10, power);
        canvas.line(x.start, y(time), x.end, y(time), faint);
        canvas.text(x.start - 8, y(time), figure(time), to_right, grey);
    }
    Series carom, peer;
    for (size_t count = 1000; count <= 1000000; count *= 10) {
        canvas.text(x(double(count)), y.start + 14, count_name(count), centred, grey);
        for (const Row *row : rows_against_peers(report, scene + "/" + count_name(count))) {
            carom[count] = row->entries[0].value.value();
            peer[count] = fastest_peer(row->entries).value();
        }
    }
    draw_series(canvas, x, y, peer, orange);
    draw_series(canvas, x, y, carom, blue);
}

void draw_growth(const std::string &path, const Report &report)
{
    Canvas canvas(320);
    canvas.text(20, 14, "Milliseconds a frame, by the number of bodies or boxes", to_left);
    canvas.text(width - 150, 14, "Carom", to_right, blue);
    canvas.text(width - 20, 14, "The fastest peer", to_right, orange);
    double left = 0;
    for (const char *scene : {"step2d/box", "pairs2d/uniform", "pairs3d/uniform"}) {
        draw_growth_panel(canvas, left, report, scene);
        left += width / 3;
    }
    canvas.save(path);
}

} // namespace

void draw_charts(const std::string &folder, const Report &report)
{
    draw_speed_ups(folder + "/speed-ups.png", report);
    draw_growth(folder + "/growth.png", report);
}
