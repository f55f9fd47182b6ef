#include "world/relax.h"

#include "world/leg_lanes.h"

// Each contact is a spring and damper. The frequency is in radians a mini-step: stiffer springs
// sink less under load, until the pile begins to ring.
static const float frequency = 1.5f, damping_ratio = 10;

enum { SHIFT = DIM, MOTION_FLOATS = 2 * DIM };

/// The constraints from `first` on, one to a lane, and the motions of their members.
typedef struct {
    const constraint_table *table;
    size_t first;
    lanes a[MOTION_FLOATS], b[MOTION_FLOATS], normal[DIM];
} bundle;

ALWAYS_INLINE float *column_at(const bundle *c, size_t column)
{
    return c->table->columns + column * c->table->stride + c->first;
}

ALWAYS_INLINE lanes column_of(const bundle *c, size_t column)
{
    return lanes_load(column_at(c, column));
}

ALWAYS_INLINE void load_motions(const member_motion *motions, const uint32_t *members, lanes *out)
{
    const float *from[LANES];
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        from[lane] = (const float *)&motions[members[lane]];
    lanes_load_quads(from, MOTION_FLOATS - 4, out + MOTION_FLOATS - 4);
    lanes_load_quads(from, 0, out);
}

ALWAYS_INLINE void store_velocities(member_motion *motions, const uint32_t *members,
                                    const lanes *velocity)
{
    uint32_t pairs[2 * LANES];
    float depths[LANES];
    ints_store_pairs(pairs, lanes_as_bits(velocity[0]), lanes_as_bits(velocity[1]));
    lanes_store(depths, velocity[DIM - 1]);
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t member = members[lane];
        if (member == 0)
            continue;
        memcpy(&motions[member].velocity, pairs + 2 * lane, 2 * sizeof(float));
        if (DIM > 2)
            AXES(motions[member].velocity)[DIM - 1] = depths[lane];
    }
}

/// Returns the change to the impulse along the normal.
ALWAYS_INLINE lanes press(const bundle *c, const lanes *relative, bool is_soft)
{
    const float stiffness = frequency * (2 * damping_ratio + frequency);
    const float push_part = frequency / (2 * damping_ratio + frequency);
    const lanes zero = lanes_splat(0);
    lanes gap = lanes_add(column_of(c, COLUMN_GAP), dot(relative + SHIFT, c->normal));
    lanes allowed = scaled(gap, c->table->rate), push = zero;
    if (is_soft)
        push = scaled(lanes_max(scaled(allowed, push_part),
                                lanes_subtract(zero, column_of(c, COLUMN_PUSH_SPEED))),
                      c->table->spring);
    lanes before = column_of(c, COLUMN_KICK);
    lanes kick =
        lanes_subtract(before, lanes_add(dot(relative, c->normal), lanes_max(allowed, push)));
    if (is_soft)
        kick = lanes_select(
            mask_and(lanes_less(zero, column_of(c, COLUMN_B_SHARE)), lanes_less_equal(gap, zero)),
            scaled(kick, stiffness / (1 + stiffness)), kick);
    kick = lanes_max(kick, zero);
    lanes_store(column_at(c, COLUMN_KICK), kick);
    lanes_store(column_at(c, COLUMN_HARDEST_KICK),
                lanes_max(kick, column_of(c, COLUMN_HARDEST_KICK)));
    return lanes_subtract(kick, before);
}

/// Coulomb friction: as much drag as stops the slip, up to a part of the load. Turns `drag`, which
/// is what it was, into the change.
ALWAYS_INLINE void resist_slipping(const bundle *c, const lanes *relative, lanes *drag)
{
    lanes parting = dot(relative, c->normal), wanted[DIM];
    FOR_EACH_AXIS (k)
        wanted[k] = lanes_subtract(
            drag[k], lanes_subtract(relative[k], lanes_multiply(c->normal[k], parting)));
    lanes strength = lanes_sqrt(dot(wanted, wanted));
    lanes most = lanes_multiply(column_of(c, COLUMN_FRICTION), column_of(c, COLUMN_KICK));
    lanes part =
        lanes_min(lanes_divide(most, lanes_max(strength, lanes_splat(FLT_MIN))), lanes_splat(1));
    FOR_EACH_AXIS (k) {
        lanes granted = lanes_multiply(wanted[k], part);
        lanes_store(column_at(c, COLUMN_DRAG + (size_t)k), granted);
        drag[k] = lanes_subtract(granted, drag[k]);
    }
}

ALWAYS_INLINE void relax_bundle(bundle *c, pass_kind pass)
{
    lanes relative[MOTION_FLOATS], change[DIM];
    UNROLL
    for (int k = 0; k < MOTION_FLOATS; k++)
        relative[k] = lanes_subtract(c->a[k], c->b[k]);
    lanes kick =
        pass == PASS_REPEAT ? column_of(c, COLUMN_KICK) : press(c, relative, pass == PASS_SOFT);
    FOR_EACH_AXIS (k)
        change[k] = lanes_multiply(c->normal[k], kick);

    // Even the sign of a smooth contact's zero must owe nothing to the lanes beside it.
    lane_mask is_rough = lanes_less(lanes_splat(0), column_of(c, COLUMN_FRICTION));
    if (mask_bits(is_rough) != 0) {
        lanes drag[DIM];
        FOR_EACH_AXIS (k)
            drag[k] = column_of(c, COLUMN_DRAG + (size_t)k);
        if (pass != PASS_REPEAT)
            resist_slipping(c, relative, drag);
        FOR_EACH_AXIS (k)
            change[k] = lanes_select(is_rough, lanes_add(change[k], drag[k]), change[k]);
    }
    FOR_EACH_AXIS (k) {
        c->a[k] = lanes_add(c->a[k], lanes_multiply(change[k], column_of(c, COLUMN_A_SHARE)));
        c->b[k] = lanes_subtract(c->b[k], lanes_multiply(change[k], column_of(c, COLUMN_B_SHARE)));
    }
}

ALWAYS_INLINE size_t relax(const constraint_table *given, size_t first, size_t end, pass_kind pass)
{
    const constraint_table table = *given; // No store can alias a copy.
    for (; end - first >= LANES; first += LANES) {
        bundle c = {.table = &table, .first = first};
        load_motions(table.motions, table.a + first, c.a);
        load_motions(table.motions, table.b + first, c.b);
        FOR_EACH_AXIS (k)
            c.normal[k] = column_of(&c, COLUMN_NORMAL + (size_t)k);
        relax_bundle(&c, pass);
        store_velocities(table.motions, table.a + first, c.a);
        store_velocities(table.motions, table.b + first, c.b);
    }
    return first;
}

static size_t repeat(const constraint_table *table, size_t first, size_t end)
{
    return relax(table, first, end, PASS_REPEAT);
}

static size_t relax_softly(const constraint_table *table, size_t first, size_t end)
{
    return relax(table, first, end, PASS_SOFT);
}

static size_t relax_rigidly(const constraint_table *table, size_t first, size_t end)
{
    return relax(table, first, end, PASS_RIGID);
}

const relax_kernels KERNELS(relax_kernels) = {{repeat, relax_softly, relax_rigidly}};
