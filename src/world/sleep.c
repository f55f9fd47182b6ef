// Puts the islands that have come to rest to sleep.
#include "world/islands.h"
#include "world/placed.h"
#include "world/step.h"

// Surveys are this many steps apart. Closer ones put bodies to sleep sooner, and cost every world
// more.
enum { SURVEY_STEPS = 8 };

static void mix_in(uint64_t *hash, uint64_t word) { *hash = scramble(*hash + word + 1); }

float list_touched(world *w, uint32_t number)
{
    const body *b = &w->moving.bodies.items[number];
    float grain = grain_at(w->moving.legs.items[number].origin, b->extent);
    find_supports(w, number, touch_in_grains * grain + parting_gap * girth_of(w, b));
    return grain;
}

footing gauge_footing(world *w, uint32_t number)
{
    float grain = list_touched(w, number);
    footing found = {.is_steady = true};
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        placed owner = place_body(w, s->obstacle.owner, 0);
        bool crushes = s->obstacle.owner.role == ROLE_DRIVEN && s->gap < -overlap_in_grains * grain;
        found.is_steady &= vec_magnitude(owner.velocity) == 0 && !crushes;
        mix_in(&found.hash, s->key);
        mix_in(&found.hash, float_bits((float)s->gap));
        mix_in(&found.hash, float_bits(s->restitution));
        mix_in(&found.hash, float_bits(owner.detail->friction));
        FOR_EACH_AXIS (axis)
            mix_in(&found.hash, float_bits((float)DAXES(s->normal)[axis]));
    }
    return found;
}

/// Links each island's bodies in order of id. `lasts` has room for a slot for each active body.
static void link_rings(world *w, const forest *f, uint32_t *lasts)
{
    memset(lasts, 0xFF, set_active(&w->moving) * sizeof *lasts);
    for (size_t k = 0; k < w->words.count; k++) {
        carom_body id = w->words.items[k];
        uint32_t number = ref_of(w, id).number, *last = &lasts[root_of(f, number)];
        repose *r = repose_of(w, id);
        r->state = ASLEEP;
        r->footing = gauge_footing(w, number).hash;
        r->next = slot_of(id);
        if (*last != CAROM_NO_INDEX) {
            r->next = w->sleep.reposes.items[*last].next;
            w->sleep.reposes.items[*last].next = slot_of(id);
        }
        *last = slot_of(id);
    }
}

static void drop_unowned_forces(world *w)
{
    warm_start_array *forces = &w->sleep.forces;
    uint32_t kept = 0;
    for (uint32_t k = 0; k < forces->count;) {
        repose *r = repose_of(w, forces->items[k].a);
        if (r->force_count == 0 || r->first_force != k) {
            k++;
            continue;
        }
        memmove(forces->items + kept, forces->items + k, r->force_count * sizeof *forces->items);
        r->first_force = kept;
        kept += r->force_count;
        k += r->force_count;
    }
    forces->count = kept;
}

static bool is_asleep(const world *w, carom_body id)
{
    return find_slot(w, id) != NULL && wakefulness_of(w, id) == ASLEEP;
}

/// Takes the new sleepers' warm starts from the solver, so that a pile wakes with its load.
static void store_forces(world *w)
{
    dormitory *all = &w->sleep;
    if (all->forces.count > 2 * all->owned_forces)
        drop_unowned_forces(w);
    size_t kept = 0;
    for (size_t k = 0; k < w->warm_starts.count; k++) {
        warm_start force = w->warm_starts.items[k];
        if (!is_asleep(w, force.a)) {
            w->warm_starts.items[kept++] = force;
            continue;
        }
        repose *r = repose_of(w, force.a);
        if (r->force_count++ == 0)
            r->first_force = (uint32_t)all->forces.count;
        all->forces.items[all->forces.count++] = force;
        all->owned_forces++;
    }
    w->warm_starts.count = kept;
}

static bool make_room_for_sleepers(world *w, size_t count)
{
    dormitory *all = &w->sleep;
    size_t forces = all->forces.count + w->warm_starts.count;
    return forces <= UINT32_MAX && array_reserve(&w->heap, &all->forces, forces) &&
           array_reserve(&w->heap, &all->stirred, all->stirred.count + w->moving.dormant + count);
}

static void put_drowsy_to_sleep(world *w, const forest *f)
{
    size_t count = w->words.count;
    if (w->failure != CAROM_OK || count == 0 || !allocated(w, make_room_for_sleepers(w, count)))
        return;
    link_rings(w, f, f->parents + set_active(&w->moving));
    store_forces(w);

    // From the last down, so that an island which is stored together stays in its order.
    for (uint32_t number = set_active(&w->moving); number-- > 0;)
        if (is_drowsy(f, number))
            make_dormant(w, number);
    w->stats.sleeping_bodies += count;
    w->scenery_changed = true; // Their touches are judged once more, and then kept.
}

void survey_rest(world *w, float duration)
{
    dormitory *all = &w->sleep;
    if (w->failure != CAROM_OK || !w->def.allow_sleep)
        return;
    all->unsurveyed_time += duration;
    // Islands are found from the warm starts, so those must be this step's.
    all->unsurveyed_steps += all->unsurveyed_steps < SURVEY_STEPS;
    if (all->unsurveyed_steps < SURVEY_STEPS || !renews_forces(w))
        return;
    all->surveys++;
    forest islands = find_drowsy_islands(w);
    put_drowsy_to_sleep(w, &islands);
    w->words.count = 0;
    all->unsurveyed_steps = 0;
    all->unsurveyed_time = 0;
}
