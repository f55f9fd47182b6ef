// The stops of the tour for shapes, levels and the mover.
#pragma once

#include "props.h"

static void visit_shapes(tour *t)
{
    NAME(hull) *hull = make_hull(t);
    for (int round = 0; round < 200; round++) {
        shape a = draw_shape(t, hull);
        shape b = draw_shape(t, hull);
        pose at_a = draw_pose(t, 0.75f);
        pose at_b = draw_pose(t, 0.75f);
        NAME(gap) gap;
        CHECK(NAME(shapes_distance)(&a, at_a, &b, at_b, &gap));
        NOTE(t, gap);

        NAME(manifold) manifold;
        CHECK(NAME(shapes_collide)(&a, at_a, &b, at_b, &manifold));
        note_words(t, manifold.points, manifold.count * sizeof(vec));
        note_words(t, manifold.depths, manifold.count * sizeof(float));

        bool overlap, inside;
        bounds box;
        CHECK(NAME(shapes_overlap)(&a, at_a, &b, at_b, &overlap));
        CHECK(NAME(shape_contains)(&a, at_a, at_b.position, &inside));
        CHECK(NAME(shape_get_bounds)(&a, at_a, &box));
        note(t, overlap + 2u * inside);
        NOTE(t, box);

        NAME(meeting) meeting;
        CHECK(NAME(shapes_meet)(&a, at_a, draw_vec(t, 3), &b, at_b, splat(0.5f), &meeting));
        NOTE_FIELDS(t, meeting, fraction, normal);
        CHECK(NAME(shape_cast_ray)(&a, at_a, at_b.position, draw_vec(t, 3), &meeting));
        NOTE_FIELDS(t, meeting, fraction, normal);
    }
    NAME(hull_destroy)(hull);
}

static void cast_in_batches(tour *t, const NAME(level) * level)
{
    enum { BATCH = 600 };
    static vec starts[BATCH], moves[BATCH];
    static float radii[BATCH];
    static NAME(hit) rays[BATCH], balls[BATCH];
    for (int k = 0; k < BATCH; k++) {
        starts[k] = draw_vec(t, ROOM);
        moves[k] = draw_vec(t, k % 2 ? 2 : 20);
        radii[k] = 0.25f + draw(t, 0.25f);
    }
    const carom_threads *threads = &t->means.threads;
    CHECK(NAME(level_cast_rays)(level, starts, moves, BATCH, NULL, threads, rays));
    CHECK(NAME(level_cast_balls)(level, starts, moves, radii, BATCH, NULL, threads, balls));
    for (int k = 0; k < BATCH; k++) {
        NOTE_FIELDS(t, rays[k], fraction, tag);
        NOTE_FIELDS(t, balls[k], fraction, tag);
    }
}

/// Asks every kind of question of a level that fills the room.
static void survey(tour *t, const NAME(level) * level)
{
    enum { MOST = 8 };
    cast_in_batches(t, level);
    NAME(hull) *hull = make_hull(t);
    for (int round = 0; round < 100; round++) {
        shape s = draw_shape(t, hull);
        pose start = draw_pose(t, ROOM);
        NAME(hit) hits[MOST];
        CHECK(NAME(level_cast_shape)(level, &s, start, draw_vec(t, 8), NULL, hits));
        NOTE_FIELDS(t, hits[0], fraction, tag);

        size_t count;
        CHECK(NAME(level_cast_ray_all)(level, start.position, splat(9), NULL, hits, MOST, &count));
        for (size_t k = 0; k < count && k < MOST; k++)
            NOTE_FIELDS(t, hits[k], fraction, tag);

        NAME(level_contact) contacts[MOST];
        CHECK(NAME(level_collide_shape)(level, &s, start, NULL, contacts, MOST, &count));
        for (size_t k = 0; k < count && k < MOST; k++)
            NOTE_FIELDS(t, contacts[k].manifold, count, points[0]);

        NAME(nearest) nearest;
        CHECK(NAME(level_find_nearest)(level, start.position, 2 * ROOM, NULL, &nearest));
        NOTE_FIELDS(t, nearest, distance, tag);

        bool overlaps, blocked;
        CHECK(NAME(level_overlaps_shape)(level, &s, start, NULL, &overlaps));
        CHECK(NAME(level_cast_ray_any)(level, start.position, draw_vec(t, 4), NULL, &blocked));
        note(t, overlaps + 2u * blocked);

        uint32_t surfaces[MOST];
        CHECK(NAME(level_query_box)(level, draw_box(t, ROOM, 1), NULL, surfaces, MOST, &count));
        NOTE_LIST(t, surfaces, count);
    }
    NAME(hull_destroy)(hull);
}

static void note_mover(tour *t, const NAME(mover) * mover)
{
    NOTE(t, mover->position);
    NOTE_FIELDS(t, mover->floor, fraction, velocity);
    NOTE_FIELDS(t, mover->wall, fraction, velocity);
    note(t, mover->stepped + 2u * mover->recovered + 4u * mover->crushed);
}

static NAME(mover_def) walker_def(void)
{
    NAME(mover_def) def = NAME(mover_def_default)();
    def.step_height = def.snap_distance = 0.25f;
    return def;
}

static void walk(tour *t, const NAME(level) * level)
{
    const NAME(mover_def) def = walker_def();
    const shape shapes[] = {NAME(ball)(0.375f), NAME(capsule)(upwards(0.25f), 0.25f),
                            NAME(box)(splat(0.25f))};
    for (int kind = 0; kind < 3; kind++) {
        NAME(mover) mover = NAME(mover_make)(shapes[kind], draw_vec(t, ROOM - 1));
        for (int frame = 0; frame < 60; frame++) {
            mover.drops = frame % 16 == 0;
            vec move = draw_near(t, upwards(-0.375f), 0.75f);
            NAME(mover_touch) touches[4];
            NAME(mover_log) log = NAME(mover_log_default)();
            log.touches = touches;
            log.touch_capacity = 4;
            CHECK(NAME(mover_move_in_level)(&mover, &def, level, move, &log));
            for (size_t k = 0; k < at_most(log.touch_count, 4); k++)
                NOTE_FIELDS(t, touches[k], fraction, velocity);
            bool fits = false;
            if (frame % 10 == 9)
                CHECK(NAME(mover_reshape_in_level)(&mover, &def, level, &shapes[frame % 3], &fits));
            note(t, fits);
            note_mover(t, &mover);
        }
    }
}

static void visit_casts(tour *t)
{
    NAME(level) *level = make_level(t, ROOM, SHARDS);
    CHECK(NAME(level_set_enabled)(level, (const uint32_t[]){13, 21, 34}, 3, false));
    note(t, NAME(level_hash)(level));
    survey(t, level);
    walk(t, level);
    NAME(level_destroy)(level);
}
