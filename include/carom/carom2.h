/// All of Carom in 2D. `base.h` gives the conventions.
#ifndef CAROM2_H
#define CAROM2_H

#include "2d/body.h"
#include "2d/box_set.h"
#include "2d/broad.h"
#include "2d/geometry.h"
#include "2d/grid.h"
#include "2d/level.h"
#include "2d/level_shapes.h"
#include "2d/mover.h"
#include "2d/region.h"
#include "2d/region_shapes.h"
#include "2d/sectors.h"
#include "2d/shape.h"
#include "2d/snapshot.h"
#include "2d/world.h"
#include "2d/world_draw.h"
#include "2d/world_queries.h"

#endif
