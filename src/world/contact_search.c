// Finds the contacts of a substep, and puts them in an order that depends only on ids.
#include <stdatomic.h>

#include "base/deal.h"
#include "base/sort.h"
#include "world/placed.h"
#include "world/shape_pairs.h"
#include "world/step.h"

// Marks a static contact's second body until members are numbered.
static const uint32_t no_body = UINT32_MAX;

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
        contact c = {.a = number,
                     .b = no_body,
                     .normal = narrow(s->normal),
                     .gap = (float)(s->gap - stand_off),
                     .slack = stand_off,
                     .push_speed = resting_speed(w, girth_of(w, b)),
                     .holds = min_float(b->restitution, s->restitution) < 1,
                     .carrier = moves ? s->obstacle.owner.number : no_body,
                     .friction = friction_between(w, b, owner.body),
                     .other = s->key};
        allocated(w, array_push(&w->heap, &w->contacts.found, c));
    }
}

typedef enum { PAIR_APART, PAIR_IN_CONTACT, PAIR_FATAL } pair_verdict;

static pair_verdict judge_pair(const world *w, carom_pair pair, contact *c)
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
        return PAIR_APART;
    pair_gap apart = measure_pair(w, a, b, offset);
    if (apart.gap >= margin)
        return PAIR_APART;
    *c = (contact){.a = i,
                   .b = j,
                   .normal = narrow(apart.normal),
                   .gap = (float)apart.gap,
                   .slack = rounding / 2,
                   .push_speed = resting_speed(w, min_float(girth_of(w, a), girth_of(w, b))),
                   .holds = inelastic,
                   .carrier = no_body,
                   .friction = friction_between(w, a, b),
                   .other = b->id};
    return is_fatal ? PAIR_FATAL : PAIR_IN_CONTACT;
}

/// Ranges of the close pairs add to the lists in any order.
typedef struct {
    const world *world;
    atomic_size_t found, fatal;
} pair_search;

static void judge_pairs(void *context, size_t first, size_t end)
{
    enum { BATCH = 128 };
    pair_search *job = context;
    const world *w = job->world;
    contact batch[BATCH];
    while (first < end) {
        size_t count = 0;
        for (; first < end && count < BATCH; first++) {
            prefetch_pair(w, w->close_pairs.items, first, end);
            contact *c = &batch[count];
            pair_verdict verdict = judge_pair(w, w->close_pairs.items[first], c);
            if (verdict == PAIR_FATAL)
                w->contacts.fatal.items[job->fatal++] = (carom_pair){c->a, c->b};
            count += verdict == PAIR_IN_CONTACT;
        }
        memcpy(w->contacts.found.items + atomic_fetch_add(&job->found, count), batch,
               count * sizeof *batch);
    }
}

static void find_pair_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    sift_near_pairs(w);
    size_t most = w->close_pairs.count;
    if (!allocated(w, array_reserve(&w->heap, &all->found, all->found.count + most) &&
                          array_reserve(&w->heap, &all->fatal, most)))
        return;
    pair_search job = {w, all->found.count, 0};
    share_out(w, judge_pairs, &job, most);
    all->found.count = job.found;
    all->fatal.count = job.fatal;
}

static void list_body(world *w, uint32_t number)
{
    contact_workspace *all = &w->contacts;
    if (all->ranks.items[number] == 0 && allocated(w, array_push(&w->heap, &all->numbers, number)))
        all->ranks.items[number] = 1;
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
    find_pair_contacts(w);
    for (size_t k = 0; k < all->found.count; k++) {
        const contact *c = &all->found.items[k];
        list_body(w, c->a);
        if (c->b != no_body)
            list_body(w, c->b);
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
    return true;
}

/// Turns a contact's bodies into members. A kinematic one is enrolled anew for each contact.
static bool name_members(world *w, contact *c)
{
    contact_workspace *all = &w->contacts;
    c->a = all->ranks.items[c->a];
    c->b = c->b == no_body ? 0 : all->ranks.items[c->b];
    uint32_t carrier = c->carrier;
    c->carrier = carrier == no_body ? 0 : (uint32_t)all->members.count;
    return carrier == no_body ||
           array_push(&w->heap, &all->members,
                      (member){.velocity = w->driven.legs.items[carrier].velocity});
}

static void list_runs(void *context, size_t first, size_t end)
{
    const world *w = context;
    const contact_workspace *all = &w->contacts;
    const uint32_t *starts = all->run_starts.items + 1;
    uint64_t *words = w->words.items;
    for (size_t run = first; run < end; run++)
        sort_by_high_half(words + starts[run], w->spare_words.items + starts[run],
                          starts[run + 1] - starts[run]);
    for (size_t k = starts[first]; k < starts[end]; k++)
        all->list.items[k] = all->found.items[(uint32_t)words[k]];
}

/// Deals the contacts into a run for each first member, and sorts each run by the second. A body's
/// static contacts stay nearest first.
static bool order_contacts(world *w)
{
    contact_workspace *all = &w->contacts;
    size_t count = all->found.count, runs = all->numbers.count;
    all->list.count = 0;
    if (!reserve_words(w, count) || !array_reserve(&w->heap, &all->list, count) ||
        !clear_starts(&w->heap, &all->run_starts, runs + 1))
        return false;
    uint32_t *starts = all->run_starts.items;
    for (contact *c = all->found.items; c < all->found.items + count; c++) {
        if (!name_members(w, c))
            return false;
        starts[c->a + 2]++;
    }
    sum_starts(starts, runs + 1);
    for (uint32_t k = 0; k < count; k++)
        w->words.items[starts[all->found.items[k].a + 1]++] = sort_word(all->found.items[k].b, k);
    share_out(w, list_runs, w, runs);
    all->list.count = count;
    return true;
}

bool gather_contacts(world *w)
{
    find_contacts(w);
    if (!w->heaps.are_thinned && thin_deep_contacts(w))
        find_contacts(w);
    w->stats.contacts += w->contacts.found.count;
    return w->failure == CAROM_OK && w->contacts.found.count > 0 &&
           allocated(w, enrol_members(w) && order_contacts(w));
}
