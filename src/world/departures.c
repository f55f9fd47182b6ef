// Removes and reports the bodies that an impact has spent, or that have left the world's bounds.
#include "base/sort.h"
#include "world/placed.h"
#include "world/step.h"

static bool list_departure(world *w, carom_body id, carom_departure_cause cause, float time)
{
    placed p = place_body(w, ref_of(w, id), time);
    return array_push(&w->heap, &w->departures,
                      (NAME(departure)){id, user_data_of(w, id), narrow(p.origin), p.velocity,
                                        cause, CAROM_NO_BODY, 0});
}

/// Lists a body and its riders, or none of them.
static bool list_with_riders(world *w, carom_body id, carom_departure_cause cause, float time)
{
    size_t before = w->departures.count;
    bool listed = list_departure(w, id, cause, time);
    carom_body rider = detail_of(w, body_at(w, ref_of(w, id)))->first_rider;
    for (; listed && rider != CAROM_NO_BODY;
         rider = detail_of(w, body_at(w, ref_of(w, rider)))->next) {
        listed = list_departure(w, rider, CAROM_DEPARTURE_PARENT, 0);
        if (listed) {
            NAME(departure) *parent = &w->departures.items[before];
            NAME(departure) *own = &w->departures.items[w->departures.count - 1];
            own->position = narrow(dvec_add(widen(parent->position), rider_arm(w, rider)));
            own->velocity = parent->velocity;
        }
    }
    if (!allocated(w, listed))
        w->departures.count = before;
    return listed;
}

void spend_body(world *w, body_ref ref, carom_body other)
{
    body *b = body_at(w, ref);
    size_t place = w->departures.count;
    if (!list_with_riders(w, b->id, CAROM_DEPARTURE_IMPACT, w->clock.now))
        return;
    w->departures.items[place].other = other;
    w->departures.items[place].other_user_data = user_data_of(w, other);
    detail_of(w, b)->gone_at = w->clock.now;
    w->scenery_changed |= is_static(w, ref); // So that its static touches end now too.
    if (ref.role == ROLE_MOVING)
        b->filter = (carom_filter){0, 0};
}

void remove_listed_bodies(world *w, size_t first)
{
    for (size_t k = first; k < w->departures.count; k++)
        NAME(world_remove_body)(w, w->departures.items[k].body);
}

static bool is_leaving(const world *w, body_ref ref)
{
    const leg *l = leg_at(w, ref);
    if (ref.role == ROLE_MOVING)
        return has_departed(w, l);
    return vec_magnitude(l->origin) > CAROM_MAX_MAGNITUDE &&
           detail_of(w, body_at(w, ref))->def.parent == CAROM_NO_BODY;
}

void remove_departed_bodies(world *w)
{
    word_array *ids = &w->words;
    ids->count = 0;
    for (body_role role = 0; role < ROLE_GROUND; role++)
        for (body_ref ref = {role, 0}; ref.number < set_count(set_of(w, role)); ref.number++)
            if (is_leaving(w, ref))
                allocated(w, array_push(&w->heap, ids, body_at(w, ref)->id));
    size_t count = ids->count, first = w->departures.count;
    ids->count = 0;
    if (w->failure != CAROM_OK || !allocated(w, array_reserve(&w->heap, &w->spare_words, count)))
        return;
    sort_by_high_half(ids->items, w->spare_words.items, count);
    for (size_t k = 0; k < count && w->failure == CAROM_OK; k++)
        list_with_riders(w, ids->items[k], CAROM_DEPARTURE_BOUNDS, 0);
    remove_listed_bodies(w, first);
}
