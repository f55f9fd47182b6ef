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

carom_table *load_vector_table(const char *path, const carom_column *columns, size_t column_count,
                               size_t vector_count, size_t dimensions)
{
    carom_table *table = load_table(path, columns, column_count);
    for (size_t row = 0; dimensions == 2 && row < table->row_count; row++)
        for (size_t z = 2; z < 3 * vector_count; z += 3)
            if (table_row(table, row)[z] != 0)
                fail(path, table->lines[row], "%s is %g, but the level is 2D", columns[z].name,
                     table_row(table, row)[z]);
    return table;
}

void require_one_pipe(const char *subcommand, const char *first, const char *second)
{
    if (first && second && strcmp(first, "-") == 0 && strcmp(second, "-") == 0)
        fail_usage(subcommand, "only one file can come from standard input");
}
