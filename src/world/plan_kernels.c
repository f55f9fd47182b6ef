#include "world/plan.h"

#include "world/leg_lanes.h"

/// Reads four floats from each of LANES records in a row.
ALWAYS_INLINE void load_fields(const void *first_field, size_t record_size, lanes out[4])
{
    const float *from[LANES];
    UNROLL
    for (size_t k = 0; k < LANES; k++)
        from[k] = (const float *)((const char *)first_field + k * record_size);
    lanes_load_quads(from, 0, out);
}

/// As `is_clear`.
ALWAYS_INLINE lane_mask are_clear(const track *tracks, const lanes *points, lanes reach)
{
    _Static_assert(offsetof(track, clearance) == sizeof(vec), "a track begins with these");
    lanes cached[4];
    load_fields(tracks, sizeof *tracks, cached);
    FOR_EACH_AXIS (k)
        cached[k] = lanes_subtract(cached[k], points[k]);
    lanes room = lanes_max(lanes_subtract(cached[DIM], reach), lanes_splat(0));
    return lanes_less(dot(cached, cached), lanes_multiply(room, room));
}

ALWAYS_INLINE lane_mask are_home(const home *homes, const lanes *low, const lanes *high)
{
    lanes box[2 * DIM];
    load_fields(AXES(homes->box.min) + 2 * DIM - 4, sizeof *homes, box + 2 * DIM - 4);
    load_fields(homes, sizeof *homes, box);
    lane_mask inside = lanes_less_equal(box[0], low[0]);
    FOR_EACH_AXIS (k)
        inside = mask_and(inside, mask_and(lanes_less_equal(box[k], low[k]),
                                           lanes_less_equal(high[k], box[DIM + k])));
    return inside;
}

typedef struct {
    float velocity[DIM][LANES], low[DIM][LANES], high[DIM][LANES], reach[LANES];
} planned;

ALWAYS_INLINE plan_marks plan_lanes(const body_set *set, uint32_t first, const plan_terms *terms,
                                    planned *out)
{
    enum {
        EXTENT,
        RESTITUTION = (offsetof(body, restitution) - offsetof(body, extent)) / sizeof(float)
    };
    lanes field[LEG_FLOATS], traits[4], magnitude = lanes_splat(0);
    load_fields(&set->legs.items[first], sizeof(leg), field);
    load_fields((const float *)&set->legs.items[first] + 4, sizeof(leg), field + 4);
    load_fields(&set->bodies.items[first].extent, sizeof(body), traits);
    lanes *origin = field + ORIGIN, *velocity = field + VELOCITY;
    FOR_EACH_AXIS (k) {
        velocity[k] = lanes_add(velocity[k], lanes_splat(AXES(terms->fall)[k]));
        magnitude = lanes_max(magnitude, lanes_abs(origin[k]));
    }
    lanes speed = lanes_add(lanes_sqrt(dot(velocity, velocity)), lanes_splat(underflowing_speed));
    lanes flight = scaled(speed, terms->duration), extent = lanes_add(magnitude, traits[EXTENT]);
    lanes margin = lanes_add(scaled(traits[EXTENT], terms->margin_per_extent),
                             lanes_splat(terms->least_margin));
    margin = lanes_select(lanes_less(traits[RESTITUTION], lanes_splat(1)), margin, lanes_splat(0));
    lanes rounding = lanes_add(scaled(lanes_add(extent, flight), reach_in_grains * FLT_EPSILON),
                               scaled(flight, reach_in_flights));
    lanes reach = lanes_add(lanes_add(traits[EXTENT], margin), rounding), low[DIM], high[DIM];
    lanes_store(out->reach, reach);
    FOR_EACH_AXIS (k) {
        lanes end = lanes_add(origin[k], scaled(velocity[k], terms->duration));
        low[k] = lanes_subtract(lanes_min(origin[k], end), reach);
        high[k] = lanes_add(lanes_max(origin[k], end), reach);
        lanes_store(out->velocity[k], velocity[k]);
        lanes_store(out->low[k], lanes_subtract(low[k], margin));
        lanes_store(out->high[k], lanes_add(high[k], margin));
    }
    lane_mask plain =
        mask_and(lanes_less(flight, extent),
                 lanes_less(lanes_add(extent, speed), lanes_splat(CAROM_MAX_MAGNITUDE)));
    plain = mask_and(plain, are_clear(&set->tracks.items[first], origin, lanes_add(reach, flight)));
    uint32_t at_home = mask_bits(are_home(&set->index.homes.items[first], low, high));
    return (plan_marks){~mask_bits(plain) & lanes_first(LANES), mask_bits(plain) & ~at_home};
}

static plan_marks plan(body_set *set, uint32_t first, const plan_terms *terms, bounds *boxes)
{
    plan_marks all = {0};
    for (uint32_t done = 0; done < MAX_LANES; done += LANES) {
        planned p;
        plan_marks marks = plan_lanes(set, first + done, terms, &p);
        all.eventful |= marks.eventful << done;
        all.roaming |= marks.roaming << done;
        leg *legs = &set->legs.items[first + done];
        track *tracks = &set->tracks.items[first + done];
        bounds *box = &boxes[first + done];
        UNROLL
        for (int lane = 0; lane < LANES; lane++) {
            FOR_EACH_AXIS (k) {
                AXES(legs[lane].velocity)[k] = p.velocity[k][lane];
                AXES(box[lane].min)[k] = p.low[k][lane];
                AXES(box[lane].max)[k] = p.high[k][lane];
            }
            legs[lane].reach = p.reach[lane];
            reset_track(&tracks[lane]);
        }
    }
    return all;
}

const plan_kernels KERNELS(plan_kernels) = {plan};
