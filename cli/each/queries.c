#include "queries.h"

#include "failure.h"
#include "tables.h"

enum { START = 0, MOVE = 3, HALF = 6, RADIUS = 9 };

static const carom_column columns[] = {
    VECTOR_COLUMNS("", 0),
    VECTOR_COLUMNS("d", 0),
    VECTOR_COLUMNS("half_", CAROM_COLUMN_OPTIONAL),
    {"radius", CAROM_COLUMN_OPTIONAL, 0},
};

query *load_queries(const char *path, size_t *count)
{
    carom_table *table = load_vector_table(path, columns, COUNT_OF(columns), 3, DIM);
    *count = table->row_count;
    query *queries = allocate(*count, sizeof *queries);
    for (size_t i = 0; i < *count; i++) {
        const float *row = table_row(table, i);
        if (row[RADIUS] < 0)
            fail(path, table->lines[i], "%s", carom_status_message(CAROM_ERROR_BAD_RADIUS));
        FOR_EACH_AXIS (k)
            if (row[HALF + k] != 0)
                fail(path, table->lines[i], "%s is not 0, but only balls can be cast",
                     columns[HALF + k].name);
        queries[i] =
            (query){vec_from(row + START), vec_from(row + MOVE), row[RADIUS], table->lines[i]};
    }
    carom_table_destroy(table);
    return queries;
}
