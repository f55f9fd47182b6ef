// Finds the areas at a point or on a box.
#include "areas.h"

#include <geos_c.h>
#include <stdlib.h>

typedef struct {
    area area;
    const GEOSPreparedGeometry *prepared; // Null until it is needed.
} entry;

struct area_index {
    job *job;
    GEOSSTRtree *tree;
    size_t count;

    // The question being answered.
    GEOSGeometry *probe;
    coverage most;
    const entry *holder, *neighbour;

    entry entries[];
};

area_index *index_areas(job *j, const area *areas, size_t count)
{
    enum { BRANCHES = 10 }; // What GEOS recommends.
    area_index *index = borrow(j, sizeof *index + count * sizeof(entry), 1);
    if (!index)
        return NULL;
    index->job = j;
    index->tree = GEOSSTRtree_create_r(j->geos, BRANCHES);
    if (!index->tree) {
        free(index);
        return NULL;
    }
    for (; index->count < count; index->count++) {
        entry *e = &index->entries[index->count];
        e->area = areas[index->count];
        GEOSSTRtree_insert_r(j->geos, index->tree, e->area.polygon, e);
    }
    return index;
}

void release_area_index(area_index *index)
{
    if (!index)
        return;
    for (size_t i = 0; i < index->count; i++)
        GEOSPreparedGeom_destroy_r(index->job->geos, index->entries[i].prepared);
    GEOSSTRtree_destroy_r(index->job->geos, index->tree);
    free(index);
}

static bool touches_probe(const area_index *index, entry *e)
{
    if (!e->prepared)
        e->prepared = GEOSPrepare_r(index->job->geos, e->area.polygon);
    return e->prepared &&
           GEOSPreparedIntersects_r(index->job->geos, e->prepared, index->probe) == 1;
}

static void ask(area_index *index, GEOSGeometry *probe, GEOSQueryCallback visit)
{
    index->probe = probe;
    if (probe)
        GEOSSTRtree_query_r(index->job->geos, index->tree, probe, visit, index);
    GEOSGeom_destroy_r(index->job->geos, probe);
}

static void note_coverage(void *item, void *context)
{
    area_index *index = context;
    entry *e = item;
    if (index->most != COVERED && touches_probe(index, e))
        index->most =
            GEOSPreparedContainsProperly_r(index->job->geos, e->prepared, index->probe) == 1
                ? COVERED
                : TOUCHED;
}

coverage coverage_of(area_index *index, box b)
{
    index->most = UNTOUCHED;
    if (index->count > 0)
        ask(index, GEOSGeom_createRectangle_r(index->job->geos, b.min.x, b.min.y, b.max.x, b.max.y),
            note_coverage);
    return index->most;
}

static void note_holder(void *item, void *context)
{
    area_index *index = context;
    entry *e = item;
    index->neighbour = e;
    if ((!index->holder || e < index->holder) && touches_probe(index, e))
        index->holder = e;
}

uint32_t tag_at(area_index *index, point p)
{
    index->holder = NULL;
    index->neighbour = index->entries;
    ask(index, GEOSGeom_createPointFromXY_r(index->job->geos, p.x, p.y), note_holder);
    return (index->holder ? index->holder : index->neighbour)->area.tag;
}
