#include "tables.h"

#include "failure.h"

#include <string.h>

carom_table *load_table(const char *path, const carom_column *columns, size_t column_count)
{
    carom_table *table = NULL;
    carom_io_error error;
    if (carom_table_load(path, columns, column_count, &table, &error) != CAROM_OK)
        fail_to_load(&error);
    return table;
}

void require_zeros(const char *path, const carom_table *table, const carom_column *columns,
                   size_t first, size_t last, const char *reason)
{
    for (size_t row = 0; row < table->row_count; row++)
        for (size_t column = first; column <= last; column++)
            if (table_row(table, row)[column] != 0)
                fail(path, table->lines[row], "%s is %g, but %s", columns[column].name,
                     table_row(table, row)[column], reason);
}

void require_one_pipe(const char *subcommand, const char *first, const char *second)
{
    if (first && second && strcmp(first, "-") == 0 && strcmp(second, "-") == 0)
        fail_usage(subcommand, "only one file can come from standard input");
}
