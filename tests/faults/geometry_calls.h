// Every public function of shapes, levels, regions and the broad phase, by number.
#pragma once

#include "faults/workshop.h"

enum { SHAPE_CALLS = 11, LEVEL_CALLS = 16, REGION_CALLS = 12, BROAD_CALLS = 14 };

static inline carom_status call_shape(workshop *w, const arguments *a, uint32_t which, results *out)
{
    NAME(shape) s = shape_of(w, a, 0), t = shape_of(w, a, 1);
    NAME(pose) p = a->poses[0], q = a->poses[1];
    const NAME(hull) *hull = pick_hull(w, a->picks[0]);
    carom_hull_def def = {sizeof def, logged_allocator(&w->log)};
    // clang-format off
    switch (which) {
    case 0: return NAME(hull_create)(&def, a->points, a->count, &w->hulls[w->hull_count]);
    case 1: return NAME(hull_get_vertices)(hull, out->points, a->capacity, &out->count);
    case 2: return NAME(hull_get_edge)(hull, a->indices[0], out->indices);
    case 3: return NAME(hull_get_face)(hull, a->indices[0], out->points, out->indices, a->capacity,
                                       &out->count);
    case 4: return NAME(shape_get_bounds)(&s, p, (bounds *)out->points);
    case 5: return NAME(shape_contains)(&s, p, a->points[0], &out->flag);
    case 6: return NAME(shape_cast_ray)(&s, p, a->points[0], a->moves[0], &out->meeting);
    case 7: return NAME(shapes_overlap)(&s, p, &t, q, &out->flag);
    case 8: return NAME(shapes_distance)(&s, p, &t, q, &out->gap);
    case 9: return NAME(shapes_collide)(&s, p, &t, q, &out->level_contacts[0].manifold);
    default: return NAME(shapes_meet)(&s, p, a->moves[0], &t, q, a->moves[1], &out->meeting);
    }
    // clang-format on
}

static inline carom_status make_level(workshop *w, const arguments *a)
{
    uint32_t flags[MOST_ITEMS];
    for (size_t k = 0; k < MOST_ITEMS; k++)
        flags[k] = a->picks[k] % 16 < 4 ? a->picks[k] % 4 : 0;
    carom_level_def def = carom_level_def_default();
    def.fill = (carom_level_fill)(a->indices[0] % 3);
    def.split = (carom_level_split)(a->indices[2] % 2);
    def.sector_walls = a->indices[3] % 4;
    def.flags = flags;
    def.simd = w->simd;
    def.allocator = logged_allocator(&w->log);
    return NAME(level_create)(&def, a->points, MOST_ITEMS, a->indices, a->count,
                              &w->levels[w->level_count]);
}

static inline carom_status call_level(workshop *w, const arguments *a, uint32_t which, results *out)
{
    NAME(level) *l = pick_level(w, a->picks[0]);
    NAME(shape) s = shape_of(w, a, 0);
    NAME(pose) p = a->poses[0];
    NAME(surface) surface;
    vec start = a->points[0], move = a->moves[0];
    carom_threads threads = {a->picks[1] % 16 ? 1 : 2, NULL, NULL};
    // clang-format off
    switch (which) {
    case 0: return make_level(w, a);
    case 1: return NAME(level_get_bounds)(l, (bounds *)out->points);
    case 2: return NAME(level_get_surface)(l, a->indices[0], &surface);
    case 3: return NAME(level_set_enabled)(l, a->indices, a->count % 3, a->picks[1] % 2);
    case 4: return NAME(level_cast_ray)(l, start, move, NULL, out->hits);
    case 5: return NAME(level_cast_ray_any)(l, start, move, NULL, &out->flag);
    case 6: return NAME(level_cast_ray_all)(l, start, move, NULL, out->hits, a->capacity,
                                            &out->count);
    case 7: return NAME(level_cast_ball)(l, start, move, a->sizes[0], NULL, out->hits);
    case 8: return NAME(level_cast_rays)(l, a->points, a->moves, a->count, NULL, &threads,
                                         out->hits);
    case 9: return NAME(level_cast_balls)(l, a->points, a->moves, a->sizes, a->count, NULL,
                                          &threads, out->hits);
    case 10: return NAME(level_find_nearest)(l, start, a->sizes[0], NULL, &out->nearest);
    case 11: return NAME(level_query_box)(l, a->boxes[0], NULL, out->indices, a->capacity,
                                          &out->count);
    case 12: return NAME(level_is_open)(l, start, &out->flag);
    case 13: return NAME(level_cast_shape)(l, &s, p, move, NULL, out->hits);
    case 14: return NAME(level_overlaps_shape)(l, &s, p, NULL, &out->flag);
    default: return NAME(level_collide_shape)(l, &s, p, NULL, out->level_contacts, a->capacity,
                                              &out->count);
    }
    // clang-format on
}

static inline carom_region_def region_def_of(workshop *w)
{
    return (carom_region_def){sizeof(carom_region_def), w->simd, logged_allocator(&w->log)};
}

static inline carom_status call_region(workshop *w, const arguments *a, uint32_t which,
                                       results *out)
{
    const NAME(region) *r = pick_region(w, a->picks[0]);
    NAME(region) **made = &w->regions[w->region_count];
    carom_region_def def = region_def_of(w);
    NAME(plane) planes[MOST_ITEMS];
    for (size_t k = 0; k < MOST_ITEMS; k++)
        planes[k] = (NAME(plane)){a->moves[k], a->sizes[k]};
    bounds box;
    // clang-format off
    switch (which) {
    case 0: return NAME(region_create)(&def, planes, a->count, made);
    case 1: return NAME(region_create_box)(&def, a->boxes[0], made);
    case 2: return NAME(region_create_turned_box)(&def, a->shapes[0].half, a->poses[0], made);
    case 3: TRY(NAME(region_get_bounds)(r, &box));
            assert_ok(check_bounds(box));
            return NAME(region_get_planes)(r, (NAME(plane) *)out->points, a->capacity / 2,
                                           &out->count);
    case 4: return NAME(region_classify_point)(r, a->points[0], &out->placement);
    case 5: return NAME(region_classify_ball)(r, a->points[0], a->sizes[0], &out->placement);
    case 6: return NAME(region_classify_box)(r, a->boxes[0], &out->placement);
    case 7: return NAME(region_cull_points)(r, a->points, a->count, out->indices, a->capacity,
                                            &out->count);
    case 8: return NAME(region_cull_balls)(r, a->points, a->sizes, a->count, out->indices,
                                           a->capacity, &out->count);
    case 9: return NAME(region_cull_boxes)(r, a->boxes, a->count, out->indices, a->capacity,
                                           &out->count);
    case 10: return NAME(region_clip_segment)(r, a->points[0], a->points[1], &out->part);
    default: return NAME(region_clip_polygon)(r, a->points, a->count, out->points, a->capacity,
                                              &out->count);
    }
    // clang-format on
}

static inline carom_status update_set(workshop *w, results *out)
{
    const carom_pair_changes *changes;
    TRY(NAME(box_set_update)(w->set, &changes));
    out->count = changes->pair_count + 1000 * (changes->began_count + 1000 * changes->ended_count);
    return CAROM_OK;
}

static inline carom_status call_broad(workshop *w, const arguments *a, uint32_t which, results *out)
{
    carom_broad_def def = carom_broad_def_default();
    def.method = w->method;
    def.simd = w->simd;
    def.allocator = logged_allocator(&w->log);
    carom_filter filters[MOST_ITEMS];
    for (size_t k = 0; k < MOST_ITEMS; k++)
        filters[k] = (carom_filter){a->picks[k] % 4, a->picks[k] / 4 % 4};
    const carom_pair *pairs;
    size_t half = a->count / 2;
    // clang-format off
    switch (which) {
    case 0: return w->broad ? CAROM_OK : NAME(broad_create)(&def, &w->broad);
    case 1: return w->set ? CAROM_OK : NAME(box_set_create)(&def, &w->set);
    case 2: return NAME(broad_find_pairs)(w->broad, a->boxes, a->count, &pairs, &out->count);
    case 3: return NAME(broad_find_filtered_pairs)(w->broad, a->boxes, filters, a->count, &pairs,
                                                   &out->count);
    case 4: return NAME(broad_find_pairs_between)(w->broad, a->boxes, NULL, half, a->boxes + half,
                                                  filters, half, &pairs, &out->count);
    case 5: return NAME(box_set_add)(w->set, a->boxes[0], NULL, out->indices);
    case 6: return NAME(box_set_add)(w->set, a->boxes[0], filters, out->indices);
    case 7: return NAME(box_set_move)(w->set, a->indices[0] / 2, a->boxes[0]);
    case 8: return NAME(box_set_move_many)(w->set, a->indices, a->boxes, a->count % 3);
    case 9: return NAME(box_set_remove)(w->set, a->indices[0]);
    case 10: return update_set(w, out);
    case 11: return NAME(box_set_query_box)(w->set, a->boxes[0], filters, out->indices, a->capacity,
                                            &out->count);
    case 12: return NAME(box_set_query_point)(w->set, a->points[0], NULL, out->indices, a->capacity,
                                              &out->count);
    default: return NAME(box_set_query_ray)(w->set, a->points[0], a->moves[0], NULL, out->indices,
                                            a->capacity, &out->count);
    }
    // clang-format on
}
