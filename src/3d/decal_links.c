// Where a decal goes from an edge: on each stretch of it, to the first facet that one meets by
// swinging round the edge from the decal's side. Facets are matched by where they lie, so winding
// does not matter, and a T-junction is an edge like any other.
#include "decal.h"

// Lets a limit of 0 pass a right angle, and one of 1 a flat seam, that rounding has bent.
static const double fold_slack = 1e-4;

/// An edge of a placed facet, with axes: along it, out of the facet, and off the surface.
typedef struct {
    uint32_t facet;
    int edge, side;
    vec from, to;
    dvec along, outwards, normal;
    double length, depth, tolerance; ///< The depth is the facet's, behind the edge.
} hinge;

static hinge hinge_at(const decal_job *job, uint32_t index, int edge)
{
    const decal_facet *f = &job->facets.items[index];
    const source *s = source_of(job, f);
    hinge h = {.facet = index,
               .edge = edge,
               .side = f->side,
               .from = f->shape.corners[edge],
               .to = f->shape.corners[next_corner(edge)],
               .normal = facet_normal(job, f),
               .length = dvec_length(surface_edge(&f->shape, edge)),
               .tolerance = s->tolerance};
    h.along = dvec_scale(surface_edge(&f->shape, edge), 1 / h.length);
    h.outwards = dvec_cross(h.along, s->front);
    h.depth = fabs(dvec_dot(h.outwards, surface_edge(&f->shape, next_corner(edge))));
    return h;
}

static bool is_same_point(vec a, vec b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static double snap_to_ends(double fraction, double tolerance)
{
    return fraction <= tolerance ? 0 : fraction >= 1 - tolerance ? 1 : fraction;
}

/// Fills in the ends of the stretch that the hinge shares with the edge from `a` to `b`, if any.
static bool find_shared_stretch(const hinge *h, vec a, vec b, double tolerance, facet_link *link)
{
    bool forwards = is_same_point(a, h->from) && is_same_point(b, h->to);
    if (forwards || (is_same_point(b, h->from) && is_same_point(a, h->to))) {
        link->from.ends[0] = 0, link->from.ends[1] = 1;
        link->to.ends[0] = !forwards, link->to.ends[1] = forwards;
        return true;
    }
    dvec first = dvec_between(h->from, a), second = dvec_between(h->from, b);
    double start = dvec_dot(first, h->along), end = dvec_dot(second, h->along);
    double shared[2] = {max_double(min_double(start, end), 0),
                        min_double(max_double(start, end), h->length)};
    if (shared[1] - shared[0] <= 2 * tolerance)
        return false;
    for (int k = 0; k < 2; k++) {
        double fraction = (shared[k] - start) / (end - start);
        dvec gap = dvec_add_scaled(mix(first, second, fraction), h->along, -shared[k]);
        if (dvec_dot(gap, gap) > tolerance * tolerance)
            return false;
        link->from.ends[k] = snap_to_ends(shared[k] / h->length, tolerance / h->length);
        link->to.ends[k] = snap_to_ends(fraction, tolerance / fabs(end - start));
    }
    return true;
}

/// False if the decal cannot lie on the facet: it folds flat back, as a duplicate does, or it would
/// be the back of a one-way surface.
static bool measure_fold(const decal_job *job, const hinge *h, double tolerance, candidate *c)
{
    const decal_facet *to = &job->facets.items[c->link.to.facet];
    double direction = c->link.to.ends[1] > c->link.to.ends[0] ? 1 : -1;
    dvec inwards = dvec_scale(dvec_cross(source_of(job, to)->front, h->along), direction);
    double depth = dvec_dot(inwards, surface_edge(&to->shape, next_corner(c->link.to.edge)));
    double sine = dvec_dot(inwards, h->normal);
    c->cosine = dvec_dot(inwards, h->outwards);
    c->link.side = direction > 0 ? -h->side : h->side;
    c->turn = (sine > 0 ? 0 : 2) + (sine > 0 ? 1 : -1) * c->cosine / (fabs(c->cosine) + fabs(sine));
    c->doubt = min_double(tolerance / min_double(fabs(depth), h->depth), 0x1p-4);
    bool folds_back = c->cosine < 0 && fabs(sine) <= c->doubt;
    return depth > 0 && !folds_back &&
           (c->link.side > 0 || (to->shape.flags & CAROM_SURFACE_ONE_WAY) == 0);
}

static bool consider_facets(decal_job *job, const hinge *h, uint32_t place)
{
    const source *s = &job->sources.items[place];
    double tolerance = max_double(h->tolerance, s->tolerance);
    for (uint32_t k = s->first_facet; k != CAROM_NO_INDEX; k = job->facets.items[k].next) {
        job->work++;
        const vec *corners = job->facets.items[k].shape.corners;
        for (int edge = 0; edge < 3 && k != h->facet; edge++) {
            candidate c;
            if (!find_shared_stretch(h, corners[edge], corners[next_corner(edge)], tolerance,
                                     &c.link))
                continue;
            c.link.from.facet = h->facet, c.link.from.edge = h->edge;
            c.link.cuts = job->facets.items[k].cuts;
            c.link.to.facet = k, c.link.to.edge = edge;
            if (measure_fold(job, h, tolerance, &c) && !array_push(job->heap, &job->candidates, c))
                return false;
        }
    }
    return true;
}

static bool gather_candidates(decal_job *job, const hinge *h)
{
    job->candidates.count = 0;
    uint32_t place = job->facets.items[h->facet].source;
    source own = job->sources.items[place];
    if (job->facets.items[own.first_facet].next != CAROM_NO_INDEX &&
        !consider_facets(job, h, place))
        return false;
    for (uint32_t k = own.first_toucher; k < own.end_toucher; k++) {
        uint32_t index = job->touchers.items[k];
        surface other = level_surface(job->level, index);
        // The hinge's line is less sure the farther it is drawn out, so this test is a loose one.
        double heights[3], tolerance = max_double(h->tolerance, decal_tolerance(job, &other));
        double size = dvec_taxicab(surface_edge(&other, 0)) + dvec_taxicab(surface_edge(&other, 1));
        if (meets_plane_in_line(&other, h->from, h->outwards,
                                tolerance * (1 + 2 * size / h->length), heights) &&
            !(decal_find_source(job, index, &place) && consider_facets(job, h, place)))
            return false;
    }
    return decal_spend(job, own.end_toucher - own.first_toucher);
}

/// Of facets that lie on each other, the decal must always pick the same layer.
static int merit_of(const decal_job *job, const candidate *c)
{
    bool is_placed = job->facets.items[c->link.to.facet].side != 0;
    bool is_exact = is_whole_edge(&c->link.from) && is_whole_edge(&c->link.to);
    return 4 * is_placed + 2 * (c->link.side > 0) + is_exact;
}

static bool comes_before(const decal_job *job, const candidate *a, const candidate *b)
{
    if (fabs(a->turn - b->turn) > max_double(a->doubt, b->doubt))
        return a->turn < b->turn;
    return merit_of(job, a) > merit_of(job, b);
}

/// The first candidate at a fraction of the way along the edge, or null; and how far that holds.
static const candidate *choose_at(const decal_job *job, double start, double *end)
{
    const candidate *best = NULL;
    *end = 1;
    for (size_t k = 0; k < job->candidates.count; k++) {
        const candidate *c = &job->candidates.items[k];
        const double *ends = c->link.from.ends;
        if (ends[1] <= start)
            continue;
        *end = min_double(*end, ends[0] > start ? ends[0] : ends[1]);
        if (ends[0] <= start && (best == NULL || comes_before(job, c, best)))
            best = c;
    }
    return best;
}

static facet_link part_of_link(const facet_link *whole, double start, double end)
{
    facet_link part = {
        .from = whole->from, .to = whole->to, .side = whole->side, .cuts = whole->cuts};
    const double *from = whole->from.ends, *to = whole->to.ends;
    part.from.ends[0] = start, part.from.ends[1] = end;
    for (int k = 0; k < 2; k++)
        part.to.ends[k] += (to[1] - to[0]) * (part.from.ends[k] - from[k]) / (from[1] - from[0]);
    return part;
}

bool decal_link_edge(decal_job *job, uint32_t from, int edge)
{
    hinge h = hinge_at(job, from, edge);
    if (!gather_candidates(job, &h))
        return false;
    for (double start = 0, end; start < 1; start = end) { // NOLINT(*FloatLoopCounter): by ends.
        const candidate *c = choose_at(job, start, &end);
        if (!decal_spend(job, job->candidates.count))
            return false;
        // The decal must not leak through a chink between two walls that all but meet.
        bool is_chink = end - start < 1 && (end - start) * h.length <= h.tolerance;
        if (c != NULL && !is_chink && c->cosine >= job->def.min_fold_cosine - fold_slack &&
            !array_push(job->heap, &job->links, part_of_link(&c->link, start, end)))
            return false;
    }
    return true;
}
