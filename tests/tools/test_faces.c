// Faces of many corners, written as OBJ. Triangles that all face the right way and add up to a
// face's area can neither leave part of it bare nor cover a hole.
#include "meshes.h"

enum { SIDE = 8, MAX_CORNERS = 8 * SIDE * SIDE };

typedef struct {
    int x, y;
} point;

typedef struct {
    point corners[MAX_CORNERS];
    size_t count;
} face;

/// Loads the face from its corner `first`, tilted out of the plane z = 0 by `slope`.
static carom_level_file *load_face(const face *f, size_t first, int slope)
{
    static char text[32 * MAX_CORNERS];
    size_t size = 0;
    for (size_t i = 0; i < f->count; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "v %d %d %d\n", f->corners[i].x,
                                 f->corners[i].y, slope * f->corners[i].x);
    text[size++] = 'f';
    for (size_t i = 0; i < f->count; i++)
        size +=
            (size_t)snprintf(text + size, sizeof text - size, " %zu", (first + i) % f->count + 1);
    return parse_mesh("a.obj", text, size, NULL);
}

static void expect_covered(const face *f, size_t first, int slope)
{
    double area = 0;
    for (size_t i = 0; i < f->count; i++) {
        point a = f->corners[i], b = f->corners[(i + 1) % f->count];
        area += (a.x * b.y - a.y * b.x) / 2.0;
    }
    expect_area(load_face(f, first, slope), area);
}

TEST(notches_doorways_and_holes_stay_open_from_any_first_corner)
{
    static const face faces[] = {
        {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 6},
        {{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 4},
        {{{0, 0}, {2, 0}, {2, 2}, {3, 2}, {3, 0}, {5, 0}, {5, 3}, {0, 3}}, 8},
        // A window, reached by a slit.
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 10},
        // A doorway, cut as a hole that shares the wall's foot.
        {{{0, 0}, {5, 0}, {5, 3}, {0, 3}, {0, 0}, {2, 0}, {2, 2}, {3, 2}, {3, 0}, {2, 0}}, 10},
        // Two panels, joined by a bent line.
        {{{0, 0}, {2, 0}, {4, 0}, {4, 2}, {6, 4}, {4, 4}, {4, 2}, {4, 0}, {2, 0}, {0, 2}}, 10},
        // The first corner again at the end.
        {{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}, 5},
    };
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        for (size_t first = 0; first < faces[i].count; first++)
            for (int slope = -3; slope <= 3; slope += 3)
                expect_covered(&faces[i], first, slope);
}

/// Grows a square by a cell at a time across one of its edges. Where it meets itself it leaves a
/// slit, and it often closes round holes.
static face grow_face(rng *random)
{
    face f = {{{3, 3}, {4, 3}, {4, 4}, {3, 4}}, 4};
    bool is_filled[SIDE][SIDE] = {[3][3] = true};
    for (uint32_t tries = random_below(random, 250); tries > 0; tries--) {
        size_t edge = random_below(random, f.count);
        point a = f.corners[edge], b = f.corners[(edge + 1) % f.count];
        point out = {b.y - a.y, a.x - b.x};
        int twice_x = a.x + b.x + out.x, twice_y = a.y + b.y + out.y;
        if (twice_x < 0 || twice_y < 0 || twice_x > 2 * SIDE || twice_y > 2 * SIDE ||
            is_filled[twice_x / 2][twice_y / 2])
            continue;
        is_filled[twice_x / 2][twice_y / 2] = true;
        memmove(&f.corners[edge + 3], &f.corners[edge + 1], (f.count - edge - 1) * sizeof(point));
        f.corners[edge + 1] = (point){a.x + out.x, a.y + out.y};
        f.corners[edge + 2] = (point){b.x + out.x, b.y + out.y};
        f.count += 2;
    }
    return f;
}

TEST(random_faces_that_touch_themselves_are_covered_exactly)
{
    rng random = {1};
    for (int round = 0; round < 1000; round++) {
        face f = grow_face(&random);
        expect_covered(&f, random_below(&random, f.count), (int)random_below(&random, 5) - 2);
    }
}

TEST(random_stars_are_covered_exactly)
{
    rng random = {2};
    for (int round = 0; round < 500; round++) {
        face f = {.count = 4 + random_below(&random, 40)};
        for (size_t i = 0; i < f.count; i++) {
            double angle = 2 * M_PI * (double)i / (double)f.count;
            double reach = random_between(&random, 50, 500);
            f.corners[i] = (point){(int)(reach * cos(angle)), (int)(reach * sin(angle))};
        }
        expect_covered(&f, 0, 0);
    }
}

TEST(a_corner_on_a_straight_edge_is_kept)
{
    static const face f = {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}}, 5};
    for (size_t first = 0; first < f.count; first++) {
        carom_level_file *file = load_face(&f, first, 0);
        assert_int_equal(file->surface_count, 3);
        expect_area(file, 4.5);
    }
}

TEST(a_folded_quad_keeps_the_half_that_is_seen_edge_on)
{
    carom_level_file *file =
        parse_text("a.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 0 1\nf 1 2 3 4\n", NULL);
    assert_int_equal(file->surface_count, 2);
    carom_level_file_destroy(file);
}

TEST(a_face_that_crosses_itself_still_gives_triangles)
{
    static const face bow_tie = {{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4};
    carom_level_file *file = load_face(&bow_tie, 0, 0);
    assert_int_equal(file->surface_count, 2);
    carom_level_file_destroy(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notches_doorways_and_holes_stay_open_from_any_first_corner),
        cmocka_unit_test(random_faces_that_touch_themselves_are_covered_exactly),
        cmocka_unit_test(random_stars_are_covered_exactly),
        cmocka_unit_test(a_corner_on_a_straight_edge_is_kept),
        cmocka_unit_test(a_folded_quad_keeps_the_half_that_is_seen_edge_on),
        cmocka_unit_test(a_face_that_crosses_itself_still_gives_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
