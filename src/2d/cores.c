// Rotations, segments, walls and facets in 2D. A segment is a box with no height.
#include "shape/hull.h"
#include "shape/pair.h"

static turn turn_towards(dvec x) { return (turn){{x, {0 - x.y, x.x}}}; }

static bool is_none(NAME(rotation) r) { return r.cos == 0 && r.sin == 0; }

turn turn_of(NAME(rotation) r)
{
    return turn_towards(is_none(r) ? (dvec){1, 0} : dvec_unit((dvec){r.cos, r.sin}));
}

NAME(rotation) rotation_compose(NAME(rotation) outer, NAME(rotation) inner)
{
    if (is_none(outer) || is_none(inner))
        return is_none(outer) ? inner : outer;
    turn t = turn_of(outer);
    vec x = narrow(turn_apply(&t, turn_of(inner).axes[0]));
    return (NAME(rotation)){x.x, x.y};
}

core core_of_segment(dvec centre, dvec half)
{
    double length = dvec_length(half);
    if (length == 0)
        return core_of_point(centre);
    return (core){.kind = CORE_SEGMENT,
                  .magnitude = dvec_taxicab(centre) + length,
                  .centre = centre,
                  .turn = turn_towards(dvec_unit(half)),
                  .half = {length, 0}};
}

core core_of_surface(const surface *f)
{
    dvec half = dvec_scale(dvec_between(f->corners[0], f->corners[1]), 0.5);
    return core_of_segment(dvec_add(widen(f->corners[0]), half), half);
}

void core_facet(const core *c, dvec direction, double slack, facet *f)
{
    (void)slack; // No corner of a polygon hides behind a side's ends.
    dvec local = turn_undo(&c->turn, direction);
    f->count = 2;
    if (c->kind == CORE_HULL) {
        const hull_face *face = hull_face_towards(c->hull, local);
        f->normal = turn_apply(&c->turn, face->normal);
        for (size_t k = 0; k < 2; k++)
            f->points[k] = place_hull_point(c, hull_corner(c->hull, face, k));
        return;
    }
    int across = c->kind != CORE_BOX || fabs(local.y) >= fabs(local.x), along = 1 - across;
    f->normal = dvec_scale(c->turn.axes[across], copysign(1, DAXES(local)[across]));
    dvec middle = dvec_add_scaled(c->centre, f->normal, DAXES(c->half)[across]);
    f->points[0] = dvec_add_scaled(middle, c->turn.axes[along], -DAXES(c->half)[along]);
    f->points[1] = dvec_add_scaled(middle, c->turn.axes[along], DAXES(c->half)[along]);
}

bool facet_side(const facet *f, dvec up, size_t k, dvec *side)
{
    if (k >= 2)
        return false;
    *side = dvec_unit(dvec_reject(dvec_subtract(f->points[k], f->points[1 - k]), up));
    return true;
}
