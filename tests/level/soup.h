// Heaps of awkward surfaces in either dimension, and levels built from them.
#pragma once

#include <stdlib.h>

#include "level/level.h"
#include "support/test.h"

typedef struct {
    surface *surfaces;
    uint32_t count;
    carom_level_fill fill;
} soup;

/// Where a scene of about unit detail is put, and at what scale.
typedef struct {
    float offset, scale;
} placing;

static const placing placings[] = {{0, 1}, {3e4f, 1}, {0.02f, 1e-3f}, {-2e4f, 1e3f}};

static inline vec place_at(placing at, vec point)
{
    return vec_add_scaled(vec_splat(at.offset), point, at.scale);
}

/// Whole numbers make surfaces and paths touch, and lie in one line or plane.
static inline vec random_point(rng *r, uint32_t most, bool whole)
{
    vec point;
    float *axes = AXES(point);
    FOR_EACH_AXIS (k)
        axes[k] = whole ? (float)random_below(r, 2 * most + 1) - (float)most
                        : random_between(r, -(double)most, most);
    return point;
}

/// Ordinary, long, all but in line, in line, pinched, or a point.
static inline surface random_surface(rng *r, vec first, bool whole)
{
    uint32_t kind = random_below(r, 10);
    surface f = {.category = 1};
    FOR_EACH_AXIS (k)
        f.corners[k] = vec_add(first, random_point(r, k == 0 ? 0 : kind == 0 ? 15 : 3, whole));
    vec along = vec_subtract(f.corners[1], first), *last = &f.corners[DIM - 1];
    if (kind == 1 || kind == 2)
        *last = vec_add_scaled(first, along, whole ? 2 : random_between(r, 0, 2));
    if (kind == 2 && !whole)
        *last =
            vec_add_scaled(*last, random_point(r, 1, false), powf(10, random_between(r, -6, -1)));
    if (kind == 3 || kind == 4)
        *last = first;
    if (kind == 4)
        f.corners[1] = first;
    return f;
}

static inline vec random_corner(rng *r, const soup *s)
{
    const surface *f = &s->surfaces[random_below(r, s->count)];
    return f->corners[random_below(r, DIM)];
}

enum { SOUP_SIZE = DIM == 2 ? 30 : 10 };

/// Surfaces that also repeat, share corners and edges, and start in the middle of another's edge;
/// some one-way, some disabled and some of another category.
static inline soup random_soup(rng *r, uint32_t count, bool whole, placing at)
{
    soup s = {calloc(count + 1, sizeof(surface)), count, CAROM_LEVEL_OPEN};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t kind = i == 0 ? 9 : random_below(r, 10);
        surface earlier = s.surfaces[random_below(r, max_size(i, 1))], *f = &s.surfaces[i];
        vec middle = vec_scale(vec_add(earlier.corners[0], earlier.corners[1]), 0.5f);
        vec first = kind < 3 ? earlier.corners[1] : random_point(r, SOUP_SIZE, whole);
        *f = kind == 0 ? earlier : random_surface(r, kind == 3 && !whole ? middle : first, whole);
        if (kind == 1)
            f->corners[1] = earlier.corners[0];
        f->flags = random_below(r, 6) == 0 ? 1 + random_below(r, 3) : 0;
        f->category = random_below(r, 4) == 0 ? 2 : 1;
        f->tag = 7 * i + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        FOR_EACH_AXIS (k)
            s.surfaces[i].corners[k] = place_at(at, s.surfaces[i].corners[k]);
    return s;
}

/// Every corner gets a vertex of its own.
static inline carom_status try_to_build_soup(const soup *s, carom_level_def def, level **out)
{
    size_t count = s->count;
    vec *vertices = calloc(DIM * count + 1, sizeof *vertices);
    uint32_t *indices = calloc((DIM + 3) * count + 1, sizeof *indices);
    uint32_t *flags = indices + DIM * count, *categories = flags + count,
             *tags = categories + count;
    for (uint32_t k = 0; k < DIM * count; k++) {
        const surface *f = &s->surfaces[k / DIM];
        vertices[indices[k] = k] = f->corners[k % DIM];
        flags[k / DIM] = f->flags;
        categories[k / DIM] = f->category;
        tags[k / DIM] = f->tag;
    }
    def.fill = s->fill;
    def.flags = flags;
    def.categories = categories;
    def.tags = tags;
    carom_status status = NAME(level_create)(&def, vertices, DIM * count, indices, count, out);
    free(vertices);
    free(indices);
    return status;
}

static inline level *build_soup(const soup *s, carom_simd simd)
{
    carom_level_def def = carom_level_def_default();
    def.simd = simd;
    level *built = NULL;
    assert_ok(try_to_build_soup(s, def, &built));
    return built;
}

/// A soup, and its level under each instruction set.
typedef struct {
    soup soup;
    level *levels[CAROM_SIMD_NEON];
    size_t count;
} scene;

#define FOR_EACH_LEVEL(l, sc) /* NOLINTBEGIN(bugprone-macro-parentheses) */                        \
    for (level *const *at_ = (sc)->levels, *l; (l = *at_) != NULL;                                 \
         at_++) /* NOLINTEND(bugprone-macro-parentheses) */

static inline scene scene_of(soup s)
{
    scene made = {.soup = s};
    FOR_EACH_SIMD (simd)
        made.levels[made.count++] = build_soup(&s, simd);
    return made;
}

static inline void scene_free(scene *sc)
{
    FOR_EACH_LEVEL (l, sc)
        NAME(level_destroy)(l);
    free(sc->soup.surfaces);
}

static inline void assert_same_hit(const NAME(hit) * a, const NAME(hit) * b)
{
    assert_true(a->found == b->found && a->started_inside == b->started_inside);
    assert_memory_equal(&a->fraction, &b->fraction, sizeof *a - offsetof(NAME(hit), fraction));
}

/// The hit on whose bits every instruction set must agree.
static inline NAME(hit)
    scene_cast(const scene *sc, vec start, vec move, float radius, uint32_t mask)
{
    NAME(hit) first, hit;
    carom_filter filter = {1, mask};
    assert_ok(NAME(level_cast_ball)(sc->levels[0], start, move, radius, &filter, &first));
    for (size_t k = 1; k < sc->count; k++) {
        assert_ok(NAME(level_cast_ball)(sc->levels[k], start, move, radius, &filter, &hit));
        assert_same_hit(&hit, &first);
    }
    return first;
}
