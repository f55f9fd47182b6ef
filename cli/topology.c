#include "topology.h"

#include "failure.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

/// For each key of `width` words, finds the first that equals it. Frees the keys.
static uint32_t *find_first_equals(uint32_t *keys, size_t width, size_t count)
{
    size_t capacity = 1;
    while (capacity < 2 * count)
        capacity *= 2;
    uint32_t *slots = allocate(capacity, sizeof *slots); // Each holds a key's number plus 1.
    uint32_t *firsts = allocate(count, sizeof *firsts);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *key = keys + i * width;
        uint64_t hash = 0;
        for (size_t k = 0; k < width; k++)
            hash = mix(hash + key[k]);
        size_t slot = (size_t)hash & (capacity - 1);
        while (slots[slot] && memcmp(keys + (slots[slot] - 1) * width, key, 4 * width) != 0)
            slot = (slot + 1) & (capacity - 1);
        if (!slots[slot])
            slots[slot] = i + 1;
        firsts[i] = slots[slot] - 1;
    }
    free(slots);
    free(keys);
    return firsts;
}

static uint32_t *weld_corners(const carom_level_file *file)
{
    size_t width = file->dimensions;
    uint32_t *places = allocate(file->vertex_count * width, sizeof *places);
    for (size_t i = 0; i < file->vertex_count * width; i++) {
        float coordinate = vertex_at(file, 0)[i] + 0.0f; // Makes -0 into 0.
        memcpy(&places[i], &coordinate, sizeof coordinate);
    }
    uint32_t *vertices = find_first_equals(places, width, file->vertex_count);
    uint32_t *corners = allocate(file->surface_count * width, sizeof *corners);
    for (size_t i = 0; i < file->surface_count * width; i++)
        corners[i] = vertices[file->indices[i]];
    free(vertices);
    return corners;
}

/// Copies `count` of a surface's corners, from `first` on, in rising order.
static void sort_corners(const uint32_t *corners, size_t width, size_t first, size_t count,
                         uint32_t *sorted)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t corner = corners[(first + i) % width];
        size_t at = i;
        for (; at > 0 && sorted[at - 1] > corner; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = corner;
    }
}

static uint32_t *find_originals(const carom_level_file *file, const uint32_t *corners)
{
    size_t width = file->dimensions;
    uint32_t *keys = allocate(file->surface_count, (width + 1) * sizeof *keys);
    for (size_t surface = 0; surface < file->surface_count; surface++) {
        uint32_t *key = keys + surface * (width + 1);
        sort_corners(corners + surface * width, width, 0, width, key);
        key[width] = is_boundary(file, surface); // A platform may lie along a solid's side.
    }
    return find_first_equals(keys, width + 1, file->surface_count);
}

static bool has_joints(const carom_level_file *file, const uint32_t *corners, size_t surface)
{
    size_t width = file->dimensions;
    for (size_t k = 0; k < width; k++)
        if (corners[surface * width + k] == corners[surface * width + (k + 1) % width])
            return false;
    // A WAD's barriers are railings, which may end anywhere. Others may be meant as outlines.
    return file->map ? is_boundary(file, surface) : !is_one_way(file, surface);
}

static void count_valences(const carom_level_file *file, topology *joined)
{
    size_t width = file->dimensions, count = file->surface_count * width;
    uint32_t *keys = allocate(count, (width - 1) * sizeof *keys);
    for (size_t joint = 0; joint < count; joint++) {
        uint32_t *key = keys + joint * (width - 1);
        sort_corners(joined->corners + joint / width * width, width, joint, width - 1, key);
        if (!has_joints(file, joined->corners, joint / width))
            key[0] = CAROM_NO_INDEX;
    }
    uint32_t *firsts = find_first_equals(keys, width - 1, count);
    struct {
        uint32_t barriers;
        bool odd;
    } *tallies = allocate(count, sizeof *tallies);
    joined->valences = allocate(count, sizeof *joined->valences);
    for (size_t joint = 0; joint < count; joint++) {
        size_t surface = joint / width, first = firsts[joint];
        if (!has_joints(file, joined->corners, surface))
            continue;
        bool boundary = is_boundary(file, surface);
        tallies[first].odd ^= boundary;
        if (joined->originals[surface] == surface)
            ++*(boundary ? &joined->valences[first] : &tallies[first].barriers);
    }
    joined->closed = true;
    for (size_t joint = 0; joint < count; joint++) {
        joined->closed &= !tallies[joint].odd;
        if (joined->valences[joint] == 0)
            joined->valences[joint] = tallies[joint].barriers;
    }
    free(tallies);
    free(firsts);
}

static uint32_t find_root(uint32_t *parents, uint32_t vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static uint32_t *find_pieces(const carom_level_file *file, const uint32_t *corners)
{
    size_t width = file->dimensions;
    uint32_t *parents = allocate(file->vertex_count, sizeof *parents);
    for (uint32_t vertex = 0; vertex < file->vertex_count; vertex++)
        parents[vertex] = vertex;
    for (size_t i = 0; i < file->surface_count * width; i++) {
        uint32_t a = find_root(parents, corners[i]);
        uint32_t b = find_root(parents, corners[i / width * width]);
        parents[a > b ? a : b] = a > b ? b : a;
    }
    for (uint32_t vertex = 0; vertex < file->vertex_count; vertex++)
        parents[vertex] = parents[parents[vertex]];
    return parents;
}

topology find_topology(const carom_level_file *file)
{
    topology joined = {.corners = weld_corners(file)};
    joined.originals = find_originals(file, joined.corners);
    joined.pieces = find_pieces(file, joined.corners);
    count_valences(file, &joined);
    return joined;
}

void destroy_topology(topology *joined)
{
    free(joined->corners);
    free(joined->originals);
    free(joined->valences);
    free(joined->pieces);
}
