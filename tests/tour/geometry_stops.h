// The stops of the tour that need no world.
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
            CHECK(NAME(mover_move_in_level)(&mover, &def, level, move, NULL));
            note_mover(t, &mover);
        }
    }
}

static void visit_casts(tour *t)
{
    NAME(level) *level = make_level(t, ROOM, SHARDS);
    survey(t, level);
    walk(t, level);
    NAME(level_destroy)(level);
}

static void visit_regions(tour *t)
{
    enum { BOXES = 300, CORNERS = 16 };
    NAME(region) *region = make_region(t);
    bounds boxes[BOXES];
    for (int k = 0; k < BOXES; k++) {
        boxes[k] = draw_box(t, ROOM, 1);
        NAME(clipped_segment) part;
        CHECK(NAME(region_clip_segment)(region, boxes[k].min, draw_vec(t, ROOM), &part));
        NOTE_FIELDS(t, part, enter, to);

        vec triangle[] = {boxes[k].min, boxes[k].max, draw_vec(t, ROOM)}, clipped[CORNERS];
        size_t count;
        CHECK(NAME(region_clip_polygon)(region, triangle, 3, clipped, CORNERS, &count));
        note_words(t, clipped, count * sizeof(vec));
    }
    uint32_t kept[BOXES];
    size_t count;
    CHECK(NAME(region_cull_boxes)(region, boxes, BOXES, kept, BOXES, &count));
    EXPECT(count > 0 && count < BOXES);
    note_words(t, kept, count * sizeof *kept);
    NAME(region_destroy)(region);
}

/// Pairs come in no set order.
static void note_pairs(tour *t, const carom_pair *pairs, size_t count)
{
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += mix((uint64_t)pairs[k].a << 32 | pairs[k].b);
    EXPECT(count > 0);
    note(t, sum);
}

static void follow_boxes(tour *t, const carom_broad_def *def)
{
    enum { BOXES = 500 };
    NAME(box_set) * set;
    uint32_t ids[BOXES];
    CHECK(NAME(box_set_create)(def, &set));
    for (int k = 0; k < BOXES; k++)
        CHECK(NAME(box_set_add)(set, draw_box(t, ROOM, 0.75f), NULL, &ids[k]));
    for (int frame = 0; frame < 6; frame++) {
        for (int k = frame; k < BOXES; k += 10)
            CHECK(NAME(box_set_move)(set, ids[k], draw_box(t, ROOM, 0.75f)));
        const carom_pair_changes *changes;
        CHECK(NAME(box_set_update)(set, &changes));
        note_pairs(t, changes->began, changes->began_count);
        note_pairs(t, changes->pairs, changes->pair_count);
    }
    NAME(box_set_destroy)(set);
}

static void visit_pairs(tour *t)
{
    enum { BOXES = 3000 };
    static bounds boxes[BOXES];
    for (int k = 0; k < BOXES; k++)
        boxes[k] = draw_box(t, 32, k % 100 == 0 ? 8 : 0.5f);
    carom_broad_def def = carom_broad_def_default();
    def.simd = t->means.simd;
    def.threads = t->means.threads;
    NAME(broad) * broad;
    const carom_pair *pairs;
    size_t count;
    CHECK(NAME(broad_create)(&def, &broad));
    CHECK(NAME(broad_find_pairs)(broad, boxes, BOXES, &pairs, &count));
    note_pairs(t, pairs, count);
    CHECK(NAME(broad_find_pairs_between)(broad, boxes, NULL, 500, boxes + 500, NULL, BOXES - 500,
                                         &pairs, &count));
    note_pairs(t, pairs, count);
    NAME(broad_destroy)(broad);
    follow_boxes(t, &def);
}
