// The tree's kernels. This file takes one caster through it, nearest boxes first.
#include "tree_pack.h"
#include "tree_survey.h"

ALWAYS_INLINE void follow_course(const tree *t, caster kind, search *s)
{
    course c;
    plot_course(&c, s, kind);
    float length = length_left(&c, s);
    trail above;
    size_t depth = 0;
    for (uint32_t link = 0;;) {
        if (link & leaf_bit) {
            leaf l = leaf_at(t, link);
            length = offer_leaf(l, cull_leaf(l, &c, kind, length), &c, length, s);
        } else {
            const node *n = node_at(t, link);
            distances ahead;
            uint32_t bits = cull_boxes(n, &c, length, &ahead);
            if (bits != 0) {
                link = enter_nearest(&above, &depth, n, ahead, bits);
                continue;
            }
        }
        if (!backtrack(&above, &depth, length, &link))
            return;
    }
}

static void search_triangles(const tree *t, search *s)
{
    if (s->kind == SEARCH_VISIT && vec_magnitude(s->visit.half) > 0)
        follow_course(t, CASTER_BOX, s);
    else if (s->radius > 0)
        follow_course(t, CASTER_BALL, s);
    else
        follow_course(t, CASTER_RAY, s);
}

const tree_kernels KERNELS(tree_kernels) = {search_triangles, search_triangles_together,
                                            survey_triangles, find_nearest_triangle};
