// Which layers are solid: those that the def names, or else those plainly meant for collision.
#include "map.h"

#include <stdlib.h>

static bool holds_geometry(const layer *l)
{
    return l->kind == LAYER_TILES || l->kind == LAYER_OBJECTS;
}

static name_listing list_layers(const tiled_map *map)
{
    name_listing listing = {0};
    for (const layer *l = map->layers; l; l = l->next)
        if (l->kind != LAYER_IMAGE)
            list_name(&listing, l->name);
    return listing;
}

static size_t take_named(tiled_map *map, const char *name,
                         bool (*matches)(const char *, const char *))
{
    size_t count = 0;
    for (layer *l = map->layers; l; l = l->next)
        if (l->kind != LAYER_IMAGE && matches(l->name, name)) {
            l->use = TAKE_ALL;
            count++;
        }
    return count;
}

static void choose_by_def(job *j, tiled_map *map)
{
    for (size_t i = 0; i < j->def->layer_count; i++) {
        const char *name = j->def->layers[i];
        if (!take_named(map, name, same) && !take_named(map, name, equal_in_any_case))
            fault(j, whole_map(j),
                  "no layer of tiles or objects is named \"%.60s\"; the map has %s", name,
                  list_layers(map).text);
    }
    for (layer *l = map->layers; l; l = l->next)
        if (l->group && l->group->use == TAKE_ALL)
            l->use = TAKE_ALL;
}

static bool is_small(char c) { return (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80; }
static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/// Takes the first word off a name such as "no_collision2" or "SolidTiles".
static span take_name_word(const char **name)
{
    while (**name && !is_small(**name) && !is_capital(**name))
        ++*name;
    const char *start = *name;
    while (is_capital(**name))
        ++*name;
    while (is_small(**name))
        ++*name;
    return (span){start, (size_t)(*name - start)};
}

/// Takes a plural for its singular.
static bool is_listed(span word, const char *const *words)
{
    bool is_plural = ascii_lower(word.start[word.length - 1]) == 's';
    for (; *words; words++)
        if (is_word(word, *words) || is_word((span){word.start, word.length - is_plural}, *words))
            return true;
    return false;
}

/// "Ground collision" and "Walls 2" say yes, "No collision" says no, and "Wall decor" says nothing.
static answer judge_name(const char *name)
{
    static const char *const sure[] = {"collision", "collider", "collide",    "collidable", "solid",
                                       "blocking",  "blocked",  "impassable", NULL};
    static const char *const likely[] = {"wall", "obstacle", "platform", NULL};
    static const char *const neutral[] = {"layer", "tile", "object", "shape", "static",
                                          "one",   "way",  "oneway", NULL};
    static const char *const negative[] = {"no", "non", "not", "without", NULL};
    bool is_sure = false, is_likely = false, is_negated = false, says_more = false;
    for (span word; (word = take_name_word(&name)).length > 0;) {
        is_sure |= is_listed(word, sure);
        is_likely |= is_listed(word, likely);
        is_negated |= is_listed(word, negative);
        says_more |= !is_listed(word, likely) && !is_listed(word, neutral);
    }
    if (is_sure)
        return is_negated ? NO : YES;
    return is_likely && !says_more ? YES : UNSAID;
}

static bool has_marked_objects(const layer *l)
{
    for (size_t i = 0; i < l->objects.count; i++)
        if (is_marked_object(&l->objects.items[i]))
            return true;
    return false;
}

static bool has_marked_cells(job *j, const tiled_map *map, const layer *l)
{
    bool found = false;
    for (size_t i = 0; i < l->chunk_count && !found && going(j); i++) {
        const chunk *c = &l->chunks[i];
        uint32_t *gids = decode_cells(j, l, c);
        for (size_t k = 0; gids && k < (size_t)c->width * c->height && !found && going(j); k++) {
            const tile *t = find_tile(j, &map->tilesets, gids[k], c->source->where);
            found = t && is_marked(t);
        }
        free(gids);
    }
    return found;
}

static void choose_by_default(job *j, tiled_map *map)
{
    for (layer *l = map->layers; l; l = l->next) {
        l->solid = first_said(l->solid, l->one_way == YES ? YES : judge_name(l->name));
        l->solid = first_said(l->solid, l->group ? l->group->solid : UNSAID);
        if (l->solid != UNSAID)
            l->use = l->solid == YES ? TAKE_ALL : TAKE_NOTHING;
        else if (has_marked_objects(l) ||
                 (map->tilesets.has_marked_tiles && has_marked_cells(j, map, l)))
            l->use = TAKE_MARKED;
    }
}

void choose_layers(job *j, tiled_map *map)
{
    if (list_layers(map).length == 0)
        fault(j, whole_map(j), "the map has no layers of tiles or objects");
    if (j->def->layer_count > 0)
        choose_by_def(j, map);
    else
        choose_by_default(j, map);
    for (const layer *l = map->layers; l && going(j); l = l->next)
        if (l->use != TAKE_NOTHING && holds_geometry(l))
            j->status = add_layer(j->level, l->name);
    if (j->def->layer_count == 0 && j->level->layers.count == 0)
        fault(j, whole_map(j), "no layer is plainly meant for collision: choose from the layers %s",
              list_layers(map).text);
}
