// Chooses the line along which a node is split.
#pragma once

#include "polygon.h"

/// The part of a wall that lies in a node.
typedef struct {
    dvec ends[2];
    uint32_t wall;
} fragment;

typedef struct {
    const polygon *outline;
    const fragment *fragments;
    size_t count;
    const surface *surfaces;
    double tolerance;
} node_contents;

#define halving_splitter NAME(halving_splitter)
splitter halving_splitter(const polygon *outline);

#define cheapest_splitter NAME(cheapest_splitter)
/// False if no line that was tried is better than leaving the node whole.
bool cheapest_splitter(const node_contents *contents, splitter *best);
