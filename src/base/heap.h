// An object's memory: aligned blocks from the caller's allocator, and a count of their bytes.
#pragma once

#include "carom/base.h"

/// A cache line, and the widest vector.
enum { HEAP_ALIGNMENT = 64 };

typedef struct {
    carom_allocator allocator;
    size_t bytes;
} heap;

#define heap_init carom_heap_init
/// Fails if the allocator has only one of its two functions.
carom_status heap_init(heap *h, carom_allocator allocator);

#define heap_allocate carom_heap_allocate
/// Room for `count` items, not cleared; null on failure or overflow.
void *heap_allocate(heap *h, size_t count, size_t item_size);

#define heap_release carom_heap_release
/// Does nothing with null. `h` may lie inside the block.
void heap_release(heap *h, void *block);
