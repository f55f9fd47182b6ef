// Clipping segments, and polygons as in Sutherland and Hodgman, "Reentrant Polygon Clipping"
// (1974): each plane hands its corners straight to the next, so no polygon is ever stored.
#include "region/planes.h"

static vec point_along(vec from, vec to, double fraction)
{
    return fraction == 1 ? to
                         : narrow(dvec_add_scaled(widen(from), dvec_between(from, to), fraction));
}

carom_status NAME(region_clip_segment)(const region *r, vec from, vec to,
                                       NAME(clipped_segment) * part)
{
    if (r == NULL || part == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(from));
    TRY(check_vec(to));
    double enter = 0, leave = 1;
    for (size_t k = 0; k < r->plane_count && enter <= leave; k++) {
        double start = plane_height(r->planes[k], from), end = plane_height(r->planes[k], to);
        if (start > 0)
            enter = max_double(enter, end > 0 ? 2 : start / (start - end));
        else if (end > 0)
            leave = min_double(leave, start / (start - end));
    }
    *part = (NAME(clipped_segment)){0};
    if (enter <= leave)
        *part = (NAME(clipped_segment)){true, to_float(enter), to_float(fabs(leave)),
                                        point_along(from, to, enter), point_along(from, to, leave)};
    return CAROM_OK;
}

typedef struct {
    dvec point;
    double height;
} measured_corner;

typedef struct {
    const region *region;
    struct {
        bool has_begun;
        measured_corner first, last;
    } stages[CAROM_MAX_REGION_PLANES];
    vec *clipped;
    size_t capacity, count;
} clipper;

static void pass_corner(clipper *c, size_t stage, dvec point);

// NOLINTBEGIN(misc-no-recursion): it goes no deeper than there are planes.
static void pass_crossing(clipper *c, size_t stage, measured_corner a, measured_corner b)
{
    // Measured from the inner end, so that polygons which share the edge get the same point.
    measured_corner inner = a.height < 0 ? a : b, outer = a.height < 0 ? b : a;
    if (inner.height < 0 && outer.height > 0)
        pass_corner(c, stage + 1,
                    dvec_add_scaled(inner.point, dvec_subtract(outer.point, inner.point),
                                    inner.height / (inner.height - outer.height)));
}

static void pass_corner(clipper *c, size_t stage, dvec point)
{
    if (stage == c->region->plane_count) {
        if (c->count < c->capacity)
            c->clipped[c->count] = narrow(point);
        c->count++;
        return;
    }
    plane p = c->region->planes[stage];
    measured_corner corner = {point, dvec_dot(widen(p.normal), point) - (double)p.offset};
    if (c->stages[stage].has_begun)
        pass_crossing(c, stage, c->stages[stage].last, corner);
    else
        c->stages[stage].first = corner;
    c->stages[stage].has_begun = true;
    c->stages[stage].last = corner;
    if (corner.height <= 0)
        pass_corner(c, stage + 1, point);
}
// NOLINTEND(misc-no-recursion)

carom_status NAME(region_clip_polygon)(const region *r, const vec *corners, size_t count,
                                       vec *clipped, size_t capacity, size_t *clipped_count)
{
    if (r == NULL || clipped_count == NULL || (clipped == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    TRY(check_corners(corners, count, SIZE_MAX));
    clipper c = {.region = r, .clipped = clipped, .capacity = capacity};
    for (size_t k = 0; k < count; k++)
        pass_corner(&c, 0, widen(corners[k]));
    for (size_t stage = 0; stage < r->plane_count && c.stages[stage].has_begun; stage++)
        pass_crossing(&c, stage, c.stages[stage].last, c.stages[stage].first);
    *clipped_count = c.count;
    return CAROM_OK;
}
