/// Triangles with boundaries, which need no level; and a level's triangles' neighbours.
///
/// Edge k runs from corner k to the next. Its boundary is the plane that stands upright on it.
#ifndef CAROM3_TRIANGLE_H
#define CAROM3_TRIANGLE_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The normals are of unit length, or all zero if the corners are exactly in line.
typedef struct {
    carom3_vec corners[3];
    carom3_vec centre;              ///< The mean of the corners.
    carom3_vec normal;              ///< Of the front, from which the corners run anticlockwise.
    carom3_vec boundary_normals[3]; ///< In the triangle's plane, and pointing out of it.
} carom3_triangle;

/// How a moving point meets a triangle's plane. If it does not, `fraction` is 1, `safe_position` is
/// where the move ends, and the rest is zero.
typedef struct {
    bool crosses_plane; ///< It starts off the plane, and ends on it or beyond it.
    bool hits;          ///< It crosses the plane within all three boundaries, or on one.
    uint32_t beyond;    ///< Bit k is set if it crosses the plane outside boundary k.
    float fraction;     ///< Of the move, from 0 to 1.
    carom3_vec point;   ///< Where it crosses.
    carom3_vec normal;  ///< The triangle's, on the side where the point started.
    /// Just off `point`, strictly on that side. Neither remainder crosses the plane from here.
    carom3_vec safe_position;
    /// The rest of the move, mirrored in the plane. For a restitution e, take
    /// `slid + e * (bounced - slid)`.
    carom3_vec bounced;
    carom3_vec slid; ///< The rest of the move, without its part along the normal.
} carom3_crossing;

/// Works out a triangle's centre and normals. Its corners may be in line.
CAROM_API carom_status carom3_triangle_make(carom3_vec a, carom3_vec b, carom3_vec c,
                                            carom3_triangle *triangle);

/// Follows a point from `start` by `move`, from either side. The decisions are exact and use only
/// the corners, so no path slips between triangles that share an edge. A triangle whose corners are
/// in line has no plane to cross.
CAROM_API carom_status carom3_triangle_cross(const carom3_triangle *triangle, carom3_vec start,
                                             carom3_vec move, carom3_crossing *crossing);

/// Gives the triangle across each edge, or `CAROM_NO_INDEX` if the edge is open. Edges are shared
/// if their ends are in the same places, whatever their indices, and whether or not the triangles
/// are enabled. Where more than two share an edge they form a ring, each naming the next. A
/// triangle with two corners in one place has no neighbours.
CAROM_API carom_status carom3_level_get_neighbours(const carom3_level *level, uint32_t triangle,
                                                   uint32_t neighbours[3]);

#ifdef __cplusplus
}
#endif
#endif
