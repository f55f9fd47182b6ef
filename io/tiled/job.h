// What every step of reading a Tiled map shares. The first fault is kept, and later steps do
// nothing or give zeros, so only a loop, or the use of a pointer, has to ask how things stand.
#pragma once

#include "../level_draft.h"

/// Where something stands in a file.
typedef struct {
    const char *file;
    size_t line;
    const char *owner; // JSON has no lines to give, so this is the nearest thing that has an `id`.
    long long id;
} place;

typedef struct {
    const carom_load_def *def;
    level_draft *level;
    carom_status status;
    struct slab *slabs;
    struct GEOSContextHandle_HS *geos;
} job;

static inline bool going(const job *j) { return j->status == CAROM_OK; }

static inline place whole_map(const job *j) { return (place){.file = j->level->input->name}; }

#define stop_job NAME(stop_job)
__attribute__((format(printf, 4, 5))) void stop_job(job *j, carom_status status, place where,
                                                    const char *format, ...);

#define fault(j, where, ...) stop_job(j, CAROM_ERROR_FORMAT, where, __VA_ARGS__)
#define too_much(j, where, ...) stop_job(j, CAROM_ERROR_TOO_MANY, where, __VA_ARGS__)

/// Stops the job unless memory sufficed, and says whether it did.
static inline bool had_memory(job *j, bool was_enough)
{
    if (!was_enough && going(j))
        j->status = refuse(j->level->input, CAROM_ERROR_OUT_OF_MEMORY);
    return was_enough;
}

/// Zeros for the caller to free, or null.
#define borrow NAME(borrow)
void *borrow(job *j, size_t count, size_t size);

/// Zeros that last until `release_kept`, or null.
#define keep NAME(keep)
void *keep(job *j, size_t count, size_t size);

/// A copy that ends with a 0, or "" if memory runs out.
#define keep_text NAME(keep_text)
const char *keep_text(job *j, span text);

#define release_kept NAME(release_kept)
void release_kept(job *j);

#define push(j, list, item) had_memory(j, append_item(list, &(item), sizeof(item)))

static inline void append_characters(job *j, growing_list *characters, span text)
{
    if (text.length > 0)
        had_memory(j, append_items(characters, text.start, text.length, 1));
}
