/// Snapshots: a world as bytes, for rollback and saved games.
///
/// A snapshot holds all that decides a world's future, and is the same bytes on every platform.
/// Levels, hulls and regions belong to the caller, so it holds only their hashes.
#ifndef CAROM2_SNAPSHOT_H
#define CAROM2_SNAPSHOT_H

#include "region.h"
#include "shape.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The levels, hulls and regions that a snapshot's bodies may need. Spare ones do no harm.
///
/// Where several are equal, a body keeps the one that it has. The rest are handed out in the order
/// listed, to bodies by rising id, and are shared only as they were or if there are too few.
typedef struct {
    uint32_t size; ///< Set by `carom2_assets_default`.
    const carom2_level *const *levels;
    size_t level_count;
    const carom2_hull *const *hulls;
    size_t hull_count;
    const carom2_region *const *regions;
    size_t region_count;
} carom2_assets;

/// Lists nothing.
static inline carom2_assets carom2_assets_default(void)
{
    carom2_assets assets = {sizeof assets, NULL, 0, NULL, 0, NULL, 0};
    return assets;
}

/// Writes a snapshot, and sets `*size` to its length. Null `bytes` and no capacity only measure it.
/// Any other buffer that is too short gives `CAROM_ERROR_NO_ROOM`, and holds no snapshot; `*size`
/// is set even then.
CAROM_API carom_status carom2_world_save(const carom2_world *world, void *bytes, size_t capacity,
                                         size_t *size);

/// Gives a world the state in a snapshot, from which it steps to the same bits, ids and events as
/// the one that was saved. Its lists of impacts, events and departures are emptied. Of its def, it
/// takes `substeps`, `impact_budget`, `crowd_limit` and `allow_sleep` from the snapshot.
///
/// Its own level must have the hash that the saved one's had. What the bodies need is found among
/// `assets`, which may be null, and among what the world uses now. It must outlive those bodies.
///
/// Any bytes are safe to pass. They are refused with one of the statuses from
/// `CAROM_ERROR_NOT_SNAPSHOT` to `CAROM_ERROR_MISSING_REGION`, and the world is as it was.
CAROM_API carom_status carom2_world_restore(carom2_world *world, const void *bytes, size_t size,
                                            const carom2_assets *assets);

#ifdef __cplusplus
}
#endif
#endif
