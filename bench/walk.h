// What a character controller must do to be measured.
#pragma once

#include "mesh.h"

// An upright capsule, in a game of 60 frames a second.
struct Gait {
    static constexpr float radius = 0.4f, axis = 1, step_height = 0.35f, slope_degrees = 45;
    static constexpr float speed = 5, gravity = 20, frame = 1.0f / 60;
};

class Walker
{
  public:
    virtual ~Walker() = default;

    // Puts the capsule's centre there, at rest.
    virtual void place(carom3_vec position) = 0;

    // One frame: this far across the ground, and a fall if there is none. Returns where it ends.
    virtual carom3_vec walk(carom3_vec stride) = 0;
};

std::unique_ptr<Walker> make_carom_walker(const Mesh &mesh, carom_simd simd);
std::unique_ptr<Walker> make_bullet_walker(const Mesh &mesh);
