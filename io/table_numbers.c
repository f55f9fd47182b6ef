#include "table_numbers.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789", no_break_space[] = "\xC2\xA0", minus[] = "\xE2\x88\x92";

static size_t space_at(const char *text)
{
    if (*text == ' ' || *text == '\t')
        return 1;
    return text[0] == no_break_space[0] && text[1] == no_break_space[1] ? 2 : 0;
}

char *trim(char *text)
{
    while (space_at(text))
        text += space_at(text);
    char *end = text;
    for (char *at = text; *at;) {
        if (space_at(at))
            at += space_at(at);
        else
            end = ++at;
    }
    *end = '\0';
    return text;
}

static bool could_group_thousands(const char *text, const char *mark)
{
    text += *text == '-' || *text == '+';
    return *text != '0' && mark > text && mark - text <= 3 && strspn(mark + 1, digits) == 3 &&
           mark[4] == '\0';
}

/// Removes thousands marks that can be nothing else: spaces, a mark that is repeated, or one that
/// comes before the other mark.
static void ungroup(char *text)
{
    char *first = text + (*text == '-' || *text == '+');
    size_t lead = strspn(first, digits);
    char *start = first + lead, *end = start, mark = *start;
    size_t width = mark == ',' || mark == '.' ? 1 : space_at(start), groups = 0;
    if (lead == 0 || lead > 3 || *first == '0' || width == 0)
        return;
    for (; strncmp(end, start, width) == 0 && strspn(end + width, digits) == 3; groups++)
        end += width + 3;
    bool has_fraction = (*end == '.' || *end == ',') && *end != mark;
    if (!has_fraction && (*end != '\0' || (groups == 1 && !space_at(start))))
        return;
    for (size_t i = 0; i < groups; i++)
        memmove(start + 3 * i, start + (width + 3) * i + width, 3);
    memmove(start + 3 * groups, end, strlen(end) + 1);
}

static void note_mark(mark_evidence *evidence, size_t line, const char *text, const char *mark)
{
    if (evidence->first_line == 0) {
        evidence->first_line = line;
        snprintf(evidence->first_text, sizeof evidence->first_text, "%s", text);
    }
    evidence->is_decimal = evidence->is_decimal || !could_group_thousands(text, mark);
}

carom_status read_number(number_style *style, const carom_column *column, size_t line, char *text,
                         float *value)
{
    const source *input = style->input;
    if (strncmp(text, minus, 3) == 0) {
        text += 2;
        *text = '-';
    }
    ungroup(text);
    char *mark = strpbrk(text, ".,"), *end = NULL;
    bool has_comma = mark && *mark == ',';
    if (has_comma)
        *mark = '.';
    errno = 0;
    *value = strtof(text, &end);
    bool overflowed = isinf(*value) && errno == ERANGE;
    if (has_comma)
        *mark = ',';

    if (*end != '\0' || isnan(*value) || strpbrk(text, "xX"))
        return malformed(input, line, "%s is \"%.40s\", which is not a number", column->name, text);
    if (overflowed)
        return malformed(input, line, "%s is %.40s, which is too large for a float", column->name,
                         text);
    if (!(column->flags & CAROM_COLUMN_UNBOUNDED) && fabsf(*value) > CAROM_MAX_MAGNITUDE)
        return malformed(input, line, "%s is %.40s, but must be finite and within ±1e15",
                         column->name, text);
    if (mark)
        note_mark(has_comma ? &style->comma : &style->point, line, text, mark);
    return CAROM_OK;
}

static carom_status refuse_ambiguous(const source *input, const mark_evidence *mark)
{
    return malformed(input, mark->first_line,
                     "\"%s\" is ambiguous: remove the mark if it groups thousands, or add a 0 at "
                     "the end if it begins a fraction",
                     mark->first_text);
}

carom_status check_number_style(const number_style *style, char separator)
{
    const mark_evidence *point = &style->point, *comma = &style->comma;
    if (comma->first_line && point->first_line)
        return malformed(style->input, comma->first_line,
                         "\"%s\" has a comma, but \"%s\" on line %zu has a point: use one decimal "
                         "mark, and no thousands marks",
                         comma->first_text, point->first_text, point->first_line);
    if (comma->first_line && !comma->is_decimal)
        return refuse_ambiguous(style->input, comma);
    // Semicolons come from the countries where a point groups thousands.
    if (point->first_line && !point->is_decimal && separator == ';')
        return refuse_ambiguous(style->input, point);
    return CAROM_OK;
}
