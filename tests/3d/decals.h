// Lays decals on the scenery in hand, and measures them.
#pragma once

#include "3d/surface.h"
#include "support/scenery.h"
#include "support/test.h"

static scenery scene;

static const vec x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

typedef struct {
    double area, texture_area;
    double area_facing[6]; ///< Towards +x, +y, +z, -x, -y and -z.
    double stretch;        ///< The most by which a side's length differs from its texture's.
    double inverted_area;  ///< Where the texture is mirrored.
    bounds bounds;
    size_t triangles;
} measures;

static inline carom3_decal_vertex corner_of(const carom3_decal_mesh *mesh, size_t triangle, int k)
{
    return mesh->vertices[mesh->indices[3 * triangle + (size_t)k % 3]];
}

static inline surface triangle_of(const carom3_decal_mesh *mesh, size_t t)
{
    return (surface){.corners = {corner_of(mesh, t, 0).position, corner_of(mesh, t, 1).position,
                                 corner_of(mesh, t, 2).position}};
}

static inline measures measure(const carom3_decal_mesh *mesh, float width, float height)
{
    measures m = {.bounds = bounds_empty(), .triangles = mesh->triangle_count};
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        surface s = triangle_of(mesh, t);
        vec normal = corner_of(mesh, t, 0).normal;
        double area = dvec_dot(surface_normal(&s), widen(normal)) / 2;
        m.area += area;
        for (int k = 0; k < 6; k++)
            m.area_facing[k] += AXES(normal)[k % 3] * (k < 3 ? 1.0 : -1.0) > 0.99 ? area : 0;
        dvec sides[3];
        FOR_EACH_CORNER (k) {
            carom3_decal_vertex a = corner_of(mesh, t, k), b = corner_of(mesh, t, k + 1);
            assert_true(a.u >= 0 && a.u <= 1 && a.v >= 0 && a.v <= 1);
            assert_near(vec_length(a.normal), 1, 1e-6);
            sides[k] = (dvec){(b.u - a.u) * width, (b.v - a.v) * height, 0};
            m.stretch =
                fmax(m.stretch, fabs(dvec_length(sides[k]) - dvec_length(surface_edge(&s, k))));
            m.bounds = bounds_union(m.bounds, (bounds){a.position, a.position});
        }
        double texture_area = dvec_cross(sides[0], sides[1]).z / 2;
        m.texture_area += texture_area;
        m.inverted_area += texture_area < 0 ? area : 0;
    }
    return m;
}

static inline carom3_decal *lay(const carom3_decal_def *def, vec at, vec up, float width,
                                float height)
{
    carom3_level *level;
    carom3_decal *decal;
    assert_ok(level_of(&scene, NULL, &level));
    assert_ok(carom3_decal_create(def, level, at, up, width, height, &decal));
    carom3_level_destroy(level);
    return decal;
}

static inline measures measure_and_destroy(carom3_decal *decal, float width, float height)
{
    measures m = measure(carom3_decal_get_mesh(decal), width, height);
    carom3_decal_destroy(decal);
    return m;
}

/// A decal of 1 by 1, which must not be stretched.
static inline measures stick(const carom3_decal_def *def, vec at, vec up)
{
    measures m = measure_and_destroy(lay(def, at, up, 1, 1), 1, 1);
    assert_near(m.stretch, 0, 1e-5);
    assert_near(m.inverted_area, 0, 1e-6);
    return m;
}

/// Shuffles the triangles and the order of each one's corners.
static inline void jumble(rng *r)
{
    for (size_t k = 0; k < scene.count; k++) {
        size_t other = k + random_below(r, scene.count - k);
        vec corners[3];
        memcpy(corners, scene.corners[other], sizeof corners);
        memmove(scene.corners[other], scene.corners[k], sizeof corners);
        uint32_t first = random_below(r, 3), step = 1 + random_below(r, 2);
        for (uint32_t i = 0; i < 3; i++)
            scene.corners[k][i] = corners[(first + i * step) % 3];
    }
}

static inline bool is_on_border(carom3_decal_vertex a, carom3_decal_vertex b)
{
    return fmaxf(fabsf(a.u + b.u - 1), fabsf(a.v + b.v - 1)) > 1 - 1e-6f;
}

static inline bool is_same_corner(carom3_decal_vertex a, carom3_decal_vertex b)
{
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.u == b.u && a.v == b.v;
}

/// Counts the sides, off the border, that no other triangle shares in both position and texture.
static inline size_t count_cracks(const carom3_decal_mesh *mesh)
{
    size_t cracks = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        carom3_decal_vertex a = corner_of(mesh, i / 3, (int)(i % 3));
        carom3_decal_vertex b = corner_of(mesh, i / 3, (int)(i % 3) + 1);
        bool is_shared = is_on_border(a, b);
        for (size_t k = 0; k < 3 * mesh->triangle_count && !is_shared; k++)
            is_shared = is_same_corner(mesh->vertices[mesh->indices[k]], b) &&
                        is_same_corner(corner_of(mesh, k / 3, (int)(k % 3) + 1), a);
        cracks += !is_shared;
    }
    return cracks;
}

/// How many of the decal's triangles lie within `reach` of a point.
static inline int count_layers(const carom3_decal_mesh *mesh, dvec point, double reach)
{
    int layers = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        surface s = triangle_of(mesh, t);
        layers += surface_may_be_within(&s, point, reach) &&
                  dvec_length(surface_offset(&s, point)) <= reach;
    }
    return layers;
}

/// The floor is at y = 0, and ends at x = 0.
static inline void begin_with_floor(int cuts)
{
    scene.count = 0;
    add_sheet(&scene, (vec){-4, 0, -2}, (vec){0, 0, 4}, (vec){4, 0, 0}, cuts);
}

/// Goes on from the end of the floor.
static inline void add_flap(float x, float y, int cuts)
{
    add_sheet(&scene, (vec){0, 0, -2}, (vec){0, 0, 4}, (vec){x, y, 0}, cuts);
}

/// A unit decal here has a quarter of its width beyond the floor.
static const vec near_the_end = {-0.25f, 0.01f, 0.03f};
