// The tour in 3D, whose own stop is triangles, decals and views.
#include <carom/carom3.h>

#define DIM 3
#define NAME(name) carom3_##name
#include "world_stops.h"

static void cross_surface(tour *t, const carom3_level *level, uint32_t index, vec move)
{
    carom3_surface surface;
    carom3_triangle triangle;
    carom3_crossing crossing;
    CHECK(carom3_level_get_surface(level, index, &surface));
    CHECK(carom3_triangle_make(surface.corners[0], surface.corners[1], surface.corners[2],
                               &triangle));
    CHECK(carom3_triangle_cross(&triangle, splat(0), move, &crossing));
    NOTE(t, triangle);
    NOTE_FIELDS(t, crossing, beyond, slid);
}

static void visit_decals(tour *t)
{
    carom3_level *level = make_level(t, ROOM, SHARDS);
    for (int round = 0; round < 20; round++) {
        vec move = draw_vec(t, 4096);
        carom3_hit hit;
        CHECK(carom3_level_cast_ray(level, splat(0), move, NULL, &hit));
        cross_surface(t, level, hit.surface, move);

        carom3_decal *decal;
        CHECK(carom3_decal_create_at_hit(NULL, level, &hit, draw_vec(t, 1), 7, 5, &decal));
        const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
        EXPECT(mesh->triangle_count > 0);
        note_words(t, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        note_words(t, mesh->indices, 3 * mesh->triangle_count * sizeof *mesh->indices);
        carom3_decal_destroy(decal);
    }
    carom3_level_destroy(level);
}

static void visit_views(tour *t)
{
    const carom_region_def def = region_def(t);
    carom3_region *region;
    const vec corners[] = {{-5, -3, -2}, {6, -1, -4}, {1, 7, -3}};
    CHECK(carom3_region_create_polygon(&def, corners, 3, (vec){1, 0, 7}, &region));
    use_region(t, region);
    const carom3_view view = {{-3, 1, 2}, {5, -2, -1}, {0, 1, 0}, 0.75f, 0.5f, 0.125f, 9};
    CHECK(carom3_region_create_view(&def, &view, &region));
    use_region(t, region);
    const float matrix[16] = {1.5f, 0.25f, 0, 0, -0.25f, 2, 0, 0, 0, 0, -1.25f, -1, 1, 0, 3, 5};
    CHECK(carom3_region_create_frustum(&def, matrix, CAROM_DEPTH_MINUS_ONE_TO_ONE, &region));
    use_region(t, region);
}

static void visit_3d(tour *t)
{
    visit_decals(t);
    visit_views(t);
}

void tour_3d(tour_means means, uint64_t hashes[STOP_COUNT]) { visit_all(means, visit_3d, hashes); }
