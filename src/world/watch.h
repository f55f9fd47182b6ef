// Begin and end events. They play no part in the motion: once a substep is resolved, the paths of
// the bodies that watch are compared with the paths of all that came near them.
#pragma once

#include "world/detail.h"

/// A begin that has had no end yet. These are kept in order of `a`'s serial number, then `b`'s.
typedef struct {
    carom_body a, b;
    uint64_t a_user_data, b_user_data;
    carom_event_kind kind; ///< Of its begin.
} touch;

typedef ARRAY(touch) touch_array;

typedef struct {
    body_ref a, b;
} meeting;

/// A body's way through the substep.
typedef struct {
    body_ref ref;
    const leg *legs; ///< Each lasts until the next one starts. A rider has its parent's.
    uint32_t leg_count;
    float end;
    dvec arm; ///< From the legs to the body's position.
} route;

/// A stretch of time for which a body is near one convex thing.
typedef struct {
    double near_from, near_until; ///< Near enough for a touch to go on. The end may be infinite.
    double touches_from;          ///< Near enough for one to begin; or infinity.
    uint32_t surface;
} interval;

typedef struct {
    bool is_on;        ///< Something watches.
    uint32_t followed; ///< How many dynamic bodies are. The rest sleep, and keep their touches.
    ARRAY(body_ref) watchers; ///< Other than scenery.
    index_array ghosts;       ///< Those of them that are in that set.
    ARRAY(body_ref) carriers;
    ARRAY(leg) ended; ///< The legs that impacts have ended, each body's in time order.
    index_array ended_by;
    ARRAY(leg) trails; ///< All of the followed bodies' legs, body after body.
    index_array trail_starts;
    ARRAY(bounds) watcher_boxes, boxes;
    NAME(broad) * broad;
    ARRAY(meeting) found, meetings;
    ARRAY(interval) intervals;
    touch_array next;
    ARRAY(NAME(event)) sorted;
} watch_workspace;

// paths.c

#define lay_trails NAME(lay_trails)
bool lay_trails(NAME(world) * w);

#define route_of NAME(route_of)
route route_of(const NAME(world) * w, body_ref ref);

#define stands_still NAME(stands_still)
/// Whether a body is as it was when touches were last looked for, so that it keeps those with
/// others that are.
bool stands_still(const NAME(world) * w, body_ref ref);

#define find_meetings NAME(find_meetings)
/// Lists in `meetings` the pairs of a watcher and another body whose paths come near, in the order
/// of touches. Two that stand still are left out.
void find_meetings(NAME(world) * w);

// encounters.c

#define follow_meeting NAME(follow_meeting)
/// Reports each begin and end along two paths. Returns whether they touch at the end.
bool follow_meeting(NAME(world) * w, meeting m, const touch *t, bool is_touching);

// watch.c

#define report_touch NAME(report_touch)
/// Lists a touch's begin or end, at a time within the substep. Null if memory runs out.
NAME(event) * report_touch(NAME(world) * w, const touch *t, bool begins, double time);

#define end_lost_touches NAME(end_lost_touches)
/// Ends, as of now, the touches of bodies that have been removed.
void end_lost_touches(NAME(world) * w);

#define watch_paths NAME(watch_paths)
/// Reports what began and ended touching in the substep; or, if that fails, nothing.
void watch_paths(NAME(world) * w);

#define sort_events NAME(sort_events)
void sort_events(NAME(world) * w);

#define watch_release NAME(watch_release)
void watch_release(heap *h, watch_workspace *watch);

// A solid touch goes on until the gap is this part of the thinner body's girth, so that resting
// contacts do not flicker.
static const float parting_gap = 0.01f;

// Solids touch within this many grains, which covers the gap that they keep.
static const float touch_in_grains = 16;
