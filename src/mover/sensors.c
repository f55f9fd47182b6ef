// The sensors and regions that a mover's trail crosses.
#include "mover/walker.h"
#include "region/region.h"

typedef struct {
    const walker *walker;
    NAME(mover_log) * log;
} crossing_search;

/// As in a world, a shape is in a region unless it is wholly outside one of the planes.
static double time_to_region(const figure *f, const scene_sensor *sensor, dvec offset, dvec move)
{
    double from = 0, until = 1;
    for (size_t k = 0; k < region_plane_count(sensor->region); k++) {
        plane side = region_plane(sensor->region, k);
        dvec normal = turn_apply(sensor->turn, widen(side.normal));
        double gap = dvec_dot(offset, normal) - side.offset - figure_extent(f, normal);
        double rate = dvec_dot(move, normal);
        if (rate < 0)
            from = max_double(from, gap / -rate);
        else if (rate > 0)
            until = min_double(until, -gap / rate);
        else if (gap > 0)
            return INFINITY;
    }
    return from <= until ? from : INFINITY;
}

/// How much of the way from one waypoint to another the mover first touches a sensor; or infinity.
static double time_to_touch(const figure *f, const scene_sensor *sensor, waypoint from, waypoint to)
{
    const scene_part *part = &sensor->part;
    dvec offset = offset_from(part, from), move = dvec_subtract(offset_from(part, to), offset);
    if (sensor->region != NULL)
        return time_to_region(f, sensor, offset, move);
    double radius = f->radius + part->radius;
    if (core_separation(&f->whole, part->core, offset).distance <= radius)
        return 0;
    return core_sweep(&f->whole, part->core, offset, move, radius, 1);
}

static bool is_earlier(const NAME(mover_crossing) * a, const NAME(mover_crossing) * b)
{
    return a->fraction != b->fraction ? a->fraction < b->fraction : a->body < b->body;
}

static void insert_crossing(NAME(mover_log) * log, NAME(mover_crossing) crossing)
{
    size_t place = min_size(log->crossing_count++, log->crossing_capacity);
    for (; place > 0 && is_earlier(&crossing, &log->crossings[place - 1]); place--)
        if (place < log->crossing_capacity)
            log->crossings[place] = log->crossings[place - 1];
    if (place < log->crossing_capacity)
        log->crossings[place] = crossing;
}

static void follow_trail(void *context, const scene_sensor *sensor)
{
    const crossing_search *hunt = context;
    const figure *f = &hunt->walker->figure;
    const waypoint *trail = hunt->walker->trail;
    int last = hunt->walker->now.waypoint_count - 1;
    for (int k = 0; k <= last; k++) {
        waypoint from = trail[k], to = trail[k < last ? k + 1 : last];
        double share = time_to_touch(f, sensor, from, to);
        if (share > 1)
            continue;
        insert_crossing(hunt->log,
                        (NAME(mover_crossing)){
                            .body = sensor->part.body,
                            .user_data = sensor->user_data,
                            .fraction = to_float(from.time + share * (to.time - from.time)),
                            .was_inside = k == 0 && share == 0,
                            .is_inside = time_to_touch(f, sensor, trail[last], trail[last]) == 0});
        return;
    }
}

void log_crossings(const walker *w, NAME(mover_log) * log)
{
    bounds box = bounds_empty();
    for (int k = 0; k < w->now.waypoint_count; k++) {
        vec place = narrow(w->trail[k].position);
        box = bounds_union(box, (bounds){place, place});
    }
    const figure *f = &w->figure;
    float rounding = 4 * FLT_EPSILON * max_float(vec_magnitude(box.min), vec_magnitude(box.max));
    box = (bounds){vec_subtract(box.min, f->half), vec_add(box.max, f->half)};
    visit_sensors(w->nearby.scene, bounds_grow(box, to_float(f->radius + f->skin) + rounding),
                  follow_trail, &(crossing_search){w, log});
}
