// Queries on a kept set, which probe each ring of each generation.
#include "broad/box_set.h"

typedef struct {
    const box_set *set;
    const carom_filter *filter;
    uint32_t generation;
    uint32_t *ids;
    size_t capacity, count;

    bounds box;
    dvec start, move;
    double from, to; ///< The part of the ray being searched, without its far end.
} query;

typedef void ring_search(query *q, const ring *r);

/// The ring may hold a stale halo of the box.
static void list_box(query *q, uint32_t id)
{
    const kept_box *b = &q->set->boxes.items[id];
    if (b->present && b->generation == q->generation &&
        (q->filter == NULL || filters_meet(*q->filter, q->set->filters.items[id])) &&
        q->count++ < q->capacity)
        q->ids[q->count - 1] = id;
}

static void list_box_if_touched(void *context, uint32_t id)
{
    query *q = context;
    if (bounds_overlap(q->box, q->set->boxes.items[id].box))
        list_box(q, id);
}

static void search_box(query *q, const ring *r)
{
    q->set->broad->sweeper.probe->visit(r, q->box, list_box_if_touched, q);
}

/// Finds the fractions between which the ray is in a box, if it ever is.
static bool clip_ray(const query *q, bounds box, double *enter, double *leave)
{
    *enter = 0;
    *leave = 1;
    FOR_EACH_AXIS (k) {
        double low = AXES(box.min)[k] - DAXES(q->start)[k],
               high = AXES(box.max)[k] - DAXES(q->start)[k];
        double move = DAXES(q->move)[k];
        if (move == 0 && (low > 0 || high < 0))
            return false;
        if (move != 0) {
            *enter = max_double(*enter, (move > 0 ? low : high) / move);
            *leave = min_double(*leave, (move > 0 ? high : low) / move);
        }
    }
    return *enter <= *leave;
}

/// A box may be found by several parts of the ray, and counts in the one that enters it.
static void list_box_if_entered(void *context, uint32_t id)
{
    query *q = context;
    double enter, leave;
    if (clip_ray(q, q->set->boxes.items[id].box, &enter, &leave) && enter >= q->from &&
        enter < q->to)
        list_box(q, id);
}

static bounds box_round_ray(const query *q, double from, double to)
{
    bounds box;
    FOR_EACH_AXIS (k) {
        double start = DAXES(q->start)[k], move = DAXES(q->move)[k];
        double a = start + move * from, b = start + move * to,
               slack = 0x1p-48 * (fabs(start) + fabs(move) * to);
        AXES(box.min)[k] = (float)(min_double(a, b) - slack);
        AXES(box.max)[k] = (float)(max_double(a, b) + slack);
    }
    return box;
}

/// Cuts the ray into parts that each cross about one strip, unless scanning the ring is less work.
static void search_ray(query *q, const ring *r)
{
    double enter, leave, strips = 0;
    if (!clip_ray(q, r->extent, &enter, &leave))
        return;
    double cost = 0;
    FOR_EACH_AXIS (k) {
        double cells =
            r->plan.limit[k] > 0 ? fabs(DAXES(q->move)[k]) * (leave - enter) * r->plan.scale[k] : 0;
        strips += k > 0 ? cells : 0;
        cost += k > 0 ? cells * PROBE_COST : cells;
    }
    uint32_t parts = cost < r->piece_count ? (uint32_t)strips + 1 : 1;
    q->to = enter;
    for (uint32_t part = 1; part <= parts; part++) {
        q->from = q->to;
        q->to = part < parts ? enter + (leave - enter) * part / parts : INFINITY;
        bounds box = box_round_ray(q, q->from, min_double(q->to, leave));
        q->set->broad->sweeper.probe->visit(r, box, list_box_if_entered, q);
    }
}

static carom_status run_query(query *q, ring_search *search, uint32_t *ids, size_t *count)
{
    if (q->set == NULL || count == NULL || (ids == NULL && q->capacity > 0))
        return CAROM_ERROR_NULL;
    q->ids = ids;
    for (q->generation = 0; q->generation < q->set->generation_count; q->generation++) {
        const ladder *l = &q->set->generations[q->generation].ladder;
        for (uint32_t k = 0; k < l->used; k++)
            search(q, &l->rings.items[k]);
    }
    *count = q->count;
    return CAROM_OK;
}

carom_status NAME(box_set_query_box)(const box_set *set, bounds box, const carom_filter *filter,
                                     uint32_t *ids, size_t capacity, size_t *count)
{
    TRY(check_bounds(box));
    query q = {.set = set, .filter = filter, .capacity = capacity, .box = box};
    return run_query(&q, search_box, ids, count);
}

carom_status NAME(box_set_query_point)(const box_set *set, vec point, const carom_filter *filter,
                                       uint32_t *ids, size_t capacity, size_t *count)
{
    return NAME(box_set_query_box)(set, (bounds){point, point}, filter, ids, capacity, count);
}

carom_status NAME(box_set_query_ray)(const box_set *set, vec start, vec move,
                                     const carom_filter *filter, uint32_t *ids, size_t capacity,
                                     size_t *count)
{
    FOR_EACH_AXIS (k)
        if (!isfinite(AXES(start)[k]) || !isfinite(AXES(move)[k]))
            return CAROM_ERROR_NOT_FINITE;
    query q = {.set = set,
               .filter = filter,
               .capacity = capacity,
               .start = widen(start),
               .move = widen(move)};
    return run_query(&q, search_ray, ids, count);
}
