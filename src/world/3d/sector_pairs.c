// A mesh's tree does not divide space, so a 3D level has no sectors to pair bodies by.
#include "world/sector_pairs.h"

carom_status pair_by_sectors(broad *b, const level *l)
{
    (void)b;
    (void)l;
    return CAROM_ERROR_NEEDS_LEVEL;
}
