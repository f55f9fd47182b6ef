// The crowd limit, which keeps a heap of n bodies from costing n squared.
//
// Each body has a grid of the widest power of two that fits in its girth, so two that share a cell
// overlap deeply. Who is crowded depends on nothing else. It is therefore the same whether every
// body is counted before the broad phase, or only those that the contacts show to be that deep.
#include "base/sort.h"
#include "world/step.h"

// Crowded bodies are spread at this many extents from each other, which leaves few overlapping.
static const double spread_in_extents = 2.2;

// Rounding hides the overlaps of bodies that are thinner than this many grains.
static const float least_girth_in_grains = 256;

/// False for a body that is never crowded.
static bool find_cell(const world *w, uint32_t number, heap_cell *cell)
{
    const body *b = &w->moving.bodies.items[number];
    const detail *d = detail_of(w, b);
    vec origin = w->moving.legs.items[number].origin;
    float girth = girth_of(w, b);
    if (girth < least_girth_in_grains * grain_at(origin, b->extent) ||
        responds_by(w, b, CAROM_RESPONSE_REMOVE) ||
        (b->is_shaped && girth > (float)(core_thickness(&d->core) + d->radius)))
        return false;
    cell->width = float_from_bits(float_bits(girth) & 0x7F800000);
    FOR_EACH_AXIS (k)
        cell->at[k] = (int32_t)floor((AXES(origin)[k] + DAXES(d->inner)[k]) / cell->width);
    return true;
}

static uint32_t hash_cell(const heap_cell *cell)
{
    uint64_t hash = float_bits(cell->width);
    FOR_EACH_AXIS (k)
        hash = scramble(hash + (uint32_t)cell->at[k]);
    return (uint32_t)hash;
}

static bool share_cell(const heap_cell *a, const heap_cell *b)
{
    bool same = a->width == b->width;
    FOR_EACH_AXIS (k)
        same &= a->at[k] == b->at[k];
    return same;
}

/// The kth point of a cubic lattice, counting shell by shell from the origin, which is the 0th.
static dvec lattice_point(uint32_t k)
{
    uint32_t side = 1, inside = 0, whole = 1;
    while (whole <= k) {
        inside = whole;
        side += 2;
        whole = side * side * (DIM > 2 ? side : 1);
    }
    // The shell is two faces across each axis, and each leaves out the rims of those before it.
    dvec point = {0};
    k -= inside;
    FOR_EACH_AXIS (across) {
        uint32_t lengths[DIM], size = 1;
        FOR_EACH_AXIS (axis)
            size *= lengths[axis] = axis == across ? 2 : axis < across ? side - 2 : side;
        if (k >= size) {
            k -= size;
            continue;
        }
        FOR_EACH_AXIS (axis) {
            double place = k % lengths[axis] - (lengths[axis] - 1) / 2.0;
            DAXES(point)[axis] = axis == across ? place * (side - 1) : place;
            k /= lengths[axis];
        }
        break;
    }
    return point;
}

/// Sweeps the kth crowded body of a cell out of it.
static void crowd_out(world *w, uint32_t number, uint32_t k)
{
    const leg *l = &w->moving.legs.items[number];
    track *t = &w->moving.tracks.items[number];
    double spread = spread_in_extents * w->moving.bodies.items[number].extent;
    t->crowded = t->settled = true;
    shift_body(w, number, narrow(dvec_scale(lattice_point(k + 1), spread)));
    start_leg(w, number);
    w->boxes.items[number] = (bounds){l->origin, l->origin};
    w->stats.crowded_bodies++;
    w->heaps.are_likely = true;
}

/// `run` lists by id the bodies of one hash, which may be of several cells.
static void thin_run(world *w, const uint64_t *run, size_t count)
{
    heap_workspace *all = &w->heaps;
    const body *bodies = w->moving.bodies.items;
    all->stayers.count = 0;
    for (size_t k = 0; k < count && w->failure == CAROM_OK; k++) {
        stayer own = {.number = (uint32_t)run[k]}, *first = NULL;
        find_cell(w, own.number, &own.cell);
        uint32_t met = 0;
        for (size_t n = 0; n < all->stayers.count && met < w->def.crowd_limit; n++) {
            stayer *other = &all->stayers.items[n];
            if (share_cell(&own.cell, &other->cell) &&
                bodies_can_meet(w, &bodies[own.number], &bodies[other->number]) && met++ == 0)
                first = other;
        }
        if (first != NULL && met == w->def.crowd_limit)
            crowd_out(w, own.number, first->crowded_out++);
        else
            allocated(w, array_push(&w->heap, &all->stayers, own));
    }
}

/// Leaves in `suspects` only those whose tally in a table of cells is over the limit.
static bool narrow_suspects(world *w)
{
    index_array *suspects = &w->heaps.suspects;
    size_t size = 2 * suspects->count + 1, hashed = 0;
    if (!reserve_words(w, suspects->count) || !array_reserve(&w->heap, &w->order, size))
        return false;
    uint32_t *tallies = memset(w->order.items, 0, size * sizeof *tallies);
    for (size_t k = 0; k < suspects->count; k++) {
        heap_cell cell;
        if (!find_cell(w, suspects->items[k], &cell))
            continue;
        uint32_t place = (uint32_t)((uint64_t)hash_cell(&cell) * size >> 32);
        tallies[place]++;
        w->words.items[hashed++] = sort_word(place, suspects->items[k]);
    }
    suspects->count = 0;
    for (size_t k = 0; k < hashed; k++)
        if (tallies[w->words.items[k] >> 32] > w->def.crowd_limit)
            suspects->items[suspects->count++] = (uint32_t)w->words.items[k];
    return true;
}

bool thin_heaps(world *w)
{
    index_array *suspects = &w->heaps.suspects;
    w->heaps.are_likely = false;
    if (suspects->count <= w->def.crowd_limit ||
        !allocated(w, narrow_suspects(w) && sort_by_id(w, suspects)))
        return false;
    uint64_t *words = w->words.items;
    for (size_t k = 0; k < suspects->count; k++) {
        heap_cell cell = {0};
        find_cell(w, suspects->items[k], &cell);
        words[k] = sort_word(hash_cell(&cell), suspects->items[k]);
    }
    sort_by_high_half(words, w->spare_words.items, suspects->count);
    for (size_t first = 0, end = 0; first < suspects->count; first = end) {
        while (end < suspects->count && words[end] >> 32 == words[first] >> 32)
            end++;
        thin_run(w, words + first, end - first);
    }
    return w->heaps.are_likely;
}

void thin_every_heap(world *w)
{
    index_array *suspects = &w->heaps.suspects;
    suspects->count = 0;
    if (w->failure != CAROM_OK ||
        !allocated(w, array_reserve(&w->heap, suspects, set_active(&w->moving))))
        return;
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        suspects->items[suspects->count++] = number;
    thin_heaps(w);
    w->heaps.are_thinned = true;
}
