// Finds what touches a triangle, and cuts it into facets wherever another stands on it or passes
// through it. Surfaces then meet only along facets' edges, however the level was put together.
#include "decal.h"

// A wider tolerance crosses the gaps of a carelessly saved mesh; a narrower one tells finer details
// apart. It is the greater of a part of the coordinates and a part of the decal.
static const double gap_in_coordinates = 4 * FLT_EPSILON, gap_in_decals = 0x1p-16;

// More lets a decal lie on a bigger heap of overlapping triangles, and takes longer to refuse one.
static const uint64_t work_per_triangle = 512;

static double magnitude_of(bounds box)
{
    return max_float(vec_magnitude(box.min), vec_magnitude(box.max));
}

static double tolerance_at(const decal_job *job, double magnitude)
{
    return max_double(gap_in_coordinates * magnitude, gap_in_decals * (job->half.x + job->half.y));
}

double decal_tolerance(const decal_job *job, const surface *s)
{
    return tolerance_at(job, magnitude_of(surface_bounds(s)));
}

bool decal_takes(const decal_job *job, const surface *s)
{
    if ((s->category & job->def.filter.mask) == 0 || (s->flags & CAROM_SURFACE_DISABLED) != 0)
        return false;
    double longest = 0, thinnest = FLT_EPSILON * magnitude_of(surface_bounds(s));
    FOR_EACH_CORNER (k)
        longest = max_double(longest, dvec_dot(surface_edge(s, k), surface_edge(s, k)));
    return dvec_area_squared(surface_edge(s, 0), surface_edge(s, 1)) >
           thinnest * thinnest * longest;
}

bool decal_spend(decal_job *job, size_t work)
{
    job->work += work;
    if (job->work <= work_per_triangle * job->def.max_triangles &&
        job->facets.count <= job->def.max_triangles)
        return true;
    job->status = CAROM_ERROR_TOO_MANY;
    return false;
}

bool meets_plane_in_line(const surface *s, vec on_plane, dvec normal, double tolerance,
                         double heights[3])
{
    int above = 0, below = 0;
    FOR_EACH_CORNER (k) {
        double height = dvec_dot(normal, dvec_between(on_plane, s->corners[k]));
        heights[k] = fabs(height) > tolerance ? height : 0;
        above += height > tolerance;
        below += height < -tolerance;
    }
    return above + below <= 1 || (above > 0 && below > 0);
}

/// Where the heights are zero on the edge from corner k, whose ends lie on opposite sides.
static dvec crossing_on(const surface *s, const double heights[3], int k)
{
    int low = heights[k] < 0 ? k : next_corner(k), high = heights[k] < 0 ? next_corner(k) : k;
    return mix(widen(s->corners[low]), widen(s->corners[high]),
               heights[low] / (heights[low] - heights[high]));
}

/// Lists the points of the outline where the heights are zero, and returns how many there are.
static int find_section(const surface *s, const double heights[3], dvec points[3])
{
    int count = 0;
    FOR_EACH_CORNER (k) {
        if (heights[k] == 0)
            points[count++] = widen(s->corners[k]);
        else if (heights[k] * heights[next_corner(k)] < 0)
            points[count++] = crossing_on(s, heights, k);
    }
    return count;
}

// It is split from a corner to the far side, and the part that still straddles is split again.
bool split_facet(decal_job *job, uint32_t index, double heights[3])
{
    FOR_EACH_CORNER (k) {
        int next = next_corner(k);
        if (heights[k] * heights[next] >= 0)
            continue;
        decal_facet *kept = &job->facets.items[index];
        kept->cuts++;
        kept->last_arrival = CAROM_NO_INDEX;
        decal_facet parted = *kept;
        kept->next = (uint32_t)job->facets.count;
        bool keeps_next = heights[next] * heights[next_corner(next)] < 0;
        vec crossing = narrow(crossing_on(&kept->shape, heights, k));
        kept->shape.corners[keeps_next ? k : next] = crossing;
        parted.shape.corners[keeps_next ? next : k] = crossing;
        heights[keeps_next ? k : next] = 0;
        if (!array_push(job->heap, &job->facets, parted))
            return false;
    }
    return true;
}

/// Splits those of the newest source's facets that a segment in its plane runs through.
static bool cut_along(decal_job *job, const source *s, const dvec ends[2], double tolerance)
{
    dvec way = dvec_subtract(ends[1], ends[0]);
    double length = dvec_length(way);
    if (length <= tolerance)
        return true;
    way = dvec_scale(way, 1 / length);
    dvec across = dvec_cross(s->front, way);
    uint32_t end = (uint32_t)job->facets.count;
    for (uint32_t k = s->first_facet; k < end; k++) {
        const surface *shape = &job->facets.items[k].shape;
        double heights[3];
        meets_plane_in_line(shape, narrow(ends[0]), across, tolerance, heights);
        dvec chord[3];
        if (!straddles(heights) || find_section(shape, heights, chord) != 2)
            continue;
        double a = dvec_dot(way, dvec_subtract(chord[0], ends[0]));
        double b = dvec_dot(way, dvec_subtract(chord[1], ends[0]));
        bool overlaps = max_double(a, b) > tolerance && min_double(a, b) < length - tolerance;
        if (overlaps && !split_facet(job, k, heights))
            return false;
    }
    return decal_spend(job, end - s->first_facet);
}

typedef struct {
    decal_job *job;
    const source *source;
    const surface *shape;
    bounds box;
    bool has_failed;
} toucher_search;

/// The list is kept in order, so that nothing depends on the level's tree.
static bool insert_toucher(decal_job *job, size_t first, uint32_t index)
{
    index_array *list = &job->touchers;
    size_t place = list->count;
    while (place > first && list->items[place - 1] > index)
        place--;
    if (place > first && list->items[place - 1] == index)
        return true;
    if (!array_reserve(job->heap, list, list->count + 1))
        return false;
    memmove(list->items + place + 1, list->items + place, (list->count++ - place) * sizeof index);
    list->items[place] = index;
    return true;
}

static void note_toucher(void *context, uint32_t index, const surface *other, double *limit)
{
    toucher_search *look = context;
    decal_job *job = look->job;
    const source *s = look->source;
    bounds box = surface_bounds(other);
    if (index == s->index || !bounds_overlap(box, look->box) || look->has_failed)
        return;
    double heights[3], tolerance = max_double(s->tolerance, tolerance_at(job, magnitude_of(box)));
    bool touches =
        meets_plane_in_line(other, look->shape->corners[0], s->front, tolerance, heights) &&
        decal_takes(job, other);
    look->has_failed =
        !decal_spend(job, 1) || (touches && !insert_toucher(job, s->first_toucher, index));
    if (look->has_failed)
        *limit = -1;
}

static bool find_touchers(decal_job *job, const source *s, const surface *shape)
{
    bounds box =
        bounds_grow(surface_bounds(shape), (float)tolerance_at(job, job->level->magnitude));
    box = (bounds){vec_max(box.min, job->reach.min), vec_min(box.max, job->reach.max)};
    if (!vec_less_equal(box.min, box.max))
        return true;
    toucher_search look = {job, s, shape, box, false};
    level_visit(job->level, vec_scale(vec_add(box.min, box.max), 0.5f), vec_splat(0),
                vec_scale(vec_subtract(box.max, box.min), 0.5f), 0, 0, note_toucher, &look);
    return !look.has_failed;
}

static bool cut_by_touchers(decal_job *job, const source *s, const surface *shape)
{
    for (size_t k = s->first_toucher; k < job->touchers.count; k++) {
        surface other = level_surface(job->level, job->touchers.items[k]);
        double heights[3], tolerance = max_double(s->tolerance, decal_tolerance(job, &other));
        meets_plane_in_line(&other, shape->corners[0], s->front, tolerance, heights);
        dvec ends[3];
        if (find_section(&other, heights, ends) == 2 && !cut_along(job, s, ends, tolerance))
            return false;
    }
    return true;
}

bool decal_find_source(decal_job *job, uint32_t index, uint32_t *place)
{
    *place = (uint32_t)job->sources.count;
    if (!index_map_enter(job->heap, &job->source_places, index, place))
        return false;
    if (*place < job->sources.count)
        return true;

    decal_facet whole = {.shape = level_surface(job->level, index),
                         .source = *place,
                         .next = CAROM_NO_INDEX,
                         .last_arrival = CAROM_NO_INDEX};
    source s = {.index = index,
                .front = surface_front(&whole.shape),
                .tolerance = decal_tolerance(job, &whole.shape),
                .first_facet = (uint32_t)job->facets.count,
                .first_toucher = (uint32_t)job->touchers.count};
    if (!array_push(job->heap, &job->facets, whole) || !decal_spend(job, 1) ||
        !find_touchers(job, &s, &whole.shape) || !cut_by_touchers(job, &s, &whole.shape))
        return false;
    s.end_toucher = (uint32_t)job->touchers.count;
    return array_push(job->heap, &job->sources, s);
}
