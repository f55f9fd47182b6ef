#include "open_space.h"

#include "engine.h"
#include "failure.h"

#include <math.h>
#include <stdlib.h>

void include_circle(carom2_bounds *bounds, carom2_vec centre, float radius)
{
    bounds->min.x = fminf(bounds->min.x, centre.x - radius);
    bounds->min.y = fminf(bounds->min.y, centre.y - radius);
    bounds->max.x = fmaxf(bounds->max.x, centre.x + radius);
    bounds->max.y = fmaxf(bounds->max.y, centre.y + radius);
}

static float longer_side(carom2_bounds bounds)
{
    return fmaxf(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

/// A level that is a line gets the square round it, and one with no extent gets any square.
static carom2_bounds with_area(carom2_bounds bounds)
{
    if (bounds.min.x < bounds.max.x && bounds.min.y < bounds.max.y)
        return bounds;
    carom2_vec centre = {(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
    include_circle(&bounds, centre, longer_side(bounds) > 0 ? longer_side(bounds) / 2 : 50);
    return bounds;
}

static carom2_level *build_loops(const outline *shape)
{
    carom2_vec *vertices = allocate(shape->corner_count, sizeof *vertices);
    uint32_t *indices = allocate(shape->corner_count, 2 * sizeof *indices);
    size_t index_count = 0;
    for (uint32_t i = 0; i < shape->corner_count; i++) {
        vertices[i] = shape->corners[i].point;
        if (!shape->corners[i].starts_chain) {
            indices[index_count++] = i - 1;
            indices[index_count++] = i;
        }
    }
    carom_level_def def = carom_level_def_default();
    def.fill = CAROM_LEVEL_HOLLOW;
    def.simd = simd_cap();
    carom2_level *loops = NULL;
    require(
        carom2_level_create(&def, vertices, shape->corner_count, indices, index_count / 2, &loops),
        "build the level's outline");
    free(vertices);
    free(indices);
    return loops;
}

static bool is_enclosed(const open_space *space, carom2_vec point)
{
    bool enclosed = false;
    require(carom2_level_is_open(space->loops, point, &enclosed), "find open space");
    return enclosed;
}

/// Judged by area, so that a wall that overshoots a room's corner does not make the room a rock.
static bool loops_span_level(const open_space *space)
{
    carom2_bounds loops, all = space->bounds;
    require(carom2_level_get_bounds(space->loops, &loops), "measure the level's outline");
    double width = (loops.max.x - loops.min.x) / (all.max.x - all.min.x);
    double height = (loops.max.y - loops.min.y) / (all.max.y - all.min.y);
    return width * height > 2.0 / 3;
}

open_space survey_open_space(const stage *place)
{
    bool sided = place->file->open_on_right;
    open_space space = {.place = place,
                        .rule = sided ? OPEN_IN_FRONT : OPEN_AMONG_WALLS,
                        .bounds = with_area(place->bounds),
                        .shape = trace_outline(place->file, !sided)};
    if (!sided && space.shape.closed) {
        space.loops = build_loops(&space.shape);
        space.rule = loops_span_level(&space) ? OPEN_INSIDE_LOOPS : OPEN_OUTSIDE_LOOPS;
    }
    return space;
}

void destroy_open_space(open_space *space)
{
    carom2_level_destroy(space->loops);
    free(space->shape.corners);
}

static bool sees_open_side(const carom_level_file *file, uint32_t wall, carom2_vec point)
{
    carom2_vec from = wall_end(file, wall, 0), to = wall_end(file, wall, 1);
    return ((double)to.x - from.x) * ((double)point.y - from.y) <
           ((double)to.y - from.y) * ((double)point.x - from.x);
}

/// Looks in several directions, so that a gap or a stray wall cannot fool it as it would a count
/// of crossings. The directions avoid the angles at which walls are usually drawn.
static bool is_walled_in(const open_space *space, carom2_vec point)
{
    static const carom2_vec directions[] = {
        {1.4f, 0.3f}, {-1.3f, 0.6f}, {0.2f, -1.45f}, {-1.1f, -0.95f}, {0.15f, 1.45f}};
    const carom_filter walls_only = {UINT32_MAX, CAROM_CATEGORY_WALL};
    float reach = fminf(longer_side(space->bounds), CAROM_MAX_MAGNITUDE / 2);
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        carom2_vec move = {directions[i].x * reach, directions[i].y * reach};
        carom2_hit hit;
        require(carom2_level_cast_ray(space->place->level, point, move, &walls_only, &hit),
                "find open space");
        if (!hit.found || (space->rule == OPEN_IN_FRONT &&
                           !sees_open_side(space->place->file, hit.surface, point)))
            return false;
    }
    return true;
}

bool is_open(const open_space *space, carom2_vec point)
{
    if (space->loops)
        return is_enclosed(space, point) == (space->rule == OPEN_INSIDE_LOOPS);
    return is_walled_in(space, point);
}
