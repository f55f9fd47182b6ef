// Every query of a level, in either dimension, against trying each surface in turn. With whole
// numbers a surface is judged by the reference; otherwise by the level's own test of one surface,
// so that the tree must cull nothing that this would find.
#include "slabs.h"
#include "support/failing_allocator.h"

enum { MOST_SURFACES = 250 };

typedef struct {
    bool whole;
    placing at;
    vec start, move;
    float radius;
    uint32_t mask;
    carom_filter filter;
} trial;

/// Gives how many things it found.
typedef size_t trial_check(const scene *sc, const trial *t);

/// Many start on a corner, aim at one, or run along an axis.
static trial random_trial(rng *r, const soup *s, bool whole, placing at)
{
    trial t = {.whole = whole, .at = at, .mask = 1 + random_below(r, 3)};
    t.filter = (carom_filter){1, t.mask};
    t.start = random_below(r, 8) == 0 ? random_corner(r, s)
                                      : place_at(at, random_point(r, SOUP_SIZE + 2, whole));
    t.move = vec_scale(random_point(r, random_below(r, 2) ? 3 : 30, whole), at.scale);
    uint32_t kind = random_below(r, 8);
    if (kind < 3)
        t.move = vec_scale(vec_subtract(random_corner(r, s), t.start), (float)(1u << kind));
    if (kind == 3)
        AXES(t.move)[random_below(r, DIM)] = 0;
    t.radius = at.scale * (whole ? 0.5f * (float)(1 + kind % 3) : random_between(r, 0.01, 2));
    return t;
}

static void run_trials(trial_check *check, int count)
{
    rng r = {1};
    size_t found = 0, trials = 0;
    for (size_t i = 0; i <= COUNT_OF(placings); i++)
        for (uint32_t size = 5; size <= MOST_SURFACES; size *= 7) {
            bool whole = i == COUNT_OF(placings);
            placing at = placings[whole ? 0 : i];
            scene sc = scene_of(random_soup(&r, size, whole, at));
            for (int k = 0; k < count; k++, trials++) {
                trial t = random_trial(&r, &sc.soup, whole, at);
                found += check(&sc, &t) > 0;
            }
            scene_free(&sc);
        }
    assert_in_range(found, trials / 10, trials - trials / 20);
}

static double rounding_at(placing at)
{
    return 4 * FLT_EPSILON * (fabsf(at.offset) + 60 * at.scale);
}

static void check_contact(const surface *f, const trial *t, vec point, vec weights, vec normal)
{
    assert_near(reference_distance(f, widen(point)), 0, rounding_at(t->at));
    assert_same_place(weighted_point(f, weights), widen(point), rounding_at(t->at));
    assert_near(vec_length(normal), 1, 1e-6);
}

static double ray_time(const surface *f, const trial *t)
{
    if (!surface_faces(f, t->mask, t->start))
        return INFINITY;
    return t->whole ? reference_ray(f, t->start, t->move)
                    : surface_cast_ray(f, &(exact_ray){.start = t->start, .move = t->move});
}

static size_t check_rays(const scene *sc, const trial *t)
{
    double times[MOST_SURFACES], first = INFINITY;
    size_t expected = 0, count;
    for (uint32_t k = 0; k < sc->soup.count; k++) {
        first = min_double(times[k] = ray_time(&sc->soup.surfaces[k], t), first);
        expected += times[k] <= 1;
    }
    NAME(hit) nearest = scene_cast(sc, t->start, t->move, 0, t->mask), hits[MOST_SURFACES];
    assert_int_equal(nearest.found, expected > 0);
    assert_true(!nearest.found || times[nearest.surface] == first);
    assert_near(nearest.fraction, fmin(first, 1), 1e-7);
    FOR_EACH_LEVEL (l, sc) {
        bool any;
        assert_ok(NAME(level_cast_ray_any)(l, t->start, t->move, &t->filter, &any));
        assert_int_equal(any, expected > 0);
        assert_ok(NAME(level_cast_ray_all)(l, t->start, t->move, &t->filter, hits, MOST_SURFACES,
                                           &count));
        assert_int_equal(count, expected);
        for (const NAME(hit) *hit = hits; hit < hits + count; hit++) {
            const surface *f = &sc->soup.surfaces[hit->surface];
            assert_near(hit->fraction, times[hit->surface], 1e-7);
            assert_true(hit->found && hit->tag == f->tag);
            assert_true(hit == hits || hit[-1].fraction < hit->fraction ||
                        (hit[-1].fraction == hit->fraction && hit[-1].surface < hit->surface));
            check_contact(f, t, hit->point, hit->weights, hit->normal);
        }
    }
    return expected;
}

TEST(nearest_any_and_all_rays_match_brute_force) { run_trials(check_rays, 500); }

static double solid_distance(const soup *s, vec point, uint32_t mask)
{
    double least = INFINITY;
    for (const surface *f = s->surfaces; f < s->surfaces + s->count; f++)
        if (f->flags == 0 && (f->category & mask))
            least = min_double(reference_distance(f, widen(point)), least);
    return least;
}

static size_t check_balls(const scene *sc, const trial *t)
{
    NAME(hit) hit = scene_cast(sc, t->start, t->move, t->radius, t->mask);
    double room = solid_distance(&sc->soup, t->start, t->mask), first = INFINITY;
    assert_int_equal(hit.started_inside, room < t->radius * (1 - 1e-12));
    const surface *surfaces = sc->soup.surfaces;
    if (hit.found)
        check_contact(&surfaces[hit.surface], t, hit.point, hit.weights, hit.normal);
    if (hit.started_inside) {
        assert_near(reference_distance(&surfaces[hit.surface], widen(t->start)), room,
                    1e-9 * t->at.scale);
        return 0;
    }
    uint32_t best = CAROM_NO_INDEX;
    for (uint32_t k = 0; k < sc->soup.count; k++) {
        double time = surface_sweep_ball(&surfaces[k], widen(t->start), widen(t->move), t->radius);
        if (time < first && time <= 1 && surface_blocks(&surfaces[k], t->mask, t->start, t->move)) {
            first = time;
            best = k;
        }
    }
    assert_true(hit.surface == best && hit.fraction == (float)fmin(first, 1));
    assert_true(solid_distance(&sc->soup, hit.safe_position, t->mask) >= t->radius * (1 - 1e-12));
    return hit.found;
}

TEST(balls_match_brute_force) { run_trials(check_balls, 250); }

static size_t check_nearest(const scene *sc, const trial *t)
{
    float range = t->mask == 3 ? INFINITY : 2 * t->radius;
    double least = INFINITY, tolerance = 1e-5 * t->at.scale;
    for (const surface *f = sc->soup.surfaces; f < sc->soup.surfaces + sc->soup.count; f++)
        if (surface_faces(f, t->mask, t->start))
            least = min_double(reference_distance(f, widen(t->start)), least);
    NAME(nearest) first, nearest;
    assert_ok(NAME(level_find_nearest)(sc->levels[0], t->start, range, &t->filter, &first));
    FOR_EACH_LEVEL (l, sc) {
        assert_ok(NAME(level_find_nearest)(l, t->start, range, &t->filter, &nearest));
        assert_memory_equal(&nearest.distance, &first.distance, sizeof first - sizeof(float));
    }
    if (!first.found) {
        assert_true(first.distance == range && least >= range * (1 - 1e-12));
        return 0;
    }
    const surface *f = &sc->soup.surfaces[first.surface];
    assert_true(first.distance <= range && first.tag == f->tag);
    assert_near(first.distance, least, tolerance);
    check_contact(f, t, first.point, first.weights, first.normal);
    assert_same_place(dvec_add_scaled(widen(first.point), widen(first.normal), first.distance),
                      widen(t->start), rounding_at(t->at));
    assert_true(vec_dot(first.normal, first.face_normal) > -1e-6);
    return 1;
}

TEST(nearest_points_match_brute_force) { run_trials(check_nearest, 200); }

static size_t check_survey(const scene *sc, const trial *t)
{
    double distances[MOST_SURFACES], least = 5 * t->radius;
    for (uint32_t k = 0; k < sc->soup.count; k++)
        least =
            fmin(distances[k] = reference_distance(&sc->soup.surfaces[k], widen(t->start)), least);
    survey seen = {0};
    FOR_EACH_LEVEL (l, sc) {
        uint32_t found[4 * MOST_SURFACES];
        bool listed[MOST_SURFACES] = {false};
        seen = tree_survey(&l->tree, t->start, t->radius, 5 * t->radius, found, COUNT_OF(found));
        assert_true(seen.clearance <= least && seen.clearance > least - 2e-3 * t->at.scale);
        for (size_t k = 0; k < seen.count; k++)
            listed[found[k]] = true;
        for (uint32_t k = 0; k < sc->soup.count; k++)
            assert_true(listed[k] ? distances[k] < t->radius + 2e-3 * t->at.scale
                                  : distances[k] > t->radius);
    }
    return seen.count;
}

TEST(surveys_list_what_is_in_reach_even_if_disabled) { run_trials(check_survey, 200); }

static bool is_there(const surface *f, uint32_t mask)
{
    return (f->category & mask) && !(f->flags & CAROM_SURFACE_DISABLED);
}

static size_t check_box(const scene *sc, const trial *t)
{
    vec end = vec_add(t->start, t->move);
    bounds box = {vec_min(t->start, end), vec_max(t->start, end)};
    uint32_t expected[MOST_SURFACES], found[MOST_SURFACES];
    size_t expected_count = 0, count;
    for (uint32_t k = 0; k < sc->soup.count; k++) {
        const surface *f = &sc->soup.surfaces[k];
        span s = touching_span(f, vec_scale(vec_add(box.min, box.max), 0.5f), vec_splat(0),
                               vec_scale(vec_subtract(box.max, box.min), 0.5f));
        bool touches = t->whole
                           ? s.from <= s.to
                           : bounds_overlap(surface_bounds(f), box) && !surface_passes_by(f, box);
        if (touches && is_there(f, t->mask))
            expected[expected_count++] = k;
    }
    FOR_EACH_LEVEL (l, sc) {
        assert_ok(NAME(level_query_box)(l, box, &t->filter, found, MOST_SURFACES, &count));
        assert_int_equal(count, expected_count);
        assert_memory_equal(found, expected, count * sizeof *found);
    }
    return expected_count;
}

TEST(boxes_list_exactly_what_they_touch) { run_trials(check_box, 120); }

static void note_offer(void *context, uint32_t index, const surface *f, double *limit)
{
    assert_true(f->tag == 7 * index + 1 && !(f->flags & CAROM_SURFACE_DISABLED));
    ((bool *)context)[index] = true;
    *limit = min_double(*limit, 2);
}

/// The box is given once as it is, and once as a smaller one rounded to enclose it.
static size_t check_visit(const scene *sc, const trial *t)
{
    vec half = vec_splat(t->radius), core = half;
    core.x = 0;
    bool touched[MOST_SURFACES];
    size_t count = 0;
    for (uint32_t k = 0; k < sc->soup.count; k++) {
        span s = touching_span(&sc->soup.surfaces[k], t->start, t->move, half);
        touched[k] =
            fmax(s.from, 0) <= fmin(s.to, 2) && is_there(&sc->soup.surfaces[k], UINT32_MAX);
        count += touched[k];
    }
    FOR_EACH_LEVEL (l, sc) {
        bool sharp[MOST_SURFACES] = {false}, rounded[MOST_SURFACES] = {false};
        level_visit(l, t->start, t->move, half, 0, INFINITY, note_offer, sharp);
        level_visit(l, t->start, t->move, core, t->radius, 2, note_offer, rounded);
        for (uint32_t k = 0; k < sc->soup.count; k++)
            assert_true(!touched[k] || (sharp[k] && rounded[k]));
    }
    return count;
}

TEST(visits_offer_whatever_a_moving_box_touches) { run_trials(check_visit, 120); }

TEST(switching_surfaces_gives_the_level_that_was_built_so)
{
    rng r = {2};
    scene switched = scene_of(random_soup(&r, 200, false, placings[0]));
    soup *s = &switched.soup;
    for (int round = 0; round < 5; round++) {
        uint32_t chosen[60];
        for (size_t k = 0; k < COUNT_OF(chosen); k++) {
            uint32_t *flags = &s->surfaces[chosen[k] = random_below(&r, s->count)].flags;
            *flags = (*flags & CAROM_SURFACE_ONE_WAY) | (round % 2 ? 0 : CAROM_SURFACE_DISABLED);
        }
        FOR_EACH_LEVEL (l, &switched) {
            assert_ok(NAME(level_set_enabled)(l, chosen, COUNT_OF(chosen), round % 2));
            const uint32_t one_bad[] = {chosen[0], s->count};
            assert_int_equal(NAME(level_set_enabled)(l, one_bad, 2, round % 2 == 0),
                             CAROM_ERROR_BAD_INDEX);
            for (uint32_t k = 0; k < s->count; k++)
                assert_int_equal(level_surface(l, k).flags, s->surfaces[k].flags);
        }
        for (int k = 0; k < 50; k++) {
            trial t = random_trial(&r, s, false, placings[0]);
            NAME(hit) hit = scene_cast(&switched, t.start, t.move, k % 2 ? t.radius : 0, t.mask);
            assert_true(!hit.found || is_there(&s->surfaces[hit.surface], t.mask));
            check_rays(&switched, &t);
        }
    }
    scene_free(&switched);
}

static void run_backwards(void *context, carom_task *task, void *task_context, uint32_t count)
{
    *(uint32_t *)context = count;
    while (count-- > 0)
        task(task_context, count);
}

static void check_batches(const scene *sc, rng *r, bool whole, placing at)
{
    enum { COUNT = 1100 };
    static vec starts[COUNT], moves[COUNT];
    static float radii[COUNT];
    static NAME(hit) balls[COUNT], rays[COUNT];
    for (size_t k = 0; k < COUNT; k++) {
        trial t = random_trial(r, &sc->soup, whole, at);
        starts[k] = t.start;
        moves[k] = t.move;
        radii[k] = k % 5 ? t.radius : 0;
    }
    const carom_filter filter = {1, 1};
    const carom_threads three = {.count = 3};
    FOR_EACH_LEVEL (l, sc) {
        uint32_t tasks = 0;
        const carom_threads own = {.count = 2, .parallel_for = run_backwards, .context = &tasks};
        memset(balls, 0, sizeof balls);
        memset(rays, 0, sizeof rays);
        assert_ok(NAME(level_cast_balls)(l, starts, moves, radii, COUNT, &filter, &three, balls));
        assert_ok(NAME(level_cast_rays)(l, starts, moves, COUNT, &filter, &own, rays));
        assert_true(tasks > 1);

        // A batch that is refused leaves those hits as they are.
        radii[COUNT - 1] = -radii[COUNT - 1];
        assert_int_equal(NAME(level_cast_balls)(l, moves, starts, radii, COUNT, NULL, NULL, balls),
                         CAROM_ERROR_BAD_RADIUS);
        radii[COUNT - 1] = -radii[COUNT - 1];
        for (size_t k = 0; k < COUNT; k++) {
            NAME(hit) hit;
            assert_ok(NAME(level_cast_ball)(l, starts[k], moves[k], radii[k], &filter, &hit));
            assert_same_hit(&balls[k], &hit);
            assert_ok(NAME(level_cast_ray)(l, starts[k], moves[k], &filter, &hit));
            assert_same_hit(&rays[k], &hit);
        }
    }
}

TEST(batches_give_what_single_casts_do_on_any_threads)
{
    rng r = {3};
    for (int whole = 0; whole < 2; whole++) {
        placing at = placings[whole ? 0 : 3];
        scene sc = scene_of(random_soup(&r, 200, whole, at));
        check_batches(&sc, &r, whole, at);
        scene_free(&sc);
    }
}

/// Surface k stands across the x axis at `count - k`.
static soup fence(uint32_t count)
{
    soup s = {calloc(count, sizeof(surface)), count, CAROM_LEVEL_OPEN};
    for (uint32_t i = 0; i < count; i++) {
        s.surfaces[i].category = 1;
        FOR_EACH_AXIS (k) {
            s.surfaces[i].corners[k] = vec_splat(-1);
            AXES(s.surfaces[i].corners[k])[k] = 5;
            s.surfaces[i].corners[k].x = (float)(count - i);
        }
    }
    return s;
}

static carom_status list_long(const level *l, uint32_t length)
{
    const bounds everything = {vec_splat(-INFINITY), vec_splat(INFINITY)};
    const carom_threads two = {.count = 2};
    const vec start = {.x = 0}, move = {.x = 1024};
    static const vec zeros[1024]; // Enough to call for a pool.
    static NAME(hit) hits[COUNT_OF(zeros)];
    uint32_t found[3];
    size_t hit_count, count;
    TRY(NAME(level_cast_rays)(l, zeros, zeros, COUNT_OF(zeros), NULL, &two, hits));
    TRY(NAME(level_cast_ray_all)(l, start, move, NULL, hits, 3, &hit_count));
    TRY(NAME(level_query_box)(l, everything, NULL, found, 3, &count));
    assert_true(hit_count == length && count == length);
    for (uint32_t k = 0; k < 3; k++) {
        assert_true(found[k] == k && hits[k].surface == length - 1 - k);
        assert_true(hits[k].safe_position.x < (float)k + 1 && hits[k].safe_position.x > k + 0.999);
    }
    return CAROM_OK;
}

TEST(a_short_batch_starts_no_pool)
{
    soup s = fence(3);
    allocation_log log = {0};
    carom_level_def def = carom_level_def_default();
    def.allocator = logged_allocator(&log);
    level *l = NULL;
    assert_ok(try_to_build_soup(&s, def, &l));
    log.fail_at = log.calls + 1;
    const vec start = {.x = 0}, move = {.x = 1024};
    NAME(hit) hit;
    assert_ok(NAME(level_cast_rays)(l, &start, &move, 1, NULL, &(carom_threads){.count = 8}, &hit));
    assert_true(hit.found);
    NAME(level_destroy)(l);
    free(s.surfaces);
}

TEST(long_lists_are_counted_whole_and_each_failed_allocation_is_reported)
{
    soup s = fence(700);
    allocation_log log = {0};
    do {
        log = (allocation_log){.fail_at = log.fail_at + 1};
        carom_level_def def = carom_level_def_default();
        def.allocator = logged_allocator(&log);
        level *l = NULL;
        carom_status status = try_to_build_soup(&s, def, &l);
        status = status == CAROM_OK ? list_long(l, s.count) : status;
        assert_int_equal(status, allocation_failed(&log) ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
        assert_int_equal(log.live_bytes, l != NULL ? NAME(level_get_stats)(l)->bytes : 0);
        NAME(level_destroy)(l);
        assert_int_equal(log.live_bytes, 0);
    } while (allocation_failed(&log));
    assert_true(log.calls > 15);
    free(s.surfaces);
}

TEST(empty_level_finds_nothing_and_refuses_bad_queries_by_cause)
{
    level *l;
    assert_ok(NAME(level_create)(NULL, NULL, 0, NULL, 0, &l));
    const vec fine = vec_splat(1), lost = vec_splat(NAN), origin = vec_splat(0);
    const carom_threads crowd = {.count = 257};
    NAME(hit) hit;
    NAME(nearest) nearest;
    size_t hit_count, count;
    bool any;
    assert_ok(NAME(level_cast_ball)(l, origin, fine, 1, NULL, &hit));
    assert_ok(NAME(level_cast_ray_any)(l, origin, fine, NULL, &any));
    assert_ok(NAME(level_cast_ray_all)(l, origin, fine, NULL, NULL, 0, &hit_count));
    assert_ok(NAME(level_query_box)(l, (bounds){origin, fine}, NULL, NULL, 0, &count));
    assert_ok(NAME(level_find_nearest)(l, fine, INFINITY, NULL, &nearest));
    assert_false(hit.found || any || hit_count > 0 || count > 0 || nearest.found);
    const carom_status outcomes[][2] = {
        {NAME(level_cast_rays)(l, NULL, NULL, 0, NULL, NULL, NULL), CAROM_OK},
        {NAME(level_cast_rays)(l, &fine, NULL, 1, NULL, NULL, &hit), CAROM_ERROR_NULL},
        {NAME(level_cast_rays)(l, &fine, &lost, 1, NULL, NULL, &hit), CAROM_ERROR_NOT_FINITE},
        {NAME(level_cast_rays)(l, &fine, &fine, 1, NULL, &crowd, &hit), CAROM_ERROR_BAD_DEF},
        {NAME(level_cast_rays)(l, &fine, &fine, SIZE_MAX, NULL, NULL, &hit), CAROM_ERROR_TOO_MANY},
        {NAME(level_cast_ray_any)(l, fine, lost, NULL, &any), CAROM_ERROR_NOT_FINITE},
        {NAME(level_cast_ray_any)(l, fine, fine, NULL, NULL), CAROM_ERROR_NULL},
        {NAME(level_cast_ray_all)(l, lost, fine, NULL, NULL, 0, &count), CAROM_ERROR_NOT_FINITE},
        {NAME(level_cast_ray_all)(l, fine, fine, NULL, NULL, 1, &count), CAROM_ERROR_NULL},
        {NAME(level_query_box)(l, (bounds){fine, origin}, NULL, NULL, 0, &count),
         CAROM_ERROR_BAD_BOUNDS},
        {NAME(level_find_nearest)(l, fine, -1, NULL, &nearest), CAROM_ERROR_BAD_RADIUS},
        {NAME(level_find_nearest)(l, fine, NAN, NULL, &nearest), CAROM_ERROR_NOT_FINITE},
        {NAME(level_set_enabled)(l, NULL, 1, true), CAROM_ERROR_NULL},
    };
    for (size_t k = 0; k < COUNT_OF(outcomes); k++)
        assert_int_equal(outcomes[k][0], outcomes[k][1]);
    NAME(level_destroy)(l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_any_and_all_rays_match_brute_force),
        cmocka_unit_test(balls_match_brute_force),
        cmocka_unit_test(nearest_points_match_brute_force),
        cmocka_unit_test(surveys_list_what_is_in_reach_even_if_disabled),
        cmocka_unit_test(boxes_list_exactly_what_they_touch),
        cmocka_unit_test(visits_offer_whatever_a_moving_box_touches),
        cmocka_unit_test(switching_surfaces_gives_the_level_that_was_built_so),
        cmocka_unit_test(batches_give_what_single_casts_do_on_any_threads),
        cmocka_unit_test(a_short_batch_starts_no_pool),
        cmocka_unit_test(long_lists_are_counted_whole_and_each_failed_allocation_is_reported),
        cmocka_unit_test(empty_level_finds_nothing_and_refuses_bad_queries_by_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
