// The fuzzers' seeds, which are a small valid level in each format.
#pragma once

#include "support/test.h"

#include <glob.h>
#include <string.h>

static inline void for_each_seed(void (*check)(const char *path))
{
    glob_t found;
    assert_int_equal(glob(SEEDS_PATH "/*/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!strstr(found.gl_pathv[i], "/seeds/table/") &&
            !strstr(found.gl_pathv[i], "/seeds/snapshot"))
            check(found.gl_pathv[i]);
    globfree(&found);
}
