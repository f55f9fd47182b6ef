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

TEST(a_task_claims_its_own_stretch_first_and_then_all_that_is_left)
{
    enum { PIECES = 120 };
    const uint32_t task_counts[] = {1, 3, MAX_STRETCHES, MAX_THREADS};
    for (size_t k = 0; k < COUNT_OF(task_counts); k++) {
        uint32_t tasks = task_counts[k], claims[PIECES] = {0};
        rota r;
        rota_init(&r, PIECES, tasks);
        for (uint32_t task = 0; task < tasks && task < MAX_STRETCHES; task++) {
            uint32_t piece = rota_claim(&r, task);
            assert_int_equal(piece,
                             PIECES * task / (tasks < MAX_STRETCHES ? tasks : MAX_STRETCHES));
            claims[piece]++;
        }
        for (uint32_t piece; (piece = rota_claim(&r, tasks - 1)) != CAROM_NO_INDEX;)
            claims[piece]++;
        for (uint32_t piece = 0; piece < PIECES; piece++)
            assert_int_equal(claims[piece], 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_whatever_the_number_of_threads),
        cmocka_unit_test(a_task_claims_its_own_stretch_first_and_then_all_that_is_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
