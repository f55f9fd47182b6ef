#include "text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

span take_line(span *text)
{
    const char *start = text->start, *end = start + text->length, *at = start;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    if (at < end)
        at += *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
    *text = (span){at, (size_t)(end - at)};
    return (span){start, (size_t)(at - start)};
}

static size_t line_of(const source *input, const char *at)
{
    span text = {input->bytes, input->size};
    size_t line = 0;
    for (; text.start <= at; line++)
        take_line(&text);
    return line;
}

/// Refuses the text unless `length`, the part of it that is good, is the whole.
static carom_status open_measured(const source *input, size_t length, span *text)
{
    *text = all_of(input);
    if (length < text->length)
        return malformed(input, line_of(input, text->start + length),
                         "not text in UTF-8: save it as UTF-8");
    *text = without_order_mark(*text);
    return CAROM_OK;
}

carom_status open_text(const source *input, span *text)
{
    size_t length = measure_text(all_of(input).start, input->size);
    return length == SIZE_MAX ? refuse(input, CAROM_ERROR_OUT_OF_MEMORY)
                              : open_measured(input, length, text);
}

carom_status open_raw_text(const source *input, span *text)
{
    return open_measured(input, strnlen(all_of(input).start, input->size), text);
}

static size_t blank_at(span text)
{
    if (text.length > 0 && (unsigned char)*text.start <= ' ')
        return 1;
    // A no-break space, or the byte order mark of a file that was joined to another.
    return starts_with(text, "\xC2\xA0") ? 2 : text.length - without_order_mark(text).length;
}

span take_word(span *text)
{
    for (size_t width; (width = blank_at(*text));)
        *text = after(*text, width);
    const char *start = text->start;
    while (text->length > 0 && !blank_at(*text))
        *text = after(*text, 1);
    return (span){start, (size_t)(text->start - start)};
}

span without_blanks(span text)
{
    span words = take_word(&text);
    while (take_word(&text).length > 0)
        words.length = (size_t)(text.start - words.start);
    return words;
}

bool is_word(span word, const char *lower_case)
{
    size_t i = 0;
    while (i < word.length && lower_case[i] && ascii_lower(word.start[i]) == lower_case[i])
        i++;
    return i == word.length && !lower_case[i];
}

bool read_decimal(span word, double *value)
{
    char text[128], *end;
    if (word.length == 0 || word.length >= sizeof text)
        return false;
    memcpy(text, word.start, word.length);
    text[word.length] = '\0';
    *value = strtod(text, &end);
    return end == text + word.length && !isnan(*value) && !strpbrk(text, "xX");
}

carom_status refuse_number(const source *input, size_t line, span word)
{
    bool has_comma = memchr(word.start, ',', word.length);
    return malformed(input, line, "\"%.*s\" is not a number%s", QUOTED(word),
                     has_comma ? ": numbers have a decimal point, and spaces between them" : "");
}

carom_status read_point(const source *input, size_t line, const span words[3], float point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        double value = 0;
        if (words[axis].length == 0)
            return malformed(input, line, "a vertex needs x, y and z, but has no %c", "xyz"[axis]);
        if (!read_decimal(words[axis], &value))
            return refuse_number(input, line, words[axis]);
        point[axis] = (float)value;
    }
    return CAROM_OK;
}

void list_name(name_listing *listing, const char *name)
{
    enum { LONGEST_ENTRY = 110 };
    if (listing->length + LONGEST_ENTRY > sizeof listing->text)
        return;
    bool is_last = listing->length + 2 * LONGEST_ENTRY > sizeof listing->text;
    listing->length +=
        (size_t)snprintf(listing->text + listing->length, LONGEST_ENTRY,
                         is_last ? "%s..." : "%s\"%.100s\"", listing->length ? ", " : "", name);
    if (is_last)
        listing->length = sizeof listing->text;
}
