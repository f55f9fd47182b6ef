#include "flaws.h"

#include "box_tree.h"
#include "failure.h"
#include "topology.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void note(level_flaws *flaws, flaw_kind kind, flaw found)
{
    if (flaws->counts[kind] < flaws->place_limit)
        flaws->places[kind][flaws->counts[kind]] = found;
    flaws->counts[kind]++;
}

/// `count` of a surface's corners, from the one numbered `corner` in the level.
static flaw flaw_at(const carom_level_file *file, size_t corner, uint32_t count, uint32_t other)
{
    size_t width = file->dimensions, surface = corner / width;
    flaw found = {.surface = (uint32_t)surface, .other = other, .vertex_count = count};
    for (size_t k = 0; k < count; k++)
        found.vertices[k] = file->indices[surface * width + (corner + k) % width];
    return found;
}

static double distance_between(const float *a, const float *b, size_t width)
{
    double squared = 0;
    for (size_t k = 0; k < width; k++)
        squared += ((double)a[k] - b[k]) * ((double)a[k] - b[k]);
    return sqrt(squared);
}

/// A triangle counts if it is no higher than its corners' rounding, as one typed in line may be.
static bool is_degenerate(const carom_level_file *file, size_t surface)
{
    double base = 0, largest = 0;
    for (size_t corner = 0; file->dimensions == 3 && corner < 3; corner++) {
        const float *at = corner_at(file, surface, corner);
        base = fmax(base, distance_between(at, corner_at(file, surface, (corner + 1) % 3), 3));
        for (size_t k = 0; k < 3; k++)
            largest = fmax(largest, fabsf(at[k]));
    }
    return 2 * surface_size(file, surface) <= base * largest * 0x1p-24;
}

/// In a level that has an inside, a barrier comes with a twin so that it encloses nothing.
static bool is_needed_twice(const carom_level_file *file, size_t surface)
{
    return file->def.fill != CAROM_LEVEL_OPEN &&
           file->def.categories[surface] == CAROM_CATEGORY_BARRIER;
}

/// Where walls have a solid side, an even number of them at a point are only outlines that touch.
static bool is_branch(const carom_level_file *file, size_t surface, uint32_t valence)
{
    return valence > 2 && !(file->open_on_right && is_boundary(file, surface) && valence % 2 == 0);
}

typedef struct {
    const tree_box *points;
    uint32_t from, nearest;
} neighbour_search;

static void keep_if_nearer(void *context, uint32_t point, tree_probe *probe)
{
    neighbour_search *search = context;
    double distance =
        distance_between(search->points[search->from].min, search->points[point].min, 2);
    if (point != search->from && distance < probe->margin) {
        probe->margin = distance;
        search->nearest = point;
    }
}

/// For each end, the nearest other that is within half the length of its own piece of outline.
static uint32_t *find_neighbours(const carom_level_file *file, const topology *joined,
                                 const uint32_t *ends, size_t count)
{
    double *lengths = allocate(file->vertex_count, sizeof *lengths);
    for (size_t wall = 0; wall < file->surface_count; wall++)
        lengths[joined->pieces[joined->corners[2 * wall]]] += surface_size(file, wall);
    tree_box *points = allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const float *at = vertex_at(file, file->indices[ends[i]]);
        points[i] = (tree_box){{at[0], at[1]}, {at[0], at[1]}};
    }
    box_tree *tree = build_box_tree(points, count);
    uint32_t *neighbours = allocate(count, sizeof *neighbours);
    for (uint32_t i = 0; i < count; i++) {
        neighbour_search search = {points, i, i};
        tree_probe probe = {.start = {points[i].min[0], points[i].min[1]},
                            .margin = lengths[joined->pieces[joined->corners[ends[i]]]] / 2};
        search_box_tree(tree, &probe, keep_if_nearer, &search);
        neighbours[i] = search.nearest;
    }
    destroy_box_tree(tree);
    free(points);
    free(lengths);
    return neighbours;
}

/// A gap lies between two loose ends that are each other's neighbours.
static void find_gaps(level_flaws *flaws, const topology *joined)
{
    const carom_level_file *file = flaws->file;
    uint32_t *ends = allocate(flaws->counts[FLAW_OPEN], sizeof *ends), count = 0;
    for (uint32_t end = 0; end < 2 * file->surface_count; end++)
        if (joined->valences[end] == 1)
            ends[count++] = end;
    uint32_t *neighbours = find_neighbours(file, joined, ends, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = ends[i], b = ends[neighbours[i]];
        if (a < b && neighbours[neighbours[i]] == i)
            note(flaws, FLAW_GAP, (flaw){a / 2, b / 2, {file->indices[a], file->indices[b]}, 2});
    }
    free(neighbours);
    free(ends);
}

level_flaws find_flaws(const carom_level_file *file, size_t place_limit)
{
    uint32_t width = file->dimensions;
    size_t joint_count = file->surface_count * width;
    topology joined = find_topology(file);
    level_flaws flaws = {.file = file,
                         .place_limit = place_limit < joint_count ? place_limit : joint_count,
                         .closed = joined.closed};
    for (flaw_kind kind = 0; kind < FLAW_KINDS; kind++)
        flaws.places[kind] = allocate(flaws.place_limit, sizeof(flaw));

    for (size_t surface = 0; surface < file->surface_count; surface++) {
        uint32_t original = joined.originals[surface];
        if (is_degenerate(file, surface))
            note(&flaws, FLAW_DEGENERATE, flaw_at(file, surface * width, width, CAROM_NO_INDEX));
        else if (original != surface && !is_needed_twice(file, surface))
            note(&flaws, FLAW_DUPLICATE, flaw_at(file, surface * width, width, original));
    }
    for (size_t joint = 0; joint < joint_count; joint++)
        if (joined.valences[joint] == 1 || is_branch(file, joint / width, joined.valences[joint]))
            note(&flaws, joined.valences[joint] == 1 ? FLAW_OPEN : FLAW_BRANCH,
                 flaw_at(file, joint, width - 1, CAROM_NO_INDEX));
    if (width == 2)
        find_gaps(&flaws, &joined);
    destroy_topology(&joined);
    return flaws;
}

void destroy_flaws(level_flaws *flaws)
{
    for (flaw_kind kind = 0; kind < FLAW_KINDS; kind++)
        free(flaws->places[kind]);
}
