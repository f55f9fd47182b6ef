#include "each/open_space.h"

#include "engine.h"
#include "failure.h"

#include <math.h>
#include <stdlib.h>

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
    require(carom2_level_is_open(space->rules.loops, point, &enclosed), "find open space");
    return enclosed;
}

open_space *survey_open_space(const stage *place)
{
    const carom_level_file *file = place->file;
    bool solid = file->def.fill == CAROM_LEVEL_SOLID, sided = file->open_on_right && !solid;
    open_space *space = allocate(1, sizeof *space);
    *space = (open_space){
        place, with_volume(place->bounds),
        .rules = {sided ? OPEN_IN_FRONT : OPEN_AMONG_WALLS, trace_outline(file, !sided), NULL}};
    open_rules *rules = &space->rules;
    if (!sided && rules->shape.closed) {
        rules->loops = build_loops(&rules->shape);
        rules->kind = !solid && spans(bounds_of_level(rules->loops), space->bounds)
                          ? OPEN_INSIDE_LOOPS
                          : OPEN_OUTSIDE_LOOPS;
    }
    return space;
}

void destroy_open_space(open_space *space)
{
    carom2_level_destroy(space->rules.loops);
    free(space->rules.shape.corners);
    free(space);
}

static bool sees_open_side(const carom_level_file *file, uint32_t wall, carom2_vec point)
{
    dvec ends[2];
    get_corners(file, wall, ends);
    return height_above(ends, widen(point)) < 0;
}

/// Looks in several directions, so that a gap or a stray wall cannot fool it as it would a count
/// of crossings. The directions avoid the angles at which walls are usually drawn.
static bool is_walled_in(const open_space *space, carom2_vec point)
{
    static const carom2_vec directions[] = {
        {1.4f, 0.3f}, {-1.3f, 0.6f}, {0.2f, -1.45f}, {-1.1f, -0.95f}, {0.15f, 1.45f}};
    const carom_filter walls_only = {UINT32_MAX, ~CAROM_CATEGORY_BARRIER};
    float reach = fminf((float)longest_side(space->bounds), CAROM_MAX_MAGNITUDE / 2);
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        carom2_vec move = {directions[i].x * reach, directions[i].y * reach};
        carom2_hit hit;
        require(carom2_level_cast_ray(space->place->level, point, move, &walls_only, &hit),
                "find open space");
        if (!hit.found || (space->rules.kind == OPEN_IN_FRONT &&
                           !sees_open_side(space->place->file, hit.surface, point)))
            return false;
    }
    return true;
}

bool is_open(const open_space *space, carom2_vec point)
{
    if (space->rules.loops)
        return is_enclosed(space, point) == (space->rules.kind == OPEN_INSIDE_LOOPS);
    return is_walled_in(space, point);
}
