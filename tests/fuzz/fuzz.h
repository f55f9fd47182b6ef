// What the fuzzers share. Each reads from memory, and holds the outcome to what io.h promises.
#pragma once

#include "carom/io.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define require(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "Broken promise: %s\n", #condition), abort()))

static inline void check_refusal(carom_status status, const carom_io_error *error, size_t size)
{
    require(status == CAROM_ERROR_FORMAT || status == CAROM_ERROR_TOO_MANY);
    require(strlen(error->cause) > 0 && !strchr(error->cause, '\n'));
    require(error->line <= size + 1);
}
