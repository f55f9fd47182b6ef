// The contact solver: soft constraints in mini-steps, after Catto's "Solver2D" (2024). Normals are
// frozen for the substep, and bodies do not turn, so a contact is one row however many points it
// has.
#include "world/world.h"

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

/// One substep's solving. A pass is a task over a range of members, or of one colour's constraints.
typedef struct {
    const world *world;
    constraint_table table;
    uint32_t *places;           ///< Of each constraint, among the contacts.
    size_t starts[COLOURS + 1]; ///< Of each colour's constraints.
    float part;                 ///< The length of a mini-step.
    pass_kind pass;             ///< That is under way.
    size_t colour_start;        ///< Of the colour that it has reached.
} solving;

/// Those of one colour are independent, so lanes and threads can share them.
static void colour_contacts(contact_workspace *c, size_t starts[COLOURS + 1])
{
    member *members = c->members.items;
    for (contact *k = c->list.items; k < c->list.items + c->list.count; k++) {
        if (!k->holds)
            continue;
        uint32_t taken = members[k->a].colours | (k->b != 0 ? members[k->b].colours : 0);
        k->colour = (uint8_t)lowest_bit(~taken | 1u << (COLOURS - 1));
        members[k->a].colours |= 1u << k->colour;
        members[k->b].colours |= 1u << k->colour;
        starts[k->colour + 1]++;
    }
    for (int colour = 0; colour < COLOURS; colour++)
        starts[colour + 1] += starts[colour];
}

static bool make_table(world *w, solving *s)
{
    // Columns that are an odd number of cache lines apart do not compete for the same sets.
    contact_workspace *c = &w->contacts;
    size_t stride = ((s->starts[COLOURS] / MAX_LANES + 1) | 1) * MAX_LANES;
    if (!array_reserve(&w->heap, &c->columns, COLUMNS * stride) ||
        !array_reserve(&w->heap, &c->ends, 3 * stride) ||
        !array_reserve(&w->heap, &c->motions, c->members.count))
        return false;
    s->table.motions = c->motions.items;
    s->table.a = c->ends.items;
    s->table.b = c->ends.items + stride;
    s->table.columns = c->columns.items;
    s->table.stride = stride;
    s->places = c->ends.items + 2 * stride;

    size_t next[COLOURS];
    memcpy(next, s->starts, sizeof next);
    for (uint32_t place = 0; place < c->list.count; place++)
        if (c->list.items[place].holds)
            s->places[next[c->list.items[place].colour]++] = place;
    return true;
}

static float *cell_at(const solving *s, int column, size_t row)
{
    return s->table.columns + (size_t)column * s->table.stride + row;
}

static void fill_rows(void *context, size_t first, size_t end)
{
    const solving *s = context;
    const contact_workspace *c = &s->world->contacts;
    for (size_t row = first; row < end; row++) {
        const contact *k = &c->list.items[s->places[row]];
        s->table.a[row] = k->a;
        s->table.b[row] = k->b + k->carrier;
        vec drag = vec_add_scaled(k->drag, k->normal, -vec_dot(k->drag, k->normal));
        FOR_EACH_AXIS (axis) {
            *cell_at(s, COLUMN_NORMAL + axis, row) = AXES(k->normal)[axis];
            *cell_at(s, COLUMN_DRAG + axis, row) = k->impulse > 0 ? AXES(drag)[axis] / k->mass : 0;
        }
        *cell_at(s, COLUMN_KICK, row) = k->impulse / k->mass;
        *cell_at(s, COLUMN_HARDEST_KICK, row) = 0;
        *cell_at(s, COLUMN_GAP, row) = k->gap;
        *cell_at(s, COLUMN_PUSH_SPEED, row) = k->push_speed;
        *cell_at(s, COLUMN_FRICTION, row) = k->friction;
        *cell_at(s, COLUMN_A_SHARE, row) = k->mass * c->members.items[k->a].inverse_mass;
        *cell_at(s, COLUMN_B_SHARE, row) = k->mass * c->members.items[k->b].inverse_mass;
    }
}

static void read_rows(const solving *s, contact_workspace *c)
{
    for (size_t row = 0; row < s->starts[COLOURS]; row++) {
        contact *k = &c->list.items[s->places[row]];
        k->impulse = k->mass * *cell_at(s, COLUMN_KICK, row);
        float *drag = AXES(k->drag);
        FOR_EACH_AXIS (axis)
            drag[axis] = k->friction > 0 ? k->mass * *cell_at(s, COLUMN_DRAG + axis, row) : 0;
        bool has_pushed = *cell_at(s, COLUMN_HARDEST_KICK, row) > 0;
        c->members.items[k->a].loaded |= has_pushed;
        c->members.items[k->b].loaded |= has_pushed;
    }
}

static void relax_one_by_one(const solving *s, size_t first, size_t end)
{
    if (first < end)
        KERNELS_FOR(relax_kernels, _scalar).passes[s->pass](&s->table, first, end);
}

static void relax_range(void *context, size_t first, size_t end)
{
    const solving *s = context;
    first += s->colour_start;
    end += s->colour_start;
    relax_one_by_one(s, s->world->relaxer->passes[s->pass](&s->table, first, end), end);
}

static void pass_by_colour(solving *s, pass_kind pass)
{
    s->pass = pass;
    for (int colour = 0; colour < COLOURS - 1 && s->starts[colour] < s->starts[COLOURS]; colour++) {
        s->colour_start = s->starts[colour];
        share_out(s->world, relax_range, s, s->starts[colour + 1] - s->starts[colour]);
    }
    relax_one_by_one(s, s->starts[COLOURS - 1], s->starts[COLOURS]);
}

static void fall(void *context, size_t first, size_t end)
{
    const solving *s = context;
    const member *members = s->world->contacts.members.items;
    const vec pull = vec_scale(s->world->gravity, s->part);
    for (size_t k = first + 1; k <= end; k++)
        s->table.motions[k].velocity =
            vec_add_scaled(s->table.motions[k].velocity, pull,
                           members[k].gravity_share * members[k].gravity_scale);
}

static void advance(void *context, size_t first, size_t end)
{
    const solving *s = context;
    const float part = s->part;
    for (member_motion *m = s->table.motions + 1 + first; first < end; first++, m++)
        m->shift = vec_add_scaled(m->shift, m->velocity, part);
}

static void take_mini_step(solving *s)
{
    size_t members = s->world->contacts.members.count - 1;
    share_out(s->world, fall, s, members);
    pass_by_colour(s, PASS_REPEAT);
    pass_by_colour(s, PASS_SOFT);
    share_out(s->world, advance, s, members);
    pass_by_colour(s, PASS_RIGID);
}

bool solve_velocities(world *w, float spring)
{
    contact_workspace *c = &w->contacts;
    float part = w->clock.duration / MINI_STEPS;
    solving s = {.world = w, .table = {.rate = 1 / part, .spring = spring}, .part = part};
    colour_contacts(c, s.starts);
    if (s.starts[COLOURS] == 0)
        return true;
    if (!make_table(w, &s))
        return false;
    share_out(w, fill_rows, &s, s.starts[COLOURS]);

    // Gravity is given back in parts.
    member *members = c->members.items;
    for (size_t k = 0; k < c->members.count; k++)
        s.table.motions[k] = (member_motion){
            .velocity = vec_add_scaled(members[k].velocity, w->gravity,
                                       -w->clock.duration * members[k].gravity_scale)};
    for (int step = 0; step < MINI_STEPS; step++)
        take_mini_step(&s);
    for (size_t k = 0; k < c->members.count; k++) {
        members[k].velocity = s.table.motions[k].velocity;
        members[k].shift = s.table.motions[k].shift;
    }
    read_rows(&s, c);
    return true;
}
