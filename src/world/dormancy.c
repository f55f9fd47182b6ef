// Keeps the dormant bodies at the end of the moving set, and moves bodies in and out of that part.
#include "base/sort.h"
#include "world/step.h"

static void swap_numbers(world *w, uint32_t one, uint32_t other)
{
    if (one == other)
        return;
    set_swap(&w->moving, one, other);
    w->slots.items[slot_of(w->moving.bodies.items[one].id)].number = one;
    w->slots.items[slot_of(w->moving.bodies.items[other].id)].number = other;
}

/// What a sleeper's leg and track are, however it came to be one.
static void lay_to_rest(world *w, uint32_t number)
{
    leg *l = &w->moving.legs.items[number];
    track *t = &w->moving.tracks.items[number];
    set_teleport(&w->moving, number, l->origin);
    reset_track(t);
    t->settled = pull_on(w, &w->moving.bodies.items[number]) > 0;
    bounds others = w->moving.dormant > 0 ? w->sleep.extent : bounds_empty();
    w->sleep.extent = bounds_union(others, bounds_at_origin(l));
    w->moving.dormant++;
}

void make_dormant(world *w, uint32_t number)
{
    w->moving.legs.items[number].velocity = vec_splat(0);
    carry_riders(w, (body_ref){ROLE_MOVING, number});
    lay_to_rest(w, number);
    swap_numbers(w, number, set_active(&w->moving));
}

void admit_newcomer(world *w)
{
    swap_numbers(w, set_active(&w->moving) - 1, set_count(&w->moving) - 1);
}

void release_leaver(world *w, carom_body id)
{
    uint32_t number = ref_of(w, id).number, active = set_active(&w->moving);
    if (number >= active)
        w->moving.dormant--;
    else if (w->moving.dormant > 0)
        swap_numbers(w, number, active - 1);
    if (slot_of(id) < w->sleep.reposes.count) {
        w->sleep.owned_forces -= repose_of(w, id)->force_count;
        *repose_of(w, id) = (repose){.state = AWAKE};
    }
}

void gather_sleepers(world *w)
{
    for (uint32_t number = 0, placed = 0; placed < set_active(&w->moving); number++)
        if (wakefulness_of(w, w->moving.bodies.items[number].id) == AWAKE)
            swap_numbers(w, placed++, number);
}

bool restore_sleepers(world *w)
{
    dormitory *all = &w->sleep;
    for (uint32_t number = 0; number < set_count(&w->moving); number++) {
        carom_body id = w->moving.bodies.items[number].id;
        wakefulness state = wakefulness_of(w, id);
        if (state == AWAKE)
            continue;
        lay_to_rest(w, number);
        all->owned_forces += repose_of(w, id)->force_count;
        w->stats.sleeping_bodies += state == ASLEEP;
        if (state == STIRRED && !array_push(&w->heap, &all->stirred, id))
            return false;
    }
    gather_sleepers(w);
    disturb_within(w, all->extent);
    return array_reserve(&w->heap, &all->stirred, w->moving.dormant);
}

/// Returns how many forces those that are left have.
static size_t drop_stale_stirred(world *w)
{
    dormitory *all = &w->sleep;
    size_t kept = 0, forces = 0;
    for (size_t k = 0; k < all->stirred.count; k++) {
        carom_body id = all->stirred.items[k];
        if (find_slot(w, id) != NULL && wakefulness_of(w, id) == STIRRED) {
            all->stirred.items[kept++] = id;
            forces += repose_of(w, id)->force_count;
        }
    }
    all->stirred.count = kept;
    return forces;
}

/// Merges from the back. The stirred bodies are in order of id, and there is room.
static void give_back_forces(world *w, size_t count)
{
    dormitory *all = &w->sleep;
    warm_start *list = w->warm_starts.items;
    size_t unmoved = w->warm_starts.count, place = unmoved + count;
    for (size_t k = all->stirred.count; k-- > 0;) {
        carom_body id = all->stirred.items[k];
        repose *r = repose_of(w, id);
        while (unmoved > 0 && list[unmoved - 1].a > id)
            list[--place] = list[--unmoved];
        while (r->force_count > 0)
            list[--place] = all->forces.items[r->first_force + --r->force_count];
    }
    w->warm_starts.count += count;
    all->owned_forces -= count;
}

void readmit_stirred(world *w)
{
    dormitory *all = &w->sleep;
    if (all->stirred.count == 0)
        return;
    size_t forces = drop_stale_stirred(w);
    if (!allocated(w, reserve_words(w, all->stirred.count) &&
                          array_reserve(&w->heap, &w->warm_starts, w->warm_starts.count + forces)))
        return;
    sort_by_high_half(all->stirred.items, w->spare_words.items, all->stirred.count);
    give_back_forces(w, forces);

    // Taken by rising number, an island that is stored together stays in its order.
    for (size_t k = 0; k < all->stirred.count; k++) {
        carom_body id = all->stirred.items[k];
        repose *r = repose_of(w, id);
        *r = (repose){.anchor = r->anchor,
                      .calm_time = r->calm_time,
                      .is_doubted = r->is_doubted,
                      .survey = r->survey != 0 ? all->surveys : 0};
        w->words.items[k] = sort_word(ref_of(w, id).number, 0);
    }
    sort_by_high_half(w->words.items, w->spare_words.items, all->stirred.count);
    for (size_t k = 0; k < all->stirred.count; k++, w->moving.dormant--)
        swap_numbers(w, set_active(&w->moving), (uint32_t)(w->words.items[k] >> 32));
    all->stirred.count = 0;
    take_census(w);
}
