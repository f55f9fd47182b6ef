#include "world/placed.h"

typedef struct {
    const detail *detail;
    surface_visitor *visit;
    void *context;
} turning_visitor;

static void visit_turned(void *context, uint32_t index, const surface *f, double *limit)
{
    const turning_visitor *v = context;
    surface turned = turn_surface(v->detail, *f);
    v->visit(v->context, index, &turned, limit);
}

void visit_surfaces(const detail *d, dvec offset, dvec move, double radius, double limit,
                    surface_visitor *visit, void *context)
{
    level_point start = to_level(d, offset);
    vec way = narrow(turn_undo(&d->turn, move));
    radius += start.slack + FLT_EPSILON * dvec_length(move) * limit;
    turning_visitor turning = {d, visit, context};
    level_visit(d->level, start.point, way, vec_splat(0), radius, limit,
                d->is_turned ? visit_turned : visit, d->is_turned ? &turning : context);
}
