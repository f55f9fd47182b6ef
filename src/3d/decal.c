// The public decal: its checks, where it starts, and its memory.
#include "decal.h"

// In half diagonals. Welding can stretch a decal past one; more would search more of the level.
static const double farthest_reach = 1.25;

/// Where a decal starts.
typedef struct {
    uint32_t index; ///< CAROM_NO_INDEX for nowhere.
    dvec point;
    int side;
} anchor;

typedef struct {
    const decal_job *job;
    vec point;
    anchor best;
    double distance, height; ///< Of the point, from the best triangle and from its plane.
} anchor_search;

/// At an edge or a corner several are as near. Only the one that faces the point most squarely is
/// sure to have it on the right side.
// NOLINTNEXTLINE(readability-non-const-parameter): it is a `surface_visitor`.
static void try_anchor(void *context, uint32_t index, const surface *s, double *limit)
{
    (void)limit;
    anchor_search *look = context;
    if (!decal_takes(look->job, s))
        return;
    dvec offset = surface_offset(s, widen(look->point));
    double distance = dvec_length(offset), height = dvec_dot(offset, surface_front(s));
    double rounding = FLT_EPSILON * vec_magnitude(look->point), tie = reliable_part * distance;
    int side = height < -rounding ? -1 : 1;
    if (side < 0 && (s->flags & CAROM_SURFACE_ONE_WAY) != 0)
        return;
    double lead = look->distance - distance;
    if (fabs(lead) <= tie)
        lead = fabs(height) - look->height;
    if (fabs(lead) <= tie)
        lead = side != look->best.side ? side : (double)look->best.index - index;
    if (lead <= 0)
        return;
    look->best = (anchor){index, dvec_subtract(widen(look->point), offset), side};
    look->distance = distance;
    look->height = fabs(height);
}

/// The level's nearest triangle may be one that takes no decal, so the search widens from there.
static anchor nearest_anchor(const decal_job *job, vec point)
{
    anchor_search look = {job, point, {.index = CAROM_NO_INDEX}, INFINITY, 0};
    carom3_nearest nearest = {0};
    carom3_level_find_nearest(job->level, point, INFINITY, &job->def.filter, &nearest);
    double scale = (double)vec_magnitude(point) + job->level->magnitude;
    double radius = nearest.found ? nearest.distance * (1 + FLT_EPSILON) : 0;
    double step = max_double(job->half.x / 16, FLT_EPSILON * scale);
    for (;; step *= 4) {
        level_visit(job->level, point, vec_splat(0), vec_splat(0), radius, 0, try_anchor, &look);
        if (look.distance <= radius || radius >= 2 * scale)
            return look.best;
        radius = min_double(look.distance, radius + step);
    }
}

static anchor anchor_of_hit(const decal_job *job, const carom3_hit *hit)
{
    anchor nowhere = {.index = CAROM_NO_INDEX};
    if (!hit->found)
        return nowhere;
    surface s = level_surface(job->level, hit->surface);
    if ((s.category & job->def.filter.mask) == 0 || (s.flags & CAROM_SURFACE_DISABLED) != 0)
        return nowhere;
    if (!decal_takes(job, &s))
        return nearest_anchor(job, narrow(dvec_add_scaled(widen(hit->point), widen(hit->normal),
                                                          decal_tolerance(job, &s))));
    return (anchor){hit->surface,
                    dvec_subtract(widen(hit->point), surface_offset(&s, widen(hit->point))),
                    dvec_dot(widen(hit->face_normal), surface_front(&s)) < 0 ? -1 : 1};
}

static dvec rightwards_on(dvec normal, vec up)
{
    dvec right = dvec_cross(to_unit(widen(up)), normal);
    if (dvec_length(right) > 0x1p-16)
        return to_unit(right);
    int flattest = 1;
    FOR_EACH_AXIS (k)
        if (fabs(DAXES(normal)[k]) < fabs(DAXES(normal)[flattest]))
            flattest = k;
    dvec axis = {0};
    DAXES(axis)[flattest] = 1;
    return to_unit(dvec_cross(axis, normal));
}

static uint32_t nearest_facet(const decal_job *job, const source *s, dvec point)
{
    uint32_t nearest = s->first_facet;
    double least = INFINITY;
    for (uint32_t k = s->first_facet; k != CAROM_NO_INDEX; k = job->facets.items[k].next) {
        double distance = dvec_length(surface_offset(&job->facets.items[k].shape, point));
        if (distance < least)
            least = distance, nearest = k;
    }
    return nearest;
}

static bool lay_decal(decal_job *job, anchor start, vec up, carom3_decal *decal)
{
    vec centre = narrow(start.point);
    double reach = farthest_reach * dvec_length(job->half);
    job->reach = bounds_grow((bounds){centre, centre},
                             to_float(reach + 4 * FLT_EPSILON * vec_magnitude(centre)));
    uint32_t place;
    if (!decal_find_source(job, start.index, &place))
        return false;

    uint32_t first = nearest_facet(job, &job->sources.items[place], start.point);
    decal_facet *f = &job->facets.items[first];
    f->side = start.side;
    dvec normal = facet_normal(job, f);
    dvec right = rightwards_on(normal, up), top = dvec_cross(normal, right);
    FOR_EACH_CORNER (k) {
        dvec way = dvec_subtract(widen(f->shape.corners[k]), start.point);
        f->welded[k] = f->unfolded[k] = (dvec){dvec_dot(way, right), dvec_dot(way, top), 0};
    }
    return decal_unfold(job, first) && decal_write_mesh(job, decal);
}

static void release_job(decal_job *job)
{
    array_release(job->heap, &job->sources);
    index_map_release(job->heap, &job->source_places);
    array_release(job->heap, &job->touchers);
    array_release(job->heap, &job->facets);
    array_release(job->heap, &job->placed);
    array_release(job->heap, &job->links);
    array_release(job->heap, &job->faces);
    array_release(job->heap, &job->fences);
    array_release(job->heap, &job->candidates);
    array_release(job->heap, &job->queue);
}

static carom_status begin_job(decal_job *job, const carom3_decal_def *given, const level *l, vec up,
                              float width, float height)
{
    *job = (decal_job){.level = l,
                       .def = carom3_decal_def_default(),
                       .half = {width / 2.0, height / 2.0, 0},
                       .status = CAROM_ERROR_OUT_OF_MEMORY};
    TRY(read_def(&job->def, sizeof job->def, given));
    TRY(check_vec(up));
    TRY(check_vec((vec){width, height, job->def.offset}));
    if (width <= 0 || height <= 0 || vec_magnitude(up) == 0)
        return CAROM_ERROR_DEGENERATE;
    bool in_range = fabsf(job->def.min_fold_cosine) <= 1 && job->def.offset >= 0 &&
                    job->def.max_triangles <= CAROM_MAX_DECAL_TRIANGLES;
    return in_range ? CAROM_OK : CAROM_ERROR_BAD_DEF;
}

static carom_status finish_job(decal_job *job, anchor start, vec up, carom3_decal **out)
{
    heap h;
    TRY(heap_init(&h, job->def.allocator));
    carom3_decal *decal = heap_allocate(&h, 1, sizeof *decal);
    if (decal == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    *decal = (carom3_decal){.heap = h};
    job->heap = &decal->heap;
    bool done = start.index == CAROM_NO_INDEX || lay_decal(job, start, up, decal);
    release_job(job);
    if (!done) {
        carom3_decal_destroy(decal);
        return job->status;
    }
    *out = decal;
    return CAROM_OK;
}

carom_status carom3_decal_create(const carom3_decal_def *def, const level *l, vec point, vec up,
                                 float width, float height, carom3_decal **out)
{
    if (l == NULL || out == NULL)
        return CAROM_ERROR_NULL;
    decal_job job;
    TRY(begin_job(&job, def, l, up, width, height));
    TRY(check_vec(point));
    return finish_job(&job, nearest_anchor(&job, point), up, out);
}

carom_status carom3_decal_create_at_hit(const carom3_decal_def *def, const level *l,
                                        const carom3_hit *hit, vec up, float width, float height,
                                        carom3_decal **out)
{
    if (l == NULL || hit == NULL || out == NULL)
        return CAROM_ERROR_NULL;
    decal_job job;
    TRY(begin_job(&job, def, l, up, width, height));
    TRY(check_vec(hit->point));
    TRY(check_vec(hit->normal));
    TRY(check_vec(hit->face_normal));
    if (hit->found && hit->surface >= l->stats.surfaces)
        return CAROM_ERROR_BAD_INDEX;
    return finish_job(&job, anchor_of_hit(&job, hit), up, out);
}

void carom3_decal_destroy(carom3_decal *decal)
{
    if (decal == NULL)
        return;
    array_release(&decal->heap, &decal->vertices);
    array_release(&decal->heap, &decal->indices);
    array_release(&decal->heap, &decal->surfaces);
    heap_release(&decal->heap, decal);
}

const carom3_decal_mesh *carom3_decal_get_mesh(const carom3_decal *decal)
{
    return decal != NULL ? &decal->mesh : NULL;
}
