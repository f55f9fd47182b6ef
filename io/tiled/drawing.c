#include "drawing.h"

#include <stdlib.h>

#define MAX_CORNERS ((size_t)1 << 24)

// How far a side may lie inside its curve, in pixels. Less gives more walls.
static const double curve_error = 0.1;
enum { MIN_QUARTER_SIDES = 8, MAX_QUARTER_SIDES = 64 };

/// What a shape has from the tile, object and layer that it is in.
typedef struct {
    place where;
    transform to_map;
    answer one_way;
    uint32_t tag;
} pen;

void release_drawing(drawing *d)
{
    release_areas(d->job, &d->areas);
    free(d->lines.items);
    free(d->path.items);
}

void count_corners(drawing *d, size_t count)
{
    d->corner_count += count;
    if (d->corner_count > MAX_CORNERS)
        too_much(d->job, whole_map(d->job),
                 "objects and large tiles have more corners than the limit of %zu", MAX_CORNERS);
}

static void go_to(drawing *d, const pen *p, point corner)
{
    corner = apply(p->to_map, corner);
    if (check_reach(d->job, corner, p->where))
        push(d->job, &d->path, corner);
}

static void stroke_path(drawing *d, const pen *p)
{
    const point *path = d->path.items;
    double width = 0, height = 0;
    for (size_t i = 1; i < d->path.count; i++) {
        segment s = {path[i - 1], path[i], p->tag};
        push(d->job, &d->lines, s);
        width = larger(width, fabs(s.to.x - path->x));
        height = larger(height, fabs(s.to.y - path->y));
    }
    if (p->one_way == YES && width <= tolerance_at(*path) && height > tolerance_at(*path))
        fault(d->job, p->where, "a one-way line is upright, so it has no top to block from");
}

/// Welding would make a shape vanish that is nowhere wider than the tolerance. `path` is closed.
static bool is_hairline(const point *path, size_t count)
{
    point axis = {0, 0};
    for (size_t i = 1; i < count; i++)
        if (length_of(minus(path[i], *path)) > length_of(axis))
            axis = minus(path[i], *path);
    double least = 0, most = 0;
    for (size_t i = 1; i < count; i++) {
        least = smaller(least, cross(axis, minus(path[i], *path)));
        most = larger(most, cross(axis, minus(path[i], *path)));
    }
    double tolerance = larger(tolerance_at(*path), tolerance_at(plus(*path, axis)));
    return most - least <= tolerance * length_of(axis);
}

static void finish_path(drawing *d, const pen *p, bool is_closed)
{
    unsigned kind = p->one_way == YES ? ONE_WAY : TWO_SIDED;
    d->met |= kind;
    count_corners(d, d->path.count);
    if (going(d->job) && (d->wanted & kind) && d->path.count > 1) {
        point first = *(const point *)d->path.items;
        if (is_closed && push(d->job, &d->path, first) &&
            !is_hairline(d->path.items, d->path.count) && d->path.count > 3)
            fill_ring(d->job, d->path.items, d->path.count, p->tag, &d->areas, &d->lines);
        else
            stroke_path(d, p);
    }
    d->path.count = 0;
}

static void draw_path(drawing *d, const pen *p, const point *corners, size_t count, bool is_closed)
{
    for (size_t i = 0; i < count; i++)
        go_to(d, p, corners[i]);
    finish_path(d, p, is_closed);
}

static void draw_rectangle(drawing *d, const pen *p, point size)
{
    const point corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    draw_path(d, p, corners, 4, true);
}

/// A rectangle whose corners are quarters of an ellipse with these `radii`.
static void draw_rounded(drawing *d, const pen *p, point size, point radii)
{
    double stretch = larger(length_of(p->to_map.x_axis), length_of(p->to_map.y_axis));
    double sides = ceil(M_PI / 4 * sqrt(larger(radii.x, radii.y) * stretch / (2 * curve_error)));
    int quarter_sides = (int)smaller(larger(sides, MIN_QUARTER_SIDES), MAX_QUARTER_SIDES);
    point middle = times(size, 0.5), flat = minus((point){fabs(middle.x), fabs(middle.y)}, radii);
    static const point quarters[] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    for (int quarter = 0; quarter < 4; quarter++) {
        point centre = plus(middle, scaled(flat, quarters[quarter]));
        for (int k = 0; k <= quarter_sides; k++) {
            point direction = direction_at(90 * quarter + 90.0 * k / quarter_sides);
            go_to(d, p, plus(centre, scaled(radii, direction)));
        }
    }
    finish_path(d, p, true);
}

/// An object turns about its position as it is seen, after any projection.
static transform frame_of(const object *o, transform projection)
{
    return then(turn_by(o->rotation), shift_by(apply(projection, o->position)));
}

static void draw_shape(drawing *d, pen p, const object *o, transform projection)
{
    if (!has_extent(o))
        return;
    transform slant = {projection.x_axis, projection.y_axis, {0, 0}};
    p.to_map = then(then(slant, frame_of(o, projection)), p.to_map);
    p.one_way = first_said(o->one_way, p.one_way);
    point half = {fabs(o->size.x) / 2, fabs(o->size.y) / 2};
    double radius = smaller(half.x, half.y);
    if ((o->shape == SHAPE_ELLIPSE || o->shape == SHAPE_CAPSULE) && radius > 0)
        p.tag |= CURVED;
    if (o->shape == SHAPE_RECTANGLE)
        draw_rectangle(d, &p, o->size);
    else if (o->shape == SHAPE_ELLIPSE)
        draw_rounded(d, &p, o->size, half);
    else if (o->shape == SHAPE_CAPSULE)
        draw_rounded(d, &p, o->size, (point){radius, radius});
    else
        draw_path(d, &p, o->points, o->point_count, o->shape == SHAPE_POLYGON);
}

/// From a tile's image to a box of this `size`, whose bottom left corner is the origin.
static transform fit_tile(const layout *l, const tile *t, point image, uint32_t flips, point size)
{
    point scale = {size.x / image.x, size.y / image.y};
    if (t->set->keeps_aspect)
        scale.x = scale.y = smaller(scale.x, scale.y);
    bool is_hexagonal = l->orientation == HEXAGONAL;
    transform fit = then(shift_by(times(image, -0.5)), scale_by(scale));
    if (flips & SWAP_AXES && !is_hexagonal) {
        fit = then(fit, (transform){{0, 1}, {1, 0}, {0, 0}});
        size = (point){size.y, size.x};
    }
    fit = then(fit, scale_by((point){flips & MIRROR_X ? -1 : 1, flips & MIRROR_Y ? -1 : 1}));
    if (is_hexagonal)
        fit = then(fit, turn_by((flips & SWAP_AXES ? 60 : 0) + (flips & TURN_120 ? 120 : 0)));
    point centre = {size.x / 2, -size.y / 2};
    return then(fit, shift_by(plus(centre, scaled(t->set->offset, scale))));
}

static void draw_collision_shapes(drawing *d, pen p, const tile *t)
{
    point grid = t->set->isometric_grid;
    transform projection = shift_by((point){0, 0});
    if (grid.y > 0) // One cell of that grid lies at the foot of the image.
        projection = then(isometric_projection(grid, 1), shift_by((point){0, t->size.y - grid.y}));
    for (size_t i = 0; i < t->shapes.count && going(d->job); i++)
        draw_shape(d, p, &t->shapes.items[i], projection);
}

static void draw_tile_object(drawing *d, pen p, const object *o)
{
    const tile *t = o->tile;
    point anchor = t->set->has_anchor                    ? t->set->anchor
                   : d->layout->orientation == ISOMETRIC ? (point){0.5, 1}
                                                         : (point){0, 1};
    point image = t->size.x > 0 && t->size.y > 0 ? t->size : o->size;
    transform fit = then(fit_tile(d->layout, t, image, o->flips, o->size),
                         shift_by(scaled(minus((point){0, 1}, anchor), o->size)));
    p.to_map = then(then(fit, frame_of(o, d->layout->projection)), p.to_map);
    p.one_way = first_said(o->one_way, first_said(t->one_way, p.one_way));
    if (t->shapes.count > 0)
        draw_collision_shapes(d, p, t);
    else
        draw_rectangle(d, &p, image);
}

static pen pen_for(job *j, const layer *l, const char *name, place where, point shift)
{
    pen p = {where, shift_by(shift), l->one_way, 0};
    if (going(j))
        j->status = add_name(j->level, span_of(*name ? name : l->name), &p.tag);
    return p;
}

void draw_objects(drawing *d, const layer *l)
{
    for (size_t i = 0; i < l->objects.count && going(d->job); i++) {
        const object *o = &l->objects.items[i];
        if ((l->use == TAKE_MARKED && !is_marked_object(o)) || (!o->tile && !has_extent(o)))
            continue;
        pen p = pen_for(d->job, l, o->name, o->where, l->offset);
        if (o->tile)
            draw_tile_object(d, p, o);
        else
            draw_shape(d, p, o, d->layout->projection);
    }
}

void draw_cell(drawing *d, const layer *l, const tile *t, uint32_t flips, point position)
{
    if (l->use == TAKE_MARKED && !is_marked(t))
        return;
    pen p = pen_for(d->job, l, "", l->data->where, position);
    p.one_way = first_said(t->one_way, p.one_way);
    if (t->shapes.count == 0) {
        draw_path(d, &p, d->layout->corners, CELL_CORNERS, true);
        return;
    }
    point size = t->set->fits_grid ? d->layout->tile_size : t->size;
    transform fit = then(fit_tile(d->layout, t, t->size, flips, size),
                         shift_by((point){0, d->layout->cell_height}));
    p.to_map = then(fit, p.to_map);
    draw_collision_shapes(d, p, t);
}
