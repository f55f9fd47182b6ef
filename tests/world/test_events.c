// Begins and ends, for sensors, regions and contacts.
#include "shapes.h"

static const float frame = 1.0f / 60;

static body_def sensor(body_def def)
{
    def.is_sensor = true;
    return def;
}

static body_def reporter(body_def def)
{
    def.reports_contacts = true;
    return def;
}

TEST(a_fast_ball_enters_and_leaves_a_sensor_in_one_step)
{
    for (uint32_t substeps = 1; substeps <= 19; substeps += 18) {
        carom_world_def settings = carom_world_def_default();
        settings.substeps = substeps;
        crowd *c = crowd_create(&settings, NULL);
        body_def runner = ball(xy(0, 0), xy(100, 0), 0.25f);
        runner.user_data = 9;
        crowd_add(c, runner);
        crowd_add(c, sensor(block(5, -1, 6, 1, 1, CAROM_BODY_STATIC)));
        crowd_step(c, 1, 1);
        const event_report *e = events_of(c, 2);
        assert_event(e[0], CAROM_EVENT_SENSOR_BEGIN, c->ids[1], c->ids[0], 0.0475, 1e-7);
        assert_event(e[1], CAROM_EVENT_SENSOR_END, c->ids[1], c->ids[0], 0.0625, 1e-7);
        assert_true(e[0].b_user_data == 9 && e[1].b_user_data == 9);
        assert_vec_near(e[0].point, xy(5, 0), 1e-5);
        assert_vec_near(c->defs[0].velocity, xy(100, 0), 0);
        crowd_destroy(c);
    }
}

TEST(a_sensor_sees_each_pass_of_a_bouncing_ball_and_nothing_beyond_the_wall)
{
    room r = box_room(0, -5, 10, 5, 5);
    crowd *c = crowd_create(NULL, r.level);
    crowd_add(c, sensor(block(4, -1, 6, 1, 1, CAROM_BODY_STATIC)));
    crowd_add(c, sensor(block(11, -1, 12, 1, 1, CAROM_BODY_STATIC)));
    crowd_add(c, ball(xy(0.5001, 0), xy(36, 0), 0.5f));
    crowd_step(c, 1, 1);
    const event_report *e = events_of(c, 8);
    for (int k = 0; k < 4; k++) {
        assert_event(e[2 * k], CAROM_EVENT_SENSOR_BEGIN, c->ids[0], c->ids[2], (9 * k + 3) / 36.0,
                     1e-4);
        assert_event(e[2 * k + 1], CAROM_EVENT_SENSOR_END, c->ids[0], c->ids[2], (9 * k + 6) / 36.0,
                     1e-4);
    }
    crowd_destroy(c);
    NAME(level_destroy)(r.level);
}

TEST(a_hurtbox_rides_and_turns_with_its_parent_and_goes_with_it)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, ball(xy(0, 0), xy(10, 0), 0.5f));
    body_def hurtbox = ball(xy(0, 0), xy(0, 0), 0.5f);
    hurtbox.parent = c->ids[0];
    hurtbox.offset.position = xy(3, 0);
    crowd_add(c, hurtbox);
    crowd_add(c, hurtbox);
    assert_ok(NAME(world_remove_body)(c->world, c->ids[2]));
    crowd_add(c, block(5, 2, 50, 4, 1, CAROM_BODY_STATIC));
    crowd_step(c, 1, 0);
    assert_vec_near(c->defs[1].position, xy(3, 0), 0);
    assert_ok(NAME(world_set_rotation)(c->world, c->ids[0], turned_by(1)));
    crowd_step(c, 1, 1);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_BEGIN, c->ids[1], c->ids[3], 0.45, 1e-6);
    assert_vec_near(c->defs[1].position, xy(10, 3), 1e-6);

    assert_ok(NAME(world_remove_body)(c->world, c->ids[0]));
    assert_false(NAME(world_has_body)(c->world, c->ids[1]));
    crowd_step(c, 1, 1);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_END, c->ids[1], c->ids[3], 0, 0);
    crowd_destroy(c);
}

TEST(a_contact_begins_once_on_landing_lasts_over_seams_and_ends_with_a_jump)
{
    test_level *ground = flat_level(false, 20, 60, 0);
    const NAME(shape) shapes[] = {NAME(ball)(0.5f), NAME(box)(vec_splat(0.5f))};
    for (size_t k = 0; k < COUNT_OF(shapes); k++) {
        crowd *c = crowd_create(NULL, ground);
        assert_ok(NAME(world_set_gravity)(c->world, xy(0, -10)));
        body_def def = reporter(ball(xy(-9, 0.55), xy(5, -6), 0));
        def.shape = shapes[k];
        def.restitution = 0;
        crowd_add(c, def);
        crowd_step(c, 1, frame);
        const event_report *e = events_of(c, 1);
        assert_event(*e, CAROM_EVENT_CONTACT_BEGIN, c->ids[0], CAROM_NO_BODY,
                     0.05 / (6 + 10 * frame), 1e-5);
        assert_vec_near(e->normal, xy(0, 1), 1e-6);
        for (int step = 0; step < 200; step++) {
            crowd_step(c, 1, frame);
            events_of(c, 0);
        }
        assert_ok(NAME(world_apply_impulse)(c->world, c->ids[0], xy(0, 6)));
        crowd_step(c, 1, frame);
        assert_event(*events_of(c, 1), CAROM_EVENT_CONTACT_END, c->ids[0], CAROM_NO_BODY, 0, 1e-3);
        crowd_destroy(c);
    }
    NAME(level_destroy)(ground);
}

TEST(a_bounce_is_a_short_contact_and_a_spent_bullet_ends_its_own)
{
    for (int spent = 0; spent < 2; spent++) {
        crowd *c = crowd_create(NULL, NULL);
        crowd_add(c, reporter(ball(xy(0, 0), xy(0, 0), 0.5f)));
        body_def other = ball(xy(-6, 0), xy(10, 0), 0.5f);
        other.response = spent ? CAROM_RESPONSE_REMOVE : CAROM_RESPONSE_BOUNCE;
        crowd_add(c, other);
        crowd_step(c, 1, 1);
        const event_report *e = events_of(c, 2);
        assert_event(e[0], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[1], 0.5, 1e-5);
        assert_event(e[1], CAROM_EVENT_CONTACT_END, c->ids[0], c->ids[1], spent ? 0.5 : 0.5005,
                     1e-5);
        crowd_destroy(c);
    }
}

TEST(kinematic_and_static_bodies_report_each_other_with_nothing_pushed)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, reporter(block(0, 0, 1, 1, 1, CAROM_BODY_KINEMATIC)));
    crowd_add(c, block(3, 0, 4, 1, 1, CAROM_BODY_KINEMATIC));
    crowd_add(c, block(9, 0, 12, 1, 1, CAROM_BODY_STATIC));
    assert_ok(NAME(world_move_body)(c->world, c->ids[0], xy(10.5, 0.5)));
    crowd_step(c, 1, 1);
    const event_report *e = events_of(c, 3);
    assert_event(e[0], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[1], 0.2, 1e-6);
    assert_event(e[1], CAROM_EVENT_CONTACT_END, c->ids[0], c->ids[1], 0.4, 1e-6);
    assert_event(e[2], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[2], 0.8, 1e-6);
    assert_vec_near(c->defs[0].position, xy(10.5, 0.5), 0);
    assert_vec_near(c->defs[1].position, xy(3.5, 0.5), 0);

    assert_ok(NAME(world_set_position)(c->world, c->ids[0], xy(3, 0.5)));
    crowd_step(c, 1, 0);
    e = events_of(c, 2);
    assert_event(e[0], CAROM_EVENT_CONTACT_BEGIN, c->ids[0], c->ids[1], 0, 0);
    assert_event(e[1], CAROM_EVENT_CONTACT_END, c->ids[0], c->ids[2], 0, 0);
    crowd_destroy(c);
}

TEST(a_static_sensor_notices_when_the_scenery_in_it_changes)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    crowd *c = crowd_create(NULL, wall);
    crowd_add(c, sensor(block(-1, -1, 1, 1, 1, CAROM_BODY_STATIC)));
    crowd_step(c, 1, frame);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_BEGIN, c->ids[0], CAROM_NO_BODY, 0, 0);
    crowd_step(c, 1, frame);
    events_of(c, 0);
    assert_ok(NAME(level_set_enabled)(wall, (uint32_t[]){0, 1}, DIM - 1, false));
    crowd_step(c, 1, frame);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_END, c->ids[0], CAROM_NO_BODY, 0, 0);
    crowd_add(c, block(0, 0, 2, 2, 1, CAROM_BODY_STATIC));
    crowd_step(c, 1, frame);
    assert_event(*events_of(c, 1), CAROM_EVENT_SENSOR_BEGIN, c->ids[0], c->ids[1], 0, 0);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(a_region_reports_entries_and_exits_even_if_it_is_endless_or_moves)
{
    bounds slab = {vec_splat(-INFINITY), vec_splat(INFINITY)};
    slab.min.x = 5;
    slab.max.x = 6;
    NAME(region) * region;
    assert_ok(NAME(region_create_box)(NULL, slab, &region));
    for (int moves = 0; moves < 2; moves++) {
        crowd *c = crowd_create(NULL, NULL);
        body_def zone = ball(xy(0, 0), xy(-100 * moves, 0), 0);
        zone.kind = moves ? CAROM_BODY_KINEMATIC : CAROM_BODY_STATIC;
        zone.region = region;
        crowd_add(c, block(-0.25, 1e4, 0.25, 1e4 + 1, 1, CAROM_BODY_DYNAMIC));
        crowd_add(c, zone);
        assert_ok(NAME(world_set_velocity)(c->world, c->ids[0], xy(100 * !moves, 0)));
        crowd_step(c, 1, 1);
        const event_report *e = events_of(c, 2);
        assert_event(e[0], CAROM_EVENT_REGION_BEGIN, c->ids[1], c->ids[0], 0.0475, 1e-7);
        assert_event(e[1], CAROM_EVENT_REGION_END, c->ids[1], c->ids[0], 0.0625, 1e-7);
        assert_vec_near(e[0].normal, xy(1, 0), 0);
        crowd_destroy(c);
    }
    NAME(region_destroy)(region);
}

TEST(a_body_that_leaves_the_bounds_ends_its_touches_in_that_step)
{
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_set_bounds)(c->world, &(bounds){vec_splat(-5), vec_splat(5)}));
    crowd_add(c, sensor(block(2, -1, 20, 1, 1, CAROM_BODY_STATIC)));
    body_def leaver = ball(xy(0, 0), xy(10, 0), 1), rider = leaver;
    rider.parent = c->ids[crowd_add(c, leaver)];
    rider.offset.position = xy(0, 9);
    crowd_add(c, rider);
    crowd_step(c, 1, 1);
    assert_event(events_of(c, 2)[1], CAROM_EVENT_SENSOR_END, c->ids[0], c->ids[1], 1, 0);
    const departure *gone = departures_of(c, 2);
    assert_true(gone[0].cause == CAROM_DEPARTURE_BOUNDS && gone[1].cause == CAROM_DEPARTURE_PARENT);
    assert_vec_near(gone[1].position, xy(10, 9), 0);
    crowd_destroy(c);
}

enum { WATCHED = 70 };

static void follow_events(const crowd *c, bool open[WATCHED][WATCHED], size_t *total)
{
    const event_report *e;
    size_t count;
    assert_ok(NAME(world_get_events)(c->world, &e, &count));
    for (size_t k = 0; k < count; k++) {
        assert_true(k == 0 || e[k - 1].time <= e[k].time);
        if (e[k].kind == CAROM_EVENT_CRUSH || e[k].b == CAROM_NO_BODY)
            continue;
        bool begins = e[k].kind == CAROM_EVENT_SENSOR_BEGIN;
        assert_true(open[e[k].a_user_data][e[k].b_user_data] != begins);
        open[e[k].a_user_data][e[k].b_user_data] = begins;
        ++*total;
    }
}

TEST(begins_and_ends_alternate_and_agree_with_the_overlaps_after_each_step)
{
    room r = box_room(0, 0, DIM == 2 ? 14 : 6, DIM == 2 ? 14 : 6, 3);
    crowd *c = crowd_create(NULL, r.level);
    rng random = {5};
    NAME(hull) *hull = random_hull(&random);
    for (int k = 0; k < WATCHED; k++) {
        body_def def =
            ball(with_depth(xy(random_between(&random, 1, 5), random_between(&random, 1, 5)),
                            random_between(&random, -2, 2)),
                 vec_scale(random_direction(&random), k % 5 ? 5 : 90), 0);
        def.shape = random_shape(&random, hull);
        def.rotation = random_rotation(&random);
        def.user_data = (uint64_t)k;
        def.is_sensor = k < 20;
        def.kind = k < 10 ? CAROM_BODY_STATIC : k < 20 ? CAROM_BODY_KINEMATIC : CAROM_BODY_DYNAMIC;
        def.velocity = k < 10 ? xy(0, 0) : k < 20 ? vec_scale(def.velocity, 0.1f) : def.velocity;
        def.parent = k >= 60 ? c->ids[k - 20] : CAROM_NO_BODY;
        def.offset = (NAME(pose)){xy(0.5, 0), random_rotation(&random)};
        crowd_add(c, def);
    }
    bool open[WATCHED][WATCHED] = {{false}};
    size_t total = 0;
    for (int step = 0; step < 60; step++) {
        crowd_step(c, 1, frame);
        follow_events(c, open, &total);
        for (size_t i = 0; i < WATCHED; i++) {
            for (size_t j = 0; j < WATCHED && c->defs[i].is_sensor; j++) {
                if ((c->defs[j].is_sensor && j <= i) || c->defs[i].parent == c->ids[j])
                    continue;
                double gap = gap_between_shapes(&c->defs[i], &c->defs[j]);
                assert_true(fabs(gap) < 1e-5 || open[i][j] == (gap < 0));
            }
        }
    }
    assert_true(total > 500);
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(r.level);
}

TEST(a_brick_that_breaks_ends_its_static_touches_at_that_instant)
{
    crowd *c = crowd_create(NULL, NULL);
    body_def brick = block(5, -1, 6, 3, 1, CAROM_BODY_STATIC);
    brick.response = CAROM_RESPONSE_REMOVE;
    crowd_add(c, brick);
    crowd_add(c, sensor(block(5, 2, 6, 4, 1, CAROM_BODY_STATIC)));
    crowd_add(c, ball(xy(0, 0), xy(3, 0), 0.5f));
    crowd_step(c, 2, 1);
    assert_event(events_of(c, 1)[0], CAROM_EVENT_SENSOR_END, c->ids[1], c->ids[0], 0.5, 1e-5);
    crowd_destroy(c);
}

TEST(no_event_is_later_than_its_step_however_that_is_divided)
{
    for (uint32_t substeps = 1; substeps <= 64; substeps++) {
        carom_world_def settings = carom_world_def_default();
        settings.substeps = substeps;
        crowd *c = crowd_create(&settings, NULL);
        crowd_add(c, sensor(block(-9, -9, 9, 9, 9, CAROM_BODY_STATIC)));
        crowd_add(c, ball(xy(0, 0), xy(120, 0), 0.5f));
        assert_ok(NAME(world_set_bounds)(c->world, &(bounds){vec_splat(-1), vec_splat(1)}));
        crowd_step(c, 1, frame);
        float time = events_of(c, 2)[1].time;
        assert_true(time <= frame && time > 0.999f * frame);
        crowd_destroy(c);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_ball_enters_and_leaves_a_sensor_in_one_step),
        cmocka_unit_test(a_sensor_sees_each_pass_of_a_bouncing_ball_and_nothing_beyond_the_wall),
        cmocka_unit_test(a_hurtbox_rides_and_turns_with_its_parent_and_goes_with_it),
        cmocka_unit_test(a_contact_begins_once_on_landing_lasts_over_seams_and_ends_with_a_jump),
        cmocka_unit_test(a_bounce_is_a_short_contact_and_a_spent_bullet_ends_its_own),
        cmocka_unit_test(kinematic_and_static_bodies_report_each_other_with_nothing_pushed),
        cmocka_unit_test(a_static_sensor_notices_when_the_scenery_in_it_changes),
        cmocka_unit_test(a_region_reports_entries_and_exits_even_if_it_is_endless_or_moves),
        cmocka_unit_test(a_body_that_leaves_the_bounds_ends_its_touches_in_that_step),
        cmocka_unit_test(begins_and_ends_alternate_and_agree_with_the_overlaps_after_each_step),
        cmocka_unit_test(a_brick_that_breaks_ends_its_static_touches_at_that_instant),
        cmocka_unit_test(no_event_is_later_than_its_step_however_that_is_divided),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
