// Finds the islands that have come to rest.
#include "world/islands.h"

#include "base/sort.h"
#include "world/step.h"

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

// An island that has just lost a prop is still calm, but its weight and its obstacles' forces no
// longer cancel. This part of their sum may be left over: again a slope of a quarter of a degree.
static const double most_imbalance = 0.002;

/// What is known of an island, as bits; and of one body, that it is not yet calm, but is slow. An
/// agitated island has a body that is nowhere near rest, and a tried one has a hasty body that has
/// waited twice.
enum { RESTLESS = 1, HAS_WEIGHT = 2, GROUNDED = 4, CREEPS = 8, AGITATED = 16, TRIED = 32 };

static void add_traits(const forest *f, uint32_t number, int traits)
{
    char *own = &f->traits[root_of(f, number)];
    *own = (char)(*own | (traits & ~CREEPS));
}

bool is_drowsy(const forest *f, uint32_t number)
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
        return RESTLESS | AGITATED;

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
        return (pull > 0 ? HAS_WEIGHT : 0) | (is_hasty ? TRIED : 0);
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

/// The body that agitates an island may leave it, and the rest have yet to show that they can do
/// without it.
static void restart_agitated(world *w, const forest *f)
{
    for (uint32_t number = 0; number < set_active(&w->moving); number++) {
        carom_body id = w->moving.bodies.items[number].id;
        if ((f->traits[root_of(f, number)] & AGITATED) && slot_of(id) < w->sleep.reposes.count) {
            repose_of(w, id)->calm_time = 0;
            repose_of(w, id)->is_doubted = false;
        }
    }
}

/// A force is from the start of the substep. Since then its obstacle may have slid away or broken,
/// which gives null.
static const support *source_of(world *w, uint32_t number, const warm_start *force)
{
    list_touched(w, number);
    const support *found = NULL;
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (s->key == force->other || (!found && serial_of(s->key) == serial_of(force->other)))
            found = s;
    }
    return found;
}

static void add_force(balance *b, dvec force)
{
    b->net = dvec_add(b->net, force);
    b->gross += dvec_length(force);
}

/// Sums the forces on the islands of `words`, in order of id.
static void sum_forces(world *w, const forest *f, balance *balances)
{
    memset(balances, 0, set_active(&w->moving) * sizeof *balances);
    for (size_t k = 0; k < w->words.count; k++) {
        uint32_t number = ref_of(w, w->words.items[k]).number;
        const body *b = &w->moving.bodies.items[number];
        double weight = (double)detail_of(w, b)->def.gravity_scale / b->inverse_mass;
        add_force(&balances[root_of(f, number)], dvec_scale(widen(w->gravity), weight));
    }
    for (size_t k = 0; k < w->warm_starts.count; k++) {
        const warm_start *force = &w->warm_starts.items[k];
        uint32_t number = force->is_static ? active_number(w, force->a) : CAROM_NO_INDEX;
        if (number == CAROM_NO_INDEX || !is_drowsy(f, number))
            continue;
        const support *s = source_of(w, number, force);
        if (s == NULL)
            add_traits(f, number, RESTLESS);
        else
            add_force(&balances[root_of(f, number)],
                      dvec_add_scaled(widen(force->drag), s->normal, force->force));
    }
}

/// An island that is out of balance may be gathering speed, or may only tremble. One more wait
/// tells.
static void check_balances(world *w, const forest *f)
{
    if (!allocated(w, array_reserve(&w->heap, &w->sleep.balances, set_active(&w->moving))))
        return;
    sum_forces(w, f, w->sleep.balances.items);
    for (size_t k = 0; k < w->words.count; k++) {
        uint32_t root = root_of(f, ref_of(w, w->words.items[k]).number);
        const balance *b = &w->sleep.balances.items[root];
        repose *r = repose_of(w, w->words.items[k]);
        if ((f->traits[root] & (HAS_WEIGHT | TRIED)) == HAS_WEIGHT && !r->is_doubted &&
            dvec_length(b->net) > most_imbalance * b->gross) {
            r->is_doubted = true;
            r->calm_time = 0;
            add_traits(f, root, RESTLESS);
        }
    }
}

/// Keeps awake the islands on unsteady ground, and lists the drowsy bodies' ids in `words`, in
/// order.
static void list_drowsy(world *w, const forest *f)
{
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        if (is_drowsy(f, number) && !gauge_footing(w, number).is_steady)
            add_traits(f, number, RESTLESS);
    for (uint32_t number = 0; number < set_active(&w->moving); number++)
        if (is_drowsy(f, number))
            allocated(w, array_push(&w->heap, &w->words, w->moving.bodies.items[number].id));
    if (allocated(w, array_reserve(&w->heap, &w->spare_words, w->words.count)))
        sort_by_high_half(w->words.items, w->spare_words.items, w->words.count);
}

static void unlist_restless(world *w, const forest *f)
{
    size_t kept = 0;
    for (size_t k = 0; k < w->words.count; k++)
        if (is_drowsy(f, ref_of(w, w->words.items[k]).number))
            w->words.items[kept++] = w->words.items[k];
    w->words.count = kept;
}

forest find_drowsy_islands(world *w)
{
    uint32_t count = set_active(&w->moving);
    w->words.count = 0;
    if (!allocated(w, array_reserve(&w->heap, &w->spare, count)))
        return (forest){0};
    forest f = {.traits = w->spare.items};
    bool any_calm = false;
    for (uint32_t number = 0; number < count; number++) {
        f.traits[number] = (char)judge_body(w, number);
        any_calm |= !(f.traits[number] & (RESTLESS | CREEPS));
    }
    if (!any_calm || !allocated(w, array_reserve(&w->heap, &w->order, 2 * (size_t)count)))
        return f;
    f.parents = w->order.items;
    join_islands(w, &f);
    count_creepers(w, &f, f.parents + count);
    restart_agitated(w, &f);
    list_drowsy(w, &f);
    if (w->words.count > 0)
        check_balances(w, &f);
    unlist_restless(w, &f);
    return f;
}
