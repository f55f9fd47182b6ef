// Reading the tables that subcommands take.
#pragma once

#include "carom/io.h"

/// Never null.
carom_table *load_table(const char *path, const carom_column *columns, size_t column_count);

static inline const float *table_row(const carom_table *table, size_t row)
{
    return table->values + row * table->column_count;
}

/// Fails on the first value that is not 0 in the columns from `first` to `last`. `reason`
/// completes "..., but".
void require_zeros(const char *path, const carom_table *table, const carom_column *columns,
                   size_t first, size_t last, const char *reason);

/// Fails if both of a subcommand's inputs are standard input.
void require_one_pipe(const char *subcommand, const char *first, const char *second);
