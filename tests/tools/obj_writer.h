// Small meshes for the command's tests, put together from boxes.
#pragma once

#include "files.h"

/// A box's faces, and how to wind them.
enum { FLOOR = 4, ROOF = 8, ALL_FACES = 63, INWARDS = 64, CARELESSLY = 128 };

typedef struct {
    double min[3], max[3];
    unsigned faces;
} box_mesh;

/// Every face has its own vertices, as in a file that nobody has welded.
static inline void write_boxes(const char *path, const box_mesh *boxes, size_t count)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (const box_mesh *box = boxes; count-- > 0; box++) {
        for (unsigned face = 0; face < 6; face++) {
            if (!(box->faces >> face & 1))
                continue;
            unsigned axis = face / 2, high = face % 2;
            for (unsigned corner = 0; corner < 4; corner++) {
                unsigned sides[3];
                sides[axis] = high;
                sides[(axis + 1) % 3] = corner == 1 || corner == 2;
                sides[(axis + 2) % 3] = corner >= 2;
                fputc('v', file);
                for (int k = 0; k < 3; k++)
                    fprintf(file, " %g", sides[k] ? box->max[k] : box->min[k]);
                fputc('\n', file);
            }
            bool turned = high == !!(box->faces & INWARDS);
            fputs(turned ? "f -4 -2 -3\n" : "f -4 -3 -2\n", file);
            fputs(turned != !!(box->faces & CARELESSLY) ? "f -4 -1 -2\n" : "f -4 -2 -1\n", file);
        }
    }
    assert_int_equal(fclose(file), 0);
}

#define WRITE_BOXES(path, ...)                                                                     \
    do {                                                                                           \
        const box_mesh boxes_[] = {__VA_ARGS__};                                                   \
        write_boxes(path, boxes_, COUNT_OF(boxes_));                                               \
    } while (0)

static inline void write_cube(const char *path, unsigned faces)
{
    WRITE_BOXES(path, {{0, 0, 0}, {10, 10, 10}, faces});
}
