// Filing and searching. index_tuning.c chooses the tiers.
#include "world/body_index.h"

#include "base/deal.h"

// Cell numbers are shifted to be positive, so that truncating rounds down.
static const double middle_cell = 0x1p30;

bool index_reserve(heap *h, body_index *index, size_t count)
{
    // Tuning gives no tier more buckets than it has bodies, and chained buckets are full.
    size_t buckets = count + count / BUCKET_SIZE + MAX_TIERS;
    index->zones.count = index->homes.count;
    return array_reserve(h, &index->homes, count) && array_reserve(h, &index->zones, count) &&
           array_reserve(h, &index->buckets, buckets);
}

void index_release(heap *h, body_index *index)
{
    array_release(h, &index->homes);
    array_release(h, &index->zones);
    array_release(h, &index->buckets);
}

ALWAYS_INLINE uint32_t cell_of(const tier *t, double coordinate)
{
    double cell = coordinate * t->inverse_cell + middle_cell;
    return (uint32_t)min_double(max_double(cell, 0), 2 * middle_cell);
}

enum { TAGGED_ROWS = 1 << 14 };

static uint32_t row_tag(uint32_t y, uint32_t z)
{
    return y % TAGGED_ROWS + z % TAGGED_ROWS * TAGGED_ROWS;
}

static void link_member(body_index *index, bucket *first, uint32_t member)
{
    if (first->count == BUCKET_SIZE) {
        uint32_t spare = index->free_bucket;
        if (spare != 0)
            index->free_bucket = index->buckets.items[spare].next;
        else
            spare = (uint32_t)index->buckets.count++;
        index->buckets.items[spare] = *first;
        *first = (bucket){.next = spare & 0x1FFFFFFF};
    }
    first->members[first->count++] = member;
}

/// Looks at a whole bucket at once, since no branch could foretell the place.
ALWAYS_INLINE uint32_t *find_in_chain(bucket *buckets, uint32_t link, uint32_t member)
{
    for (bucket *b = &buckets[link];; b = &buckets[b->next]) {
        uint32_t matches = 1u << BUCKET_SIZE;
        UNROLL
        for (uint32_t k = 0; k < BUCKET_SIZE; k++)
            matches |= (uint32_t)(b->members[k] == member) << k;
        if (lowest_bit(matches) < b->count)
            return &b->members[lowest_bit(matches)];
    }
}

static uint32_t *find_member(body_index *index, uint32_t member)
{
    return find_in_chain(index->buckets.items, index->homes.items[member].bucket, member);
}

static void unlink_member(body_index *index, uint32_t link, uint32_t member)
{
    bucket *first = &index->buckets.items[link];
    uint32_t *entry = find_in_chain(index->buckets.items, link, member);
    *entry = first->members[--first->count];
    if (first->count == 0 && first->next != 0) {
        uint32_t emptied = first->next;
        *first = index->buckets.items[emptied];
        index->buckets.items[emptied].next = index->free_bucket & 0x1FFFFFFF;
        index->free_bucket = emptied;
    }
}

ALWAYS_INLINE void zone_member(body_index *index, uint32_t member, vec corner)
{
    if (index->zoning.zone_mask != 0)
        index->zones.items[member] = zone_at(&index->zoning, corner);
}

ALWAYS_INLINE bounds home_in_tier(const tier *t, bounds box, uint32_t cell[3])
{
    bounds home_box;
    FOR_EACH_AXIS (k) {
        cell[k] = cell_of(t, ((double)AXES(box.min)[k] + AXES(box.max)[k]) / 2);
        double edge = (cell[k] - middle_cell) * t->cell;
        AXES(home_box.min)[k] = (float)(edge - t->overhang);
        AXES(home_box.max)[k] = (float)(edge + t->cell + t->overhang);
    }
    return home_box;
}

/// Returns the home's bucket.
ALWAYS_INLINE uint32_t give_home(body_index *index, uint32_t member, bounds box, float reach)
{
    uint32_t number = 0, last = index->tier_count - 1, cell[3] = {0};
    while (number < last && reach > index->tiers[number].largest_reach)
        number++;
    bounds home_box = home_in_tier(&index->tiers[number], box, cell);
    while (number < last && !bounds_contain(home_box, box))
        home_box = home_in_tier(&index->tiers[++number], box, cell);

    tier *t = &index->tiers[number];
    t->extent = bounds_union(t->extent, home_box);
    if (number == last)
        home_box = bounds_empty(); // So that its next update looks for a better tier.
    home *h = &index->homes.items[member];
    h->box = home_box;
    h->tier = number & 0xF;
    h->row = row_tag(cell[1], cell[2]) & 0xFFFFFFF;
    zone_member(index, member, home_box.min);
    return h->bucket =
               t->first_bucket + ((row_start(t, cell[1], cell[2]) + cell[0]) & t->bucket_mask);
}

static void set_home(body_index *index, uint32_t member, home h)
{
    index->homes.items[member] = h;
    zone_member(index, member, h.box.min);
}

void index_append(body_index *index, const leg *legs, size_t count)
{
    uint32_t member = (uint32_t)count - 1;
    index->homes.count = count;
    uint32_t link = give_home(index, member, bounds_at_origin(&legs[member]), legs[member].reach);
    link_member(index, &index->buckets.items[link], member);
    index->tiers[index->homes.items[member].tier].population++;
}

void index_remove(body_index *index, uint32_t member)
{
    unlink_member(index, index->homes.items[member].bucket, member);
    index->tiers[index->homes.items[member].tier].population--;
    index->refiled++;
    uint32_t last = (uint32_t)--index->homes.count;
    if (member != last) {
        *find_member(index, last) = member;
        set_home(index, member, index->homes.items[last]);
    }
}

void index_swap(body_index *index, uint32_t one, uint32_t other)
{
    uint32_t *first = find_member(index, one), *second = find_member(index, other);
    *first = other;
    *second = one;
    home h = index->homes.items[one];
    set_home(index, one, index->homes.items[other]);
    set_home(index, other, h);
}

bool index_is_thronged(const body_index *index, uint32_t member)
{
    enum { LONG_CHAIN = 8 };
    uint32_t link = index->homes.items[member].bucket;
    for (int k = 0; k < LONG_CHAIN; k++)
        if ((link = index->buckets.items[link].next) == 0)
            return false;
    return true;
}

void index_rehome(body_index *index, uint32_t member, bounds box, float reach, relocation *move)
{
    const home *h = &index->homes.items[member];
    move->member = member;
    move->old_bucket = h->bucket;
    move->old_tier = h->tier;
    move->new_bucket = give_home(index, member, box, reach);
    move->new_tier = h->tier;
}

ALWAYS_INLINE void relink(body_index *index, relocation move)
{
    unlink_member(index, move.old_bucket, move.member);
    link_member(index, &index->buckets.items[move.new_bucket], move.member);
    index->tiers[move.old_tier].population--;
    index->tiers[move.new_tier].population++;
    index->refiled++;
}

void index_relink(body_index *index, const body_index *copy, const relocation *moves, size_t count)
{
    for (uint32_t k = 0; k < index->tier_count; k++)
        index->tiers[k].extent = bounds_union(index->tiers[k].extent, copy->tiers[k].extent);
    for (size_t k = 0; k < count; k++) {
        const relocation *coming = &moves[min_size(k + 12, count - 1)];
        prefetch(&index->buckets.items[coming->old_bucket]);
        prefetch(&index->buckets.items[coming->new_bucket]);
        relink(index, moves[k]);
    }
}

void index_refile(body_index *index, uint32_t member, bounds box, float reach)
{
    relocation move;
    index_rehome(index, member, box, reach, &move);
    relink(index, move);
}

static uint32_t zone_of(const body_index *index, uint32_t member)
{
    return index->zoning.zone_mask != 0 ? index->zones.items[member] : 0;
}

void index_renumber(body_index *index, uint32_t *order, uint32_t *starts)
{
    uint32_t zones = index->zoning.zone_mask + 1;
    memset(starts, 0, (zones + 2) * sizeof *starts);
    for (uint32_t member = 0; member < index->homes.count; member++)
        starts[zone_of(index, member) + 2]++;
    sum_starts(starts, zones);

    bucket *buckets = index->buckets.items;
    for (uint32_t first = 0; first <= index->tiers[index->tier_count - 1].first_bucket; first++) {
        uint32_t link = first;
        do {
            bucket *b = &buckets[link];
            for (uint32_t k = 0; k < b->count; k++) {
                uint32_t number = starts[zone_of(index, b->members[k]) + 1]++;
                order[number] = b->members[k];
                b->members[k] = number;
            }
            link = b->next;
        } while (link != 0);
    }
    for (uint32_t zone = 0; zone < zones; zone++)
        for (uint32_t number = starts[zone]; number < starts[zone + 1]; number++)
            index->zones.items[number] = (uint16_t)zone;
    index->is_in_order = true;
}

typedef struct {
    uint32_t *found;
    size_t count, capacity;
} harvest;

ALWAYS_INLINE void reap_chain(const bucket *buckets, uint32_t link, harvest *out)
{
    do {
        const bucket *b = &buckets[link];
        if (out->count + BUCKET_SIZE < out->capacity)
            memcpy(out->found + out->count, b, sizeof *b);
        out->count += b->count;
        link = b->next;
    } while (UNLIKELY(link != 0));
}

/// Finds the cells whose homes may overlap a box, and returns how many there are.
ALWAYS_INLINE double find_cells(const tier *t, bounds box, uint32_t low[3], uint32_t high[3])
{
    // Homes were rounded to float, so they may stick out a little past the overhang.
    double pad = t->overhang * (1 + 0x1p-20), cells = 1;
    FOR_EACH_AXIS (k) {
        double from = max_float(AXES(box.min)[k], AXES(t->extent.min)[k]);
        double to = min_float(AXES(box.max)[k], AXES(t->extent.max)[k]);
        low[k] = cell_of(t, from - pad - 0x1p-22 * fabs(from));
        high[k] = cell_of(t, to + pad + 0x1p-22 * fabs(to));
        cells *= high[k] - low[k] + 1;
    }
    return cells;
}

ALWAYS_INLINE void search_tier(const bucket *buckets, const tier *t, bounds box, harvest *out)
{
    uint32_t low[3] = {0}, high[3] = {0};
    double cells = find_cells(t, box, low, high);
    uint32_t first = t->first_bucket, mask = t->bucket_mask;
    if (cells > mask) {
        for (uint32_t k = 0; k <= mask; k++)
            reap_chain(buckets, first + k, out);
        return;
    }
    for (uint32_t z = low[2]; z <= high[2]; z++)
        for (uint32_t y = low[1]; y <= high[1]; y++)
            for (uint32_t x = low[0], row = row_start(t, y, z); x <= high[0]; x++)
                reap_chain(buckets, first + ((row + x) & mask), out);
}

size_t index_search(const body_index *index, bounds box, uint32_t *found, size_t capacity)
{
    harvest out = {.capacity = capacity};
    out.found = found;
    for (const tier *t = index->tiers; t < index->tiers + index->tier_count; t++) {
        if (t->population == 0)
            continue;
        if (t->bucket_mask == 0) {
            reap_chain(index->buckets.items, t->first_bucket, &out);
            continue;
        }
        bounds wider = bounds_grow(box, index->leeway * t->overhang);
        if (bounds_overlap(t->extent, wider))
            search_tier(index->buckets.items, t, wider, &out);
    }
    return out.count;
}

typedef struct {
    const body_index *index;
    const tier *tier;
    double *limit;
    member_visitor *visit;
    void *context;
} tour;

/// CAROM_NO_INDEX stands for any row.
static void visit_chain(const tour *v, uint32_t link, uint32_t row)
{
    do {
        const bucket *b = &v->index->buckets.items[link];
        for (uint32_t k = 0; k < b->count; k++)
            if (row == CAROM_NO_INDEX || v->index->homes.items[b->members[k]].row == row)
                v->visit(v->context, b->members[k], v->limit);
        link = b->next;
    } while (link != 0);
}

static void visit_whole_tier(const tour *v)
{
    for (uint32_t k = 0; k <= v->tier->bucket_mask; k++)
        visit_chain(v, v->tier->first_bucket + k, CAROM_NO_INDEX);
}

/// Returns how many buckets it looked in.
static double visit_cells(const tour *v, bounds box)
{
    const tier *t = v->tier;
    if (!bounds_overlap(t->extent, box))
        return 1;
    uint32_t low[3] = {0}, high[3] = {0};
    double cells = find_cells(t, box, low, high);
    if (cells > t->bucket_mask || ((high[1] - low[1]) | (high[2] - low[2])) >= TAGGED_ROWS) {
        visit_whole_tier(v);
        return INFINITY;
    }
    for (uint32_t z = low[2]; z <= high[2]; z++)
        for (uint32_t y = low[1]; y <= high[1]; y++)
            for (uint32_t x = low[0], row = row_start(t, y, z); x <= high[0]; x++)
                visit_chain(v, t->first_bucket + ((row + x) & t->bucket_mask), row_tag(y, z));
    return cells;
}

/// Goes a few cells at a time, so that a near hit spares the rest, until that has cost as much as
/// looking at the whole tier would.
static void visit_along(const tour *v, bounds box, dvec move)
{
    const tier *t = v->tier;
    dvec half = dvec_scale(dvec_between(box.min, box.max), 0.5);
    dvec start = dvec_add(widen(box.min), half);
    double reach = dvec_length(half), from = 0, until = *v->limit, spent = 0;
    if (!clip_to_box(t->extent, start, move, reach, &from, &until))
        return;
    double stride = 2 * max_double(t->cell, reach) / dvec_length(move);
    do {
        double to = min_double(from + stride, until);
        vec first = narrow(dvec_add_scaled(start, move, from));
        vec last = narrow(dvec_add_scaled(start, move, to));
        bounds way = {vec_min(first, last), vec_max(first, last)};
        way = (bounds){vec_subtract(way.min, narrow(half)), vec_add(way.max, narrow(half))};
        spent += visit_cells(v, bounds_grow(way, 4 * grain_at(way.min, vec_magnitude(way.max))));
        from = to;
    } while (from < min_double(until, *v->limit) && spent <= t->bucket_mask);
    if (spent < INFINITY && from < min_double(until, *v->limit))
        visit_whole_tier(v);
}

void index_visit(const body_index *index, bounds box, dvec move, double *limit,
                 member_visitor *visit, void *context)
{
    tour v = {.index = index, .visit = visit, .context = context};
    v.limit = limit;
    for (v.tier = index->tiers; v.tier < index->tiers + index->tier_count; v.tier++) {
        if (v.tier->population == 0)
            continue;
        if (v.tier->bucket_mask == 0)
            visit_whole_tier(&v);
        else if (dvec_dot(move, move) == 0)
            visit_cells(&v, box);
        else
            visit_along(&v, box, move);
    }
}

/// Widens its search by the distance from the tier's edge. From afar, a ball that reaches a little
/// way in covers only a small cap.
static void visit_outwards(const tour *v, vec point)
{
    const tier *t = v->tier;
    dvec outside = dvec_between(point, vec_max(t->extent.min, vec_min(t->extent.max, point)));
    double depth = t->cell / 3, reach, cells;
    do {
        depth *= 3;
        reach = min_double(dvec_length(outside) + depth, *v->limit);
        double spare = max_double(reach * reach - dvec_dot(outside, outside), 0);
        vec half;
        FOR_EACH_AXIS (k)
            AXES(half)[k] = (float)sqrt(spare + DAXES(outside)[k] * DAXES(outside)[k]);
        bounds cap = {vec_subtract(point, half), vec_add(point, half)};
        cells = visit_cells(v, bounds_grow(cap, 4 * grain_at(point, (float)reach)));
    } while (reach < *v->limit && cells < INFINITY && depth < 32 * CAROM_MAX_MAGNITUDE);
}

void index_visit_nearest(const body_index *index, vec point, double *range, member_visitor *visit,
                         void *context)
{
    tour v = {.index = index, .visit = visit, .context = context};
    v.limit = range;
    for (v.tier = index->tiers; v.tier < index->tiers + index->tier_count; v.tier++) {
        if (v.tier->population > 0 && v.tier->bucket_mask == 0)
            visit_whole_tier(&v);
        else if (v.tier->population > 0)
            visit_outwards(&v, point);
    }
}
