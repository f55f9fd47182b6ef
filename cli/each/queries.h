// A table of shapes to move through a level, a row for each.
#pragma once

#include "dim.h"

typedef struct {
    vec start, move;
    NAME(shape) shape; // An axis-aligned box, rounded by a radius. Either may be 0.
    size_t line;
} query;

/// Gives the rows, for the caller to free, and sets `*count`. Fails on one that is not valid.
#define load_queries OWN(load_queries)
query *load_queries(const char *path, size_t *count);
