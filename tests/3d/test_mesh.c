// Whole meshes: nothing gets out of a closed one, floors have no seams, and edges find each other.
#include "3d/spiked_room.h"
#include "level/slabs.h"

static bool is_open(const level *l, vec point)
{
    bool open;
    assert_ok(carom3_level_is_open(l, point, &open));
    return open;
}

TEST(no_ray_slips_through_a_shared_corner_or_edge)
{
    rng r = {1};
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        scene sc = scene_of(spiked_room(4, (float)(i % 2), placings[i]));
        for (int k = 0; k < 3000; k++) {
            const vec *corners = sc.soup.surfaces[random_below(&r, sc.soup.count)].corners;
            vec along = vec_subtract(corners[(k + 1) % 3], corners[k % 3]);
            vec target = vec_add_scaled(corners[k % 3], along, (float)random_below(&r, 3) / 4);
            vec start = place_at(placings[i], random_point(&r, 1, k % 2));
            carom3_hit hit =
                scene_cast(&sc, start, vec_scale(vec_subtract(target, start), 8), 0, 1);
            assert_true(hit.found && is_open(sc.levels[0], hit.safe_position));
        }
        scene_free(&sc);
    }
}

TEST(triangles_that_share_what_a_ray_hits_tie_for_the_lowest)
{
    rng r = {2};
    scene sc = scene_of(spiked_room(3, 0, placings[0]));
    for (int k = 0; k < 1000; k++) {
        vec start = random_point(&r, 2, true), move = vec_scale(random_point(&r, 2, true), 7);
        uint32_t first = 0;
        while (first < sc.soup.count && reference_ray(&sc.soup.surfaces[first], start, move) > 1)
            first++;
        assert_int_equal(scene_cast(&sc, start, move, 0, 1).surface,
                         first < sc.soup.count ? first : CAROM_NO_INDEX);
    }
    scene_free(&sc);
}

/// Mostly a mirror's bounce; else straight at a corner, along the surface, or of any length.
static vec next_move(rng *r, const soup *s, const carom3_hit *hit, vec move, float scale)
{
    uint32_t choice = random_below(r, 12);
    if (choice == 0)
        return vec_subtract(random_corner(r, s), hit->safe_position);
    if (choice == 1 || vec_magnitude(move) == 0)
        return vec_scale(random_point(r, 1, false), scale * powf(10, random_between(r, -6, 3)));
    return vec_add_scaled(move, hit->normal,
                          (choice == 2 ? -1.0f : -2.0f) * vec_dot(move, hit->normal));
}

TEST(rays_and_balls_that_bounce_from_safe_positions_stay_in_the_room)
{
    static const float radii[] = {0, 1e-20f, 1e-6f, 0.01f, 0.7f};
    rng r = {3};
    for (size_t i = 0; i < COUNT_OF(placings) * COUNT_OF(radii); i++) {
        placing at = placings[i % COUNT_OF(placings)];
        soup s = spiked_room(2, 6, at);
        level *l = build_soup(&s, CAROM_SIMD_AUTO);
        carom3_hit hit = {.safe_position = vec_splat(at.offset)};
        vec move = vec_splat(0);
        for (int k = 0; k < 2000; k++) {
            move = next_move(&r, &s, &hit, move, at.scale);
            float radius = radii[i / COUNT_OF(placings)] * at.scale;
            assert_ok(carom3_level_cast_ball(l, hit.safe_position, move, radius, NULL, &hit));
            assert_true(!hit.started_inside && is_open(l, hit.safe_position));
        }
        carom3_level_destroy(l);
        free(s.surfaces);
    }
}

TEST(points_level_with_edges_and_corners_are_placed_exactly)
{
    scene sc = scene_of(spiked_room(2, 0, placings[0]));
    for (int k = 0; k < 11 * 11 * 11; k++) {
        int x = k % 11, y = k / 11 % 11, z = k / 121;
        vec point = vec_scale((vec){(float)x - 5, (float)y - 5, (float)z - 5}, 0.5f);
        float size = vec_magnitude(point);
        FOR_EACH_LEVEL (l, &sc) {
            assert_int_equal(tree_locate(&l->tree, point), size < 2    ? PLACE_ENCLOSED
                                                           : size == 2 ? PLACE_ON_SURFACE
                                                                       : PLACE_OUTSIDE);
            assert_int_equal(is_open(l, vec_scale(point, 1 - FLT_EPSILON)), size <= 2);
        }
    }
    scene_free(&sc);
}

TEST(points_in_a_spiked_room_are_those_that_its_middle_can_see)
{
    rng r = {4};
    scene sc = scene_of(spiked_room(3, 2, placings[0]));
    int inside = 0;
    for (int k = 0; k < 5000; k++) {
        vec point = random_point(&r, 7, false), corner = random_corner(&r, &sc.soup);
        point = k % 2 ? point : (vec){point.x, corner.y, corner.z};
        bool seen = !scene_cast(&sc, vec_splat(0), point, 0, 1).found;
        assert_int_equal(is_open(sc.levels[(size_t)k % sc.count], point), seen);
        inside += seen;
    }
    assert_in_range(inside, 1000, 4000);
    scene_free(&sc);
}

/// A plane through the origin that rises by `slope` along x, in slivers and T-junctions.
static soup patched_floor(rng *r, float slope)
{
    soup s = {calloc(16 * 16 * 4, sizeof(surface)), 0, CAROM_LEVEL_OPEN};
    for (int cell = 0; cell < 16 * 16; cell++) {
        int column = cell % 16, row = cell / 16;
        float cuts[] = {0, 1.0f / (float)(1u << random_below(r, 16)), 1}, z = (float)row - 8;
        for (int k = 0; k < 2; k++) {
            float a = (float)column - 8 + cuts[k], b = (float)column - 8 + cuts[k + 1];
            const vec corners[] = {
                {a, slope * a, z}, {a, slope * a, z + 1}, {b, slope * b, z + 1}, {b, slope * b, z}};
            add_quad(&s, corners, random_below(r, 2));
        }
    }
    return s;
}

TEST(ball_rolling_over_a_flat_floor_meets_no_edge)
{
    rng r = {5};
    for (int steep = 0; steep < 2; steep++) {
        float slope = steep ? 0.75f : 0, radius = 0.625f;
        vec up = steep ? (vec){-0.375f, 0.5f, 0} : (vec){0, radius, 0};
        scene sc = scene_of(patched_floor(&r, slope));
        for (int k = 0; k < 1500; k++) {
            vec start = vec_scale(random_point(&r, k % 2 ? 3 : 3000, true), k % 2 ? 1 : 0x1p-10f);
            vec move = random_point(&r, 4, true);
            start.y = slope * start.x;
            move.y = slope * move.x;
            start = vec_add(start, up);
            assert_false(scene_cast(&sc, start, move, radius, 1).found);

            move.y -= 1e-5f; // Pressing is met at once, and by the floor's own normal.
            carom3_hit hit = scene_cast(&sc, start, move, radius, 1);
            assert_true(hit.found && hit.fraction < 1e-6);
            assert_same_place(widen(hit.normal), dvec_scale(widen(up), 1.0 / radius), 1e-6);
        }
        scene_free(&sc);
    }
}

/// Ground that slopes along two axes, and is as rough as that.
static soup hillside(rng *r, float roughness, placing at)
{
    enum { SIDE = 20 };
    vec points[SIDE + 1][SIDE + 1];
    for (int i = 0; i <= SIDE; i++)
        for (int k = 0; k <= SIDE; k++) {
            float height = (float)(2 * i - 3 * k) / 4 + roughness * random_between(r, -1, 1);
            points[i][k] = place_at(at, (vec){(float)i, height, (float)k});
        }
    soup s = {calloc(2 * SIDE * SIDE, sizeof(surface)), 0, CAROM_LEVEL_OPEN};
    for (int i = 0; i < SIDE; i++)
        for (int k = 0; k < SIDE; k++) {
            const vec corners[] = {points[i][k], points[i][k + 1], points[i + 1][k + 1],
                                   points[i + 1][k]};
            add_quad(&s, corners, random_below(r, 2));
        }
    return s;
}

/// Gives how many nodes under this one had slabs.
static size_t drop_slabs(box_node *nodes, uint32_t index) // NOLINT(misc-no-recursion)
{
    size_t count = 0;
    for (uint32_t *link = nodes[index].links; link < nodes[index].links + TREE_WIDTH; link++)
        if (*link != 0 && !(*link & leaf_bit)) {
            count += (*link & slab_bit) != 0;
            count += drop_slabs(nodes, *link = link_index(*link));
        }
    return count;
}

/// Most casts skim the ground, or end just as they come to one of its corners.
static bool check_cast_over_hillside(rng *r, const scene *sc, const level *plain, float scale)
{
    float size = scale * powf(10, random_between(r, -4, 0));
    vec half = vec_scale(random_point(r, 1, false), size);
    const carom3_shape shapes[] = {carom3_ball(0), carom3_ball(size),
                                   carom3_capsule(half, size / 4),
                                   carom3_box(vec_max(half, vec_scale(half, -1)))};
    const carom3_shape *shape = &shapes[random_below(r, COUNT_OF(shapes))];
    float lift = scale * powf(10, random_between(r, -6, 4));
    vec start = vec_add_scaled(random_corner(r, &sc->soup), random_point(r, 1, false), lift);
    vec end = vec_add_scaled(random_corner(r, &sc->soup), random_point(r, 1, false),
                             shape == shapes ? 0 : size);
    carom3_pose pose = {.position = start};
    carom3_hit expected, hit;
    assert_ok(
        carom3_level_cast_shape(plain, shape, pose, vec_subtract(end, start), NULL, &expected));
    FOR_EACH_LEVEL (l, sc) {
        assert_ok(carom3_level_cast_shape(l, shape, pose, vec_subtract(end, start), NULL, &hit));
        assert_same_hit(&hit, &expected);
    }
    return expected.found;
}

TEST(slabs_cull_nothing_that_boxes_alone_would_find)
{
    rng r = {7};
    for (size_t i = 0; i < 2 * COUNT_OF(placings); i++) {
        scene sc = scene_of(hillside(&r, 0.2f * (float)(i % 2), placings[i / 2]));
        level *plain = build_soup(&sc.soup, CAROM_SIMD_AUTO);
        assert_true(drop_slabs(plain->tree.boxes.nodes, 0) > 0);
        int found = 0;
        for (int k = 0; k < 600; k++)
            found += check_cast_over_hillside(&r, &sc, plain, placings[i / 2].scale);
        assert_in_range(found, 200, 590);
        carom3_level_destroy(plain);
        scene_free(&sc);
    }
}

static bool has_corner(const surface *f, vec point)
{
    bool has = false;
    FOR_EACH_CORNER (k)
        has |= vec_magnitude(vec_subtract(f->corners[k], point)) == 0;
    return has;
}

/// Which of its edges has these ends; -1 if none has, or if it is pinched.
static int edge_between(const surface *f, vec a, vec b)
{
    int found = -1;
    FOR_EACH_CORNER (k) {
        surface ends = {.corners = {f->corners[k], f->corners[k], f->corners[next_corner(k)]}};
        if (dvec_taxicab(surface_edge(f, k)) == 0)
            return -1;
        found = has_corner(&ends, a) && has_corner(&ends, b) && dvec_taxicab(dvec_between(a, b)) > 0
                    ? k
                    : found;
    }
    return found;
}

static uint32_t check_ring(const level *l, const soup *s, uint32_t first, int edge)
{
    vec a = s->surfaces[first].corners[edge], b = s->surfaces[first].corners[next_corner(edge)];
    uint32_t sharing = 0, neighbours[3], at = first;
    for (uint32_t k = 0; k < s->count; k++)
        sharing += edge_between(&s->surfaces[k], a, b) >= 0;
    if (sharing < 2 || edge_between(&s->surfaces[first], a, b) < 0) {
        assert_int_equal(level_neighbour(l, first, edge), CAROM_NO_INDEX);
        return 1;
    }
    for (uint32_t k = 1; k <= sharing; k++) {
        assert_ok(carom3_level_get_neighbours(l, at, neighbours));
        at = neighbours[edge];
        assert_true(at < s->count && (at == first) == (k == sharing));
        assert_true((edge = edge_between(&s->surfaces[at], a, b)) >= 0);
    }
    return sharing;
}

TEST(triangles_that_share_an_edge_form_a_ring)
{
    rng r = {6};
    soup soups[] = {random_soup(&r, 400, true, placings[0]), spiked_room(2, 0, placings[0])};
    for (uint32_t k = 0; k < soups[1].count; k += 2) // -0 is the same place as 0.
        soups[1].surfaces[k].corners[0].x *= soups[1].surfaces[k].corners[0].x == 0 ? -1 : 1;
    for (int closed = 0; closed < 2; closed++) {
        level *l = build_soup(&soups[closed], CAROM_SIMD_AUTO);
        uint32_t least = UINT32_MAX, most = 0, neighbours[3];
        for (uint32_t k = 0; k < 3 * soups[closed].count; k++) {
            uint32_t sharing = check_ring(l, &soups[closed], k / 3, (int)(k % 3));
            least = sharing < least ? sharing : least;
            most = sharing > most ? sharing : most;
        }
        assert_true(closed ? least == 2 && most == 2 : least == 1 && most > 2);
        assert_int_equal(carom3_level_get_neighbours(l, soups[closed].count, neighbours),
                         CAROM_ERROR_BAD_INDEX);
        carom3_level_destroy(l);
        free(soups[closed].surfaces);
    }
}

typedef enum { REPEATED, NESTED, SPACED_OUT, FAN, AWKWARD_KINDS } awkward_kind;

static soup awkward_mesh(awkward_kind kind, uint32_t count)
{
    soup s = {calloc(count, sizeof(surface)), 0, CAROM_LEVEL_OPEN};
    for (uint32_t k = 0; k < count; k++) {
        float size = powf(10, 14 - 44 * (float)k / (float)count), turn = 6.0f / (float)count;
        vec x = {size, 0, 0}, y = {0, size, 0}, z = {0, 0, size};
        if (kind == REPEATED)
            add_triangle(&s, (vec){1, 0, 0}, (vec){0, 1, 0}, (vec){0, 0, 1});
        else if (kind == NESTED)
            add_triangle(&s, x, y, z);
        else if (kind == SPACED_OUT)
            add_triangle(&s, x, vec_add_scaled(x, y, 1e-3f), vec_add_scaled(x, z, 1e-3f));
        else
            add_triangle(&s, vec_splat(0), (vec){cosf(turn * (float)k), sinf(turn * (float)k), 0},
                         (vec){cosf(turn * (float)(k + 1)), sinf(turn * (float)(k + 1)), 0});
    }
    return s;
}

TEST(awkward_meshes_keep_the_tree_shallow_and_small_and_lose_no_triangle)
{
    for (awkward_kind kind = 0; kind < AWKWARD_KINDS; kind++) {
        scene sc = scene_of(awkward_mesh(kind, 1500));
        const carom_level_stats *stats = carom3_level_get_stats(sc.levels[0]);
        assert_true(stats->depth <= MAX_BOX_DEPTH && stats->bytes <= 150 * stats->surfaces);
        for (uint32_t k = 0; k < sc.soup.count; k += 37) {
            const vec *corners = sc.soup.surfaces[k].corners;
            carom3_triangle t;
            assert_ok(carom3_triangle_make(corners[0], corners[1], corners[2], &t));
            vec lift = vec_scale(t.normal, 0.01f * vec_magnitude(t.centre));
            vec start = vec_add(t.centre, lift), move = vec_scale(lift, -2);
            assert_int_equal(scene_cast(&sc, start, move, 0, 1).surface, kind == REPEATED ? 0 : k);
            assert_true(scene_cast(&sc, start, move, vec_magnitude(lift) / 2, 1).fraction < 0.4);
        }
        scene_free(&sc);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_slips_through_a_shared_corner_or_edge),
        cmocka_unit_test(triangles_that_share_what_a_ray_hits_tie_for_the_lowest),
        cmocka_unit_test(rays_and_balls_that_bounce_from_safe_positions_stay_in_the_room),
        cmocka_unit_test(points_level_with_edges_and_corners_are_placed_exactly),
        cmocka_unit_test(points_in_a_spiked_room_are_those_that_its_middle_can_see),
        cmocka_unit_test(ball_rolling_over_a_flat_floor_meets_no_edge),
        cmocka_unit_test(slabs_cull_nothing_that_boxes_alone_would_find),
        cmocka_unit_test(triangles_that_share_an_edge_form_a_ring),
        cmocka_unit_test(awkward_meshes_keep_the_tree_shallow_and_small_and_lose_no_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
