// Output files that appear whole or not at all. Each is written under a temporary name, and all
// are renamed once all are complete.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/// Nine digits read back to the same float.
#define EXACT "%.9g"

/// Call it first. A file would otherwise take the number of a closed stream, and get its text.
void reserve_standard_streams(void);

/// Null for a null `path`. The stream belongs to this module.
FILE *open_output(const char *path);

/// Whether `path` ends in `extension`, in any letter case.
bool has_extension(const char *path, const char *extension);

/// Fails if any write so far has, so that a long run stops when the disk is full.
void check_outputs(void);

/// Completes standard output and every file, and gives the files their names.
void commit_outputs(void);

/// Removes the unfinished files. Safe in a signal handler.
void discard_outputs(void);

/// Prints and releases `document`.
void print_json(json_t *document);

/// A number for a person to read. The text lasts until the end of the calling expression.
typedef struct {
    char text[32];
} readable;

readable readable_count(unsigned long long count);
readable readable_bytes(size_t bytes);
readable readable_float(float number); // In few digits, but enough to read back to the same bits.
