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
    bool was_tried; // It is no ear, and its neighbours have not changed since.
};

typedef struct {
    level_draft *level;
    surface_traits traits;
    corner *corners; // In order of x, so that those near an ear are next to it.
    size_t count, remaining;
} outline;

/// Positive if the way through the three turns left.
static double turn(const corner *a, const corner *b, const corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

/// Lays the face flat so that it runs anticlockwise.
static void flatten(const float *coordinates, const uint32_t *vertices, size_t count, corner *flat)
{
    double normal[3] = {0, 0, 0};
    const float *origin = coordinates + 3 * (size_t)vertices[0];
    for (size_t i = 2; i < count; i++) {
        double a[3], b[3];
        for (size_t axis = 0; axis < 3; axis++) {
            a[axis] = (double)coordinates[3 * (size_t)vertices[i - 1] + axis] - origin[axis];
            b[axis] = (double)coordinates[3 * (size_t)vertices[i] + axis] - origin[axis];
        }
        for (int axis = 0; axis < 3; axis++)
            normal[axis] +=
                a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3];
    }
    int along = fabs(normal[1]) > fabs(normal[0]);
    along = fabs(normal[2]) > fabs(normal[along]) ? 2 : along;
    int x = (along + (normal[along] < 0 ? 2 : 1)) % 3, y = 3 - along - x;
    for (size_t i = 0; i < count; i++) {
        const float *point = coordinates + 3 * (size_t)vertices[i];
        flat[i] = (corner){point[x], point[y], NULL, &flat[i], vertices[i], false};
    }
}

static int compare_corners(const void *first, const void *second)
{
    const corner *a = first, *b = second;
    if (a->x != b->x)
        return a->x < b->x ? -1 : 1;
    return (a->next > b->next) - (a->next < b->next);
}

/// Sorts and links corners whose `next` is their own place round the face. Gives the second.
static corner *link_corners(corner *corners, size_t count)
{
    qsort(corners, count, sizeof *corners, compare_corners);
    for (size_t i = 0; i < count; i++)
        corners[i].next->previous = &corners[i];
    for (size_t i = 0; i < count; i++)
        corners[i].previous->next = corners[(i + 1) % count].previous;
    corner *second = corners[1].previous;
    for (size_t i = 0; i < count; i++)
        corners[i].next->previous = &corners[i];
    return second;
}

static bool intrudes(const corner *other, const corner *tip)
{
    const corner *a = tip->previous, *c = tip->next;
    if (!other->next || turn(a, tip, other) < 0 || turn(tip, c, other) < 0 || turn(c, a, other) < 0)
        return false;
    return !coincide(other, a) && !coincide(other, tip) && !coincide(other, c);
}

static bool is_ear(const outline *face, const corner *tip)
{
    const corner *a = tip->previous, *c = tip->next;
    if (turn(a, tip, c) <= 0)
        return false;
    double low = fmin(tip->x, fmin(a->x, c->x)), high = fmax(tip->x, fmax(a->x, c->x));
    for (const corner *other = tip; other > face->corners && other[-1].x >= low; other--)
        if (intrudes(other - 1, tip))
            return false;
    for (const corner *other = tip + 1; other < face->corners + face->count && other->x <= high;
         other++)
        if (intrudes(other, tip))
            return false;
    return true;
}

/// Whether the outline stands still or doubles back here, so that the corner bounds no area.
static bool is_spike(const corner *tip)
{
    const corner *a = tip->previous, *c = tip->next;
    return turn(a, tip, c) == 0 &&
           (a->x - tip->x) * (c->x - tip->x) + (a->y - tip->y) * (c->y - tip->y) >= 0;
}

static corner *remove_corner(outline *face, corner *tip)
{
    corner *a = tip->previous, *c = tip->next;
    a->next = c;
    c->previous = a;
    a->was_tried = c->was_tried = false;
    tip->previous = tip->next = NULL;
    face->remaining--;
    return c;
}

/// Removes the spikes at `at` and after it, and any that this lays bare. Gives a corner past them.
static corner *remove_spikes(outline *face, corner *at, size_t count)
{
    while (count > 0 && face->remaining > 3) {
        if (is_spike(at)) {
            at = remove_corner(face, at)->previous;
            count++;
        } else {
            at = at->next;
            count--;
        }
    }
    return at;
}

static carom_status add_ear(outline *face, const corner *tip)
{
    uint32_t corners[3] = {tip->previous->vertex, tip->vertex, tip->next->vertex};
    return add_surface(face->level, corners, face->traits);
}

static corner *find_ear(const outline *face, corner *tip)
{
    // Where the face touches itself, a distant clip can free a corner: hence the second lap.
    for (size_t step = 0; step < 2 * face->remaining; step++, tip = tip->next) {
        if ((!tip->was_tried || step >= face->remaining) && is_ear(face, tip))
            return tip;
        tip->was_tried = true;
    }
    return NULL;
}

static carom_status clip_ears(outline *face, corner *at)
{
    carom_status status = CAROM_OK;
    at = remove_spikes(face, at, face->count);
    for (corner *tip; status == CAROM_OK && face->remaining > 3 && (tip = find_ear(face, at));) {
        status = add_ear(face, tip);
        at = remove_spikes(face, remove_corner(face, tip)->previous, 2);
    }
    // The last triangle, or else a fan over what has no ear because it crosses itself.
    for (; status == CAROM_OK && face->remaining >= 3; at = remove_corner(face, at))
        status = add_ear(face, at);
    return status;
}

carom_status add_polygon(level_draft *level, const uint32_t *corners, size_t count,
                         surface_traits traits)
{
    if (count == 3)
        return add_surface(level, corners, traits);
    corner few[8];
    corner *flat = count <= sizeof few / sizeof *few ? few : calloc(count, sizeof *flat);
    if (!flat)
        return refuse(level->input, CAROM_ERROR_OUT_OF_MEMORY);
    flatten(level->coordinates.items, corners, count, flat);
    outline face = {level, traits, flat, count, count};
    carom_status status = clip_ears(&face, link_corners(flat, count));
    if (flat != few)
        free(flat);
    return status;
}
