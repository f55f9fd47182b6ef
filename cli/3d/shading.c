// Each pixel has four samples. Each sample casts a ray from the eye, one to the light, and one to
// the sky in a direction that its neighbours do not take, so that they can share their answers
// (Keller and Heidrich, "Interleaved Sampling", 2001).
#include "shading.h"

#include "failure.h"
#include "progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FLOOR = 0x9DB4DE,
    WALL = 0xE6E2DC,
    BACK = 0x667092,
    LIGHT_SQUARE = 0xFFE9B8,
    DARK_SQUARE = 0xF2543D
};
enum { SUNLIGHT = 0xFFEFD6, SKYLIGHT = 0xA6B4D6 };
enum { CHEQUERS = 8, MAX_THREADS = 32 };

// The sky is sampled in SPREAD² directions. More are smoother, and blur over more pixels.
enum { SPREAD = 6, APRON = SPREAD / 2 };
// In pixels and in samples. Larger tiles waste less on their aprons, and more of the cache.
enum { TILE = 96, SIDE = 2 * TILE + 2 * APRON };

/// Colours are vectors of light, which is about the square of what a file holds.
typedef struct {
    sighting seen;
    double sun, sky; // How much of each reaches it.
} sample;

static dvec light_of(uint32_t colour)
{
    dvec light;
    FOR_EACH_AXIS (k) {
        double channel = (colour >> (16 - 8 * k) & 0xFF) / 255.0;
        light.at[k] = channel * channel;
    }
    return light;
}

static uint32_t colour_of(dvec light)
{
    uint32_t colour = 0;
    FOR_EACH_AXIS (k)
        colour = colour << 8 | (uint32_t)(255 * sqrt(fmin(light.at[k], 1)) + 0.5);
    return colour;
}

static dvec blend(dvec from, dvec to, double share)
{
    return along(from, between(from, to), share);
}

/// A spiral by the golden angle, which is denser towards the normal as a matt surface's light is.
static dvec sky_direction(dvec normal, int number)
{
    double radius = sqrt((number + 0.5) / (SPREAD * SPREAD)), angle = 2.39996323 * number;
    dvec east = square_to(normal, (dvec){{0.8, 0.36, 0.48}}), north = cross(normal, east);
    dvec way = scaled(normal, sqrt(1 - radius * radius));
    return along(along(way, east, radius * cos(angle)), north, radius * sin(angle));
}

/// `x` and `y` count samples, and start at -APRON.
static sample take_sample(const scenery *scene, const camera *view, int x, int y)
{
    dvec way = along(view->forward, view->right, view->left + (x + 0.5) / 2 * view->pixel);
    way = unit(along(way, view->up, view->top - (y + 0.5) / 2 * view->pixel));
    double far = length_of(view->eye) + scene->reach - view->near;
    sample taken = {.seen = sight(scene, along(view->eye, way, view->near), way, far)};
    if (taken.seen.kind == SEEN_NOTHING)
        return taken;
    double facing = dot(taken.seen.normal, view->light), to_light = 2;
    if (facing > 0 &&
        free_distance(scene, &taken.seen, view->light, to_light, FACING_LIGHT) == to_light)
        taken.sun = facing;
    int number = (y + APRON) % SPREAD * SPREAD + (x + APRON) % SPREAD;
    dvec to_sky = sky_direction(taken.seen.normal, number);
    taken.sky =
        free_distance(scene, &taken.seen, to_sky, view->occlusion, FACING_EYE) / view->occlusion;
    return taken;
}

static bool lie_together(const camera *view, const sighting *a, const sighting *b)
{
    if (a->kind != b->kind || a->index == b->index)
        return a->kind == b->kind;
    return a->kind == SEEN_SURFACE && dot(a->normal, b->normal) > 0.9 &&
           fabs(dot(between(a->point, b->point), a->normal)) < 4 * view->pixel;
}

static double share_sky(const camera *view, const sample *at)
{
    double sum = 0, count = 0;
    for (int y = -APRON; y < APRON; y++) {
        for (int x = -APRON; x < APRON; x++) {
            const sample *other = at + y * SIDE + x;
            if (lie_together(view, &at->seen, &other->seen)) {
                sum += other->sky;
                count++;
            }
        }
    }
    return sum / count;
}

/// Outlines and creases are drawn firmly, and the seams between triangles in line faintly.
static double edge_shade(const camera *view, const sighting *at, const sighting *next)
{
    if (at->kind != SEEN_SURFACE || next->kind != SEEN_SURFACE || at->index == next->index)
        return 1;
    return lie_together(view, at, next) ? 0.8 : 0.4;
}

static dvec paint_of(const scenery *scene, const sighting *seen)
{
    if (seen->kind == SEEN_BALL)
        return light_of(scene->balls[seen->index].colour);
    if (seen->on_decal) {
        long squares = lround(floor(CHEQUERS * (double)seen->texture.x) +
                              floor(CHEQUERS * (double)seen->texture.y));
        return light_of(squares % 2 ? LIGHT_SQUARE : DARK_SQUARE);
    }
    if (seen->from_behind)
        return light_of(BACK);
    double level = fmax(dot(seen->normal, scene->up), 0);
    return blend(light_of(WALL), light_of(FLOOR), level * level);
}

static dvec shade(const scenery *scene, const camera *view, const sample *at)
{
    const sighting *seen = &at->seen;
    if (seen->kind == SEEN_NOTHING)
        return light_of(BACKDROP);
    double sky = share_sky(view, at), overhead = 0.75 + 0.25 * dot(seen->normal, scene->up);
    dvec light = along(scaled(light_of(SUNLIGHT), 0.75 * at->sun * sky), light_of(SKYLIGHT),
                       0.85 * sky * sky * overhead);
    dvec paint = paint_of(scene, seen);
    double edge = fmin(edge_shade(view, seen, &at[1].seen), edge_shade(view, seen, &at[SIDE].seen));
    double gleam = 0;
    if (seen->kind == SEEN_BALL && at->sun > 0)
        gleam =
            0.5 * pow(fmax(dot(seen->normal, unit(between(view->forward, view->light))), 0), 40);
    FOR_EACH_AXIS (k)
        light.at[k] = light.at[k] * paint.at[k] * edge + gleam;
    // What surrounds a close-up fades into the backdrop before it is cut off.
    double faded = fmin(fmax(2 * length_of(seen->point) / scene->reach - 1, 0), 1);
    return blend(light_of(BACKDROP), light, (1 - faded) * (1 - faded));
}

static void render_tile(const scenery *scene, const camera *view, int left, int top,
                        sample *samples, uint32_t *pixels)
{
    int width = view->width - left < TILE ? view->width - left : TILE;
    int height = view->height - top < TILE ? view->height - top : TILE;
    for (int y = 0; y < 2 * (height + APRON); y++)
        for (int x = 0; x < 2 * (width + APRON); x++)
            samples[y * SIDE + x] =
                take_sample(scene, view, 2 * left + x - APRON, 2 * top + y - APRON);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const sample *first = samples + (2 * y + APRON) * SIDE + 2 * x + APRON;
            dvec sum = {{0}};
            for (int i = 0; i < 4; i++)
                sum = along(sum, shade(scene, view, first + i / 2 * SIDE + i % 2), 0.25);
            pixels[(top + y) * view->width + left + x] = colour_of(sum);
        }
    }
}

typedef struct {
    const scenery *scene;
    const camera *view;
    uint32_t *pixels;
    int columns, tile_count;
    atomic_int next_tile;
} rendering;

static void take_tiles(rendering *work, progress_bar *bar)
{
    sample *samples = allocate(SIDE * SIDE, sizeof *samples);
    for (int tile; (tile = work->next_tile++) < work->tile_count;) {
        render_tile(work->scene, work->view, tile % work->columns * TILE,
                    tile / work->columns * TILE, samples, work->pixels);
        if (bar)
            show_progress(bar, (uint64_t)tile + 1);
    }
    free(samples);
}

static void *help_render(void *work)
{
    take_tiles(work, NULL);
    return NULL;
}

/// Uses every processor. No pixel depends on which.
static uint32_t *render_pixels(const scenery *scene, const camera *view)
{
    rendering work = {scene, view, .columns = (view->width + TILE - 1) / TILE};
    work.tile_count = work.columns * ((view->height + TILE - 1) / TILE);
    work.pixels = allocate((size_t)view->width * (size_t)view->height, sizeof *work.pixels);
    pthread_t helpers[MAX_THREADS];
    long count = 0, processors = sysconf(_SC_NPROCESSORS_ONLN);
    while (count + 1 < processors && count < MAX_THREADS &&
           pthread_create(&helpers[count], NULL, help_render, &work) == 0)
        count++;
    progress_bar bar = start_progress((uint64_t)work.tile_count);
    take_tiles(&work, &bar);
    while (count-- > 0)
        pthread_join(helpers[count], NULL);
    erase_progress(&bar);
    return work.pixels;
}

void render(const picture_file *picture, const scenery *scene, const camera *view)
{
    uint32_t *pixels = render_pixels(scene, view);
    cairo_t *page = start_page(picture, view->width, view->height);
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, view->width, view->height, 4 * view->width);
    cairo_set_source_surface(page, image, 0, 0);
    cairo_paint(page);
    finish_page(picture, page);
    cairo_surface_destroy(image);
    free(pixels);
}
