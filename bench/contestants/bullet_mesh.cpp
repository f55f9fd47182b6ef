// Bullet's quantised tree of triangles, swept directly so that no broad phase is paid for.
#include "bullet_api.h"
#include "casts_3d.h"

namespace
{

class BulletMesh : public MeshCaster
{
  public:
    explicit BulletMesh(const Mesh &mesh) : triangles(mesh) {}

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
            btCollisionWorld::objectQuerySingle(mover, from, to, triangles.object.get(),
                                                triangles.shape.get(), btTransform::getIdentity(),
                                                hit, 0);
            *fractions++ = hit.m_closestHitFraction;
        }
    }

  private:
    BulletTriangles triangles;
};

} // namespace

std::unique_ptr<MeshCaster> make_bullet_mesh(const Mesh &mesh)
{
    return std::make_unique<BulletMesh>(mesh);
}
