#include "mosaic.h"

#include <stdlib.h>

// Squares are stored in blocks, the size of Tiled's chunks, since an infinite map may be sparse.
enum { BLOCK_SIDE = 16, BLOCK_SQUARES = BLOCK_SIDE * BLOCK_SIDE };
#define MAX_BLOCKS ((size_t)1 << 20)
#define MAX_STACKS ((size_t)1 << 24)

typedef struct {
    area area;
    bool is_full;
} piece;

/// A piece on top of another stack. Stacks are numbered from 1, and 0 is the empty one.
typedef struct {
    uint32_t piece, below;
    bool is_full, is_traced; // A full stack fills its square, and has one tag.
    size_t first_segment, segment_count;
} stack;

typedef struct {
    lattice_point corner;
    uint32_t stacks[BLOCK_SQUARES];
} block;

static piece *piece_at(const mosaic *m, uint32_t index) { return (piece *)m->pieces.items + index; }

static stack *stack_at(const mosaic *m, uint32_t number)
{
    return (stack *)m->stacks.items + number - 1;
}

static bool is_full(const mosaic *m, uint32_t number)
{
    return number != 0 && stack_at(m, number)->is_full;
}

static bool fills_square(const mosaic *m, double size)
{
    return size >= m->step.x * m->step.y * (1 - 1e-12);
}

void release_mosaic(mosaic *m)
{
    for (uint32_t i = 0; i < m->pieces.count; i++)
        release_area(m->job, piece_at(m, i)->area);
    free(m->pieces.items);
    free(m->stacks.items);
    free(m->blocks.items);
    free(m->piece_by_shape.slots);
    free(m->stack_by_parts.slots);
    free(m->block_by_place.slots);
    free(m->boundaries.items);
}

uint32_t add_piece(mosaic *m, area a)
{
    // Many tiles have the same shapes, and sharing their pieces makes for fewer stacks.
    uint32_t *known = look_up(m->job, &m->piece_by_shape, hash_area(m->job, a));
    piece fresh = {a, fills_square(m, measure_area(m->job, a).size)};
    bool is_new =
        known && (*known == CAROM_NO_INDEX || !are_identical(m->job, a, piece_at(m, *known)->area));
    if (is_new && push(m->job, &m->pieces, fresh))
        return *known = (uint32_t)m->pieces.count - 1;
    release_area(m->job, a);
    return known ? *known : CAROM_NO_INDEX;
}

static uint32_t stack_on(mosaic *m, uint32_t below, uint32_t top)
{
    if (is_full(m, below))
        return below;
    stack fresh = {.piece = top, .is_full = piece_at(m, top)->is_full};
    fresh.below = fresh.is_full ? 0 : below;
    uint32_t *known = look_up(m->job, &m->stack_by_parts, key_of_pair(fresh.below, top));
    if (known && *known == CAROM_NO_INDEX && push(m->job, &m->stacks, fresh))
        *known = (uint32_t)m->stacks.count;
    if (m->stacks.count > MAX_STACKS)
        too_much(m->job, whole_map(m->job), "tiles overlap in more ways than the limit of %zu",
                 MAX_STACKS);
    return known && going(m->job) ? *known : 0;
}

static block *block_at(mosaic *m, lattice_point corner)
{
    uint64_t key = key_of_pair((uint32_t)corner.x, (uint32_t)corner.y);
    uint32_t *index = look_up(m->job, &m->block_by_place, key);
    if (index && *index == CAROM_NO_INDEX) {
        block fresh = {.corner = corner};
        if (m->blocks.count == MAX_BLOCKS)
            too_much(m->job, whole_map(m->job),
                     "tiles lie in more patches of %d by %d cells than the limit of %zu",
                     BLOCK_SIDE, BLOCK_SIDE, MAX_BLOCKS);
        else if (push(m->job, &m->blocks, fresh))
            *index = (uint32_t)m->blocks.count - 1;
    }
    return index && going(m->job) ? (block *)m->blocks.items + *index : NULL;
}

void lay_piece(mosaic *m, lattice_point square, uint32_t top)
{
    int32_t x = (int32_t)((uint32_t)square.x % BLOCK_SIDE);
    int32_t y = (int32_t)((uint32_t)square.y % BLOCK_SIDE);
    block *b = block_at(m, (lattice_point){square.x - x, square.y - y});
    if (b)
        b->stacks[y * BLOCK_SIDE + x] = stack_on(m, b->stacks[y * BLOCK_SIDE + x], top);
}

static box box_of(const mosaic *m, const block *b, int square, int side)
{
    lattice_point least = {b->corner.x + square % BLOCK_SIDE, b->corner.y + square / BLOCK_SIDE};
    return (box){position_of(m, least),
                 position_of(m, (lattice_point){least.x + side, least.y + side})};
}

/// Empties the squares that a loose area covers, and makes loose the pieces that one touches.
static void give_way(mosaic *m, block *b, area_index *index, growing_list *loose)
{
    coverage whole = coverage_of(index, box_of(m, b, 0, BLOCK_SIDE));
    for (int square = 0; square < BLOCK_SQUARES && whole != UNTOUCHED && going(m->job); square++) {
        uint32_t number = b->stacks[square];
        box bounds = box_of(m, b, square, 1);
        coverage part = whole == COVERED || number == 0 ? COVERED : coverage_of(index, bounds);
        if (part != UNTOUCHED)
            b->stacks[square] = 0;
        for (; part == TOUCHED && number != 0; number = stack_at(m, number)->below)
            add_moved_area(m->job, piece_at(m, stack_at(m, number)->piece)->area, bounds.min,
                           loose);
    }
}

static void trace_stack(mosaic *m, uint32_t number)
{
    stack *s = stack_at(m, number);
    growing_list areas = {0};
    for (; number != 0; number = stack_at(m, number)->below)
        push(m->job, &areas, piece_at(m, stack_at(m, number)->piece)->area);
    s->first_segment = m->boundaries.count;
    trace_union(m->job, areas.items, areas.count, &m->boundaries);
    s->segment_count = m->boundaries.count - s->first_segment;
    s->is_traced = true;
    free(areas.items);

    const segment *all = m->boundaries.items;
    double twice_size = 0;
    bool has_one_tag = true;
    for (size_t i = s->first_segment; i < m->boundaries.count; i++) {
        twice_size += cross(all[i].from, all[i].to);
        has_one_tag &= all[i].tag == piece_at(m, s->piece)->area.tag;
    }
    s->is_full = has_one_tag && fills_square(m, twice_size / 2);
}

static void trace_stacks(mosaic *m, const block *b)
{
    for (int square = 0; square < BLOCK_SQUARES && going(m->job); square++)
        if (b->stacks[square] != 0 && !stack_at(m, b->stacks[square])->is_traced)
            trace_stack(m, b->stacks[square]);
}

/// Leaves out the sides against other full squares of the block, which would only be seams.
static size_t find_bare_sides(const mosaic *m, const block *b, int square, segment sides[4])
{
    static const int ways[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    // Neighbours must agree on a corner to the last bit, so it is not measured from the square.
    box whole = box_of(m, b, square, 1);
    const point corners[5] = {
        whole.min, {whole.max.x, whole.min.y}, whole.max, {whole.min.x, whole.max.y}, whole.min};
    uint32_t tag = piece_at(m, stack_at(m, b->stacks[square])->piece)->area.tag;
    size_t count = 0;
    for (int side = 0; side < 4; side++) {
        int x = square % BLOCK_SIDE + ways[side][0], y = square / BLOCK_SIDE + ways[side][1];
        if (x < 0 || x == BLOCK_SIDE || y < 0 || y == BLOCK_SIDE ||
            !is_full(m, b->stacks[y * BLOCK_SIDE + x]))
            sides[count++] = (segment){corners[side], corners[side + 1], tag};
    }
    return count;
}

/// Gives the number of segments that the block has, and adds them to `o` unless that is null.
static uint64_t trace_block(mosaic *m, const block *b, outline *o)
{
    uint64_t total = 0;
    for (int square = 0; square < BLOCK_SQUARES && going(m->job); square++) {
        if (b->stacks[square] == 0)
            continue;
        const stack *s = stack_at(m, b->stacks[square]);
        segment sides[4];
        size_t count = s->is_full ? find_bare_sides(m, b, square, sides) : s->segment_count;
        if (o && s->is_full)
            add_segments(o, sides, count, (point){0, 0});
        else if (o && count > 0)
            add_segments(o, (segment *)m->boundaries.items + s->first_segment, count,
                         box_of(m, b, square, 1).min);
        total += count;
    }
    return total;
}

void trace_mosaic(mosaic *m, growing_list *loose, outline *o)
{
    job *j = m->job;
    block *blocks = m->blocks.items;
    area_index *index = index_areas(j, loose->items, loose->count);
    uint64_t segment_count = 0;
    for (size_t i = 0; i < m->blocks.count && going(j); i++) {
        give_way(m, &blocks[i], index, loose);
        trace_stacks(m, &blocks[i]);
        // Counting is much quicker than welding, so too many are refused before any are added.
        segment_count += trace_block(m, &blocks[i], NULL);
        check_edge_count(j, segment_count);
    }
    release_area_index(index);
    for (size_t i = 0; i < m->blocks.count && going(j); i++)
        trace_block(m, &blocks[i], o);

    growing_list boundary = {0};
    trace_union(j, loose->items, loose->count, &boundary);
    add_segments(o, boundary.items, boundary.count, (point){0, 0});
    free(boundary.items);
}
