// The public tests of one shape, and of two. The first shape is b to convex.h, and the second a.
#include "level/hit.h"
#include "shape/manifold.h"

typedef struct {
    core a, b;
    dvec origin, offset; ///< Of b, and from there to a.
    double radius_of_b, radius, tolerance;
} posed_pair;

static carom_status pose_pair(posed_pair *p, const NAME(shape) * first, NAME(pose) first_pose,
                              const NAME(shape) * second, NAME(pose) second_pose, const void *out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_posed(first, first_pose));
    TRY(check_posed(second, second_pose));
    p->b = core_of_shape(first, first_pose.rotation);
    p->a = core_of_shape(second, second_pose.rotation);
    p->origin = widen(first_pose.position);
    p->offset = dvec_between(first_pose.position, second_pose.position);
    p->radius_of_b = first->radius;
    p->radius = p->radius_of_b + second->radius;
    p->tolerance = core_tolerance(&p->a, &p->b, p->offset, p->radius);
    return CAROM_OK;
}

/// Every test asks this, so that they agree on what touches.
static separation separate(const posed_pair *p)
{
    separation s = core_separation(&p->a, &p->b, p->offset);
    if (fabs(s.distance - p->radius) <= p->tolerance)
        s.distance = p->radius;
    return s;
}

carom_status NAME(shapes_overlap)(const NAME(shape) * first, NAME(pose) first_pose,
                                  const NAME(shape) * second, NAME(pose) second_pose, bool *overlap)
{
    posed_pair p;
    TRY(pose_pair(&p, first, first_pose, second, second_pose, overlap));
    double farthest = 1.0625 * (p.a.magnitude + p.b.magnitude + p.radius);
    *overlap = dvec_length(p.offset) <= farthest && separate(&p).distance <= p.radius;
    return CAROM_OK;
}

carom_status NAME(shapes_distance)(const NAME(shape) * first, NAME(pose) first_pose,
                                   const NAME(shape) * second, NAME(pose) second_pose,
                                   NAME(gap) * gap)
{
    posed_pair p;
    TRY(pose_pair(&p, first, first_pose, second, second_pose, gap));
    separation s = separate(&p);
    double distance = s.distance - p.radius;
    dvec on_first = dvec_add(p.origin, dvec_add_scaled(s.on_b, s.normal, p.radius_of_b));
    *gap = (NAME(gap)){(float)distance, without_negative_zeros(s.normal),
                       without_negative_zeros(on_first),
                       without_negative_zeros(dvec_add_scaled(on_first, s.normal, distance))};
    return CAROM_OK;
}

carom_status NAME(shapes_collide)(const NAME(shape) * first, NAME(pose) first_pose,
                                  const NAME(shape) * second, NAME(pose) second_pose,
                                  NAME(manifold) * out)
{
    posed_pair p;
    TRY(pose_pair(&p, first, first_pose, second, second_pose, out));
    separation s = separate(&p);
    *out = (NAME(manifold)){0};
    if (s.distance <= p.radius) {
        manifold m = core_manifold(&p.a, &p.b, p.offset, &s, p.radius);
        *out = manifold_publish(&m, p.origin, p.radius_of_b, p.radius);
    }
    return CAROM_OK;
}

carom_status NAME(shapes_meet)(const NAME(shape) * first, NAME(pose) first_pose, vec first_move,
                               const NAME(shape) * second, NAME(pose) second_pose, vec second_move,
                               NAME(meeting) * meeting)
{
    posed_pair p;
    TRY(pose_pair(&p, first, first_pose, second, second_pose, meeting));
    TRY(check_vec(first_move));
    TRY(check_vec(second_move));
    dvec velocity = dvec_between(first_move, second_move);
    separation s = separate(&p);
    bool inside = s.distance < p.radius;
    arrival stop =
        inside ? (arrival){0, s.normal} : core_arrival(&p.a, &p.b, p.offset, velocity, p.radius, 1);
    *meeting = (NAME(meeting)){.fraction = 1};
    if (stop.time > 1)
        return CAROM_OK;
    dvec point = core_arrival_point(&p.a, &p.b, p.offset, velocity, stop);
    point = dvec_add(dvec_add_scaled(p.origin, widen(first_move), stop.time),
                     dvec_add_scaled(point, stop.normal, p.radius_of_b));
    *meeting = (NAME(meeting)){true, inside, (float)stop.time, without_negative_zeros(point),
                               without_negative_zeros(stop.normal)};
    return CAROM_OK;
}

carom_status NAME(shape_get_bounds)(const NAME(shape) * shape, NAME(pose) pose, bounds *box)
{
    if (box == NULL)
        return CAROM_ERROR_NULL;
    TRY(check_posed(shape, pose));
    core c = core_of_shape(shape, pose.rotation);
    *box = core_bounds_at(&c, widen(pose.position), shape->radius);
    return CAROM_OK;
}

carom_status NAME(shape_contains)(const NAME(shape) * shape, NAME(pose) pose, vec point,
                                  bool *inside)
{
    NAME(shape) speck = NAME(ball)(0);
    return NAME(shapes_overlap)(shape, pose, &speck, (NAME(pose)){.position = point}, inside);
}

carom_status NAME(shape_cast_ray)(const NAME(shape) * shape, NAME(pose) pose, vec start, vec move,
                                  NAME(meeting) * meeting)
{
    NAME(shape) speck = NAME(ball)(0);
    return NAME(shapes_meet)(shape, pose, vec_splat(0), &speck, (NAME(pose)){.position = start},
                             move, meeting);
}
