// A 2D level as a table, with a wall on each row.
#include "formats.h"

carom_status read_csv_walls(const source *input, const carom_load_def *def, level_draft *level)
{
    (void)def;
    static const carom_column columns[] = {{"x0", 0, 0}, {"y0", 0, 0}, {"x1", 0, 0}, {"y1", 0, 0}};
    carom_table *table = NULL;
    carom_status status =
        carom_table_parse(input->name, input->bytes, input->size, columns, 4, &table, input->error);
    for (uint32_t row = 0; status == CAROM_OK && row < table->row_count; row++) {
        uint32_t ends[2] = {2 * row, 2 * row + 1};
        for (size_t end = 0; end < 2 && status == CAROM_OK; end++)
            status = add_vertex(level, table->values + 4 * row + 2 * end);
        surface_traits traits = {0, CAROM_CATEGORY_WALL, (uint32_t)table->lines[row]};
        if (status == CAROM_OK)
            status = add_surface(level, ends, traits);
    }
    carom_table_destroy(table);
    return status;
}
