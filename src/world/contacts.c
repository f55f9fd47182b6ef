// Finds the contacts of a substep, puts them in an order that depends only on ids, and applies the
// solver's answer to the bodies.
#include "base/sort.h"
#include "world/placed.h"
#include "world/shape_pairs.h"
#include "world/step.h"

// Marks a static contact's second body until members are numbered.
static const uint32_t no_body = UINT32_MAX;

// An overlap deeper than this part of the girth is pushed out by moving the bodies, at no more
// than that in a substep. A shallower one that bears a load is the soft solver's.
static const float gentle_push = 0.25f;

// A loaded contact that closes this much faster than at rest has been struck, and bounces.
static const float blow_in_resting_speeds = 4;

static void add_contact(world *w, contact c)
{
    contact_workspace *all = &w->contacts;
    if (!allocated(w, array_push(&w->heap, &all->found, c)))
        return;
    uint32_t both[] = {c.a, c.b};
    for (int k = 0; k < (c.b == no_body ? 1 : 2); k++)
        if (all->ranks.items[both[k]] == 0 &&
            allocated(w, array_push(&w->heap, &all->numbers, both[k])))
            all->ranks.items[both[k]] = 1;
}

static void find_static_contacts(world *w, uint32_t number)
{
    const body *b = &w->moving.bodies.items[number];
    if (w->moving.tracks.items[number].crowded)
        return;
    float grain = measure_leg(w, &w->moving.legs.items[number], b->extent).grain;
    float stand_off = gap_in_grains * grain;
    find_supports(w, number, contact_margin(w, b) + 2 * stand_off);
    for (size_t k = 0; k < w->nearby.supports.count; k++) {
        const support *s = &w->nearby.supports.items[k];
        if (responds_by(w, b, CAROM_RESPONSE_REMOVE)) {
            if (s->gap < -overlap_in_grains * grain)
                schedule_hit(w, number, (obstacle_hit){s->obstacle, true, 0});
            continue;
        }
        placed owner = place_body(w, s->obstacle.owner, 0);
        bool moves = vec_magnitude(owner.velocity) > 0;
        add_contact(w, (contact){.a = number,
                                 .b = no_body,
                                 .normal = narrow(s->normal),
                                 .gap = (float)(s->gap - stand_off),
                                 .slack = stand_off,
                                 .push_speed = resting_speed(w, girth_of(w, b)),
                                 .holds = min_float(b->restitution, s->restitution) < 1,
                                 .carrier = moves ? s->obstacle.owner.number : no_body,
                                 .friction = friction_between(w, b, owner.body),
                                 .other = s->key});
    }
}

static void find_pair_contact(world *w, carom_pair pair)
{
    const body *bodies = w->moving.bodies.items;
    const leg *legs = w->moving.legs.items;
    bool in_order = bodies[pair.a].id < bodies[pair.b].id;
    uint32_t i = in_order ? pair.a : pair.b, j = in_order ? pair.b : pair.a;
    const body *a = &bodies[i], *b = &bodies[j];

    dvec offset = dvec_between(legs[j].origin, legs[i].origin);
    bool is_fatal = either_is_spent_by_impact(w, a, b);
    bool inelastic = (a->restitution < 1 || b->restitution < 1) && !is_fatal;
    float rounding = overlap_in_grains * grain_at(legs[i].origin, a->extent + b->extent);
    float margin = inelastic ? contact_margin(w, a) + contact_margin(w, b) : -rounding;
    double reach = (double)a->extent + b->extent + max_float(margin, 0);
    if (dvec_dot(offset, offset) > reach * reach || !bodies_can_meet(w, a, b) ||
        max_size(i, j) >= set_active(&w->moving) || either_is_crowded(w, i, j))
        return;
    pair_gap apart = measure_pair(w, a, b, offset);
    if (apart.gap >= margin)
        return;
    if (is_fatal) {
        allocated(w, array_push(&w->heap, &w->contacts.fatal, (carom_pair){i, j}));
        return;
    }
    add_contact(w,
                (contact){.a = i,
                          .b = j,
                          .normal = narrow(apart.normal),
                          .gap = (float)apart.gap,
                          .slack = rounding / 2,
                          .push_speed = resting_speed(w, min_float(girth_of(w, a), girth_of(w, b))),
                          .holds = inelastic,
                          .carrier = no_body,
                          .friction = friction_between(w, a, b),
                          .other = b->id});
}

static void find_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    all->found.count = all->numbers.count = all->fatal.count = 0;
    size_t count = set_count(&w->moving);
    if (count > all->ranks.count) {
        if (!allocated(w, array_reserve(&w->heap, &all->ranks, count)))
            return;
        memset(all->ranks.items + all->ranks.count, 0,
               (count - all->ranks.count) * sizeof(uint32_t));
        all->ranks.count = count;
    }
    for (size_t k = 0; k < w->nearby.leaning.count; k++)
        find_static_contacts(w, w->nearby.leaning.items[k]);
    sift_near_pairs(w);
    for (size_t k = 0; k < w->close_pairs.count; k++) {
        prefetch_pair(w, w->close_pairs.items, k, w->close_pairs.count);
        find_pair_contact(w, w->close_pairs.items[k]);
    }
}

/// Hands the bodies in deep overlaps to the crowd limit. If any is past it, nobody is a member.
static bool thin_deep_contacts(world *w)
{
    enum { SUSPECTED = 2 };
    contact_workspace *all = &w->contacts;
    const body *bodies = w->moving.bodies.items;
    w->heaps.suspects.count = 0;
    for (size_t k = 0; k < all->found.count; k++) {
        const contact *c = &all->found.items[k];
        if (c->b == no_body || c->gap > -heaped_overlap * min_float(girth_of(w, &bodies[c->a]),
                                                                    girth_of(w, &bodies[c->b])))
            continue;
        uint32_t both[] = {c->a, c->b};
        for (int side = 0; side < 2; side++)
            if (all->ranks.items[both[side]] != SUSPECTED &&
                allocated(w, array_push(&w->heap, &w->heaps.suspects, both[side])))
                all->ranks.items[both[side]] = SUSPECTED;
    }
    if (w->failure != CAROM_OK || !thin_heaps(w))
        return false;
    while (all->numbers.count > 0)
        all->ranks.items[all->numbers.items[--all->numbers.count]] = 0;
    return true;
}

static bool enrol_members(world *w)
{
    contact_workspace *all = &w->contacts;
    all->members.count = 0;
    if (!sort_by_id(w, &all->numbers) ||
        !array_reserve(&w->heap, &all->members, all->numbers.count + 1))
        return false;
    all->members.items[all->members.count++] = (member){.inverse_mass = 0};
    for (size_t k = 0; k < all->numbers.count; k++) {
        uint32_t number = all->numbers.items[k];
        const body *b = &w->moving.bodies.items[number];
        all->ranks.items[number] = (uint32_t)all->members.count;
        all->members.items[all->members.count++] =
            (member){.velocity = w->moving.legs.items[number].velocity,
                     .inverse_mass = b->inverse_mass,
                     .gravity_scale = detail_of(w, b)->def.gravity_scale,
                     .push_limit = gentle_push * girth_of(w, b)};
    }
    for (contact *c = all->found.items; c < all->found.items + all->found.count; c++) {
        if (c->carrier != no_body &&
            !array_push(&w->heap, &all->members,
                        (member){.velocity = w->driven.legs.items[c->carrier].velocity}))
            return false;
        c->carrier = c->carrier != no_body ? (uint32_t)all->members.count - 1 : 0;
    }
    return true;
}

/// Sorts by the first member, then the second. A body's static contacts stay nearest first.
static bool order_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    size_t count = all->found.count;
    word_array *words = &w->words, *spare = &w->spare_words;
    all->list.count = 0;
    if (!reserve_words(w, count) || !array_reserve(&w->heap, &all->list, count))
        return false;
    for (uint32_t k = 0; k < count; k++) {
        contact *c = &all->found.items[k];
        c->a = all->ranks.items[c->a];
        c->b = c->b == no_body ? 0 : all->ranks.items[c->b];
        words->items[k] = sort_word(c->b, k);
    }
    sort_by_high_half(words->items, spare->items, count);
    for (size_t k = 0; k < count; k++) {
        uint32_t place = (uint32_t)words->items[k];
        words->items[k] = sort_word(all->found.items[place].a, place);
    }
    sort_by_high_half(words->items, spare->items, count);
    for (size_t k = 0; k < count; k++)
        all->list.items[all->list.count++] = all->found.items[(uint32_t)words->items[k]];
    return true;
}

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
static void choose_holds(world *w)
{
    const member *members = w->contacts.members.items;
    for (size_t k = 0; k < w->contacts.list.count; k++) {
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
    if (!allocated(w, enrol_members(w) && order_contacts(w) &&
                          array_reserve(&w->heap, &w->warm_starts, all->list.count)))
        return;
    prepare_contacts(w);
    choose_holds(w);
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
    find_contacts(w);
    if (!w->heaps.are_thinned && thin_deep_contacts(w))
        find_contacts(w);
    w->stats.contacts += all->found.count;
    if (w->failure == CAROM_OK && all->found.count > 0)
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
