// One move under way: where the mover has got to, and what it touches there.
#pragma once

#include "mover/nearby.h"

typedef NAME(mover_def) mover_def;

enum {
    MAX_CONTACTS = 12,
    MAX_SEAMS = 2,
    MAX_SHUNNED = 4,
    MAX_LEGS = 64,
    MAX_WAYPOINTS = 4 * MAX_LEGS + 2, ///< A leg that climbs a stair has three, and then a snap.
    MAX_LOGGED_TOUCHES = 32,
};

// An overlap of up to this many skins is no more than a sweep leaves, at the corner of a box.
static const double shallow_in_skins = 2.5;

// A gap or a move of less than this is double's rounding of none at all.
static const double nothing_in_grains = 1.0 / 64;

// Directions that differ by less than this, in radians, are one: rounding has parted them.
static const double same_direction = 0x1p-14;

typedef enum {
    SIDE_FLOOR,
    SIDE_LEDGE, ///< The edge of a floor, met too steeply to walk up. It bears a mover that steps.
    SIDE_STEEP, ///< A wall that leans away.
    SIDE_WALL,
    SIDE_CEILING,
} contact_side;

/// A part that the mover's skin touches.
typedef struct {
    scene_part part;
    dvec normal, point;
    dvec tread;       ///< The normal of the ground there. It differs only for a ledge.
    double clearance; ///< Of the hard body.
    double gap;       ///< Of the whole shape, along the normal.
    contact_side side;
    bool is_face;   ///< It is on a face, so it cannot be a seam.
    bool is_shared; ///< Other parts touch in the same plane.
} mover_contact;

typedef struct {
    mover_contact items[MAX_CONTACTS]; ///< Nearest first.
    int count;
    /// Contacts that others hide. They hold only a move that a third one turns into them.
    mover_contact seams[MAX_SEAMS];
    int seam_count;
    double worst_gap;
    bool is_buried;  ///< The mover's centre is within a body.
    bool is_passing; ///< It is part of the way through a one-way surface.
    bool is_leaving; ///< It would be standing on one, if it did not drop.
} contact_list;

/// What a manoeuvre that fails must put back.
typedef struct {
    waypoint at;
    int waypoint_count;
    carom_body shunned[MAX_SHUNNED]; ///< Bodies that have left no room, and now pass through.
    int shunned_count;
    bool is_crushed;
    NAME(mover_touch) crusher;
} progress;

typedef struct {
    const mover_def *def;
    dvec up;    ///< Of unit length, or zero.
    dvec wish;  ///< The caller's move.
    dvec carry; ///< The move of the ground on which the mover started.
    bool drops;
    bool is_leaping; ///< The wish rises off any floor, so no stair or ledge may take it.
    bool hugs_ground;
    bool has_stepped, has_snapped;
    progress now;
    figure figure;
    contact_list contacts;
    nearby nearby;
    waypoint trail[MAX_WAYPOINTS];

    NAME(mover_log) * log; ///< Null unless touches are wanted.
    int logged_count;
    struct {
        carom_body body;
        uint32_t surface;
    } logged[MAX_LOGGED_TOUCHES];
} walker;

static inline double rise_of(const walker *w, dvec v) { return dvec_dot(v, w->up); }

static inline dvec lateral_part(const walker *w, dvec v)
{
    return dvec_add_scaled(v, w->up, -rise_of(w, v));
}

static inline bool bears_weight(const mover_contact *c) { return c->side <= SIDE_LEDGE; }

static inline bool is_deep(const walker *w, double gap)
{
    return gap < -shallow_in_skins * w->figure.skin;
}

static inline void mark_trail(walker *w)
{
    w->now.waypoint_count -= w->now.waypoint_count == MAX_WAYPOINTS;
    w->trail[w->now.waypoint_count++] = w->now.at;
}

// sweep.c

typedef enum { PART_BLOCKS, PART_IS_PASSED, PART_IS_BEING_CROSSED, PART_IS_DROPPED } part_stance;

#define is_shunned NAME(is_shunned)
bool is_shunned(const walker *w, const scene_part *part);

#define measure_contact NAME(measure_contact)
/// Fills in the normal, point, clearance and gap between a part, of this core, and the mover.
void measure_contact(const walker *w, const scene_part *part, const core *other, waypoint at,
                     mover_contact *c);

#define one_way_stance NAME(one_way_stance)
/// How a one-way part that has been measured treats the mover.
part_stance one_way_stance(const walker *w, const scene_part *part, const mover_contact *c);

#define sweep_mover NAME(sweep_mover)
/// How much of a move that takes `span` of time the mover can make, from 0 to 1.
double sweep_mover(walker *w, dvec move, double span);

#define advance_mover NAME(advance_mover)
/// Makes as much of the move as it can, and returns how much.
double advance_mover(walker *w, dvec move, double span);

#define runs_into NAME(runs_into)
/// Whether the hard body would meet a contact's part on going some way from `from` in a direction
/// that is relative to the part.
bool runs_into(const walker *w, const mover_contact *c, dvec from, dvec direction);

typedef struct {
    bool surface, body;
} centre_crossings;

#define trace_centre NAME(trace_centre)
/// What the mover's centre would enter on a move that takes no time. One-way parts do not count.
centre_crossings trace_centre(walker *w, dvec move);

// contacts.c

#define feel_around NAME(feel_around)
/// Fits the figure to where it is, shrunk if need be until it is free, and finds its contacts.
/// `is_tight` asks for enough freedom to slide between parts that it cannot get clear of.
void feel_around(walker *w, bool is_tight);

#define find_ground NAME(find_ground)
/// The most level contact that bears the mover, or null.
const mover_contact *find_ground(const walker *w);

// steering.c

#define steer NAME(steer)
/// The move that the contacts make of `wish`, for `span` of time. False if they leave no room.
bool steer(const walker *w, dvec wish, double span, dvec *move);

#define find_push NAME(find_push)
/// The least move that gives each contact that overlaps a gap of `target`, if there is one.
bool find_push(const walker *w, double target, dvec *push);

#define is_cradled NAME(is_cradled)
/// Whether slopes that are each too steep hold the mover up between them.
bool is_cradled(const walker *w);

// footing.c

#define find_footing NAME(find_footing)
/// Finds the contacts, after pushing the mover clear of what it overlaps if there is room.
void find_footing(walker *w);

#define shun_pusher NAME(shun_pusher)
/// Lets through the moving body that presses hardest. False if there is none.
bool shun_pusher(walker *w);

#define round_position NAME(round_position)
/// Takes the mover to the nearest float. If something is in the way of that, it goes to `refuge`.
void round_position(walker *w, vec refuge);

// escape.c

#define escape_burial NAME(escape_burial)
/// Takes a mover whose centre is in solid matter to the nearest open space, if it finds any.
bool escape_burial(walker *w);

// stairs.c

#define climb_stair NAME(climb_stair)
/// Steps up, if that gets farther than `slide`, which is the move that `span` would otherwise give.
bool climb_stair(walker *w, dvec slide, double span);

#define snap_to_ground NAME(snap_to_ground)
void snap_to_ground(walker *w);

// report.c

#define describe_touch NAME(describe_touch)
/// Null gives no touch.
NAME(mover_touch) describe_touch(const walker *w, const mover_contact *c);

#define log_touches NAME(log_touches)
void log_touches(walker *w);

#define report_sides NAME(report_sides)
/// Writes the floor, the wall and the ceiling.
void report_sides(const walker *w, NAME(mover) * mover);

// sensors.c

#define log_crossings NAME(log_crossings)
void log_crossings(const walker *w, NAME(mover_log) * log);
