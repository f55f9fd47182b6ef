// What reads a world's state and none of its caches: the copy and the hash.
#include "world/world.h"

static bool copy_state(const world *from, world *to)
{
    heap *h = &to->heap;
    if (!array_copy(h, &to->slots, &from->slots) ||
        !array_copy(h, &to->details.list, &from->details.list) ||
        !array_copy(h, &to->errands, &from->errands) ||
        !array_copy(h, &to->warm_starts, &from->warm_starts) ||
        !array_copy(h, &to->sleep.reposes, &from->sleep.reposes) ||
        !array_copy(h, &to->sleep.forces, &from->sleep.forces) ||
        !array_copy(h, &to->touches, &from->touches))
        return false;
    for (body_role role = 0; role < ROLE_GROUND; role++)
        if (!set_reserve(h, writable_set(to, role), set_count(set_of(from, role))))
            return false;
    to->gravity = from->gravity;
    to->bounds = from->bounds;
    to->level_origin = from->level_origin;
    to->pace = from->pace;
    to->sleep.surveys = from->sleep.surveys;
    to->sleep.unsurveyed_steps = from->sleep.unsurveyed_steps;
    to->sleep.unsurveyed_time = from->sleep.unsurveyed_time;
    to->free_slot = from->free_slot;
    to->last_serial = from->last_serial;
    to->details.first_free = from->details.first_free;
    to->details.free_count = from->details.free_count;
    to->details.drifters = from->details.drifters;
    memcpy(to->details.watching_scenery, from->details.watching_scenery,
           sizeof to->details.watching_scenery);
    to->stats.bodies = from->stats.bodies;
    to->scenery_changed = to->heaps.are_likely = true;
    for (size_t k = 0; k < to->slots.count; k++) {
        slot *s = &to->slots.items[k];
        if (s->serial == 0)
            continue;
        body_ref ref = {s->role, s->number};
        s->number = set_append(writable_set(to, s->role), *body_at(from, ref),
                               leg_at(from, ref)->origin, leg_at(from, ref)->velocity);
    }
    bool is_whole = restore_sleepers(to);
    count_holdings(to);
    return is_whole;
}

carom_status NAME(world_copy)(const world *w, world **out)
{
    if (w == NULL || out == NULL)
        return CAROM_ERROR_NULL;
    world *copy;
    TRY(NAME(world_create)(&w->def, w->level, &copy));
    if (!copy_state(w, copy)) {
        NAME(world_destroy)(copy);
        return CAROM_ERROR_OUT_OF_MEMORY;
    }
    *out = copy;
    return CAROM_OK;
}

static void mix(uint64_t *hash, uint64_t word)
{
    *hash = scramble(*hash + 0x9E3779B97F4A7C15u) ^ word;
}

static void mix_floats(uint64_t *hash, const void *floats, size_t size)
{
    for (size_t k = 0; k < size; k += sizeof(uint32_t)) {
        uint32_t bits;
        memcpy(&bits, (const char *)floats + k, sizeof bits);
        mix(hash, bits);
    }
}

static void mix_vec(uint64_t *hash, vec v) { mix_floats(hash, &v, sizeof v); }

static void mix_body(uint64_t *hash, const body_def *def)
{
    const uint64_t words[] = {def->kind,
                              def->shape.kind,
                              def->shape.kind == CAROM_SHAPE_HULL ? hull_hash(def->shape.hull) : 0,
                              def->response,
                              def->filter.category,
                              def->filter.mask,
                              def->group,
                              def->is_sensor,
                              def->reports_contacts,
                              def->never_sleeps,
                              def->parent,
                              def->level != NULL,
                              def->region != NULL};
    for (size_t k = 0; k < sizeof words / sizeof *words; k++)
        mix(hash, words[k]);
    const float numbers[] = {def->shape.radius, def->mass,    def->restitution,
                             def->friction,     def->damping, def->gravity_scale};
    mix_floats(hash, numbers, sizeof numbers);
    mix_vec(hash, def->shape.half);
    mix_vec(hash, def->position);
    mix_vec(hash, def->velocity);
    mix_floats(hash, &def->rotation, sizeof def->rotation);
    mix_floats(hash, &def->offset, sizeof def->offset);
}

static void mix_force(uint64_t *hash, const warm_start *force)
{
    mix(hash, force->a);
    mix(hash, force->other);
    mix(hash, float_bits(force->force));
    mix_vec(hash, force->drag);
}

static void mix_sleep(uint64_t *hash, const dormitory *all)
{
    mix(hash, all->surveys);
    mix(hash, all->unsurveyed_steps);
    mix(hash, float_bits(all->unsurveyed_time));
    for (size_t place = 0; place < all->reposes.count; place++) {
        const repose *r = &all->reposes.items[place];
        if (repose_is_blank(r))
            continue;
        const uint64_t words[] = {place,        r->footing, float_bits(r->calm_time),
                                  r->survey,    r->state,   r->next,
                                  r->is_doubted};
        for (size_t k = 0; k < sizeof words / sizeof *words; k++)
            mix(hash, words[k]);
        mix_vec(hash, r->anchor);
        for (uint32_t k = 0; k < r->force_count; k++)
            mix_force(hash, &all->forces.items[r->first_force + k]);
    }
}

static void mix_slot(uint64_t *hash, const world *w, uint32_t place)
{
    const slot *s = &w->slots.items[place];
    mix(hash, s->serial);
    if (s->serial == 0) {
        mix(hash, s->number);
        return;
    }
    body_def def = describe_body(w, id_in_slot(w, place));
    mix_body(hash, &def);
}

// User data is left out: it is often an address, which differs between machines.
uint64_t NAME(world_hash)(const world *w)
{
    if (w == NULL)
        return 0;
    uint64_t hash = w->def.substeps;
    mix(&hash, w->def.impact_budget);
    mix(&hash, w->def.crowd_limit);
    mix(&hash, w->def.allow_sleep);
    mix_vec(&hash, w->gravity);
    mix_vec(&hash, w->bounds.min);
    mix_vec(&hash, w->bounds.max);
    mix(&hash, float_bits(w->pace));
    mix(&hash, w->free_slot);
    mix(&hash, w->last_serial);
    FOR_EACH_AXIS (k) {
        uint64_t bits;
        memcpy(&bits, &DAXES(w->level_origin)[k], sizeof bits);
        mix(&hash, bits);
    }
    for (uint32_t place = 0; place < w->slots.count; place++)
        mix_slot(&hash, w, place);
    for (size_t k = 0; k < w->errands.count; k++) {
        mix(&hash, w->errands.items[k].id);
        mix_vec(&hash, w->errands.items[k].target);
    }
    for (size_t k = 0; k < w->touches.count; k++) {
        mix(&hash, w->touches.items[k].a);
        mix(&hash, w->touches.items[k].b);
        mix(&hash, w->touches.items[k].kind);
    }
    for (size_t k = 0; k < w->warm_starts.count; k++)
        mix_force(&hash, &w->warm_starts.items[k]);
    mix_sleep(&hash, &w->sleep);
    return scramble(hash);
}
