#include "world/sift.h"

#include "world/leg_lanes.h"

ALWAYS_INLINE leg_lanes splat_leg(const leg *one)
{
    leg_lanes l;
    UNROLL
    for (int k = 0; k <= REACH; k++)
        l.field[k] = lanes_splat(((const float *)one)[k]);
    return l;
}

ALWAYS_INLINE lane_mask come_within_reach(const lanes *a, const lanes *b, lanes end)
{
    lanes now = lanes_max(a[START], b[START]);
    lanes a_age = lanes_subtract(now, a[START]), b_age = lanes_subtract(now, b[START]);
    lanes offset[DIM], drift[DIM];
    FOR_EACH_AXIS (k) {
        lanes moved = lanes_subtract(lanes_multiply(a[VELOCITY + k], a_age),
                                     lanes_multiply(b[VELOCITY + k], b_age));
        offset[k] = lanes_add(lanes_subtract(a[ORIGIN + k], b[ORIGIN + k]), moved);
        drift[k] = lanes_subtract(b[VELOCITY + k], a[VELOCITY + k]);
    }
    lanes closing = dot(offset, drift), drift_squared = dot(drift, drift);
    lanes nearest_at = lanes_max(lanes_divide(closing, drift_squared), lanes_splat(0));
    nearest_at = lanes_min(nearest_at, lanes_subtract(end, now));
    FOR_EACH_AXIS (k)
        offset[k] = lanes_subtract(offset[k], lanes_multiply(drift[k], nearest_at));

    lanes reach = lanes_add(a[REACH], b[REACH]);
    return lanes_less_equal(dot(offset, offset), lanes_multiply(reach, reach));
}

// Survivors are noted as bits, a word at a time, so that no load waits on where they are stored.
enum { WORD = 32 };

static size_t sift_pairs(const leg *legs, const carom_pair *pairs, size_t count, float end,
                         carom_pair *kept)
{
    size_t kept_count = 0;
    carom_pair tail[LANES] = {{0}};
    for (size_t first = 0; first < count; first += WORD) {
        uint32_t bits = 0;
        for (size_t i = first; i < min_size(first + WORD, count); i += LANES) {
            const carom_pair *batch = pairs + i;
            if (UNLIKELY(count - i < LANES))
                batch = memcpy(tail, batch, (count - i) * sizeof *batch);
            for (size_t k = i + WORD; k < min_size(i + WORD + LANES, count); k++) {
                prefetch(&legs[pairs[k].a]);
                prefetch(&legs[pairs[k].b]);
            }
            leg_lanes a = load_legs(legs, &batch->a, 2), b = load_legs(legs, &batch->b, 2);
            lane_mask near = come_within_reach(a.field, b.field, lanes_splat(end));
            bits |= (mask_bits(near) & lanes_first(count - i)) << (i - first);
        }
        for (; bits != 0; bits &= bits - 1)
            kept[kept_count++] = pairs[first + lowest_bit(bits)];
    }
    return kept_count;
}

ALWAYS_INLINE size_t sift_for(const leg *legs, const uint32_t *selves, size_t self_count,
                              uint32_t *others, size_t count, float end, carom_pair *kept)
{
    ints_store(others + count, ints_splat(selves[0]));
    size_t kept_count = 0, step = WORD / self_count;
    for (size_t first = 0; first < count; first += step) {
        uint32_t bits = 0;
        for (size_t i = first; i < min_size(first + step, count); i += LANES) {
            leg_lanes neighbours = load_legs(legs, others + i, 1);
            uint32_t strangers = lanes_first(count - i);
            UNROLL
            for (size_t k = 0; k < self_count; k++)
                strangers &= ~mask_bits(ints_equal(ints_load(others + i), ints_splat(selves[k])));
            UNROLL
            for (size_t k = 0; k < self_count; k++) {
                leg_lanes own = splat_leg(&legs[selves[k]]);
                lane_mask near = come_within_reach(own.field, neighbours.field, lanes_splat(end));
                bits |= (mask_bits(near) & strangers) << (k * step + i - first);
            }
        }
        for (; bits != 0; bits &= bits - 1)
            kept[kept_count++] = (carom_pair){selves[lowest_bit(bits) / step],
                                              others[first + lowest_bit(bits) % step]};
    }
    return kept_count;
}

static size_t sift_neighbours(const leg *legs, const uint32_t selves[2], uint32_t *others,
                              size_t count, float end, carom_pair *kept)
{
    return selves[0] == selves[1] ? sift_for(legs, selves, 1, others, count, end, kept)
                                  : sift_for(legs, selves, 2, others, count, end, kept);
}

const sift_kernels KERNELS(sift_kernels) = {sift_pairs, sift_neighbours};
