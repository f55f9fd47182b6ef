#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

/// Lies just before each aligned block.
typedef struct {
    void *start;
    size_t size;
} header;

static void *system_allocate(void *context, size_t size)
{
    (void)context;
#ifdef MADV_HUGEPAGE
    // Large arrays are read at random, and with small pages each read would miss the TLB.
    const size_t huge_page = (size_t)2 << 20;
    if (size >= huge_page / 2) {
        void *block;
        size += (huge_page - size % huge_page) % huge_page;
        if (posix_memalign(&block, huge_page, size) != 0)
            return NULL;
        madvise(block, size, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}

static void system_release(void *context, void *block, size_t size)
{
    (void)context;
    (void)size;
    free(block);
}

carom_status heap_init(heap *h, carom_allocator allocator)
{
    if ((allocator.allocate == NULL) != (allocator.release == NULL))
        return CAROM_ERROR_BAD_DEF;
    if (allocator.allocate == NULL)
        allocator = (carom_allocator){system_allocate, system_release, NULL};
    *h = (heap){allocator, 0};
    return CAROM_OK;
}

void *heap_allocate(heap *h, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t size = count * item_size + sizeof(header) + HEAP_ALIGNMENT - 1;
    char *start = h->allocator.allocate(h->allocator.context, size);
    if (start == NULL)
        return NULL;
    h->bytes += size;

    char *block = start + sizeof(header);
    block += (HEAP_ALIGNMENT - (uintptr_t)block % HEAP_ALIGNMENT) % HEAP_ALIGNMENT;
    memcpy(block - sizeof(header), &(header){start, size}, sizeof(header));
    return block;
}

void heap_release(heap *h, void *block)
{
    if (block == NULL)
        return;
    header held;
    memcpy(&held, (char *)block - sizeof held, sizeof held);
    h->bytes -= held.size;
    h->allocator.release(h->allocator.context, held.start, held.size);
}
