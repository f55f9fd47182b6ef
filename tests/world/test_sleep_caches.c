// A seeded run in which piles keep falling asleep and being disturbed.
#include "shapes.h"

enum { SAGA_BODIES = 60, SAGA_STEPS = 700 };

typedef enum { PLAINLY, COPYING, WITH_BYSTANDERS } twist;

typedef struct {
    uint64_t state, seen, sleeps, wakes;
} outcome;

static body_def saga_body(rng *random)
{
    vec place = xy(random_between(random, -18, 18), random_between(random, 0.6f, 3));
    body_def def = ball(place, xy(0, 0), 0.5f);
    def.restitution = 0.2f;
    def.friction = 0.8f;
    def.damping = 2;
    def.reports_contacts = random_below(random, 4) == 0;
    def.gravity_scale = random_below(random, 10) == 0 ? 0 : 1;
    if (random_below(random, 2))
        def.shape = NAME(box)(vec_splat(0.45f));
    if (random_below(random, 6) == 0)
        def.kind = random_below(random, 2) ? CAROM_BODY_STATIC : CAROM_BODY_KINEMATIC;
    def.is_sensor = def.kind != CAROM_BODY_DYNAMIC && random_below(random, 3) == 0;
    return def;
}

static void meddle(test_world *w, carom_body *id, rng *random)
{
    body_def def = saga_body(random);
    vec push = vec_scale(random_direction(random), random_below(random, 4) ? 3 : 200);
    vec place;
    assert_ok(NAME(world_get_position)(w, *id, &place));
    carom_status status;
    switch (random_below(random, 5)) {
    case 0:
        assert_ok(NAME(world_remove_body)(w, *id));
        status = NAME(world_add_body)(w, &def, id);
        break;
    case 1:
        status = NAME(world_set_body)(w, *id, &def);
        break;
    case 2:
        status = NAME(world_move_body)(w, *id, vec_add(place, xy(0.3, 0.1)));
        break;
    default:
        status = NAME(world_apply_impulse)(w, *id, push);
    }
    assert_true(status == CAROM_OK || status == CAROM_ERROR_STATIC_BODY);
}

static void observe(const test_world *w, const carom_body *ids, bool *was_asleep, outcome *out)
{
    out->state = scramble(out->state + NAME(world_hash)(w));
    for (size_t i = 0; i < SAGA_BODIES; i++) {
        vec place;
        bool asleep;
        assert_ok(NAME(world_get_position)(w, ids[i], &place));
        assert_ok(NAME(world_is_asleep)(w, ids[i], &asleep));
        out->seen = scramble(out->seen + float_bits(place.x) + 3ull * float_bits(place.y) + asleep);
        out->sleeps += asleep && !was_asleep[i];
        out->wakes += !asleep && was_asleep[i];
        was_asleep[i] = asleep;
    }
    const event_report *events;
    size_t count;
    assert_ok(NAME(world_get_events)(w, &events, &count));
    for (size_t k = 0; k < count; k++)
        out->seen = scramble(out->seen + events[k].kind + float_bits(events[k].time));
}

static outcome play_saga(carom_world_def def, twist how)
{
    room r = box_room(-20, 0, 20, 10, 0.7f);
    test_world *w;
    assert_ok(NAME(world_create)(&def, r.level, &w));
    assert_ok(NAME(world_set_gravity)(w, xy(0, -40)));
    rng random = {5}, other = {6};
    carom_body ids[SAGA_BODIES], bystander;
    for (size_t i = 0; i < SAGA_BODIES; i++) {
        body_def own = saga_body(&random), idler = saga_body(&other);
        idler.filter = (carom_filter){0, 0};
        idler.gravity_scale = 0;
        if (how == WITH_BYSTANDERS)
            assert_ok(NAME(world_add_body)(w, &idler, &bystander));
        assert_ok(NAME(world_add_body)(w, &own, &ids[i]));
    }
    outcome out = {0};
    bool was_asleep[SAGA_BODIES] = {false};
    for (int step = 0; step < SAGA_STEPS; step++) {
        if (random_below(&random, 6) == 0)
            meddle(w, &ids[random_below(&random, SAGA_BODIES)], &random);
        if (how == WITH_BYSTANDERS)
            assert_ok(NAME(world_set_position)(w, bystander, saga_body(&other).position));
        if (how == COPYING) {
            test_world *copy;
            assert_ok(NAME(world_copy)(w, &copy));
            NAME(world_destroy)(w);
            w = copy;
        }
        assert_ok(NAME(world_step)(w, 1.0f / 32));
        observe(w, ids, was_asleep, &out);
    }
    NAME(world_destroy)(w);
    NAME(level_destroy)(r.level);
    return out;
}

TEST(sleep_depends_on_no_cache_and_no_bystander)
{
    carom_world_def def = carom_world_def_default();
    outcome usual = play_saga(def, PLAINLY), copied = play_saga(def, COPYING);
    assert_true(usual.sleeps > 150 && usual.wakes > 100);
    assert_memory_equal(&copied, &usual, sizeof usual);
    assert_true(play_saga(def, WITH_BYSTANDERS).seen == usual.seen);
    def.simd = CAROM_SIMD_SCALAR;
    def.broad = CAROM_BROAD_AXES;
    def.threads.count = 3;
    assert_true(play_saga(def, PLAINLY).state == usual.state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleep_depends_on_no_cache_and_no_bystander),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
