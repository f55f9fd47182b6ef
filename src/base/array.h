// Arrays that grow. All zeros is an empty one. The macros evaluate `array` more than once.
#pragma once

#include <string.h>

#include "base/heap.h"

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) index_array;

/// Makes room for `wanted` items in all, keeping the first `count`. On failure gives false and
/// leaves the array as it was.
#define array_reserve(h, array, wanted)                                                            \
    ((wanted) <= (array)->capacity ||                                                              \
     array_grow((h), &(array)->items, &(array)->capacity, (array)->count, (wanted),                \
                sizeof *(array)->items))

/// Appends an item, or gives false.
#define array_push(h, array, ...)                                                                  \
    (array_reserve((h), (array), (array)->count + 1) &&                                            \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/// Replaces an array's items with those of another, or gives false.
#define array_copy(h, array, from)                                                                 \
    (array_reserve((h), (array), (from)->count) &&                                                 \
     (((array)->count = (from)->count) == 0 ||                                                     \
      memcpy((array)->items, (from)->items, (from)->count * sizeof *(from)->items) != NULL))

#define array_release(h, array)                                                                    \
    (heap_release((h), (array)->items), (array)->items = NULL,                                     \
     (void)((array)->count = (array)->capacity = 0))

#define array_grow carom_array_grow
bool array_grow(heap *h, void *items_address, size_t *capacity, size_t count, size_t wanted,
                size_t item_size);
