#include "scenery.h"

#include "each/picture.h"
#include "engine.h"
#include "failure.h"

#include <stdlib.h>

// A longer step leaves a surface more surely, and loses more of what is just beyond it.
static const double step_past = 1e-4;
// A decal shows if it is no deeper than this behind its surface.
static const double decal_depth = 5e-3;

/// Takes three corners for each triangle, and frees them.
static carom3_level *build_triangles(vec *corners, const uint32_t *categories, size_t count)
{
    uint32_t *indices = allocate(count, 3 * sizeof *indices);
    for (uint32_t i = 0; i < 3 * count; i++)
        indices[i] = i;
    carom_level_def def = carom_level_def_default();
    def.categories = categories;
    def.simd = simd_cap();
    carom3_level *level = NULL;
    require(carom3_level_create(&def, corners, 3 * count, indices, count, &level),
            "draw the level");
    free(indices);
    free(corners);
    return level;
}

static vec corner_in_scenery(const scenery *scene, vec corner)
{
    dvec point = in_scenery(scene, corner);
    double excess = magnitude_of(point) / (CAROM_MAX_MAGNITUDE / 2);
    return narrow(excess > 1 ? scaled(point, 1 / excess) : point);
}

/// In a room, tries a few points of the triangle, since something may stand on part of it.
static triangle_side find_open_side(const open_space *space, size_t triangle)
{
    if (!space->rules.room)
        return space->rules.open_side;
    dvec corners[3];
    get_corners(space->place->file, triangle, corners);
    dvec front = front_of(corners), centre = centre_of(corners);
    double depth = fmax(sqrt(length_of(front)) * 0x1p-12, magnitude_of(centre) * 0x1p-21);
    for (size_t i = 0; i < 8; i++) {
        dvec point = i < 2 ? centre : along(centre, between(centre, corners[i / 2 - 1]), 0.8);
        point = along(point, unit(front), i % 2 ? -depth : depth);
        if (magnitude_of(point) <= CAROM_MAX_MAGNITUDE && is_open(space, narrow(point)))
            return i % 2 ? BACK_SIDE : FRONT_SIDE;
    }
    return FRONT_SIDE;
}

void add_level(scenery *scene, const stage *place, const open_space *space, dvec eye, dvec light)
{
    size_t count = place->file->surface_count;
    vec *corners = allocate(count, 3 * sizeof *corners);
    uint32_t *categories = allocate(count, sizeof *categories);
    for (size_t triangle = 0; triangle < count; triangle++) {
        dvec moved[3];
        for (size_t k = 0; k < 3; k++) {
            corners[3 * triangle + k] =
                corner_in_scenery(scene, vec_from(corner_at(place->file, triangle, k)));
            moved[k] = widen(corners[3 * triangle + k]);
        }
        double side = space ? find_open_side(space, triangle) : EITHER_SIDE;
        categories[triangle] = ANY_TRIANGLE |
                               (side * height_above(moved, eye) >= 0 ? FACING_EYE : 0) |
                               (side * dot(front_of(moved), light) >= 0 ? FACING_LIGHT : 0);
    }
    scene->level = build_triangles(corners, categories, count);
    free(categories);
}

void add_bodies(scenery *scene, const body_def *bodies, size_t count, double least_radius)
{
    double mean_speed = mean_speed_of(bodies, count);
    scene->balls = allocate(count, sizeof *scene->balls);
    tree_box *boxes = allocate(count, sizeof *boxes);
    for (const body_def *body = bodies; count-- > 0; body++) {
        scenery_ball ball = {in_scenery(scene, body->position),
                             fmax(radius_of(body) / scene->radius, least_radius),
                             speed_colour(speed_of(body), mean_speed)};
        if (!(length_of(ball.centre) - ball.radius < scene->reach))
            continue;
        FOR_EACH_AXIS (k) {
            boxes[scene->ball_count].min[k] = (float)(ball.centre.at[k] - ball.radius);
            boxes[scene->ball_count].max[k] = (float)(ball.centre.at[k] + ball.radius);
        }
        scene->balls[scene->ball_count++] = ball;
    }
    scene->ball_tree = scene->ball_count ? build_box_tree(boxes, scene->ball_count) : NULL;
    free(boxes);
}

void add_decal(scenery *scene, const textured_triangle *triangles, size_t count)
{
    vec *corners = allocate(count, 3 * sizeof *corners);
    for (size_t i = 0; i < 3 * count; i++)
        corners[i] = corner_in_scenery(scene, triangles[i / 3].corners[i % 3]);
    scene->decal = triangles;
    scene->decal_level = build_triangles(corners, NULL, count);
}

void destroy_scenery(scenery *scene)
{
    carom3_level_destroy(scene->level);
    carom3_level_destroy(scene->decal_level);
    if (scene->ball_tree)
        destroy_box_tree(scene->ball_tree);
    free(scene->balls);
}

typedef struct {
    dvec from, way;
    double distance; // To the nearest thing found so far.
} ray;

/// Finds the first triangle in those categories, and shortens the ray to it.
static carom3_hit cast(const carom3_level *level, ray *path, uint32_t mask)
{
    carom3_hit hit;
    require(carom3_level_cast_ray(level, narrow(path->from),
                                  narrow(scaled(path->way, path->distance)),
                                  &(carom_filter){UINT32_MAX, mask}, &hit),
            "draw the level");
    path->distance *= hit.fraction;
    return hit;
}

typedef struct {
    const scenery_ball *balls;
    const ray *path;
    uint32_t nearest;
} ball_search;

static void test_ball(void *context, uint32_t index, tree_probe *probe)
{
    ball_search *search = context;
    const scenery_ball *ball = &search->balls[index];
    dvec to_centre = between(search->path->from, ball->centre);
    double abreast = dot(to_centre, search->path->way);
    double depth = ball->radius * ball->radius - dot(to_centre, to_centre) + abreast * abreast;
    double entry = depth > 0 ? abreast - sqrt(depth) : 0;
    if (entry > 0 && entry < probe->limit) {
        probe->limit = entry;
        search->nearest = index;
    }
}

static uint32_t cast_at_balls(const scenery *scene, ray *path)
{
    ball_search search = {scene->balls, path, CAROM_NO_INDEX};
    tree_probe probe = {.limit = path->distance};
    memcpy(probe.start, path->from.at, sizeof probe.start);
    memcpy(probe.move, path->way.at, sizeof probe.move);
    if (scene->ball_tree)
        search_box_tree(scene->ball_tree, &probe, test_ball, &search);
    path->distance = probe.limit;
    return search.nearest;
}

static void look_for_decal(const scenery *scene, ray path, sighting *seen)
{
    path.distance += decal_depth;
    carom3_hit hit = cast(scene->decal_level, &path, UINT32_MAX);
    if (!hit.found || dot(widen(scene->decal[hit.surface].normal), path.way) > 0)
        return;
    seen->on_decal = true;
    FOR_EACH_AXIS (k) {
        float weight = (float)widen(hit.weights).at[k];
        seen->texture.x += weight * scene->decal[hit.surface].texture[k].x;
        seen->texture.y += weight * scene->decal[hit.surface].texture[k].y;
    }
    if (seen->kind == SEEN_NOTHING)
        *seen = (sighting){
            SEEN_SURFACE,           CAROM_NO_INDEX, along(path.from, path.way, path.distance),
            widen(hit.face_normal), false,          true,
            seen->texture};
}

sighting sight(const scenery *scene, dvec from, dvec way, double distance)
{
    ray path = {from, way, distance};
    sighting seen = {.kind = SEEN_NOTHING};
    carom3_hit hit = cast(scene->level, &path, FACING_EYE);
    uint32_t ball = cast_at_balls(scene, &path);
    if (!hit.found && ball == CAROM_NO_INDEX) {
        hit = cast(scene->level, &path, ANY_TRIANGLE);
        seen.from_behind = hit.found;
    }
    seen.point = along(from, way, path.distance);
    if (ball != CAROM_NO_INDEX) {
        seen.kind = SEEN_BALL;
        seen.index = ball;
        seen.normal = unit(between(scene->balls[ball].centre, seen.point));
    } else if (hit.found) {
        seen.kind = SEEN_SURFACE;
        seen.index = hit.surface;
        seen.normal = widen(hit.face_normal);
    }
    if (scene->decal)
        look_for_decal(scene, path, &seen);
    return seen;
}

double free_distance(const scenery *scene, const sighting *from, dvec way, double distance,
                     uint32_t category)
{
    ray path = {along(from->point, from->normal, step_past), way, distance};
    cast_at_balls(scene, &path);
    cast(scene->level, &path, category);
    return path.distance;
}
