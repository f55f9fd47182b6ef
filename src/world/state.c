// What reads a world's state and none of its caches: the copy and the hash.
#include "world/world.h"

static bool copy_state(const world *from, world *to)
{
    heap *h = &to->heap;
    if (!array_reserve(h, &to->slots, from->slots.count) ||
        !array_reserve(h, &to->warm_starts, from->warm_starts.count) ||
        !set_reserve(h, &to->moving, set_count(&from->moving)) ||
        !set_reserve(h, &to->fixed, set_count(&from->fixed)))
        return false;
    to->gravity = from->gravity;
    to->bounds = from->bounds;
    to->pace = from->pace;
    to->free_slot = from->free_slot;
    to->last_serial = from->last_serial;
    for (size_t k = 0; k < from->warm_starts.count; k++)
        to->warm_starts.items[to->warm_starts.count++] = from->warm_starts.items[k];
    for (size_t k = 0; k < from->slots.count; k++) {
        slot s = from->slots.items[k];
        if (s.serial != 0) {
            const body_set *set = set_of(from, s.kind);
            const leg *l = &set->legs.items[s.number];
            s.number = set_append(writable_set(to, s.kind), set->bodies.items[s.number], l->origin,
                                  l->velocity);
        }
        to->slots.items[to->slots.count++] = s;
    }
    count_holdings(to);
    return true;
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

static void mix_vec(uint64_t *hash, vec v)
{
    FOR_EACH_AXIS (k)
        mix(hash, float_bits(AXES(v)[k]));
}

static void mix_slot(uint64_t *hash, const world *w, const slot *s)
{
    mix(hash, s->serial);
    if (s->serial == 0) {
        mix(hash, s->number);
        return;
    }
    const body_set *set = set_of(w, s->kind);
    const body *b = &set->bodies.items[s->number];
    const uint64_t words[] = {s->kind,
                              b->shape,
                              float_bits(s->mass),
                              float_bits(b->radius),
                              float_bits(b->restitution),
                              b->filter.category,
                              b->filter.mask};
    for (size_t k = 0; k < sizeof words / sizeof *words; k++)
        mix(hash, words[k]);
    mix_vec(hash, set->legs.items[s->number].origin);
    mix_vec(hash, set->legs.items[s->number].velocity);
}

// User data is left out: it is often an address, which differs between machines.
uint64_t NAME(world_hash)(const world *w)
{
    if (w == NULL)
        return 0;
    uint64_t hash = w->def.substeps;
    mix(&hash, w->def.impact_budget);
    mix_vec(&hash, w->gravity);
    mix_vec(&hash, w->bounds.min);
    mix_vec(&hash, w->bounds.max);
    mix(&hash, float_bits(w->pace));
    mix(&hash, w->free_slot);
    mix(&hash, w->last_serial);
    for (size_t k = 0; k < w->slots.count; k++)
        mix_slot(&hash, w, &w->slots.items[k]);
    for (size_t k = 0; k < w->warm_starts.count; k++) {
        const warm_start *start = &w->warm_starts.items[k];
        mix(&hash, start->a);
        mix(&hash, start->other);
        mix(&hash, float_bits(start->force));
    }
    return scramble(hash);
}
