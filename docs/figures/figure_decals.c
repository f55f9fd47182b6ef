// Decals on several kinds of surface, drawn by casting rays at the scenery and at the decal.
#include "../../tests/support/scenery.h"
#include "canvas.h"

typedef carom3_vec vec;

/// Paints a decal's texture over a colour.
typedef vec texture(vec beneath, double u, double v);

typedef struct {
    vec at, up;
    float size;
    texture *paint;
    vec towards_eye;
    float view_width;
} shot;

typedef struct {
    carom3_level *scenery, *decal_surface;
    carom3_decal *decal;
} stage;

static scenery scene;

static vec add_scaled(vec a, vec b, double s)
{
    return (vec){(float)(a.x + b.x * s), (float)(a.y + b.y * s), (float)(a.z + b.z * s)};
}

static vec blend(vec a, vec b, double t) { return add_scaled(a, add_scaled(b, a, -1), t); }

static vec cross(vec a, vec b)
{
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vec unit(vec a) { return add_scaled((vec){0}, a, 1 / sqrt(dot(a, a))); }
static double clamp(double x) { return fmin(fmax(x, 0), 1); }

static vec chequers(vec beneath, double u, double v)
{
    (void)beneath;
    vec dark = v > 0.875 ? (vec){0.86f, 0.15f, 0.26f} : (vec){0.15f, 0.39f, 0.92f};
    return ((int)(8 * u) + (int)(8 * v)) % 2 ? dark : (vec){1, 1, 1};
}

static vec scorch(vec beneath, double u, double v)
{
    double angle = atan2(v - 0.5, u - 0.5), distance = 2 * hypot(u - 0.5, v - 0.5);
    double streaks = sin(9 * angle) + sin(17 * angle + 1) + sin(31 * angle + 2) + sin(53 * angle);
    double soot = clamp(1.9 * (1 - distance / (0.84 + 0.04 * streaks)));
    double embers = clamp(1 - distance / (0.24 + 0.015 * streaks));
    vec sooty = blend(beneath, (vec){0.07f, 0.06f, 0.06f}, soot * (2 - soot));
    return blend(sooty, (vec){1, (float)(0.2 + 0.6 * embers), 0.1f}, embers);
}

static stage build_stage(const shot *s)
{
    stage built;
    carom3_decal_def def = carom3_decal_def_default();
    def.offset = s->size / 1000;
    must(level_of(&scene, NULL, &built.scenery));
    must(carom3_decal_create(&def, built.scenery, s->at, s->up, s->size, s->size, &built.decal));
    const carom3_decal_mesh *mesh = carom3_decal_get_mesh(built.decal);
    scene.count = mesh->triangle_count;
    for (size_t k = 0; k < 3 * mesh->triangle_count; k++)
        scene.corners[k / 3][k % 3] = mesh->vertices[mesh->indices[k]].position;
    must(level_of(&scene, NULL, &built.decal_surface));
    scene.count = 0;
    return built;
}

static vec colour_along(const stage *place, const shot *s, vec start, vec move)
{
    carom3_hit ground, mark;
    must(carom3_level_cast_ray(place->scenery, start, move, NULL, &ground));
    must(carom3_level_cast_ray(place->decal_surface, start, move, NULL, &mark));
    if (!ground.found)
        return (vec){0.953f, 0.961f, 0.973f};
    vec seen = {0.88f, 0.86f, 0.82f};
    if (mark.found && mark.fraction <= ground.fraction) {
        const carom3_decal_mesh *mesh = carom3_decal_get_mesh(place->decal);
        const float weights[] = {mark.weights.x, mark.weights.y, mark.weights.z};
        double u = 0, v = 0;
        for (size_t k = 0; k < 3; k++) {
            u += weights[k] * mesh->vertices[mesh->indices[3 * (size_t)mark.surface + k]].u;
            v += weights[k] * mesh->vertices[mesh->indices[3 * (size_t)mark.surface + k]].v;
        }
        seen = s->paint(seen, u, v);
    }
    return blend((vec){0}, seen, 0.62 + 0.38 * dot(ground.face_normal, unit((vec){0.1f, 1, 0.7f})));
}

/// Fills the panel with the scenery in hand, which it uses up.
static void draw_shot(canvas *c, shot s)
{
    stage place = build_stage(&s);
    int width = (int)(4 * c->panel_width), height = (int)(4 * c->panel_height);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    uint32_t *pixels = (uint32_t *)(void *)cairo_image_surface_get_data(image);
    if (pixels == NULL)
        give_up("no memory for a picture");
    vec back = unit(s.towards_eye), right = unit(cross((vec){0, 1, 0}, back));
    vec top = cross(back, right), eye = add_scaled(s.at, back, 3 * s.view_width);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            vec aim = add_scaled(s.at, right, (x - width / 2.0) / width * s.view_width);
            aim = add_scaled(aim, top, (height / 2.0 - y) / width * s.view_width);
            vec seen =
                colour_along(&place, &s, eye, add_scaled((vec){0}, add_scaled(aim, eye, -1), 3));
            *pixels++ = (uint32_t)(255 * seen.x) << 16 | (uint32_t)(255 * seen.y) << 8 |
                        (uint32_t)(255 * seen.z);
        }
    cairo_surface_mark_dirty(image);
    draw_image(c, image);
    cairo_surface_destroy(image);
    carom3_decal_destroy(place.decal);
    carom3_level_destroy(place.decal_surface);
    carom3_level_destroy(place.scenery);
}

static void draw_scorch_mark(void)
{
    canvas c = canvas_open(2, (carom2_bounds){{0, 0}, {4, 3}});
    for (int k = 0; k < 2; k++) {
        canvas_begin_panel(&c, k == 0 ? "A scorch mark" : "The same decal, chequered",
                           k == 0 ? "It wraps round the corner of a wall."
                                  : "Every square keeps its size.");
        add_corner(&scene, -6, 1);
        for (size_t i = 0; i < 3 * scene.count; i++)
            scene.corners[i / 3][i % 3].y += 4;
        add_sheet(&scene, (vec){-20, 0, -20}, (vec){0, 0, 40}, (vec){40, 0, 0}, 1);
        draw_shot(&c, (shot){{-0.1f, 1.05f, 0.01f},
                             {0, 1, 0},
                             2,
                             k == 0 ? scorch : chequers,
                             {0.85f, 0.6f, 1},
                             3.2f});
    }
    canvas_save(&c, "decal-scorch.png");
}

static void draw_surfaces(void)
{
    canvas c = canvas_open(4, (carom2_bounds){{0, 0}, {1, 1}});
    canvas_begin_panel(&c, "Stairs", "Unstretched, over T-junctions.");
    add_stairs(&scene, 16, 0.2f, 4);
    draw_shot(&c, (shot){{0, 1.61f, -1.5f}, {0.4f, 0, -1}, 1, chequers, {0.6f, 0.8f, 1}, 1.4f});
    canvas_begin_panel(&c, "A sphere", "Eased, without cracks.");
    add_rock(&scene, 24, 0);
    draw_shot(&c,
              (shot){{0.3f, 0.4f, 0.87f}, {0, 1, 0}, 1.5f, chequers, {0.3f, 0.36f, 0.9f}, 2.1f});
    canvas_begin_panel(&c, "A rock", "The same.");
    add_rock(&scene, 10, 0.08);
    draw_shot(&c, (shot){{0.35f, 0.45f, 1}, {0, 1, 0}, 1.5f, chequers, {0.3f, 0.36f, 0.9f}, 2.2f});
    canvas_begin_panel(&c, "Three walls", "Mitred along a crease.");
    add_corner(&scene, 3, 7);
    draw_shot(&c, (shot){{0.12f, 0.01f, 0.2f}, {-0.3f, 0, -1}, 1, chequers, {1, 1, 1}, 1.4f});
    canvas_save(&c, "decal-surfaces.png");
}

int main(void)
{
    draw_scorch_mark();
    draw_surfaces();
    return 0;
}
