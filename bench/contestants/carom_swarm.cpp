// Carom's 3D world.
#include "harness.h"
#include "step_3d.h"

namespace
{

class CaromSwarm : public SwarmStepper, public Restorable
{
  public:
    CaromSwarm(const Swarm &swarm, carom_simd simd) : level(swarm.mesh.build_level(simd))
    {
        carom_world_def def = carom_world_def_default();
        def.simd = simd;
        carom3_world *created = nullptr;
        check(carom3_world_create(&def, level.get(), &created));
        world.reset(created);
        for (const Sphere &sphere : swarm.spheres) {
            carom3_body_def body = carom3_body_def_default();
            body.shape = carom3_ball(body_radius);
            body.position = sphere.position;
            body.velocity = sphere.velocity;
            check(carom3_world_add_body(world.get(), &body, &ids.emplace_back()));
        }
    }

    void step() override { check(carom3_world_step(world.get(), step_duration)); }

    std::vector<Sphere> spheres() const override
    {
        std::vector<Sphere> states(ids.size());
        for (size_t i = 0; i < ids.size(); i++) {
            check(carom3_world_get_position(world.get(), ids[i], &states[i].position));
            check(carom3_world_get_velocity(world.get(), ids[i], &states[i].velocity));
        }
        return states;
    }

    size_t save(char *bytes, size_t capacity) const override
    {
        size_t size = 0;
        check(carom3_world_save(world.get(), bytes, capacity, &size));
        return size;
    }

    void restore(const char *bytes, size_t size) override
    {
        check(carom3_world_restore(world.get(), bytes, size, nullptr));
    }

    uint64_t hash() const override { return carom3_world_hash(world.get()); }

  private:
    MeshLevel level;
    std::unique_ptr<carom3_world, decltype(&carom3_world_destroy)> world{nullptr,
                                                                         carom3_world_destroy};
    std::vector<carom_body> ids;
};

} // namespace

std::unique_ptr<SwarmStepper> make_carom_swarm(const Swarm &swarm, carom_simd simd)
{
    return std::make_unique<CaromSwarm>(swarm, simd);
}

std::unique_ptr<Restorable> make_restorable_swarm(const Swarm &swarm, carom_simd simd)
{
    return std::make_unique<CaromSwarm>(swarm, simd);
}
