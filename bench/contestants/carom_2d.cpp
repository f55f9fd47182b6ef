// Carom's 2D world and level.
#include "casts_2d.h"
#include "harness.h"
#include "step_2d.h"

#include <cstdlib>

namespace
{

carom_allocator counting_allocator(size_t *count)
{
    auto allocate = [](void *context, size_t size) {
        ++*static_cast<size_t *>(context);
        return std::malloc(size);
    };
    return {allocate, [](void *, void *block, size_t) { std::free(block); }, count};
}

class CaromCaster : public Caster
{
  public:
    CaromCaster(Level walls, float cast_radius) : level(std::move(walls)), radius(cast_radius) {}

    void cast(const std::vector<Cast> &casts, float *fractions) const override
    {
        for (const auto &[start, move] : casts) {
            carom2_hit hit;
            check(radius > 0
                      ? carom2_level_cast_ball(level.get(), start, move, radius, nullptr, &hit)
                      : carom2_level_cast_ray(level.get(), start, move, nullptr, &hit));
            *fractions++ = hit.fraction;
        }
    }

  private:
    Level level;
    float radius;
};

} // namespace

std::unique_ptr<Caster> make_carom_caster(const Arena &arena, float radius, carom_simd simd)
{
    return std::make_unique<CaromCaster>(arena.build_level(simd), radius);
}

CaromStepper::CaromStepper(const Crowd &crowd, carom_simd simd, uint32_t threads,
                           size_t *allocations)
    : level(crowd.arena.build_level(simd)), world(nullptr, carom2_world_destroy)
{
    carom_world_def def = carom_world_def_default();
    def.simd = simd;
    def.threads.count = threads;
    if (allocations)
        def.allocator = counting_allocator(allocations);
    carom2_world *created = nullptr;
    check(carom2_world_create(&def, level.get(), &created));
    world.reset(created);
    check(carom2_world_set_gravity(world.get(), crowd.gravity));

    for (const Body &body : crowd.bodies) {
        carom2_body_def body_def = carom2_body_def_default();
        body_def.position = body.position;
        body_def.velocity = body.velocity;
        body_def.mass = body.mass;
        body_def.shape = body.shape;
        if (body.shape.kind != CAROM_SHAPE_BALL)
            body_def.rotation = body.rotation;
        body_def.restitution = crowd.restitution;
        check(carom2_world_add_body(world.get(), &body_def, &ids.emplace_back()));
    }
}

void CaromStepper::step() { check(carom2_world_step(world.get(), step_duration)); }

size_t CaromStepper::save(char *buffer, size_t capacity) const
{
    size_t size = 0;
    check(carom2_world_save(world.get(), buffer, capacity, &size));
    return size;
}

void CaromStepper::restore(const char *buffer, size_t size)
{
    check(carom2_world_restore(world.get(), buffer, size, nullptr));
}

std::vector<Body> CaromStepper::bodies() const
{
    std::vector<Body> states;
    for (carom_body id : ids) {
        carom2_body_def def = carom2_body_def_default();
        check(carom2_world_get_body(world.get(), id, &def));
        states.push_back({def.position, def.velocity, def.mass});
    }
    return states;
}
