// Small Tiled maps, written with single quotes, and questions about the levels that they give.
#pragma once

#include "carom/carom2.h"
#include "carom/io.h"
#include "files.h"

#define IN_A_ROW(...) SIXTEEN_IN_A_ROW(__VA_ARGS__, , , , , , , , , , , , , , , , )
#define SIXTEEN_IN_A_ROW(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                      \
    a b c d e f g h i j k l m n o p

#define MAP_WITH(attributes, ...) "<map " attributes ">\n" IN_A_ROW(__VA_ARGS__) "</map>"
#define GRID "width='3' height='2' tilewidth='10' tileheight='10'"
#define MAP(...) MAP_WITH("orientation='orthogonal' " GRID, __VA_ARGS__)
#define TILESET(attributes, ...)                                                                   \
    "<tileset firstgid='1' name='set' " attributes ">" IN_A_ROW(__VA_ARGS__) "</tileset>"
#define TILES(...) TILESET("tilewidth='10' tileheight='10' tilecount='8'", __VA_ARGS__)
#define SHAPED(id, ...)                                                                            \
    "<tile id='" #id "'><objectgroup>" IN_A_ROW(__VA_ARGS__) "</objectgroup></tile>"
#define LAYER(name, width, height, more, cells)                                                    \
    "<layer name='" name "' width='" #width "' height='" #height "'>" more                         \
    "<data encoding='csv'>" cells "</data></layer>"
#define CELLS(width, height, cells) LAYER("solid", width, height, "", cells)
#define OBJECTS(...) "<objectgroup name='solid'>" IN_A_ROW(__VA_ARGS__) "</objectgroup>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' type='bool' value='" value "'/></properties>"
#define JSON_MAP(tilesets, layers)                                                                 \
    "{'type':'map','orientation':'orthogonal','width':3,'height':2,'tilewidth':10,"                \
    "'tileheight':10,'tilesets':[" tilesets "],'layers':[" layers "]}"
#define JSON_TILES "{'firstgid':1,'tilewidth':10,'tileheight':10,'tilecount':8}"
#define JSON_OBJECTS(objects) "{'type':'objectgroup','name':'solid','objects':[" objects "]}"

/// The level that was loaded last. The next load releases it.
static carom_level_file *loaded;
static carom_io_error load_error;
static carom_load_def load_def;

static inline char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

static inline void write_part(const char *path, const char *text)
{
    char *copy = with_double_quotes(text);
    write_text(path, copy);
    free(copy);
}

static inline void unload(void)
{
    carom_level_file_destroy(loaded);
    loaded = NULL;
}

static inline int finish_tiled_tests(void **state)
{
    unload();
    return remove_scratch_folder(state);
}

/// Uses `load_def` once.
static inline carom_status try_map(const char *text)
{
    unload();
    char *copy = with_double_quotes(text);
    load_def.size = sizeof load_def;
    carom_status status = carom_level_file_parse(&load_def, strchr(text, '<') ? "a.tmx" : "a.tmj",
                                                 copy, strlen(copy), &loaded, &load_error);
    load_def = carom_load_def_default();
    free(copy);
    return status;
}

static inline void choose_layer(const char *name)
{
    static const char *chosen;
    chosen = name;
    load_def.layers = &chosen;
    load_def.layer_count = 1;
}

#define load_map(text)                                                                             \
    do {                                                                                           \
        if (try_map(text) != CAROM_OK)                                                             \
            fail_msg("%s:%zu: %s", load_error.file, load_error.line, load_error.cause);            \
    } while (0)

#define expect_refusal(text, status, part)                                                         \
    do {                                                                                           \
        assert_int_equal(try_map(text), status);                                                   \
        assert_contains(load_error.cause, part);                                                   \
        assert_null(loaded);                                                                       \
    } while (0)

#define expect_fault(text, part) expect_refusal(text, CAROM_ERROR_FORMAT, part)

static inline carom2_vec wall_end(size_t wall, size_t end)
{
    return loaded->vertices2[loaded->indices[2 * wall + end]];
}

static inline bool is_at(carom2_vec v, double x, double y)
{
    return fabs(v.x - x) < 1e-3 && fabs(v.y - y) < 1e-3;
}

static inline size_t find_wall(double x0, double y0, double x1, double y1)
{
    for (size_t wall = 0; wall < loaded->surface_count; wall++)
        if (is_at(wall_end(wall, 0), x0, y0) && is_at(wall_end(wall, 1), x1, y1))
            return wall;
    return SIZE_MAX;
}

static inline const char *name_of_wall(double x0, double y0, double x1, double y1)
{
    size_t wall = find_wall(x0, y0, x1, y1);
    return wall == SIZE_MAX ? "no such wall" : loaded->names[loaded->def.tags[wall]];
}

static inline bool has_outline(const double *corners, size_t count)
{
    bool matches = loaded->surface_count == count / 2;
    for (size_t i = 0; i < count; i += 2) {
        const double *next = corners + (i + 2) % count;
        matches &= find_wall(corners[i], corners[i + 1], next[0], next[1]) != SIZE_MAX;
    }
    for (size_t wall = 0; !matches && wall < loaded->surface_count; wall++)
        print_error("%g,%g to %g,%g\n", wall_end(wall, 0).x, wall_end(wall, 0).y,
                    wall_end(wall, 1).x, wall_end(wall, 1).y);
    return matches;
}

/// The map gives one loop of walls through these corners, clockwise as Tiled shows them.
#define expect_outline(text, ...)                                                                  \
    do {                                                                                           \
        load_map(text);                                                                            \
        const double corners_[] = {__VA_ARGS__};                                                   \
        assert_true(has_outline(corners_, COUNT_OF(corners_)));                                    \
    } while (0)

#define expect_box(text, left, top, right, bottom)                                                 \
    expect_outline(text, left, top, right, top, right, bottom, left, bottom)

static inline carom2_level *build_loaded(void)
{
    carom2_level *level = NULL;
    assert_ok(carom2_level_create(&loaded->def, loaded->vertices2, loaded->vertex_count,
                                  loaded->indices, loaded->surface_count, &level));
    return level;
}

static inline bool is_open_at(const carom2_level *level, double x, double y)
{
    bool open = false;
    assert_ok(carom2_level_is_open(level, (carom2_vec){(float)x, (float)y}, &open));
    return open;
}

/// Text that is written a part at a time. Starts as 0.
typedef struct {
    char *text;
    size_t size;
    FILE *stream;
} long_text;

static inline FILE *stream_of(long_text *t)
{
    if (!t->stream)
        t->stream = open_memstream(&t->text, &t->size);
    assert_non_null(t->stream);
    return t->stream;
}

#define append(t, ...) fprintf(stream_of(t), __VA_ARGS__)

static inline carom_status try_long_map(long_text *t)
{
    assert_int_equal(fclose(t->stream), 0);
    carom_status status = try_map(t->text);
    free(t->text);
    *t = (long_text){0};
    return status;
}
