// Bullet's quantised tree of triangles, swept directly so that no broad phase is paid for.
#include "casts_3d.h"

#include <btBulletCollisionCommon.h>

namespace
{

btTransform placed_at(carom3_vec point)
{
    return btTransform(btMatrix3x3::getIdentity(), {point.x, point.y, point.z});
}

btIndexedMesh view_of(const Mesh &mesh)
{
    btIndexedMesh view;
    view.m_numTriangles = int(mesh.triangle_count());
    view.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(mesh.indices.data());
    view.m_triangleIndexStride = 3 * sizeof(uint32_t);
    view.m_numVertices = int(mesh.vertices.size());
    view.m_vertexBase = reinterpret_cast<const unsigned char *>(mesh.vertices.data());
    view.m_vertexStride = sizeof(carom3_vec);
    view.m_vertexType = PHY_FLOAT;
    return view;
}

// Bullet keeps no copy, so the mesh must outlive this.
class BulletMesh : public MeshCaster
{
  public:
    explicit BulletMesh(const Mesh &mesh)
    {
        triangles.addIndexedMesh(view_of(mesh));
        shape = std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
        shape->setMargin(0);
        object->setCollisionShape(shape.get());
    }

    void cast(Probe probe, const std::vector<MeshCast> &casts, float *fractions) const override
    {
        btSphereShape sphere(probe.radius);
        btCapsuleShape capsule(probe.radius, probe.axis);
        const btConvexShape *mover = &sphere;
        if (probe.axis > 0)
            mover = &capsule;
        for (const auto &[start, move] : casts) {
            btTransform from = placed_at(start), to = placed_at(step_from(start, move, 1));
            btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
            btCollisionWorld::objectQuerySingle(mover, from, to, object.get(), shape.get(),
                                                btTransform::getIdentity(), hit, 0);
            *fractions++ = hit.m_closestHitFraction;
        }
    }

  private:
    btTriangleIndexVertexArray triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    std::unique_ptr<btCollisionObject> object = std::make_unique<btCollisionObject>();
};

} // namespace

std::unique_ptr<MeshCaster> make_bullet_mesh(const Mesh &mesh)
{
    return std::make_unique<BulletMesh>(mesh);
}
