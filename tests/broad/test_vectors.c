#include "dim.h"
#include "support/test.h"

static NEVER_INLINE void round_trip(dvec *v) { *v = widen(narrow(*v)); }

TEST(narrowing_rounds_even_when_the_result_is_widened_at_once)
{
    volatile double third = 1.0 / 3;
    dvec v;
    for (int k = 0; k < DIM; k++)
        DAXES(v)[k] = third;
    round_trip(&v);
    for (int k = 0; k < DIM; k++)
        assert_true(DAXES(v)[k] == 0x1.555556p-2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(narrowing_rounds_even_when_the_result_is_widened_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
