// Closed shapes, and all that GEOS is asked about them.
#pragma once

#include "outline.h"

/// One valid polygon, which may have holes.
typedef struct {
    struct GEOSGeom_t *polygon;
    uint32_t tag;
} area;

typedef struct {
    point min, max;
} box;

/// Everything below needs the job's context. Any failure in GEOS is a fault.
#define open_geos NAME(open_geos)
void open_geos(job *j);

#define close_geos NAME(close_geos)
void close_geos(job *j);

/// Adds what a ring encloses by the even-odd rule to `areas`, and any part of it that has no width
/// to `lines`, a list of `segment`. The ring's last point repeats its first.
#define fill_ring NAME(fill_ring)
void fill_ring(job *j, const point *ring, size_t count, uint32_t tag, growing_list *areas,
               growing_list *lines);

/// Adds the parts of `whole` that lie in `window`, measured from the window's least corner.
#define cut_area NAME(cut_area)
void cut_area(job *j, area whole, box window, growing_list *areas);

#define add_moved_area NAME(add_moved_area)
void add_moved_area(job *j, area original, point shift, growing_list *areas);

#define release_area NAME(release_area)
void release_area(job *j, area a);

#define release_areas NAME(release_areas)
void release_areas(job *j, growing_list *areas);

typedef struct {
    box bounds;
    double size;
    size_t corner_count;
} area_measures;

#define measure_area NAME(measure_area)
area_measures measure_area(job *j, area a);

#define hash_area NAME(hash_area)
uint64_t hash_area(job *j, area a);

#define are_identical NAME(are_identical)
bool are_identical(job *j, area a, area b);

/// Adds the boundary of the areas' union to `segments`, each with the tag of the area that it
/// bounds.
#define trace_union NAME(trace_union)
void trace_union(job *j, const area *areas, size_t count, growing_list *segments);

typedef struct area_index area_index;

/// Null after a fault. The polygons must outlast it.
#define index_areas NAME(index_areas)
area_index *index_areas(job *j, const area *areas, size_t count);

#define release_area_index NAME(release_area_index)
void release_area_index(area_index *index);

typedef enum { UNTOUCHED, TOUCHED, COVERED } coverage;

/// The most that any one area does to a box.
#define coverage_of NAME(coverage_of)
coverage coverage_of(area_index *index, box b);

/// The tag of the first area that holds `p`, or else of one near it.
#define tag_at NAME(tag_at)
uint32_t tag_at(area_index *index, point p);
