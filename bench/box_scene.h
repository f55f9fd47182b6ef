// Seeded scenes of drifting boxes, for the broad phases.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

enum class Layout {
    uniform,   // Edges of 0.5 to 1.5, and about one pair a box.
    clustered, // In 32 far-apart clumps.
    mixed,     // Sizes spread over 1:1000, and four boxes half as wide as the world.
    floor,     // All standing on y = 0.
    line_x,
    line_y,
    few_move,  // Uniform, but only 1% move: a different 1% every 10 frames.
    miniature, // Every other box belongs to a copy of the uniform scene at 1:1000.
    slabs,     // 1% are thin slabs that span a good part of the world.
};

class BoxScene
{
  public:
    static constexpr int frames_per_group = 10; // Where few move, for how long the same ones do.

    BoxScene(Layout layout, size_t dimension_count, size_t box_count);

    // Sets `boxes` and `moved`. Frames may be visited in any order.
    void go_to(int frame);

    const float *min(size_t box) const { return &boxes[2 * dimensions * box]; }
    const float *max(size_t box) const { return min(box) + dimensions; }

    bool overlap(size_t a, size_t b) const
    {
        // No branches: they would often be mispredicted, at the peers' expense.
        int gaps = 0;
        for (size_t axis = 0; axis < dimensions; axis++)
            gaps += int(min(a)[axis] > max(b)[axis]) + int(min(b)[axis] > max(a)[axis]);
        return gaps == 0;
    }

    // Peers that fatten boxes along their paths may look at this.
    float move_per_frame(size_t box, size_t axis) const
    {
        return float(paths[dimensions * box + axis].velocity);
    }

    const size_t dimensions, count;
    const bool all_move;
    const float small_edge;      // Typical of the smallest boxes: the scale for a peer's margins.
    std::vector<float> boxes;    // Laid out as `carom2_bounds` or `carom3_bounds`.
    std::vector<uint32_t> moved; // Since the frame before.

    struct Path {
        double centre, velocity, edge;
    };

  private:
    void place(size_t box, int frames_moved);

    std::vector<Path> paths; // One for each box and axis.
    int current_frame = 0;
};
