// Casts of a ray or a shape through a whole world.
#include "level/hit.h"
#include "world/scan.h"
#include "world/shape_pairs.h"

// A safe position stands this many grains off what was hit, and is trusted at once if nothing else
// is within the second distance.
static const double stand_off_in_grains = 2, elbow_room_in_grains = 6;

// A depth under this part of the coordinates is double's rounding, and counts as touching. A ray is
// this thick to a body, so that it cannot pass along the seam between two.
static const double hair = 0x1p-44;

typedef struct {
    const world *world;
    const carom_query_def *query;
    core core;
    double radius, extent;
    vec start;
    dvec move;

    bool found;
    double fraction, depth;
    world_part part;
    surface surface; ///< What `part` points to.
} cast;

static bool is_ray(const cast *c) { return c->extent == 0; }

static dvec offset_at(const cast *c, const world_part *part, double fraction)
{
    return dvec_add_scaled(dvec_subtract(widen(c->start), part->owner.origin), c->move, fraction);
}

static bool faces_caster(const cast *c, const world_part *part, dvec offset)
{
    return part->surface == NULL ||
           surface_faces(part->surface, UINT32_MAX,
                         narrow(dvec_add(offset, core_inner_point(&c->core))));
}

static double gap_to(const cast *c, const world_part *part, dvec offset)
{
    core other = core_of_world_part(part);
    return core_separation(&c->core, &other, offset).distance - c->radius -
           radius_of(c->world, part->owner.body);
}

static double rounding_at(const cast *c, const world_part *part, dvec offset)
{
    double scale = dvec_length(offset) + c->extent;
    for (int k = 0; k < DIM && part->surface != NULL; k++)
        scale = max_double(scale, vec_magnitude(part->surface->corners[k]));
    return hair * (scale + (part->surface == NULL ? part->owner.body->extent : 0));
}

static double depth_at_start(const cast *c, const world_part *part, dvec offset)
{
    if (part->surface != NULL && (is_ray(c) || (part->surface->flags & CAROM_SURFACE_ONE_WAY) ||
                                  !surface_may_be_within(part->surface, offset, c->extent)))
        return 0;
    if (part->surface == NULL && dvec_length(offset) > c->extent + part->owner.body->extent)
        return 0;
    double depth = -gap_to(c, part, offset);
    return depth > rounding_at(c, part, offset) ? depth : 0;
}

static double time_of_part(const cast *c, const world_part *part, dvec offset)
{
    if (part->surface != NULL && is_ray(c)) {
        vec move = narrow(c->move);
        exact_ray ray = {narrow(offset), move, narrow(dvec_subtract(c->move, widen(move)))};
        return surface_cast_ray(part->surface, &ray);
    }
    if (part->surface != NULL &&
        !surface_blocks(part->surface, UINT32_MAX,
                        narrow(dvec_add(offset, core_inner_point(&c->core))), narrow(c->move)))
        return INFINITY;
    core other = core_of_world_part(part);
    double radius = c->radius + radius_of(c->world, part->owner.body);
    if (is_ray(c))
        radius += 1024 * rounding_at(c, part, offset);
    return core_sweep(&c->core, &other, offset, c->move, radius, c->fraction * (1 + hair) + hair);
}

static void try_part(void *context, const world_part *part, double *limit)
{
    cast *c = context;
    dvec offset = offset_at(c, part, 0);
    if (!faces_caster(c, part, offset))
        return;
    double depth = depth_at_start(c, part, offset);
    double fraction = depth > 0 ? 0 : time_of_part(c, part, offset);
    bool ties = fraction == c->fraction && depth == c->depth;
    if (ties ? c->found && part_key(part) >= part_key(&c->part)
             : fraction > c->fraction || depth < c->depth)
        return;
    c->found = true;
    *limit = c->fraction = fraction;
    c->depth = depth;
    c->part = *part;
    if (part->surface != NULL) {
        c->surface = *part->surface;
        c->part.surface = &c->surface;
    }
}

static void run_cast(cast *c)
{
    c->found = false;
    c->fraction = 1;
    c->depth = 0;
    scan_world(c->world, c->query, widen(c->start), c->move, c->extent, 1, try_part, c);
}

typedef struct {
    const cast *cast;
    vec place;
    double room;
    bool is_crowded;
} elbow_check;

static void check_elbow(void *context, const world_part *part, double *limit)
{
    elbow_check *e = context;
    const cast *c = e->cast;
    if (c->found && part_key(part) == part_key(&c->part))
        return;
    if (faces_caster(c, part, offset_at(c, part, 0)) &&
        gap_to(c, part, dvec_subtract(widen(e->place), part->owner.origin)) < e->room) {
        e->is_crowded = true;
        *limit = -1;
    }
}

/// Whether the caster can get to `place` in a straight line.
static bool is_safe(const cast *c, vec place)
{
    cast again = *c;
    again.move = dvec_between(c->start, place);
    run_cast(&again);
    return !again.found || (again.fraction == 1 && !is_ray(c));
}

/// `normal` is zero for a miss. In a tight spot, goes back along the path in growing steps until
/// rounding does no harm.
static vec find_safe_position(const cast *c, dvec normal)
{
    dvec stop = dvec_add_scaled(widen(c->start), c->move, c->fraction);
    double grain = grain_at(narrow(stop), (float)c->extent) + hair * vec_magnitude(c->start);
    if (c->found)
        grain += FLT_EPSILON * dvec_length(c->part.owner.origin);
    elbow_check elbow = {c, narrow(dvec_add_scaled(stop, normal, stand_off_in_grains * grain)),
                         elbow_room_in_grains * grain, false};
    scan_world(c->world, c->query, widen(elbow.place), (dvec){0}, c->extent + elbow.room, 1,
               check_elbow, &elbow);
    if (!elbow.is_crowded || is_safe(c, elbow.place))
        return elbow.place;
    double step = grain / dvec_length(c->move), back = step;
    while (back < c->fraction) {
        vec place = narrow(dvec_add_scaled(widen(c->start), c->move, c->fraction - back));
        if (is_safe(c, place))
            return place;
        back = 2 * back + step;
    }
    return c->start;
}

static void describe_hit(const cast *c, NAME(world_hit) * hit)
{
    const world_part *part = &c->part;
    core other = core_of_world_part(part);
    double other_radius = radius_of(c->world, part->owner.body);

    // Sharp cores that touch have no one normal. A moment before, they have the one that stops
    // them.
    dvec offset = offset_at(c, part, c->fraction), earlier = offset;
    if (c->depth == 0 && c->radius + other_radius == 0)
        earlier = dvec_add_scaled(offset, unit_or(c->move, c->move),
                                  -0x1p16 * rounding_at(c, part, offset));
    dvec normal = core_separation(&c->core, &other, earlier).normal, face = normal;
    if (part->surface != NULL && dvec_length(surface_front(part->surface)) > 0) {
        dvec front = surface_front(part->surface);
        double side = is_ray(c) ? surface_side(part->surface, narrow(offset_at(c, part, 0)))
                                : dvec_dot(front, normal);
        face = face_towards(front, side);
        normal = !is_ray(c) ? normal : side != 0 ? face : unit_or(dvec_scale(c->move, -1), face);
    }
    dvec point = is_ray(c) && c->depth == 0
                     ? offset
                     : middle_of_touch(&c->core, &other, earlier, other_radius);
    *hit = (NAME(world_hit)){.found = true,
                             .started_inside = c->depth > 0,
                             .fraction = (float)c->fraction,
                             .point = narrow(dvec_add(part->owner.origin, point)),
                             .normal = without_negative_zeros(normal),
                             .face_normal = without_negative_zeros(face),
                             .safe_position =
                                 c->fraction > 0 ? find_safe_position(c, normal) : c->start,
                             .body = part->owner.body->id,
                             .user_data = user_data_of(c->world, part->owner.body->id),
                             .surface = part->index,
                             .tag = part->surface != NULL ? part->surface->tag : 0};
}

carom_status NAME(world_cast_shape)(const world *w, const NAME(shape) * shape, NAME(pose) start,
                                    vec move, const carom_query_def *given, NAME(world_hit) * hit)
{
    carom_query_def query;
    TRY(read_query(w, given, &query));
    if (hit == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_posed(shape, start));
    TRY(check_vec(move));
    cast c = {.world = w,
              .query = &query,
              .core = core_of_shape(shape, start.rotation),
              .radius = shape->radius,
              .start = start.position,
              .move = widen(move)};
    c.extent = core_reach(&c.core) + c.radius;
    run_cast(&c);
    if (c.found)
        describe_hit(&c, hit);
    else
        *hit = (NAME(world_hit)){
            .fraction = 1,
            .safe_position = vec_magnitude(move) > 0 ? find_safe_position(&c, (dvec){0}) : c.start,
            .surface = CAROM_NO_INDEX};
    return CAROM_OK;
}

carom_status NAME(world_cast_ray)(const world *w, vec start, vec move, const carom_query_def *query,
                                  NAME(world_hit) * hit)
{
    NAME(shape) point = NAME(ball)(0);
    return NAME(world_cast_shape)(w, &point, (NAME(pose)){.position = start}, move, query, hit);
}
