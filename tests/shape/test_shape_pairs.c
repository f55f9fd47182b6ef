// Every pair of shapes against the slow reference.
#include "specimens.h"

enum { TRIALS = EFFORT * (DIM == 2 ? 12000 : 2000) };

/// The reference works in the frame of the first shape's position.
typedef struct {
    specimen first, second;
    pose first_pose, second_pose;
    vec move;
    cloud b, a;
    core core_b, core_a;
    dvec offset;
    double radius, size;
    /// What may be out: a double; the reference, or a point between edges that are all but
    /// parallel; and a float in the world's frame.
    double fine, doubt, coarse;
} trial;

static rotation a_hair_from(rotation r, rng *random)
{
    float q[4] = {0};
    memcpy(q, &r, sizeof r);
    q[random_below(random, 2)] *= 1 + FLT_EPSILON;
    return rotation_from(q[0], q[1], q[2], q[3]);
}

static trial make_trial(int seed)
{
    rng r = {(uint64_t)seed << 20};
    bool lattice = seed % 2;
    vec (*draw)(rng *, double) = lattice ? lattice_vec : random_vec;
    double size = ldexp(1, (int)random_below(&r, 21) - 10);
    double small = random_below(&r, 6) == 0 ? size / 16384 : size;
    bool swap = random_below(&r, 2);
    trial t = {.size = size, .fine = 1e-11 * size, .doubt = 1e-7 * size};
    t.first = random_specimen(&r, swap ? small : size, lattice);
    t.second = random_specimen(&r, swap ? size : small, lattice);
    t.first_pose.position = lattice_vec(&r, random_below(&r, 4) == 0 ? 4096 * size : size);
    t.first_pose.rotation = random_rotation(&r, lattice);
    uint32_t likeness = random_below(&r, 4);
    t.second_pose.rotation = likeness == 0   ? t.first_pose.rotation
                             : likeness == 1 ? a_hair_from(t.first_pose.rotation, &r)
                                             : random_rotation(&r, lattice);
    vec way = draw(&r, size * random_below(&r, 4)), aside = draw(&r, size);
    t.second_pose.position = vec_add(t.first_pose.position, way);
    t.move = vec_add_scaled(aside, way, -(float)random_below(&r, 3));
    t.offset = dvec_between(t.first_pose.position, t.second_pose.position);
    t.b = posed(&t.first, t.first_pose.rotation, (dvec){0});
    t.a = posed(&t.second, t.second_pose.rotation, t.offset);
    t.core_b = core_of_shape(&t.first.shape, t.first_pose.rotation);
    t.core_a = core_of_shape(&t.second.shape, t.second_pose.rotation);
    t.radius = (double)t.first.shape.radius + t.second.shape.radius;
    t.coarse = 1e-6 * (8 * size + vec_magnitude(t.first_pose.position));
    return t;
}

static void run_trials(void (*check)(trial *t))
{
    for (int seed = 0; seed < TRIALS; seed++) {
        trial t = make_trial(seed);
        check(&t);
        NAME(hull_destroy)(t.first.hull);
        NAME(hull_destroy)(t.second.hull);
    }
}

static separation check_separation_at(const trial *t, dvec offset)
{
    cloud a = posed(&t->second, t->second_pose.rotation, offset);
    separation s = core_separation(&t->core_a, &t->core_b, offset);
    assert_near(dvec_length(s.normal), 1, 1e-14);
    // No axis has a wider gap than the true one, so this pair pins the distance.
    assert_near(gap_along(&a, &t->b, s.normal), s.distance, t->fine);
    assert_near(min_double(s.distance - reference_distance(&a, &t->b), 0), 0, t->fine);
    assert_near(distance_from(&t->b, s.on_b), 0, t->doubt);
    assert_near(distance_from(&a, dvec_add_scaled(s.on_b, s.normal, s.distance)), 0, t->doubt);
    return s;
}

static void check_separation(trial *t)
{
    separation s = check_separation_at(t, t->offset);
    dvec touching = dvec_add_scaled(t->offset, s.normal, -s.distance);
    assert_near(check_separation_at(t, touching).distance, 0, t->fine);
    double gap = 1e-7 * t->size / 16384;
    separation close = check_separation_at(t, dvec_add_scaled(touching, s.normal, gap));
    assert_near(close.distance, gap, t->fine / 10);
}

TEST(cores_separate_as_the_reference_does_when_apart_deep_touching_or_all_but)
{
    run_trials(check_separation);
}

static dvec local(const trial *t, vec point) { return dvec_between(t->first_pose.position, point); }

static void check_manifold(const trial *t, const NAME(manifold) * m)
{
    assert_in_range(m->count, 1, 2 * (DIM - 1));
    assert_near(m->depths[0], m->depth, 4 * t->coarse);
    for (uint32_t k = 0; k < m->count; k++) {
        dvec point = local(t, m->points[k]), n = widen(m->normal);
        assert_true(m->depths[k] >= 0 && m->depths[k] <= m->depth);
        dvec on_b = dvec_add_scaled(point, n, -t->first.shape.radius);
        dvec on_a = dvec_add_scaled(point, n, t->second.shape.radius - m->depths[k]);
        assert_near(distance_from(&t->b, on_b), 0, 4 * t->coarse);
        assert_near(distance_from(&t->a, on_a), 0, 4 * t->coarse);
    }
}

static void check_agreement(trial *t)
{
    const shape *first = &t->first.shape, *second = &t->second.shape;
    bool overlap, reversed;
    NAME(gap) gap;
    NAME(manifold) m;
    NAME(meeting) meeting;
    assert_ok(NAME(shapes_overlap)(first, t->first_pose, second, t->second_pose, &overlap));
    assert_ok(NAME(shapes_overlap)(second, t->second_pose, first, t->first_pose, &reversed));
    assert_ok(NAME(shapes_distance)(first, t->first_pose, second, t->second_pose, &gap));
    assert_ok(NAME(shapes_collide)(first, t->first_pose, second, t->second_pose, &m));
    assert_ok(NAME(shapes_meet)(first, t->first_pose, vec_splat(0), second, t->second_pose, t->move,
                                &meeting));
    assert_near(gap.distance, reference_distance(&t->a, &t->b) - t->radius, 10 * t->doubt);
    assert_near(dvec_length(dvec_between(gap.on_first, gap.on_second)), fabsf(gap.distance),
                t->coarse);
    assert_true(overlap == reversed && overlap == (gap.distance <= 0) && overlap == (m.count > 0));
    assert_int_equal(meeting.started_inside, gap.distance < 0);
    if (overlap) {
        assert_true(m.depth == -gap.distance);
        assert_vec_near(m.normal, gap.normal, 0);
        check_manifold(t, &m);
    }
}

TEST(overlap_distance_contact_and_impact_agree) { run_trials(check_agreement); }

static void check_sweep_with(const trial *t, double radius)
{
    dvec move = widen(t->move);
    const core *a = &t->core_a, *b = &t->core_b;
    if (core_separation(a, b, t->offset).distance < radius - t->fine)
        return;
    arrival stop = core_arrival(a, b, t->offset, move, radius, INFINITY);
    assert_true(core_sweep(a, b, t->offset, move, radius, 0.5) ==
                (stop.time <= 0.5 ? stop.time : INFINITY));
    assert_true(core_earliest(a, b, t->offset, move, radius, INFINITY) <= stop.time);
    cloud path = swept(t->a, dvec_scale(move, min_double(stop.time, 2)));
    if (stop.time > 2) {
        assert_near(min_double(reference_distance(&path, &t->b) - radius, 0), 0, t->doubt / 10);
        return;
    }
    assert_near(gap_along(&path, &t->b, stop.normal), radius, t->fine);
    assert_true(dvec_dot(stop.normal, move) < 0);
    dvec end = dvec_add_scaled(t->offset, move, stop.time);
    assert_near(check_separation_at(t, end).distance, radius, t->fine);
    dvec middle = core_arrival_point(a, b, t->offset, move, stop);
    cloud last = posed(&t->second, t->second_pose.rotation, end);
    assert_near(distance_from(&t->b, middle), 0, 40 * t->doubt);
    assert_near(distance_from(&last, middle), radius, 40 * t->doubt);
}

static void check_sweep(trial *t)
{
    check_sweep_with(t, t->radius);
    check_sweep_with(t, 1e-7 * t->size);
}

TEST(a_sweep_stops_at_the_first_touch_and_no_sooner) { run_trials(check_sweep); }

static void check_sliding(trial *t)
{
    // Any move square to the normal of a touch keeps the cores on their own sides of its plane.
    const core *a = &t->core_a, *b = &t->core_b;
    separation s = core_separation(a, b, t->offset);
    dvec move = normal_to(s.normal, dvec_scale(widen(t->move), 1 / t->size));
    double radius = t->radius > 0 ? t->radius : 1e-7 * t->size;
    dvec beside = dvec_add_scaled(t->offset, s.normal, 1.01 * radius - s.distance);
    move = dvec_scale(move, dvec_length(move) > 0.125 ? t->size / dvec_length(move) : 0);
    assert_true(core_sweep(a, b, dvec_subtract(beside, move), move, radius, 2) == INFINITY);
    if (core_thickness(a) + core_thickness(b) + t->radius == 0)
        return;
    dvec touching = dvec_add_scaled(t->offset, s.normal, t->radius - s.distance);
    touching =
        dvec_add_scaled(touching, s.normal, t->radius - core_gap_along(a, b, touching, s.normal));
    dvec before = dvec_subtract(touching, move), inwards = dvec_scale(s.normal, -t->size);
    assert_true(core_sweep(a, b, before, move, t->radius, 2) == INFINITY);
    assert_true(core_sweep(a, b, touching, s.normal, t->radius, 2) == INFINITY);
    if (t->radius > 0)
        assert_near(core_sweep(a, b, touching, inwards, t->radius, 1), 0, 1e-12);
}

TEST(touching_blocks_only_motion_inwards) { run_trials(check_sliding); }

static void check_extents(trial *t)
{
    bounds box;
    assert_ok(NAME(shape_get_bounds)(&t->first.shape, t->first_pose, &box));
    for (int k = 0; k < 2 * DIM; k++) {
        dvec axis = {0};
        DAXES(axis)[k / 2] = k % 2 ? 1 : -1;
        double side = dvec_dot(local(t, k % 2 ? box.max : box.min), axis);
        double spare = side - farthest_along(&t->b, axis) - t->first.shape.radius;
        assert_true(spare >= -t->fine && spare <= t->coarse);
    }
    double reach = 0, thickness = core_thickness(&t->core_b);
    for (size_t k = 0; k < t->b.count; k++)
        reach = max_double(reach, dvec_length(t->b.points[k]));
    assert_near(core_reach(&t->core_b), reach, t->fine);
    assert_near(distance_from(&t->b, core_inner_point(&t->core_b)), -thickness, t->doubt);
    core inset = core_inset(&t->core_b, thickness / 4);
    assert_near(core_thickness(&inset), 0.75 * thickness, t->fine);
    assert_true(distance_from(&t->b, core_support(&inset, t->offset)) <= t->doubt - thickness / 4);

    rotation both = rotation_compose(t->first_pose.rotation, t->second_pose.rotation);
    dvec twice = turned(t->first_pose.rotation, turned(t->second_pose.rotation, t->offset));
    assert_near(dvec_length(dvec_subtract(turned(both, t->offset), twice)), 0, 1e-5 * t->size);
}

TEST(a_turned_shape_has_the_extents_of_its_points) { run_trials(check_extents); }

static void check_point_and_ray(trial *t)
{
    bool inside;
    NAME(meeting) ray;
    vec point = t->second_pose.position;
    double radius = t->first.shape.radius, height = distance_from(&t->b, t->offset) - radius;
    assert_ok(NAME(shape_contains)(&t->first.shape, t->first_pose, point, &inside));
    assert_true(inside ? height <= t->fine : height > 0);
    assert_ok(NAME(shape_cast_ray)(&t->first.shape, t->first_pose, point, t->move, &ray));
    cloud path = swept((cloud){1, {t->offset}}, dvec_scale(widen(t->move), ray.fraction));
    assert_true(ray.started_inside || reference_distance(&path, &t->b) >= radius - t->coarse);
    if (ray.found && !ray.started_inside)
        assert_near(distance_from(&t->b, path.points[1]), radius, t->coarse);
}

TEST(points_and_rays_find_the_surface) { run_trials(check_point_and_ray); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cores_separate_as_the_reference_does_when_apart_deep_touching_or_all_but),
        cmocka_unit_test(overlap_distance_contact_and_impact_agree),
        cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_no_sooner),
        cmocka_unit_test(touching_blocks_only_motion_inwards),
        cmocka_unit_test(a_turned_shape_has_the_extents_of_its_points),
        cmocka_unit_test(points_and_rays_find_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
