// A mover that changes its shape, or starts inside something, in a level.
#include "yard.h"

static bool reshape(yard *y, mover *m, shape to)
{
    bool fits;
    assert_ok(y->world != NULL ? NAME(mover_reshape_in_world)(m, &y->def, y->world, &to, &fits)
                               : NAME(mover_reshape_in_level)(m, &y->def, level_of(y), &to, &fits));
    return fits;
}

TEST(it_stands_up_only_where_there_is_room)
{
    FOR_EACH_YARD (6) {
        int tall = kind == BOX ? BOX : CAPSULE;
        add_wall(y, xy(-9, 0), xy(9, 0));
        add_wall(y, xy(0, 0.85 + 0.1 * (trial % 6)), xy(9, 0.85 + 0.1 * (trial % 6)));
        if (kind == BALL)
            world_of(y);
        mover m = standing(y, tall, xy(-2, 0));
        assert_true(reshape(y, &m, upright(y, BALL)));
        assert_feet(y, &m, BALL, -2, 0);
        for (int k = 0; k < 3; k++) {
            go(y, &m, xy(k == 0 ? 3 : -0.6, -0.1));
            mover crouched = m;
            assert_false(reshape(y, &m, upright(y, tall)));
            assert_memory_equal(&m.position, &crouched.position, sizeof m.position);
            assert_int_equal(m.shape.kind, CAROM_SHAPE_BALL);
        }
        go(y, &m, xy(-0.3, -0.1));
        assert_near(where(y, &m).x, -0.5, y->tolerance);
        assert_true(reshape(y, &m, upright(y, tall)));
        assert_near(feet_of(y, &m, tall).y, 0, y->tolerance);
        assert_true(m.floor.found);
    }
}

TEST(growing_wider_beside_a_wall_nudges_it_clear)
{
    FOR_EACH_YARD (4) {
        ADD_CHAIN(y, xy(-9, 0), xy(0, 0), xy(0, 9));
        mover m = standing(y, kind, xy(-0.4, 0));
        assert_true(reshape(y, &m, box_shape(y, xyz(0.7, half_height(kind), 0.4))));
        assert_feet(y, &m, kind, -0.7, 0);
    }
}

TEST(it_recovers_from_a_corner_of_tiles_by_the_shortest_way)
{
    FOR_EACH_YARD (10) {
        for (int k = -8; k < 4; k++) {
            add_tile(y, xy(k / 4.0, -0.25), xy((k + 1) / 4.0, 0));
            add_tile(y, xy(0, (k + 8) / 4.0), xy(0.25, (k + 9) / 4.0));
        }
        mover m =
            standing(y, kind, xy(-random_between(&r, 0.05, 0.35), -random_between(&r, 0, 0.35)));
        mover held = m;
        go(y, &m, xy(0, 0));
        assert_feet(y, &m, kind, -0.4, 0);
        assert_true(m.recovered && !m.crushed);

        y->def.recovery_range = (float)(0.01 * y->scale);
        go(y, &held, xy(0, 0));
        assert_true(held.crushed && !held.recovered);
    }
}

TEST(with_no_room_it_is_crushed_stays_put_and_can_walk_out)
{
    FOR_EACH_YARD (6) {
        add_wall(y, xy(-9, 0), xy(9, 0));
        add_wall(y, xy(-3, 1.8 * half_height(kind)), xy(3, 1.8 * half_height(kind)));
        mover m = standing(y, kind, xy(0, 0));
        go_often(y, &m, xy(0, -1), 3);
        assert_feet(y, &m, kind, 0, 0);
        assert_true(m.crushed && m.crusher.found);
        go_often(y, &m, xy(0.5, -0.1), 9);
        assert_true(where(y, &m).x > 4 && !m.crushed);
    }
}

TEST(it_finds_its_way_out_of_a_solid_level)
{
    FOR_EACH_YARD (1) {
        add_tile(y, xy(-5, -9), xy(9, 9));
        for (int side = -1; side <= 1 && DIM == 3; side += 2) {
            double z = side * yard_depth;
            add_surface(y, (dvec[]){xyz(-5, -9, z), xyz(9, -9, z), xyz(9, 9, z)}, 0);
            add_surface(y, (dvec[]){xyz(-5, -9, z), xyz(9, 9, z), xyz(-5, 9, z)}, 0);
        }
        y->level_def.fill = CAROM_LEVEL_SOLID;
        mover m = standing(y, kind, xy(0, 0)), ghost = m;
        go(y, &m, xy(0, 0));
        assert_true(m.recovered && !m.crushed);
        assert_feet(y, &m, kind, -5.4, 0);

        y->def.filter.mask = 2;
        go(y, &ghost, xy(20, 0));
        assert_feet(y, &ghost, kind, 20, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        YARD_TEST(it_stands_up_only_where_there_is_room),
        YARD_TEST(growing_wider_beside_a_wall_nudges_it_clear),
        YARD_TEST(it_recovers_from_a_corner_of_tiles_by_the_shortest_way),
        YARD_TEST(with_no_room_it_is_crushed_stays_put_and_can_walk_out),
        YARD_TEST(it_finds_its_way_out_of_a_solid_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
