// The step: event-driven flight between impacts, after Lubachevsky's billiards, with a soft solver
// for the contacts that would otherwise take endless impacts to settle.
#include "world/step.h"

#include "base/clock.h"

static void tidy_set(world *w, body_set *set)
{
    if (!index_needs_tuning(&set->index))
        return;
    size_t zone_size = set == &w->moving ? tile_size(w) : SIZE_MAX;
    if (!allocated(w, set_tidy(&w->heap, set, zone_size, &w->order, &w->spare)))
        return;
    for (uint32_t number = 0; number < set_count(set); number++)
        w->slots.items[slot_of(set->bodies.items[number].id)].number = number;
    if (set->dormant > 0)
        gather_sleepers(w);
}

static void enrol_lively_body(world *w, detail *d)
{
    watch_workspace *watch = &w->watch;
    if (d->level != NULL && d->level_revision != d->level->revision) {
        d->level_revision = d->level->revision;
        w->clearances_stale = w->scenery_changed = true;
        disturb_within(w, w->sleep.extent);
    }
    if (d->first_rider != CAROM_NO_BODY)
        allocated(w, array_push(&w->heap, &watch->carriers, ref_of(w, d->id)));
    if (!d->watches || d->is_scenery)
        return;
    body_ref ref = ref_of(w, d->id);
    allocated(w, array_push(&w->heap, &watch->watchers, ref));
    if (ref.role == ROLE_GHOST)
        allocated(w, array_push(&w->heap, &watch->ghosts, ref.number));
}

void take_census(world *w)
{
    watch_workspace *watch = &w->watch;
    watch->watchers.count = watch->ghosts.count = watch->carriers.count = 0;
    watch->ended.count = watch->ended_by.count = 0;
    uint32_t index = GROUND_DETAIL;
    do {
        enrol_lively_body(w, &w->details.list.items[index]);
        index = w->details.list.items[index].next_lively;
    } while (index != GROUND_DETAIL);
    watch->is_on = watch->watchers.count > 0 || any_scenery_watches(&w->details);
}

static void refresh_caches(world *w)
{
    for (body_role role = 0; role < ROLE_GROUND; role++)
        tidy_set(w, writable_set(w, role));
    take_census(w);
    readmit_stirred(w);
    if (w->clearances_stale)
        for (uint32_t number = 0; number < set_count(&w->moving); number++)
            w->moving.tracks.items[number].clearance = 0;
    w->clearances_stale = false;
}

/// Runs one phase, unless an earlier one failed, and charges its time to `seconds`.
static void run(world *w, void (*phase)(world *), double *mark, double *seconds)
{
    if (w->failure != CAROM_OK)
        return;
    phase(w);
    clock_lap(mark, seconds);
}

/// Returns whether every body ends within the world's bounds.
static bool substep(world *w, double *mark)
{
    carom_world_stats *stats = &w->stats;
    size_t departed = w->departures.count;

    run(w, refresh_caches, mark, &stats->sort_seconds);
    run(w, box_kinematic_paths, mark, &stats->move_seconds);
    run(w, wake_unfooted, mark, &stats->move_seconds);
    run(w, make_way_for_kinematics, mark, &stats->move_seconds);
    run(w, plan_legs, mark, &stats->move_seconds);
    run(w, find_candidate_pairs, mark, &stats->sweep_seconds);
    run(w, sift_candidates, mark, &stats->resolve_seconds);
    run(w, settle_contacts, mark, &stats->resolve_seconds);
    run(w, resolve_impacts_in_time_order, mark, &stats->resolve_seconds);

    // All that comes before `now` has been resolved, so that is a safe place for a failure to stop.
    float end = w->failure == CAROM_OK ? w->clock.duration : w->clock.now;
    wake_struck(w);
    run(w, watch_paths, mark, &stats->resolve_seconds);
    bool all_inside = finish_stirred(w, end);
    all_inside &= finish_legs(w, end);
    all_inside &= advance_kinematics(w, end);
    remove_listed_bodies(w, departed);
    w->clock.now = end;
    stats->duration = time_in_step(w, end);
    clock_lap(mark, &stats->move_seconds);
    return all_inside;
}

static carom_status check_duration(const world *w, float duration)
{
    if (!isfinite(duration))
        return CAROM_ERROR_NOT_FINITE;
    if (duration != 0 && (duration < CAROM_MIN_DURATION || duration > CAROM_MAX_DURATION))
        return CAROM_ERROR_BAD_DURATION;
    return check_vec(vec_scale(w->gravity, duration));
}

carom_status NAME(world_step)(world *w, float duration)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_duration(w, duration));
    if (duration > 0)
        TRY(start_errands(w, duration));
    w->stats =
        (carom_world_stats){.bodies = w->stats.bodies, .sleeping_bodies = w->stats.sleeping_bodies};
    w->impacts.count = w->events.count = w->departures.count = 0;
    w->failure = CAROM_OK;
    w->clock = (substep_clock){0};
    end_lost_touches(w);

    float part = duration / (float)w->def.substeps;
    float fall_speed = (float)(dvec_length(widen(w->gravity)) * part);
    double mark = clock_seconds();
    bool all_inside = false;
    for (uint32_t k = 0; k < w->def.substeps && part > 0 && w->failure == CAROM_OK; k++) {
        w->clock = (substep_clock){.duration = part,
                                   .elapsed = (float)k * part,
                                   .deadline = min_float((float)(k + 1) * part, duration),
                                   .fall_speed = fall_speed};
        all_inside = substep(w, &mark);
    }
    if (duration == 0) {
        run(w, refresh_caches, &mark, &w->stats.sort_seconds);
        run(w, watch_paths, &mark, &w->stats.resolve_seconds);
    } else {
        survey_rest(w, duration);
        run(w, finish_errands, &mark, &w->stats.move_seconds);
    }
    if (!all_inside)
        run(w, remove_departed_bodies, &mark, &w->stats.move_seconds);
    if (w->departures.count > 0)
        run(w, end_lost_touches, &mark, &w->stats.resolve_seconds);
    sort_events(w);
    if (w->failure == CAROM_OK)
        w->stats.duration = duration;
    count_holdings(w);
    return w->failure;
}
