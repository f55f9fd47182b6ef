// A mover's contacts, as its caller sees them.
#include "level/hit.h"
#include "mover/walker.h"

NAME(mover_touch) describe_touch(const walker *w, const mover_contact *c)
{
    NAME(mover_touch) touch;
    memset(&touch, 0, sizeof touch);
    touch.surface = CAROM_NO_INDEX;
    if (c == NULL)
        return touch;
    touch.found = true;
    touch.fraction = to_float(w->now.at.time);
    touch.point = without_negative_zeros(c->point);
    touch.normal = without_negative_zeros(c->tread);
    touch.velocity = c->part.velocity;
    touch.body = c->part.body;
    touch.surface = c->part.index;
    touch.tag = c->part.surface.tag;
    return touch;
}

static bool is_logged(const walker *w, const scene_part *part)
{
    for (int k = 0; k < w->logged_count; k++)
        if (w->logged[k].body == part->body && w->logged[k].surface == part->index)
            return true;
    return false;
}

void log_touches(walker *w)
{
    for (int k = 0; w->log != NULL && k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (w->logged_count == MAX_LOGGED_TOUCHES || is_logged(w, &c->part))
            continue;
        if ((size_t)w->logged_count < w->log->touch_capacity)
            w->log->touches[w->logged_count] = describe_touch(w, c);
        w->logged[w->logged_count].body = c->part.body;
        w->logged[w->logged_count++].surface = c->part.index;
    }
}

/// Of two contacts, of which `held` may be null, the one that stands more squarely across `way`.
static const mover_contact *squarer(const mover_contact *held, const mover_contact *c, dvec way)
{
    if (held == NULL)
        return c;
    double difference = dvec_dot(dvec_subtract(c->normal, held->normal), way);
    bool is_tie = fabs(difference) <= same_direction * dvec_length(way);
    return (is_tie ? part_precedes(&c->part, &held->part) : difference < 0) ? c : held;
}

/// Whether a leap merely happens to end level with a floor, such as a ledge that it rises through.
static bool is_rising_past(const walker *w, const mover_contact *ground)
{
    if (!w->is_leaping)
        return false;
    dvec gone = dvec_subtract(w->now.at.position, w->trail[0].position);
    double least = dvec_dot(ground->part.shift, ground->normal) + 2 * w->figure.skin;
    return dvec_dot(gone, ground->normal) > least &&
           dvec_dot(dvec_add(w->wish, w->carry), ground->normal) > least;
}

void report_sides(const walker *w, NAME(mover) * mover)
{
    const mover_contact *ground = find_ground(w), *wall = NULL, *ceiling = NULL;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (c->side == SIDE_CEILING)
            ceiling = squarer(ceiling, c, w->up);
        else if (c->side != SIDE_FLOOR && c != ground)
            wall = squarer(wall, c, w->wish);
    }
    mover->floor = describe_touch(w, ground != NULL && is_rising_past(w, ground) ? NULL : ground);
    mover->wall = describe_touch(w, wall);
    mover->ceiling = describe_touch(w, ceiling);
    if (wall != NULL)
        mover->wall.normal = without_negative_zeros(wall->normal);
    if (ground == NULL && wall != NULL && is_cradled(w)) {
        mover->floor = mover->wall;
        mover->floor.normal = without_negative_zeros(w->up);
    }
}
