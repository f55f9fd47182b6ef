// A 2D level as a table, with a wall on each row.
#include "formats.h"

enum { X0, Y0, X1, Y1, ONE_WAY, CATEGORY, COLUMN_COUNT };

static const carom_column columns[COLUMN_COUNT] = {
    {"x0", 0, 0},
    {"y0", 0, 0},
    {"x1", 0, 0},
    {"y1", 0, 0},
    {"one_way", CAROM_COLUMN_OPTIONAL, 0},
    {"category_bits", CAROM_COLUMN_OPTIONAL, CAROM_CATEGORY_WALL},
};

static carom_status add_wall(level_draft *level, const float *row, size_t line)
{
    if (row[ONE_WAY] != 0 && row[ONE_WAY] != 1)
        return malformed(level->input, line, "one_way is %g, but must be 0 or 1", row[ONE_WAY]);
    // Past this, a float may have lost some of the bits.
    if (!is_count(row[CATEGORY]) || row[CATEGORY] >= 1 << 24)
        return malformed(level->input, line, "category_bits must be a whole number below %d",
                         1 << 24);
    uint32_t first = (uint32_t)level->file.vertex_count, ends[2] = {first, first + 1};
    surface_traits traits = {row[ONE_WAY] == 1 ? CAROM_SURFACE_ONE_WAY : 0, (uint32_t)row[CATEGORY],
                             (uint32_t)line};
    carom_status status = add_vertex(level, &row[X0]);
    if (status == CAROM_OK)
        status = add_vertex(level, &row[X1]);
    return status == CAROM_OK ? add_surface(level, ends, traits) : status;
}

carom_status read_csv_walls(const source *input, const carom_load_def *def, level_draft *level)
{
    (void)def;
    carom_table *table = NULL;
    carom_status status = carom_table_parse(input->name, input->bytes, input->size, columns,
                                            COLUMN_COUNT, &table, input->error);
    for (size_t row = 0; status == CAROM_OK && row < table->row_count; row++)
        status = add_wall(level, table->values + COLUMN_COUNT * row, table->lines[row]);
    carom_table_destroy(table);
    return status;
}
