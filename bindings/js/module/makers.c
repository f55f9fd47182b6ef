// The headers' inline makers, as functions that the module can export.
#include "carom/carom2.h"
#include "carom/carom3.h"

#define EXPORT_WITH(type, maker, parameters, arguments)                                            \
    __attribute__((export_name(#maker))) type exported_##maker parameters;                         \
    type exported_##maker parameters { return maker arguments; }

#define EXPORT(type, maker) EXPORT_WITH(type, maker, (void), ())
#define EXPORT_DEFAULT(type) EXPORT(type, type##_default)

EXPORT_DEFAULT(carom_filter)
EXPORT_DEFAULT(carom_broad_def)
EXPORT_DEFAULT(carom_level_def)
EXPORT_DEFAULT(carom_query_def)
EXPORT_DEFAULT(carom_region_def)
EXPORT_DEFAULT(carom_world_def)
EXPORT_DEFAULT(carom2_assets)
EXPORT_DEFAULT(carom3_assets)
EXPORT_DEFAULT(carom2_body_def)
EXPORT_DEFAULT(carom3_body_def)
EXPORT_DEFAULT(carom2_mover_def)
EXPORT_DEFAULT(carom3_mover_def)
EXPORT_DEFAULT(carom2_mover_log)
EXPORT_DEFAULT(carom3_mover_log)
EXPORT_DEFAULT(carom2_grid_def)
EXPORT_DEFAULT(carom3_decal_def)

EXPORT_WITH(carom2_mover, carom2_mover_make, (carom2_shape shape, carom2_vec at), (shape, at))
EXPORT_WITH(carom3_mover, carom3_mover_make, (carom3_shape shape, carom3_vec at), (shape, at))

EXPORT(carom2_tile, carom2_tile_empty)
EXPORT(carom2_tile, carom2_tile_solid)
EXPORT_WITH(carom2_tile, carom2_tile_one_way, (carom_side side), (side))
EXPORT_WITH(carom2_tile, carom2_tile_slope, (carom_side base, float first, float second),
            (base, first, second))
