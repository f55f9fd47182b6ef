// Shape casts: the search, the choice among surfaces hit together, and the safe position.
#include "level/hit.h"
#include "level/shape_probe.h"

// A safe position is moved this many grains off a surface at a time, and is never farther from the
// path than the margin.
static const double nudge_in_grains = 2, margin_in_grains = 16;

// A shape thinner than this many tolerances could graze two surfaces and pass between them, so it
// is given that much radius.
static const double least_thickness = 128;

// Hits are tied if rounding could put them in either order, but never beyond this part of the move.
static const double widest_tie = 0x1p-24;

enum { MAX_NEARBY = 24 };

/// A surface that may come within the margin of the path.
typedef struct {
    uint32_t index;
    surface surface;
    core core;
    double earliest; ///< When it may first do so.
    arrival arrival;
    double tie; ///< How much earlier the arrival might be, but for rounding.
} nearby_surface;

typedef struct shape_cast shape_cast;
typedef void nearby_visitor(shape_cast *c, const nearby_surface *n);

struct shape_cast {
    shape_probe probe;
    vec move;
    double margin, thickness;

    double time;  ///< Of the first arrival, or 1.
    double depth; ///< Of the deepest start inside.
    uint32_t best;
    surface met; ///< That surface, if there is one.
    core met_core;
    dvec normal;

    size_t count;                          ///< It goes on rising when the list is full.
    nearby_surface nearby[MAX_NEARBY + 1]; ///< The last is a spare, for when it is full.
    nearby_visitor *reviewer;

    /// A point of the path, a float near it, and the surface that objects most to the step between.
    struct {
        dvec stop, way_out;
        vec place;
        double shortfall;
        uint32_t objector;
    } trial;
};

static dvec position_at(const shape_cast *c, double time)
{
    return dvec_add_scaled(widen(c->probe.position), widen(c->move), time);
}

static bool is_thin(const shape_cast *c, double tolerance)
{
    return c->thickness < least_thickness * tolerance;
}

/// The very rim of a thin shape may graze a surface, so that its tip can slide. The rest may not.
NEVER_INLINE static arrival arrive_thinly(const shape_cast *c, const core *obstacle, double radius,
                                          arrival pressing)
{
    core inner = core_shrunk(&c->probe.core, 1 - 0x1p-20);
    dvec start = widen(c->probe.position), move = widen(c->move);
    arrival of_inner = core_arrival(&inner, obstacle, start, move, radius, INFINITY);
    if (of_inner.time == INFINITY)
        return pressing;
    arrival of_whole = core_arrival(&c->probe.core, obstacle, start, move, radius, INFINITY);
    arrival first = of_whole.time <= of_inner.time ? of_whole : of_inner;
    if (first.time > pressing.time)
        return pressing;
    // So slight a radius has no normal of its own at a seam.
    if (pressing.time < INFINITY &&
        (first.time - pressing.time) * dvec_dot(pressing.normal, move) <= 2 * radius)
        first.normal = pressing.normal;
    return first;
}

/// False if the surface stays well clear of the shape, up to the time found so far.
static bool approach(const shape_cast *c, uint32_t index, const surface *f, nearby_surface *n)
{
    const shape_probe *p = &c->probe;
    if (!surface_faces(f, p->mask, p->centre))
        return false;
    n->index = index;
    n->surface = *f;
    n->core = core_of_surface(f);
    const core *obstacle = &n->core;
    dvec start = widen(p->position), move = widen(c->move);
    double limit = min_double(c->time + widest_tie, 1);
    n->earliest = core_earliest(&p->core, obstacle, start, move, p->radius + c->margin, limit);
    if (n->earliest > limit)
        return false;
    n->arrival = (arrival){.time = INFINITY};
    n->tie = 0;
    if (c->depth > 0 || !surface_blocks(f, p->mask, p->centre, c->move))
        return true;
    double tolerance = core_tolerance(&p->core, obstacle, start, p->radius);
    // A hit that rounding puts just past the end of the move is one at its end.
    n->arrival = core_near_arrival(&p->core, obstacle, start, move, p->radius, limit + widest_tie);
    if (UNLIKELY(is_thin(c, tolerance)))
        n->arrival =
            arrive_thinly(c, obstacle, p->radius + least_thickness * tolerance, n->arrival);
    if (n->arrival.time < INFINITY) {
        n->tie = min_double(4 * tolerance / fabs(dvec_dot(n->arrival.normal, move)), widest_tie);
        if (n->arrival.time > 1)
            n->arrival.time = n->arrival.time - n->tie <= 1 ? 1 : INFINITY;
    }
    return true;
}

static void make_best(shape_cast *c, const nearby_surface *n, dvec normal)
{
    c->best = n->index;
    c->met = n->surface;
    c->met_core = n->core;
    c->normal = normal;
}

static void note_depth_at_start(shape_cast *c, const nearby_surface *n)
{
    const core *obstacle = &n->core;
    const shape_probe *p = &c->probe;
    separation s = core_separation(&p->core, obstacle, widen(p->position));
    double depth = p->radius - s.distance;
    if (depth <= core_tolerance(&p->core, obstacle, widen(p->position), p->radius))
        return;
    if (depth > c->depth || (depth == c->depth && n->index < c->best)) {
        c->depth = depth;
        c->time = 0;
        make_best(c, n, s.normal);
    }
}

static void search_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    shape_cast *c = context;
    nearby_surface *n = &c->nearby[min_size(c->count, MAX_NEARBY)];
    if (!approach(c, index, f, n))
        return;
    c->count++;
    if (n->earliest == 0 && !(f->flags & CAROM_SURFACE_ONE_WAY))
        note_depth_at_start(c, n);
    if (c->depth == 0 &&
        (n->arrival.time < c->time || (n->arrival.time == c->time && index < c->best))) {
        c->time = n->arrival.time;
        make_best(c, n, n->arrival.normal);
    }
    *limit = min_double(c->time + widest_tie, 1);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor's signature.
static void review_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)limit;
    shape_cast *c = context;
    nearby_surface n;
    if (approach(c, index, f, &n))
        c->reviewer(c, &n);
}

/// Goes over the nearby surfaces again. Their order depends on the tree, so it must decide nothing.
static void review(shape_cast *c, nearby_visitor *reviewer)
{
    double limit = min_double(c->time + widest_tie, 1);
    if (UNLIKELY(c->count > MAX_NEARBY)) {
        c->reviewer = reviewer;
        probe_visit(&c->probe, c->move, limit, c->margin, review_surface, c);
        return;
    }
    for (const nearby_surface *n = c->nearby; n < c->nearby + c->count; n++)
        if (n->earliest <= limit)
            reviewer(c, n);
}

/// How far the shape, at `position`, is clear of a surface along a direction.
static double clearance(const shape_cast *c, const core *obstacle, dvec position, dvec direction)
{
    return core_gap_along(&c->probe.core, obstacle, position, direction) - c->probe.radius;
}

static bool is_tied(const shape_cast *c, const nearby_surface *n)
{
    return n->arrival.time - n->tie <= c->time;
}

static void prefer_lower_index(shape_cast *c, const nearby_surface *n)
{
    if (is_tied(c, n) && n->index < c->best)
        make_best(c, n, n->arrival.normal);
}

/// Whether the shape at its stop is on one side of a plane with this normal, and a core on the
/// other.
static bool is_parted(const shape_cast *c, const core *obstacle, dvec normal)
{
    dvec stop = c->trial.stop;
    return clearance(c, obstacle, stop, normal) >=
           -8 * core_tolerance(&c->probe.core, obstacle, stop, c->probe.radius);
}

/// A corner that meets a seam touches the next surface at its rim, where the normal may be
/// sideways. The normal of a tied surface that serves for both is the true one.
static void prefer_shared_normal(shape_cast *c, const nearby_surface *n)
{
    if (!is_tied(c, n) || n->index == c->best || n->index > c->trial.objector)
        return;
    if (!is_parted(c, &n->core, c->normal) && is_parted(c, &c->met_core, n->arrival.normal)) {
        c->trial.objector = n->index;
        c->trial.way_out = n->arrival.normal;
    }
}

static void settle_ties(shape_cast *c)
{
    review(c, prefer_lower_index);
    c->trial.stop = position_at(c, c->time);
    c->trial.objector = CAROM_NO_INDEX;
    c->trial.way_out = c->normal;
    review(c, prefer_shared_normal);
    c->normal = c->trial.way_out;
}

/// A plane that parts the shape from a surface at both ends of the step does so all along it.
static void check_trial(shape_cast *c, const nearby_surface *n)
{
    const shape_probe *p = &c->probe;
    const surface *f = &n->surface;
    const core *obstacle = &n->core;
    dvec stop = c->trial.stop, place = widen(c->trial.place), way_out = c->normal;
    double tolerance = core_tolerance(&p->core, obstacle, stop, p->radius);
    if (c->best != CAROM_NO_INDEX && clearance(c, obstacle, place, way_out) > 4 * tolerance &&
        clearance(c, obstacle, stop, way_out) >= -8 * tolerance)
        return;
    separation s = core_separation(&p->core, obstacle, stop);
    way_out = s.normal;
    // A thin shape that is off a surface must stay off it, or it would lose its side.
    bool strictly = is_thin(c, tolerance) && s.distance - p->radius > tolerance;
    double shortfall = (strictly ? 4 : -0.25) * tolerance - clearance(c, obstacle, place, way_out);
    if ((f->flags & CAROM_SURFACE_ONE_WAY) && s.distance - p->radius < -8 * tolerance) {
        way_out = surface_front(f);
        bool fell_behind = dvec_dot(way_out, widen(c->move)) >= 0 &&
                           surface_side(f, probe_centre_at(p, c->trial.place)) <= 0;
        shortfall = fell_behind ? tolerance : 0;
    }
    if (shortfall > c->trial.shortfall ||
        (shortfall > 0 && shortfall == c->trial.shortfall && n->index < c->trial.objector)) {
        c->trial.shortfall = shortfall;
        c->trial.objector = n->index;
        c->trial.way_out = way_out;
    }
}

/// Looks for a float near a point of the path, nudging it off each surface that objects.
static bool find_place_near(shape_cast *c, double time, double grain)
{
    c->trial.stop = position_at(c, time);
    dvec wanted = c->trial.stop;
    // Farther back, the path itself is the best guess: it may run down a slot that fits exactly.
    c->trial.way_out = time == c->time ? c->normal : (dvec){0};
    for (int tries = 0; tries <= DIM + 1; tries++) {
        wanted = dvec_add_scaled(wanted, c->trial.way_out, nudge_in_grains * grain);
        c->trial.place = narrow(wanted);
        c->trial.shortfall = 0;
        review(c, check_trial);
        if (c->trial.shortfall == 0)
            return true;
    }
    return false;
}

static double grain_near(const shape_probe *p, double magnitude)
{
    return grain_for(p->level, p->position, magnitude + p->core.magnitude + p->radius);
}

/// In a tight spot it goes back along the path in growing steps.
static vec find_safe_position(shape_cast *c)
{
    double back = 0, length = dvec_length(widen(c->move));
    while (back < c->time && length > 0) {
        double time = c->time - back;
        double grain = grain_near(&c->probe, vec_magnitude(narrow(position_at(c, time))));
        if (find_place_near(c, time, min_double(grain, c->margin / margin_in_grains)))
            return c->trial.place;
        back = 2 * back + grain / length;
    }
    return c->probe.position;
}

static void describe_hit(const shape_cast *c, NAME(hit) * hit)
{
    const surface *f = &c->met;
    dvec point = core_arrival_point(&c->probe.core, &c->met_core, widen(c->probe.position),
                                    widen(c->move), (arrival){c->time, c->normal});
    // A shape can cross a surface's plane beside it, and then meet its edge from the other side.
    dvec front = surface_front(f);
    double side = dvec_dot(front, c->normal);
    if (fabs(side) < 0x1p-40)
        side = surface_side(f, probe_centre_at(&c->probe, narrow(position_at(c, c->time))));
    hit->found = true;
    hit->started_inside = c->depth > 0;
    hit->point = without_negative_zeros(point);
    hit->normal = without_negative_zeros(c->normal);
    hit->face_normal =
        without_negative_zeros(dvec_taxicab(front) > 0 ? face_towards(front, side) : c->normal);
    hit->weights = surface_weights(f, point);
    hit->tag = f->tag;
}

static void search_level(shape_cast *c, vec move)
{
    const shape_probe *p = &c->probe;
    double farthest = min_double((double)vec_magnitude(p->position) + vec_magnitude(move),
                                 2 * (p->level->magnitude + p->core.magnitude + p->radius));
    c->move = move;
    c->margin = margin_in_grains * grain_near(p, farthest);
    c->thickness = core_thickness(&p->core) + p->radius;
    c->time = 1;
    c->depth = 0;
    c->best = CAROM_NO_INDEX;
    c->normal = (dvec){0};
    c->count = 0;
    probe_visit(p, move, 1, c->margin, search_surface, c);
}

carom_status NAME(level_cast_shape)(const level *l, const NAME(shape) * shape, NAME(pose) start,
                                    vec move, const carom_filter *filter, NAME(hit) * hit)
{
    if (hit == NULL)
        return CAROM_ERROR_NULL;
    shape_cast c;
    TRY(probe_init(&c.probe, l, shape, start, filter));
    TRY(check_vec(move));
    if (c.probe.core.magnitude == 0) {
        level_cast(l, start.position, move, shape->radius, c.probe.mask, hit);
        return CAROM_OK;
    }
    search_level(&c, move);
    if (c.best != CAROM_NO_INDEX && c.depth == 0 && c.count > 1)
        settle_ties(&c);
    *hit = (NAME(hit)){.fraction = (float)c.time, .surface = c.best};
    if (c.best != CAROM_NO_INDEX)
        describe_hit(&c, hit);
    hit->safe_position = find_safe_position(&c);
    return CAROM_OK;
}
