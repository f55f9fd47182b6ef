// The triangles that 3D casts are made against.
#pragma once

#include "random.h"

#include <carom/carom3.h>
#include <memory>
#include <string>
#include <vector>

using MeshLevel = std::unique_ptr<carom3_level, decltype(&carom3_level_destroy)>;

struct Mesh {
    std::vector<carom3_vec> vertices;
    std::vector<uint32_t> indices;

    static Mesh load(const std::string &path);

    // A closed, ring-shaped cave with hilly walls, in about this many triangles of a unit's size.
    static Mesh cave(size_t triangles);

    size_t triangle_count() const { return indices.size() / 3; }
    MeshLevel build_level(carom_simd simd) const;
};

inline carom3_vec step_from(carom3_vec start, carom3_vec way, double share)
{
    return {float(start.x + share * way.x), float(start.y + share * way.y),
            float(start.z + share * way.z)};
}

inline double length_of(carom3_vec v) { return std::hypot(v.x, v.y, v.z); }
