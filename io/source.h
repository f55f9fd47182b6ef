// A file's bytes, and how its readers say what is wrong with them.
#pragma once

#include "carom/io.h"

#define NAME(name) carom_io_##name

typedef struct {
    const char *name;
    const char *bytes;
    size_t size;
    carom_io_error *error; // May be null.
} source;

/// How many bytes at the start are text in UTF-8 with no 0. `SIZE_MAX` if memory runs out.
#define measure_text NAME(measure_text)
size_t measure_text(const char *bytes, size_t size);

#define describe_fault NAME(describe_fault)
__attribute__((format(printf, 3, 4))) void describe_fault(const source *input, size_t line,
                                                          const char *format, ...);

/// Describes a fault in the file's content, and gives the status to return.
#define malformed(input, line, ...)                                                                \
    (describe_fault(input, line, __VA_ARGS__), (carom_status)CAROM_ERROR_FORMAT)

/// The same for a limit that the file passes.
#define past_limit(input, line, ...)                                                               \
    (describe_fault(input, line, __VA_ARGS__), CAROM_ERROR_TOO_MANY)

/// For a status that says it all.
static inline carom_status refuse(const source *input, carom_status status)
{
    describe_fault(input, 0, "%s", carom_status_message(status));
    return status;
}

/// Reads the file that `input` names, or standard input for "-".
#define read_source NAME(read_source)
carom_status read_source(source *input);

/// Reads the file that `parent` refers to by `path`, unless `def` forbids it. Only a regular file
/// will do. On success, release `file` with `release_companion`.
#define read_companion NAME(read_companion)
carom_status read_companion(const source *parent, const carom_load_def *def, const char *path,
                            source *file);

#define release_companion NAME(release_companion)
void release_companion(source *file);

#define release_source NAME(release_source)
void release_source(source *input);

/// Refuses bytes from a caller that are missing or past the limit.
#define check_source NAME(check_source)
carom_status check_source(const source *input);

/// Binary formats are little-endian.
static inline uint32_t read_u16(const char *at)
{
    return (uint8_t)at[0] | (uint32_t)(uint8_t)at[1] << 8;
}

static inline uint32_t read_u32(const char *at) { return read_u16(at) | read_u16(at + 2) << 16; }

/// Unlike `tolower`, this is the same in every locale.
static inline int ascii_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static inline bool equal_in_any_case(const char *a, const char *b)
{
    for (; ascii_lower(*a) == ascii_lower(*b); a++, b++)
        if (*a == '\0')
            return true;
    return false;
}
