// A seeded run that uses every feature of a world, for the tests that compare whole runs.
#pragma once

#include "shapes.h"

enum { STORY_BODIES = 300 };

/// Gives a ball one of the abilities that a plain one lacks, or another shape.
static inline void story_quirk(body_def *def, rng *random)
{
    switch (random_below(random, 9)) {
    case 0:
        def->friction = 0.5f;
        def->group = 1;
        break;
    case 1:
        def->damping = 1;
        def->gravity_scale = 0.5f;
        break;
    case 2:
        def->response = (carom_response)random_below(random, CAROM_RESPONSE_PASS + 1);
        break;
    case 3:
        def->is_sensor = true;
        break;
    case 4:
        def->reports_contacts = true;
        break;
    case 5:
        def->kind = CAROM_BODY_KINEMATIC;
        def->velocity = vec_scale(random_direction(random), 8);
        break;
    default:
        def->shape =
            random_below(random, 2) ? NAME(box)(vec_splat(0.25f)) : NAME(capsule)(xy(0.3, 0), 0.2f);
        def->rotation = random_rotation(random);
    }
}

static inline body_def story_body(rng *random)
{
    static const float speeds[] = {0, 5, 15, 15, 100, 900}, bounces[] = {1, 1, 0.9f, 0.3f, 0};
    vec place = xy(random_between(random, -12, 4), random_between(random, -7, 7));
    vec velocity = vec_scale(random_direction(random), speeds[random_below(random, 6)]);
    float size = random_between(random, 0, 1);
    body_def def = ball(with_depth(place, random_between(random, -2, 2)), velocity,
                        random_below(random, 8) == 0 ? size * size * size : 0.35f);
    def.mass = random_between(random, 1, 20);
    def.restitution = bounces[random_below(random, 5)];
    if (random_below(random, 20) == 0)
        def.filter = (carom_filter){2, random_below(random, 4)};
    if (random_below(random, 25) == 0) {
        def.kind = CAROM_BODY_STATIC;
        def.velocity = xy(0, 0);
    }
    for (int k = 0; k < 2; k++)
        if (random_below(random, 6) == 0)
            story_quirk(&def, random);
    return def;
}

/// A lattice, whose impacts tie in time, and a heap on one point, among a random crowd.
static inline void story_cast(body_def *defs, rng *random)
{
    for (int i = 0; i < STORY_BODIES; i++) {
        defs[i] = story_body(random);
        int column = i % 5, row = i / 5;
        if (i < 20)
            defs[i] = ball(xy(6 + column, row - 1), xy(i % 2 ? 16 : -16, i % 3 ? 16 : 0), 0.375f);
        else if (i < 26)
            defs[i] = ball(xy(-5, 10), xy(0, 0), 0.3f);
    }
}

static inline void story_settings(test_world *w)
{
    const bounds limits = {vec_splat(-30), vec_splat(30)};
    assert_ok(NAME(world_set_gravity)(w, xy(1, -20)));
    assert_ok(NAME(world_set_bounds)(w, &limits));
}

/// Removes one of the first `count` bodies, teleports another and turns a third. Gives a body to
/// add.
static inline body_def story_turn(test_world *w, const carom_body *ids, size_t count, rng *random)
{
    carom_body removed = ids[random_below(random, count)], moved = ids[random_below(random, count)];
    if (NAME(world_has_body)(w, removed))
        assert_ok(NAME(world_remove_body)(w, removed));
    vec place = story_body(random).position;
    if (NAME(world_has_body)(w, moved))
        assert_ok(NAME(world_set_position)(w, moved, place));
    carom_body turned = ids[random_below(random, count)];
    NAME(rotation) rotation = random_rotation(random);
    if (NAME(world_has_body)(w, turned))
        assert_ok(NAME(world_set_rotation)(w, turned, rotation));
    return story_body(random);
}
