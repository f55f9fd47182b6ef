// The last step of building the 3D tree.
#pragma once

#include "tree.h"

#define fit_slabs NAME(fit_slabs)
/// Marks the links to those nodes whose slabs are worth testing. False if memory runs out.
bool fit_slabs(heap *h, tree *t, const leaf_plan *plan);
