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

static inline span all_of(const source *input)
{
    return (span){input->size ? input->bytes : "", input->size};
}

static inline span without_order_mark(span text)
{
    return starts_with(text, "\xEF\xBB\xBF") ? after(text, 3) : text;
}

/// Gives a source's text without its byte order mark. Refuses all but UTF-8 with no 0 in it.
#define open_text NAME(open_text)
carom_status open_text(const source *input, span *text);

/// The same for a format whose keywords and numbers are ASCII, so that the bytes of its comments
/// and materials need not be UTF-8. A 0, as in UTF-16, is still refused.
#define open_raw_text NAME(open_raw_text)
carom_status open_raw_text(const source *input, span *text);

/// Takes the first line off `text`, with its ending: LF, CRLF or CR.
#define take_line NAME(take_line)
span take_line(span *text);

typedef struct {
    span text, line; // What is left of each.
    size_t *number;  // Of the line.
} line_reader;

/// Returns false at the end of the text.
static inline bool next_line(line_reader *lines)
{
    if (lines->text.length == 0)
        return false;
    lines->line = take_line(&lines->text);
    ++*lines->number;
    return true;
}

/// Takes the first word off `text`. It is empty if only white space was left.
#define take_word NAME(take_word)
span take_word(span *text);

static inline bool is_all_blank(span text) { return take_word(&text).length == 0; }

/// From the first word to the last.
#define without_blanks NAME(without_blanks)
span without_blanks(span text);

/// In any letter case.
#define is_word NAME(is_word)
bool is_word(span word, const char *lower_case);

/// Returns false if the word is not a number, or is NaN. The thread must be in the "C" locale.
#define read_decimal NAME(read_decimal)
bool read_decimal(span word, double *value);

#define refuse_number NAME(refuse_number)
carom_status refuse_number(const source *input, size_t line, span word);

static inline bool is_count(double value)
{
    return value >= 0 && value <= UINT32_MAX && value == (uint32_t)value;
}

#define read_point NAME(read_point)
carom_status read_point(const source *input, size_t line, const span words[3], float point[3]);

/// The names that a message offers, in quotes, ending in "..." if there are too many. Starts as 0.
typedef struct {
    char text[900];
    size_t length;
} name_listing;

#define list_name NAME(list_name)
void list_name(name_listing *listing, const char *name);
