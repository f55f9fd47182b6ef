// A mover's move: straight legs, each steered by what the mover touches and swept until it touches
// something new. Every leg is steered from the caller's own wish, so the mover never turns back,
// and in a corner it comes to rest.
#include "level/hit.h"
#include "mover/walker.h"

typedef NAME(mover) mover;
typedef NAME(mover_log) mover_log;

// On the ground a long move is cut into at most this many legs, so that it follows hills.
enum { MAX_STRIDES = 16 };

// Rounding may leave an overlap, and the push that mends it must be rounded in turn.
enum { MAX_ROUNDINGS = 3 };

// A box can spend all its legs rattling between two edges, of which it feels one at a time.
static const double rattle_in_skins = 16;

static void begin(walker *w, const scene *s, const mover_def *def, const mover *m, vec move)
{
    w->def = def;
    w->up = unit_or(widen(def->up), (dvec){0});
    w->wish = widen(move);
    if (dvec_length(lateral_part(w, w->wish)) < 4 * FLT_EPSILON * dvec_length(w->wish))
        w->wish = dvec_scale(w->up, rise_of(w, w->wish)); // The rest is its rounding.
    w->carry = (dvec){0};
    w->drops = m->drops;
    w->hugs_ground = w->has_stepped = w->has_snapped = w->contacts.is_passing = false;
    double least_rise = same_direction * dvec_length(w->wish);
    w->is_leaping = rise_of(w, w->wish) > least_rise &&
                    (!m->floor.found || dvec_dot(w->wish, widen(m->floor.normal)) > least_rise);
    w->now = (progress){.at.position = widen(m->position), .crusher = describe_touch(w, NULL)};
    w->log = NULL;
    w->logged_count = 0;
    figure_init(&w->figure, &m->shape, def->rotation, s->magnitude + vec_magnitude(move));
    figure_fit(&w->figure, w->now.at.position);
    nearby_init(&w->nearby, s, &w->figure, w->now.at.position, w->wish);
}

/// Returns whether the mover had to be moved by more than its skin.
static bool recover(walker *w, bool was_crushed)
{
    const scene *s = w->nearby.scene;
    dvec start = w->now.at.position;
    feel_around(w, false);
    bool is_in_level = s->buries(s, start);
    if (!is_in_level && w->contacts.worst_gap >= 0)
        return false;

    // What has crushed the mover passes through it, and does not throw it out on the far side.
    if ((is_in_level || (w->contacts.is_buried && !was_crushed)) && !escape_burial(w))
        w->now.is_crushed = is_in_level;
    find_footing(w);
    return is_deep(w, -dvec_length(dvec_subtract(w->now.at.position, start)) / 2);
}

static void take_stock_of_ground(walker *w)
{
    const mover_contact *ground = find_ground(w);
    if (ground == NULL)
        return;
    w->carry = ground->part.shift;
    w->hugs_ground = w->def->snap_distance > 0 && !w->drops &&
                     rise_of(w, w->wish) <= same_direction * dvec_length(w->wish);
}

/// How much time the next leg may take.
static double choose_span(const walker *w)
{
    double left = 1 - w->now.at.time;
    if (!w->def->limit_slope || find_ground(w) == NULL)
        return left;
    double pace = dvec_length(lateral_part(w, w->wish));
    return pace * left <= w->figure.girth
               ? left
               : min_double(max_double(w->figure.girth / pace, 1.0 / MAX_STRIDES), left);
}

static void take_leg(walker *w, vec start)
{
    double span = choose_span(w);
    dvec move;
    if (!steer(w, dvec_scale(dvec_add(w->wish, w->carry), span), span, &move)) {
        if (!shun_pusher(w))
            w->now.at.time = 1;
        find_footing(w);
    } else if (climb_stair(w, move, span)) {
        w->has_stepped = true;
    } else {
        advance_mover(w, move, span);
        if (w->now.at.time == 1) // This usually saves feeling around again.
            round_position(w, start);
        find_footing(w);
        mark_trail(w);
    }
}

static bool is_rounded(const walker *w)
{
    dvec error = dvec_subtract(widen(narrow(w->now.at.position)), w->now.at.position);
    return dvec_dot(error, error) == 0;
}

/// Undoes a move that has got no farther than this, and so would only be a jitter.
static void undo_shuffle(walker *w, vec start, double skins)
{
    if (dvec_length(dvec_subtract(w->now.at.position, widen(start))) < skins * w->figure.skin) {
        w->now.at.position = widen(start);
        find_footing(w);
    }
}

static void come_to_rest(walker *w, vec start)
{
    if (w->has_snapped) // It may have undone a slide up a wall, but for rounding.
        undo_shuffle(w, start, 1);
    for (int attempt = 1; !is_rounded(w); attempt++) {
        round_position(w, start);
        if (attempt < MAX_ROUNDINGS)
            find_footing(w);
        else
            feel_around(w, false);
    }
}

static void walk(walker *w, vec start)
{
    take_stock_of_ground(w);
    mark_trail(w);
    log_touches(w);
    for (int legs = 0; legs < MAX_LEGS && w->now.at.time < 1; legs++) {
        take_leg(w, start);
        snap_to_ground(w);
        log_touches(w);
    }
    if (w->now.at.time < 1) {
        w->now.at.time = 1;
        find_footing(w);
        undo_shuffle(w, start, rattle_in_skins);
    }
    come_to_rest(w, start);
    mark_trail(w);
    log_touches(w);
}

static carom_status check_mover_shape(const NAME(shape) * shape)
{
    return shape->kind == CAROM_SHAPE_HULL ? CAROM_ERROR_BAD_SETTING : check_shape(shape);
}

/// Makes whole copies of a caller's mover and def, which may come from an older, shorter header.
static carom_status read_mover(const mover *own, const mover_def *given, mover *m, mover_def *def)
{
    if (own == NULL)
        return CAROM_ERROR_NULL;
    *m = NAME(mover_make)(NAME(ball)(0), vec_splat(0));
    TRY(read_def(m, sizeof *m, own));
    *def = NAME(mover_def_default)();
    TRY(read_def(def, sizeof *def, given));
    TRY(check_vec(def->up));
    TRY(check_rotation(def->rotation));
    const float numbers[] = {def->floor_cosine, def->step_height, def->snap_distance,
                             def->recovery_range};
    for (size_t k = 0; k < sizeof numbers / sizeof *numbers; k++) {
        TRY(check_magnitude(numbers[k]));
        if (numbers[k] < 0)
            return CAROM_ERROR_BAD_SETTING;
    }
    if (def->floor_cosine == 0 || def->floor_cosine > 1)
        return CAROM_ERROR_BAD_SETTING;
    TRY(check_mover_shape(&m->shape));
    return check_vec(m->position);
}

/// Copies back as much of a struct that begins with its size as the caller has room for.
static void write_back(void *own, const void *whole)
{
    uint32_t size;
    memcpy(&size, own, sizeof size);
    memcpy((char *)own + sizeof size, (const char *)whole + sizeof size, size - sizeof size);
}

static carom_status move_in_scene(mover *own, mover *m, const mover_def *def, const scene *s,
                                  vec move, mover_log *own_log)
{
    TRY(check_vec(move));
    mover_log log = NAME(mover_log_default)();
    TRY(read_def(&log, sizeof log, own_log));
    if ((log.touches == NULL && log.touch_capacity > 0) ||
        (log.crossings == NULL && log.crossing_capacity > 0))
        return CAROM_ERROR_NULL;
    walker w;
    begin(&w, s, def, m, move);
    w.log = log.touches != NULL ? &log : NULL;
    bool recovered = recover(&w, m->crushed);
    walk(&w, m->position);

    vec end = without_negative_zeros(w.now.at.position);
    TRY(check_vec(end));
    m->position = end;
    m->drops = w.contacts.is_leaving;
    m->stepped = w.has_stepped;
    m->recovered = recovered;
    m->crushed = w.now.is_crushed;
    m->crusher = w.now.crusher;
    report_sides(&w, m);
    write_back(own, m);
    if (own_log == NULL)
        return CAROM_OK;
    log.touch_count = (size_t)w.logged_count;
    log.crossing_count = 0;
    if (log.crossings != NULL && s->world != NULL)
        log_crossings(&w, &log);
    write_back(own_log, &log);
    return CAROM_OK;
}

carom_status NAME(mover_move_in_level)(mover *own, const mover_def *given, const level *l, vec move,
                                       mover_log *log)
{
    mover m;
    mover_def def;
    TRY(l != NULL ? read_mover(own, given, &m, &def) : CAROM_ERROR_NULL);
    scene s = scene_of_level(l, &def);
    return move_in_scene(own, &m, &def, &s, move, log);
}

carom_status NAME(mover_move_in_world)(mover *own, const mover_def *given, const NAME(world) * w,
                                       vec move, float duration, mover_log *log)
{
    mover m;
    mover_def def;
    TRY(w != NULL ? read_mover(own, given, &m, &def) : CAROM_ERROR_NULL);
    if (!isfinite(duration))
        return CAROM_ERROR_NOT_FINITE;
    if (duration != 0 && (duration < CAROM_MIN_DURATION || duration > CAROM_MAX_DURATION))
        return CAROM_ERROR_BAD_DURATION;
    scene s = scene_of_world(w, &def, duration);
    return move_in_scene(own, &m, &def, &s, move, log);
}

/// How much farther `after` reaches than `before`, from the same feet: to each of its sides, and
/// towards the floor and the wall that the mover touches.
static double growth_of(const figure *before, const walker *w, const mover *m, double lift)
{
    turn own = turn_of(w->figure.rotation);
    dvec ways[DIM + 2] = {widen(m->floor.normal), widen(m->wall.normal)};
    FOR_EACH_AXIS (k)
        ways[2 + k] = lateral_part(w, own.axes[k]);
    double greatest = 0;
    for (int k = 0; k < DIM + 2; k++) {
        if (dvec_dot(ways[k], ways[k]) < 0.25)
            continue;
        dvec way = unit_or(ways[k], ways[k]);
        double growth = figure_extent(&w->figure, way) - figure_extent(before, way);
        greatest = max_double(growth - lift * rise_of(w, way), greatest);
    }
    return greatest;
}

static carom_status reshape_in_scene(mover *own, const mover *m, const mover_def *def,
                                     const scene *s, const NAME(shape) * shape, bool *fits)
{
    if (shape == NULL || fits == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_mover_shape(shape));
    mover changed = *m;
    changed.shape = *shape;
    walker w;
    begin(&w, s, def, &changed, vec_splat(0));
    figure before;
    figure_init(&before, &m->shape, def->rotation, s->magnitude);
    figure_fit(&before, w.now.at.position);

    bool has_up = dvec_dot(w.up, w.up) > 0;
    double lift = has_up ? figure_extent(&w.figure, w.up) - figure_extent(&before, w.up) : 0;
    double nudge = 2 * growth_of(&before, &w, m, lift) + 2 * shallow_in_skins * w.figure.skin;
    centre_crossings crossed = trace_centre(&w, dvec_scale(w.up, lift));
    dvec place = w.now.at.position = dvec_add_scaled(w.now.at.position, w.up, lift);
    find_footing(&w);
    come_to_rest(&w, narrow(place));
    changed.position = without_negative_zeros(w.now.at.position);
    TRY(check_vec(changed.position));
    *fits = !crossed.surface && !crossed.body && !w.now.is_crushed && w.now.shunned_count == 0 &&
            dvec_length(dvec_subtract(w.now.at.position, place)) <= nudge;
    if (*fits) {
        report_sides(&w, &changed);
        write_back(own, &changed);
    }
    return CAROM_OK;
}

carom_status NAME(mover_reshape_in_level)(mover *own, const mover_def *given, const level *l,
                                          const NAME(shape) * shape, bool *fits)
{
    mover m;
    mover_def def;
    TRY(l != NULL ? read_mover(own, given, &m, &def) : CAROM_ERROR_NULL);
    scene s = scene_of_level(l, &def);
    return reshape_in_scene(own, &m, &def, &s, shape, fits);
}

carom_status NAME(mover_reshape_in_world)(mover *own, const mover_def *given, const NAME(world) * w,
                                          const NAME(shape) * shape, bool *fits)
{
    mover m;
    mover_def def;
    TRY(w != NULL ? read_mover(own, given, &m, &def) : CAROM_ERROR_NULL);
    scene s = scene_of_world(w, &def, 0);
    return reshape_in_scene(own, &m, &def, &s, shape, fits);
}
