// Bullet's discrete dynamics world, with spheres that do not spin.
#include "bullet_api.h"
#include "step_3d.h"

#include <btBulletDynamicsCommon.h>

namespace
{

btDefaultCollisionConstructionInfo pools_for(size_t bodies)
{
    btDefaultCollisionConstructionInfo pools;
    pools.m_defaultMaxPersistentManifoldPoolSize = int(8 * bodies);
    pools.m_defaultMaxCollisionAlgorithmPoolSize = int(8 * bodies);
    return pools;
}

class BulletSwarm : public SwarmStepper
{
  public:
    explicit BulletSwarm(const Swarm &swarm)
        : triangles(swarm.mesh), configuration(pools_for(swarm.spheres.size()))
    {
        world.setGravity({0, 0, 0});
        triangles.object->setRestitution(1);
        triangles.object->setFriction(0);
        world.addCollisionObject(triangles.object.get());
        for (const Sphere &start : swarm.spheres) {
            btRigidBody::btRigidBodyConstructionInfo info(1, nullptr, &sphere);
            info.m_startWorldTransform = placed_at(start.position);
            info.m_restitution = 1;
            info.m_friction = 0;
            auto &body = bodies.emplace_back(std::make_unique<btRigidBody>(info));
            body->setLinearVelocity(to_bullet(start.velocity));
            body->setActivationState(DISABLE_DEACTIVATION);
            world.addRigidBody(body.get());
        }
    }

    void step() override { world.stepSimulation(step_duration, 0); }

    std::vector<Sphere> spheres() const override
    {
        std::vector<Sphere> states;
        states.reserve(bodies.size());
        for (const auto &body : bodies)
            states.push_back(
                {to_carom(body->getCenterOfMassPosition()), to_carom(body->getLinearVelocity())});
        return states;
    }

  private:
    // The world comes last, so that it is destroyed before all that it points to.
    BulletTriangles triangles;
    btSphereShape sphere{body_radius};
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

} // namespace

std::unique_ptr<SwarmStepper> make_bullet_swarm(const Swarm &swarm)
{
    return std::make_unique<BulletSwarm>(swarm);
}
