// Culling arrays. The kernels settle what is clear in float, and leave the rest to the exact tests.
#include "region/region.h"

static carom_status classify(const region *r, const cull_job *job, size_t k, carom_placement *out)
{
    if (job->kind == CULL_POINTS)
        return NAME(region_classify_point)(r, job->centres[k], out);
    if (job->kind == CULL_BALLS)
        return NAME(region_classify_ball)(r, job->centres[k], job->radii[k], out);
    return NAME(region_classify_box)(r, job->boxes[k], out);
}

carom_status cull_one(const region *r, cull_job *job, size_t index)
{
    carom_placement placement = CAROM_OUTSIDE;
    TRY(classify(r, job, index, &placement));
    if (placement != CAROM_OUTSIDE)
        keep_index(job, index);
    return CAROM_OK;
}

static carom_status cull(const region *r, cull_job job, bool has_items, uint32_t *kept,
                         size_t capacity, size_t *kept_count)
{
    if ((uint64_t)job.count >> 32 != 0)
        return CAROM_ERROR_TOO_MANY;
    if (r == NULL || kept_count == NULL || (!has_items && job.count > 0) ||
        (kept == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    job.kept = kept;
    job.capacity = capacity;
    TRY(r->kernels->cull(r, &job));
    *kept_count = job.kept_count;
    return CAROM_OK;
}

carom_status NAME(region_cull_points)(const region *r, const vec *points, size_t count,
                                      uint32_t *kept, size_t capacity, size_t *kept_count)
{
    cull_job job = {.kind = CULL_POINTS, .centres = points, .count = count};
    return cull(r, job, points != NULL, kept, capacity, kept_count);
}

carom_status NAME(region_cull_balls)(const region *r, const vec *centres, const float *radii,
                                     size_t count, uint32_t *kept, size_t capacity,
                                     size_t *kept_count)
{
    cull_job job = {.kind = CULL_BALLS, .centres = centres, .radii = radii, .count = count};
    return cull(r, job, centres != NULL && radii != NULL, kept, capacity, kept_count);
}

carom_status NAME(region_cull_boxes)(const region *r, const bounds *boxes, size_t count,
                                     uint32_t *kept, size_t capacity, size_t *kept_count)
{
    cull_job job = {.kind = CULL_BOXES, .boxes = boxes, .count = count};
    return cull(r, job, boxes != NULL, kept, capacity, kept_count);
}
