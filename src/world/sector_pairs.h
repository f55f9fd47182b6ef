// The `sectors` broad phase, which only a world can offer because it needs a level.
#pragma once

#include "broad/broad.h"
#include "level/level.h"

#define pair_by_sectors NAME(pair_by_sectors)
/// Switches a new broad phase over to the level's sectors.
carom_status pair_by_sectors(broad *b, const level *l);
