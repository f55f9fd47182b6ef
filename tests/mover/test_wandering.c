#include "wander.h"

TEST(random_walks_in_caves_never_leave_stick_or_jitter) { assert_wanders_soundly(wander_in_cave); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_walks_in_caves_never_leave_stick_or_jitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
