// The mover against one part, and swept through all of them.
#include "mover/walker.h"

// A one-way surface that is no floor holds at its edges for normals within this cosine of its own.
static const double one_way_edge_cosine = 0.7;

// From a shallower blow than this, a push out is shorter and truer than a retreat.
static const double least_back_off_sine = 1.0 / 32;

bool is_shunned(const walker *w, const scene_part *part)
{
    for (int k = 0; k < w->now.shunned_count; k++)
        if (w->now.shunned[k] == part->body)
            return true;
    return false;
}

void measure_contact(const walker *w, const scene_part *part, const core *other, waypoint at,
                     mover_contact *c)
{
    const figure *f = &w->figure;
    dvec offset = offset_from(part, at);
    separation apart = core_separation(&f->hard, other, offset);
    double overhang = figure_extent(f, apart.normal) - extent_along(&f->hard, apart.normal);
    c->normal = apart.normal;
    c->point = dvec_add_scaled(dvec_add(dvec_subtract(at.position, offset), apart.on_b),
                               apart.normal, part->radius);
    c->clearance = apart.distance - part->radius - f->hard_radius;
    c->gap = apart.distance - part->radius - overhang;

    // The plane may cut a corner of the whole box that the part itself does not reach.
    if (c->gap < 0 && f->radius - f->hard_radius < f->inset)
        c->gap = max_double(c->gap, core_separation(&f->whole, other, offset).distance -
                                        part->radius - f->radius);
}

// A one-way surface holds a mover that is on its front and no more than skin deep in it. At its
// edges it holds only what stands on them, so nothing that comes from the side is stopped.
part_stance one_way_stance(const walker *w, const scene_part *part, const mover_contact *c)
{
    if (is_deep(w, c->gap))
        return PART_IS_BEING_CROSSED;
    dvec front = surface_front(&part->surface);
    double facing = dvec_dot(c->normal, front), straight = 1 - same_direction;
    bool is_floor = rise_of(w, front) >= w->def->floor_cosine;

    // Part of the way through one surface, a round mover would catch on the edge of the next.
    double cosine = w->contacts.is_passing ? straight
                    : is_floor             ? w->def->floor_cosine
                                           : one_way_edge_cosine;
    double standing = is_floor ? rise_of(w, c->normal) : facing;
    if (facing < straight && (facing <= 0 || standing < cosine))
        return PART_IS_PASSED;
    return w->drops && rise_of(w, front) > same_direction ? PART_IS_DROPPED : PART_BLOCKS;
}

typedef struct {
    const walker *walker;
    dvec move;
    double span;
    double fraction;
    scene_part part; ///< That is met first, if the fraction is under 1.
} hard_sweep;

static waypoint waypoint_along(const hard_sweep *s, double fraction)
{
    waypoint at = s->walker->now.at;
    return (waypoint){dvec_add_scaled(at.position, s->move, fraction),
                      at.time + s->span * fraction};
}

static void sweep_part(void *context, nearby_part *near, double *limit)
{
    hard_sweep *s = context;
    const walker *w = s->walker;
    const scene_part *part = &near->part;
    if (is_shunned(w, part))
        return;
    core spare;
    const core *other = part_core(part, &spare);
    double fraction = core_sweep(&w->figure.hard, other, offset_from(part, w->now.at),
                                 dvec_add_scaled(s->move, part->shift, -s->span),
                                 w->figure.hard_radius + part->radius, s->fraction);
    if (fraction >= 1 || fraction > s->fraction ||
        (fraction == s->fraction && !part_precedes(part, &s->part)))
        return;
    if (part_is_one_way(part)) {
        mover_contact c;
        measure_contact(w, part, other, waypoint_along(s, fraction), &c);
        if (one_way_stance(w, part, &c) != PART_BLOCKS)
            return;
    }
    *limit = s->fraction = fraction;
    s->part = *part;
}

/// Goes back from where the hard body stops to where the skin had its gap. Being pushed out instead
/// would take the mover off what it was sliding along.
static double back_off(const hard_sweep *s)
{
    const figure *f = &s->walker->figure;
    core spare;
    mover_contact c;
    measure_contact(s->walker, &s->part, part_core(&s->part, &spare),
                    waypoint_along(s, s->fraction), &c);
    dvec relative = dvec_add_scaled(s->move, s->part.shift, -s->span);
    double closing = -dvec_dot(c.normal, relative), need = gap_in_grains * f->grain - c.gap;
    bool is_worthwhile = closing > least_back_off_sine * dvec_length(relative) &&
                         need < closing * s->fraction * (1 - same_direction) && f->inset == f->skin;
    return is_worthwhile ? s->fraction - need / closing : s->fraction;
}

double sweep_mover(walker *w, dvec move, double span)
{
    hard_sweep s = {.walker = w, .move = move, .span = span, .fraction = 1};
    nearby_visit(&w->nearby, w->now.at, move, span, -w->figure.skin, sweep_part, &s);
    return s.fraction < 1 ? back_off(&s) : 1;
}

double advance_mover(walker *w, dvec move, double span)
{
    double fraction = sweep_mover(w, move, span);
    waypoint *at = &w->now.at;
    at->position = dvec_add_scaled(at->position, move, fraction);
    at->time = fraction == 1 && span == 1 - at->time ? 1 : at->time + span * fraction;
    return fraction;
}

bool runs_into(const walker *w, const mover_contact *c, dvec from, dvec direction)
{
    const figure *f = &w->figure;
    double length = dvec_length(direction);
    if (length == 0)
        return false;
    core spare;
    return core_sweep(&f->hard, part_core(&c->part, &spare),
                      offset_from(&c->part, (waypoint){from, w->now.at.time}),
                      dvec_scale(direction, max_double(f->girth / length, 1)),
                      f->hard_radius + c->part.radius, 1) < 1;
}

typedef struct {
    const walker *walker;
    dvec move;
    centre_crossings found;
} centre_trace;

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void trace_part(void *context, nearby_part *near, double *limit)
{
    (void)limit;
    centre_trace *t = context;
    const walker *w = t->walker;
    const scene_part *part = &near->part;
    if (part_is_one_way(part) || is_shunned(w, part))
        return;
    core spare, centre = core_of_point((dvec){0});
    const core *other = part_core(part, &spare);
    dvec offset = offset_from(part, w->now.at);
    double radius = part->radius + w->figure.grain / 16;
    if (core_sweep(&centre, other, offset, t->move, radius, 1) >= 1)
        return;
    if (part->core == NULL)
        t->found.surface = true;
    else
        t->found.body |= core_separation(&centre, other, offset).distance > part->radius;
}

centre_crossings trace_centre(walker *w, dvec move)
{
    centre_trace t = {w, move, {false, false}};
    nearby_visit(&w->nearby, w->now.at, move, 0, -w->figure.skin, trace_part, &t);
    return t.found;
}
