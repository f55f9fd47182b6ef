// Gives a world the state in a snapshot. A body whose slot stays in its set is overwritten where it
// is stored, so a rollback keeps the tuned index and the order in memory, and slows no later step.
#include "base/sort.h"
#include "world/snapshot.h"

static bool make_room(world *w, const manifest *m)
{
    heap *h = &w->heap;
    bool has_room = array_reserve(h, &w->slots, m->settings.slot_count) &&
                    array_reserve(h, &w->details.list, FIRST_OWN_DETAIL + m->details) &&
                    reserve_words(w, m->riders) && array_reserve(h, &w->errands, m->errands) &&
                    array_reserve(h, &w->touches, m->touches) &&
                    array_reserve(h, &w->warm_starts, m->forces) &&
                    array_reserve(h, &w->sleep.reposes, m->rested_slots) &&
                    array_reserve(h, &w->sleep.forces, m->stored_forces) &&
                    array_reserve(h, &w->sleep.stirred, m->dormant);
    for (body_role role = 0; role < ROLE_GROUND && has_room; role++)
        has_room = set_reserve(h, writable_set(w, role), m->members[role]);
    return has_room;
}

static void restore_settings(world *w, const settings *s)
{
    w->def.substeps = s->substeps;
    w->def.impact_budget = s->impact_budget;
    w->def.crowd_limit = s->crowd_limit;
    w->def.allow_sleep = s->allow_sleep != 0;
    w->gravity = s->gravity;
    w->bounds = s->bounds;
    w->level_origin = s->level_origin;
    w->pace = s->pace;
    w->sleep.surveys = s->surveys;
    w->sleep.unsurveyed_steps = s->unsurveyed_steps;
    w->sleep.unsurveyed_time = s->unsurveyed_time;
    w->last_serial = s->last_serial;
}

/// Leaves a body only in each slot that is to have one of the same role, and frees every detail.
static void vacate_slots(world *w, const manifest *m)
{
    for (uint32_t place = 0; place < w->slots.count; place++) {
        slot *s = &w->slots.items[place];
        bool stays = place < m->settings.slot_count && m->notes[place].serial != 0 &&
                     m->notes[place].role == s->role;
        if (s->serial == 0 || stays)
            continue;
        body_set *set = writable_set(w, s->role);
        w->slots.items[slot_of(set->bodies.items[set_count(set) - 1].id)].number = s->number;
        set_remove(set, s->number);
        *s = (slot){0};
    }
    for (size_t place = w->slots.count; place < m->settings.slot_count; place++)
        w->slots.items[place] = (slot){0};
    w->slots.count = m->settings.slot_count;
    w->moving.dormant = 0;
    w->details = (detail_pool){.list = w->details.list};
    details_init(&w->heap, &w->details, w->level);
}

static carom_body noted_id(const manifest *m, uint32_t place)
{
    return sort_word(m->notes[place].serial, place);
}

/// Lists the riders in `words`.
static reader restore_bodies(world *w, reader in, const manifest *m)
{
    traits t = first_traits;
    body_def def = NAME(body_def_default)();
    apply_traits(&def, &t, RARE_CHANGES, &m->assets);
    bool has_detail = false;
    w->stats = (carom_world_stats){.bodies = take_u32(&in)};
    for (size_t k = 0; k < w->stats.bodies; k++) {
        body_record b = take_body(&in, &t);
        if (b.changes != 0)
            apply_traits(&def, &t, b.changes, &m->assets);
        if (b.changes & RARE_CHANGES) {
            def.parent = t.parent != 0 ? noted_id(m, t.parent - 1) : CAROM_NO_BODY;
            has_detail = traits_need_detail(&t);
        }
        const slot_note *note = &m->notes[slot_of(b.id)];
        uint32_t index = has_detail || note->carries ? details_take(&w->details) : PLAIN_DETAIL;
        slot *s = &w->slots.items[slot_of(b.id)];
        body_set *set = writable_set(w, note->role);
        *s = (slot){note->serial, s->serial != 0 ? s->number : set_count(set), note->role, def.mass,
                    def.user_data};
        set_put(set, s->number, make_body(&w->details, index, b.id, &def), b.position, b.velocity);
        if (t.parent != 0)
            w->words.items[w->words.count++] = b.id;
    }
    for (body_role role = 0; role < ROLE_GROUND; role++)
        set_refile(writable_set(w, role));
    return in;
}

/// Riders keep the places that were saved, which a shift of the origin may have rounded.
static void mount_riders(world *w)
{
    sort_by_high_half(w->words.items, w->spare_words.items, w->words.count);
    while (w->words.count > 0) {
        detail *rider = detail_of(w, body_at(w, ref_of(w, w->words.items[--w->words.count])));
        const body *carrier = body_at(w, ref_of(w, rider->def.parent));
        rider->next = detail_of(w, carrier)->first_rider;
        detail_of(w, carrier)->first_rider = rider->id;
        details_mark_lively(&w->details, carrier->detail);
    }
}

static void restore_free_slots(world *w, reader *in)
{
    uint32_t *link = &w->free_slot;
    for (size_t k = w->stats.bodies; k < w->slots.count; k++) {
        *link = take_u32(in);
        link = &w->slots.items[*link].number;
    }
    *link = CAROM_NO_INDEX;
}

static reader restore_rests(dormitory *all, reader in, const manifest *m)
{
    all->reposes.count = all->forces.count = all->stirred.count = all->owned_forces = 0;
    all->disturbance_count = 0;
    while (all->reposes.count < m->rested_slots)
        all->reposes.items[all->reposes.count++] = (repose){.state = AWAKE};
    for (uint32_t count = take_u32(&in); count > 0; count--) {
        uint32_t place;
        repose r = take_rest(&in, &place);
        r.first_force = (uint32_t)all->forces.count;
        for (uint32_t k = 0; k < r.force_count; k++)
            take_force(&in, &all->forces.items[all->forces.count++]);
        all->reposes.items[place] = r;
    }
    return in;
}

/// Nothing can fail, since the snapshot has been checked and there is room for it.
static void restore(world *w, const manifest *m)
{
    restore_settings(w, &m->settings);
    vacate_slots(w, m);
    w->words.count = 0;
    reader in = restore_bodies(w, m->rest, m);
    if (m->riders > 0)
        mount_riders(w);
    restore_free_slots(w, &in);
    w->errands.count = take_u32(&in);
    for (size_t k = 0; k < m->errands; k++)
        w->errands.items[k] = take_errand(&in);
    w->touches.count = take_u32(&in);
    for (size_t k = 0; k < m->touches; k++)
        w->touches.items[k] = take_touch(&in);
    in = restore_rests(&w->sleep, in, m);
    w->warm_starts.count = take_u32(&in);
    for (size_t k = 0; k < m->forces; k++)
        take_force(&in, &w->warm_starts.items[k]);

    if (m->dormant > 0)
        restore_sleepers(w);
    w->impacts.count = w->events.count = w->departures.count = 0;
    w->scenery_changed = w->heaps.are_likely = true;
}

static carom_status read_assets(const NAME(assets) * given, NAME(assets) * offered)
{
    *offered = NAME(assets_default)();
    TRY(read_def(offered, sizeof *offered, given));
    bool lacks_list = (offered->levels == NULL && offered->level_count > 0) ||
                      (offered->hulls == NULL && offered->hull_count > 0) ||
                      (offered->regions == NULL && offered->region_count > 0);
    return lacks_list ? CAROM_ERROR_NULL : CAROM_OK;
}

carom_status NAME(world_restore)(world *w, const void *bytes, size_t size,
                                 const NAME(assets) * given)
{
    if (w == NULL || (bytes == NULL && size > 0))
        return CAROM_ERROR_NULL;
    NAME(assets) offered;
    TRY(read_assets(given, &offered));
    manifest m = {0};
    carom_status status = check_snapshot(w, bytes, size, &offered, &m);
    if (status == CAROM_OK && !make_room(w, &m))
        status = CAROM_ERROR_OUT_OF_MEMORY;
    if (status == CAROM_OK)
        restore(w, &m);
    array_release(&w->heap, &m.assets);
    count_holdings(w);
    return status;
}
