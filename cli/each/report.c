#include "report.h"

#include "output.h"
#include "text.h"

#include <inttypes.h>
#include <math.h>

void add_step_stats(run_report *report, const carom_world_stats *step)
{
    carom_world_stats *totals = &report->totals;
    totals->move_seconds += step->move_seconds;
    totals->sort_seconds += step->sort_seconds;
    totals->sweep_seconds += step->sweep_seconds;
    totals->resolve_seconds += step->resolve_seconds;
    totals->candidates += step->candidates;
    totals->impacts += step->impacts;
    totals->dropped_impacts += step->dropped_impacts;
    totals->stopped_bodies += step->stopped_bodies;
    totals->contacts += step->contacts;
    totals->bodies = step->bodies;
    totals->bytes = step->bytes > totals->bytes ? step->bytes : totals->bytes;
}

typedef struct {
    float min, max;
} radius_range;

static radius_range find_radii(const crowd *all)
{
    radius_range radii = {all->count ? INFINITY : 0, 0};
    for (size_t i = 0; i < all->count; i++)
        radii = (radius_range){fminf(radii.min, radius_of(&all->bodies[i])),
                               fmaxf(radii.max, radius_of(&all->bodies[i]))};
    return radii;
}

static const char *simd_in_use(void) { return carom_simd_name(carom_simd_resolve(simd_cap())); }

static void print_setting(const run_report *report)
{
    radius_range radii = find_radii(report->all);
    fputs("Level    ", stdout);
    print_level_name(report->place->source);
    printf(" (%ss: %s)\n", surface_noun(report->place->file),
           readable_count(report->place->file->surface_count).text);
    printf("Bodies   %s of radius %g", readable_count(report->all->count).text, radii.min);
    if (radii.max > radii.min)
        printf(" to %g", radii.max);
    printf("\nSteps    %s of %g, after %.2f s of set-up\n", readable_count(report->steps).text,
           report->dt, report->setup_seconds);
    printf("Engine   %s, %s, %" PRIu64 " thread%s\n",
           choice_name(broad_methods, report->engine.broad), simd_in_use(), report->engine.threads,
           report->engine.threads == 1 ? "" : "s");
}

static void print_phase(const run_report *report, const char *name, double seconds)
{
    printf("%-16s %14.3f %12.3f %6.0f%%\n", name, seconds, 1e3 * seconds / (double)report->steps,
           report->step_seconds > 0 ? 100 * seconds / report->step_seconds : 0);
}

static void print_count(const run_report *report, const char *name, uint64_t count)
{
    printf("%-16s %14s %12.1f\n", name, readable_count(count).text,
           (double)count / (double)report->steps);
}

static void print_work(const run_report *report)
{
    const carom_world_stats *totals = &report->totals;
    printf("\n%-16s %14s %12s %7s\n", "Phase", "seconds", "ms a step", "share");
    print_phase(report, "  move", totals->move_seconds);
    print_phase(report, "  sort", totals->sort_seconds);
    print_phase(report, "  sweep", totals->sweep_seconds);
    print_phase(report, "  resolve", totals->resolve_seconds);
    print_phase(report, "  whole step", report->step_seconds);
    printf("\n%-16s %14s %12s\n", "Count", "in all", "a step");
    print_count(report, "  candidates", totals->candidates);
    print_count(report, "  impacts", totals->impacts);
    print_count(report, "  dropped", totals->dropped_impacts);
    print_count(report, "  contacts", totals->contacts);
    print_count(report, "  stopped bodies", totals->stopped_bodies);
}

void print_report_as_text(const run_report *report)
{
    print_setting(report);
    if (report->steps > 0)
        print_work(report);
    printf("\nEnergy   %.7g at the start, %.7g at the end", report->start_energy,
           report->end_energy);
    if (report->start_energy > 0)
        printf(" (%+.5f%%)", 100 * (report->end_energy / report->start_energy - 1));
    printf("\nMemory   %s for the world, %s for the level\n",
           readable_bytes(report->totals.bytes).text,
           readable_bytes(NAME(level_get_stats)(report->place->level)->bytes).text);
    if (report->totals.bodies < report->all->count)
        printf("Departed %s, past ±1e15\n",
               readable_count(report->all->count - report->totals.bodies).text);
    printf("Hash     %016" PRIx64 "\n", report->hash);
    if (report->checked)
        printf("Check    %s crossed a %s\n",
               report->crossed.count ? readable_count(report->crossed.count).text : "no body",
               surface_noun(report->place->file));
}

void print_report_as_json(const run_report *report)
{
    const carom_world_stats *totals = &report->totals;
    radius_range radii = find_radii(report->all);
    // clang-format off
    print_json(json_pack("{si so* sI sI s[ff] sI sf ss ss sI s{sf sf sf sf sf sf} sI sI sI sI sI sI"
                         " s{sf sf} s{sI sI} so so*}",
        "dimensions", DIM,
        "map", json_text(report->place->file->map),
        "surfaces", (json_int_t)report->place->file->surface_count,
        "bodies", (json_int_t)report->all->count,
        "radii", radii.min, radii.max,
        "steps", (json_int_t)report->steps,
        "dt", report->dt,
        "broad", choice_name(broad_methods, report->engine.broad),
        "simd", simd_in_use(),
        "threads", (json_int_t)report->engine.threads,
        "seconds",
            "setup", report->setup_seconds,
            "move", totals->move_seconds,
            "sort", totals->sort_seconds,
            "sweep", totals->sweep_seconds,
            "resolve", totals->resolve_seconds,
            "steps", report->step_seconds,
        "candidates", (json_int_t)totals->candidates,
        "impacts", (json_int_t)totals->impacts,
        "dropped_impacts", (json_int_t)totals->dropped_impacts,
        "contacts", (json_int_t)totals->contacts,
        "stopped_bodies", (json_int_t)totals->stopped_bodies,
        "departed_bodies", (json_int_t)(report->all->count - totals->bodies),
        "energy", "start", report->start_energy, "end", report->end_energy,
        "bytes",
            "world", (json_int_t)totals->bytes,
            "level", (json_int_t)NAME(level_get_stats)(report->place->level)->bytes,
        "hash", json_sprintf("%016" PRIx64, report->hash),
        "crossed", report->checked ? json_integer((json_int_t)report->crossed.count) : NULL));
    // clang-format on
}
