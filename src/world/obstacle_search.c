// Finds the obstacles near a body, and the first in its way.
#include "world/probe.h"
#include "world/step.h"

// The lists that caches and trees give are rounded in float, so they are asked for this much more.
static const float search_slack = 1 + 0x1p-16f;

static void keep(world *w, body_ref owner, uint32_t index)
{
    allocated(w, array_push(&w->heap, &w->nearby.obstacles, (obstacle){owner, index}));
}

/// Returns the clearance.
static float gather_surfaces(world *w, const probe *p, body_ref owner, const detail *d, dvec offset,
                             float reach, float far)
{
    index_array *found = &w->nearby.found;
    level_point centre = to_level(d, offset);
    reach += centre.slack;
    far += centre.slack;
    survey seen = level_survey(d->level, centre.point, reach, far, found->items, found->capacity);
    if (UNLIKELY(seen.count > found->capacity)) {
        found->count = 0;
        if (!allocated(w, array_reserve(&w->heap, found, seen.count)))
            return 0;
        seen = level_survey(d->level, centre.point, reach, far, found->items, found->capacity);
    }
    for (size_t k = 0; k < seen.count; k++) {
        surface f = surface_of(d, found->items[k]);
        if (surface_faces(&f, p->body->filter.mask, probe_heart(p, offset)))
            keep(w, owner, found->items[k]);
    }
    return seen.clearance - centre.slack;
}

/// A body that an impact has removed stays in its set until the substep ends.
static bool can_block(const world *w, const probe *p, const placed *other)
{
    return bodies_can_meet(w, p->body, other->body) && other->detail->gone_at == INFINITY;
}

/// No more than the distance to a body from a point at `offset` from its position.
static double distance_at_least(const world *w, const body *b, dvec offset)
{
    double to_ball = dvec_length(offset) - b->extent;
    if (!b->is_shaped)
        return to_ball;
    bounds box = box_of(w, b);
    FOR_EACH_AXIS (k) {
        double below = AXES(box.min)[k] - DAXES(offset)[k];
        double above = DAXES(offset)[k] - AXES(box.max)[k];
        DAXES(offset)[k] = max_double(max_double(below, above), 0);
    }
    return max_double(to_ball, dvec_length(offset) - grain_at(box.min, vec_magnitude(box.max)));
}

/// Returns the clearance.
static float gather_bodies(world *w, body_role role, uint32_t number, float reach, float far)
{
    const leg *l = &w->moving.legs.items[number];
    probe p = probe_of(w, number, 0, 0);
    bounds box = bounds_grow((bounds){l->origin, l->origin}, far + grain_at(l->origin, far));
    if (!allocated(w, set_search(&w->heap, set_of(w, role), box, &w->neighbours)))
        return 0;
    double clearance = far;
    for (size_t k = 0; k < w->neighbours.count; k++) {
        body_ref owner = {role, w->neighbours.items[k]};
        placed other = place_body(w, owner, l->start);
        dvec offset = dvec_subtract(widen(l->origin), other.origin);
        double distance = distance_at_least(w, other.body, offset);
        w->nearby.has_breakable |=
            distance <= reach && other.detail->response == CAROM_RESPONSE_REMOVE;
        if (distance <= far && other.detail->level != NULL && can_block(w, &p, &other))
            distance = gather_surfaces(w, &p, owner, other.detail, offset, reach, far);
        else if (distance <= reach && can_block(w, &p, &other))
            keep(w, owner, CAROM_NO_INDEX);
        clearance = min_double(clearance, distance);
    }
    return (float)clearance;
}

void gather_static(world *w, uint32_t number, float reach, float far)
{
    vec centre = w->moving.legs.items[number].origin;
    reach *= search_slack;
    far = max_float(far, reach);

    float clearance = INFINITY;
    if (w->level != NULL) {
        probe p = probe_of(w, number, 0, 0);
        clearance = gather_surfaces(w, &p, ground_ref, &w->details.list.items[GROUND_DETAIL],
                                    dvec_subtract(widen(centre), w->level_origin), reach, far);
    }
    // Unlike a level's tree, the index pays for all that lies within the distance asked for.
    if (set_count(&w->fixed) > 0)
        clearance = min_float(
            clearance, gather_bodies(w, ROLE_FIXED, number, reach, min_float(far, 4 * reach)));
    track *t = &w->moving.tracks.items[number];
    t->anchor = centre;
    t->clearance = clearance / search_slack;
}

void gather_kinematic(world *w, uint32_t number, float reach)
{
    if (set_count(&w->driven) > 0 && !w->moving.tracks.items[number].crushed)
        gather_bodies(w, ROLE_DRIVEN, number, reach * search_slack, reach * search_slack);
}

ALWAYS_INLINE void offer_hit(const world *w, obstacle o, double delay, obstacle_hit *best)
{
    if (delay < best->delay || (delay == best->delay && best->found &&
                                obstacle_key(w, o) < obstacle_key(w, best->obstacle)))
        *best = (obstacle_hit){o, true, delay};
}

/// A sweep's limit leaves room for a tie.
ALWAYS_INLINE double just_past(double delay) { return delay * (1 + 0x1p-40) + DBL_MIN; }

obstacle_hit first_gathered_hit(const world *w, const probe *p, const leg *l, double limit)
{
    obstacle_hit best = {.delay = limit};
    dvec velocity = widen(l->velocity);
    for (size_t k = 0; k < w->nearby.obstacles.count; k++) {
        obstacle o = w->nearby.obstacles.items[k];
        placed other = place_body(w, o.owner, l->start);
        dvec offset = dvec_subtract(widen(l->origin), other.origin);
        double before = just_past(best.delay);
        if (o.surface != CAROM_NO_INDEX) {
            surface f = surface_of(other.detail, o.surface);
            offer_hit(w, o, sweep_probe_at_surface(p, &f, offset, velocity, before), &best);
        } else {
            offer_hit(w, o, sweep_probe_at_body(w, p, &other, offset, velocity, before), &best);
        }
    }
    return best;
}

typedef struct {
    const world *world;
    const probe *probe;
    body_ref owner;
    dvec offset, velocity;
    obstacle_hit *best;
} level_sweep;

static void sweep_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    const level_sweep *s = context;
    double delay =
        sweep_probe_at_surface(s->probe, f, s->offset, s->velocity, just_past(s->best->delay));
    offer_hit(s->world, (obstacle){s->owner, index}, delay, s->best);
    *limit = s->best->delay;
}

static void sweep_owner(const world *w, body_ref owner, const probe *p, const leg *l,
                        obstacle_hit *best)
{
    placed other = place_body(w, owner, l->start);
    level_sweep s = {.world = w,
                     .probe = p,
                     .owner = owner,
                     .offset = dvec_subtract(widen(l->origin), other.origin),
                     .velocity = dvec_between(other.velocity, l->velocity),
                     .best = best};
    double reach = l->reach + 4 * FLT_EPSILON * dvec_length(s.velocity) * best->delay;
    if (owner.role != ROLE_GROUND &&
        !(can_block(w, p, &other) &&
          may_cross_box(box_of(w, other.body), s.offset, s.velocity, reach, best->delay)))
        return;
    if (other.detail->level != NULL)
        visit_surfaces(other.detail, s.offset, s.velocity, reach, best->delay, sweep_surface, &s);
    else
        offer_hit(w, (obstacle){owner, CAROM_NO_INDEX},
                  sweep_probe_at_body(w, p, &other, s.offset, s.velocity, just_past(best->delay)),
                  best);
}

static void sweep_ground(const world *w, const probe *p, const leg *l, obstacle_hit *best)
{
    if (p->body->is_shaped || dvec_dot(w->level_origin, w->level_origin) > 0) {
        sweep_owner(w, ground_ref, p, l, best);
        return;
    }
    uint32_t index = level_sweep_ball(w->level, l->origin, l->velocity, p->radius,
                                      p->body->filter.mask, &best->delay);
    best->obstacle = (obstacle){ground_ref, index};
    best->found = index != CAROM_NO_INDEX;
}

obstacle_hit first_hit(world *w, body_role role, const probe *p, const leg *l, double limit)
{
    obstacle_hit best = {.delay = limit};
    if (role == ROLE_FIXED && w->level != NULL)
        sweep_ground(w, p, l, &best);
    bounds path = box_between(l->origin, narrow(leg_position(l, l->start + best.delay)), l->reach);
    if (set_count(set_of(w, role)) == 0 ||
        !allocated(w, set_search(&w->heap, set_of(w, role), path, &w->neighbours)))
        return best;
    for (size_t k = 0; k < w->neighbours.count; k++)
        sweep_owner(w, (body_ref){role, w->neighbours.items[k]}, p, l, &best);
    return best;
}

bool blocks_inner_point(world *w, uint32_t number, vec move)
{
    leg path = {.origin = w->moving.legs.items[number].origin, .velocity = move};
    float extent = w->moving.bodies.items[number].extent;
    probe point = probe_of(w, number, INFINITY, grain_at(path.origin, extent + vec_length(move)));
    path.reach = extent + reach_in_grains * point.radius;
    return first_hit(w, ROLE_FIXED, &point, &path, 1).found;
}
