// Finds the islands that have come to rest, and puts them to sleep.
#include "base/sort.h"
#include "world/placed.h"
#include "world/step.h"

// Surveys are this many steps apart. Closer ones put bodies to sleep sooner, and cost every world
// more.
enum { SURVEY_STEPS = 8 };

// A calm body stays within this part of its girth of one place.
static const float calm_range = 0.02f;

// One that has weight must do so for this many times sqrt(girth / gravity). With the range, that is
// long enough to notice a slide down a slope of a quarter of a degree.
static const float calm_periods = 3;

// One that is fast enough to cross the range more often than this in that time is hasty. It may
// have just been nudged; but the solver also leaves some wedged bodies with a speed that takes them
// nowhere. So a hasty body must stay in range for that long again.
static const float calm_crossings = 4;

// In a large enough pile some body is always slipping a little, so one that waited for all would
// never sleep. An island may have one that creeps for each this many of its bodies.
enum { BODIES_PER_CREEPER = 1024 };

/// What is known of an island, as bits; and of one body, that it is not yet calm, but is slow.
enum { RESTLESS = 1, HAS_WEIGHT = 2, GROUNDED = 4, CREEPS = 8 };

/// A union-find forest over the active bodies.
typedef struct {
    uint32_t *parents;
    char *traits; ///< A root's are those of its whole island.
} forest;

static uint32_t root_of(const forest *f, uint32_t number)
{
    while (f->parents[number] != number)
        number = f->parents[number] = f->parents[f->parents[number]];
    return number;
}

static void add_traits(const forest *f, uint32_t number, int traits)
{
    char *own = &f->traits[root_of(f, number)];
    *own = (char)(*own | (traits & ~CREEPS));
}

static bool is_drowsy(const forest *f, uint32_t number)
{
    char traits = f->traits[root_of(f, number)];
    return !(traits & RESTLESS) && (!(traits & HAS_WEIGHT) || (traits & GROUNDED));
}

static bool cover_every_slot(world *w)
{
    dormitory *all = &w->sleep;
    if (!allocated(w, array_reserve(&w->heap, &all->reposes, w->slots.count)))
        return false;
    while (all->reposes.count < w->slots.count)
        all->reposes.items[all->reposes.count++] = (repose){.state = AWAKE};
    return true;
}

/// Notes how long a body has been calm, and returns its traits. One with no weight is calm only if
/// its damping would stop it within the range anyway.
static int judge_body(world *w, uint32_t number)
{
    const leg *l = &w->moving.legs.items[number];
    const body *b = &w->moving.bodies.items[number];
    const body_def *def = &detail_of(w, b)->def;
    float girth = girth_of(w, b), elapsed = w->sleep.unsurveyed_time;
    double range = calm_range * girth + overlap_in_grains * grain_at(l->origin, b->extent);
    double pull = pull_on(w, b), wait = pull > 0 ? calm_periods * sqrt(girth / pull) : 0;
    double top_speed =
        range * (pull > 0 ? calm_crossings / max_double(wait, elapsed) : def->damping);
    double speed_squared = dvec_dot(widen(l->velocity), widen(l->velocity));
    double tremor = top_speed + (pull > 0 ? resting_speed(w, girth) : 0);
    if (speed_squared > tremor * tremor || def->never_sleeps || !cover_every_slot(w))
        return RESTLESS;

    repose *r = repose_of(w, b->id);
    bool was_slow = r->survey + 1 == w->sleep.surveys && r->survey != 0;
    double drift = was_slow ? dvec_length(dvec_between(r->anchor, l->origin)) : INFINITY;
    if (drift <= range)
        r->calm_time += elapsed;
    else
        *r = (repose){.anchor = l->origin};
    r->survey = w->sleep.surveys;
    bool is_hasty = speed_squared > top_speed * top_speed;
    if (is_hasty)
        wait = 2 * wait + 3 * elapsed;
    else
        r->calm_time = min_float(r->calm_time, (float)wait + elapsed);
    if (r->calm_time > wait)
        return pull > 0 ? HAS_WEIGHT : 0;
    bool creeps = pull > 0 && !is_hasty && drift <= range + top_speed * elapsed;
    return creeps ? HAS_WEIGHT | CREEPS : RESTLESS;
}

/// CAROM_NO_INDEX for a body that has been removed or changed since it bore a force.
static uint32_t active_number(const world *w, carom_body id)
{
    const slot *s = find_slot(w, id);
    bool is_active = s != NULL && s->role == ROLE_MOVING && s->number < set_active(&w->moving);
    return is_active ? s->number : CAROM_NO_INDEX;
}

static void join_islands(const world *w, const forest *f)
{
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        f->parents[number] = number;
    for (size_t k = 0; k < w->warm_starts.count; k++) {
        const warm_start *force = &w->warm_starts.items[k];
        uint32_t a = active_number(w, force->a);
        uint32_t b = force->is_static ? a : active_number(w, force->other);
        if (a == CAROM_NO_INDEX && b == CAROM_NO_INDEX)
            continue;
        if (a == CAROM_NO_INDEX || b == CAROM_NO_INDEX) {
            add_traits(f, a == CAROM_NO_INDEX ? b : a, RESTLESS);
            continue;
        }
        a = root_of(f, a);
        b = root_of(f, b);
        f->parents[max_size(a, b)] = (uint32_t)min_size(a, b);
        add_traits(f, a, f->traits[a] | f->traits[b] | (force->is_static ? GROUNDED : 0));
    }
}

/// Keeps awake the islands that have too many creepers. `sizes` has room for each active body.
static void count_creepers(const world *w, const forest *f, uint32_t *sizes)
{
    uint32_t count = set_active(&w->moving);
    memset(sizes, 0, count * sizeof *sizes);
    for (uint32_t number = 0; number < count; number++)
        sizes[root_of(f, number)]++;
    for (uint32_t number = 0; number < count; number++) {
        if (!(f->traits[number] & CREEPS))
            continue;
        uint32_t *spare = &sizes[root_of(f, number)];
        if (*spare >= BODIES_PER_CREEPER)
            *spare -= BODIES_PER_CREEPER;
        else
            add_traits(f, number, RESTLESS);
    }
}

static void mix_in(uint64_t *hash, uint64_t word) { *hash = scramble(*hash + word + 1); }

/// Lists in `supports` the obstacles that a body touches, and returns its grain.
static float find_footing(world *w, uint32_t number)
{
    const body *b = &w->moving.bodies.items[number];
    float grain = grain_at(w->moving.legs.items[number].origin, b->extent);
    find_supports(w, number, touch_in_grains * grain + parting_gap * girth_of(w, b));
    return grain;
}

footing gauge_footing(world *w, uint32_t number)
{
    float grain = find_footing(w, number);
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

/// A force is from the start of the substep. Since then its obstacle may have slid away or broken.
static bool still_stands_on(world *w, uint32_t number, uint64_t key)
{
    find_footing(w, number);
    for (size_t k = 0; k < w->nearby.supports.count; k++)
        if (serial_of(w->nearby.supports.items[k].key) == serial_of(key))
            return true;
    return false;
}

/// Lists the drowsy bodies' ids in `words`, in order.
static void list_drowsy(world *w, const forest *f)
{
    const body *bodies = w->moving.bodies.items;
    for (size_t k = 0; k < w->warm_starts.count; k++) {
        const warm_start *force = &w->warm_starts.items[k];
        uint32_t number = force->is_static ? active_number(w, force->a) : CAROM_NO_INDEX;
        if (number != CAROM_NO_INDEX && is_drowsy(f, number) &&
            !still_stands_on(w, number, force->other))
            add_traits(f, number, RESTLESS);
    }
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        if (is_drowsy(f, number) && !gauge_footing(w, number).is_steady)
            add_traits(f, number, RESTLESS);
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        if (is_drowsy(f, number))
            allocated(w, array_push(&w->heap, &w->words, bodies[number].id));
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
           array_reserve(&w->heap, &w->spare_words, count) &&
           array_reserve(&w->heap, &all->stirred, all->stirred.count + w->moving.dormant + count);
}

static void put_drowsy_to_sleep(world *w, const forest *f, uint32_t *scratch)
{
    size_t count = w->words.count;
    if (w->failure != CAROM_OK || count == 0 || !allocated(w, make_room_for_sleepers(w, count)))
        return;
    sort_by_high_half(w->words.items, w->spare_words.items, count);
    link_rings(w, f, scratch);
    store_forces(w);

    // From the last down, so that an island which is stored together stays in its order.
    for (uint32_t number = set_active(&w->moving); number-- > 0;)
        if (is_drowsy(f, number))
            make_dormant(w, number);
    w->stats.sleeping_bodies += count;
    w->scenery_changed = true; // Their touches are judged once more, and then kept.
}

static void survey_islands(world *w)
{
    uint32_t count = set_active(&w->moving);
    if (!allocated(w, array_reserve(&w->heap, &w->spare, count)))
        return;
    forest f = {.traits = w->spare.items};
    bool any_calm = false;
    for (uint32_t number = 0; number < count; number++) {
        f.traits[number] = (char)judge_body(w, number);
        any_calm |= !(f.traits[number] & (RESTLESS | CREEPS));
    }
    if (!any_calm || !allocated(w, array_reserve(&w->heap, &w->order, 2 * (size_t)count)))
        return;
    f.parents = w->order.items;
    join_islands(w, &f);
    count_creepers(w, &f, f.parents + count);
    list_drowsy(w, &f);
    put_drowsy_to_sleep(w, &f, f.parents + count);
    w->words.count = 0;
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
    survey_islands(w);
    all->unsurveyed_steps = 0;
    all->unsurveyed_time = 0;
}
