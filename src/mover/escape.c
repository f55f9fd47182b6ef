// The way out for a mover whose centre is in solid matter. No contact can show it, since the
// nearest face of one box may be buried in the next, so the mover tries each of a few straight
// ways.
#include "mover/walker.h"

// Each hop takes the mover past the parts that it overlaps. More find a way out of deeper matter.
enum { MAX_HOPS = 256 };

// The way out need only fit the mover shrunk by this much. Pushes do the rest.
static const double inset_in_girths = 0.5;

typedef struct {
    const walker *walker;
    waypoint at;
    dvec direction;
    double distance; ///< That takes the mover past all that it overlaps; 0 if there is nothing.
} hop;

// It leaves a part where it would arrive, coming back from beyond it.
// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void hop_over_part(void *context, nearby_part *near, double *limit)
{
    (void)limit;
    hop *h = context;
    const figure *f = &h->walker->figure;
    const scene_part *part = &near->part;
    core spare;
    const core *other = part_core(part, &spare);
    dvec offset = offset_from(part, h->at);
    double radius = f->hard_radius + part->radius;
    if (part_is_one_way(part) ||
        core_separation(&f->hard, other, offset).distance > radius + f->skin)
        return;
    radius += 2 * f->skin;
    double beyond = extent_along(other, h->direction) - dvec_dot(offset, h->direction) +
                    extent_along(&f->hard, h->direction) + 2 * radius;
    double back = core_sweep(&f->hard, other, dvec_add_scaled(offset, h->direction, beyond),
                             dvec_scale(h->direction, -1), radius, beyond);
    h->distance = max_double(h->distance, max_double(beyond - back, f->skin));
}

/// How far it is to open space in a direction, if that is within `range`; otherwise infinity.
static double measure_way_out(walker *w, dvec direction, double range)
{
    const scene *s = w->nearby.scene;
    waypoint start = w->now.at;
    double distance = 0, found = INFINITY;
    for (int count = 0; count < MAX_HOPS && distance <= range; count++) {
        w->now.at.position = dvec_add_scaled(start.position, direction, distance);
        hop h = {w, w->now.at, direction, 0};
        nearby_visit(&w->nearby, h.at, (dvec){0}, 0, w->figure.skin, hop_over_part, &h);
        if (h.distance == 0 && !s->buries(s, h.at.position)) {
            found = distance;
            break;
        }
        if (h.distance == 0) {
            double stride = max_double(distance, w->figure.girth);
            h.distance = stride * sweep_mover(w, dvec_scale(direction, stride), 0) + w->figure.skin;
        }
        distance += h.distance;
    }
    w->now.at = start;
    return found;
}

/// Up comes first, so that it wins a tie.
static int list_directions(const walker *w, dvec *directions)
{
    int count = 0;
    if (dvec_dot(w->up, w->up) > 0)
        directions[count++] = w->up;
    turn own = turn_of(w->figure.rotation);
    for (int k = 0; k < DIM + w->contacts.count; k++) {
        dvec axis = k < DIM ? own.axes[k] : w->contacts.items[k - DIM].normal;
        directions[count++] = axis;
        directions[count++] = dvec_scale(axis, -1);
    }
    return count;
}

static bool is_in_static_body(const walker *w)
{
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (c->part.kind == CAROM_BODY_STATIC && c->part.core != NULL &&
            c->clearance < -w->figure.hard_radius)
            return true;
    }
    return false;
}

// Only a mover that is in a level's matter may cross a surface. One that is in anything static may
// cross other bodies too, but takes any way that does not before that.
bool escape_burial(walker *w)
{
    const scene *s = w->nearby.scene;
    bool is_in_level = s->buries(s, w->now.at.position);
    bool may_tunnel = is_in_level || is_in_static_body(w);
    dvec directions[1 + 2 * (DIM + MAX_CONTACTS)];
    int count = list_directions(w, directions);
    figure_shrink(&w->figure, max_double(inset_in_girths * w->figure.girth, w->figure.skin));

    double shortest[2] = {INFINITY, INFINITY};
    dvec ways[2] = {0};
    for (int k = 0; k < count; k++) {
        double range = min_double(shortest[0], w->def->recovery_range);
        double distance = measure_way_out(w, directions[k], range);
        if (distance == INFINITY)
            continue;
        dvec way = dvec_scale(directions[k], distance);
        centre_crossings crossed = trace_centre(w, way);
        if ((is_in_level || !crossed.surface) && distance < shortest[crossed.body]) {
            shortest[crossed.body] = distance;
            ways[crossed.body] = way;
        }
    }
    int best = shortest[0] == INFINITY && may_tunnel;
    if (shortest[best] == INFINITY)
        return false;
    w->now.at.position = dvec_add(w->now.at.position, ways[best]);
    return true;
}
