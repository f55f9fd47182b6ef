// A shape's contacts with many obstacles, without the ghosts that arise where obstacles meet.
//
// A shape sunk in a floor also overlaps the rim of the next tile, and its shortest way out of that
// tile alone is sideways. Such a contact lies under the plane of a deeper one, and is gone once the
// shape is out of that.
#pragma once

#include "shape/manifold.h"

/// More takes more stack; fewer asks for the obstacles more often.
enum { CONTACT_BATCH = 32 };

typedef struct {
    uint64_t key; ///< Names the obstacle. Of contacts as deep, the lower comes first.
    double gap;   ///< Minus the depth.
} contact_rank;

typedef struct {
    contact_rank rank;
    core core;
    dvec origin;
    double radius;
    separation separation;
    /// Set once it is kept. Its points are on the obstacle's surface, in the world's frame, and its
    /// distances are between surfaces.
    manifold manifold;
} obstacle_contact;

typedef struct {
    const core *core;
    dvec position;
    double radius, slack;

    size_t count;
    obstacle_contact contacts[CAROM_MAX_CONTACTS]; ///< The answer, deepest first.

    contact_rank done; ///< The last that was judged.
    size_t waiting;
    obstacle_contact batch[CONTACT_BATCH]; ///< The next deepest, in no order.
} contact_list;

/// Calls `offer_obstacle` for each one that the shape may touch, in any order and even twice. It
/// may be called again, and must then offer the same ones.
typedef void obstacle_source(void *context, contact_list *list);

#define list_contacts NAME(list_contacts)
/// Fills `list` for a core at `position`, rounded by `radius`. Touching counts.
void list_contacts(contact_list *list, const core *c, dvec position, double radius,
                   obstacle_source *source, void *context);

#define offer_obstacle NAME(offer_obstacle)
void offer_obstacle(contact_list *list, uint64_t key, const core *c, dvec origin, double radius);
