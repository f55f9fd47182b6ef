// Reading and writing bodies' positions and velocities between steps.
#include "world/placed.h"

static carom_status check_ids(const world *w, const carom_body *ids, size_t count,
                              const void *values)
{
    if (w == NULL || (count > 0 && (ids == NULL || values == NULL)))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++)
        if (find_slot(w, ids[k]) == NULL)
            return CAROM_ERROR_STALE_ID;
    return CAROM_OK;
}

static carom_status check_writes(const world *w, const carom_body *ids, size_t count,
                                 const vec *values)
{
    TRY(check_ids(w, ids, count, values));
    for (size_t k = 0; k < count; k++) {
        TRY(check_vec(values[k]));
        body_ref ref = ref_of(w, ids[k]);
        if (ref.role == ROLE_GHOST && detail_of(w, body_at(w, ref))->def.parent != CAROM_NO_BODY)
            return CAROM_ERROR_RIDING_BODY;
    }
    return CAROM_OK;
}

carom_status NAME(world_get_positions)(const world *w, const carom_body *ids, size_t count,
                                       vec *positions)
{
    TRY(check_ids(w, ids, count, positions));
    for (size_t k = 0; k < count; k++)
        positions[k] = leg_at(w, ref_of(w, ids[k]))->origin;
    return CAROM_OK;
}

carom_status NAME(world_get_velocities)(const world *w, const carom_body *ids, size_t count,
                                        vec *velocities)
{
    TRY(check_ids(w, ids, count, velocities));
    for (size_t k = 0; k < count; k++)
        velocities[k] = leg_at(w, ref_of(w, ids[k]))->velocity;
    return CAROM_OK;
}

carom_status NAME(world_set_positions)(world *w, const carom_body *ids, size_t count,
                                       const vec *positions)
{
    TRY(check_writes(w, ids, count, positions));
    for (size_t k = 0; k < count; k++) {
        body_ref ref = ref_of(w, ids[k]);
        disturb(w, ref);
        set_teleport(writable_set(w, ref.role), ref.number, positions[k]);
        note_change(w, ref);
        carry_riders(w, ref);
    }
    return CAROM_OK;
}

carom_status NAME(world_set_velocities)(world *w, const carom_body *ids, size_t count,
                                        const vec *velocities)
{
    TRY(check_writes(w, ids, count, velocities));
    for (size_t k = 0; k < count; k++)
        if (vec_magnitude(velocities[k]) > 0 && is_static(w, ref_of(w, ids[k])))
            return CAROM_ERROR_STATIC_BODY;
    for (size_t k = 0; k < count; k++) {
        body_ref ref = ref_of(w, ids[k]);
        leg_at(w, ref)->velocity = velocities[k];
        if (ref.role == ROLE_MOVING)
            disturb(w, ref);
        carry_riders(w, ref);
    }
    return CAROM_OK;
}

carom_status NAME(world_get_position)(const world *w, carom_body id, vec *position)
{
    return NAME(world_get_positions)(w, &id, 1, position);
}

carom_status NAME(world_get_velocity)(const world *w, carom_body id, vec *velocity)
{
    return NAME(world_get_velocities)(w, &id, 1, velocity);
}

carom_status NAME(world_set_position)(world *w, carom_body id, vec position)
{
    return NAME(world_set_positions)(w, &id, 1, &position);
}

carom_status NAME(world_set_velocity)(world *w, carom_body id, vec velocity)
{
    return NAME(world_set_velocities)(w, &id, 1, &velocity);
}

carom_status NAME(world_move_body)(world *w, carom_body id, vec target)
{
    TRY(check_writes(w, &id, 1, &target));
    if (is_static(w, ref_of(w, id)))
        return CAROM_ERROR_STATIC_BODY;
    bool added = array_push(&w->heap, &w->errands, (errand){id, target});
    if (added && ref_of(w, id).role == ROLE_MOVING)
        disturb(w, ref_of(w, id));
    count_holdings(w);
    return added ? CAROM_OK : CAROM_ERROR_OUT_OF_MEMORY;
}

carom_status NAME(world_apply_impulse)(world *w, carom_body id, vec impulse)
{
    TRY(check_ids(w, &id, 1, &impulse));
    TRY(check_vec(impulse));
    body_ref ref = ref_of(w, id);
    if (ref.role != ROLE_MOVING)
        return CAROM_OK;
    vec velocity = leg_at(w, ref)->velocity;
    return NAME(world_set_velocity)(
        w, id, vec_add_scaled(velocity, impulse, body_at(w, ref)->inverse_mass));
}
