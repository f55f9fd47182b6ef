// Looks through a world between steps, with no memory and no writes: what queries stand on.
#pragma once

#include "world/placed.h"

/// A body, or one surface of a level.
typedef struct {
    body_ref ref;
    placed owner;
    uint32_t index;         ///< Of the surface, or CAROM_NO_INDEX.
    const surface *surface; ///< Turned, and relative to its owner's origin; or null.
} world_part;

/// May lower `*limit`.
typedef void part_visitor(void *context, const world_part *part, double *limit);

#define read_query NAME(read_query)
carom_status read_query(const world *w, const carom_query_def *given, carom_query_def *query);

/// Whether a body passes a query's filter, group and exception.
static inline bool query_admits(const carom_query_def *query, const placed *p)
{
    return filters_meet(query->filter, own_filter(p)) &&
           (query->group == 0 || query->group != p->detail->def.group) &&
           p->body->id != query->ignore && family_of(p) != query->ignore;
}

static inline bool body_is_solid(const placed *p) { return is_solid(&p->detail->def); }

#define scan_bodies NAME(scan_bodies)
/// Offers each body that the query meets and that `box` may touch while it moves by up to `*limit`
/// times `move`. A level comes whole, the world's own first. If the box does not move, none comes
/// twice.
void scan_bodies(const world *w, const carom_query_def *query, bounds box, dvec move, double *limit,
                 part_visitor *visit, void *context);

#define scan_nearest NAME(scan_nearest)
/// `scan_bodies` for those within `*range` of a point, near ones first. Any may come twice.
void scan_nearest(const world *w, const carom_query_def *query, vec point, double *range,
                  part_visitor *visit, void *context);

#define scan_world NAME(scan_world)
/// `scan_bodies` for a ball, and with a level taken apart into the enabled surfaces that the
/// query's mask meets. Any may come twice.
void scan_world(const world *w, const carom_query_def *query, dvec start, dvec move, double reach,
                double limit, part_visitor *visit, void *context);

/// Orders parts by their bodies' ids, and then by surface.
static inline uint64_t part_key(const world_part *part)
{
    return (uint64_t)serial_of(part->owner.body->id) << 32 | part->index;
}

static inline core core_of_world_part(const world_part *part)
{
    return part->surface != NULL ? core_of_surface(part->surface) : part->owner.detail->core;
}
