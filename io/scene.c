// None of assimp's post-processing is used. Its flattening of nodes leaves mirrored ones inside out
// and drops small transforms, and its triangulation covers the notches of concave faces.
#include "scene.h"
#include "mesh_draft.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct {
    double rows[3][4];
} transform;

/// A node, with what it inherits.
typedef struct {
    const struct aiNode *node;
    transform to_world;
    size_t depth;
    bool is_chosen;
} placed_node;

static transform compose(const transform *outer, const struct aiMatrix4x4 *m)
{
    const double inner[4][4] = {{m->a1, m->a2, m->a3, m->a4},
                                {m->b1, m->b2, m->b3, m->b4},
                                {m->c1, m->c2, m->c3, m->c4},
                                {0, 0, 0, 1}};
    transform product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.rows[row][column] += outer->rows[row][k] * inner[k][column];
    return product;
}

static bool is_mirror(const transform *t)
{
    double determinant = 0;
    for (int i = 0, j = 1, k = 2; i < 3; i++, j = k, k = (k + 1) % 3)
        determinant +=
            t->rows[0][i] * (t->rows[1][j] * t->rows[2][k] - t->rows[1][k] * t->rows[2][j]);
    return determinant < 0;
}

static carom_status place_vertex(level_draft *level, const transform *t, struct aiVector3D v)
{
    float point[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = t->rows[axis];
        point[axis] = (float)(row[0] * v.x + row[1] * v.y + row[2] * v.z + row[3]);
    }
    return add_vertex(level, point);
}

static carom_status place_mesh(mesh_draft *mesh, const struct aiMesh *part, const transform *t)
{
    uint32_t first = (uint32_t)mesh->level->file.vertex_count;
    carom_status status = CAROM_OK;
    for (uint32_t i = 0; i < part->mNumVertices && status == CAROM_OK; i++)
        status = place_vertex(mesh->level, t, part->mVertices[i]);
    bool is_mirrored = is_mirror(t);
    for (uint32_t i = 0; i < part->mNumFaces && status == CAROM_OK; i++) {
        const struct aiFace *face = &part->mFaces[i];
        uint32_t count = face->mNumIndices;
        for (uint32_t k = 0; k < count && status == CAROM_OK; k++)
            status =
                add_corner(mesh, first + face->mIndices[is_mirrored ? (count - k) % count : k]);
        if (status == CAROM_OK)
            status = end_face(mesh);
    }
    return status;
}

static span name_of(const placed_node *placed)
{
    // The root, and the nodes that stand for an FBX pivot, are not the artist's.
    const char *name = placed->node->mName.data;
    return span_of(placed->depth == 0 || strstr(name, "$AssimpFbx$") ? "" : name);
}

static carom_status visit_node(mesh_draft *mesh, placed_node *placed)
{
    const source *input = mesh->level->input;
    if (placed->depth > CAROM_MAX_NESTING)
        return refuse_nesting(input);
    placed->to_world = compose(&placed->to_world, &placed->node->mTransformation);
    return offer_name(mesh, name_of(placed), &placed->is_chosen);
}

/// Lists the chosen nodes, in the file's order.
static carom_status walk_nodes(mesh_draft *mesh, const struct aiNode *root, growing_list *chosen)
{
    placed_node top = {root, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}, 0, false};
    growing_list stack = {0};
    carom_status status = check_memory(mesh->level, append_item(&stack, &top, sizeof top));
    while (stack.count > 0 && status == CAROM_OK) {
        top = ((placed_node *)stack.items)[--stack.count];
        status = visit_node(mesh, &top);
        if (status == CAROM_OK && top.is_chosen)
            status = check_memory(mesh->level, append_item(chosen, &top, sizeof top));
        for (uint32_t i = top.node->mNumChildren; i-- > 0 && status == CAROM_OK;) {
            placed_node child = {top.node->mChildren[i], top.to_world, top.depth + 1,
                                 top.is_chosen};
            status = check_memory(mesh->level, append_item(&stack, &child, sizeof child));
        }
    }
    free(stack.items);
    return status;
}

/// Instances can make a small file into a huge level, so it is measured before it is built.
static carom_status check_size(const source *input, const struct aiScene *scene,
                               const placed_node *nodes, size_t count)
{
    uint64_t vertices = 0, faces = 0;
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        for (uint32_t k = 0; k < nodes[i].node->mNumMeshes; k++) {
            vertices += scene->mMeshes[nodes[i].node->mMeshes[k]]->mNumVertices;
            faces += scene->mMeshes[nodes[i].node->mMeshes[k]]->mNumFaces;
        }
        status = check_counts(input, 0, vertices, faces);
    }
    return status;
}

static carom_status place_scene(mesh_draft *mesh, const struct aiScene *scene)
{
    growing_list chosen = {0};
    carom_status status = scene->mRootNode ? walk_nodes(mesh, scene->mRootNode, &chosen) : CAROM_OK;
    const placed_node *nodes = chosen.items;
    if (status == CAROM_OK)
        status = check_size(mesh->level->input, scene, nodes, chosen.count);
    for (size_t i = 0; i < chosen.count; i++) {
        const struct aiNode *node = nodes[i].node;
        begin_object(mesh, name_of(&nodes[i]), true);
        for (uint32_t k = 0; k < node->mNumMeshes && status == CAROM_OK; k++)
            status = place_mesh(mesh, scene->mMeshes[node->mMeshes[k]], &nodes[i].to_world);
    }
    free(chosen.items);
    return status;
}

static const struct aiScene *import(const source *input, span file, const char *extension)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, false);

    // assimp keeps its last error in one unguarded string for the whole program.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        file.start, (unsigned)file.length, 0, extension, settings);
    if (!scene)
        describe_fault(input, 0, "the file is damaged or cut off: %s", aiGetErrorString());
    pthread_mutex_unlock(&lock);
    aiReleasePropertyStore(settings);
    return scene;
}

carom_status read_scene(span file, const char *extension, const carom_load_def *def,
                        level_draft *level)
{
    const struct aiScene *scene = import(level->input, file, extension);
    if (!scene)
        return CAROM_ERROR_FORMAT;
    mesh_draft mesh = begin_mesh(level, def);
    carom_status status = place_scene(&mesh, scene);
    aiReleaseImport(scene);
    return finish_mesh(&mesh, status);
}
