// Contact points: the facet of one core is clipped to the sides of the other's, as seen along the
// normal, after Sutherland and Hodgman, "Reentrant polygon clipping" (1974).
#include "shape/manifold.h"
#include "level/hit.h"
#include "shape/hull.h"
#include "shape/pair.h"

// Floats cannot make faces more nearly parallel than about this angle, so they count as flat.
static const double flat_angle = 0x1p-20;

// A facet that leans further than this cosine touches with its highest edge or corner alone.
static const double least_facing = 0.25;

enum { MAX_CLIPPED = 2 * CAROM_MAX_HULL_VERTICES + 4 };

typedef struct {
    size_t count;
    contact_point points[MAX_CLIPPED];
} patch;

static double width_of(const core *c)
{
    if (c->kind == CORE_HULL)
        return c->scale * dvec_taxicab(dvec_subtract(c->hull->vertices[0], c->hull->inner_point));
    return dvec_taxicab(core_is_box(c) ? c->half : dvec_subtract(c->corners[0], c->centre));
}

static double slack_of(const core *a, const core *b, dvec offset)
{
    return flat_angle * min_double(width_of(a), width_of(b)) + core_tolerance(a, b, offset, 0);
}

static void keep_highest_edge(facet *f, dvec up)
{
    size_t best = 0;
    double most = -INFINITY;
    for (size_t k = 0; k < f->count; k++) {
        // The highest corner has two edges, and the lower end tells between them.
        dvec a = f->points[k], b = f->points[(k + 1) % f->count];
        double height = min_double(dvec_dot(a, up), dvec_dot(b, up));
        best = height > most ? k : best;
        most = max_double(height, most);
    }
    dvec second = f->points[(best + 1) % f->count];
    f->points[0] = f->points[best];
    f->points[1] = second;
    f->count = 2;
}

/// Finds the face or the edge that a core shows to `up`. False if it shows only a corner.
static bool find_facet(const core *c, dvec origin, dvec up, double slack, facet *f)
{
    core_facet(c, up, slack, f);
    for (size_t k = 0; k < f->count; k++)
        f->points[k] = dvec_add(f->points[k], origin);
    if (f->count > 2 && dvec_dot(f->normal, up) >= least_facing)
        return true;
    if (f->count > 2)
        keep_highest_edge(f, up);
    dvec along = dvec_subtract(f->points[f->count - 1], f->points[0]);
    if (dvec_dot(along, along) == 0)
        return false;
    dvec normal = dvec_reject(up, dvec_unit(along));
    if (dvec_length(normal) < least_facing)
        return false;
    f->normal = dvec_unit(normal);
    return true;
}

/// Keeps the part of a ring that is not past a plane. Corners within `slack` of it stay as they
/// are.
static void clip(patch *p, dvec side, dvec through, double slack)
{
    patch kept;
    kept.count = 0;
    for (size_t k = 0; k < p->count && kept.count + 2 <= MAX_CLIPPED; k++) {
        dvec from = p->points[k].on_b, to = p->points[(k + 1) % p->count].on_b;
        double first = dvec_dot(dvec_subtract(from, through), side);
        double second = dvec_dot(dvec_subtract(to, through), side);
        if (first <= slack)
            kept.points[kept.count++].on_b = from;
        if (min_double(first, second) < 0 && max_double(first, second) > slack)
            kept.points[kept.count++].on_b =
                dvec_add_scaled(from, dvec_subtract(to, from), first / (first - second));
    }
    p->count = kept.count;
    for (size_t k = 0; k < kept.count; k++)
        p->points[k].on_b = kept.points[k].on_b;
}

/// Finds the corners of the overlap of the cores' facets that are no more than `reach` apart.
static void find_patch(const core *a, const core *b, dvec offset, dvec normal, double reach,
                       double slack, patch *p)
{
    facet of_a, of_b;
    p->count = 0;
    if (!find_facet(a, offset, dvec_scale(normal, -1), slack, &of_a) ||
        !find_facet(b, (dvec){0}, normal, slack, &of_b))
        return;
    bool by_a = of_a.count > 2 && of_b.count == 2;
    const facet *window = by_a ? &of_a : &of_b, *clipped = by_a ? &of_b : &of_a;
    for (; p->count < clipped->count; p->count++)
        p->points[p->count].on_b = clipped->points[p->count];
    dvec side, up = dvec_scale(normal, by_a ? -1 : 1);
    for (size_t k = 0; facet_side(window, up, k, &side); k++)
        if (dvec_taxicab(side) > 0)
            clip(p, side, window->points[k % window->count], slack);

    size_t count = 0;
    for (size_t k = 0; k < p->count; k++) {
        dvec point = p->points[k].on_b, way = dvec_subtract(point, window->points[0]);
        double distance = dvec_dot(way, window->normal) / dvec_dot(up, window->normal);
        if (distance <= reach + slack)
            p->points[count++] =
                (contact_point){by_a ? point : dvec_add_scaled(point, normal, -distance), distance};
    }
    p->count = count;
}

/// The squared distance across the normal from a point to the nearest in the manifold.
static double room_around(const manifold *m, dvec point)
{
    double least = INFINITY;
    for (size_t k = 0; k < m->count; k++) {
        dvec way = dvec_reject(dvec_subtract(point, m->points[k].on_b), m->normal);
        least = min_double(least, dvec_dot(way, way));
    }
    return least;
}

/// Of the points that are no more than `reach` from a, the one with most room around it.
static contact_point most_remote(const manifold *m, const contact_point *points, size_t count,
                                 double reach)
{
    contact_point best = m->points[0];
    double most = 0;
    for (size_t k = 0; k < count; k++) {
        double room = room_around(m, points[k].on_b);
        if (points[k].distance <= reach && room > most) {
            best = points[k];
            most = room;
        }
    }
    return best;
}

/// Starts from an outermost of the deepest points, and adds each time the one farthest from the
/// rest.
static void choose_points(manifold *m, const contact_point *points, size_t count)
{
    m->count = 1;
    m->points[0] = points[0];
    for (size_t k = 1; k < count; k++)
        if (points[k].distance < m->points[0].distance)
            m->points[0] = points[k];
    m->points[0] = most_remote(m, points, count, m->points[0].distance + m->slack);
    while (m->count < MAX_CONTACT_POINTS) {
        contact_point next = most_remote(m, points, count, INFINITY);
        if (room_around(m, next.on_b) <= 16 * m->slack * m->slack)
            break;
        m->points[m->count++] = next;
    }
}

manifold core_manifold(const core *a, const core *b, dvec offset, const separation *s,
                       double radius)
{
    manifold m = {s->normal, s->distance, slack_of(a, b, offset), 1, {{s->on_b, s->distance}}};
    if (a->kind == CORE_POINT || b->kind == CORE_POINT)
        return m;
    patch p;
    find_patch(a, b, offset, s->normal, radius, m.slack, &p);
    bool has_deepest = false;
    for (size_t k = 0; k < p.count; k++)
        has_deepest |= p.points[k].distance <= s->distance + m.slack;
    if (!has_deepest && p.count < MAX_CLIPPED)
        p.points[p.count++] = m.points[0];
    choose_points(&m, p.points, p.count);
    return m;
}

void manifold_merge(manifold *m, const manifold *other)
{
    contact_point points[2 * MAX_CONTACT_POINTS];
    memcpy(points, m->points, m->count * sizeof *points);
    memcpy(points + m->count, other->points, other->count * sizeof *points);
    m->slack = max_double(m->slack, other->slack);
    choose_points(m, points, m->count + other->count);
}

NAME(manifold) manifold_publish(const manifold *m, dvec origin, double radius_of_b, double radius)
{
    NAME(manifold) out = {.count = (uint32_t)m->count, .normal = without_negative_zeros(m->normal)};
    out.depth = (float)max_double(radius - m->distance, 0);
    origin = dvec_add_scaled(origin, m->normal, radius_of_b);
    for (size_t k = 0; k < m->count; k++) {
        out.points[k] = without_negative_zeros(dvec_add(origin, m->points[k].on_b));
        out.depths[k] = min_float((float)max_double(radius - m->points[k].distance, 0), out.depth);
    }
    return out;
}

/// The centroid of a ring, or its middle if it has no area.
static dvec middle_of(const patch *p, double slack)
{
    manifold ends = {.slack = slack};
    choose_points(&ends, p->points, p->count);
    dvec first = ends.points[0].on_b, span = dvec_subtract(ends.points[ends.count > 1].on_b, first);
    dvec apex = p->points[0].on_b, moment = {0};
    double total = 0;
    for (size_t k = 2; k < p->count; k++) {
        dvec u = dvec_subtract(p->points[k - 1].on_b, apex);
        dvec v = dvec_subtract(p->points[k].on_b, apex);
        double area = sqrt(dvec_area_squared(u, v));
        moment = dvec_add_scaled(moment, dvec_add(u, v), area);
        total += area;
    }
    return total > 4 * slack * max_double(dvec_length(span), slack)
               ? dvec_add_scaled(apex, moment, 1 / (3 * total))
               : dvec_add_scaled(first, span, 0.5);
}

static bool touches_with_tip(const core *c, dvec normal)
{
    return c->kind == CORE_POINT ||
           (c->kind == CORE_SEGMENT && fabs(dvec_dot(c->turn.axes[0], normal)) > 0x1p-10);
}

dvec core_contact_middle(const core *a, const core *b, dvec offset, const separation *s)
{
    if (touches_with_tip(a, s->normal) || touches_with_tip(b, s->normal))
        return s->on_b;
    double slack = slack_of(a, b, offset);
    patch p;
    find_patch(a, b, offset, s->normal, s->distance, slack, &p);
    return p.count > 1 ? middle_of(&p, slack) : s->on_b;
}

dvec core_arrival_point(const core *a, const core *b, dvec offset, dvec velocity, arrival stop)
{
    // Drawn a little apart, cores that touch have the same nearest points, and cheaper ones.
    offset = dvec_add_scaled(offset, velocity, stop.time);
    offset = dvec_add_scaled(offset, stop.normal, 0x1p10 * core_tolerance(a, b, offset, 0));
    separation s = core_separation(a, b, offset);
    s.normal = stop.normal;
    return core_contact_middle(a, b, offset, &s);
}
