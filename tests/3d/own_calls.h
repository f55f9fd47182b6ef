// The public functions that only 3D has, by number.
#pragma once

#include "faults/geometry_calls.h"

enum { OWN_CALLS = 7 };

static inline carom_status lay_decal(workshop *w, const arguments *a, bool at_hit, results *out)
{
    const carom3_level *l = pick_level(w, a->picks[0]);
    carom3_decal_def def = carom3_decal_def_default();
    def.min_fold_cosine = 2 * a->shares[0] - 1;
    def.offset = a->sizes[2];
    def.indexed = a->picks[1] % 2;
    def.allocator = logged_allocator(&w->log);
    carom3_hit hit = {.found = true, .surface = a->indices[0] / 2, .point = a->points[1]};
    hit.normal = hit.face_normal = a->moves[2];
    if (a->picks[2] % 2)
        TRY(carom3_level_cast_ray(l, a->points[0], a->moves[0], NULL, &hit));
    carom3_decal *decal;
    TRY(at_hit ? carom3_decal_create_at_hit(&def, l, &hit, a->moves[1], a->sizes[0], a->sizes[1],
                                            &decal)
               : carom3_decal_create(&def, l, a->points[0], a->moves[1], a->sizes[0], a->sizes[1],
                                     &decal));
    const carom3_decal_mesh *mesh = carom3_decal_get_mesh(decal);
    for (size_t k = 0; k < 3 * mesh->triangle_count; k++)
        NOTE(out, mesh->vertices[mesh->indices[k]], position, v);
    carom3_decal_destroy(decal);
    return CAROM_OK;
}

static inline carom_status cross_triangle(const arguments *a, results *out)
{
    carom3_triangle triangle;
    carom3_crossing crossing;
    TRY(carom3_triangle_make(a->points[1], a->points[2], a->points[3], &triangle));
    TRY(carom3_triangle_cross(&triangle, a->points[0], a->moves[0], &crossing));
    NOTE(out, triangle, corners, boundary_normals);
    NOTE(out, crossing, fraction, slid);
    return CAROM_OK;
}

static inline carom_status call_own(workshop *w, const arguments *a, uint32_t which, results *out)
{
    carom3_region **made = &w->regions[w->region_count];
    carom_region_def def = region_def_of(w);
    carom3_view view = {a->points[0], a->moves[0], a->moves[1], a->shares[0],
                        a->shares[1], a->sizes[0], a->sizes[1]};
    carom_depth_range depths = (carom_depth_range)(a->indices[0] / 6);
    // clang-format off
    switch (which) {
    case 0: return lay_decal(w, a, false, out);
    case 1: return lay_decal(w, a, true, out);
    case 2: return cross_triangle(a, out);
    case 3: return carom3_level_get_neighbours(pick_level(w, a->picks[0]), a->indices[0],
                                               out->indices);
    case 4: return carom3_region_create_polygon(&def, a->points, a->count % 5, a->moves[0], made);
    case 5: return carom3_region_create_view(&def, &view, made);
    default: return carom3_region_create_frustum(&def, a->shares, depths, made);
    }
    // clang-format on
}
