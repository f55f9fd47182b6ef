// Decides which of a substep's contacts hold, and applies the solver's answer to the bodies.
#include "base/sort.h"
#include "world/step.h"

// A loaded contact that closes this much faster than at rest has been struck, and bounces.
static const float blow_in_resting_speeds = 4;

static const body *member_body(const world *w, uint32_t rank)
{
    return &w->moving.bodies.items[w->contacts.numbers.items[rank - 1]];
}

static float member_girth(const world *w, uint32_t rank)
{
    return girth_of(w, member_body(w, rank));
}

/// Contacts are asked for in order, so `*next` only moves forwards through the warm starts.
static warm_start last_forces(const world *w, const contact *c, size_t *next)
{
    const warm_start *list = w->warm_starts.items;
    size_t count = w->warm_starts.count;
    carom_body a = member_body(w, c->a)->id;
    while (*next < count &&
           (list[*next].a < a || (list[*next].a == a && c->b != 0 &&
                                  (list[*next].is_static || list[*next].other < c->other))))
        ++*next;
    for (size_t k = *next; k < count && list[k].a == a; k++) {
        if (list[k].other == c->other)
            return list[k];
        if (!list[k].is_static)
            break;
    }
    return (warm_start){.force = 0};
}

/// Bodies on one point part in a direction drawn from how many contacts each has had so far, which
/// unlike their ids owes nothing to bodies elsewhere.
static vec way_apart(const member *a, const member *b)
{
    uint64_t bits = scramble(sort_word(a->degree + 1, b->degree));
    dvec way;
    FOR_EACH_AXIS (k)
        DAXES(way)[k] = (double)(bits >> (16 * k) & 0xFFFF) - 32767.5;
    return narrow(dvec_scale(way, 1 / dvec_length(way)));
}

static void bear_load(member *m, const member *other, float force)
{
    m->load += force;
    if (force > 0 && other->inverse_mass > 0)
        m->heaviest_burden = max_float(m->heaviest_burden, 1 / other->inverse_mass);
}

/// Gives each contact a way to push and the force that it last bore, and each member its load.
static void prepare_contacts(world *w)
{
    member *members = w->contacts.members.items;
    size_t next_warm_start = 0;
    for (size_t k = 0; k < w->contacts.list.count; k++) {
        contact *c = &w->contacts.list.items[k];
        member *a = &members[c->a], *b = &members[c->b];
        if (vec_magnitude(c->normal) == 0)
            c->normal = way_apart(a, b);
        a->degree++;
        b->degree++;

        // A speck inside something large must get out at the large thing's pace.
        float other_girth = c->b != 0 ? member_girth(w, c->b) : max_float(-c->gap, 0);
        float limit = gentle_push * max_float(member_girth(w, c->a), other_girth);
        a->push_limit = max_float(a->push_limit, limit);
        b->push_limit = max_float(b->push_limit, limit);

        warm_start last = c->holds ? last_forces(w, c, &next_warm_start) : (warm_start){.force = 0};
        c->impulse = last.force * w->clock.duration / MINI_STEPS;
        c->drag = vec_scale(last.drag, w->clock.duration / MINI_STEPS);
        bear_load(a, b, last.force);
        bear_load(b, a, last.force);
    }
}

static float heaviest_fall(const member *a, const member *b)
{
    return max_float(max_float(fabsf(a->gravity_scale), fabsf(b->gravity_scale)), 1);
}

/// Decides which contacts hold. An approach that neither a load nor gravity explains is left to be
/// an impact, or to miss.
static void choose_holds(void *context, size_t first, size_t end)
{
    const world *w = context;
    const member *members = w->contacts.members.items;
    for (size_t k = first; k < end; k++) {
        contact *c = &w->contacts.list.items[k];
        if (!c->holds)
            continue;
        const member *a = &members[c->a], *b = &members[c->b + c->carrier];
        float girth = member_girth(w, c->a);
        float deep = gentle_push * (c->b != 0 ? min_float(girth, member_girth(w, c->b)) : girth);
        float closing = vec_dot(vec_subtract(b->velocity, a->velocity), c->normal);
        bool is_supported = c->b == 0 || a->load > 0 || b->load > 0;
        if (c->gap < -2 * deep)
            c->holds = true;
        else if (c->impulse > 0)
            c->holds = closing <= blow_in_resting_speeds * c->push_speed;
        else if (c->gap < -c->slack)
            c->holds = closing <= c->push_speed;
        else
            c->holds = (is_supported || c->gap <= c->slack) &&
                       closing <= resting_speed(w, 0) * heaviest_fall(a, b);

        // Only a load needs a spring. Without one, a spring would turn an overlap into speed.
        if (!c->holds || c->impulse == 0)
            c->push_speed = c->impulse = 0;
        else if (c->b != 0)
            c->slack += deep;
    }
}

/// Moves a member's body by up to its limit. Returns how far it really went.
static vec shift_member(world *w, uint32_t rank, vec move)
{
    uint32_t number = w->contacts.numbers.items[rank - 1];
    float length = (float)dvec_length(widen(move));
    float limit = w->contacts.members.items[rank].push_limit + least_contact_margin(w);
    vec before = w->moving.legs.items[number].origin;
    w->moving.tracks.items[number].settled = true;
    shift_body(w, number, length > limit ? vec_scale(move, limit / length) : move);
    return vec_subtract(w->moving.legs.items[number].origin, before);
}

static void apply_pushes(world *w)
{
    member *members = w->contacts.members.items;
    for (uint32_t rank = 1; rank <= w->contacts.numbers.count; rank++)
        if (vec_magnitude(members[rank].shift) > 0)
            members[rank].shift = shift_member(w, rank, members[rank].shift);
    for (size_t k = 0; k < w->contacts.list.count; k++) {
        contact *c = &w->contacts.list.items[k];
        c->gap += vec_dot(vec_subtract(members[c->a].shift, members[c->b].shift), c->normal);
    }
}

/// A leg is straight, so each loaded body starts where its final velocity leads to the place that
/// the solver found for it.
static void apply_velocities(world *w)
{
    for (uint32_t rank = 1; rank <= w->contacts.numbers.count; rank++) {
        const member *m = &w->contacts.members.items[rank];
        if (!m->loaded)
            continue;
        w->moving.legs.items[w->contacts.numbers.items[rank - 1]].velocity = m->velocity;
        shift_member(w, rank, vec_add_scaled(m->shift, m->velocity, -w->clock.duration));
    }
}

static void keep_warm_starts(world *w)
{
    w->warm_starts.count = 0;
    for (size_t k = 0; k < w->contacts.list.count; k++) {
        const contact *c = &w->contacts.list.items[k];
        if (c->impulse > 0)
            w->warm_starts.items[w->warm_starts.count++] = (warm_start){
                member_body(w, c->a)->id, c->other, c->impulse * MINI_STEPS / w->clock.duration,
                vec_scale(c->drag, MINI_STEPS / w->clock.duration), c->b == 0};
    }
}

static void solve_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    if (!allocated(w, array_reserve(&w->heap, &w->warm_starts, all->list.count)))
        return;
    prepare_contacts(w);
    share_out(w, choose_holds, w, all->list.count);
    weigh_contacts(all, w->gravity);
    if (push_overlaps_apart(all))
        apply_pushes(w);

    // The springs have sagged to suit the pace. Stiffening them for one short substep would throw
    // the bodies apart, and the forces that it finds would not suit the next.
    float share = min_float(w->clock.duration / w->pace, 1);
    if (!allocated(w, solve_velocities(w, share * share)))
        return;
    apply_velocities(w);
    if (renews_forces(w))
        keep_warm_starts(w);
}

void settle_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    w->pace = max_float(w->clock.duration, w->pace - w->clock.duration / 8);
    if (gather_contacts(w))
        solve_contacts(w);
    else if (w->failure == CAROM_OK)
        w->warm_starts.count = 0;

    size_t settled = 0;
    for (size_t k = 0; k < all->numbers.count; k++) {
        uint32_t number = all->numbers.items[k];
        all->ranks.items[number] = 0;
        all->numbers.items[settled] = number;
        settled += w->moving.tracks.items[number].settled;
    }
    all->numbers.count = settled;
    if (w->failure == CAROM_OK && settled > 0) {
        replan_settled_legs(w, &all->numbers);
        sift_candidates(w);
    }
    for (size_t k = 0; k < all->fatal.count && w->failure == CAROM_OK; k++)
        schedule(w, 0, EVENT_PAIR, all->fatal.items[k].a, all->fatal.items[k].b);
}
