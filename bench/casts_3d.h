// Casts against triangles, and what it takes to answer them.
#pragma once

#include "mesh.h"

struct MeshCast {
    carom3_vec start, move;
};

// An upright capsule; a sphere if it has no axis; a ray if it has no radius either.
struct Probe {
    float radius, axis;
    bool in_batches = false; // For a contestant that can.
};

// Holds a mesh, ready for casts.
class MeshCaster
{
  public:
    virtual ~MeshCaster() = default;
    // Writes the fraction at which each cast hits, or 1.
    virtual void cast(Probe probe, const std::vector<MeshCast> &casts, float *fractions) const = 0;
};

std::unique_ptr<MeshCaster> make_carom_mesh(const Mesh &mesh, carom_simd simd);
std::unique_ptr<MeshCaster> make_embree_mesh(const Mesh &mesh); // Rays only.
std::unique_ptr<MeshCaster> make_bullet_mesh(const Mesh &mesh); // No rays.
