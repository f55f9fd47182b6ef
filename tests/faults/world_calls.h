// Every public function of worlds, bodies, snapshots and movers, by number.
#pragma once

#include "faults/workshop.h"

enum { WORLD_CALLS = 9, ADD_CALLS = 3, BODY_CALLS = 19, QUERY_CALLS = 8, MOVER_CALLS = 5 };

static inline carom_status make_world(workshop *w, const arguments *a)
{
    carom_world_def def = carom_world_def_default();
    def.substeps = 1 + a->picks[1] % 2;
    def.impact_budget = 1 + a->picks[2] % 32;
    def.crowd_limit = 1 + a->picks[3] % 8;
    def.broad = w->method;
    def.simd = w->simd;
    def.allocator = logged_allocator(&w->log);
    return NAME(world_create)(&def, a->picks[4] % 4 ? pick_level(w, a->picks[0]) : NULL, &w->world);
}

static inline carom_status replace_by_copy(workshop *w)
{
    NAME(world) * copy;
    TRY(NAME(world_copy)(w->world, &copy));
    assert_true(NAME(world_hash)(copy) == NAME(world_hash)(w->world));
    NAME(world_destroy)(w->world);
    w->world = copy;
    return CAROM_OK;
}

/// What a world wrote is never called invalid.
static inline carom_status restore_world(workshop *w)
{
    NAME(assets)
    assets = {sizeof assets,  (const NAME(level) *const *)w->levels,
              w->level_count, (const NAME(hull) *const *)w->hulls,
              w->hull_count,  (const NAME(region) *const *)w->regions,
              w->region_count};
    carom_status status = NAME(world_restore)(w->world, w->snapshot, w->snapshot_size, &assets);
    assert_int_not_equal(status, CAROM_ERROR_SNAPSHOT_INVALID);
    return status;
}

static inline carom_status save_world(workshop *w)
{
    return NAME(world_save)(w->world, w->snapshot, sizeof w->snapshot, &w->snapshot_size);
}

static inline carom_status call_world(workshop *w, const arguments *a, uint32_t which, results *out)
{
    carom_world_def def = carom_world_def_default();
    if (w->world == NULL)
        return make_world(w, a);
    // clang-format off
    switch (which) {
    case 0: return replace_by_copy(w);
    case 1: TRY(NAME(world_set_gravity)(w->world, a->moves[0]));
            return NAME(world_get_gravity)(w->world, out->points);
    case 2: TRY(NAME(world_allow_sleep)(w->world, a->picks[0] % 4));
            return NAME(world_get_def)(w->world, &def);
    case 3: return NAME(world_set_bounds)(w->world, a->picks[0] % 4 ? NULL : a->boxes);
    case 4: return NAME(world_shift_origin)(w->world, a->points[0]);
    case 5: return NAME(world_list_bodies)(w->world, out->ids, a->capacity, &out->count);
    case 6: return save_world(w);
    case 7: TRY(save_world(w));
            return restore_world(w);
    default: return restore_world(w);
    }
    // clang-format on
}

static inline void note_world(const NAME(world) * world, results *out)
{
    const NAME(impact) * impacts;
    const NAME(event) * events;
    const NAME(departure) * departures;
    size_t count;
    assert_ok(NAME(world_get_impacts)(world, &impacts, &count));
    for (size_t k = 0; k < count; k++)
        NOTE(out, impacts[k], time, impulse);
    assert_ok(NAME(world_get_events)(world, &events, &count));
    for (size_t k = 0; k < count; k++) {
        NOTE(out, events[k], time, time);
        NOTE(out, events[k], point, normal);
    }
    assert_ok(NAME(world_get_departures)(world, &departures, &count));
    for (size_t k = 0; k < count; k++)
        NOTE(out, departures[k], position, velocity);
    carom_body ids[MOST_IDS];
    assert_ok(NAME(world_list_bodies)(world, ids, MOST_IDS, &count));
    for (size_t k = 0; k < min_size(count, MOST_IDS); k++) {
        NAME(body_def) def = NAME(body_def_default)();
        assert_ok(NAME(world_get_body)(world, ids[k], &def));
        NOTE(out, def, position, gravity_scale);
    }
}

/// A step that runs out of memory ends early, so it is the one call that is not made to here.
static inline carom_status call_step(workshop *w, const arguments *a, uint32_t which, results *out)
{
    (void)which;
    w->log.fail_at = 0;
    TRY(NAME(world_step)(w->world, a->duration));
    note_world(w->world, out);
    return CAROM_OK;
}

static inline NAME(body_def) body_of(const workshop *w, const arguments *a)
{
    NAME(body_def) def = a->body;
    def.shape = a->picks[1] % 3 ? shape_of(w, a, 0) : NAME(ball)(a->shapes[0].radius);
    def.position = a->poses[0].position;
    def.rotation = a->poses[0].rotation;
    if (a->picks[2] % 12 == 0) {
        def.parent = pick_body(w, a->picks[3]);
        def.offset = a->poses[1];
    }
    if (a->picks[2] % 12 == 1)
        def.level = pick_level(w, a->picks[3]);
    if (a->picks[2] % 12 == 2 || a->picks[2] % 12 == 3)
        def.region = pick_region(w, a->picks[3]);
    return def;
}

static inline carom_status call_add(workshop *w, const arguments *a, uint32_t which, results *out)
{
    NAME(body_def) def = body_of(w, a), defs[4];
    size_t count = which == 0 ? a->count % 5 : 1;
    for (size_t k = 0; k < count; k++) {
        defs[k] = def;
        defs[k].position = a->points[a->indices[k + 2] % 4];
    }
    if (which == 0)
        TRY(NAME(world_add_bodies)(w->world, defs, count, out->ids));
    else if (which == 1 || a->picks[5] % 2)
        TRY(NAME(world_add_body)(w->world, &def, out->ids));
    else
        TRY(NAME(world_add_level)(w->world, pick_level(w, a->picks[0]), def.kind, a->poses[0],
                                  out->ids));
    for (size_t k = 0; k < count; k++)
        w->ids[w->id_count++ % MOST_IDS] = out->ids[k];
    return CAROM_OK;
}

static inline carom_status call_body(workshop *w, const arguments *a, uint32_t which, results *out)
{
    NAME(world) *world = w->world;
    NAME(body_def) def = body_of(w, a);
    carom_body ids[3], id = pick_body(w, a->picks[0]);
    size_t count = a->count % 4;
    for (size_t k = 0; k < count; k++)
        ids[k] = pick_body(w, a->picks[k]);
    // clang-format off
    switch (which) {
    case 0: return NAME(world_remove_body)(world, id);
    case 1: out->flag = NAME(world_has_body)(world, id);
            return CAROM_OK;
    case 2: return NAME(world_get_body)(world, id, &def);
    case 3: return NAME(world_set_body)(world, id, &def);
    case 4: return NAME(world_set_shape)(world, id, &def.shape);
    case 5: return NAME(world_set_rotation)(world, id, def.rotation);
    case 6: return NAME(world_get_user_data)(world, id, &def.user_data);
    case 7: return NAME(world_get_position)(world, id, out->points);
    case 8: return NAME(world_get_velocity)(world, id, out->points);
    case 9: return NAME(world_set_position)(world, id, a->points[0]);
    case 10: return NAME(world_set_velocity)(world, id, a->moves[0]);
    case 11: return NAME(world_get_positions)(world, ids, count, out->points);
    case 12: return NAME(world_get_velocities)(world, ids, count, out->points);
    case 13: return NAME(world_set_positions)(world, ids, count, a->points);
    case 14: return NAME(world_set_velocities)(world, ids, count, a->moves);
    case 15: return NAME(world_move_body)(world, id, a->points[0]);
    case 16: return NAME(world_apply_impulse)(world, id, a->moves[0]);
    case 17: return NAME(world_is_asleep)(world, id, &out->flag);
    default: return NAME(world_wake_body)(world, id);
    }
    // clang-format on
}

static inline void check_line(void *context, vec from, vec to)
{
    (void)context;
    assert_true(isfinite(dvec_taxicab(dvec_between(from, to))));
}

static inline void check_body_line(void *context, vec from, vec to, carom_body body)
{
    (void)body;
    check_line(context, from, to);
}

static inline void check_surface_line(void *context, vec from, vec to, carom_body level,
                                      uint32_t surface)
{
    (void)surface;
    check_body_line(context, from, to, level);
}

static inline carom_status call_query(workshop *w, const arguments *a, uint32_t which, results *out)
{
    const NAME(world) *world = w->world;
    carom_query_def q = carom_query_def_default();
    q.ignore = pick_body(w, a->picks[0]);
    q.sensors = a->picks[1] % 2;
    NAME(draw_def)
    draw = {sizeof draw, NULL, a->boxes[0], check_body_line, check_surface_line, check_line};
    NAME(shape) s = shape_of(w, a, 0);
    NAME(pose) p = a->poses[0];
    vec point = a->points[0];
    // clang-format off
    switch (which) {
    case 0: return NAME(world_cast_ray)(world, point, a->moves[0], &q, &out->world_hit);
    case 1: return NAME(world_cast_shape)(world, &s, p, a->moves[0], &q, &out->world_hit);
    case 2: return NAME(world_query_shape)(world, &s, p, &q, out->ids, a->capacity, &out->count);
    case 3: return NAME(world_query_point)(world, point, &q, out->ids, a->capacity, &out->count);
    case 4: return NAME(world_query_region)(world, pick_region(w, a->picks[2]), &q, out->ids,
                                            a->capacity, &out->count);
    case 5: return NAME(world_find_nearest)(world, point, a->picks[2] % 2 ? a->sizes[0] : INFINITY,
                                            &q, out->world_contacts, &out->flag);
    case 6: return NAME(world_collide_shape)(world, &s, p, &q, out->world_contacts, a->capacity,
                                             &out->count);
    default: return NAME(world_draw)(world, &draw);
    }
    // clang-format on
}

static inline carom_status call_mover(workshop *w, const arguments *a, uint32_t which, results *out)
{
    const NAME(level) *l = pick_level(w, a->picks[0]);
    NAME(shape) s = shape_of(w, a, 0);
    NAME(mover) fresh = NAME(mover_make)(s, a->points[0]), *m = &w->mover;
    NAME(mover_log) log = {sizeof log, out->touches, a->capacity, 0, out->crossings, a->count, 0};
    if (which == 0)
        TRY(NAME(mover_move_in_world)(m = &fresh, &a->mover, w->world, a->moves[0], 0, &log));
    else if (which == 1)
        TRY(NAME(mover_move_in_world)(m, &a->mover, w->world, a->moves[0], a->duration, &log));
    else if (which == 2)
        TRY(NAME(mover_move_in_level)(m, &a->mover, l, a->moves[0], &log));
    else if (which == 3)
        TRY(NAME(mover_reshape_in_level)(m, &a->mover, l, &s, &out->flag));
    else
        TRY(NAME(mover_reshape_in_world)(m, &a->mover, w->world, &s, &out->flag));
    w->mover = *m;
    note_vec(out, m->position);
    for (const NAME(mover_touch) *touch = &m->floor; touch <= &m->crusher; touch++)
        NOTE(out, *touch, fraction, velocity);
    return CAROM_OK;
}
