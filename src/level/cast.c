// Ray and ball casts: the search, then the hit's details and its safe position.
#include "level/hit.h"
#include "level/level.h"

// A safe position stands this many grains off the surface that was hit, and is trusted at once if
// no other is within the second distance, or within the caster's radius.
static const double stand_off_in_grains = 2, elbow_room_in_grains = 6;

ALWAYS_INLINE void begin_search(const level *l, search *s, search_kind kind, exact_ray path,
                                double radius, uint32_t mask, double limit)
{
    double farthest = vec_magnitude(path.start) + vec_magnitude(path.move) * limit;
    double grain =
        grain_for(l, path.start, min_double(farthest, 2 * (l->magnitude + radius)) + radius);
    s->kind = kind;
    s->path = path;
    s->radius = radius;
    s->reach = radius + 2 * elbow_room_in_grains * grain;
    s->mask = mask;
    s->time = limit;
    s->best = CAROM_NO_INDEX;
    s->met = NULL;
    s->depth_squared = 0;
    s->bystander_count = 0;
}

ALWAYS_INLINE void run_search(const level *l, search *s, search_kind kind, exact_ray path,
                              double radius, uint32_t mask, double limit)
{
    begin_search(l, s, kind, path, radius, mask, limit);
    tree_search(&l->tree, s);
}

uint32_t level_sweep_ball(const level *l, vec start, vec velocity, double radius, uint32_t mask,
                          double *time)
{
    search s;
    run_search(l, &s, SEARCH_SWEEP, (exact_ray){.start = start, .move = velocity}, radius, mask,
               *time);
    if (s.time >= *time)
        return CAROM_NO_INDEX;
    *time = s.time;
    return s.best;
}

void level_visit(const level *l, vec start, vec move, vec half, double radius, double limit,
                 surface_visitor *visit, void *context)
{
    double extent = vec_magnitude(half) + radius, pace = vec_magnitude(move);
    double beyond = 2 * (l->magnitude + extent);
    search s;
    s.visit = (visitation){half, visit, context, limit};
    limit = min_double(pace > 0 ? (beyond + vec_magnitude(start)) / pace : 0, limit);
    begin_search(l, &s, SEARCH_VISIT, (exact_ray){.start = start, .move = move}, radius, 0, limit);
    s.reach += 2 * elbow_room_in_grains * FLT_EPSILON * vec_magnitude(half);
    tree_search(&l->tree, &s);
}

ALWAYS_INLINE bool has_elbow_room(const level *l, search *s, vec place, double grain)
{
    s->room = (elbow_room){place, max_double(s->radius, elbow_room_in_grains * grain), false};
    if (UNLIKELY(s->bystander_count > MAX_BYSTANDERS)) {
        // How many were offered depends on the tree, so it must not decide the answer.
        search again = *s;
        again.kind = SEARCH_ROOM;
        tree_search(&l->tree, &again);
        return !again.room.crowded;
    }
    if (s->bystander_count == 1 && s->best != CAROM_NO_INDEX)
        return true;
    for (uint32_t k = 0; k < s->bystander_count; k++)
        note_crowding(s, s->bystanders[k]);
    return !s->room.crowded;
}

/// Whether the caster fits at `place`, with nothing between there and its start. If a face is
/// between, `way_back` is its normal; else it is zero.
static bool is_safe(const level *l, const search *cast, vec place, dvec *way_back)
{
    search s;
    *way_back = (dvec){0};
    if (cast->radius > 0) {
        run_search(l, &s, SEARCH_BALL, (exact_ray){.start = place}, cast->radius, cast->mask, 1);
        if (s.depth_squared > 0)
            return false;
    }
    // A ball's centre can still round across if the ball is tiny, or part way into a one-way
    // surface.
    run_search(l, &s, SEARCH_RAY, exact_ray_between(cast->path.start, place), 0, cast->mask, 1);
    if (s.best != CAROM_NO_INDEX)
        *way_back = face_towards(surface_front(s.met), surface_side(s.met, cast->path.start));
    return s.best == CAROM_NO_INDEX;
}

/// Going back along a path that skims a face does not get clear of it, so this steps aside.
static bool find_safe_place_near(const level *l, const search *s, dvec wanted, double grain,
                                 vec *place)
{
    for (int tries = 0; tries <= DIM; tries++) {
        dvec way_back;
        *place = narrow(wanted);
        if (is_safe(l, s, *place, &way_back))
            return true;
        if (dvec_dot(way_back, way_back) == 0)
            break;
        wanted = dvec_add_scaled(wanted, way_back, stand_off_in_grains * grain);
    }
    return false;
}

/// For a tight spot: goes back along the path in growing steps until rounding does no harm.
NEVER_INLINE static vec back_off(const level *l, const search *s, double grain)
{
    dvec start = widen(s->path.start), move = widen(s->path.move);
    double step = grain / dvec_length(move), back = s->best == CAROM_NO_INDEX ? 0 : step;
    while (back < s->time) {
        vec place;
        if (find_safe_place_near(l, s, dvec_add_scaled(start, move, s->time - back), grain, &place))
            return place;
        back = 2 * back + step;
    }
    return s->path.start;
}

/// `normal` is zero for a miss.
ALWAYS_INLINE vec find_safe_position(const level *l, search *s, dvec stop, dvec normal)
{
    double grain = grain_for(l, s->path.start, vec_magnitude(narrow(stop)) + s->radius);
    vec place = narrow(dvec_add_scaled(stop, normal, stand_off_in_grains * grain));
    return has_elbow_room(l, s, place, grain) ? place : back_off(l, s, grain);
}

ALWAYS_INLINE void describe_hit(const level *l, search *s, dvec stop, NAME(hit) * hit)
{
    const surface *f = s->met;
    bool as_ball = s->kind == SEARCH_BALL && (s->depth_squared > 0 || !is_speck(s, f));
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

static void finish_cast(const level *l, search *s, NAME(hit) * hit)
{
    dvec stop = dvec_add_scaled(widen(s->path.start), widen(s->path.move), s->time);
    *hit = (NAME(hit)){.fraction = (float)s->time, .surface = s->best};
    if (s->best != CAROM_NO_INDEX)
        describe_hit(l, s, stop, hit);
    else
        hit->safe_position = s->bystander_count == 0 || vec_magnitude(s->path.move) == 0
                                 ? narrow(stop)
                                 : find_safe_position(l, s, stop, (dvec){0});
}

void level_describe_ray(const level *l, exact_ray ray, uint32_t index, NAME(hit) * hit)
{
    surface f = level_surface(l, index);
    search s;
    begin_search(l, &s, SEARCH_RAY, ray, 0, 0, surface_cast_ray(&f, &ray));
    s.best = index;
    s.met = s.bystanders[s.bystander_count++] = &f;
    finish_cast(l, &s, hit);
}

void level_cast(const level *l, vec start, vec move, float radius, uint32_t mask, NAME(hit) * hit)
{
    search s;
    begin_cast(l, &s, start, move, radius, mask);
    tree_search(&l->tree, &s);
    finish_cast(l, &s, hit);
}

void level_cast_group(const level *l, const vec *starts, const vec *moves, const float *radii,
                      size_t count, uint32_t mask, NAME(hit) * hits)
{
    search searches[SEARCH_GROUP];
    for (size_t k = 0; k < count; k++)
        begin_cast(l, &searches[k], starts[k], moves[k], radii != NULL ? radii[k] : 0, mask);
    tree_search_group(&l->tree, searches, count);
    for (size_t k = 0; k < count; k++)
        finish_cast(l, &searches[k], &hits[k]);
}

carom_status NAME(level_cast_ball)(const level *l, vec start, vec move, float radius,
                                   const carom_filter *filter, NAME(hit) * hit)
{
    if (l == NULL || hit == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(start));
    TRY(check_vec(move));
    TRY(check_radius(radius));
    level_cast(l, start, move, radius, mask_of(filter), hit);
    return CAROM_OK;
}

carom_status NAME(level_cast_ray)(const level *l, vec start, vec move, const carom_filter *filter,
                                  NAME(hit) * hit)
{
    return NAME(level_cast_ball)(l, start, move, 0, filter, hit);
}

typedef struct {
    exact_ray ray;
    uint32_t mask;
    bool blocked;
} sight_line;

static void stop_if_hit(void *context, uint32_t index, const surface *f, double *limit)
{
    (void)index;
    sight_line *line = context;
    if (surface_faces(f, line->mask, line->ray.start) && surface_cast_ray(f, &line->ray) <= 1) {
        line->blocked = true;
        *limit = -1;
    }
}

carom_status NAME(level_cast_ray_any)(const level *l, vec start, vec move,
                                      const carom_filter *filter, bool *found)
{
    if (l == NULL || found == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_vec(start));
    TRY(check_vec(move));
    sight_line line = {{.start = start, .move = move}, mask_of(filter), false};
    level_visit(l, start, move, vec_splat(0), 0, 1, stop_if_hit, &line);
    *found = line.blocked;
    return CAROM_OK;
}
