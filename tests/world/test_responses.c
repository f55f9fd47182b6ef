// What a body does at an impact, and the forces and filters that it may have.
#include "shapes.h"

static const float frame = 1.0f / 60;

static body_def bullet_at(double x, double speed)
{
    body_def def = ball(xy(x, 0), xy(speed, 0), 0.25f);
    def.response = CAROM_RESPONSE_REMOVE;
    def.mass = 0.01f;
    def.user_data = 77;
    return def;
}

TEST(a_bullet_hits_only_the_first_of_two_enemies)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, ball(xy(20, 0), xy(0, 0), 0.5f));
    crowd_add(c, block(9.5, -0.5, 10.5, 0.5, 0.5f, CAROM_BODY_DYNAMIC));
    crowd_add(c, bullet_at(0, 100));
    crowd_step(c, 1, 1);
    const impact *hit = impacts_of(c, 1);
    assert_true(hit->a == c->ids[1] && hit->b == c->ids[2]);
    assert_near(hit->time, 0.0925, 1e-6);
    assert_vec_near(hit->point, xy(9.5, 0), 1e-3);
    const departure *gone = departures_of(c, 1);
    assert_true(gone->body == c->ids[2] && gone->user_data == 77 && gone->other == c->ids[1]);
    assert_int_equal(gone->cause, CAROM_DEPARTURE_IMPACT);
    assert_vec_near(gone->position, xy(9.25, 0), 1e-3);
    assert_vec_near(gone->velocity, xy(100, 0), 0);
    assert_false(NAME(world_has_body)(c->world, c->ids[2]));
    assert_vec_near(c->defs[1].velocity, xy(2 * 100 * 0.01 / 1.01, 0), 1e-5);
    assert_vec_near(c->defs[0].velocity, xy(0, 0), 0);
    crowd_destroy(c);
}

TEST(a_bullet_hits_no_enemy_behind_a_wall)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    crowd *c = crowd_create(NULL, wall);
    crowd_add(c, ball(xy(0.6, 0), xy(0, 0), 0.5f));
    crowd_add(c, ball(xy(20, 0), xy(0, 0), 0.5f));
    crowd_add(c, bullet_at(-10, 100));
    crowd_step(c, 1, 1);
    assert_true(impacts_of(c, 1)->b == CAROM_NO_BODY);
    assert_vec_near(departures_of(c, 1)->position, xy(-0.25, 0), 1e-4);
    assert_near(crowd_energy(c), 0.01 * 100 * 100 / 2, 1e-4); // The bullet's, as it was added.
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_bullet_hits_what_it_creeps_up_to_or_starts_in)
{
    for (carom_body_kind kind = CAROM_BODY_DYNAMIC; kind <= CAROM_BODY_KINEMATIC; kind++) {
        const body_def bullets[] = {bullet_at(-0.7501, 0.001), bullet_at(0.3, 50)};
        for (int k = 0; k < 2; k++) {
            crowd *c = crowd_create(NULL, NULL);
            body_def enemy = ball(xy(0, 0), xy(0, 0), 0.5f);
            enemy.kind = kind;
            enemy.restitution = 0;
            crowd_add(c, enemy);
            crowd_add(c, bullets[k]);
            crowd_step(c, 1, 1);
            assert_near(impacts_of(c, 1)->time, k == 0 ? 0.1 : 0, 1e-3);
            assert_true(departures_of(c, 1)->body == c->ids[1]);
            crowd_destroy(c);
        }
    }
}

TEST(a_brick_breaks_at_the_first_ball_and_lets_the_second_through)
{
    for (carom_body_kind kind = CAROM_BODY_STATIC; kind <= CAROM_BODY_KINEMATIC; kind++) {
        crowd *c = crowd_create(NULL, NULL);
        body_def brick = block(0, -3, 1, 3, 3, kind);
        brick.response = CAROM_RESPONSE_REMOVE;
        crowd_add(c, brick);
        crowd_add(c, block(4, -3, 5, 3, 3, kind));
        crowd_add(c, ball(xy(-1.5, 1), xy(10, 0), 0.5f));
        crowd_add(c, ball(xy(-2, -1), xy(10, 0), 0.5f));
        crowd_step(c, 1, 1);
        assert_true(departures_of(c, 1)->body == c->ids[0]);
        assert_vec_near(c->defs[2].position, xy(-9.5, 1), 1e-3);
        assert_vec_near(c->defs[3].position, xy(-1, -1), 1e-3);
        crowd_destroy(c);
    }
}

TEST(each_response_leaves_its_own_velocity_at_a_wall)
{
    test_level *wall = flat_level(true, 50, 3, 0);
    const vec after[] = {[CAROM_RESPONSE_BOUNCE] = xy(-4, 3),
                         [CAROM_RESPONSE_SLIDE] = xy(0, 3),
                         [CAROM_RESPONSE_STOP] = xy(0, 0),
                         [CAROM_RESPONSE_PASS] = xy(4, 3)};
    for (carom_response response = 0; response <= CAROM_RESPONSE_PASS; response++) {
        if (response == CAROM_RESPONSE_REMOVE)
            continue;
        crowd *c = crowd_create(NULL, wall);
        body_def def = ball(xy(-1.5, 0), xy(4, 3), 0.5f);
        def.response = response;
        crowd_add(c, def);
        crowd_step(c, 1, 1);
        assert_vec_near(c->defs[0].velocity, after[response], 1e-5);
        assert_vec_near(c->defs[0].position, vec_add_scaled(xy(-0.5, 0.75), after[response], 0.75f),
                        1e-4);
        crowd_destroy(c);
    }
    NAME(level_destroy)(wall);
}

TEST(a_body_that_stops_gives_its_blow_first)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def arrow = ball(xy(0, 0), xy(10, 0), 0.5f);
    arrow.response = CAROM_RESPONSE_STOP;
    crowd_add(c, arrow);
    crowd_add(c, ball(xy(3, 0), xy(0, 0), 0.5f));
    crowd_step(c, 1, 1);
    assert_vec_near(c->defs[0].position, xy(2, 0), 1e-5);
    assert_vec_near(c->defs[0].velocity, xy(0, 0), 0);
    assert_vec_near(c->defs[1].velocity, xy(5, 0), 1e-5);
    crowd_destroy(c);
}

TEST(a_body_that_passes_reports_each_thing_that_it_goes_through)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def ghost = bullet_at(0, 100);
    ghost.response = CAROM_RESPONSE_PASS;
    crowd_add(c, ghost);
    crowd_add(c, ball(xy(10, 0), xy(0, 0), 0.75f));
    crowd_add(c, block(20, -1, 30, 1, 1, CAROM_BODY_STATIC));
    crowd_step(c, 1, 1);
    impacts_of(c, 0);
    const event_report *e = events_of(c, 4);
    assert_event(e[0], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[1], 0.09, 1e-6);
    assert_event(e[1], CAROM_EVENT_CONTACT_END, c->ids[0], c->ids[1], 0.11, 1e-6);
    assert_event(e[2], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[2], 0.1975, 1e-6);
    assert_event(e[3], CAROM_EVENT_CONTACT_END, c->ids[0], c->ids[2], 0.3025, 1e-6);
    assert_vec_near(e[2].point, xy(20, 0), 1e-4);
    assert_vec_near(e[2].normal, xy(-1, 0), 1e-6);
    assert_vec_near(c->defs[0].position, xy(100, 0), 1e-4);
    crowd_destroy(c);
}

TEST(a_bullet_ignores_its_own_group)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def shooter = ball(xy(0, 0), xy(0, 0), 1), bullet = bullet_at(0, 100);
    body_def enemy = ball(xy(50, 0), xy(0, 0), 1),
             shield = block(4, -1, 5, 1, 1, CAROM_BODY_STATIC);
    shooter.group = bullet.group = shield.group = 3;
    enemy.group = 4;
    crowd_add(c, shooter);
    crowd_add(c, enemy);
    crowd_add(c, shield);
    crowd_add(c, bullet);
    crowd_step(c, 1, 1);
    assert_true(impacts_of(c, 1)->a == c->ids[1]);
    assert_vec_near(c->defs[0].position, xy(0, 0), 0);
    crowd_destroy(c);
}

TEST(friction_takes_its_share_of_a_blow)
{
    test_level *ground = flat_level(false, 50, 1, 0);
    const double slips[] = {[0] = 10, [1] = 10 - 0.25 * 8, [2] = 0};
    const float frictions[] = {0, 0.25f, 5};
    for (int k = 0; k < 3; k++) {
        crowd *c = crowd_create(NULL, ground);
        body_def def = ball(xy(0, 1), xy(10, -4), 0.5f);
        def.friction = frictions[k];
        crowd_add(c, def);
        crowd_add(c, ball(xy(-20, 9), xy(0, 0), 0.5f));
        def.position = xy(-20 - 10 / 4.0, 11);
        crowd_add(c, def);
        crowd_step(c, 1, 0.5f);
        assert_vec_near(c->defs[0].velocity, xy(slips[k], 4), 1e-4);
        assert_vec_near(c->defs[2].velocity, xy((10 + slips[k]) / 2, 0), 1e-3);
        assert_vec_near(c->defs[1].velocity, xy((10 - slips[k]) / 2, -4), 1e-3);
        crowd_destroy(c);
    }
    NAME(level_destroy)(ground);
}

/// Gravity leans by a tangent of 0.5, as it would on a slope.
static crowd *crates_on_a_slope(const test_level *ground, float friction, int count)
{
    crowd *c = crowd_create(NULL, ground);
    assert_ok(NAME(world_set_gravity)(c->world, xy(5, -10)));
    for (int k = 0; k < count; k++) {
        body_def def = block(-0.5, k, 0.5, k + 1, 0.5f, CAROM_BODY_DYNAMIC);
        def.restitution = 0;
        def.friction = friction;
        crowd_add(c, def);
    }
    return c;
}

TEST(friction_holds_a_stack_on_a_slope_or_slows_it_by_coulombs_law)
{
    test_level *ground = flat_level(false, 50, 60, 0);
    crowd *held = crates_on_a_slope(ground, 0.7f, 3), *sliding = crates_on_a_slope(ground, 0.2f, 1);
    crowd_step(held, 300, frame);
    for (int k = 0; k < 3; k++)
        assert_vec_near(held->defs[k].position, xy(0, k + 0.5), 0.01);
    crowd_step(sliding, 120, frame);
    assert_vec_near(sliding->defs[0].velocity, xy(2 * (5 - 0.2 * 10), 0), 1e-2);
    crowd_destroy(held);
    crowd_destroy(sliding);
    NAME(level_destroy)(ground);
}

TEST(bullets_that_start_inside_several_things_all_hit_the_deepest)
{
    enum { BULLETS = 9 };
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, block(0.8, -5, 2, 5, 5, CAROM_BODY_STATIC));
    crowd_add(c, block(-2, -5, -0.5, 5, 5, CAROM_BODY_STATIC));
    crowd_add(c, block(-5, 0.7, 5, 2, 5, CAROM_BODY_STATIC));
    body_def bullet = ball(xy(0, 0), xy(0, 0), 1);
    bullet.response = CAROM_RESPONSE_REMOVE;
    bullet.group = 1;
    for (int k = 0; k < BULLETS; k++)
        crowd_add(c, bullet);
    crowd_step(c, 1, 1);
    for (int k = 0; k < BULLETS; k++)
        assert_true(departures_of(c, BULLETS)[k].other == c->ids[1]);
    crowd_destroy(c);
}

TEST(damping_gravity_scale_and_impulses_change_velocity_as_stated)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
    for (int k = 0; k < 50; k++) { // Enough that some are planned by the kernel.
        body_def def = ball(xy(0, 100 * k), xy(8, 0.001), 0.5f);
        def.mass = 4;
        def.damping = k == 3 ? 2 : 0;
        def.gravity_scale = k == 3 ? 0 : k == 40 ? -0.5f : 1;
        crowd_add(c, def);
    }
    assert_ok(NAME(world_apply_impulse)(c->world, c->ids[20], xy(-8, 0)));
    crowd_step(c, 2, 0.5f);
    assert_vec_near(c->defs[3].velocity, xy(2, 0.00025), 0);
    assert_vec_near(c->defs[4].velocity, xy(8, -9.999), 1e-5);
    assert_vec_near(c->defs[20].velocity, xy(6, -9.999), 1e-5);
    assert_vec_near(c->defs[40].velocity, xy(8, 5.001), 1e-5);
    crowd_destroy(c);
}

TEST(a_swept_move_meets_what_a_teleport_does_not)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    crowd *c = crowd_create(NULL, wall);
    for (int k = 0; k < 3; k++) {
        body_def def = ball(xy(-4, 2 * k), xy(0, 0), 0.5f);
        def.response = CAROM_RESPONSE_SLIDE;
        crowd_add(c, def);
    }
    assert_ok(NAME(world_set_position)(c->world, c->ids[0], xy(4, 0)));
    assert_ok(NAME(world_move_body)(c->world, c->ids[1], xy(4, 2)));
    assert_ok(NAME(world_move_body)(c->world, c->ids[2], xy(9, 9)));
    assert_ok(NAME(world_move_body)(c->world, c->ids[2], xy(-2, 4)));
    crowd_step(c, 3, frame);
    assert_vec_near(c->defs[0].position, xy(4, 0), 0);
    assert_vec_near(c->defs[1].position, xy(-0.5, 2), 1e-4);
    assert_vec_near(c->defs[2].position, xy(-2, 4), 1e-5);
    assert_near(crowd_top_speed(c), 0, 0);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_bad_def_is_refused_by_name_and_changes_nothing)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    crowd *c = crowd_create(NULL, NULL);
    body_def good = ball(xy(0, 0), xy(0, 0), 0.5f), rider = good, bad[8];
    rider.parent = c->ids[crowd_add(c, good)];
    carom_body riding = c->ids[crowd_add(c, rider)];
    for (size_t k = 0; k < COUNT_OF(bad); k++)
        bad[k] = good;
    bad[0].friction = -1;
    bad[1].damping = NAN;
    bad[2].response = CAROM_RESPONSE_PASS + 1;
    bad[3].level = wall;
    bad[4].parent = riding;
    bad[5].parent = riding + 5;
    bad[6].shape.kind = CAROM_SHAPE_HULL;
    bad[7].rotation = turned_by(INFINITY);
    const carom_status causes[] = {CAROM_ERROR_BAD_FRICTION, CAROM_ERROR_NOT_FINITE,
                                   CAROM_ERROR_BAD_DEF,      CAROM_ERROR_BAD_KIND,
                                   CAROM_ERROR_RIDING_BODY,  CAROM_ERROR_STALE_ID,
                                   CAROM_ERROR_NULL,         CAROM_ERROR_NOT_FINITE};
    uint64_t before = NAME(world_hash)(c->world);
    for (size_t k = 0; k < COUNT_OF(bad); k++) {
        assert_int_equal(NAME(world_add_body)(c->world, &bad[k], NULL), causes[k]);
        assert_int_equal(NAME(world_set_body)(c->world, c->ids[0], &bad[k]), causes[k]);
    }
    assert_int_equal(NAME(world_set_body)(c->world, c->ids[0], &rider), CAROM_ERROR_RIDING_BODY);
    assert_int_equal(NAME(world_set_position)(c->world, riding, xy(1, 1)), CAROM_ERROR_RIDING_BODY);
    assert_int_equal(NAME(world_move_body)(c->world, riding, xy(1, 1)), CAROM_ERROR_RIDING_BODY);
    assert_true(NAME(world_hash)(c->world) == before);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_body_that_stops_holds_on_a_steep_slope)
{
    test_level *floor = flat_level(false, 50, 1, 0);
    crowd *c = crowd_create(NULL, floor);
    assert_ok(NAME(world_set_gravity)(c->world, xy(20, -1)));
    body_def dart = ball(xy(0, 0.501), xy(0, -1), 0.5f);
    dart.response = CAROM_RESPONSE_STOP;
    crowd_add(c, dart);
    crowd_step(c, 10, 0.01f);
    vec landed = c->defs[0].position;
    crowd_step(c, 200, 0.01f);
    assert_vec_near(c->defs[0].position, landed, 1e-3);
    crowd_destroy(c);
    NAME(level_destroy)(floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bullet_hits_only_the_first_of_two_enemies),
        cmocka_unit_test(a_bullet_hits_no_enemy_behind_a_wall),
        cmocka_unit_test(a_bullet_hits_what_it_creeps_up_to_or_starts_in),
        cmocka_unit_test(a_brick_breaks_at_the_first_ball_and_lets_the_second_through),
        cmocka_unit_test(each_response_leaves_its_own_velocity_at_a_wall),
        cmocka_unit_test(a_body_that_stops_gives_its_blow_first),
        cmocka_unit_test(a_body_that_passes_reports_each_thing_that_it_goes_through),
        cmocka_unit_test(a_bullet_ignores_its_own_group),
        cmocka_unit_test(friction_takes_its_share_of_a_blow),
        cmocka_unit_test(friction_holds_a_stack_on_a_slope_or_slows_it_by_coulombs_law),
        cmocka_unit_test(bullets_that_start_inside_several_things_all_hit_the_deepest),
        cmocka_unit_test(damping_gravity_scale_and_impulses_change_velocity_as_stated),
        cmocka_unit_test(a_swept_move_meets_what_a_teleport_does_not),
        cmocka_unit_test(a_bad_def_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_body_that_stops_holds_on_a_steep_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
