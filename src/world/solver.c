// The contact solver: soft constraints in mini-steps, after Catto's "Solver2D" (2024). Normals are
// frozen for the substep, and bodies do not turn, so a contact is one row however many points it
// has.
#include "world/contacts.h"

// Each contact is a spring and damper. The frequency is in radians a mini-step: stiffer springs
// sink less under load, until the pile begins to ring.
static const float frequency = 1.5f, damping_ratio = 10;

// Each pass over the overlaps between moving bodies takes out this part of each. More overshoots
// where a body has several.
static const float push_part = 0.5f;
enum { PUSH_PASSES = 3 };

// Contacts of one colour share no moving body. Those left over share the last.
enum { COLOURS = 32 };

// A light body under a heavy one passes on only its own share of each correction, so it would be
// squashed. While it bears that weight it gets this part of the other's inertia, and keeps its own
// weight. More makes it sluggish as it is squeezed out.
static const float borrowed_inertia = 0.5f;

// A weight is traced through this many more light bodies, which bear it at second hand.
enum { BURDEN_PASSES = 2 };

static void pass_on_burdens(contact_workspace *c)
{
    member *members = c->members.items;
    bool spread = true;
    for (int pass = 0; pass < BURDEN_PASSES && spread; pass++) {
        spread = false;
        for (const contact *k = c->list.items; k < c->list.items + c->list.count; k++) {
            float *a = &members[k->a].heaviest_burden, *b = &members[k->b].heaviest_burden;
            if (k->b != 0 && k->impulse > 0 && *a != *b) {
                *a = *b = max_float(*a, *b);
                spread = true;
            }
        }
    }
}

void weigh_contacts(contact_workspace *c, vec gravity)
{
    member *members = c->members.items;
    float pull = vec_length(gravity);
    pass_on_burdens(c);
    for (member *m = members + 1; m < members + c->members.count; m++) {
        float borne = pull > 0 ? min_float(m->heaviest_burden, m->load / pull) : 0;
        m->gravity_share = 1 / max_float(borrowed_inertia * borne * m->inverse_mass, 1);
        m->inverse_mass *= m->gravity_share;
    }
    for (contact *k = c->list.items; k < c->list.items + c->list.count; k++)
        k->mass = 1 / (members[k->a].inverse_mass + members[k->b].inverse_mass);
}

bool push_overlaps_apart(contact_workspace *c)
{
    member *members = c->members.items;
    bool pushed = true, any_pushed = false;
    for (int pass = 0; pass < PUSH_PASSES && pushed; pass++) {
        pushed = false;
        for (const contact *k = c->list.items; k < c->list.items + c->list.count; k++) {
            member *a = &members[k->a], *b = &members[k->b];
            float gap = k->gap + vec_dot(vec_subtract(a->shift, b->shift), k->normal);
            if (gap >= -k->slack)
                continue;
            float depth = k->b == 0 ? -gap : push_part * (-gap - k->slack / 2);
            a->shift = vec_add_scaled(a->shift, k->normal, depth * (k->mass * a->inverse_mass));
            b->shift = vec_add_scaled(b->shift, k->normal, -depth * (k->mass * b->inverse_mass));
            any_pushed = pushed = true;
        }
    }
    return any_pushed;
}

/// Lists the contacts that hold by colour. Neighbours in the list are then independent, which lets
/// the processor work on several at once.
static void colour_constraints(contact_workspace *c)
{
    member *members = c->members.items;
    size_t next[COLOURS + 1] = {0};
    for (contact *k = c->list.items; k < c->list.items + c->list.count; k++) {
        if (!k->holds)
            continue;
        uint32_t taken = members[k->a].colours | (k->b != 0 ? members[k->b].colours : 0);
        k->colour = (uint8_t)lowest_bit(~taken | 1u << (COLOURS - 1));
        members[k->a].colours |= 1u << k->colour;
        members[k->b].colours |= 1u << k->colour;
        next[k->colour + 1]++;
    }
    for (int colour = 0; colour < COLOURS; colour++)
        next[colour + 1] += next[colour];
    c->constraints.count = next[COLOURS];
    for (uint32_t place = 0; place < c->list.count; place++) {
        const contact *k = &c->list.items[place];
        if (k->holds)
            c->constraints.items[next[k->colour]++] =
                (constraint){k->a,    k->b + k->carrier, k->normal,     k->gap,
                             k->mass, k->impulse,        k->push_speed, place};
    }
}

ALWAYS_INLINE void kick(member *members, const constraint *k, float impulse)
{
    member *a = &members[k->a], *b = &members[k->b];
    a->velocity = vec_add_scaled(a->velocity, k->normal, impulse * a->inverse_mass);
    b->velocity = vec_add_scaled(b->velocity, k->normal, -impulse * b->inverse_mass);
}

/// One pass. A soft one lets overlaps push; a rigid one then takes out the speed that they added.
ALWAYS_INLINE void relax(contact_workspace *c, float rate, float spring, bool soft)
{
    const float stiffness = frequency * (2 * damping_ratio + frequency);
    const float softening = stiffness / (1 + stiffness);
    const float push_rate = rate * frequency / (2 * damping_ratio + frequency);
    member *members = c->members.items;
    for (size_t place = 0; place < c->constraints.count; place++) {
        constraint *k = &c->constraints.items[place];
        const member *a = &members[k->a], *b = &members[k->b];
        float gap = k->gap + vec_dot(vec_subtract(a->shift, b->shift), k->normal);
        float parting = vec_dot(vec_subtract(a->velocity, b->velocity), k->normal);
        float allowed =
            max_float(gap * rate, soft ? spring * max_float(gap * push_rate, -k->push_speed) : 0);
        float scale = soft && b->inverse_mass > 0 && gap <= 0 ? softening : 1;
        float impulse = max_float(scale * (k->impulse - k->mass * (parting + allowed)), 0);
        kick(members, k, impulse - k->impulse);
        k->impulse = impulse;
        if (soft && impulse > 0)
            members[k->a].loaded = members[k->b].loaded = true;
    }
}

static bool list_rubbings(heap *h, contact_workspace *c)
{
    c->rubbings.count = 0;
    for (uint32_t place = 0; place < c->constraints.count; place++) {
        const contact *k = &c->list.items[c->constraints.items[place].source];
        vec drag = vec_add_scaled(k->drag, k->normal, -vec_dot(k->drag, k->normal));
        if (k->friction > 0 &&
            !array_push(h, &c->rubbings,
                        (rubbing){place, k->friction, k->impulse > 0 ? drag : vec_splat(0)}))
            return false;
    }
    return true;
}

ALWAYS_INLINE void drag_along(member *members, const constraint *k, vec impulse)
{
    member *a = &members[k->a], *b = &members[k->b];
    a->velocity = vec_add_scaled(a->velocity, impulse, a->inverse_mass);
    b->velocity = vec_add_scaled(b->velocity, impulse, -b->inverse_mass);
}

/// One pass of Coulomb friction: as much drag as stops each slip, up to a part of the load.
static void resist_slipping(contact_workspace *c)
{
    member *members = c->members.items;
    for (size_t place = 0; place < c->rubbings.count; place++) {
        rubbing *r = &c->rubbings.items[place];
        const constraint *k = &c->constraints.items[r->constraint];
        vec slip = vec_subtract(members[k->a].velocity, members[k->b].velocity);
        slip = vec_add_scaled(slip, k->normal, -vec_dot(slip, k->normal));
        vec drag = vec_add_scaled(r->drag, slip, -k->mass);
        double strength = dvec_length(widen(drag)), most = (double)r->friction * k->impulse;
        if (strength > most)
            drag = vec_scale(drag, (float)(most / strength));
        drag_along(members, k, vec_subtract(drag, r->drag));
        r->drag = drag;
    }
}

static void apply_last_impulses(contact_workspace *c)
{
    for (size_t k = 0; k < c->constraints.count; k++)
        kick(c->members.items, &c->constraints.items[k], c->constraints.items[k].impulse);
    for (size_t k = 0; k < c->rubbings.count; k++)
        drag_along(c->members.items, &c->constraints.items[c->rubbings.items[k].constraint],
                   c->rubbings.items[k].drag);
}

bool solve_velocities(heap *h, contact_workspace *c, vec gravity, float duration, float spring)
{
    c->constraints.count = 0;
    if (!array_reserve(h, &c->constraints, c->list.count))
        return false;
    colour_constraints(c);
    if (c->constraints.count == 0)
        return true;
    if (!list_rubbings(h, c))
        return false;

    member *first = c->members.items + 1, *end = c->members.items + c->members.count;
    for (member *m = first; m < end; m++) {
        // Gravity is given back in parts.
        m->velocity = vec_add_scaled(m->velocity, gravity, -duration * m->gravity_scale);
        m->shift = vec_splat(0);
    }
    float part = duration / MINI_STEPS;
    for (int step = 0; step < MINI_STEPS; step++) {
        for (member *m = first; m < end; m++)
            m->velocity =
                vec_add_scaled(m->velocity, gravity, part * m->gravity_share * m->gravity_scale);
        apply_last_impulses(c);
        relax(c, 1 / part, spring, true);
        resist_slipping(c);
        for (member *m = first; m < end; m++)
            m->shift = vec_add_scaled(m->shift, m->velocity, part);
        relax(c, 1 / part, 0, false);
        resist_slipping(c);
    }
    for (size_t k = 0; k < c->constraints.count; k++)
        c->list.items[c->constraints.items[k].source].impulse = c->constraints.items[k].impulse;
    for (size_t k = 0; k < c->rubbings.count; k++) {
        const rubbing *r = &c->rubbings.items[k];
        c->list.items[c->constraints.items[r->constraint].source].drag = r->drag;
    }
    return true;
}
