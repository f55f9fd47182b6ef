// What falls asleep, what wakes, and what must not notice.
#include "shapes.h"
#include "support/failing_allocator.h"

static const float tick = 1.0f / 64;

static bool sleeps(const crowd *c, size_t i)
{
    bool asleep;
    assert_ok(NAME(world_is_asleep)(c->world, c->ids[i], &asleep));
    return asleep;
}

static size_t sleepers(const crowd *c) { return NAME(world_get_stats)(c->world)->sleeping_bodies; }

static void step_until_asleep(crowd *c, size_t count)
{
    for (int k = 0; k < 2000 && sleepers(c) < count; k++)
        crowd_step(c, 1, tick);
    assert_int_equal(sleepers(c), count);
}

static body_def crate(double x, double y, double scale)
{
    body_def def = block((x - 0.5) * scale, y * scale, (x + 0.5) * scale, (y + 1) * scale,
                         (float)(0.5 * scale), CAROM_BODY_DYNAMIC);
    def.restitution = 0;
    def.friction = 0.5f;
    return def;
}

enum { BOTTOM, MIDDLE, TOP, SHELF, FAR, FAR_SHELF };

/// A stack of three on one shelf, and a lone crate on another.
static crowd *shelves(const carom_world_def *def, carom_body_kind kind, double scale)
{
    crowd *c = crowd_create(def, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10 * scale)));
    for (int k = 0; k < 3; k++)
        crowd_add(c, crate(0, 1.01 * k + 0.01, scale));
    crowd_add(c, block(-2 * scale, -scale, 2 * scale, 0, (float)(2 * scale), kind));
    crowd_add(c, crate(10, 0.01, scale));
    crowd_add(c, block(8 * scale, -scale, 12 * scale, 0, (float)(2 * scale), kind));
    return c;
}

static crowd *sleeping_shelves(carom_body_kind kind)
{
    crowd *c = shelves(NULL, kind, 1);
    step_until_asleep(c, 4);
    return c;
}

TEST(a_stack_sleeps_where_it_stands_and_costs_no_contacts)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    vec top = c->defs[TOP].position;
    assert_near(top.y, 2.5, 0.02);
    crowd_step(c, 50, tick);
    assert_vec_near(c->defs[TOP].position, top, 0);
    assert_near(crowd_top_speed(c), 0, 0);
    const carom_world_stats *stats = NAME(world_get_stats)(c->world);
    assert_true(stats->contacts == 0 && stats->candidates == 0 && stats->sleeping_bodies == 4);
    assert_true(sleeps(c, TOP) && !sleeps(c, SHELF));
    crowd_destroy(c);
}

static int steps_to_sleep(double scale)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, scale);
    int steps = 0;
    for (; steps < 500 && sleepers(c) < 4; steps++)
        crowd_step(c, 1, tick);
    crowd_destroy(c);
    return steps;
}

TEST(sleep_comes_at_the_same_time_at_any_scale)
{
    int steps = steps_to_sleep(1);
    assert_in_range(steps, 43, 100); // No sooner than 3 sqrt(girth / gravity).
    assert_int_equal(steps_to_sleep(0x1p-14), steps);
    assert_int_equal(steps_to_sleep(0x1p14), steps);
}

TEST(a_pile_wakes_with_its_load)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    vec top = c->defs[TOP].position;
    assert_ok(NAME(world_wake_body)(c->world, c->ids[MIDDLE]));
    assert_true(!sleeps(c, BOTTOM) && !sleeps(c, TOP) && sleeps(c, FAR));
    for (int k = 0; k < 40; k++) {
        crowd_step(c, 1, tick);
        assert_int_equal(sleepers(c), 1);
        assert_vec_near(c->defs[TOP].position, top, 1e-5);
    }
    step_until_asleep(c, 4);
    crowd_destroy(c);
}

enum { WAYS_TO_DROP = 7 };

static void take_away(crowd *c, size_t i, int way)
{
    body_def def = c->defs[i];
    switch (way) {
    case 0:
        assert_ok(NAME(world_remove_body)(c->world, c->ids[i]));
        return;
    case 1:
        assert_ok(NAME(world_set_position)(c->world, c->ids[i], xy(-50, 0)));
        return;
    case 2:
        def.shape = NAME(ball)(0.01f);
        break;
    case 3:
        def.filter.mask = 0;
        break;
    case 4:
        def.is_sensor = true;
        break;
    case 5:
        def.kind = CAROM_BODY_KINEMATIC;
        def.velocity = xy(-500, 0);
        break;
    default:
        def.response = CAROM_RESPONSE_PASS;
    }
    assert_ok(NAME(world_set_body)(c->world, c->ids[i], &def));
}

TEST(a_stack_falls_when_its_support_goes_and_no_other_wakes)
{
    for (int way = 0; way < 3 * WAYS_TO_DROP; way++) {
        crowd *c = sleeping_shelves(way % 3 == 0 ? CAROM_BODY_KINEMATIC : CAROM_BODY_STATIC);
        take_away(c, way % 3 == 2 ? BOTTOM : SHELF, way / 3);
        crowd_step(c, 1, tick);
        assert_true(!sleeps(c, TOP) && sleeps(c, FAR));
        crowd_step(c, 20, tick);
        assert_true(c->defs[TOP].position.y < 2.2 && sleeps(c, FAR));
        crowd_destroy(c);
    }
}

TEST(a_body_falls_through_a_disabled_surface)
{
    test_level *floor = flat_level(false, 20, 2, 0);
    crowd *c = crowd_create(NULL, floor);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    crowd_add(c, crate(-10, 0.01, 1));
    crowd_add(c, crate(10, 0.01, 1));
    step_until_asleep(c, 2);
    assert_ok(NAME(level_set_enabled)(floor, (uint32_t[]){0, 1}, DIM - 1, false));
    crowd_step(c, 32, tick);
    assert_near(c->defs[0].velocity.y, -5, 1e-4);
    assert_true(sleeps(c, 1));
    crowd_destroy(c);
    NAME(level_destroy)(floor);
}

/// Forces are not kept from steps that are far shorter than the last long one.
TEST(a_crate_that_is_stacked_just_after_a_long_step_falls_when_its_support_goes)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    size_t upper = crowd_add(c, crate(11.2, 0.01, 1));
    crowd_step(c, 20, tick);
    crowd_step(c, 1, 16 * tick);
    assert_ok(NAME(world_set_position)(c->world, c->ids[upper], xy(10, 1.5)));
    step_until_asleep(c, 5);
    assert_ok(NAME(world_remove_body)(c->world, c->ids[FAR]));
    crowd_step(c, 64, tick);
    assert_near(c->defs[upper].position.y, 0.5, 0.01);
    crowd_destroy(c);
}

static double farthest_stray(crowd *c, int steps)
{
    vec starts[MAX_CROWD] = {0};
    for (size_t i = 0; i < c->count; i++)
        starts[i] = c->defs[i].position;
    double farthest = 0;
    while (steps-- > 0) {
        crowd_step(c, 1, tick);
        for (size_t i = 0; i < c->count; i++)
            farthest = fmax(farthest, vec_length(vec_subtract(c->defs[i].position, starts[i])));
    }
    return farthest;
}

/// In a shaft this narrow the solver leaves some balls with a speed that takes them nowhere.
TEST(wedged_bodies_that_tremble_fall_asleep)
{
    room r = box_room(0, 0, 1.7, 20, 0.51f);
    int trembling = 0;
    for (uint64_t seed = 1; seed < 40; seed++) {
        crowd *c = crowd_create(NULL, r.level);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -200)));
        rng random = {seed};
        while (c->count < 8) {
            vec place = xy(random_between(&random, 0.5, 1.2), (double)c->count + 0.5);
            body_def def = ball(place, xy(0, 0), random_between(&random, 0.3, 0.5));
            def.restitution = 0;
            crowd_add(c, def);
        }
        assert_ok(NAME(world_allow_sleep)(c->world, false));
        crowd_step(c, 200, tick);
        if (farthest_stray(c, 20) < 1e-3 && crowd_top_speed(c) > 0.3) {
            trembling++;
            assert_ok(NAME(world_allow_sleep)(c->world, true));
            crowd_step(c, 100, tick);
            assert_int_equal(sleepers(c), 8);
        }
        crowd_destroy(c);
    }
    assert_true(trembling > 0);
    NAME(level_destroy)(r.level);
}

/// Whether a plank falls asleep under some stacks of four crates, and some crates that slide on it.
static bool laden_plank_sleeps(int stacks, int sliders, double speed)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    crowd_add(c, block(-9, -2, 1.1 * stacks, -1, 1, CAROM_BODY_STATIC));
    body_def plank = block(-9, -1, 1.1 * stacks, 0, 1, CAROM_BODY_DYNAMIC);
    plank.restitution = 0;
    plank.mass = 4 * (float)stacks;
    crowd_add(c, plank);
    for (int k = 0; k < sliders; k++) {
        body_def slider = crate(-2 - 2 * k, 0, 1);
        slider.friction = 0;
        slider.velocity = xy(-speed, 0);
        crowd_add(c, slider);
    }
    for (int stack = 0; stack < stacks; stack++)
        for (int height = 0; height < 4; height++) {
            body_def def = crate(1.1 * stack, height, 1);
            assert_ok(NAME(world_add_body)(c->world, &def, NULL));
        }
    crowd_step(c, 200, tick);
    bool is_asleep = sleeps(c, 1);
    crowd_destroy(c);
    return is_asleep;
}

TEST(a_large_island_does_not_wait_for_a_rare_body_that_creeps)
{
    assert_true(laden_plank_sleeps(256, 1, 0.04));
    assert_false(laden_plank_sleeps(256, 2, 0.04));
    assert_false(laden_plank_sleeps(256, 1, 0.1));
    assert_false(laden_plank_sleeps(5, 1, 0.04));
}

TEST(a_gentle_nudge_is_not_stopped_whenever_it_comes)
{
    for (int delay = 0; delay < 8; delay++) {
        crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
        c->defs[FAR].friction = 0;
        assert_ok(NAME(world_set_body)(c->world, c->ids[FAR], &c->defs[FAR]));
        body_def cue = ball(xy(8.99, 0.75), xy(0.25, 0), 0.5f);
        cue.gravity_scale = 0;
        cue.response = CAROM_RESPONSE_REMOVE;
        crowd_step(c, 200 + delay, tick);
        crowd_add(c, cue);
        crowd_step(c, 40, tick);
        assert_near(c->defs[FAR].velocity.x, 0.125, 1e-3);
        crowd_destroy(c);
    }
}

TEST(a_lift_carries_a_sleeper_however_slowly_it_starts)
{
    for (int by_errand = 0; by_errand < 2; by_errand++) {
        crowd *c = sleeping_shelves(CAROM_BODY_KINEMATIC);
        for (int k = 1; k <= 200; k++) {
            assert_ok(by_errand
                          ? NAME(world_move_body)(c->world, c->ids[SHELF], xy(0, -0.5 - k * 1e-4))
                          : NAME(world_set_velocity)(c->world, c->ids[SHELF], xy(0, -64e-4)));
            crowd_step(c, 1, tick);
            assert_int_equal(sleepers(c), 1);
        }
        assert_near(c->defs[BOTTOM].position.y, 0.48, 1e-3);
        crowd_destroy(c);
    }
}

TEST(a_kinematic_body_strikes_a_sleeper_at_any_speed)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    body_def ram = block(-101, 2.1, -100, 2.9, 1, CAROM_BODY_KINEMATIC);
    ram.velocity = xy(200 / tick, 0);
    size_t i = crowd_add(c, ram);
    crowd_step(c, 1, tick);
    assert_true(c->defs[TOP].position.x > c->defs[i].position.x && sleeps(c, FAR));
    crowd_destroy(c);
}

TEST(a_body_put_into_a_sleeper_pushes_it_out)
{
    for (carom_body_kind kind = 0; kind <= CAROM_BODY_KINEMATIC; kind++) {
        crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
        crowd_add(c, block(9, 0.01, 9.8, 1, 1, kind));
        crowd_step(c, 10, tick);
        assert_true(c->defs[FAR].position.x > 10.1 && sleeps(c, TOP));
        crowd_destroy(c);
    }
}

TEST(the_callers_changes_wake_a_body)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    assert_int_equal(sleepers(c), 4);
    assert_ok(NAME(world_apply_impulse)(c->world, c->ids[FAR], xy(0, 1)));
    crowd_step(c, 1, tick);
    assert_near(c->defs[FAR].velocity.y, 1 - 10 * tick, 1e-6);
    step_until_asleep(c, 4);
    assert_ok(NAME(world_move_body)(c->world, c->ids[FAR], xy(10, 2)));
    crowd_step(c, 1, tick);
    assert_near(c->defs[FAR].position.y, 2, 0.01);
    step_until_asleep(c, 4);
    assert_ok(NAME(world_set_bounds)(c->world, &(bounds){vec_splat(-5), vec_splat(5)}));
    crowd_step(c, 1, tick);
    assert_true(departures_of(c, 1)->body == c->ids[FAR] && sleepers(c) == 3);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, 8)));
    crowd_step(c, 1, 0.125f);
    assert_near(c->defs[TOP].velocity.y, 1, 0.05); // The springs let go too.
    crowd_destroy(c);
}

TEST(sleep_can_be_forbidden_to_a_world_or_a_body)
{
    carom_world_def def = carom_world_def_default();
    def.allow_sleep = false;
    crowd *c = shelves(&def, CAROM_BODY_STATIC, 1);
    crowd_step(c, 150, tick);
    assert_int_equal(sleepers(c), 0);
    assert_ok(NAME(world_allow_sleep)(c->world, true));
    step_until_asleep(c, 4);
    c->defs[TOP].never_sleeps = true;
    assert_ok(NAME(world_set_body)(c->world, c->ids[TOP], &c->defs[TOP]));
    crowd_step(c, 150, tick);
    assert_true(c->defs[TOP].never_sleeps && !sleeps(c, BOTTOM) && sleepers(c) == 1);
    assert_ok(NAME(world_allow_sleep)(c->world, false));
    assert_int_equal(sleepers(c), 0);

    bool asleep;
    assert_int_equal(NAME(world_allow_sleep)(NULL, true), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_is_asleep)(c->world, c->ids[0], NULL), CAROM_ERROR_NULL);
    assert_int_equal(NAME(world_is_asleep)(c->world, 0, &asleep), CAROM_ERROR_STALE_ID);
    assert_int_equal(NAME(world_wake_body)(c->world, 0), CAROM_ERROR_STALE_ID);
    crowd_destroy(c);
}

TEST(slow_free_flight_is_not_stopped)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -1e-6)));
    body_def drifter = ball(xy(0, 0), xy(1e-7, 0), 1), sinker = ball(xy(5, 0), xy(0, 0), 1);
    drifter.gravity_scale = 0;
    sinker.damping = 1;
    crowd_add(c, drifter);
    crowd_add(c, sinker);
    crowd_step(c, 1000, 10);
    assert_int_equal(sleepers(c), 0);
    assert_near(c->defs[0].position.x, 1e-3, 1e-7);
    assert_near(c->defs[1].position.y, -1e-2 * 11, 1e-2);
    crowd_destroy(c);
}

TEST(a_gentle_slide_is_not_stopped_however_short_the_steps)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    c->defs[FAR].friction = 0;
    assert_ok(NAME(world_set_body)(c->world, c->ids[FAR], &c->defs[FAR]));
    assert_ok(NAME(world_set_gravity)(c->world, xy(0.1, -10)));
    crowd_step(c, 2000, 1e-3f);
    assert_near(c->defs[FAR].velocity.x, 0.2, 1e-3);
    assert_true(sleeps(c, TOP));
    crowd_destroy(c);
}

TEST(damping_brings_sleep_near_where_it_would_bring_rest)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def def = ball(xy(0, 0), xy(8, 0), 0.5f);
    def.damping = 2;
    crowd_add(c, def);
    step_until_asleep(c, 1);
    assert_near(c->defs[0].position.x, 4, 0.01);
    crowd_destroy(c);
}

/// A row of balls at rest, the first of which is struck once they could be asleep.
static crowd *struck_row(bool allow_sleep, float restitution, double gap, float speed)
{
    carom_world_def def = carom_world_def_default();
    def.allow_sleep = allow_sleep;
    crowd *c = crowd_create(&def, NULL);
    body_def own = ball(xy(0, 0), xy(0, 0), 0.5f);
    own.restitution = restitution;
    for (int k = 0; k < 20; k++) {
        own.position.x = (float)(k * (1 + gap));
        crowd_add(c, own);
    }
    crowd_step(c, 20, tick);
    assert_int_equal(sleepers(c), allow_sleep ? 20 : 0);
    own.position.x = -1.03f;
    own.velocity.x = speed;
    crowd_add(c, own);
    crowd_step(c, 40, tick);
    return c;
}

TEST(momentum_passes_through_sleepers_as_through_others)
{
    const float speeds[] = {0.1f, 5, 5000};
    for (int k = 0; k < 12; k++) {
        float restitution = k % 2 ? 1 : 0.5f, speed = speeds[k / 4];
        crowd *woken = struck_row(true, restitution, k & 2 ? 0.001 : 0, speed);
        crowd *awake = struck_row(false, restitution, k & 2 ? 0.001 : 0, speed);
        double momentum = 0, awake_momentum = 0;
        for (size_t i = 0; i < woken->count; i++) {
            momentum += woken->defs[i].velocity.x;
            awake_momentum += awake->defs[i].velocity.x;
            assert_vec_near(woken->defs[i].velocity, awake->defs[i].velocity, 0.02 * speed);
        }
        assert_near(momentum, speed, fmax(fabs(awake_momentum - speed), 1e-5 * speed) * 1.01);
        crowd_destroy(woken);
        crowd_destroy(awake);
    }
}

TEST(a_near_miss_wakes_nothing)
{
    crowd *c = sleeping_shelves(CAROM_BODY_STATIC);
    body_def passer = ball(xy(-5, c->defs[TOP].position.y + 1.002), xy(5, 0), 0.5f);
    passer.restitution = passer.gravity_scale = 0;
    crowd_add(c, passer);
    passer.position.y = 1;
    passer.filter.mask = 0;
    crowd_add(c, passer);
    for (int k = 0; k < 128; k++) {
        crowd_step(c, 1, tick);
        assert_int_equal(sleepers(c), 4);
    }
    crowd_destroy(c);
}

TEST(touches_last_through_sleep_and_sleepers_are_still_seen)
{
    crowd *c = shelves(NULL, CAROM_BODY_STATIC, 1);
    c->defs[MIDDLE].reports_contacts = true;
    assert_ok(NAME(world_set_body)(c->world, c->ids[MIDDLE], &c->defs[MIDDLE]));
    body_def sensor = block(9, 0.2, 11, 0.8, 1, CAROM_BODY_STATIC);
    sensor.is_sensor = true;
    size_t zone = crowd_add(c, sensor);
    crowd_step(c, 20, tick);
    for (int k = 0; k < 150; k++) {
        if (k == 120)
            assert_ok(NAME(world_wake_body)(c->world, c->ids[TOP]));
        crowd_step(c, 1, tick);
        events_of(c, 0);
    }
    step_until_asleep(c, 4);

    sensor = ball(xy(-4, 2.5), xy(8 / tick, 0), 0.25f);
    sensor.is_sensor = true;
    size_t dart = crowd_add(c, sensor);
    crowd_step(c, 1, tick);
    const event_report *events = events_of(c, 2);
    assert_event(events[0], CAROM_EVENT_SENSOR_BEGIN, c->ids[dart], c->ids[TOP], tick * 3.25 / 8,
                 1e-5);
    NAME(world_hit) hit;
    assert_ok(NAME(world_cast_ray)(c->world, xy(-4, 1.5), xy(8, 0), NULL, &hit));
    assert_true(hit.body == c->ids[MIDDLE] && sleepers(c) == 4);

    assert_ok(NAME(world_set_position)(c->world, c->ids[zone], xy(50, 50)));
    crowd_step(c, 1, tick);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_END, c->ids[zone], c->ids[FAR], 0, 0);
    crowd_destroy(c);
}

// A seeded run in which piles keep falling asleep and being disturbed.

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

TEST(every_allocation_of_sleeping_and_waking_may_fail)
{
    allocation_log log;
    size_t failing = 0;
    do {
        log = (allocation_log){0};
        carom_world_def def = carom_world_def_default();
        def.allocator = logged_allocator(&log);
        crowd *c = shelves(&def, CAROM_BODY_STATIC, 1);
        crowd_add(c, ball(xy(-9, 30), xy(0, 0), 0.25f));
        bool woke = false;
        log.fail_at = log.calls + ++failing;
        for (int k = 0; k < 100; k++) {
            if (k == 90) {
                assert_int_equal(sleepers(c), 4);
                assert_ok(NAME(world_set_position)(c->world, c->ids[c->count - 1], xy(0, 3.3)));
            }
            assert_true(NAME(world_step)(c->world, tick) == CAROM_OK || allocation_failed(&log));
            woke |= k >= 90 && !sleeps(c, BOTTOM);
        }
        crowd_step(c, 0, 0);
        assert_true(woke && c->defs[BOTTOM].position.y > 0.499);
        crowd_destroy(c);
        assert_int_equal(log.live_bytes, 0);
    } while (allocation_failed(&log));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_sleeps_where_it_stands_and_costs_no_contacts),
        cmocka_unit_test(sleep_comes_at_the_same_time_at_any_scale),
        cmocka_unit_test(a_pile_wakes_with_its_load),
        cmocka_unit_test(a_stack_falls_when_its_support_goes_and_no_other_wakes),
        cmocka_unit_test(a_body_falls_through_a_disabled_surface),
        cmocka_unit_test(
            a_crate_that_is_stacked_just_after_a_long_step_falls_when_its_support_goes),
        cmocka_unit_test(wedged_bodies_that_tremble_fall_asleep),
        cmocka_unit_test(a_large_island_does_not_wait_for_a_rare_body_that_creeps),
        cmocka_unit_test(a_gentle_nudge_is_not_stopped_whenever_it_comes),
        cmocka_unit_test(a_lift_carries_a_sleeper_however_slowly_it_starts),
        cmocka_unit_test(a_kinematic_body_strikes_a_sleeper_at_any_speed),
        cmocka_unit_test(a_body_put_into_a_sleeper_pushes_it_out),
        cmocka_unit_test(the_callers_changes_wake_a_body),
        cmocka_unit_test(sleep_can_be_forbidden_to_a_world_or_a_body),
        cmocka_unit_test(slow_free_flight_is_not_stopped),
        cmocka_unit_test(a_gentle_slide_is_not_stopped_however_short_the_steps),
        cmocka_unit_test(damping_brings_sleep_near_where_it_would_bring_rest),
        cmocka_unit_test(momentum_passes_through_sleepers_as_through_others),
        cmocka_unit_test(a_near_miss_wakes_nothing),
        cmocka_unit_test(touches_last_through_sleep_and_sleepers_are_still_seen),
        cmocka_unit_test(sleep_depends_on_no_cache_and_no_bystander),
        cmocka_unit_test(every_allocation_of_sleeping_and_waking_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
