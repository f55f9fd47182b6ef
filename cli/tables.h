// Reading the tables that subcommands take.
#pragma once

#include "carom/io.h"

/// Never null.
carom_table *load_table(const char *path, const carom_column *columns, size_t column_count);

static inline const float *table_row(const carom_table *table, size_t row)
{
    return table->values + row * table->column_count;
}

/// The x, y and z columns of a vector. A 2D table may lack the z, or have it all 0.
#define VECTOR_COLUMNS(prefix, flags)                                                              \
    {prefix "x", flags, 0}, {prefix "y", flags, 0},                                                \
    {                                                                                              \
        prefix "z", (flags) | (DIM == 2 ? CAROM_COLUMN_OPTIONAL : 0), 0                            \
    }

/// Loads a table whose first columns are `vector_count` of `VECTOR_COLUMNS`.
carom_table *load_vector_table(const char *path, const carom_column *columns, size_t column_count,
                               size_t vector_count, size_t dimensions);

/// Fails if both of a subcommand's inputs are standard input.
void require_one_pipe(const char *subcommand, const char *first, const char *second);
