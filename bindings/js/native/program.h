// What the native programs share.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "../module/dimension.h"

static inline void check(carom_status status)
{
    if (status == CAROM_OK)
        return;
    fprintf(stderr, "%s\n", carom_status_message(status));
    exit(1);
}
