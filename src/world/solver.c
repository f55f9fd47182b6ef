// The contact solver: soft constraints in mini-steps, after Catto's "Solver2D" (2024). Normals are
// frozen for the substep, and bodies do not turn, so a contact is one row however many points it
// has.
#include "world/world.h"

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

/// Lists the contacts that hold by colour, and says where each colour starts. Those of one colour
/// are independent, which lets a processor work on several at once, and threads share them.
static void colour_constraints(contact_workspace *c, size_t starts[COLOURS + 1])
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
    memcpy(starts, next, sizeof next);
    for (uint32_t place = 0; place < c->list.count; place++) {
        const contact *k = &c->list.items[place];
        if (k->holds)
            c->constraints.items[next[k->colour]++] =
                (constraint){k->a,    k->b + k->carrier, k->normal,     k->gap,
                             k->mass, k->impulse,        k->push_speed, place};
    }
}

/// One substep's solving. A pass is a task over a range of members, or of one colour's items.
typedef struct {
    const world *world;
    member *members;
    constraint *constraints;
    rubbing *rubbings;
    size_t constraint_starts[COLOURS + 1], rubbing_starts[COLOURS + 1];
    size_t colour_start; ///< Of the pass under way.
    float part, spring;
} solving;

/// Member 0 is in every colour, and so is never written.
ALWAYS_INLINE void exchange(member *members, const constraint *k, vec way, float impulse)
{
    member *a = &members[k->a], *b = &members[k->b];
    a->velocity = vec_add_scaled(a->velocity, way, impulse * a->inverse_mass);
    if (k->b != 0)
        b->velocity = vec_add_scaled(b->velocity, way, -impulse * b->inverse_mass);
}

/// A soft pass lets overlaps push; a rigid one then takes out the speed that they added.
ALWAYS_INLINE void relax(const solving *s, size_t first, size_t end, bool soft)
{
    const float rate = 1 / s->part, spring = s->spring;
    const float stiffness = frequency * (2 * damping_ratio + frequency);
    const float softening = stiffness / (1 + stiffness);
    const float push_rate = rate * frequency / (2 * damping_ratio + frequency);
    member *members = s->members;
    for (constraint *k = s->constraints + s->colour_start + first; first < end; first++, k++) {
        member *a = &members[k->a], *b = &members[k->b];
        float gap = k->gap + vec_dot(vec_subtract(a->shift, b->shift), k->normal);
        float parting = vec_dot(vec_subtract(a->velocity, b->velocity), k->normal);
        float allowed =
            max_float(gap * rate, soft ? spring * max_float(gap * push_rate, -k->push_speed) : 0);
        float scale = soft && b->inverse_mass > 0 && gap <= 0 ? softening : 1;
        float impulse = max_float(scale * (k->impulse - k->mass * (parting + allowed)), 0);
        exchange(members, k, k->normal, impulse - k->impulse);
        k->impulse = impulse;
        a->loaded |= impulse > 0;
        if (k->b != 0)
            b->loaded |= impulse > 0;
    }
}

static void relax_softly(void *context, size_t first, size_t end)
{
    relax(context, first, end, true);
}

static void relax_rigidly(void *context, size_t first, size_t end)
{
    relax(context, first, end, false);
}

/// Coulomb friction: as much drag as stops each slip, up to a part of the load.
static void resist_slipping(void *context, size_t first, size_t end)
{
    const solving *s = context;
    member *members = s->members;
    for (rubbing *r = s->rubbings + s->colour_start + first; first < end; first++, r++) {
        const constraint *k = &s->constraints[r->constraint];
        vec slip = vec_subtract(members[k->a].velocity, members[k->b].velocity);
        slip = vec_add_scaled(slip, k->normal, -vec_dot(slip, k->normal));
        vec drag = vec_add_scaled(r->drag, slip, -k->mass);
        double strength = dvec_length(widen(drag)), most = (double)r->friction * k->impulse;
        if (strength > most)
            drag = vec_scale(drag, (float)(most / strength));
        exchange(members, k, vec_subtract(drag, r->drag), 1);
        r->drag = drag;
    }
}

static void repeat_impulses(void *context, size_t first, size_t end)
{
    const solving *s = context;
    for (const constraint *k = s->constraints + s->colour_start + first; first < end; first++, k++)
        exchange(s->members, k, k->normal, k->impulse);
}

static void repeat_drags(void *context, size_t first, size_t end)
{
    const solving *s = context;
    for (const rubbing *r = s->rubbings + s->colour_start + first; first < end; first++, r++)
        exchange(s->members, &s->constraints[r->constraint], r->drag, 1);
}

static void fall(void *context, size_t first, size_t end)
{
    const solving *s = context;
    const vec gravity = s->world->gravity;
    for (member *m = s->members + 1 + first; first < end; first++, m++)
        m->velocity =
            vec_add_scaled(m->velocity, gravity, s->part * m->gravity_share * m->gravity_scale);
}

static void advance(void *context, size_t first, size_t end)
{
    const solving *s = context;
    for (member *m = s->members + 1 + first; first < end; first++, m++)
        m->shift = vec_add_scaled(m->shift, m->velocity, s->part);
}

/// Threads would give the same bits as one run through the list, so colours that are too small to
/// share are left to that. The last colour's items may share bodies.
static void pass_by_colour(solving *s, range_task *pass, const size_t starts[COLOURS + 1])
{
    int colour = 0;
    for (; colour < COLOURS - 1 && crew_size(s->world, starts[colour + 1] - starts[colour]) > 1;
         colour++) {
        s->colour_start = starts[colour];
        share_out(s->world, pass, s, starts[colour + 1] - starts[colour]);
    }
    s->colour_start = starts[colour];
    if (starts[colour] < starts[COLOURS])
        pass(s, 0, starts[COLOURS] - starts[colour]);
}

static void take_mini_step(solving *s)
{
    size_t members = s->world->contacts.members.count - 1;
    share_out(s->world, fall, s, members);
    pass_by_colour(s, repeat_impulses, s->constraint_starts);
    pass_by_colour(s, repeat_drags, s->rubbing_starts);
    pass_by_colour(s, relax_softly, s->constraint_starts);
    pass_by_colour(s, resist_slipping, s->rubbing_starts);
    share_out(s->world, advance, s, members);
    pass_by_colour(s, relax_rigidly, s->constraint_starts);
    pass_by_colour(s, resist_slipping, s->rubbing_starts);
}

static bool list_rubbings(heap *h, contact_workspace *c, size_t starts[COLOURS + 1])
{
    c->rubbings.count = 0;
    for (uint32_t place = 0; place < c->constraints.count; place++) {
        const contact *k = &c->list.items[c->constraints.items[place].source];
        if (k->friction == 0)
            continue;
        vec drag = vec_add_scaled(k->drag, k->normal, -vec_dot(k->drag, k->normal));
        if (!array_push(h, &c->rubbings,
                        (rubbing){place, k->friction, k->impulse > 0 ? drag : vec_splat(0)}))
            return false;
        starts[k->colour + 1]++;
    }
    for (int colour = 0; colour < COLOURS; colour++)
        starts[colour + 1] += starts[colour];
    return true;
}

bool solve_velocities(world *w, float spring)
{
    contact_workspace *c = &w->contacts;
    solving s = {.world = w, .part = w->clock.duration / MINI_STEPS, .spring = spring};
    c->constraints.count = 0;
    if (!array_reserve(&w->heap, &c->constraints, c->list.count))
        return false;
    colour_constraints(c, s.constraint_starts);
    if (c->constraints.count == 0)
        return true;
    if (!list_rubbings(&w->heap, c, s.rubbing_starts))
        return false;
    s.members = c->members.items;
    s.constraints = c->constraints.items;
    s.rubbings = c->rubbings.items;

    for (member *m = s.members + 1; m < s.members + c->members.count; m++) {
        // Gravity is given back in parts.
        m->velocity =
            vec_add_scaled(m->velocity, w->gravity, -w->clock.duration * m->gravity_scale);
        m->shift = vec_splat(0);
    }
    for (int step = 0; step < MINI_STEPS; step++)
        take_mini_step(&s);
    for (size_t k = 0; k < c->constraints.count; k++)
        c->list.items[c->constraints.items[k].source].impulse = c->constraints.items[k].impulse;
    for (size_t k = 0; k < c->rubbings.count; k++) {
        const rubbing *r = &c->rubbings.items[k];
        c->list.items[c->constraints.items[r->constraint].source].drag = r->drag;
    }
    return true;
}
