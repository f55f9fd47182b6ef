// In 2D the children of a node have only their boxes.
#pragma once

#include "level/course.h"
#include "tree.h"

/// A tree of walls is usually small enough to stay in the cache.
ALWAYS_INLINE void prefetch_child(const tree *t, uint32_t link) { (void)t, (void)link; }

ALWAYS_INLINE void keep_near_children(span *s, const tree *t, uint32_t link, uint32_t first,
                                      const course *c, caster kind)
{
    (void)s, (void)t, (void)link, (void)first, (void)c, (void)kind;
}
