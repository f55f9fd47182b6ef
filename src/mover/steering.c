// Which way a mover goes: the move nearest to its wish that all of its contacts allow.
#include "level/hit.h"
#include "mover/walker.h"
#include "world/slide.h"

// A wedge that would squirt the mover out at more than this many times its own speed crushes it.
static const double greatest_squirt = 16;

// A push may be this many times as long as the depth that it mends, as it is in a sharp wedge.
static const double greatest_leverage = 64;

/// A move must go at least `advance` along `normal`.
typedef struct {
    dvec normal;
    double advance;
    dvec shift;                 ///< Of the part meanwhile.
    const mover_contact *doubt; ///< That counts only if the move runs into its part; or null.
    bool has_give;              ///< The part is less than half of the way through the skin.
    bool is_seam;               ///< It is looked at only once the move keeps to all the rest.
} barrier;

typedef struct {
    barrier items[2 * MAX_CONTACTS + MAX_SEAMS + 2];
    int count;
} barrier_list;

static barrier barrier_at(const walker *w, const mover_contact *c, dvec normal, double span)
{
    double gap = gap_in_grains * w->figure.grain;
    dvec shift = dvec_scale(c->part.shift, span);
    return (barrier){normal,
                     dvec_dot(normal, shift) + (c->gap > 3 * gap ? gap - c->gap : 0),
                     shift,
                     NULL,
                     c->gap > -w->figure.skin / 2,
                     false};
}

static void add_contacts(const walker *w, double span, barrier_list *all)
{
    const contact_list *held = &w->contacts;
    for (int k = 0; k < held->count + held->seam_count; k++) {
        const mover_contact *c = k < held->count ? &held->items[k] : &held->seams[k - held->count];
        all->items[all->count] = barrier_at(w, c, c->normal, span);
        all->items[all->count].is_seam = k >= held->count;
        all->items[all->count++].doubt = c;
    }
}

/// Whether a move would lean on a contact's plane, and yet pass the part itself. On a face that
/// happens only to a box whose corner is at the face's very end.
static bool only_grazes(const walker *w, const mover_contact *c, dvec relative_move)
{
    const figure *f = &w->figure;
    double closing = -dvec_dot(c->normal, relative_move);
    if (c->is_face && (f->shape.kind != CAROM_SHAPE_BOX || c->is_shared ||
                       closing * f->girth < 4 * f->skin * dvec_length(relative_move)))
        return false;
    return closing > 0 && !runs_into(w, c, w->now.at.position, relative_move);
}

/// Adds an upright wall for each contact of one side, so that the mover does not ride up it.
static void add_upright(const walker *w, contact_side side, dvec wish, double span,
                        barrier_list *all)
{
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (c->side == side &&
            !only_grazes(w, c, lateral_part(w, dvec_add_scaled(wish, c->part.shift, -span))))
            all->items[all->count++] =
                barrier_at(w, c, unit_or(lateral_part(w, c->normal), c->normal), span);
    }
}

/// By what angle a move that slides along some planes may lean into one more. The sides of a slot
/// count as parallel if they close by less than a skin in a girth.
static double leeway_of(const walker *w, const slide_planes *planes, const barrier *b)
{
    for (int k = 0; k < planes->count && b->has_give; k++)
        if (dvec_dot(planes->normals[k], b->normal) < same_direction - 1)
            return w->figure.skin / w->figure.girth;
    return planes->count > 0 ? same_direction : 0;
}

/// The barrier, of those not `taken`, that a move goes farthest through; or -1.
static int find_most_broken(const walker *w, const barrier_list *all, const slide_planes *planes,
                            uint64_t taken, dvec move, bool among_seams)
{
    int worst = -1;
    double deepest = 0;
    for (int k = 0; k < all->count; k++) {
        const barrier *b = &all->items[k];
        double depth = b->advance - dvec_dot(b->normal, move);
        if (depth <= deepest || taken >> k & 1 || b->is_seam != among_seams)
            continue;
        dvec relative = dvec_subtract(move, b->shift);
        if (depth <= leeway_of(w, planes, b) * dvec_length(relative))
            continue;
        if (b->doubt == NULL || !only_grazes(w, b->doubt, relative)) {
            worst = k;
            deepest = depth;
        }
    }
    return worst;
}

/// A push that is square to a wall or a crease but for rounding must not creep along it.
static bool is_only_creep(const barrier_list *all, dvec wish, dvec move)
{
    bool is_creep = dvec_dot(move, move) < same_direction * same_direction * dvec_dot(wish, wish);
    for (int k = 0; k < all->count && is_creep; k++)
        is_creep = all->items[k].advance <= 0;
    return is_creep;
}

// Barriers are taken in one at a time, and only as they are broken. If there are too many to solve
// at once, the one that the move is farthest from makes way.
static bool find_allowed(const walker *w, const barrier_list *all, dvec wish, dvec *move)
{
    slide_planes planes;
    int members[MAX_SLIDE_PLANES];
    uint64_t taken = 0;
    planes.count = 0;
    *move = wish;
    for (int round = 0; round < 2 * all->count; round++) {
        int broken = find_most_broken(w, all, &planes, taken, *move, false), place = planes.count;
        broken = broken < 0 ? find_most_broken(w, all, &planes, taken, *move, true) : broken;
        if (broken < 0)
            break;
        if (place == MAX_SLIDE_PLANES) {
            double loosest = -INFINITY;
            for (int k = place = 0; k < planes.count; k++) {
                double room = dvec_dot(planes.normals[k], *move) - planes.advances[k];
                place = room > loosest ? k : place;
                loosest = max_double(room, loosest);
            }
            taken &= ~((uint64_t)1 << members[place]);
        } else {
            planes.count++;
        }
        members[place] = broken;
        taken |= (uint64_t)1 << broken;
        planes.normals[place] = all->items[broken].normal;
        planes.advances[place] = all->items[broken].advance;
        if (!find_slide(&planes, wish, move))
            return false;
    }
    if (is_only_creep(all, wish, *move))
        *move = (dvec){0};
    return true;
}

static double lift_onto(const walker *w, const barrier *b, dvec wish)
{
    return (b->advance - dvec_dot(b->normal, wish)) / rise_of(w, b->normal);
}

/// Finds the ground that a wish must be lifted most to follow. Returns that lift, or minus
/// infinity if the wish leaves the ground. A mover that snaps follows a face downhill too.
static double find_lift(const walker *w, dvec wish, double span, barrier *ground)
{
    double greatest = -INFINITY;
    bool follows = false;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        dvec relative = dvec_add_scaled(wish, c->part.shift, -span);
        if (!bears_weight(c) || only_grazes(w, c, relative))
            continue;
        dvec across = lateral_part(w, relative);
        barrier b = barrier_at(w, c, only_grazes(w, c, across) ? w->up : c->normal, span);
        double lift = lift_onto(w, &b, wish);
        follows |= lift >= -w->figure.grain || (w->hugs_ground && c->is_face);
        if (lift > greatest) {
            greatest = lift;
            *ground = b;
        }
    }
    return follows ? greatest : -INFINITY;
}

/// A floor that only the lifted wish runs into must be walked on too. Otherwise it would turn the
/// mover aside, along its crease with the ground.
static double lift_over_creases(const walker *w, const barrier_list *contacts, dvec wish,
                                double lift, barrier *ground)
{
    for (int k = 0; k < contacts->count; k++) {
        const barrier *b = &contacts->items[k];
        double needed = b->doubt->side == SIDE_FLOOR ? lift_onto(w, b, wish) : lift;
        dvec relative = dvec_subtract(dvec_add_scaled(wish, w->up, lift), b->shift);
        if (needed > lift && !only_grazes(w, b->doubt, relative)) {
            lift = needed;
            *ground = (barrier){b->normal, b->advance, b->shift, NULL, b->has_give, false};
        }
    }
    return lift;
}

/// On the ground the wish is moved straight up or down into its plane, and then held in that plane.
/// So gravity causes no slip, and walls that lean or stand on a slope cause no hop.
static bool walk(const walker *w, barrier_list *all, dvec wish, double span, dvec *move)
{
    barrier ground = {0};
    double lift = find_lift(w, wish, span, &ground);
    if (lift == -INFINITY)
        return false;
    lift = lift_over_creases(w, all, wish, lift, &ground);
    add_upright(w, SIDE_LEDGE, wish, span, all);
    all->items[all->count++] = ground;
    all->items[all->count++] =
        (barrier){dvec_scale(ground.normal, -1), -ground.advance, ground.shift, NULL, false, false};
    return find_allowed(w, all, dvec_add_scaled(wish, w->up, lift), move);
}

/// In the air, a push against a steep slope gives no height and does not hold up a fall.
static void forbid_climbing(const walker *w, const barrier_list *contacts, dvec wish, double span,
                            dvec *move)
{
    double top_rise = positive_part(rise_of(w, wish));
    if (rise_of(w, *move) <= top_rise)
        return;
    barrier_list upright;
    upright.count = 0;
    add_upright(w, SIDE_STEEP, wish, span, &upright);
    add_upright(w, SIDE_LEDGE, wish, span, &upright);
    dvec checked, lower;
    if (upright.count == 0 || !find_allowed(w, &upright, wish, &checked) ||
        !find_allowed(w, contacts, checked, &lower))
        return;
    *move = lower;

    // Another wall may have turned the move back into the slope, and up their crease.
    if (rise_of(w, lower) <= top_rise)
        return;
    for (int k = 0; k < contacts->count; k++)
        upright.items[upright.count++] = contacts->items[k];
    if (find_allowed(w, &upright, checked, &lower))
        *move = lower;
}

static bool is_squirted(const walker *w, dvec wish, double span, dvec move)
{
    double fastest = 0;
    for (int k = 0; k < w->contacts.count; k++)
        fastest = max_double(fastest, span * dvec_length(w->contacts.items[k].part.shift));
    return dvec_length(move) > greatest_squirt * (fastest + dvec_length(wish) + w->figure.skin);
}

static bool find_move(const walker *w, dvec wish, double span, dvec *move)
{
    barrier_list all;
    all.count = 0;
    add_contacts(w, span, &all);
    if (w->def->limit_slope && walk(w, &all, wish, span, move))
        return !is_squirted(w, wish, span, lateral_part(w, *move));
    all.count = w->contacts.count + w->contacts.seam_count;
    if (!find_allowed(w, &all, wish, move))
        return false;
    if (w->def->limit_slope)
        forbid_climbing(w, &all, wish, span, move);
    return !is_squirted(w, wish, span, *move);
}

bool steer(const walker *w, dvec wish, double span, dvec *move)
{
    bool has_room = find_move(w, wish, span, move);
    if (dvec_length(*move) < nothing_in_grains * w->figure.grain)
        *move = (dvec){0}; // It would change only the bits of a coordinate that is all but zero.
    return has_room;
}

bool find_push(const walker *w, double target, dvec *push)
{
    barrier_list all;
    all.count = w->contacts.count;
    for (int k = 0; k < all.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        double need = target - c->gap;
        all.items[k] =
            (barrier){.normal = c->normal, .advance = c->gap < 0 ? need : min_double(need, 0)};
    }
    return find_allowed(w, &all, (dvec){0}, push) &&
           dvec_length(*push) <= greatest_leverage * (target - w->contacts.worst_gap);
}

bool is_cradled(const walker *w)
{
    barrier_list all;
    all.count = 0;
    for (int k = 0; k < w->contacts.count; k++)
        all.items[all.count++] = (barrier){.normal = w->contacts.items[k].normal};
    dvec fall;
    return all.count > 1 && dvec_dot(w->up, w->up) > 0 &&
           find_allowed(w, &all, dvec_scale(w->up, -1), &fall) &&
           dvec_length(fall) < same_direction;
}
