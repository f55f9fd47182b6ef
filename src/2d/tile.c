// Checks a tile, and finds which of its edges give walls and which lie along its cell's sides.
#include "tile.h"

#include "surface.h"

// Corners that were meant to be in line are off it by a few roundings of a cell's size.
static const double dent_allowed = 4 * FLT_EPSILON;

static carom_status check_tile(const carom2_tile *tile)
{
    if (tile->corner_count > CAROM_MAX_TILE_CORNERS)
        return CAROM_ERROR_TOO_MANY;
    for (uint32_t k = 0; k < tile->corner_count; k++) {
        vec corner = tile->corners[k];
        TRY(check_vec(corner));
        if (!bounds_contain((bounds){{0, 0}, {1, 1}}, (bounds){corner, corner}))
            return CAROM_ERROR_BAD_TILE;
    }
    return check_vec(tile->one_way);
}

/// Whether `b` adds nothing to the way from `a` to `c`.
static bool is_on_the_way(vec a, vec b, vec c)
{
    return surface_side(&(surface){.corners = {a, c}}, b) == 0 &&
           dvec_dot(dvec_between(a, b), dvec_between(b, c)) >= 0;
}

/// Afterwards no side of the cell has more than one edge along it.
static uint32_t drop_idle_corners(vec *corners, uint32_t count)
{
    for (uint32_t k = 0; k < count && count >= 3;) {
        if (is_on_the_way(corners[(k + count - 1) % count], corners[k], corners[(k + 1) % count])) {
            memmove(corners + k, corners + k + 1, (--count - k) * sizeof *corners);
            k = 0;
        } else {
            k++;
        }
    }
    return count;
}

static double twice_the_area(const vec *corners, uint32_t count)
{
    double sum = 0;
    for (uint32_t k = 2; k < count; k++)
        sum += dvec_cross(dvec_between(corners[0], corners[k - 1]),
                          dvec_between(corners[0], corners[k]));
    return sum;
}

/// No corner may be in front of an edge, nor come twice, as it would on a second lap.
static bool is_convex(const tile_form *form)
{
    for (uint32_t edge = 0; edge < form->edge_count; edge++) {
        dvec along = dvec_between(form->corners[edge], form->corners[edge + 1]);
        for (uint32_t k = 0; k < form->edge_count; k++) {
            dvec way = dvec_between(form->corners[edge], form->corners[k]);
            if (dvec_cross(along, way) > dent_allowed * dvec_length(along) ||
                (k != edge && dvec_taxicab(way) == 0))
                return false;
        }
    }
    return true;
}

static carom_status trace_outline(tile_form *form, carom2_tile *tile)
{
    uint32_t count = form->edge_count = drop_idle_corners(tile->corners, tile->corner_count);
    if (count < 3)
        return CAROM_ERROR_DEGENERATE;
    bool clockwise = twice_the_area(tile->corners, count) < 0;
    for (uint32_t k = 0; k <= count; k++)
        form->corners[k] = tile->corners[(clockwise ? k : count - k) % count];
    return is_convex(form) ? CAROM_OK : CAROM_ERROR_NOT_CONVEX;
}

static int side_under(const vec ends[2])
{
    for (int side = 0; side < SIDES; side++) {
        float border = (float)(side % 2);
        if (AXES(ends[0])[side / 2] == border && AXES(ends[1])[side / 2] == border)
            return side;
    }
    return NO_SIDE;
}

static void assign_slot(tile_form *form, uint32_t slot, uint32_t edge, int side)
{
    form->slots |= 1u << slot;
    form->slots_on_sides |= (uint32_t)(side != NO_SIDE) << slot;
    form->slot_edges[slot] = (uint8_t)edge;
    form->slot_sides[slot] = (uint8_t)side;
}

/// Fails if a second edge lies along one side, which a dent too small to notice can bring about.
static carom_status assign_edge(tile_form *form, uint32_t edge)
{
    const vec *ends = &form->corners[edge];
    int side = side_under(ends);
    assign_slot(form, edge, edge, side);
    if (side == NO_SIDE)
        return CAROM_OK;
    uint32_t upper = FIRST_SIDE_SLOT + (uint32_t)side;
    if (form->slots >> upper & 1)
        return CAROM_ERROR_NOT_CONVEX;
    assign_slot(form, upper, edge, side);
    float first = AXES(ends[0])[1 - side / 2], second = AXES(ends[1])[1 - side / 2];
    if (form->flags == 0)
        form->covers[side] = (side_part){min_float(first, second), max_float(first, second)};
    return CAROM_OK;
}

carom_status tile_prepare(tile_form *form, const void *given)
{
    carom2_tile tile = carom2_tile_empty();
    TRY(read_def(&tile, sizeof tile, given));
    TRY(check_tile(&tile));
    *form = (tile_form){.flags = vec_magnitude(tile.one_way) > 0 ? CAROM_SURFACE_ONE_WAY : 0,
                        .category = tile.category,
                        .tag = tile.tag,
                        .covers = {no_cover, no_cover, no_cover, no_cover}};
    if (tile.corner_count > 0)
        TRY(trace_outline(form, &tile));
    for (uint32_t edge = 0; edge < form->edge_count; edge++) {
        dvec along = dvec_between(form->corners[edge], form->corners[edge + 1]);
        if (form->flags == 0 || dvec_cross(along, widen(tile.one_way)) > 0)
            TRY(assign_edge(form, edge));
    }
    return CAROM_OK;
}
