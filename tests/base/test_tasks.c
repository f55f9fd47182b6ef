#include "base/tasks.h"
#include "support/test.h"

static void count_run(void *context, uint32_t index) { ((uint32_t *)context)[index]++; }

TEST(each_task_runs_once_whatever_the_number_of_threads)
{
    enum { ROUNDS = 200 };
    for (uint32_t threads = 0; threads < 6; threads++) {
        heap h;
        task_runner runner;
        assert_ok(heap_init(&h, (carom_allocator){0}));
        assert_ok(runner_init(&h, &runner, (carom_threads){.count = threads}));
        uint32_t runs[ROUNDS] = {0};
        for (uint32_t count = 0; count <= ROUNDS; count++)
            run_tasks(&runner, count_run, runs, count);
        for (uint32_t k = 0; k < ROUNDS; k++)
            assert_int_equal(runs[k], ROUNDS - k);
        runner_release(&h, &runner);
        assert_int_equal(h.bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_whatever_the_number_of_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
