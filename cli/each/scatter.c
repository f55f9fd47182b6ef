// Darts are thrown at the level, and kept where they land clear. That jams at well under the
// densest packing, so a denser crowd is picked from a close-packed lattice instead.
#include "scatter.h"

#include "crowd.h"
#include "failure.h"

#include <stdlib.h>

// The share of open space that bodies of the default radius fill: busy, but free to move.
static const double default_fill = DIM == 2 ? 0.2 : 0.08;
// Past this share, most darts miss and the lattice is quicker.
static const double dart_fill = DIM == 2 ? 0.4 : 0.25;
// Bodies are spaced as if this much larger, so that none starts in contact.
static const float elbow_room = 1.01f;
// Fewer give up sooner on a level with no room; more find its last corners.
enum { MAX_MISSES_IN_A_ROW = 20000 };

static vec random_direction(random_stream *stream)
{
    extent cube = {{{0}}, {{0}}};
    include_ball(&cube, cube.min, 1);
    for (;;) {
        dvec point = widen(random_point(stream, cube));
        if (length_of(point) > 0.01 && length_of(point) <= 1)
            return narrow(unit(point));
    }
}

/// The side of a square or cube of this volume, by Newton's method from above.
static double side_for_volume(double volume)
{
    for (double side = fmax(volume, 1);;) {
        double quotient = volume * side;
        FOR_EACH_AXIS (k)
            quotient /= side;
        double better = ((DIM - 1) * side + quotient) / DIM;
        if (better >= side)
            return side;
        side = better;
    }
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

/// A few bodies must still fit the corridors, whose half width is about volume / surface.
static float default_radius(const open_space *space, double open_volume, size_t count)
{
    double each = default_fill * open_volume / (double)(count ? count : 1);
    double surface = fmax(total_surface_size(space->place->file),
                          2 * DIM * open_volume / side_for_volume(open_volume));
    return two_digits(fmin(side_for_volume(each / UNIT_BALL_VOLUME), open_volume / surface / 4));
}

/// The centres so far, in a hash grid whose chains hold an index plus 1.
typedef struct {
    const open_space *space;
    float clearance;
    double cell_size;
    vec *centres;
    size_t count, capacity;
    uint32_t *heads, *next;
    size_t head_mask;
} placement;

static placement start_placement(const open_space *space, size_t wanted, float radius)
{
    placement placed = {.space = space, .clearance = radius * elbow_room, .capacity = wanted};
    // Cells are twice a diameter wide, so that a body's neighbours are in two on each axis; and no
    // finer than floats can tell apart, so that their numbers stay in range.
    placed.cell_size = fmax(4.0 * placed.clearance, longest_side(space->bounds) * 0x1p-23);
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

/// The chain of the cell that holds `point`.
static uint32_t *chain_at(const placement *placed, dvec point)
{
    dvec offset = between(placed->space->bounds.min, point);
    uint64_t hash = 0;
    for (int k = DIM; k-- > 0;)
        hash = mix(hash) + (uint64_t)(offset.at[k] / placed->cell_size + 1);
    return &placed->heads[hash & placed->head_mask];
}

static bool is_clear_of_bodies(const placement *placed, dvec point)
{
    double gap = 2.0 * placed->clearance;
    for (int corner = 0; corner < 1 << DIM; corner++) {
        dvec nearby = point;
        FOR_EACH_AXIS (k)
            nearby.at[k] += ((corner >> k & 1) - 0.5) * placed->cell_size;
        for (uint32_t link = *chain_at(placed, nearby); link != 0; link = placed->next[link - 1]) {
            dvec apart = between(point, widen(placed->centres[link - 1]));
            if (dot(apart, apart) <= gap * gap)
                return false;
        }
    }
    return true;
}

static bool is_free_ground(const placement *placed, vec point)
{
    if (!is_open(placed->space, point))
        return false;
    NAME(hit) hit;
    require(NAME(level_cast_ball)(placed->space->place->level, point, (vec){0},
                                  fminf(placed->clearance, CAROM_MAX_MAGNITUDE), NULL, &hit),
            "place a body");
    return !hit.found;
}

static void place(placement *placed, vec point)
{
    uint32_t *head = chain_at(placed, widen(point));
    placed->centres[placed->count] = point;
    placed->next[placed->count++] = *head;
    *head = (uint32_t)placed->count;
}

static void throw_darts(placement *placed, double open_volume, random_stream *stream)
{
    double most = dart_fill * open_volume / UNIT_BALL_VOLUME;
    FOR_EACH_AXIS (k)
        most /= placed->clearance;
    for (size_t misses = 0; placed->count < placed->capacity && (double)placed->count <= most &&
                            misses < MAX_MISSES_IN_A_ROW;) {
        vec point = random_point(stream, placed->space->bounds);
        bool clear = is_clear_of_bodies(placed, widen(point)) && is_free_ground(placed, point);
        if (clear)
            place(placed, point);
        misses = clear ? 0 : misses + 1;
    }
}

/// A site of the hexagonal close packing, whose first layer is the densest packing in 2D.
static vec lattice_site(extent bounds, double pitch, const size_t index[3])
{
    double layer_shift = (double)(index[2] % 2) / 3;
    double offsets[3] = {(double)index[0] + (double)((index[1] + index[2]) % 2) / 2,
                         ((double)index[1] + layer_shift) * sqrt(0.75),
                         (double)index[2] * sqrt(2.0 / 3)};
    FOR_EACH_AXIS (k)
        bounds.min.at[k] = fmin(bounds.min.at[k] + (offsets[k] + 0.51) * pitch, bounds.max.at[k]);
    return narrow(bounds.min);
}

/// Replaces the centres with a fair sample of the lattice's free sites, and returns how many of
/// those there are. A lattice of more than `site_limit` sites is not tried.
static size_t sample_lattice(placement *placed, double site_limit, random_stream *stream)
{
    extent bounds = placed->space->bounds;
    double largest = fmax(magnitude_of(bounds.min), magnitude_of(bounds.max));
    double pitch = 2.0 * placed->clearance + largest * 0x1p-22; // Allows for rounding to floats.
    double counts[3] = {1, 1, 1};
    FOR_EACH_AXIS (k)
        counts[k] = ceil(size_of(bounds).at[k] / pitch / (k ? sqrt(2.0 / 3) : 1));
    if (counts[0] * counts[1] * counts[2] > site_limit)
        return 0;
    size_t columns = (size_t)counts[0], rows = (size_t)counts[1], found = 0;
    for (size_t i = 0; i < columns * rows * (size_t)counts[2]; i++) {
        size_t index[3] = {i % columns, i / columns % rows, i / columns / rows};
        vec site = lattice_site(bounds, pitch, index);
        bool within = true;
        FOR_EACH_AXIS (k)
            within &= widen(site).at[k] < bounds.max.at[k];
        if (!within || !is_free_ground(placed, site))
            continue;
        size_t slot = found++;
        if (slot >= placed->capacity)
            slot = (size_t)(random_fraction(stream) * (double)found);
        if (slot < placed->capacity)
            placed->centres[slot] = site;
    }
    return found;
}

/// Returns null if there is no room, and then sets `*room` to a count for which there is.
static body_def *try_radius(const open_space *space, double open_volume, size_t count, float radius,
                            uint64_t seed, size_t *room)
{
    random_stream stream = {mix(seed)};
    placement placed = start_placement(space, count, radius);
    throw_darts(&placed, open_volume, &stream);
    *room = placed.count;
    if (*room < count) {
        size_t sites = sample_lattice(&placed, 1e6 + 200.0 * (double)placed.count, &stream);
        *room = sites > *room ? sites : *room;
    }
    body_def *bodies = *room >= count ? allocate(count, sizeof *bodies) : NULL;
    for (size_t i = 0; bodies && i < count; i++)
        bodies[i] = make_ball(placed.centres[i], random_direction(&stream), radius);
    end_placement(&placed);
    return bodies;
}

body_def *scatter_bodies(const open_space *space, size_t count, float radius, uint64_t seed)
{
    const char *name = space->place->source->name;
    double open_volume = volume_of(space->bounds) * find_open_share(space);
    if (open_volume == 0)
        fail(name, 0, "found no open space to scatter bodies in; place them with --start");

    int attempts = isnan(radius) ? 6 : 1;
    size_t room = 0;
    for (int attempt = 0; attempt < attempts; attempt++) {
        if (attempts > 1)
            radius = attempt ? two_digits(0.7 * radius) : default_radius(space, open_volume, count);
        body_def *bodies = try_radius(space, open_volume, count, radius, seed, &room);
        if (bodies)
            return bodies;
    }
    fail(name, 0, "no room for %zu bodies of radius %g: %zu would fit", count, radius, room);
}
