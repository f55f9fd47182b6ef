#include "command.h"
#include "wad_writer.h"

#define BODIES "x,y,vx,vy,radius\n"
#define PILLAR "40,40,60,40\n60,40,60,60\n60,60,40,60\n40,60,40,40\n"

typedef struct {
    double x, y;
} centre;

static centre centres[4000];

/// Fills `centres` with the start of a run, and gives their count.
static size_t scatter(const char *arguments)
{
    char line[256];
    snprintf(line, sizeof line, "carom run %s --steps 0 --trace t.csv", arguments);
    expect_exit(0, line);
    FILE *trace = fopen("t.csv", "r");
    assert_non_null(fgets(line, sizeof line, trace));
    size_t count = 0;
    while (count < COUNT_OF(centres) &&
           fscanf(trace, "0,%*d,%lf,%lf,%*f,%*f\n", &centres[count].x, &centres[count].y) == 2)
        count++;
    fclose(trace);
    return count;
}

static double distance_to_pillar(centre at)
{
    return hypot(fmax(fabs(at.x - 50) - 10, 0), fmax(fabs(at.y - 50) - 10, 0));
}

static void expect_clear_in_the_room(size_t count, double radius)
{
    for (size_t i = 0; i < count; i++) {
        assert_true(fmax(fabs(centres[i].x - 50), fabs(centres[i].y - 50)) < 50 - radius);
        assert_true(distance_to_pillar(centres[i]) > radius);
        for (size_t j = 0; j < i; j++)
            assert_true(hypot(centres[i].x - centres[j].x, centres[i].y - centres[j].y) >
                        2 * radius);
    }
}

TEST(bodies_start_in_open_space_clear_of_walls_and_each_other)
{
    write_text("room.csv", SQUARE_ROOM PILLAR);
    assert_int_equal(scatter("room.csv --bodies 200 --radius 2"), 200);
    expect_clear_in_the_room(200, 2);
    write_text("spur.csv", SQUARE_ROOM PILLAR "10,10,20,20\n20,20,30,10\n100,100,110,110\n");
    assert_int_equal(scatter("spur.csv --bodies 200 --radius 2"), 200);
    expect_clear_in_the_room(200, 2);
}

TEST(the_count_that_is_said_to_fit_does_and_one_more_does_not)
{
    write_text("room.csv", SQUARE_ROOM PILLAR);
    expect_failure(1, "carom run room.csv --bodies 5000 --radius 2", "no room for 5000 bodies");
    size_t room = (size_t)number_after(strrchr(messages, ':'), ":");
    assert_in_range(room, 500, 693); // The densest packing covers 90.7% of the 9,600.
    char line[128];
    snprintf(line, sizeof line, "room.csv --radius 2 --bodies %zu", room);
    assert_int_equal(scatter(line), room);
    expect_clear_in_the_room(room, 2);
    snprintf(line, sizeof line, "carom run room.csv --radius 2 --bodies %zu", room + 1);
    expect_failure(1, line, "would fit");
}

TEST(a_level_that_does_not_close_up_is_filled_round_its_rocks)
{
    write_text("cup.csv", WALLS "0,100,0,0\n0,0,100,0\n100,0,100,100\n" PILLAR);
    assert_int_equal(scatter("cup.csv --bodies 300 --radius 1"), 300);
    for (size_t i = 0; i < 300; i++)
        assert_true(distance_to_pillar(centres[i]) > 1 && centres[i].y > 1 && centres[i].y <= 100);
}

TEST(rooms_that_share_a_wall_are_both_filled)
{
    write_text("plan.csv", WALLS "0,0,50,0\n50,0,100,0\n100,0,50,100\n50,100,0,0\n50,0,50,100\n");
    size_t left = 0, count = scatter("plan.csv --bodies 200");
    for (size_t i = 0; i < count; i++) {
        assert_true(centres[i].y < 100 - 2 * fabs(centres[i].x - 50));
        left += centres[i].x < 50;
    }
    assert_in_range(left, 70, 130);
}

TEST(a_railing_blocks_bodies_but_does_not_decide_open_space)
{
    wad_writer wad = one_room(false);
    write_bytes("a.wad", wad.bytes, wad.size);
    size_t left = 0, count = scatter("a.wad --blocking --bodies 200 --radius 3");
    for (size_t i = 0; i < count; i++) {
        assert_true(fabs(centres[i].x) > 3 && fabs(centres[i].x) < 97);
        left += centres[i].x < 0;
    }
    assert_in_range(left, 70, 130);
}

TEST(a_tiled_map_is_filled_round_its_solids_though_the_sky_is_open)
{
    write_text("a.tmx", PLATFORM_MAP);
    size_t high = 0, count = scatter("a.tmx --bodies 200 --radius 1");
    for (size_t i = 0; i < count; i++) {
        assert_true(centres[i].x > 21 && centres[i].y < 79);
        high += centres[i].y < 40;
    }
    assert_in_range(high, 70, 130);
}

TEST(the_trace_and_the_events_follow_a_bounce)
{
    write_text("room.csv", SQUARE_ROOM);
    write_text("s.csv", BODIES "91,50,16,0,1\n20,20,0,0,1\n");
    expect_exit(0,
                "carom run room.csv --start s.csv --steps 1 --dt 1 --trace t.csv --events e.csv");
    double x = 0, vx = 0, time = 0, impulse = 0;
    read_text("t.csv", output, sizeof output);
    assert_int_equal(
        sscanf(output, "step,body,x,y,vx,vy 0,0,91,50,16,0 0,1,20,20,0,0 1,0,%lf,50,%lf", &x, &vx),
        2);
    assert_near(x, 91, 1e-3);
    assert_near(vx, -16, 1e-4);
    read_text("e.csv", output, sizeof output);
    assert_int_equal(sscanf(output,
                            "step,time,a,b,surface,x,y,nx,ny,impulse 1,%lf,0,,1,100,50,-1,%*f,%lf",
                            &time, &impulse),
                     2);
    assert_near(time, 0.5, 1e-4);
    assert_near(impulse, 32, 1e-4);
}

TEST(a_trace_reads_back_to_the_same_state)
{
    expect_exit(0, "carom run --bodies 300 --radius 5 --steps 0 --trace t.csv >/dev/null && "
                   "sed '1s/$/,radius/; 2,$s/$/,5/' t.csv >s.csv && "
                   "carom run --bodies 300 --radius 5 --steps 50 | grep Hash >hash.txt && "
                   "carom run --start s.csv --steps 50 | grep Hash | cmp - hash.txt");
}

TEST(only_the_seed_changes_the_result)
{
    expect_output("hash() { carom run --bodies 300 --steps 20 \"$@\" | grep Hash; }; "
                  "{ hash; hash --broad brute --threads 3; hash --split half --leaf-size 4; "
                  "for b in axes quadtree sectors; do hash --broad $b; done; "
                  "export CAROM_SIMD=scalar; hash; hash --seed 1; } | uniq -c | awk '{print $1}'",
                  "7\n1\n");
    expect_exit(0, "export CAROM_SIMD=scalar; carom run --bodies 1 --steps 1 --json");
    assert_contains(output, "\"simd\": \"scalar\"");
}

TEST(speed_can_be_given_in_radii_a_step)
{
    expect_exit(0, "carom run --bodies 10 --radius 2 --dt 1/4 --radii-per-step 5 --steps 0 --json");
    assert_near(number_after(output, "\"start\""), 10 * 40 * 40 / 2.0, 0.01);
}

TEST(the_check_follows_bodies_that_bounce_round_corners)
{
    expect_exit(0, "carom run --bodies 300 --radii-per-step 50 --steps 20 --check --json");
    assert_true(number_after(output, "\"crossed\"") == 0);
    assert_true(number_after(output, "\"impacts\"") > 6000);
}

TEST(the_check_counts_exactly_the_bodies_that_cross)
{
    // Clear of all; through the pillar and out again; exactly through a corner; onto a wall.
    write_text("room.csv", SQUARE_ROOM PILLAR);
    write_text("s.csv", BODIES "10,10,5,0,1\n30,50,40,0,1\n90,90,20,20,1\n90,20,10,0,1\n");
    expect_exit(3, "carom run room.csv --start s.csv --dt 1 --steps 1 --check --ignore-walls");
    assert_contains(messages, "3 bodies crossed a wall; first body 1");
    assert_contains(output, "Check    3 crossed");
}

TEST(a_failed_run_leaves_the_old_file_and_no_other)
{
    write_text("kept.csv", "old");
    write_text("s.csv", "x,y,vx,vy,radius,mass\n1,1,0,0,1,0\n");
    expect_failure(1, "carom run --start s.csv --trace kept.csv", "s.csv:2: a mass is not");
    expect_failure(1, "trap '' XFSZ; ulimit -f 8; carom run --bodies 500 --trace kept.csv",
                   "kept.csv: cannot write: File too large");
    expect_output("echo kept*; cat kept.csv", "kept.csv\nold");
    expect_failure(1, "carom run --trace nowhere/t.csv", "nowhere/t.csv: cannot write");
    expect_failure(1, "carom run --bodies 1 >&-", "standard output: cannot write");
}

TEST(a_name_that_would_lose_an_output_is_refused)
{
    expect_failure(1, "carom run --steps 0 --trace twice --save ./twice", "named for two outputs");
    expect_failure(2, "carom run --steps 0 --save -", "an output needs another name");
    expect_output("echo twice* -*", "twice* -*\n");
}

TEST(a_trace_to_standard_output_is_added_to_the_shells_file)
{
    expect_output("echo old >all; carom run --bodies 1 --steps 0 --trace /dev/stdout >>all; "
                  "grep -oE '^(old|step|Hash)' all",
                  "old\nstep\nHash\n");
}

TEST(a_message_to_a_closed_stream_does_not_land_in_a_file)
{
    expect_output("set -- run --bodies 200 --steps 30 --check --ignore-walls --save; "
                  "{ carom $@ open 2>&1; carom $@ closed 2>&-; } >log; cmp open closed",
                  "");
}

// The shell would have a job in the background ignore Ctrl-C, so it is the signal that comes from
// one.
TEST(an_interrupted_run_leaves_no_file)
{
    expect_output("for signal in INT TERM HUP; do sh -c '"
                  "{ until [ -s cut.csv.* ]; do kill -0 $$ || exit; done; kill -$1 $$ $$; } & "
                  "exec env --default-signal \"$0\" run --bodies 100 --steps 100000000 "
                  "--events cut.csv --save cut.snapshot --picture cut.png' '" COMMAND_PATH
                  "' $signal; "
                  "done 2>/dev/null; echo cut*",
                  "cut*\n");
}

TEST(a_full_disk_or_a_closed_pipe_leaves_no_file)
{
    const char *const outputs[] = {"--picture part.png", "--picture part.svg", "--save part",
                                   "--events part.csv"};
    for (size_t k = 0; k < COUNT_OF(outputs); k++) {
        char line[512];
        snprintf(line, sizeof line,
                 "set -- run --bodies 300 --steps 20 %s; "
                 "{ (ulimit -f 1; carom $@ >/dev/null); (trap '' XFSZ; ulimit -f 1; carom $@); "
                 "carom $@ >/dev/full; carom $@ --trace /dev/stdout | :; } >/dev/null 2>&1; "
                 "echo part*",
                 outputs[k]);
        expect_output(line, "part*\n");
    }
}

TEST(a_body_past_the_largest_coordinate_leaves_the_trace)
{
    write_text("none.csv", WALLS);
    write_text("s.csv", BODIES "9e14,0,9e14,0,1\n5,5,0,0,1\n");
    expect_exit(0,
                "carom run none.csv --start s.csv --dt 1 --steps 2 --trace t.csv --picture a.png");
    assert_contains(output, "Departed 1");
    expect_output("tail -n +4 t.csv", "1,1,5,5,0,0\n2,1,5,5,0,0\n");
}

TEST(a_resumed_run_goes_on_as_an_unbroken_one)
{
    write_text("room.csv", SQUARE_ROOM PILLAR);
    write_text("hollow.obj",
               "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    expect_output("for level in room.csv hollow.obj; do "
                  "set -- $level --bodies 300 --gravity 0,-30 --restitution 0.3 --substeps 2; "
                  "{ carom run $@ --steps 60 --save whole --trace whole.csv && "
                  "carom run $@ --steps 25 --save part && "
                  "carom run $level --resume part --steps 5 --save part --threads 2 && "
                  "carom run $level --resume - --steps 30 --save rest --trace rest.csv --check "
                  "<part; } >log; "
                  "cmp whole rest && ! cmp -s whole part && "
                  "[ \"$(sed -n s/^60,//p whole.csv)\" = \"$(sed -n s/^30,//p rest.csv)\" ] && "
                  "echo same; done",
                  "same\nsame\n");
}

TEST(a_snapshot_that_does_not_suit_is_refused_and_the_old_one_is_kept)
{
    write_text("room.csv", SQUARE_ROOM);
    expect_exit(0, "carom run room.csv --bodies 500 --steps 1 --save saved && cp saved copy");
    expect_failure(1, "carom run --resume saved --save saved",
                   "saved: the snapshot was saved with another level");
    expect_failure(1, "head -c 9000 saved | carom run room.csv --resume -", "is cut off");
    expect_failure(1, "cat saved saved | carom run room.csv --resume -", "is damaged");
    expect_failure(1, "carom run room.csv --resume /dev/zero", "not a snapshot");
    expect_failure(1, "carom run room.csv --resume nowhere", "nowhere: cannot read");
    expect_failure(1, "carom run room.csv --resume .", ".: cannot read");
    expect_failure(2, "carom run room.csv --resume saved --gravity 0,0", "do not go with it");
    expect_failure(
        1, "trap '' XFSZ; ulimit -f 4; carom run room.csv --steps 1 --save saved >/dev/null",
        "saved: cannot write");
    expect_output("cmp saved copy && ls saved*", "saved\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_start_in_open_space_clear_of_walls_and_each_other),
        cmocka_unit_test(the_count_that_is_said_to_fit_does_and_one_more_does_not),
        cmocka_unit_test(a_level_that_does_not_close_up_is_filled_round_its_rocks),
        cmocka_unit_test(rooms_that_share_a_wall_are_both_filled),
        cmocka_unit_test(a_railing_blocks_bodies_but_does_not_decide_open_space),
        cmocka_unit_test(a_tiled_map_is_filled_round_its_solids_though_the_sky_is_open),
        cmocka_unit_test(the_trace_and_the_events_follow_a_bounce),
        cmocka_unit_test(a_trace_reads_back_to_the_same_state),
        cmocka_unit_test(only_the_seed_changes_the_result),
        cmocka_unit_test(speed_can_be_given_in_radii_a_step),
        cmocka_unit_test(the_check_follows_bodies_that_bounce_round_corners),
        cmocka_unit_test(the_check_counts_exactly_the_bodies_that_cross),
        cmocka_unit_test(a_failed_run_leaves_the_old_file_and_no_other),
        cmocka_unit_test(a_name_that_would_lose_an_output_is_refused),
        cmocka_unit_test(a_trace_to_standard_output_is_added_to_the_shells_file),
        cmocka_unit_test(a_message_to_a_closed_stream_does_not_land_in_a_file),
        cmocka_unit_test(an_interrupted_run_leaves_no_file),
        cmocka_unit_test(a_full_disk_or_a_closed_pipe_leaves_no_file),
        cmocka_unit_test(a_body_past_the_largest_coordinate_leaves_the_trace),
        cmocka_unit_test(a_resumed_run_goes_on_as_an_unbroken_one),
        cmocka_unit_test(a_snapshot_that_does_not_suit_is_refused_and_the_old_one_is_kept),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, remove_scratch_folder);
}
