// Each line near the top is split at each separator in turn. The header is the first reading that
// names every needed column; failing that, the one that names the most is reported.
#include "table_header.h"

#include <csv.h>
#include <stdio.h>
#include <string.h>

// No header is longer, and the search stays quick in a file that is not a table at all.
enum { MAX_HEADER_BYTES = 1 << 20 };

typedef struct {
    const carom_column *columns;
    size_t column_count;
    table_header header;
    size_t matches;
    const char *repeated; // The name of a column that is there twice.
} header_reading;

/// Takes the next letter or digit off a column's name, in lower case; 0 at its end or its unit.
static int take_symbol(span *name)
{
    while (name->length > 0 && *name->start != '(' && *name->start != '[') {
        int c = ascii_lower((unsigned char)*name->start++);
        name->length--;
        if (c == 0xC2 && name->length > 0 && *name->start == '\xA0') // A no-break space.
            *name = (span){name->start + 1, name->length - 1};
        else if (!strchr(" \t_-.#'*:", c))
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

static void read_name(void *text, size_t length, void *context)
{
    header_reading *reading = context;
    bool is_padding = length == 0 || (length == 1 && *(char *)text == '#');
    if (reading->header.separator == ' ' && is_padding)
        return;
    size_t cell = reading->header.cell_count++;
    for (size_t i = 0; i < reading->column_count; i++) {
        const char *name = reading->columns[i].name;
        if (!names_match((span){text, length}, (span){name, strlen(name)}))
            continue;
        if (reading->header.cells[i] == NO_CELL)
            reading->matches++;
        else
            reading->repeated = name;
        reading->header.cells[i] = cell;
    }
}

static bool read_names(header_reading *reading, span line)
{
    for (size_t i = 0; i < reading->column_count; i++)
        reading->header.cells[i] = NO_CELL;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)reading->header.separator);
    bool parsed =
        csv_parse(&parser, line.start, line.length, read_name, NULL, reading) == line.length;
    csv_fini(&parser, read_name, NULL, reading);
    csv_free(&parser);
    return parsed;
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
    for (size_t number = 1; number <= CAROM_MAX_HEADER_LINE && !is_complete(best); number++) {
        span line = take_line(&text);
        if (line.length == 0 || line.length > MAX_HEADER_BYTES)
            break;
        for (const char *separator = separators; *separator; separator++) {
            header_reading reading = {.columns = best->columns,
                                      .column_count = best->column_count,
                                      .header = {number, text, *separator, 0, {0}}};
            if (!read_names(&reading, line))
                return false;
            if (is_complete(&reading) ? !is_complete(best) : reading.matches > best->matches)
                *best = reading;
        }
    }
    return true;
}

carom_status find_header(const source *input, const carom_column *columns, size_t column_count,
                         table_header *header)
{
    span text;
    carom_status status = open_text(input, &text);
    if (status != CAROM_OK)
        return status;

    // Spaces come last, or a title that mentions the columns would pass for the header.
    header_reading best = {.columns = columns, .column_count = column_count};
    if (!search(text, ",;\t|", &best) || !search(text, " ", &best))
        return refuse(input, CAROM_ERROR_OUT_OF_MEMORY);

    char missing[256] = "";
    size_t missing_count = list_missing(&best, missing, sizeof missing);
    if (best.matches == 0)
        return malformed(input, 0, "%s: a line must name the columns %s",
                         text.length ? "no header" : "the file is empty", missing);
    if (missing_count > 0)
        return malformed(input, best.header.line, "the header lacks the column%s %s",
                         missing_count > 1 ? "s" : "", missing);
    if (best.repeated)
        return malformed(input, best.header.line, "two columns are named %s", best.repeated);
    *header = best.header;
    return CAROM_OK;
}
