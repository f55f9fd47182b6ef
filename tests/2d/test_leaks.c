// Nothing gets out of a closed room, however it is aimed and however often it bounces.
#include "reference.h"

typedef struct {
    vec centre;
    double scale;
} placing;

static const placing placings[] = {
    {{0, 0}, 1}, {{3e4f, -7e4f}, 1}, {{0.02f, 0.03f}, 0.001}, {{2e4f, 3e4f}, 1000}};

/// A star whose points are under two degrees wide.
static plan spiked_room(placing at, bool one_way)
{
    plan p = plan_with_room(14);
    add_star(&p, at.centre, 10 * at.scale, 0.3 * at.scale, 14);
    for (uint32_t k = 0; k < p.count; k++)
        p.flags[k] = one_way ? CAROM_SURFACE_ONE_WAY : 0;
    return p;
}

TEST(no_ray_slips_through_a_corner)
{
    rng r = {1};
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        placing at = placings[i];
        plan p = plan_with_room(200);
        add_star(&p, at.centre, 10 * at.scale, 4 * at.scale, 200);
        builds all = build_every_way(&p);
        for (uint32_t k = 0; k < 2000; k++) {
            vec start = vec_add(at.centre, random_vec(&r, (k % 2 ? 2 : 0.01) * at.scale));
            vec move = vec_scale(vec_subtract(p.ends[k % 400], start), 8);
            carom2_hit hit = agreed_hit(&all, start, move, 0, 1);
            assert_true(hit.found && is_enclosed(&p, hit.safe_position));
        }
        builds_free(&all);
        plan_free(&p);
    }
}

/// Mostly a mirror's bounce; else straight at a corner, along the wall, or just up to it.
static vec next_move(rng *r, const plan *p, const carom2_hit *hit, vec move, double scale)
{
    uint32_t choice = random_below(r, 16);
    vec to_corner = vec_subtract(p->ends[random_below(r, 2 * p->count)], hit->safe_position);
    if (choice == 0)
        return vec_scale(to_corner, (float)(1 + random_below(r, 2)));
    if (choice == 1 && hit->found)
        return vec_scale((vec){-hit->normal.y, hit->normal.x}, random_between(r, -scale, scale));
    if (choice == 2)
        return random_vec(r, scale * pow(10, random_between(r, -7, 2)));
    return vec_add_scaled(move, hit->normal, -2 * vec_dot(move, hit->normal));
}

static void ricochet(placing at, double radius, bool one_way, int bounces)
{
    rng r = {2};
    plan p = spiked_room(at, one_way), outline = spiked_room(at, false);
    carom2_level *level = build_with(&p, CAROM_SIMD_AUTO, CAROM_SPLIT_BY_COST, 4);
    vec place = at.centre, move = polar(at.scale, 1);
    float size = (float)(radius * at.scale);
    bool restarts = bounces < 1000000;
    int hits = 0, misses = 0, moved = 0;
    while (hits < bounces) {
        carom2_hit hit;
        assert_ok(carom2_level_cast_ball(level, place, move, size, NULL, &hit));
        if (hit.found && random_below(&r, 8) == 0) {
            // Stop within a rounding of the wall, where a miss is as risky as a hit.
            vec short_move = vec_scale(move, hit.fraction);
            assert_ok(carom2_level_cast_ball(level, place, short_move, size, NULL, &hit));
        }
        if (hit.started_inside || !is_enclosed(&outline, hit.safe_position))
            fail_msg("radius %g, one-way %d: lost from (%.9g, %.9g) by (%.9g, %.9g)", size, one_way,
                     place.x, place.y, move.x, move.y);
        *(hit.found ? &hits : &misses) += 1;
        moved += vec_magnitude(vec_subtract(place, hit.safe_position)) > 0;
        // Casters gather in the spikes, so the short runs start afresh now and then.
        place = restarts && random_below(&r, 1000) == 0 ? at.centre : hit.safe_position;
        move = next_move(&r, &p, &hit, move, at.scale);
    }
    assert_true(misses > bounces / 50 && moved > bounces / 4);
    carom2_level_destroy(level);
    plan_free(&p);
    plan_free(&outline);
}

TEST(ray_stays_inside_for_a_million_ricochets) { ricochet(placings[0], 0, false, 1000000); }

TEST(rays_and_circles_stay_inside_at_any_place_and_scale)
{
    static const double radii[] = {0, 1e-15, 1e-9, 1e-6, 1e-3, 0.1};
    for (size_t i = 0; i < COUNT_OF(placings); i++)
        for (size_t k = 0; k < COUNT_OF(radii); k++) {
            ricochet(placings[i], radii[k], false, 20000);
            ricochet(placings[i], radii[k], true, 5000);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_slips_through_a_corner),
        cmocka_unit_test(ray_stays_inside_for_a_million_ricochets),
        cmocka_unit_test(rays_and_circles_stay_inside_at_any_place_and_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
