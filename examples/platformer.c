// A platformer's run over a tile grid: up stairs and a slope, onto a one-way ledge and down through
// it, into a brick that breaks, and up on a lift. It prints each feat, and draws platformer.png.
#include "canvas.h"

#include <carom/carom2.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 30, ROWS = 10, MAX_FRAMES = 900 };

// A tile's number is its place in the legend, and is its tag too.
static const char legend[] = " #_ab=B";
enum { AIR, ROCK, STAIR, LOW_SLOPE, HIGH_SLOPE, LEDGE, BRICK, TILES };

// clang-format off
static const char map[ROWS][COLUMNS + 1] = {
    "#                            #",
    "#                            #",
    "#                            #",
    "#                        #####",
    "#           ===   #B#    #####",
    "#                        #####",
    "#       ab#              #####",
    "#    _################   #####",
    "#  _##################   #####",
    "##############################",
};
// clang-format on

static const float frame_time = 1.0f / 60, gravity = 30, run_speed = 4, jump_speed = 14;
static const carom2_vec hero_half = {0.35f, 0.7f}, lift_half = {1.5f, 0.2f};

typedef enum { TO_LEDGE, ON_LEDGE, TO_BRICK, TO_LIFT, ON_LIFT, TO_GOAL, DONE } stage;

typedef struct {
    carom2_tile palette[TILES];
    carom2_level *grid;
    carom2_world *world;
    carom_body lift;
    carom2_mover hero;
    float climb;
    stage stage;
    carom2_vec path[MAX_FRAMES];
    int frames;
} game;

static uint16_t tile_at(int x, int y)
{
    return (uint16_t)(strchr(legend, map[ROWS - 1 - y][x]) - legend);
}

static void set_up(game *g)
{
    g->palette[AIR] = carom2_tile_empty();
    g->palette[ROCK] = g->palette[BRICK] = carom2_tile_solid();
    g->palette[STAIR] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0.5f, 0.5f);
    g->palette[LOW_SLOPE] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0, 0.5f);
    g->palette[HIGH_SLOPE] = carom2_tile_slope(CAROM_SIDE_LOW_Y, 0.5f, 1);
    g->palette[LEDGE] = carom2_tile_one_way(CAROM_SIDE_HIGH_Y);
    for (uint32_t k = 0; k < TILES; k++)
        g->palette[k].tag = k;
    uint16_t cells[ROWS * COLUMNS];
    for (int k = 0; k < ROWS * COLUMNS; k++)
        cells[k] = tile_at(k % COLUMNS, k / COLUMNS);
    must(carom2_level_create_grid(NULL, g->palette, TILES, cells, COLUMNS, ROWS, &g->grid));
    must(carom2_world_create(NULL, g->grid, &g->world));

    carom2_body_def lift = carom2_body_def_default();
    lift.kind = CAROM_BODY_KINEMATIC;
    lift.shape = carom2_box(lift_half);
    lift.position = (carom2_vec){23.5f, 3 - lift_half.y};
    must(carom2_world_add_body(g->world, &lift, &g->lift));
    g->hero = carom2_mover_make(carom2_box(hero_half), (carom2_vec){1.6f, 1 + hero_half.y});
}

static void reach(game *g, stage next, const char *feat)
{
    g->stage = next;
    puts(feat);
}

/// Stands in for the player. Returns whether to jump.
static bool play(game *g)
{
    carom2_mover *hero = &g->hero;
    float x = hero->position.x;
    if (g->stage == TO_LEDGE && hero->floor.tag == LEDGE)
        reach(g, ON_LEDGE, "landed on the ledge");
    if (g->stage == ON_LEDGE && x > 13.4f) {
        hero->drops = true;
        reach(g, TO_BRICK, "dropped through it");
    }
    if (g->stage == TO_LIFT && hero->floor.body == g->lift && x > 23.5f)
        reach(g, ON_LIFT, "boarded the lift");
    if (g->stage == TO_GOAL && hero->wall.found)
        reach(g, DONE, "reached the far wall");
    return hero->floor.found &&
           ((g->stage == TO_LEDGE && x > 10.3f) || (g->stage == TO_BRICK && x > 19.1f));
}

static void run_lift(game *g)
{
    carom2_vec at;
    must(carom2_world_get_position(g->world, g->lift, &at));
    float top = 7 - lift_half.y, next = at.y + 3 * frame_time;
    if (at.y == top)
        reach(g, TO_GOAL, "rode it to the top");
    must(carom2_world_move_body(g->world, g->lift, (carom2_vec){at.x, next < top ? next : top}));
}

static void advance(game *g, const carom2_mover_def *def)
{
    bool jumps = play(g);
    if (g->stage == ON_LIFT)
        run_lift(g);
    if (g->hero.floor.found || (g->hero.ceiling.found && g->climb > 0))
        g->climb = jumps ? jump_speed : 0;
    g->climb -= gravity * frame_time;
    carom2_vec move = {g->stage == ON_LIFT ? 0 : run_speed * frame_time, g->climb * frame_time};
    must(carom2_mover_move_in_world(&g->hero, def, g->world, move, frame_time, NULL));
    must(carom2_world_step(g->world, frame_time));
    g->path[g->frames++] = g->hero.position;

    if (g->hero.stepped)
        puts("climbed a stair");
    if (g->hero.ceiling.tag == BRICK) {
        carom2_cell cell;
        must(carom2_level_get_surface_cell(g->grid, g->hero.ceiling.surface, &cell));
        must(carom2_level_set_cell(g->grid, cell, AIR));
        reach(g, TO_LIFT, "broke the brick");
    }
}

static void draw_box(canvas *c, carom2_vec centre, carom2_vec half, colour fill, colour edge)
{
    carom2_vec corners[4];
    for (int k = 0; k < 4; k++)
        corners[k] = (carom2_vec){centre.x + (k == 1 || k == 2 ? half.x : -half.x),
                                  centre.y + (k < 2 ? -half.y : half.y)};
    draw_polygon(c, corners, 4, fill, edge);
}

static void draw_cell(canvas *c, const game *g, int x, int y)
{
    uint16_t kind = tile_at(x, y);
    carom2_tile tile = g->palette[kind];
    for (uint32_t k = 0; k < tile.corner_count; k++)
        tile.corners[k] = (carom2_vec){tile.corners[k].x + (float)x, tile.corners[k].y + (float)y};
    if (kind == LEDGE)
        draw_line(c, tile.corners[2], tile.corners[3], 3, green);
    else if (kind != AIR)
        draw_polygon(c, tile.corners, tile.corner_count,
                     kind == BRICK ? faded(red, 0.25) : faded(grey, 0.5),
                     kind == BRICK ? red : paper);
}

static void draw_run(const game *g)
{
    canvas c = canvas_open(1, (carom2_bounds){{0, 0}, {COLUMNS, ROWS}});
    canvas_begin_panel(&c, "A platformer's run",
                       "Stairs, a slope, a one-way ledge, a brick that breaks and a lift");
    for (int k = 0; k < ROWS * COLUMNS; k++)
        draw_cell(&c, g, k % COLUMNS, k / COLUMNS);
    carom2_vec lift;
    must(carom2_world_get_position(g->world, g->lift, &lift));
    draw_box(&c, (carom2_vec){lift.x, 3 - lift_half.y}, lift_half, faded(amber, 0.2), amber);
    draw_box(&c, lift, lift_half, amber, amber);
    for (int frame = g->frames - 1; frame > 0; frame--) {
        draw_line(&c, g->path[frame - 1], g->path[frame], 1.5, blue);
        if ((g->frames - 1 - frame) % 24 == 0)
            draw_box(&c, g->path[frame], hero_half, faded(blue, 0.15), blue);
    }
    canvas_save(&c, "platformer.png");
}

int main(void)
{
    static game g;
    set_up(&g);
    carom2_mover_def def = carom2_mover_def_default();
    def.step_height = def.snap_distance = 0.5f;
    while (g.stage != DONE && g.frames < MAX_FRAMES)
        advance(&g, &def);
    printf("ends at %.2f, %.2f\n", g.hero.position.x, g.hero.position.y);
    draw_run(&g);
    carom2_world_destroy(g.world);
    carom2_level_destroy(g.grid);
    return 0;
}
