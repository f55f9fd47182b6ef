// run and cast in 3D.
#include "command.h"
#include "obj_writer.h"

#define BODIES "x,y,z,vx,vy,vz,radius\n"

static double centres[2000][3];
static size_t centre_count;

static void scatter(const char *level, size_t count, double radius)
{
    char line[256];
    snprintf(line, sizeof line, "carom run %s --bodies %zu --radius %g --steps 0 --trace t.csv",
             level, count, radius);
    expect_exit(0, line);
    FILE *trace = fopen("t.csv", "r");
    assert_non_null(fgets(line, sizeof line, trace));
    assert_string_equal(line, "step,body,x,y,z,vx,vy,vz\n");
    for (centre_count = 0; centre_count < COUNT_OF(centres); centre_count++) {
        double *at = centres[centre_count];
        if (fscanf(trace, "0,%*d,%lf,%lf,%lf,%*f,%*f,%*f\n", at, at + 1, at + 2) != 3)
            break;
        for (size_t i = 0; i < centre_count; i++)
            assert_true(hypot(hypot(at[0] - centres[i][0], at[1] - centres[i][1]),
                              at[2] - centres[i][2]) > 2 * radius);
    }
    fclose(trace);
    assert_int_equal(centre_count, count);
}

static size_t count_within(double x0, double y0, double z0, double x1, double y1, double z1)
{
    size_t count = 0;
    for (size_t i = 0; i < centre_count; i++) {
        const double *at = centres[i];
        count += at[0] > x0 && at[0] < x1 && at[1] > y0 && at[1] < y1 && at[2] > z0 && at[2] < z1;
    }
    return count;
}

TEST(bodies_start_inside_a_closed_mesh_however_it_is_wound_and_not_in_its_rocks)
{
    const unsigned windings[] = {0, INWARDS, CARELESSLY};
    for (size_t i = 0; i < COUNT_OF(windings); i++) {
        WRITE_BOXES("a.obj", {{0, 0, 0}, {10, 10, 10}, ALL_FACES | windings[i]},
                    {{2, 2, 2}, {8, 8, 8}, ALL_FACES});
        scatter("a.obj", 200, 0.25);
        assert_int_equal(count_within(0.25, 0.25, 0.25, 9.75, 9.75, 9.75), 200);
        assert_int_equal(count_within(2, 2, 2, 8, 8, 8), 0);
    }
}

TEST(two_closed_rooms_are_both_filled)
{
    WRITE_BOXES("a.obj", {{0, 0, 0}, {10, 10, 10}, ALL_FACES},
                {{20, 2, 0}, {30, 12, 10}, ALL_FACES});
    scatter("a.obj", 200, 0.25);
    size_t first = count_within(0, 0, 0, 10, 10, 10);
    assert_in_range(first, 70, 130);
    assert_int_equal(count_within(20, 2, 0, 30, 12, 10), 200 - first);
}

TEST(bodies_start_above_the_floors_of_an_open_mesh_however_it_is_wound)
{
    const unsigned windings[] = {0, INWARDS, CARELESSLY};
    for (size_t i = 0; i < COUNT_OF(windings); i++) {
        WRITE_BOXES("a.obj", {{0, 0, 0}, {10, 0, 10}, FLOOR | windings[i]},
                    {{20, 0, 0}, {30, 0, 10}, FLOOR | windings[i]});
        scatter("a.obj", 200, 0.25);
        assert_int_equal(count_within(0, 0.25, 0, 10, 3, 10) + count_within(20, 0.25, 0, 30, 3, 10),
                         200);
        assert_in_range(count_within(0, 0, 0, 5, 3, 5), 10, 45);
        assert_in_range(count_within(5, 0, 0, 10, 3, 5) + count_within(0, 0, 5, 5, 3, 10), 30, 75);
    }
}

TEST(bodies_start_neither_on_a_roof_nor_in_a_pillar)
{
    // A low tunnel with open ends, a tall wall that raises the bounds, and a pillar with no base.
    WRITE_BOXES("a.obj", {{0, 0, 0}, {30, 4, 10}, (ALL_FACES - 3) | INWARDS},
                {{40, 0, 0}, {40, 40, 10}, 1}, {{10, 0, 2}, {16, 3, 8}, ALL_FACES - FLOOR});
    scatter("a.obj", 300, 0.25);
    assert_int_equal(count_within(0, 0, 0, 30, 4, 10), 300);
    assert_int_equal(count_within(10, 0, 2, 16, 3, 8), 0);
}

TEST(a_level_of_solid_blocks_is_filled_between_them)
{
    WRITE_BOXES("a.obj", {{0, -1, 0}, {20, 0, 20}, ALL_FACES},
                {{5, -0.5, 5}, {9, 8, 15}, ALL_FACES});
    scatter("a.obj", 300, 0.25);
    assert_int_equal(count_within(0, 0, 0, 20, 8, 20), 300);
    assert_int_equal(count_within(5, -1, 5, 9, 8, 15), 0);
}

TEST(a_dense_crowd_is_close_packed_and_one_too_dense_is_refused)
{
    write_cube("a.obj", ALL_FACES);
    scatter("a.obj", 950, 0.5); // Half of the volume, which no random throwing reaches.
    assert_int_equal(count_within(0.5, 0.5, 0.5, 9.5, 9.5, 9.5), 950);
    expect_failure(1, "carom run a.obj --bodies 1500 --radius 0.5", "no room for 1500 bodies");
}

TEST(a_mesh_with_no_floor_asks_for_a_table_of_bodies)
{
    write_cube("a.obj", 1);
    expect_failure(1, "carom run a.obj", "a.obj: found no open space");
}

TEST(the_trace_and_the_events_follow_a_sphere_under_gravity)
{
    write_cube("a.obj", ALL_FACES);
    write_text("s.csv", BODIES "3,4,5,0,0,8,1\n");
    expect_exit(0, "carom run a.obj --start s.csv --steps 1 --dt 1 --events e.csv && cat e.csv");
    double time = 0, z = 0, nz = 0, impulse = 0;
    assert_int_equal(
        sscanf(strstr(output, "step,"),
               "step,time,a,b,surface,x,y,z,nx,ny,nz,impulse 1,%lf,0,,%*d,3,4,%lf,%*f,%*f,%lf,%lf",
               &time, &z, &nz, &impulse),
        4);
    assert_near(time, 0.5, 1e-4);
    assert_near(z, 10, 1e-4);
    assert_near(nz, -1, 1e-6);
    assert_near(impulse, 16, 1e-4);
    write_text("s.csv", BODIES "5,5,5,0,0,0,1\n");
    expect_output("carom run a.obj --start s.csv --steps 1 --dt 1 --gravity 1,-2,0.5 --trace t.csv "
                  ">/dev/null && tail -n 1 t.csv | cut -d, -f6-",
                  "1,-2,0.5\n");
}

TEST(the_check_passes_fast_spheres_and_counts_exactly_those_that_cross)
{
    write_cube("a.obj", ALL_FACES);
    expect_exit(0, "carom run a.obj --bodies 100 --radii-per-step 50 --steps 10 --check --json");
    assert_true(number_after(output, "\"dimensions\"") == 3);
    assert_true(number_after(output, "\"impacts\"") > 1000);
    // Clear of all; past the outside; through a diagonal, an edge and a corner; onto a face.
    write_text("s.csv", BODIES "2,2,2,1,0,0,0.1\n12,5,5,0,0,9,0.1\n5,5,9,0,0,2,0.1\n"
                               "9,9,3,2,2,0,0.1\n9,9,9,2,2,2,0.1\n1,3,6,-1,0,0,0.1\n");
    expect_exit(3, "carom run a.obj --start s.csv --dt 1 --steps 1 --check --ignore-walls");
    assert_contains(messages, "4 bodies crossed a triangle; first body 2, through triangle 10");
}

TEST(what_needs_another_dimension_is_refused_by_name)
{
    write_cube("a.obj", ALL_FACES);
    expect_failure(2, "carom run a.obj --broad sectors", "--broad sectors needs a 2D level");
    expect_failure(2, "carom info a.obj --leaf-size 3", "--leaf-size");
    write_text("s.csv", "x,y,vx,vy,radius\n1,1,0,0,1\n");
    expect_failure(1, "carom run a.obj --start s.csv", "s.csv:1: the header lacks");
    write_text("q.csv", "x,y,z,dx,dy\n1,1,1,1,1\n");
    expect_failure(1, "carom cast a.obj q.csv", "dz");
}

TEST(cast_answers_rays_and_spheres)
{
    write_text("a.obj", "v 0 0 4\nv 8 0 4\nv 0 8 4\nf 1 2 3\n");
    write_text("q.csv", "x,y,z,dx,dy,dz,radius\n1,2,0,0,0,8,0\n1,2,0,0,0,8,1\n7,7,0,0,0,8,1\n");
    expect_output("carom cast a.obj q.csv | sed 's/-0,/0,/g'",
                  "hit,t,x,y,z,nx,ny,nz,surface,started_inside\n"
                  "1,0.5,1,2,4,0,0,-1,0,0\n1,0.375,1,2,4,0,0,-1,0,0\n0,1,,,,,,,,\n");
}

TEST(cast_takes_each_half_extent_along_its_own_axis)
{
    write_cube("a.obj", ALL_FACES);
    write_text("q.csv", "x,y,z,dx,dy,dz,half_x,half_y,half_z,radius\n5,5,5,8,0,0,1,2,3,0\n"
                        "5,5,5,0,8,0,1,2,3,0\n5,5,5,0,0,8,1,2,3,0\n5,5,5,0,0,-8,0,0,3,1\n");
    expect_output("carom cast a.obj q.csv | cut -d, -f1,2,6-8 | " ROUNDED_ROWS,
                  "1 0.5 -1 0 0\n1 0.375 0 -1 0\n1 0.25 0 0 -1\n1 0.125 0 0 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            bodies_start_inside_a_closed_mesh_however_it_is_wound_and_not_in_its_rocks),
        cmocka_unit_test(two_closed_rooms_are_both_filled),
        cmocka_unit_test(bodies_start_above_the_floors_of_an_open_mesh_however_it_is_wound),
        cmocka_unit_test(bodies_start_neither_on_a_roof_nor_in_a_pillar),
        cmocka_unit_test(a_level_of_solid_blocks_is_filled_between_them),
        cmocka_unit_test(a_dense_crowd_is_close_packed_and_one_too_dense_is_refused),
        cmocka_unit_test(a_mesh_with_no_floor_asks_for_a_table_of_bodies),
        cmocka_unit_test(the_trace_and_the_events_follow_a_sphere_under_gravity),
        cmocka_unit_test(the_check_passes_fast_spheres_and_counts_exactly_those_that_cross),
        cmocka_unit_test(what_needs_another_dimension_is_refused_by_name),
        cmocka_unit_test(cast_answers_rays_and_spheres),
        cmocka_unit_test(cast_takes_each_half_extent_along_its_own_axis),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
