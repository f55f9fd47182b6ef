// Puts a crowd in a level, steps it, and records what happens.
#include "failure.h"
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "report.h"
#include "run.h"
#include "saved_run.h"
#include "scatter.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_BODIES = 10000 };
static const float default_radii_per_step = 0.5f;

typedef struct {
    NAME(world) * world;
    crowd all;
    FILE *trace, *events; // Each may be null, as may the check.
    path_check *check;
} simulation;

static body_def *scatter_moving(const run_settings *s, const open_space *space, size_t count)
{
    body_def *bodies = scatter_bodies(space, count, s->radius, s->seed);
    float radii_per_step = isnan(s->radii_per_step) ? default_radii_per_step : s->radii_per_step;
    for (size_t i = 0; i < count; i++) {
        float speed = isnan(s->speed) ? radii_per_step * radius_of(&bodies[i]) / s->dt : s->speed;
        if (speed > CAROM_MAX_MAGNITUDE)
            fail(NULL, 0, "%g radii a step is a speed of %g, above the limit of 1e15",
                 radii_per_step, speed);
        bodies[i].velocity = narrow(scaled(widen(bodies[i].velocity), speed));
    }
    return bodies;
}

static crowd populate(NAME(world) * world, const run_settings *s, const open_space *space)
{
    size_t count = s->bodies == NOT_GIVEN ? DEFAULT_BODIES : (size_t)s->bodies;
    body_def *bodies = s->start ? load_bodies(s->start, &count) : scatter_moving(s, space, count);
    for (size_t i = 0; i < count; i++)
        bodies[i].restitution = s->restitution;
    return enter_crowd(world, bodies, count);
}

static NAME(world) * create_world(const run_settings *s, const stage *place)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = (uint32_t)s->substeps;
    def.record_impacts = s->events || s->check;
    def.broad = (carom_broad_method)s->engine.broad;
    def.threads.count = (uint32_t)s->engine.threads;
    def.simd = simd_cap();
    NAME(world) *world = NULL;
    require(NAME(world_create)(&def, s->ignore_walls ? NULL : place->level, &world),
            "make the world");
    require(NAME(world_set_gravity)(world, vec_from(s->gravity.at)), "set gravity");
    return world;
}

static void write_frame(FILE *trace, const crowd *all, uint64_t step)
{
    for (size_t i = 0; i < all->count; i++) {
        const body_def *body = &all->bodies[i];
        if (has_departed(all, i))
            continue;
        fprintf(trace, "%" PRIu64 ",%zu", step, i);
        write_cells(trace, body->position);
        write_cells(trace, body->velocity);
        fputc('\n', trace);
    }
}

static void write_impact(FILE *events, const crowd *all, uint64_t step, const NAME(impact) * impact)
{
    fprintf(events, "%" PRIu64 "," EXACT ",%zu,", step, impact->time, body_number(all, impact->a));
    if (impact->b == CAROM_NO_BODY)
        fprintf(events, ",%u", impact->surface);
    else
        fprintf(events, "%zu,", body_number(all, impact->b));
    write_cells(events, impact->point);
    write_cells(events, impact->normal);
    fprintf(events, "," EXACT "\n", impact->impulse);
}

static void record_start(const simulation *run)
{
    if (run->events)
        fputs("step,time,a,b,surface," COLUMNS("") "," COLUMNS("n") ",impulse\n", run->events);
    if (run->trace) {
        fputs("step,body," COLUMNS("") "," COLUMNS("v") "\n", run->trace);
        write_frame(run->trace, &run->all, 0);
    }
}

static void record_step(simulation *run, uint64_t step)
{
    const NAME(impact) *impacts = NULL;
    size_t count = 0;
    require(NAME(world_get_impacts)(run->world, &impacts, &count), "read the impacts");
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
    report->totals = *NAME(world_get_stats)(run->world);
    record_start(run);
    progress_bar bar = start_progress(report->steps);
    for (uint64_t step = 1; step <= report->steps; step++) {
        double start = now();
        require(NAME(world_step)(run->world, report->dt), "finish a step");
        report->step_seconds += now() - start;
        add_step_stats(report, NAME(world_get_stats)(run->world));
        record_step(run, step);
        show_progress(&bar, step);
    }
    erase_progress(&bar);
    read_crowd(&run->all, run->world);
    report->end_energy = kinetic_energy(&run->all);
    report->hash = NAME(world_hash)(run->world);
    if (run->check)
        report->crossed = end_check(run->check);
}

static int judge(crossings crossed, const char *noun)
{
    if (crossed.count == 0)
        return EXIT_SUCCESS;
    fprintf(stderr,
            "carom: %zu %s crossed a %s; first body %zu, through %s %zu in step %" PRIu64 "\n",
            crossed.count, crossed.count == 1 ? "body" : "bodies", noun, crossed.first_body, noun,
            crossed.first_surface, crossed.first_step);
    return EXIT_CHECK_FAILED;
}

int OWN(run_in_level)(const run_settings *s, const level_source *source)
{
    stage place = build_stage(source);
    open_space *space =
        (!s->start && !s->resume) || s->picture.stream ? survey_open_space(&place) : NULL;
    simulation run = {create_world(s, &place), .trace = s->trace_stream,
                      .events = s->events_stream};
    run.all = s->resume ? resume_run(run.world, s->resume) : populate(run.world, s, space);
    run.check = s->check ? start_check(&place, &run.all) : NULL;
    run_report report = {
        &place, &run.all, s->engine, s->steps, s->dt, now() - s->start_time, .checked = s->check};
    simulate(&run, &report);

    if (s->save_stream)
        save_run(run.world, s->save_stream);
    if (s->picture.stream)
        draw_picture(&s->picture, space, run.all.bodies, run.all.count);
    (s->json ? print_report_as_json : print_report_as_text)(&report);
    destroy_crowd(&run.all);
    NAME(world_destroy)(run.world);
    if (space)
        destroy_open_space(space);
    destroy_stage(&place);
    return judge(report.crossed, surface_noun(source->file));
}
