// What a mover touches: one contact for each way in which it is really held, and none for seams.
#include "mover/walker.h"

// Parts are taken in order of nearness, this many at a time, so that any number can touch and the
// order in which they are offered decides nothing.
enum { BATCH_SIZE = 12 };

// Each attempt to shrink the hard body until it is free goes at least twice as deep as the last.
enum { MAX_SHRINKS = 40 };

// A stair's edge is felt for from this far above it.
static const double tread_probe_in_skins = 4;

// A mover between two stairs meets the upper one more than a step above its feet.
static const double highest_ledge_in_steps = 2;

// A floor of just the steepest slope stays one, however its corners were rounded.
static const double slope_tolerance = 0x1p-18;

typedef struct {
    walker *walker;
    mover_contact items[BATCH_SIZE];
    int count;
    bool has_more;
    const mover_contact *after; ///< The last of the batch before, or null.
    double least_clearance;     ///< From the parts that are not one-way.
    bool is_passing;
} batch;

static bool is_nearer(const mover_contact *a, const mover_contact *b)
{
    return a->clearance != b->clearance ? a->clearance < b->clearance
                                        : part_precedes(&a->part, &b->part);
}

static bool are_parallel(dvec a, dvec b)
{
    dvec difference = dvec_subtract(a, b);
    return dvec_dot(difference, difference) < same_direction * same_direction;
}

static bool are_in_line(dvec a, dvec b)
{
    return are_parallel(a, dvec_dot(a, b) > 0 ? b : dvec_scale(b, -1));
}

/// Other bodies' faces go unrecognised, which costs only a sweep to see that they are in the way.
static bool is_face_normal(const scene_part *part, dvec normal)
{
    if (part->core == NULL)
        return are_in_line(normal, surface_front(&part->surface));
    bool is_face = false;
    for (int k = 0; k < DIM && part->core->kind == CORE_BOX; k++)
        is_face |= are_in_line(normal, part->core->turn.axes[k]);
    return is_face;
}

static bool is_floor(const walker *w, dvec normal)
{
    return rise_of(w, normal) >= w->def->floor_cosine * (1 - slope_tolerance);
}

/// Whether a contact that is too steep is on the rim of a floor, and low enough to stand on.
static bool find_tread(const walker *w, mover_contact *c)
{
    const figure *f = &w->figure;
    double height =
        rise_of(w, dvec_subtract(c->point, w->now.at.position)) + figure_extent(f, w->up);
    if (c->is_face || height > highest_ledge_in_steps * w->def->step_height ||
        w->def->step_height == 0 || w->is_leaping)
        return false;
    core spare, point = core_of_point((dvec){0});
    waypoint above = {dvec_add_scaled(c->point, w->up, tread_probe_in_skins * f->skin),
                      w->now.at.time};
    dvec tread =
        core_separation(&point, part_core(&c->part, &spare), offset_from(&c->part, above)).normal;
    if (!is_floor(w, tread))
        return false;
    c->tread = tread;
    return true;
}

static void classify(const walker *w, mover_contact *c)
{
    c->tread = c->normal;
    if (is_floor(w, c->normal))
        c->side = SIDE_FLOOR;
    else if (is_floor(w, dvec_scale(c->normal, -1)))
        c->side = SIDE_CEILING;
    else if (rise_of(w, c->normal) < 16 * same_direction)
        c->side = SIDE_WALL;
    else
        c->side = find_tread(w, c) ? SIDE_LEDGE : SIDE_STEEP;
}

/// A box's corner that is within a skin of a part's corner has a normal that belongs to neither, as
/// at the foot of a ramp. What counts is the face that the box would meet by going on.
static void look_past_corner(const walker *w, const core *other, mover_contact *c)
{
    const figure *f = &w->figure;
    dvec forward = lateral_part(w, w->wish), offset = offset_from(&c->part, w->now.at);
    if (f->shape.kind != CAROM_SHAPE_BOX || dvec_dot(forward, c->normal) >= 0)
        return;
    arrival stop =
        core_arrival(&f->hard, other, offset, dvec_scale(forward, 1 / dvec_length(forward)),
                     f->hard_radius + c->part.radius, f->girth);
    if (stop.time == INFINITY || !is_face_normal(&c->part, stop.normal))
        return;
    double gap = core_gap_along(&f->whole, other, offset, stop.normal) - f->radius - c->part.radius;
    if (fabs(gap) <= f->skin) {
        c->normal = stop.normal;
        c->gap = gap;
        c->is_face = true;
    }
}

static double distance_from_centre(const walker *w, const scene_part *part)
{
    core spare, centre = core_of_point((dvec){0});
    return core_separation(&centre, part_core(part, &spare), offset_from(part, w->now.at))
               .distance -
           part->radius;
}

/// A box that stands on two tiles is on the one under its middle.
static bool is_more_central(const walker *w, const scene_part *a, const scene_part *b)
{
    double difference = distance_from_centre(w, a) - distance_from_centre(w, b);
    return difference != 0 ? difference < 0 : part_precedes(a, b);
}

/// Folds `c` into a contact that has the same plane and motion, if there is one.
static bool merge(walker *w, mover_contact *c)
{
    for (int k = 0; k < w->contacts.count; k++) {
        mover_contact *kept = &w->contacts.items[k];
        dvec drift = dvec_subtract(kept->part.shift, c->part.shift);
        if (!are_parallel(kept->normal, c->normal) || dvec_dot(drift, drift) > 0)
            continue;
        kept->is_face |= c->is_face;
        kept->is_shared = true;
        kept->gap = min_double(kept->gap, c->gap);
        if (kept->side == SIDE_LEDGE && !find_tread(w, c)) { // The slope goes on past the edge.
            kept->side = SIDE_STEEP;
            kept->tread = kept->normal;
        }
        if (w->figure.shape.kind == CAROM_SHAPE_BOX && is_more_central(w, &c->part, &kept->part)) {
            kept->part = c->part;
            kept->point = c->point;
        }
        return true;
    }
    return false;
}

static void insert_in_order(batch *b, const mover_contact *c)
{
    int place = b->count;
    while (place > 0 && is_nearer(c, &b->items[place - 1]))
        place--;
    if (place > 0 && !is_nearer(&b->items[place - 1], c))
        return; // It has been offered before.
    b->has_more |= b->count == BATCH_SIZE;
    if (place == BATCH_SIZE)
        return;
    b->count += b->count < BATCH_SIZE;
    memmove(&b->items[place + 1], &b->items[place], (size_t)(b->count - 1 - place) * sizeof *c);
    b->items[place] = *c;
}

// NOLINTNEXTLINE(readability-non-const-parameter): a visitor may lower its limit.
static void feel_part(void *context, nearby_part *near, double *limit)
{
    (void)limit;
    batch *b = context;
    walker *w = b->walker;
    if (is_shunned(w, &near->part))
        return;
    core spare;
    const core *other = part_core(&near->part, &spare);
    mover_contact c;
    measure_contact(w, &near->part, other, w->now.at, &c);
    nearby_learn(near, &w->figure, other, c.normal);
    if (c.gap > w->figure.skin)
        return;

    // Seen from a hard body that is much shrunk, a plane may cut what the part is well clear of.
    if (w->figure.inset > w->figure.skin &&
        core_separation(&w->figure.whole, other, offset_from(&near->part, w->now.at)).distance >
            w->figure.radius + near->part.radius + w->figure.skin)
        return;

    c.part = near->part;
    if (part_is_one_way(&c.part)) {
        part_stance stance = one_way_stance(w, &c.part, &c);
        b->is_passing |= stance == PART_IS_BEING_CROSSED;
        w->contacts.is_leaving |= stance == PART_IS_DROPPED;
        if (stance != PART_BLOCKS)
            return;
    } else {
        b->least_clearance = min_double(b->least_clearance, c.clearance);
        w->contacts.is_buried |=
            c.part.core != NULL && w->figure.is_point && c.clearance < -w->figure.hard_radius;
    }
    c.is_face = is_face_normal(&c.part, c.normal);
    c.is_shared = false;
    if (!c.is_face && !part_is_one_way(&c.part))
        look_past_corner(w, other, &c);
    if (b->after == NULL || (is_nearer(b->after, &c) && !merge(w, &c)))
        insert_in_order(b, &c);
}

static void fill_batch(walker *w, batch *b, const mover_contact *after)
{
    b->walker = w;
    b->count = 0;
    b->has_more = b->is_passing = false;
    b->after = after;
    b->least_clearance = INFINITY;
    w->contacts.is_buried = w->contacts.is_leaving = false;
    nearby_visit(&w->nearby, w->now.at, (dvec){0}, 0, w->figure.skin, feel_part, b);
}

// The shortest way out of one surface may run along the wall that it is part of, or through it. A
// body that is shrunk until it is free sees the wall as a whole, and from the side that it is on.
static void fill_first_batch(walker *w, batch *b, bool is_tight)
{
    figure *f = &w->figure;
    figure_fit(f, w->now.at.position);
    double needed = is_tight ? f->skin / 2 : -f->grain / 2;
    for (int attempt = 0; attempt < MAX_SHRINKS; attempt++) {
        fill_batch(w, b, NULL);
        if (b->is_passing != w->contacts.is_passing)
            w->contacts.is_passing = b->is_passing;
        else if (b->least_clearance < needed && !f->is_point)
            figure_shrink(f, 2 * f->inset - b->least_clearance);
        else
            return;
    }
}

/// Whether `far` is only a seam: the mover can slide along `near` straight at it, and pass.
static bool hides(const walker *w, const mover_contact *near, const mover_contact *far)
{
    if (dvec_dot(dvec_subtract(far->part.shift, near->part.shift), near->normal) > 0)
        return false;
    double cosine = dvec_dot(far->normal, near->normal);
    dvec towards = dvec_subtract(dvec_scale(near->normal, cosine), far->normal);
    if (dvec_dot(towards, towards) < same_direction * same_direction / 4)
        return false;
    dvec clear = dvec_add_scaled(w->now.at.position, near->normal, positive_part(-near->gap));
    return !runs_into(w, far, clear, dvec_scale(towards, w->figure.grain));
}

static void drop_contact(contact_list *all, int place)
{
    all->count--;
    memmove(&all->items[place], &all->items[place + 1],
            (size_t)(all->count - place) * sizeof *all->items);
}

static void drop_seams(walker *w)
{
    contact_list *all = &w->contacts;
    for (int far = all->count - 1; far >= 0; far--) {
        bool is_seam = false;
        for (int near = 0; near < all->count && !is_seam && !all->items[far].is_face; near++)
            is_seam = near != far && hides(w, &all->items[near], &all->items[far]);
        if (is_seam && all->seam_count < MAX_SEAMS)
            all->seams[all->seam_count++] = all->items[far];
        if (is_seam)
            drop_contact(all, far);
    }
}

/// Of the two contacts that are most alike, drops the farther. Those left still hem the mover in.
static void drop_most_redundant(contact_list *all)
{
    int redundant = 0;
    double greatest = -INFINITY;
    for (int far = 1; far < all->count; far++)
        for (int near = 0; near < far; near++) {
            double likeness = dvec_dot(all->items[near].normal, all->items[far].normal);
            redundant = likeness > greatest ? far : redundant;
            greatest = max_double(likeness, greatest);
        }
    drop_contact(all, redundant);
}

void feel_around(walker *w, bool is_tight)
{
    contact_list *all = &w->contacts;
    all->count = all->seam_count = 0;
    batch b;
    mover_contact last;
    for (fill_first_batch(w, &b, is_tight);; fill_batch(w, &b, &last)) {
        for (int k = 0; k < b.count; k++) {
            if (merge(w, &b.items[k]))
                continue;
            if (all->count == MAX_CONTACTS)
                drop_seams(w);
            if (all->count == MAX_CONTACTS)
                drop_most_redundant(all);
            classify(w, &b.items[k]);
            all->items[all->count++] = b.items[k];
        }
        if (!b.has_more)
            break;
        last = b.items[b.count - 1];
    }
    drop_seams(w);
    all->worst_gap = INFINITY;
    for (int k = 0; k < all->count; k++)
        all->worst_gap = min_double(all->worst_gap, all->items[k].gap);
}

/// Of two floors in one plane, which must move differently, the one that rises takes the mover.
/// Otherwise it goes with the one under its middle.
static bool bears_more(const walker *w, const mover_contact *a, const mover_contact *b)
{
    if (!are_parallel(a->normal, b->normal))
        return rise_of(w, a->normal) > rise_of(w, b->normal);
    dvec drift = dvec_subtract(a->part.shift, b->part.shift);
    double gain = dvec_dot(drift, a->normal);
    return fabs(gain) > same_direction * dvec_length(drift)
               ? gain > 0
               : is_more_central(w, &a->part, &b->part);
}

const mover_contact *find_ground(const walker *w)
{
    const mover_contact *ground = NULL;
    for (int k = 0; k < w->contacts.count; k++) {
        const mover_contact *c = &w->contacts.items[k];
        if (bears_weight(c) && (ground == NULL || bears_more(w, c, ground)))
            ground = c;
    }
    return ground;
}
