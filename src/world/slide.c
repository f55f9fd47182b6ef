#include "world/slide.h"

// How far into a plane a move may lean, as a part of its length, and still be along it.
static const double lean = 0x1p-30;

static dvec without(dvec v, dvec direction)
{
    return dvec_add_scaled(v, direction, -dvec_dot(v, direction) / dvec_dot(direction, direction));
}

static bool is_allowed(const slide_planes *planes, dvec move, double slack)
{
    for (int k = 0; k < planes->count; k++)
        if (dvec_dot(move, planes->normals[k]) < -slack)
            return false;
    return true;
}

dvec slide_along(const slide_planes *planes, dvec move)
{
    double slack = lean * dvec_length(move);
    if (is_allowed(planes, move, slack))
        return move;

    // Each choice is a projection, so the longest one that is allowed is the nearest.
    dvec best = {0};
    double best_squared = slack * slack;
    for (int i = 0; i < planes->count; i++) {
        dvec flat = without(move, planes->normals[i]);
        for (int j = i; j < planes->count; j++) {
            dvec across = without(planes->normals[j], planes->normals[i]);
            dvec choice = dvec_dot(across, across) > lean ? without(flat, across) : flat;
            if (dvec_dot(choice, choice) > best_squared && is_allowed(planes, choice, slack)) {
                best = choice;
                best_squared = dvec_dot(choice, choice);
            }
        }
    }
    return best;
}
