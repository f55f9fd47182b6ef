// Each line near the top is split at each separator in turn. The header is the first reading that
// names every needed column; failing that, the one that names the most is reported.
#include "table_header.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>

// The search stops here, so that it stays quick in a file that is not a table at all.
enum { MAX_HEADER_END = 1 << 20 };

// A spreadsheet's cell may hold line breaks. More would slow the search past unclosed quotes.
enum { MAX_HEADER_LINES = 32 };

enum { MAX_SYMBOLS = 32 }; // Of a name that is checked for slips.

typedef struct {
    const carom_column *columns;
    size_t column_count;
    table_header header;
    size_t matches;
    bool has_ended;       // If not, a quotation mark is at fault.
    const char *repeated; // The name of a column that is there twice.
    char near_misses[CAROM_MAX_TABLE_COLUMNS][MAX_SYMBOLS]; // What may be meant for each column.
} header_reading;

/// Takes the next letter or digit off a column's name, in lower case; 0 at its end or its unit.
static int take_symbol(span *name)
{
    while (name->length > 0 && *name->start != '(' && *name->start != '[') {
        int c = ascii_lower((unsigned char)*name->start++);
        name->length--;
        if (c == 0xC2 && name->length > 0 && *name->start == '\xA0') // A no-break space.
            *name = (span){name->start + 1, name->length - 1};
        else if (!strchr(" \t\r\n_-.#'*:", c))
            return c;
    }
    return 0;
}

static bool names_match(span a, span b)
{
    for (int symbol; (symbol = take_symbol(&a)) == take_symbol(&b);)
        if (symbol == 0)
            return true;
    return false;
}

static size_t spell(span name, char symbols[MAX_SYMBOLS])
{
    size_t count = 0;
    for (int symbol; count < MAX_SYMBOLS && (symbol = take_symbol(&name));)
        symbols[count++] = (char)symbol;
    return count;
}

/// Whether `found` is likely a slip for `wanted`. In a short name, only swapped letters count,
/// since any other change makes a name of its own, as "dx" is beside "dy".
static bool is_near_miss(span found, span wanted)
{
    char a[MAX_SYMBOLS], b[MAX_SYMBOLS];
    size_t a_end = spell(found, a), b_end = spell(wanted, b), length = b_end, same = 0;
    while (same < a_end && same < b_end && a[same] == b[same])
        same++;
    bool is_abbreviated = same == a_end && same >= 3;
    for (; a_end > same && b_end > same && a[a_end - 1] == b[b_end - 1]; b_end--)
        a_end--;
    size_t extra = a_end - same, missing = b_end - same;
    bool is_swapped =
        extra == 2 && missing == 2 && a[same] == b[same + 1] && a[same + 1] == b[same];
    size_t slack = length >= 6 && same >= 4 ? 2 : 1;
    bool is_changed = extra <= slack && missing <= slack, is_lengthened = missing == 0;
    return is_swapped || (length >= 4 && (is_abbreviated || is_changed || is_lengthened));
}

static void read_name(void *text, size_t length, void *context)
{
    header_reading *reading = context;
    span found = {text, length};
    bool is_padding = length == 0 || is_word(found, "#");
    if (reading->header.separator == ' ' && is_padding)
        return;
    size_t cell = reading->header.cell_count++;
    for (size_t i = 0; i < reading->column_count; i++) {
        const char *name = reading->columns[i].name;
        if (!names_match(found, span_of(name)))
            continue;
        if (reading->header.cells[i] == NO_CELL)
            reading->matches++;
        else
            reading->repeated = name;
        reading->header.cells[i] = cell;
        return;
    }
    for (size_t i = 0; i < reading->column_count && length > 0; i++)
        if (is_near_miss(found, span_of(reading->columns[i].name)))
            snprintf(reading->near_misses[i], MAX_SYMBOLS, "%.*s", QUOTED(found));
}

static void end_names(int ending, void *context)
{
    (void)ending;
    ((header_reading *)context)->has_ended = true;
}

/// Takes the header off its body, and reads nothing past `last`. Returns false if memory runs out.
static bool read_names(header_reading *reading, const char *last)
{
    table_header *header = &reading->header;
    for (size_t i = 0; i < reading->column_count; i++)
        header->cells[i] = NO_CELL;
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)header->separator);
    for (int i = 0; i < MAX_HEADER_LINES && !reading->has_ended && !csv_error(&parser); i++) {
        span line = take_line(&header->body);
        header->body_line++;
        if (header->body.start > last)
            break;
        csv_parse(&parser, line.start, line.length, read_name, end_names, reading);
        // A title may have stray quotation marks, but none must swallow the rows that follow.
        csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    }
    if (!reading->has_ended && !csv_error(&parser) && header->body.length == 0)
        csv_fini(&parser, read_name, end_names, reading);
    int error = csv_error(&parser);
    csv_free(&parser);
    return error == CSV_SUCCESS || error == CSV_EPARSE;
}

/// Lists the needed columns that a reading lacks, and says how many they are.
static size_t list_missing(const header_reading *reading, char *list, size_t capacity)
{
    size_t count = 0, length = 0;
    for (size_t i = 0; i < reading->column_count; i++) {
        const carom_column *column = &reading->columns[i];
        if ((column->flags & CAROM_COLUMN_OPTIONAL) ||
            (reading->matches > 0 && reading->header.cells[i] != NO_CELL))
            continue;
        if (length < capacity)
            length += (size_t)snprintf(list + length, capacity - length, "%s%s", count ? ", " : "",
                                       column->name);
        count++;
    }
    return count;
}

static bool is_complete(const header_reading *reading)
{
    return reading->matches > 0 && list_missing(reading, NULL, 0) == 0;
}

/// Improves on `best` until it is complete. Returns false if memory runs out.
static bool search(span text, const char *separators, header_reading *best)
{
    const char *last = text.start + (text.length < MAX_HEADER_END ? text.length : MAX_HEADER_END);
    for (size_t number = 1; number <= CAROM_MAX_HEADER_LINE && !is_complete(best); number++) {
        span from_line = text, line = take_line(&text);
        if (line.length == 0 || text.start > last)
            break;
        for (const char *separator = separators; *separator; separator++) {
            if (separator != separators && !memchr(line.start, *separator, line.length))
                continue;
            header_reading reading = {.columns = best->columns,
                                      .column_count = best->column_count,
                                      .header = {number, number, from_line, *separator, 0, {0}}};
            if (!read_names(&reading, last))
                return false;
            if (is_complete(&reading) ? !is_complete(best) : reading.matches > best->matches)
                *best = reading;
        }
    }
    return true;
}

/// An optional column with a mistyped name would quietly take its default.
static carom_status check_near_misses(const source *input, const header_reading *reading)
{
    for (size_t i = 0; i < reading->column_count; i++) {
        const char *name = reading->columns[i].name;
        if ((reading->columns[i].flags & CAROM_COLUMN_OPTIONAL) &&
            reading->header.cells[i] == NO_CELL && reading->near_misses[i][0])
            return malformed(input, reading->header.line,
                             "the column \"%s\" looks like %s: name it so, or less alike if it is "
                             "something else",
                             reading->near_misses[i], name);
    }
    return CAROM_OK;
}

carom_status find_header(const source *input, const carom_column *columns, size_t column_count,
                         table_header *header)
{
    span text;
    carom_status status = open_text(input, &text);
    if (status != CAROM_OK)
        return status;

    // The usual separators come first, or a title that mentions the columns could pass for the
    // header.
    header_reading best = {.columns = columns, .column_count = column_count};
    if (!search(text, ",;\t|", &best) || !search(text, " :~^/\\!@$%&=<>?`", &best))
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);

    char missing[256] = "";
    size_t missing_count = list_missing(&best, missing, sizeof missing);
    if (best.matches == 0)
        return malformed(input, 0, "%s: a line must name the columns %s",
                         text.length ? "no header" : "the file is empty", missing);
    if (!best.has_ended)
        return malformed(input, best.header.line, MISQUOTED);
    if (missing_count > 0)
        return malformed(input, best.header.line, "the header lacks the column%s %s",
                         missing_count > 1 ? "s" : "", missing);
    if (best.repeated)
        return malformed(input, best.header.line, "two columns are named %s", best.repeated);
    *header = best.header;
    return check_near_misses(input, &best);
}
