// Finding a table's header, which also tells what separates the cells.
#pragma once

#include "source.h"

/// A run of bytes within a source.
typedef struct {
    const char *start;
    size_t length;
} span;

typedef struct {
    size_t line;
    span body; // All that follows the header.
    char separator;
    size_t cell_count;
    size_t cells[CAROM_MAX_TABLE_COLUMNS]; // Where each wanted column is, or `NO_CELL`.
} table_header;

#define NO_CELL SIZE_MAX

/// Takes the first line off `text`, with its ending: LF, CRLF or CR.
#define take_line NAME(take_line)
span take_line(span *text);

#define find_header NAME(find_header)
carom_status find_header(const source *input, const carom_column *columns, size_t column_count,
                         table_header *header);
