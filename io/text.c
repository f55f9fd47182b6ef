#include "text.h"

#include <errno.h>
#include <iconv.h>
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

carom_status open_text(const source *input, span *text)
{
    *text = (span){input->size ? input->bytes : "", input->size};
    iconv_t decoder = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)decoder == -1)
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);
    char *at = (char *)text->start, discarded[1 << 14];
    size_t left = strnlen(at, text->length);
    for (bool is_full = true; is_full;) {
        char *out = discarded;
        size_t room = sizeof discarded;
        is_full = iconv(decoder, &at, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(decoder);
    if (at < text->start + text->length)
        return malformed(input, line_of(input, at), "not text in UTF-8: save it as UTF-8");
    if (starts_with(*text, "\xEF\xBB\xBF"))
        *text = after(*text, 3);
    return CAROM_OK;
}

static size_t blank_at(span text)
{
    if (text.length > 0 && (unsigned char)*text.start <= ' ')
        return 1;
    return starts_with(text, "\xC2\xA0") ? 2 : 0; // A no-break space.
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
    for (span word; (word = take_word(&text)).length > 0;)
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

static carom_status read_coordinate(const source *input, size_t line, span word, float *value)
{
    char text[128], *end = text;
    if (word.length < sizeof text) {
        memcpy(text, word.start, word.length);
        text[word.length] = '\0';
        *value = strtof(text, &end);
    }
    if (end != text + word.length || isnan(*value) || memchr(text, 'x', word.length))
        return malformed(input, line, "\"%.*s\" is not a number%s", QUOTED(word),
                         memchr(word.start, ',', word.length)
                             ? ": numbers have a decimal point, and spaces between them"
                             : "");
    return CAROM_OK;
}

carom_status read_point(const source *input, size_t line, const span words[3], float point[3])
{
    carom_status status = CAROM_OK;
    for (int axis = 0; axis < 3 && status == CAROM_OK; axis++) {
        if (words[axis].length == 0)
            return malformed(input, line, "a vertex needs x, y and z, but has no %c", "xyz"[axis]);
        status = read_coordinate(input, line, words[axis], &point[axis]);
    }
    return status;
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
