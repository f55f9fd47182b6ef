// Adding, describing, changing and removing bodies by id.
#include "base/sort.h"
#include "world/placed.h"

/// Reads the kth of the caller's defs, which are as far apart as the first says that it is long.
static carom_status read_body_def(const body_def *defs, size_t k, body_def *def)
{
    *def = NAME(body_def_default)();
    return read_def(def, sizeof *def, defs ? (const char *)defs + k * defs->size : NULL);
}

static carom_status read_valid_def(const world *w, const body_def *defs, size_t k, body_def *def)
{
    TRY(read_body_def(defs, k, def));
    TRY(check_body_def(def));
    if (def->parent == CAROM_NO_BODY)
        return CAROM_OK;
    if (find_slot(w, def->parent) == NULL)
        return CAROM_ERROR_STALE_ID;
    const detail *parent = detail_of(w, body_at(w, ref_of(w, def->parent)));
    return parent->def.parent != CAROM_NO_BODY ? CAROM_ERROR_RIDING_BODY : CAROM_OK;
}

body_def describe_body(const world *w, carom_body id)
{
    const slot *s = find_slot(w, id);
    const body *b = body_at(w, ref_of(w, id));
    const leg *l = leg_at(w, ref_of(w, id));
    body_def def = detail_of(w, b)->def;
    def.position = l->origin;
    def.velocity = l->velocity;
    if (b->detail != PLAIN_DETAIL)
        return def;
    def.kind = plain_kind(s->role);
    def.shape.radius = b->extent;
    def.mass = s->mass;
    def.restitution = b->restitution;
    def.filter = b->filter;
    def.user_data = s->user_data;
    return def;
}

void note_change(world *w, body_ref ref)
{
    w->clearances_stale |= ref.role == ROLE_FIXED;
    w->scenery_changed |= is_static(w, ref);
    w->heaps.are_likely |=
        ref.role == ROLE_MOVING && index_is_thronged(&w->moving.index, ref.number);
    disturb(w, ref);
}

/// Riders are listed by rising id, so that the list is the same however it came about.
static carom_body *find_rider_link(world *w, carom_body parent, carom_body rider)
{
    carom_body *link = &detail_of(w, body_at(w, ref_of(w, parent)))->first_rider;
    while (*link != CAROM_NO_BODY && *link < rider)
        link = &detail_of(w, body_at(w, ref_of(w, *link)))->next;
    return link;
}

static void mount(world *w, carom_body id, carom_body parent)
{
    body *carrier = body_at(w, ref_of(w, parent));
    if (carrier->detail == PLAIN_DETAIL) {
        body_def def = describe_body(w, parent);
        *carrier = make_body(&w->details, details_take(&w->details), parent, &def);
    }
    details_mark_lively(&w->details, carrier->detail);
    carom_body *link = find_rider_link(w, parent, id);
    detail_of(w, body_at(w, ref_of(w, id)))->next = *link;
    *link = id;
    carry_riders(w, ref_of(w, parent));
}

static void dismount(world *w, const detail *d)
{
    if (d->def.parent != CAROM_NO_BODY)
        *find_rider_link(w, d->def.parent, d->id) = d->next;
}

dvec rider_arm(const world *w, carom_body rider)
{
    const body_def *def = &detail_of(w, body_at(w, ref_of(w, rider)))->def;
    const detail *parent = detail_of(w, body_at(w, ref_of(w, def->parent)));
    return turn_apply(&parent->turn, widen(def->offset.position));
}

void carry_riders(world *w, body_ref parent)
{
    const detail *carrier = detail_of(w, body_at(w, parent));
    const leg *l = leg_at(w, parent);
    for (carom_body id = carrier->first_rider; id != CAROM_NO_BODY;) {
        body_ref ref = ref_of(w, id);
        body *b = body_at(w, ref);
        const detail *d = detail_of(w, b);
        NAME(rotation) rotation = rotation_compose(carrier->def.rotation, d->def.offset.rotation);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): any change of bits counts.
        if (memcmp(&rotation, &d->def.rotation, sizeof rotation) != 0) {
            body_def def = d->def;
            def.rotation = rotation;
            *b = make_body(&w->details, b->detail, id, &def);
        }
        set_teleport(&w->ghosts, ref.number, narrow(dvec_add(widen(l->origin), rider_arm(w, id))));
        leg_at(w, ref)->velocity = l->velocity;
        id = d->next;
    }
}

static void leave_set(world *w, carom_body id)
{
    const slot *s = &w->slots.items[slot_of(id)];
    if (s->role == ROLE_MOVING)
        release_leaver(w, id);
    body_set *set = writable_set(w, s->role);
    uint32_t number = s->number;
    w->slots.items[slot_of(set->bodies.items[set_count(set) - 1].id)].number = number;
    set_remove(set, number);
}

/// Makes a body, whose slot is taken, what the def says. There must be room for all that it needs.
static void embody(world *w, carom_body id, const body_def *def, bool is_new)
{
    slot *s = &w->slots.items[slot_of(id)];
    uint32_t index = is_new ? PLAIN_DETAIL : body_at(w, ref_of(w, id))->detail;
    dismount(w, &w->details.list.items[index]);
    if (index == PLAIN_DETAIL && needs_detail(def))
        index = details_take(&w->details);
    body b = make_body(&w->details, index, id, def);

    body_role role = role_for(def);
    body_set *set = writable_set(w, role);
    bool joins = is_new || role != s->role;
    if (joins) {
        if (!is_new)
            leave_set(w, id);
        s->number = set_append(set, b, def->position, def->velocity);
    } else {
        set->bodies.items[s->number] = b;
        set->legs.items[s->number].velocity = def->velocity;
        set_teleport(set, s->number, def->position);
    }
    *s = (slot){serial_of(id), s->number, role, def->mass, def->user_data};
    if (joins && role == ROLE_MOVING)
        admit_newcomer(w);
    note_change(w, ref_of(w, id));
    if (def->parent != CAROM_NO_BODY)
        mount(w, id, def->parent);
    carry_riders(w, ref_of(w, id));
}

static carom_body take_id(world *w)
{
    uint32_t place = w->free_slot;
    if (place != CAROM_NO_INDEX)
        w->free_slot = w->slots.items[place].number;
    else
        place = (uint32_t)w->slots.count++;
    w->last_serial = w->last_serial == UINT32_MAX ? 1 : w->last_serial + 1;
    return sort_word(w->last_serial, place);
}

/// What some defs need room for.
typedef struct {
    size_t members[BODY_SETS], details;
} demand;

static void add_demand(demand *d, const body_def *def)
{
    d->members[role_for(def)]++;
    d->details += (size_t)needs_detail(def) + (def->parent != CAROM_NO_BODY);
}

static bool make_room(world *w, const demand *d, size_t new_bodies)
{
    bool has_room = array_reserve(&w->heap, &w->slots, w->stats.bodies + new_bodies) &&
                    details_reserve(&w->heap, &w->details, d->details);
    for (body_role role = 0; role < ROLE_GROUND && has_room; role++)
        has_room = set_reserve(&w->heap, writable_set(w, role),
                               set_count(set_of(w, role)) + d->members[role]);
    count_holdings(w);
    return has_room;
}

static carom_status add_bodies(world *w, const body_def *defs, size_t count, carom_body *ids)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    if (count > CAROM_MAX_BODIES - w->stats.bodies)
        return CAROM_ERROR_TOO_MANY;
    body_def def;
    demand wanted = {0};
    for (size_t k = 0; k < count; k++) {
        TRY(read_valid_def(w, defs, k, &def));
        add_demand(&wanted, &def);
    }
    if (!make_room(w, &wanted, count))
        return CAROM_ERROR_OUT_OF_MEMORY;
    for (size_t k = 0; k < count; k++) {
        read_valid_def(w, defs, k, &def);
        carom_body id = take_id(w);
        embody(w, id, &def, true);
        if (ids != NULL)
            ids[k] = id;
    }
    w->stats.bodies += count;
    return CAROM_OK;
}

carom_status NAME(world_add_body)(world *w, const body_def *def, carom_body *id)
{
    return add_bodies(w, def, 1, id);
}

carom_status NAME(world_add_bodies)(world *w, const body_def *defs, size_t count, carom_body *ids)
{
    return defs == NULL && count > 0 ? CAROM_ERROR_NULL : add_bodies(w, defs, count, ids);
}

carom_status NAME(world_add_level)(world *w, const level *l, carom_body_kind kind, NAME(pose) pose,
                                   carom_body *id)
{
    body_def def = NAME(body_def_default)();
    def.kind = kind;
    def.level = l;
    def.position = pose.position;
    def.rotation = pose.rotation;
    return l == NULL ? CAROM_ERROR_NULL : add_bodies(w, &def, 1, id);
}

static void remove_alone(world *w, carom_body id)
{
    slot *s = &w->slots.items[slot_of(id)];
    const body *b = body_at(w, ref_of(w, id));
    disturb(w, ref_of(w, id));
    dismount(w, detail_of(w, b));
    if (b->detail != PLAIN_DETAIL)
        details_give_back(&w->details, b->detail);
    leave_set(w, id);
    *s = (slot){.number = w->free_slot};
    w->free_slot = slot_of(id);
    w->stats.bodies--;
}

carom_status NAME(world_remove_body)(world *w, carom_body id)
{
    TRY(check_id(w, id, w));
    const detail *d = detail_of(w, body_at(w, ref_of(w, id)));
    while (d->first_rider != CAROM_NO_BODY)
        remove_alone(w, d->first_rider);
    remove_alone(w, id);
    return CAROM_OK;
}

bool NAME(world_has_body)(const world *w, carom_body id)
{
    return w != NULL && find_slot(w, id) != NULL;
}

carom_status NAME(world_list_bodies)(const world *w, carom_body *ids, size_t capacity,
                                     size_t *count)
{
    if (w == NULL || count == NULL || (ids == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    size_t listed = 0;
    for (uint32_t place = 0; place < w->slots.count && listed < capacity; place++)
        if (w->slots.items[place].serial != 0)
            ids[listed++] = id_in_slot(w, place);
    *count = w->stats.bodies;
    return CAROM_OK;
}

carom_status NAME(world_get_body)(const world *w, carom_body id, body_def *def)
{
    TRY(check_id(w, id, def));
    body_def now;
    TRY(read_body_def(def, 0, &now));
    now = describe_body(w, id);
    now.size = def->size;
    memcpy(def, &now, now.size);
    return CAROM_OK;
}

carom_status NAME(world_get_user_data)(const world *w, carom_body id, uint64_t *user_data)
{
    TRY(check_id(w, id, user_data));
    *user_data = user_data_of(w, id);
    return CAROM_OK;
}

/// A hull need not hold its own origin, so turning or changing one moves its inner point. If that
/// would cross something static, the body turns about that point instead.
static carom_status keep_inner_point_on_its_side(world *w, body_ref ref, body_def *def)
{
    const body *b = body_at(w, ref);
    vec position = leg_at(w, ref)->origin;
    if (ref.role != ROLE_MOVING || vec_magnitude(vec_subtract(def->position, position)) > 0)
        return CAROM_OK;
    core after = core_of_shape(&def->shape, def->rotation);
    vec swing = narrow(dvec_subtract(core_inner_point(&after), detail_of(w, b)->inner));
    w->failure = CAROM_OK;
    if (vec_magnitude(swing) > 0 && blocks_inner_point(w, ref.number, swing))
        def->position = vec_subtract(position, swing);
    return w->failure;
}

carom_status NAME(world_set_body)(world *w, carom_body id, const body_def *given)
{
    TRY(check_id(w, id, given));
    body_def def;
    TRY(read_valid_def(w, given, 0, &def));
    body_ref ref = ref_of(w, id);
    bool has_riders = detail_of(w, body_at(w, ref))->first_rider != CAROM_NO_BODY;
    if (def.parent != CAROM_NO_BODY && (has_riders || def.parent == id))
        return CAROM_ERROR_RIDING_BODY;
    TRY(keep_inner_point_on_its_side(w, ref, &def));
    demand wanted = {0};
    add_demand(&wanted, &def);
    if (!make_room(w, &wanted, 0))
        return CAROM_ERROR_OUT_OF_MEMORY;
    note_change(w, ref);
    embody(w, id, &def, false);
    return CAROM_OK;
}

carom_status NAME(world_set_shape)(world *w, carom_body id, const NAME(shape) * shape)
{
    TRY(check_id(w, id, shape));
    body_def def = describe_body(w, id);
    def.shape = *shape;
    return NAME(world_set_body)(w, id, &def);
}

carom_status NAME(world_set_rotation)(world *w, carom_body id, NAME(rotation) rotation)
{
    TRY(check_id(w, id, w));
    body_def def = describe_body(w, id);
    def.rotation = rotation;
    return def.parent != CAROM_NO_BODY ? CAROM_ERROR_RIDING_BODY
                                       : NAME(world_set_body)(w, id, &def);
}
