// A Carom world in an arena, whose bodies may differ in every way and change between steps.
#pragma once

#include "step_2d.h"

class Scene
{
  public:
    Scene(Arena walls, carom_world_def def, carom2_vec gravity = {0, 0});

    // It steps to the same bits.
    Scene(const Scene &other);

    void add(const carom2_body_def &def);

    // Adds a circle at a random place where it touches nothing.
    void scatter(carom2_body_def def, Random &random);

    void step();
    carom2_body_def body(size_t index) const;
    long leaks() const;
    carom2_world *world() const { return owned.get(); }
    const carom_world_stats &stats() const { return *carom2_world_get_stats(world()); }

    const Arena arena;
    std::vector<carom_body> ids;

  private:
    std::shared_ptr<carom2_level> level;
    std::unique_ptr<carom2_world, decltype(&carom2_world_destroy)> owned = {nullptr,
                                                                            carom2_world_destroy};
};
