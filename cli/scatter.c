// Darts are thrown at the level, and kept where they land clear. That jams at about half full, so
// a denser crowd is picked from a hexagonal lattice instead.
#include "scatter.h"

#include "failure.h"
#include "output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double pi = 3.14159265358979323846;

// The share of the open area that bodies of the default radius cover: busy, but free to move.
static const double default_fill = 0.2;
// Past this share, most darts miss and the lattice is quicker.
static const double dart_fill = 0.4;
// Bodies are spaced as if this much larger, so that none starts in contact.
static const float elbow_room = 1.01f;
// Fewer give up sooner on a level with no room; more find its last corners.
enum { MAX_MISSES_IN_A_ROW = 20000, AREA_SAMPLES = 20000 };

typedef struct {
    uint64_t state;
} random_stream;

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static double random_fraction(random_stream *stream)
{
    return (double)(mix(stream->state += 0x9E3779B97F4A7C15u) >> 11) * 0x1p-53;
}

static carom2_vec random_point(random_stream *stream, carom2_bounds bounds)
{
    double x = bounds.min.x + ((double)bounds.max.x - bounds.min.x) * random_fraction(stream);
    double y = bounds.min.y + ((double)bounds.max.y - bounds.min.y) * random_fraction(stream);
    return (carom2_vec){(float)x, (float)y};
}

static carom2_vec random_direction(random_stream *stream)
{
    for (;;) {
        carom2_vec point = random_point(stream, (carom2_bounds){{-1, -1}, {1, 1}});
        float length = sqrtf(point.x * point.x + point.y * point.y);
        if (length > 0.01f && length <= 1)
            return (carom2_vec){point.x / length, point.y / length};
    }
}

static double area_of(carom2_bounds bounds)
{
    return ((double)bounds.max.x - bounds.min.x) * ((double)bounds.max.y - bounds.min.y);
}

/// The same for every seed, so that the default radius is too.
static double estimate_open_area(const open_space *space)
{
    random_stream stream = {0};
    size_t open = 0;
    for (size_t i = 0; i < AREA_SAMPLES; i++)
        open += is_open(space, random_point(&stream, space->bounds));
    return area_of(space->bounds) * (double)open / AREA_SAMPLES;
}

static double wall_length(const carom_level_file *file)
{
    double length = 0;
    for (size_t wall = 0; wall < file->surface_count; wall++) {
        carom2_vec from = wall_end(file, wall, 0), to = wall_end(file, wall, 1);
        double x = (double)to.x - from.x, y = (double)to.y - from.y;
        length += sqrt(x * x + y * y);
    }
    return length;
}

/// Rounds a positive number down, to one that a person would have typed.
static float two_digits(double value)
{
    double unit = 1;
    while (value >= 100 * unit)
        unit *= 10;
    while (value < 10 * unit)
        unit /= 10;
    return (float)((int)(value / unit) * unit);
}

/// A few bodies must still fit the corridors, whose half width is about area / wall length.
static float default_radius(const open_space *space, double open_area, size_t count)
{
    double for_crowd = sqrt(default_fill * open_area / (pi * (double)(count ? count : 1)));
    double perimeter = fmax(wall_length(space->place->file), 4 * sqrt(open_area));
    return two_digits(fmin(for_crowd, open_area / perimeter / 4));
}

/// The centres so far, in a hash grid whose chains hold an index plus 1.
typedef struct {
    const open_space *space;
    float clearance;
    double cell_size;
    carom2_vec *centres;
    size_t count, capacity;
    uint32_t *heads, *next;
    size_t head_mask;
} placement;

static placement start_placement(const open_space *space, size_t wanted, float radius)
{
    placement placed = {.space = space, .clearance = radius * elbow_room, .capacity = wanted};
    // Cells are twice a diameter wide, so that a body's neighbours are in four of them; and no
    // finer than floats can tell apart, so that their numbers stay in range.
    carom2_bounds bounds = space->bounds;
    double span = (double)bounds.max.x - bounds.min.x + bounds.max.y - bounds.min.y;
    placed.cell_size = fmax(4.0 * placed.clearance, span * 0x1p-24);
    size_t head_count = 1;
    while (head_count < 2 * wanted)
        head_count *= 2;
    placed.head_mask = head_count - 1;
    placed.heads = allocate(head_count, sizeof *placed.heads);
    placed.next = allocate(wanted, sizeof *placed.next);
    placed.centres = allocate(wanted, sizeof *placed.centres);
    return placed;
}

static void end_placement(placement *placed)
{
    free(placed->heads);
    free(placed->next);
    free(placed->centres);
}

/// The chain of the cell that holds `point`, once that is shifted by part of a cell.
static uint32_t *chain_near(const placement *placed, carom2_vec point, double dx, double dy)
{
    carom2_vec origin = placed->space->bounds.min;
    uint64_t column = (uint64_t)(((double)point.x - origin.x) / placed->cell_size + 1 + dx);
    uint64_t row = (uint64_t)(((double)point.y - origin.y) / placed->cell_size + 1 + dy);
    return &placed->heads[(mix(row) + column) & placed->head_mask];
}

static bool is_clear_of_bodies(const placement *placed, carom2_vec point)
{
    double gap = 2.0 * placed->clearance;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t link = *chain_near(placed, point, (corner & 1) - 0.5, (corner >> 1) - 0.5);
        for (; link != 0; link = placed->next[link - 1]) {
            carom2_vec other = placed->centres[link - 1];
            double x = (double)other.x - point.x, y = (double)other.y - point.y;
            if (x * x + y * y <= gap * gap)
                return false;
        }
    }
    return true;
}

static bool is_free_ground(const placement *placed, carom2_vec point)
{
    if (!is_open(placed->space, point))
        return false;
    carom2_hit hit;
    require(carom2_level_cast_ball(placed->space->place->level, point, (carom2_vec){0, 0},
                                   fminf(placed->clearance, CAROM_MAX_MAGNITUDE), NULL, &hit),
            "place a body");
    return !hit.found;
}

static void place(placement *placed, carom2_vec point)
{
    uint32_t *head = chain_near(placed, point, 0, 0);
    placed->centres[placed->count] = point;
    placed->next[placed->count++] = *head;
    *head = (uint32_t)placed->count;
}

static void throw_darts(placement *placed, double open_area, random_stream *stream)
{
    double most = dart_fill * open_area / (pi * placed->clearance * placed->clearance);
    for (size_t misses = 0; placed->count < placed->capacity && (double)placed->count <= most &&
                            misses < MAX_MISSES_IN_A_ROW;) {
        carom2_vec point = random_point(stream, placed->space->bounds);
        bool clear = is_clear_of_bodies(placed, point) && is_free_ground(placed, point);
        if (clear)
            place(placed, point);
        misses = clear ? 0 : misses + 1;
    }
}

/// Replaces the centres with a fair sample of the lattice's free sites, and returns how many of
/// those there are. A lattice of more than `site_limit` sites is not tried.
static size_t sample_lattice(placement *placed, double site_limit, random_stream *stream)
{
    carom2_bounds bounds = placed->space->bounds;
    double largest = fmaxf(fmaxf(-bounds.min.x, bounds.max.x), fmaxf(-bounds.min.y, bounds.max.y));
    double pitch = 2.0 * placed->clearance + largest * 0x1p-22; // Allows for rounding to floats.
    double rise = pitch * sqrt(0.75);
    double columns = ((double)bounds.max.x - bounds.min.x) / pitch;
    double rows = ((double)bounds.max.y - bounds.min.y) / rise;
    size_t found = 0;
    if ((columns + 1) * (rows + 1) > site_limit)
        return 0;
    for (size_t row = 0; (double)row + 0.6 < rows; row++) {
        double indent = row % 2 ? 1.01 : 0.51;
        for (size_t column = 0; (double)column + indent < columns; column++) {
            carom2_vec site = {(float)(bounds.min.x + ((double)column + indent) * pitch),
                               (float)(bounds.min.y + ((double)row + 0.6) * rise)};
            if (!is_free_ground(placed, site))
                continue;
            size_t slot = found++;
            if (slot >= placed->capacity)
                slot = (size_t)(random_fraction(stream) * (double)found);
            if (slot < placed->capacity)
                placed->centres[slot] = site;
        }
    }
    return found;
}

/// Returns null if there is no room, and then sets `*room` to a count for which there is.
static carom2_body_def *try_radius(const open_space *space, double open_area, size_t count,
                                   float radius, uint64_t seed, size_t *room)
{
    random_stream stream = {mix(seed)};
    placement placed = start_placement(space, count, radius);
    throw_darts(&placed, open_area, &stream);
    *room = placed.count;
    if (*room < count) {
        size_t sites = sample_lattice(&placed, 1e6 + 200.0 * (double)placed.count, &stream);
        *room = sites > *room ? sites : *room;
    }
    carom2_body_def *bodies = *room >= count ? allocate(count, sizeof *bodies) : NULL;
    for (size_t i = 0; bodies && i < count; i++) {
        bodies[i] = carom2_body_def_default();
        bodies[i].position = placed.centres[i];
        bodies[i].velocity = random_direction(&stream);
        bodies[i].radius = radius;
    }
    end_placement(&placed);
    return bodies;
}

carom2_body_def *scatter_bodies(const open_space *space, size_t count, float radius, uint64_t seed)
{
    const char *name = space->place->name;
    double open_area = estimate_open_area(space);
    if (open_area == 0)
        fail(name, 0, "found no open space to scatter bodies in; place them with --start");

    int attempts = isnan(radius) ? 6 : 1;
    size_t room = 0;
    for (int attempt = 0; attempt < attempts; attempt++) {
        if (attempts > 1)
            radius = attempt ? two_digits(0.7 * radius) : default_radius(space, open_area, count);
        carom2_body_def *bodies = try_radius(space, open_area, count, radius, seed, &room);
        if (bodies)
            return bodies;
    }
    fail(name, 0, "no room for %zu bodies of radius %g: %zu would fit", count, radius, room);
}
