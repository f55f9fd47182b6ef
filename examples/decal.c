// Shoots at the floor near a wall, and leaves a scorch mark that climbs the wall.
#include <carom/carom3.h>
#include <stdio.h>

/// A game would hand the vertices and indices to its renderer.
static void describe(const carom3_decal_mesh *mesh)
{
    float highest = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        carom3_decal_vertex corner = mesh->vertices[mesh->indices[i]];
        printf("on triangle %u: position (%5.2f, %5.2f, %5.2f), texture (%.2f, %.2f)\n",
               mesh->surfaces[i / 3], corner.position.x, corner.position.y, corner.position.z,
               corner.u, corner.v);
        if (corner.position.y > highest)
            highest = corner.position.y;
    }
    printf("the mark climbs to %.2f\n", highest);
}

int main(void)
{
    const carom3_vec corners[] = {{-5, 0, 0},  {5, 0, 0}, {5, 0, 10},
                                  {-5, 0, 10}, {5, 3, 0}, {-5, 3, 0}};
    const uint32_t floor_and_wall[] = {0, 2, 1, 0, 3, 2, 0, 1, 4, 0, 4, 5};
    const carom3_vec muzzle = {0, 2, 4.25f}, shot = {0, -4, -8};
    carom3_decal_def def = carom3_decal_def_default();
    def.offset = 0.001f; // Keeps it from flickering against the surface.

    carom3_level *room = NULL;
    carom3_decal *mark = NULL;
    carom3_hit hit;
    carom_status status = carom3_level_create(NULL, corners, 6, floor_and_wall, 4, &room);
    if (status == CAROM_OK)
        status = carom3_level_cast_ray(room, muzzle, shot, NULL, &hit);
    if (status == CAROM_OK) // The top of the mark points the way that the shot went.
        status = carom3_decal_create_at_hit(&def, room, &hit, shot, 1, 2, &mark);
    if (status == CAROM_OK)
        describe(carom3_decal_get_mesh(mark));
    else
        fprintf(stderr, "%s\n", carom_status_message(status));
    carom3_decal_destroy(mark);
    carom3_level_destroy(room);
    return status != CAROM_OK;
}
