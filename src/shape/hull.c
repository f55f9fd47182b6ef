// Making a hull from its outline, and reading it back.
#include "shape/hull.h"

static void measure(convex_hull *h)
{
    dvec sum = {0};
    for (size_t i = 0; i < h->stats.vertices; i++) {
        vec vertex = narrow(h->vertices[i]);
        uint64_t hash = 1;
        FOR_EACH_AXIS (k)
            hash = scramble(hash + float_bits(AXES(vertex)[k]));
        h->hash += hash;
        h->reach = max_double(h->reach, dvec_length(h->vertices[i]));
        sum = dvec_add(sum, h->vertices[i]);
    }
    h->inner_point = dvec_scale(sum, 1 / (double)h->stats.vertices);
    h->thickness = h->stats.dimensions == DIM ? INFINITY : 0;
    for (const hull_face *face = h->faces; face < h->faces + h->stats.faces; face++) {
        dvec way = dvec_subtract(hull_corner(h, face, 0), h->inner_point);
        h->thickness = min_double(h->thickness, max_double(dvec_dot(way, face->normal), 0));
    }
}

/// A hull and its arrays are one block.
static convex_hull *pack(heap *memory, const hull_outline *outline)
{
    carom_hull_stats n = outline->counts;
    size_t bytes = sizeof(convex_hull) + n.vertices * sizeof(dvec) + n.faces * sizeof(hull_face) +
                   n.edges * sizeof(hull_edge) + outline->corner_count;
    size_t bytes_before = memory->bytes;
    convex_hull *h = heap_allocate(memory, bytes, 1);
    if (h == NULL)
        return NULL;
    *h = (convex_hull){.stats = n, .vertices = (dvec *)(h + 1)};
    h->stats.bytes = memory->bytes - bytes_before;
    h->faces = (hull_face *)(h->vertices + n.vertices);
    h->edges = (hull_edge *)(h->faces + n.faces);
    h->corners = (uint8_t *)(h->edges + n.edges);
    for (size_t k = 0; k < n.vertices; k++) // Adding 0 turns -0 into 0.
        h->vertices[k] = widen(vec_add(outline->vertices[k], vec_splat(0)));
    memcpy(h->faces, outline->faces, n.faces * sizeof(hull_face));
    memcpy(h->edges, outline->edges, n.edges * sizeof(hull_edge));
    memcpy(h->corners, outline->corners, outline->corner_count);
    measure(h);
    return h;
}

static carom_status check_cloud(const vec *points, size_t count)
{
    if (count == 0)
        return CAROM_ERROR_BAD_SHAPE;
    if (count > CAROM_MAX_HULL_POINTS)
        return CAROM_ERROR_TOO_MANY;
    if (points == NULL)
        return CAROM_ERROR_NULL;
    for (size_t k = 0; k < count; k++)
        TRY(check_vec(points[k]));
    return CAROM_OK;
}

carom_status NAME(hull_create)(const carom_hull_def *given, const vec *points, size_t count,
                               convex_hull **out)
{
    if (out == NULL)
        return CAROM_ERROR_NULL;
    carom_hull_def def = carom_hull_def_default();
    TRY(read_def(&def, sizeof def, given));
    TRY(check_cloud(points, count));
    heap memory;
    TRY(heap_init(&memory, def.allocator));
    vec *spare = heap_allocate(&memory, count, sizeof(vec));
    if (spare == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    hull_outline outline = {0};
    bool fits = outline_points(&outline, points, count, spare);
    heap_release(&memory, spare);
    if (!fits)
        return CAROM_ERROR_TOO_MANY;
    convex_hull *h = pack(&memory, &outline);
    if (h == NULL)
        return CAROM_ERROR_OUT_OF_MEMORY;
    h->heap = memory;
    *out = h;
    return CAROM_OK;
}

void NAME(hull_destroy)(convex_hull *h)
{
    if (h != NULL)
        heap_release(&h->heap, h);
}

uint64_t hull_hash(const convex_hull *h) { return h->hash; }

const carom_hull_stats *NAME(hull_get_stats)(const convex_hull *h) { return h ? &h->stats : NULL; }

carom_status NAME(hull_get_vertices)(const convex_hull *h, vec *vertices, size_t capacity,
                                     size_t *count)
{
    if (h == NULL || count == NULL || (vertices == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    *count = h->stats.vertices;
    for (size_t k = 0; k < capacity && k < *count; k++)
        vertices[k] = narrow(h->vertices[k]);
    return CAROM_OK;
}

carom_status NAME(hull_get_edge)(const convex_hull *h, uint32_t edge, uint32_t ends[2])
{
    if (h == NULL || ends == NULL)
        return CAROM_ERROR_NULL;
    if (edge >= h->stats.edges)
        return CAROM_ERROR_BAD_INDEX;
    ends[0] = h->edges[edge].ends[0];
    ends[1] = h->edges[edge].ends[1];
    return CAROM_OK;
}

carom_status NAME(hull_get_face)(const convex_hull *h, uint32_t face, vec *normal,
                                 uint32_t *vertices, size_t capacity, size_t *count)
{
    if (h == NULL || count == NULL || (vertices == NULL && capacity > 0))
        return CAROM_ERROR_NULL;
    if (face >= h->stats.faces)
        return CAROM_ERROR_BAD_INDEX;
    if (normal != NULL)
        *normal = narrow(h->faces[face].normal);
    *count = h->faces[face].count;
    for (size_t k = 0; k < capacity && k < *count; k++)
        vertices[k] = h->corners[h->faces[face].first + k];
    return CAROM_OK;
}
