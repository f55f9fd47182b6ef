// Queries of a world, against a look at every body and surface in turn.
#include "shapes.h"

typedef NAME(world_hit) world_hit;
typedef NAME(world_contact) world_contact;

enum { EXHIBITS = 400 };

static const float side = DIM == 2 ? 30 : 8;

static vec random_place(rng *random)
{
    vec place;
    for (int k = 0; k < DIM; k++)
        AXES(place)[k] = random_between(random, -side, side);
    return place;
}

/// Bodies of every kind, shape and size, some of which have since been moved or removed.
static crowd *exhibition(rng *random, const NAME(hull) * hull, int steps)
{
    crowd *c = crowd_create(NULL, NULL);
    for (int k = 0; k < EXHIBITS; k++) {
        body_def def = ball(random_place(random), xy(0, 0), k % 50 ? 0.02f : 2);
        if (k % 5 != 0)
            def.shape = random_shape(random, hull);
        def.rotation = random_rotation(random);
        def.kind = (carom_body_kind)random_below(random, 3);
        def.velocity = vec_scale(random_direction(random), def.kind == CAROM_BODY_STATIC ? 0 : 9);
        def.is_sensor = k % 7 == 0;
        def.filter.category = 1u << random_below(random, 3);
        def.group = random_below(random, 4);
        def.user_data = (uint64_t)k;
        crowd_add(c, def);
    }
    crowd_step(c, steps, 0.05f);
    for (int k = 0; k < EXHIBITS; k += 9) {
        assert_ok(NAME(world_set_position)(c->world, c->ids[k], random_place(random)));
        assert_ok(NAME(world_remove_body)(c->world, c->ids[k + 1]));
    }
    crowd_step(c, 0, 0);
    return c;
}

static carom_query_def random_query(rng *random, const crowd *c)
{
    carom_query_def query = carom_query_def_default();
    query.filter.mask = 1 + random_below(random, 7);
    query.group = random_below(random, 3);
    query.sensors = random_below(random, 2);
    query.ignore = c->ids[random_below(random, c->count)];
    return query;
}

static bool is_met(const crowd *c, size_t k, const carom_query_def *query)
{
    const body_def *def = &c->defs[k];
    return NAME(world_has_body)(c->world, c->ids[k]) &&
           (def->filter.category & query->filter.mask) && (query->sensors || !def->is_sensor) &&
           (query->group == 0 || def->group != query->group) && c->ids[k] != query->ignore;
}

static body_def random_caster(rng *random, const NAME(hull) * hull)
{
    body_def def = ball(random_place(random), xy(0, 0), 0);
    if (random_below(random, 3) > 0)
        def.shape = random_shape(random, hull);
    def.rotation = random_rotation(random);
    def.velocity = vec_scale(random_direction(random), random_below(random, 2) ? 3 * side : 2);
    return def;
}

static void check_cast(const crowd *c, body_def caster, const carom_query_def *query, int *hits)
{
    world_hit hit;
    assert_ok(NAME(world_cast_shape)(c->world, &caster.shape, pose_of(&caster), caster.velocity,
                                     query, &hit));
    core own = core_of_shape(&caster.shape, caster.rotation);
    double first = 1, deepest = 0;
    for (size_t k = 0; k < c->count; k++) {
        const body_def *def = &c->defs[k];
        if (!is_met(c, k, query))
            continue;
        core other = core_of_shape(&def->shape, def->rotation);
        deepest = fmax(deepest, -gap_between_shapes(&caster, def));
        first = fmin(first, core_sweep(&own, &other, dvec_between(def->position, caster.position),
                                       widen(caster.velocity),
                                       (double)caster.shape.radius + def->shape.radius, 1));
    }
    assert_true(hit.started_inside == (deepest > 0));
    assert_near(hit.fraction, deepest > 0 ? 0 : first, 1e-5);
    *hits += hit.found;
    if (hit.started_inside)
        return;
    caster.position = hit.safe_position;
    for (size_t k = 0; k < c->count; k++)
        if (is_met(c, k, query) &&
            vec_length(vec_subtract(c->defs[k].position, caster.position)) < 3)
            assert_true(gap_between_shapes(&caster, &c->defs[k]) > 0);
    if (hit.found) {
        uint64_t user_data;
        assert_ok(NAME(world_get_user_data)(c->world, hit.body, &user_data));
        assert_true(c->ids[hit.user_data] == hit.body && user_data == hit.user_data);
        body_def dot = ball(hit.point, xy(0, 0), 0);
        assert_near(gap_between_shapes(&dot, &c->defs[hit.user_data]), 0, 1e-4);
        assert_near(gap_between_shapes(&dot, &caster), 0, 1e-4);
        assert_true(vec_dot(hit.normal, caster.velocity) < 0);
    }
}

static void check_overlap(const crowd *c, body_def probe, const carom_query_def *query, int *hits)
{
    probe.shape.radius *= 20;
    carom_body ids[EXHIBITS], lowest[2];
    size_t count, again, expected = 0;
    assert_ok(NAME(world_query_shape)(c->world, &probe.shape, pose_of(&probe), query, ids, EXHIBITS,
                                      &count));
    for (size_t k = 0; k < c->count; k++)
        if (is_met(c, k, query) && gap_between_shapes(&probe, &c->defs[k]) <= 0)
            assert_true(expected < count && ids[expected++] == c->ids[k]);
    assert_int_equal(count, expected);
    assert_ok(
        NAME(world_query_shape)(c->world, &probe.shape, pose_of(&probe), query, lowest, 2, &again));
    assert_int_equal(again, count);
    assert_memory_equal(lowest, ids, min_size(count, 2) * sizeof *ids);
    *hits += count > 2;
}

static void check_nearest(const crowd *c, vec point, float range, const carom_query_def *query)
{
    world_contact nearest;
    bool found;
    assert_ok(NAME(world_find_nearest)(c->world, point, range, query, &nearest, &found));
    body_def dot = ball(point, xy(0, 0), 0);
    double least = INFINITY;
    for (size_t k = 0; k < c->count; k++)
        if (is_met(c, k, query))
            least = fmin(least, gap_between_shapes(&dot, &c->defs[k]));
    assert_true(found == (least <= range));
    if (found) {
        assert_near(nearest.distance, least, 1e-4);
        assert_vec_near(vec_add_scaled(nearest.point, nearest.normal, nearest.distance), point,
                        1e-4);
    }
}

TEST(queries_agree_with_brute_force_before_and_after_steps)
{
    rng random = {1};
    NAME(hull) *hull = random_hull(&random);
    for (int steps = 0; steps < 4; steps += 3) {
        crowd *c = exhibition(&random, hull, steps);
        int hits = 0, crowded = 0;
        for (int k = 0; k < 120; k++) {
            carom_query_def query = random_query(&random, c);
            body_def caster = random_caster(&random, hull);
            check_cast(c, caster, &query, &hits);
            check_overlap(c, caster, &query, &crowded);
            check_nearest(c, vec_scale(caster.position, k % 4 ? 1 : 5), k % 2 ? 1 : INFINITY,
                          &query);
        }
        assert_true(hits > 10 && crowded > 5);
        crowd_destroy(c);
    }
    NAME(hull_destroy)(hull);
}

TEST(a_thick_ray_meets_a_body_that_its_middle_would_miss)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, ball(xy(5, 0), xy(0, 0), 0.25f));
    NAME(shape) thick = NAME(ball)(0.25f);
    world_hit hit;
    assert_ok(NAME(world_cast_shape)(c->world, &thick, pose_at(xy(0, 0.4)), xy(10, 0), NULL, &hit));
    assert_near(hit.fraction, 0.47, 1e-7);
    assert_vec_near(hit.normal, xy(-0.6, 0.8), 1e-6);
    assert_ok(NAME(world_cast_ray)(c->world, xy(0, 0.4), xy(10, 0), NULL, &hit));
    assert_false(hit.found);
    assert_vec_near(hit.safe_position, xy(10, 0.4), 0);
    crowd_destroy(c);
}

TEST(a_ray_finds_no_way_along_the_seam_between_two_boxes)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, block(4, 0, 5, 1, 1, CAROM_BODY_STATIC));
    crowd_add(c, block(4, -1, 5, 0, 1, CAROM_BODY_STATIC));
    world_hit hit;
    assert_ok(NAME(world_cast_ray)(c->world, xy(0, 0), xy(10, 0), NULL, &hit));
    assert_true(hit.body == c->ids[0] && hit.safe_position.x < 4);
    assert_near(hit.fraction, 0.4, 1e-7);
    crowd_destroy(c);
}

TEST(queries_see_levels_with_bodies_and_can_ignore_the_caller_and_its_riders)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    crowd *c = crowd_create(NULL, wall);
    body_def self = ball(xy(-3, 1), xy(0, 0), 0.5f), hurtbox = self;
    hurtbox.parent = c->ids[crowd_add(c, self)];
    crowd_add(c, hurtbox);
    carom_body roof;
    NAME(pose) overhead = {xy(-3, 3), turned_by(1)};
    assert_ok(NAME(world_add_level)(c->world, wall, CAROM_BODY_STATIC, overhead, &roof));
    carom_query_def others = carom_query_def_default();
    others.ignore = c->ids[0];
    others.sensors = true;

    world_hit hit;
    assert_ok(NAME(world_cast_ray)(c->world, self.position, xy(6, 0), NULL, &hit));
    assert_true(hit.started_inside && hit.body == c->ids[0]);
    assert_ok(NAME(world_cast_ray)(c->world, self.position, xy(6, 0), &others, &hit));
    assert_true(hit.body == CAROM_NO_BODY && hit.fraction == 0.5f && hit.safe_position.x < 0);
    assert_vec_near(hit.normal, xy(-1, 0), 0);
    assert_ok(
        NAME(world_cast_shape)(c->world, &self.shape, pose_of(&self), xy(0, 3), &others, &hit));
    assert_true(hit.body == roof && hit.surface != CAROM_NO_INDEX);
    assert_near(hit.fraction, 0.5, 1e-6);

    world_contact nearest;
    bool found;
    assert_ok(
        NAME(world_find_nearest)(c->world, self.position, INFINITY, &others, &nearest, &found));
    assert_true(found && nearest.body == roof);
    assert_near(nearest.distance, 2, 1e-6);

    carom_body ids[4];
    size_t count;
    NAME(shape) blast = NAME(ball)(3);
    assert_ok(NAME(world_query_shape)(c->world, &blast, pose_of(&self), NULL, ids, 4, &count));
    assert_true(count == 3 && ids[0] == CAROM_NO_BODY && ids[1] == c->ids[0] && ids[2] == roof);
    assert_ok(NAME(world_query_point)(c->world, xy(-3, 1.5), NULL, ids, 4, &count));
    assert_true(count == 1 && ids[0] == c->ids[0]);
    crowd_destroy(c);
    NAME(level_destroy)(wall);
}

TEST(casting_on_from_safe_positions_never_leaves_a_turned_room)
{
    room r = slanted_room(1, 0, CAROM_SIMD_AUTO);
    crowd *c = crowd_create(NULL, NULL);
    assert_ok(NAME(world_add_level)(c->world, r.level, CAROM_BODY_STATIC,
                                    (NAME(pose)){xy(100, 0), turned_by(0.3f)}, NULL));
    rng random = {2};
    NAME(hull) *hull = random_hull(&random);
    for (int walk = 0; walk < 12; walk++) {
        body_def caster = random_caster(&random, hull);
        caster.position = xy(100, 0);
        vec way = random_direction(&random);
        for (int k = 0; k < 100; k++) {
            world_hit hit;
            assert_ok(NAME(world_cast_shape)(c->world, &caster.shape, pose_of(&caster),
                                             vec_scale(way, 100), NULL, &hit));
            assert_true(hit.found && !hit.started_inside);
            caster.position = hit.safe_position;
            // Sliding on leads into corners.
            vec along = vec_add_scaled(way, hit.normal, -vec_dot(way, hit.normal));
            way = k % 5 && vec_length(along) > 0.1f ? vec_scale(along, 1 / vec_length(along))
                                                    : random_direction(&random);
        }
    }
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(r.level);
}

TEST(a_circle_sunk_over_the_seam_between_two_static_tiles_has_one_contact)
{
    crowd *c = crowd_create(NULL, NULL);
    crowd_add(c, block(1, -1, 2, 0, 1, CAROM_BODY_STATIC));
    crowd_add(c, block(0, -1, 1, 0, 1, CAROM_BODY_STATIC));
    NAME(shape) circle = NAME(ball)(0.42f);
    world_contact contacts[4];
    size_t count;
    assert_ok(NAME(world_collide_shape)(c->world, &circle, pose_at(xy(0.91, 0.4)), NULL, contacts,
                                        4, &count));
    assert_true(count == 1 && contacts[0].body == c->ids[1]);
    assert_vec_near(contacts[0].normal, xy(0, 1), 0);
    assert_near(contacts[0].distance, -0.02, 1e-7);

    crowd_add(c, block(1.3, 0, 2, 1, 1, CAROM_BODY_STATIC));
    assert_ok(NAME(world_collide_shape)(c->world, &circle, pose_at(xy(0.91, 0.4)), NULL, contacts,
                                        4, &count));
    assert_true(count == 2 && contacts[0].body == c->ids[2]);
    crowd_destroy(c);
}

TEST(a_region_lists_the_bodies_that_reach_into_it)
{
    rng random = {3};
    NAME(hull) *hull = random_hull(&random);
    crowd *c = exhibition(&random, hull, 1);
    for (int k = 0; k < 20; k++) {
        NAME(plane) side_plane = {random_direction(&random), random_between(&random, -5, 5)};
        NAME(region) * half_space;
        assert_ok(NAME(region_create)(NULL, &side_plane, 1, &half_space));
        carom_query_def query = random_query(&random, c);
        carom_body ids[EXHIBITS];
        size_t count, expected = 0;
        assert_ok(NAME(world_query_region)(c->world, half_space, &query, ids, EXHIBITS, &count));
        for (size_t i = 0; i < c->count; i++) {
            core own = core_of_shape(&c->defs[i].shape, c->defs[i].rotation);
            dvec normal = widen(side_plane.normal);
            dvec lowest =
                dvec_add(widen(c->defs[i].position), core_support(&own, dvec_scale(normal, -1)));
            if (is_met(c, i, &query) &&
                dvec_dot(lowest, normal) - c->defs[i].shape.radius <= side_plane.offset)
                assert_true(expected < count && ids[expected++] == c->ids[i]);
        }
        assert_true(count == expected && count > 0);
        NAME(region_destroy)(half_space);
    }
    crowd_destroy(c);
    NAME(hull_destroy)(hull);
}

typedef struct {
    const crowd *crowd;
    double lengths[4]; ///< Of each body's outline.
    int surface_lines, impact_lines;
} drawing;

static void draw_body_line(void *context, vec from, vec to, carom_body id)
{
    drawing *d = context;
    for (size_t k = 0; k < d->crowd->count; k++)
        if (d->crowd->ids[k] == id) {
            body_def end = ball(to, xy(0, 0), 0);
            if (d->crowd->defs[k].region == NULL)
                assert_near(gap_between_shapes(&end, &d->crowd->defs[k]), 0, 1e-5);
            d->lengths[k] += vec_length(vec_subtract(to, from));
        }
}

static void draw_surface_line(void *context, vec from, vec to, carom_body level, uint32_t index)
{
    assert_true(from.x == 0 && to.x == 0 && level == CAROM_NO_BODY && index < DIM - 1);
    ((drawing *)context)->surface_lines++;
}

static void draw_impact_line(void *context, vec from, vec to)
{
    assert_vec_near(vec_subtract(to, from), xy(1, 0), 1e-6);
    ((drawing *)context)->impact_lines++;
}

TEST(a_drawing_traces_the_outlines_of_what_is_in_view)
{
    test_level *wall = flat_level(true, 5, 1, 0);
    NAME(region) * zone;
    assert_ok(NAME(region_create_box)(NULL, (bounds){vec_splat(1), vec_splat(3)}, &zone));
    crowd *c = crowd_create(NULL, wall);
    body_def crate = block(10, 0, 12, 1, 1.5f, CAROM_BODY_STATIC), trigger = crate;
    crate.rotation = turned_by(0.2f);
    trigger.region = zone;
    crowd_add(c, ball(xy(2, 0), xy(-2, 0), 1));
    crowd_add(c, crate);
    crowd_add(c, trigger);
    crowd_add(c, ball(xy(500, 0), xy(0, 0), 1));
    crowd_step(c, 1, 1);

    drawing d = {.crowd = c};
    NAME(draw_def) def = NAME(draw_def_default)();
    def.context = &d;
    def.view = (bounds){vec_splat(-50), vec_splat(50)};
    def.body_line = draw_body_line;
    def.surface_line = draw_surface_line;
    def.impact_line = draw_impact_line;
    assert_ok(NAME(world_draw)(c->world, &def));
    assert_near(d.lengths[0], (DIM == 2 ? 1 : 3) * 6.283, 0.1);
    assert_near(d.lengths[1], DIM == 2 ? 6 : 24, 1e-4);
    assert_near(d.lengths[2], DIM == 2 ? 8 : 24, 1e-4);
    assert_near(d.lengths[3], 0, 0);
    assert_true(d.surface_lines >= (DIM == 2 ? 1 : 6) && d.impact_lines == 1);
    crowd_destroy(c);
    NAME(region_destroy)(zone);
    NAME(level_destroy)(wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_brute_force_before_and_after_steps),
        cmocka_unit_test(a_thick_ray_meets_a_body_that_its_middle_would_miss),
        cmocka_unit_test(a_ray_finds_no_way_along_the_seam_between_two_boxes),
        cmocka_unit_test(queries_see_levels_with_bodies_and_can_ignore_the_caller_and_its_riders),
        cmocka_unit_test(casting_on_from_safe_positions_never_leaves_a_turned_room),
        cmocka_unit_test(a_circle_sunk_over_the_seam_between_two_static_tiles_has_one_contact),
        cmocka_unit_test(a_region_lists_the_bodies_that_reach_into_it),
        cmocka_unit_test(a_drawing_traces_the_outlines_of_what_is_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
