// What a C program gets from the library. It shares no code with the package, and is loaded through
// ctypes. Compiled once with DIM as 2, and once as 3.
#include <carom/carom2.h>
#include <carom/carom3.h>
#include <time.h>

#define PASTE(dimensions, name) carom##dimensions##_##name
#define NAME_IN(dimensions, name) PASTE(dimensions, name)
#define NAME(name) NAME_IN(DIM, name)

typedef NAME(vec) vec;

enum { STEPS = 40 };
static const float step_seconds = 0.05f;

/// Each function here returns a negative number if the library refuses.
CAROM_API double time_pairs(const NAME(bounds) * boxes, size_t count, size_t *pair_count);
CAROM_API double time_ball_pairs(const float *centres, size_t count, float radius, float *boxes,
                                 carom_pair *kept, size_t *kept_count);
CAROM_API int play(const vec *corners, size_t surfaces, const vec *starts, const vec *moves,
                   size_t count, float *out, uint64_t *hash, void *snapshot, size_t *size);

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool find_pairs(const void *boxes, size_t count, const carom_pair **pairs,
                       size_t *pair_count)
{
    static NAME(broad) * broad;
    return (broad != NULL || NAME(broad_create)(NULL, &broad) == CAROM_OK) &&
           NAME(broad_find_pairs)(broad, boxes, count, pairs, pair_count) == CAROM_OK;
}

double time_pairs(const NAME(bounds) * boxes, size_t count, size_t *pair_count)
{
    const carom_pair *pairs;
    double start = now();
    return find_pairs(boxes, count, &pairs, pair_count) ? now() - start : -1;
}

/// C has no call for balls, so a program boxes them and sifts the pairs. `kept` has room for those
/// of all the boxes.
double time_ball_pairs(const float *centres, size_t count, float radius, float *boxes,
                       carom_pair *kept, size_t *kept_count)
{
    double start = now();
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < DIM; k++) {
            boxes[2 * i * DIM + k] = centres[i * DIM + k] - radius;
            boxes[(2 * i + 1) * DIM + k] = centres[i * DIM + k] + radius;
        }
    const carom_pair *pairs;
    size_t pair_count, length = 0;
    if (!find_pairs(boxes, count, &pairs, &pair_count))
        return -1;
    for (size_t i = 0; i < pair_count; i++) {
        const float *a = centres + (size_t)pairs[i].a * DIM,
                    *b = centres + (size_t)pairs[i].b * DIM;
        double square = 0;
        for (size_t k = 0; k < DIM; k++)
            square += ((double)a[k] - b[k]) * ((double)a[k] - b[k]);
        kept[length] = pairs[i];
        length += square <= 4.0 * radius * radius;
    }
    *kept_count = length;
    return now() - start;
}

static float *put(float *out, float number, vec one, vec other)
{
    out[0] = number;
    memcpy(out + 1, &one, sizeof one);
    memcpy(out + 1 + DIM, &other, sizeof other);
    return out + 1 + DIM + DIM;
}

static bool add_body(NAME(world) * world, const NAME(hull) * hull, size_t k, vec start, vec move)
{
    const NAME(shape) shapes[] = {NAME(ball)(0.25f), NAME(box)((vec){.x = 0.25f, .y = 0.125f}),
                                  NAME(capsule)((vec){.y = 0.25f}, 0.125f), NAME(hull_shape)(hull)};
    NAME(body_def) def = NAME(body_def_default)();
    def.shape = shapes[k % 4];
    def.position = start;
    def.velocity = move;
    def.mass = (float)(1 + k % 3);
    def.restitution = 0.75f;
    def.friction = 0.125f;
    def.user_data = UINT64_MAX - k;
    return NAME(world_add_body)(world, &def, NULL) != CAROM_OK;
}

/// Writes a row of a number and two vectors for each cast, move, impact and body, in that order.
/// There are at most 1,024 surfaces and paths. `*size` is the room for the snapshot, and then its
/// length.
int play(const vec *corners, size_t surfaces, const vec *starts, const vec *moves, size_t count,
         float *out, uint64_t *hash, void *snapshot, size_t *size)
{
    uint32_t indices[1024 * DIM];
    for (uint32_t k = 0; k < surfaces * DIM; k++)
        indices[k] = k;
    const vec points[] = {{.x = 0.25f}, {.x = -0.25f}, {.y = 0.25f}};
    carom_world_def settings = carom_world_def_default();
    settings.substeps = 2;
    NAME(level) *level = NULL;
    NAME(world) *world = NULL;
    NAME(hull) *hull = NULL;
    bool failed = NAME(level_create)(NULL, corners, surfaces * DIM, indices, surfaces, &level) ||
                  NAME(hull_create)(NULL, points, 3, &hull) ||
                  NAME(world_create)(&settings, level, &world) ||
                  NAME(world_set_gravity)(world, (vec){.y = -3});

    float *end = out;
    for (size_t k = 0; k < count && !failed; k++) {
        NAME(hit) hit = {0};
        NAME(mover) mover = NAME(mover_make)(NAME(ball)(0.25f), starts[k]);
        failed = NAME(level_cast_ball)(level, starts[k], moves[k], 0.25f, NULL, &hit) ||
                 NAME(mover_move_in_level)(&mover, NULL, level, moves[k], NULL) ||
                 add_body(world, hull, k, starts[k], moves[k]);
        end = put(end, hit.fraction, hit.safe_position, hit.normal);
        end = put(end, mover.wall.fraction, mover.position, mover.wall.normal);
    }
    const NAME(impact) * impacts;
    carom_body ids[1024];
    size_t impact_count = 0, body_count = 0;
    for (int step = 0; step < STEPS && !failed; step++)
        failed = NAME(world_step)(world, step_seconds);
    failed = failed || NAME(world_get_impacts)(world, &impacts, &impact_count) ||
             NAME(world_list_bodies)(world, ids, 1024, &body_count);
    for (size_t k = 0; k < impact_count && !failed; k++)
        end = put(end, impacts[k].impulse, impacts[k].point, impacts[k].normal);
    for (size_t k = 0; k < body_count && !failed; k++) {
        NAME(body_def) def = NAME(body_def_default)();
        failed = NAME(world_get_body)(world, ids[k], &def);
        end = put(end, def.mass, def.position, def.velocity);
    }
    failed = failed || NAME(world_save)(world, snapshot, *size, size);
    *hash = NAME(world_hash)(world);
    NAME(world_destroy)(world);
    NAME(hull_destroy)(hull);
    NAME(level_destroy)(level);
    return failed ? -1 : (int)(end - out) / (1 + DIM + DIM);
}
