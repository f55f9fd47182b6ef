// A crowd of spheres in a closed mesh, and what it takes to step one.
#pragma once

#include "mesh.h"
#include "snapshots.h"
#include "step.h"

struct Sphere {
    carom3_vec position, velocity;
};

struct Swarm {
    Mesh mesh;
    std::vector<Sphere> spheres; // Elastic, and of equal mass.
};

class SwarmStepper
{
  public:
    virtual ~SwarmStepper() = default;
    virtual void step() = 0;
    virtual std::vector<Sphere> spheres() const = 0;
};

// The swarm must outlive these.
std::unique_ptr<SwarmStepper> make_carom_swarm(const Swarm &swarm, carom_simd simd);
std::unique_ptr<Restorable> make_restorable_swarm(const Swarm &swarm, carom_simd simd);
std::unique_ptr<SwarmStepper> make_bullet_swarm(const Swarm &swarm);
