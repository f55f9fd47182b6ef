// The pictures in level-2d.md. Every sector and hit in them is the library's own answer.
#include <math.h>

#include "canvas.h"

typedef carom2_vec vec;

enum { MOST = 256, SECTOR_WALLS = 4 };

static const carom2_bounds whole_view = {{-2, -1.8f}, {102, 57.8f}};

typedef struct {
    vec corners[16];
    size_t count;
} outline;

/// A hall, and then the pillars in it.
static const outline outlines[] = {
    {{{0, 14},
      {12, 0},
      {40, 0},
      {47, 11},
      {58, 11},
      {66, 0},
      {90, 3},
      {100, 22},
      {93, 34},
      {100, 56},
      {70, 51},
      {58, 41},
      {44, 56},
      {14, 53},
      {3, 40},
      {8, 28}},
     16},
    {{{18, 14}, {27, 10}, {32, 19}, {23, 23}}, 4},
    {{{20, 36}, {31, 33}, {36, 41}, {27, 46}, {20, 43}}, 5},
    {{{70, 14}, {84, 12}, {80, 24}}, 3},
    {{{75, 35}, {82, 33}, {86, 39}, {83, 45}, {76, 43}}, 5},
    {{{50.6f, 25.2f}, {51.8f, 24.8f}, {52.8f, 25.7f}, {52.6f, 27}, {51.4f, 27.4f}, {50.4f, 26.5f}},
     6},
};

static const size_t outline_count = sizeof outlines / sizeof *outlines;

typedef struct {
    uint32_t items[MOST];
    size_t count;
} list;

static bool is_at(vec a, vec b) { return hypotf(a.x - b.x, a.y - b.y) < 0.01f; }

static vec moved(vec from, vec move, float times)
{
    return (vec){from.x + times * move.x, from.y + times * move.y};
}

static carom2_level *build_hall(carom_level_split split, uint32_t sector_walls)
{
    vec vertices[MOST];
    uint32_t indices[2 * MOST], count = 0;
    for (const outline *o = outlines; o < outlines + outline_count; o++)
        for (uint32_t first = count, k = 0; k < o->count; k++, count++) {
            vertices[count] = o->corners[k];
            indices[2 * count] = count;
            indices[2 * count + 1] = k + 1 < o->count ? count + 1 : first;
        }
    carom_level_def def = carom_level_def_default();
    def.split = split;
    def.sector_walls = sector_walls;
    carom2_level *level;
    must(carom2_level_create(&def, vertices, count, indices, count, &level));
    return level;
}

static list walls_of(const carom2_level *level, uint32_t sector)
{
    list walls;
    must(carom2_level_get_sector_walls(level, sector, walls.items, MOST, &walls.count));
    return walls;
}

static void draw_sector(canvas *c, const carom2_level *level, uint32_t sector, colour fill,
                        colour edge)
{
    vec corners[MOST];
    size_t count;
    must(carom2_level_get_sector_polygon(level, sector, corners, MOST, &count));
    draw_polygon(c, corners, count, fill, edge);
}

static void draw_wall(canvas *c, const carom2_level *level, uint32_t index, double width,
                      colour with)
{
    carom2_surface wall;
    must(carom2_level_get_surface(level, index, &wall));
    draw_line(c, wall.corners[0], wall.corners[1], width, with);
}

/// The hall and its sectors, with some of them tinted.
static void draw_hall(canvas *c, const carom2_level *level, const list *tinted, colour tint)
{
    const carom_level_stats *stats = carom2_level_get_stats(level);
    for (size_t k = 0; k < outline_count; k++)
        draw_polygon(c, outlines[k].corners, outlines[k].count, k == 0 ? paper : mist, 0);
    for (uint32_t sector = 0; sector < stats->leaves; sector++)
        draw_sector(c, level, sector, 0, 0xB4BFCEFF);
    for (size_t k = 0; k < tinted->count; k++)
        draw_sector(c, level, tinted->items[k], faded(tint, k % 2 ? 0.12 : 0.2), faded(tint, 0.7));
    for (uint32_t wall = 0; wall < stats->surfaces; wall++)
        draw_wall(c, level, wall, 2, ink);
}

static void draw_splits(void)
{
    canvas c = canvas_open(2, whole_view);
    for (int by_cost = 0; by_cost < 2; by_cost++) {
        carom2_level *level =
            build_hall(by_cost ? CAROM_SPLIT_BY_COST : CAROM_SPLIT_IN_HALF, SECTOR_WALLS);
        const carom_level_stats *stats = carom2_level_get_stats(level);
        size_t copies = 0;
        for (uint32_t sector = 0; sector < stats->leaves; sector++)
            copies += walls_of(level, sector).count;
        canvas_begin_panel(&c, by_cost ? "Split by cost" : "Split in half",
                           "%zu sectors, %zu deep, with %zu entries for %zu walls", stats->leaves,
                           stats->depth, copies, stats->surfaces);
        draw_hall(&c, level, &(list){.count = 0}, 0);
        carom2_level_destroy(level);
    }
    canvas_save(&c, "level-splits.png");
}

static void draw_point(void)
{
    const vec point = {41, 31};
    const uint32_t sizes[] = {20, 10, SECTOR_WALLS};
    const char *titles[] = {"Near the root", "Further down", "The point's sector"};
    canvas c = canvas_open(3, (carom2_bounds){{-2, -1.8f}, {66, 57.8f}});
    for (size_t k = 0; k < 3; k++) {
        // A tree that stops sooner is the top of the whole one.
        carom2_level *level = build_hall(CAROM_SPLIT_BY_COST, sizes[k]);
        list sector = {.count = 1};
        must(carom2_level_find_sector(level, point, sector.items));
        list walls = walls_of(level, sector.items[0]);
        canvas_begin_panel(&c, titles[k], "%zu of %zu walls are left", walls.count,
                           carom2_level_get_stats(level)->surfaces);
        draw_hall(&c, level, &sector, blue);
        for (size_t i = 0; i < walls.count; i++)
            draw_wall(&c, level, walls.items[i], 2.8, blue);
        draw_circle(&c, point, 1.1, red, paper);
        carom2_level_destroy(level);
    }
    canvas_save(&c, "level-point.png");
}

/// The middle of the part of a ray that lies in a sector.
static vec middle_in_sector(const carom2_level *level, vec start, vec move, uint32_t sector)
{
    float sum = 0, count = 0;
    for (int step = 0; step <= 4096; step++) {
        uint32_t here;
        must(carom2_level_find_sector(level, moved(start, move, (float)step / 4096), &here));
        sum += here == sector ? (float)step / 4096 : 0;
        count += here == sector ? 1 : 0;
    }
    return moved(start, move, sum / count);
}

static void draw_ray(const carom2_level *level)
{
    const vec start = {13, 25.8f}, move = {83, 17};
    carom2_hit hit;
    must(carom2_level_cast_ray(level, start, move, NULL, &hit));
    canvas c = canvas_open(2, whole_view);
    for (int is_cast = 0; is_cast < 2; is_cast++) {
        vec path = moved((vec){0, 0}, move, is_cast ? hit.fraction * 0.999f : 1);
        list sectors;
        must(carom2_level_find_sectors_on_ray(level, start, path, sectors.items, MOST,
                                              &sectors.count));
        canvas_begin_panel(&c, is_cast ? "A cast" : "A ray's sectors",
                           is_cast ? "It finds its hit within the first %zu, and looks no further"
                                   : "All %zu, in order; walls do not stop it",
                           sectors.count);
        draw_hall(&c, level, &sectors, blue);
        if (is_cast)
            draw_wall(&c, level, hit.surface, 3.4, red);
        draw_arrow(&c, start, moved(start, path, 1), 1.6, blue);
        for (size_t k = 0; k < sectors.count && !is_cast; k++)
            draw_badge(&c, middle_in_sector(level, start, path, sectors.items[k]), k + 1, blue);
    }
    canvas_save(&c, "level-ray.png");
}

typedef struct {
    vec start, move, ray_starts[3], ray_moves[3];
    list on_rays, on_sweep;
    carom2_hit hit;
} sweep;

static const float sweep_radius = 7;

static sweep sweep_from(const carom2_level *level, vec start, vec heading, float length)
{
    sweep s = {.start = start, .move = moved((vec){0, 0}, heading, length)};
    for (int k = 0; k < 3; k++) {
        s.ray_starts[k] = moved(start, (vec){-heading.y, heading.x}, (float)(k - 1) * sweep_radius);
        s.ray_moves[k] = moved(s.move, heading, k == 1 ? sweep_radius : 0);
    }
    must(carom2_level_find_sectors_on_rays(level, s.ray_starts, s.ray_moves, 3, s.on_rays.items,
                                           MOST, &s.on_rays.count));
    must(carom2_level_find_sectors_on_sweep(level, start, s.move, sweep_radius, s.on_sweep.items,
                                            MOST, &s.on_sweep.count));
    must(carom2_level_cast_ball(level, start, s.move, sweep_radius, NULL, &s.hit));
    return s;
}

/// A hit on a corner is not missed if the rays find either wall that ends there.
static bool rays_miss_the_hit(const carom2_level *level, const sweep *s)
{
    bool seen = !s->hit.found || s->hit.fraction < 0.3f;
    for (size_t k = 0; k < s->on_rays.count; k++) {
        list walls = walls_of(level, s->on_rays.items[k]);
        for (size_t i = 0; i < walls.count; i++) {
            carom2_surface wall;
            must(carom2_level_get_surface(level, walls.items[i], &wall));
            seen |= walls.items[i] == s->hit.surface || is_at(wall.corners[0], s->hit.point) ||
                    is_at(wall.corners[1], s->hit.point);
        }
    }
    return !seen;
}

static bool find_miss(const carom2_level *level, sweep *s)
{
    for (int degrees = 0; degrees < 360; degrees += 3)
        for (int side = -12; side <= 12; side++) {
            float angle = (float)(degrees * M_PI / 180);
            vec heading = {cosf(angle), sinf(angle)};
            vec passes = moved((vec){51.6f, 26.1f}, (vec){-heading.y, heading.x}, (float)side / 2);
            *s = sweep_from(level, moved(passes, heading, -15), heading, 24);
            if (rays_miss_the_hit(level, s))
                return true;
        }
    return false;
}

static void draw_sweep(const carom2_level *level, const sweep *s)
{
    canvas c = canvas_open(2, (carom2_bounds){{25, 9}, {77, 43}});
    canvas_begin_panel(&c, "Three rays",
                       "None of their %zu sectors holds the wall that is hit first",
                       s->on_rays.count);
    draw_hall(&c, level, &s->on_rays, amber);
    draw_circle(&c, s->start, sweep_radius, faded(paper, 0.6), ink);
    draw_circle(&c, moved(s->start, s->move, 1), sweep_radius, 0, faded(ink, 0.35));
    for (int k = 0; k < 3; k++)
        draw_arrow(&c, s->ray_starts[k], moved(s->ray_starts[k], s->ray_moves[k], 1), 1.4, amber);
    draw_wall(&c, level, s->hit.surface, 4, red);

    canvas_begin_panel(&c, "The widened walk",
                       "Its %zu sectors hold every wall that the circle can touch",
                       s->on_sweep.count);
    draw_hall(&c, level, &s->on_sweep, green);
    draw_circle(&c, s->start, sweep_radius, faded(paper, 0.6), ink);
    draw_circle(&c, s->hit.safe_position, sweep_radius, faded(green, 0.25), green);
    draw_arrow(&c, s->start, s->hit.safe_position, 1.4, green);
    draw_wall(&c, level, s->hit.surface, 4, red);
    canvas_save(&c, "level-sweep.png");
}

int main(void)
{
    draw_splits();
    draw_point();
    carom2_level *level = build_hall(CAROM_SPLIT_BY_COST, SECTOR_WALLS);
    draw_ray(level);
    carom2_level_destroy(level);

    level = build_hall(CAROM_SPLIT_IN_HALF, 3);
    sweep s;
    if (!find_miss(level, &s))
        give_up("three rays miss nothing in this level");
    draw_sweep(level, &s);
    carom2_level_destroy(level);
    return 0;
}
