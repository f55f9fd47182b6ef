// Compiled once for each dimension.
#include "lines.h"

#include "dimension.h"

typedef NAME(line) line;

typedef struct {
    line *lines;
    size_t capacity, count;
} line_list;

static void append(line_list *list, line next)
{
    if (list->count < list->capacity)
        list->lines[list->count] = next;
    list->count++;
}

static void body_line(void *list, vec from, vec to, carom_body body)
{
    append(list, (line){CAROM_LINE_BODY, from, to, body, CAROM_NO_INDEX});
}

static void surface_line(void *list, vec from, vec to, carom_body level, uint32_t surface)
{
    append(list, (line){CAROM_LINE_SURFACE, from, to, level, surface});
}

static void impact_line(void *list, vec from, vec to)
{
    append(list, (line){CAROM_LINE_IMPACT, from, to, CAROM_NO_BODY, CAROM_NO_INDEX});
}

carom_status NAME(world_list_lines)(const NAME(world) * world, const NAME(bounds) * view,
                                    line *lines, size_t capacity, size_t *count)
{
    line_list list = {lines, capacity, 0};
    NAME(draw_def) def = NAME(draw_def_default)();
    def.context = &list;
    def.body_line = body_line;
    def.surface_line = surface_line;
    def.impact_line = impact_line;
    if (view != NULL)
        def.view = *view;
    carom_status status = NAME(world_draw)(world, &def);
    *count = list.count;
    return status;
}
