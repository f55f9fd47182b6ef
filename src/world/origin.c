// Shifting the origin.
#include "world/world.h"

static carom_status check_shift(const world *w, vec origin)
{
    TRY(check_vec(origin));
    TRY(check_vec(narrow(dvec_subtract(w->level_origin, widen(origin)))));
    for (body_role role = 0; role < ROLE_GROUND; role++)
        for (body_ref ref = {role, 0}; ref.number < set_count(set_of(w, role)); ref.number++)
            TRY(check_vec(vec_subtract(leg_at(w, ref)->origin, origin)));
    for (size_t k = 0; k < w->errands.count; k++)
        TRY(check_vec(vec_subtract(w->errands.items[k].target, origin)));
    return CAROM_OK;
}

/// A position that ends up farther from zero is rounded more coarsely, which could carry a thin
/// body across what it rests on. Each such body first takes the gap that it will need there.
/// A rehearsal moves none, and only takes the memory.
static carom_status stand_thin_bodies_off(world *w, vec origin, bool is_rehearsal)
{
    w->failure = CAROM_OK;
    for (uint32_t number = 0; number < set_count(&w->moving) && w->failure == CAROM_OK; number++) {
        const body *b = &w->moving.bodies.items[number];
        vec *place = &w->moving.legs.items[number].origin, before = *place;
        float grain = grain_at(vec_subtract(*place, origin), b->extent);
        double thickness = core_thickness(&detail_of(w, b)->core) + radius_of(w, b);
        if (thickness > gap_in_grains * grain || grain <= grain_at(*place, b->extent))
            continue;
        widen_gap(w, number, grain);
        if (is_rehearsal) {
            *place = before;
            continue;
        }
        set_teleport(&w->moving, number, *place);
        carry_riders(w, (body_ref){ROLE_MOVING, number});
    }
    count_holdings(w);
    return w->failure;
}

/// A side that is at the limit stands for no bound, and stays there.
static vec shift_sides(vec sides, vec origin)
{
    FOR_EACH_AXIS (k)
        if (fabsf(AXES(sides)[k]) < CAROM_MAX_MAGNITUDE)
            AXES(sides)[k] -= AXES(origin)[k];
    return vec_max(vec_min(sides, vec_splat(CAROM_MAX_MAGNITUDE)), vec_splat(-CAROM_MAX_MAGNITUDE));
}

carom_status NAME(world_shift_origin)(world *w, vec origin)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_shift(w, origin));
    TRY(stand_thin_bodies_off(w, origin, true));
    wake_all(w);
    TRY(stand_thin_bodies_off(w, origin, false));
    for (body_role role = 0; role < ROLE_GROUND; role++) {
        body_set *set = writable_set(w, role);
        for (uint32_t number = 0; number < set_count(set); number++)
            set_teleport(set, number, vec_subtract(set->legs.items[number].origin, origin));
    }
    for (size_t k = 0; k < w->errands.count; k++)
        w->errands.items[k].target = vec_subtract(w->errands.items[k].target, origin);
    w->level_origin = dvec_subtract(w->level_origin, widen(origin));
    w->bounds = (bounds){shift_sides(w->bounds.min, origin), shift_sides(w->bounds.max, origin)};
    w->clearances_stale = w->scenery_changed = true;
    return CAROM_OK;
}
