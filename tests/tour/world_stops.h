// The stops of the tour that step a world.
#pragma once

#include "geometry_stops.h"
#include "pair_stops.h"
#include "region_stops.h"

static const float frame_time = 1.0f / 32;

/// How often each part of the step was used.
typedef struct {
    uint64_t impacts, contacts, events, departures, sleepers;
} tally;

static NAME(world) * make_world(const tour *t, const NAME(level) * level, carom_broad_method broad)
{
    carom_world_def def = carom_world_def_default();
    def.simd = t->means.simd;
    def.threads = t->means.threads;
    def.broad = broad;
    def.substeps = 2;
    def.impact_budget = 64;
    NAME(world) * world;
    CHECK(NAME(world_create)(&def, level, &world));
    return world;
}

static void step(tour *t, NAME(world) * world, tally *seen)
{
    CHECK(NAME(world_step)(world, frame_time));
    size_t count;
    const NAME(impact) * impacts;
    CHECK(NAME(world_get_impacts)(world, &impacts, &count));
    for (size_t k = 0; k < count; k++)
        NOTE_FIELDS(t, impacts[k], a, impulse);
    seen->impacts += count;

    const NAME(event) * events;
    CHECK(NAME(world_get_events)(world, &events, &count));
    for (size_t k = 0; k < count; k++)
        NOTE_FIELDS(t, events[k], kind, normal);
    seen->events += count;

    const NAME(departure) * departures;
    CHECK(NAME(world_get_departures)(world, &departures, &count));
    for (size_t k = 0; k < count; k++)
        NOTE_FIELDS(t, departures[k], body, cause);
    seen->departures += count;

    const carom_world_stats *stats = NAME(world_get_stats)(world);
    seen->contacts += stats->contacts;
    seen->sleepers += stats->sleeping_bodies;
}

static NAME(body_def) draw_body(tour *t, const NAME(hull) * hull)
{
    NAME(body_def) def = NAME(body_def_default)();
    pose place = draw_pose(t, ROOM - 1);
    def.position = place.position;
    def.rotation = place.rotation;
    def.shape = draw_shape(t, hull);
    def.velocity = draw_vec(t, draw_below(t, 8) == 0 ? 200 : 12);
    def.mass = 3 + draw(t, 2);
    def.restitution = (float)draw_below(t, 5) / 4;
    def.friction = (float)draw_below(t, 3) / 2;
    def.user_data = t->random;

    uint32_t quirk = draw_below(t, 24);
    if (quirk <= CAROM_RESPONSE_PASS)
        def.response = (carom_response)quirk;
    def.is_sensor = quirk == 5;
    def.reports_contacts = quirk % 3 == 0;
    def.damping = quirk == 7 ? 1.0f : 0.0f;
    def.gravity_scale = quirk == 8 ? -0.5f : 1;
    def.group = quirk == 9 || quirk == 10;
    def.filter.mask = quirk == 11 ? 2 : UINT32_MAX;
    if (quirk == 12 || quirk == 13) {
        def.kind = quirk == 12 ? CAROM_BODY_STATIC : CAROM_BODY_KINEMATIC;
        def.velocity = draw_vec(t, quirk == 12 ? 0 : 3);
    }
    return def;
}

/// A rider on `parent`, a region, and a stack that is set apart so that it can fall asleep.
static void add_fixtures(NAME(world) * world, carom_body parent, const NAME(region) * region)
{
    NAME(body_def) def = NAME(body_def_default)();
    def.parent = parent;
    def.offset.position = splat(0.5f);
    CHECK(NAME(world_add_body)(world, &def, NULL));

    def = NAME(body_def_default)();
    def.kind = CAROM_BODY_STATIC;
    def.region = region;
    CHECK(NAME(world_add_body)(world, &def, NULL));

    for (int k = 0; k < 3; k++) {
        def = NAME(body_def_default)();
        def.kind = k == 0 ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC;
        def.shape = NAME(box)(splat(0.5f));
        def.position = upwards((float)(ROOM + 4 + k));
        def.restitution = 0;
        CHECK(NAME(world_add_body)(world, &def, NULL));
    }
}

static void meddle(tour *t, NAME(world) * world, carom_body id, const NAME(hull) * hull)
{
    if (!NAME(world_has_body)(world, id))
        return;
    NAME(body_def) def = draw_body(t, hull);
    switch (draw_below(t, 4)) {
    case 0:
        CHECK(NAME(world_remove_body)(world, id));
        CHECK(NAME(world_add_body)(world, &def, NULL));
        break;
    case 1:
        CHECK(NAME(world_set_shape)(world, id, &def.shape));
        CHECK(NAME(world_set_rotation)(world, id, def.rotation));
        break;
    case 2:
        CHECK(NAME(world_set_position)(world, id, def.position));
        break;
    default:
        CHECK(NAME(world_apply_impulse)(world, id, def.velocity));
    }
}

static void ask_world(tour *t, const NAME(world) * world, const NAME(hull) * hull,
                      const NAME(region) * region)
{
    enum { MOST = 16 };
    shape s = draw_shape(t, hull);
    pose start = draw_pose(t, ROOM);
    NAME(world_hit) hit;
    CHECK(NAME(world_cast_ray)(world, start.position, draw_vec(t, 9), NULL, &hit));
    NOTE_FIELDS(t, hit, fraction, safe_position);
    CHECK(NAME(world_cast_shape)(world, &s, start, draw_vec(t, 9), NULL, &hit));
    NOTE_FIELDS(t, hit, fraction, safe_position);

    carom_body ids[MOST];
    size_t count;
    CHECK(NAME(world_query_shape)(world, &s, start, NULL, ids, MOST, &count));
    NOTE_LIST(t, ids, count);
    CHECK(NAME(world_query_point)(world, start.position, NULL, ids, MOST, &count));
    NOTE_LIST(t, ids, count);
    CHECK(NAME(world_query_region)(world, region, NULL, ids, MOST, &count));
    NOTE_LIST(t, ids, count);

    NAME(world_contact) contacts[MOST];
    CHECK(NAME(world_collide_shape)(world, &s, start, NULL, contacts, MOST, &count));
    for (size_t k = 0; k < at_most(count, MOST); k++)
        NOTE_FIELDS(t, contacts[k], distance, normal);

    NAME(world_contact) nearest;
    bool found;
    CHECK(NAME(world_find_nearest)(world, start.position, 2 * ROOM, NULL, &nearest, &found));
    NOTE_FIELDS(t, nearest, distance, normal);
}

static void walk_in_world(tour *t, NAME(mover) * mover, const NAME(world) * world)
{
    const NAME(mover_def) def = walker_def();
    NAME(mover_crossing) crossings[4];
    NAME(mover_log) log = NAME(mover_log_default)();
    log.crossings = crossings;
    log.crossing_capacity = 4;
    vec move = draw_near(t, upwards(-0.25f), 0.5f);
    CHECK(NAME(mover_move_in_world)(mover, &def, world, move, frame_time, &log));
    for (size_t k = 0; k < at_most(log.crossing_count, 4); k++)
        NOTE_FIELDS(t, crossings[k], body, fraction);

    bool fits;
    shape stance = NAME(capsule)(upwards(draw_below(t, 2) ? 0.25f : 0.5f), 0.25f);
    CHECK(NAME(mover_reshape_in_world)(mover, &def, world, &stance, &fits));
    note(t, fits);
    note_mover(t, mover);
}

/// Replaces a world by a copy of one that is restored from its snapshot, with the next broad phase.
static NAME(world) *
    reload(tour *t, NAME(world) * world, const NAME(level) * level, const NAME(assets) * assets)
{
    static unsigned char bytes[1 << 16];
    size_t size;
    CHECK(NAME(world_save)(world, bytes, sizeof bytes, &size));
    note_words(t, bytes, size);
    carom_world_def def = carom_world_def_default();
    CHECK(NAME(world_get_def)(world, &def));
    carom_broad_method broad = (def.broad + 1) % (CAROM_BROAD_BRUTE + 1);
    NAME(world_destroy)(world);
    NAME(world) *restored =
        make_world(t, level, DIM == 3 && broad == CAROM_BROAD_SECTORS ? CAROM_BROAD_BRUTE : broad);
    CHECK(NAME(world_restore)(restored, bytes, size, assets));
    CHECK(NAME(world_copy)(restored, &world));
    NAME(world_destroy)(restored);
    return world;
}

static void visit_world(tour *t)
{
    enum { BODIES = 40 * DIM, FRAMES = 48 };
    NAME(level) *room = make_level(t, ROOM, 12);
    NAME(level) *crate = make_level(t, 1.5f, 0);
    NAME(hull) *hull = make_hull(t);
    NAME(region) *region = make_region(t);
    NAME(world) *world = make_world(t, room, CAROM_BROAD_SWEEP);
    CHECK(NAME(world_set_gravity)(world, upwards(-20)));
    CHECK(NAME(world_set_bounds)(world, &(bounds){splat(-20), splat(20)}));

    carom_body ids[BODIES], lift;
    for (int k = 0; k < BODIES; k++) {
        NAME(body_def) def = draw_body(t, hull);
        CHECK(NAME(world_add_body)(world, &def, &ids[k]));
    }
    add_fixtures(world, ids[0], region);
    CHECK(NAME(world_add_level)(world, crate, CAROM_BODY_KINEMATIC, draw_pose(t, 2), &lift));

    NAME(assets) assets = NAME(assets_default)();
    assets.levels = (const NAME(level) *[]){crate};
    assets.hulls = (const NAME(hull) *[]){hull};
    assets.regions = (const NAME(region) *[]){region};
    assets.level_count = assets.hull_count = assets.region_count = 1;

    NAME(mover) mover = NAME(mover_make)(NAME(capsule)(upwards(0.25f), 0.25f), upwards(-5));
    tally seen = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        CHECK(NAME(world_move_body)(world, lift, upwards((float)frame / -8)));
        if (frame == FRAMES / 2)
            CHECK(NAME(world_shift_origin)(world, draw_vec(t, 1)));
        if (frame % 10 == 9)
            world = reload(t, world, room, &assets);
        step(t, world, &seen);
        note(t, NAME(world_hash)(world));
        walk_in_world(t, &mover, world);
        ask_world(t, world, hull, region);
        meddle(t, world, ids[draw_below(t, BODIES)], hull);
    }
    EXPECT(seen.impacts > 0 && seen.contacts > 0 && seen.events > 0);
    EXPECT(seen.departures > 0);
    EXPECT(seen.sleepers > 0);

    NAME(world_destroy)(world);
    NAME(region_destroy)(region);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(crate);
    NAME(level_destroy)(room);
}

/// Enough balls for the step to share them among threads.
static void visit_throng(tour *t)
{
    enum { ACROSS = DIM == 2 ? 132 : 26, BODIES = ACROSS * ACROSS * (DIM == 2 ? 1 : ACROSS) };
    NAME(level) *room = make_level(t, ACROSS, 0);
    NAME(world) *world = make_world(t, room, CAROM_BROAD_SWEEP);
    for (int i = 0; i < BODIES; i++) {
        float axes[3] = {0};
        for (int k = 0, rest = i; k < DIM; k++, rest /= ACROSS)
            axes[k] = (float)(rest % ACROSS * 2 + 1 - ACROSS);
        NAME(body_def) def = NAME(body_def_default)();
        def.position = draw_near(t, vec_of(axes), 0.5f);
        def.velocity = draw_vec(t, 8);
        CHECK(NAME(world_add_body)(world, &def, NULL));
    }
    tally seen = {0};
    for (int frame = 0; frame < 2; frame++)
        step(t, world, &seen);
    EXPECT(seen.impacts > 100);
    note(t, NAME(world_hash)(world));
    NAME(world_destroy)(world);
    NAME(level_destroy)(room);
}

typedef void tour_stop(tour *t);

static void visit_all(tour_means means, tour_stop *own_stop, uint64_t hashes[STOP_COUNT])
{
    tour_stop *const stops[STOP_COUNT] = {visit_shapes, visit_casts,  visit_regions, visit_pairs,
                                          visit_world,  visit_throng, own_stop};
    for (int stop = 0; stop < STOP_COUNT; stop++) {
        tour t = {means, (uint64_t)stop << 32, 0};
        stops[stop](&t);
        hashes[stop] = t.hash;
    }
}
