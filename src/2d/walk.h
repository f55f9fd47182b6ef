// Walks a moving circle through the tree, sector by sector from its start.
//
// Each splitter is widened by the circle's reach, so the path may be on both sides of one at once.
// With no reach the stretches of the path meet end to end, and each point is in exactly one.
#pragma once

#include "tree.h"

/// The part of the path, from `from` to `to`, that may touch a node or sector.
typedef struct {
    double from, to;
    uint32_t link;
} stretch;

typedef struct {
    const node *nodes;
    dvec start, move;
    double reach;
    int pending_count;
    stretch pending[MAX_DEPTH + 1];
} walk;

ALWAYS_INLINE void walk_begin(walk *w, const tree *t, dvec start, dvec move, double reach,
                              double limit)
{
    w->nodes = t->nodes.items;
    w->start = start;
    w->move = move;
    w->reach = reach;
    w->pending[0] = (stretch){0, limit, t->root};
    w->pending_count = 1;
}

/// Takes `near` down through its node. If it touches both sides, gives the later part as `far`.
ALWAYS_INLINE bool walk_divide(const walk *w, stretch *near, stretch *far)
{
    const node *n = &w->nodes[near->link];
    double height = height_above(n->line, w->start), climb = dvec_dot(n->line.normal, w->move);
    double first = height + climb * near->from, last = height + climb * near->to;
    bool in_front = min_double(first, last) >= w->reach;
    if (in_front | (max_double(first, last) < -w->reach)) {
        near->link = n->children[in_front];
        return false;
    }
    int side = climb < 0 ? FRONT : BACK;
    *far = (stretch){near->from, near->to, n->children[!side]};
    near->link = n->children[side];
    if (climb != 0) {
        double rate = 1 / climb, crossing = -height * rate, spread = w->reach * fabs(rate);
        far->from = min_double(max_double(crossing - spread, near->from), near->to);
        near->to = max_double(min_double(crossing + spread, near->to), near->from);
    }
    return true;
}

/// Gives the next sector's stretch, passing over those that begin after `limit`. In the stretch,
/// `link` is the sector's plain index.
ALWAYS_INLINE bool walk_next(walk *w, double limit, stretch *next)
{
    stretch s;
    do {
        if (w->pending_count == 0)
            return false;
        s = w->pending[--w->pending_count];
    } while (s.from > limit);
    s.to = min_double(s.to, limit);
    while (!(s.link & sector_bit))
        w->pending_count += walk_divide(w, &s, &w->pending[w->pending_count]);
    s.link &= ~sector_bit;
    *next = s;
    return true;
}
