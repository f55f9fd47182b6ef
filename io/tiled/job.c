#include "job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct slab {
    struct slab *older;
    size_t used, capacity; // In words.
    double words[];
} slab;

// Larger slabs waste more on a small map; smaller ones take more calls of calloc.
enum { SLAB_WORDS = 2048 };

void stop_job(job *j, carom_status status, place where, const char *format, ...)
{
    if (!going(j))
        return;
    j->status = status;
    char cause[sizeof j->level->input->error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    source blamed = {.name = where.file, .error = j->level->input->error};
    if (where.owner)
        describe_fault(&blamed, 0, "in the %s with id %lld, %s", where.owner, where.id, cause);
    else
        describe_fault(&blamed, where.line, "%s", cause);
}

void *borrow(job *j, size_t count, size_t size)
{
    // One spare element, so that null always means failure.
    void *block = calloc(count + 1, size);
    return had_memory(j, block != NULL) ? block : NULL;
}

void *keep(job *j, size_t count, size_t size)
{
    if (!had_memory(j, count < SIZE_MAX / 2 / size))
        return NULL;
    size_t words = (count * size + sizeof(double) - 1) / sizeof(double);
    if (!j->slabs || j->slabs->used + words > j->slabs->capacity) {
        size_t capacity = words > SLAB_WORDS ? words : SLAB_WORDS;
        slab *fresh = calloc(1, sizeof(slab) + capacity * sizeof(double));
        if (!had_memory(j, fresh != NULL))
            return NULL;
        fresh->older = j->slabs;
        fresh->capacity = capacity;
        j->slabs = fresh;
    }
    j->slabs->used += words;
    return j->slabs->words + j->slabs->used - words;
}

const char *keep_text(job *j, span text)
{
    char *copy = text.length > 0 ? keep(j, text.length + 1, 1) : NULL;
    return copy ? memcpy(copy, text.start, text.length) : "";
}

void release_kept(job *j)
{
    for (slab *older; j->slabs; j->slabs = older) {
        older = j->slabs->older;
        free(j->slabs);
    }
}
