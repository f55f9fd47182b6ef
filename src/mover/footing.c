// Getting a mover clear of what it overlaps, and deciding what gives when there is no room.
#include "mover/walker.h"

// A push is planned from flat planes, so one out of a deep or curved place may take a few.
enum { MAX_PUSHES = 8 };

/// Failing the usual gap, settles for none, as in a slot of just the mover's width, and then for an
/// overlap within the skin.
static bool plan_push(const walker *w, dvec *push)
{
    const figure *f = &w->figure;
    const double targets[] = {gap_in_grains * f->grain, 0, -f->skin / 2};
    for (int k = 0; k < 3 && targets[k] > w->contacts.worst_gap + f->grain; k++)
        if (find_push(w, targets[k], push))
            return true;
    return false;
}

/// Returns whether the mover ends no more than skin deep in anything.
static bool push_clear(walker *w)
{
    const figure *f = &w->figure;
    for (int attempt = 0; attempt < MAX_PUSHES; attempt++) {
        dvec push;
        if (w->contacts.worst_gap >= -nothing_in_grains * f->grain || !plan_push(w, &push))
            break;
        double length = dvec_length(push), longest = 2 * (f->girth - w->contacts.worst_gap);
        advance_mover(w, dvec_scale(push, min_double(longest / length, 1)), 0);
        feel_around(w, false);
    }
    return !is_deep(w, w->contacts.worst_gap);
}

static void note_crush(walker *w, const mover_contact *c)
{
    if (!w->now.is_crushed)
        w->now.crusher = describe_touch(w, c);
    w->now.is_crushed = true;
}

/// A dynamic body gives way by itself, and a one-way surface lets the mover through.
static bool shun(walker *w, const mover_contact *c)
{
    if (c == NULL || w->now.shunned_count == MAX_SHUNNED)
        return false;
    if (c->part.kind == CAROM_BODY_KINEMATIC && !part_is_one_way(&c->part))
        note_crush(w, c);
    w->now.shunned[w->now.shunned_count++] = c->part.body;
    return true;
}

/// The contact that is more than skin deep and deepest, perhaps of those that are not static.
static const mover_contact *find_deepest(const walker *w, bool may_be_static)
{
    const mover_contact *deepest = NULL;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if ((may_be_static || c->part.kind != CAROM_BODY_STATIC) && is_deep(w, c->gap) &&
            (deepest == NULL || c->gap < deepest->gap))
            deepest = c;
    }
    return deepest;
}

void find_footing(walker *w)
{
    dvec start = w->now.at.position;
    double range = w->def->recovery_range;
    for (feel_around(w, false);; feel_around(w, false)) {
        bool was_deep = is_deep(w, w->contacts.worst_gap);
        if (push_clear(w) &&
            (!was_deep || dvec_length(dvec_subtract(w->now.at.position, start)) <= range))
            break;
        w->now.at.position = start;
        feel_around(w, false);
        if (shun(w, find_deepest(w, false)))
            continue;
        if (is_deep(w, w->contacts.worst_gap))
            note_crush(w, find_deepest(w, true));
        break;
    }
    if (w->contacts.worst_gap < -w->figure.skin / 2)
        feel_around(w, true);
}

bool shun_pusher(walker *w)
{
    const mover_contact *pusher = NULL;
    double hardest = 0;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        double press = dvec_dot(c->normal, c->part.shift);
        if (press > 0 && part_is_one_way(&c->part))
            press = INFINITY;
        if (press > hardest) {
            hardest = press;
            pusher = c;
        }
    }
    return shun(w, pusher);
}

void round_position(walker *w, vec refuge)
{
    dvec rounded = widen(narrow(w->now.at.position));
    centre_crossings crossed = trace_centre(w, dvec_subtract(rounded, w->now.at.position));
    w->now.at.position = crossed.surface || crossed.body ? widen(refuge) : rounded;
}
