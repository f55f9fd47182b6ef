// The short form of scripts/soak-mover.
#include "wander.h"

TEST(random_walks_in_caves_never_leave_stick_or_jitter)
{
    for (carom_shape_kind kind = CAROM_SHAPE_BALL; kind <= CAROM_SHAPE_BOX; kind++) {
        wanderer w = {0};
        for (int seed = 0; seed < 4; seed++) {
            const char *fault = wander_in_cave(&w, kind, seed, 1000);
            if (fault != NULL)
                fail_msg("shape %d in cave %d %s", kind, seed, fault);
        }
        assert_true(w.blocked > 50 && w.distance > 500);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_in_caves_never_leave_stick_or_jitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
