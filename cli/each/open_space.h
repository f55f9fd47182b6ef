// Where in a level a body belongs. Files do not say, and their surfaces often do not close up.
// Each dimension has its own rules.
#pragma once

#include "open_rules.h"
#include "random.h"
#include "stage.h"

typedef struct {
    const stage *place;
    extent bounds; // Holds all of the open space, and is never flat.
    open_rules rules;
} open_space;

#define survey_open_space OWN(survey_open_space)
open_space *survey_open_space(const stage *place);

#define destroy_open_space OWN(destroy_open_space)
void destroy_open_space(open_space *space);

#define is_open OWN(is_open)
bool is_open(const open_space *space, vec point);

static inline vec random_point(random_stream *stream, extent box)
{
    dvec point = box.min;
    FOR_EACH_AXIS (k)
        point.at[k] += size_of(box).at[k] * random_fraction(stream);
    return narrow(point);
}

/// Estimates how much of the bounds is open, in the same way for every seed.
static inline double find_open_share(const open_space *space)
{
    enum { SAMPLES = 20000 };
    random_stream stream = {0};
    size_t open = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        open += is_open(space, random_point(&stream, space->bounds));
    return (double)open / SAMPLES;
}

/// Gives each flat side of `box` the length of its longest, or any length if it has none.
static inline extent with_volume(extent box)
{
    double half = longest_side(box) > 0 ? longest_side(box) / 2 : 50;
    FOR_EACH_AXIS (k) {
        if (box.min.at[k] == box.max.at[k]) {
            box.min.at[k] = fmax(box.min.at[k] - half, -CAROM_MAX_MAGNITUDE);
            box.max.at[k] = fmin(box.max.at[k] + half, CAROM_MAX_MAGNITUDE);
        }
    }
    return box;
}

/// Judged by volume, so that a surface that overshoots a room's corner does not make it a rock.
static inline bool spans(extent part, extent whole)
{
    return volume_of(part) > volume_of(whole) * 2 / 3;
}
