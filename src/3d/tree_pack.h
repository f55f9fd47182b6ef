// The kernel for batches. A lone search spends most of its time waiting, for memory and for each
// step's answer; a pack of them fills those waits.
#pragma once

#include "level/follow.h"

// More casts at once hide more waiting, and take more stack.
enum { PACK_SIZE = 32 };

/// A search that takes turns with others.
typedef struct {
    course course;
    leaf_aim aim;
    uint32_t link;
    size_t depth;
    uint32_t near; ///< The slots that it may touch, in the leaf that it is at.
    ranks ahead;   ///< Of those slots.
    trail above;
} walker;

/// Searches that go through the tree together, one kind of step at a time. No step then waits on
/// the one before it, nor on a branch that cannot be foreseen. A set of walkers is a word of bits.
typedef struct {
    const tree *tree;
    search *searches;
    walker walkers[PACK_SIZE];
} pack;

_Static_assert(PACK_SIZE <= 32, "a set of walkers is one word");

#define FOR_EACH_WALKER(k, set) /* NOLINTBEGIN(bugprone-macro-parentheses) */                      \
    for (uint32_t left_ = (set), k; left_ != 0 && (k = lowest_bit(left_), true);                   \
         left_ &= left_ - 1) /* NOLINTEND(bugprone-macro-parentheses) */

/// Gives those that have children left to choose from.
ALWAYS_INLINE uint32_t open_nodes(pack *p, uint32_t set)
{
    uint32_t choosing = 0;
    FOR_EACH_WALKER (k, set) {
        walker *r = &p->walkers[k];
        r->above.nodes[r->depth] = &p->tree->boxes.nodes[link_index(r->link)];
        r->depth +=
            cull_node(p->tree, r->link, &r->course, CASTER_BALL, &r->above.children[r->depth]) != 0;
        choosing |= (uint32_t)(r->depth > 0) << k;
    }
    return choosing;
}

/// The same for leaves.
ALWAYS_INLINE uint32_t open_leaves(pack *p, uint32_t set)
{
    uint32_t choosing = 0, offering = 0;
    FOR_EACH_WALKER (k, set) {
        walker *r = &p->walkers[k];
        const tree_leaf *l = leaf_at(p->tree, r->link);
        r->near = p->searches[k].radius > 0
                      ? cull_leaf(l, &r->course, &r->aim, CASTER_BALL, &r->ahead)
                      : cull_leaf(l, &r->course, &r->aim, CASTER_RAY, &r->ahead);
        prefetch(leaf_surface(p->tree, l, lowest_bit(r->near | 1u << l->count)));
        offering |= (uint32_t)(r->near != 0) << k;
        choosing |= (uint32_t)(r->depth > 0) << k;
    }
    FOR_EACH_WALKER (k, offering) {
        walker *r = &p->walkers[k];
        search *s = &p->searches[k];
        offer_leaf(p->tree, leaf_at(p->tree, r->link), r->near, r->ahead, &r->course, s->kind, s);
    }
    return choosing;
}

typedef struct {
    uint32_t at_nodes, at_leaves, choosing;
} whereabouts;

/// Each takes the nearest child left in its last node, or else goes up one, or has finished.
ALWAYS_INLINE whereabouts choose_children(pack *p, uint32_t set)
{
    uint32_t entering = 0, leaves = 0, below_root = 0;
    FOR_EACH_WALKER (k, set) {
        walker *r = &p->walkers[k];
        size_t top = r->depth - 1;
        uint32_t bits = no_farther_than(&r->above.children[top], r->course.length);
        r->link = r->above.nodes[top]->links[take_nearest(&r->above.children[top])];
        r->depth = top + ((bits & (bits - 1)) != 0);
        entering |= (uint32_t)(bits != 0) << k;
        leaves |= (r->link / leaf_bit) << k;
        below_root |= (uint32_t)(top > 0) << k;
    }
    return (whereabouts){entering & ~leaves, entering & leaves, below_root & ~entering};
}

static void search_together(const tree *t, search *searches, size_t count)
{
    pack p;
    p.tree = t;
    p.searches = searches;
    whereabouts now = {0};
    for (uint32_t k = 0; k < count; k++) {
        walker *r = &p.walkers[k];
        plot_course(&r->course, &searches[k], CASTER_BALL);
        r->aim = aim_at_leaves(&r->course, CASTER_RAY);
        r->link = 0;
        r->depth = 0;
        now.at_nodes |= 1u << k;
    }
    while (now.at_nodes | now.at_leaves | now.choosing) {
        now.choosing |= open_nodes(&p, now.at_nodes);
        // Leaves wait until they are many, so that there are fewer and longer rounds.
        if (count_bits(now.at_leaves) >= count_bits(now.choosing)) {
            now.choosing |= open_leaves(&p, now.at_leaves);
            now.at_leaves = 0;
        }
        whereabouts next = choose_children(&p, now.choosing);
        FOR_EACH_WALKER (k, next.at_nodes)
            prefetch_node(t, p.walkers[k].link);
        FOR_EACH_WALKER (k, next.at_leaves)
            prefetch_lines(leaf_at(t, p.walkers[k].link), sizeof(tree_leaf));
        now = (whereabouts){next.at_nodes, now.at_leaves | next.at_leaves, next.choosing};
    }
}

static void cast_in_packs(const cast_list *b, size_t first, size_t end)
{
    const level *l = b->level;
    search searches[PACK_SIZE];
    for (; first < end; first += PACK_SIZE) {
        size_t count = min_size(end - first, PACK_SIZE);
        for (size_t k = 0; k < count; k++)
            begin_cast(l, &searches[k], b->starts[first + k], b->moves[first + k],
                       radius_in(b, first + k), b->mask);
        search_together(&l->tree, searches, count);
        for (size_t k = 0; k < count; k++)
            finish_cast(l, searches[k].kind, &searches[k], &b->hits[first + k]);
    }
}
