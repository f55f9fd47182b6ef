// Making a tile grid, and reading and editing its cells.
#include "grid.h"
#include "grid_search.h"
#include "level/level.h"

// A smaller cell would have too few floats across it to give its tile a shape.
static const double least_cell_in_magnitudes = 0x1p-18;

static void mark_cell(grid *g, cell c, bool has_walls)
{
    FOR_EACH_AXIS (axis) {
        line_marks marks = g->marks[axis];
        uint32_t place = (uint32_t)c.at[1 - axis], bit = 1u << place % WORD_BITS;
        uint32_t *word =
            marks.words + (size_t)c.at[axis] * marks.words_per_line + place / WORD_BITS;
        *word = has_walls ? *word | bit : *word & ~bit;
    }
}

static void renew_walls(grid *g, cell c)
{
    const tile_form *own = tile_in(g, c);
    uint32_t walls = own->slots;
    for (uint32_t slots = own->slots_on_sides; slots != 0; slots &= slots - 1) {
        vec ends[2];
        if (!find_piece(g, c, own, lowest_bit(slots), ends))
            walls ^= 1u << lowest_bit(slots);
    }
    cell_state *state = &g->cells[cell_number(g, c)];
    if ((walls != 0) != (state->walls != 0))
        mark_cell(g, c, walls != 0);
    state->walls = (uint16_t)walls;
}

uint64_t grid_term(const grid *g, uint32_t number)
{
    cell_state state = g->cells[number];
    uint32_t contents = (uint32_t)state.tile << 16 | (state.disabled & state.walls);
    return hash_word((uint64_t)number << 32, contents);
}

/// Of a cell and its neighbours, whose walls depend on its tile.
static uint64_t terms_around(const grid *g, cell c)
{
    uint64_t sum = grid_term(g, cell_number(g, c));
    for (int side = 0; side < SIDES; side++)
        if (has_cell(g, cell_beside(c, side)))
            sum += grid_term(g, cell_number(g, cell_beside(c, side)));
    return sum;
}

static uint64_t hash_tile(uint64_t hash, const carom2_tile *given)
{
    carom2_tile tile = carom2_tile_empty();
    memcpy(&tile, given, given->size);
    hash = hash_word(hash, tile.corner_count);
    hash = hash_fields(hash, tile.corners, tile.corner_count * sizeof *tile.corners);
    hash = hash_fields(hash, &tile.one_way, sizeof tile.one_way);
    return hash_word(hash, (uint64_t)tile.tag << 32 | tile.category);
}

static uint64_t hash_grid(const grid *g, const carom2_tile *palette)
{
    const vec layout[] = {narrow(g->origin), narrow(g->cell_size)};
    uint64_t hash = hash_fields(hash_fields(0, g->counts, sizeof g->counts), layout, sizeof layout);
    for (size_t k = 0; k < g->tile_count; k++)
        hash = hash_tile(hash, (const void *)((const char *)palette + k * palette->size));
    for (uint32_t number = 0; number < (uint32_t)(g->counts[0] * g->counts[1]); number++)
        hash += grid_term(g, number);
    return hash;
}

static carom_status check_counts(size_t tile_count, size_t columns, size_t rows)
{
    if (tile_count > CAROM_MAX_TILES || max_size(columns, rows) > CAROM_MAX_GRID_SIDE ||
        (uint64_t)columns * rows > CAROM_MAX_CELLS)
        return CAROM_ERROR_TOO_MANY;
    if (columns == 0 || rows == 0)
        return CAROM_ERROR_DEGENERATE;
    return tile_count > 0 ? CAROM_OK : CAROM_ERROR_BAD_INDEX;
}

/// Gives a grid, whose counts are set, its place.
static carom_status lay_out(grid *g, const carom2_grid_def *def, bounds *box)
{
    TRY(check_vec(def->origin));
    TRY(check_vec(def->cell_size));
    g->origin = widen(def->origin);
    g->cell_size = widen(def->cell_size);
    *box = (bounds){def->origin, place_in_cell(g, (cell){{g->counts[0], g->counts[1]}}, (vec){0})};
    TRY(check_vec(box->max));
    FOR_EACH_AXIS (k) {
        float magnitude = max_float(fabsf(AXES(box->min)[k]), fabsf(AXES(box->max)[k]));
        if (AXES(def->cell_size)[k] < max_double(least_cell_in_magnitudes * magnitude, 1e-15f))
            return CAROM_ERROR_DEGENERATE;
        g->rounding = max_double(FLT_EPSILON * magnitude, g->rounding);
    }
    return CAROM_OK;
}

static carom_status copy_palette(heap *h, grid *g, const carom2_tile *palette)
{
    g->tiles = heap_allocate(h, g->tile_count, sizeof *g->tiles);
    if (g->tiles == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    // Tiles from an older header are shorter, and so closer together.
    for (size_t k = 0; k < g->tile_count; k++) {
        const carom2_tile *tile = (const void *)((const char *)palette + k * palette->size);
        if (palette->size % _Alignof(carom2_tile) != 0 || tile->size != palette->size)
            return CAROM_ERROR_BAD_DEF;
        TRY(tile_prepare(&g->tiles[k], tile));
    }
    return CAROM_OK;
}

static carom_status copy_cells(heap *h, grid *g, const uint16_t *cells)
{
    size_t count = (size_t)g->counts[0] * (size_t)g->counts[1];
    g->cells = heap_allocate(h, count, sizeof *g->cells);
    if (g->cells == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    for (size_t k = 0; k < count; k++) {
        g->cells[k] = (cell_state){.tile = cells != NULL ? cells[k] : 0};
        if (g->cells[k].tile >= g->tile_count)
            return CAROM_ERROR_BAD_INDEX;
    }
    return CAROM_OK;
}

static carom_status find_walls(heap *h, grid *g)
{
    FOR_EACH_AXIS (axis) {
        line_marks *marks = &g->marks[axis];
        marks->words_per_line = ((size_t)g->counts[1 - axis] + WORD_BITS - 1) / WORD_BITS;
        size_t count = marks->words_per_line * (size_t)g->counts[axis];
        marks->words = heap_allocate(h, count, sizeof *marks->words);
        if (marks->words == NULL)
            return CAROM_ERROR_OUT_OF_MEMORY;
        memset(marks->words, 0, count * sizeof *marks->words);
    }
    cell_block all = {.last = {{g->counts[0] - 1, g->counts[1] - 1}}};
    FOR_EACH_CELL (c, all)
        renew_walls(g, c);
    return CAROM_OK;
}

static carom_status build_grid(level *l, grid layout, const carom2_tile *palette,
                               const uint16_t *cells)
{
    static const tree_kernels kernels = {grid_search,  cast_by_search, cast_by_search,
                                         cast_in_turn, grid_survey,    grid_find_nearest};
    grid *g = l->tree.grid = heap_allocate(&l->heap, 1, sizeof *g);
    if (g == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    *g = layout;
    TRY(copy_palette(&l->heap, g, palette));
    TRY(copy_cells(&l->heap, g, cells));
    TRY(find_walls(&l->heap, g));
    for (size_t k = 0; k < g->tile_count; k++)
        l->categories |= g->tiles[k].edge_count > 0 ? g->tiles[k].category : 0;
    l->hash = hash_grid(g, palette);
    l->tree.kernels = &kernels;
    tree_set_frame(&l->tree, l->bounds);
    l->stats.leaves = (size_t)g->counts[0] * (size_t)g->counts[1];
    l->stats.surfaces = l->stats.leaves * CAROM_CELL_SURFACES;
    l->stats.fill = CAROM_LEVEL_SOLID;
    l->stats.bytes = l->heap.bytes;
    return CAROM_OK;
}

carom_status carom2_level_create_grid(const carom2_grid_def *given, const carom2_tile *palette,
                                      size_t tile_count, const uint16_t *cells, size_t columns,
                                      size_t rows, level **out)
{
    if (out == NULL || palette == NULL)
        return CAROM_ERROR_NULL;
    carom2_grid_def def = carom2_grid_def_default();
    TRY(read_def(&def, sizeof def, given));
    TRY(check_counts(tile_count, columns, rows));
    grid layout = {.counts = {(int32_t)columns, (int32_t)rows}, .tile_count = tile_count};
    bounds box;
    TRY(lay_out(&layout, &def, &box));
    level *l;
    TRY(level_allocate(def.allocator, &l));
    level_set_bounds(l, box);
    carom_status status = build_grid(l, layout, palette, cells);
    if (status == CAROM_OK)
        *out = l;
    else
        carom2_level_destroy(l);
    return status;
}

void grid_release(heap *h, grid *g)
{
    if (g == NULL)
        return;
    heap_release(h, g->tiles);
    heap_release(h, g->cells);
    FOR_EACH_AXIS (axis)
        heap_release(h, g->marks[axis].words);
    heap_release(h, g);
}

surface grid_surface(const grid *g, uint32_t index)
{
    uint32_t number = index / CAROM_CELL_SURFACES, slot = index % CAROM_CELL_SURFACES;
    cell c = numbered_cell(g, number);
    if (g->cells[number].walls >> slot & 1)
        return wall_in(g, c, slot);
    vec corner = cell_bounds(g, c).min;
    return (surface){{corner, corner}, .flags = CAROM_SURFACE_DISABLED};
}

void grid_enable(grid *g, uint32_t index, bool enabled)
{
    cell_state *state = &g->cells[index / CAROM_CELL_SURFACES];
    uint32_t bit = 1u << index % CAROM_CELL_SURFACES;
    state->disabled = (uint16_t)(enabled ? state->disabled & ~bit : state->disabled | bit);
}

static carom_status check_grid(const level *l, const void *answer)
{
    if (l == NULL || answer == NULL)
        return CAROM_ERROR_NULL;
    return l->tree.grid != NULL ? CAROM_OK : CAROM_ERROR_NOT_GRID;
}

static carom_status read_cell(const level *l, const void *answer, carom2_cell given, cell *c)
{
    TRY(check_grid(l, answer));
    *c = (cell){{given.x, given.y}};
    return has_cell(l->tree.grid, *c) ? CAROM_OK : CAROM_ERROR_BAD_INDEX;
}

static carom2_cell publish_cell(cell c) { return (carom2_cell){c.at[0], c.at[1]}; }

carom_status carom2_level_set_cell(level *l, carom2_cell given, uint32_t tile)
{
    cell c;
    TRY(read_cell(l, l, given, &c));
    grid *g = l->tree.grid;
    if (tile >= g->tile_count)
        return CAROM_ERROR_BAD_INDEX;
    cell_state *state = &g->cells[cell_number(g, c)];
    l->hash -= terms_around(g, c);
    state->tile = (uint16_t)tile;
    state->disabled = 0;
    renew_walls(g, c);
    for (int side = 0; side < SIDES; side++)
        if (has_cell(g, cell_beside(c, side)))
            renew_walls(g, cell_beside(c, side));
    l->hash += terms_around(g, c);
    l->revision++;
    return CAROM_OK;
}

carom_status carom2_level_get_cell(const level *l, carom2_cell given, uint32_t *tile)
{
    cell c;
    TRY(read_cell(l, tile, given, &c));
    *tile = l->tree.grid->cells[cell_number(l->tree.grid, c)].tile;
    return CAROM_OK;
}

carom_status carom2_level_get_cell_bounds(const level *l, carom2_cell given, bounds *box)
{
    cell c;
    TRY(read_cell(l, box, given, &c));
    *box = cell_bounds(l->tree.grid, c);
    return CAROM_OK;
}

carom_status carom2_level_get_surface_cell(const level *l, uint32_t index, carom2_cell *found)
{
    TRY(check_grid(l, found));
    if (index >= l->stats.surfaces)
        return CAROM_ERROR_BAD_INDEX;
    *found = publish_cell(numbered_cell(l->tree.grid, index / CAROM_CELL_SURFACES));
    return CAROM_OK;
}

carom_status carom2_level_find_cell(const level *l, vec point, carom2_cell *found)
{
    TRY(check_grid(l, found));
    TRY(check_vec(point));
    if (!bounds_contain(l->bounds, (bounds){point, point}))
        return CAROM_ERROR_BAD_INDEX;
    *found = publish_cell(cell_at(l->tree.grid, widen(point)));
    return CAROM_OK;
}
