#include "description.h"

#include "output.h"
#include "text.h"

// A longer list of names is cut short for a person.
enum { NAMES_IN_TEXT = 20 };

/// In 2D and in 3D. A kind with no title does not occur.
static const struct {
    const char *title, *key;
} flaw_names[FLAW_KINDS][2] = {
    [FLAW_GAP] = {{"Gaps", "gaps"}, {NULL, NULL}},
    [FLAW_OPEN] = {{"Loose ends", "loose_ends"}, {"Open edges", "open_edges"}},
    [FLAW_BRANCH] = {{"Branches", "branches"}, {"Non-manifold edges", "non_manifold_edges"}},
    [FLAW_DEGENERATE] = {{"Degenerate", "degenerate"}, {"Degenerate", "degenerate"}},
    [FLAW_DUPLICATE] = {{"Duplicates", "duplicates"}, {"Duplicates", "duplicates"}},
};

/// A Tiled map is the only level that has layers.
static bool has_solid_area(const carom_level_file *file) { return file->layer_count > 0; }

static size_t count_one_way(const carom_level_file *file)
{
    size_t count = 0;
    for (size_t surface = 0; surface < file->surface_count; surface++)
        count += is_one_way(file, surface);
    return count;
}

static void start_line(const char *title) { printf("\n%-19s ", title); }

static void print_point(const carom_level_file *file, const float *point)
{
    for (size_t k = 0; k < file->dimensions; k++)
        printf("%s%s", k ? ", " : "(", readable_float(point[k]).text);
    putchar(')');
}

static void print_quoted(const char *name)
{
    putchar('"');
    write_plain_text(stdout, name, "");
    putchar('"');
}

static void print_names(const char *title, const char *const *names, size_t count)
{
    size_t named = 0;
    for (size_t i = 0; i < count; i++) {
        if (!*names[i] || named++ >= NAMES_IN_TEXT)
            continue;
        if (named == 1)
            start_line(title);
        else
            fputs(", ", stdout);
        print_quoted(names[i]);
    }
    if (named > NAMES_IN_TEXT)
        printf(" and %s more", readable_count(named - NAMES_IN_TEXT).text);
}

static void print_spawns(const carom_level_file *file)
{
    for (size_t i = 0; i < file->spawn_count && i < NAMES_IN_TEXT; i++) {
        carom3_vec at = file->spawns[i].position;
        start_line(i == 0 ? "Spawn points" : "");
        print_quoted(file->spawns[i].name);
        fputs(" at ", stdout);
        print_point(file, (const float[]){at.x, at.y, at.z});
    }
    if (file->spawn_count > NAMES_IN_TEXT) {
        start_line("");
        printf("and %s more", readable_count(file->spawn_count - NAMES_IN_TEXT).text);
    }
}

static void print_contents(const level_source *source, const tree_facts *tree)
{
    const carom_level_file *file = source->file;
    printf("%-19s ", "Level");
    print_level_name(source);
    print_names("Layers", file->layers, file->layer_count);
    print_names("Names", file->names, file->name_count);
    start_line(file->dimensions == 2 ? "Walls" : "Triangles");
    printf("%s, in %uD", readable_count(file->surface_count).text, file->dimensions);
    if (count_one_way(file) > 0)
        printf("; %s one-way", readable_count(count_one_way(file)).text);
    start_line("Bounds");
    print_point(file, tree->min);
    fputs(" to ", stdout);
    print_point(file, tree->max);
    if (file->up.y < 0)
        fputs(", with y down", stdout);
    if (file->dimensions == 3 || has_solid_area(file)) {
        start_line(file->dimensions == 3 ? "Area" : "Solid area");
        printf(EXACT, file->dimensions == 3 ? total_surface_size(file) : file->solid_area);
    }
    print_spawns(file);
}

static void print_surface(const carom_level_file *file, uint32_t surface)
{
    printf("%s %u", surface_noun(file), surface);
    if (surface_name(file, surface)) {
        fputs(" of ", stdout);
        print_quoted(surface_name(file, surface));
    }
}

static void print_flaw(const carom_level_file *file, flaw_kind kind, const flaw *place)
{
    fputs("\n  ", stdout);
    print_surface(file, place->surface);
    if (place->other != CAROM_NO_INDEX) {
        fputs(kind == FLAW_GAP ? " to " : " repeats ", stdout);
        print_surface(file, place->other);
    }
    putchar(':');
    for (size_t i = 0; i < place->vertex_count; i++) {
        putchar(' ');
        print_point(file, vertex_at(file, place->vertices[i]));
    }
}

static void print_flaws(const carom_level_file *file, const level_flaws *flaws)
{
    start_line("Closed");
    fputs(flaws->closed ? "yes" : "no", stdout);
    for (flaw_kind kind = 0; kind < FLAW_KINDS; kind++) {
        if (flaws->counts[kind] == 0)
            continue;
        start_line(flaw_names[kind][file->dimensions - 2].title);
        fputs(readable_count(flaws->counts[kind]).text, stdout);
        size_t shown = count_places(flaws, kind);
        for (size_t i = 0; i < shown; i++)
            print_flaw(file, kind, &flaws->places[kind][i]);
        if (shown > 0 && shown < flaws->counts[kind])
            printf("\n  and %s more", readable_count(flaws->counts[kind] - shown).text);
    }
}

static double mean_sector_walls(const tree_facts *tree)
{
    return (double)tree->sector_walls / (double)tree->stats.leaves;
}

void describe_as_text(const level_source *source, const tree_facts *tree, const level_flaws *flaws)
{
    print_contents(source, tree);
    print_flaws(source->file, flaws);
    start_line(source->file->dimensions == 2 ? "Sectors" : "Leaves");
    fputs(readable_count(tree->stats.leaves).text, stdout);
    if (source->file->dimensions == 2)
        printf(", with %.1f walls on average and %zu at most", mean_sector_walls(tree),
               tree->most_sector_walls);
    start_line("Tree depth");
    printf("%zu", tree->stats.depth);
    start_line("Memory");
    puts(readable_bytes(tree->stats.bytes).text);
}

static json_t *json_count(size_t count) { return json_integer((json_int_t)count); }

static json_t *json_point(const carom_level_file *file, const float *point)
{
    return file->dimensions == 2 ? json_pack("[ff]", point[0], point[1])
                                 : json_pack("[fff]", point[0], point[1], point[2]);
}

static json_t *json_names(const char *const *names, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_text(names[i]));
    return list;
}

static json_t *json_spawns(const carom_level_file *file)
{
    json_t *list = json_array();
    for (size_t i = 0; i < file->spawn_count; i++) {
        carom3_vec at = file->spawns[i].position;
        json_t *position = json_point(file, (const float[]){at.x, at.y, at.z});
        json_array_append_new(list, json_pack("{so so}", "name", json_text(file->spawns[i].name),
                                              "position", position));
    }
    return list;
}

static json_t *json_flaw(const carom_level_file *file, const flaw *place)
{
    json_t *points = json_array();
    for (size_t i = 0; i < place->vertex_count; i++)
        json_array_append_new(points, json_point(file, vertex_at(file, place->vertices[i])));
    // clang-format off
    return json_pack("{so so* so so* so}",
        "surface", json_count(place->surface),
        "other", place->other == CAROM_NO_INDEX ? NULL : json_count(place->other),
        "tag", json_count(file->def.tags[place->surface]),
        "name", json_text(surface_name(file, place->surface)),
        "points", points);
    // clang-format on
}

static json_t *json_flaws(const carom_level_file *file, const level_flaws *flaws)
{
    json_t *kinds = json_object();
    for (flaw_kind kind = 0; kind < FLAW_KINDS; kind++) {
        const char *key = flaw_names[kind][file->dimensions - 2].key;
        if (!key)
            continue;
        json_t *places = json_array();
        for (size_t i = 0; i < count_places(flaws, kind); i++)
            json_array_append_new(places, json_flaw(file, &flaws->places[kind][i]));
        json_object_set_new(
            kinds, key,
            json_pack("{so so}", "count", json_count(flaws->counts[kind]), "places", places));
    }
    return kinds;
}

void describe_as_json(const level_source *source, const tree_facts *tree, const level_flaws *flaws)
{
    const carom_level_file *file = source->file;
    bool flat = file->dimensions == 2;
    // clang-format off
    print_json(json_pack("{so so* so so so so so so* so* so so so so* so* so so sb so* so}",
        "dimensions", json_count(file->dimensions),
        "map", json_text(file->map),
        "surfaces", json_count(file->surface_count),
        "one_way", json_count(count_one_way(file)),
        "min", json_point(file, tree->min),
        "max", json_point(file, tree->max),
        "up", json_point(file, (const float[]){file->up.x, file->up.y, file->up.z}),
        "area", flat ? NULL : json_real(total_surface_size(file)),
        "solid_area", has_solid_area(file) ? json_real(file->solid_area) : NULL,
        flat ? "sectors" : "leaves", json_count(tree->stats.leaves),
        "depth", json_count(tree->stats.depth),
        "bytes", json_count(tree->stats.bytes),
        "mean_sector_walls", flat ? json_real(mean_sector_walls(tree)) : NULL,
        "max_sector_walls", flat ? json_count(tree->most_sector_walls) : NULL,
        "names", json_names(file->names, file->name_count),
        "spawns", json_spawns(file),
        "closed", flaws->closed,
        "layers", has_solid_area(file) ? json_names(file->layers, file->layer_count) : NULL,
        "flaws", json_flaws(file, flaws)));
    // clang-format on
}
