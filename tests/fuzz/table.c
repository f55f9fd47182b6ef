// Fuzzes the reader of tables.
#include "fuzz.h"

static const carom_column columns[] = {
    {"x", 0, 0}, {"min_y", CAROM_COLUMN_UNBOUNDED, 0}, {"radius", CAROM_COLUMN_OPTIONAL, 1}};

static void check_table(const carom_table *table)
{
    for (size_t row = 0; row < table->row_count; row++) {
        const float *values = table->values + 3 * row;
        require(fabsf(values[0]) <= CAROM_MAX_MAGNITUDE && !isnan(values[1]));
        require(table->present[2] || values[2] == 1);
        require(table->lines[row] > (row > 0 ? table->lines[row - 1] : table->header_line));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    carom_table *table = NULL;
    carom_io_error error = {.line = 0};
    carom_status status = carom_table_parse("a", bytes, size, columns, 3, &table, &error);
    if (status == CAROM_OK)
        check_table(table);
    else
        check_refusal(status, &error, size);
    carom_table_destroy(table);
    return 0;
}
