// Keeps each moving body on its own side of every obstacle, with a gap of a few grains.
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

enum { MAX_NUDGES = 3, MAX_SLIDES = DIM + 1 };

typedef struct {
    support nearest;
    double surface_distance; ///< To the nearest of the level's surfaces.
} surroundings;

static surroundings look_around(const world *w, vec point)
{
    surroundings seen = {.nearest.distance = INFINITY, .surface_distance = INFINITY};
    for (size_t k = 0; k < w->nearby.obstacles.count; k++) {
        support s = obstacle_support(w, w->nearby.obstacles.items[k], widen(point));
        if (s.obstacle.is_surface)
            seen.surface_distance = min_double(seen.surface_distance, s.distance);
        if (support_is_nearer(&s, &seen.nearest))
            seen.nearest = s;
    }
    return seen;
}

static bool crosses_level(const world *w, const body *b, vec from, vec to)
{
    NAME(hit) hit;
    carom_status status =
        NAME(level_cast_ray)(w->level, from, vec_subtract(to, from), &b->filter, &hit);
    return status != CAROM_OK || hit.found;
}

/// From a centre that is on or all but on a surface, finds a nudge that crosses none. On a corner
/// the nearest one's normal may run along the other, so the way between them is tried, then a skew
/// one.
static bool nudge_with_care(const world *w, const body *b, const support *nearest, double push,
                            vec *place)
{
    support second = {.distance = INFINITY};
    for (size_t k = 0; k < w->nearby.obstacles.count; k++) {
        support s = obstacle_support(w, w->nearby.obstacles.items[k], widen(*place));
        if (s.distance <= push && s.key != nearest->key && support_is_nearer(&s, &second))
            second = s;
    }
    dvec turns[3] = {[1] = second.normal};
    FOR_EACH_AXIS (k)
        DAXES(turns[2])[k] = 0.31 + 0.17 * k;
    for (size_t k = 0; k < sizeof turns / sizeof *turns; k++) {
        vec nudged =
            narrow(dvec_add_scaled(widen(*place), dvec_add(nearest->normal, turns[k]), push));
        if (!crosses_level(w, b, *place, nudged)) {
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
    const body *b = &w->moving.bodies.items[number];
    surroundings seen = look_around(w, l->origin);
    for (int k = 0; k < MAX_NUDGES; k++) {
        double gap = seen.nearest.distance - b->radius;
        if (gap >= least_gap_in_grains * grain)
            break;
        double push = gap_in_grains * grain - max_double(gap, 0);
        if (seen.surface_distance > push + grain)
            l->origin = narrow(dvec_add_scaled(widen(l->origin), seen.nearest.normal, push));
        else if (!nudge_with_care(w, b, &seen.nearest, push, &l->origin))
            break;
        seen = look_around(w, l->origin);
    }
    return seen;
}

/// The radius to sweep: a little over the body's own, but under its distance from what it touches.
static float sweep_radius(float radius, float grain, double distance)
{
    double squeezed = max_double(distance - grain, radius - squeeze_in_grains * grain);
    return max_float(min_float((float)squeezed, radius + swept_gap_in_grains * grain), grain);
}

static void schedule_hit(world *w, uint32_t number, obstacle_hit hit)
{
    float time = round_down(w->moving.legs.items[number].start + hit.delay);
    schedule(w, time, hit.obstacle.is_surface ? EVENT_SURFACE : EVENT_STATIC_BODY, number,
             hit.obstacle.index);
}

static void note_if_leaning(world *w, uint32_t number, const support *nearest, float grain)
{
    const body *b = &w->moving.bodies.items[number];
    double gap = nearest->distance - b->radius;
    bool leans = min_float(b->restitution, nearest->restitution) < 1
                     ? gap < contact_margin(w, b) + 2 * gap_in_grains * grain
                     : gap < -overlap_in_grains * grain;
    if (leans && w->queue.begun == 0 && !w->moving.tracks.items[number].settled)
        allocated(w, array_push(&w->heap, &w->nearby.leaning, number));
}

void watch_for_obstacles(world *w, uint32_t number, leg_span span)
{
    leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    track *t = &w->moving.tracks.items[number];
    t->sweep_radius = sweep_radius(b->radius, span.grain, INFINITY);
    t->end = span.end;

    float seen_ahead = min_float(span.travel, glance_in_reaches * l->reach);
    if (!is_clear(t, l->origin, l->reach + seen_ahead)) {
        float far = clearance_in_reaches * l->reach + clearance_in_legs * span.travel;
        gather_obstacles(w, number, l->reach + seen_ahead, far);
        if (w->failure != CAROM_OK)
            return;
        if (t->clearance <= l->reach) {
            surroundings seen = restore_gap(w, number, span.grain);
            note_if_leaning(w, number, &seen.nearest, span.grain);
            t->sweep_radius = sweep_radius(b->radius, span.grain, seen.nearest.distance);
            if (seen.surface_distance <= span.grain && span.speed > 0)
                stop_body(w, number); // Rounding any move could carry it across.
        }
        obstacle_hit hit = first_gathered_hit(w, l, t->sweep_radius, (double)span.end - l->start);
        if (hit.found && (seen_ahead == span.travel || hit.delay * span.speed < seen_ahead)) {
            schedule_hit(w, number, hit);
            return;
        }
    }
    float strayed = vec_length(vec_subtract(l->origin, t->anchor));
    seen_ahead = max_float(seen_ahead, t->clearance - strayed - l->reach);
    if (seen_ahead < span.travel)
        schedule(w, round_down(l->start + seen_ahead / span.speed * (1 - 0x1p-20)),
                 EVENT_SEEK_OBSTACLES, number, 0);
}

void seek_obstacles(world *w, uint32_t number)
{
    const track *t = &w->moving.tracks.items[number];
    double duration = (double)t->end - w->moving.legs.items[number].start;
    obstacle_hit hit = first_hit(w, number, t->sweep_radius, duration);
    if (hit.found)
        schedule_hit(w, number, hit);
}

void shift_body(world *w, uint32_t number, vec move)
{
    leg *l = &w->moving.legs.items[number];
    float radius = w->moving.bodies.items[number].radius;
    slide_planes planes = {.count = 0};
    for (int k = 0; k < MAX_SLIDES && vec_magnitude(move) > 0; k++) {
        float length = (float)dvec_length(widen(move));
        float grain = grain_at(l->origin, radius + length),
              reach = radius + length + reach_in_grains * grain;
        if (is_clear(&w->moving.tracks.items[number], l->origin, reach)) {
            l->origin = vec_add(l->origin, move);
            return;
        }
        gather_obstacles(w, number, reach, clearance_in_reaches * reach);
        if (w->failure != CAROM_OK)
            return;
        surroundings seen = restore_gap(w, number, grain);
        if (seen.surface_distance <= grain)
            return;
        leg path = {.origin = l->origin, .velocity = move};
        obstacle_hit hit =
            first_gathered_hit(w, &path, sweep_radius(radius, grain, seen.nearest.distance), 1);
        if (!hit.found) {
            l->origin = vec_add(l->origin, move);
            return;
        }
        dvec place = leg_position(&path, hit.delay);
        l->origin = narrow(place);
        planes.normals[planes.count++] = obstacle_support(w, hit.obstacle, place).normal;
        move = narrow(slide_along(&planes, dvec_scale(widen(move), 1 - hit.delay)));
    }
}

void slide_out_of_wedge(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    float radius = w->moving.bodies.items[number].radius;
    find_supports(w, number, radius + 2 * overlap_in_grains * measure_leg(w, l, radius).grain);
    slide_planes planes = {.count = (int)min_size(w->nearby.supports.count, MAX_SLIDE_PLANES)};
    for (int k = 0; k < planes.count; k++)
        planes.normals[k] = w->nearby.supports.items[k].normal;
    l->velocity = narrow(slide_along(&planes, widen(l->velocity)));
}
