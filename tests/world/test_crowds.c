// Crowds against brute force in double: the same ends, no overlap on the way, and no way out.
#include "scene.h"

typedef struct {
    dvec position, velocity;
    double radius, inverse_mass, restitution;
} exact_ball;

typedef struct {
    double delay;
    size_t a, b; ///< `b` is `a` for a wall.
    dvec normal;
} exact_impact;

static void read_exact(const crowd *c, exact_ball *balls)
{
    for (size_t i = 0; i < c->count; i++) {
        const body_def *d = &c->defs[i];
        balls[i] = (exact_ball){widen(d->position), widen(d->velocity), d->shape.radius,
                                d->kind == CAROM_BODY_STATIC ? 0 : 1.0 / d->mass, d->restitution};
    }
}

static void try_walls(const room *r, const exact_ball *balls, size_t a, exact_impact *first)
{
    for (uint32_t side = 0; side < room_plane_count(r); side++) {
        dvec normal;
        double offset = room_plane(r, side, &normal),
               closing = -dvec_dot(normal, balls[a].velocity);
        double gap = dvec_dot(normal, balls[a].position) - offset - balls[a].radius;
        if (closing > 1e-12 && gap / closing < first->delay)
            *first = (exact_impact){fmax(gap / closing, 0), a, a, normal};
    }
}

static void try_pair(const exact_ball *balls, size_t a, size_t b, exact_impact *first)
{
    dvec d = dvec_subtract(balls[a].position, balls[b].position);
    dvec v = dvec_subtract(balls[a].velocity, balls[b].velocity);
    double reach = balls[a].radius + balls[b].radius, half_b = dvec_dot(d, v);
    double discriminant = half_b * half_b - dvec_dot(v, v) * (dvec_dot(d, d) - reach * reach);
    if (half_b > -1e-12 || discriminant <= 0)
        return;
    double delay = fmax((-half_b - sqrt(discriminant)) / dvec_dot(v, v), 0);
    dvec apart = dvec_add_scaled(d, v, delay);
    if (delay < first->delay)
        *first = (exact_impact){delay, a, b, dvec_scale(apart, 1 / dvec_length(apart))};
}

/// Tests every pair and wall after every impact. Returns the number of impacts.
static size_t exact_step(const room *r, exact_ball *balls, size_t count)
{
    double left = 1;
    for (size_t impacts = 0;; impacts++) {
        exact_impact first = {.delay = left};
        for (size_t a = 0; a < count; a++) {
            try_walls(r, balls, a, &first);
            for (size_t b = 0; b < a; b++)
                try_pair(balls, a, b, &first);
        }
        for (size_t i = 0; i < count; i++)
            balls[i].position = dvec_add_scaled(balls[i].position, balls[i].velocity, first.delay);
        if (first.delay == left)
            return impacts;
        left -= first.delay;
        exact_ball wall = {.restitution = 1}, *a = &balls[first.a];
        exact_ball *b = first.b == first.a ? &wall : &balls[first.b];
        double impulse = (1 + fmin(a->restitution, b->restitution)) *
                         dvec_dot(dvec_subtract(b->velocity, a->velocity), first.normal) /
                         (a->inverse_mass + b->inverse_mass);
        a->velocity = dvec_add_scaled(a->velocity, first.normal, impulse * a->inverse_mass);
        b->velocity = dvec_add_scaled(b->velocity, first.normal, -impulse * b->inverse_mass);
    }
}

/// Radii from `smallest` to `largest`, masses over 1:10, and every tenth body static.
static crowd *mixed_crowd(const room *r, carom_simd simd, size_t count, double smallest,
                          double largest, double speed, uint64_t seed)
{
    carom_world_def world_def = carom_world_def_default();
    world_def.simd = simd;
    crowd *c = crowd_create(&world_def, r->level);
    rng random = {seed};
    for (size_t i = 0; i < count; i++) {
        double radius = largest * pow(smallest / largest, pow((double)i / (double)count, 0.3));
        body_def def =
            ball(xy(0, 0), vec_scale(random_direction(&random), (float)speed), (float)radius);
        def.mass = random_between(&random, 1, 10);
        if (i % 10 == 5) {
            def.kind = CAROM_BODY_STATIC;
            def.velocity = xy(0, 0);
        }
        crowd_scatter(c, r, &random, def);
    }
    return c;
}

TEST(each_step_ends_where_brute_force_does)
{
    FOR_EACH_SIMD (simd) {
        room r = slanted_room(1, 0, simd);
        crowd *c = mixed_crowd(&r, simd, 120, 0.4, 2, 1, simd);
        size_t expected = 0, found = 0, astray = 0, steps = 60;
        for (size_t step = 0; step < steps; step++) {
            exact_ball balls[120] = {0};
            read_exact(c, balls);
            expected += exact_step(&r, balls, c->count);
            crowd_step(c, 1, 1);
            found += NAME(world_get_stats)(c->world)->impacts;
            for (size_t i = 0; i < c->count; i++)
                astray += dvec_length(
                              dvec_subtract(widen(c->defs[i].position), balls[i].position)) > 5e-3;
        }
        // Rounding may decide a graze or a near tie the other way, for one body in a thousand.
        assert_true(expected > 1000);
        assert_near((double)found, (double)expected, 0.002 * (double)expected);
        assert_in_range(astray, 0, steps * c->count / 1000);
        crowd_destroy(c);
        NAME(level_destroy)(r.level);
    }
}

/// Flies straight for `time`, and fails if any two balls overlap on the way.
static void fly_apart(exact_ball *balls, size_t count, double time, double tolerance)
{
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++) {
            dvec d = dvec_subtract(balls[a].position, balls[b].position);
            dvec v = dvec_subtract(balls[a].velocity, balls[b].velocity);
            double nearest_at = fmin(fmax(-dvec_dot(d, v) / (dvec_dot(v, v) + DBL_MIN), 0), time);
            dvec least = dvec_add_scaled(d, v, nearest_at);
            double reach = balls[a].radius + balls[b].radius - tolerance;
            if (reach > 0 && dvec_dot(least, least) < reach * reach)
                fail_msg("bodies %zu and %zu overlap in flight", a, b);
        }
    for (size_t i = 0; i < count; i++)
        balls[i].position = dvec_add_scaled(balls[i].position, balls[i].velocity, time);
}

static exact_ball *ball_named(const crowd *c, exact_ball *balls, carom_body id)
{
    for (size_t i = 0; i < c->count; i++)
        if (c->ids[i] == id)
            return &balls[i];
    return NULL;
}

/// The ball must have arrived where the impact says. It goes on from there, so that errors do not
/// add up.
static void meet_at(exact_ball *ball, const impact *i, double side, double tolerance)
{
    dvec centre = dvec_add_scaled(widen(i->point), widen(i->normal), side * ball->radius);
    assert_near(dvec_length(dvec_subtract(centre, ball->position)), 0, tolerance);
    if (ball->inverse_mass > 0)
        ball->position = centre;
    ball->velocity =
        dvec_add_scaled(ball->velocity, widen(i->normal), side * i->impulse * ball->inverse_mass);
}

/// Plays the reported impacts back, which must explain the whole step.
static void replay_step(crowd *c, const room *r, double tolerance)
{
    exact_ball balls[MAX_CROWD] = {0};
    read_exact(c, balls);
    crowd_step(c, 1, 1);
    const impact *impacts;
    size_t count;
    assert_ok(NAME(world_get_impacts)(c->world, &impacts, &count));
    double now = 0;
    for (const impact *i = impacts; count > 0 && i < impacts + count; i++) {
        assert_true(i->time >= now);
        fly_apart(balls, c->count, i->time - now, tolerance);
        now = i->time;
        exact_ball *a = ball_named(c, balls, i->a), *b = ball_named(c, balls, i->b);
        meet_at(a, i, 1, tolerance);
        if (b != NULL)
            meet_at(b, i, -1, tolerance);
        assert_true(room_clearance(r, narrow(a->position)) > a->radius - tolerance);
    }
    fly_apart(balls, c->count, 1 - now, tolerance);
    for (size_t i = 0; i < c->count; i++)
        assert_vec_near(narrow(balls[i].position), c->defs[i].position, tolerance);
}

TEST(fast_crowds_of_mixed_sizes_never_overlap_and_keep_their_energy)
{
    const double speeds[] = {0.25, 2.5, 25, 250};
    FOR_EACH_SIMD (simd) {
        room r = slanted_room(1, 0, simd);
        for (size_t k = 0; k < COUNT_OF(speeds); k++) {
            crowd *c = mixed_crowd(&r, simd, 70, k % 2 ? 0.002 : 0.4, 2, speeds[k], simd * 8 + k);
            double energy = crowd_energy(c);
            for (int step = 0; step < 1 + 40 / speeds[k] && step < 40; step++)
                replay_step(c, &r, 5e-4);
            assert_near(crowd_energy(c) / energy, 1, 1e-5);
            assert_int_equal(NAME(world_get_stats)(c->world)->dropped_impacts, 0);
            crowd_destroy(c);
        }
        NAME(level_destroy)(r.level);
    }
}

static void assert_nothing_escapes(double scale, double shift, float radius, double speed,
                                   float bounce)
{
    room r = slanted_room(scale, shift, CAROM_SIMD_AUTO);
    carom_world_def world_def = carom_world_def_default();
    world_def.impact_budget = 64;
    crowd *c = crowd_create(&world_def, r.level);
    rng random = {7};
    for (int i = 0; i < 24; i++) {
        body_def def = ball(xy(0, 0), xy(0, 0), (float)(radius * scale));
        def.restitution = bounce;
        crowd_scatter(c, &r, &random, def);
    }
    for (int step = 0; step < 12; step++) {
        for (size_t i = 0; i < c->count; i++) {
            vec corner = with_depth(r.corners[random_below(&random, r.sides)], r.half_depth);
            dvec aim = i % 2 ? dvec_between(c->defs[i].position, corner)
                             : widen(random_direction(&random));
            vec velocity = narrow(dvec_scale(aim, speed * scale / dvec_length(aim)));
            assert_ok(NAME(world_set_velocity)(c->world, c->ids[i], velocity));
        }
        crowd_step(c, 1, 1);
        if (!(crowd_wall_gap(c, &r) > -radius * scale * 0.2))
            fail_msg("a body of radius %g left at speed %g, scale %g and shift %g", radius, speed,
                     scale, shift);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(nothing_tunnels_at_any_size_speed_scale_or_place)
{
    const double places[][2] = {{1, 0}, {1e-3, 0}, {1e3, 0}, {1, 5e4}};
    const float radii[] = {0, 1e-6f, 0.5f};
    const double speeds[] = {3, 100, 1e4, 1e7, 1e11};
    for (size_t p = 0; p < COUNT_OF(places); p++)
        for (size_t r = 0; r < COUNT_OF(radii); r++)
            for (size_t s = 0; s < COUNT_OF(speeds); s++)
                assert_nothing_escapes(places[p][0], places[p][1], radii[r], speeds[s],
                                       s % 2 ? 1 : 0.3f);
}

TEST(rounding_never_walks_a_speck_through_a_slanted_wall)
{
    // Each step's move rounds to one ulp along x and none along y, which heads into the wall.
    const vec corners[] = {xy(1000, 1000), xy(1003, 1002), xy(1000, 1004)};
    room r = room_from(corners, 3, 5, CAROM_SIMD_AUTO);
    crowd *c = crowd_create(NULL, r.level);
    crowd_add(c, ball(xy(1000.75, 1000.501), xy(0.6 * 0x1p-14, 0.4 * 0x1p-14), 0));
    for (int step = 0; step < 2000; step++) {
        crowd_step(c, 1, 1);
        assert_true(crowd_wall_gap(c, &r) > 0);
    }
    assert_true(c->defs[0].position.x > 1000.8f);
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_ends_where_brute_force_does),
        cmocka_unit_test(fast_crowds_of_mixed_sizes_never_overlap_and_keep_their_energy),
        cmocka_unit_test(nothing_tunnels_at_any_size_speed_scale_or_place),
        cmocka_unit_test(rounding_never_walks_a_speck_through_a_slanted_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
