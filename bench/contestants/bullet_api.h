// What Bullet's adapters share.
#pragma once

#include "mesh.h"

#include <btBulletCollisionCommon.h>

inline btVector3 to_bullet(carom3_vec v) { return {v.x, v.y, v.z}; }
inline carom3_vec to_carom(const btVector3 &v) { return {v.x(), v.y(), v.z()}; }

inline btTransform placed_at(carom3_vec point)
{
    return btTransform(btMatrix3x3::getIdentity(), to_bullet(point));
}

// A quantised tree with no margin. Bullet keeps no copy, so the mesh must outlive this.
struct BulletTriangles {
    explicit BulletTriangles(const Mesh &mesh)
    {
        btIndexedMesh view;
        view.m_numTriangles = int(mesh.triangle_count());
        view.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(mesh.indices.data());
        view.m_triangleIndexStride = 3 * sizeof(uint32_t);
        view.m_numVertices = int(mesh.vertices.size());
        view.m_vertexBase = reinterpret_cast<const unsigned char *>(mesh.vertices.data());
        view.m_vertexStride = sizeof(carom3_vec);
        view.m_vertexType = PHY_FLOAT;
        array.addIndexedMesh(view);
        shape = std::make_unique<btBvhTriangleMeshShape>(&array, true);
        shape->setMargin(0);
        object->setCollisionShape(shape.get());
    }

    btTriangleIndexVertexArray array;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    std::unique_ptr<btCollisionObject> object = std::make_unique<btCollisionObject>();
};
