// Ray and ball casts, and what is seldom needed to finish one.
#include "level/cast.h"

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

void level_visit_with(const level *l, vec start, vec move, double radius, const visitation *v)
{
    double extent = vec_magnitude(v->half) + radius, pace = vec_magnitude(move);
    double beyond = 2 * (l->magnitude + extent);
    search s;
    s.visit = *v;
    double limit = min_double(pace > 0 ? (beyond + vec_magnitude(start)) / pace : 0, v->limit);
    begin_search(l, &s, SEARCH_VISIT, (exact_ray){.start = start, .move = move}, radius, 0, limit);
    s.reach += 0x1p-16f * vec_magnitude(v->half);
    tree_search(&l->tree, &s);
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

bool is_crowded(const level *l, const search *s)
{
    search again = *s;
    again.kind = SEARCH_ROOM;
    tree_search(&l->tree, &again);
    return again.room.crowded;
}

vec back_off(const level *l, const search *s, double grain)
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

static void finish_any_cast(const level *l, search *s, NAME(hit) * hit)
{
    finish_cast(l, s->kind, s, hit);
}

void level_describe_ray(const level *l, exact_ray ray, uint32_t index, NAME(hit) * hit)
{
    surface f = level_surface(l, index);
    search s;
    begin_search(l, &s, SEARCH_RAY, ray, 0, 0, surface_cast_ray(&f, &ray));
    s.best = index;
    s.met = s.bystanders[s.bystander_count++] = &f;
    finish_any_cast(l, &s, hit);
}

void cast_by_search(const level *l, vec start, vec move, float radius, uint32_t mask,
                    NAME(hit) * hit)
{
    search s;
    begin_cast(l, &s, start, move, radius, mask);
    tree_search(&l->tree, &s);
    finish_any_cast(l, &s, hit);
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
