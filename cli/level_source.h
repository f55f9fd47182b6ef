// The level that a subcommand was given, as its file has it, in either dimension.
#pragma once

#include "carom/io.h"
#include "options.h"

typedef struct {
    const char *path; // Null for the built-in arena.
    const char *map;
    bool blocking;
    option_list layers, objects;
    int split; // A `carom_level_split`.
    uint64_t leaf_size;
} level_settings;

extern const option_choice split_methods[];

#define LEVEL_HELP "LEVEL is CSV walls, a WAD, a Tiled map or a mesh"

// clang-format off
#define FILE_OPTIONS(settings) \
    {"map", "NAME", "a WAD's map (the first)", .text = &(settings).map}, \
    {"blocking", NULL, "add a WAD's impassable two-sided lines", .flag = &(settings).blocking}, \
    {"layer", "NAME", "a Tiled map's solid layer; may repeat (those meant for collision)", \
     .list = &(settings).layers}, \
    {"object", "NAME", "a mesh's object; may repeat (all)", .list = &(settings).objects}

#define LEVEL_OPTIONS(settings) \
    FILE_OPTIONS(settings), \
    {"split", "METHOD", "how to split a 2D level's tree (cost)", .choice = &(settings).split, \
     .choices = split_methods}, \
    {"leaf-size", "N", "do not split a sector that has N walls or fewer", \
     .count = &(settings).leaf_size, .low = 1, .high = CAROM_MAX_SURFACES}
// clang-format on

typedef struct {
    const char *name;
    carom_level_file *file;
    carom_level_def def; // The file's, with the settings for its tree.
} level_source;

level_source load_level(const char *subcommand, const level_settings *settings);
void destroy_level(level_source *source);

/// Picks one of the two builds of a function from the folder `each`.
#define FOR_LEVEL(source, function) ((source).file->dimensions == 2 ? function##_2d : function##_3d)

/// Prints the level's name and map, with no line ending.
void print_level_name(const level_source *source);

/// "wall" or "triangle".
const char *surface_noun(const carom_level_file *file);

/// The layer or object that a surface came from, or null.
const char *surface_name(const carom_level_file *file, size_t surface);

/// A wall's length, or a triangle's area.
double surface_size(const carom_level_file *file, size_t surface);
double total_surface_size(const carom_level_file *file);

static inline const float *vertex_at(const carom_level_file *file, size_t vertex)
{
    const void *all = file->dimensions == 2 ? (const void *)file->vertices2 : file->vertices3;
    return (const float *)all + vertex * file->dimensions;
}

static inline const float *corner_at(const carom_level_file *file, size_t surface, size_t corner)
{
    return vertex_at(file, file->indices[surface * file->dimensions + corner]);
}

static inline bool is_one_way(const carom_level_file *file, size_t surface)
{
    return file->def.flags && file->def.flags[surface] & CAROM_SURFACE_ONE_WAY;
}

/// Whether a surface is meant to part open space from solid, as a railing or a platform is not.
static inline bool is_boundary(const carom_level_file *file, size_t surface)
{
    return file->def.categories[surface] != CAROM_CATEGORY_BARRIER && !is_one_way(file, surface);
}
