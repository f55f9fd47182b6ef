/// All of Carom in 3D. `base.h` gives the conventions.
#ifndef CAROM3_H
#define CAROM3_H

#include "3d/body.h"
#include "3d/box_set.h"
#include "3d/broad.h"
#include "3d/decal.h"
#include "3d/geometry.h"
#include "3d/level.h"
#include "3d/level_shapes.h"
#include "3d/mover.h"
#include "3d/region.h"
#include "3d/region_shapes.h"
#include "3d/shape.h"
#include "3d/snapshot.h"
#include "3d/triangle.h"
#include "3d/world.h"
#include "3d/world_draw.h"
#include "3d/world_queries.h"

#endif
