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

#define describe_fault NAME(describe_fault)
__attribute__((format(printf, 3, 4))) void describe_fault(const source *input, size_t line,
                                                          const char *format, ...);

/// Describes a fault in the file's content, and gives the status to return.
#define malformed(input, line, ...) (describe_fault(input, line, __VA_ARGS__), CAROM_ERROR_FORMAT)

/// For a status that says it all.
static inline carom_status refuse(const source *input, carom_status status)
{
    describe_fault(input, 0, "%s", carom_status_message(status));
    return status;
}

/// Reads the file that `input` names, or standard input for "-".
#define read_source NAME(read_source)
carom_status read_source(source *input);

#define release_source NAME(release_source)
void release_source(source *input);

/// Refuses bytes from a caller that are missing or past the limit.
#define check_source NAME(check_source)
carom_status check_source(const source *input);

/// Unlike `tolower`, this is the same in every locale.
static inline int ascii_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static inline bool equal_in_any_case(const char *a, const char *b)
{
    for (; ascii_lower(*a) == ascii_lower(*b); a++, b++)
        if (*a == '\0')
            return true;
    return false;
}
