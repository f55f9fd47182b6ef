// Finding a table's header, which also tells what separates the cells.
#pragma once

#include "text.h"

typedef struct {
    size_t line, body_line;
    span body; // All that follows the header.
    char separator;
    size_t cell_count;
    size_t cells[CAROM_MAX_TABLE_COLUMNS]; // Where each wanted column is, or `NO_CELL`.
} table_header;

#define NO_CELL SIZE_MAX
#define MISQUOTED "a quotation mark is unclosed or misplaced"

#define find_header NAME(find_header)
carom_status find_header(const source *input, const carom_column *columns, size_t column_count,
                         table_header *header);
