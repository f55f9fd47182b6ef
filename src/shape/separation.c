// The signed distance between two cores is the greatest gap between their shadows on any axis.
// Simple pairs have it in closed form. For the rest, Gilbert, Johnson and Keerthi's iteration
// ("A fast procedure for computing the distance between complex objects in three-dimensional
// space", 1988) finds the axis of cores that are apart. Those that touch or overlap have a normal
// of a face of their difference as that axis, and all are tried.
#include "shape/simplex.h"

// The iteration ends by itself unless rounding makes it go in a circle.
enum { MAX_ITERATIONS = 64 };

typedef struct {
    const core *a, *b;
    dvec offset;
    separation best;
} axis_search;

static void consider(axis_search *search, dvec axis, double gap)
{
    if (gap > search->best.distance) {
        search->best.distance = gap;
        search->best.normal = axis;
    }
}

static bool try_axis(void *context, dvec axis)
{
    axis_search *search = context;
    interval shadow = pair_shadow(search->a, search->b, search->offset, axis);
    consider(search, axis, -shadow.high);
    consider(search, dvec_scale(axis, -1), shadow.low);
    return true;
}

static simplex_corner corner_along(const axis_search *search, dvec direction)
{
    dvec on_a = core_support(search->a, dvec_scale(direction, -1));
    dvec on_b = core_support(search->b, direction);
    return (simplex_corner){dvec_subtract(dvec_subtract(on_b, search->offset), on_a), on_b};
}

/// True if the cores are apart and `best` is their separation. Else it is the best axis seen.
static bool iterate_to_nearest(axis_search *search, dvec first_direction)
{
    double tolerance = core_tolerance(search->a, search->b, search->offset, 0);
    simplex s = simplex_of_corner(corner_along(search, first_direction));
    bool settled = false;
    for (int k = 0; k < MAX_ITERATIONS && s.distance_squared > tolerance * tolerance; k++) {
        dvec axis = dvec_unit(s.normal);
        simplex_corner next = corner_along(search, axis);
        double gap = -dvec_dot(next.point, axis);
        settled = -dvec_dot(s.corners[0].point, axis) - gap <= tolerance / 4;
        if (settled)
            search->best.distance = -INFINITY;
        consider(search, axis, gap);
        if (settled || !simplex_add(&s, next))
            break;
    }
    search->best.on_b = s.corners[0].on_b;
    for (int k = 1; k < s.count; k++) {
        dvec way = dvec_subtract(s.corners[k].on_b, s.corners[0].on_b);
        search->best.on_b = dvec_add_scaled(search->best.on_b, way, s.weights[k]);
    }
    return settled;
}

NEVER_INLINE static separation separate_by_search(const core *a, const core *b, dvec offset)
{
    axis_search search = {a, b, offset, {.distance = -INFINITY}};
    dvec between = dvec_subtract(dvec_add(offset, core_inner_point(a)), core_inner_point(b));
    if (iterate_to_nearest(&search, between))
        return search.best;
    separation apart = search.best;
    search.best.distance = -INFINITY;
    visit_axes(a, b, try_axis, &search);
    if (apart.distance > search.best.distance + core_tolerance(a, b, offset, 0))
        return apart;

    // Drawn apart along that axis, their nearest points are the ones that were deepest.
    separation s = search.best;
    double lift = 0x1p20 * core_tolerance(a, b, offset, 0) - s.distance;
    search.offset = dvec_add_scaled(offset, s.normal, lift);
    iterate_to_nearest(&search, s.normal);
    s.on_b = search.best.on_b;
    return s;
}

/// `point` is relative to the box's origin.
ALWAYS_INLINE separation separate_point_from_box(dvec point, const core *box)
{
    dvec local = turn_undo(&box->turn, dvec_subtract(point, box->centre)), nearest = local;
    int face = 0;
    double gap = -INFINITY;
    FOR_EACH_AXIS (k) {
        double beyond = fabs(DAXES(local)[k]) - DAXES(box->half)[k];
        face = beyond >= gap ? k : face;
        gap = max_double(beyond, gap);
        DAXES(nearest)[k] = clamp_within(DAXES(local)[k], DAXES(box->half)[k]);
    }
    dvec way = dvec_subtract(local, nearest), normal;
    double distance = dvec_length(way);
    if (distance > 0x1p-47 * (box->magnitude + dvec_taxicab(point))) {
        normal = turn_apply(&box->turn, dvec_unit(way));
    } else {
        distance = gap;
        normal = dvec_scale(box->turn.axes[face], copysign(1, DAXES(local)[face]));
    }
    return (separation){distance, normal, dvec_add_scaled(point, normal, -distance)};
}

/// Whether it has an axis for each dimension.
ALWAYS_INLINE bool is_framed(const core *c) { return c->kind == CORE_BOX || c->kind == CORE_POINT; }

separation core_separation(const core *a, const core *b, dvec offset)
{
    if (a->kind == CORE_POINT && is_framed(b))
        return separate_point_from_box(dvec_add(offset, a->centre), b);
    separation s;
    if (b->kind == CORE_POINT && is_framed(a)) {
        s = separate_point_from_box(dvec_subtract(b->centre, offset), a);
        return (separation){s.distance, dvec_scale(s.normal, -1), b->centre};
    }
    return separate_directly(a, b, offset, &s) ? s : separate_by_search(a, b, offset);
}
