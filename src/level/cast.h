// How a ray or ball cast begins, and how it ends: with the hit's details and its safe position.
#pragma once

#include "level/hit.h"
#include "level/level.h"

// A safe position stands this many grains off the surface that was hit, and is trusted at once if
// no other is within the second distance, or within the caster's radius.
static const double stand_off_in_grains = 2, elbow_room_in_grains = 6;

ALWAYS_INLINE void begin_search(const level *l, search *s, search_kind kind, exact_ray path,
                                double radius, uint32_t mask, double limit)
{
    float length = limit == 1 ? vec_magnitude(path.move)
                              : (float)min_double(vec_magnitude(path.move) * limit, FLT_MAX);
    s->kind = kind;
    s->path = path;
    s->radius = radius;
    s->reach = reach_for(l->magnitude, path.start, length, (float)radius);
    s->least_radius = 0x1p-43f * (l->magnitude + vec_magnitude(path.start)) + FLT_MIN;
    s->mask = mask;
    s->time = limit;
    s->best = CAROM_NO_INDEX;
    s->met = NULL;
    s->depth_squared = 0;
    s->bystander_count = 0;
}

#define is_crowded NAME(is_crowded)
/// Searches again, for a surface in a finished cast's `room`.
bool is_crowded(const level *l, const search *s);

#define back_off NAME(back_off)
/// For a tight spot: goes back along the path in growing steps until rounding does no harm.
vec back_off(const level *l, const search *s, double grain);

ALWAYS_INLINE bool has_elbow_room(const level *l, search *s, vec place, double grain)
{
    s->room = (elbow_room){place, max_double(s->radius, elbow_room_in_grains * grain), false};
    // How many were offered depends on the tree, so it must not decide the answer.
    if (UNLIKELY(s->bystander_count > MAX_BYSTANDERS))
        return !is_crowded(l, s);
    if (s->bystander_count == 1 && s->best != CAROM_NO_INDEX)
        return true;
    for (uint32_t k = 0; k < s->bystander_count; k++)
        note_crowding(s, s->bystanders[k]);
    return !s->room.crowded;
}

/// `normal` is zero for a miss.
ALWAYS_INLINE vec find_safe_position(const level *l, search *s, dvec stop, dvec normal)
{
    double grain = grain_for(l, s->path.start, vec_magnitude(narrow(stop)) + s->radius);
    vec place = narrow(dvec_add_scaled(stop, normal, stand_off_in_grains * grain));
    return has_elbow_room(l, s, place, grain) ? place : back_off(l, s, grain);
}

ALWAYS_INLINE void describe_hit(const level *l, search_kind kind, search *s, dvec stop,
                                NAME(hit) * hit)
{
    const surface *f = s->met;
    bool as_ball = kind == SEARCH_BALL && (s->depth_squared > 0 || !is_speck(s, f));
    dvec front = surface_front(f), move = widen(s->path.move), normal;
    // A ray stops on the surface, but for rounding.
    dvec offset =
        as_ball ? surface_offset(f, stop)
                : dvec_scale(front, dvec_dot(front, dvec_subtract(stop, widen(f->corners[0]))));
    // A ball can cross a surface's plane beside it, and then meet its edge from the other side.
    double side = as_ball ? dvec_dot(front, offset) : surface_side(f, s->path.start);
    dvec face = face_towards(front, side);
    bool has_face = dvec_dot(face, face) > 0;
    if (as_ball)
        normal = unit_or(offset, has_face ? face : (dvec){.x = 1});
    else
        normal = side != 0 ? face : unit_or(dvec_scale(move, -1), face);

    hit->found = true;
    hit->started_inside = s->depth_squared > 0;
    hit->point = narrow(dvec_subtract(stop, offset));
    hit->normal = without_negative_zeros(normal);
    hit->face_normal = without_negative_zeros(has_face ? face : normal);
    hit->weights = surface_weights_at(f, dvec_subtract(stop, offset));
    hit->safe_position = s->time > 0 ? find_safe_position(l, s, stop, normal) : s->path.start;
    hit->tag = f->tag;
}

ALWAYS_INLINE void begin_cast(const level *l, search *s, vec start, vec move, float radius,
                              uint32_t mask)
{
    begin_search(l, s, radius > 0 ? SEARCH_BALL : SEARCH_RAY,
                 (exact_ray){.start = start, .move = move}, radius, mask, 1);
}

/// `kind` is the search's own, given apart so that it can be a constant.
ALWAYS_INLINE void finish_cast(const level *l, search_kind kind, search *s, NAME(hit) * hit)
{
    dvec stop = dvec_add_scaled(widen(s->path.start), widen(s->path.move), s->time);
    *hit = (NAME(hit)){.fraction = (float)s->time, .surface = s->best};
    if (s->best != CAROM_NO_INDEX)
        describe_hit(l, kind, s, stop, hit);
    else
        hit->safe_position = s->bystander_count == 0 || vec_magnitude(s->path.move) == 0
                                 ? narrow(stop)
                                 : find_safe_position(l, s, stop, (dvec){0});
}
