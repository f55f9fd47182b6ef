#include "areas.h"

#include <geos_c.h>
#include <stdlib.h>

static void note_failure(const char *message, void *context)
{
    job *j = context;
    had_memory(j, !strstr(message, "bad_alloc"));
    fault(j, whole_map(j), "the shapes cannot be merged: %s", message);
}

void open_geos(job *j)
{
    j->geos = GEOS_init_r();
    if (had_memory(j, j->geos != NULL))
        GEOSContext_setErrorMessageHandler_r(j->geos, note_failure, j);
}

void close_geos(job *j)
{
    if (j->geos)
        GEOS_finish_r(j->geos);
}

/// Gives `result`, and destroys what it was made from.
static GEOSGeometry *in_place_of(job *j, GEOSGeometry *old, GEOSGeometry *result)
{
    GEOSGeom_destroy_r(j->geos, old);
    return result;
}

static void add_area(job *j, GEOSGeometry *polygon, uint32_t tag, growing_list *areas)
{
    area added = {polygon, tag};
    if (polygon && !push(j, areas, added))
        release_area(j, added);
}

static int move_point(double *x, double *y, void *shift)
{
    *x += ((const point *)shift)->x;
    *y += ((const point *)shift)->y;
    return 1;
}

void add_moved_area(job *j, area original, point shift, growing_list *areas)
{
    add_area(j, GEOSGeom_transformXY_r(j->geos, original.polygon, move_point, &shift), original.tag,
             areas);
}

/// What the parts of a result are added to. Null discards them.
typedef struct {
    uint32_t tag;
    point shift;
    growing_list *areas, *boundaries, *lines;
} harvest;

static void add_path(job *j, const GEOSGeometry *path, bool is_reversed, uint32_t tag,
                     growing_list *segments)
{
    const GEOSCoordSequence *points = GEOSGeom_getCoordSeq_r(j->geos, path);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(j->geos, points, &count);
    segment s = {.tag = tag};
    for (unsigned i = 0; i < count; i++) {
        s.from = s.to;
        GEOSCoordSeq_getXY_r(j->geos, points, is_reversed ? count - 1 - i : i, &s.to.x, &s.to.y);
        if (i > 0)
            push(j, segments, s);
    }
}

static void add_boundary(job *j, const GEOSGeometry *polygon, const harvest *h)
{
    int hole_count = GEOSGetNumInteriorRings_r(j->geos, polygon);
    for (int hole = -1; hole < hole_count; hole++) {
        const GEOSGeometry *ring = hole < 0 ? GEOSGetExteriorRing_r(j->geos, polygon)
                                            : GEOSGetInteriorRingN_r(j->geos, polygon, hole);
        char is_anticlockwise = 0;
        GEOSCoordSeq_isCCW_r(j->geos, GEOSGeom_getCoordSeq_r(j->geos, ring), &is_anticlockwise);
        add_path(j, ring, (is_anticlockwise != 0) != (hole < 0), h->tag, h->boundaries);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): GEOS nests collections two deep.
static void gather(job *j, const GEOSGeometry *g, const harvest *h)
{
    if (!g || GEOSisEmpty_r(j->geos, g))
        return;
    int type = GEOSGeomTypeId_r(j->geos, g);
    if (type == GEOS_POLYGON && h->areas)
        add_moved_area(j, (area){(GEOSGeometry *)g, h->tag}, h->shift, h->areas);
    else if (type == GEOS_POLYGON && h->boundaries)
        add_boundary(j, g, h);
    else if (type == GEOS_LINESTRING && h->lines)
        add_path(j, g, false, h->tag, h->lines);
    else if (type >= GEOS_MULTIPOINT)
        for (int i = 0; i < GEOSGetNumGeometries_r(j->geos, g); i++)
            gather(j, GEOSGetGeometryN_r(j->geos, g, i), h);
}

void fill_ring(job *j, const point *ring, size_t count, uint32_t tag, growing_list *areas,
               growing_list *lines)
{
    GEOSCoordSequence *points =
        GEOSCoordSeq_copyFromBuffer_r(j->geos, (const double *)ring, (unsigned)count, 0, 0);
    GEOSGeometry *g = points ? GEOSGeom_createLinearRing_r(j->geos, points) : NULL;
    g = g ? GEOSGeom_createPolygon_r(j->geos, g, NULL, 0) : NULL;
    if (g && GEOSisValid_r(j->geos, g) == 1) {
        add_area(j, g, tag, areas);
        return;
    }
    g = g ? in_place_of(j, g, GEOSMakeValid_r(j->geos, g)) : NULL;
    // The union drops the lines inside the area, such as a slit that leads to a hole.
    g = g ? in_place_of(j, g, GEOSUnaryUnion_r(j->geos, g)) : NULL;
    gather(j, g, &(harvest){.tag = tag, .areas = areas, .lines = lines});
    GEOSGeom_destroy_r(j->geos, g);
}

void cut_area(job *j, area whole, box window, growing_list *areas)
{
    GEOSGeometry *g =
        GEOSGeom_createRectangle_r(j->geos, window.min.x, window.min.y, window.max.x, window.max.y);
    g = g ? in_place_of(j, g, GEOSIntersection_r(j->geos, whole.polygon, g)) : NULL;
    gather(j, g, &(harvest){.tag = whole.tag, .shift = times(window.min, -1), .areas = areas});
    GEOSGeom_destroy_r(j->geos, g);
}

void release_area(job *j, area a) { GEOSGeom_destroy_r(j->geos, a.polygon); }

void release_areas(job *j, growing_list *areas)
{
    for (size_t i = 0; i < areas->count; i++)
        release_area(j, ((area *)areas->items)[i]);
    free(areas->items);
    *areas = (growing_list){0};
}

area_measures measure_area(job *j, area a)
{
    area_measures m = {.corner_count = (size_t)GEOSGetNumCoordinates_r(j->geos, a.polygon)};
    box *b = &m.bounds;
    GEOSGeom_getExtent_r(j->geos, a.polygon, &b->min.x, &b->min.y, &b->max.x, &b->max.y);
    GEOSArea_r(j->geos, a.polygon, &m.size);
    return m;
}

uint64_t hash_area(job *j, area a)
{
    const GEOSCoordSequence *points =
        GEOSGeom_getCoordSeq_r(j->geos, GEOSGetExteriorRing_r(j->geos, a.polygon));
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(j->geos, points, &count);
    uint64_t hash = a.tag;
    for (unsigned i = 0; i < count; i++) {
        point p = {0, 0};
        GEOSCoordSeq_getXY_r(j->geos, points, i, &p.x, &p.y);
        hash = (hash * 1000003 + (uint64_t)llround(p.x * 1024)) * 1000003 +
               (uint64_t)llround(p.y * 1024);
    }
    return hash;
}

bool are_identical(job *j, area a, area b)
{
    return a.tag == b.tag && GEOSEqualsExact_r(j->geos, a.polygon, b.polygon, 0) == 1;
}

static GEOSGeometry *unite(job *j, const area *areas, size_t count)
{
    GEOSGeometry **copies = borrow(j, count, sizeof(GEOSGeometry *));
    if (!copies)
        return NULL;
    unsigned copied = 0;
    while (copied < count && (copies[copied] = GEOSGeom_clone_r(j->geos, areas[copied].polygon)))
        copied++;
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(j->geos, GEOS_GEOMETRYCOLLECTION, copies, copied);
    free(copies);
    return all ? in_place_of(j, all, GEOSUnaryUnion_r(j->geos, all)) : NULL;
}

/// A union forgets its parts, so each segment looks just inside itself for its own.
static void restore_tags(job *j, const area *areas, size_t count, segment *first, segment *end)
{
    const double just_inside = 1e-4;
    area_index *index = index_areas(j, areas, count);
    for (segment *s = first; index && s < end && going(j); s++) {
        point way = minus(s->to, s->from), middle = plus(s->from, times(way, 0.5));
        if (length_of(way) > just_inside)
            middle = plus(middle, times((point){-way.y, way.x}, just_inside / length_of(way)));
        s->tag = tag_at(index, middle);
    }
    release_area_index(index);
}

void trace_union(job *j, const area *areas, size_t count, growing_list *segments)
{
    if (count == 0 || !going(j))
        return;
    size_t first = segments->count, alike = 1;
    GEOSGeometry *united = count > 1 ? unite(j, areas, count) : NULL;
    gather(j, count > 1 ? united : areas->polygon,
           &(harvest){.tag = areas->tag, .boundaries = segments});
    GEOSGeom_destroy_r(j->geos, united);
    while (alike < count && areas[alike].tag == areas->tag)
        alike++;
    segment *all = segments->items;
    if (alike < count && going(j) && all)
        restore_tags(j, areas, count, all + first, all + segments->count);
}
