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

/// The simplest kind of shape that fits the row, since the simplest is cast fastest.
static NAME(shape) shape_of(const float *row)
{
    static const carom_shape_kind kinds[] = {CAROM_SHAPE_BALL, CAROM_SHAPE_CAPSULE, CAROM_SHAPE_BOX,
                                             CAROM_SHAPE_BOX};
    size_t long_axes = 0;
    FOR_EACH_AXIS (k)
        long_axes += row[HALF + k] > 0;
    return (NAME(shape)){
        .kind = kinds[long_axes], .radius = row[RADIUS], .half = vec_from(row + HALF)};
}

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
            if (row[HALF + k] < 0)
                fail(path, table->lines[i], "%s is negative", columns[HALF + k].name);
        queries[i] =
            (query){vec_from(row + START), vec_from(row + MOVE), shape_of(row), table->lines[i]};
    }
    carom_table_destroy(table);
    return queries;
}
