// A level alone, as a mover's scene.
#include "mover/scene.h"

typedef struct {
    scene_part part;
    uint32_t mask;
    scene_visitor *visit;
    void *context;
} surface_relay;

static void relay_surface(void *context, uint32_t index, const surface *f, double *limit)
{
    surface_relay *relay = context;
    if ((f->category & relay->mask) == 0)
        return;
    relay->part.index = index;
    relay->part.surface = *f;
    relay->visit(relay->context, &relay->part, limit);
}

static void visit_level(const scene *s, const course *p, scene_visitor *visit, void *context)
{
    surface_relay relay = {{.kind = CAROM_BODY_STATIC}, s->query.filter.mask, visit, context};
    vec start = narrow(p->start.position), move = narrow(p->move);
    double rounding = 2 * FLT_EPSILON * ((double)vec_magnitude(start) + vec_magnitude(move));
    level_visit(s->level, start, move, p->half, p->radius + rounding, 1, relay_surface, &relay);
}

bool level_buries(const level *l, uint32_t mask, vec point)
{
    bool open = true;
    return l->stats.fill != CAROM_LEVEL_OPEN && (l->categories & ~mask) == 0 &&
           NAME(level_is_open)(l, point, &open) == CAROM_OK && !open;
}

static bool buries(const scene *s, dvec point)
{
    return level_buries(s->level, s->query.filter.mask, narrow(point));
}

scene scene_of_level(const level *l, const NAME(mover_def) * def)
{
    return (scene){.visit = visit_level,
                   .buries = buries,
                   .level = l,
                   .query.filter = def->filter,
                   .magnitude = l->magnitude};
}
