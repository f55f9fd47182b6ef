// Text as runs of a source's bytes: its lines, its words and their numbers.
#pragma once

#include "source.h"

#include <string.h>

/// A run of bytes, which need not end with a 0.
typedef struct {
    const char *start;
    size_t length;
} span;

/// The arguments for "%.*s" that show the beginning of a span in a message.
#define QUOTED(text) (int)((text).length < 40 ? (text).length : 40), (text).start

static inline span span_of(const char *text) { return (span){text, strlen(text)}; }

static inline span after(span text, size_t skipped)
{
    return (span){text.start + skipped, text.length - skipped};
}

static inline bool starts_with(span text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

/// Gives a source's text without its byte order mark. Refuses all but UTF-8 with no 0 in it.
#define open_text NAME(open_text)
carom_status open_text(const source *input, span *text);

/// Takes the first line off `text`, with its ending: LF, CRLF or CR.
#define take_line NAME(take_line)
span take_line(span *text);

/// Takes the first word off `text`. It is empty if only white space was left.
#define take_word NAME(take_word)
span take_word(span *text);

/// From the first word to the last.
#define without_blanks NAME(without_blanks)
span without_blanks(span text);

/// In any letter case.
#define is_word NAME(is_word)
bool is_word(span word, const char *lower_case);

/// The thread must be in the "C" locale.
#define read_point NAME(read_point)
carom_status read_point(const source *input, size_t line, const span words[3], float point[3]);

/// The names that a message offers, in quotes, ending in "..." if there are too many. Starts as 0.
typedef struct {
    char text[900];
    size_t length;
} name_listing;

#define list_name NAME(list_name)
void list_name(name_listing *listing, const char *name);
