/// libcarom_io: level files and tables of numbers, read into plain arrays.
///
/// Every function that can fail takes an `error`, which may be null, and fills it on failure.
/// Nothing here depends on the host program's locale, and all of it may run on many threads.
#ifndef CAROM_IO_H
#define CAROM_IO_H

#include "2d/geometry.h"
#include "3d/geometry.h"
#include "level_def.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CAROM_MAX_FILE_BYTES ((size_t)1 << 30)
#define CAROM_MAX_TABLE_ROWS ((size_t)1 << 26)
#define CAROM_MAX_TABLE_COLUMNS 32 ///< That a caller asks for; a file may have more.
#define CAROM_MAX_HEADER_LINE 1000 ///< A table's header is on this line or above it.
#define CAROM_MAX_FACE_CORNERS 16384
#define CAROM_MAX_NESTING 256 ///< Of a scene's nodes.

/// What went wrong, and where. Text that does not fit is cut short.
typedef struct {
    char file[1024];
    size_t line; ///< From 1, as an editor counts; 0 if the fault is on no one line.
    char cause[1024];
} carom_io_error;

typedef struct {
    uint32_t size;   ///< Set by `carom_load_def_default`.
    const char *map; ///< A WAD's map, in any letter case; null for the first.
    bool blocking;   ///< Whether to add a WAD's two-sided lines that are flagged as impassable.
    /// The solid layers of a Tiled map. With none, those plainly meant for collision are taken.
    const char *const *layers;
    size_t layer_count;
    /// The objects to take from a mesh file, each with all that it contains. With none, all are.
    const char *const *objects;
    size_t object_count;
    /// Whether to refuse a level that needs another file, such as a tileset or a glTF buffer.
    bool self_contained;
} carom_load_def;

static inline carom_load_def carom_load_def_default(void)
{
    carom_load_def def = {sizeof def, NULL, false, NULL, 0, NULL, 0, false};
    return def;
}

/// The categories of loaded surfaces.
#define CAROM_CATEGORY_WALL 1u
#define CAROM_CATEGORY_BARRIER 2u ///< Has open space on both sides, as a railing does.

/// A named place: a Tiled point object, or a player's start in a WAD.
typedef struct {
    const char *name;
    carom3_vec position; ///< z is 0 in 2D.
} carom_spawn;

/// A level as its file has it. Only the library makes these, so the struct can grow.
///
///     carom2_level_create(&file->def, file->vertices2, file->vertex_count, file->indices,
///                         file->surface_count, &level);
typedef struct {
    uint32_t dimensions;         ///< 2 or 3.
    const carom2_vec *vertices2; ///< Null in 3D.
    const carom3_vec *vertices3; ///< Null in 2D.
    size_t vertex_count;
    const uint32_t *indices; ///< `dimensions` of them for each surface.
    size_t surface_count;
    /// The defaults, with each surface's flags, category and tag. The tag leads back to the file:
    /// it is the line of a CSV wall, the number of a WAD's linedef, or else an index into `names`.
    carom_level_def def;
    /// Whether each `CAROM_CATEGORY_WALL` has open space on its right and solid on its left, on
    /// the way from its first end to its second with y up. This holds even if they leave gaps.
    bool open_on_right;
    const char *map; ///< The name of the WAD's map that was read; otherwise null.
    /// The objects of a mesh file or a Tiled map, each name once. One without a name has "".
    const char *const *names;
    size_t name_count;
    const carom_spawn *spawns;
    size_t spawn_count;
    const char *const *layers; ///< The layers of a Tiled map that were read.
    size_t layer_count;
    double solid_area; ///< Of the union of a Tiled map's closed shapes; otherwise 0.
    carom3_vec up;     ///< -y in a Tiled map; otherwise +y.
} carom_level_file;

/// Reads a level in the format that the extension names, in any letter case; docs/formats.md
/// lists them. The path "-" reads CSV walls from standard input.
CAROM_API carom_status carom_level_file_load(const carom_load_def *def, const char *path,
                                             carom_level_file **out, carom_io_error *error);

/// The same from memory, which need not outlive the call. `name` stands for the path: any
/// other file that the level needs is looked for relative to it.
CAROM_API carom_status carom_level_file_parse(const carom_load_def *def, const char *name,
                                              const void *bytes, size_t size,
                                              carom_level_file **out, carom_io_error *error);

/// Does nothing with null.
CAROM_API void carom_level_file_destroy(carom_level_file *file);

#define CAROM_COLUMN_OPTIONAL 1u  ///< The column may be absent, or its cells empty.
#define CAROM_COLUMN_UNBOUNDED 2u ///< Values may pass `CAROM_MAX_MAGNITUDE`, or be infinite.

/// A column to look for. Letter case, spaces, punctuation and a unit in brackets do not count:
/// "min_x" finds "Min X (m)".
typedef struct {
    const char *name;
    uint32_t flags;
    float fallback; ///< Stands in for what an optional column lacks.
} carom_column;

/// The columns that were asked for, in that order. No value is NaN, unless a fallback is.
typedef struct {
    size_t row_count, column_count;
    const float *values; ///< Row after row.
    const size_t *lines; ///< Where each row starts in the file.
    size_t header_line;
    bool present[CAROM_MAX_TABLE_COLUMNS]; ///< Whether the file has each column.
} carom_table;

/// Reads a table in UTF-8, as a spreadsheet or a person would save it. The path "-" is standard
/// input.
CAROM_API carom_status carom_table_load(const char *path, const carom_column *columns,
                                        size_t column_count, carom_table **out,
                                        carom_io_error *error);

/// The same from memory, which need not outlive the call. `name` is for errors.
CAROM_API carom_status carom_table_parse(const char *name, const void *bytes, size_t size,
                                         const carom_column *columns, size_t column_count,
                                         carom_table **out, carom_io_error *error);

/// Does nothing with null.
CAROM_API void carom_table_destroy(carom_table *table);

#ifdef __cplusplus
}
#endif
#endif
