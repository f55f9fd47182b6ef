// A level as the subcommands use it: the file, and the tree that was built from it.
#pragma once

#include "carom/io.h"
#include "options.h"

typedef struct {
    const char *path; // Null for the built-in arena.
    const char *map;
    bool blocking;
    int split; // A `carom_level_split`.
    uint64_t leaf_size;
} stage_settings;

extern const option_choice split_methods[];

// clang-format off
#define STAGE_OPTIONS(settings) \
    {"map", "NAME", "a WAD's map (the first)", .text = &(settings).map}, \
    {"blocking", NULL, "add a WAD's impassable two-sided lines", .flag = &(settings).blocking}, \
    {"split", "METHOD", "how to split the level's tree (cost)", .choice = &(settings).split, \
     .choices = split_methods}, \
    {"leaf-size", "N", "do not split a sector that has N walls or fewer", \
     .count = &(settings).leaf_size, .low = 1, .high = CAROM_MAX_SURFACES}
// clang-format on

typedef struct {
    const char *name;
    carom_level_file *file;
    carom2_level *level;
    carom2_bounds bounds;
} stage;

stage load_stage(const char *subcommand, const stage_settings *settings);
void destroy_stage(stage *place);

/// Prints the stage's name and map, with no line ending.
void print_stage_name(const stage *place);

/// `end` is 0 or 1.
static inline carom2_vec wall_end(const carom_level_file *file, size_t wall, size_t end)
{
    return file->vertices2[file->indices[2 * wall + end]];
}
