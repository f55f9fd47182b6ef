#include "cast.h"

#include "failure.h"
#include "output.h"
#include "queries.h"
#include "stage.h"

#include <stdlib.h>

static void print_hit(const NAME(hit) * hit)
{
    if (!hit->found) {
        printf("0,1%.*s\n", 2 * DIM + 2, ",,,,,,,,");
        return;
    }
    printf("1," EXACT, hit->fraction);
    write_cells(stdout, hit->point);
    write_cells(stdout, hit->normal);
    printf(",%u,%d\n", hit->surface, hit->started_inside);
}

void OWN(answer_casts)(const level_source *source, const char *path)
{
    size_t count = 0;
    query *queries = load_queries(path, &count);
    stage place = build_stage(source);
    NAME(hit) *hits = allocate(count, sizeof *hits);
    for (size_t i = 0; i < count; i++) {
        const query *asked = &queries[i];
        NAME(pose) start = {.position = asked->start};
        carom_status status =
            NAME(level_cast_shape)(place.level, &asked->shape, start, asked->move, NULL, &hits[i]);
        if (status != CAROM_OK)
            fail(path, asked->line, "%s", carom_status_message(status));
    }
    puts("hit,t," COLUMNS("") "," COLUMNS("n") ",surface,started_inside");
    for (size_t i = 0; i < count; i++)
        print_hit(&hits[i]);
    free(hits);
    free(queries);
    destroy_stage(&place);
}
