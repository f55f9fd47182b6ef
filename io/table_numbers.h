// The numbers in a table's cells. Spreadsheets write "1,5" or "1.5" for the same number, and may
// group thousands with the other mark, so what "1,234" means depends on the rest of the table.
#pragma once

#include "source.h"

/// What the cells so far have shown of one mark: the point or the comma.
typedef struct {
    size_t first_line; // 0 if it has not been seen.
    char first_text[16];
    bool is_decimal; // It has stood where no thousands mark could.
} mark_evidence;

typedef struct {
    const source *input;
    mark_evidence point, comma;
} number_style;

/// Reads a cell, which it may overwrite. The thread must be in the "C" locale.
#define read_number NAME(read_number)
carom_status read_number(number_style *style, const carom_column *column, size_t line, char *text,
                         float *value);

/// After the last cell: refuses a table that never showed what its marks mean.
#define check_number_style NAME(check_number_style)
carom_status check_number_style(const number_style *style, char separator);

/// Cuts white space, no-break spaces included, from both ends.
#define trim NAME(trim)
char *trim(char *text);
