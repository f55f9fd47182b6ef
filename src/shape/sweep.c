// When one core first presses to within a radius of another. Slabs decide it for sharp cores, and
// give rounded ones a time before which nothing happens. From there Newton's method goes on: the
// distance is convex in time, so no tangent reaches the radius after the distance itself does.
#include "level/ball.h"
#include "shape/passage.h"

// A grazing path halves its error with each step, and any other needs four or five.
enum { MAX_STEPS = 64 };

// Under this many tolerances a radius has no curve that double can follow.
static const double least_rounding = 64;

static const arrival never = {.time = INFINITY};

ALWAYS_INLINE separation separation_at(const passage *p, double time)
{
    return core_separation(p->a, p->b, dvec_add_scaled(p->offset, p->velocity, time));
}

static arrival advance_to_radius(const passage *p)
{
    double time = max_double(p->entry.time, 0), speed_squared = dvec_dot(p->velocity, p->velocity);
    arrival best = {time, p->entry.normal};
    for (int step = 0; step < MAX_STEPS; step++) {
        separation s = separation_at(p, time);
        double gap = s.distance - p->radius, closing = -dvec_dot(s.normal, p->velocity);
        if (closing <= p->sliding_speed)
            return time > 0 && gap < -p->tolerance ? best : never;
        if (time > 0 || gap > p->tolerance)
            best.time = max_double(best.time, time + gap / closing);
        best.normal = s.normal;
        if (best.time > p->limit)
            return never;

        // However round the contact is, going straight on would sink in by half of this.
        double sinking = p->radius * closing * closing / speed_squared;
        bool steep = sinking > 16 * p->tolerance;
        if (gap < -p->tolerance || (steep && gap <= 0x1p-24 * sinking + p->tolerance))
            break;
        // It aims a little inside, which a graze never reaches.
        time += (gap + 2 * p->tolerance) / closing;
    }
    return best;
}

static bool pass_visited_axis(void *context, dvec axis) { return pass_axis(context, axis); }

static arrival cross_all_slabs(passage *p)
{
    if (!visit_axes(p->a, p->b, pass_visited_axis, p))
        return never;
    if (p->entry.time >= 0)
        return p->entry;
    dvec way_out = separation_at(p, 0).normal;
    return dvec_dot(way_out, p->velocity) < -p->sliding_speed ? (arrival){0, way_out} : never;
}

static arrival arrive_at_ball(const passage *p)
{
    dvec offset = dvec_subtract(dvec_add(p->offset, p->a->centre), p->b->centre);
    double time = time_to_enter_ball(offset, p->velocity, p->radius);
    double inner = p->radius - p->tolerance;
    if (time > p->limit || time == INFINITY ||
        dvec_area_squared(offset, p->velocity) >=
            inner * inner * dvec_dot(p->velocity, p->velocity))
        return never;
    return (arrival){time, dvec_unit(dvec_add_scaled(offset, p->velocity, time))};
}

static arrival arrive(passage *p)
{
    bool rounded = p->radius > least_rounding * p->tolerance;
    if (rounded && p->a->kind == CORE_POINT && p->b->kind == CORE_POINT)
        return arrive_at_ball(p);
    if (p->sliding_speed == 0 || !pass_quickly(p))
        return never;
    return rounded ? advance_to_radius(p) : cross_all_slabs(p);
}

arrival core_arrival(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                     double limit)
{
    passage p = passage_of(a, b, offset, velocity, radius, limit);
    return arrive(&p);
}

arrival core_near_arrival(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                          double limit)
{
    passage p = passage_of(a, b, offset, velocity, radius, limit);
    p.is_known_near = true;
    return arrive(&p);
}

double core_sweep(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                  double limit)
{
    return core_arrival(a, b, offset, velocity, radius, limit).time;
}

double core_earliest(const core *a, const core *b, dvec offset, dvec velocity, double radius,
                     double limit)
{
    radius += 4 * core_tolerance(a, b, offset, radius);
    passage p = passage_of(a, b, offset, velocity, radius, limit);
    // Trees cull closely for a capsule, so trying a surface's rim again would seldom rule it out.
    p.is_known_near = a->kind == CORE_SEGMENT && b->kind == CORE_TRIANGLE;
    return pass_quickly(&p) ? max_double(p.entry.time, 0) : INFINITY;
}
