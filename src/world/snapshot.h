// What saving, checking and restoring a snapshot share. Restoring reads the bytes twice: once to
// check them and learn how much room they need, and then, when nothing can fail, into the world.
#pragma once

#include "base/index_map.h"
#include "world/snapshot_format.h"

typedef ARRAY(asset) asset_array;

/// What the check learns of a slot.
typedef struct {
    uint32_t serial; ///< 0 if it is free.
    uint32_t parent; ///< As in `traits`.
    uint8_t role, state;
    bool is_still, carries;
    bool is_named; ///< In the list of free slots, or as the next of an island.
} slot_note;

/// A snapshot that has passed the check.
typedef struct {
    settings settings;
    asset_array assets; ///< Each with its object.
    slot_note *notes;   ///< By slot. They are in the world's spare bytes.
    reader rest;        ///< At the bodies.
    size_t members[BODY_SETS], details, riders;
    size_t errands, touches, forces;
    size_t rested_slots, dormant, stored_forces;
} manifest;

// snapshot_assets.c

#define list_assets NAME(list_assets)
/// Lists what a world's bodies use, by rising holder. `numbers` gives each address its place in the
/// list, counted from 1. The caller releases both, even on failure.
bool list_assets(heap *h, const world *w, asset_array *list, index_map *numbers);

#define find_assets NAME(find_assets)
/// Gives each of the wanted assets its object, as `carom2_assets` describes.
carom_status find_assets(world *w, const NAME(assets) * offered, asset_array *wanted);

// snapshot_traits.c

#define traits_of NAME(traits_of)
traits traits_of(const body_def *def, const index_map *asset_numbers);

#define apply_traits NAME(apply_traits)
/// Brings a def, but for its parent, into line with traits that have had these changes. False if
/// they have an unknown flag, or name an asset that is not there or is of the wrong kind.
bool apply_traits(body_def *def, const traits *t, uint32_t changes, const asset_array *assets);

#define traits_need_detail NAME(traits_need_detail)
/// Whether a plain ball's records would lose any bit of them.
bool traits_need_detail(const traits *t);

// snapshot_check.c

#define check_snapshot NAME(check_snapshot)
/// Uses only the world's workspace. The caller releases the manifest's assets, even on failure.
carom_status check_snapshot(world *w, const uint8_t *bytes, size_t size,
                            const NAME(assets) * offered, manifest *m);
