// A closed mesh is open inside. Any other is open above its floors, and so is one that is closed
// only because it is put together from solid blocks.
#include "each/open_space.h"

#include "failure.h"
#include "topology.h"

#include <stdlib.h>

// The cosine of the steepest floor.
static const double floor_slope = 0.5;
// A flatter level is given this share of its length as room above it.
static const double least_headroom = 0.1;

static extent with_headroom(extent box, dvec up)
{
    double lacking = least_headroom * longest_side(box) - fabs(dot(size_of(box), up));
    dvec top = along(dot(size_of(box), up) > 0 ? box.max : box.min, up, fmax(lacking, 0));
    if (magnitude_of(top) <= CAROM_MAX_MAGNITUDE)
        include_ball(&box, top, 0);
    return with_volume(box);
}

/// Gives the side of the first triangle in the way that faces `point`, and `EITHER_SIDE` if there
/// is none or it leans from square by more than `least_cosine` allows.
static triangle_side look(const open_space *space, vec point, dvec way, double least_cosine)
{
    double reach = fmin(2 * longest_side(space->bounds), CAROM_MAX_MAGNITUDE);
    carom3_hit hit;
    require(
        carom3_level_cast_ray(space->place->level, point, narrow(scaled(way, reach)), NULL, &hit),
        "find open space");
    if (!hit.found || -dot(widen(hit.face_normal), way) < least_cosine)
        return EITHER_SIDE;
    dvec corners[3];
    get_corners(space->place->file, hit.surface, corners);
    return (triangle_side)sign_of(height_above(corners, widen(point)));
}

/// A pillar that stands on a floor shows its closed side all round to a point within it.
static bool is_in_solid(const open_space *space, vec point)
{
    // The directions avoid the angles at which walls are usually built.
    static const double turns[][2] = {{0.96, 0.28}, {-0.28, 0.96}, {-0.96, -0.28}, {0.28, -0.96}};
    dvec east = square_to(space->rules.up, (dvec){{1, 0, 0}}), north = cross(space->rules.up, east);
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        dvec way = along(scaled(east, turns[i][0]), north, turns[i][1]);
        if (look(space, point, way, 0) * space->rules.open_side >= 0)
            return false;
    }
    return true;
}

bool is_open(const open_space *space, vec point)
{
    const open_rules *rules = &space->rules;
    if (rules->room) {
        bool inside = false;
        require(carom3_level_is_open(rules->room, point, &inside), "find open space");
        return inside;
    }
    triangle_side side = look(space, point, scaled(rules->up, -1), floor_slope);
    if (rules->open_side == EITHER_SIDE)
        return side != EITHER_SIDE;
    return side == rules->open_side && !is_in_solid(space, point);
}

/// Whether a level shows mostly backs from beneath, as one of sheets that face its rooms does.
static bool stands_on_fronts(const open_space *space)
{
    enum { SAMPLES = 2000 };
    random_stream stream = {0};
    dvec up = space->rules.up;
    size_t backs = 0, fronts = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        dvec beneath = along(widen(random_point(&stream, space->bounds)), up,
                             -fabs(dot(size_of(space->bounds), up)));
        if (magnitude_of(beneath) > CAROM_MAX_MAGNITUDE)
            continue;
        triangle_side side = look(space, narrow(beneath), up, floor_slope);
        backs += side == BACK_SIDE;
        fronts += side == FRONT_SIDE;
    }
    return backs > 4 * fronts;
}

/// Most makers turn their triangles' fronts to open space; some do the opposite, or take no care.
/// The room above each side tells them apart, unless it is the sky above a roof.
static triangle_side choose_open_side(open_space trial)
{
    if (stands_on_fronts(&trial))
        return FRONT_SIDE;
    trial.rules.open_side = FRONT_SIDE;
    double fronts = find_open_share(&trial);
    trial.rules.open_side = BACK_SIDE;
    double backs = find_open_share(&trial);
    return fronts > 2 * backs ? FRONT_SIDE : backs > 2 * fronts ? BACK_SIDE : EITHER_SIDE;
}

static bool one_piece_spans(const stage *place, const topology *joined)
{
    const carom_level_file *file = place->file;
    uint32_t *numbers = allocate(file->vertex_count, sizeof *numbers), count = 0; // From 1.
    for (size_t i = 0; i < 3 * file->surface_count; i++)
        if (!numbers[joined->pieces[joined->corners[i]]])
            numbers[joined->pieces[joined->corners[i]]] = ++count;
    extent *pieces = allocate(count, sizeof *pieces);
    bool found = false;
    for (size_t i = 0, seen = 0; i < 3 * file->surface_count && !found; i++) {
        size_t number = numbers[joined->pieces[joined->corners[i]]];
        dvec corner = widen(file->vertices3[joined->corners[i]]);
        if (number > seen)
            pieces[seen++] = (extent){corner, corner};
        include_ball(&pieces[number - 1], corner, 0);
        found = spans(pieces[number - 1], place->bounds);
    }
    free(pieces);
    free(numbers);
    return found;
}

/// Gives the space inside a closed mesh, if that is more of a room than the space `outside` is.
static void try_room(open_space *outside, const topology *joined)
{
    level_source hollow = *outside->place->source;
    hollow.def.fill = CAROM_LEVEL_HOLLOW;
    open_space inside = *outside;
    inside.bounds = with_volume(outside->place->bounds);
    inside.rules.room = build_stage(&hollow).level;
    double volume = volume_of(inside.bounds) * find_open_share(&inside);
    if (volume > 0 && (one_piece_spans(outside->place, joined) ||
                       volume >= volume_of(outside->bounds) * find_open_share(outside)))
        *outside = inside;
    else
        carom3_level_destroy(inside.rules.room);
}

open_space *survey_open_space(const stage *place)
{
    dvec up = unit(widen(place->file->up));
    open_space *space = allocate(1, sizeof *space);
    *space = (open_space){place, with_headroom(place->bounds, up), {.up = up}};
    space->rules.open_side = choose_open_side(*space);
    topology joined = find_topology(place->file);
    if (joined.closed)
        try_room(space, &joined);
    destroy_topology(&joined);
    return space;
}

void destroy_open_space(open_space *space)
{
    carom3_level_destroy(space->rules.room);
    free(space);
}
