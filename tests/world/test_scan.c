// How much of a large world a query looks at.
#include "support/test.h"
#include "world/scan.h"

enum { CROWD = 20000 };

static const vec afar = {.x = -500};

static int make_crowd(void **state)
{
    world *w;
    assert_ok(NAME(world_create)(NULL, NULL, &w));
    rng random = {7};
    for (int k = 0; k < CROWD; k++) {
        body_def def = NAME(body_def_default)();
        FOR_EACH_AXIS (axis)
            AXES(def.position)[axis] = random_between(&random, -200, 200);
        assert_ok(NAME(world_add_body)(w, &def, NULL));
    }
    *state = w;
    return 0;
}

static int destroy_crowd(void **state)
{
    NAME(world_destroy)(*state);
    return 0;
}

static void count_and_close_in(void *context, const world_part *part, double *range)
{
    ++*(int *)context;
    *range = fmin(*range, dvec_length(dvec_subtract(part->owner.origin, widen(afar))));
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void count_member(void *context, uint32_t number, double *limit)
{
    (void)number;
    (void)limit;
    ++*(int *)context;
}

TEST(a_search_for_the_nearest_from_afar_looks_only_at_the_edge_of_a_crowd)
{
    int offers = 0;
    carom_query_def query = carom_query_def_default();
    scan_nearest(*state, &query, afar, &(double){INFINITY}, count_and_close_in, &offers);
    assert_in_range(offers, 1, CROWD / 5);
}

TEST(a_ray_from_corner_to_corner_looks_only_along_its_way)
{
    const world *w = *state;
    int offers = 0;
    vec corner = vec_splat(-200);
    index_visit(&w->moving.index, (bounds){corner, corner}, widen(vec_splat(400)), &(double){1},
                count_member, &offers);
    assert_in_range(offers, 1, CROWD / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_for_the_nearest_from_afar_looks_only_at_the_edge_of_a_crowd),
        cmocka_unit_test(a_ray_from_corner_to_corner_looks_only_along_its_way),
    };
    return cmocka_run_group_tests(tests, make_crowd, destroy_crowd);
}
