// The bounds of a region, by the dual of its linear program: where an axis is a sum of some planes'
// normals with no negative weight, the same sum of their offsets bounds that axis, and the least
// such sum is the tight bound. So no corner need be tested, and an open region needs no care.
#include "base/exact.h"
#include "region/region.h"

/// The region's planes, and then one at infinity on each axis, so that DIM of them always meet.
static plane plane_or_horizon(const region *r, size_t k)
{
    if (k < r->plane_count)
        return r->planes[k];
    plane horizon = {.offset = INFINITY};
    AXES(horizon.normal)[k - r->plane_count] = 1;
    return horizon;
}

/// Column k of the normals' inverse holds, for each axis, the weight of plane k.
static bool invert_normals(const plane planes[DIM], dvec columns[DIM])
{
    FOR_EACH_AXIS (k) {
        dvec others[2] = {widen(planes[(k + 1) % DIM].normal), widen(planes[(k + 2) % DIM].normal)};
        dvec across = dvec_normal_to(others);
        double volume = dvec_dot(across, widen(planes[k].normal));
        if (fabs(volume) <= reliable_part * dvec_length(across))
            return false;
        columns[k] = dvec_scale(across, 1 / volume);
    }
    return true;
}

static void tighten(bounds *box, const plane planes[DIM])
{
    dvec columns[DIM];
    if (!invert_normals(planes, columns))
        return;
    FOR_EACH_AXIS (axis) {
        double least = 0, greatest = 0, sum = 0, size = 0;
        FOR_EACH_AXIS (k) {
            double weight = DAXES(columns[k])[axis];
            double term = weight != 0 ? weight * (double)planes[k].offset : 0;
            least = min_double(least, weight);
            greatest = max_double(greatest, weight);
            sum += term;
            size += fabs(term);
        }
        if (!isfinite(size))
            continue;
        // Great weights come of a small volume, which has lost as many digits.
        double error = size == fabs(sum) && greatest - least == 1
                           ? 0
                           : 0x1p-48 * size * (1 + greatest - least);
        if (least == 0)
            AXES(box->max)[axis] = min_float(AXES(box->max)[axis], float_at_least(sum + error));
        if (greatest == 0)
            AXES(box->min)[axis] = max_float(AXES(box->min)[axis], -float_at_least(error - sum));
    }
}

/// Steps to the next rising choice of DIM numbers below `count`.
static bool choose_next(size_t chosen[DIM], size_t count)
{
    size_t k = DIM;
    while (k > 0 && chosen[k - 1] + (DIM - k) + 1 == count)
        k--;
    if (k == 0)
        return false;
    for (chosen[k - 1]++; k < DIM; k++)
        chosen[k] = chosen[k - 1] + 1;
    return true;
}

bounds region_find_bounds(const region *r)
{
    bounds box = {vec_splat(-INFINITY), vec_splat(INFINITY)};
    size_t chosen[DIM];
    FOR_EACH_AXIS (k)
        chosen[k] = (size_t)k;
    do {
        plane planes[DIM];
        FOR_EACH_AXIS (k)
            planes[k] = plane_or_horizon(r, chosen[k]);
        tighten(&box, planes);
    } while (choose_next(chosen, r->plane_count + DIM));
    return box;
}
