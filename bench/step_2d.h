// A crowd in 2D, and what it takes to step one.
#pragma once

#include "arena.h"
#include "snapshots.h"
#include "step.h"

struct Body {
    carom2_vec position, velocity;
    float mass;
    carom2_shape shape = carom2_ball(body_radius); // A circle, a capsule or a box.
    carom2_rotation rotation = {1, 0};
};

struct Crowd {
    Arena arena;
    std::vector<Body> bodies;
    carom2_vec gravity = {0, 0};
    float restitution = 1;
};

class Stepper
{
  public:
    virtual ~Stepper() = default;
    virtual void step() = 0;
    virtual std::vector<Body> bodies() const = 0;
};

class CaromStepper : public Stepper, public Restorable
{
  public:
    // Given `allocations`, it counts them there, and does without the default allocator's huge
    // pages.
    CaromStepper(const Crowd &crowd, carom_simd simd, uint32_t threads = 1,
                 size_t *allocations = nullptr);
    void step() override;
    std::vector<Body> bodies() const override;
    size_t save(char *buffer, size_t capacity) const override;
    void restore(const char *buffer, size_t size) override;
    uint64_t hash() const override { return carom2_world_hash(world.get()); }
    size_t bytes() const { return carom2_world_get_stats(world.get())->bytes; }

  private:
    Level level;
    std::unique_ptr<carom2_world, decltype(&carom2_world_destroy)> world;
    std::vector<carom_body> ids;
};

enum class ChipmunkIndex { tree, hash };

std::unique_ptr<Stepper> make_chipmunk_stepper(const Crowd &crowd, ChipmunkIndex index);
