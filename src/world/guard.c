// Keeps each dynamic body on its own side of every obstacle, with a gap of a few grains.
#include "world/probe.h"
#include "world/slide.h"
#include "world/step.h"

// A new leg looks this many reaches ahead among nearby obstacles. Only if no impact ends it by then
// does it pay for a cast through the level.
static const float glance_in_reaches = 3;

// A body renews its clearance this many reaches, and legs, ahead. Looking farther is slower but
// needed less often.
static const float clearance_in_reaches = 12, clearance_in_legs = 4;

// A body with no room for its gap may lose this much more to the tolerance of its sweeps, no more.
static const float squeeze_in_grains = 4;

// A closing wedge would shoot a body out at any speed. Past this many times its own, it crushes.
static const double fastest_ejection = 16;

enum { MAX_NUDGES = 3, MAX_SLIDES = DIM + 1 };

typedef struct {
    support nearest; ///< To the probe.
    float inset;
    double leeway; ///< How far the probe is from anything static that it could be nudged across.
} surroundings;

static bool is_crossable(const support *s)
{
    return s->obstacle.owner.role != ROLE_DRIVEN &&
           (s->obstacle.surface != CAROM_NO_INDEX || s->distance > 0);
}

static surroundings look_around(world *w, uint32_t number, float grain)
{
    surroundings seen = {.nearest = {.distance = INFINITY, .gap = INFINITY},
                         .inset = measure_gathered(w, number, grain, overlap_in_grains * grain),
                         .leeway = INFINITY};
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (is_crossable(s))
            seen.leeway = min_double(seen.leeway, s->distance);
        if (support_is_nearer(s, &seen.nearest))
            seen.nearest = *s;
    }
    return seen;
}

static bool inner_point_crosses(const world *w, uint32_t number, vec to)
{
    vec from = w->moving.legs.items[number].origin;
    probe point = probe_of(w, number, INFINITY, 0);
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (!is_crossable(s))
            continue;
        placed owner = place_body(w, s->obstacle.owner, 0);
        dvec offset = dvec_subtract(widen(from), owner.origin);
        if (s->obstacle.surface == CAROM_NO_INDEX) {
            if (sweep_probe_at_body(w, &point, &owner, offset, dvec_between(from, to), 2) <= 1)
                return true;
            continue;
        }
        surface f = surface_of(owner.detail, s->obstacle.surface);
        exact_ray ray = {.start = probe_heart(&point, offset), .move = vec_subtract(to, from)};
        if (surface_cast_ray(&f, &ray) <= 1)
            return true;
    }
    return false;
}

/// From on or all but on an obstacle, finds a nudge that crosses none. On a corner the nearest
/// one's normal may run along the other, so the way between them is tried, then a skew one.
static bool nudge_with_care(world *w, uint32_t number, const support *nearest, double push)
{
    support second = {.distance = INFINITY};
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (s->distance <= push && s->key != nearest->key && support_is_nearer(s, &second))
            second = *s;
    }
    dvec turns[3] = {[1] = second.normal};
    FOR_EACH_AXIS (k)
        DAXES(turns[2])[k] = 0.31 + 0.17 * k;
    vec *place = &w->moving.legs.items[number].origin;
    for (size_t k = 0; k < sizeof turns / sizeof *turns; k++) {
        vec nudged =
            narrow(dvec_add_scaled(widen(*place), dvec_add(nearest->normal, turns[k]), push));
        if (!inner_point_crosses(w, number, nudged)) {
            *place = nudged;
            return true;
        }
    }
    return false;
}

/// Wins back the gap that rounding has worn away. Real overlaps are for the contact solver.
static surroundings restore_gap(world *w, uint32_t number, float grain)
{
    leg *l = &w->moving.legs.items[number];
    surroundings seen = look_around(w, number, grain);
    for (int k = 0; k < MAX_NUDGES && seen.nearest.gap < least_gap_in_grains * grain; k++) {
        double push = gap_in_grains * grain - max_double(seen.nearest.gap, 0);
        if (seen.leeway > push + grain)
            l->origin = narrow(dvec_add_scaled(widen(l->origin), seen.nearest.normal, push));
        else if (!nudge_with_care(w, number, &seen.nearest, push))
            break;
        seen = look_around(w, number, grain);
    }
    return seen;
}

/// The radius to sweep: a little over the body's own, but under its distance from what it touches.
static float sweep_radius(float radius, float grain, double distance)
{
    double squeezed = max_double(distance - grain, radius - squeeze_in_grains * grain);
    return max_float(min_float((float)squeezed, radius + swept_gap_in_grains * grain), grain);
}

static probe fit_probe(const world *w, uint32_t number, float grain, const surroundings *seen)
{
    const support *nearest = &seen->nearest;
    float radius = radius_of(w, &w->moving.bodies.items[number]);
    probe p = probe_of(w, number, seen->inset, sweep_radius(radius, grain, nearest->distance));
    if (p.inset > 0) {
        // Shrinking the core must not let it sink any deeper than a ball could.
        double squeezed = nearest->distance - nearest->gap - squeeze_in_grains * grain;
        p.radius = max_float(p.radius, (float)min_double(squeezed, nearest->distance + grain));
    }
    return p;
}

void schedule_hit(world *w, uint32_t number, obstacle_hit hit)
{
    float time = round_down(w->moving.legs.items[number].start + hit.delay);
    event_kind kind =
        hit.obstacle.owner.role == ROLE_DRIVEN ? EVENT_KINEMATIC_HIT : EVENT_STATIC_HIT;
    size_t place = w->nearby.foreseen.count;
    if (allocated(w, place < MAX_EVENT_OTHER && array_push(&w->heap, &w->nearby.foreseen, hit)))
        schedule(w, max_float(time, w->clock.now), kind, number, (uint32_t)place);
}

static void note_if_leaning(world *w, uint32_t number, float grain)
{
    if (w->queue.begun > 0 || w->moving.tracks.items[number].settled)
        return;
    const body *b = &w->moving.bodies.items[number];
    bool leans = false;
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        leans |= min_float(b->restitution, s->restitution) < 1
                     ? s->gap < contact_margin(w, b) + 2 * gap_in_grains * grain
                     : s->gap < -overlap_in_grains * grain;
    }
    if (leans)
        allocated(w, array_push(&w->heap, &w->nearby.leaning, number));
}

static void keep_distance(world *w, uint32_t number, leg_span span)
{
    track *t = &w->moving.tracks.items[number];
    surroundings seen = restore_gap(w, number, span.grain);
    note_if_leaning(w, number, span.grain);
    probe p = fit_probe(w, number, span.grain, &seen);
    t->inset = p.inset;
    t->sweep_radius = p.radius;
    if (seen.leeway <= span.grain && span.speed > 0)
        stop_body(w, number); // Rounding any move could carry it across.
}

void watch_for_obstacles(world *w, uint32_t number, leg_span span)
{
    leg *l = &w->moving.legs.items[number];
    track *t = &w->moving.tracks.items[number];
    t->sweep_radius =
        sweep_radius(radius_of(w, &w->moving.bodies.items[number]), span.grain, INFINITY);
    t->inset = 0;
    t->end = span.end;

    float seen_ahead = min_float(span.travel, glance_in_reaches * l->reach);
    w->nearby.obstacles.count = 0;
    if (!is_clear(t, l->origin, l->reach + seen_ahead))
        gather_static(w, number, l->reach + seen_ahead,
                      clearance_in_reaches * l->reach + clearance_in_legs * span.travel);
    size_t static_count = w->nearby.obstacles.count;
    gather_kinematic(w, number, l->reach);
    if (w->failure != CAROM_OK)
        return;
    if (t->clearance <= l->reach || w->nearby.obstacles.count > static_count)
        keep_distance(w, number, span);
    if (set_count(&w->driven) > 0)
        seek_obstacles(w, number, ROLE_DRIVEN);

    w->nearby.obstacles.count = static_count;
    probe p = leg_probe(w, number);
    obstacle_hit hit = first_gathered_hit(w, &p, l, (double)span.end - l->start);
    if (hit.found && (seen_ahead == span.travel || hit.delay * span.speed < seen_ahead)) {
        schedule_hit(w, number, hit);
        return;
    }
    float strayed = vec_length(vec_subtract(l->origin, t->anchor));
    seen_ahead = max_float(seen_ahead, t->clearance - strayed - l->reach);
    if (seen_ahead < span.travel)
        schedule(w, round_down(l->start + seen_ahead / span.speed * (1 - 0x1p-20)),
                 EVENT_SEEK_OBSTACLES, number, 0);
}

void seek_obstacles(world *w, uint32_t number, body_role role)
{
    const track *t = &w->moving.tracks.items[number];
    const leg *l = &w->moving.legs.items[number];
    if (role == ROLE_DRIVEN && t->crushed)
        return;
    probe p = leg_probe(w, number);
    obstacle_hit hit = first_hit(w, role, &p, l, (double)t->end - l->start);
    if (hit.found)
        schedule_hit(w, number, hit);
}

void widen_gap(world *w, uint32_t number, float grain)
{
    float reach = w->moving.bodies.items[number].extent + reach_in_grains * grain;
    w->nearby.obstacles.count = 0;
    gather_static(w, number, reach, reach);
    gather_kinematic(w, number, reach);
    if (w->failure == CAROM_OK)
        restore_gap(w, number, grain);
}

void shift_body(world *w, uint32_t number, vec move)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    slide_planes planes = {.count = 0};
    for (int k = 0; k < MAX_SLIDES && vec_magnitude(move) > 0; k++) {
        float length = (float)dvec_length(widen(move));
        float grain = grain_at(l->origin, b->extent + length),
              reach = b->extent + length + reach_in_grains * grain;
        w->nearby.obstacles.count = 0;
        if (!is_clear(&w->moving.tracks.items[number], l->origin, reach))
            gather_static(w, number, reach, clearance_in_reaches * reach);
        gather_kinematic(w, number, reach);
        obstacle_hit hit = {.found = false};
        probe p;
        leg path = {.velocity = move, .start = l->start};
        if (w->nearby.obstacles.count > 0) {
            surroundings seen = restore_gap(w, number, grain);
            if (seen.leeway <= grain)
                return;
            p = fit_probe(w, number, grain, &seen);
            path.origin = l->origin;
            hit = first_gathered_hit(w, &p, &path, 1);
        }
        if (w->failure != CAROM_OK)
            return;
        if (!hit.found) {
            l->origin = vec_add(l->origin, move);
            return;
        }
        dvec place = dvec_add_scaled(widen(l->origin), widen(move), hit.delay);
        l->origin = narrow(place);
        planes.normals[planes.count++] =
            obstacle_support(w, &p, hit.obstacle, place, l->start).normal;
        move = narrow(slide_along(&planes, dvec_scale(widen(move), 1 - hit.delay)));
    }
}

void slide_out_of_wedge(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    float grain = measure_leg(w, l, w->moving.bodies.items[number].extent).grain;
    find_supports(w, number, 2 * overlap_in_grains * grain);
    slide_planes planes = {.count = (int)min_size(w->nearby.supports.count, MAX_SLIDE_PLANES)};
    const support *pusher = NULL;
    double push = 0;
    for (int k = 0; k < planes.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        planes.normals[k] = s->normal;
        planes.advances[k] =
            dvec_dot(widen(place_body(w, s->obstacle.owner, 0).velocity), s->normal);
        if (planes.advances[k] > push) {
            push = planes.advances[k];
            pusher = s;
        }
    }
    dvec wish = widen(l->velocity), velocity;
    bool has_way = find_slide(&planes, wish, &velocity);
    if (pusher != NULL && (!has_way || dvec_length(velocity) >
                                           max_double(fastest_ejection * push, dvec_length(wish))))
        crush_body(w, number, pusher);
    else
        l->velocity = narrow(velocity);
}
