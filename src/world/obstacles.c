// Finds obstacles and measures them. guard.c acts on the answers.
#include "world/shape_pairs.h"
#include "world/step.h"

// The lists that caches and trees give are rounded in float, so they are asked for this much more.
static const float search_slack = 1 + 0x1p-16f;

static void keep(world *w, uint32_t index, bool is_surface)
{
    allocated(w, array_push(&w->heap, &w->nearby.obstacles, (obstacle){index, is_surface}));
}

static float gather_surfaces(world *w, const body *b, vec centre, float reach, float far)
{
    index_array *found = &w->nearby.found;
    survey seen = tree_survey(&w->level->tree, centre, reach, far, found->items, found->capacity);
    if (UNLIKELY(seen.count > found->capacity)) {
        found->count = 0;
        if (!allocated(w, array_reserve(&w->heap, found, seen.count)))
            return 0;
        seen = tree_survey(&w->level->tree, centre, reach, far, found->items, found->capacity);
    }
    for (size_t k = 0; k < seen.count; k++)
        if (surface_faces(tree_surface(&w->level->tree, found->items[k]), b->filter.mask, centre))
            keep(w, found->items[k], true);
    return seen.clearance;
}

static bool search_static_bodies(world *w, bounds box)
{
    return allocated(w, set_search(&w->heap, &w->fixed, box, &w->nearby.found));
}

static float gather_static_bodies(world *w, const body *b, vec centre, float reach, float far)
{
    if (!search_static_bodies(w,
                              bounds_grow((bounds){centre, centre}, far + grain_at(centre, far))))
        return 0;
    double clearance = far;
    for (size_t k = 0; k < w->nearby.found.count; k++) {
        uint32_t number = w->nearby.found.items[k];
        const leg *other = &w->fixed.legs.items[number];
        double distance = dvec_length(dvec_between(centre, other->origin)) - other->reach;
        clearance = min_double(clearance, distance);
        if (distance <= reach && bodies_can_meet(b, &w->fixed.bodies.items[number]))
            keep(w, number, false);
    }
    return (float)clearance;
}

void gather_obstacles(world *w, uint32_t number, float reach, float far)
{
    const body *b = &w->moving.bodies.items[number];
    vec centre = w->moving.legs.items[number].origin;
    w->nearby.obstacles.count = 0;
    reach *= search_slack;
    far = max_float(far, reach);

    float clearance = INFINITY;
    if (w->level != NULL)
        clearance = gather_surfaces(w, b, centre, reach, far);
    if (set_count(&w->fixed) > 0) {
        // Unlike the level's tree, the index pays for all that lies within the distance asked for.
        far = min_float(far, 4 * reach);
        clearance = min_float(clearance, gather_static_bodies(w, b, centre, reach, far));
    }
    track *t = &w->moving.tracks.items[number];
    t->anchor = centre;
    t->clearance = clearance / search_slack;
}

static uint64_t obstacle_key(const world *w, obstacle o)
{
    return o.is_surface ? o.index : w->fixed.bodies.items[o.index].id;
}

/// A static body meets a moving one as that body would meet a ball of this radius.
static body ball_of(double radius) { return (body){.radius = (float)radius, .shape = SHAPE_BALL}; }

support obstacle_support(const world *w, obstacle o, dvec point)
{
    support s = {.obstacle = o, .restitution = 1, .key = obstacle_key(w, o)};
    if (o.is_surface) {
        dvec offset = surface_offset(tree_surface(&w->level->tree, o.index), point);
        s.distance = dvec_length(offset);
        s.normal = s.distance > 0 ? dvec_scale(offset, 1 / s.distance)
                                  : surface_front(tree_surface(&w->level->tree, o.index));
    } else {
        const body *other = &w->fixed.bodies.items[o.index], viewer = ball_of(0);
        dvec offset = dvec_subtract(widen(w->fixed.legs.items[o.index].origin), point);
        manifold touch = pair_touch(&viewer, other, offset);
        s.distance = touch.gap;
        s.normal = touch.normal;
        s.restitution = other->restitution;
    }
    if (UNLIKELY(dvec_dot(s.normal, s.normal) == 0))
        s.normal.x = 1; // From exactly on a point, any way out will do.
    return s;
}

double obstacle_delay(const world *w, obstacle o, const leg *l, double radius)
{
    if (o.is_surface) {
        const surface *s = tree_surface(&w->level->tree, o.index);
        return surface_blocks(s, UINT32_MAX, l->origin, l->velocity)
                   ? surface_sweep_ball(s, widen(l->origin), widen(l->velocity), radius)
                   : INFINITY;
    }
    body mover = ball_of(radius);
    dvec offset = dvec_between(l->origin, w->fixed.legs.items[o.index].origin);
    dvec velocity = dvec_scale(widen(l->velocity), -1);
    return pair_foresee(&mover, &w->fixed.bodies.items[o.index], offset, velocity).delay;
}

ALWAYS_INLINE void try_obstacle(const world *w, obstacle o, const leg *l, double radius,
                                obstacle_hit *best)
{
    double delay = obstacle_delay(w, o, l, radius);
    if (delay < best->delay || (delay == best->delay && best->found &&
                                obstacle_key(w, o) < obstacle_key(w, best->obstacle)))
        *best = (obstacle_hit){o, delay, true};
}

obstacle_hit first_gathered_hit(const world *w, const leg *l, double radius, double limit)
{
    obstacle_hit best = {.delay = limit};
    for (size_t k = 0; k < w->nearby.obstacles.count; k++)
        try_obstacle(w, w->nearby.obstacles.items[k], l, radius, &best);
    return best;
}

obstacle_hit first_hit(world *w, uint32_t number, double radius, double limit)
{
    const leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    obstacle_hit best = {.obstacle.is_surface = true, .delay = limit};
    if (w->level != NULL) {
        best.obstacle.index =
            level_sweep_ball(w->level, l->origin, l->velocity, radius, b->filter.mask, &best.delay);
        best.found = best.obstacle.index != CAROM_NO_INDEX;
    }
    vec end = narrow(leg_position(l, l->start + best.delay));
    bounds path = bounds_grow((bounds){vec_min(l->origin, end), vec_max(l->origin, end)}, l->reach);
    if (set_count(&w->fixed) == 0 || !search_static_bodies(w, path))
        return best;
    for (size_t k = 0; k < w->nearby.found.count; k++) {
        uint32_t other = w->nearby.found.items[k];
        if (bodies_can_meet(b, &w->fixed.bodies.items[other]))
            try_obstacle(w, (obstacle){other, false}, l, radius, &best);
    }
    return best;
}

/// Whether `far` adds nothing to `near`: it is the same thing, or it lies in or behind its plane.
static bool is_hidden(const support *far, const support *near, double tolerance)
{
    if (!far->obstacle.is_surface || !near->obstacle.is_surface)
        return far->key == near->key;
    return far->distance * dvec_dot(far->normal, near->normal) >= near->distance - tolerance;
}

void find_supports(world *w, uint32_t number, float reach)
{
    vec centre = w->moving.legs.items[number].origin;
    gather_obstacles(w, number, reach, reach);
    w->nearby.supports.count = 0;
    if (!allocated(w, array_reserve(&w->heap, &w->nearby.supports, w->nearby.obstacles.count)))
        return;
    support *supports = w->nearby.supports.items;
    size_t count = 0;
    for (size_t k = 0; k < w->nearby.obstacles.count; k++) {
        supports[count] = obstacle_support(w, w->nearby.obstacles.items[k], widen(centre));
        count += supports[count].distance <= reach;
    }

    double tolerance = 2 * grain_at(centre, reach);
    for (size_t kept = 0; kept < count; kept++) {
        size_t nearest = kept;
        for (size_t k = kept + 1; k < count; k++)
            nearest = support_is_nearer(&supports[k], &supports[nearest]) ? k : nearest;
        support chosen = supports[nearest];
        supports[nearest] = supports[kept];
        supports[kept] = chosen;
        for (size_t k = count - 1; k > kept; k--)
            if (is_hidden(&supports[k], &chosen, tolerance))
                supports[k] = supports[--count];
    }
    w->nearby.supports.count = count;
}
