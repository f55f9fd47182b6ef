// Removes and reports the bodies that have left the world's bounds.
#include "world/step.h"

void remove_departed_bodies(world *w)
{
    index_array *leaving = &w->order;
    leaving->count = 0;
    for (uint32_t number = 0; number < set_count(&w->moving); number++)
        if (has_departed(w, &w->moving.legs.items[number]))
            allocated(w, array_push(&w->heap, leaving, number));
    if (w->failure == CAROM_OK &&
        allocated(w, sort_by_id(w, leaving) &&
                         array_reserve(&w->heap, &w->departures, leaving->count))) {
        for (size_t k = 0; k < leaving->count; k++) {
            const leg *l = &w->moving.legs.items[leaving->items[k]];
            carom_body id = w->moving.bodies.items[leaving->items[k]].id;
            w->departures.items[w->departures.count++] = (NAME(departure)){
                id, w->slots.items[slot_of(id)].user_data, l->origin, l->velocity};
        }
        for (size_t k = 0; k < w->departures.count; k++)
            NAME(world_remove_body)(w, w->departures.items[k].body);
    }
    leaving->count = 0;
}
