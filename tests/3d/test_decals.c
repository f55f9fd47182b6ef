// A decal's arguments, its mesh, and its limits.
#include "base/tasks.h"
#include "decals.h"
#include "support/failing_allocator.h"

static carom3_level *corner_level(const carom_level_def *def)
{
    begin_with_floor(1);
    add_flap(0, 4, 1);
    carom3_level *level;
    assert_ok(level_of(&scene, def, &level));
    return level;
}

TEST(the_texture_reads_the_right_way_from_either_side_of_a_hit)
{
    scene.count = 0;
    add_sheet(&scene, (vec){-4, -4, 0}, (vec){8, 0, 0}, (vec){0, 8, 0}, 5);
    carom3_level *level;
    assert_ok(level_of(&scene, NULL, &level));
    for (int k = 0; k < 2; k++) {
        float side = k == 0 ? 1 : -1;
        carom3_hit hit;
        carom3_decal *decal;
        assert_ok(
            carom3_level_cast_ray(level, (vec){1, 2, side}, (vec){0, 0, -2 * side}, NULL, &hit));
        assert_ok(carom3_decal_create_at_hit(NULL, level, &hit, (vec){0, 3, 1}, 4, 2, &decal));
        const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            carom3_decal_vertex v = mesh->vertices[mesh->indices[i]];
            assert_near(v.u, 0.5 + side * (v.position.x - 1) / 4, 1e-6);
            assert_near(v.v, 0.5 + (v.position.y - 2) / 2, 1e-6);
            assert_true(v.normal.z == side);
            surface beneath;
            assert_ok(carom3_level_get_surface(level, mesh->surfaces[i / 3], &beneath));
            assert_near(dvec_length(surface_offset(&beneath, widen(v.position))), 0, 1e-6);
        }
        assert_near(measure_and_destroy(decal, 4, 2).area, 8, 1e-5);
    }
    carom3_level_destroy(level);
}

TEST(a_point_chooses_the_side)
{
    begin_with_floor(2);
    assert_near(stick(NULL, (vec){-2, 0, 0}, z_axis).area_facing[1], 1, 1e-6);
    assert_near(stick(NULL, (vec){-2, -50, 0}, z_axis).area_facing[4], 1, 1e-6);
    // The point is off the tip of a wedge, behind the floor's plane but outside the wedge.
    add_flap(-4, -1, 2);
    assert_near(stick(NULL, (vec){1, -0.5f, 0}, z_axis).area_facing[1], 0.5, 1e-6);
}

TEST(an_up_that_is_square_to_the_surface_falls_back_on_an_axis)
{
    begin_with_floor(1);
    measures m = measure_and_destroy(lay(NULL, (vec){-2, 1, 0}, y_axis, 1, 2), 1, 2);
    assert_near(m.area, 2, 1e-6);
    assert_near(m.bounds.max.x, -1, 1e-6);
}

TEST(plain_triangles_are_the_indexed_ones_written_out)
{
    begin_with_floor(16);
    carom3_decal_def def = carom3_decal_def_default();
    def.indexed = false;
    vec at = {-2, 1, 0};
    carom3_decal *decals[2] = {lay(&def, at, x_axis, 1, 1), lay(NULL, at, x_axis, 1, 1)};
    const carom3_decal_mesh *plain = carom3_decal_get_mesh(decals[0]);
    const carom3_decal_mesh *indexed = carom3_decal_get_mesh(decals[1]);
    assert_int_equal(indexed->vertex_count, 25);
    assert_int_equal(indexed->triangle_count, 32);
    assert_int_equal(plain->vertex_count, 96);
    for (size_t k = 0; k < 96; k++) {
        assert_int_equal(plain->indices[k], k);
        assert_true(is_same_corner(plain->vertices[k], indexed->vertices[indexed->indices[k]]));
    }
    carom3_decal_destroy(decals[0]);
    carom3_decal_destroy(decals[1]);
}

TEST(a_decal_stops_at_a_fold_that_is_too_sharp)
{
    carom3_decal_def def = carom3_decal_def_default();
    for (int degrees = -170; degrees <= 170; degrees += 10) {
        double angle = degrees * M_PI / 180;
        begin_with_floor(3);
        add_flap((float)(4 * cos(angle)), (float)(4 * sin(angle)), 2);
        def.min_fold_cosine = (float)cos(angle);
        assert_near(stick(&def, near_the_end, z_axis).area, 1, 1e-5);
        def.min_fold_cosine = fminf(def.min_fold_cosine + 0.001f, 1);
        assert_near(stick(&def, near_the_end, z_axis).area, degrees == 0 ? 1 : 0.75, 1e-5);
    }
}

/// Every side that is off the border must have another triangle against it.
static void check_lifted(carom3_decal *decal, float offset)
{
    const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
    assert_true(mesh->triangle_count > 2);
    for (size_t t = 0; t < mesh->triangle_count; t++)
        FOR_EACH_CORNER (k) {
            carom3_decal_vertex a = corner_of(mesh, t, k), b = corner_of(mesh, t, k + 1);
            dvec rise = dvec_between(scene.corners[mesh->surfaces[t]][0], a.position);
            assert_near(dvec_dot(rise, widen(a.normal)), offset, 1e-6);
            dvec middle = dvec_scale(dvec_add(widen(a.position), widen(b.position)), 0.5);
            if (!is_on_border(a, b) && count_layers(mesh, middle, 1e-6) < 2)
                fail_msg("a crack at %g, %g, %g", middle.x, middle.y, middle.z);
        }
    carom3_decal_destroy(decal);
}

TEST(an_offset_lifts_every_face_by_that_much_and_opens_no_crack)
{
    carom3_decal_def def = carom3_decal_def_default();
    def.offset = 0.01f;
    for (int trial = 0; trial < 36; trial++) {
        begin_with_floor(1 + trial % 9);
        add_flap((float)(trial % 3 - 1), trial % 2 ? 4 : -4, 1 + trial % 4);
        check_lifted(lay(&def, near_the_end, (vec){1, 0, 2}, 1, 1), def.offset);
    }
    scene.count = 0;
    add_stairs(&scene, 16, 0.125f, 3);
    check_lifted(lay(&def, (vec){0.1f, 1.001f, -0.9f}, z_axis, 1, 1), def.offset);
    for (int cuts = 1; cuts < 9; cuts++) {
        scene.count = 0;
        add_corner(&scene, cuts % 2 ? 2 : -2, cuts);
        float along = cuts % 2 ? 0.25f : -0.25f;
        check_lifted(lay(&def, (vec){along, 0.001f, along}, z_axis, 1, 1), def.offset);
    }
}

static measures stick_on(carom3_level *level, uint32_t mask, vec at)
{
    carom3_decal_def def = carom3_decal_def_default();
    def.filter.mask = mask;
    carom3_decal *decal;
    assert_ok(carom3_decal_create(&def, level, at, z_axis, 1, 1, &decal));
    return measure_and_destroy(decal, 1, 1);
}

TEST(filtered_and_disabled_triangles_take_no_decal)
{
    carom_level_def def = carom_level_def_default();
    def.categories = (uint32_t[]){1, 1, 2, 2};
    carom3_level *level = corner_level(&def);
    assert_near(stick_on(level, 3, near_the_end).area, 1, 1e-6);
    assert_near(stick_on(level, 1, near_the_end).area, 0.75, 1e-6);
    assert_near(stick_on(level, 2, near_the_end).area_facing[3], 0.51, 1e-6);
    assert_int_equal(stick_on(level, 4, near_the_end).triangles, 0);
    assert_ok(carom3_level_set_enabled(level, (uint32_t[]){2, 3}, 2, false));
    assert_near(stick_on(level, 3, near_the_end).area, 0.75, 1e-6);
    carom3_level_destroy(level);
}

TEST(a_one_way_triangle_takes_a_decal_only_on_its_front)
{
    carom_level_def def = carom_level_def_default();
    def.flags = (uint32_t[]){0, 0, CAROM_SURFACE_ONE_WAY, CAROM_SURFACE_ONE_WAY};
    carom3_level *level = corner_level(&def);
    assert_near(stick_on(level, 1, near_the_end).area, 1, 1e-6);
    assert_near(stick_on(level, 1, (vec){0, 2, 0}).area_facing[3], 1, 1e-6);
    assert_near(stick_on(level, 1, (vec){-0.25f, -1, 0}).area, 0.75, 1e-6);
    carom3_level_destroy(level);
}

static size_t bytes_asked;

static void *count_bytes(void *context, size_t size)
{
    bytes_asked += size;
    return logged_allocate(context, size);
}

TEST(a_decal_costs_the_same_on_a_larger_level)
{
    size_t costs[2];
    for (int k = 0; k < 2; k++) {
        float size = k == 0 ? 2 : 30;
        scene.count = 0;
        add_sheet(&scene, (vec){-size / 2, 0, -size / 2}, (vec){0, 0, size}, (vec){size, 0, 0},
                  4 * (int)size);
        allocation_log log = {0};
        carom3_decal_def def = carom3_decal_def_default();
        def.allocator = (carom_allocator){count_bytes, logged_release, &log};
        def.max_triangles = 100;
        bytes_asked = 0;
        assert_near(stick(&def, (vec){0.1f, 1, 0.05f}, z_axis).area, 1, 1e-6);
        costs[k] = bytes_asked;
    }
    assert_int_equal(costs[0], costs[1]);
}

TEST(a_decal_past_the_limit_on_triangles_is_refused)
{
    carom3_decal_def def = carom3_decal_def_default();
    def.max_triangles = 100;
    for (int k = 0; k < 2; k++) {
        begin_with_floor(k == 0 ? 64 : 1);
        for (int copy = 0; copy < 2000 * k; copy++)
            add_flap(0, 4, 1);
        carom3_level *level;
        carom3_decal *decal = NULL;
        assert_ok(level_of(&scene, NULL, &level));
        assert_int_equal(carom3_decal_create(&def, level, near_the_end, z_axis, 1, 1, &decal),
                         CAROM_ERROR_TOO_MANY);
        assert_null(decal);
        carom3_level_destroy(level);
    }
}

static uint64_t hash_of_decal(const carom3_level *level)
{
    carom3_decal *decal = NULL;
    if (carom3_decal_create(NULL, level, (vec){1, 2, 1}, y_axis, 1, 1, &decal) != CAROM_OK)
        return 0;
    const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
    uint64_t hash = 0;
    for (size_t k = 0; k < 3 * mesh->triangle_count; k++) {
        carom3_decal_vertex v = mesh->vertices[mesh->indices[k]];
        hash = scramble(hash + float_bits(v.position.x)) + float_bits(v.u) + mesh->surfaces[k / 3];
    }
    carom3_decal_destroy(decal);
    return hash;
}

typedef struct {
    carom3_level *level;
    uint64_t hashes[8];
} shared_level;

static void hash_task(void *context, uint32_t index)
{
    shared_level *shared = context;
    shared->hashes[index] = hash_of_decal(shared->level);
}

TEST(threads_and_instruction_sets_all_get_the_same_bits)
{
    scene.count = 0;
    add_rock(&scene, 12, 0.1);
    heap h;
    task_runner threads;
    assert_ok(heap_init(&h, (carom_allocator){0}));
    assert_ok(runner_init(&h, &threads, (carom_threads){.count = 4}));
    uint64_t expected = 0;
    FOR_EACH_SIMD (simd) {
        carom_level_def def = carom_level_def_default();
        def.simd = simd;
        shared_level shared;
        assert_ok(level_of(&scene, &def, &shared.level));
        expected = expected != 0 ? expected : hash_of_decal(shared.level);
        run_tasks(&threads, hash_task, &shared, COUNT_OF(shared.hashes));
        for (size_t k = 0; k < COUNT_OF(shared.hashes); k++)
            assert_true(expected != 0 && shared.hashes[k] == expected);
        carom3_level_destroy(shared.level);
    }
    runner_release(&h, &threads);
}

TEST(every_allocation_may_fail)
{
    begin_with_floor(24);
    add_sheet(&scene, (vec){-0.1f, -0.05f, -2}, (vec){0, 0, 4}, (vec){0, 4, 0}, 19);
    carom3_level *level;
    assert_ok(level_of(&scene, NULL, &level));
    carom3_decal_def def = carom3_decal_def_default();
    def.offset = 0.01f;
    carom3_decal *decal = NULL;
    allocation_log log = {0};
    while (decal == NULL) {
        assert_int_equal(log.live_bytes, 0);
        log = (allocation_log){.fail_at = log.fail_at + 1};
        def.allocator = logged_allocator(&log);
        carom_status status = carom3_decal_create(&def, level, near_the_end, z_axis, 1, 1, &decal);
        assert_int_equal(status, allocation_failed(&log) ? CAROM_ERROR_OUT_OF_MEMORY : CAROM_OK);
    }
    carom3_decal_destroy(decal);
    assert_true(log.calls > 20 && log.live_bytes == 0);
    carom3_level_destroy(level);
}

TEST(bad_arguments_are_refused_by_name_and_a_miss_is_empty)
{
    carom3_level *level = corner_level(NULL);
    carom3_decal *d = NULL;
    vec at = near_the_end;
    assert_int_equal(carom3_decal_create(NULL, NULL, at, z_axis, 1, 1, &d), CAROM_ERROR_NULL);
    assert_int_equal(carom3_decal_create(NULL, level, at, z_axis, 1, 0, &d),
                     CAROM_ERROR_DEGENERATE);
    assert_int_equal(carom3_decal_create(NULL, level, at, (vec){0}, 1, 1, &d),
                     CAROM_ERROR_DEGENERATE);
    assert_int_equal(carom3_decal_create(NULL, level, at, z_axis, NAN, 1, &d),
                     CAROM_ERROR_NOT_FINITE);
    assert_int_equal(carom3_decal_create(NULL, level, vec_splat(2e15f), z_axis, 1, 1, &d),
                     CAROM_ERROR_TOO_LARGE);
    carom3_decal_def def = carom3_decal_def_default();
    def.min_fold_cosine = 45;
    assert_int_equal(carom3_decal_create(&def, level, at, z_axis, 1, 1, &d), CAROM_ERROR_BAD_DEF);
    carom3_hit hit = {.found = true, .surface = 4};
    assert_int_equal(carom3_decal_create_at_hit(NULL, level, &hit, z_axis, 1, 1, &d),
                     CAROM_ERROR_BAD_INDEX);
    assert_null(d);
    hit.found = false;
    assert_ok(carom3_decal_create_at_hit(NULL, level, &hit, z_axis, 1, 1, &d));
    assert_int_equal(measure_and_destroy(d, 1, 1).triangles, 0);
    carom3_level_destroy(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_texture_reads_the_right_way_from_either_side_of_a_hit),
        cmocka_unit_test(a_point_chooses_the_side),
        cmocka_unit_test(an_up_that_is_square_to_the_surface_falls_back_on_an_axis),
        cmocka_unit_test(plain_triangles_are_the_indexed_ones_written_out),
        cmocka_unit_test(a_decal_stops_at_a_fold_that_is_too_sharp),
        cmocka_unit_test(an_offset_lifts_every_face_by_that_much_and_opens_no_crack),
        cmocka_unit_test(filtered_and_disabled_triangles_take_no_decal),
        cmocka_unit_test(a_one_way_triangle_takes_a_decal_only_on_its_front),
        cmocka_unit_test(a_decal_costs_the_same_on_a_larger_level),
        cmocka_unit_test(a_decal_past_the_limit_on_triangles_is_refused),
        cmocka_unit_test(threads_and_instruction_sets_all_get_the_same_bits),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(bad_arguments_are_refused_by_name_and_a_miss_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
