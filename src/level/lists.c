// Queries that list surfaces. A tree may offer one twice and in any order, so all are gathered,
// sorted and thinned before the caller's list is written.
#include "base/sort.h"
#include "level/level.h"

// A list this short needs no allocation.
enum { LOCAL_WORDS = 128 };

/// Words as `sort_word` makes them. `words` has room for twice the capacity, for the sort.
typedef struct {
    heap heap;
    uint64_t *words;
    size_t count, capacity;
    bool out_of_memory;
    uint64_t local[2 * LOCAL_WORDS];
} gathering;

static void gathering_begin(gathering *g, const level *l)
{
    g->heap = l->heap; // A copy, so that the level is only read.
    g->words = g->local;
    g->count = 0;
    g->capacity = LOCAL_WORDS;
    g->out_of_memory = false;
}

static void gathering_release(gathering *g)
{
    if (g->words != g->local)
        heap_release(&g->heap, g->words);
}

/// Ends the visit if there is no room.
static void gather(gathering *g, uint32_t index, uint32_t value, double *limit)
{
    if (g->count == g->capacity) {
        uint64_t *larger = heap_allocate(&g->heap, 4 * g->capacity, sizeof *larger);
        if (larger == NULL) {
            g->out_of_memory = true;
            *limit = -1;
            return;
        }
        memcpy(larger, g->words, g->count * sizeof *larger);
        gathering_release(g);
        g->words = larger;
        g->capacity *= 2;
    }
    g->words[g->count++] = sort_word(index, value);
}

/// Leaves each surface once, in order, with its value in the high half and its index in the low.
static carom_status gathering_end(gathering *g, size_t *count)
{
    if (g->out_of_memory) {
        gathering_release(g);
        return CAROM_ERROR_OUT_OF_MEMORY;
    }
    sort_by_high_half(g->words, g->words + g->capacity, g->count);
    size_t kept = 0;
    for (size_t k = 0; k < g->count; k++) {
        uint64_t word = g->words[k] << 32 | g->words[k] >> 32;
        if (kept == 0 || word != g->words[kept - 1])
            g->words[kept++] = word;
    }
    *count = g->count = kept;
    return CAROM_OK;
}

typedef struct {
    exact_ray ray;
    uint32_t mask;
    gathering found;
} ray_listing;

static void gather_if_hit(void *context, uint32_t index, const surface *f, double *limit)
{
    ray_listing *listing = context;
    if (!surface_faces(f, listing->mask, listing->ray.start))
        return;
    double time = surface_cast_ray(f, &listing->ray);
    if (time <= 1)
        gather(&listing->found, index, float_bits(fabsf((float)time)), limit);
}

carom_status NAME(level_cast_ray_all)(const level *l, vec start, vec move,
                                      const carom_filter *filter, NAME(hit) * hits, size_t capacity,
                                      size_t *count)
{
    TRY(check_list(l, hits, capacity, count));
    TRY(check_vec(start));
    TRY(check_vec(move));
    ray_listing listing;
    listing.ray = (exact_ray){.start = start, .move = move};
    listing.mask = mask_of(filter);
    gathering *found = &listing.found;
    gathering_begin(found, l);
    level_visit(l, start, move, vec_splat(0), 0, 1, gather_if_hit, &listing);
    TRY(gathering_end(found, count));

    // Fractions are not negative, so their bits sort as they do.
    sort_by_high_half(found->words, found->words + found->capacity, found->count);
    for (size_t k = 0; k < min_size(found->count, capacity); k++)
        level_describe_ray(l, listing.ray, (uint32_t)found->words[k], &hits[k]);
    gathering_release(found);
    return CAROM_OK;
}

typedef struct {
    bounds box;
    uint32_t mask;
    gathering found;
} box_listing;

static void gather_if_in_box(void *context, uint32_t index, const surface *f, double *limit)
{
    box_listing *listing = context;
    bounds own = surface_bounds(f);
    if ((f->category & listing->mask) && bounds_overlap(own, listing->box) &&
        (bounds_contain(listing->box, own) || !surface_passes_by(f, listing->box)))
        gather(&listing->found, index, 0, limit);
}

/// Sweeps the box's cross-section along its longest axis, which suits a thin box in any tree.
static void visit_box(const level *l, box_listing *listing)
{
    bounds box = listing->box;
    vec start = vec_scale(vec_add(box.min, box.max), 0.5f), move = vec_splat(0);
    vec half = vec_max(vec_subtract(box.max, start), vec_subtract(start, box.min));
    int axis = longest_axis(widen(half));
    AXES(start)[axis] = AXES(box.min)[axis];
    AXES(move)[axis] = AXES(box.max)[axis] - AXES(box.min)[axis];
    AXES(half)[axis] = 0;
    level_visit(l, start, move, half, 0, 1, gather_if_in_box, listing);
}

carom_status NAME(level_query_box)(const level *l, bounds box, const carom_filter *filter,
                                   uint32_t *surfaces, size_t capacity, size_t *count)
{
    TRY(check_list(l, surfaces, capacity, count));
    TRY(check_bounds(box));
    box_listing listing;
    listing.box = (bounds){vec_max(box.min, l->bounds.min), vec_min(box.max, l->bounds.max)};
    listing.mask = mask_of(filter);
    gathering *found = &listing.found;
    gathering_begin(found, l);
    if (bounds_overlap(box, l->bounds))
        visit_box(l, &listing);
    TRY(gathering_end(found, count));
    for (size_t k = 0; k < min_size(found->count, capacity); k++)
        surfaces[k] = (uint32_t)found->words[k];
    gathering_release(found);
    return CAROM_OK;
}
