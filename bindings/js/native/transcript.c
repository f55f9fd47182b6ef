// Plays a seeded scene with the native library, and prints what it did and what came of it as one
// JSON object a line. test/same-bits.test.js does the same again with the package.
#include <inttypes.h>

#include "program.h"

enum { SURFACES = 150, HULL_POINTS = 12, BODIES = 250, STEPS = 40, CASTS = 200, MOVES = 100 };

static const float duration = 1.0f / 64;
static const char *const shape_kinds[] = {"ball", "capsule", "box", "hull"};

static uint32_t below(uint32_t limit)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % limit;
}

static float between(float low, float high)
{
    return low + (high - low) * (float)below(100001) / 100000;
}

static void randomise(void *floats, size_t size, float low, float high)
{
    for (size_t at = 0; at < size; at += sizeof(float))
        memcpy((char *)floats + at, &(float){between(low, high)}, sizeof(float));
}

static vec random_vec(float low, float high)
{
    vec v;
    randomise(&v, sizeof v, low, high);
    return v;
}

static NAME(shape) random_shape(const NAME(hull) * hull)
{
    NAME(shape) shape = {.kind = below(2) ? CAROM_SHAPE_BALL : (carom_shape_kind)below(4)};
    shape.radius = between(0.1f, 0.4f);
    shape.half = random_vec(0.1f, 0.4f);
    shape.hull = shape.kind == CAROM_SHAPE_HULL ? hull : NULL;
    return shape;
}

/// Nine digits tell any two floats apart.
static void print_floats(const char *key, const void *floats, size_t size)
{
    printf(",\"%s\":[", key);
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float x;
        memcpy(&x, (const char *)floats + at, sizeof x);
        printf("%s%.9g", at > 0 ? "," : "", (double)x);
    }
    printf("]");
}

#define PRINT(key, value) print_floats(key, &(value), sizeof(value))

static void begin(const char *action) { printf("{\"action\":\"%s\"", action); }
static void end(void) { puts("}"); }

static void print_shape(NAME(shape) shape)
{
    printf(",\"shape\":\"%s\"", shape_kinds[shape.kind]);
    PRINT("radius", shape.radius);
    PRINT("half", shape.half);
}

static NAME(level) * make_level(void)
{
    static float corners[SURFACES][DIM][DIM];
    static uint32_t indices[SURFACES * DIM];
    for (int s = 0; s < SURFACES; s++)
        for (int axis = 0; axis < DIM; axis++) {
            float centre = between(-24.0f / DIM, 24.0f / DIM);
            for (int k = 0; k < DIM; k++)
                corners[s][k][axis] = centre + between(-DIM * DIM, DIM * DIM) / 4;
        }
    for (uint32_t k = 0; k < SURFACES * DIM; k++)
        indices[k] = k;
    NAME(level) * level;
    check(NAME(level_create)(NULL, (vec *)corners, sizeof corners / sizeof(vec), indices, SURFACES,
                             &level));
    begin("level");
    PRINT("vertices", corners);
    end();
    return level;
}

static NAME(hull) * make_hull(void)
{
    vec points[HULL_POINTS];
    randomise(points, sizeof points, -0.4f, 0.4f);
    NAME(hull) * hull;
    check(NAME(hull_create)(NULL, points, HULL_POINTS, &hull));
    begin("hull");
    PRINT("points", points);
    end();
    return hull;
}

static void add_body(NAME(world) * world, const NAME(hull) * hull)
{
    static const char *const responses[] = {"bounce", "slide", "stop", "remove", "pass"};
    NAME(body_def) def = NAME(body_def_default)();
    def.shape = random_shape(hull);
    def.position = random_vec(-18.0f / DIM, 18.0f / DIM);
    def.velocity = below(10) ? random_vec(-10, 10) : random_vec(-500, 500);
    randomise(&def.rotation, sizeof def.rotation, -1, 1);
    def.kind = below(25) ? CAROM_BODY_DYNAMIC : CAROM_BODY_KINEMATIC;
    def.response = below(5) ? CAROM_RESPONSE_BOUNCE : (carom_response)below(5);
    def.mass = between(1, 20);
    def.restitution = below(2) ? 1 : between(0, 1);
    def.friction = below(4) ? 0 : between(0, 1);
    def.is_sensor = below(20) == 0;
    def.reports_contacts = below(5) == 0;
    check(NAME(world_add_body)(world, &def, NULL));

    begin("body");
    print_shape(def.shape);
    PRINT("position", def.position);
    PRINT("velocity", def.velocity);
    PRINT("rotation", def.rotation);
    const float material[] = {def.mass, def.restitution, def.friction};
    PRINT("material", material);
    printf(",\"kinematic\":%d,\"response\":\"%s\",\"sensor\":%d,\"reports\":%d",
           def.kind == CAROM_BODY_KINEMATIC, responses[def.response], def.is_sensor,
           def.reports_contacts);
    end();
}

static void step(NAME(world) * world)
{
    const NAME(impact) * impacts;
    const NAME(event) * events;
    size_t impact_count, event_count;
    check(NAME(world_step)(world, duration));
    check(NAME(world_get_impacts)(world, &impacts, &impact_count));
    check(NAME(world_get_events)(world, &events, &event_count));
    begin("step");
    PRINT("duration", duration);
    printf(",\"hash\":\"%" PRIu64 "\",\"impacts\":%zu,\"events\":%zu", NAME(world_hash)(world),
           impact_count, event_count);
    if (impact_count > 0)
        PRINT("lastPoint", impacts[impact_count - 1].point);
    end();
}

static void save(const NAME(world) * world, const NAME(level) * level)
{
    static unsigned char bytes[1 << 18];
    size_t size;
    check(NAME(world_save)(world, bytes, sizeof bytes, &size));
    begin("save");
    printf(",\"levelHash\":\"%" PRIu64 "\",\"bytes\":\"", NAME(level_hash)(level));
    for (size_t k = 0; k < size; k++)
        printf("%02x", bytes[k]);
    printf("\"");
    end();
}

static void cast(const NAME(level) * level, const NAME(hull) * hull)
{
    NAME(shape) shape = below(2) ? random_shape(hull) : NAME(ball)(0);
    NAME(pose) start = {.position = random_vec(-8, 8)};
    vec move = random_vec(-10, 10);
    NAME(hit) hit;
    check(NAME(level_cast_shape)(level, &shape, start, move, NULL, &hit));
    begin("cast");
    print_shape(shape);
    PRINT("start", start.position);
    PRINT("move", move);
    if (hit.found) {
        const vec vectors[] = {hit.point, hit.normal, hit.face_normal, hit.safe_position};
        printf(",\"surface\":%" PRIu32, hit.surface);
        PRINT("fraction", hit.fraction);
        PRINT("vectors", vectors);
    }
    end();
}

static void walk(NAME(mover) * mover, const NAME(world) * world)
{
    vec move = random_vec(-1, 1);
    check(NAME(mover_move_in_world)(mover, NULL, world, move, duration, NULL));
    begin("walk");
    print_shape(mover->shape);
    PRINT("move", move);
    PRINT("duration", duration);
    PRINT("position", mover->position);
    printf(",\"touches\":[%d,%d,%d]", mover->floor.found, mover->wall.found, mover->ceiling.found);
    end();
}

int main(void)
{
    NAME(level) *level = make_level();
    NAME(hull) *hull = make_hull();
    NAME(world) * world;
    check(NAME(world_create)(NULL, level, &world));
    vec gravity = random_vec(-20, 20);
    check(NAME(world_set_gravity)(world, gravity));
    begin("world");
    PRINT("gravity", gravity);
    end();

    for (int k = 0; k < BODIES; k++)
        add_body(world, hull);
    NAME(mover) mover = NAME(mover_make)(NAME(capsule)(random_vec(0, 0.5f), 0.5f), (vec){0});
    for (int k = 0; k < MOVES; k++)
        walk(&mover, world);
    for (int k = 0; k < STEPS; k++) {
        if (k == STEPS / 2)
            save(world, level);
        step(world);
    }
    for (int k = 0; k < CASTS; k++)
        cast(level, hull);

    NAME(world_destroy)(world);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(level);
    return 0;
}
