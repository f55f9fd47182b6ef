// Places bodies at random in open space, clear of the level and of each other. It uses only
// + - * / and square roots, so that a seed gives the same bits everywhere.
#pragma once

#include "open_space.h"

/// Gives `count` bodies that move at unit speed. A NaN `radius` asks for one that fits.
/// Fails if there is no room, and says how many would fit.
#define scatter_bodies OWN(scatter_bodies)
body_def *scatter_bodies(const open_space *space, size_t count, float radius, uint64_t seed);
