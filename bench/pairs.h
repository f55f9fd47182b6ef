// Broad phases, each of which turns a scene's current boxes into the list of overlapping pairs.
#pragma once

#include "box_scene.h"

#include <carom/broad_def.h>
#include <memory>

struct PairList {
    const carom_pair *pairs;
    size_t count;
};

// Made while its scene is at frame 0, and then called once for each frame, in order.
class PairFinder
{
  public:
    PairFinder() = default;
    PairFinder(const PairFinder &) = delete;
    PairFinder &operator=(const PairFinder &) = delete;
    virtual ~PairFinder() = default;

    virtual PairList find() = 0;
};

class CaromFinder : public PairFinder
{
  public:
    virtual size_t bytes() const = 0;
};

// Peers work on fattened or rounded boxes, so they offer candidates and the exact test decides.
class PeerFinder : public PairFinder
{
  public:
    explicit PeerFinder(const BoxScene &boxes) : scene(boxes) {}

    PairList find() final
    {
        pairs.clear();
        offer_candidates();
        return {pairs.data(), pairs.size()};
    }

  protected:
    // Updates the boxes that moved, and offers each candidate once.
    virtual void offer_candidates() = 0;

    void offer(uint32_t a, uint32_t b)
    {
        if (scene.overlap(a, b))
            pairs.push_back(a < b ? carom_pair{a, b} : carom_pair{b, a});
    }

    // In 2D, z is 0.
    template <class Vector> Vector in_3d(const float *corner) const
    {
        return {corner[0], corner[1], scene.dimensions == 3 ? corner[2] : 0};
    }

    // Peers keep a pointer for each box. It points at the box's place in the scene, which gives
    // the index without a read from memory.
    void *handle_of(size_t box) const { return const_cast<float *>(&scene.boxes[box]); }
    uint32_t box_of(const void *handle) const
    {
        return uint32_t(static_cast<const float *>(handle) - scene.boxes.data());
    }

    const BoxScene &scene;

  private:
    std::vector<carom_pair> pairs;
};

std::unique_ptr<CaromFinder> make_carom_broad(const BoxScene &scene, const carom_broad_def &def);
std::unique_ptr<PairFinder> make_carom_set(const BoxScene &scene, const carom_broad_def &def);

std::unique_ptr<PairFinder> make_embree_tree(const BoxScene &scene);
std::unique_ptr<PairFinder> make_bullet_sweep(const BoxScene &scene);
std::unique_ptr<PairFinder> make_bullet_tree(const BoxScene &scene);
std::unique_ptr<PairFinder> make_fcl_tree(const BoxScene &scene);
std::unique_ptr<PairFinder> make_chipmunk_tree(const BoxScene &scene);
std::unique_ptr<PairFinder> make_box2d_tree(const BoxScene &scene);
