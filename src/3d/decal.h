// The work of laying one decal.
//
// The decal spreads from facet to facet, and each is unfolded once, rigidly, into the decal's
// plane. Where the surface cannot be flattened, neighbours then disagree: a small gap is welded
// shut, and a wide one, as where three walls meet, stays as a seam. Last, each facet is clipped to
// the rectangle. A place in the decal's plane is a `dvec` from its centre, with no z.
#pragma once

#include "base/array.h"
#include "base/index_map.h"
#include "level/level.h"

/// How the decal came to a facet.
typedef struct {
    dvec crease, onwards; ///< A place on the last crease crossed, and the way from it; or zeros.
    double penalty;       ///< A length that makes other routes to the facets beyond preferred.
} route;

/// One of the level's triangles, or a part of one that another stands on or passes through.
typedef struct {
    surface shape;
    uint32_t source; ///< Its place among the `sources`.
    uint32_t next;   ///< Of the same source, or CAROM_NO_INDEX.
    uint32_t cuts;   ///< How often it has been cut down. A link from before a cut is stale.
    int side; ///< 1 if the decal lies on its front, -1 on its back, and 0 until it is placed.
    bool is_explored[3];   ///< Whether each edge's links are known.
    uint32_t last_arrival; ///< The latest link to have been queued towards it.
    dvec unfolded[3];      ///< Its corners in the decal's plane, moved rigidly.
    dvec welded[3];        ///< The same, once they agree with its neighbours'.
    uint32_t face;
    route route;
} decal_facet;

/// A triangle of the level that the decal has come near.
typedef struct {
    uint32_t index;
    dvec front;
    double tolerance; ///< A gap or an overlap that is no wider than this is taken for rounding.
    uint32_t first_facet;
    uint32_t first_toucher, end_toucher;
} source;

/// A stretch of a facet's edge, between two fractions of the way from corner `edge` to the next.
typedef struct {
    uint32_t facet;
    int edge;
    double ends[2];
} stretch;

/// A way from one facet to the next. The two stretches' ends are at the same places.
typedef struct {
    stretch from, to;
    int side; ///< Of the facet that it leads to.
    uint32_t cuts;
    bool is_queued;
    double nearest; ///< How far along it comes nearest to the decal's centre, from 0 to 1.
    uint32_t previous_arrival;
} facet_link;

/// Facets in one plane, over which the decal has spread from one entry.
typedef struct {
    dvec normal;
    uint32_t last_fence;
} flat_face;

/// A line that the decal may not cross from a face.
typedef struct {
    vec point;
    dvec outwards;
    uint32_t previous;
} fence;

/// A link that might be taken from an edge.
typedef struct {
    facet_link link;
    double cosine; ///< Of the fold.
    double turn;   ///< Rises from -1 to 3 as one swings round the edge from the decal's side.
    double doubt;  ///< In `turn`.
} candidate;

typedef struct {
    double priority;
    uint32_t link;
} queued_link;

typedef struct {
    heap *heap;
    const level *level;
    carom3_decal_def def;
    dvec half;           ///< Of the rectangle.
    bounds reach;        ///< Holds all that the decal can come to.
    uint64_t work;       ///< Pairs compared so far, which only a heap of overlaps makes many.
    carom_status status; ///< Why a function gave false.

    ARRAY(source) sources;
    index_map source_places;
    index_array touchers; ///< For each source, the triangles that may meet it along a line.
    ARRAY(decal_facet) facets;
    index_array placed;
    ARRAY(facet_link) links;
    ARRAY(flat_face) faces;
    ARRAY(fence) fences;
    ARRAY(candidate) candidates;
    ARRAY(queued_link) queue;
} decal_job;

struct carom3_decal {
    heap heap;
    ARRAY(carom3_decal_vertex) vertices;
    index_array indices, surfaces;
    carom3_decal_mesh mesh;
};

static inline dvec mix(dvec from, dvec to, double fraction)
{
    return dvec_add_scaled(from, dvec_subtract(to, from), fraction);
}

static inline dvec to_unit(dvec v) { return dvec_scale(v, 1 / dvec_length(v)); }

static inline const source *source_of(const decal_job *job, const decal_facet *f)
{
    return &job->sources.items[f->source];
}

/// On the decal's side.
static inline dvec facet_normal(const decal_job *job, const decal_facet *f)
{
    return dvec_scale(source_of(job, f)->front, f->side);
}

static inline dvec edge_between(const dvec corners[3], int edge)
{
    return dvec_subtract(corners[next_corner(edge)], corners[edge]);
}

/// In the decal's plane, the way out of a facet over an edge that runs `along`.
static inline dvec outwards_from(const decal_facet *f, dvec along)
{
    return (dvec){f->side * along.y, -f->side * along.x, 0};
}

/// Blends the values at a facet's corners, for a place on an edge.
static inline dvec along_edge(const dvec values[3], int edge, double fraction)
{
    return mix(values[edge], values[next_corner(edge)], fraction);
}

static inline dvec along_stretch(const dvec values[3], const stretch *s, double fraction)
{
    return along_edge(values, s->edge, s->ends[0] + (s->ends[1] - s->ends[0]) * fraction);
}

static inline bool is_stale(const decal_job *job, const facet_link *link)
{
    return link->cuts != job->facets.items[link->to.facet].cuts;
}

static inline bool straddles(const double heights[3])
{
    return heights[0] * heights[1] < 0 || heights[1] * heights[2] < 0 ||
           heights[2] * heights[0] < 0;
}

static inline bool is_whole_edge(const stretch *s) { return fabs(s->ends[1] - s->ends[0]) == 1; }

#define decal_takes NAME(decal_takes)
/// Whether the triangle passes the filter, and is thick enough to have a direction.
bool decal_takes(const decal_job *job, const surface *s);

#define decal_tolerance NAME(decal_tolerance)
double decal_tolerance(const decal_job *job, const surface *s);

#define decal_spend NAME(decal_spend)
/// Counts comparisons, and fails if they are out of all proportion to the limit on triangles.
bool decal_spend(decal_job *job, size_t work);

#define decal_find_source NAME(decal_find_source)
/// Gives a triangle's place among the sources. The first time, cuts it into facets.
bool decal_find_source(decal_job *job, uint32_t index, uint32_t *place);

#define split_facet NAME(split_facet)
/// Cuts an unplaced facet where the heights, which it overwrites, pass through zero.
bool split_facet(decal_job *job, uint32_t index, double heights[3]);

#define meets_plane_in_line NAME(meets_plane_in_line)
/// Whether a triangle crosses a plane or has an edge in it. A height within `tolerance` becomes 0.
bool meets_plane_in_line(const surface *s, vec on_plane, dvec normal, double tolerance,
                         double heights[3]);

#define decal_link_edge NAME(decal_link_edge)
/// Appends a link for each stretch of a placed facet's edge over which the decal may go on.
bool decal_link_edge(decal_job *job, uint32_t from, int edge);

#define begin_face NAME(begin_face)
/// Puts a placed facet in a face of its own. `entry` is null for the first.
bool begin_face(decal_job *job, uint32_t index, const facet_link *entry);

#define stays_flat NAME(stays_flat)
bool stays_flat(const decal_job *job, const facet_link *link);

#define looks_built NAME(looks_built)
/// Whether a link is quite flat or a sharp crease, as those on a curved surface seldom are.
bool looks_built(const decal_job *job, const facet_link *link);

#define route_across NAME(route_across)
route route_across(const decal_job *job, const facet_link *link);

#define fence_seam NAME(fence_seam)
/// Keeps the face that a link leads from on its own side of the link's line.
bool fence_seam(decal_job *job, const facet_link *link);

#define apply_fences NAME(apply_fences)
/// Says whether a link may be followed. If its facet lies across a fence, cuts that instead.
bool apply_fences(decal_job *job, const facet_link *link, bool *is_open);

#define decal_unfold NAME(decal_unfold)
/// Places and welds every facet that the decal covers. The first has its side and corners already.
bool decal_unfold(decal_job *job, uint32_t first);

#define is_crossed NAME(is_crossed)
/// Whether the decal lies on both sides of a link.
bool is_crossed(const decal_job *job, const facet_link *link);

#define is_welded NAME(is_welded)
/// Whether it does, and the link is no seam.
bool is_welded(const decal_job *job, const facet_link *link);

#define decal_weld NAME(decal_weld)
/// Sets the `welded` corners of every placed facet.
bool decal_weld(decal_job *job);

#define decal_find_lifts NAME(decal_find_lifts)
/// For corner k of facet f, `lifts[3 * f + k]` is the move that takes it one unit off the surface.
bool decal_find_lifts(decal_job *job, dvec *lifts);

#define decal_write_mesh NAME(decal_write_mesh)
bool decal_write_mesh(decal_job *job, carom3_decal *decal);
