// The stop of the tour for the broad phase.
#pragma once

#include "props.h"

/// Pairs come in no set order.
static void note_pairs(tour *t, const carom_pair *pairs, size_t count)
{
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += mix((uint64_t)pairs[k].a << 32 | pairs[k].b);
    EXPECT(count > 0);
    note(t, sum);
}

static void note_set(tour *t, const uint32_t *ids, size_t count)
{
    uint64_t sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += mix(ids[k]);
    note(t, sum);
}

static void ask_boxes(tour *t, const NAME(box_set) * set, uint32_t *ids, size_t capacity)
{
    size_t count;
    CHECK(NAME(box_set_query_box)(set, draw_box(t, ROOM, 2), NULL, ids, capacity, &count));
    note_set(t, ids, count);
    vec point = draw_vec(t, ROOM);
    CHECK(NAME(box_set_query_point)(set, point, NULL, ids, capacity, &count));
    note_set(t, ids, count);
    CHECK(NAME(box_set_query_ray)(set, point, draw_vec(t, 20), NULL, ids, capacity, &count));
    note_set(t, ids, count);
}

static void follow_boxes(tour *t, const carom_broad_def *def)
{
    enum { BOXES = 500 };
    NAME(box_set) * set;
    uint32_t ids[BOXES], found[BOXES];
    CHECK(NAME(box_set_create)(def, &set));
    for (int k = 0; k < BOXES; k++)
        CHECK(NAME(box_set_add)(set, draw_box(t, ROOM, 0.75f), NULL, &ids[k]));
    for (int frame = 0; frame < 6; frame++) {
        for (int k = frame; k < BOXES; k += 10)
            CHECK(NAME(box_set_move)(set, ids[k], draw_box(t, ROOM, 0.75f)));
        CHECK(NAME(box_set_remove)(set, ids[10 * frame + 9]));
        const carom_pair_changes *changes;
        CHECK(NAME(box_set_update)(set, &changes));
        note_pairs(t, changes->began, changes->began_count);
        note_pairs(t, changes->pairs, changes->pair_count);
        ask_boxes(t, set, found, BOXES);
    }
    NAME(box_set_destroy)(set);
}

static void try_methods(tour *t, carom_broad_def def, const bounds *boxes)
{
    enum { BOXES = 400 };
    carom_filter filters[BOXES];
    for (uint32_t k = 0; k < BOXES; k++)
        filters[k] = (carom_filter){1u << k % 3, k % 5 + 3};
    for (def.method = CAROM_BROAD_SWEEP; def.method <= CAROM_BROAD_BRUTE; def.method++) {
        if (def.method == CAROM_BROAD_SECTORS)
            continue;
        NAME(broad) * broad;
        const carom_pair *pairs;
        size_t count;
        CHECK(NAME(broad_create)(&def, &broad));
        CHECK(NAME(broad_find_filtered_pairs)(broad, boxes, filters, BOXES, &pairs, &count));
        note_pairs(t, pairs, count);
        NAME(broad_destroy)(broad);
    }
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
    try_methods(t, def, boxes);
    follow_boxes(t, &def);
}
