// carom run: puts a crowd in a level, steps it, and records what happens.
#include "failure.h"
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "report.h"
#include "scatter.h"
#include "subcommands.h"
#include "tables.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_BODIES = 10000 };
static const float default_radii_per_step = 0.5f;

#define NOT_GIVEN UINT64_MAX

/// A float that was not given is NaN.
typedef struct {
    stage_settings level;
    engine_settings engine;
    picture_file picture;
    uint64_t bodies, seed, steps, substeps;
    float radius, speed, radii_per_step, dt, restitution;
    carom2_vec gravity;
    const char *start, *trace, *events;
    bool check, ignore_walls, json;
} run_settings;

typedef struct {
    carom2_world *world;
    crowd all;
    FILE *trace, *events; // Each may be null, as may the check.
    wall_check *check;
} simulation;

static const char about[] =
    "Simulates circles in a level, and reports time per phase, impacts, energy and memory.\n"
    "LEVEL is a .csv or .wad file; with none, the built-in arena. Defaults are in brackets.";

static void parse_settings(run_settings *s, int argc, char **argv)
{
    const float limit = CAROM_MAX_MAGNITUDE;
    const option_spec options[] = {
        {"bodies", "N", "scatter N bodies in open space (10000)", .count = &s->bodies,
         .high = CAROM_MAX_BODIES},
        {"radius", "R", "their radius (one that fits)", .number = &s->radius, .high = limit},
        {"speed", "S", "their speed, per unit of time", .number = &s->speed, .high = limit},
        {"radii-per-step", "X", "their speed, in radii a step (0.5)", .number = &s->radii_per_step,
         .high = limit},
        {"seed", "X", "which scattering to use (0)", .count = &s->seed},
        {"start", "FILE", "take the bodies from a table: x,y,vx,vy,radius and perhaps mass",
         .text = &s->start},
        {"steps", "K", "how many steps to take (600)", .count = &s->steps},
        {"dt", "T", "how long a step lasts (1/60)", .number = &s->dt, .low = CAROM_MIN_DURATION,
         .high = CAROM_MAX_DURATION},
        {"substeps", "M", "cut each step into M parts (1)", .count = &s->substeps, .low = 1,
         .high = CAROM_MAX_SUBSTEPS},
        {"restitution", "E", "from 0 for no bounce to 1 (1)", .number = &s->restitution, .high = 1},
        {"gravity", "X,Y", "every body's acceleration (0,0)", .vector = &s->gravity},
        STAGE_OPTIONS(s->level),
        ENGINE_OPTIONS(s->engine),
        {"check", NULL, "exit with 3 if any body crosses a wall", .flag = &s->check},
        {"ignore-walls", NULL, "let bodies pass through walls, to see --check catch them",
         .flag = &s->ignore_walls},
        {"trace", "FILE", "write every body at every step", .text = &s->trace},
        {"events", "FILE", "write every impact", .text = &s->events},
        PICTURE_OPTIONS(s->picture, "draw the last frame, as .png or .svg"),
        {"json", NULL, "report for a program", .flag = &s->json},
    };
    command_spec command = {"run", "[LEVEL]", about, 0, 1, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, &s->level.path);
}

static void refuse_conflicts(const run_settings *s)
{
    require_one_pipe("run", s->level.path, s->start);
    if (!isnan(s->speed) && !isnan(s->radii_per_step))
        fail_usage("run", "give --speed or --radii-per-step, not both");
    if (s->start && (s->bodies != NOT_GIVEN || !isnan(s->radius) || !isnan(s->speed) ||
                     !isnan(s->radii_per_step)))
        fail_usage("run", "--start gives the bodies, so --bodies, --radius, --speed and "
                          "--radii-per-step do not go with it");
    if (s->radius == 0 && isnan(s->speed))
        fail_usage("run", "bodies of radius 0 need a --speed");
}

static carom2_body_def *scatter_moving(const run_settings *s, const open_space *space, size_t count)
{
    carom2_body_def *bodies = scatter_bodies(space, count, s->radius, s->seed);
    float radii_per_step = isnan(s->radii_per_step) ? default_radii_per_step : s->radii_per_step;
    for (size_t i = 0; i < count; i++) {
        float speed = isnan(s->speed) ? radii_per_step * bodies[i].radius / s->dt : s->speed;
        if (speed > CAROM_MAX_MAGNITUDE)
            fail(NULL, 0, "%g radii a step is a speed of %g, above the limit of 1e15",
                 radii_per_step, speed);
        bodies[i].velocity.x *= speed;
        bodies[i].velocity.y *= speed;
    }
    return bodies;
}

static crowd populate(carom2_world *world, const run_settings *s, const open_space *space)
{
    size_t count = s->bodies == NOT_GIVEN ? DEFAULT_BODIES : (size_t)s->bodies;
    carom2_body_def *bodies =
        s->start ? load_bodies(s->start, &count) : scatter_moving(s, space, count);
    for (size_t i = 0; i < count; i++)
        bodies[i].restitution = s->restitution;
    return enter_crowd(world, bodies, count);
}

static carom2_world *create_world(const run_settings *s, const stage *place)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = (uint32_t)s->substeps;
    def.record_impacts = s->events || s->check;
    def.broad = (carom_broad_method)s->engine.broad;
    def.threads.count = (uint32_t)s->engine.threads;
    def.simd = simd_cap();
    carom2_world *world = NULL;
    require(carom2_world_create(&def, s->ignore_walls ? NULL : place->level, &world),
            "make the world");
    require(carom2_world_set_gravity(world, s->gravity), "set gravity");
    return world;
}

static void write_frame(FILE *trace, const crowd *all, uint64_t step)
{
    for (size_t i = 0; i < all->count; i++) {
        const carom2_body_def *body = &all->bodies[i];
        if (!has_departed(all, i))
            fprintf(trace, "%" PRIu64 ",%zu," EXACT "," EXACT "," EXACT "," EXACT "\n", step, i,
                    body->position.x, body->position.y, body->velocity.x, body->velocity.y);
    }
}

static void write_impact(FILE *events, const crowd *all, uint64_t step, const carom2_impact *impact)
{
    fprintf(events, "%" PRIu64 "," EXACT ",%zu,", step, impact->time, body_number(all, impact->a));
    if (impact->b == CAROM_NO_BODY)
        fprintf(events, ",%u,", impact->surface);
    else
        fprintf(events, "%zu,,", body_number(all, impact->b));
    fprintf(events, EXACT "," EXACT "," EXACT "," EXACT "," EXACT "\n", impact->point.x,
            impact->point.y, impact->normal.x, impact->normal.y, impact->impulse);
}

static void record_start(const simulation *run)
{
    if (run->events)
        fputs("step,time,a,b,surface,x,y,nx,ny,impulse\n", run->events);
    if (run->trace) {
        fputs("step,body,x,y,vx,vy\n", run->trace);
        write_frame(run->trace, &run->all, 0);
    }
}

static void record_step(simulation *run, uint64_t step)
{
    const carom2_impact *impacts = NULL;
    size_t count = 0;
    require(carom2_world_get_impacts(run->world, &impacts, &count), "read the impacts");
    if (run->trace || run->check)
        read_crowd(&run->all, run->world);
    if (run->trace)
        write_frame(run->trace, &run->all, step);
    for (size_t i = 0; run->events && i < count; i++)
        write_impact(run->events, &run->all, step, &impacts[i]);
    if (run->check)
        check_step(run->check, step, impacts, count);
    check_outputs();
}

static void simulate(simulation *run, run_report *report)
{
    report->start_energy = kinetic_energy(&run->all);
    report->totals = *carom2_world_get_stats(run->world);
    record_start(run);
    progress_bar bar = start_progress(report->steps);
    for (uint64_t step = 1; step <= report->steps; step++) {
        double start = now();
        require(carom2_world_step(run->world, report->dt), "finish a step");
        report->step_seconds += now() - start;
        add_step_stats(report, carom2_world_get_stats(run->world));
        record_step(run, step);
        show_progress(&bar, step);
    }
    erase_progress(&bar);
    read_crowd(&run->all, run->world);
    report->end_energy = kinetic_energy(&run->all);
    report->hash = carom2_world_hash(run->world);
    if (run->check)
        report->crossed = end_check(run->check);
}

static int judge(crossings crossed)
{
    if (crossed.count == 0)
        return EXIT_SUCCESS;
    fprintf(stderr,
            "carom: %zu %s crossed a wall; first body %zu, through wall %zu in step %" PRIu64 "\n",
            crossed.count, crossed.count == 1 ? "body" : "bodies", crossed.first_body,
            crossed.first_wall, crossed.first_step);
    return EXIT_CHECK_FAILED;
}

int command_run(int argc, char **argv)
{
    double start = now();
    run_settings s = {.engine = ENGINE_DEFAULTS,
                      .picture = PICTURE_DEFAULTS,
                      .bodies = NOT_GIVEN,
                      .steps = 600,
                      .substeps = 1,
                      .radius = NAN,
                      .speed = NAN,
                      .radii_per_step = NAN,
                      .dt = 1.0f / 60,
                      .restitution = 1};
    parse_settings(&s, argc, argv);
    refuse_conflicts(&s);
    open_picture("run", &s.picture);
    simulation run = {.trace = open_output(s.trace), .events = open_output(s.events)};

    stage place = load_stage("run", &s.level);
    open_space space = survey_open_space(&place);
    run.world = create_world(&s, &place);
    run.all = populate(run.world, &s, &space);
    run.check = s.check ? start_check(&place, &run.all) : NULL;
    run_report report = {&place, &run.all,      s.engine,          s.steps,
                         s.dt,   now() - start, .checked = s.check};
    simulate(&run, &report);

    draw_picture(&s.picture, &space, run.all.bodies, run.all.count);
    (s.json ? print_report_as_json : print_report_as_text)(&report);
    destroy_crowd(&run.all);
    carom2_world_destroy(run.world);
    destroy_open_space(&space);
    destroy_stage(&place);
    return judge(report.crossed);
}
