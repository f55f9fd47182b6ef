// Loops that would be too slow in Python. This is included once for each dimension's NAME().

/// Marks a function for generate.py.
#define LOOP

/// Rounds boxes outwards to floats, after subtracting `origin` and multiplying by `scale`. No step
/// changes the order of two numbers, so boxes that touched still do.
LOOP carom_status NAME(narrow_boxes)(const double *boxes, size_t count, const double *origin,
                                     double scale, float *narrowed);

/// The same for the boxes round balls. `radius_step` is 1, or 0 if all have the first radius.
LOOP carom_status NAME(narrow_balls)(const double *centres, const double *radii, size_t radius_step,
                                     size_t count, const double *origin, double scale,
                                     float *narrowed);

/// Copies the pairs whose boxes touch to `kept`, two indices each, and says how many those are.
LOOP size_t NAME(sift_boxes)(const carom_pair *pairs, size_t count, const double *first,
                             const double *second, size_t *kept);

/// The same for balls.
LOOP size_t NAME(sift_balls)(const carom_pair *pairs, size_t count, const double *first,
                             const double *first_radii, size_t first_step, const double *second,
                             const double *second_radii, size_t second_step, size_t *kept);

/// `narrow_balls` and `sift_balls` for the commonest case, which needs no origin and no scale.
LOOP carom_status NAME(box_equal_balls)(const float *centres, size_t count, double radius,
                                        float *boxes);
LOOP size_t NAME(sift_equal_balls)(const carom_pair *pairs, size_t count, const float *centres,
                                   double radius, size_t *kept);

/// Adds all of the boxes, or none. `filters` may be null.
LOOP carom_status NAME(box_set_add_each)(NAME(box_set) * set, const NAME(bounds) * boxes,
                                         const carom_filter *filters, size_t count, uint32_t *ids);

/// Passes over stale ids, since a body may have ridden on an earlier one.
LOOP carom_status NAME(world_remove_each)(NAME(world) * world, const carom_body *ids, size_t count);

/// The levels, hulls and regions that a body borrows.
typedef struct {
    carom_body body, parent;
    const NAME(level) * level;
    const NAME(hull) * hull;
    const NAME(region) * region;
    float radius;
} NAME(loan);

/// Lists a loan for each of these bodies that borrows anything.
LOOP carom_status NAME(world_list_loans)(const NAME(world) * world, const carom_body *ids,
                                         size_t id_count, NAME(loan) * loans, size_t capacity,
                                         size_t *count);

/// Lists the surfaces that have none of the `unwanted` flags.
LOOP carom_status NAME(level_list_surfaces)(const NAME(level) * level, uint32_t unwanted,
                                            NAME(surface) * surfaces, size_t capacity,
                                            size_t *count);

LOOP carom_status NAME(level_cast_each_shape)(const NAME(level) * level, const NAME(shape) * shape,
                                              NAME(rotation) rotation, const NAME(vec) * starts,
                                              const NAME(vec) * moves, size_t count,
                                              const carom_filter *filter, NAME(hit) * hits);

/// A null shape casts rays.
LOOP carom_status NAME(world_cast_each)(const NAME(world) * world, const NAME(shape) * shape,
                                        NAME(rotation) rotation, const NAME(vec) * starts,
                                        const NAME(vec) * moves, size_t count,
                                        const carom_query_def *query, NAME(world_hit) * hits);

#ifndef CAROM_LINE_KINDS
#define CAROM_LINE_KINDS
typedef enum { CAROM_LINE_BODY, CAROM_LINE_SURFACE, CAROM_LINE_IMPACT } carom_line_kind;
#endif

typedef struct {
    NAME(vec) start, end;
    carom_line_kind kind;
    uint32_t surface;
    carom_body body;
} NAME(line);

/// Lists what `world_draw` draws. A null view sees everything. A run of a body's lines that
/// spans less than `shortest` becomes one, so a crowd of specks takes little memory.
LOOP carom_status NAME(world_list_lines)(const NAME(world) * world, const NAME(bounds) * view,
                                         float shortest, NAME(line) * lines, size_t capacity,
                                         size_t *count);
