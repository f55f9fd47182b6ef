// The classic sweep and prune, after Baraff (1992): a sorted list of intervals for each axis, kept
// from one search to the next. Pairs that overlap on the first axis go into a hash table, each
// later axis keeps those that it also finds, and the last hands them on.
//
// One axis alone has far more overlaps than there are pairs. So that they fit in memory, they are
// taken in rounds, each of which follows the overlaps that begin at some of the first axis's boxes.
#include "base/clock.h"
#include "base/sort.h"
#include "broad/broad.h"
#include "broad/pair_table.h"

// An insertion sort gives way to a radix sort after this many moves for each interval.
enum { PATIENCE = 16 };

// A round takes this many overlaps for each box. Fewer make more rounds, each a pass over the
// lists.
enum { ROUND_OVERLAPS = 4 };

typedef struct {
    float min, max;
    uint32_t place; ///< In the list of boxes.
} interval;

typedef ARRAY(interval) interval_array;

typedef enum { BYSTANDER, PARTNER, LEADER } role;

typedef struct {
    interval_array axes[DIM];
    interval_array involved, leaders; ///< An axis's intervals that matter to this round.
    ARRAY(uint8_t) roles;
    ARRAY(uint64_t) words;
    pair_table matched[2];
} axes_memory;

static interval interval_of(box_list list, uint32_t place, int axis)
{
    const bounds *box = &list.boxes[list_id(list, place)];
    return (interval){AXES(box->min)[axis], AXES(box->max)[axis], place};
}

/// Refreshes the intervals and re-sorts them, or gives up if they have moved too far.
static bool resort(interval *sorted, box_list list, int axis)
{
    size_t moves_left = (size_t)PATIENCE * list.count;
    for (uint32_t k = 0; k < list.count; k++) {
        interval now = interval_of(list, sorted[k].place, axis);
        uint32_t hole = k;
        for (; hole > 0 && sorted[hole - 1].min > now.min; hole--)
            sorted[hole] = sorted[hole - 1];
        sorted[hole] = now;
        if (k - hole > moves_left)
            return false;
        moves_left -= k - hole;
    }
    return true;
}

static void sort_afresh(interval *sorted, box_list list, int axis, uint64_t *words)
{
    for (uint32_t k = 0; k < list.count; k++) {
        uint32_t bits = float_bits(interval_of(list, k, axis).min);
        words[k] = sort_word(bits >> 31 ? ~bits : bits | 1u << 31, k);
    }
    sort_by_high_half(words, words + list.count, list.count);
    for (uint32_t k = 0; k < list.count; k++)
        sorted[k] = interval_of(list, (uint32_t)words[k], axis);
}

static bool sort_axes(heap *h, axes_memory *m, box_list list)
{
    if (!array_reserve(h, &m->words, 2 * (size_t)list.count) ||
        !array_reserve(h, &m->roles, list.count) || !array_reserve(h, &m->involved, list.count) ||
        !array_reserve(h, &m->leaders, list.count))
        return false;
    for (int axis = 0; axis < DIM; axis++) {
        interval_array *sorted = &m->axes[axis];
        if (!array_reserve(h, sorted, list.count))
            return false;
        if (sorted->count != list.count || !resort(sorted->items, list, axis))
            sort_afresh(sorted->items, list, axis, m->words.items);
        sorted->count = list.count;
    }
    return true;
}

/// Fills the first table with the overlaps that begin at the intervals from `*next` on.
static void open_round(axes_memory *m, uint32_t *next)
{
    const interval *sorted = m->axes[0].items;
    size_t count = m->axes[0].count;
    memset(m->roles.items, BYSTANDER, count);
    table_clear(&m->matched[0]);
    for (; *next < count && m->matched[0].list.count < ROUND_OVERLAPS * count; ++*next) {
        interval leader = sorted[*next];
        m->roles.items[leader.place] = LEADER;
        for (size_t k = *next + 1; k < count && sorted[k].min <= leader.max; k++) {
            m->roles.items[sorted[k].place] = PARTNER;
            table_insert(&m->matched[0], ordered_pair(leader.place, sorted[k].place));
        }
    }
}

/// Sweeps an axis for overlaps that involve a leader, and passes on those that are `known`.
static void match_axis(axes_memory *m, int axis, const pair_table *known, box_list list,
                       pair_table *kept, pair_batch *batch)
{
    m->involved.count = m->leaders.count = 0;
    for (const interval *i = m->axes[axis].items; i < m->axes[axis].items + list.count; i++) {
        if (m->roles.items[i->place] != BYSTANDER)
            m->involved.items[m->involved.count++] = *i;
        if (m->roles.items[i->place] == LEADER)
            m->leaders.items[m->leaders.count++] = *i;
    }
    for (size_t k = 0, leaders_passed = 0; k < m->involved.count; k++) {
        interval own = m->involved.items[k];
        bool leads = m->roles.items[own.place] == LEADER;
        leaders_passed += leads;
        const interval_array *others = leads ? &m->involved : &m->leaders;
        for (size_t j = leads ? k + 1 : leaders_passed;
             j < others->count && others->items[j].min <= own.max; j++) {
            carom_pair pair = ordered_pair(own.place, others->items[j].place);
            if (!table_has(known, pair))
                continue;
            if (axis < DIM - 1)
                table_insert(kept, pair);
            else
                batch_add(batch, list_id(list, pair.a), list_id(list, pair.b));
        }
    }
}

static bool find_by_axes(broad *b, box_list list, pair_sink *sink)
{
    axes_memory *m = method_memory(b, sizeof *m);
    if (m == NULL || !sort_axes(&b->heap, m, list))
        return false;
    for (int k = 0; k < DIM - 1; k++)
        if (!table_reserve(&b->heap, &m->matched[k], (ROUND_OVERLAPS + 1) * (size_t)list.count))
            return false;
    double mark = clock_seconds();
    pair_batch batch;
    batch_begin(&batch, sink);
    for (uint32_t next = 0; next < list.count && !sink_is_over_limit(sink);) {
        open_round(m, &next);
        table_clear(&m->matched[1]);
        for (int axis = 1; axis < DIM; axis++)
            match_axis(m, axis, &m->matched[axis - 1], list, &m->matched[1], &batch);
    }
    batch_flush(&batch);
    clock_lap(&mark, sweep_seconds(b));
    return true;
}

static void release_axes(heap *h, void *memory)
{
    axes_memory *m = memory;
    for (int axis = 0; axis < DIM; axis++)
        array_release(h, &m->axes[axis]);
    array_release(h, &m->involved);
    array_release(h, &m->leaders);
    array_release(h, &m->roles);
    array_release(h, &m->words);
    table_release(h, &m->matched[0]);
    table_release(h, &m->matched[1]);
}

const broad_method axes_method = {find_by_axes, release_axes};
