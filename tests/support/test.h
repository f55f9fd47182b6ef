// cmocka, with what it needs included first, and the helpers that most tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/scalar.h"
#include "carom/base.h"

/// CAROM_TESTS may hold a pattern with `*`. Only the tests whose names match it are then run.
__attribute__((constructor)) static void choose_tests(void)
{
    cmocka_set_test_filter(getenv("CAROM_TESTS"));
}

#define TEST(name) static void name(void **state __attribute__((unused)))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_ok(status) assert_int_equal((status), CAROM_OK)

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_);                         \
    } while (0)

/// Runs the statement that follows once for each instruction set that this processor has.
#define FOR_EACH_SIMD(simd) /* NOLINTBEGIN(bugprone-macro-parentheses) */                          \
    for (carom_simd simd = CAROM_SIMD_SCALAR; carom_simd_name(simd) != NULL; simd++)               \
        if (carom_simd_resolve(simd) == simd) /* NOLINTEND(bugprone-macro-parentheses) */

/// A seeded stream of numbers that is the same on every platform.
typedef struct {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *r) { return scramble(r->state += 0x9E3779B97F4A7C15u); }

static inline uint32_t random_below(rng *r, size_t limit)
{
    return (uint32_t)((random_bits(r) >> 32) * limit >> 32);
}

static inline float random_between(rng *r, double low, double high)
{
    return (float)(low + (high - low) * (double)(random_bits(r) >> 11) * 0x1p-53);
}
