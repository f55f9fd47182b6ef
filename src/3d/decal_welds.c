// Makes facets that meet agree on their place in the decal, and on how they are lifted. Corners in
// one place form a group, which takes one value. A corner that hangs on another facet's edge, at a
// T-junction, takes that edge's value. Corner k of facet f has the number 3f + k.
#include "decal.h"

// A corner may hang on an edge whose own end hangs. More passes settle longer such chains.
enum { HANGING_PASSES = 8 };

// More passes turn more of the facets that welding has mirrored the right way up, and take longer.
enum { EASING_PASSES = 24 };

// The face that the decal starts on is the one that is looked at, so others give way to it. With a
// lower weight, a bolt hole or a bevel would warp the picture on the whole of a flat wall.
static const double first_face_weight = 0x1p30;

// A lift is at most this many times the offset. More keeps the offset at sharper edges, with longer
// spikes.
static const double longest_lift = 4;

// How strongly a lift is drawn to the mean normal, which decides what the planes leave free.
static const double pull_to_mean = 1e-6;

typedef struct {
    uint32_t corner, ends[2];
    double fraction;
} hanging_corner;

typedef struct {
    uint32_t *parents;
    ARRAY(hanging_corner) hanging;
} corner_groups;

static uint32_t group_of(corner_groups *g, uint32_t corner)
{
    while (g->parents[corner] != corner)
        corner = g->parents[corner] = g->parents[g->parents[corner]];
    return corner;
}

static uint32_t edge_end(const stretch *s, bool second)
{
    return 3 * s->facet + (uint32_t)(second ? next_corner(s->edge) : s->edge);
}

static bool join_at_end(heap *h, corner_groups *g, const facet_link *link, int end)
{
    const stretch *a = &link->from, *b = &link->to;
    bool a_ends = a->ends[end] == 0 || a->ends[end] == 1;
    bool b_ends = b->ends[end] == 0 || b->ends[end] == 1;
    if (a_ends && b_ends)
        g->parents[group_of(g, edge_end(b, b->ends[end] == 1))] =
            group_of(g, edge_end(a, a->ends[end] == 1));
    if (a_ends == b_ends)
        return true;
    const stretch *hung = a_ends ? a : b, *bearer = a_ends ? b : a;
    return array_push(h, &g->hanging,
                      (hanging_corner){edge_end(hung, hung->ends[end] == 1),
                                       {edge_end(bearer, false), edge_end(bearer, true)},
                                       bearer->ends[end]});
}

static bool group_corners(decal_job *job, bool (*joins)(const decal_job *, const facet_link *),
                          corner_groups *g)
{
    g->parents = heap_allocate(job->heap, 3 * job->facets.count, sizeof *g->parents);
    if (g->parents == NULL)
        return false;
    for (uint32_t k = 0; k < 3 * job->facets.count; k++)
        g->parents[k] = k;
    for (size_t k = 0; k < job->links.count; k++) {
        const facet_link *link = &job->links.items[k];
        if (joins(job, link) &&
            !(join_at_end(job->heap, g, link, 0) && join_at_end(job->heap, g, link, 1)))
            return false;
    }
    return true;
}

static void release_groups(heap *h, corner_groups *g)
{
    heap_release(h, g->parents);
    array_release(h, &g->hanging);
}

static dvec value_on_edge(corner_groups *g, const hanging_corner *c, const dvec *values)
{
    return mix(values[group_of(g, c->ends[0])], values[group_of(g, c->ends[1])], c->fraction);
}

/// Weighs by area, so that a small facet gives way to a large one. The z of a sum is its weight.
static void average_places(const decal_job *job, corner_groups *g, dvec *places)
{
    memset(places, 0, 3 * job->facets.count * sizeof *places);
    for (size_t i = 0; i < job->placed.count; i++) {
        const decal_facet *f = &job->facets.items[job->placed.items[i]];
        double area =
            dvec_length(surface_normal(&f->shape)) * (f->face == 0 ? first_face_weight : 1);
        FOR_EACH_CORNER (k) {
            dvec *sum = &places[group_of(g, 3 * job->placed.items[i] + (uint32_t)k)];
            *sum = dvec_add_scaled(*sum, (dvec){f->welded[k].x, f->welded[k].y, 1}, area);
        }
    }
    for (size_t k = 0; k < 3 * job->facets.count; k++)
        if (places[k].z > 0)
            places[k] = (dvec){places[k].x / places[k].z, places[k].y / places[k].z, 0};
    for (int pass = 0; pass < HANGING_PASSES; pass++)
        for (size_t k = 0; k < g->hanging.count; k++)
            places[group_of(g, g->hanging.items[k].corner)] =
                value_on_edge(g, &g->hanging.items[k], places);
}

/// Moves a facet rigidly to lie as near as it can to the places of its corners, as in Liu and
/// others, "A Local/Global Approach to Mesh Parameterization" (2008).
static void fit_rigidly(decal_facet *f, const dvec corners[3])
{
    const dvec *own = f->unfolded;
    dvec from = mix(mix(own[0], own[1], 0.5), own[2], 1.0 / 3);
    dvec to = mix(mix(corners[0], corners[1], 0.5), corners[2], 1.0 / 3), spin = {0};
    FOR_EACH_CORNER (k) {
        dvec a = dvec_subtract(own[k], from), b = dvec_subtract(corners[k], to);
        spin = dvec_add(spin, (dvec){dvec_dot(a, b), dvec_cross(a, b).z, 0});
    }
    spin = dvec_length(spin) > 0 ? to_unit(spin) : (dvec){1, 0, 0};
    FOR_EACH_CORNER (k) {
        dvec a = dvec_subtract(own[k], from);
        f->welded[k] =
            (dvec){to.x + spin.x * a.x - spin.y * a.y, to.y + spin.y * a.x + spin.x * a.y, 0};
    }
}

/// Refits every facet to its corners' places, and says whether those mirror any.
static bool refit_facets(decal_job *job, corner_groups *g, const dvec *places)
{
    bool any_mirrored = false;
    for (size_t i = 0; i < job->placed.count; i++) {
        decal_facet *f = &job->facets.items[job->placed.items[i]];
        dvec corners[3];
        FOR_EACH_CORNER (k)
            corners[k] = places[group_of(g, 3 * job->placed.items[i] + (uint32_t)k)];
        any_mirrored |=
            f->side * dvec_cross(edge_between(corners, 0), edge_between(corners, 1)).z < 0;
        fit_rigidly(f, corners);
    }
    return any_mirrored;
}

static void settle_places(decal_job *job, corner_groups *g, dvec *places)
{
    for (size_t i = 0; i < job->placed.count; i++) {
        decal_facet *f = &job->facets.items[job->placed.items[i]];
        memcpy(f->welded, f->unfolded, sizeof f->welded);
    }
    average_places(job, g, places);
    for (int pass = 0; pass < EASING_PASSES && refit_facets(job, g, places); pass++)
        average_places(job, g, places);
}

/// Where welding has taken the point that should be the decal's centre.
static dvec drift_of_centre(const decal_job *job, corner_groups *g, const dvec *places)
{
    uint32_t index = job->placed.items[0];
    const dvec *corners = job->facets.items[index].unfolded;
    dvec sum = {0};
    double total = 0;
    FOR_EACH_CORNER (k) {
        double weight = dvec_cross(corners[next_corner(k)], corners[next_corner(next_corner(k))]).z;
        sum = dvec_add_scaled(sum, places[group_of(g, 3 * index + (uint32_t)k)], weight);
        total += weight;
    }
    return dvec_scale(sum, 1 / total);
}

bool decal_weld(decal_job *job)
{
    corner_groups g = {0};
    dvec *places = heap_allocate(job->heap, 3 * job->facets.count, sizeof *places);
    bool done = places != NULL && group_corners(job, is_welded, &g);
    if (done) {
        settle_places(job, &g, places);
        dvec drift = drift_of_centre(job, &g, places);
        for (size_t i = 0; i < job->placed.count; i++)
            FOR_EACH_CORNER (k)
                job->facets.items[job->placed.items[i]].welded[k] = dvec_subtract(
                    places[group_of(&g, 3 * job->placed.items[i] + (uint32_t)k)], drift);
    }
    heap_release(job->heap, places);
    release_groups(job->heap, &g);
    return done;
}

/// The normal equations of a move that should rise by one unit from each of some planes.
typedef struct {
    dvec rows[3], sum;
} plane_sum;

static void add_normal(plane_sum *planes, dvec normal)
{
    FOR_EACH_AXIS (k)
        planes->rows[k] = dvec_add_scaled(planes->rows[k], normal, DAXES(normal)[k]);
    planes->sum = dvec_add(planes->sum, normal);
}

static dvec apply_rows(const plane_sum *planes, dvec v)
{
    return (dvec){dvec_dot(planes->rows[0], v), dvec_dot(planes->rows[1], v),
                  dvec_dot(planes->rows[2], v)};
}

static dvec solve_lift(plane_sum planes)
{
    double length = dvec_length(planes.sum);
    if (length == 0)
        return planes.sum;
    FOR_EACH_AXIS (k)
        DAXES(planes.rows[k])[k] += pull_to_mean * length;
    const dvec *rows = planes.rows;
    dvec lift;
    FOR_EACH_AXIS (k) {
        dvec column = dvec_cross(rows[next_corner(k)], rows[next_corner(next_corner(k))]);
        double determinant = dvec_dot(column, rows[k]);
        DAXES(lift)[k] = (1 + pull_to_mean) * dvec_dot(column, planes.sum) / determinant;
    }
    return dvec_scale(lift, min_double(longest_lift / dvec_length(lift), 1));
}

static void gather_normals(const decal_job *job, corner_groups *g, plane_sum *planes)
{
    const decal_facet *facets = job->facets.items;
    memset(planes, 0, 3 * job->facets.count * sizeof *planes);
    for (size_t i = 0; i < job->placed.count; i++)
        FOR_EACH_CORNER (k)
            add_normal(&planes[group_of(g, 3 * job->placed.items[i] + (uint32_t)k)],
                       facet_normal(job, &facets[job->placed.items[i]]));
    // At a T-junction an edge must clear the facets beside it, though they share no corner with it.
    for (size_t i = 0; i < job->links.count; i++) {
        const facet_link *link = &job->links.items[i];
        for (int k = 0; k < 4 && is_crossed(job, link); k++) {
            const stretch *own = k < 2 ? &link->from : &link->to;
            const stretch *other = k < 2 ? &link->to : &link->from;
            if (!is_whole_edge(own))
                add_normal(&planes[group_of(g, edge_end(own, k % 2))],
                           facet_normal(job, &facets[other->facet]));
        }
    }
}

/// The corner stays on the lifted edge, but slides along it to clear its own planes.
static void hang_lift(const decal_job *job, corner_groups *g, const hanging_corner *c,
                      const plane_sum *planes, dvec *lifts)
{
    uint32_t group = group_of(g, c->corner);
    const plane_sum *own = &planes[group];
    dvec way =
        to_unit(surface_edge(&job->facets.items[c->ends[0] / 3].shape, (int)(c->ends[0] % 3)));
    dvec lift = value_on_edge(g, c, lifts);
    double slide = dvec_dot(way, dvec_subtract(own->sum, apply_rows(own, lift))) /
                   (dvec_dot(way, apply_rows(own, way)) + pull_to_mean);
    lifts[group] =
        dvec_add_scaled(lift, way, min_double(max_double(slide, -longest_lift), longest_lift));
}

bool decal_find_lifts(decal_job *job, dvec *lifts)
{
    corner_groups g = {0};
    size_t count = 3 * job->facets.count;
    plane_sum *planes = heap_allocate(job->heap, count, sizeof *planes);
    bool done = planes != NULL && group_corners(job, is_crossed, &g);
    if (done) {
        gather_normals(job, &g, planes);
        for (size_t k = 0; k < count; k++)
            lifts[k] = solve_lift(planes[k]);
        for (int pass = 0; pass < HANGING_PASSES; pass++)
            for (size_t k = 0; k < g.hanging.count; k++)
                hang_lift(job, &g, &g.hanging.items[k], planes, lifts);
        for (uint32_t k = 0; k < count; k++)
            lifts[k] = lifts[group_of(&g, k)];
    }
    heap_release(job->heap, planes);
    release_groups(job->heap, &g);
    return done;
}
