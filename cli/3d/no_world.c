#include "dim.h"
#include "failure.h"
#include "run.h"

#ifndef CAROM3_WORLD_H
int run_in_level_3d(const run_settings *s, const level_source *source)
{
    (void)s;
    fail(source->name, 0, "there is no 3D world");
}
#endif
