// Clips each facet to the decal's rectangle, and lists what is left as triangles.
#include "decal.h"

typedef struct {
    dvec position, place;
} piece_corner;

/// Each side of the rectangle adds one corner to a triangle, or a few if rounding has dented it.
typedef struct {
    piece_corner corners[20];
    int count;
} piece;

/// Keeps the part where `sign` times one coordinate of the place is at most `limit`.
static void clip_piece(const piece *whole, int axis, double sign, double limit, piece *part)
{
    part->count = 0;
    for (int k = 0; k < whole->count; k++) {
        piece_corner a = whole->corners[k], b = whole->corners[k + 1 < whole->count ? k + 1 : 0];
        double here = sign * DAXES(a.place)[axis] - limit;
        double there = sign * DAXES(b.place)[axis] - limit;
        if (here <= 0)
            part->corners[part->count++] = a;
        if (here * there >= 0)
            continue;
        // Measured from the inner end, so that the facet across the edge gets the same bits.
        piece_corner inner = here < 0 ? a : b, outer = here < 0 ? b : a;
        double fraction = -min_double(here, there) / fabs(here - there);
        piece_corner crossing = {mix(inner.position, outer.position, fraction),
                                 mix(inner.place, outer.place, fraction)};
        DAXES(crossing.place)[axis] = sign * limit;
        part->corners[part->count++] = crossing;
    }
}

/// The piece runs anticlockwise, seen from the decal's side.
static void cut_piece(const decal_job *job, const decal_facet *f, const dvec *lifts, piece *p)
{
    p->count = 3;
    FOR_EACH_CORNER (k) {
        dvec position = widen(f->shape.corners[k]);
        if (lifts != NULL)
            position = dvec_add_scaled(position, lifts[k], job->def.offset);
        p->corners[f->side > 0 ? k : 2 - k] = (piece_corner){position, f->welded[k]};
    }
    for (int axis = 0; axis < 2; axis++) {
        piece half_done;
        clip_piece(p, axis, -1, axis == 0 ? job->half.x : job->half.y, &half_done);
        clip_piece(&half_done, axis, 1, axis == 0 ? job->half.x : job->half.y, p);
    }
}

static float texture_coordinate(double place, double half)
{
    return to_float(min_double(max_double(0.5 + place / (2 * half), 0), 1));
}

static carom3_decal_vertex vertex_of(const decal_job *job, const decal_facet *f,
                                     const piece_corner *c)
{
    // Adding 0 turns -0 into 0, so that equal vertices have equal bits.
    return (carom3_decal_vertex){vec_add(narrow(c->position), vec_splat(0)),
                                 vec_add(narrow(facet_normal(job, f)), vec_splat(0)),
                                 texture_coordinate(c->place.x, job->half.x),
                                 texture_coordinate(c->place.y, job->half.y)};
}

/// `known` is null if no vertex is to be shared.
static bool add_vertex(carom3_decal *d, index_map *known, const carom3_decal_vertex *vertex)
{
    uint32_t fresh = (uint32_t)d->vertices.count, index = fresh;
    if (known != NULL) {
        uint64_t words[4], other[4], key = 0;
        memcpy(words, vertex, sizeof words);
        for (int k = 0; k < 4; k++)
            key = scramble(key + words[k]);
        if (!index_map_enter(&d->heap, known, key, &index))
            return false;
        memcpy(other, index < fresh ? &d->vertices.items[index] : vertex, sizeof other);
        if (memcmp(words, other, sizeof words) != 0)
            index = fresh;
    }
    return (index < fresh || array_push(&d->heap, &d->vertices, *vertex)) &&
           array_push(&d->heap, &d->indices, index);
}

static bool add_piece(const decal_job *job, const decal_facet *f, const piece *p, index_map *known,
                      carom3_decal *d)
{
    for (int k = 2; k < p->count; k++) {
        carom3_decal_vertex v[3] = {vertex_of(job, f, &p->corners[0]),
                                    vertex_of(job, f, &p->corners[k - 1]),
                                    vertex_of(job, f, &p->corners[k])};
        if (dvec_area_squared(dvec_between(v[0].position, v[1].position),
                              dvec_between(v[0].position, v[2].position)) == 0)
            continue;
        if (!add_vertex(d, known, &v[0]) || !add_vertex(d, known, &v[1]) ||
            !add_vertex(d, known, &v[2]) ||
            !array_push(&d->heap, &d->surfaces, source_of(job, f)->index))
            return false;
    }
    return true;
}

bool decal_write_mesh(decal_job *job, carom3_decal *d)
{
    dvec *lifts = NULL;
    bool done = true;
    if (job->def.offset > 0) {
        lifts = heap_allocate(job->heap, 3 * job->facets.count, sizeof *lifts);
        done = lifts != NULL && decal_find_lifts(job, lifts);
    }
    index_map known = {0};
    for (size_t k = 0; done && k < job->placed.count; k++) {
        size_t index = job->placed.items[k];
        const decal_facet *f = &job->facets.items[index];
        piece p;
        cut_piece(job, f, lifts != NULL ? lifts + 3 * index : NULL, &p);
        done = add_piece(job, f, &p, job->def.indexed ? &known : NULL, d);
    }
    index_map_release(job->heap, &known);
    heap_release(job->heap, lifts);
    d->mesh = (carom3_decal_mesh){d->vertices.items, d->vertices.count, d->indices.items,
                                  d->surfaces.items, d->surfaces.count};
    return done;
}
