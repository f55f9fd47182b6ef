#include "check.h"

#include "box_tree.h"
#include "failure.h"

#include <stdlib.h>

struct path_check {
    const carom_level_file *file;
    box_tree *surfaces;
    const crowd *all;
    dvec *centres; // The last known point on each body's path.
    bool *has_crossed;
    crossings found;
};

typedef struct {
    const carom_level_file *file;
    dvec from, to;
    uint32_t crossed; // The lowest such surface.
} path_piece;

static box_tree *file_surfaces(const carom_level_file *file)
{
    tree_box *boxes = allocate(file->surface_count, sizeof *boxes);
    for (size_t surface = 0; surface < file->surface_count; surface++) {
        tree_box *box = &boxes[surface];
        FOR_EACH_AXIS (k) {
            box->min[k] = box->max[k] = corner_at(file, surface, 0)[k];
            for (size_t corner = 1; corner < DIM; corner++) {
                box->min[k] = fminf(box->min[k], corner_at(file, surface, corner)[k]);
                box->max[k] = fmaxf(box->max[k], corner_at(file, surface, corner)[k]);
            }
        }
    }
    box_tree *tree = build_box_tree(boxes, file->surface_count);
    free(boxes);
    return tree;
}

/// Reaching a surface counts and leaving it does not, so a path that pauses on it is caught once.
/// A one-way surface is there to be crossed.
static void test_surface(void *context, uint32_t surface, tree_probe *probe)
{
    (void)probe;
    path_piece *path = context;
    dvec corners[DIM];
    get_corners(path->file, surface, corners);
    int before = sign_of(height_above(corners, path->from));
    if (before != 0 && sign_of(height_above(corners, path->to)) != before &&
        line_meets(corners, path->from, path->to) && !is_one_way(path->file, surface) &&
        surface < path->crossed)
        path->crossed = surface;
}

static void follow_to(path_check *check, uint64_t step, size_t body, dvec centre)
{
    path_piece path = {check->file, check->centres[body], centre, CAROM_NO_INDEX};
    tree_probe probe = {.limit = 1};
    FOR_EACH_AXIS (k) {
        probe.start[k] = path.from.at[k];
        probe.move[k] = path.to.at[k] - path.from.at[k];
    }
    search_box_tree(check->surfaces, &probe, test_surface, &path);
    check->centres[body] = centre;
    if (path.crossed == CAROM_NO_INDEX || check->has_crossed[body])
        return;
    check->has_crossed[body] = true;
    if (check->found.count++ == 0)
        check->found = (crossings){1, step, body, path.crossed};
}

/// `sign` is 1 for the body that the normal points to, and -1 for the other.
static void follow_to_impact(path_check *check, uint64_t step, const NAME(impact) * impact,
                             carom_body id, double sign)
{
    size_t body = body_number(check->all, id);
    dvec point = widen(impact->point);
    // The point is rounded, and may lie across the surface from a body that is smaller than that.
    double rounding = DIM * magnitude_of(point) * 0x1p-23 + 0x1p-100;
    double reach = sign * fmax(radius_of(&check->all->bodies[body]), rounding);
    follow_to(check, step, body, along(point, widen(impact->normal), reach));
}

path_check *start_check(const stage *place, const crowd *all)
{
    path_check *check = allocate(1, sizeof *check);
    check->file = place->file;
    check->all = all;
    check->centres = allocate(all->count, sizeof *check->centres);
    check->has_crossed = allocate(all->count, sizeof *check->has_crossed);
    for (size_t body = 0; body < all->count; body++)
        check->centres[body] = widen(all->bodies[body].position);
    check->surfaces = file_surfaces(place->file);
    return check;
}

void check_step(path_check *check, uint64_t step, const NAME(impact) * impacts, size_t count)
{
    for (const NAME(impact) *impact = impacts; count-- > 0; impact++) {
        follow_to_impact(check, step, impact, impact->a, 1);
        if (impact->b != CAROM_NO_BODY)
            follow_to_impact(check, step, impact, impact->b, -1);
    }
    for (size_t body = 0; body < check->all->count; body++)
        if (!has_departed(check->all, body))
            follow_to(check, step, body, widen(check->all->bodies[body].position));
}

crossings end_check(path_check *check)
{
    crossings found = check->found;
    free(check->centres);
    free(check->has_crossed);
    destroy_box_tree(check->surfaces);
    free(check);
    return found;
}
