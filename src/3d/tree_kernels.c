// The tree's kernels.
#include "tree_pack.h"
#include "tree_survey.h"

const tree_kernels KERNELS(tree_kernels) = {search_boxes,       cast_ray_in_boxes,
                                            cast_ball_in_boxes, cast_in_packs,
                                            survey_triangles,   find_nearest_triangle};
