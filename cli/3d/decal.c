// carom decal: lays a decal on a mesh, and writes its triangles as OBJ.
#include "decal_picture.h"
#include "failure.h"
#include "output.h"
#include "subcommands.h"

#include <math.h>
#include <stdlib.h>

static const char about[] =
    "Centres a decal on the point of a mesh that is nearest to --at, on the side where --at is,\n"
    "and wraps it over the surface. Writes an OBJ file with positions, texture coordinates\n"
    "from 0 to 1, and normals.";

typedef struct {
    level_settings level;
    option_vector at, up, size;
    float offset, max_fold;
    uint64_t max_triangles;
    const char *out;
    picture_file picture;
} decal_settings;

static void check_settings(const decal_settings *s)
{
    if (s->at.count == 0)
        fail_usage("decal", "--at is needed");
    if (s->size.count == 0)
        fail_usage("decal", "--size is needed");
    if (s->size.at[0] <= 0 || s->size.at[1] <= 0)
        fail_usage("decal", "--size takes a width and a height above 0");
    if (s->up.count > 0 && s->up.at[0] == 0 && s->up.at[1] == 0 && s->up.at[2] == 0)
        fail_usage("decal", "--up takes a direction, not 0,0,0");
}

static decal_settings read_settings(int argc, char **argv)
{
    decal_settings s = {.max_fold = 180, .max_triangles = 1 << 20, .picture = PICTURE_DEFAULTS};
    const option_spec options[] = {
        {"at", "X,Y,Z", "a point on or near the surface", .vector = &s.at, .low = 3, .high = 3},
        {"up", "X,Y,Z", "the direction of the decal's height (the level's up)", .vector = &s.up,
         .low = 3, .high = 3},
        {"size", "W,H", "its width and height", .vector = &s.size, .low = 2, .high = 2},
        {"offset", "D", "lift it off the surface (0)", .number = &s.offset,
         .high = CAROM_MAX_MAGNITUDE},
        {"max-fold", "DEGREES", "stop at edges that turn by more (180)", .number = &s.max_fold,
         .high = 180},
        {"max-triangles", "N", "refuse a decal that touches more (1048576)",
         .count = &s.max_triangles, .low = 1, .high = CAROM_MAX_DECAL_TRIANGLES},
        {"out", "FILE", "the OBJ file to write (standard output)", .text = &s.out},
        PICTURE_OPTIONS(s.picture, "draw the decal as a chequerboard, to a .png or .svg"),
        LEVEL_OPTIONS(s.level)};
    command_spec command = {"decal", "LEVEL", about, 1, 1, options, COUNT_OF(options)};
    parse_arguments(&command, argc, argv, &s.level.path);
    check_settings(&s);
    return s;
}

static carom3_decal *lay_decal(const decal_settings *s, const stage *place)
{
    carom3_decal_def def = carom3_decal_def_default();
    def.offset = s->offset;
    def.min_fold_cosine = (float)cos(s->max_fold * M_PI / 180);
    def.max_triangles = (uint32_t)s->max_triangles;
    carom3_vec up = s->up.count > 0 ? vec_from(s->up.at) : place->file->up;
    carom3_decal *decal = NULL;
    carom_status status = carom3_decal_create(&def, place->level, vec_from(s->at.at), up,
                                              s->size.at[0], s->size.at[1], &decal);
    if (status == CAROM_ERROR_TOO_MANY)
        fail(s->level.path, 0, "the decal touches more than --max-triangles allows (%s)",
             readable_count(s->max_triangles).text);
    require(status, "lay the decal");
    if (carom3_decal_get_mesh(decal)->triangle_count == 0)
        fail(s->level.path, 0,
             "the decal is empty: no triangle has any area, or --size is lost in rounding");
    return decal;
}

static void write_obj(FILE *obj, const carom3_decal_mesh *mesh)
{
    for (size_t k = 0; k < mesh->vertex_count; k++) {
        carom3_decal_vertex v = mesh->vertices[k];
        fprintf(obj, "v " EXACT " " EXACT " " EXACT "\n", v.position.x, v.position.y, v.position.z);
        fprintf(obj, "vt " EXACT " " EXACT "\n", v.u, v.v);
        fprintf(obj, "vn " EXACT " " EXACT " " EXACT "\n", v.normal.x, v.normal.y, v.normal.z);
    }
    for (size_t k = 0; k < 3 * mesh->triangle_count; k++) {
        unsigned index = mesh->indices[k] + 1;
        fprintf(obj, "%s %u/%u/%u%s", k % 3 == 0 ? "f" : "", index, index, index,
                k % 3 == 2 ? "\n" : "");
    }
}

static void draw(const picture_file *picture, const stage *place, const carom3_decal_mesh *mesh)
{
    textured_triangle *triangles = allocate(mesh->triangle_count, sizeof *triangles);
    for (size_t k = 0; k < 3 * mesh->triangle_count; k++) {
        carom3_decal_vertex v = mesh->vertices[mesh->indices[k]];
        triangles[k / 3].corners[k % 3] = v.position;
        triangles[k / 3].texture[k % 3] = (carom2_vec){v.u, v.v};
        triangles[k / 3].normal = v.normal;
    }
    draw_decal_picture(picture, place, triangles, mesh->triangle_count);
    free(triangles);
}

int command_decal(int argc, char **argv)
{
    decal_settings settings = read_settings(argc, argv);
    open_picture("decal", &settings.picture);
    FILE *obj = settings.out != NULL ? open_output(settings.out) : stdout;
    level_source source = load_level("decal", &settings.level);
    if (source.file->dimensions != 3)
        fail(settings.level.path, 0, "a decal needs a mesh, and this level is 2D");

    stage place = build_stage(&source);
    carom3_decal *decal = lay_decal(&settings, &place);
    write_obj(obj, carom3_decal_get_mesh(decal));
    draw(&settings.picture, &place, carom3_decal_get_mesh(decal));
    carom3_decal_destroy(decal);
    destroy_stage(&place);
    destroy_level(&source);
    return EXIT_SUCCESS;
}
