// Builds nodes from JSON, of Tiled 1.2 and later or from before, under the names that TMX uses.
#include "node.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    job *job;
    place where;
    int depth;
    growing_list text; // Of the list of numbers being spelled.
} json_builder;

// NOLINTBEGIN(misc-no-recursion): no deeper than CAROM_MAX_NESTING.
static node *add_object(json_builder *b, node *parent, const char *name, json_t *object);

/// Finds a key in any letter case.
static json_t *member(json_t *object, const char *key)
{
    void *at = json_object_iter(object);
    while (at && !equal_in_any_case(json_object_iter_key(at), key))
        at = json_object_iter_next(object, at);
    return json_object_iter_value(at);
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && !same(key, *keys))
        keys++;
    return *keys != NULL;
}

static bool expect(json_builder *b, const json_t *value, json_type type, const char *name)
{
    if (!value || json_typeof(value) != type)
        fault(b->job, b->where, "\"%.40s\" must be %s", name,
              type == JSON_ARRAY ? "a list" : "an object");
    return going(b->job);
}

/// What is not a single value is spelled so that it passes for none.
static span spell(const json_t *value, char digits[32])
{
    if (json_is_string(value))
        return span_of(json_string_value(value));
    if (json_is_boolean(value))
        return span_of(json_is_true(value) ? "true" : "false");
    if (json_is_integer(value))
        snprintf(digits, 32, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        snprintf(digits, 32, "%.17g", json_real_value(value));
    else
        return span_of(json_is_array(value) ? "[...]" : json_is_object(value) ? "{...}" : "null");
    return span_of(digits);
}

static void add_value(json_builder *b, node *n, const char *name, const json_t *value)
{
    char digits[32];
    if (value && !json_is_null(value))
        add_attribute(b->job, n, name, keep_text(b->job, spell(value, digits)));
}

static void append_value(json_builder *b, const json_t *value, const char *separator)
{
    char digits[32];
    append_characters(b->job, &b->text, spell(value, digits));
    append_characters(b->job, &b->text, span_of(separator));
}

static const char *take_text(json_builder *b)
{
    span text = {b->text.items, b->text.count};
    b->text.count = 0;
    return keep_text(b->job, text);
}

static const char *spell_cells(json_builder *b, const json_t *data)
{
    for (size_t i = 0; i < json_array_size(data); i++)
        append_value(b, json_array_get(data, i), ",");
    if (data && !json_is_array(data) && !json_is_null(data))
        append_value(b, data, "");
    return take_text(b);
}

static void add_list(json_builder *b, node *parent, const char *key, const char *name, json_t *list)
{
    for (size_t i = 0; expect(b, list, JSON_ARRAY, key) && i < json_array_size(list); i++)
        add_object(b, parent, name, json_array_get(list, i));
}

static void add_cells(json_builder *b, node *layer, json_t *object)
{
    node *data = add_child(b->job, layer, "data", b->where);
    if (!data)
        return;
    add_value(b, data, "encoding", member(object, "encoding"));
    add_value(b, data, "compression", member(object, "compression"));
    add_value(b, data, "x", member(object, "startx"));
    add_value(b, data, "y", member(object, "starty"));
    data->text = spell_cells(b, member(object, "data"));
    json_t *chunks = member(object, "chunks");
    if (chunks && !json_is_null(chunks))
        add_list(b, data, "chunks", "chunk", chunks);
}

static void add_layers(json_builder *b, node *parent, json_t *list)
{
    static const char *const kept[] = {"objectgroup", "imagelayer", "group", NULL};
    for (size_t i = 0; expect(b, list, JSON_ARRAY, "layers") && i < json_array_size(list); i++) {
        json_t *layer = json_array_get(list, i);
        char digits[32];
        const char *type = keep_name(b->job, spell(member(layer, "type"), digits).start);
        if (same(type, "tilelayer"))
            add_cells(b, add_object(b, parent, "layer", layer), layer);
        else if (is_among(type, kept))
            add_object(b, parent, type, layer);
        else
            fault(b->job, b->where, "a layer's type is \"%.40s\", which is not supported", type);
    }
}

static void add_points(json_builder *b, node *object, const char *shape, const json_t *list)
{
    for (size_t i = 0; expect(b, list, JSON_ARRAY, shape) && i < json_array_size(list); i++) {
        append_value(b, member(json_array_get(list, i), "x"), ",");
        append_value(b, member(json_array_get(list, i), "y"), " ");
    }
    add_attribute(b->job, add_child(b->job, object, shape, b->where), "points", take_text(b));
}

static void add_image(json_builder *b, node *owner, json_t *object)
{
    node *image = add_child(b->job, owner, "image", b->where);
    add_value(b, image, "width", member(object, "imagewidth"));
    add_value(b, image, "height", member(object, "imageheight"));
}

static void add_properties(json_builder *b, node *owner, json_t *all)
{
    node *properties = add_child(b->job, owner, "properties", b->where);
    if (!json_is_object(all))
        add_list(b, properties, "properties", "property", all);
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        node *property = add_child(b->job, properties, "property", b->where);
        add_attribute(b->job, property, "name",
                      keep_text(b->job, span_of(json_object_iter_key(at))));
        add_value(b, property, "value", json_object_iter_value(at));
    }
}

/// Before 1.2, tiles and their properties were in two objects, each with the ids as its keys.
static void add_tiles_by_id(json_builder *b, node *tileset, json_t *object, const char *key)
{
    json_t *all = member(object, key), *tiles = member(object, "tiles");
    json_t *all_properties = member(object, "tileproperties");
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        const char *id = json_object_iter_key(at);
        if (all != tiles && json_object_get(tiles, id))
            continue;
        node *tile = all == tiles ? add_object(b, tileset, "tile", json_object_iter_value(at))
                                  : add_child(b->job, tileset, "tile", b->where);
        add_attribute(b->job, tile, "id", keep_text(b->job, span_of(id)));
        json_t *properties = json_object_get(all_properties, id);
        if (properties)
            add_properties(b, tile, properties);
    }
}

static void add_member(json_builder *b, node *n, json_t *object, const char *key, json_t *value)
{
    static const char *const parts[] = {"objectgroup", "tileoffset", "grid",
                                        "object",      "tileset",    NULL};
    static const char *const marks[] = {"ellipse", "capsule", "point", "text", NULL};
    if (same(key, "layers"))
        add_layers(b, n, value);
    else if (same(key, "tilesets"))
        add_list(b, n, key, "tileset", value);
    else if (same(key, "objects"))
        add_list(b, n, key, "object", value);
    else if ((same(key, "tiles") || same(key, "tileproperties")) && json_is_object(value))
        add_tiles_by_id(b, n, object, key);
    else if (same(key, "tiles"))
        add_list(b, n, key, "tile", value);
    else if (same(key, "properties"))
        add_properties(b, n, value);
    else if (same(key, "polygon") || same(key, "polyline"))
        add_points(b, n, key, value);
    else if (same(key, "image"))
        add_image(b, n, object);
    else if (same(key, "data"))
        n->text = same(n->name, "chunk") ? spell_cells(b, value) : "";
    else if (is_among(key, parts))
        add_object(b, n, key, value);
    else if (!is_among(key, marks))
        add_value(b, n, key, value);
    else if (!json_is_boolean(value) && !json_is_object(value))
        fault(b->job, b->where, "\"%s\" must be true or false, or an object", key);
    else if (!json_is_false(value))
        add_child(b->job, n, key, b->where);
}

static node *add_object(json_builder *b, node *parent, const char *name, json_t *object)
{
    if (b->depth == CAROM_MAX_NESTING)
        too_much(b->job, b->where, "objects are nested deeper than the limit of %d",
                 CAROM_MAX_NESTING);
    if (!expect(b, object, JSON_OBJECT, name))
        return NULL;
    place outer = b->where;
    const json_t *id = member(object, "id");
    if (json_is_integer(id))
        b->where = (place){.file = outer.file, .owner = name, .id = json_integer_value(id)};
    node *n = add_child(b->job, parent, name, b->where);
    b->depth++;
    for (void *at = json_object_iter(object); n && at && going(b->job);
         at = json_object_iter_next(object, at))
        if (!json_is_null(json_object_iter_value(at)))
            add_member(b, n, object, keep_name(b->job, json_object_iter_key(at)),
                       json_object_iter_value(at));
    b->depth--;
    b->where = outer;
    return n;
}
// NOLINTEND(misc-no-recursion)

static node *add_root(json_builder *b, json_t *root, const char *kind)
{
    const char *type = json_string_value(member(root, "type")); // Old files have none.
    if (!type && same(kind, "map") && !member(root, "layers"))
        fault(b->job, b->where, "not a Tiled map: it has no \"layers\"");
    if (type && !equal_in_any_case(type, kind))
        return add_child(b->job, NULL, keep_text(b->job, span_of(type)), b->where);
    return add_object(b, NULL, kind, root);
}

node *parse_json(job *j, const source *file, const char *kind)
{
    span text;
    j->status = open_text(file, &text);
    if (!going(j))
        return NULL;
    json_error_t error;
    json_t *root = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        had_memory(j, error.line > 0);
        fault(j, ((place){.file = file->name, .line = (size_t)error.line}), "bad JSON: %s",
              error.text);
        return NULL;
    }
    json_builder b = {.job = j, .where = {.file = file->name}};
    node *n = add_root(&b, root, kind);
    json_decref(root);
    free(b.text.items);
    return n;
}
