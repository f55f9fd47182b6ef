// Things that move in a grid: casts and bodies over its seams, and crowds while it is edited.
#include "grids.h"

enum { LENGTH = 48, HEIGHT = 52, CROWD = 40 };

/// Ground under the line y = 1 + x * halves / 2, in cells.
static carom2_level *make_ramp(layout at, int halves)
{
    static uint16_t cells[HEIGHT][LENGTH];
    for (int x = 0; x < LENGTH; x++) {
        const uint16_t tops[] = {EMPTY, x % 2 ? HIGH_RISE : LOW_RISE, RISE};
        int top = 1 + x * halves / 2;
        for (int y = 0; y < HEIGHT; y++)
            cells[y][x] = y < top ? SOLID : y == top ? tops[halves] : EMPTY;
    }
    return make_grid(at, &cells[0][0], LENGTH, HEIGHT);
}

/// A ball, an upright box, or a box that lies flat on the ramp, at rest on it and a little clear.
typedef struct {
    carom2_level *level;
    carom2_shape shape;
    carom2_pose pose;
    vec along, normal; ///< `along` crosses 40 columns.
    float size;
} slider;

enum { SLIDERS = 3 * 3 * 3 * 2 };

static slider make_slider(int which)
{
    layout at = layouts[which % 3];
    int halves = which / 3 % 3, kind = which / 9 % 3;
    double from = which / 27 ? 44 : 4, to = LENGTH - from;
    vec foot = place_in(at, from, 1 + from * halves / 2);
    slider s = {.level = make_ramp(at, halves), .size = 0.4f * at.cell_size.x};
    s.along = vec_subtract(place_in(at, to, 1 + to * halves / 2), foot);
    vec way = vec_scale(s.along, (to > from ? 1.0f : -1.0f) / vec_length(s.along));
    s.normal = (vec){-way.y, way.x};
    s.shape = kind == 0 ? carom2_ball(s.size) : carom2_box(vec_splat(s.size));
    s.pose.rotation = kind == 2 ? (carom2_rotation){way.x, way.y} : (carom2_rotation){1, 0};
    float height = s.size * (kind == 1 ? way.x + way.y : 1);
    s.pose.position = vec_add_scaled(foot, s.normal, height + s.size / 100);
    return s;
}

TEST(a_shape_that_has_landed_is_cast_along_floors_and_slopes_with_no_catch)
{
    for (int which = 0; which < SLIDERS; which++) {
        slider s = make_slider(which);
        for (int stride = 0; stride < 7; stride++) {
            carom2_hit hit;
            vec down = vec_scale(s.normal, -s.size), ahead = vec_scale(s.along, 1.0f / 7);
            assert_ok(carom2_level_cast_shape(s.level, &s.shape, s.pose, down, NULL, &hit));
            assert_true(hit.found && !hit.started_inside);
            assert_near(vec_dot(hit.normal, s.normal), 1, 1e-5);
            s.pose.position = hit.safe_position;
            assert_ok(carom2_level_cast_shape(s.level, &s.shape, s.pose, ahead, NULL, &hit));
            assert_false(hit.found);
            s.pose.position = hit.safe_position;
        }
        carom2_level_destroy(s.level);
    }
}

static carom2_world *make_world(const carom2_level *l, carom_broad_method broad, vec gravity)
{
    carom_world_def def = carom_world_def_default();
    def.broad = broad;
    carom2_world *w;
    assert_ok(carom2_world_create(&def, l, &w));
    assert_ok(carom2_world_set_gravity(w, gravity));
    return w;
}

static carom_body add_body(carom2_world *w, carom2_shape shape, carom2_pose pose, vec velocity,
                           float restitution)
{
    carom2_body_def def = carom2_body_def_default();
    def.shape = shape;
    def.position = pose.position;
    def.rotation = pose.rotation;
    def.velocity = velocity;
    def.restitution = restitution;
    carom_body id;
    assert_ok(carom2_world_add_body(w, &def, &id));
    return id;
}

static vec position_of(const carom2_world *w, carom_body id)
{
    vec position;
    assert_ok(carom2_world_get_position(w, id, &position));
    return position;
}

static void run(carom2_world *w, int steps)
{
    for (int step = 0; step < steps; step++)
        assert_ok(carom2_world_step(w, 1.0f / 64));
}

TEST(a_body_that_is_pressed_to_a_floor_or_a_slope_keeps_its_speed_along_it)
{
    for (int which = 0; which < SLIDERS; which++) {
        slider s = make_slider(which);
        carom2_world *w = make_world(s.level, CAROM_BROAD_SWEEP, vec_scale(s.normal, -30 * s.size));
        carom_body id = add_body(w, s.shape, s.pose, vec_scale(s.along, 0.5f), 0);
        run(w, 128);
        vec travel = vec_subtract(position_of(w, id), s.pose.position);
        assert_near(vec_dot(travel, s.along) / vec_dot(s.along, s.along), 1, 1e-3);
        assert_near(vec_dot(travel, s.normal), 0, s.size / 30);
        carom2_world_destroy(w);
        carom2_level_destroy(s.level);
    }
}

/// Of unit cells, with a solid rim.
static carom2_level *make_room(void)
{
    carom2_level *l = make_grid(layouts[0], NULL, COLUMNS, ROWS);
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++)
            put(l, x, y, x % (COLUMNS - 1) == 0 || y % (ROWS - 1) == 0 ? SOLID : EMPTY);
    return l;
}

/// A crowd in a room, which is the world's own level or else a body, turned a quarter.
typedef struct {
    carom2_level *level;
    carom2_world *world;
    bool is_body;
    carom_body room, ids[CROWD];
} cave;

static vec place_in_room(const cave *c, carom_body id)
{
    vec place = position_of(c->world, id);
    if (!c->is_body)
        return place;
    place = vec_subtract(place, position_of(c->world, c->room));
    return (vec){place.y, -place.x};
}

static cave make_cave(rng *r, carom_broad_method broad, carom_body_kind kind)
{
    cave c = {.level = make_room(), .is_body = kind != CAROM_BODY_DYNAMIC};
    c.world = make_world(c.is_body ? NULL : c.level, broad, (vec){0, -10});
    if (c.is_body)
        assert_ok(
            carom2_world_add_level(c.world, c.level, kind, (carom2_pose){{0, 0}, {0, 1}}, &c.room));
    if (kind == CAROM_BODY_KINEMATIC)
        assert_ok(carom2_world_set_velocity(c.world, c.room, (vec){1, 2}));
    const carom2_shape shapes[] = {carom2_ball(0.12f), carom2_box((vec){0.1f, 0.15f}),
                                   carom2_capsule((vec){0.1f, 0}, 0.08f)};
    for (int k = 0; k < CROWD; k++) {
        vec place = {1.5f + (float)(k % 8), 1.5f + floorf((float)k / 8)};
        vec velocity = {random_between(r, -90, 90), random_between(r, -90, 90)};
        carom2_pose pose = {.position = c.is_body ? (vec){-place.y, place.x} : place};
        c.ids[k] = add_body(c.world, shapes[k % 3], pose, velocity, k % 2 ? 1 : 0.3f);
    }
    return c;
}

/// It may fill a cell that bodies reach into, but none that holds a centre.
static void dig_or_fill(rng *r, const cave *c)
{
    int x = 1 + (int)random_below(r, COLUMNS - 2), y = 1 + (int)random_below(r, ROWS - 2);
    bounds box = bounds_grow((bounds){{(float)x, (float)y}, {(float)x + 1, (float)y + 1}}, 0.01f);
    uint32_t tile = random_below(r, 2) ? EMPTY : random_below(r, LEDGE + 1);
    for (int k = 0; k < CROWD; k++) {
        vec place = place_in_room(c, c->ids[k]);
        tile = bounds_contain(box, (bounds){place, place}) ? EMPTY : tile;
    }
    put(c->level, x, y, tile);
}

/// Returns the world's hash.
static uint64_t keep_crowd(carom_broad_method broad, carom_body_kind kind)
{
    rng r = {8};
    cave c = make_cave(&r, broad, kind);
    for (int step = 0; step < 250; step++) {
        for (int edit = 0; edit < 4; edit++)
            dig_or_fill(&r, &c);
        run(c.world, 1);
        for (int k = 0; k < CROWD; k++) {
            vec place = place_in_room(&c, c.ids[k]);
            carom2_cell held;
            assert_ok(carom2_level_find_cell(c.level, place, &held));
            assert_true(is_open_at(c.level, place));
        }
        vec kick = {random_between(&r, -200, 200), random_between(&r, -200, 200)};
        assert_ok(carom2_world_set_velocity(c.world, c.ids[step % CROWD], kick));
    }
    uint64_t hash = carom2_world_hash(c.world);
    carom2_world_destroy(c.world);
    carom2_level_destroy(c.level);
    return hash;
}

TEST(a_crowd_never_leaks_while_terrain_is_dug_and_filled_with_either_broad_phase)
{
    assert_int_equal(keep_crowd(CAROM_BROAD_SWEEP, CAROM_BODY_DYNAMIC),
                     keep_crowd(CAROM_BROAD_SECTORS, CAROM_BODY_DYNAMIC));
}

TEST(a_crowd_never_leaks_from_a_grid_that_is_turned_or_moving)
{
    keep_crowd(CAROM_BROAD_SWEEP, CAROM_BODY_STATIC);
    keep_crowd(CAROM_BROAD_SWEEP, CAROM_BODY_KINEMATIC);
}

TEST(a_body_is_pushed_from_a_filled_cell_or_buried_in_it_and_falls_when_it_is_dug)
{
    carom2_level *l = make_room();
    carom2_world *w = make_world(l, CAROM_BROAD_SWEEP, (vec){0, -10});
    put(l, 3, 3, SOLID);
    put(l, 4, 3, SOLID);
    carom2_shape ball = carom2_ball(0.2f);
    carom_body buried = add_body(w, ball, (carom2_pose){.position = {3.3f, 4.5f}}, (vec){0}, 0);
    carom_body grazed = add_body(w, ball, (carom2_pose){.position = {4.1f, 4.5f}}, (vec){0}, 0);
    run(w, 64);
    assert_near(position_of(w, buried).y, 4.2, 0.01);
    put(l, 3, 4, SOLID);
    run(w, 64);
    assert_near(position_of(w, buried).y, 3.2, 0.01);
    assert_false(is_open_at(l, position_of(w, buried)));
    assert_true(position_of(w, grazed).x > 4.19f);
    put(l, 3, 3, EMPTY);
    run(w, 64);
    assert_near(position_of(w, buried).y, 1.2, 0.01);
    carom2_world_destroy(w);
    carom2_level_destroy(l);
}

TEST(a_sleeper_wakes_only_when_its_own_cell_is_dug)
{
    carom2_level *l = make_room();
    carom2_world *w = make_world(l, CAROM_BROAD_SWEEP, (vec){0, -10});
    put(l, 3, 3, SOLID);
    put(l, 6, 3, SOLID);
    carom2_shape ball = carom2_ball(0.2f);
    carom_body dropped = add_body(w, ball, (carom2_pose){.position = {3.5f, 4.3f}}, (vec){0}, 0);
    carom_body kept = add_body(w, ball, (carom2_pose){.position = {6.5f, 4.3f}}, (vec){0}, 0);
    run(w, 100);
    assert_int_equal(carom2_world_get_stats(w)->sleeping_bodies, 2);
    put(l, 3, 3, EMPTY);
    run(w, 1);
    assert_int_equal(carom2_world_get_stats(w)->sleeping_bodies, 1);
    run(w, 64);
    assert_near(position_of(w, dropped).y, 1.2, 0.01);
    assert_near(position_of(w, kept).y, 4.2, 0.01);
    carom2_world_destroy(w);
    carom2_level_destroy(l);
}

static void add_length(void *context, vec from, vec to, carom_body level, uint32_t surface)
{
    (void)level, (void)surface;
    *(float *)context += vec_length(vec_subtract(to, from));
}

TEST(a_worlds_queries_and_drawing_see_an_edit_at_once)
{
    carom2_level *l = make_room();
    carom2_world *w = make_world(l, CAROM_BROAD_SWEEP, (vec){0});
    put(l, 6, 3, SOLID);
    carom2_world_hit hit;
    carom2_cell c;
    assert_ok(carom2_world_cast_ray(w, (vec){2, 3.5f}, (vec){8, 0}, NULL, &hit));
    assert_ok(carom2_level_get_surface_cell(l, hit.surface, &c));
    assert_true(hit.fraction == 0.5f && c.x == 6 && c.y == 3 && hit.tag == 100 + SOLID);
    size_t count;
    assert_ok(carom2_world_query_point(w, (vec){6.5f, 3.5f}, NULL, NULL, 0, &count));
    assert_int_equal(count, 1);
    carom2_world_contact nearest;
    bool found;
    assert_ok(carom2_world_find_nearest(w, (vec){5, 3.5f}, INFINITY, NULL, &nearest, &found));
    assert_true(found && nearest.surface == hit.surface);

    float length = 0;
    carom2_draw_def def = carom2_draw_def_default();
    def.context = &length;
    def.surface_line = add_length;
    assert_ok(carom2_world_draw(w, &def));
    assert_near(length, 2 * (COLUMNS + ROWS) + 2 * (COLUMNS - 2 + ROWS - 2) + 4, 0);
    carom2_world_destroy(w);
    carom2_level_destroy(l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_that_has_landed_is_cast_along_floors_and_slopes_with_no_catch),
        cmocka_unit_test(a_body_that_is_pressed_to_a_floor_or_a_slope_keeps_its_speed_along_it),
        cmocka_unit_test(
            a_crowd_never_leaks_while_terrain_is_dug_and_filled_with_either_broad_phase),
        cmocka_unit_test(a_crowd_never_leaks_from_a_grid_that_is_turned_or_moving),
        cmocka_unit_test(
            a_body_is_pushed_from_a_filled_cell_or_buried_in_it_and_falls_when_it_is_dug),
        cmocka_unit_test(a_sleeper_wakes_only_when_its_own_cell_is_dug),
        cmocka_unit_test(a_worlds_queries_and_drawing_see_an_edit_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
