// Writes a world's state as a snapshot. Nothing here may depend on a cache, or on an address.
#include "base/hash.h"
#include "world/snapshot.h"

static settings settings_of(const world *w)
{
    return (settings){.level_hash = NAME(level_hash)(w->level),
                      .substeps = w->def.substeps,
                      .impact_budget = w->def.impact_budget,
                      .crowd_limit = w->def.crowd_limit,
                      .allow_sleep = w->def.allow_sleep,
                      .gravity = w->gravity,
                      .bounds = w->bounds,
                      .level_origin = w->level_origin,
                      .pace = w->pace,
                      .surveys = w->sleep.surveys,
                      .unsurveyed_steps = w->sleep.unsurveyed_steps,
                      .unsurveyed_time = w->sleep.unsurveyed_time,
                      .last_serial = w->last_serial,
                      .slot_count = (uint32_t)w->slots.count};
}

/// Makes the first `count` of the traits `words`, and gives a bit for each that this changes.
ALWAYS_INLINE uint32_t change_traits(traits *t, const uint32_t *words, uint32_t count)
{
    uint32_t changes = 0;
    UNROLL
    for (uint32_t k = 0; k < count; k++) {
        changes |= (uint32_t)(t->words[k] != words[k]) << k;
        t->words[k] = words[k];
    }
    return changes;
}

/// From one plain ball to the next, with no def made. This is most of the time in a large world.
ALWAYS_INLINE uint32_t change_plain_traits(traits *t, const slot *s, const body *b)
{
    const uint32_t words[COMMON_TRAITS] = {plain_kind(s->role),    float_bits(b->extent),
                                           float_bits(s->mass),    float_bits(b->restitution),
                                           b->filter.category,     b->filter.mask,
                                           (uint32_t)s->user_data, (uint32_t)(s->user_data >> 32)};
    return change_traits(t, words, COMMON_TRAITS);
}

static writer put_bodies(writer out, const world *w, const index_map *asset_numbers)
{
    traits t = first_traits;
    bool was_plain = true;
    put_u32(&out, (uint32_t)w->stats.bodies);
    for (uint32_t place = 0; place < w->slots.count; place++) {
        const slot *s = &w->slots.items[place];
        if (s->serial == 0)
            continue;
        const body *b = body_at(w, (body_ref){s->role, s->number});
        const leg *l = leg_at(w, (body_ref){s->role, s->number});
        body_record entry = {b->id, l->origin, l->velocity, 0};
        if (was_plain && b->detail == PLAIN_DETAIL) {
            entry.changes = change_plain_traits(&t, s, b);
        } else {
            body_def def = describe_body(w, b->id);
            traits own = traits_of(&def, asset_numbers);
            entry.changes = change_traits(&t, own.words, ALL_TRAITS);
        }
        was_plain = b->detail == PLAIN_DETAIL;
        put_body(&out, entry, &t);
    }
    return out;
}

static writer put_rests(writer out, const dormitory *all)
{
    uint32_t count = 0;
    for (size_t place = 0; place < all->reposes.count; place++)
        count += !repose_is_blank(&all->reposes.items[place]);
    put_u32(&out, count);
    for (uint32_t place = 0; place < all->reposes.count; place++) {
        const repose *r = &all->reposes.items[place];
        if (repose_is_blank(r))
            continue;
        put_rest(&out, place, r);
        for (uint32_t k = 0; k < r->force_count; k++)
            put_force(&out, &all->forces.items[r->first_force + k]);
    }
    return out;
}

static writer put_world(writer out, const world *w, const asset_array *assets,
                        const index_map *asset_numbers)
{
    settings s = settings_of(w);
    put_settings(&out, &s);
    put_u32(&out, (uint32_t)assets->count);
    for (size_t k = 0; k < assets->count; k++)
        put_asset(&out, &assets->items[k]);
    out = put_bodies(out, w, asset_numbers);
    for (uint32_t free = w->free_slot; free != CAROM_NO_INDEX; free = w->slots.items[free].number)
        put_u32(&out, free);
    put_u32(&out, (uint32_t)w->errands.count);
    for (size_t k = 0; k < w->errands.count; k++)
        put_errand(&out, &w->errands.items[k]);
    put_u32(&out, (uint32_t)w->touches.count);
    for (size_t k = 0; k < w->touches.count; k++)
        put_touch(&out, &w->touches.items[k]);
    out = put_rests(out, &w->sleep);
    put_u32(&out, (uint32_t)w->warm_starts.count);
    for (size_t k = 0; k < w->warm_starts.count; k++)
        put_force(&out, &w->warm_starts.items[k]);
    return out;
}

static void seal(uint8_t *bytes, size_t size)
{
    memcpy(bytes, snapshot_magic, sizeof snapshot_magic);
    store_u32(bytes + AT_VERSION, SNAPSHOT_VERSION);
    store_u32(bytes + AT_DIMENSIONS, DIM);
    store_u64(bytes + AT_LENGTH, size);
    store_u64(bytes + size - CHECKSUM_BYTES, checksum(bytes, size - CHECKSUM_BYTES));
}

carom_status NAME(world_save)(const world *w, void *bytes, size_t capacity, size_t *size)
{
    if (w == NULL || size == NULL || (bytes == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    heap h = {w->heap.allocator, 0};
    asset_array assets = {0};
    index_map numbers = {0};
    bool listed = list_assets(&h, w, &assets, &numbers);
    if (listed)
        *size = put_world((writer){bytes, capacity, HEADER_BYTES}, w, &assets, &numbers).size +
                CHECKSUM_BYTES;
    array_release(&h, &assets);
    index_map_release(&h, &numbers);
    if (!listed)
        return CAROM_ERROR_OUT_OF_MEMORY;
    if (*size > capacity)
        return bytes == NULL ? CAROM_OK : CAROM_ERROR_NO_ROOM;
    seal(bytes, *size);
    return CAROM_OK;
}
