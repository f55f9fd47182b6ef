// What only some bodies need. A crowd of plain balls shares one record, and a step never reads it.
#pragma once

#include "base/array.h"
#include "level/level.h"
#include "shape/convex.h"
#include "world/body.h"

typedef NAME(body_def) body_def;

/// Which set keeps a body.
typedef enum {
    ROLE_MOVING, ///< Dynamic.
    ROLE_DRIVEN, ///< Kinematic and solid.
    ROLE_FIXED,  ///< Static and solid.
    ROLE_GHOST,  ///< Kinematic or static, and blocking nothing.
    ROLE_GROUND, ///< The world's own level, which is in no set.
} body_role;

enum { BODY_SETS = ROLE_GROUND };

typedef struct {
    body_role role;
    uint32_t number;
} body_ref;

typedef struct {
    // What steps read most comes first.
    carom_body id; ///< CAROM_NO_BODY for a record that is free, shared or the ground's.
    const level *level;
    uint64_t level_revision; ///< That the world's caches suit.
    carom_body first_rider;
    uint32_t previous_lively, next_lively; ///< 0 if it is not in the pool's ring.
    bool watches;                          ///< It reports what it touches.
    bool drifts;                           ///< It has damping or a gravity scale.
    bool is_scenery; ///< It is static and no region, so the moving things near it find it.
    bool is_turned;
    carom_response response;
    uint32_t group;
    float radius, girth, friction;
    bounds box; ///< About the body's position.
    dvec inner; ///< A point within the core. It never crosses a static obstacle.
    core core;
    turn turn;

    body_def def;    ///< But for its position and velocity.
    float gone_at;   ///< When an impact in the substep under way removed it; or infinity.
    carom_body next; ///< The parent's next rider; or, while the record is free, the next free one.
} detail;

enum { PLAIN_DETAIL, GROUND_DETAIL, FIRST_OWN_DETAIL };

/// The records that every substep must look at are in a ring through the ground's, so that the
/// others cost nothing. Those are the levels', the carriers' and the watchers' that are no scenery.
typedef struct {
    ARRAY(detail) list;
    uint32_t first_free; ///< 0 for none.
    size_t free_count;
    size_t drifters;
    size_t watching_scenery[BODY_SETS];
} detail_pool;

static inline bool any_scenery_watches(const detail_pool *pool)
{
    return pool->watching_scenery[ROLE_FIXED] + pool->watching_scenery[ROLE_GHOST] > 0;
}

#define details_init NAME(details_init)
/// Makes the two records that every world has.
bool details_init(heap *h, detail_pool *pool, const level *ground);

#define details_reserve NAME(details_reserve)
/// Makes room to take `count` more.
bool details_reserve(heap *h, detail_pool *pool, size_t count);

#define details_take NAME(details_take)
/// A record for a plain ball, with no rider. There must be room.
uint32_t details_take(detail_pool *pool);

#define details_give_back NAME(details_give_back)
void details_give_back(detail_pool *pool, uint32_t index);

#define details_mark_lively NAME(details_mark_lively)
/// Puts a record in the ring, until it is given back.
void details_mark_lively(detail_pool *pool, uint32_t index);

#define check_material NAME(check_material)
carom_status check_material(const body_def *def);

#define check_body_def NAME(check_body_def)
/// Checks all but the parent, and settles what one field implies for the others.
carom_status check_body_def(body_def *def);

#define needs_detail NAME(needs_detail)
bool needs_detail(const body_def *def);

#define role_for NAME(role_for)
body_role role_for(const body_def *def);

#define make_body NAME(make_body)
/// The records of a body with this def. Fills in `pool`'s record `index`, unless that is 0.
body make_body(detail_pool *pool, uint32_t index, carom_body id, const body_def *def);

/// A plain ball's role tells its kind.
static inline carom_body_kind plain_kind(body_role role)
{
    static const carom_body_kind kinds[] = {CAROM_BODY_DYNAMIC, CAROM_BODY_KINEMATIC,
                                            CAROM_BODY_STATIC, CAROM_BODY_STATIC};
    return kinds[role];
}

static inline bool is_solid(const body_def *def)
{
    return !def->is_sensor && def->response != CAROM_RESPONSE_PASS;
}

/// A level's surfaces have categories of their own, so the level itself has them all.
static inline carom_filter filter_for(const body_def *def)
{
    return (carom_filter){def->level != NULL ? UINT32_MAX : def->filter.category, def->filter.mask};
}
