// Finds equal edges with a hash table that is keyed by where their ends are.
#include "level/level.h"

static bool same_place(vec a, vec b) { return (a.x == b.x) & (a.y == b.y) & (a.z == b.z); }

static uint64_t hash_place(vec place)
{
    place = vec_add(place, vec_splat(0)); // Adding 0 turns -0 into 0.
    return scramble(((uint64_t)float_bits(place.x) << 32 | float_bits(place.y)) +
                    0x9E3779B97F4A7C15u * float_bits(place.z));
}

static bool has_ends(const surface *surfaces, uint32_t edge, vec a, vec b)
{
    const vec *corners = surfaces[edge / 3].corners;
    vec from = corners[edge % 3], to = corners[next_corner((int)(edge % 3))];
    return (same_place(from, b) && same_place(to, a)) || (same_place(from, a) && same_place(to, b));
}

/// A slot holds the number of its ring's latest edge, and above that a few bits of its hash.
typedef struct {
    uint32_t *slots;
    uint32_t size, number_mask;
    const surface *surfaces;
    uint32_t *next;
} edge_table;

static void join_ring(edge_table *table, uint32_t edge, uint64_t hash, vec a, vec b)
{
    uint32_t mark = (uint32_t)hash & ~table->number_mask;
    uint32_t slot = (uint32_t)((hash >> 32) * table->size >> 32);
    for (; table->slots[slot] != CAROM_NO_INDEX; slot = slot + 1 < table->size ? slot + 1 : 0) {
        uint32_t latest = table->slots[slot] ^ mark;
        if (latest <= table->number_mask && has_ends(table->surfaces, latest, a, b)) {
            table->next[edge] = table->next[latest];
            table->next[latest] = edge;
            break;
        }
    }
    table->slots[slot] = mark | edge;
}

static void join_rings(edge_table *table, uint32_t triangle)
{
    const vec *corners = table->surfaces[triangle].corners;
    uint64_t hashes[3];
    bool is_pinched = false;
    FOR_EACH_CORNER (k) {
        table->next[3 * triangle + (uint32_t)k] = 3 * triangle + (uint32_t)k;
        hashes[k] = hash_place(corners[k]);
        is_pinched |= same_place(corners[k], corners[next_corner(k)]);
    }
    if (is_pinched)
        return;
    FOR_EACH_CORNER (k)
        join_ring(table, 3 * triangle + (uint32_t)k, hashes[k] + hashes[next_corner(k)], corners[k],
                  corners[next_corner(k)]);
}

uint32_t *link_edges(heap *h, const surface *surfaces, size_t count)
{
    edge_table table = {.size = (uint32_t)(5 * count), .surfaces = surfaces};
    while (table.number_mask < 3 * count)
        table.number_mask = 2 * table.number_mask + 1;
    table.slots = heap_allocate(h, table.size, sizeof(uint32_t));
    if (table.slots == NULL)
        return NULL;
    memset(table.slots, 0xFF, table.size * sizeof(uint32_t));
    table.next = heap_allocate(h, 3 * count, sizeof(uint32_t));
    for (uint32_t k = 0; table.next != NULL && k < count; k++)
        join_rings(&table, k);
    heap_release(h, table.slots);
    return table.next;
}

uint32_t level_neighbour(const level *l, uint32_t triangle, int edge)
{
    uint32_t neighbour = l->tree.next_edges[3 * triangle + (uint32_t)edge] / 3;
    return neighbour == triangle ? CAROM_NO_INDEX : neighbour;
}

carom_status carom3_level_get_neighbours(const level *l, uint32_t triangle, uint32_t neighbours[3])
{
    if (l == NULL || neighbours == NULL)
        return CAROM_ERROR_NULL;
    if (triangle >= l->stats.surfaces)
        return CAROM_ERROR_BAD_INDEX;
    FOR_EACH_CORNER (k)
        neighbours[k] = level_neighbour(l, triangle, k);
    return CAROM_OK;
}
