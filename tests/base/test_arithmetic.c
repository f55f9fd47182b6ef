// A host can find out that its floating-point settings would change results.
#include "support/test.h"

#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

TEST(only_rounding_to_nearest_is_standard)
{
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t k = 0; k < COUNT_OF(modes); k++) {
        assert_int_equal(fesetround(modes[k]), 0);
        assert_int_equal(carom_arithmetic_is_standard(), modes[k] == FE_TONEAREST);
    }
}

TEST(flushing_denormals_is_not_standard)
{
#ifdef __SSE2__
    const unsigned usual = _mm_getcsr(), flush_results = 0x8000, flush_operands = 0x40;
    _mm_setcsr(usual | flush_results);
    assert_false(carom_arithmetic_is_standard());
    _mm_setcsr(usual | flush_operands);
    assert_false(carom_arithmetic_is_standard());
    _mm_setcsr(usual);
    assert_true(carom_arithmetic_is_standard());
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_rounding_to_nearest_is_standard),
        cmocka_unit_test(flushing_denormals_is_not_standard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
