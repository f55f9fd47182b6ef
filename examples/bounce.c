#include <carom/carom2.h>
#include <stdio.h>

int main(void)
{
    const carom2_vec corners[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    const uint32_t walls[] = {0, 1, 1, 2, 2, 3, 3, 0};
    carom2_body_def bullet = carom2_body_def_default();
    bullet.position = (carom2_vec){5, 5};
    bullet.velocity = (carom2_vec){1200, 0}; // Twice the room's width in each step.

    carom2_level *room = NULL;
    carom2_world *world = NULL;
    const carom2_impact *impacts;
    size_t count = 0;
    bool failed =
        carom2_level_create(NULL, corners, 4, walls, 4, &room) ||
        carom2_world_create(NULL, room, &world) || carom2_world_add_body(world, &bullet, NULL) ||
        carom2_world_step(world, 1.0f / 60) || carom2_world_get_impacts(world, &impacts, &count);
    for (size_t i = 0; i < count; i++)
        printf("wall %u after %.2f ms\n", impacts[i].surface, 1000 * impacts[i].time);
    carom2_world_destroy(world);
    carom2_level_destroy(room);
    return failed;
}
