// Compiled once with DIM as 2, and once as 3.
#include <carom/carom2.h>
#include <carom/carom3.h>
#include <float.h>
#include <math.h>

#define PASTE(dimensions, name) carom##dimensions##_##name
#define NAME_IN(dimensions, name) PASTE(dimensions, name)
#define NAME(name) NAME_IN(DIM, name)

#include "loops.h"

typedef NAME(vec) vec;
typedef NAME(bounds) bounds;

// Pairs name their rows in no order, so the rows are fetched this many pairs ahead.
enum { AHEAD = 16 };
#ifdef __GNUC__
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define PREFETCH(address) (void)(address)
#endif

// A bound is moved out by more than rounding can bring it back.
static float round_down(double x) { return (float)(x * (1 - copysign(FLT_EPSILON, x))); }
static float round_up(double x) { return (float)(x * (1 + copysign(FLT_EPSILON, x))); }

carom_status NAME(narrow_boxes)(const double *boxes, size_t count, const double *origin,
                                double scale, float *narrowed)
{
    bool is_valid = true;
    for (size_t i = 0; i < count * 2 * DIM; i += (size_t)2 * DIM)
        for (size_t k = 0; k < DIM; k++) {
            double low = boxes[i + k], high = boxes[i + DIM + k];
            is_valid &= low <= high;
            narrowed[i + k] = round_down((low - origin[k]) * scale);
            narrowed[i + DIM + k] = round_up((high - origin[k]) * scale);
        }
    return is_valid ? CAROM_OK : CAROM_ERROR_BAD_BOUNDS;
}

carom_status NAME(narrow_balls)(const double *centres, const double *radii, size_t radius_step,
                                size_t count, const double *origin, double scale, float *narrowed)
{
    // The boxes must also hold the pairs that `balls_touch` accepts by a rounding.
    const double slack = 1 + 8 * DBL_EPSILON;
    bool is_valid = true;
    for (size_t i = 0; i < count; i++) {
        double radius = radii[i * radius_step];
        is_valid &= radius >= 0 && radius <= DBL_MAX;
        for (size_t k = 0; k < DIM; k++) {
            double centre = centres[i * DIM + k];
            double low = centre - radius * slack, high = centre + radius * slack;
            is_valid &= fabs(centre) <= DBL_MAX;
            narrowed[i * 2 * DIM + k] = round_down((low - origin[k]) * scale);
            narrowed[i * 2 * DIM + DIM + k] = round_up((high - origin[k]) * scale);
        }
    }
    return is_valid ? CAROM_OK : CAROM_ERROR_BAD_RADIUS;
}

static inline carom_pair pair_ahead(const carom_pair *pairs, size_t i, size_t count)
{
    return pairs[i + AHEAD < count ? i + AHEAD : i];
}

static inline void fetch_rows(const carom_pair *pairs, size_t i, size_t count, const double *first,
                              const double *second, size_t row_length)
{
    carom_pair coming = pair_ahead(pairs, i, count);
    PREFETCH(first + coming.a * row_length);
    PREFETCH(second + coming.b * row_length);
}

size_t NAME(sift_boxes)(const carom_pair *pairs, size_t count, const double *first,
                        const double *second, size_t *kept)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        fetch_rows(pairs, i, count, first, second, (size_t)2 * DIM);
        size_t a = kept[2 * length] = pairs[i].a, b = kept[2 * length + 1] = pairs[i].b;
        const double *one = first + a * 2 * DIM, *other = second + b * 2 * DIM;
        bool touch = true;
        for (size_t k = 0; k < DIM; k++)
            touch &= (one[k] <= other[DIM + k]) & (other[k] <= one[DIM + k]);
        length += touch;
    }
    return length;
}

static bool balls_touch(const double *a, double a_radius, const double *b, double b_radius)
{
    // Powers of two keep the squares in range, and change no rounding.
    double before = a_radius + b_radius > 1e100 ? 0x1p-600 : 1;
    double after = a_radius + b_radius < 1e-100 ? 0x1p600 : 1;
    double reach = (a_radius * before + b_radius * before) * after, square = 0;
    for (size_t k = 0; k < DIM; k++) {
        double apart = (a[k] * before - b[k] * before) * after;
        square += apart * apart;
    }
    return square <= reach * reach;
}

size_t NAME(sift_balls)(const carom_pair *pairs, size_t count, const double *first,
                        const double *first_radii, size_t first_step, const double *second,
                        const double *second_radii, size_t second_step, size_t *kept)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        fetch_rows(pairs, i, count, first, second, DIM);
        size_t a = kept[2 * length] = pairs[i].a, b = kept[2 * length + 1] = pairs[i].b;
        length += balls_touch(first + a * DIM, first_radii[a * first_step], second + b * DIM,
                              second_radii[b * second_step]);
    }
    return length;
}

carom_status NAME(box_equal_balls)(const float *centres, size_t count, double radius, float *boxes)
{
    float reach = nextafterf((float)radius, INFINITY);
    uint32_t faults = !(radius >= 0 && radius <= DBL_MAX);
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < DIM; k++) {
            float centre = centres[i * DIM + k];
            faults |= !(fabsf(centre) <= FLT_MAX);
            boxes[i * 2 * DIM + k] = centre - reach;
            boxes[i * 2 * DIM + DIM + k] = centre + reach;
        }
    return faults ? CAROM_ERROR_BAD_RADIUS : CAROM_OK;
}

size_t NAME(sift_equal_balls)(const carom_pair *pairs, size_t count, const float *centres,
                              double radius, size_t *kept)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        carom_pair coming = pair_ahead(pairs, i, count);
        PREFETCH(centres + (size_t)coming.a * DIM);
        PREFETCH(centres + (size_t)coming.b * DIM);
        size_t a = kept[2 * length] = pairs[i].a, b = kept[2 * length + 1] = pairs[i].b;
        double square = 0;
        for (size_t k = 0; k < DIM; k++) {
            double apart = (double)centres[a * DIM + k] - centres[b * DIM + k];
            square += apart * apart;
        }
        length += square <= 4 * radius * radius;
    }
    return length;
}

carom_status NAME(box_set_add_each)(NAME(box_set) * set, const bounds *boxes,
                                    const carom_filter *filters, size_t count, uint32_t *ids)
{
    for (size_t i = 0; i < count; i++) {
        carom_status status =
            NAME(box_set_add)(set, boxes[i], filters ? &filters[i] : NULL, &ids[i]);
        if (status != CAROM_OK) {
            while (i > 0)
                NAME(box_set_remove)(set, ids[--i]);
            return status;
        }
    }
    return CAROM_OK;
}

carom_status NAME(world_remove_each)(NAME(world) * world, const carom_body *ids, size_t count)
{
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < count && status == CAROM_OK; i++)
        if (NAME(world_has_body)(world, ids[i]))
            status = NAME(world_remove_body)(world, ids[i]);
    return status;
}

carom_status NAME(world_list_loans)(const NAME(world) * world, const carom_body *ids,
                                    size_t id_count, NAME(loan) * loans, size_t capacity,
                                    size_t *count)
{
    *count = 0;
    for (size_t i = 0; i < id_count; i++) {
        NAME(body_def) def = NAME(body_def_default)();
        carom_status status = NAME(world_get_body)(world, ids[i], &def);
        if (status != CAROM_OK)
            return status;
        const NAME(hull) *hull = def.shape.kind == CAROM_SHAPE_HULL ? def.shape.hull : NULL;
        if ((def.level != NULL || hull != NULL || def.region != NULL) && (*count)++ < capacity)
            loans[*count - 1] =
                (NAME(loan)){ids[i], def.parent, def.level, hull, def.region, def.shape.radius};
    }
    return CAROM_OK;
}

carom_status NAME(level_list_surfaces)(const NAME(level) * level, uint32_t unwanted,
                                       NAME(surface) * surfaces, size_t capacity, size_t *count)
{
    *count = 0;
    size_t total = NAME(level_get_stats)(level)->surfaces;
    for (size_t i = 0; i < total; i++) {
        NAME(surface) surface;
        carom_status status = NAME(level_get_surface)(level, (uint32_t)i, &surface);
        if (status != CAROM_OK)
            return status;
        if (!(surface.flags & unwanted) && (*count)++ < capacity)
            surfaces[*count - 1] = surface;
    }
    return CAROM_OK;
}

carom_status NAME(level_cast_each_shape)(const NAME(level) * level, const NAME(shape) * shape,
                                         NAME(rotation) rotation, const vec *starts,
                                         const vec *moves, size_t count, const carom_filter *filter,
                                         NAME(hit) * hits)
{
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        NAME(pose) start = {starts[i], rotation};
        status = NAME(level_cast_shape)(level, shape, start, moves[i], filter, &hits[i]);
    }
    return status;
}

carom_status NAME(world_cast_each)(const NAME(world) * world, const NAME(shape) * shape,
                                   NAME(rotation) rotation, const vec *starts, const vec *moves,
                                   size_t count, const carom_query_def *query,
                                   NAME(world_hit) * hits)
{
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        NAME(pose) start = {starts[i], rotation};
        status = shape ? NAME(world_cast_shape)(world, shape, start, moves[i], query, &hits[i])
                       : NAME(world_cast_ray)(world, starts[i], moves[i], query, &hits[i]);
    }
    return status;
}

typedef struct {
    NAME(line) * lines;
    size_t capacity, count;
    float shortest;
    NAME(line) last;
} drawing;

static void add_line(drawing *d, NAME(line) line)
{
    if (d->count < d->capacity)
        d->lines[d->count] = line;
    d->count++;
    d->last = line;
}

static float taxicab_distance(vec from, vec to)
{
    float ends[2][DIM], sum = 0;
    memcpy(ends[0], &from, sizeof from);
    memcpy(ends[1], &to, sizeof to);
    for (size_t k = 0; k < DIM; k++)
        sum += fabsf(ends[1][k] - ends[0][k]);
    return sum;
}

static void add_body_line(void *context, vec from, vec to, carom_body body)
{
    drawing *d = context;
    if (d->last.body == body && taxicab_distance(d->last.start, from) < d->shortest &&
        taxicab_distance(d->last.start, to) < d->shortest) {
        from = d->last.start;
        d->count--;
    }
    add_line(d, (NAME(line)){from, to, CAROM_LINE_BODY, CAROM_NO_INDEX, body});
}

static void add_surface_line(void *context, vec from, vec to, carom_body level, uint32_t surface)
{
    add_line(context, (NAME(line)){from, to, CAROM_LINE_SURFACE, surface, level});
}

static void add_impact_line(void *context, vec from, vec to)
{
    add_line(context, (NAME(line)){from, to, CAROM_LINE_IMPACT, CAROM_NO_INDEX, CAROM_NO_BODY});
}

carom_status NAME(world_list_lines)(const NAME(world) * world, const bounds *view, float shortest,
                                    NAME(line) * lines, size_t capacity, size_t *count)
{
    drawing d = {.lines = lines, .capacity = capacity, .shortest = shortest};
    NAME(draw_def) def = NAME(draw_def_default)();
    def.context = &d;
    def.body_line = add_body_line;
    def.surface_line = add_surface_line;
    def.impact_line = add_impact_line;
    if (view != NULL)
        def.view = *view;
    carom_status status = NAME(world_draw)(world, &def);
    *count = d.count;
    return status;
}
