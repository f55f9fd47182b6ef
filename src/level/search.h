// One query's progress through a level. The dimension's tree offers it each surface that may
// matter.
#pragma once

#include "surface.h"

typedef enum {
    SEARCH_RAY,
    SEARCH_BALL,  ///< As the public cast, which reports a start inside a surface.
    SEARCH_SWEEP, ///< As `level_sweep_ball`.
    SEARCH_ROOM,  ///< Goes over a finished cast again, for surfaces that crowd its `room`.
    SEARCH_VISIT, ///< As `level_visit`.
} search_kind;

typedef void surface_visitor(void *context, uint32_t index, const surface *f, double *limit);

typedef struct {
    vec half;
    vec axis; ///< If the caster is a capsule within that box, from its centre to one end; or zero.
    surface_visitor *call;
    void *context;
    double limit; ///< As the visitor sees it. The search's own ends where the level does.
} visitation;

enum { MAX_BYSTANDERS = 16 };

/// A ball that no surface may enter but the one that was hit.
typedef struct {
    vec centre;
    double radius;
    bool crowded;
} elbow_room;

typedef struct {
    search_kind kind;
    exact_ray path;
    double radius;
    float reach; ///< As `reach_for` gives it: surfaces this near to the path must be offered.
    float least_radius; ///< No ball as large as this is a speck at any surface.
    uint32_t mask;

    uint32_t best;        ///< CAROM_NO_INDEX until there is one.
    double time;          ///< Of the best hit so far, and at first the limit.
    const surface *met;   ///< That surface, or null.
    double depth_squared; ///< How far the deepest start inside falls short of the squared radius.

    /// Everything offered, which is what a safe position must keep clear of. The count goes on
    /// rising when the list is full.
    const surface *bystanders[MAX_BYSTANDERS];
    uint32_t bystander_count;
    surface copy_of_met; ///< Where a tree that makes its surfaces on demand keeps `met`.
    elbow_room room;
    visitation visit;
} search;

/// How near to a path a tree must look, for a caster of this radius in a level of this magnitude.
/// It leaves room for a safe position, which takes 12 of the level's grains, and for a float
/// kernel's rounding: 2 epsilons of the start, and 16 of the caster and of the way gone.
ALWAYS_INLINE float reach_for(float magnitude, vec start, float length, float radius)
{
    float away = vec_magnitude(start), travel = min_float(length, away + (magnitude + radius));
    float least = (1 + 0x1p-16f) * radius + (0x1p-40f * magnitude + 16 * FLT_MIN);
    return (least + 16 * FLT_EPSILON * away) + 40 * FLT_EPSILON * travel;
}

ALWAYS_INLINE bounds surface_bounds(const surface *f)
{
    bounds box = {f->corners[0], f->corners[0]};
    FOR_EACH_AXIS (k)
        box = bounds_union(box, (bounds){f->corners[k], f->corners[k]});
    return box;
}

static inline void surface_enable(surface *f, bool enabled)
{
    f->flags = enabled ? f->flags & ~CAROM_SURFACE_DISABLED : f->flags | CAROM_SURFACE_DISABLED;
}

/// How far along the path the tree must still look. A fraction is good to about six digits.
ALWAYS_INLINE double search_limit(const search *s) { return s->time * (1 + 0x1p-16); }

ALWAYS_INLINE bool note_start_inside(search *s, const surface *f, uint32_t index)
{
    if (!surface_may_be_within(f, widen(s->path.start), s->radius))
        return s->depth_squared > 0;
    dvec offset = surface_offset(f, widen(s->path.start));
    double radius_squared = s->radius * s->radius,
           depth = radius_squared - dvec_dot(offset, offset);
    if (depth <= touching_tolerance * radius_squared || (f->flags & CAROM_SURFACE_ONE_WAY))
        return s->depth_squared > 0;
    if (depth > s->depth_squared || (depth == s->depth_squared && index < s->best)) {
        s->depth_squared = depth;
        s->best = index;
        s->met = f;
        s->time = 0;
    }
    return true;
}

/// A ball too small for double to tell from a point, at this surface's scale, is cast as a ray.
ALWAYS_INLINE bool is_speck(const search *s, const surface *f)
{
    if (!UNLIKELY(s->radius < s->least_radius))
        return false;
    float scale = vec_magnitude(s->path.start);
    FOR_EACH_AXIS (k)
        scale = max_float(scale, vec_magnitude(f->corners[k]));
    return s->radius < 0x1p-44 * scale;
}

ALWAYS_INLINE void note_crowding(search *s, const surface *f)
{
    if (!(surface_may_be_within(f, widen(s->room.centre), s->room.radius) & (f != s->met)))
        return;
    dvec offset = surface_offset(f, widen(s->room.centre));
    s->room.crowded |= dvec_dot(offset, offset) < s->room.radius * s->room.radius;
}

/// The time at which a surface that faces the path stops it, or infinity.
ALWAYS_INLINE double time_of_hit(search_kind kind, const search *s, const surface *f)
{
    if (kind == SEARCH_RAY || (kind == SEARCH_BALL && is_speck(s, f)))
        return surface_cast_ray(f, &s->path);
    if (!surface_blocks(f, s->mask, s->path.start, s->path.move))
        return INFINITY;
    return surface_sweep_ball(f, widen(s->path.start), widen(s->path.move), s->radius);
}

ALWAYS_INLINE void offer_to_visitor(search *s, uint32_t index, const surface *f)
{
    if ((f->flags & CAROM_SURFACE_DISABLED) || s->time < 0)
        return;
    s->visit.call(s->visit.context, index, f, &s->visit.limit);
    s->time = min_double(s->visit.limit, s->time);
}

/// `kind` is the search's own, given apart so that it can be a constant.
/// `near_start` may be false if the surface is known to be out of reach of the path's start.
ALWAYS_INLINE void search_offer_as(search_kind kind, search *s, uint32_t index, const surface *f,
                                   bool near_start)
{
    if (UNLIKELY(kind >= SEARCH_ROOM)) {
        if (kind == SEARCH_VISIT)
            offer_to_visitor(s, index, f);
        else if (surface_faces(f, s->mask, s->path.start))
            note_crowding(s, f);
        return;
    }
    if (!surface_faces(f, s->mask, s->path.start))
        return;
    s->bystanders[s->bystander_count++ % MAX_BYSTANDERS] = f;
    if (kind == SEARCH_BALL && (near_start ? note_start_inside(s, f, index) : s->depth_squared > 0))
        return;
    double time = time_of_hit(kind, s, f);
    bool is_better = time < s->time;
    if (UNLIKELY(time == s->time))
        is_better = index < s->best;
    // Whether it is better cannot be foreseen, so this takes no branch.
    const surface *choices[] = {s->met, f};
    s->met = choices[is_better];
    s->best ^= (s->best ^ index) & (0u - is_better);
    s->time = min_double(time, s->time);
}

ALWAYS_INLINE void search_offer(search *s, uint32_t index, const surface *f, bool near_start)
{
    search_offer_as(s->kind, s, index, f, near_start);
}

/// The public cast of a ray or a ball, once its arguments are checked.
typedef void cast_kernel(const NAME(level) * l, vec start, vec move, float radius, uint32_t mask,
                         NAME(hit) * hit);

#define cast_by_search NAME(cast_by_search)
/// Serves any tree that has no kernel of its own for casts.
cast_kernel cast_by_search;

/// Public casts, once their arguments are checked.
typedef struct {
    const NAME(level) * level;
    const vec *starts, *moves;
    const float *radii; ///< Null for rays.
    size_t count;
    uint32_t mask;
    NAME(hit) * hits;
} cast_list;

ALWAYS_INLINE float radius_in(const cast_list *b, size_t k)
{
    return b->radii != NULL ? b->radii[k] : 0;
}

typedef void batch_kernel(const cast_list *b, size_t first, size_t end);

#define cast_in_turn NAME(cast_in_turn)
/// Serves any tree in which casts gain nothing by going together.
batch_kernel cast_in_turn;

typedef struct {
    size_t count;    ///< Of surfaces found, which may be more than were written.
    float clearance; ///< No surface is nearer to the centre than this.
} survey;

/// A search for the surface nearest to a point.
typedef struct {
    vec centre;
    uint32_t mask;
    double distance_squared; ///< To the best so far, and at first the limit.
    float range;             ///< A little over that distance.
    uint32_t best;           ///< CAROM_NO_INDEX until there is one.
} nearest_search;

static inline void nearest_offer(nearest_search *s, uint32_t index, const surface *f)
{
    if (!surface_faces(f, s->mask, s->centre))
        return;
    dvec offset = surface_offset(f, widen(s->centre));
    double square = dvec_dot(offset, offset);
    if (square < s->distance_squared || (square == s->distance_squared && index < s->best)) {
        s->distance_squared = square;
        s->range = next_float((float)sqrt(square));
        s->best = index;
    }
}
