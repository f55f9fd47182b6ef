#include "mover/nearby.h"

#include "level/hit.h"

// Gathering more saves a second search when the mover is deflected, and costs more parts to look
// at.
static const double slack_in_moves = 0.5, slack_in_girths = 1.0 / 16;

// A course longer than this is better searched along its length than gathered as a box.
static const double longest_gather_in_girths = 4;

static nearby_part with_first_plane(const figure *f, const scene_part *part, waypoint at)
{
    nearby_part near = {.part = *part};
    if (part->core != NULL)
        return near;
    near.is_rough = true;
    dvec front = surface_front(&part->surface);
    double low = INFINITY, high = -INFINITY;
    FOR_EACH_AXIS (k) {
        double height = dvec_dot(front, widen(part->surface.corners[k]));
        low = min_double(low, height);
        high = max_double(high, height);
    }
    bool is_in_front = dvec_dot(front, offset_from(part, at)) > high;
    near.normal = is_in_front ? front : dvec_scale(front, -1);
    near.height = (is_in_front ? high : -low) + whole_core_extent(f, front);
    return near;
}

/// Whether a surface that stands still is outside the gathered box along one of its axes.
static bool is_out_of_range(const nearby *n, const scene_part *part)
{
    if (part->core != NULL || part->kind != CAROM_BODY_STATIC)
        return false;
    bounds box = {part->surface.corners[0], part->surface.corners[0]};
    FOR_EACH_AXIS (k)
        box = bounds_union(box, (bounds){part->surface.corners[k], part->surface.corners[k]});
    dvec centre = dvec_subtract(n->centre, part->origin);
    bool is_out = false;
    FOR_EACH_AXIS (k) {
        double reach = DAXES(n->range)[k] + AXES(n->figure->half)[k] + n->radius;
        is_out |= (AXES(box.min)[k] > DAXES(centre)[k] + reach) |
                  (AXES(box.max)[k] < DAXES(centre)[k] - reach);
    }
    return is_out;
}

static void keep_part(void *context, const scene_part *part, double *limit)
{
    nearby *n = context;
    if (is_out_of_range(n, part))
        return;
    if (n->count == MAX_NEARBY) {
        n->is_crowded = true;
        *limit = -1;
        return;
    }
    n->parts[n->count++] = with_first_plane(n->figure, part, (waypoint){n->centre, 0});
}

static void gather(nearby *n, dvec start, dvec move)
{
    const figure *f = n->figure;
    n->centre = dvec_add_scaled(start, move, 0.5);
    n->radius = f->radius + 4 * f->skin;
    n->count = 0;
    course p = {.start.position = n->centre, .span = 1, .radius = n->radius};
    FOR_EACH_AXIS (k) {
        DAXES(n->range)[k] = fabs(DAXES(move)[k]) / 2 + n->slack;
        AXES(p.half)[k] = float_at_least(DAXES(n->range)[k] + AXES(f->half)[k]);
    }
    n->scene->visit(n->scene, &p, keep_part, n);
}

static bool is_short(const nearby *n, dvec move)
{
    double longest = longest_gather_in_girths * n->figure->girth;
    return dvec_dot(move, move) <= longest * longest;
}

void nearby_init(nearby *n, const scene *s, const figure *f, dvec start, dvec move)
{
    n->scene = s;
    n->figure = f;
    n->is_crowded = false;
    move = is_short(n, move) ? move : (dvec){0};
    n->slack = slack_in_moves * dvec_length(move) + slack_in_girths * f->girth;
    gather(n, start, move);
}

static bool covers(const nearby *n, dvec start, dvec move, double radius)
{
    dvec first = dvec_subtract(start, n->centre), last = dvec_add(first, move);
    bool is_covered = radius <= n->radius;
    FOR_EACH_AXIS (k)
        is_covered &= max_double(fabs(DAXES(first)[k]), fabs(DAXES(last)[k])) <= DAXES(n->range)[k];
    return is_covered;
}

typedef struct {
    const figure *figure;
    course course;
    nearby_visitor *visit;
    void *context;
} look;

ALWAYS_INLINE double clearance_of(const nearby_part *near, waypoint at)
{
    return dvec_dot(near->normal, offset_from(&near->part, at)) - near->height;
}

// A surface's own plane cannot rule out the rest of the floor that the mover stands on. The way to
// the surface from the corner of the core that is nearest to that plane usually can.
static void refine_plane(const figure *f, nearby_part *near, waypoint at)
{
    near->is_rough = false;
    dvec offset = offset_from(&near->part, at), corner = offset;
    FOR_EACH_AXIS (k) {
        double lean = dvec_dot(f->arms[k], near->normal);
        corner = dvec_add_scaled(corner, f->arms[k], (lean < -f->skin) - (lean > f->skin));
    }
    dvec normal = unit_or(surface_offset(&near->part.surface, corner), near->normal);
    double height = -INFINITY;
    FOR_EACH_AXIS (k)
        height = max_double(height, dvec_dot(normal, widen(near->part.surface.corners[k])));
    height += whole_core_extent(f, normal);
    if (dvec_dot(normal, offset) - height > clearance_of(near, at)) {
        near->normal = normal;
        near->height = height;
    }
}

ALWAYS_INLINE bool may_reach(const course *p, const nearby_part *near, double limit)
{
    double climb = dvec_dot(near->normal, dvec_add_scaled(p->move, near->part.shift, -p->span));
    return clearance_of(near, p->start) + min_double(climb, 0) * limit <= p->radius ||
           dvec_dot(near->normal, near->normal) == 0;
}

ALWAYS_INLINE void offer(const look *l, nearby_part *near, double *limit)
{
    if (!may_reach(&l->course, near, *limit))
        return;
    if (near->is_rough) {
        refine_plane(l->figure, near, l->course.start);
        if (!may_reach(&l->course, near, *limit))
            return;
    }
    l->visit(l->context, near, limit);
}

static void offer_unkept(void *context, const scene_part *part, double *limit)
{
    const look *l = context;
    nearby_part near = with_first_plane(l->figure, part, l->course.start);
    offer(l, &near, limit);
}

void nearby_visit(nearby *n, waypoint start, dvec move, double span, double margin,
                  nearby_visitor *visit, void *context)
{
    const figure *f = n->figure;
    look l = {f, {start, move, span, f->half, f->radius + margin + f->grain / 4}, visit, context};
    if (!n->is_crowded && !covers(n, start.position, move, l.course.radius) && is_short(n, move))
        gather(n, start.position, move);
    if (n->is_crowded || !covers(n, start.position, move, l.course.radius)) {
        course whole = l.course;
        whole.radius = max_double(whole.radius, 0);
        n->scene->visit(n->scene, &whole, offer_unkept, &l);
        return;
    }
    double limit = 1;
    for (int k = 0; k < n->count; k++)
        offer(&l, &n->parts[k], &limit);
}
