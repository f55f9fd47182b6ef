#include "base/array.h"

#include "base/scalar.h"

// Past this size an array grows in smaller steps: it is copied more often, and leaves less unused.
enum { LARGE_BYTES = 1 << 19 };

bool array_grow(heap *h, void *items_address, size_t *capacity, size_t count, size_t wanted,
                size_t item_size)
{
    // The spare eighth keeps a count that wavers from step to step from allocating again.
    size_t step = *capacity / (*capacity * item_size < LARGE_BYTES ? 2 : 4);
    size_t room = max_size(wanted + wanted / 8 + 16, *capacity + step);
    void *grown = room < wanted ? NULL : heap_allocate(h, room, item_size);
    if (grown == NULL)
        return false;

    void *items;
    memcpy(&items, items_address, sizeof items);
    if (count > 0)
        memcpy(grown, items, count * item_size);
    heap_release(h, items);
    memcpy(items_address, &grown, sizeof grown);
    *capacity = room;
    return true;
}
