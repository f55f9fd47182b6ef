// Objects, and the templates that they take their defaults from.
#include "parts.h"

static bool take_point(const char **text, point *p)
{
    if (!take_number(text, &p->x) || **text != ',')
        return false;
    ++*text;
    return take_number(text, &p->y);
}

static void read_points(job *j, const node *n, object *o)
{
    const char *text = text_of(n, "points", "");
    size_t commas = 0;
    for (const char *c = text; *c; c++)
        commas += *c == ',';
    point *points = keep(j, commas + 1, sizeof *points);
    o->points = points;
    o->point_count = 0;
    for (text += strspn(text, " "); *text && points; o->point_count++) {
        const char *start = text;
        if (!take_point(&text, &points[o->point_count])) {
            fault(j, n->where, "the %s's points must be x,y x,y ..., within ±%.0f, not \"%.40s\"",
                  n->name, MAX_PIXELS, start);
            return;
        }
    }
}

static void read_shape(job *j, const node *n, object *o)
{
    static const char *const shapes[] = {[SHAPE_RECTANGLE] = "rectangle",
                                         [SHAPE_ELLIPSE] = "ellipse",
                                         [SHAPE_CAPSULE] = "capsule",
                                         [SHAPE_POLYGON] = "polygon",
                                         [SHAPE_POLYLINE] = "polyline",
                                         [SHAPE_POINT] = "point",
                                         [SHAPE_TEXT] = "text"};
    for (const node *part = n->first_child; part; part = part->next) {
        if (same(part->name, "properties") || same(part->name, "image"))
            continue;
        int kind = SHAPE_TEXT;
        while (kind >= 0 && !same(part->name, shapes[kind]))
            kind--;
        if (kind < 0) {
            fault(j, part->where, "an object's shape \"%.40s\" is not supported", part->name);
            return;
        }
        o->shape = (shape_kind)kind;
        if (kind == SHAPE_POLYGON || kind == SHAPE_POLYLINE)
            read_points(j, part, o);
    }
}

static void read_tile_of_object(job *j, const node *n, const gid_table *tilesets, object *o)
{
    uint32_t gid = (uint32_t)integer_of(j, n, "gid", 0, UINT32_MAX, 0);
    if (gid != 0) {
        o->tile = find_tile(j, tilesets, gid, n->where);
        o->flips = gid & FLIP_BITS;
    }
    if (o->tile) {
        o->size.x = o->size.x != 0 ? o->size.x : o->tile->size.x;
        o->size.y = o->size.y != 0 ? o->size.y : o->tile->size.y;
        if (o->size.x == 0 || o->size.y == 0)
            fault(j, n->where, "neither the object nor its tile has a width and a height");
    }
}

static part_reader read_template;

static object read_object(library *lib, const node *n, const gid_table *tilesets)
{
    job *j = lib->job;
    const char *path = text_of(n, "template", NULL), *name = text_of(n, "name", "");
    const object *model = path ? fetch_part(lib, n, path, "template", read_template) : NULL;
    object o = model ? *model : (object){.name = ""};
    o.where = n->where;
    o.name = *name ? name : o.name;
    o.position = point_of(j, n, "x", "y");
    o.rotation = number_of(j, n, "rotation", o.rotation);
    o.one_way = first_said(one_way_of(j, n), o.one_way);
    // As in Tiled, only a size with some area replaces the template's.
    point size = point_of(j, n, "width", "height");
    if (!model || (size.x > 0 && size.y > 0))
        o.size = size;
    read_shape(j, n, &o);
    read_tile_of_object(j, n, tilesets, &o);
    return o;
}

static const void *read_template(library *lib, const node *root)
{
    gid_table tilesets = read_tilesets(lib, root);
    object_list objects = read_objects(lib, root, &tilesets);
    if (objects.count != 1)
        fault(lib->job, root->where, "a template must hold one object, not %zu", objects.count);
    return objects.items;
}

object_list read_objects(library *lib, const node *group, const gid_table *tilesets)
{
    object *objects = keep(lib->job, count_children(group, "object"), sizeof *objects);
    size_t count = 0;
    for (const node *n = child(group, "object"); n && objects && going(lib->job); n = next_alike(n))
        objects[count++] = read_object(lib, n, tilesets);
    return (object_list){objects, count};
}

bool has_extent(const object *o)
{
    if (o->shape == SHAPE_POINT || o->shape == SHAPE_TEXT)
        return false;
    if (o->shape != SHAPE_POLYGON && o->shape != SHAPE_POLYLINE)
        return o->size.x != 0 || o->size.y != 0;
    for (size_t i = 1; i < o->point_count; i++)
        if (o->points[i].x != o->points[0].x || o->points[i].y != o->points[0].y)
            return true;
    return false;
}
