// A mover among a world's bodies: carried, pushed, crushed and sensed.
#include "yard.h"

/// Sends a body by `shift` in the next step: by a velocity in even trials, and else by an errand.
static void send(yard *y, carom_body id, dvec shift, int trial)
{
    vec position;
    assert_ok(NAME(world_get_position)(y->world, id, &position));
    assert_ok(trial % 4 < 2
                  ? NAME(world_set_velocity)(y->world, id, way(y, shift))
                  : NAME(world_move_body)(y->world, id, vec_add(position, way(y, shift))));
}

static dvec body_place(const yard *y, carom_body id)
{
    mover stand_in;
    assert_ok(NAME(world_get_position)(y->world, id, &stand_in.position));
    return where(y, &stand_in);
}

TEST(a_small_mover_inside_two_boxes_leaves_by_the_open_side)
{
    FOR_EACH_YARD (6) {
        add_block(y, CAROM_BODY_STATIC, xy(0, -2), xy(1, 2));
        add_block(y, CAROM_BODY_STATIC, xy(1, -2), xy(2, 2));
        mover m = NAME(mover_make)(kind == BOX ? box_shape(y, xyz(0.05, 0.05, 0.05))
                                               : NAME(ball)((float)(0.05 * y->scale)),
                                   spot(y, xy(0.9, 0.5)));
        go(y, &m, xy(0, 0));
        assert_near(where(y, &m).x, -0.05, y->tolerance);
        assert_near(where(y, &m).y, 0.5, y->tolerance);
        assert_true(m.recovered && !m.crushed);
    }
}

TEST(the_way_out_of_a_crate_is_not_through_a_wall)
{
    FOR_EACH_YARD (4) {
        if (trial % 2)
            add_wall(y, xy(1, -9), xy(1, 9));
        else
            add_block(y, CAROM_BODY_STATIC, xy(1, -9), xy(1.1, 9));
        add_block(y, CAROM_BODY_STATIC, xy(-2, -9), xy(1, 9));
        mover m = standing(y, kind, xy(0.5, 0));
        go(y, &m, xy(0, 0));
        assert_feet(y, &m, kind, -2.4, 0);
    }
}

TEST(a_kinematic_box_meets_a_still_mover_halfway_and_pushes_it_on)
{
    FOR_EACH_YARD (8) {
        carom_body ram = add_block(y, CAROM_BODY_KINEMATIC, xy(-3, 0), xy(-2, 1));
        send(y, ram, xy(4, 0), trial);
        mover m = NAME(mover_make)(kind == BOX ? box_shape(y, xyz(0.5, 0.5, 0.5))
                                               : NAME(ball)((float)(0.5 * y->scale)),
                                   spot(y, xy(0.5, 0.5)));
        NAME(mover_touch) touch;
        NAME(mover_log) log = {.size = sizeof log, .touches = &touch, .touch_capacity = 1};
        go_logged(y, &m, xy(0, 0), &log);
        assert_near(where(y, &m).x, 2.5, y->tolerance);
        assert_near(where(y, &m).y, 0.5, y->tolerance);
        assert_int_equal(log.touch_count, 1);
        assert_int_equal(touch.body, ram);
        assert_near(touch.fraction, 0.5, y->tolerance);
        assert_true(m.wall.body == ram && !m.crushed);
    }
}

/// Makes the drawing a kinematic body, in a world with no level of its own.
static carom_body add_drawing_as_body(yard *y)
{
    carom_body id;
    assert_ok(NAME(world_create)(NULL, NULL, &y->world));
    assert_ok(NAME(world_add_level)(y->world, level_of(y), CAROM_BODY_KINEMATIC,
                                    (NAME(pose)){.position = vec_splat(0)}, &id));
    return id;
}

TEST(a_rising_one_way_platform_picks_up_still_feet)
{
    FOR_EACH_YARD (8) {
        add_one_way(y, xy(-2, -1), xy(2, -1));
        carom_body lift = add_drawing_as_body(y);
        send(y, lift, xy(0, 2), trial);
        mover m = standing(y, kind, xy(0, 0));
        go(y, &m, xy(0, 0));
        assert_feet(y, &m, kind, 0, 1);
        assert_int_equal(m.floor.body, lift);

        // Under a ceiling it goes on through, and crushes nothing.
        add_block(y, CAROM_BODY_STATIC, xy(-2, 3), xy(2, 4));
        send(y, lift, xy(0, 1.9), trial);
        go(y, &m, xy(0, 0));
        assert_feet(y, &m, kind, 0, 3 - 2 * half_height(kind));
        assert_false(m.crushed);
    }
}

TEST(a_platform_of_any_speed_and_direction_carries_a_walker)
{
    FOR_EACH_YARD (16) {
        carom_body deck = add_block(y, CAROM_BODY_KINEMATIC, xy(-9, -1), xy(9, 0));
        mover m = standing(y, kind, xy(0, 0));
        for (int frame = 0; frame < 20; frame++) {
            double speed = pow(10, random_between(&r, -2, 1.5));
            dvec shift = xy(random_between(&r, -speed, speed), random_between(&r, -speed, speed));
            double x = where(y, &m).x - body_place(y, deck).x;
            send(y, deck, shift, trial);
            go(y, &m, xy(0.1, -0.01));
            assert_feet(y, &m, kind, body_place(y, deck).x + x + 0.1, body_place(y, deck).y + 0.5);
            assert_int_equal(m.floor.body, deck);
            assert_near(vec_length(vec_subtract(m.floor.velocity, way(y, shift))) / y->scale, 0,
                        y->tolerance);
        }
    }
}

TEST(on_two_floors_it_goes_with_one_that_rises_or_else_the_one_under_its_middle)
{
    FOR_EACH_YARD (6) {
        add_wall(y, xy(-9, 0), xy(0, 0));
        carom_body platform = add_block(y, CAROM_BODY_KINEMATIC, xy(0, -1), xy(9, 0));
        send(y, platform, xy(0.05, 0), trial);
        mover on = standing(y, kind, xy(0.2, 0)), off = standing(y, kind, xy(-0.2, 0));
        assert_ok(NAME(mover_move_in_world)(&off, &y->def, y->world, vec_splat(0), 1, NULL));
        go(y, &on, xy(0, -0.1));
        assert_feet(y, &off, kind, -0.2, 0);
        assert_feet(y, &on, kind, 0.25, 0);
        assert_int_equal(on.floor.body, platform);

        send(y, platform, xy(0.1, 0.1), trial);
        go(y, &off, xy(0, -0.1));
        if (kind == BOX)
            assert_feet(y, &off, kind, -0.1, 0.1);
    }
}

TEST(a_wall_scrapes_a_rider_off_and_does_not_crush_it)
{
    FOR_EACH_YARD (8) {
        add_wall(y, xy(2, 0.1), xy(2, 9));
        send(y, add_block(y, CAROM_BODY_KINEMATIC, xy(-9, -1), xy(1, 0)), xy(5, 0), trial);
        mover m = standing(y, kind, xy(0, 0));
        go(y, &m, xy(0, -0.1));
        assert_feet(y, &m, kind, 1.6, 0);
        assert_false(m.crushed);
    }
}

TEST(a_press_of_any_speed_crushes_it_and_leaves_it_on_its_side_of_the_wall)
{
    FOR_EACH_YARD (24) {
        ADD_CHAIN(y, xy(-9, 0), xy(2, 0), xy(2, 9));
        carom_body press = add_block(y, CAROM_BODY_KINEMATIC, xy(-9, -9), xy(-1, 9));
        double speed = trial % 3 ? random_between(&r, 0.05, 1) : 4;
        mover m = standing(y, kind, xy(0, 0));
        for (int frame = 1; frame <= (int)(4.5 / speed); frame++) {
            double face = -1 + frame * speed;
            send(y, press, xy(speed, 0), trial);
            go(y, &m, xy(0, -0.1));
            assert_near(where(y, &m).x, fmin(fmax(face + 0.4, 0), 1.6), 16 * y->tolerance);
            if (fabs(face - 1.2) > 16 * y->tolerance)
                assert_int_equal(m.crushed, face > 1.2);
            assert_int_equal(m.crusher.body, m.crushed ? press : CAROM_NO_BODY);
        }
    }
}

TEST(a_lift_that_runs_into_a_ceiling_crushes_its_rider_and_then_lets_it_go)
{
    FOR_EACH_YARD (8) {
        add_wall(y, xy(-9, 3), xy(9, 3));
        carom_body lift = add_block(y, CAROM_BODY_KINEMATIC, xy(-9, -1), xy(9, 0));
        mover m = standing(y, kind, xy(0, 0));
        double highest = 3 - 2 * half_height(kind);
        send(y, lift, xy(0, highest + 0.2), trial);
        go(y, &m, xy(0, 0));
        assert_feet(y, &m, kind, 0, highest);
        assert_true(m.crushed && m.crusher.body == lift && m.ceiling.found);

        send(y, lift, xy(0, -1), trial);
        go(y, &m, xy(0, 0));
        send(y, lift, xy(0, 0), trial);
        go(y, &m, xy(0, -2));
        assert_feet(y, &m, kind, 0, highest - 0.8);
        assert_true(!m.crushed && m.floor.body == lift);
    }
}

TEST(its_own_body_follows_it_and_is_never_in_its_way)
{
    FOR_EACH_YARD (2) {
        add_wall(y, xy(-9, 0), xy(9, 0));
        mover m = standing(y, kind, xy(0, 0));
        NAME(body_def) own = block_def(y, CAROM_BODY_KINEMATIC, xy(0, 0), xy(1, 1));
        own.shape = m.shape;
        own.position = m.position;
        y->def.ignore = add_body(y, own);
        for (int frame = 0; frame < 5; frame++) {
            assert_ok(
                NAME(mover_move_in_world)(&m, &y->def, y->world, way(y, xy(0.5, -0.1)), 1, NULL));
            assert_ok(NAME(world_move_body)(y->world, y->def.ignore, m.position));
            assert_ok(NAME(world_step)(y->world, 1));
        }
        assert_feet(y, &m, kind, 2.5, 0);

        // Another mover is stopped by it.
        mover other = standing(y, kind, xy(0, 0));
        y->def.ignore = CAROM_NO_BODY;
        go(y, &other, xy(kind == BOX ? 5 : 1.71, 0));
        assert_near(where(y, &other).x, 1.7, y->tolerance);
    }
}

TEST(dynamic_bodies_block_it_unless_they_are_filtered_out)
{
    FOR_EACH_YARD (2) {
        NAME(body_def) crate = block_def(y, CAROM_BODY_DYNAMIC, xy(2, -5), xy(3, 5));
        crate.filter.category = 2;
        crate.group = 7;
        carom_body id = add_body(y, crate);
        for (int way_past = 0; way_past < 3; way_past++) {
            y->def.filter.mask = way_past == 1 ? 1 : 3;
            y->def.group = way_past == 2 ? 7 : 8;
            mover m = standing(y, kind, xy(0, 0));
            go(y, &m, xy(5, 0));
            assert_feet(y, &m, kind, way_past ? 5 : 1.6, 0);
            assert_int_equal(m.wall.body, way_past ? CAROM_NO_BODY : id);
        }
    }
}

static carom_body add_sensor(yard *y, carom_body_kind kind, dvec low, dvec high)
{
    NAME(body_def) def = block_def(y, kind, low, high);
    def.is_sensor = true;
    def.user_data = 40;
    return add_body(y, def);
}

TEST(sensors_are_listed_in_the_order_that_its_bent_path_crosses_them)
{
    FOR_EACH_YARD (4) {
        add_wall(y, xy(-9, 0), xy(19, 0));
        carom_body last = add_sensor(y, CAROM_BODY_STATIC, xy(9, 0), xy(11, 1));
        carom_body thin = add_sensor(y, CAROM_BODY_STATIC, xy(5.4, 0), xy(5.41, 0.5));
        carom_body first = add_sensor(y, CAROM_BODY_STATIC, xy(-1, 4), xy(0, 5));
        add_sensor(y, CAROM_BODY_STATIC, xy(6, 2.2), xy(7, 3)); // On the straight way.
        carom_body dart = add_sensor(y, CAROM_BODY_KINEMATIC, xy(7, 70), xy(8, 71));
        send(y, dart, xy(0, -100), trial);

        NAME(mover_crossing) found[4];
        for (size_t capacity = 2; capacity <= 4; capacity += 2) {
            mover m = standing(y, kind, xy(0, 4));
            NAME(mover_log)
            log = {.size = sizeof log, .crossings = found, .crossing_capacity = capacity};
            assert_ok(
                NAME(mover_move_in_world)(&m, &y->def, y->world, way(y, xy(10, -40)), 1, &log));
            assert_int_equal(log.crossing_count, 4);
            assert_true(found[0].body == first && found[0].was_inside && !found[0].is_inside);
            assert_true(found[1].body == thin && !found[1].was_inside && !found[1].is_inside);
            assert_near(found[1].fraction, 0.5, y->tolerance);
        }
        assert_true(found[2].body == dart && found[2].user_data == 40);
        assert_true(found[3].body == last && found[3].is_inside);
    }
}

TEST(a_region_is_crossed_like_a_sensor)
{
    yard *y = plain_yard();
    NAME(region) * slab;
    bounds box = {vec_splat(-INFINITY), vec_splat(INFINITY)};
    box.min.x = 2.4f;
    box.max.x = 3;
    assert_ok(NAME(region_create_box)(NULL, box, &slab));
    NAME(body_def) def = NAME(body_def_default)();
    def.kind = CAROM_BODY_STATIC;
    def.region = slab;
    carom_body id = add_body(y, def);

    NAME(mover_crossing) found;
    NAME(mover_log) log = {.size = sizeof log, .crossings = &found, .crossing_capacity = 1};
    mover m = standing(y, CAPSULE, xy(0, 0));
    go_logged(y, &m, xy(8, 0), &log);
    assert_true(log.crossing_count == 1 && found.body == id && !found.is_inside);
    assert_near(found.fraction, 0.25, 1e-6);
    go_logged(y, &m, xy(8, 0), &log);
    assert_int_equal(log.crossing_count, 0);
    yard_free(y);
    NAME(region_destroy)(slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(a_small_mover_inside_two_boxes_leaves_by_the_open_side),
        YARD_TEST(the_way_out_of_a_crate_is_not_through_a_wall),
        YARD_TEST(a_kinematic_box_meets_a_still_mover_halfway_and_pushes_it_on),
        YARD_TEST(a_rising_one_way_platform_picks_up_still_feet),
        YARD_TEST(a_platform_of_any_speed_and_direction_carries_a_walker),
        YARD_TEST(on_two_floors_it_goes_with_one_that_rises_or_else_the_one_under_its_middle),
        YARD_TEST(a_wall_scrapes_a_rider_off_and_does_not_crush_it),
        YARD_TEST(a_press_of_any_speed_crushes_it_and_leaves_it_on_its_side_of_the_wall),
        YARD_TEST(a_lift_that_runs_into_a_ceiling_crushes_its_rider_and_then_lets_it_go),
        YARD_TEST(its_own_body_follows_it_and_is_never_in_its_way),
        YARD_TEST(dynamic_bodies_block_it_unless_they_are_filtered_out),
        YARD_TEST(sensors_are_listed_in_the_order_that_its_bent_path_crosses_them),
        YARD_TEST(a_region_is_crossed_like_a_sensor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
