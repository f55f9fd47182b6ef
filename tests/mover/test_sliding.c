// What holds for any mover at any scale: it never catches, never jitters and never tunnels.
#include "yard.h"

/// Walks in strides of every size, pressed down or not, and must lose nothing on any of them.
static void cross_floor(yard *y, rng *r, int kind)
{
    y->def.limit_slope = random_below(r, 2);
    mover m = standing(y, kind, xy(-7, 0));
    for (dvec from = where(y, &m); from.x < 6; from = where(y, &m)) {
        // Some strides end just where the mover's side or middle meets a seam.
        double to_seam = floor(from.x + 1.5) - 0.4 * random_below(r, 2) - from.x;
        double stride = random_below(r, 3) ? pow(10, random_between(r, -2, 0))
                                           : to_seam + random_between(r, -4e-4, 4e-4);
        dvec move = xyz(stride, -0.3 * random_below(r, 2), random_between(r, -0.2, 0.2));
        go(y, &m, move);
        assert_feet(y, &m, kind, from.x + stride, 0);
        assert_near(DAXES(from)[DIM - 1] + (DIM == 3 ? DAXES(move)[DIM - 1] : 0),
                    DAXES((dvec[]){where(y, &m)}[0])[DIM - 1], y->tolerance);
        assert_true(m.floor.found || move.y == 0);
        assert_false(m.wall.found || m.crushed || m.recovered);
    }
}

TEST(seams_between_tiles_do_not_catch)
{
    FOR_EACH_YARD (20) {
        for (int x = -8; x < 9; x++)
            add_tile(y, xy(x, -1), xy(x + 1, 0));
        cross_floor(y, &r, kind);
    }
}

TEST(seams_between_static_bodies_do_not_catch)
{
    FOR_EACH_YARD (20) {
        for (int x = -8; x < 9; x++)
            add_block(y, CAROM_BODY_STATIC, xy(x, -1), xy(x + 1, 0));
        cross_floor(y, &r, kind);
    }
}

TEST(t_junctions_do_not_catch)
{
    FOR_EACH_YARD (20) {
        for (int x = -8; x < 9; x++)
            for (double far = -6; far < 6;) {
                double near = far;
                far = DIM == 3 ? near + pow(10, random_between(&r, -1, 1)) : 6;
                add_panel(y, xy(x, 0), xy(x + 1, 0), near, far, 0);
            }
        cross_floor(y, &r, kind);
    }
}

TEST(a_floor_of_slivers_does_not_hide_a_wall)
{
    FOR_EACH_YARD (3) {
        for (int k = -100; k < 100; k++)
            add_wall(y, xy(k / 100.0, 0), xy((k + 1) / 100.0, 0));
        add_wall(y, xy(1, 0), xy(1, 3));
        mover m = standing(y, kind, xy(-0.5, 0));
        go_often(y, &m, xy(0.3, -0.1), 5);
        assert_feet(y, &m, kind, 0.6, 0);
        assert_true(m.floor.found && m.wall.found);
    }
}

TEST(a_fall_down_a_wall_of_tiles_is_free)
{
    FOR_EACH_YARD (10) {
        for (int row = -8; row < 3; row++)
            add_tile(y, xy(0, row), xy(1, row + 1));
        mover m = standing(y, kind, xy(-0.5, 0));
        while (feet_of(y, &m, kind).y > -6) {
            double height = feet_of(y, &m, kind).y, fall = random_between(&r, 0.01, 0.5);
            go(y, &m, xy(0.2, -fall));
            assert_feet(y, &m, kind, -0.4, height - fall);
            assert_true(m.wall.found && !m.floor.found);
        }
    }
}

TEST(a_slot_of_just_its_own_height_lets_it_through)
{
    FOR_EACH_YARD (10) {
        add_wall(y, xy(-3, 0), xy(9, 0));
        for (int x = 0; x < 4; x++)
            add_tile(y, xy(x, 2 * half_height(kind)), xy(x + 1, 3));
        mover m = standing(y, kind, xy(-1.4, 0));
        while (where(y, &m).x < 5) {
            double x = where(y, &m).x;
            go(y, &m, xy(0.25, -0.1));
            assert_feet(y, &m, kind, x + 0.25, 0);
            assert_false(m.crushed);
        }
    }
}

static void assert_comes_to_rest(yard *y, mover *m, dvec push, int times)
{
    go_often(y, m, push, 40);
    mover rested = *m;
    for (int k = 0; k < times; k++) {
        go(y, m, push);
        assert_memory_equal(&m->position, &rested.position, sizeof m->position);
        assert_memory_equal(&m->floor, &rested.floor, sizeof m->floor);
        assert_memory_equal(&m->wall, &rested.wall, sizeof m->wall);
        assert_memory_equal(&m->ceiling, &rested.ceiling, sizeof m->ceiling);
        assert_false(m->crushed || m->stepped || m->recovered);
    }
    assert_true(m->floor.found || m->wall.found || m->ceiling.found);
}

TEST(the_same_push_into_a_wedge_stops_changing_a_bit)
{
    FOR_EACH_YARD (1) {
        ADD_CHAIN(y, xy(-8, 6), xy(0, 0), xy(-8, -6));
        mover m = standing(y, kind, xy(-4, 0));
        assert_comes_to_rest(y, &m, xy(1, 0), 1000);
        assert_near(where(y, &m).x,
                    kind == BALL  ? -0.4 / 0.6
                    : kind == BOX ? -1.6
                                  : -0.8 / 0.6,
                    y->tolerance);
    }
}

TEST(no_wedge_makes_it_jitter)
{
    FOR_EACH_YARD (60) {
        double heading = random_between(&r, 0, 6.283), half = random_between(&r, 0.1, 1.5);
        ADD_CHAIN(y, xy(40 * cos(heading - half), 40 * sin(heading - half)), xy(0, 0),
                  xy(40 * cos(heading + half), 40 * sin(heading + half)));
        y->def.limit_slope = random_below(&r, 2);
        y->def.step_height = y->def.snap_distance = (float)(0.3 * y->scale * random_below(&r, 2));
        dvec out = xy(cos(heading), sin(heading));
        mover m = NAME(mover_make)(upright(y, kind), spot(y, dvec_scale(out, 1.2 / sin(half))));

        // A walker takes only the level part of a push, and may walk up one side and away.
        bool may_walk_out = y->def.limit_slope && fabs(sin(heading)) > cos(half + 0.8);
        dvec push = may_walk_out ? xy(0, -2 * copysign(1, out.y)) : dvec_scale(out, -2);
        if (!may_walk_out || fabs(out.y) > sin(half) + 0.2)
            assert_comes_to_rest(y, &m, push, 5);
    }
}

/// In 2D this is a V.
TEST(a_pit_of_many_sides_holds_it_still)
{
    FOR_EACH_YARD (20) {
        uint32_t sides = DIM == 2 ? 2 : 3 + random_below(&r, 30);
        double height = 5 * pow(10, random_between(&r, -1.5, 0.3));
        for (uint32_t k = 0; k < sides; k++) {
            double a = 6.283185307179586 * k / sides, b = 6.283185307179586 * (k + 1) / sides;
            add_surface(y,
                        (dvec[]){xy(0, 0), xyz(5 * cos(a), height, 5 * sin(a)),
                                 xyz(5 * cos(b), height, 5 * sin(b))},
                        0);
        }
        y->def.limit_slope = false;
        mover m = standing(y, kind, xyz(0.2, height + 1, 0.1));
        assert_comes_to_rest(y, &m, xy(0, -3), 5);
        assert_true(m.floor.found);
    }
}

static dvec random_way(rng *r, double length)
{
    dvec v;
    FOR_EACH_AXIS (k)
        DAXES(v)[k] = random_between(r, -length, length);
    return v;
}

/// A closed room, 12 across, with loose surfaces in it.
static void build_junk_room(yard *y, rng *r)
{
    add_tile(y, xy(-6, -6), xy(6, 6));
    for (int side = -6; side <= 6 && DIM == 3; side += 12)
        add_surface(y, (dvec[]){xyz(-20, -7, side), xyz(20, -7, side), xyz(0, 30, side)}, 0);
    while (y->count < 20 * DIM) {
        dvec centre = random_way(r, 6), corners[DIM];
        FOR_EACH_AXIS (k)
            corners[k] = dvec_add(centre, random_way(r, DIM == 2 ? 0.8 : 2));
        if (dvec_length(centre) > 1.5 * DIM)
            add_surface(y, corners, 0);
    }
    y->def.limit_slope = random_below(r, 2);
    y->def.step_height = y->def.snap_distance = (float)(0.3 * y->scale * random_below(r, 2));
}

/// By brute force, in the drawing's units.
static double least_gap(yard *y, const mover *m)
{
    core own = core_of_shape(&m->shape, y->rotation);
    double least = INFINITY;
    for (uint32_t k = 0; k < y->count; k++) {
        surface f;
        assert_ok(NAME(level_get_surface)(level_of(y), k, &f));
        core other = core_of_surface(&f);
        least = fmin(least, core_separation(&own, &other, widen(m->position)).distance);
    }
    return (least - m->shape.radius) / y->scale;
}

TEST(no_move_of_any_length_ends_inside_or_outside_the_walls)
{
    FOR_EACH_YARD (8) {
        build_junk_room(y, &r);
        mover m = NAME(mover_make)(upright(y, kind), spot(y, xy(0, 0)));
        for (int k = 0; k < 100; k++) {
            go(y, &m, random_way(&r, pow(10, random_between(&r, -2, k % 10 ? 1 : 7))));
            assert_true(vec_magnitude(narrow(where(y, &m))) < 6);
            assert_true(least_gap(y, &m) > -y->tolerance / 4);
            assert_false(m.crushed || m.recovered);
        }
    }
}

TEST(a_point_never_crosses_a_wall)
{
    FOR_EACH_YARD (4) {
        build_junk_room(y, &r);
        mover m = NAME(mover_make)(NAME(ball)(0), spot(y, xy(0, 0)));
        for (int k = 0; k < 200; k++) {
            go(y, &m, random_way(&r, pow(10, random_between(&r, -2, 3))));
            assert_true(vec_magnitude(narrow(where(y, &m))) < 6 + y->tolerance);
        }
    }
}

TEST(every_instruction_set_and_a_world_give_the_same_bits)
{
    for (int trial = 0; trial < 6; trial++) {
        mover first;
        bool is_first = true;
        FOR_EACH_SIMD (simd) {
            rng r = {(uint64_t)trial};
            yard *y = some_yard(&r, trial);
            y->level_def.simd = simd;
            build_junk_room(y, &r);
            if (!is_first)
                world_of(y);
            mover m = NAME(mover_make)(upright(y, trial % KINDS), spot(y, xy(0, 0)));
            for (int k = 0; k < 200; k++)
                go(y, &m, random_way(&r, 2));
            first = is_first ? m : first;
            is_first = false;
            assert_memory_equal(&m.position, &first.position, sizeof m.position);
            yard_free(y);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(seams_between_tiles_do_not_catch),
        YARD_TEST(seams_between_static_bodies_do_not_catch),
        YARD_TEST(t_junctions_do_not_catch),
        YARD_TEST(a_floor_of_slivers_does_not_hide_a_wall),
        YARD_TEST(a_fall_down_a_wall_of_tiles_is_free),
        YARD_TEST(a_slot_of_just_its_own_height_lets_it_through),
        YARD_TEST(the_same_push_into_a_wedge_stops_changing_a_bit),
        YARD_TEST(no_wedge_makes_it_jitter),
        YARD_TEST(a_pit_of_many_sides_holds_it_still),
        YARD_TEST(no_move_of_any_length_ends_inside_or_outside_the_walls),
        YARD_TEST(a_point_never_crosses_a_wall),
        YARD_TEST(every_instruction_set_and_a_world_give_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
