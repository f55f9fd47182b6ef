#include "base/sort.h"
#include "support/test.h"

TEST(words_come_out_by_key_and_ties_keep_their_order)
{
    enum { MOST = 3000 };
    static uint64_t words[MOST], spare[MOST];
    static uint32_t keys[MOST];
    const uint32_t masks[] = {0, 7, 0xFF00FF00, UINT32_MAX};
    rng random = {1};
    for (uint32_t count = 0; count < MOST; count += 1 + count / 2)
        for (size_t m = 0; m < COUNT_OF(masks); m++) {
            for (uint32_t k = 0; k < count; k++)
                words[k] = sort_word(keys[k] = (uint32_t)random_bits(&random) & masks[m], k);
            sort_by_high_half(words, spare, count);
            for (uint32_t k = 0; k < count; k++) {
                assert_true(words[k] >> 32 == keys[(uint32_t)words[k]]);
                assert_true(k == 0 || words[k - 1] < words[k]);
            }
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_come_out_by_key_and_ties_keep_their_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
