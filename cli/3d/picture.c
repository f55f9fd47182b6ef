// Sets the scene and the camera for a level with its bodies, or for a decal.
#include "each/picture.h"

#include "shading.h"

// In radii of the subject. A nearer eye gives more depth, and more distortion.
static const double eye_distance = 3.5;
static const double margin_share = 0.04;

/// Looks at the subject's centre from `wanted`, unless the user chose, with the light over the
/// viewer's left shoulder.
static camera aim(const picture_file *picture, dvec wanted, dvec up)
{
    dvec back = unit(picture->view.count ? widen(vec_from(picture->view.at)) : wanted);
    camera view = {.eye = scaled(back, eye_distance), .forward = scaled(back, -1)};
    view.up = square_to(back, up);
    view.right = cross(view.up, back);
    view.light = unit(along(along(scaled(back, 0.75), view.up, 0.55), view.right, -0.6));
    return view;
}

/// Grows `window`, which lies a unit ahead of the eye, to show a point.
static void show(extent *window, const camera *view, dvec point)
{
    dvec offset = between(view->eye, point);
    dvec seen = {{dot(offset, view->right), dot(offset, view->up), 0}};
    include_ball(window, scaled(seen, 1 / dot(offset, view->forward)), 0);
}

/// Neither side of the image is under a third of the other.
static void fit_image(camera *view, extent window, double size)
{
    double longer = fmax(longest_side(window), 0.01) * (1 + 2 * margin_share);
    dvec sides = size_of(window), middle = middle_of(window);
    view->pixel = longer / size;
    FOR_EACH_AXIS (k)
        sides.at[k] = fmax(sides.at[k] + longer - longest_side(window), longer / 3);
    view->width = (int)lround(sides.at[0] / view->pixel);
    view->height = (int)lround(sides.at[1] / view->pixel);
    view->left = middle.at[0] - sides.at[0] / 2;
    view->top = middle.at[1] + sides.at[1] / 2;
}

static scenery scenery_round(extent subject, const stage *place, double reach)
{
    double radius = length_of(size_of(subject)) / 2;
    return (scenery){middle_of(subject), radius > 0 ? radius : 1, unit(widen(place->file->up)),
                     .reach = reach};
}

/// Faces the level's longer side.
static dvec from_above_a_corner(extent bounds, dvec up)
{
    dvec front = square_to(up, (dvec){{0, -1, 1}}), side = cross(up, front);
    bool deep = fabs(dot(size_of(bounds), front)) > 1.2 * fabs(dot(size_of(bounds), side));
    return along(along(scaled(up, 1.05), front, deep ? 0.45 : 0.9), side, deep ? 0.9 : 0.45);
}

/// Shows the level, and as far as its own size again the bodies that have left it.
void draw_picture(const picture_file *picture, const open_space *space, const body_def *bodies,
                  size_t body_count)
{
    const stage *place = space->place;
    extent subject = place->bounds;
    for (size_t i = 0; i < body_count; i++)
        if (is_near(space->bounds, widen(bodies[i].position)))
            include_ball(&subject, widen(bodies[i].position), radius_of(&bodies[i]));
    scenery scene = scenery_round(subject, place, 2);
    camera view = aim(picture, from_above_a_corner(place->bounds, scene.up), scene.up);
    view.near = eye_distance - 1.01;
    view.occlusion = 0.12;

    extent window = {{{INFINITY, INFINITY, 0}}, {{-INFINITY, -INFINITY, 0}}};
    for (size_t i = 0; i < 3 * place->file->surface_count; i++)
        show(&window, &view, in_scenery(&scene, vec_from(corner_at(place->file, i / 3, i % 3))));
    for (size_t i = 0; i < body_count; i++)
        if (is_near(space->bounds, widen(bodies[i].position)))
            show(&window, &view, in_scenery(&scene, bodies[i].position));
    fit_image(&view, window, (double)picture->size);

    add_level(&scene, place, picture->whole ? NULL : space, view.eye, view.light);
    add_bodies(&scene, bodies, body_count, 0.6 * view.pixel * eye_distance);
    render(picture, &scene, &view);
    destroy_scenery(&scene);
}

/// Counts each way that the decal faces more evenly than by area, so that a narrow fold is seen.
static dvec decal_facing(const textured_triangle *triangles, size_t count)
{
    dvec mean = {{0}}, facing = {{0}};
    for (int pass = 0; pass < 2; pass++) {
        mean = unit(facing);
        for (size_t i = 0; i < count; i++) {
            const vec *at = triangles[i].corners;
            dvec corners[3] = {widen(at[0]), widen(at[1]), widen(at[2])};
            dvec normal = widen(triangles[i].normal);
            double weight = pass == 0 ? 1 : 2 * (1 - dot(normal, mean));
            facing = along(facing, normal, weight * length_of(front_of(corners)));
        }
    }
    return length_of(facing) > 0 ? unit(facing) : widen(triangles[0].normal);
}

/// How far from the eye rays must start, to be past whatever stands between it and the decal.
static double clear_line_of_sight(const scenery *scene, const camera *view, size_t count)
{
    double near = 0;
    for (size_t i = 0; i < count; i += 1 + count / 256) {
        const textured_triangle *triangle = &scene->decal[i];
        sighting from = {.normal = widen(triangle->normal)};
        for (size_t k = 0; k < 3; k++)
            from.point = along(from.point, in_scenery(scene, triangle->corners[k]), 1.0 / 3);
        dvec to_eye = between(from.point, view->eye);
        double free = free_distance(scene, &from, unit(to_eye), length_of(to_eye), ANY_TRIANGLE);
        if (dot(from.normal, to_eye) > 0)
            near = fmax(near, 1.02 * (length_of(to_eye) - free));
    }
    return fmin(near, eye_distance - 1);
}

void draw_decal_picture(const picture_file *picture, const stage *place,
                        const textured_triangle *triangles, size_t count)
{
    if (!picture->stream)
        return;
    extent subject = place->bounds;
    for (size_t i = 0; i < 3 * count; i++) {
        dvec corner = widen(triangles[i / 3].corners[i % 3]);
        subject = i == 0 ? (extent){corner, corner} : subject;
        include_ball(&subject, corner, 0);
    }
    scenery scene = scenery_round(subject, place, 7);
    dvec facing =
        count ? decal_facing(triangles, count) : from_above_a_corner(place->bounds, scene.up);
    dvec above = square_to(facing, scene.up);
    camera view =
        aim(picture, along(along(facing, above, 0.25), cross(above, facing), 0.35), above);
    view.up = square_to(view.forward, fabs(dot(facing, scene.up)) < 0.95 ? scene.up : above);
    view.right = cross(view.forward, view.up);
    add_level(&scene, place, NULL, view.eye, view.light);
    add_decal(&scene, triangles, count);
    view.near = clear_line_of_sight(&scene, &view, count);
    view.occlusion = 0.5;
    fit_image(&view, (extent){{{-0.42, -0.31, 0}}, {{0.42, 0.31, 0}}}, (double)picture->size);
    render(picture, &scene, &view);
    destroy_scenery(&scene);
}
