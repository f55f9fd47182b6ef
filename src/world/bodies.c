// Adding, removing, reading and writing bodies by id.
#include "base/sort.h"
#include "world/world.h"

typedef NAME(body_def) body_def;

static const slot *find_slot(const world *w, carom_body id)
{
    uint32_t serial = (uint32_t)(id >> 32);
    if (serial == 0 || slot_of(id) >= w->slots.count ||
        w->slots.items[slot_of(id)].serial != serial)
        return NULL;
    return &w->slots.items[slot_of(id)];
}

static const leg *leg_of(const world *w, carom_body id)
{
    const slot *s = &w->slots.items[slot_of(id)];
    return &set_of(w, s->kind)->legs.items[s->number];
}

static carom_status check_velocity(carom_body_kind kind, vec velocity)
{
    TRY(check_vec(velocity));
    bool moves = vec_magnitude(velocity) > 0;
    return kind == CAROM_BODY_STATIC && moves ? CAROM_ERROR_STATIC_BODY : CAROM_OK;
}

/// Reads the kth of the caller's defs, which are as far apart as the first says that it is long.
static carom_status read_body_def(const body_def *defs, size_t k, body_def *def)
{
    *def = NAME(body_def_default)();
    return read_def(def, sizeof *def, defs ? (const char *)defs + k * defs->size : NULL);
}

static carom_status check_body_def(const body_def *def)
{
    if (def->kind != CAROM_BODY_DYNAMIC && def->kind != CAROM_BODY_STATIC)
        return CAROM_ERROR_BAD_DEF;
    TRY(check_vec(def->position));
    TRY(check_velocity(def->kind, def->velocity));
    TRY(check_radius(def->radius));
    if (!(def->mass >= CAROM_MIN_MASS && def->mass <= CAROM_MAX_MAGNITUDE))
        return CAROM_ERROR_BAD_MASS;
    return def->restitution >= 0 && def->restitution <= 1 ? CAROM_OK : CAROM_ERROR_BAD_RESTITUTION;
}

static carom_body insert_body(world *w, const body_def *def)
{
    uint32_t place = w->free_slot;
    if (place != CAROM_NO_INDEX)
        w->free_slot = w->slots.items[place].number;
    else
        place = (uint32_t)w->slots.count++;
    w->last_serial = w->last_serial == UINT32_MAX ? 1 : w->last_serial + 1;

    bool is_static = def->kind == CAROM_BODY_STATIC;
    body b = {.id = sort_word(w->last_serial, place),
              .radius = def->radius,
              .inverse_mass = is_static ? 0 : 1 / def->mass,
              .restitution = def->restitution,
              .filter = def->filter,
              .shape = SHAPE_BALL};
    uint32_t number = set_append(writable_set(w, def->kind), b, def->position, def->velocity);
    w->slots.items[place] = (slot){w->last_serial, number, def->kind, def->mass, def->user_data};
    w->clearances_stale |= is_static;
    return b.id;
}

static carom_status add_bodies(world *w, const body_def *defs, size_t count, carom_body *ids)
{
    if (w == NULL)
        return CAROM_ERROR_NULL;
    size_t moving = set_count(&w->moving), fixed = set_count(&w->fixed);
    if (count > CAROM_MAX_BODIES - moving - fixed)
        return CAROM_ERROR_TOO_MANY;
    body_def def;
    for (size_t k = 0; k < count; k++) {
        TRY(read_body_def(defs, k, &def));
        TRY(check_body_def(&def));
        ++*(def.kind == CAROM_BODY_STATIC ? &fixed : &moving);
    }
    bool has_room = array_reserve(&w->heap, &w->slots, moving + fixed) &&
                    set_reserve(&w->heap, &w->moving, moving) &&
                    set_reserve(&w->heap, &w->fixed, fixed);
    for (size_t k = 0; k < count && has_room; k++) {
        read_body_def(defs, k, &def);
        carom_body id = insert_body(w, &def);
        if (ids != NULL)
            ids[k] = id;
    }
    count_holdings(w);
    return has_room ? CAROM_OK : CAROM_ERROR_OUT_OF_MEMORY;
}

carom_status NAME(world_add_body)(world *w, const body_def *def, carom_body *id)
{
    return add_bodies(w, def, 1, id);
}

carom_status NAME(world_add_bodies)(world *w, const body_def *defs, size_t count, carom_body *ids)
{
    return defs == NULL && count > 0 ? CAROM_ERROR_NULL : add_bodies(w, defs, count, ids);
}

static carom_status check_ids(const world *w, const carom_body *ids, size_t count,
                              const void *values)
{
    if (w == NULL || (count > 0 && (ids == NULL || values == NULL)))
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++)
        if (find_slot(w, ids[k]) == NULL)
            return CAROM_ERROR_STALE_ID;
    return CAROM_OK;
}

carom_status NAME(world_remove_body)(world *w, carom_body id)
{
    TRY(check_ids(w, &id, 1, w));
    slot *s = &w->slots.items[slot_of(id)];
    body_set *set = writable_set(w, s->kind);
    w->slots.items[slot_of(set->bodies.items[set_count(set) - 1].id)].number = s->number;
    set_remove(set, s->number);
    *s = (slot){.number = w->free_slot};
    w->free_slot = slot_of(id);
    w->stats.bodies--;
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
            ids[listed++] = sort_word(w->slots.items[place].serial, place);
    *count = w->stats.bodies;
    return CAROM_OK;
}

carom_status NAME(world_get_body)(const world *w, carom_body id, body_def *def)
{
    TRY(check_ids(w, &id, 1, def));
    body_def now;
    TRY(read_body_def(def, 0, &now));
    const slot *s = &w->slots.items[slot_of(id)];
    const body *b = &set_of(w, s->kind)->bodies.items[s->number];
    now = (body_def){.size = def->size,
                     .kind = s->kind,
                     .position = leg_of(w, id)->origin,
                     .velocity = leg_of(w, id)->velocity,
                     .radius = b->radius,
                     .mass = s->mass,
                     .restitution = b->restitution,
                     .filter = b->filter,
                     .user_data = s->user_data};
    memcpy(def, &now, now.size);
    return CAROM_OK;
}

carom_status NAME(world_get_positions)(const world *w, const carom_body *ids, size_t count,
                                       vec *positions)
{
    TRY(check_ids(w, ids, count, positions));
    for (size_t k = 0; k < count; k++)
        positions[k] = leg_of(w, ids[k])->origin;
    return CAROM_OK;
}

carom_status NAME(world_get_velocities)(const world *w, const carom_body *ids, size_t count,
                                        vec *velocities)
{
    TRY(check_ids(w, ids, count, velocities));
    for (size_t k = 0; k < count; k++)
        velocities[k] = leg_of(w, ids[k])->velocity;
    return CAROM_OK;
}

carom_status NAME(world_set_positions)(world *w, const carom_body *ids, size_t count,
                                       const vec *positions)
{
    TRY(check_ids(w, ids, count, positions));
    for (size_t k = 0; k < count; k++)
        TRY(check_vec(positions[k]));
    for (size_t k = 0; k < count; k++) {
        const slot *s = &w->slots.items[slot_of(ids[k])];
        set_teleport(writable_set(w, s->kind), s->number, positions[k]);
        w->clearances_stale |= s->kind == CAROM_BODY_STATIC;
    }
    return CAROM_OK;
}

carom_status NAME(world_set_velocities)(world *w, const carom_body *ids, size_t count,
                                        const vec *velocities)
{
    TRY(check_ids(w, ids, count, velocities));
    for (size_t k = 0; k < count; k++)
        TRY(check_velocity(w->slots.items[slot_of(ids[k])].kind, velocities[k]));
    for (size_t k = 0; k < count; k++) {
        const slot *s = &w->slots.items[slot_of(ids[k])];
        writable_set(w, s->kind)->legs.items[s->number].velocity = velocities[k];
    }
    return CAROM_OK;
}

carom_status NAME(world_get_position)(const world *w, carom_body id, vec *position)
{
    return NAME(world_get_positions)(w, &id, 1, position);
}

carom_status NAME(world_get_velocity)(const world *w, carom_body id, vec *velocity)
{
    return NAME(world_get_velocities)(w, &id, 1, velocity);
}

carom_status NAME(world_set_position)(world *w, carom_body id, vec position)
{
    return NAME(world_set_positions)(w, &id, 1, &position);
}

carom_status NAME(world_set_velocity)(world *w, carom_body id, vec velocity)
{
    return NAME(world_set_velocities)(w, &id, 1, &velocity);
}

bool sort_by_id(world *w, index_array *numbers)
{
    word_array *words = &w->queue.order, *spare = &w->queue.spare;
    if (!array_reserve(&w->heap, words, numbers->count) ||
        !array_reserve(&w->heap, spare, numbers->count))
        return false;
    for (int shift = 0; shift < 64; shift += 32) {
        for (size_t k = 0; k < numbers->count; k++) {
            carom_body id = w->moving.bodies.items[numbers->items[k]].id;
            words->items[k] = sort_word((uint32_t)(id >> shift), numbers->items[k]);
        }
        sort_by_high_half(words->items, spare->items, numbers->count);
        for (size_t k = 0; k < numbers->count; k++)
            numbers->items[k] = (uint32_t)words->items[k];
    }
    return true;
}
