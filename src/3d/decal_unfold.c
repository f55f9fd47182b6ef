// Unfolds facets into the decal's plane, nearest first. One that is reached from two sides takes
// the mean, which spreads curvature evenly, much as in the discrete exponential map of Schmidt,
// Grimm and Wyvill (2006). A flat face is finished before any fold is crossed, so seams fall on
// creases.
#include "decal.h"

/// Unfoldings that differ by more are left as a seam: by a turn with this cosine, or by a gap of
/// this part of their distance from the centre.
typedef struct {
    double cosine, gap;
} weld_limit;

// Welding more shears the picture more. A seam looks like a mitre on a built thing, where three
// square walls differ by a right angle, but like a crack on a curved one.
static const weld_limit built_limit = {0.25, 0.05}, curved_limit = {-0.5, 0.75};

// An edge that only runs along the decal's border leads to nothing.
static const double inner_part = 1 - 0x1p-22;

static bool push_link(decal_job *job, queued_link entry)
{
    if (!array_push(job->heap, &job->queue, entry))
        return false;
    queued_link *heap_order = job->queue.items;
    size_t k = job->queue.count - 1;
    for (; k > 0 && entry.priority < heap_order[(k - 1) / 2].priority; k = (k - 1) / 2)
        heap_order[k] = heap_order[(k - 1) / 2];
    heap_order[k] = entry;
    return true;
}

static uint32_t pop_link(decal_job *job)
{
    queued_link *heap_order = job->queue.items, last = heap_order[--job->queue.count];
    uint32_t first = heap_order[0].link;
    size_t k = 0;
    for (size_t child = 1; child < job->queue.count; k = child, child = 2 * k + 1) {
        child += heap_order[child + 1].priority < heap_order[child].priority;
        if (heap_order[child].priority >= last.priority)
            break;
        heap_order[k] = heap_order[child];
    }
    heap_order[k] = last;
    return first;
}

static bool enters_rectangle(const decal_job *job, dvec from, dvec to)
{
    double x = job->half.x * inner_part, y = job->half.y * inner_part;
    dvec way = dvec_subtract(to, from);
    return min_double(from.x, to.x) < x && max_double(from.x, to.x) > -x &&
           min_double(from.y, to.y) < y && max_double(from.y, to.y) > -y &&
           fabs(dvec_cross(from, way).z) < x * fabs(way.y) + y * fabs(way.x);
}

/// Queues a link if the decal lies over it.
static bool offer_link(decal_job *job, uint32_t index)
{
    facet_link *link = &job->links.items[index];
    const dvec *corners = job->facets.items[link->from.facet].welded;
    dvec start = along_stretch(corners, &link->from, 0),
         end = along_stretch(corners, &link->from, 1);
    if (link->is_queued || !enters_rectangle(job, start, end))
        return true;
    dvec way = dvec_subtract(end, start);
    link->nearest = min_double(max_double(-dvec_dot(start, way) / dvec_dot(way, way), 0), 1);
    link->is_queued = true;
    if (!is_stale(job, link)) {
        link->previous_arrival = job->facets.items[link->to.facet].last_arrival;
        job->facets.items[link->to.facet].last_arrival = index;
    }
    double head_start = stays_flat(job, link) ? 8 * (job->half.x + job->half.y) : 0;
    double distance = dvec_length(mix(start, end, link->nearest)) + route_across(job, link).penalty;
    return push_link(job, (queued_link){distance - head_start, index});
}

static bool explore_edge(decal_job *job, uint32_t index, int edge)
{
    size_t first = job->links.count;
    job->facets.items[index].is_explored[edge] = true;
    if (!decal_link_edge(job, index, edge))
        return false;
    for (size_t k = first; k < job->links.count; k++)
        if (!offer_link(job, (uint32_t)k))
            return false;
    return true;
}

static bool spread_from(decal_job *job, uint32_t index)
{
    FOR_EACH_CORNER (edge) {
        const decal_facet *f = &job->facets.items[index];
        if (!f->is_explored[edge] &&
            enters_rectangle(job, f->welded[edge], f->welded[next_corner(edge)]) &&
            !explore_edge(job, index, edge))
            return false;
    }
    return true;
}

/// Where the facet that a link leads to would lie, hinged on the one that it leads from.
static void unfold_across(const decal_job *job, const facet_link *link, dvec corners[3])
{
    const decal_facet *from = &job->facets.items[link->from.facet];
    const surface *to = &job->facets.items[link->to.facet].shape;
    dvec along = to_unit(edge_between(from->unfolded, link->from.edge));
    dvec outwards = outwards_from(from, along);
    along = dvec_scale(along, link->to.ends[1] > link->to.ends[0] ? 1 : -1);

    int first = link->to.edge, second = next_corner(first), third = next_corner(second);
    dvec base = surface_edge(to, first), arm = dvec_between(to->corners[first], to->corners[third]);
    double length = dvec_length(base);
    corners[first] = dvec_add_scaled(along_stretch(from->unfolded, &link->from, 0), along,
                                     -length * link->to.ends[0]);
    corners[second] = dvec_add_scaled(corners[first], along, length);
    corners[third] =
        dvec_add_scaled(dvec_add_scaled(corners[first], along, dvec_dot(arm, base) / length),
                        outwards, sqrt(dvec_area_squared(base, arm)) / length);
}

/// Whether two unfoldings of the facet that a link leads to are near enough to be reconciled.
static bool can_weld(const decal_job *job, const facet_link *link, const dvec a[3], const dvec b[3])
{
    dvec first = edge_between(a, link->to.edge), second = edge_between(b, link->to.edge);
    double cosine = dvec_dot(first, second) / dvec_dot(first, first);
    dvec here = along_stretch(a, &link->to, link->nearest);
    dvec there = along_stretch(b, &link->to, link->nearest);
    double distance = sqrt(max_double(dvec_dot(here, here), dvec_dot(there, there)));
    double swing = sqrt(positive_part(2 - 2 * cosine));
    weld_limit limit = looks_built(job, link) ? built_limit : curved_limit;
    double slack = 4 * source_of(job, &job->facets.items[link->to.facet])->tolerance;
    return cosine > limit.cosine &&
           dvec_length(dvec_subtract(here, there)) <= distance * (limit.gap + swing) + slack;
}

/// Adds to `sum` the unfoldings that every arrival at a facet proposes, if they agree with `first`.
static int add_proposals(decal_job *job, const facet_link *entry, const dvec first[3], dvec sum[3])
{
    decal_facet *f = &job->facets.items[entry->to.facet];
    int count = 0;
    for (uint32_t k = f->last_arrival; k != CAROM_NO_INDEX;) {
        const facet_link *link = &job->links.items[k];
        k = link->previous_arrival;
        if (link->side != entry->side)
            continue;
        dvec proposal[3] = {first[0], first[1], first[2]};
        if (link != entry)
            unfold_across(job, link, proposal);
        if (link != entry && !can_weld(job, link, first, proposal))
            continue;
        FOR_EACH_CORNER (corner)
            sum[corner] = dvec_add(sum[corner], proposal[corner]);
        f->is_explored[link->to.edge] |= is_whole_edge(&link->to);
        count++;
    }
    return count;
}

static void place_across(decal_job *job, const facet_link *entry)
{
    dvec first[3], sum[3] = {0};
    unfold_across(job, entry, first);
    int count = add_proposals(job, entry, first, sum);

    // The mean of copies that are turned differently is smaller than they are.
    decal_facet *f = &job->facets.items[entry->to.facet];
    int edge = entry->to.edge;
    double scale = dvec_length(edge_between(first, edge)) / dvec_length(edge_between(sum, edge));
    dvec pivot = along_stretch(sum, &entry->to, entry->nearest);
    FOR_EACH_CORNER (k)
        f->welded[k] = f->unfolded[k] =
            dvec_add_scaled(dvec_scale(pivot, 1.0 / count), dvec_subtract(sum[k], pivot), scale);
    f->side = entry->side;
    f->face = job->facets.items[entry->from.facet].face;
    f->route = route_across(job, entry);
}

bool is_crossed(const decal_job *job, const facet_link *link)
{
    return link->is_queued && !is_stale(job, link) &&
           job->facets.items[link->to.facet].side == link->side;
}

bool is_welded(const decal_job *job, const facet_link *link)
{
    if (!is_crossed(job, link))
        return false;
    dvec proposal[3];
    unfold_across(job, link, proposal);
    return can_weld(job, link, job->facets.items[link->to.facet].unfolded, proposal);
}

static bool follow_link(decal_job *job, const facet_link *link)
{
    uint32_t to = link->to.facet;
    bool is_open = false;
    if (!is_stale(job, link) && job->facets.items[to].side != 0)
        return !is_crossed(job, link) || is_welded(job, link) || fence_seam(job, link);
    if (!is_stale(job, link) && !apply_fences(job, link, &is_open))
        return false;
    if (is_stale(job, link))
        return explore_edge(job, link->from.facet, link->from.edge);
    if (!is_open)
        return true;
    place_across(job, link);
    return (stays_flat(job, link) || begin_face(job, to, link)) &&
           array_push(job->heap, &job->placed, to) && spread_from(job, to);
}

static bool follow_queued_links(decal_job *job)
{
    while (job->queue.count > 0)
        if (!follow_link(job, &job->links.items[pop_link(job)]))
            return false;
    return true;
}

static bool spread_from_all(decal_job *job)
{
    for (size_t k = 0; k < job->links.count; k++)
        if (!offer_link(job, (uint32_t)k))
            return false;
    for (size_t k = 0; k < job->placed.count; k++)
        if (!spread_from(job, job->placed.items[k]))
            return false;
    return decal_spend(job, job->placed.count);
}

bool decal_unfold(decal_job *job, uint32_t first)
{
    if (!begin_face(job, first, NULL) || !array_push(job->heap, &job->placed, first) ||
        !spread_from(job, first))
        return false;
    // Welding moves corners, which can bring more edges under the decal.
    while (job->queue.count > 0)
        if (!follow_queued_links(job) || !decal_weld(job) || !spread_from_all(job))
            return false;
    return true;
}
