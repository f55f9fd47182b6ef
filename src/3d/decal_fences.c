// Keeps each flat face's share of a decal in bounds. A face is unfolded as one, so a floor that the
// decal reaches from a pillar would otherwise show all of it again, round behind the pillar. So the
// decal never doubles back behind a crease, nor slips past the end of a seam.
#include "decal.h"

// The cosine within which facets are one flat face. A lower one keeps seams off rougher walls, and
// makes the order less even on a fine curved mesh.
static const double flat_cosine = 0.9999;

// A fold with a lower cosine is a crease. A higher one would fence and seam rough rocks too.
static const double crease_cosine = 0.3;

// What it costs, in half sizes of the decal, to cross a crease that is square to the one before.
// So stairs are covered step by step, and not by way of their side.
static const double twist_penalty = 0.5;

// How far the decal may stray past a fence, as a part of its size. Less would cut more slivers.
static const double stray_in_decals = 0x1p-10;

bool stays_flat(const decal_job *job, const facet_link *link)
{
    dvec front = source_of(job, &job->facets.items[link->to.facet])->front;
    const flat_face *face = &job->faces.items[job->facets.items[link->from.facet].face];
    return link->side * dvec_dot(front, face->normal) > flat_cosine;
}

static double fold_cosine(const decal_job *job, const facet_link *link)
{
    dvec front = source_of(job, &job->facets.items[link->to.facet])->front;
    return link->side * dvec_dot(front, facet_normal(job, &job->facets.items[link->from.facet]));
}

static bool is_crease(const decal_job *job, const facet_link *link)
{
    return fold_cosine(job, link) < crease_cosine;
}

bool looks_built(const decal_job *job, const facet_link *link)
{
    return is_crease(job, link) || fold_cosine(job, link) > 1 - FLT_EPSILON;
}

route route_across(const decal_job *job, const facet_link *link)
{
    const decal_facet *from = &job->facets.items[link->from.facet];
    if (!is_crease(job, link))
        return from->route;
    dvec along = to_unit(edge_between(from->unfolded, link->from.edge));
    double twist = fabs(dvec_dot(along, from->route.onwards));
    return (route){from->unfolded[link->from.edge], outwards_from(from, along),
                   from->route.penalty + twist * twist_penalty * (job->half.x + job->half.y)};
}

static bool add_fence(decal_job *job, const stretch *s)
{
    const decal_facet *f = &job->facets.items[s->facet];
    flat_face *face = &job->faces.items[f->face];
    dvec outwards = dvec_cross(surface_edge(&f->shape, s->edge), source_of(job, f)->front);
    fence added = {f->shape.corners[s->edge], to_unit(outwards), face->last_fence};
    face->last_fence = (uint32_t)job->fences.count;
    return array_push(job->heap, &job->fences, added);
}

bool begin_face(decal_job *job, uint32_t index, const facet_link *entry)
{
    decal_facet *f = &job->facets.items[index];
    dvec normal = facet_normal(job, f);
    f->face = (uint32_t)job->faces.count;
    return array_push(job->heap, &job->faces, (flat_face){normal, CAROM_NO_INDEX}) &&
           (entry == NULL || !is_crease(job, entry) || add_fence(job, &entry->to));
}

static double stray_from(const decal_job *job, const decal_facet *f)
{
    return max_double(2 * source_of(job, f)->tolerance,
                      stray_in_decals * (job->half.x + job->half.y));
}

static void find_heights(const decal_job *job, const fence *line, uint32_t index, double heights[3])
{
    const decal_facet *f = &job->facets.items[index];
    meets_plane_in_line(&f->shape, line->point, line->outwards, stray_from(job, f), heights);
}

/// Whether a fold leads towards the centre over a crease, or lies behind the last crease. The
/// second fences curved ground, which has no straight line to be cut along, by whole facets.
static bool doubles_back(const decal_job *job, const facet_link *link)
{
    const decal_facet *f = &job->facets.items[link->from.facet];
    route next = route_across(job, link);
    dvec middle = along_stretch(f->unfolded, &link->from, 0.5);
    double stray = stray_from(job, f);
    return dvec_dot(next.crease, next.onwards) < -stray ||
           dvec_dot(dvec_subtract(f->route.crease, middle), f->route.onwards) > stray;
}

static uint32_t last_fence_of(const decal_job *job, const facet_link *link)
{
    return job->faces.items[job->facets.items[link->from.facet].face].last_fence;
}

static bool lies_on_a_fence(decal_job *job, const stretch *s, uint32_t last)
{
    for (uint32_t k = last; k != CAROM_NO_INDEX; k = job->fences.items[k].previous) {
        double heights[3];
        find_heights(job, &job->fences.items[k], s->facet, heights);
        job->work++;
        if (heights[s->edge] == 0 && heights[next_corner(s->edge)] == 0)
            return true;
    }
    return false;
}

bool fence_seam(decal_job *job, const facet_link *link)
{
    return lies_on_a_fence(job, &link->from, last_fence_of(job, link)) ||
           add_fence(job, &link->from);
}

bool apply_fences(decal_job *job, const facet_link *link, bool *is_open)
{
    if (!stays_flat(job, link)) {
        *is_open = !doubles_back(job, link) &&
                   !lies_on_a_fence(job, &link->from, last_fence_of(job, link));
        return true;
    }
    *is_open = false;
    for (uint32_t k = last_fence_of(job, link); k != CAROM_NO_INDEX;
         k = job->fences.items[k].previous) {
        double heights[3];
        find_heights(job, &job->fences.items[k], link->to.facet, heights);
        job->work++;
        if (straddles(heights))
            return split_facet(job, link->to.facet, heights);
        if (heights[0] + heights[1] + heights[2] > 0)
            return true;
    }
    *is_open = true;
    return true;
}
