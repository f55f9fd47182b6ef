// Loading a mesh from memory, and measuring it.
#pragma once

#include "carom/io.h"
#include "files.h"

/// `object` is the one to choose, or null for all.
static inline carom_status try_mesh(const char *name, const void *bytes, size_t size,
                                    const char *object, carom_level_file **file,
                                    carom_io_error *error)
{
    carom_load_def def = carom_load_def_default();
    def.objects = &object;
    def.object_count = object != NULL;
    return carom_level_file_parse(&def, name, bytes, size, file, error);
}

static inline carom_level_file *parse_mesh(const char *name, const void *bytes, size_t size,
                                           const char *object)
{
    carom_level_file *file = NULL;
    carom_io_error error;
    if (try_mesh(name, bytes, size, object, &file, &error) != CAROM_OK)
        fail_msg("%.*s\nline %zu: %s", (int)size, (const char *)bytes, error.line, error.cause);
    return file;
}

static inline carom_level_file *parse_text(const char *name, const char *text, const char *object)
{
    return parse_mesh(name, text, strlen(text), object);
}

static inline carom_io_error refusal_of(const char *name, const void *bytes, size_t size,
                                        const char *object)
{
    carom_level_file *file = NULL;
    carom_io_error error = {.line = 0};
    if (try_mesh(name, bytes, size, object, &file, &error) == CAROM_OK)
        fail_msg("%.*s\nwas not refused", (int)size, (const char *)bytes);
    assert_null(file);
    return error;
}

typedef struct {
    const char *text;
    size_t line;
    const char *cause;
} text_fault;

static inline void expect_faults(const char *name, const text_fault *faults, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        carom_io_error error = refusal_of(name, faults[i].text, strlen(faults[i].text), NULL);
        assert_contains(error.cause, faults[i].cause);
        assert_int_equal(error.line, faults[i].line);
    }
}

static inline carom3_vec corner_of(const carom_level_file *file, size_t triangle, size_t corner)
{
    return file->vertices3[file->indices[3 * triangle + corner]];
}

/// Seen from +z: negative if the triangle faces away.
static inline double facing_area(const carom_level_file *file, size_t triangle)
{
    carom3_vec a = corner_of(file, triangle, 0), b = corner_of(file, triangle, 1),
               c = corner_of(file, triangle, 2);
    return ((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;
}

/// Checks that the triangles all face +z and cover `area`, and destroys the file.
static inline void expect_area(carom_level_file *file, double area)
{
    double sum = 0;
    for (size_t i = 0; i < file->surface_count; i++) {
        assert_true(facing_area(file, i) > 0);
        sum += facing_area(file, i);
    }
    assert_near(sum, area, 1e-6 * area);
    carom_level_file_destroy(file);
}

/// Checks that the file holds only (0, 0, 0), (0.5, 0, 0), (0, 4, 0), and destroys it.
static inline void expect_the_triangle(carom_level_file *file)
{
    static const carom3_vec expected[] = {{0, 0, 0}, {0.5f, 0, 0}, {0, 4, 0}};
    assert_int_equal(file->dimensions, 3);
    assert_int_equal(file->surface_count, 1);
    for (size_t k = 0; k < 3; k++) {
        carom3_vec corner = corner_of(file, 0, k);
        assert_true(corner.x == expected[k].x && corner.y == expected[k].y && corner.z == 0);
    }
    carom_level_file_destroy(file);
}

static inline const char *name_of(const carom_level_file *file, size_t triangle)
{
    assert_true(triangle < file->surface_count && file->def.tags[triangle] < file->name_count);
    return file->names[file->def.tags[triangle]];
}
