// A twin-stick shooter's logic, played by a simple script. The player shoots the enemies that it
// can see, takes a key that opens a door, and goes through to the exit.
//
//     shooter [PICTURE.svg]
#include <carom/carom2.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Filter categories. A level's surfaces are 1 unless it says otherwise.
enum { WALL = 1, PLAYER = 2, ENEMY = 4, BULLET = 8, PICKUP = 16 };
enum { ENEMIES = 6, PLAYERS_TEAM = 1, MAX_FRAMES = 1800 };

static const float frame = 1.0f / 60;
static const carom2_vec key_place = {4, 13}, doorway = {20, 8}, exit_place = {29, 8};

typedef struct {
    carom2_level *arena;
    carom2_world *world;
    carom_body player, door, key, exit, enemies[ENEMIES];
    int health[ENEMIES], shots, kills, bites;
    bool has_key, has_won;
    FILE *picture;
} game;

static void must(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "shooter: %s\n", carom_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static carom2_vec place_of(const game *g, carom_body body)
{
    carom2_vec place;
    must(carom2_world_get_position(g->world, body, &place));
    return place;
}

static carom2_vec towards(carom2_vec from, carom2_vec to, float length)
{
    float scale = length / fmaxf(hypotf(to.x - from.x, to.y - from.y), 1e-3f);
    return (carom2_vec){(to.x - from.x) * scale, (to.y - from.y) * scale};
}

static carom2_body_def body_at(carom2_vec place, carom2_shape shape, uint32_t category)
{
    carom2_body_def def = carom2_body_def_default();
    def.position = place;
    def.shape = shape;
    def.filter.category = category;
    def.response = CAROM_RESPONSE_SLIDE;
    return def;
}

static carom_body add(game *g, carom2_body_def def)
{
    carom_body body;
    must(carom2_world_add_body(g->world, &def, &body));
    return body;
}

static carom_body add_pickup(game *g, carom2_vec place, float radius)
{
    carom2_body_def def = body_at(place, carom2_ball(radius), PICKUP);
    def.kind = CAROM_BODY_STATIC;
    def.is_sensor = true;
    def.filter.mask = PLAYER;
    return add(g, def);
}

static void add_enemy(game *g, int number, carom2_vec place)
{
    carom2_body_def enemy = body_at(place, carom2_box((carom2_vec){0.5f, 0.4f}), ENEMY);
    enemy.user_data = (uint64_t)number;
    enemy.damping = 4;
    g->enemies[number] = add(g, enemy);
    g->health[number] = 3;

    carom2_body_def jaws = body_at(place, carom2_ball(0.3f), ENEMY);
    jaws.parent = g->enemies[number];
    jaws.offset.position.x = 0.7f;
    jaws.filter.mask = PLAYER;
    add(g, jaws);
}

static void set_up(game *g)
{
    // Two rooms, with a gap in the wall between them.
    const carom2_vec corners[] = {{0, 0},   {20, 0},  {20, 6.5f}, {21, 6.5f}, {21, 3},  {32, 3},
                                  {32, 13}, {21, 13}, {21, 9.5f}, {20, 9.5f}, {20, 16}, {0, 16}};
    enum { CORNERS = sizeof corners / sizeof *corners };
    uint32_t walls[2 * CORNERS];
    for (uint32_t k = 0; k < 2 * CORNERS; k++)
        walls[k] = (k + 1) / 2 % CORNERS;
    must(carom2_level_create(NULL, corners, CORNERS, walls, CORNERS, &g->arena));
    must(carom2_world_create(NULL, g->arena, &g->world));

    carom2_body_def player = body_at((carom2_vec){3, 3}, carom2_ball(0.5f), PLAYER);
    player.group = PLAYERS_TEAM;
    g->player = add(g, player);

    carom2_body_def door =
        body_at((carom2_vec){20.5f, 8}, carom2_box((carom2_vec){0.2f, 1.5f}), WALL);
    door.kind = CAROM_BODY_KINEMATIC;
    g->door = add(g, door);

    carom2_body_def pillar =
        body_at((carom2_vec){10, 8}, carom2_capsule((carom2_vec){0.8f, -1.5f}, 1), WALL);
    pillar.kind = CAROM_BODY_STATIC;
    add(g, pillar);

    g->key = add_pickup(g, key_place, 0.4f);
    g->exit = add_pickup(g, exit_place, 1);
    const carom2_vec lairs[ENEMIES] = {{17, 2}, {18, 13}, {13, 10}, {9, 14}, {30, 11}, {27, 4}};
    for (int k = 0; k < ENEMIES; k++)
        add_enemy(g, k, lairs[k]);
}

static bool player_sees(const game *g, carom_body enemy)
{
    carom_query_def sight = carom_query_def_default();
    sight.ignore = g->player;
    sight.filter.mask = WALL | ENEMY;
    carom2_vec eye = place_of(g, g->player);
    carom2_world_hit hit;
    must(carom2_world_cast_ray(g->world, eye, towards(eye, place_of(g, enemy), 9), &sight, &hit));
    return hit.body == enemy;
}

static void shoot_at(game *g, carom_body enemy)
{
    carom2_vec muzzle = place_of(g, g->player);
    carom2_body_def bullet = body_at(muzzle, carom2_ball(0.05f), BULLET);
    bullet.velocity = towards(muzzle, place_of(g, enemy), 900); // Half the arena in a frame.
    bullet.mass = 0.004f;
    bullet.response = CAROM_RESPONSE_REMOVE;
    bullet.group = PLAYERS_TEAM;
    add(g, bullet);
    g->shots++;
}

static void think(game *g, bool is_loaded)
{
    carom2_vec player = place_of(g, g->player);
    carom2_vec goal = !g->has_key ? key_place : player.x < doorway.x - 0.5f ? doorway : exit_place;
    must(carom2_world_set_velocity(g->world, g->player, towards(player, goal, 4)));
    for (int k = 0; k < ENEMIES; k++) {
        if (!carom2_world_has_body(g->world, g->enemies[k]))
            continue;
        carom2_vec charge = towards(place_of(g, g->enemies[k]), player, 10 * frame);
        must(carom2_world_apply_impulse(g->world, g->enemies[k], charge));
        must(carom2_world_set_rotation(g->world, g->enemies[k],
                                       (carom2_rotation){charge.x, charge.y}));
        if (is_loaded && player_sees(g, g->enemies[k])) {
            shoot_at(g, g->enemies[k]);
            is_loaded = false;
        }
    }
    carom2_vec door = place_of(g, g->door);
    if (g->has_key)
        must(carom2_world_move_body(g->world, g->door,
                                    (carom2_vec){door.x, fminf(door.y + frame, 11)}));
}

static void react(game *g)
{
    const carom2_event *events;
    size_t count;
    must(carom2_world_get_events(g->world, &events, &count));
    for (size_t k = 0; k < count; k++) {
        if (events[k].kind != CAROM_EVENT_SENSOR_BEGIN)
            continue;
        if (events[k].a == g->key) {
            g->has_key = true;
            must(carom2_world_remove_body(g->world, g->key));
        } else if (events[k].a == g->exit) {
            g->has_won = true;
        } else {
            g->bites++;
        }
    }

    const carom2_departure *spent;
    must(carom2_world_get_departures(g->world, &spent, &count));
    for (size_t k = 0; k < count; k++) {
        uint64_t number = spent[k].other_user_data;
        if (spent[k].other == g->enemies[number] && --g->health[number] == 0) {
            must(carom2_world_remove_body(g->world, g->enemies[number]));
            g->kills++;
        }
    }
}

static void draw_line(game *g, carom2_vec from, carom2_vec to, const char *colour)
{
    fprintf(g->picture, "<path d='M%.2f %.2fL%.2f %.2f' stroke='%s'/>\n", from.x, -from.y, to.x,
            -to.y, colour);
}

static void draw_body_line(void *context, carom2_vec from, carom2_vec to, carom_body body)
{
    game *g = context;
    carom2_body_def def = carom2_body_def_default();
    must(carom2_world_get_body(g->world, body, &def));
    uint32_t what = def.filter.category;
    draw_line(g, from, to,
              what == PLAYER   ? "#2563eb"
              : what == ENEMY  ? "#dc2643"
              : what == PICKUP ? "#0d9468"
                               : "#1f2a3c");
}

static void draw_wall(void *context, carom2_vec from, carom2_vec to, carom_body level,
                      uint32_t wall)
{
    (void)level;
    (void)wall;
    draw_line(context, from, to, "#1f2a3c");
}

/// Adds this frame to the picture: the world now and then, and the paths of spent bullets.
static void draw(game *g, int frames, carom2_vec muzzle)
{
    const carom2_departure *spent;
    size_t count;
    must(carom2_world_get_departures(g->world, &spent, &count));
    for (size_t k = 0; k < count; k++)
        draw_line(g, muzzle, spent[k].position, "#e08a0080");
    if (frames % 100 != 0 && !g->has_won)
        return;
    carom2_draw_def pen = carom2_draw_def_default();
    pen.context = g;
    pen.body_line = draw_body_line;
    pen.surface_line = frames == 0 ? draw_wall : NULL;
    fprintf(g->picture, "<g opacity='%s'>\n", frames == 0 || g->has_won ? "1" : "0.3");
    must(carom2_world_draw(g->world, &pen));
    fputs("</g>\n", g->picture);
}

int main(int argc, char **argv)
{
    game g = {.picture = fopen(argc > 1 ? argv[1] : "shooter.svg", "w")};
    if (g.picture == NULL) {
        perror("shooter: the picture");
        return EXIT_FAILURE;
    }
    fputs("<svg xmlns='http://www.w3.org/2000/svg' width='880' viewBox='-1 -17 34 18' "
          "stroke-width='0.07' stroke-linecap='round'>\n"
          "<path d='M-1 1V-17H33V1' fill='#f3f5f8'/>\n",
          g.picture);
    set_up(&g);
    for (int frames = 0; frames < MAX_FRAMES && !g.has_won; frames++) {
        carom2_vec muzzle = place_of(&g, g.player);
        think(&g, frames % 20 == 0);
        must(carom2_world_step(g.world, frame));
        react(&g);
        draw(&g, frames, muzzle);
    }
    printf("%d shots, %d kills, %d bites; %s\n", g.shots, g.kills, g.bites,
           g.has_won ? "escaped" : "trapped");
    carom2_world_destroy(g.world);
    carom2_level_destroy(g.arena);
    fputs("</svg>\n", g.picture);
    return fclose(g.picture) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
