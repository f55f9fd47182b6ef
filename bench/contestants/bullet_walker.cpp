// Bullet's kinematic character controller, driven directly, with no dynamics world to step.
#include "bullet_api.h"
#include "walk.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace
{

class BulletWalker : public Walker
{
  public:
    explicit BulletWalker(const Mesh &mesh) : triangles(mesh)
    {
        broad.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        ghost->setCollisionShape(&capsule);
        ghost->setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        world.addCollisionObject(triangles.object.get(), btBroadphaseProxy::StaticFilter);
        world.addCollisionObject(ghost.get(), btBroadphaseProxy::CharacterFilter);
        controller = std::make_unique<btKinematicCharacterController>(
            ghost.get(), &capsule, Gait::step_height, btVector3(0, 1, 0));
        controller->setGravity({0, -Gait::gravity, 0});
        controller->setMaxSlope(btRadians(Gait::slope_degrees));
    }

    // The controller turns its object to suit its own idea of up, so `warp` sets it upright again.
    void place(carom3_vec position) override
    {
        controller->reset(&world);
        controller->warp(to_bullet(position));
        world.removeCollisionObject(ghost.get());
        world.addCollisionObject(ghost.get(), btBroadphaseProxy::CharacterFilter);
    }

    carom3_vec walk(carom3_vec stride) override
    {
        controller->setWalkDirection(to_bullet(stride));
        controller->updateAction(&world, Gait::frame);
        return to_carom(ghost->getWorldTransform().getOrigin());
    }

  private:
    BulletTriangles triangles;
    btCapsuleShape capsule{Gait::radius, Gait::axis};
    std::unique_ptr<btPairCachingGhostObject> ghost = std::make_unique<btPairCachingGhostObject>();
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghost_pairs;
    btDbvtBroadphase broad;
    btCollisionWorld world{&dispatcher, &broad, &configuration};
    std::unique_ptr<btKinematicCharacterController> controller;
};

} // namespace

std::unique_ptr<Walker> make_bullet_walker(const Mesh &mesh)
{
    return std::make_unique<BulletWalker>(mesh);
}
