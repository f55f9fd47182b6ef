// Scenes for a mover, drawn in a plane and set anywhere. In 3D they are extruded along z.
#pragma once

#include <stdlib.h>

#include "shape/convex.h"
#include "support/test.h"

typedef NAME(mover) mover;
typedef NAME(mover_def) mover_def;
typedef NAME(shape) shape;

enum { MAX_YARD_SURFACES = 8192 };

static const double yard_depth = 16; // To each side.

typedef struct {
    double scale;
    dvec origin;
    NAME(rotation) rotation;
    turn turn;
    double tolerance; ///< In the drawing's units: a few skins.

    vec corners[DIM * MAX_YARD_SURFACES];
    uint32_t flags[MAX_YARD_SURFACES], categories[MAX_YARD_SURFACES];
    uint32_t count;
    carom_level_def level_def;
    NAME(level) * level;
    NAME(world) * world;
    mover_def def;
} yard;

static inline dvec xyz(double x, double y, double z)
{
    dvec v;
    memcpy(&v, (double[]){x, y, z}, sizeof v);
    return v;
}

static inline dvec xy(double x, double y) { return xyz(x, y, 0); }

static inline vec way(const yard *y, dvec v)
{
    return narrow(dvec_scale(turn_apply(&y->turn, v), y->scale));
}

static inline vec spot(const yard *y, dvec v)
{
    return narrow(dvec_add_scaled(y->origin, turn_apply(&y->turn, v), y->scale));
}

/// Where a mover is in the drawing.
static inline dvec where(const yard *y, const mover *m)
{
    return dvec_scale(turn_undo(&y->turn, dvec_subtract(widen(m->position), y->origin)),
                      1 / y->scale);
}

static inline yard *yard_at(double scale, dvec origin, NAME(rotation) rotation)
{
    yard *y = calloc(1, sizeof *y);
    y->scale = scale;
    y->origin = origin;
    y->rotation = rotation;
    y->turn = turn_of(rotation);
    y->tolerance = 1e-3 + 64 * FLT_EPSILON * dvec_length(origin) / scale;
    y->level_def = carom_level_def_default();
    y->def = NAME(mover_def_default)();
    y->def.up = narrow(y->turn.axes[1]);
    y->def.rotation = rotation;
    return y;
}

static inline yard *plain_yard(void) { return yard_at(1, (dvec){0}, (NAME(rotation)){0}); }

static int open_trial = -1, open_kind;

static inline int name_open_trial(void **state)
{
    (void)state;
    if (open_trial >= 0)
        print_error("in trial %d, with shape %d\n", open_trial, open_kind);
    open_trial = -1;
    return 0;
}

/// If the test fails in a `FOR_EACH_YARD`, this says in which.
#define YARD_TEST(name) cmocka_unit_test_teardown(name, name_open_trial)

/// The first is plain. The rest have scales from 1e-3 to 1e3, lie up to 2,000 of their own units
/// from the origin, and mostly have an arbitrary up.
static inline yard *some_yard(rng *r, int trial)
{
    if (trial == 0)
        return plain_yard();
    double scale = pow(10, random_between(r, -3, 3));
    double distance = trial % 2 ? pow(10, random_between(r, 1, 3.3)) : 0;
    dvec origin;
    FOR_EACH_AXIS (k)
        DAXES(origin)[k] = scale * random_between(r, -distance, distance);
    NAME(rotation) rotation = {0};
    for (size_t k = 0; k < sizeof rotation / sizeof(float) && trial % 5 != 1; k++)
        AXES(rotation)[k] = random_between(r, -1, 1);
    return yard_at(scale, origin, rotation);
}

static inline void yard_free(yard *y)
{
    open_trial = -1;
    NAME(world_destroy)(y->world);
    NAME(level_destroy)(y->level);
    free(y);
}

/// Takes the first DIM of the corners.
static inline void add_surface(yard *y, const dvec *corners, uint32_t flags)
{
    assert_true(y->count < MAX_YARD_SURFACES);
    FOR_EACH_AXIS (k)
        y->corners[DIM * y->count + (uint32_t)k] = spot(y, corners[k]);
    y->categories[y->count] = 1;
    y->flags[y->count++] = flags;
}

/// Its front is on the left of the way from `a` to `b`. In 3D it runs from `near` to `far` in z.
static inline void add_panel(yard *y, dvec a, dvec b, double near, double far, uint32_t flags)
{
    const dvec ring[] = {xyz(a.x, a.y, far), xyz(b.x, b.y, far), xyz(b.x, b.y, near),
                         xyz(a.x, a.y, near), xyz(a.x, a.y, far)};
    for (int half = 0; half < DIM - 1; half++)
        add_surface(y, &ring[2 * half], flags);
}

static inline void add_wall(yard *y, dvec a, dvec b)
{
    add_panel(y, a, b, -yard_depth, yard_depth, 0);
}

static inline void add_one_way(yard *y, dvec a, dvec b)
{
    add_panel(y, a, b, -yard_depth, yard_depth, CAROM_SURFACE_ONE_WAY);
}

static inline void add_chain(yard *y, const dvec *points, size_t count)
{
    for (size_t k = 0; k + 1 < count; k++)
        add_wall(y, points[k], points[k + 1]);
}

#define ADD_CHAIN(y, ...) add_chain(y, (dvec[]){__VA_ARGS__}, COUNT_OF(((dvec[]){__VA_ARGS__})))

/// All four sides, as an exporter that knows nothing of its neighbours would give them.
static inline void add_tile(yard *y, dvec low, dvec high)
{
    ADD_CHAIN(y, low, xy(low.x, high.y), high, xy(high.x, low.y), low);
}

static inline NAME(level) * level_of(yard *y)
{
    if (y->level != NULL)
        return y->level;
    static uint32_t indices[DIM * MAX_YARD_SURFACES];
    for (uint32_t k = 0; k < DIM * y->count; k++)
        indices[k] = k;
    y->level_def.flags = y->flags;
    y->level_def.categories = y->categories;
    y->level_def.tags = indices;
    assert_ok(NAME(level_create)(&y->level_def, y->corners, DIM * y->count, indices, y->count,
                                 &y->level));
    return y->level;
}

/// Makes a world, whose own level is what has been drawn so far.
static inline NAME(world) * world_of(yard *y)
{
    if (y->world == NULL)
        assert_ok(NAME(world_create)(NULL, y->count > 0 ? level_of(y) : NULL, &y->world));
    return y->world;
}

static inline shape box_shape(const yard *y, dvec half)
{
    return NAME(box)(narrow(dvec_scale(half, y->scale)));
}

static inline NAME(body_def) block_def(const yard *y, carom_body_kind kind, dvec low, dvec high)
{
    NAME(body_def) def = NAME(body_def_default)();
    def.kind = kind;
    def.shape = box_shape(y, xyz((high.x - low.x) / 2, (high.y - low.y) / 2, yard_depth));
    def.position = spot(y, dvec_scale(dvec_add(low, high), 0.5));
    def.rotation = y->rotation;
    return def;
}

static inline carom_body add_body(yard *y, NAME(body_def) def)
{
    carom_body id;
    assert_ok(NAME(world_add_body)(world_of(y), &def, &id));
    return id;
}

static inline carom_body add_block(yard *y, carom_body_kind kind, dvec low, dvec high)
{
    return add_body(y, block_def(y, kind, low, high));
}

enum { BALL, CAPSULE, BOX, KINDS };

/// All are 0.8 wide.
static inline double half_height(int kind) { return kind == BALL ? 0.4 : 0.9; }

static inline shape upright(const yard *y, int kind)
{
    float radius = (float)(0.4 * y->scale);
    return kind == BALL      ? NAME(ball)(radius)
           : kind == CAPSULE ? NAME(capsule)(narrow(xy(0, 0.5 * y->scale)), radius)
                             : box_shape(y, xyz(0.4, 0.9, 0.4));
}

static inline mover standing(const yard *y, int kind, dvec feet)
{
    feet.y += half_height(kind);
    return NAME(mover_make)(upright(y, kind), spot(y, feet));
}

static inline dvec feet_of(const yard *y, const mover *m, int kind)
{
    dvec feet = where(y, m);
    feet.y -= half_height(kind);
    return feet;
}

/// One frame: in a world, the move and then a step of one unit of time.
static inline void go_logged(yard *y, mover *m, dvec move, NAME(mover_log) * log)
{
    if (y->world == NULL) {
        assert_ok(NAME(mover_move_in_level)(m, &y->def, level_of(y), way(y, move), log));
        return;
    }
    assert_ok(NAME(mover_move_in_world)(m, &y->def, y->world, way(y, move), 1, log));
    assert_ok(NAME(world_step)(y->world, 1));
}

static inline void go(yard *y, mover *m, dvec move) { go_logged(y, m, move, NULL); }

static inline void go_often(yard *y, mover *m, dvec move, int times)
{
    while (times-- > 0)
        go(y, m, move);
}

#define assert_feet(yard, m, kind, expected_x, expected_y)                                         \
    do {                                                                                           \
        assert_near(feet_of(yard, m, kind).x, expected_x, (yard)->tolerance);                      \
        assert_near(feet_of(yard, m, kind).y, expected_y, (yard)->tolerance);                      \
    } while (0)

/// Runs the statement that follows in a new yard `y` for each `kind` of shape, `trials` times.
#define FOR_EACH_YARD(trials) /* NOLINTBEGIN */                                                    \
    for (int trial = 0; trial < (trials)*yard_rounds(); trial++)                                   \
        for (int kind = 0; kind < KINDS; kind++)                                                   \
            for (rng r = {(uint64_t)(KINDS * trial + kind)}, *once = &r; once; once = NULL)        \
                for (yard *y = some_yard(&r, (open_kind = kind, open_trial = trial)); y;           \
                     yard_free(y), y = NULL) /* NOLINTEND */

/// CAROM_TEST_ROUNDS asks for that many times as many trials.
static inline int yard_rounds(void)
{
    const char *rounds = getenv("CAROM_TEST_ROUNDS");
    return rounds != NULL ? (int)strtol(rounds, NULL, 10) : 1;
}
