// The rows of a table. libcsv splits the cells, and is fed a line at a time so that every fault
// has its line.
#include "table_header.h"
#include "table_numbers.h"

#include <csv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const source *input;
    const carom_column *columns;
    table_header header;
    number_style style;
    carom_table *table;
    size_t capacity; // In rows.
    carom_status status;

    // The row being read.
    bool in_row;
    size_t line, cell_count, cells_in_use;
    float values[CAROM_MAX_TABLE_COLUMNS];
    bool filled[CAROM_MAX_TABLE_COLUMNS];
} table_reader;

static void read_cell(void *bytes, size_t length, void *context)
{
    table_reader *reader = context;
    if (reader->status != CAROM_OK || (length == 0 && reader->header.separator == ' '))
        return;
    size_t cell = reader->cell_count++;
    char *text = length > 0 ? trim(bytes) : NULL;
    if (!text || *text == '\0')
        return;
    reader->cells_in_use = cell + 1;
    for (size_t i = 0; i < reader->table->column_count; i++) {
        if (reader->header.cells[i] == cell) {
            reader->filled[i] = true;
            reader->status = read_number(&reader->style, &reader->columns[i], reader->line, text,
                                         &reader->values[i]);
            return;
        }
    }
}

static carom_status grow_table(table_reader *reader)
{
    carom_table *table = reader->table;
    if (table->row_count == CAROM_MAX_TABLE_ROWS) {
        describe_fault(reader->input, reader->line, "more rows than the limit of %zu",
                       CAROM_MAX_TABLE_ROWS);
        return CAROM_ERROR_TOO_MANY;
    }
    reader->capacity = reader->capacity ? 2 * reader->capacity : 256;
    float *values =
        realloc((void *)table->values, reader->capacity * table->column_count * sizeof *values);
    if (values)
        table->values = values;
    size_t *lines = realloc((void *)table->lines, reader->capacity * sizeof *lines);
    if (lines)
        table->lines = lines;
    return values && lines ? CAROM_OK : refuse(reader->input, CAROM_ERROR_OUT_OF_MEMORY);
}

/// A row may leave out the cells at its end only if nothing is wanted from them.
static bool row_fits_header(const table_reader *reader)
{
    const table_header *header = &reader->header;
    if (header->separator == ' ')
        return reader->cell_count == header->cell_count;
    for (size_t i = 0; i < reader->table->column_count; i++)
        if (header->cells[i] != NO_CELL && header->cells[i] >= reader->cell_count)
            return false;
    return reader->cells_in_use <= header->cell_count;
}

static carom_status keep_row(table_reader *reader)
{
    carom_table *table = reader->table;
    if (!row_fits_header(reader))
        return malformed(reader->input, reader->line,
                         "the row has %zu cell%s, but the header has %zu", reader->cell_count,
                         reader->cell_count == 1 ? "" : "s", reader->header.cell_count);
    carom_status status = table->row_count == reader->capacity ? grow_table(reader) : CAROM_OK;
    if (status != CAROM_OK)
        return status;
    float *row = (float *)table->values + table->row_count * table->column_count;
    for (size_t i = 0; i < table->column_count; i++) {
        const carom_column *column = &reader->columns[i];
        if (!reader->filled[i] && !(column->flags & CAROM_COLUMN_OPTIONAL))
            return malformed(reader->input, reader->line, "%s is empty", column->name);
        row[i] = reader->filled[i] ? reader->values[i] : column->fallback;
    }
    ((size_t *)table->lines)[table->row_count++] = reader->line;
    return CAROM_OK;
}

static void end_row(int ending, void *context)
{
    (void)ending;
    table_reader *reader = context;
    if (reader->status == CAROM_OK && reader->cells_in_use > 0)
        reader->status = keep_row(reader);
    reader->in_row = false;
    reader->cell_count = reader->cells_in_use = 0;
    memset(reader->filled, 0, sizeof reader->filled);
}

/// A comment, or the fence round a table copied from Markdown. The space after the # keeps a
/// spreadsheet's "#N/A" from passing for a comment.
static bool is_comment(span line)
{
    return line.length >= 3 &&
           (memcmp(line.start, "# ", 2) == 0 || memcmp(line.start, "```", 3) == 0);
}

static carom_status parse_rows(table_reader *reader, struct csv_parser *parser)
{
    span text = reader->header.body;
    bool parsed = true;
    for (size_t number = reader->header.body_line;
         text.length > 0 && parsed && reader->status == CAROM_OK; number++) {
        span line = take_line(&text);
        if (!reader->in_row && is_comment(line))
            continue;
        if (!reader->in_row)
            reader->line = number;
        reader->in_row = true;
        parsed =
            csv_parse(parser, line.start, line.length, read_cell, end_row, reader) == line.length;
    }
    parsed = parsed && csv_fini(parser, read_cell, end_row, reader) == 0;
    if (reader->status != CAROM_OK)
        return reader->status;
    if (!parsed && csv_error(parser) != CSV_EPARSE)
        return refuse(reader->input, CAROM_ERROR_OUT_OF_MEMORY);
    if (!parsed)
        return malformed(reader->input, reader->line, MISQUOTED);
    return check_number_style(&reader->style, reader->header.separator);
}

static carom_status read_rows(table_reader *reader)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return refuse(reader->input, CAROM_ERROR_OUT_OF_MEMORY);
    locale_t hosts = uselocale(plain);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)reader->header.separator);
    csv_set_blk_size(&parser, 1 << 16); // Its buffer grows by this much at a time.
    carom_status status = parse_rows(reader, &parser);
    csv_free(&parser);
    uselocale(hosts);
    freelocale(plain);
    return status;
}

static carom_status check_columns(const source *input, const carom_column *columns, size_t count)
{
    if (count == 0 || count > CAROM_MAX_TABLE_COLUMNS)
        return refuse(input, count ? CAROM_ERROR_TOO_MANY : CAROM_ERROR_BAD_DEF);
    for (size_t i = 0; i < count; i++)
        if (!columns || !columns[i].name)
            return refuse(input, CAROM_ERROR_NULL);
    return CAROM_OK;
}

carom_status carom_table_parse(const char *name, const void *bytes, size_t size,
                               const carom_column *columns, size_t column_count, carom_table **out,
                               carom_io_error *error)
{
    source input = {name, bytes, size, error};
    table_reader reader = {.input = &input, .columns = columns, .style = {.input = &input}};
    carom_status status = out ? check_source(&input) : refuse(&input, CAROM_ERROR_NULL);
    if (status == CAROM_OK)
        status = check_columns(&input, columns, column_count);
    if (status == CAROM_OK)
        status = find_header(&input, columns, column_count, &reader.header);
    if (status != CAROM_OK)
        return status;

    carom_table *table = reader.table = calloc(1, sizeof *table);
    if (!table)
        return refuse(&input, CAROM_ERROR_OUT_OF_MEMORY);
    table->column_count = column_count;
    table->header_line = reader.header.line;
    for (size_t i = 0; i < column_count; i++)
        table->present[i] = reader.header.cells[i] != NO_CELL;
    status = read_rows(&reader);
    if (status == CAROM_OK)
        *out = table;
    else
        carom_table_destroy(table);
    return status;
}

carom_status carom_table_load(const char *path, const carom_column *columns, size_t column_count,
                              carom_table **out, carom_io_error *error)
{
    source input = {path, NULL, 0, error};
    carom_status status = read_source(&input);
    if (status == CAROM_OK)
        status =
            carom_table_parse(path, input.bytes, input.size, columns, column_count, out, error);
    release_source(&input);
    return status;
}

void carom_table_destroy(carom_table *table)
{
    if (!table)
        return;
    free((void *)table->values);
    free((void *)table->lines);
    free(table);
}
