// The walls that 2D workloads take place in.
#pragma once

#include "random.h"

#include <carom/carom2.h>
#include <memory>
#include <string>
#include <vector>

using Level = std::unique_ptr<carom2_level, decltype(&carom2_level_destroy)>;

// Walls that close round some open space.
class Arena
{
  public:
    static Arena polygon(const std::vector<carom2_vec> &corners);
    static Arena box(float width, float height);
    static Arena freedoom(const std::string &map);

    Arena scaled_to_area(double area) const;
    Level build_level(carom_simd simd) const;

    // Judges leaks, so it owes nothing to any contestant.
    bool contains(carom2_vec point) const;

    // Whether a circle lies in open space and touches no wall of `level`, built from this arena.
    bool has_room(const Level &level, carom2_vec centre, float radius) const;

    carom2_vec random_point_in_bounds(Random &random) const;

    std::vector<carom2_vec> vertices;
    std::vector<uint32_t> indices; // Two for each wall.
    carom2_bounds bounds;

  private:
    Arena(std::vector<carom2_vec> corners, std::vector<uint32_t> ends);
    size_t band_of(float y) const;

    // For each horizontal band, where in `indices` the walls that reach into it start.
    std::vector<std::vector<size_t>> bands;
};

carom2_vec random_direction(Random &random, double length);
