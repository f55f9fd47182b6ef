// Finds a grid's walls along a path and round a point. Cells with none are passed a word at a time.
#include "grid_search.h"

#include "grid_walk.h"

/// Hands over the walls of the cells from `low` to `high` in a column (axis 0) or a row.
ALWAYS_INLINE void take_run(const grid *g, int axis, int32_t line, int32_t low, int32_t high,
                            wall_taker *take, void *context)
{
    const uint32_t *words = g->marks[axis].words + (size_t)line * g->marks[axis].words_per_line;
    for (uint32_t place = (uint32_t)low; place <= (uint32_t)high;) {
        uint32_t ahead = words[place / WORD_BITS] >> place % WORD_BITS;
        if (ahead == 0) {
            place = (place | (WORD_BITS - 1)) + 1;
            continue;
        }
        place += lowest_bit(ahead);
        if (place <= (uint32_t)high)
            take_walls(g, cell_of_line(axis, line, (int32_t)place++), take, context);
    }
}

ALWAYS_INLINE void take_block(const grid *g, cell_block block, wall_taker *take, void *context)
{
    for (int32_t row = block.first.at[1]; row <= block.last.at[1]; row++)
        take_run(g, 1, row, block.first.at[0], block.last.at[0], take, context);
}

ALWAYS_INLINE void offer_wall(void *context, uint32_t index, const surface *wall)
{
    search *s = context;
    search_offer(s, index, wall, true);
    if (s->met == wall) {
        s->copy_of_met = *wall;
        s->met = &s->copy_of_met;
    }
}

static void offer_as_crowding(void *context, uint32_t index, const surface *wall)
{
    search *s = context;
    if (index != s->best)
        search_offer(s, index, wall, true);
}

static void search_path(const grid *g, search *s)
{
    double reach = s->reach + g->rounding;
    dvec half = {reach, reach};
    if (s->kind == SEARCH_VISIT)
        half = dvec_add(half, widen(s->visit.half));
    grid_walk w = grid_walk_begin(g, s->path.start, whole_move(&s->path), half, search_limit(s));
    if (!grid_walk_clip(&w))
        return;
    for (int32_t line = w.first; line != w.last + w.step; line += w.step) {
        cell_run run = grid_walk_run(&w, line);
        if (run.arrival > search_limit(s))
            return;
        take_run(g, w.axis, line, run.low, run.high, offer_wall, s);
    }
}

void grid_search(const tree *t, search *s)
{
    const grid *g = t->grid;
    if (s->kind == SEARCH_ROOM) {
        bounds centre = {s->room.centre, s->room.centre};
        take_block(g, cells_near(g, centre, s->room.radius), offer_as_crowding, s);
        return;
    }
    search_path(g, s);
    // The bystanders are gone. A list that overflows makes a cast ask for them again, which is
    // cheap here, since only the cells round its stop are read.
    if (s->bystander_count > (s->best != CAROM_NO_INDEX))
        s->bystander_count = MAX_BYSTANDERS + 1;
}

/// Hands over every wall within `*range` of a point, in squares that grow from one of half-side
/// `reach` until they hold the range. That shrinks as they go. Each square repeats the last.
ALWAYS_INLINE void take_outwards(const grid *g, vec centre, double reach, const float *range,
                                 wall_taker *take, void *context)
{
    uint32_t last_cell = (uint32_t)(g->counts[0] * g->counts[1] - 1);
    for (double growth = min_double(g->cell_size.x, g->cell_size.y);; growth *= 2) {
        cell_block block = cells_near(g, (bounds){centre, centre}, reach);
        take_block(g, block, take, context);
        if (*range <= reach ||
            cell_number(g, block.last) - cell_number(g, block.first) == last_cell)
            return;
        reach = min_double(reach + growth, *range);
    }
}

ALWAYS_INLINE void offer_as_nearest(void *context, uint32_t index, const surface *wall)
{
    nearest_offer(context, index, wall);
}

void grid_find_nearest(const tree *t, nearest_search *s)
{
    vec inside = vec_max(vec_min(s->centre, t->frame.max), t->frame.min);
    double away = min_double(dvec_length(dvec_between(inside, s->centre)), s->range);
    take_outwards(t->grid, s->centre, away, &s->range, offer_as_nearest, s);
}

typedef struct {
    dvec centre;
    float reach, nearest;
    float range; ///< The greater of those two.
    uint32_t *found;
    size_t count, capacity;
} surveyor;

ALWAYS_INLINE void survey_wall(void *context, uint32_t index, const surface *wall)
{
    surveyor *s = context;
    float distance = (float)dvec_length(surface_offset(wall, s->centre));
    if (distance <= s->reach && s->count++ < s->capacity)
        s->found[s->count - 1] = index;
    s->nearest = min_float(distance, s->nearest);
    s->range = max_float(s->nearest, s->reach);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the surveyor writes the list.
survey grid_survey(const tree *t, vec centre, float reach, float far, uint32_t *found,
                   size_t capacity)
{
    float slack = 4 * FLT_EPSILON, error = (float)t->tolerance;
    reach = (reach + error) * (1 + slack);
    surveyor s = {widen(centre), reach, INFINITY, reach, found, 0, capacity};
    s.nearest = (far + error) * (1 + 2 * slack);
    s.range = max_float(s.nearest, reach);
    // A wall within reach makes the first square the last, so none is listed twice.
    take_outwards(t->grid, centre, reach, &s.range, survey_wall, &s);
    return (survey){s.count, min_float(s.nearest * (1 - slack) - error, far)};
}
