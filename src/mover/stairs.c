// Stepping up and snapping down. Each is tried, and undone unless it ends on the ground.
#include "mover/walker.h"

// A stair of just the step height is one, and the mover clears it by this much.
static const double headroom_in_skins = 3;

// A step must make good this much more of the wish than a slide would, or it is not worth taking.
static const double least_gain = 0x1p-10;

// A stride that brings a round mover down on the stair after is tried again at half the length.
enum { MAX_STRIDE_ATTEMPTS = 4 };

static void undo(walker *w, const progress *before)
{
    w->now = *before;
    find_footing(w);
}

/// The lowest point that bears the mover, or null.
static const mover_contact *find_foothold(const walker *w)
{
    const mover_contact *lowest = NULL;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (bears_weight(c) && (lowest == NULL || rise_of(w, c->point) < rise_of(w, lowest->point)))
            lowest = c;
    }
    return lowest;
}

static bool faces_low_obstacle(const walker *w, dvec forward, double highest)
{
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (c->side != SIDE_FLOOR && c->side != SIDE_CEILING && dvec_dot(c->normal, forward) < 0 &&
            rise_of(w, c->point) <= highest)
            return true;
    }
    return false;
}

/// How much of the way forward a move that takes `span` of time makes good.
static double share_made_good(const walker *w, dvec forward, dvec move, double span)
{
    return dvec_dot(dvec_add_scaled(move, w->carry, -span), forward) /
           (span * dvec_dot(forward, forward));
}

/// Moves along `up` in no time, and returns how far it got.
static double lift_by(walker *w, double rise)
{
    double share = advance_mover(w, dvec_scale(w->up, rise), 0);
    find_footing(w);
    mark_trail(w);
    return share * rise;
}

typedef struct {
    waypoint start;
    dvec forward;   ///< The level part of the wish.
    double to_beat; ///< The share of it that a slide makes good.
    double drop;    ///< From the start of the stride to a little under where the mover stood.
    double highest; ///< That the mover may step onto.
} stair_plan;

typedef enum { STRIDE_LANDS, STRIDE_IS_TOO_LONG, STRIDE_FAILS } stride_outcome;

/// Goes forward at the top of the step, and comes down on low ground or on nothing at all.
static stride_outcome take_stride(walker *w, const stair_plan *plan, double *span)
{
    dvec stride;
    if (!steer(w, dvec_scale(dvec_add(plan->forward, w->carry), *span), *span, &stride) ||
        share_made_good(w, plan->forward, stride, *span) <= plan->to_beat)
        return STRIDE_FAILS;
    // A stride may slide up a slope. It must come down from that too, or it would end in the air.
    double climb = positive_part(rise_of(w, dvec_add_scaled(stride, w->carry, -*span)));
    double share = advance_mover(w, stride, *span), drop = plan->drop + share * climb;
    *span *= share;
    if (*span == 0)
        return STRIDE_FAILS;
    find_footing(w);
    mark_trail(w);
    if (lift_by(w, -drop) == -drop)
        return STRIDE_LANDS;
    const mover_contact *foothold = find_foothold(w);
    double highest = plan->highest + rise_of(w, w->carry) * *span;
    if (foothold != NULL && (foothold->is_face || rise_of(w, foothold->point) <= highest))
        return STRIDE_LANDS;
    return w->contacts.count == 1 && w->contacts.items[0].is_face ? STRIDE_FAILS
                                                                  : STRIDE_IS_TOO_LONG;
}

/// Under an overhang a step only shuffles the mover within its skin, which would be a jitter.
static bool has_gained_ground(const walker *w, const stair_plan *plan)
{
    dvec gone = dvec_add_scaled(dvec_subtract(w->now.at.position, plan->start.position), w->carry,
                                plan->start.time - w->now.at.time);
    return dvec_dot(gone, plan->forward) > 2 * w->figure.skin * dvec_length(plan->forward);
}

/// A mover that slides freely must not step onto what it would slide straight off again.
static bool can_stay(const walker *w, const stair_plan *plan)
{
    dvec next;
    return w->def->limit_slope || (steer(w, dvec_add(w->wish, w->carry), 1, &next) &&
                                   share_made_good(w, plan->forward, next, 1) > -least_gain);
}

bool climb_stair(walker *w, dvec slide, double span)
{
    bool may_step = w->def->step_height > 0 && !w->is_leaping;
    const mover_contact *foothold = may_step ? find_foothold(w) : NULL;
    if (foothold == NULL)
        return false;
    double headroom = headroom_in_skins * w->figure.skin, step = w->def->step_height + headroom;
    stair_plan plan = {.forward = lateral_part(w, w->wish),
                       .highest = rise_of(w, foothold->point) + step};
    double pace = dvec_length(plan.forward);
    if (pace * span <= headroom || !faces_low_obstacle(w, plan.forward, plan.highest))
        return false;
    plan.to_beat = share_made_good(w, plan.forward, slide, span) + least_gain;
    if (plan.to_beat > 1)
        return false;

    progress before = w->now;
    plan.start = before.at;
    plan.drop = lift_by(w, step) + headroom;
    progress raised = w->now;
    span = min_double(span, w->figure.girth / pace);
    for (int attempt = 1; plan.drop > 2 * headroom; attempt++, span /= 2) {
        stride_outcome outcome = take_stride(w, &plan, &span);
        if (outcome == STRIDE_LANDS && has_gained_ground(w, &plan) && can_stay(w, &plan) &&
            w->now.is_crushed == before.is_crushed)
            return true;
        if (outcome != STRIDE_IS_TOO_LONG || attempt == MAX_STRIDE_ATTEMPTS)
            break;
        undo(w, &raised);
    }
    undo(w, &before);
    return false;
}

void snap_to_ground(walker *w)
{
    if (!w->hugs_ground || find_ground(w) != NULL)
        return;
    dvec drop = dvec_scale(w->up, -(w->def->snap_distance + headroom_in_skins * w->figure.skin));
    double share = sweep_mover(w, drop, 0);
    if (share < 1) {
        progress before = w->now;
        w->now.at.position = dvec_add_scaled(w->now.at.position, drop, share);
        find_footing(w);
        if (find_ground(w) != NULL) {
            mark_trail(w);
            w->has_snapped = true;
            return;
        }
        undo(w, &before);
    }
    w->hugs_ground = false;
}
