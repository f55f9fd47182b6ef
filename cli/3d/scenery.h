// What a 3D picture shows, and the rays that find it. All of it is moved and scaled so that the
// subject fills the unit ball, which lets one step past a surface suit every level.
#pragma once

#include "box_tree.h"
#include "decal_picture.h"
#include "each/open_space.h"

/// The categories of triangles. A cutaway is seen and lit only through the sides that are open.
enum { FACING_EYE = 1, FACING_LIGHT = 2, ANY_TRIANGLE = 4 };

typedef struct {
    dvec centre;
    double radius;
    uint32_t colour;
} scenery_ball;

typedef struct {
    dvec origin; // With `radius`, the subject's ball in the level's own coordinates.
    double radius;
    dvec up;
    double reach; // Nothing is drawn farther than this from the subject's centre.

    carom3_level *level;

    scenery_ball *balls;
    size_t ball_count;
    box_tree *ball_tree;

    const textured_triangle *decal;
    carom3_level *decal_level;
} scenery;

static inline dvec in_scenery(const scenery *scene, vec point)
{
    return scaled(between(scene->origin, widen(point)), 1 / scene->radius);
}

/// `space` says which side of each triangle is open; with null, none is cut away.
void add_level(scenery *scene, const stage *place, const open_space *space, dvec eye, dvec light);
void add_bodies(scenery *scene, const body_def *bodies, size_t count, double least_radius);
void add_decal(scenery *scene, const textured_triangle *triangles, size_t count);
void destroy_scenery(scenery *scene);

typedef enum { SEEN_NOTHING, SEEN_SURFACE, SEEN_BALL } seen_kind;

typedef struct {
    seen_kind kind;
    uint32_t index;
    dvec point, normal;
    bool from_behind; // A back shows where there is nothing beyond it.
    bool on_decal;
    carom2_vec texture;
} sighting;

/// In these, `way` is of unit length.
sighting sight(const scenery *scene, dvec from, dvec way, double distance);

/// How far it is from a sighting to a ball or a triangle of that category, up to `distance`.
double free_distance(const scenery *scene, const sighting *from, dvec way, double distance,
                     uint32_t category);
