// Each body's path through a substep, and which paths come near a watcher's.
#include "base/sort.h"
#include "world/placed.h"
#include "world/step.h"

bool lay_trails(world *w)
{
    watch_workspace *all = &w->watch;
    size_t bodies = all->followed, legs = bodies + all->ended.count;
    if (legs >= UINT32_MAX || !array_reserve(&w->heap, &all->trails, legs) ||
        !array_reserve(&w->heap, &all->trail_starts, bodies + 1))
        return false;

    // Each start is first the trail's end, and is moved back as the trail is filled from there.
    uint32_t *starts = all->trail_starts.items, total = 0;
    memset(starts, 0, bodies * sizeof *starts);
    for (size_t k = 0; k < all->ended.count; k++)
        starts[all->ended_by.items[k]]++;
    for (uint32_t number = 0; number < bodies; number++) {
        total += starts[number];
        all->trails.items[total] = w->moving.legs.items[number];
        starts[number] = total++;
    }
    starts[bodies] = total;
    for (size_t k = all->ended.count; k-- > 0;)
        all->trails.items[--starts[all->ended_by.items[k]]] = all->ended.items[k];
    return true;
}

route route_of(const world *w, body_ref ref)
{
    static const leg at_rest = {.start = 0};
    if (ref.role == ROLE_GROUND)
        return (route){ref, &at_rest, 1, w->clock.duration, w->level_origin};
    route p = {.ref = ref, .leg_count = 1};
    const body *b = body_at(w, ref);
    if (ref.role == ROLE_GHOST && detail_of(w, b)->def.parent != CAROM_NO_BODY) {
        p.arm = rider_arm(w, b->id);
        ref = ref_of(w, detail_of(w, b)->def.parent);
    }
    p.legs = leg_at(w, ref);
    p.end = min_float(detail_of(w, body_at(w, ref))->gone_at, w->clock.duration);
    if (ref.role == ROLE_MOVING && ref.number < w->watch.followed) {
        const uint32_t *start = &w->watch.trail_starts.items[ref.number];
        p.legs = &w->watch.trails.items[start[0]];
        p.leg_count = start[1] - start[0];
    }
    return p;
}

static bounds box_path(const world *w, body_ref ref)
{
    route p = route_of(w, ref);
    vec end = narrow(leg_position(&p.legs[p.leg_count - 1], p.end));
    bounds way = {end, end};
    float speed = 0;
    for (uint32_t k = 0; k < p.leg_count; k++) {
        way = bounds_union(way, (bounds){p.legs[k].origin, p.legs[k].origin});
        speed = max_float(speed, vec_magnitude(p.legs[k].velocity));
    }
    const body *b = body_at(w, ref);
    bounds own = box_of(w, b);
    vec arm = narrow(p.arm);
    float grain = grain_at(vec_max(way.max, vec_scale(way.min, -1)),
                           vec_magnitude(arm) + vec_magnitude(own.min) + vec_magnitude(own.max) +
                               speed * w->clock.duration);
    own = bounds_grow(own, parting_gap * girth_of(w, b) + 4 * touch_in_grains * grain);
    return (bounds){vec_add(vec_add(way.min, arm), own.min),
                    vec_add(vec_add(way.max, arm), own.max)};
}

/// Regions come before sensors, then other bodies, and levels last.
static uint64_t precedence(const placed *p)
{
    const body_def *def = &p->detail->def;
    uint64_t rank = def->region != NULL ? 0 : def->is_sensor ? 1 : def->level == NULL ? 2 : 3;
    return rank << 32 | serial_of(p->body->id);
}

static bool is_convex(const placed *p) { return !p->detail->def.level && !p->detail->def.region; }

bool stands_still(const world *w, body_ref ref)
{
    return ref.role == ROLE_MOVING ? ref.number >= w->watch.followed
                                   : !w->scenery_changed && is_static(w, ref);
}

static void consider(world *w, body_ref seeker, body_ref other)
{
    placed a = place_body(w, seeker, 0), b = place_body(w, other, 0);
    if (family_of(&a) == family_of(&b) || !(is_convex(&a) || is_convex(&b)) ||
        share_group(w, a.body, b.body) ||
        (other.role != ROLE_GROUND && !filters_meet(own_filter(&a), own_filter(&b))) ||
        (stands_still(w, seeker) && stands_still(w, other)))
        return;
    bool in_order = precedence(&a) < precedence(&b);
    meeting m = {in_order ? seeker : other, in_order ? other : seeker};
    allocated(w, array_push(&w->heap, &w->watch.found, m));
}

static void consider_scenery_in(world *w, body_role role, body_ref seeker, bounds box, bool watches)
{
    if ((!watches && w->details.watching_scenery[role] == 0) ||
        !allocated(w, set_search(&w->heap, set_of(w, role), box, &w->neighbours)))
        return;
    for (size_t k = 0; k < w->neighbours.count; k++) {
        body_ref other = {role, w->neighbours.items[k]};
        const detail *d = detail_of(w, body_at(w, other));
        if ((role == ROLE_FIXED || d->is_scenery) && (watches || d->watches) &&
            bounds_overlap(box, box_path(w, other)))
            consider(w, seeker, other);
    }
}

static void consider_sleepers(world *w, body_ref seeker, bounds box)
{
    if (w->watch.followed == set_count(&w->moving) || !bounds_overlap(box, w->sleep.extent) ||
        !allocated(w, set_search(&w->heap, &w->moving, box, &w->neighbours)))
        return;
    for (size_t k = 0; k < w->neighbours.count; k++) {
        body_ref other = {ROLE_MOVING, w->neighbours.items[k]};
        if (stands_still(w, other) && bounds_overlap(box, box_path(w, other)))
            consider(w, seeker, other);
    }
}

/// Scenery and sleepers are found through their indexes, so that what is far from all motion costs
/// nothing.
static void consider_scenery(world *w, body_ref seeker, bounds box)
{
    if (stands_still(w, seeker))
        return;
    bool watches = detail_of(w, body_at(w, seeker))->watches;
    if (watches && w->level != NULL)
        consider(w, seeker, ground_ref);
    if (watches)
        consider_sleepers(w, seeker, box);
    consider_scenery_in(w, ROLE_FIXED, seeker, box, watches);
    if (w->details.watching_scenery[ROLE_GHOST] > 0)
        consider_scenery_in(w, ROLE_GHOST, seeker, box, watches);
}

static void look_round_from_scenery(world *w)
{
    for (size_t k = FIRST_OWN_DETAIL; k < w->details.list.count; k++) {
        const detail *d = &w->details.list.items[k];
        if (d->watches && d->is_scenery)
            consider_scenery(w, ref_of(w, d->id), box_path(w, ref_of(w, d->id)));
    }
}

/// Numbers the bodies that are not scenery: the followed, then the kinematic solids, then the rest.
static body_ref boxed_body(const world *w, uint32_t index)
{
    if (index < w->watch.followed)
        return (body_ref){ROLE_MOVING, index};
    index -= w->watch.followed;
    if (index < set_count(&w->driven))
        return (body_ref){ROLE_DRIVEN, index};
    return (body_ref){ROLE_GHOST, w->watch.ghosts.items[index - set_count(&w->driven)]};
}

static carom_status create_broad(world *w)
{
    carom_broad_def def = broad_def_for(w);
    return w->watch.broad != NULL ? CAROM_OK : NAME(broad_create)(&def, &w->watch.broad);
}

static void find_near_paths(world *w)
{
    watch_workspace *all = &w->watch;
    uint32_t count = all->followed + set_count(&w->driven) + (uint32_t)all->ghosts.count;
    if (!allocated(w, create_broad(w) == CAROM_OK && array_reserve(&w->heap, &all->boxes, count) &&
                          array_reserve(&w->heap, &all->watcher_boxes, all->watchers.count)))
        return;
    if (w->scenery_changed && any_scenery_watches(&w->details))
        look_round_from_scenery(w);
    for (uint32_t k = 0; k < count; k++) {
        all->boxes.items[k] = box_path(w, boxed_body(w, k));
        consider_scenery(w, boxed_body(w, k), all->boxes.items[k]);
    }
    for (size_t k = 0; k < all->watchers.count; k++)
        all->watcher_boxes.items[k] = box_path(w, all->watchers.items[k]);
    const carom_pair *pairs;
    size_t pair_count = 0;
    if (w->failure == CAROM_OK && all->watchers.count > 0)
        w->failure = NAME(broad_find_pairs_between)(all->broad, all->watcher_boxes.items, NULL,
                                                    all->watchers.count, all->boxes.items, NULL,
                                                    count, &pairs, &pair_count);
    for (size_t k = 0; k < pair_count; k++)
        consider(w, all->watchers.items[pairs[k].a], boxed_body(w, pairs[k].b));
}

static uint32_t serial_at(const world *w, body_ref ref)
{
    return serial_of(place_body(w, ref, 0).body->id);
}

static bool is_same_body(body_ref a, body_ref b)
{
    return a.role == b.role && a.number == b.number;
}

void find_meetings(world *w)
{
    watch_workspace *all = &w->watch;
    all->found.count = all->meetings.count = 0;
    bool follows_all = w->scenery_changed || w->sleep.stirred.count > 0;
    all->followed = follows_all ? set_count(&w->moving) : set_active(&w->moving);
    if (all->is_on && allocated(w, lay_trails(w)))
        find_near_paths(w);
    size_t count = all->found.count;
    if (w->failure != CAROM_OK ||
        !allocated(w, reserve_words(w, count) && array_reserve(&w->heap, &all->meetings, count)))
        return;
    uint64_t *words = w->words.items;
    for (uint32_t k = 0; k < count; k++)
        words[k] = sort_word(serial_at(w, all->found.items[k].b), k);
    sort_by_high_half(words, w->spare_words.items, count);
    for (size_t k = 0; k < count; k++)
        words[k] =
            sort_word(serial_at(w, all->found.items[(uint32_t)words[k]].a), (uint32_t)words[k]);
    sort_by_high_half(words, w->spare_words.items, count);

    meeting last = {ground_ref, ground_ref};
    for (size_t k = 0; k < count; k++) {
        meeting m = all->found.items[(uint32_t)words[k]];
        if (!is_same_body(m.a, last.a) || !is_same_body(m.b, last.b))
            all->meetings.items[all->meetings.count++] = last = m;
    }
}
