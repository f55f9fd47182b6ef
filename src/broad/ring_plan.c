// Sizes a ring from a sample of its boxes.
#include "broad/ring.h"

// Narrower strips copy more boxes; wider ones test more pairs that are far apart.
static const float strip_width_in_edges = DIM == 2 ? 5.5f : 4, narrowest_strip_in_edges = 2;

// Narrower buckets sort more exactly, and leave more of the ring empty.
static const float bucket_width_in_edges = 0.35f;

// The numbers of neighbours in a cell, one edge long, that is usual and that is too many.
static const float usual_crowd = 8, excessive_crowd = 32;

// So few collisions in a sample come by chance, and are not believed.
static const float chance_collisions = 3;

// Rods that lie different ways are costly to probe with, but past some crowd they are split anyway.
static const float most_strips_feared = 64;

// A box is of another size altogether if an edge is this many times longer or shorter than usual.
static const float odd_size = 8;

// Up to this size, reading boxes where they are costs less than copying them into their chunks.
enum { CACHED_BYTES = 4 << 20 };

// A sample of about the root of the count is just enough to see a crowd as collisions.
enum { MIN_SAMPLE = 24, MAX_SAMPLE = 1024, TRIMMED_PART = 16 };

typedef struct {
    const bounds *boxes[MAX_SAMPLE];
    uint32_t count;
} sample;

static void take_sample(box_list list, sample *s)
{
    s->count = (uint32_t)min_size(
        min_size(max_size((size_t)sqrtf((float)list.count), MIN_SAMPLE), MAX_SAMPLE), list.count);
    uint32_t stride = list.count / s->count;
    for (uint32_t k = 0; k < s->count; k++) {
        uint32_t jitter = (uint32_t)((scramble(k + 1) >> 32) * stride >> 32);
        s->boxes[k] = &list.boxes[list_id(list, k * stride + jitter)];
        prefetch(s->boxes[k]);
    }
}

/// The greatest value once the top few have been set aside.
static float trimmed_greatest(const float *values, uint32_t count)
{
    float top[MAX_SAMPLE / TRIMMED_PART + 1];
    uint32_t last = count / TRIMMED_PART;
    for (uint32_t k = 0; k <= last; k++)
        top[k] = -INFINITY;
    for (uint32_t k = 0; k < count; k++) {
        if (values[k] <= top[last])
            continue;
        uint32_t hole = last;
        for (; hole > 0 && top[hole - 1] < values[k]; hole--)
            top[hole] = top[hole - 1];
        top[hole] = values[k];
    }
    return top[last];
}

/// The root mean square edge without its outliers. Points get a size that floats can tell apart.
static float usual_edge(const sample *s, int axis)
{
    float edges[MAX_SAMPLE], nearness[MAX_SAMPLE];
    for (uint32_t k = 0; k < s->count; k++) {
        edges[k] = edge_of(s->boxes[k], axis);
        nearness[k] = -fabsf(AXES(s->boxes[k]->min)[axis]);
    }
    double longest = odd_size * (double)trimmed_greatest(edges, s->count), sum = 0, kept = 0;
    for (uint32_t k = 0; k < s->count; k++) {
        sum += edges[k] <= longest ? (double)edges[k] * edges[k] : 0;
        kept += edges[k] <= longest;
    }
    float finest = max_float(-0x1p-22f * trimmed_greatest(nearness, s->count), 1e-30f);
    return max_float((float)sqrt(sum / kept), finest);
}

static void set_cells(ring_plan *plan, const float *edges, float bucket_width, float strip_width)
{
    FOR_EACH_AXIS (k) {
        bool endless = edges[k] > 1e36f;
        plan->scale[k] = endless ? 1 : 1 / (edges[k] * (k == 0 ? bucket_width : strip_width));
        plan->limit[k] = endless ? 0 : (float)FARTHEST_CELL;
    }
}

typedef struct {
    float collisions;
    float small[DIM]; ///< Collisions that are due to boxes which are small on each axis.
} crowding;

/// Boxes that start out of the plan's range get a hash of their own.
static uint32_t cell_hash(const ring_plan *plan, const bounds *box, uint32_t number)
{
    uint64_t hash = 0;
    bool in_range = true;
    FOR_EACH_AXIS (k) {
        int32_t cell = cell_on_axis(plan, k, AXES(box->min)[k]);
        in_range &= cell >= -FARTHEST_CELL / 2 && cell < FARTHEST_CELL / 2;
        hash = (hash + (uint32_t)cell) * 0x9E3779B97F4A7C15u;
    }
    return (uint32_t)((in_range ? hash : scramble(number)) >> 32);
}

static crowding measure_crowding(const sample *s, const float *edges)
{
    ring_plan plan;
    set_cells(&plan, edges, 1, strip_width_in_edges);
    enum { SLOTS_PER_BOX = 4 };
    uint16_t latest[SLOTS_PER_BOX * MAX_SAMPLE]; // One more than the last box in a cell, or 0.
    uint32_t hashes[MAX_SAMPLE], earlier[MAX_SAMPLE], slots = SLOTS_PER_BOX * s->count;
    memset(latest, 0, slots * sizeof *latest);
    for (uint32_t k = 0; k < s->count; k++)
        hashes[k] = cell_hash(&plan, s->boxes[k], k);

    crowding c = {0};
    for (uint32_t k = 0; k < s->count; k++) {
        uint32_t slot = (uint32_t)((uint64_t)hashes[k] * slots >> 32);
        while (latest[slot] != 0 && hashes[latest[slot] - 1] != hashes[k])
            slot = slot + 1 < slots ? slot + 1 : 0;
        earlier[k] = latest[slot] != 0 ? earlier[latest[slot] - 1] + 1 : 0;
        latest[slot] = (uint16_t)(k + 1);
        c.collisions += (float)earlier[k];
        for (int axis = 0; axis < DIM && earlier[k] > 0; axis++)
            if (edge_of(s->boxes[k], axis) < edges[axis] / odd_size)
                c.small[axis] += (float)earlier[k];
    }
    return c;
}

/// About how many strips of the larger boxes' ring each small box would have to probe.
static float strips_to_probe(const sample *s, int axis, float small_edge)
{
    double sums[2][DIM] = {{0}}, counts[2] = {0}, strips = 1;
    for (uint32_t k = 0; k < s->count; k++) {
        bool small = edge_of(s->boxes[k], axis) < small_edge;
        counts[small]++;
        FOR_EACH_AXIS (across)
            sums[small][across] += edge_of(s->boxes[k], across);
    }
    for (int across = 1; across < DIM; across++)
        strips += sums[1][across] * counts[0] /
                  (sums[0][across] * counts[1] * strip_width_in_edges + DBL_MIN);
    return (float)min_double(strips, most_strips_feared);
}

/// About how many cells the sample's spread covers, if edges were `growth` times as long.
static double cells_covered(const float *spreads, const float *edges, float growth)
{
    double cells = 1;
    FOR_EACH_AXIS (k)
        cells *= max_double(
            spreads[k] / ((double)edges[k] * growth * (k > 0 ? strip_width_in_edges : 1)), 1);
    return cells;
}

/// Grows the edges until there is a cell for each box, then backs off for as long as boxes cluster.
static void widen_to_spacing(const sample *s, uint32_t count, float *edges)
{
    float spreads[DIM], wide[DIM], growth = 1;
    FOR_EACH_AXIS (k) {
        float places[2][MAX_SAMPLE];
        for (uint32_t m = 0; m < s->count; m++)
            places[1][m] = -(places[0][m] = AXES(s->boxes[m]->min)[k]);
        spreads[k] = min_float(
            trimmed_greatest(places[0], s->count) + trimmed_greatest(places[1], s->count), FLT_MAX);
    }
    while (growth < 1e30f && cells_covered(spreads, edges, 2 * growth) > count)
        growth *= 2;
    while (growth > 2) {
        FOR_EACH_AXIS (k)
            wide[k] = edges[k] * growth;
        if (measure_crowding(s, wide).collisions <= chance_collisions) {
            memcpy(edges, wide, sizeof wide);
            return;
        }
        growth /= 4;
    }
}

ring_proposal propose_ring(box_list list, bool probed)
{
    sample s;
    take_sample(list, &s);
    float edges[DIM];
    FOR_EACH_AXIS (k)
        edges[k] = usual_edge(&s, k);

    crowding c = measure_crowding(&s, edges);
    float crowd = max_float(c.collisions - chance_collisions, 0) * 2 * (float)list.count /
                  (float)(s.count * s.count);
    ring_proposal proposal = {.plan = flat_plan()};
    FOR_EACH_AXIS (k)
        proposal.axis = c.small[k] > c.small[proposal.axis] ? k : proposal.axis;
    float small_edge = edges[proposal.axis] / odd_size;
    if (crowd > excessive_crowd && c.small[proposal.axis] > c.collisions / 3 &&
        crowd > excessive_crowd * strips_to_probe(&s, proposal.axis, small_edge))
        proposal.small_edge = small_edge;

    float narrowing = sqrtf(max_float(crowd / usual_crowd, 1));
    float strip_width = max_float(strip_width_in_edges / narrowing, narrowest_strip_in_edges);
    ring_plan *plan = &proposal.plan;
    memcpy(plan->usual_edge, edges, sizeof edges);
    if (probed && crowd == 0)
        widen_to_spacing(&s, list.count, edges);
    set_cells(plan, edges, bucket_width_in_edges, strip_width);
    for (int k = 1; k < DIM; k++)
        plan->pieces_per_box *= 1 + 1 / strip_width;

    // About one bucket for each piece: fewer lay more strips over each other.
    while (1.2f * (float)(1u << plan->ring_bits) < plan->pieces_per_box * (float)list.count)
        plan->ring_bits++;
    plan->copies_boxes = list.count * sizeof(bounds) > CACHED_BYTES;
    plan->chunk_bits = (uint32_t)min_size(plan->ring_bits, MAX_CHUNK_BITS);
    return proposal;
}

int widen_plan(ring_plan *plan, const ring_plan *probing)
{
    ring_plan wider;
    set_cells(&wider, probing->usual_edge, 1, 1);
    int widened = -1;
    FOR_EACH_AXIS (k) {
        float cells = probing->usual_edge[k] * plan->scale[k];
        if (plan->limit[k] > 0 && cells > (float)(k == 0 ? MAX_SPAN : MAX_STRIPS)) {
            plan->scale[k] = wider.scale[k];
            plan->limit[k] = wider.limit[k];
            widened = k;
        }
    }
    return widened;
}
