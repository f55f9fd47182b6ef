// A kept set through random adds, moves and removes, against a plain model of it.
#include "boxes.h"
#include "support/failing_allocator.h"

typedef NAME(box_set) box_set;

enum { MOST = 600 };

typedef struct {
    bounds boxes[MOST];
    carom_filter filters[MOST];
    bool alive[MOST];
} model;

typedef struct {
    box_set *set;
    model before, now; ///< At the last update, and with the changes since.
    scene kind;
    size_t size;
    rng random;
    allocation_log log;
} trial;

static bool is_pair(const model *m, size_t a, size_t b)
{
    return m->alive[a] && m->alive[b] && plainly_overlap(&m->boxes[a], &m->boxes[b]) &&
           plainly_meet(m->filters[a], m->filters[b]);
}

static void add_box(trial *t)
{
    bounds box = random_box(&t->random, t->kind, t->size);
    bool filtered = t->kind % 2 && random_below(&t->random, 4) == 0;
    carom_filter filter = filtered ? random_filter(&t->random) : carom_filter_default();
    uint32_t id = MOST;
    if (NAME(box_set_add)(t->set, box, filtered ? &filter : NULL, &id) != CAROM_OK) {
        assert_true(allocation_failed(&t->log));
        return;
    }
    assert_true(id < MOST && !t->now.alive[id] && !t->before.alive[id]);
    t->now.boxes[id] = box;
    t->now.filters[id] = filter;
    t->now.alive[id] = true;
}

static void change_box(trial *t)
{
    uint32_t id = random_below(&t->random, t->size), action = random_below(&t->random, 12);
    carom_status expected = t->now.alive[id] ? CAROM_OK : CAROM_ERROR_STALE_ID;
    bounds *box = &t->now.boxes[id];
    if (action == 0) {
        assert_int_equal(NAME(box_set_remove)(t->set, id), expected);
        t->now.alive[id] = false;
        if (expected == CAROM_OK)
            add_box(t);
        return;
    }
    if (action < 4)
        *box = random_box(&t->random, t->kind, t->size);
    for (int k = 0; k < DIM && action > 4; k++) {
        float step = ((float)random_below(&t->random, 5) - 2) / (action % 2 ? 4.0f : 32.0f);
        AXES(box->min)[k] += step;
        AXES(box->max)[k] += step;
    }
    assert_int_equal(NAME(box_set_move)(t->set, id, *box), expected);
}

static bool ray_touches(vec start, vec move, const bounds *box)
{
    double enter = 0, leave = 1;
    for (int k = 0; k < DIM; k++) {
        double from = AXES(start)[k], by = AXES(move)[k], low = AXES(box->min)[k],
               high = AXES(box->max)[k];
        if (by == 0 && (from < low || from > high))
            return false;
        if (by != 0) {
            enter = fmax(enter, fmin((low - from) / by, (high - from) / by));
            leave = fmin(leave, fmax((low - from) / by, (high - from) / by));
        }
    }
    return enter <= leave;
}

static vec finite_point(trial *t)
{
    vec point = random_box(&t->random, t->kind, t->size).max;
    return vec_min(vec_max(point, vec_splat(-1e35f)), vec_splat(1e35f));
}

static void check_query(trial *t, int shape)
{
    carom_filter some = random_filter(&t->random), *filter = some.mask % 3 ? NULL : &some;
    vec start = finite_point(t), end = finite_point(t), move = vec_subtract(end, start);
    bounds box = shape == 0   ? (bounds){start, start}
                 : shape == 1 ? random_box(&t->random, t->kind, t->size)
                              : (bounds){vec_min(start, end), vec_max(start, end)};
    uint32_t ids[MOST];
    size_t count = 0;
    assert_ok(shape == 0   ? NAME(box_set_query_point)(t->set, start, filter, ids, MOST, &count)
              : shape == 3 ? NAME(box_set_query_ray)(t->set, start, move, filter, ids, MOST, &count)
                           : NAME(box_set_query_box)(t->set, box, filter, ids, MOST, &count));
    digest found = {0}, expected = {0};
    for (size_t k = 0; k < count; k++)
        digest_add(&found, ids[k], 0);
    for (size_t id = 0; id < MOST; id++) {
        const bounds *other = &t->before.boxes[id];
        if (t->before.alive[id] &&
            (filter == NULL || plainly_meet(*filter, t->before.filters[id])) &&
            (shape == 3 ? ray_touches(start, move, other) : plainly_overlap(&box, other)))
            digest_add(&expected, id, 0);
    }
    assert_same_pairs(found, expected);
}

static void assert_sorted(const carom_pair *pairs, size_t count)
{
    for (size_t k = 1; k < count; k++)
        assert_true(pairs[k - 1].a < pairs[k].a ||
                    (pairs[k - 1].a == pairs[k].a && pairs[k - 1].b < pairs[k].b));
}

static void check_update(trial *t)
{
    const carom_pair_changes *changes;
    carom_status status = NAME(box_set_update)(t->set, &changes);
    if (status != CAROM_OK) {
        assert_true(status == CAROM_ERROR_OUT_OF_MEMORY && allocation_failed(&t->log));
        return;
    }
    digest all = {0}, began = {0}, ended = {0};
    for (size_t a = 0; a < MOST; a++)
        for (size_t b = a + 1; b < MOST && (t->before.alive[a] || t->now.alive[a]); b++) {
            bool was = is_pair(&t->before, a, b), is = is_pair(&t->now, a, b);
            if (is)
                digest_add(&all, a, b);
            if (was != is)
                digest_add(is ? &began : &ended, a, b);
        }
    assert_same_pairs(digest_of(changes->pairs, changes->pair_count), all);
    assert_same_pairs(digest_of(changes->began, changes->began_count), began);
    assert_same_pairs(digest_of(changes->ended, changes->ended_count), ended);
    assert_sorted(changes->began, changes->began_count);
    assert_sorted(changes->ended, changes->ended_count);
    t->before = t->now;
}

/// Returns whether the allocation numbered `fail_at` was reached.
static bool run_trial(carom_broad_def def, scene kind, size_t size, int updates, size_t fail_at)
{
    static trial t;
    t = (trial){
        .kind = kind, .size = size, .random = {kind + 100 * def.simd}, .log.fail_at = fail_at};
    def.allocator = logged_allocator(&t.log);
    if (NAME(box_set_create)(&def, &t.set) != CAROM_OK)
        assert_ok(NAME(box_set_create)(&def, &t.set));
    for (size_t k = 0; k < size; k++)
        add_box(&t);
    const size_t changes[] = {0, 40, 3, 1, 0, 9, 2, 150, 1, 20, 1, 2 * size, 5};
    for (int update = 0; update < updates; update++) {
        for (size_t k = 0; k < changes[(size_t)update % COUNT_OF(changes)]; k++)
            change_box(&t);
        check_query(&t, update % 4);
        check_update(&t);
        for (int k = 0; k < 8; k++)
            check_query(&t, k % 4);
    }
    NAME(box_set_destroy)(t.set);
    assert_int_equal(t.log.live_bytes, 0);
    return allocation_failed(&t.log);
}

TEST(pairs_changes_and_queries_match_brute_force)
{
    for (scene kind = 0; kind < SCENE_COUNT; kind++) {
        FOR_EACH_SIMD (simd)
            run_trial(broad_def(CAROM_BROAD_SWEEP, simd, kind % 3), kind, 450, 14, 0);
        for (size_t m = 1; m < COUNT_OF(every_method); m++)
            run_trial(broad_def(every_method[m], (carom_simd)(kind % 5), kind % 3), kind, 150, 9,
                      0);
    }
}

TEST(every_allocation_may_fail)
{
    for (size_t m = 0; m < 2; m++) {
        size_t fail_at = 1;
        while (
            run_trial(broad_def(every_method[m], CAROM_SIMD_AUTO, 1), MINIATURES, 110, 4, fail_at))
            fail_at++;
        assert_true(fail_at > 30);
    }
}

TEST(threads_keep_a_large_set_right)
{
    enum { COUNT = 36000 };
    for (uint32_t threads = 2; threads <= 3; threads++) {
        bounds *boxes = random_boxes(threads, UNIFORM, COUNT);
        carom_broad_def def = broad_def(CAROM_BROAD_SWEEP, CAROM_SIMD_AUTO, threads);
        box_set *set;
        NAME(broad) * plain;
        assert_ok(NAME(box_set_create)(&def, &set));
        assert_ok(NAME(broad_create)(NULL, &plain));
        rng random = {threads};
        for (uint32_t k = 0, id; k < COUNT; k++)
            assert_ok(NAME(box_set_add)(set, boxes[k], NULL, &id));
        for (uint32_t stride = 0; stride < 60; stride = 3 * stride + 1) {
            for (uint32_t id = 0; id < COUNT && stride > 0; id += stride)
                assert_ok(
                    NAME(box_set_move)(set, id, boxes[id] = random_box(&random, UNIFORM, COUNT)));
            const carom_pair_changes *changes;
            const carom_pair *pairs;
            size_t count;
            assert_ok(NAME(box_set_update)(set, &changes));
            assert_ok(NAME(broad_find_pairs)(plain, boxes, COUNT, &pairs, &count));
            assert_same_pairs(digest_of(changes->pairs, changes->pair_count),
                              digest_of(pairs, count));
        }
        NAME(box_set_destroy)(set);
        NAME(broad_destroy)(plain);
        free(boxes);
    }
}

TEST(a_heap_that_grew_past_the_limit_unpaired_can_still_be_emptied)
{
    carom_broad_def def = carom_broad_def_default();
    def.max_pairs = 1000;
    box_set *set;
    assert_ok(NAME(box_set_create)(&def, &set));
    const carom_pair_changes *changes;
    for (uint32_t k = 0, id; k < 100; k++) {
        assert_ok(NAME(box_set_add)(set, (bounds){vec_splat(0), vec_splat(1)},
                                    &(carom_filter){1, 0}, &id));
        assert_ok(NAME(box_set_update)(set, &changes));
    }
    for (uint32_t id = 0; id < 100; id++)
        assert_ok(NAME(box_set_remove)(set, id));
    assert_ok(NAME(box_set_update)(set, &changes));
    assert_int_equal(changes->pair_count + changes->ended_count, 0);
    NAME(box_set_destroy)(set);
}

TEST(bad_changes_and_too_many_pairs_leave_the_set_as_it_was)
{
    carom_broad_def def = carom_broad_def_default();
    def.max_pairs = 2;
    box_set *set;
    assert_ok(NAME(box_set_create)(&def, &set));
    const bounds unit = {vec_splat(0), vec_splat(1)}, far = {vec_splat(5), vec_splat(6)},
                 inverted = {unit.max, unit.min};
    uint32_t ids[3];
    const carom_pair_changes *changes;
    assert_int_equal(NAME(box_set_add)(set, inverted, NULL, ids), CAROM_ERROR_BAD_BOUNDS);
    for (int k = 0; k < 3; k++)
        assert_ok(NAME(box_set_add)(set, k < 2 ? unit : far, NULL, &ids[k]));
    assert_ok(NAME(box_set_update)(set, &changes));

    const bounds moves[] = {far, {vec_splat(NAN), vec_splat(1)}};
    assert_int_equal(NAME(box_set_move_many)(set, ids, moves, 2), CAROM_ERROR_NOT_FINITE);
    assert_int_equal(NAME(box_set_get_stats)(set)->bad_box, 1);
    assert_int_equal(
        NAME(box_set_query_ray)(set, unit.min, vec_splat(INFINITY), NULL, NULL, 0, &def.max_pairs),
        CAROM_ERROR_NOT_FINITE);
    assert_ok(NAME(box_set_move)(set, ids[2], unit));
    assert_int_equal(NAME(box_set_update)(set, &changes), CAROM_ERROR_TOO_MANY_PAIRS);
    size_t count;
    assert_ok(NAME(box_set_query_box)(set, unit, NULL, NULL, 0, &count));
    assert_int_equal(count, 2);

    assert_ok(NAME(box_set_remove)(set, ids[0]));
    assert_ok(NAME(box_set_update)(set, &changes));
    assert_true(changes->pair_count == 1 && changes->began[0].a == 1 && changes->ended[0].a == 0);
    NAME(box_set_destroy)(set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_changes_and_queries_match_brute_force),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(threads_keep_a_large_set_right),
        cmocka_unit_test(a_heap_that_grew_past_the_limit_unpaired_can_still_be_emptied),
        cmocka_unit_test(bad_changes_and_too_many_pairs_leave_the_set_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
