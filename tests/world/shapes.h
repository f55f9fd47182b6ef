// Bodies of every shape and kind, for the world's tests, in either dimension.
#pragma once

#include "scene.h"
#include "shape/convex.h"

typedef NAME(event) event_report;
typedef NAME(departure) departure;

/// About z, by the angle whose half has this tangent.
static inline NAME(rotation) turned_by(float half_tangent)
{
    float t = half_tangent, parts[] = {1 - t * t, 2 * t, 0, 0, t, 1};
    NAME(rotation) rotation;
    memcpy(&rotation, parts + 2 * (DIM - 2), sizeof rotation);
    return rotation;
}

static inline NAME(rotation) random_rotation(rng *random)
{
    float parts[4];
    for (int k = 0; k < 4; k++)
        parts[k] = random_between(random, -1, 1);
    NAME(rotation) rotation;
    memcpy(&rotation, parts, sizeof rotation);
    return rotation;
}

static inline NAME(pose) pose_at(vec position) { return (NAME(pose)){.position = position}; }
static inline NAME(pose) pose_of(const body_def *def)
{
    return (NAME(pose)){def->position, def->rotation};
}

/// In 3D it is `2 * half_depth` deep.
static inline body_def block(double x0, double y0, double x1, double y1, float half_depth,
                             carom_body_kind kind)
{
    body_def def = ball(xy((x0 + x1) / 2, (y0 + y1) / 2), xy(0, 0), 0);
    def.shape = NAME(box)(with_depth(xy((x1 - x0) / 2, (y1 - y0) / 2), half_depth));
    def.kind = kind;
    return def;
}

/// It reaches no farther than 0.5 from its origin, which is not its middle.
static inline NAME(hull) * random_hull(rng *random)
{
    vec points[12];
    for (size_t k = 0; k < COUNT_OF(points); k++)
        points[k] = vec_add(vec_scale(random_direction(random), 0.4f), xy(0.1, 0));
    NAME(hull) * hull;
    assert_ok(NAME(hull_create)(NULL, points, COUNT_OF(points), &hull));
    return hull;
}

/// Any kind of shape, sharp or rounded, that reaches no farther than 0.6.
static inline NAME(shape) random_shape(rng *random, const NAME(hull) * hull)
{
    vec half;
    for (int k = 0; k < DIM; k++)
        AXES(half)[k] = random_between(random, 0.05, 0.28);
    const NAME(shape) shapes[] = {NAME(ball)(2 * half.x), NAME(capsule)(half, 0.1f),
                                  NAME(box)(half), NAME(hull_shape)(hull)};
    NAME(shape) shape = shapes[random_below(random, COUNT_OF(shapes))];
    if (shape.radius == 0 && random_below(random, 3) == 0)
        shape.radius = 0.1f;
    return shape;
}

static inline double gap_between_shapes(const body_def *a, const body_def *b)
{
    core first = core_of_shape(&a->shape, a->rotation),
         second = core_of_shape(&b->shape, b->rotation);
    return core_separation(&first, &second, dvec_between(b->position, a->position)).distance -
           a->shape.radius - b->shape.radius;
}

static inline const event_report *events_of(const crowd *c, size_t expected_count)
{
    const event_report *events;
    size_t count;
    assert_ok(NAME(world_get_events)(c->world, &events, &count));
    assert_int_equal(count, expected_count);
    return events;
}

static inline const impact *impacts_of(const crowd *c, size_t expected_count)
{
    const impact *impacts;
    size_t count;
    assert_ok(NAME(world_get_impacts)(c->world, &impacts, &count));
    assert_int_equal(count, expected_count);
    return impacts;
}

static inline const departure *departures_of(const crowd *c, size_t expected_count)
{
    const departure *departures;
    size_t count;
    assert_ok(NAME(world_get_departures)(c->world, &departures, &count));
    assert_int_equal(count, expected_count);
    return departures;
}

#define assert_event(e, expected_kind, expected_a, expected_b, expected_time, tolerance)           \
    do {                                                                                           \
        assert_int_equal((e).kind, (expected_kind));                                               \
        assert_true((e).a == (expected_a) && (e).b == (expected_b));                               \
        assert_near((e).time, (expected_time), (tolerance));                                       \
    } while (0)

/// A wall along x = 0 or a floor along y = 0, from -`half` to `half`, in this many strips.
static inline test_level *flat_level(bool is_wall, float half, uint32_t strips, uint32_t flags)
{
    vec vertices[2 * MAX_SIDES + 2];
    uint32_t indices[6 * MAX_SIDES], all_flags[2 * MAX_SIDES], count = 0;
    for (uint32_t k = 0; k <= strips; k++) {
        double along = half * (2.0 * k / strips - 1);
        vertices[2 * k] = with_depth(is_wall ? xy(0, along) : xy(along, 0), -half);
        vertices[2 * k + 1] = with_depth(vertices[2 * k], half);
        const uint32_t faces[2][3] = {{2 * k + 1, 2 * k + 2, 2 * k},
                                      {2 * k + 1, 2 * k + 3, 2 * k + 2}};
        for (int f = 0; f < DIM - 1 && k < strips; f++) {
            all_flags[count] = flags;
            memcpy(indices + DIM * count++, faces[f], DIM * sizeof *indices);
        }
    }
    carom_level_def def = carom_level_def_default();
    def.flags = all_flags;
    test_level *l;
    assert_ok(NAME(level_create)(&def, vertices, 2 * strips + 2, indices, count, &l));
    return l;
}
