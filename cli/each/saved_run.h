// A run's world as a snapshot file, for --save and --resume.
#pragma once

#include "crowd.h"

#include <stdio.h>

#define save_run OWN(save_run)
void save_run(const NAME(world) * world, FILE *stream);

/// Gives a world the state in a file, and gives its bodies.
#define resume_run OWN(resume_run)
crowd resume_run(NAME(world) * world, const char *path);
