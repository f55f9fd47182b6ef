// Each box is filed in a hash table under the sectors that it touches. Boxes are taken from the
// greatest id down, so each finds only greater ones there.
#include "world/sector_pairs.h"

#include "base/clock.h"
#include "sector_lookup.h"

typedef struct {
    uint32_t sector, id;
    uint32_t next; ///< In its chain of the table, or CAROM_NO_INDEX.
} entry;

typedef struct {
    const level *level;
    index_array chains; ///< The first entry of each. Their count is a power of two.
    ARRAY(entry) entries;
    index_array last_met; ///< By id, so that boxes which share several sectors are tested once.
    index_array sectors;
} sector_memory;

static bool meet_and_file(heap *h, sector_memory *m, const bounds *boxes, uint32_t id,
                          pair_batch *batch)
{
    m->sectors.count = 0;
    m->last_met.items[id] = id;
    if (!find_sectors_in_box(h, &m->level->tree, boxes[id], &m->sectors) ||
        m->entries.count + m->sectors.count >= CAROM_NO_INDEX ||
        !array_reserve(h, &m->entries, m->entries.count + m->sectors.count))
        return false;
    for (size_t k = 0; k < m->sectors.count; k++) {
        uint32_t own = m->sectors.items[k],
                 *chain = &m->chains.items[scramble(own) & (m->chains.count - 1)];
        for (uint32_t link = *chain; link != CAROM_NO_INDEX; link = m->entries.items[link].next) {
            entry other = m->entries.items[link];
            if (other.sector != own || m->last_met.items[other.id] == id)
                continue;
            m->last_met.items[other.id] = id;
            if (bounds_overlap(boxes[id], boxes[other.id]))
                batch_add(batch, id, other.id);
        }
        m->entries.items[m->entries.count] = (entry){own, id, *chain};
        *chain = (uint32_t)m->entries.count++;
    }
    return true;
}

static bool find_by_sectors(broad *b, box_list list, pair_sink *sink)
{
    sector_memory *m = b->memory;
    size_t chains = 1;
    while (chains < 2 * min_size(list.count, m->level->stats.leaves))
        chains *= 2;
    m->chains.count = m->entries.count = 0;
    if (!array_reserve(&b->heap, &m->chains, chains) ||
        !array_reserve(&b->heap, &m->last_met, list.count))
        return false;
    while (m->chains.count < chains)
        m->chains.items[m->chains.count++] = CAROM_NO_INDEX;

    double mark = clock_seconds();
    pair_batch batch;
    batch_begin(&batch, sink);
    for (uint32_t id = list.count; id-- > 0 && !sink_is_over_limit(sink);)
        if (!meet_and_file(&b->heap, m, list.boxes, id, &batch))
            return false;
    batch_flush(&batch);
    clock_lap(&mark, sweep_seconds(b));
    return true;
}

static void release_sectors(heap *h, void *memory)
{
    sector_memory *m = memory;
    array_release(h, &m->chains);
    array_release(h, &m->entries);
    array_release(h, &m->last_met);
    array_release(h, &m->sectors);
}

carom_status pair_by_sectors(broad *b, const level *l)
{
    static const broad_method method = {find_by_sectors, release_sectors};
    if (l == NULL)
        return CAROM_ERROR_NEEDS_LEVEL;
    sector_memory *m = method_memory(b, sizeof *m);
    if (m == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    m->level = l;
    b->method = &method;
    clear_stats(b);
    return CAROM_OK;
}
