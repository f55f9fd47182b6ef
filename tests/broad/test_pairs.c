// Lists of boxes that are given whole.
#include "boxes.h"
#include "support/failing_allocator.h"

typedef NAME(broad) broad;

static broad *create(carom_broad_def def)
{
    broad *b = NULL;
    assert_ok(NAME(broad_create)(&def, &b));
    return b;
}

static digest find(broad *b, const bounds *boxes, const carom_filter *filters, size_t count)
{
    const carom_pair *pairs;
    size_t pair_count;
    assert_ok(NAME(broad_find_filtered_pairs)(b, boxes, filters, count, &pairs, &pair_count));
    return digest_of(pairs, pair_count);
}

TEST(every_method_finds_exactly_the_overlapping_pairs)
{
    enum { SETS = CAROM_SIMD_NEON + 1, METHODS = COUNT_OF(every_method) };
    const size_t counts[] = {0, 1, 2, 17, 97, 130, 400, 2500};
    broad *all[SETS][METHODS];
    for (size_t k = 0; k < SETS * METHODS; k++)
        all[k / METHODS][k % METHODS] =
            create(broad_def(every_method[k % METHODS], (carom_simd)(k / METHODS), 1));
    for (scene kind = 0; kind < SCENE_COUNT; kind++)
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            bounds *boxes = random_boxes(kind * 100 + c, kind, counts[c]);
            digest expected = brute_force(boxes, NULL, counts[c]);
            assert_true(counts[c] < 2000 || expected.count > 20);
            FOR_EACH_SIMD (simd)
                for (size_t m = 0; m < METHODS; m++)
                    // `axes` is slow, and has no kernels of its own.
                    if (every_method[m] != CAROM_BROAD_AXES || simd == CAROM_SIMD_SCALAR)
                        assert_same_pairs(find(all[simd][m], boxes, NULL, counts[c]), expected);
            free(boxes);
        }
    for (size_t k = 0; k < SETS * METHODS; k++)
        NAME(broad_destroy)(all[k / METHODS][k % METHODS]);
}

static int by_lowest_y(const void *a, const void *b)
{
    float first = (*(const bounds *const *)a)->min.y, second = (*(const bounds *const *)b)->min.y;
    return (first > second) - (first < second);
}

/// Brute force that skips the boxes which start further along y, so as to manage a large scene.
static digest pruned_brute_force(const bounds *boxes, size_t count)
{
    const bounds **sorted = malloc(count * sizeof(const bounds *));
    assert_non_null(sorted);
    for (size_t k = 0; k < count; k++)
        sorted[k] = &boxes[k];
    qsort(sorted, count, sizeof(const bounds *), by_lowest_y);
    digest d = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count && sorted[j]->min.y <= sorted[i]->max.y; j++)
            if (plainly_overlap(sorted[i], sorted[j])) {
                size_t a = (size_t)(sorted[i] - boxes), b = (size_t)(sorted[j] - boxes);
                digest_add(&d, min_size(a, b), max_size(a, b));
            }
    free(sorted);
    return d;
}

static void run_backwards(void *context, carom_task *task, void *task_context, uint32_t task_count)
{
    ++*(int *)context;
    while (task_count > 0)
        task(task_context, --task_count);
}

TEST(threads_find_the_same_pairs)
{
    enum { COUNT = 50000 };
    const scene kinds[] = {MINIATURES, SLABS};
    int scheduled = 0;
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        bounds *boxes = random_boxes(k, kinds[k], COUNT);
        digest expected = pruned_brute_force(boxes, COUNT);
        uint32_t threads = 1;
        FOR_EACH_SIMD (simd) {
            carom_broad_def def = broad_def(CAROM_BROAD_SWEEP, simd, ++threads);
            for (int own_scheduler = 0; own_scheduler < 2; own_scheduler++) {
                broad *b = create(def);
                assert_same_pairs(find(b, boxes, NULL, COUNT), expected);
                NAME(broad_destroy)(b);
                def.threads = (carom_threads){7, run_backwards, &scheduled};
            }
        }
        free(boxes);
    }
    assert_true(scheduled > 0);
}

TEST(a_list_too_long_for_the_cache_gives_the_pairs_of_its_parts)
{
    enum { PART = 3000, PARTS = 100, COUNT = PART * PARTS };
    bounds *part = random_boxes(9, TOUCHING, PART), *boxes = malloc(COUNT * sizeof *boxes);
    assert_non_null(boxes);
    digest expected = {0};
    for (size_t a = 0; a < PART; a++) {
        for (size_t k = 0; k < PARTS; k++) {
            boxes[a * PARTS + k] = part[a];
            boxes[a * PARTS + k].min.y += 128 * (float)k;
            boxes[a * PARTS + k].max.y += 128 * (float)k;
        }
        for (size_t b = a + 1; b < PART; b++)
            for (size_t k = 0; k < PARTS && plainly_overlap(&part[a], &part[b]); k++)
                digest_add(&expected, a * PARTS + k, b * PARTS + k);
    }
    FOR_EACH_SIMD (simd) {
        broad *b = create(broad_def(CAROM_BROAD_SWEEP, simd, 1 + simd % 2));
        assert_same_pairs(find(b, boxes, NULL, COUNT), expected);
        NAME(broad_destroy)(b);
    }
    free(part);
    free(boxes);
}

TEST(rods_that_lie_every_way_give_their_pairs)
{
    enum { COUNT = DIM == 2 ? 3000 : 12000 };
    bounds *boxes = random_boxes(3, SPANNING_RODS, COUNT);
    digest expected = brute_force(boxes, NULL, COUNT);
    broad *b = create(carom_broad_def_default());
    assert_same_pairs(find(b, boxes, NULL, COUNT), expected);
    NAME(broad_destroy)(b);
    free(boxes);
}

static digest brute_force_between(const bounds *boxes, const carom_filter *filters, size_t split,
                                  size_t count)
{
    digest d = {0};
    for (size_t a = 0; a < split; a++)
        for (size_t b = split; b < count; b++)
            if (plainly_overlap(&boxes[a], &boxes[b]) &&
                (!filters || plainly_meet(filters[a], carom_filter_default())))
                digest_add(&d, a, b - split);
    return d;
}

TEST(two_sets_and_filters_give_only_their_pairs)
{
    enum { COUNT = 900 };
    const size_t splits[] = {0, 5, 300, 700, COUNT};
    carom_filter filters[COUNT];
    rng random = {4};
    for (size_t k = 0; k < COUNT; k++)
        filters[k] = random_filter(&random);
    for (scene kind = 0; kind < SCENE_COUNT; kind++) {
        bounds *boxes = random_boxes(kind, kind, COUNT);
        broad *sweep = create(broad_def(CAROM_BROAD_SWEEP, (carom_simd)(kind % 5), 1));
        broad *other = create(broad_def(every_method[1 + kind % 3], CAROM_SIMD_AUTO, 1));
        assert_same_pairs(find(sweep, boxes, filters, COUNT), brute_force(boxes, filters, COUNT));
        assert_same_pairs(find(other, boxes, filters, COUNT), brute_force(boxes, filters, COUNT));
        for (size_t k = 0; k < 2 * COUNT_OF(splits); k++) {
            size_t split = splits[k / 2], count;
            const carom_filter *first_filters = (kind + k / 2) % 2 ? filters : NULL;
            const carom_pair *pairs;
            assert_ok(NAME(broad_find_pairs_between)(k % 2 ? sweep : other, boxes, first_filters,
                                                     split, boxes + split, NULL, COUNT - split,
                                                     &pairs, &count));
            assert_same_pairs(digest_of(pairs, count),
                              brute_force_between(boxes, first_filters, split, COUNT));
        }
        NAME(broad_destroy)(sweep);
        NAME(broad_destroy)(other);
        free(boxes);
    }
}

TEST(a_bad_box_is_named)
{
    const carom_pair *pairs;
    size_t count;
    FOR_EACH_SIMD (simd) {
        broad *b = create(broad_def(CAROM_BROAD_SWEEP, simd, 1));
        for (uint32_t bad = 0; bad < 37; bad++) {
            bounds *boxes = random_boxes(bad, UNIFORM, 37);
            boxes[36].min.x = NAN;
            boxes[bad] = (bounds){vec_splat(0), vec_splat(0)};
            AXES(boxes[bad].max)[bad % DIM] = bad % 5 < 2 ? NAN : -1;
            carom_status cause = bad % 5 < 2 ? CAROM_ERROR_NOT_FINITE : CAROM_ERROR_BAD_BOUNDS;
            assert_int_equal(NAME(broad_find_pairs)(b, boxes, 37, &pairs, &count), cause);
            assert_int_equal(NAME(broad_get_stats)(b)->bad_box, bad);
            assert_int_equal(NAME(broad_find_pairs_between)(b, boxes, NULL, 9, boxes + 9, NULL, 28,
                                                            &pairs, &count),
                             cause);
            assert_int_equal(NAME(broad_get_stats)(b)->bad_box, bad);
            free(boxes);
        }
        for (scene kind = 0; kind < SCENE_COUNT; kind++) {
            bounds *boxes = random_boxes(kind, kind, 3000);
            for (size_t k = 1000 + kind; k < 3000; k += kind % 2 ? 3000 : 2)
                AXES(boxes[k].max)[kind % DIM] = NAN;
            assert_int_equal(NAME(broad_find_pairs)(b, boxes, 3000, &pairs, &count),
                             CAROM_ERROR_NOT_FINITE);
            assert_int_equal(NAME(broad_get_stats)(b)->bad_box, 1000 + kind);
            free(boxes);
        }
        assert_int_equal(NAME(broad_find_pairs)(b, NULL, 1, &pairs, &count), CAROM_ERROR_NULL);
        NAME(broad_destroy)(b);
    }
    broad *b;
    carom_broad_def def = broad_def(CAROM_BROAD_SECTORS, CAROM_SIMD_AUTO, 1);
    assert_int_equal(NAME(broad_create)(&def, &b), CAROM_ERROR_NEEDS_LEVEL);
    def = broad_def(CAROM_BROAD_SWEEP, CAROM_SIMD_AUTO, 257);
    assert_int_equal(NAME(broad_create)(&def, &b), CAROM_ERROR_BAD_DEF);
}

TEST(too_many_pairs_are_refused_without_being_stored)
{
    enum { COUNT = 100000, FEW = 1000 };
    bounds *boxes = calloc(COUNT, sizeof *boxes);
    assert_non_null(boxes);
    const carom_pair *pairs;
    size_t count;
    for (size_t m = 0; m < COUNT_OF(every_method); m++) {
        carom_broad_def def = broad_def(every_method[m], CAROM_SIMD_AUTO, 2);
        def.max_pairs = FEW * (FEW - 1) / 2;
        broad *b = create(def);
        assert_int_equal(NAME(broad_find_pairs)(b, boxes, FEW + 1, &pairs, &count),
                         CAROM_ERROR_TOO_MANY_PAIRS);
        assert_true(NAME(broad_get_stats)(b)->bytes < def.max_pairs * sizeof *pairs / 4);
        assert_int_equal(NAME(broad_find_pairs)(b, boxes, COUNT, &pairs, &count),
                         CAROM_ERROR_TOO_MANY_PAIRS);
        assert_int_equal(NAME(broad_find_pairs_between)(b, boxes, NULL, COUNT, boxes, NULL, COUNT,
                                                        &pairs, &count),
                         CAROM_ERROR_TOO_MANY_PAIRS);
        assert_int_equal(find(b, boxes, NULL, FEW).count, def.max_pairs);
        NAME(broad_destroy)(b);
    }
    free(boxes);
}

static void search_with_one_failure(carom_broad_def def, const bounds *boxes, size_t count,
                                    digest expected, allocation_log *log)
{
    def.allocator = logged_allocator(log);
    broad *b;
    if (NAME(broad_create)(&def, &b) != CAROM_OK)
        b = create(def);
    const carom_pair *pairs;
    size_t found;
    carom_status one = NAME(broad_find_pairs)(b, boxes, count, &pairs, &found);
    carom_status two =
        NAME(broad_find_pairs_between)(b, boxes, NULL, count, boxes, NULL, 50, &pairs, &found);
    assert_true(one + two == CAROM_OK ||
                (one + two == CAROM_ERROR_OUT_OF_MEMORY && allocation_failed(log)));
    log->fail_at *= allocation_failed(log);
    assert_same_pairs(find(b, boxes, NULL, count), expected);
    size_t calls = log->calls;
    assert_same_pairs(find(b, boxes, NULL, count), expected);
    assert_int_equal(log->calls, calls);
    assert_int_equal(NAME(broad_get_stats)(b)->bytes, log->live_bytes);
    NAME(broad_destroy)(b);
    assert_int_equal(log->live_bytes, 0);
}

TEST(every_allocation_may_fail_and_a_repeat_needs_none)
{
    enum { COUNT = 600 };
    bounds *boxes = random_boxes(1, MINIATURES, COUNT);
    digest expected = brute_force(boxes, NULL, COUNT);
    for (size_t m = 0; m < COUNT_OF(every_method); m++) {
        allocation_log log = {0};
        do {
            log = (allocation_log){.fail_at = log.fail_at + 1};
            search_with_one_failure(broad_def(every_method[m], CAROM_SIMD_AUTO, 2), boxes, COUNT,
                                    expected, &log);
        } while (allocation_failed(&log));
    }
    free(boxes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_finds_exactly_the_overlapping_pairs),
        cmocka_unit_test(threads_find_the_same_pairs),
        cmocka_unit_test(rods_that_lie_every_way_give_their_pairs),
        cmocka_unit_test(a_list_too_long_for_the_cache_gives_the_pairs_of_its_parts),
        cmocka_unit_test(two_sets_and_filters_give_only_their_pairs),
        cmocka_unit_test(a_bad_box_is_named),
        cmocka_unit_test(too_many_pairs_are_refused_without_being_stored),
        cmocka_unit_test(every_allocation_may_fail_and_a_repeat_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
