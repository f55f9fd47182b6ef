// An allocator that fails on a chosen call and counts what is outstanding.
#pragma once

#include <stdlib.h>

#include "carom/base.h"

typedef struct {
    size_t fail_at; ///< The call to fail, counting from 1; 0 for none.
    size_t calls;
    size_t live_bytes;
} allocation_log;

static inline void *logged_allocate(void *context, size_t size)
{
    allocation_log *log = context;
    if (++log->calls == log->fail_at)
        return NULL;
    log->live_bytes += size;
    return malloc(size);
}

static inline void logged_release(void *context, void *block, size_t size)
{
    allocation_log *log = context;
    log->live_bytes -= size;
    free(block);
}

static inline carom_allocator logged_allocator(allocation_log *log)
{
    return (carom_allocator){logged_allocate, logged_release, log};
}

static inline bool allocation_failed(const allocation_log *log)
{
    return log->fail_at != 0 && log->calls >= log->fail_at;
}
