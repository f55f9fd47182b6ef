// Lists of walls for tests, and every way of building a level from one.
#pragma once

#include <stdlib.h>

#include "dim.h"
#include "support/test.h"

/// Wall k runs from `ends[2 * k]` to `ends[2 * k + 1]`.
typedef struct {
    vec *ends;
    uint32_t *flags, *categories, *tags;
    uint32_t count;
    carom_level_fill fill;
} plan;

static inline plan plan_with_room(size_t walls)
{
    return (plan){.ends = calloc(2 * walls + 1, sizeof(vec)),
                  .flags = calloc(walls + 1, sizeof(uint32_t)),
                  .categories = calloc(walls + 1, sizeof(uint32_t)),
                  .tags = calloc(walls + 1, sizeof(uint32_t))};
}

static inline void plan_free(plan *p)
{
    free(p->ends);
    free(p->flags);
    free(p->categories);
    free(p->tags);
}

static inline const vec *wall_of(const plan *p, uint32_t wall) { return &p->ends[2 * wall]; }

static inline void add_wall(plan *p, vec from, vec to)
{
    p->ends[2 * p->count] = from;
    p->ends[2 * p->count + 1] = to;
    p->categories[p->count] = 1;
    p->tags[p->count] = 7 * p->count + 1;
    p->count++;
}

static inline vec random_vec(rng *r, double most)
{
    float x = random_between(r, -most, most);
    return (vec){x, random_between(r, -most, most)};
}

static inline vec random_whole_vec(rng *r, uint32_t most)
{
    float x = (float)random_below(r, 2 * most + 1) - (float)most;
    return (vec){x, (float)random_below(r, 2 * most + 1) - (float)most};
}

static inline vec polar(double length, double angle)
{
    return (vec){(float)(length * cos(angle)), (float)(length * sin(angle))};
}

/// A closed anticlockwise outline whose corners lie at `outer` and `inner` from `centre` by turns.
static inline void add_star(plan *p, vec centre, double outer, double inner, uint32_t corners)
{
    vec first = vec_add(centre, polar(outer, 0.1)), last = first;
    for (uint32_t k = 1; k < corners; k++) {
        vec next = vec_add(centre, polar(k % 2 ? inner : outer, 0.1 + 2 * M_PI * k / corners));
        add_wall(p, last, next);
        last = next;
    }
    add_wall(p, last, first);
}

/// Walls within about 50 of the origin that cross, repeat, join, or have no length; some one-way
/// and some of another category. With `whole` coordinates many also touch or lie in line.
static inline plan random_tangle(rng *r, uint32_t count, bool whole)
{
    plan p = plan_with_room(count);
    for (uint32_t k = 0; k < count; k++) {
        uint32_t kind = k == 0 ? 9 : random_below(r, 10);
        const vec *earlier = wall_of(&p, random_below(r, max_size(k, 1)));
        vec from = whole ? random_whole_vec(r, 20) : random_vec(r, 40);
        vec along = whole ? random_whole_vec(r, 3) : random_vec(r, kind == 3 ? 30 : 5);
        from = kind == 0 || kind == 1 ? earlier[1] : from;
        add_wall(&p, from, kind == 0 ? earlier[0] : kind == 2 ? from : vec_add(from, along));
        p.flags[k] = random_below(r, 6) == 0 ? CAROM_SURFACE_ONE_WAY : 0;
        p.categories[k] = random_below(r, 4) == 0 ? 2 : 1;
    }
    return p;
}

static inline carom_status try_to_build(const plan *p, carom_level_def def, carom2_level **out)
{
    uint32_t *indices = calloc(2 * p->count + 1, sizeof *indices);
    for (uint32_t k = 0; k < 2 * p->count; k++)
        indices[k] = k;
    def.fill = p->fill;
    def.flags = p->flags;
    def.categories = p->categories;
    def.tags = p->tags;
    carom_status status = carom2_level_create(&def, p->ends, 2 * p->count, indices, p->count, out);
    free(indices);
    return status;
}

static inline carom2_level *build_with(const plan *p, carom_simd simd, carom_level_split split,
                                       uint32_t sector_walls)
{
    carom_level_def def = carom_level_def_default();
    def.simd = simd;
    def.split = split;
    def.sector_walls = sector_walls;
    carom2_level *built = NULL;
    assert_ok(try_to_build(p, def, &built));
    return built;
}

static inline carom2_level *build(const plan *p)
{
    return build_with(p, CAROM_SIMD_AUTO, CAROM_SPLIT_BY_COST, 0);
}

/// One plan under each instruction set, way of splitting and size of sector.
typedef struct {
    carom2_level *levels[48];
    size_t count;
} builds;

static inline builds build_every_way(const plan *p)
{
    static const uint32_t sizes[] = {0, 1, 5, UINT32_MAX};
    builds all = {.count = 0};
    FOR_EACH_SIMD (simd)
        for (size_t k = 0; k < COUNT_OF(sizes); k++) {
            all.levels[all.count++] = build_with(p, simd, CAROM_SPLIT_BY_COST, sizes[k]);
            if (sizes[k] != UINT32_MAX)
                all.levels[all.count++] = build_with(p, simd, CAROM_SPLIT_IN_HALF, sizes[k]);
        }
    return all;
}

static inline void builds_free(builds *all)
{
    for (size_t k = 0; k < all->count; k++)
        carom2_level_destroy(all->levels[k]);
}

/// Casts in every build, and gives the hit on whose bits they must all agree.
static inline carom2_hit agreed_hit(const builds *all, vec start, vec move, float radius,
                                    uint32_t mask)
{
    carom_filter filter = {1, mask};
    carom2_hit first = {0}, hit;
    for (size_t k = 0; k < all->count; k++) {
        assert_ok(carom2_level_cast_ball(all->levels[k], start, move, radius, &filter, &hit));
        first = k == 0 ? hit : first;
        assert_true(hit.found == first.found && hit.started_inside == first.started_inside);
        assert_memory_equal(&hit.fraction, &first.fraction,
                            sizeof hit - offsetof(carom2_hit, fraction));
    }
    return first;
}
