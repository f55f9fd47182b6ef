// Names that come from a user's files, written so that they stay names.
#pragma once

#include <jansson.h>
#include <stdio.h>

/// A JSON string, or null for a null `text`. If that is not UTF-8, what is not ASCII becomes '?'.
json_t *json_text(const char *text);

/// As `json_text` mends it, and with '?' for control characters and those in `forbidden`. The
/// caller frees it.
char *plain_text(const char *text, const char *forbidden);
void write_plain_text(FILE *stream, const char *text, const char *forbidden);

/// Writes a C string literal in ASCII, which is also safe at the end of a // comment.
void write_c_string(FILE *stream, const char *text);
