// The tour in 3D, whose own stop is triangles and decals.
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

void tour_3d(tour_means means, uint64_t hashes[STOP_COUNT])
{
    visit_all(means, visit_decals, hashes);
}
