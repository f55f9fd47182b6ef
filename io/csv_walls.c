// A 2D level as a table, with a wall on each row.
#include "formats.h"

carom_status read_csv_walls(const source *input, const carom_load_def *def, level_draft *level)
{
    (void)def;
    static const carom_column columns[] = {{"x0", 0, 0}, {"y0", 0, 0}, {"x1", 0, 0}, {"y1", 0, 0}};
    carom_table *table = NULL;
    carom_status status =
        carom_table_parse(input->name, input->bytes, input->size, columns, 4, &table, input->error);
    if (status == CAROM_OK)
        status = reserve_level(input, level, 2, 2 * table->row_count, table->row_count);
    for (size_t row = 0; status == CAROM_OK && row < table->row_count; row++) {
        uint32_t ends[2];
        ends[0] = add_vertex(level, table->values + 4 * row);
        ends[1] = add_vertex(level, table->values + 4 * row + 2);
        add_surface(level, ends, CAROM_CATEGORY_WALL, (uint32_t)table->lines[row]);
    }
    carom_table_destroy(table);
    return status;
}
