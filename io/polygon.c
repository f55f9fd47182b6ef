// Ear clipping (Meisters, "Polygons have ears", 1975). The face is seen along the axis nearest its
// normal, which rounds no coordinate. A corner on a straight edge is kept, since a neighbouring
// face may end there, and leaving it out would open a crack.
#include "polygon.h"

#include <math.h>
#include <stdlib.h>

typedef struct corner corner;
struct corner {
    double x, y;
    corner *previous, *next; // Null once it is clipped.
    uint32_t vertex;
    uint32_t rank;  // Its place in `by_x`.
    bool was_tried; // It is no ear, and its neighbours have not changed since.
};

typedef struct {
    level_draft *level;
    surface_traits traits;
    corner **by_x; // The corners that could lie in an ear are next to its tip here.
    size_t count, remaining;
    carom_status status;
} outline;

/// Positive if the way through the three turns left.
static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

/// Twice the triangle's area, along its normal.
static void measure(const level_draft *level, const uint32_t triangle[3], double area[3])
{
    float(*points)[3] = level->coordinates.items;
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = (double)points[triangle[1]][axis] - points[triangle[0]][axis];
        b[axis] = (double)points[triangle[2]][axis] - points[triangle[0]][axis];
    }
    for (int axis = 0; axis < 3; axis++)
        area[axis] = a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
}

static bool is_zero(const double v[3]) { return v[0] == 0 && v[1] == 0 && v[2] == 0; }

/// Finds the two axes in which the face looks largest and runs anticlockwise.
static void choose_axes(const level_draft *level, const uint32_t *vertices, size_t count, int *x,
                        int *y)
{
    double normal[3] = {0, 0, 0}, shadow[3] = {0, 0, 0}, area[3];
    for (size_t i = 2; i < count; i++) {
        measure(level, (uint32_t[]){vertices[0], vertices[i - 1], vertices[i]}, area);
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] += area[axis];
            shadow[axis] += fabs(area[axis]);
        }
    }
    // The halves of a face that crosses itself can cancel.
    const double *size = is_zero(normal) ? shadow : normal;
    int along = fabs(size[1]) > fabs(size[0]);
    along = fabs(size[2]) > fabs(size[along]) ? 2 : along;
    *x = (along + (normal[along] < 0 ? 2 : 1)) % 3;
    *y = 3 - along - *x;
}

static void flatten(const level_draft *level, const uint32_t *vertices, size_t count, corner *flat)
{
    int x, y;
    choose_axes(level, vertices, count, &x, &y);
    for (size_t i = 0; i < count; i++) {
        const float *point = (float *)level->coordinates.items + 3 * (size_t)vertices[i];
        flat[i] = (corner){
            point[x], point[y], &flat[(i + count - 1) % count], &flat[(i + 1) % count], vertices[i],
            0,        false};
    }
}

static int compare_x(const void *first, const void *second)
{
    const corner *a = *(corner *const *)first, *b = *(corner *const *)second;
    return (a->x > b->x) - (a->x < b->x);
}

static void sort_corners(outline *face, corner *corners)
{
    for (size_t i = 0; i < face->count; i++)
        face->by_x[i] = &corners[i];
    qsort(face->by_x, face->count, sizeof(corner *), compare_x);
    for (uint32_t i = 0; i < face->count; i++)
        face->by_x[i]->rank = i;
}

static bool is_within_angle(const corner *tip, const corner *other)
{
    return turn(tip->previous, tip, other) > 0 && turn(tip, tip->next, other) > 0;
}

/// An outline that retraces both edges of an ear may be a slit beside it, or a mere line with
/// nothing on either side. Only when there is no surer ear must it be the former.
static bool intrudes(const corner *other, const corner *tip, bool is_wary)
{
    const corner *a = tip->previous, *c = tip->next;
    if (!other->next || turn(a, tip, other) < 0 || turn(tip, c, other) < 0 || turn(c, a, other) < 0)
        return false;
    if (!coincide(other, tip))
        return !coincide(other, a) && !coincide(other, c);
    bool retraces = coincide(other->previous, c) && coincide(other->next, a);
    return retraces ? is_wary
                    : is_within_angle(tip, other->previous) || is_within_angle(tip, other->next);
}

static bool is_ear(const outline *face, const corner *tip, bool is_wary)
{
    const corner *a = tip->previous, *c = tip->next;
    if (turn(a, tip, c) <= 0)
        return false;
    double low = fmin(tip->x, fmin(a->x, c->x)), high = fmax(tip->x, fmax(a->x, c->x));
    for (size_t i = tip->rank; i-- > 0 && face->by_x[i]->x >= low;)
        if (intrudes(face->by_x[i], tip, is_wary))
            return false;
    for (size_t i = tip->rank + 1; i < face->count && face->by_x[i]->x <= high; i++)
        if (intrudes(face->by_x[i], tip, is_wary))
            return false;
    return true;
}

/// Whether the outline stands still or doubles back here, as it is seen.
static bool is_spike(const corner *tip)
{
    const corner *a = tip->previous, *c = tip->next;
    return turn(a, tip, c) == 0 &&
           (a->x - tip->x) * (c->x - tip->x) + (a->y - tip->y) * (c->y - tip->y) >= 0;
}

/// Gives the next corner. A spike is a triangle too if the face is bent, and it is seen edge on.
static corner *clip(outline *face, corner *tip)
{
    corner *a = tip->previous, *c = tip->next;
    uint32_t triangle[3] = {a->vertex, tip->vertex, c->vertex};
    double area[3];
    measure(face->level, triangle, area);
    if (face->status == CAROM_OK && !is_zero(area))
        face->status = add_surface(face->level, triangle, face->traits);
    a->next = c;
    c->previous = a;
    a->was_tried = c->was_tried = false;
    tip->previous = tip->next = NULL;
    face->remaining--;
    return c;
}

/// Clips the spikes among `count` corners from `at`, and any that this lays bare. Gives a corner
/// past them.
static corner *clip_spikes(outline *face, corner *at, size_t count)
{
    while (count > 0 && face->remaining >= 3) {
        if (is_spike(at)) {
            at = clip(face, at)->previous;
            count++;
        } else {
            at = at->next;
            count--;
        }
    }
    return at;
}

/// The first lap skips the corners that were tried. But where the face touches itself, a distant
/// clip can free one of them, so the second tries all, and the third is no longer wary.
static corner *find_ear(const outline *face, corner *tip)
{
    for (int lap = 1; lap <= 3; lap++) {
        for (size_t step = 0; step < face->remaining; step++, tip = tip->next) {
            if ((lap > 1 || !tip->was_tried) && is_ear(face, tip, lap < 3))
                return tip;
            tip->was_tried = true;
        }
    }
    return NULL;
}

static carom_status clip_ears(outline *face, corner *at)
{
    at = clip_spikes(face, at, face->count);
    for (corner *tip; face->remaining > 3 && (tip = find_ear(face, at));)
        at = clip_spikes(face, clip(face, tip)->previous, 2);
    // The last triangle, or else a fan over what has no ear because it crosses itself.
    while (face->remaining >= 3)
        at = clip(face, at);
    return face->status;
}

carom_status add_polygon(level_draft *level, const uint32_t *corners, size_t count,
                         surface_traits traits)
{
    if (count == 3)
        return add_surface(level, corners, traits);
    corner *flat = calloc(count, sizeof *flat);
    outline face = {level, traits, calloc(count, sizeof(corner *)), count, count, CAROM_OK};
    carom_status status = check_memory(level, flat && face.by_x);
    if (status == CAROM_OK) {
        flatten(level, corners, count, flat);
        sort_corners(&face, flat);
        status = clip_ears(&face, &flat[1]);
    }
    free(flat);
    free(face.by_x);
    return status;
}
