#include "world/shape_pairs.h"

pair_gap measure_shapes(const world *w, const body *a, const body *b, dvec offset)
{
    separation apart = core_separation(&detail_of(w, a)->core, &detail_of(w, b)->core, offset);
    return (pair_gap){apart.normal, apart.distance - ((double)radius_of(w, a) + radius_of(w, b))};
}

approach foresee_shapes(const world *w, const body *a, const body *b, dvec offset, dvec velocity,
                        double skin, double limit)
{
    double radius = (double)radius_of(w, a) + radius_of(w, b) + skin;
    arrival stop = core_arrival(&detail_of(w, a)->core, &detail_of(w, b)->core, offset, velocity,
                                radius, limit);
    if (stop.time >= limit)
        return (approach){.delay = INFINITY};
    double depth = stop.time == 0 ? max_double(-measure_shapes(w, a, b, offset).gap, 0) : 0;
    return (approach){stop.time, -dvec_dot(velocity, stop.normal), depth};
}

dvec middle_of_touch(const core *a, const core *b, dvec offset, double b_radius)
{
    separation apart = core_separation(a, b, offset);
    return dvec_add_scaled(core_contact_middle(a, b, offset, &apart), apart.normal, b_radius);
}
