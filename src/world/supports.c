// Measures the obstacles that have been gathered round a body.
#include "world/probe.h"
#include "world/step.h"

// A core that touches something is shrunk until it is this many grains clear. It then has room for
// its gap, so a box slides along a slot of just its own width.
static const float freedom_in_grains = 8;

uint64_t obstacle_key(const world *w, obstacle o)
{
    carom_body id = o.owner.role == ROLE_GROUND ? CAROM_NO_BODY : body_at(w, o.owner)->id;
    return (uint64_t)serial_of(id) << 32 | o.surface;
}

/// Returns how much farther than its shrunken core the whole one reaches towards the obstacle.
static NEVER_INLINE double measure_cores(const probe *p, const placed *owner, dvec offset,
                                         support *s)
{
    core spare, other = core_of_part(owner, s->obstacle.surface);
    const core *own = probe_core(p, &spare);
    separation apart = core_separation(own, &other, offset);
    s->distance = apart.distance;
    s->normal = apart.normal;
    if (p->inset == 0)
        return 0;
    dvec way = dvec_scale(apart.normal, -1);
    return dvec_dot(dvec_subtract(core_support(&p->detail->core, way), core_support(own, way)),
                    way);
}

ALWAYS_INLINE void measure_point(const placed *owner, dvec offset, support *s)
{
    dvec fallback = {0};
    if (s->obstacle.surface != CAROM_NO_INDEX) {
        surface f = surface_of(owner->detail, s->obstacle.surface);
        offset = surface_offset(&f, offset);
        if (UNLIKELY(dvec_dot(offset, offset) == 0))
            fallback = surface_front(&f);
    }
    s->distance = dvec_length(offset);
    s->normal = s->distance > 0 ? dvec_scale(offset, 1 / s->distance) : fallback;
    if (UNLIKELY(dvec_dot(s->normal, s->normal) == 0))
        s->normal.x = 1; // From exactly on a point, any way out will do.
}

support obstacle_support(const world *w, const probe *p, obstacle o, dvec place, double time)
{
    placed owner = place_body(w, o.owner, time);
    dvec offset = dvec_subtract(place, owner.origin);
    support s = {.obstacle = o, .restitution = owner.body->restitution, .key = obstacle_key(w, o)};
    double overhang = 0;
    if (p->body->is_shaped || (o.surface == CAROM_NO_INDEX && owner.body->is_shaped))
        overhang = measure_cores(p, &owner, offset, &s);
    else
        measure_point(&owner, offset, &s);
    s.distance -= radius_of(w, owner.body);
    s.gap = s.distance - overhang - radius_of(w, p->body);
    return s;
}

vec obstacle_touch_point(const world *w, const probe *p, const support *s, dvec place, double time)
{
    if (!p->body->is_shaped)
        return narrow(dvec_add_scaled(place, s->normal, -s->distance));
    placed owner = place_body(w, s->obstacle.owner, time);
    core spare, other = core_of_part(&owner, s->obstacle.surface);
    dvec point = middle_of_touch(probe_core(p, &spare), &other, dvec_subtract(place, owner.origin),
                                 radius_of(w, owner.body));
    return narrow(dvec_add(owner.origin, point));
}

/// Returns the least distance, counting no kinematic one as less than `-give`.
static double measure_with(world *w, const probe *p, const leg *l, float give)
{
    double least = INFINITY;
    for (size_t k = 0; k < w->nearby.obstacles.count; k++) {
        support *s = &w->nearby.supports.items[k];
        *s = obstacle_support(w, p, w->nearby.obstacles.items[k], widen(l->origin), l->start);
        bool is_kinematic = s->obstacle.owner.role == ROLE_DRIVEN;
        least = min_double(least, is_kinematic ? max_double(s->distance, -give) : s->distance);
    }
    return least;
}

// The shortest way out of one surface may run along the wall that it is part of, or through it. A
// core that is shrunk until it is free sees the wall as a whole, and from the side that it is on.
float measure_gathered(world *w, uint32_t number, float grain, float give)
{
    w->nearby.supports.count = 0;
    if (!allocated(w, array_reserve(&w->heap, &w->nearby.supports, w->nearby.obstacles.count)))
        return 0;
    w->nearby.supports.count = w->nearby.obstacles.count;
    const leg *l = &w->moving.legs.items[number];
    probe p = probe_of(w, number, 0, 0);
    double least = measure_with(w, &p, l, give);
    if (p.body->is_shaped && least < least_gap_in_grains * grain - grain / 2) {
        p.inset = (float)(freedom_in_grains * grain - least) * (1 + 2 * FLT_EPSILON);
        measure_with(w, &p, l, give);
    }
    return p.inset;
}

/// Whether `far` adds nothing to `near`: it is the same thing, or it lies in or behind its plane
/// and is not coming out.
static bool is_hidden(const world *w, const support *far, const support *near, double tolerance)
{
    if (far->key == near->key)
        return true;
    dvec drift = dvec_between(place_body(w, near->obstacle.owner, 0).velocity,
                              place_body(w, far->obstacle.owner, 0).velocity);
    return near->distance >= 0 && dvec_dot(drift, near->normal) <= 0 &&
           far->distance * dvec_dot(far->normal, near->normal) >= near->distance - tolerance;
}

void find_supports(world *w, uint32_t number, float margin)
{
    float reach = w->moving.bodies.items[number].extent + margin;
    float grain = grain_at(w->moving.legs.items[number].origin, reach);
    w->nearby.obstacles.count = 0;
    gather_static(w, number, reach + freedom_in_grains * grain, 0);
    gather_kinematic(w, number, reach + freedom_in_grains * grain);
    measure_gathered(w, number, grain, overlap_in_grains * grain);
    support *supports = w->nearby.supports.items;
    size_t count = 0;
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        supports[count] = supports[k];
        count += supports[k].gap <= margin && supports[k].distance <= reach;
    }

    for (size_t kept = 0; kept < count; kept++) {
        size_t nearest = kept;
        for (size_t k = kept + 1; k < count; k++)
            nearest = support_is_nearer(&supports[k], &supports[nearest]) ? k : nearest;
        support chosen = supports[nearest];
        supports[nearest] = supports[kept];
        supports[kept] = chosen;
        for (size_t k = count - 1; k > kept; k--)
            if (is_hidden(w, &supports[k], &chosen, 2 * grain))
                supports[k] = supports[--count];
    }
    w->nearby.supports.count = count;
}
