// Chooses the body index's tiers: which sizes share one, and how wide its cells are.
//
// A cell's width follows the spacing of its bodies rather than their size. A search then costs in
// proportion to what it finds, even when a large body looks among sparse dust.
#include "world/body_index.h"

// A size class is a float's exponent, so each spans a factor of two.
enum { SIZE_CLASSES = 256 };

// A cell is as wide as the distance from a typical body to this many neighbours. Wider cells
// return more bodies to each search; narrower ones cut fast legs into more pieces.
enum { NEIGHBOURS = DIM == 2 ? 14 : 16, PROBES = 7 };

// With more zones than full blocks, few of those share one.
enum { ZONES_PER_BLOCK = 4 };

typedef struct {
    vec centre;
    float nearest[NEIGHBOURS]; ///< Rising distances, along the axis where each is greatest.
} probe;

typedef struct {
    size_t population, seen;
    float largest_reach;
    probe probes[PROBES];
} census;

static uint32_t size_class(const leg *l) { return float_bits(l->reach) >> 23 & 0xFF; }

/// From the largest down, each tier takes two classes. Returns the number of tiers.
static uint32_t group_classes(const leg *legs, size_t count, uint8_t *tier_of)
{
    bool used[SIZE_CLASSES] = {false};
    for (size_t i = 0; i < count; i++)
        used[size_class(&legs[i])] = true;
    uint32_t tiers = 0;
    for (int c = SIZE_CLASSES - 1, top = INT16_MAX; c >= 0; c--) {
        if (used[c] && c < top - 1 && tiers < MAX_TIERS - 1) {
            top = c;
            tiers++;
        }
        tier_of[c] = (uint8_t)tiers;
    }
    for (int c = 0; c < SIZE_CLASSES; c++)
        tier_of[c] = (uint8_t)(tiers - tier_of[c]);
    return tiers;
}

static void place_probes(census *censuses, const uint8_t *tier_of, const leg *legs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        census *c = &censuses[tier_of[size_class(&legs[i])]];
        c->population++;
        c->largest_reach = max_float(c->largest_reach, legs[i].reach);
    }
    size_t next_probe[MAX_TIERS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t number = tier_of[size_class(&legs[i])];
        census *c = &censuses[number];
        if (++c->seen * 2 * PROBES < (2 * next_probe[number] + 1) * c->population)
            continue;
        probe *p = &c->probes[next_probe[number]++];
        p->centre = legs[i].origin;
        for (int k = 0; k < NEIGHBOURS; k++)
            p->nearest[k] = INFINITY;
    }
}

static void insert_rising(float *list, int last, float value)
{
    for (; last > 0 && list[last - 1] > value; last--)
        list[last] = list[last - 1];
    list[last] = value;
}

static void measure_spacing(census *c, vec centre)
{
    for (probe *p = c->probes; p < c->probes + PROBES; p++) {
        float distance = vec_magnitude(vec_subtract(centre, p->centre));
        if (UNLIKELY(distance < p->nearest[NEIGHBOURS - 1]))
            insert_rising(p->nearest, NEIGHBOURS - 1, distance);
    }
}

static tier list_tier(float largest_reach)
{
    return (tier){.largest_reach = largest_reach, .overhang = INFINITY, .extent = bounds_empty()};
}

static tier fit_tier(const census *c)
{
    // A reach wavers with its body's speed and place, and should not change tier for that.
    tier t = list_tier(1.2f * c->largest_reach);
    if (c->population < NEIGHBOURS)
        return t;

    float spacings[PROBES];
    for (int k = 0; k < PROBES; k++)
        insert_rising(spacings, k, c->probes[k].nearest[NEIGHBOURS - 1]);
    float cell = max_float(max_float(spacings[PROBES / 2], 4 * c->largest_reach), FLT_MIN);
    t.cell = cell;
    t.inverse_cell = 1 / t.cell;
    t.overhang = max_float(cell / 4, 1.5f * c->largest_reach);
    while (t.bucket_mask + 1 < c->population / 2)
        t.bucket_mask = 2 * t.bucket_mask + 1;
    return t;
}

void index_tune(body_index *index, const leg *legs, size_t count)
{
    uint8_t tier_of[SIZE_CLASSES];
    census censuses[MAX_TIERS] = {{0}};
    uint32_t sized_tiers = group_classes(legs, count, tier_of);
    place_probes(censuses, tier_of, legs, count);
    for (size_t i = 0; i < count; i++)
        measure_spacing(&censuses[tier_of[size_class(&legs[i])]], legs[i].origin);

    index->tier_count = sized_tiers + 1;
    uint32_t buckets = 0, fullest = 0;
    for (uint32_t number = 0; number < index->tier_count; number++) {
        tier *t = &index->tiers[number];
        *t = number < sized_tiers ? fit_tier(&censuses[number]) : list_tier(INFINITY);
        t->first_bucket = buckets;
        buckets += t->bucket_mask + 1;
        if (censuses[number].population > censuses[fullest].population)
            fullest = number;
    }
    index->crowd_stride = 2 * index->tiers[fullest].overhang;

    memset(index->buckets.items, 0, buckets * sizeof(bucket));
    index->buckets.count = buckets;
    index->free_bucket = 0;
    index->homes.count = 0;
    index->zoning.zone_mask = 0;
    for (size_t filed = 1; filed <= count; filed++)
        index_append(index, legs, filed);
    index->tuned_for = count;
    index->refiled = 0;
    index->is_in_order = false;
}

bool index_needs_tuning(const body_index *index)
{
    // Tuning costs about as much as refiling each body once or twice.
    size_t count = index->homes.count;
    if (!index->is_in_order)
        return count > 0;
    bool crowded_list = false;
    for (const tier *t = index->tiers; t < index->tiers + index->tier_count; t++)
        crowded_list |= t->population > 4 * (size_t)t->bucket_mask + 2 * NEIGHBOURS;
    return crowded_list || index->refiled > 8 * count + 64 || count < index->tuned_for / 4;
}

/// The side of a block that would hold about `count` of a tier's bodies.
static double side_for(const tier *t, size_t count)
{
    // A typical body's NEIGHBOURS fill a block that is two cells wide.
    for (size_t cells = 2;; cells += 2) {
        size_t held = NEIGHBOURS;
        FOR_EACH_AXIS (k)
            held *= cells / 2;
        if (held >= count)
            return t->cell * (double)cells;
    }
}

uint32_t index_zone_count(size_t count, size_t each)
{
    uint32_t zones = 1;
    while (count > each && zones <= UINT16_MAX && zones * each < ZONES_PER_BLOCK * count)
        zones *= 2;
    return zones;
}

void index_zone(body_index *index, size_t each)
{
    if (index->homes.count <= each)
        return;
    const tier *fullest = index->tiers;
    for (const tier *t = index->tiers; t < index->tiers + index->tier_count; t++)
        fullest = t->population > fullest->population ? t : fullest;
    zoning z = {.corner = fullest->extent.min,
                .zone_mask = index_zone_count(index->homes.count, each) - 1};
    double side = side_for(fullest, each);
    uint32_t stride = 1;
    FOR_EACH_AXIS (k) {
        double length = (double)AXES(fullest->extent.max)[k] - AXES(fullest->extent.min)[k];
        uint32_t blocks = (uint32_t)min_double(max_double(length / side + 0.5, 1), 0x1p30);
        AXES(z.scale)[k] = (float)min_double(blocks / length, FLT_MAX);
        z.strides[k] = stride;
        stride *= blocks;
    }
    for (size_t member = 0; member < index->homes.count; member++)
        index->zones.items[member] = zone_at(&z, index->homes.items[member].box.min);
    index->zoning = z;
}

float index_widest_range(const body_index *index)
{
    double widest = 0;
    for (const tier *t = index->tiers; t < index->tiers + index->tier_count; t++) {
        if (t->population == 0)
            continue;
        float farthest = max_float(vec_magnitude(t->extent.min), vec_magnitude(t->extent.max));
        widest = max_double(widest, t->cell + 2.0 * t->overhang * (1 + index->leeway) +
                                        8 * FLT_EPSILON * farthest);
    }
    return (float)widest;
}
