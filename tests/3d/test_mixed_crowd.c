// Bodies of every shape in closed meshes. With an argument, runs that many times as long.
#include "3d/spiked_room.h"
#include "world/confinement.h"

static int repeats = 1;

TEST(a_mixed_crowd_stays_in_a_spiked_room_at_every_speed)
{
    const placing places[] = {{0, 1.5f}, {300, 1}};
    for (size_t k = 0; k < COUNT_OF(places); k++) {
        soup s = spiked_room(3, 0.5f * (float)(k + 1), places[k]);
        assert_crowd_is_confined(&s, 25, 20 * repeats, 10 * k);
        free(s.surfaces);
    }
}

int main(int argc, char **argv)
{
    repeats = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mixed_crowd_stays_in_a_spiked_room_at_every_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
