#include "mover/figure.h"

// A thicker skin hides higher lips; a thinner one is truer to the shape at its corners.
static const double skin_in_girths = 0x1p-12, least_skin_in_grains = 8;

// Even a box's hard body is rounded, so that its core never quite touches anything.
static const double least_radius_in_grains = 2;

// Double resolves this part of a float's step in the surroundings, with plenty to spare.
static const double surroundings_share = 0x1p-18;

void figure_init(figure *f, const NAME(shape) * shape, NAME(rotation) rotation, double surroundings)
{
    f->shape = *shape;
    f->rotation = rotation;
    f->whole = core_of_shape(shape, rotation);
    turn own = turn_of(rotation);
    FOR_EACH_AXIS (k)
        f->arms[k] =
            dvec_scale(own.axes[k], shape->kind == CAROM_SHAPE_BOX ? AXES(shape->half)[k] : 0);
    if (shape->kind == CAROM_SHAPE_CAPSULE)
        f->arms[0] = turn_apply(&own, widen(shape->half));
    f->half = core_bounds(&f->whole).max;
    f->least_magnitude = (double)vec_magnitude(f->half) + shape->radius +
                         surroundings_share * surroundings + FLT_MIN / FLT_EPSILON;
    f->grain = 0;
}

static double thickness_of(const NAME(shape) * shape)
{
    if (shape->kind != CAROM_SHAPE_BOX)
        return 0;
    float least = INFINITY;
    FOR_EACH_AXIS (k)
        least = min_float(least, AXES(shape->half)[k]);
    return least;
}

void figure_fit(figure *f, dvec position)
{
    enum { EXPONENT_BITS = 0x7F800000 };
    float magnitude = to_float(vec_magnitude(narrow(position)) + f->least_magnitude);
    double grain = FLT_EPSILON * (double)float_from_bits(float_bits(magnitude) & EXPONENT_BITS);
    if (grain == f->grain && f->inset == f->skin)
        return;
    double thickness = thickness_of(&f->shape);
    f->grain = grain;
    f->skin =
        max_double(skin_in_girths * (thickness + f->shape.radius), least_skin_in_grains * grain);
    f->radius = max_double(f->shape.radius, f->skin + least_radius_in_grains * grain - thickness);
    f->girth = thickness + f->radius;
    figure_shrink(f, f->skin);
}

void figure_shrink(figure *f, double inset)
{
    f->inset = inset;
    f->hard_radius = max_double(f->radius - inset, least_radius_in_grains * f->grain);
    double rest = inset - (f->radius - f->hard_radius);
    f->is_point = false;
    if (f->radius - inset >= f->hard_radius) {
        f->hard = f->whole;
        return;
    }
    NAME(shape) inner = f->shape;
    if (inner.kind == CAROM_SHAPE_BOX) {
        FOR_EACH_AXIS (k)
            AXES(inner.half)[k] = round_down(positive_part(AXES(inner.half)[k] - rest));
    } else {
        double length = inner.kind == CAROM_SHAPE_CAPSULE ? dvec_length(widen(inner.half)) : 0;
        double share = length > rest ? 1 - rest / length : 0;
        inner.half = share > 0 ? narrow(dvec_scale(widen(inner.half), share)) : vec_splat(0);
    }
    f->hard = core_of_shape(&inner, f->rotation);
    f->is_point = vec_magnitude(inner.half) == 0;
}
