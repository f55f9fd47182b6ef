// Floors, slopes, stairs, jumps and one-way platforms, in a level.
#include "yard.h"

static void assert_faces(const yard *y, vec normal, double x, double up)
{
    dvec own = turn_undo(&y->turn, widen(normal));
    assert_near(own.x, x, y->tolerance);
    assert_near(own.y, up, y->tolerance);
}

TEST(floor_wall_and_ceiling_are_named_with_their_normals)
{
    FOR_EACH_YARD (4) {
        add_tile(y, xy(-3, 0), xy(3, 4));
        mover m = standing(y, kind, xy(0, 1));
        go(y, &m, xy(0.5, 0));
        assert_false(m.floor.found || m.wall.found || m.ceiling.found);
        assert_int_equal(m.floor.surface, CAROM_NO_INDEX);

        go(y, &m, xy(9, -9));
        assert_feet(y, &m, kind, 2.6, 0);
        assert_faces(y, m.floor.normal, 0, 1);
        assert_faces(y, m.wall.normal, -1, 0);
        assert_int_equal(m.floor.surface / (DIM - 1), 3);
        assert_int_equal(m.wall.surface / (DIM - 1), 2);
        assert_int_equal(m.wall.tag, m.wall.surface);
        assert_false(m.ceiling.found);

        go(y, &m, xy(-1, 9));
        assert_faces(y, m.ceiling.normal, 0, -1);
        assert_false(m.floor.found || m.wall.found);

        y->def.up = vec_splat(0);
        go(y, &m, xy(0, 0));
        assert_true(m.wall.found && !m.ceiling.found);
    }
}

TEST(the_floor_is_the_tile_under_its_middle)
{
    FOR_EACH_YARD (4) {
        for (int x = -2; x < 2; x++)
            add_wall(y, xy(x, 0), xy(x + 1, 0));
        for (int side = -1; side <= 1; side += 2) {
            mover m = standing(y, kind, xy(0.1 * side, 1));
            go(y, &m, xy(0, -2));
            assert_int_equal(m.floor.surface / (DIM - 1), side < 0 ? 1 : 2);
        }
    }
}

TEST(it_falls_down_a_shaft_of_just_its_own_width)
{
    FOR_EACH_YARD (10) {
        add_tile(y, xy(-2, -5), xy(-0.4, 0));
        add_tile(y, xy(0.4, -5), xy(2, 0));
        mover m = standing(y, kind, xy(0, 0));
        go_often(y, &m, xy(0, -0.25), 12);
        assert_feet(y, &m, kind, 0, -3);
    }
}

TEST(a_walker_stands_still_on_a_slope_and_keeps_its_pace_up_it)
{
    FOR_EACH_YARD (10) {
        double slope = random_between(&r, 0.05, 1);
        add_wall(y, xy(-9, -9 * slope), xy(9, 9 * slope));
        mover m = standing(y, kind, xy(0, 1));
        go(y, &m, xy(0, -2));
        vec rested = m.position;
        go_often(y, &m, xy(0, -0.5), 5);
        assert_memory_equal(&m.position, &rested, sizeof rested);

        dvec from = feet_of(y, &m, kind);
        go(y, &m, xy(2, -0.1));
        assert_feet(y, &m, kind, from.x + 2, from.y + 2 * slope);

        y->def.limit_slope = false;
        from = feet_of(y, &m, kind);
        go(y, &m, xy(0, -1));
        double slip = slope / (1 + slope * slope);
        assert_feet(y, &m, kind, from.x - slip, from.y - slip * slope);
    }
}

TEST(a_steep_slope_is_not_climbed_by_walking_stepping_or_pushing_in_the_air)
{
    FOR_EACH_YARD (10) {
        double slope = random_between(&r, 1.1, 4);
        add_wall(y, xy(-9, 0), xy(0, 0));
        for (int k = 0; k < 40; k++)
            add_wall(y, xy(0.1 * k / slope, 0.1 * k), xy(0.1 * (k + 1) / slope, 0.1 * (k + 1)));
        y->def.step_height = (float)(0.3 * y->scale);
        mover m = standing(y, kind, xy(-2, 0));
        go_often(y, &m, xy(0.21, -0.01), 30);
        assert_near(feet_of(y, &m, kind).y, 0, y->tolerance);
        assert_true(m.floor.found && m.wall.found);

        go(y, &m, xy(0, 1));
        for (int frame = 0; frame < 60; frame++) {
            double height = feet_of(y, &m, kind).y;
            go(y, &m, xy(0.5, -0.05));
            assert_true(feet_of(y, &m, kind).y < fmax(height - 0.02, y->tolerance));
        }
        assert_true(m.floor.found);
    }
}

TEST(two_steep_slopes_are_a_floor_between_them)
{
    FOR_EACH_YARD (4) {
        ADD_CHAIN(y, xy(-2, 6), xy(0, 0), xy(2, 6));
        mover m = standing(y, kind, xy(0.1, 4));
        go(y, &m, xy(0, -9));
        assert_true(m.floor.found);
        assert_faces(y, m.floor.normal, 0, 1);
    }
}

static void add_stairs(yard *y, double rise, double tread, int count)
{
    add_wall(y, xy(-9, 0), xy(0, 0));
    for (int k = 0; k < count; k++)
        ADD_CHAIN(y, xy(k * tread, k * rise), xy(k * tread, (k + 1) * rise),
                  xy(k + 1 < count ? (k + 1) * tread : 30, (k + 1) * rise));
}

TEST(stairs_are_climbed_and_descended_at_any_pace_without_leaving_them)
{
    FOR_EACH_YARD (20) {
        double rise = random_between(&r, 0.1, 0.6), tread = random_between(&r, fmax(rise, 0.25), 1);
        add_stairs(y, rise, tread, 5);
        y->def.step_height = (float)(rise * y->scale);
        y->def.snap_distance = (float)(3 * rise * y->scale);
        double stride = pow(10, random_between(&r, -1.5, 0.5));
        mover m = standing(y, kind, xy(-1, 0));
        for (int way = 1; way >= -1; way -= 2) {
            while (way * (where(y, &m).x - 2.5) < 3.5) {
                double x = where(y, &m).x;
                go(y, &m, xy(way * stride, -0.01));
                assert_near(where(y, &m).x, x + way * stride, 4 * y->tolerance);
                assert_true(m.floor.found);
            }
            assert_near(feet_of(y, &m, kind).y, way > 0 ? 5 * rise : 0, y->tolerance);
        }
    }
}

TEST(a_stair_is_a_wall_if_it_is_too_high_or_has_no_room_above)
{
    FOR_EACH_YARD (20) {
        double rise = random_between(&r, 0.15, 0.8);
        bool is_low = trial % 2;
        add_stairs(y, rise, 1, 1);
        if (is_low)
            add_wall(y, xy(-9, 2 * half_height(kind) + 0.02), xy(9, 2 * half_height(kind) + 0.02));
        y->def.step_height = (float)((is_low ? 1.1 : 0.9) * rise * y->scale);
        mover m = standing(y, kind, xy(-1, 0));
        go_often(y, &m, xy(random_between(&r, 0.05, 1), -0.01), 30);
        assert_true(where(y, &m).x < -0.2 && feet_of(y, &m, kind).y < 0.02 + y->tolerance);
        assert_true(m.floor.found);
    }
}

TEST(bumpy_ground_does_not_turn_a_walker_aside)
{
    enum { SIDE = 12, MOVES = 1500 };
    FOR_EACH_YARD (1) {
        dvec points[SIDE + 1][SIDE + 1];
        for (int i = 0; i <= SIDE; i++)
            for (int j = 0; j <= SIDE; j++)
                points[i][j] = xyz(i / 2.0 - 3, random_between(&r, 0, 0.3), j / 2.0 - 3);
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < (DIM == 3 ? SIDE : 1); j++) {
                dvec low = points[i][j], high = points[i + 1][j + 1];
                add_surface(y, (dvec[]){points[i + 1][j], low, high}, 0);
                if (DIM == 3)
                    add_surface(y, (dvec[]){points[i][j + 1], high, low}, 0);
            }
        y->def.snap_distance = (float)(0.3 * y->scale);
        mover m = standing(y, kind, xy(0, 1));
        go(y, &m, xy(0, -2));
        dvec goal = {0};
        for (int k = 0; k < MOVES; k++) {
            if (k % 30 == 0)
                goal = xyz(random_between(&r, -2.5, 2.5), 0, random_between(&r, -2.5, 2.5));
            dvec start = where(y, &m);
            start.y = 0;
            dvec stride = dvec_scale(dvec_subtract(goal, start), 0.03);
            go(y, &m, dvec_add(stride, xy(0, -0.01)));
            dvec miss = dvec_subtract(where(y, &m), dvec_add(start, stride));
            miss.y = 0;
            assert_near(dvec_length(miss), 0, 4 * y->tolerance);
            assert_true(m.floor.found);
        }
    }
}

TEST(snapping_follows_a_hill_but_not_a_jump_or_a_cliff)
{
    FOR_EACH_YARD (10) {
        ADD_CHAIN(y, xy(-9, 0), xy(0, 0), xy(2, 1.6), xy(4, 0), xy(9, 0), xy(9, -3), xy(19, -3));
        y->def.snap_distance = (float)(0.7 * y->scale);
        mover m = standing(y, kind, xy(-2, 0));
        double stride = random_between(&r, 0.05, 2);
        while (where(y, &m).x < 5) {
            double x = where(y, &m).x;
            go(y, &m, xy(stride, 0));
            assert_near(where(y, &m).x, x + stride, 4 * y->tolerance);
            assert_true(m.floor.found);
        }
        go(y, &m, xy(0, 0.1));
        assert_false(m.floor.found);
        go(y, &m, xy(0, -1));
        go(y, &m, xy(6, 0));
        assert_false(m.floor.found);
        assert_true(feet_of(y, &m, kind).y > -0.4);
    }
}

static void add_platform(yard *y)
{
    add_wall(y, xy(-9, -3), xy(9, -3));
    for (int k = -8; k < 8; k++)
        add_one_way(y, xy(k / 4.0, 0), xy((k + 1) / 4.0, 0));
}

TEST(a_jump_is_not_cut_short_by_a_stair_or_by_the_rim_of_a_wall)
{
    FOR_EACH_YARD (12) {
        double height = trial % 3 == 0 ? 0.25 : random_between(&r, 0.1, 1.5);
        ADD_CHAIN(y, xy(-9, 0), xy(0, 0), xy(0, height), xy(9, height));
        y->def.step_height = (float)(0.3 * y->scale);
        mover m = standing(y, kind, xy(-0.4, 0));
        go(y, &m, xy(0, -0.1));
        for (int k = 1; k <= 10; k++) {
            go(y, &m, xy(0.1, 0.2));
            assert_near(feet_of(y, &m, kind).y, 0.2 * k, 4 * y->tolerance);
            assert_false(m.floor.found || m.stepped);
        }
    }
}

TEST(a_move_along_a_ramp_is_no_jump_and_climbs_the_stair_at_its_top)
{
    FOR_EACH_YARD (4) {
        ADD_CHAIN(y, xy(-8, -2), xy(0, 0), xy(0, 0.15), xy(8, 2.15));
        y->def.step_height = (float)(0.3 * y->scale);
        mover m = standing(y, kind, xy(-1, 0));
        go(y, &m, xy(0, -1));
        go_often(y, &m, xy(0.1, 0.02), 20);
        assert_true(where(y, &m).x > 0.8 && m.floor.found);
    }
}

TEST(feet_that_rise_past_a_ledge_have_no_floor)
{
    FOR_EACH_YARD (6) {
        add_platform(y);
        mover m = standing(y, kind, xy(0, -0.25));
        go(y, &m, xy(0, 0.25));
        assert_false(m.floor.found);
        go(y, &m, xy(0, -0.25));
        assert_true(m.floor.found);
        assert_feet(y, &m, kind, 0, 0);
    }
}

TEST(a_one_way_platform_is_jumped_through_stood_on_and_dropped_from)
{
    FOR_EACH_YARD (10) {
        add_platform(y);
        double x = random_between(&r, -1, 0);
        mover m = standing(y, kind, xy(x, -3));
        go_often(y, &m, xy(0, 0.29), 10);
        go(y, &m, xy(0, -0.1)); // Its feet did not clear the platform.
        assert_feet(y, &m, kind, x, -0.2);
        go(y, &m, xy(0, 0.5));
        go(y, &m, xy(0, -2));
        go(y, &m, xy(1, -0.1));
        assert_feet(y, &m, kind, x + 1, 0);
        assert_true(m.floor.found);

        m.drops = true;
        for (int frame = 0; frame < 19; frame++)
            go(y, &m, xy(0, -ldexp(1e-5, frame)));
        assert_feet(y, &m, kind, x + 1, -3);
        assert_false(m.drops);
    }
}

TEST(a_box_moves_sideways_through_the_end_of_a_one_way_platform)
{
    FOR_EACH_YARD (20) {
        add_platform(y);
        double height = -random_between(&r, kind == BOX ? 0.02 : 0.15, 2 * half_height(kind));
        double stride = random_between(&r, 0.05, 3);
        mover m = standing(y, kind, xy(-3, height));
        while (where(y, &m).x < 3) {
            double x = where(y, &m).x;
            go(y, &m, xy(stride, 0));
            assert_feet(y, &m, kind, x + stride, height);
            assert_false(m.floor.found || m.wall.found || m.ceiling.found);
        }
    }
}

TEST(a_one_way_hill_bears_a_walker_over_its_crest)
{
    FOR_EACH_YARD (10) {
        add_one_way(y, xy(-9, 0), xy(0, 0));
        add_one_way(y, xy(0, 0), xy(2, 1));
        add_one_way(y, xy(2, 1), xy(4, 0));
        add_one_way(y, xy(4, 0), xy(19, 0));
        mover m = standing(y, kind, xy(-1, 0));
        double stride = random_between(&r, 0.1, 1);
        go_often(y, &m, xy(stride, -0.6), (int)(7 / stride));
        assert_true(where(y, &m).x > 4.5);
        assert_near(feet_of(y, &m, kind).y, 0, y->tolerance);
    }
}

/// Returns a hash of where it went, with y multiplied by `sign`.
static uint64_t run_platformer(int kind, double sign)
{
    yard *y = plain_yard();
    y->turn.axes[1].y = sign;
    y->def.up.y = (float)sign;
    y->def.step_height = y->def.snap_distance = 0.3f;
    add_stairs(y, 0.25, 0.5, 4);
    ADD_CHAIN(y, xy(4, 1), xy(6, 2), xy(7, 1), xy(14, 1), xy(14, 9));
    add_one_way(y, xy(sign > 0 ? 8 : 12, 2), xy(sign > 0 ? 12 : 8, 2));
    mover m = standing(y, kind, xy(-2, 1));
    uint64_t hash = 0;
    bool has_perched = false;
    double climb = 0;
    for (int frame = 0; frame < 200; frame++) {
        climb = (m.floor.found ? (frame == 95 ? 0.25 : 0) : climb) - 0.02;
        go(y, &m, xy(0.1, climb));
        has_perched |= m.floor.found && y->flags[m.floor.surface] != 0;
        hash = scramble(hash + float_bits(m.position.x));
        hash = scramble(hash + float_bits((float)sign * m.position.y));
        hash = scramble(hash + m.floor.found + 2 * (uint64_t)m.wall.found);
    }
    assert_true(has_perched);
    assert_feet(y, &m, kind, 13.6, 1);
    yard_free(y);
    return hash;
}

TEST(the_same_run_with_y_up_and_with_y_down_gives_mirror_images)
{
    for (int kind = 0; kind < KINDS; kind++)
        assert_int_equal(run_platformer(kind, 1), run_platformer(kind, -1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(floor_wall_and_ceiling_are_named_with_their_normals),
        YARD_TEST(the_floor_is_the_tile_under_its_middle),
        YARD_TEST(it_falls_down_a_shaft_of_just_its_own_width),
        YARD_TEST(a_walker_stands_still_on_a_slope_and_keeps_its_pace_up_it),
        YARD_TEST(a_steep_slope_is_not_climbed_by_walking_stepping_or_pushing_in_the_air),
        YARD_TEST(two_steep_slopes_are_a_floor_between_them),
        YARD_TEST(stairs_are_climbed_and_descended_at_any_pace_without_leaving_them),
        YARD_TEST(a_stair_is_a_wall_if_it_is_too_high_or_has_no_room_above),
        YARD_TEST(bumpy_ground_does_not_turn_a_walker_aside),
        YARD_TEST(snapping_follows_a_hill_but_not_a_jump_or_a_cliff),
        YARD_TEST(a_jump_is_not_cut_short_by_a_stair_or_by_the_rim_of_a_wall),
        YARD_TEST(a_move_along_a_ramp_is_no_jump_and_climbs_the_stair_at_its_top),
        YARD_TEST(feet_that_rise_past_a_ledge_have_no_floor),
        YARD_TEST(a_one_way_platform_is_jumped_through_stood_on_and_dropped_from),
        YARD_TEST(a_box_moves_sideways_through_the_end_of_a_one_way_platform),
        YARD_TEST(a_one_way_hill_bears_a_walker_over_its_crest),
        YARD_TEST(the_same_run_with_y_up_and_with_y_down_gives_mirror_images),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
