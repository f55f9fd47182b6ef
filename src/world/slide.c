// The nearest point of a small polyhedron, by trying each set of planes that it could lie on.
#include "world/slide.h"

// How far into a plane a move may lean, as a part of its length, and still be along it.
static const double lean = 0x1p-30;

/// The wish, projected onto some of the planes.
typedef struct {
    dvec move;
    dvec fixed[DIM]; ///< The directions that those planes have used up, square to each other.
    int fixed_count;
    int next_plane;
} projection;

static bool is_allowed(const slide_planes *planes, dvec move, double slack)
{
    for (int k = 0; k < planes->count; k++)
        if (dvec_dot(move, planes->normals[k]) < planes->advances[k] - slack)
            return false;
    return true;
}

/// False if the plane is parallel to those used so far.
static bool project_further(projection *p, dvec normal, double advance)
{
    dvec across = normal;
    for (int k = 0; k < p->fixed_count; k++)
        across =
            dvec_add_scaled(across, p->fixed[k],
                            -dvec_dot(across, p->fixed[k]) / dvec_dot(p->fixed[k], p->fixed[k]));
    double length_squared = dvec_dot(across, across);
    if (length_squared <= lean)
        return false;
    p->move =
        dvec_add_scaled(p->move, across, (advance - dvec_dot(p->move, normal)) / length_squared);
    p->fixed[p->fixed_count++] = across;
    return true;
}

bool find_slide(const slide_planes *planes, dvec wish, dvec *move)
{
    double scale = dvec_length(wish), nearest = INFINITY;
    for (int k = 0; k < planes->count; k++)
        scale = max_double(scale, planes->advances[k]);
    double slack = lean * scale;
    *move = wish;
    if (is_allowed(planes, wish, slack))
        return true;

    *move = (dvec){0};
    projection stack[DIM] = {{.move = wish}};
    for (int depth = 0; depth >= 0;) {
        if (stack[depth].next_plane == planes->count) {
            depth--;
            continue;
        }
        int k = stack[depth].next_plane++;
        projection p = stack[depth];
        if (!project_further(&p, planes->normals[k], planes->advances[k]))
            continue;
        double distance = dvec_length(dvec_subtract(p.move, wish));
        if (distance >= nearest)
            continue;
        if (is_allowed(planes, p.move, slack)) {
            nearest = distance;
            *move = dvec_length(p.move) > slack ? p.move : (dvec){0};
        } else if (depth + 1 < DIM) {
            stack[++depth] = p;
        }
    }
    return nearest < INFINITY || is_allowed(planes, *move, slack);
}
